//! The army being built, and the edits that keep it valid.

use std::{cmp::Reverse, collections::BTreeMap, sync::Arc};

use super::catalogue::Catalogue;
use crate::{
    app::screens::editing::draft::Draft,
    content::{
        Army, ArmyOptions, Caster, Checked, Entry, Factions, Force, Item, Kind, Library, Livery,
        Lore, Lores, Muster, NamedStats, Profile, Spell, Stat, Stats, TroopType, check, numbered,
        slug,
    },
    import::upgrade::{Upgrade, upgrade},
};

pub struct ArmyEditor {
    pub draft: Draft<Army>,
    /// The place in the list of the unit whose sheet is open.
    pub selected: Option<usize>,
    pub stores: ArmyOptions,
    /// The library's, and any that the army names by path.
    pub lores: Lores,
    /// Ids and names.
    pub books: Vec<(String, String)>,
    /// All that the library has.
    pub factions: Factions,
    pub catalogue: Catalogue,
    /// As it was when the army was opened.
    pub upgrade: Option<Upgrade>,
    /// The book and the factions that `stores` and the catalogue are for.
    stocked: (Option<String>, Vec<String>),
}

/// One unit, taken out of the list to be changed.
#[derive(Clone, PartialEq)]
pub struct Sheet {
    pub entry: Entry,
    /// Without its mount and its listed items.
    pub profile: Profile,
}

impl ArmyEditor {
    pub fn new(draft: Draft<Army>, library: &Library) -> Self {
        let (stores, lores, books, factions, catalogue, upgrade, stocked) = Default::default();
        let mut editor = Self {
            draft,
            selected: None,
            stores,
            lores,
            books,
            factions,
            catalogue,
            upgrade,
            stocked,
        };
        editor.reload_library(library);
        editor
    }

    /// What has gone missing is left out, and shows as a fault of the units that need it.
    pub fn reload_library(&mut self, library: &Library) {
        let units = self.draft.now.units.iter();
        let named = units
            .flat_map(|it| [it.lore.clone(), it.second_lore.clone().map(|it| it.lore)])
            .flatten();
        let mut lores: Vec<_> = library.ids(Kind::Lore).into_iter().chain(named).collect();
        lores.sort();
        lores.dedup();
        let lore = |id: String| library.lore(&id).ok().map(|lore| (id, lore));
        let book = |id: String| library.book(&id).ok().map(|book| (id, book.name));
        self.lores = lores.into_iter().filter_map(lore).collect();
        self.books = library.ids(Kind::Book).into_iter().filter_map(book).collect();
        self.factions = library.factions().unwrap_or_default();
        self.restock(library);
    }

    fn restock(&mut self, library: &Library) {
        let army = &self.draft.now;
        self.stocked = (army.book.clone(), army.factions.clone());
        let stores = library.stores_for(army).or_else(|_| library.stores(army.book.as_deref()));
        self.stores = stores.unwrap_or_default();
        let factions: Vec<_> =
            self.factions.values().filter(|it| self.draws_on(&it.name)).collect();
        self.catalogue = Catalogue::new(&self.stores, &factions);
        self.upgrade = upgrade(army, library).ok().flatten();
    }

    /// Follows a change of book or of factions, or an undo.
    pub fn follow_draft(&mut self, library: &Library) {
        if self.stocked.0 != self.draft.now.book || self.stocked.1 != self.draft.now.factions {
            self.restock(library);
        }
        self.selected.take_if(|nth| *nth >= self.draft.now.units.len());
    }

    /// Of the army as it is now, which may have been changed since the offer was made.
    pub fn accept_upgrade(&mut self, library: &Library) {
        if let Ok(Some(upgrade)) = upgrade(&self.draft.now, library) {
            self.draft.now = upgrade.army;
        }
        self.restock(library);
    }

    pub fn livery(&self) -> Livery {
        self.draft.now.livery.unwrap_or(self.stores.book.livery)
    }

    pub fn muster(&self, entry: &Entry) -> Checked<Muster> {
        self.stores.equip((&self.draft.now.profiles, &self.draft.now.abilities), entry)
    }

    /// Those that a wizard can have as their own.
    pub fn full_lores(&self) -> impl Iterator<Item = (&String, &Lore)> {
        self.lores.iter().filter(|(_, lore)| lore.is_full())
    }

    /// Whether a unit could be fielded.
    pub fn check(&self, entry: &Entry) -> Checked {
        check::muster(&self.muster(entry)?, &self.lores)
    }

    pub fn force(&self) -> Force {
        let army = &self.draft.now;
        let units = army.units.iter().filter_map(|entry| self.muster(entry).ok()).collect();
        Force { name: army.name.clone(), livery: self.livery(), limit: army.limit, units }
    }

