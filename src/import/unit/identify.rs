//! Finding out what a unit is: its faction, its entry in a pack, its stat lines and its troop type.

use super::{Context, Draft, Vocabulary, champion, command, groups, guess, looks, options};
use crate::{
    content::{Category, Outfit, OutfitKind, Stat},
    import::{
        index::{IndexedProfile, Match},
        list::{Choice, Format, ListedUnit, Role},
        pack::KnownUnit,
        people,
        stat_line::StatLine,
        words,
    },
};

pub struct Origin<'a> {
    pub unit: Option<KnownUnit<'a>>,
    pub mount: Option<KnownUnit<'a>>,
    pub vocabulary: Vocabulary<'a>,
    /// All the words that may tell it from a namesake in the index.
    pub hints: String,
}

impl<'a> Origin<'a> {
    pub fn home(&self) -> Option<&'a str> {
        self.vocabulary.homes.first().copied()
    }

    pub fn outfit(&self) -> Option<&'a Outfit> {
        self.unit.map(|it| it.outfit)
    }
}

pub fn identify<'a>(unit: &mut ListedUnit, context: &Context<'a>, draft: &mut Draft) -> Origin<'a> {
    let own = unit.faction.clone().unwrap_or_default();
    let homes: Vec<_> =
        people::named(&own, context.pack).into_iter().chain(context.faction).collect();
    let is_renegade = people::is_renegade(context.heading);
    let heading = context.heading.replace("Renegade Crowns", "").replace("renegade-crowns", "");
    let hints = format!("{own} {} {heading}", homes.join(" "));
    let (pack, index) = (context.pack, context.index);
    let vocabulary = Vocabulary { pack, index, homes, unit: "", is_renegade };
    let mut origin = Origin { unit: None, mount: None, vocabulary, hints };

    let (known, indexed) = look_up(unit, false, &origin, draft);
    (origin.unit, draft.is_known) = (known, known.is_some());
    if let Some(known) = known {
        origin.vocabulary.unit = known.name;
        origin.vocabulary.homes.retain(|home| *home != known.faction);
        origin.vocabulary.homes.insert(0, known.faction);
        unit.character =
            Some(unit.character == Some(true) || known.outfit.kind == OutfitKind::Character);
        unit.section = unit.section.or(known.outfit.section);
        if unit.choices.iter().all(|it| it.role != Role::Models) {
            unit.models = unit.models.or(standing_officers(known.outfit));
        }
    }
    options::join_split_names(&mut unit.choices, &origin.vocabulary);
    if context.format == Format::TournamentText {
        champion::take_what_follows(unit, &origin, draft);
    }
    // The builder prints the lines of a mount and of detachments after the unit's own.
    let own_lines = indexed.map(|it| it.lines.len()).filter(|_| !context.format.is_a_roster());
    let further = unit.lines.split_off(own_lines.unwrap_or(usize::MAX).min(unit.lines.len()));
    groups::flatten(unit, origin.unit, &origin.vocabulary);
    unit.character = unit.character.or_else(|| Some(seems_a_character(unit, &origin.vocabulary)));
    if context.format.is_text() {
        options::sort(unit, (further, own_lines.is_some()), &origin, context);
    }
    if context.format != Format::BuilderJson {
        options::find_lore(unit, context);
    }
    options::find_companions(unit, &origin, context.is_foreign);
    take_its_own_mount(unit, &origin);
    if let Some(mount) = &mut unit.mount {
        origin.mount = look_up(mount, true, &origin, draft).0;
        groups::flatten(mount, origin.mount, &origin.vocabulary);
    }
    // The builder has a few things among its mounts that are not ridden, such as an oathstone.
    let is_gear = |mount: &mut Box<ListedUnit>| {
        let is_unheard_of =
            origin.unit.is_some() && !index.is_empty() && !looks::is_a_beast(&mount.name);
        mount.lines.is_empty()
            && origin.mount.is_none()
            && (is_unheard_of || origin.vocabulary.is_packed(&mount.name))
    };
    if let Some(mount) = unit.mount.take_if(is_gear) {
        unit.choices.push(Choice { parts: mount.choices, ..Choice::option(&mount.name) });
    }
    if unit.lines.is_empty() {
        guess::make_up(unit, draft);
    }
    origin
}

/// How many officers it comes with, if any. The builder counts only the models that are added.
fn standing_officers(outfit: &Outfit) -> Option<u32> {
    let is_one = |name: &&String| {
        words::among(name, &outfit.champions) || command::position(&Choice::option(name)).is_some()
    };
    Some(outfit.gear.iter().filter(is_one).count() as u32).filter(|&count| count > 0)
}

