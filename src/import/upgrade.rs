//! Giving an army that was imported without the factions' pack what its reminders name.

use std::{collections::BTreeMap, sync::Arc};

use super::{
    Index,
    list::Role,
    pack::{KnownUnit, Pack, What},
    unit::{Meaning, Vocabulary},
    words,
};
use crate::content::{
    Army, ArmyOptions, Borne, Checked, Entry, Faction, Library, Note, Part, Profile, VERSION,
    Weapon, check,
};

/// How version 1 began a reminder of what only a champion has, and of what a mount carries.
const CHAMPIONS: &str = "The champion's.";
const CARRIED: &str = "Carried by the ";

#[derive(Clone, Debug)]
pub struct Upgrade {
    pub army: Army,
    /// The name of each reminder that is replaced, with the units that had it.
    pub replaced: BTreeMap<String, Vec<String>>,
}

impl Upgrade {
    pub fn offer(&self) -> String {
        match self.replaced.len() {
            1 => "One of this army's reminders can now be automated".to_owned(),
            count => format!("{count} of this army's reminders can now be automated"),
        }
    }

    pub fn lines(&self) -> impl Iterator<Item = String> {
        self.replaced.iter().map(|(name, units)| format!("{name} ({})", units.join(", ")))
    }
}

/// None if there is nothing to gain. An army that names factions has had its chance.
pub fn upgrade(army: &Army, library: &Library) -> Checked<Option<Upgrade>> {
    if !army.factions.is_empty() || army.profiles.values().all(|it| it.reminders.is_empty()) {
        return Ok(None);
    }
    let (pack, index) = (Pack::open(library)?, Index::default());
    let all: Vec<_> = pack.factions().map(|it| it.name.clone()).collect();
    let stores = library.stores_for(&Army { factions: all.clone(), ..army.clone() })?;
    let home = faction_of(army, &pack);
    let mut upgrade = Upgrade { army: army.clone(), replaced: BTreeMap::new() };
    let mut factions: Vec<_> = [Faction::SHARED].into_iter().chain(home).collect();
    for (key, profile) in &army.profiles {
        let homes: Vec<_> = home.into_iter().collect();
        let find = |name: &str, is_ridden| pack.unit(name, &homes, is_ridden).map(|it| it.0);
        let known = find(unnumbered(&profile.name), false);
        let mount = profile.mount.as_ref().and_then(|it| find(&it.name, true));
        let homes = known.map(|it| it.faction).into_iter().chain(home).collect();
        let name = known.map_or(unnumbered(&profile.name), |it| it.name);
        let vocabulary =
            Vocabulary { pack: &pack, index: &index, homes, unit: name, is_renegade: false };
        let entries = army.units.iter().filter(|it| it.profile == *key).cloned().collect();
        let mut unit = Bearer {
            profile: Profile::clone(profile),
            entries,
            known,
            mount,
            factions: Vec::new(),
        };
        for note in &profile.reminders {
            let changed = unit.given(note, &vocabulary).filter(|it| it.is_sound(army, &stores));
            if let Some(changed) = changed {
                unit = changed;
                upgrade.replaced.entry(note.name.clone()).or_default().push(profile.name.clone());
            }
        }
        unit.add_keywords(&vocabulary);
        factions.extend(unit.factions);
        let places = upgrade.army.units.iter_mut().filter(|it| it.profile == *key);
        places.zip(unit.entries).for_each(|(place, entry)| *place = entry);
        upgrade.army.profiles.insert(key.clone(), Arc::new(unit.profile));
    }
    upgrade.army.version = VERSION;
    upgrade.army.factions = all.into_iter().filter(|it| factions.contains(&it.as_str())).collect();
    if upgrade.replaced.is_empty() {
        return Ok(None);
    }
    library.muster(&upgrade.army).map(|_| Some(upgrade))
}

/// The file does not say, so it is the one that knows most of its units and reminders.
fn faction_of<'a>(army: &Army, pack: &'a Pack) -> Option<&'a str> {
    let votes = |faction: &str| {
        let shelf = pack.shelf(faction);
        let known = army.profiles.values().map(|profile| {
            let name = unnumbered(&profile.name);
            let has =
                |note: &&Note| shelf.is_some_and(|it| !it.entries(&note.name, name).is_empty());
            let is_its_unit = pack.units_called(name).iter().any(|it| it.faction == faction);
            usize::from(is_its_unit) + profile.reminders.iter().filter(has).count()
        });
        known.sum::<usize>()
    };
    let peoples = pack.factions().map(|it| it.name.as_str()).filter(|it| *it != Faction::SHARED);
    peoples.map(|it| (votes(it), it)).max().filter(|it| it.0 > 0).map(|it| it.1)
}

