//! What a caster's rank gives them, and the Will of everyone else (MIR-RANK, MIR-WILL).

use crate::{
    content::{Purpose, RuleId, Stat},
    rules::{Goal, Id, Play, Reading, Table, Throw, Unit},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rank {
    pub name: &'static str,
    pub circles: u8,
    pub will: u8,
    pub skill: u8,
}

impl Rank {
    pub fn of_level(level: u8) -> Option<Self> {
        let (name, will, skill) = match level {
            0 => return None,
            1 => ("Apprentice", 4, 1),
            2 => ("Adept", 4, 2),
            3 => ("Mage", 5, 4),
            _ => ("Archmage", 5, 6),
        };
        Some(Self { name, circles: level.min(4), will, skill })
    }

    /// An army's first wizard of level 4 is its one Archmage (MIR-RANK).
    pub fn of(table: &Table, id: Id) -> Option<Self> {
        let (level, army) = (table.level(id), |id| table.any_unit(id).map(|unit| unit.army));
        let seniors = table.wizards.iter().filter(|it| it.id < id && it.level >= 4);
        let outranked = seniors.map(|it| army(it.id)).any(|theirs| theirs == army(id));
        Self::of_level(if outranked { level.min(3) } else { level })
    }

    pub fn mana_dice(self) -> u8 {
        self.will + self.skill
    }

    /// In inches.
    pub fn reach(self) -> f64 {
        6.0 * f64::from(self.skill)
    }

    /// The failed dice that it cannot contain (MIR-LOOSE).
    pub fn loose(self, failed: u8) -> u8 {
        failed.saturating_sub(self.skill)
    }
}

/// The Will of a character, or of a unit's rank and file.
pub fn will(table: &Table, unit: &Unit) -> u8 {
    let mundane = || match table.stat(unit, Stat::Ld) {
        ..=6 => 2,
        7 | 8 => 3,
        _ => 4,
    };
    Rank::of(table, unit.id).map_or_else(mundane, |rank| rank.will)
}

pub(super) fn passes(play: &mut Play, unit: &Unit, rule: RuleId, will: u8) -> bool {
    let throw = Throw::by(unit, rule, Purpose::WillTest).basis(format!("Will {will}"));
    let needs = will.into();
    throw.test(play, (1, Reading::Sum), Goal::AtMost(needs), |it| it.score <= needs).succeeded()
}
