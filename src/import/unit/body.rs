//! Sorting a unit's stat lines into soldier, mount and machine (TYPE-SPLIT). No format says which
//! is which, but each has its own pattern of dashes.

use strum::IntoEnumIterator;

use super::{Draft, Holder, fellows, guess, identify::Origin};
use crate::{
    content::{Category, NamedStats, Special, Stat, Stats, TroopType},
    import::{
        list::{ListedUnit, Role},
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
pub fn build<'a>(unit: &'a ListedUnit, origin: &Origin, draft: &mut Draft) -> UnusedLines<'a> {
    let mut unused = UnusedLines(unit.lines.iter().collect());
    let troop = unit.troop.unwrap_or_else(|| guess::troop_type(unit, draft));
    let engine = troop.has_a_machine();
    // A roster may have the crew before the monster that carries it.
    let is_carried = !unit.lines[0].has(Stat::Ld) || !unit.lines.iter().any(StatLine::stands_alone);
    let body = unused.0.len() > 1 && (engine || is_carried);
    let body = body.then(|| unused.body()).flatten();
    let is_chosen = |line: &StatLine, role| {
        unit.choices.iter().any(|it| it.role == role && line.is_called(&it.name))
    };
    let titles = origin.outfit().map_or(&[][..], |it| &it.champions);
    let handlers = fellows::handler_line(unit);
    let can_be_one = |line: &StatLine| line.has(Stat::Ld) && (body.is_some() || line.has(Stat::W));
    let is_a_trooper = |line: &StatLine| {
        Some(line) != handlers
            && !is_chosen(line, Role::Command)
            && !words::among(&line.name, titles)
    };
    let soldier = unused
        .take(|line| can_be_one(line) && is_a_trooper(line))
        .or_else(|| unused.take(can_be_one))
        .or_else(|| unused.take(|_| true));
    let Some(soldier) = soldier else { return unused };
    let mut stats = draft.stats(soldier);
    draft.cast.push((soldier.name.clone(), Holder::Unit));
    // A few units have a choice of steeds.
    unused.0.sort_by_key(|line| !(line.is_beast() && is_chosen(line, Role::Option)));
    let beast = match troop.category() {
        Category::WarMachine => None,
        Category::Chariot => unused.take(StatLine::is_beast).or(body),
        _ if body.is_some() => body,
        Category::Cavalry if troop != TroopType::WarBeast => unused.take(StatLine::is_beast),
        _ if !soldier.has(Stat::M) => unused.take(StatLine::is_beast),
        _ => None,
    };
    draft.cast.extend(beast.map(|it| (it.name.clone(), Holder::Mount)));
    draft.cast.extend(body.map(|it| (it.name.clone(), Holder::Unit)));
    if engine {
        draft.profile.machine = Some(draft.named(body.unwrap_or(soldier)));
    } else if let Some(monster) = body {
        let own = draft.stats(monster);
        (stats[Stat::T], stats[Stat::W]) = (own[Stat::T], own[Stat::W]);
    }
    if let Some(beast) = beast {
        // A monster with a howdah keeps its own Toughness and Wounds (SR-HOWDAH).
        let is_a_monster = !engine && body.is_some();
        draft.profile.mount =
            Some(if is_a_monster { draft.named(beast) } else { draft.beast(beast) });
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
                Cell::Roll(roll) if stat == Stat::A => {
                    self.rolled_attacks.push((line.name.clone(), roll));
                    ((roll.mean().round() as u8).min(most), None)
                }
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

/// Gives a base, and a value to each characteristic without which the rules cannot play the model.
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
    profile.base = profile.troop.usual_base();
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