/// Some characters always ride, and have the beast among their own lines.
fn take_its_own_mount(unit: &mut ListedUnit, origin: &Origin) {
    let Vocabulary { pack, homes, .. } = &origin.vocabulary;
    let troops = [origin.outfit().and_then(|it| it.troop), unit.troop];
    let mounted = troops.into_iter().flatten().find(|it| it.category() != Category::Infantry);
    let is_its_own = |mount: &mut Box<ListedUnit>| {
        let is_nobody_elses =
            mount.troop.is_none() && pack.unit(&mount.name, homes, true).is_none();
        unit.lines.iter().skip(1).any(|it| it.is_called(&mount.name) && mount.lines.is_empty())
            || (mounted.is_some() && is_nobody_elses && !mount.lines.is_empty())
    };
    if let Some(mount) = unit.mount.take_if(is_its_own) {
        let ListedUnit { name, lines, choices: parts, base, .. } = *mount;
        (unit.troop, unit.base) = (mounted.or(unit.troop), base.or(unit.base));
        unit.lines.extend(lines);
        unit.choices.push(Choice { parts, ..Choice::new(Role::Aboard, &name) });
    }
}

/// Fills in from a pack and the index what the list lacks.
fn look_up<'a>(
    unit: &mut ListedUnit,
    is_ridden: bool,
    origin: &Origin<'a>,
    draft: &mut Draft,
) -> (Option<KnownUnit<'a>>, Option<&'a IndexedProfile>) {
    let Vocabulary { pack, index, ref homes, is_renegade, .. } = origin.vocabulary;
    let hints = if is_ridden { format!("{} mount", origin.hints) } else { origin.hints.clone() };
    let by_line = unit.lines.first().and_then(|line| index.with_line(line));
    let names =
        [Some(unit.name.as_str()), index.synonym(&unit.name), words::bracketed(&unit.name).1];
    let (mut known, mut rivals) = (None, Vec::new());
    if let Some((best, others)) =
        names.into_iter().flatten().find_map(|it| pack.unit(it, homes, is_ridden))
    {
        known = Some(best);
        rivals = others.iter().map(|it| format!("{} of {}", it.name, it.faction)).collect();
    }
    let entry = known.and_then(|known| {
        let name = known.indexed();
        let variant = [known.name, &name].map(|it| format!("{} renegade", words::plain(it)));
        let variant = variant.iter().find_map(|it| index.entry(it)).filter(|_| is_renegade);
        variant.or_else(|| index.entry(&name))
    });
    let certain = |profile| Match { profile, guessed: false, rivals: Vec::new() };
    let found = match (entry.or(by_line), unit.lines.is_empty()) {
        (Some(profile), _) => Some(certain(profile)),
        (None, true) => index.find(&unit.name, &hints),
        (None, false) => index.exactly(&unit.name, &hints).map(certain),
    };
    if let Some(Match { profile, guessed, rivals: others }) = &found {
        let title = |it: &IndexedProfile| words::title(&it.name.replace(' ', "-"));
        let name = profile.name.strip_suffix(" renegade").unwrap_or(&profile.name);
        known = known.or_else(|| pack.unit_indexed_as(name, homes));
        rivals.extend(others.iter().map(|it| title(it)));
        if *guessed {
            let text = format!(
                "The index has no such name, so its `stats` are those of {}.",
                title(profile)
            );
            draft.stand_in(&unit.name, &text);
        }
        if unit.lines.is_empty() {
            unit.lines.clone_from(&profile.lines);
        } else if unit.character == Some(true) {
            // One that has two forms begins in the index's first.
            unit.lines.sort_by_key(|line| line.cells != profile.lines[0].cells);
        }
    }
    let found = found.map(|it| it.profile);
    if !rivals.is_empty() {
        let taken = known.map(|it| format!("{} of {}", it.name, it.faction));
        let taken = taken.or_else(|| Some(words::title(&found?.name.replace(' ', "-"))));
        let (taken, rivals) = (taken.unwrap_or_default(), rivals.join(" or "));
        let text = format!(
            "More than one profile fits. It is {taken}, but may be {rivals}; name the list's faction."
        );
        draft.stand_in(&unit.name, &text);
    }
    let outfit = known.map(|it| it.outfit);
    // A pack has the standard troop type, which a renegade's may not be.
    let renegade = entry.filter(|it| it.name.ends_with(" renegade")).and_then(|it| it.troop);
    let usual = outfit.and_then(|it| it.troop).or(found.and_then(|it| it.troop));
    unit.troop = unit.troop.or(renegade).or(usual);
    unit.base = unit.base.or(outfit.and_then(|it| it.base));
    (known, found)
}

fn seems_a_character(unit: &ListedUnit, vocabulary: &Vocabulary) -> bool {
    let telling = |choice: &Choice| {
        let has_an_item =
            || vocabulary.read(&choice.name, Role::Item).is_some_and(|it| it.is_an_item());
        command::is_for_characters(choice) || words::key(&choice.name) == "on foot" || has_an_item()
    };
    let afoot = unit.troop.is_some_and(|troop| troop.is_line_infantry());
    // A gun or a chariot has no Movement either, but nor has it Leadership.
    let rides =
        unit.lines.first().is_some_and(|it: &StatLine| it.stands_alone() && !it.has(Stat::M));
    unit.size() == 1 && (unit.every_choice().any(telling) || afoot || rides)
}
