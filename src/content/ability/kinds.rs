//! Sets of kinds of change, by which most searches are ruled out before they begin.

use std::ops::BitOr;

use strum::EnumCount;

use super::Rolling;
use crate::content::{Change, ChangeKind, Profile, Stat};

/// A change to a characteristic or a roll is of that one's kind, whatever it does to it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Kinds([u64; 3]);

const STATS: usize = ChangeKind::COUNT;
const ROLLS: usize = STATS + 9;
const _: () = assert!(ROLLS + Rolling::COUNT <= 3 * u64::BITS as usize);

impl Kinds {
    pub const ALL: Self = Self([u64::MAX; 3]);
    /// Those that give or take special rules.
    pub const RULES: Self = Self::of(&[
        ChangeKind::Grant,
        ChangeKind::Strip,
        ChangeKind::Feud,
        ChangeKind::FieryBreath,
    ]);

    pub const fn of(kinds: &[ChangeKind]) -> Self {
        match kinds {
            [] => Self([0; 3]),
            [first, rest @ ..] => Self::of(rest).with(*first as usize),
        }
    }

    const fn with(mut self, bit: usize) -> Self {
        self.0[bit / 64] |= 1 << (bit % 64);
        self
    }

    pub const fn stat(stat: Stat) -> Self {
        Self::of(&[]).with(STATS + stat as usize)
    }

    /// Those that sway a roll, as any to `Leadership` does each test.
    pub fn swaying(roll: Rolling) -> Self {
        let any_test = if roll.is_a_test() { Rolling::Leadership } else { roll };
        Self::roll(roll) | Self::roll(any_test)
    }

    fn roll(roll: Rolling) -> Self {
        Self::default().with(ROLLS + roll as usize)
    }

    /// Those of some changes, and of all that they qualify.
    pub fn among(changes: &[Change]) -> Self {
        changes.iter().fold(Self::default(), |all, it| all | it.kind() | Self::among(it.inner()))
    }

    pub fn meets(self, other: Self) -> bool {
        let ([a, b, c], [x, y, z]) = (self.0, other.0);
        (a & x) | (b & y) | (c & z) != 0
    }
}

impl BitOr for Kinds {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self([0, 1, 2].map(|nth| self.0[nth] | other.0[nth]))
    }
}

impl Change {
    pub fn kind(&self) -> Kinds {
        match (self, self.rolling()) {
            (Self::Add(stat, _) | Self::Halve(stat) | Self::Set(stat, _), _) => Kinds::stat(*stat),
            (_, Some(roll)) => Kinds::roll(roll),
            _ => Kinds::default().with(ChangeKind::from(self) as usize),
        }
    }
}

/// The kinds of change that a profile can make.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ProfileKinds {
    /// By its abilities, its items and its own weapons.
    pub borne: Kinds,
    /// By its universal rules.
    pub ruled: Kinds,
}

impl Profile {
    pub fn kinds(&self) -> ProfileKinds {
        let weapons = self.arms.iter().chain(self.all_missiles()).map(|it| &it.does);
        let items = self.items.iter().map(|it| &it.changes);
        let lists = self.abilities().map(|it| &it.does).chain(items).chain(weapons);
        ProfileKinds {
            borne: lists.fold(Kinds::default(), |all, changes| all | Kinds::among(changes)),
            ruled: self.rules.iter().fold(Kinds::default(), |all, rule| all | rule.kinds()),
        }
    }
}
