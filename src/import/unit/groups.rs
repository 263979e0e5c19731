//! Lists that give a unit as groups, as in `7x Knight: Shield` and `3x Crew`: telling which groups
//! are its models, which go with those, and which are officers or mere options.

use super::{
    Vocabulary, champion,
    command::{self, Position},
    fellows,
    tally::{self, adds_to_a_line, is_a_crew},
};
use crate::{
    content::{Officer, Stat, TroopType},
    import::{
        list::{Choice, ListedUnit, Role},
        pack::KnownUnit,
        stat_line::{StatLine, line_named},
        words,
    },
};

/// Counts its models. Any group that is left among its choices has the name of its stat line.
pub fn flatten(unit: &mut ListedUnit, known: Option<KnownUnit>, vocabulary: &Vocabulary) {
    let mut choices = Vec::new();
    std::mem::take(&mut unit.choices).into_iter().for_each(|it| hoist(it, &mut choices));
    choices.iter_mut().for_each(|choice| separate_gear(choice, &unit.lines));
    send_out_companions(unit, &mut choices);
    let is_all_options = counts_in_its_options(unit, &mut choices);
    let mut counted = Vec::new();
    for mut choice in choices {
        recognise(&mut choice, unit, is_all_options);
        if !matches!(choice.role, Role::Models | Role::Aboard) {
            unit.choices.push(choice);
            continue;
        }
        match place(&choice, unit, known, vocabulary) {
            Place::Counted(line) => counted.push((line, choice)),
            Place::Office => {
                unit.choices.push(Choice { role: Role::Command, count: None, ..choice })
            }
            Place::Option => unit.choices.push(Choice { role: Role::Option, ..choice }),
            Place::Aboard(None) => unit.choices.extend(choice.parts),
            Place::Aboard(Some(name)) => {
                unit.choices.push(Choice { role: Role::Aboard, name, ..choice })
            }
        }
    }
    if is_all_options {
        unit.models = None;
    }
    tally::count(unit, counted, known);
    tally::count_crews(unit);
}

/// Makes a group of an option that counts one of the unit's lines, as `3x Crew` does.
fn recognise(choice: &mut Choice, unit: &ListedUnit, is_all_options: bool) {
    // Programs differ in what they call a crew.
    if let Some(crew) = unit.lines.iter().find(|it| is_a_crew(&it.name) && is_a_crew(&choice.name))
        && choice.count.is_some()
        && !adds_to_a_line(choice)
        && !unit.lines.iter().any(|it| it.is_called(&choice.name))
    {
        choice.name.clone_from(&crew.name);
    }
    let line = unit.lines.iter().position(|it| it.is_called(&choice.name));
    if let (Role::Option, Some(count), Some(nth)) = (choice.role, choice.count, line) {
        let is_a_detachment = unit.lines[nth].stands_alone()
            && unit.troop != Some(TroopType::WarMachine)
            && !fellows::names_a_handler(&choice.name)
            && (nth == 0 || !choice.parts.is_empty() || count >= unit.size());
        if is_all_options {
            choice.role = Role::Models;
        } else if !is_a_detachment {
            choice.role = Role::Aboard;
        }
    }
}

/// A character is one model, so the hounds that are listed with it are a unit of their own.
fn send_out_companions(unit: &mut ListedUnit, choices: &mut Vec<Choice>) {
    let groups = choices.iter().filter(|it| it.role == Role::Models).count();
    let Some((own, others)) =
        unit.lines.split_first().filter(|_| unit.character == Some(true) && groups > 1)
    else {
        return;
    };
    let own = others.iter().find(|it| it.is_called(&unit.name)).unwrap_or(own).clone();
    for line in unit.lines.clone().into_iter().filter(|it| *it != own && it.stands_alone()) {
        for group in
            choices.extract_if(.., |it| it.role == Role::Models && line.is_called(&it.name))
        {
            unit.lines.retain(|it| *it != line);
            unit.models = None;
            let (name, models, lines) = (group.name, group.count, vec![line.clone()]);
            unit.detachments.push(ListedUnit {
                name,
                models,
                lines,
                choices: group.parts,
                ..ListedUnit::default()
            });
        }
    }
}

