//! The four systems of dice pools, as the parameters in which they differ.

use crate::{
    content::{MagicSystem, Mishaps, RuleId},
    rules::{CastOutcome, Casting},
};

pub struct Edition {
    pub(super) name: &'static str,
    pub(super) description: &'static str,
    pub supply: Supply,
    pub limit: Limit,
    pub adds_level: bool,
    /// The face whose double is a miscast.
    pub miscasts_on: u8,
    /// The least that casting dice must show, and the same for dispel dice.
    pub(super) minimum: (i16, i16),
    pub(super) breaks_concentration: bool,
    pub(super) learning: Learning,
    pub(super) mishaps: Mishaps,
    pub(super) rules: Rules,
}

/// Where the dice come from.
#[derive(Clone, Copy, PartialEq)]
pub enum Supply {
    /// From the wizards' levels. Bound spells need none.
    Levels,
    /// From a roll of so many dice, of which the higher half give the dispel pool.
    Winds(u8),
}

/// The most dice that one casting may use.
#[derive(Clone, Copy, PartialEq)]
pub enum Limit {
    LevelAndOne,
    Six,
    /// A D6, for each dispel too.
    Rolled,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Learning {
    Random,
    /// No two wizards of an army share a numbered spell.
    Unique,
    /// All of the lore, and each may be cast again and again.
    Everything,
}

pub(super) struct Rules {
    pub power_dice: RuleId,
    pub dispel_dice: RuleId,
    pub cast: RuleId,
    pub dispel: RuleId,
    pub force: RuleId,
    pub miscast: RuleId,
    pub spells: RuleId,
    pub bound: RuleId,
}

/// All that matters about a throw.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Fall {
    pub sum: i16,
    /// How many 1s and how many 6s, up to a double.
    ones: u8,
    sixes: u8,
}

impl Fall {
    pub fn of(dice: &[u8]) -> Self {
        dice.iter().fold(Self::default(), |fall, &face| fall.and(face))
    }

    pub fn and(self, face: u8) -> Self {
        Self {
            sum: self.sum + i16::from(face),
            ones: 2.min(self.ones + u8::from(face == 1)),
            sixes: 2.min(self.sixes + u8::from(face == 6)),
        }
    }

    fn has_double(self, face: u8) -> bool {
        2 == if face == 1 { self.ones } else { self.sixes }
    }
}

impl Edition {
    pub const SIXTH: Self = Self {
        name: "Dice pools: sixth",
        description: "Wizards' levels fill pools of power and dispel dice; double 1 miscasts.",
        supply: Supply::Levels,
        limit: Limit::LevelAndOne,
        adds_level: false,
        miscasts_on: 1,
        minimum: (3, 0),
        breaks_concentration: false,
        learning: Learning::Random,
        mishaps: Mishaps::Sixth,
        rules: Rules {
            power_dice: RuleId::new("POOL-6-DICE"),
            dispel_dice: RuleId::new("POOL-6-DISPEL-DICE"),
            cast: RuleId::new("POOL-6-CAST"),
            dispel: RuleId::new("POOL-6-DISPEL"),
            force: RuleId::new("POOL-6-FORCE"),
            miscast: RuleId::new("POOL-6-MISCAST"),
            spells: RuleId::new("POOL-6-SPELLS"),
            bound: RuleId::new("POOL-6-BOUND"),
        },
    };

    pub const EIGHTH: Self = Self {
        name: "Dice pools: eighth",
        description: "2D6 fill the pools; a double 6 is irresistible, and miscasts.",
        supply: Supply::Winds(2),
        limit: Limit::Six,
        adds_level: true,
        miscasts_on: 6,
        minimum: (3, 3),
        breaks_concentration: true,
        learning: Learning::Unique,
        mishaps: Mishaps::Eighth,
        rules: Rules {
            power_dice: RuleId::new("POOL-8-DICE"),
            dispel_dice: RuleId::new("POOL-8-DICE"),
            cast: RuleId::new("POOL-8-CAST"),
            dispel: RuleId::new("POOL-8-DISPEL"),
            force: RuleId::new("POOL-8-FORCE"),
            miscast: RuleId::new("POOL-8-FORCE"),
            spells: RuleId::new("POOL-8-SPELLS"),
            bound: RuleId::new("POOL-8-BOUND"),
        },
    };

