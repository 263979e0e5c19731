//! The stat lines that are left once a unit has its soldier and champion: handlers, a second crew,
//! and other kinds of model in its ranks.

use strum::IntoEnumIterator;

use super::{Context, Draft, Holder, body::UnusedLines, identify::Origin};
use crate::{
    content::{Category, Crew, Stat},
    import::{
        list::{Choice, ListedUnit, Role},
        stat_line::{Cell, StatLine},
        words,
    },
};

const MOST_KINDS: usize = 4;

pub fn names_a_handler(name: &str) -> bool {
    let key = words::key(words::bracketed(name).0);
    matches!(key.rsplit(' ').next(), Some("handler" | "herder" | "keeper" | "packmaster"))
}

/// The index puts it before or after the beasts'. A keeper who comes first, with a choice of
/// beasts, is the unit itself.
pub fn handler_line(unit: &ListedUnit) -> Option<&StatLine> {
    let drives = |&(nth, line): &(usize, &StatLine)| {
        let beasts = unit.lines.iter().filter(|it| it.stands_alone() && !it.is_like(line)).count();
        names_a_handler(&line.name)
            && !line.is_called(&unit.name)
            && (beasts == 1 || (nth > 0 && beasts > 0))
    };
    let found = unit.lines.iter().enumerate().find(drives);
    found.map(|(_, line)| line).filter(|_| unit.character != Some(true))
}

pub fn enlist(
    unit: &ListedUnit,
    unused: UnusedLines,
    origin: &Origin,
    context: &Context,
    draft: &mut Draft,
) {
    let handlers = handler_line(unit);
    let soldier =
        draft.cast.first().and_then(|it| unit.lines.iter().find(|line| line.name == it.0));
    let mut left = Vec::new();
    for line in unused.0 {
        let names_it = |choice: &&Choice| {
            let is_short = Some(line) == handlers && words::has(&line.name, &choice.name);
            !matches!(choice.role, Role::Rule | Role::Item | Role::Note)
                && (line.is_called(&choice.name) || is_short)
        };
        let chosen = unit.choices.iter().find(names_it);
        let count = chosen.map(|it| it.count.unwrap_or(1));
        let is_alike = soldier.is_some_and(|it| line.is_like(it));
        let is_a_crew =
            !line.has(Stat::W) && line.has(Stat::WS) && (line.has(Stat::Ld) || !line.has(Stat::M));
        let is_aboard = chosen.is_some_and(|it| it.role == Role::Aboard);
        let is_on_foot =
            is_a_crew && line.has(Stat::M) && draft.profile.troop.category() == Category::Monster;
        let holder = if Some(line) == handlers || is_on_foot {
            let usual = if line.has(Stat::W) {
                origin.outfit().map(|it| it.handlers)
            } else {
                Some(line.count)
            };
            count.or(usual.map(u32::from)).and_then(|count| draft.add_handlers(line, count))
        } else if line.cells.iter().any(|it| matches!(it, Cell::Bonus(_))) {
            Some(count.map_or(Holder::Absent, |_| draft.add_bonuses(line)))
        } else if is_a_crew
            && (is_aboard || !is_alike || line.count > 1 || words::has(&line.name, "crew"))
        {
            draft.add_crew(line)
        } else if let Some(count) = count.filter(|_| line.stands_alone()) {
            draft.add_kind(line, count)
        } else {
            // The index has the lines of all that the unit could have bought.
            let is_mentioned =
                |it: &Choice| words::bracketed(&it.name).1.is_some_and(|it| line.is_called(it));
            let is_its_own = draft.profile.character && unit.choices.iter().any(is_mentioned);
            let is_optional =
                (is_alike && !draft.profile.character) || (origin.unit.is_some() && !is_its_own);
            (is_optional && count.is_none() && !context.format.is_a_roster())
                .then_some(Holder::Absent)
        };
        let names = [&line.name].into_iter().chain(chosen.map(|it| &it.name));
        draft.cast.extend(names.map(|name| (name.clone(), holder.unwrap_or(Holder::Absent))));
        left.extend(holder.is_none().then_some(line));
    }
    UnusedLines(left).remind(draft);
}

impl Draft {
    pub(super) fn crew(&mut self, line: &StatLine, models: u32) -> Crew {
        let named = self.named(line);
        Crew {
            name: named.name,
            models: models.min(100) as u8,
            stats: named.stats,
            ..Crew::default()
        }
    }

    fn add_handlers(&mut self, line: &StatLine, count: u32) -> Option<Holder> {
        if count == 0 {
            return Some(Holder::Absent);
        }
        (self.profile.handlers.is_none() && count <= 20).then(|| {
            self.profile.handlers = Some(self.crew(line, count));
            Holder::Handlers
        })
    }

    pub(super) fn add_crew(&mut self, line: &StatLine) -> Option<Holder> {
        self.profile.crew.is_none().then(|| {
            self.profile.crew = Some(self.crew(line, line.count.clamp(1, 10).into()));
            Holder::Crew
        })
    }

    /// An ogre who joins a gun's crew adds to its Wounds and Attacks.
    fn add_bonuses(&mut self, line: &StatLine) -> Holder {
        for stat in Stat::iter() {
            if let Cell::Bonus(bonus) = line.cell(stat) {
                self.profile.stats[stat] = self.profile.stats[stat].saturating_add(bonus);
            }
        }
        let text =
            format!("Its line is {line}. Only the bonuses are played, in the unit's `stats`.");
        self.stand_in(&line.name, &text);
        Holder::Unit
    }

    /// Those of its models that have the unit's own line and weapons.
    pub(super) fn soldiers(&self) -> u32 {
        let others: u32 = self.profile.mixed.iter().map(|it| u32::from(it.models)).sum();
        u32::from(self.entry.models).saturating_sub(others)
    }

    pub(super) fn has_room_for(&self, count: u32) -> bool {
        self.profile.mixed.len() < MOST_KINDS
            && count < self.soldiers()
            && (1..=100).contains(&count)
    }

    fn add_kind(&mut self, line: &StatLine, count: u32) -> Option<Holder> {
        if !self.has_room_for(count) {
            return None;
        }
        let kind = self.crew(line, count);
        if [Stat::T, Stat::W].iter().any(|&it| kind.stats[it] != self.profile.stats[it]) {
            let text =
                "It is among the `mixed` models, which have the Toughness and Wounds of the rest.";
            self.stand_in(&line.name, text);
        }
        self.profile.mixed.push(kind);
        Some(Holder::Mixed(self.profile.mixed.len() - 1))
    }
}
