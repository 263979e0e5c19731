//! A whole list as an army file.

use std::{
    collections::{BTreeMap, BTreeSet},
    ops::Range,
};

use super::{
    Index, hierophant,
    list::{Format, List, ListedUnit, Role},
    pack::Pack,
    people,
    unit::{self, Context, Draft},
    words,
};
use crate::content::{
    Army, At, Checked, Faction, Force, Kind, Library, Lore, Profile, Section, Special, Stat,
    TroopType, VERSION, check, gather, numbered, require, slug,
};

/// A list as an army of ours.
#[derive(Clone, Debug)]
pub struct Import {
    pub format: Format,
    /// The faction that it names, or that its units show it to be of.
    pub faction: Option<String>,
    /// It stands alone, with no book.
    pub army: Army,
    pub force: Force,
    pub units: Vec<ImportedUnit>,
    /// That the list's own total is not ours, which is said before all else.
    pub discrepancy: Option<String>,
    /// What else concerns the whole list.
    pub remarks: Vec<String>,
    /// Stat lines were made up because no index was given.
    pub wants_an_index: bool,
}

/// One unit of the list. Its detachments are units of their own in the force.
#[derive(Clone, Debug)]
pub struct ImportedUnit {
    /// As the list has it. In the force, namesakes are numbered.
    pub name: String,
    pub models: u16,
    /// With its detachments.
    pub points: u32,
    pub detachments: Vec<Self>,
    /// Its place in the force, or their places if each of its models is a unit.
    pub places: Range<usize>,
}

pub fn convert(mut list: List, index: &Index, pack: &Pack, library: &Library) -> Checked<Import> {
    require(!list.units.is_empty(), "the list has no units in it")?;
    check::army_size(list.units.len())?;
    gather(
        list.units.iter().zip(1..).map(|(unit, nth)| check_limits(unit).at(format!("unit {nth}"))),
    )?;
    let lore = |id: String| Some((library.lore(&id).ok().filter(Lore::is_full)?.name, id));
    let context = Context {
        index,
        pack,
        format: list.format,
        heading: &list.faction,
        faction: people::of_the_list(&list, pack),
        is_foreign: list.is_foreign,
        lores: library.ids(Kind::Lore).into_iter().filter_map(lore).collect(),
        has_rules: list
            .units
            .iter()
            .flat_map(ListedUnit::every_choice)
            .any(|it| it.role == Role::Rule),
    };
    let has_sections = list.units.iter().all(|it| it.section.is_some());
    let (mut drafts, mut units) = (Vec::new(), Vec::new());
    let mut links = Vec::new();
    for listed in std::mem::take(&mut list.units) {
        let regiment = drafts.len();
        let draft = unit::convert(listed, &context);
        let size =
            check::within("the number of models", draft.entry.models, 1..=check::MOST_MODELS);
        size.at(format!("unit {}", units.len() + 1))?;
        units.push(add_unit(draft, &mut drafts));
        links.extend(attach(&mut drafts[regiment..]).map(|nth| (regiment + nth, regiment)));
        // Characters and machines have become a unit for each model.
        check::army_size(drafts.len())?;
    }
    choose_leaders(&mut drafts);
    hierophant::appoint(&mut drafts, context.faction, pack);
    let wants_an_index = index.is_empty() && drafts.iter().any(|draft| draft.made_up);
    let is_all_known = drafts.iter().all(|draft| draft.is_known);
    let army = army_file(&list, drafts, &links, &context);
    let force = library.muster(&army)?;
    let found = force.points();
    let discrepancy = list.total.filter(|&total| total != found).map(|total| {
        format!("The list says {total} points, but its units come to {found}. Is it whole?")
    });
    let format = list.format;
    let unsaid = [
        (format.omits_standard_gear(), NO_GEAR),
        (!context.has_rules, NO_RULES),
        (!format.is_a_roster(), NO_BASES),
        (!has_sections && format.is_text(), NO_SECTIONS),
    ];
    let unsaid = unsaid.into_iter().filter(|it| it.0 && !is_all_known).map(|it| it.1.to_owned());
    let (faction, remarks) =
        (context.faction.map(str::to_owned), list.remarks.iter().cloned().chain(unsaid).collect());
    Ok(Import { format, faction, army, force, units, discrepancy, remarks, wants_an_index })
}

const NO_GEAR: &str = "This format leaves out standard armour and weapons, so a unit that no pack \
    knows has only those that the list names.";
const NO_RULES: &str = "The list names no special rules, so a unit that no pack knows lacks its own. \
    Export the list with them, or as JSON.";
const NO_BASES: &str = "The list has no base sizes, so a unit that no pack knows has one usual for \
    its troop type.";
const NO_SECTIONS: &str = "The list has no sections, so a unit that no pack knows is a character if \
    its options or troop type suggest it, and otherwise counts as Core.";

/// Refuses a unit that is too large, before any work is done on it.
fn check_limits(unit: &ListedUnit) -> Checked {
    const MOST_CHOICES: usize = 500;
    require(!words::shown(&unit.name).is_empty(), "it has no name")?;
    check::within("the number of models", unit.size(), 1..=check::MOST_MODELS.into())?;
    check::within("the number of options", unit.every_choice().count(), 0..=MOST_CHOICES)?;
    check::within("the number of stat lines", unit.lines.len(), 0..=MOST_CHOICES)?;
    check::within("the number of detachments", unit.detachments.len(), 0..=20)?;
    unit.detachments.iter().chain(unit.mount.as_deref()).try_for_each(check_limits)
}

