//! Counting a unit's models and crews from its groups. The commonest kind is its soldier, and what
//! the groups of those have becomes the unit's.

use super::{champion, command};
use crate::{
    content::{Stat, TroopType},
    import::{
        list::{Choice, ListedUnit, Role},
        pack::KnownUnit,
        stat_line::StatLine,
        words,
    },
};

/// Takes the groups that are among its models, each with the place of its line.
pub fn count(unit: &mut ListedUnit, groups: Vec<(usize, Choice)>, known: Option<KnownUnit>) {
    let total = |line: Option<usize>| {
        let fitting = groups.iter().filter(|it| line.is_none_or(|line| it.0 == line));
        fitting.fold(0, |sum: u32, it| sum.saturating_add(size(&it.1)))
    };
    let Some(main) = groups.iter().rev().map(|it| it.0).max_by_key(|&it| total(Some(it))) else {
        return;
    };
    let aboard = unit.choices.iter().filter(|it| it.role == Role::Aboard);
    let with_all = aboard.fold(total(None), |sum, it| sum.saturating_add(size(it)));
    // A stated size may count handlers and crews, which are not among its models here.
    if unit.models.is_none_or(|stated| stated == with_all) {
        unit.models = Some(total(None));
    }
    let (own, others): (Vec<_>, Vec<_>) = groups.into_iter().partition(|it| it.0 == main);
    let gear = merged(own.into_iter().map(|(_, group)| group).collect(), unit, known);
    unit.choices.splice(..0, gear);
    for (line, group) in others {
        let name = unit.lines[line].name.clone();
        match unit.choices.iter_mut().find(|it| it.role == Role::Models && it.name == name) {
            Some(same) => {
                same.count = Some(size(same).saturating_add(size(&group)));
                same.parts.extend(group.parts);
            }
            None => unit.choices.push(Choice { name, ..group }),
        }
    }
    if unit.lines.get(main).is_some_and(StatLine::stands_alone)
        && unit.troop != Some(TroopType::WarMachine)
    {
        unit.lines[..=main].rotate_right(1);
    }
}

fn size(group: &Choice) -> u32 {
    group.count.unwrap_or(1)
}

/// What the groups of soldiers have between them, each thing with the number who have it.
fn merged(mut groups: Vec<Choice>, unit: &ListedUnit, known: Option<KnownUnit>) -> Vec<Choice> {
    for nth in 0..groups.len() {
        if groups.len() > 1 && size(&groups[nth]) == 1 {
            let others = groups[..nth].iter().chain(&groups[nth + 1..]);
            let elsewhere: Vec<_> =
                others.flat_map(|it| &it.parts).map(|it| it.name.clone()).collect();
            champion::take_the_rest(&mut groups[nth].parts, &elsewhere, &unit.lines, known);
        }
    }
    let mut merged: Vec<Choice> = Vec::new();
    for group in groups {
        let (models, earlier) = (size(&group), merged.len());
        for part in group.parts {
            let is_gear = part.role == Role::Option
                && unit.size() > 1
                && command::position(&part).is_none()
                && !champion::is_a_title(&part.name, &unit.lines, known);
            let count = if is_gear { part.count.or(Some(models)) } else { part.count };
            match merged[..earlier]
                .iter_mut()
                .find(|it| is_gear && words::same(&it.name, &part.name))
            {
                Some(same) => same.count = same.count.zip(count).map(|(a, b)| a.saturating_add(b)),
                None => merged.push(Choice { count, ..part }),
            }
        }
    }
    merged
}

/// From `3x Crew`, and from options such as `Third crew member`.
pub fn count_crews(unit: &mut ListedUnit) {
    let (size, lines, models) = (unit.size(), &mut unit.lines, &mut unit.models);
    unit.choices.retain(|choice| {
        let count = choice.count.unwrap_or(1);
        if choice.role == Role::Aboard
            && let Some(line) =
                lines.iter_mut().find(|it| it.name == choice.name && !it.has(Stat::W))
        {
            line.count = line.count.max((count / size).min(10) as u8);
        }
        let is_named = |line: &&mut StatLine| {
            words::has(&choice.name, &line.name)
                || (is_a_crew(&choice.name) && is_a_crew(&line.name))
        };
        match lines.iter_mut().find(is_named).filter(|_| adds_to_a_line(choice)) {
            Some(line) if line.has(Stat::W) => *models = Some(size.saturating_add(count)),
            Some(line) => line.count = u32::from(line.count).saturating_add(count).min(10) as u8,
            None => return true,
        }
        false
    });
}

pub fn is_a_crew(name: &str) -> bool {
    words::has(words::bracketed(name).0, "crew")
}

/// As `Third crew member` does.
pub fn adds_to_a_line(choice: &Choice) -> bool {
    choice.role == Role::Option
        && words::has_any(words::bracketed(&choice.name).0, "third, fourth, additional")
}
