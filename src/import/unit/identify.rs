//! Finding out what a unit is: its stat lines and troop type, and in a text list, which of its
//! options are its mount, its detachments and its lore.

use super::{Context, Draft, command, guess, looks};
use crate::{
    content::{Category, Stat},
    import::{
        index::IndexedProfile,
        list::{Choice, Format, ListedUnit, Role},
        stat_line::{Cell, StatLine},
        words,
    },
};

pub fn identify(unit: &mut ListedUnit, faction: &str, context: &Context, draft: &mut Draft) {
    let own_lines = look_up(unit, faction, context, draft).map(|it| it.lines.len());
    let character = unit.character.unwrap_or_else(|| seems_a_character(unit));
    unit.character = Some(character);
    if context.format == Format::Text {
        if character {
            find_mount(unit, own_lines, faction, context);
        } else {
            find_detachments(unit, own_lines, faction, context);
        }
        find_lore(unit, context);
    }
    // Some characters always ride, and have the beast among their own lines.
    if let Some(mount) =
        unit.mount.take_if(|mount| unit.lines.iter().skip(1).any(|it| it.is_called(&mount.name)))
    {
        unit.choices.extend(mount.choices);
    }
    if let Some(mount) = &mut unit.mount {
        look_up(mount, &format!("{faction} mount"), context, draft);
    }
    // Models that are hidden in their unit have no Movement, and cannot be set out beside it.
    let hidden = |it: &mut ListedUnit| {
        let found = context.index.exactly(&it.name, faction);
        it.lines
            .first()
            .or(found.map(|it| &it.lines[0]))
            .is_some_and(|it| it.cell(Stat::M) == Cell::Special)
    };
    for detachment in unit.detachments.extract_if(.., hidden) {
        draft.remind(
            &detachment.name,
            &format!("It holds {}, not on the table.", detachment.size()),
        );
        unit.points = unit.points.saturating_add(detachment.points);
    }
    if unit.lines.is_empty() {
        guess::make_up(unit, draft);
    }
}

/// Fills in from the index what the list lacks.
fn look_up<'a>(
    unit: &mut ListedUnit,
    hints: &str,
    context: &Context<'a>,
    draft: &mut Draft,
) -> Option<&'a IndexedProfile> {
    let index = context.index;
    let profile = match unit.lines.first() {
        Some(line) => index.with_line(line).or_else(|| index.exactly(&unit.name, hints))?,
        None => {
            let found = index.find(&unit.name, hints)?;
            if found.guessed {
                let name = words::title(&found.profile.name.replace(' ', "-"));
                draft.stand_in(
                    &unit.name,
                    &format!("The index has no such name, so its `stats` are those of {name}."),
                );
            }
            unit.lines.clone_from(&found.profile.lines);
            found.profile
        }
    };
    unit.troop = unit.troop.or(profile.troop);
    Some(profile)
}

fn seems_a_character(unit: &ListedUnit) -> bool {
    let telling = |choice: &Choice| {
        command::is_for_characters(choice) || words::key(&choice.name) == "on foot"
    };
    let afoot = unit.troop.is_some_and(|troop| troop.is_line_infantry());
    // A gun or a chariot has no Movement either, but nor has it Leadership.
    let rider = |line: &StatLine| line.has(Stat::W) && line.has(Stat::Ld) && !line.has(Stat::M);
    let rides = unit.lines.first().is_some_and(rider);
    unit.models.is_none() && (unit.every_choice().any(telling) || afoot || rides)
}

fn find_mount(unit: &mut ListedUnit, own_lines: Option<usize>, faction: &str, context: &Context) {
    let rides_its_own = unit.lines.first().is_some_and(|line| !line.has(Stat::M));
    let own_lines = own_lines.unwrap_or(if rides_its_own { usize::MAX } else { 1 });
    let lines = unit.lines.split_off(own_lines.min(unit.lines.len()));
    let is_a_mount = |choice: &Choice| {
        let can_be_ridden = |it: &IndexedProfile| {
            !it.lines[0].has(Stat::Ld)
                || it.troop.is_some_and(|it| it.category() != Category::Infantry)
        };
        let indexed = context.index.exactly(&choice.name, &format!("{faction} mount"));
        choice.role == Role::Option
            && (indexed.is_some_and(can_be_ridden)
                || lines.iter().any(|line| line.is_called(&choice.name))
                || (context.index.is_empty() && looks::is_a_beast(&choice.name)))
    };
    let choice = unit.choices.iter().position(is_a_mount).map(|nth| unit.choices.remove(nth));
    let unnamed = || lines.first().map(|line| Choice::new(Role::Option, &line.name));
    if let Some(Choice { name, parts, .. }) = choice.or_else(unnamed) {
        unit.mount =
            Some(Box::new(ListedUnit { name, lines, choices: parts, ..ListedUnit::default() }));
    }
}

/// They are written `3x Name [Equipment]` or `3 Name`, and their lines follow the unit's.
fn find_detachments(
    unit: &mut ListedUnit,
    own_lines: Option<usize>,
    faction: &str,
    context: &Context,
) {
    let rows = unit.lines.clone();
    let row = |name: &str| rows.iter().skip(1).rfind(|line| line.is_called(name));
    let is_detached = |choice: &mut Choice| {
        let has_a_line =
            |name: &str| context.index.exactly(name, faction).is_some() || row(name).is_some();
        if let Some((count, name)) = words::counted(&choice.name).filter(|it| has_a_line(it.1)) {
            let name = name.to_owned();
            (choice.count, choice.name) = (Some(count), name);
            return true;
        }
        choice.count.is_some() && !choice.parts.is_empty() && has_a_line(&choice.name)
    };
    for Choice { name, count, parts, .. } in unit.choices.extract_if(.., is_detached) {
        let lines = row(&name).cloned().into_iter().collect();
        unit.lines.retain(|line| line == &rows[0] || !line.is_called(&name));
        let models = count.map(|count| count.min(u16::MAX.into()));
        unit.detachments.push(ListedUnit {
            name,
            models,
            lines,
            choices: parts,
            ..ListedUnit::default()
        });
    }
    unit.lines.truncate(own_lines.unwrap_or(usize::MAX));
}

/// The builder writes it last.
fn find_lore(unit: &mut ListedUnit, context: &Context) {
    let wizard = unit.every_choice().any(|choice| words::wizard_level(&choice.name).is_some());
    let is_a_lore = |choice: &Choice| {
        let key = words::key(&choice.name);
        command::playable(&choice.name, context).is_some()
            || context.index.has_lore(&choice.name)
            || key.ends_with(" magic")
    };
    let mut options: Vec<_> =
        unit.choices.iter_mut().filter(|it| it.role == Role::Option).collect();
    let last = options
        .last()
        .filter(|last| wizard && last.parts.is_empty() && !command::is_for_characters(last));
    let last = last.map(|_| options.len() - 1);
    // A rule that grants further spells may be an option too, before the lore itself.
    let named = options.iter().rposition(|it| is_a_lore(it) && !it.name.starts_with("Lore of"));
    let at_the_end = options.last().filter(|it| is_a_lore(it)).map(|_| options.len() - 1);
    if let Some(nth) = at_the_end.or(named).or(last) {
        options[nth].role = Role::Lore;
    }
}