    pub const END_TIMES: Self = Self {
        name: "Dice pools: End Times",
        description: "4D6 fill the pools, a D6 limits each roll, and spells can be recast.",
        supply: Supply::Winds(4),
        limit: Limit::Rolled,
        adds_level: true,
        miscasts_on: 6,
        minimum: (3, 3),
        breaks_concentration: false,
        learning: Learning::Everything,
        mishaps: Mishaps::Eighth,
        rules: Rules {
            power_dice: RuleId::new("POOL-ET-DICE"),
            dispel_dice: RuleId::new("POOL-ET-DICE"),
            cast: RuleId::new("POOL-ET-LIMIT"),
            dispel: RuleId::new("POOL-ET-DISPEL"),
            force: RuleId::new("POOL-8-FORCE"),
            miscast: RuleId::new("POOL-8-FORCE"),
            spells: RuleId::new("POOL-ET-SPELLS"),
            bound: RuleId::new("POOL-8-BOUND"),
        },
    };

    pub const HYBRID: Self = Self {
        name: "Dice pools: hybrid",
        description: "The pools of the sixth, with levels added and the eighth's miscasts.",
        supply: Supply::Levels,
        limit: Limit::LevelAndOne,
        adds_level: true,
        miscasts_on: 1,
        minimum: (0, 0),
        breaks_concentration: false,
        learning: Learning::Random,
        mishaps: Mishaps::Eighth,
        rules: Rules {
            power_dice: RuleId::new("POOL-H-DICE"),
            dispel_dice: RuleId::new("POOL-H-DICE"),
            cast: RuleId::new("POOL-H-CAST"),
            dispel: RuleId::new("POOL-H-DISPEL"),
            force: RuleId::new("POOL-H-FORCE"),
            miscast: RuleId::new("POOL-H-MISCAST"),
            spells: RuleId::new("POOL-H-SPELLS"),
            bound: RuleId::new("POOL-H-BOUND"),
        },
    };

    pub(super) fn of(system: MagicSystem) -> Option<&'static Self> {
        const ALL: &[Edition] =
            &[Edition::SIXTH, Edition::EIGHTH, Edition::END_TIMES, Edition::HYBRID];
        ALL.iter().find(|edition| edition.name == system.name())
    }

    /// The most dice that a wizard of this level can ever cast with.
    pub fn most_dice(&self, level: u8) -> u8 {
        if self.limit == Limit::LevelAndOne { level + 1 } else { 6 }
    }

    /// What a wizard of this level adds to a roll.
    pub fn bonus(&self, level: u8) -> u8 {
        if self.adds_level { level } else { 0 }
    }

    pub fn miscasts(&self, casting: Casting, fall: Fall) -> bool {
        !casting.bound && fall.has_double(self.miscasts_on)
    }

    /// Where a double 1 counts, it overrides a double 6 (POOL-BOTH).
    fn blunders(&self, fall: Fall) -> bool {
        self.miscasts_on == 1 && fall.has_double(1)
    }

    pub fn outcome(&self, casting: Casting, fall: Fall) -> CastOutcome {
        match fall.has_double(6) {
            _ if self.blunders(fall) => CastOutcome::Failed,
            true => CastOutcome::IrresistibleForce,
            false => self.reaches(casting, fall).into(),
        }
    }

    /// Doubles aside.
    pub fn reaches(&self, casting: Casting, fall: Fall) -> bool {
        fall.sum >= self.minimum.0 && fall.sum + casting.bonus >= casting.value.into()
    }

    pub fn dispels(&self, fall: Fall, bonus: i16, total: i16) -> bool {
        let matches = fall.sum >= self.minimum.1 && fall.sum + bonus >= total;
        !self.blunders(fall) && (fall.has_double(6) || matches)
    }
}