/// Without the number that tells it from a namesake.
fn unnumbered(name: &str) -> &str {
    name.rsplit_once(' ').filter(|(_, last)| last.parse::<u16>().is_ok()).map_or(name, |it| it.0)
}

/// A profile, with the entries that have it.
#[derive(Clone)]
struct Bearer<'a> {
    profile: Profile,
    entries: Vec<Entry>,
    known: Option<KnownUnit<'a>>,
    mount: Option<KnownUnit<'a>>,
    /// Those whose entries it has been given.
    factions: Vec<&'a str>,
}

impl<'a> Bearer<'a> {
    /// With what a reminder names in its place, if all that it says can be played.
    fn given(&self, note: &Note, vocabulary: &Vocabulary<'a>) -> Option<Self> {
        let reading = vocabulary.read(&note.name, Role::Option)?;
        let is_counted = note.text.split_once(" of them.").is_some_and(|it| it.0.len() < 4);
        if reading.meanings.is_empty() || reading.shortfall.is_some() || is_counted {
            return None;
        }
        let part = self.holder(note, reading.limit.as_deref().or(reading.aside.as_deref()))?;
        let mut changed = self.clone();
        for meaning in &reading.meanings {
            changed.take(meaning, &note.name, part)?;
        }
        changed.profile.reminders.retain(|it| it != note);
        Some(changed)
    }

    /// Whose it is. `named` is whom the reminder's name limits it to.
    fn holder(&self, note: &Note, named: Option<&str>) -> Option<Part> {
        let beast = self.profile.mount.as_ref().map(|it| words::bracketed(&it.name).0);
        match named {
            Some(named) => beast.filter(|beast| words::has(named, beast)).map(|_| Part::Mount),
            None if note.text.starts_with(CHAMPIONS) => Some(Part::Champion),
            None if note.text.starts_with(CARRIED) => None,
            None => Some(Part::Rider),
        }
    }

    fn take(&mut self, meaning: &Meaning<'a>, name: &str, part: Part) -> Option<()> {
        let known = match meaning {
            Meaning::Packed(known) => known,
            Meaning::Rule(rule) if part == Part::Rider => {
                let rules = &mut self.profile.rules;
                return rules.iter().all(|own| !own.is_like(*rule)).then(|| rules.push(*rule));
            }
            _ => return None,
        };
        let id = known.id.to_owned();
        match known.what {
            What::Ability(_) if part != Part::Rider => return None,
            What::Ability(_) if self.profile.abilities.contains(&Borne::Named(id.clone())) => {}
            What::Ability(_) => self.profile.abilities.push(Borne::Named(id)),
            What::Item(_) => self.entries.iter_mut().for_each(|it| it.items.push(id.clone())),
            // The common machine that stands in for it would still be the one that is fired.
            What::Weapon(weapon) if weapon.engine.is_some() && self.profile.missile.is_some() => {
                return None;
            }
            What::Weapon(weapon) => {
                let by = match if self.is_the_mounts(name) { Part::Mount } else { part } {
                    // A mount does not shoot, so whoever rides it does.
                    Part::Mount if weapon.is_a_missile() => Part::Rider,
                    part => part,
                };
                self.profile.arms.push(Weapon { by, ..weapon.clone() });
                // A copy needs no faction.
                return Some(());
            }
        }
        self.factions.push(known.faction);
        Some(())
    }

    /// Version 1 gave a rider the reminders of its mount, with nothing to tell them by.
    fn is_the_mounts(&self, weapon: &str) -> bool {
        let weapon = words::bracketed(weapon).0;
        let beasts = self.known.iter().chain(&self.mount).map(|it| &it.outfit.beasts);
        let carried = self.mount.iter().map(|it| &it.outfit.gear);
        let mut lists = beasts.chain(carried.filter(|_| self.profile.crew.is_none()));
        self.profile.mount.is_some() && lists.any(|names| words::among(weapon, names))
    }

    fn is_sound(&self, army: &Army, stores: &ArmyOptions) -> bool {
        self.entries.iter().all(|entry| {
            let own = [(entry.profile.clone(), Arc::new(self.profile.clone()))].into();
            let unit = stores.equip((&own, &army.abilities), entry);
            unit.is_ok_and(|it| {
                check::profile(&it.profile).and(check::carries(entry, &it.profile)).is_ok()
            })
        })
    }