    /// What the units took from the old book becomes their own.
    pub fn change_book(&mut self, book: String) {
        for nth in 0..self.draft.now.units.len() {
            let Some(Sheet { mut entry, mut profile }) = self.sheet_of(nth) else { continue };
            let old = &self.stores.book;
            if let Some(mount) = entry.mount.take().and_then(|key| old.mounts.get(&key)) {
                profile = profile.riding(mount);
            }
            let own = entry.items.extract_if(.., |key| old.items.contains_key(key));
            profile.items.extend(own.map(|key| old.items[&key].clone()));
            self.release(nth);
            entry.profile = keep(&mut self.draft.now.profiles, profile);
            self.draft.now.units[nth] = entry;
        }
        self.draft.now.book = Some(book);
    }

    /// Writes these items into the profiles of the units that name them, so that they outlive
    /// their source.
    pub fn adopt_items(&mut self, items: &BTreeMap<String, Item>) {
        for nth in 0..self.draft.now.units.len() {
            let Some(Sheet { mut entry, mut profile }) = self.sheet_of(nth) else { continue };
            let named: Vec<_> = entry.items.extract_if(.., |key| items.contains_key(key)).collect();
            if !named.is_empty() {
                profile.items.extend(named.iter().map(|key| items[key].clone()));
                self.release(nth);
                entry.profile = keep(&mut self.draft.now.profiles, profile);
                self.draft.now.units[nth] = entry;
            }
        }
    }

    /// Adds a unit of the book's or the army's own, at a usual size.
    pub fn recruit(&mut self, key: &str) {
        let Ok(profile) = self.stores.profile(&self.draft.now.profiles, key) else { return };
        let ranks = profile.troop.ranks().filter(|_| !profile.character);
        let (files, bonus) = ranks.unwrap_or((1, 0));
        let deep = profile.troop.is_line_infantry() && !profile.character;
        let models = if deep {
            files * (bonus + 2 * u16::from(profile.usual_missile().is_none()))
        } else {
            files
        };
        self.add_unit(Entry { profile: key.to_owned(), models, files, ..Entry::default() });
    }

    /// Adds a plain unit whose profile is the army's own.
    pub fn add_custom_unit(&mut self) {
        let stats = Stats([4, 3, 3, 3, 3, 1, 3, 1, 7]);
        let name = "New unit".to_owned();
        let profile = Profile { name, base: (25, 25), stats, points: 5, ..Profile::default() };
        let key = keep(&mut self.draft.now.profiles, profile);
        self.recruit(&key);
    }

    pub fn add_unit(&mut self, entry: Entry) {
        let Ok(unit) = self.muster(&entry) else { return };
        let force = self.force();
        let name = numbered(&unit.profile.name, " ", |name| {
            force.units.iter().any(|it| it.name() == name)
        });
        let name = Some(name).filter(|name| *name != unit.profile.name);
        let units = &mut self.draft.now.units;
        self.selected = Some(units.len());
        units.push(Entry { name, general: false, battle_standard: false, ..entry });
        if let Some(sheet) = self.sheet() {
            self.put_back(sheet);
        }
    }

    pub fn remove_unit(&mut self) {
        if let Some(nth) = self.selected.take() {
            self.release(nth);
            self.draft.now.units.remove(nth);
            self.free_detachments();
            self.appoint_a_general();
        }
    }

    pub fn sheet(&self) -> Option<Sheet> {
        self.sheet_of(self.selected?)
    }

    fn sheet_of(&self, nth: usize) -> Option<Sheet> {
        let entry = self.draft.now.units.get(nth)?;
        let profile = self.stores.profile(&self.draft.now.profiles, &entry.profile).ok()?;
        Some(Sheet { entry: entry.clone(), profile: Profile::clone(profile) })
    }

    /// Puts the selected unit back. If its profile was changed it becomes this unit's alone, so
    /// that neither the book nor any other unit changes with it.
    pub fn put_back(&mut self, mut sheet: Sheet) {
        let Some((nth, old)) = self.selected.zip(self.sheet()) else { return };
        let cost =
            |editor: &Self, entry: &Entry| editor.muster(entry).map_or(0, |it| it.sum_of_parts());
        let cost_before = cost(self, &old.entry);
        self.reconcile(&mut sheet);
        let Sheet { mut entry, mut profile } = sheet;
        if profile != old.profile {
            let dearer = kit_points(&profile) - kit_points(&old.profile);
            profile.points = profile.points.saturating_add_signed(dearer);
            self.release(nth);
            entry.profile = keep(&mut self.draft.now.profiles, profile);
        }
        // A price that came with a list moves by as much as the sum of the parts does.
        if entry.points == old.entry.points {
            let cost = cost(self, &entry);
            entry.points = entry.points.map(|it| (it + cost).saturating_sub(cost_before));
        }
        for other in &mut self.draft.now.units {
            other.general &= !entry.general;
            other.battle_standard &= !entry.battle_standard;
        }
        self.draft.now.units[nth] = entry;
        self.free_detachments();
        self.appoint_a_general();
    }

