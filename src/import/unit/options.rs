//! Telling which of a unit's options are its mount, its detachments, its companions and its lore,
//! where the list does not mark them.

use super::{Context, Vocabulary, command, fellows, identify::Origin, looks, wizard};
use crate::{
    content::{Category, OutfitKind, Stat},
    import::{
        index::IndexedProfile,
        list::{Choice, Format, ListedUnit, Role},
        stat_line::{Cell, StatLine},
        words,
    },
};

/// Mends a name such as `Bigger, Choppier Axe`, which was split at its comma.
pub fn join_split_names(choices: &mut Vec<Choice>, vocabulary: &Vocabulary) {
    choices.dedup_by(|second, first| {
        let whole = format!("{}, {}", first.name, second.name);
        let is_one =
            first.parts.is_empty() && first.role == second.role && vocabulary.is_packed(&whole);
        if is_one {
            (first.name, first.parts) = (whole, std::mem::take(&mut second.parts));
        }
        is_one
    });
    for choice in choices {
        let is_a_title = |it: &Choice| {
            !vocabulary.pack.units_called(&format!("{}, {}", choice.name, it.name)).is_empty()
        };
        if choice.role == Role::Models && choice.parts.first().is_some_and(is_a_title) {
            choice.name = format!("{}, {}", choice.name, choice.parts.remove(0).name);
        }
        join_split_names(&mut choice.parts, vocabulary);
    }
}

/// For a text list. The `further` lines were printed after the unit's own, if it is known where
/// those end.
pub fn sort(
    unit: &mut ListedUnit,
    (mut further, is_known): (Vec<StatLine>, bool),
    origin: &Origin,
    context: &Context,
) {
    if unit.character == Some(true) {
        let rides_its_own = unit.lines.first().is_some_and(|line| !line.has(Stat::M));
        if !is_known && !rides_its_own && !unit.lines.is_empty() {
            further = unit.lines.split_off(1);
        }
        find_mount(unit, further, origin, context);
    } else {
        find_detachments(unit, &further, origin, context);
    }
}

fn find_mount(unit: &mut ListedUnit, lines: Vec<StatLine>, origin: &Origin, context: &Context) {
    let Vocabulary { pack, index, homes, .. } = &origin.vocabulary;
    let packed = |name: &str| {
        let (known, _) = pack.unit(name, homes, true)?;
        let carries = known
            .outfit
            .troop
            .is_some_and(|it| !matches!(it.category(), Category::Infantry | Category::WarMachine));
        (known.outfit.kind == OutfitKind::Mount || carries).then_some(known)
    };
    let can_be_ridden = |it: &IndexedProfile| {
        !it.lines[0].has(Stat::Ld) || it.troop.is_some_and(|it| it.category() != Category::Infantry)
    };
    let is_a_mount = |choice: &Choice| {
        let name = index.synonym(&choice.name).unwrap_or(&choice.name);
        let is_guessed = || {
            index.namesakes(name).into_iter().any(can_be_ridden)
                || (index.is_empty() && looks::is_a_beast(name))
        };
        choice.role == Role::Option
            && (lines.iter().any(|line| line.is_called(name))
                || packed(&choice.name).is_some()
                || (!origin.vocabulary.is_packed(&choice.name) && is_guessed()))
    };
    let Some(nth) = unit.choices.iter().position(is_a_mount) else {
        // Its name may be in another language, and then is in the place of `On foot`.
        if let Some(name) = lines.first().map(|line| line.name.clone()) {
            unit.mount = Some(Box::new(ListedUnit { name, lines, ..ListedUnit::default() }));
        }
        return;
    };
    let Choice { name, mut parts, .. } = unit.choices.remove(nth);
    // Without brackets, the mount's own options follow it.
    if context.format.omits_standard_gear() {
        let outfit = packed(&name).map(|it| it.outfit);
        let is_the_mounts = |choice: &Choice| {
            let is_listed = outfit.is_some_and(|it| {
                words::among(&choice.name, &it.options) || words::among(&choice.name, &it.gear)
            });
            let is_a_crew = choice.count.is_some() && words::has(&choice.name, "crew");
            (is_listed && command::position(choice).is_none()) || is_a_crew
        };
        let following = unit.choices[nth..].iter().take_while(|it| is_the_mounts(it)).count();
        parts.extend(unit.choices.drain(nth..nth + following));
    }
    unit.mount =
        Some(Box::new(ListedUnit { name, lines, choices: parts, ..ListedUnit::default() }));
}