    /// What the rules of other units know it by.
    fn add_keywords(&mut self, Vocabulary { pack, homes, unit, .. }: &Vocabulary) {
        let mount = self.profile.mount.iter().map(|it| it.name.clone());
        let names: Vec<_> = [(*unit).to_owned()].into_iter().chain(mount).collect();
        let faction = homes.first().map(|it| (*it).to_owned());
        for keyword in faction.into_iter().chain(pack.keywords(&names, homes)).chain(names) {
            if !self.profile.is_called(&keyword) && self.profile.keywords.len() < check::MOST_RULES
            {
                self.profile.keywords.push(keyword);
            }
        }
    }
}

#[cfg(test)]
pub mod tests {
    use std::{fs, path::Path};

    use super::*;
    use crate::content::Special;

    /// An army as version 1 imported it. Its Reed Pikes are reminded of Eel Oil.
    pub const SAMPLE: &str = "tests/samples/v1/imported.ron";

    /// With a pack of invented entries, which is written in a folder.
    pub fn library(folder: &Path) -> Library {
        let faction = r#"(version: 2, faction: "Fenfolk",
            abilities: {"eel-oil": (name: "Eel Oil", does: [Add(M, 1)])},
            items: {"pike-tooth": (name: "Pike's Tooth", kind: Talisman, changes: [Add(A, 1)])},
            weapons: {"gaff": (name: "Eel Gaff", strength: Plus(1))},
            aliases: {"Boat Hook": "gaff"},
            keywords: {"Wader": ["Reed Pikes"]})"#;
        fs::write(folder.join("fen.ron"), faction).unwrap();
        let mut library = Library::default();
        library.add(folder).unwrap();
        library
    }

    /// The sample's seer and pikes, both with these reminders as well, once upgraded.
    fn upgraded(notes: &[(&str, &str)]) -> [Arc<Profile>; 2] {
        let library = library(tempfile::tempdir().unwrap().path());
        let mut army = library.army_file(SAMPLE).unwrap();
        for profile in army.profiles.values_mut() {
            let note = |&(name, text): &(&str, &str)| Note {
                name: name.into(),
                text: text.into(),
                at: None,
            };
            Arc::make_mut(profile).reminders.extend(notes.iter().map(note));
        }
        let upgraded = upgrade(&army, &library).unwrap().unwrap().army;
        assert_eq!(upgraded.factions, ["Fenfolk", Faction::SHARED]);
        assert!(upgrade(&upgraded, &library).unwrap().is_none());
        let force = library.muster(&upgraded).unwrap();
        assert_eq!(force.points(), 300);
        [0, 1].map(|nth| force.units[nth].profile.clone())
    }

    fn reminders(profile: &Profile) -> Vec<&str> {
        profile.reminders.iter().map(|it| it.name.as_str()).collect()
    }

    #[test]
    fn reminders_become_abilities_items_weapons_and_rules_and_units_gain_their_keywords() {
        let [seer, pikes] = upgraded(&[("Pike's tooth", ""), ("Boat hooks", ""), ("Evasive", "")]);
        assert!(["Pike's Tooth", "Eel Gaff", "Fenfolk"].iter().all(|it| seer.is_called(it)));
        assert!(["Eel Oil", "Eel Gaff", "Fenfolk", "Wader"].iter().all(|it| pikes.is_called(it)));
        assert!(seer.rules.contains(&Special::Evasive) && seer.reminders.is_empty());
        assert!(!seer.is_called("Wader"));
    }

    #[test]
    fn what_is_unknown_limited_or_cannot_be_carried_stays_a_reminder() {
        let notes = [
            ("Bog Lore", ""),
            ("Eel Gaff", "3 of them. "),
            ("Eel Oil (at night only)", ""),
            ("Pike's Tooth", ""),
        ];
        let [seer, pikes] = upgraded(&notes);
        assert_eq!(reminders(&seer), ["Bog Lore", "Eel Gaff", "Eel Oil (at night only)"]);
        assert_eq!(reminders(&pikes), notes.map(|it| it.0));
    }

    #[test]
    fn nothing_is_offered_when_no_pack_has_what_the_reminders_name() {
        let library = Library::default();
        assert!(upgrade(&library.army_file(SAMPLE).unwrap(), &library).unwrap().is_none());
    }
}
