//! Sets of kinds of change, by which most searches are ruled out before they begin.

use std::ops::BitOr;

use strum::EnumCount;

use super::Rolling;
use crate::content::{Change, ChangeKind, Profile, Stat};

/// A change to a characteristic or a roll is of that one's kind, whatever it does to it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Kinds(u128);

const STATS: usize = ChangeKind::COUNT;
const ROLLS: usize = STATS + 9;
const _: () = assert!(ROLLS + Rolling::COUNT <= u128::BITS as usize);

impl Kinds {
    pub const ALL: Self = Self(u128::MAX);
    /// Those that give or take special rules.
    pub const RULES: Self = Self::of(&[
        ChangeKind::Grant,
        ChangeKind::Strip,
        ChangeKind::Feud,
        ChangeKind::FieryBreath,
    ]);

    pub const fn of(kinds: &[ChangeKind]) -> Self {
        match kinds {
            [] => Self(0),
            [first, rest @ ..] => Self(1 << *first as usize | Self::of(rest).0),
        }
    }

    pub const fn stat(stat: Stat) -> Self {
        Self(1 << (STATS + stat as usize))
    }

    /// Those that sway a roll, as any to `Leadership` does each test.
    pub fn swaying(roll: Rolling) -> Self {
        let any_test = if roll.is_a_test() { Rolling::Leadership } else { roll };
        Self::roll(roll) | Self::roll(any_test)
    }

    fn roll(roll: Rolling) -> Self {
        Self(1 << (ROLLS + roll as usize))
    }

    /// Those of some changes, and of all that they qualify.
    pub fn among(changes: &[Change]) -> Self {
        changes.iter().fold(Self(0), |all, it| all | it.kind() | Self::among(it.inner()))
    }

    pub fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }
}

impl BitOr for Kinds {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl Change {
    pub fn kind(&self) -> Kinds {
        match (self, self.rolling()) {
            (Self::Add(stat, _) | Self::Halve(stat) | Self::Set(stat, _), _) => Kinds::stat(*stat),
            (_, Some(roll)) => Kinds::roll(roll),
            _ => Kinds(1 << ChangeKind::from(self) as usize),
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
        let weapons = self.arms.iter().chain(self.missiles()).map(|it| &it.does);
        let items = self.items.iter().map(|it| &it.changes);
        let lists = self.abilities().map(|it| &it.does).chain(items).chain(weapons);
        ProfileKinds {
            borne: lists.fold(Kinds(0), |all, changes| all | Kinds::among(changes)),
            ruled: self.rules.iter().fold(Kinds(0), |all, rule| all | rule.kinds()),
        }
    }
}
