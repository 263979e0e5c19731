//! Who holds which position: general, battle standard and command group.

use super::{Draft, Holder, body::UnusedLines, champion, identify::Origin};
use crate::{
    content::{Officer, Stat},
    import::{
        list::{Choice, ListedUnit, Role},
        stat_line::StatLine,
        words,
    },
};

#[derive(Clone, Copy, PartialEq)]
pub enum Position {
    General,
    BattleStandard,
    Officer(Officer),
    FullCommand,
}

pub fn position(choice: &Choice) -> Option<Position> {
    let named = |name: &str| {
        Some(match &*words::key(name) {
            "general" | "army general" => Position::General,
            "battle standard bearer" | "battle standard" | "bsb" => Position::BattleStandard,
            "standard bearer" | "standard" | "banner bearer" => {
                Position::Officer(Officer::Standard)
            }
            "musician" => Position::Officer(Officer::Musician),
            "full command" | "full command group" => Position::FullCommand,
            "champion" => Position::Officer(Officer::Champion),
            other if other.ends_with(" standard bearer") => Position::Officer(Officer::Standard),
            _ => return None,
        })
    };
    let (outer, inner) = words::bracketed(&choice.name);
    let is_an_office = matches!(choice.role, Role::Command | Role::Option);
    named(outer).or_else(|| named(inner?)).filter(|_| is_an_office)
}

/// Whether only a character would have this choice.
pub fn is_for_characters(choice: &Choice) -> bool {
    matches!(position(choice), Some(Position::General | Position::BattleStandard))
        || words::wizard_level(&choice.name).is_some()
}

/// Returns the choices that are not positions, each with who has it.
pub fn appoint<'a>(
    unit: &'a ListedUnit,
    unused: &mut UnusedLines,
    origin: &Origin,
    draft: &mut Draft,
) -> Vec<(&'a Choice, Holder)> {
    let champion = champion::find(unit, origin).filter(|_| !draft.profile.character);
    let (mut held, mut champions) = (Vec::new(), Vec::new());
    for choice in &unit.choices {
        let leads = champion.is_some_and(|champion| std::ptr::eq(champion, choice));
        let position = leads.then_some(Position::Officer(Officer::Champion)).or(position(choice));
        match (position, draft.profile.character) {
            (Some(Position::General), true) => draft.entry.general = true,
            (Some(Position::General), false) => {
                draft.stand_in("General", "The list names this unit, but only a character leads.")
            }
            (Some(Position::BattleStandard), true) => draft.entry.battle_standard = true,
            (Some(Position::Officer(officer)), false) => draft.add_officer(officer, choice),
            (Some(Position::FullCommand), false) => {
                let all = [Officer::Champion, Officer::Standard, Officer::Musician];
                all.into_iter().for_each(|officer| draft.add_officer(officer, choice));
            }
            _ => {
                held.push((choice, Holder::Unit));
                continue;
            }
        }
        let (outer, inner) = words::bracketed(&choice.name);
        if leads {
            draft.cast.push((outer.to_owned(), Holder::Champion));
            champions.extend(choice.parts.iter().map(|part| (part, Holder::Champion)));
        } else if inner.is_some() && origin.vocabulary.is_packed(outer) {
            // It is a rule too, as `Daemonic Locus (Battle Standard Bearer)` is.
            held.push((choice, Holder::Unit));
        } else {
            held.extend(choice.parts.iter().map(|part| (part, Holder::Unit)));
        }
    }
    if draft.entry.command.contains(&Officer::Champion) {
        give_a_line(champion, unused, origin, draft);
    }
    // Last, so that what the whole unit has is known by then.
    held.extend(champions);
    held
}

fn give_a_line(
    champion: Option<&Choice>,
    unused: &mut UnusedLines,
    origin: &Origin,
    draft: &mut Draft,
) {
    let chosen = champion.into_iter().flat_map(|it| it.parts.iter().chain([it])).map(|it| &it.name);
    let mut titles = chosen.chain(origin.outfit().into_iter().flat_map(|it| &it.champions));
    let named = titles.find_map(|title| unused.take(|line| line.is_called(title)));
    let toughness = draft.profile.stats[Stat::T];
    let is_alike = |line: &&StatLine| line.has(Stat::Ld) && line.value(Stat::T) == toughness;
    let line =
        named.or_else(|| unused.0.iter().rposition(is_alike).map(|nth| unused.0.remove(nth)));
    match line {
        Some(line) => {
            draft.cast.push((line.name.clone(), Holder::Champion));
            draft.profile.champion = Some(draft.named(line));
        }
        None => draft
            .stand_in("Champion", "No stat line was found, so the `champion` fights as a trooper."),
    }
}

impl Draft {
    fn add_officer(&mut self, officer: Officer, choice: &Choice) {
        let command = &mut self.entry.command;
        if command.contains(&officer) {
            return;
        }
        if command.len() < self.entry.models.into() {
            command.push(officer);
        } else {
            self.remind(&choice.name, "The unit has no place for this officer.");
        }
    }
}
