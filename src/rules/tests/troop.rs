//! The troops that tests put on the table.

use std::sync::Arc;

use crate::{
    content::{
        Entry, MissileWeapon, Muster, NamedStats, Officer, Post, Profile, RuleId, Side, Special,
        Stat, Stats, TroopType,
    },
    geometry::{Facing, Pose},
    rules::{Deed, Deeds},
};

/// The width of an infantry base in inches.
pub const BASE: f64 = 25.0 / 25.4;

/// A unit, and the state in which a test finds it.
#[derive(Clone, Default)]
pub struct Troop {
    pub(super) side: Side,
    pub(super) pose: Pose,
    pub(super) host: Option<usize>,
    pub(super) lost: u16,
    pub(super) fleeing: bool,
    pub(super) points: u8,
    pub(super) deeds: Deeds,
    entry: Entry,
    profile: Profile,
}

/// Unarmoured regular infantry, five wide: M4, Ld 7, W1, A1, 3 for the rest, and 10 points each.
pub fn infantry(models: u16) -> Troop {
    let stats = Stats([4, 3, 3, 3, 3, 1, 3, 1, 7]);
    Troop {
        entry: Entry { models, files: 5, ..Entry::default() },
        profile: Profile { base: (25, 25), stats, points: 10, ..Profile::default() },
        ..Troop::default()
    }
}

pub fn shooters(models: u16, weapon: MissileWeapon) -> Troop {
    infantry(models).profile(|it| it.missile = Some(weapon))
}

/// The same soldiers as heavy cavalry, on M7 horses with 30 by 60 mm bases.
pub fn cavalry(models: u16) -> Troop {
    let horse = NamedStats { name: "Horse".to_owned(), stats: Stats([7, 3, 0, 3, 0, 0, 3, 1, 0]) };
    infantry(models).profile(|it| {
        (it.troop, it.base, it.mount) = (TroopType::HeavyCavalry, (30, 60), Some(horse))
    })
}

/// A character on foot: a soldier with 3 Wounds, worth 100 points.
pub fn hero() -> Troop {
    infantry(1).stat(Stat::W, 3).profile(|it| (it.character, it.points) = (true, 100))
}

/// A hero who knows these spells of Battle Magic, or generates some if given none.
pub fn wizard(level: u8, spells: &[RuleId]) -> Troop {
    let mut troop = hero().profile(|it| it.wizard = Some(level));
    (troop.entry.lore, troop.entry.spells) = (Some("battle-magic".to_owned()), spells.to_vec());
    troop
}

impl Troop {
    /// Red and facing north, with the middle of its front edge here.
    pub fn red(self, x: f64, y: f64) -> Self {
        Self { side: Side::Red, pose: Pose::new((x, y), Facing::NORTH), ..self }
    }

    /// Blue and facing south, with the middle of its front edge here.
    pub fn blue(self, x: f64, y: f64) -> Self {
        Self { side: Side::Blue, pose: Pose::new((x, y), Facing::SOUTH), ..self }
    }

    /// In the unit that has this place in the list, and so on its side.
    pub fn joining(self, host: usize) -> Self {
        Self { host: Some(host), ..self }
    }

    /// Degrees clockwise from north. It follows `red` or `blue`.
    pub fn facing(mut self, degrees: f64) -> Self {
        self.pose.facing = Facing::degrees(degrees);
        self
    }

    pub fn files(mut self, files: u16) -> Self {
        self.entry.files = files;
        self
    }

    pub fn command(mut self, officers: &[Officer]) -> Self {
        self.entry.command = officers.to_vec();
        self
    }

    pub fn general(mut self) -> Self {
        self.entry.general = true;
        self
    }

    pub fn profile(mut self, change: impl FnOnce(&mut Profile)) -> Self {
        change(&mut self.profile);
        self
    }

    pub fn stat(self, stat: Stat, value: u8) -> Self {
        self.profile(|it| it.stats.0[stat as usize] = value)
    }

    pub fn special(self, special: Special) -> Self {
        self.profile(|it| it.rules.push(special))
    }

    /// It lost this many of its models in earlier turns.
    pub fn lost(self, lost: u16) -> Self {
        Self { lost, ..self }
    }

    pub fn fleeing(self) -> Self {
        Self { fleeing: true, ..self }
    }

    /// Channelling Points in hand.
    pub fn points(self, points: u8) -> Self {
        Self { points, ..self }
    }

    /// What it has done so far this turn.
    pub fn deeds(mut self, change: impl FnOnce(&mut Deeds)) -> Self {
        change(&mut self.deeds);
        self
    }

    pub fn did(self, deed: Deed) -> Self {
        self.deeds(|deeds| deeds.mark(deed))
    }

    /// Units are named by their place in the list.
    pub(super) fn muster(&self, nth: usize) -> Muster {
        let name = |nth| format!("Unit {nth}");
        Muster {
            entry: Entry { name: Some(name(nth)), ..self.entry.clone() },
            profile: Arc::new(self.profile.clone()),
            post: Some(self.host.map_or(Post::At(self.pose), |host| Post::With(name(host)))),
        }
    }
}