/// Adds a unit and its detachments to the army.
fn add_unit(mut draft: Draft, army: &mut Vec<Draft>) -> ImportedUnit {
    let detached = std::mem::take(&mut draft.detachments);
    let (name, models, first) = (draft.profile.name.clone(), draft.entry.models, army.len());
    let points = draft.entry.points.unwrap_or(0);
    army.extend(draft.split_by_model());
    let places = first..army.len();
    let detachments: Vec<_> = detached.into_iter().map(|it| add_unit(it, army)).collect();
    let points = detachments.iter().fold(points, |sum, it| sum.saturating_add(it.points));
    ImportedUnit { name, models, points, detachments, places }
}

/// Takes a unit and those that were listed within it, and returns the places of its detachments.
/// Beasts that go with a keeper are listed in the same way, so one of the two must have its rule.
fn attach(family: &mut [Draft]) -> impl Iterator<Item = usize> + use<> {
    let has = |draft: &Draft, rule| draft.profile.rules.contains(&rule);
    let is_fit = |Draft { profile, .. }: &Draft| {
        !profile.character
            && profile.troop != TroopType::WarMachine
            && profile.rules.len() < check::MOST_RULES
    };
    let belongs = |&nth: &usize| {
        let (regiment, unit) = (&family[0], &family[nth]);
        (has(regiment, Special::RegimentalUnit) || has(unit, Special::Detachment))
            && is_fit(regiment)
            && is_fit(unit)
    };
    let places: Vec<_> = (1..family.len()).filter(belongs).collect();
    for &nth in &places {
        family[nth].profile.stand_ins.retain(|note| note.name != "Detachment");
        for (nth, rule) in [(0, Special::RegimentalUnit), (nth, Special::Detachment)] {
            if !has(&family[nth], rule) {
                family[nth].profile.rules.push(rule);
            }
        }
    }
    places.into_iter()
}

/// Leaves one general, and at most one other character with the battle standard.
fn choose_leaders(army: &mut [Draft]) {
    let rank = |draft: &Draft| {
        let free = !draft.entry.battle_standard;
        let is_ours =
            !draft.profile.is_mercenary() && draft.profile.section() != Section::Mercenaries;
        (draft.entry.general, is_ours, !draft.promoted, draft.profile.stats[Stat::Ld], free)
    };
    let characters = army.iter().enumerate().filter(|(_, draft)| draft.profile.can_lead());
    let general = characters.rev().max_by_key(|(_, draft)| rank(draft)).map(|(nth, _)| nth);
    let bears = |(nth, draft): &(usize, &Draft)| {
        draft.entry.battle_standard && (Some(*nth) != general || draft.entry.general)
    };
    let bearer = army.iter().enumerate().find(bears).map(|(nth, _)| nth);
    for (nth, draft) in army.iter_mut().enumerate() {
        let (leads, bears) = (general == Some(nth), bearer == Some(nth));
        match (draft.entry.general, leads) {
            (false, true) => {
                draft.stand_in("General", "The list names none, so this character leads.")
            }
            (true, false) if draft.profile.can_lead() => {
                draft.stand_in("General", "The list names more than one, and another leads.")
            }
            (true, false) => {
                draft.stand_in("General", "The list names this character, but a Loner cannot lead.")
            }
            _ => {}
        }
        if draft.entry.battle_standard && !bears {
            draft.remind(
                "Battle Standard Bearer",
                "Only one character bears it, and the general only if the list says so.",
            );
        }
        (draft.entry.general, draft.entry.battle_standard) = (leads, bears);
        draft.give_up_items();
    }
}

/// Each unit has a profile of its own, so that a change to one touches no other. The `links`
/// are the places of each detachment and its regiment.
fn army_file(list: &List, drafts: Vec<Draft>, links: &[(usize, usize)], context: &Context) -> Army {
    let shared = context.pack.shelf(Faction::SHARED).map(|_| Faction::SHARED.to_owned());
    let factions: BTreeSet<_> =
        drafts.iter().flat_map(|it| it.factions.clone()).chain(shared).collect();
    let (mut profiles, mut units, mut names) = (BTreeMap::new(), Vec::new(), Vec::<String>::new());
    for Draft { mut profile, mut entry, english_name, .. } in drafts {
        let name = numbered(&profile.name, " ", |name| names.iter().any(|it| it == name));
        entry.profile = numbered(&slug(&name), "-", |key| profiles.contains_key(key));
        names.push(name.clone());
        profile.name = name;
        if !profile.is_called(&english_name) {
            profile.keywords.push(english_name);
        }
        // So that the unit can be resized in the army builder.
        let each = entry.points.unwrap_or(0) / u32::from(entry.models.max(1));
        profile.points = each.min(Profile::MOST_POINTS.into()) as u16;
        profiles.insert(entry.profile.clone(), profile.into());
        units.push(entry);
    }
    for &(detachment, regiment) in links {
        units[detachment].detachment_of = Some(names[regiment].clone());
    }
    let name = [words::shown(&list.name), "An imported army".to_owned()]
        .into_iter()
        .find(|it| !it.is_empty());
    Army {
        factions: factions.into_iter().collect(),
        version: VERSION,
        name: words::clipped(&name.unwrap_or_default(), 80),
        book: None,
        livery: Some(unit::livery(context.faction.unwrap_or(&list.faction))),
        limit: list.limit,
        units,
        profiles,
        abilities: Default::default(),
    }
}