/// The builder gives a few units no size, and has their models as options or as detachments. The
/// latter are made options here.
fn counts_in_its_options(unit: &mut ListedUnit, choices: &mut Vec<Choice>) -> bool {
    let Some(first) = unit.lines.first().filter(|it| !fellows::names_a_handler(&it.name)) else {
        return false;
    };
    if unit.size() > 1 || unit.character == Some(true) || !first.stands_alone() {
        return false;
    }
    if unit.detachments.iter().any(|it| first.is_called(&it.name)) {
        for ListedUnit { name, models, points, choices: parts, .. } in unit.detachments.drain(..) {
            choices.push(Choice { count: models, parts, ..Choice::option(&name) });
            unit.points = unit.points.saturating_add(points);
        }
    }
    choices
        .iter()
        .any(|it| it.role == Role::Option && it.count.is_some() && first.is_called(&it.name))
}

/// Brings a crew, a mount, a standard bearer or a musician out from within its group.
fn hoist(mut choice: Choice, all: &mut Vec<Choice>) {
    let is_a_group = choice.role == Role::Models;
    let comes_out = |it: &mut Choice| {
        let is_an_officer = matches!(
            command::position(it),
            Some(Position::Officer(Officer::Standard | Officer::Musician))
        );
        it.role == Role::Aboard || (is_a_group && is_an_officer)
    };
    let within: Vec<_> = choice.parts.extract_if(.., comes_out).collect();
    all.push(choice);
    within.into_iter().for_each(|it| hoist(it, all));
}

/// `Handlers with Whips and Light armour`.
fn separate_gear(choice: &mut Choice, lines: &[StatLine]) {
    let Some((name, gear)) = choice.name.split_once(" with ") else { return };
    if lines.iter().any(|line| line.is_called(name)) {
        choice.parts.extend(gear.split(" and ").map(Choice::option));
        choice.name = name.to_owned();
    }
}

enum Place {
    /// Among its models, with the line at this place.
    Counted(usize),
    /// With them, perhaps with a line of this name.
    Aboard(Option<String>),
    Office,
    /// It only looked like a group.
    Option,
}

fn place(
    group: &Choice,
    unit: &ListedUnit,
    known: Option<KnownUnit>,
    vocabulary: &Vocabulary,
) -> Place {
    let (name, is_counted) = (group.name.as_str(), group.role == Role::Models);
    let is_its_own = words::same(name, &unit.name) || known.is_some_and(|it| it.is_called(name));
    let handler = fellows::handler_line(unit);
    let line = unit.lines.iter().find(|it| it.is_called(name));
    let is_an_officer = command::position(&Choice::option(name)).is_some()
        || (group.count.unwrap_or(1) == 1 && champion::is_a_title(name, &unit.lines, known));
    let is_elsewhere = || {
        vocabulary.read(name, Role::Option).is_some()
            || words::wizard_level(name).is_some()
            || vocabulary.index.has_lore(name)
            || vocabulary.index.has_a_namesake(name)
            || !vocabulary.pack.units_called(name).is_empty()
    };
    let is_a_soldier = |line: &StatLine| {
        line.stands_alone() && Some(line) != handler && unit.troop != Some(TroopType::WarMachine)
    };
    // Where the unit's size is not in doubt, a name that has nothing of the unit's is an option.
    let is_a_character =
        unit.character == Some(true) || unit.choices.iter().any(command::is_for_characters);
    let shares_a_word = words::key(name).split(' ').any(|word| words::has(&unit.name, word));
    let is_a_stranger =
        !shares_a_word && group.parts.is_empty() && (unit.models.is_some() || is_a_character);
    let place_of = |line: &StatLine| unit.lines.iter().position(|it| it == line).unwrap_or(0);
    let first_soldier = unit.lines.iter().position(is_a_soldier).unwrap_or(0);
    let loosely = || line_named(&unit.lines, name).filter(|_| !is_its_own && !is_elsewhere());
    match line.or_else(loosely) {
        _ if is_an_officer && !is_its_own => Place::Office,
        Some(line) if is_counted && is_a_soldier(line) => Place::Counted(place_of(line)),
        // A hull, or a monster that carries its crew.
        Some(line) if is_counted && line.has(Stat::W) && !line.has(Stat::Ld) => {
            Place::Counted(first_soldier)
        }
        _ if is_counted && is_its_own => Place::Counted(first_soldier),
        Some(line) => Place::Aboard(Some(line.name.clone())),
        None if !is_its_own && is_elsewhere() => Place::Option,
        None if is_counted && is_a_stranger => Place::Option,
        None if is_counted && !fellows::names_a_handler(name) && !is_a_crew(name) => {
            Place::Counted(first_soldier)
        }
        None => Place::Aboard(None),
    }
}