    /// After an edit, adds what the unit now needs and removes what it may no longer have.
    fn reconcile(&self, Sheet { entry, profile }: &mut Sheet) {
        let engine = profile.troop.has_a_machine();
        let body =
            || NamedStats { name: "Machine".into(), stats: Stats([0, 0, 0, 4, 5, 3, 0, 0, 0]) };
        profile.machine = profile.machine.take().or_else(|| Some(body())).filter(|_| engine);
        for &stat in profile.essential() {
            let least = |stats: &mut Stats| stats[stat] = stats[stat].max(1);
            least(&mut profile.stats);
            profile.champion.iter_mut().for_each(|champion| least(&mut champion.stats));
        }
        profile.wizard.take_if(|_| !profile.character);
        if profile.wizard.is_none() {
            let runesmith = entry.caster.runesmith && profile.character;
            entry.caster = Caster { runesmith, ..Caster::default() };
        }
        if profile.character || profile.troop == TroopType::WarMachine {
            entry.models = 1;
        }
        entry.files = entry.files.min(entry.models);
        entry.command.truncate(if profile.character { 0 } else { entry.models.into() });
        entry.command.sort_by_key(|&officer| officer as u8);
        entry.general &= profile.can_lead();
        entry.battle_standard &= profile.character;
        entry.mount.take_if(|_| !profile.can_take_a_mount());
        let any_lore = || self.full_lores().next().map(|(key, _)| key.clone());
        entry.lore = profile.wizard.and(entry.lore.take().or_else(any_lore));
        let knows_two = self.muster(entry).is_ok_and(|it| it.profile.may_know_two_lores());
        let first = entry.lore.clone();
        entry.second_lore.take_if(|it| !knows_two || first.is_none_or(|first| first == it.lore));
        // Those of the short lores are taught, whatever the wizard's own lore is.
        let keys = || entry.lore.iter().chain(entry.second_lore.iter().map(|it| &it.lore));
        let open =
            self.lores.iter().filter(|(key, lore)| !lore.is_full() || keys().any(|it| it == *key));
        let open = open.flat_map(|(_, lore)| lore.all()).flat_map(Spell::forms).map(|it| &it.id);
        let open: Vec<_> = open.filter(|_| profile.wizard.is_some()).collect();
        entry.spells.retain(|id| open.contains(&id));
        for key in std::mem::take(&mut entry.items) {
            if self.stores.items.get(&key).is_none_or(|item| self.can_carry(entry, profile, item)) {
                entry.items.push(key);
            }
        }
    }

    /// Whether a unit could have one more item.
    pub fn can_carry(&self, entry: &Entry, profile: &Profile, item: &Item) -> bool {
        let listed = entry.items.iter().filter_map(|key| self.stores.items.get(key));
        let items = profile.items.iter().chain(listed).chain([item]).cloned().collect();
        let (character, wizard) = (profile.character, profile.wizard);
        check::carries(entry, &Profile { items, character, wizard, ..Profile::default() }).is_ok()
    }

    /// Drops a unit's profile, unless another unit has it too.
    fn release(&mut self, nth: usize) {
        let Army { units, profiles, .. } = &mut self.draft.now;
        if units.iter().filter(|entry| entry.profile == units[nth].profile).count() == 1 {
            profiles.remove(&units[nth].profile);
        }
    }

    /// A detachment whose regiment has been renamed or removed stands alone.
    fn free_detachments(&mut self) {
        let units = self.draft.now.units.iter().filter_map(|entry| self.muster(entry).ok());
        let names: Vec<_> = units.map(|unit| unit.name().to_owned()).collect();
        for entry in &mut self.draft.now.units {
            entry.detachment_of.take_if(|regiment| !names.contains(regiment));
        }
    }

    fn appoint_a_general(&mut self) {
        let units = self.draft.now.units.iter().enumerate();
        let heirs = units.filter_map(|(nth, entry)| {
            let unit = self.muster(entry).ok().filter(|it| it.profile.can_lead())?;
            let leadership = Reverse(unit.profile.stats[Stat::Ld]);
            Some((!entry.general, entry.battle_standard, leadership, nth))
        });
        let heir = heirs.min().map(|(.., nth)| nth);
        let army = &mut self.draft.now;
        if let Some(general) = heir.map(|nth| &mut army.units[nth]) {
            (general.general, general.battle_standard) = (true, false);
        }
    }
}

/// Makes a profile the army's own, under a key that no book is likely to have.
fn keep(profiles: &mut BTreeMap<String, Arc<Profile>>, profile: Profile) -> String {
    let key =
        numbered(&format!("own-{}", slug(&profile.name)), "-", |it| profiles.contains_key(it));
    profiles.insert(key.clone(), Arc::new(profile));
    key
}

/// What a model's equipment and wizardry add to its cost. Only differences in this are used.
fn kit_points(profile: &Profile) -> i16 {
    let weapons =
        profile.weapons.iter().map(|it| 1 + i16::from(it.profile().edge(true).strength.of(0) > 1));
    let kit = weapons.sum::<i16>()
        + 2 * profile.missiles().filter(|it| it.engine.is_none()).count() as i16
        + profile.armour as i16
        + i16::from(profile.shield)
        + 2 * i16::from(profile.barding);
    kit + 35 * i16::from(profile.wizard.unwrap_or(0))
}
