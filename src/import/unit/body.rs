//! Sorting a unit's stat lines into soldier, mount and machine (TYPE-SPLIT). No format says which
//! is which, but each has its own pattern of dashes.

use strum::IntoEnumIterator;

use super::{Draft, guess};
use crate::{
    content::{Category, NamedStats, Special, Stat, Stats, TroopType},
    import::{
        list::ListedUnit,
        stat_line::{Cell, StatLine},
        words,
    },
};

/// For a characteristic that has to have a value and has none.
const USUAL: Stats = Stats([4, 3, 3, 3, 3, 1, 3, 3, 7]);

/// The stat lines not yet assigned to the soldier, mount, machine or champion.
pub struct UnusedLines<'a>(pub Vec<&'a StatLine>);

impl<'a> UnusedLines<'a> {
    pub fn take(&mut self, fits: impl Fn(&StatLine) -> bool) -> Option<&'a StatLine> {
        self.0.iter().position(|line| fits(line)).map(|nth| self.0.remove(nth))
    }

    /// A chariot's or a war machine's.
    pub fn body(&mut self) -> Option<&'a StatLine> {
        self.take(|line| line.has(Stat::W) && !line.has(Stat::Ld))
    }

    pub fn remind(self, draft: &mut Draft) {
        for line in self.0 {
            let count =
                if line.count > 1 { format!("{} of them. ", line.count) } else { String::new() };
            draft.remind(&line.name, &format!("{count}A further stat line: {line}."));
        }
    }
}

/// Gives the profile its troop type and lines, and returns the lines left over.
pub fn build<'a>(unit: &'a ListedUnit, draft: &mut Draft) -> UnusedLines<'a> {
    let mut unused = UnusedLines(unit.lines.iter().collect());
    let troop = unit.troop.unwrap_or_else(|| guess::troop_type(unit, draft));
    let engine = troop.has_a_machine();
    let body = unused.0.len() > 1 && (engine || !unit.lines[0].has(Stat::Ld));
    let body = body.then(|| unused.body()).flatten();
    let soldier = unused
        .take(|line| line.has(Stat::Ld) && (body.is_some() || line.has(Stat::W)))
        .or_else(|| unused.take(|_| true));
    let Some(soldier) = soldier else { return unused };
    let mut stats = draft.stats(soldier);
    let beast = match troop.category() {
        Category::WarMachine => None,
        Category::Chariot => unused.take(StatLine::is_beast).or(body),
        _ if body.is_some() => body,
        Category::Cavalry if troop != TroopType::WarBeast => unused.take(StatLine::is_beast),
        _ if !soldier.has(Stat::M) => unused.take(StatLine::is_beast),
        _ => None,
    };
    if engine {
        draft.profile.machine = Some(draft.named(body.unwrap_or(soldier)));
    } else if let Some(monster) = body {
        let own = draft.stats(monster);
        (stats[Stat::T], stats[Stat::W]) = (own[Stat::T], own[Stat::W]);
    }
    if let Some(beast) = beast {
        draft.profile.mount = Some(draft.beast(beast));
        draft.profile.barding = words::has(&beast.name, "barded");
        let team = (soldier.count.clamp(1, 10), beast.count.clamp(1, 10));
        draft.profile.team = Some(team).filter(|&team| team != (1, 1));
    }
    (draft.profile.troop, draft.profile.stats) = (troop, stats);
    unused
}

impl Draft {
    pub(super) fn stats(&mut self, line: &StatLine) -> Stats {
        let mut stats = Stats::default();
        for stat in Stat::iter() {
            let most = stat.most();
            let (value, listed) = match line.cell(stat) {
                Cell::Dash | Cell::Bonus(_) => (0, None),
                Cell::Value(value) => (value.min(most), (value > most).then(|| value.to_string())),
                Cell::Roll(roll) => {
                    let random = stat == Stat::M && self.grant(Special::RandomMovement(roll));
                    ((roll.mean().round() as u8).min(most), (!random).then(|| roll.to_string()))
                }
                Cell::Special => (USUAL[stat], Some("left to a special rule".to_owned())),
            };
            if let Some(listed) = listed {
                self.stand_in(
                    stat.name(),
                    &format!("{}'s is {listed}, and is {value} here.", line.name),
                );
            }
            stats[stat] = value;
        }
        stats
    }

    pub(super) fn named(&mut self, line: &StatLine) -> NamedStats {
        let name = if line.name.is_empty() { "Unnamed" } else { &line.name };
        NamedStats { name: words::clipped(name, 80), stats: self.stats(line) }
    }

    /// A beast's Toughness and Wounds are its rider's or its chariot's.
    pub(super) fn beast(&mut self, line: &StatLine) -> NamedStats {
        let mut beast = self.named(line);
        (beast.stats[Stat::T], beast.stats[Stat::W]) = (0, 0);
        beast
    }
}

/// Gives a value to each characteristic without which the rules cannot play the model.
pub fn make_playable(draft: &mut Draft) {
    let (profile, mut lacking) = (&mut draft.profile, Vec::new());
    let mut fill = |stats: &mut Stats, needed: &[Stat]| {
        for stat in Stat::iter() {
            if stats[stat] == 0 && needed.contains(&stat) {
                stats[stat] = USUAL[stat];
                lacking.push(stat);
            }
            stats[stat] = stats[stat].min(stat.most());
        }
    };
    let essential = profile.essential();
    fill(&mut profile.stats, essential);
    profile.mount.iter_mut().for_each(|mount| fill(&mut mount.stats, &[Stat::M]));
    profile.machine.iter_mut().for_each(|machine| fill(&mut machine.stats, &[Stat::T, Stat::W]));
    if let Some(champion) = &mut profile.champion {
        for &stat in essential.iter().filter(|&&stat| champion.stats[stat] == 0).collect::<Vec<_>>()
        {
            champion.stats[stat] = profile.stats[stat];
        }
    }
    for stat in lacking {
        draft.stand_in(stat.name(), &format!("The list gives none, so it is {}.", USUAL[stat]));
    }
}