/// They are written `3x Name [Equipment]` or `3 Name`, and their lines follow the unit's.
fn find_detachments(
    unit: &mut ListedUnit,
    further: &[StatLine],
    origin: &Origin,
    context: &Context,
) {
    let Vocabulary { pack, index, homes, .. } = &origin.vocabulary;
    let rows: Vec<_> = unit.lines.iter().skip(1).chain(further).cloned().collect();
    let row = |name: &str| rows.iter().rfind(|line| line.is_called(name));
    let is_a_unit = |name: &str| {
        index.exactly(name, &origin.hints).is_some()
            || pack.unit(name, homes, false).is_some()
            || row(name).is_some()
    };
    let is_detached = |choice: &mut Choice| {
        if choice.role != Role::Option {
            return false;
        }
        if let Some((count, name)) = words::counted(&choice.name).filter(|it| is_a_unit(it.1)) {
            let name = name.to_owned();
            (choice.count, choice.name) = (Some(count), name);
            return true;
        }
        // As opposed to an upgrade that hides some models within the unit.
        let is_an_upgrade = origin.vocabulary.is_packed(&choice.name)
            || origin.outfit().is_none_or(|it| words::among(&choice.name, &it.options));
        let is_apart = !choice.parts.is_empty()
            || further.iter().any(|it| it.is_called(&choice.name))
            || words::same(&choice.name, &unit.name)
            || !is_an_upgrade;
        choice.count.is_some()
            && is_apart
            && is_a_unit(&choice.name)
            && !fellows::names_a_handler(&choice.name)
    };
    let detached: Vec<_> = unit.choices.extract_if(.., is_detached).collect();
    let rules: Vec<_> = unit.choices.extract_if(.., |it| it.role == Role::Detached).collect();
    for Choice { name, count, mut parts, .. } in detached {
        let is_indexed = context.index.exactly(&name, &origin.hints).is_some();
        let lines = row(&name).filter(|_| !is_indexed).cloned().into_iter().collect();
        let own = rules.iter().find(|it| words::same(&it.name, &name));
        parts.extend(own.into_iter().flat_map(|it| it.parts.clone()));
        let models = count.map(|count| count.min(u16::MAX.into()));
        unit.detachments.push(ListedUnit {
            name,
            models,
            lines,
            choices: parts,
            ..ListedUnit::default()
        });
    }
}

/// Models that go with a unit and have an entry of their own in the index.
pub fn find_companions(unit: &mut ListedUnit, origin: &Origin, is_foreign: bool) {
    let first_line =
        |name: &str| Some(&origin.vocabulary.index.exactly(name, &origin.hints)?.lines[0]);
    // Those that hide in their unit have no Movement, and cannot be set out beside it.
    let is_hidden = |it: &mut ListedUnit| {
        it.lines
            .first()
            .or(first_line(&it.name))
            .is_some_and(|it| it.cell(Stat::M) == Cell::Special)
    };
    for hidden in unit.detachments.extract_if(.., is_hidden) {
        let text = "They hide in the unit, and are not on the table.".to_owned();
        unit.choices.push(Choice {
            count: Some(hidden.size()),
            text,
            ..Choice::option(&hidden.name)
        });
        unit.points = unit.points.saturating_add(hidden.points);
    }
    if unit.character == Some(true) || unit.lines.is_empty() {
        return;
    }
    // In a language that cannot be read, the one thing that a pack of beasts counts is handlers.
    if let Some(handler) =
        fellows::handler_line(unit).map(|it| it.name.clone()).filter(|_| is_foreign)
        && unit.choices.iter().all(|it| it.name != handler)
        && let Some(counted) =
            unit.choices.iter_mut().find(|it| it.count.is_some() && it.role == Role::Option)
    {
        counted.name = handler;
    }
    let titles = origin.outfit().map_or(&[][..], |it| &it.champions);
    for choice in &unit.choices {
        let goes_with_it =
            fellows::names_a_handler(&choice.name) || words::among(&choice.name, titles);
        let is_new = |line: &&StatLine| unit.lines.iter().all(|it| !it.is_called(&line.name));
        let line =
            first_line(&choice.name).filter(|line| goes_with_it && line.is_called(&choice.name));
        unit.lines.extend(line.filter(is_new).cloned());
    }
}

/// The builder writes it last.
pub fn find_lore(unit: &mut ListedUnit, context: &Context) {
    if unit.every_choice().any(|it| it.role == Role::Lore) {
        return;
    }
    let is_a_level = |it: &Choice| it.role != Role::Rule && words::wizard_level(&it.name).is_some();
    let wizard = unit.every_choice().any(is_a_level);
    let is_a_lore = |choice: &Choice| wizard::is_a_lore(&choice.name, context);
    // The wizard may be one of a crew, or a champion.
    let is_among_them = |it: &&mut Choice| matches!(it.role, Role::Aboard | Role::Command);
    for part in unit.choices.iter_mut().filter(is_among_them).flat_map(|it| &mut it.parts) {
        if part.role == Role::Option && is_a_lore(part) {
            part.role = Role::Lore;
            return;
        }
    }
    let mut options: Vec<_> =
        unit.choices.iter_mut().filter(|it| it.role == Role::Option).collect();
    let may_be_one = |last: &&&mut Choice| {
        wizard
            && context.format == Format::BuilderText
            && last.parts.is_empty()
            && !command::is_for_characters(last)
    };
    let last = options.last().filter(may_be_one).map(|_| options.len() - 1);
    // A rule that grants further spells may be an option too, before the lore itself.
    let named = options.iter().rposition(|it| is_a_lore(it) && !it.name.starts_with("Lore of"));
    let at_the_end = options.last().filter(|it| is_a_lore(it)).map(|_| options.len() - 1);
    let anywhere = options.iter().rposition(|it| wizard && is_a_lore(it));
    if let Some(nth) = named.or(at_the_end).or(anywhere).or(last) {
        options[nth].role = Role::Lore;
    }
}
