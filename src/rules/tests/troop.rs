//! The troops that tests put on the table.

use std::sync::Arc;

use crate::{
    content::{
        Armour, Caster, Entry, FormationKind, Item, MeleeWeapon, MissileWeapon, Mount, Muster,
        NamedStats, Officer, Post, Profile, RuleId, Side, Special, Stat, Stats, TroopType,
    },
    geometry::{Face, Facing, Pose},
    rules::{Condition, Conditions, Deed, Deeds, Id, Impetus},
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
    pub(super) hurt: u8,
    pub(super) stance: Stance,
    pub(super) points: u8,
    pub(super) deeds: Deeds,
    pub(super) conditions: Conditions,
    entry: Entry,
    profile: Profile,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Stance {
    #[default]
    Ready,
    Fleeing,
    ClosedUp,
    Garrison,
    InAmbush,
}

pub fn stat_line(name: &str, stats: [u8; 9]) -> NamedStats {
    NamedStats { name: name.to_owned(), stats: Stats(stats) }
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
    let horse = stat_line("Horse", [7, 3, 0, 3, 0, 0, 3, 1, 0]);
    infantry(models).profile(|it| {
        (it.troop, it.base, it.mount) = (TroopType::HeavyCavalry, (30, 60), Some(horse))
    })
}

/// A light chariot of S5, T4 and W4 on a 50 by 100 mm base, with two soldiers and two horses.
pub fn chariot() -> Troop {
    let body = stat_line("Chariot", [0, 0, 0, 5, 4, 4, 0, 0, 0]);
    let wheeled = cavalry(1).kind(TroopType::LightChariot);
    wheeled.profile(|it| (it.base, it.machine, it.team) = ((50, 100), Some(body), Some((2, 2))))
}

/// A monstrous creature of M6, S5, T5, W6 and A2 on a 50 mm base.
pub fn monster() -> Troop {
    let stats = Stats([6, 3, 3, 5, 5, 6, 3, 2, 7]);
    infantry(1)
        .kind(TroopType::MonstrousCreature)
        .profile(|it| (it.base, it.stats) = ((50, 50), stats))
}

/// A machine of T6 and W2 on a 50 mm base, with three soldiers for its crew.
pub fn war_machine(weapon: MissileWeapon) -> Troop {
    let crew = shooters(1, weapon).kind(TroopType::WarMachine).stat(Stat::W, 3).stat(Stat::A, 3);
    let machine = stat_line("Machine", [0, 0, 0, 0, 6, 2, 0, 0, 0]);
    crew.profile(|it| (it.base, it.machine) = ((50, 50), Some(machine)))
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

    pub fn caster(mut self, change: impl FnOnce(&mut Caster)) -> Self {
        change(&mut self.entry.caster);
        self
    }

    /// Of the unit that has this place in the list.
    pub fn detachment_of(mut self, regiment: usize) -> Self {
        self.entry.detachment_of = Some(format!("Unit {regiment}"));
        self.special(Special::Detachment)
    }

    pub fn general(mut self) -> Self {
        self.entry.general = true;
        self
    }

    pub fn battle_standard(mut self) -> Self {
        self.entry.battle_standard = true;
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

    pub fn kind(self, troop: TroopType) -> Self {
        self.profile(|it| it.troop = troop)
    }

    pub fn formed(self, formation: FormationKind) -> Self {
        self.profile(|it| it.formation = formation)
    }

    pub fn wielding(self, weapon: MeleeWeapon) -> Self {
        self.profile(|it| it.weapons.push(weapon))
    }

    pub fn wearing(self, armour: Armour) -> Self {
        self.profile(|it| it.armour = armour)
    }

    pub fn shielded(self) -> Self {
        self.profile(|it| it.shield = true)
    }

    pub fn carrying(self, item: Item) -> Self {
        self.profile(|it| it.items.push(item))
    }

    pub fn riding(self, mount: &Mount) -> Self {
        self.profile(|it| *it = it.clone().riding(mount))
    }

    /// One of its models has lost this many wounds.
    pub fn hurt(self, hurt: u8) -> Self {
        Self { hurt, ..self }
    }

    /// Skirmishers that have ranked up to fight.
    pub fn closed_up(self) -> Self {
        Self { stance: Stance::ClosedUp, ..self }
    }

    /// It holds the arena's first feature.
    pub fn garrisoned(self) -> Self {
        Self { stance: Stance::Garrison, ..self }
    }

    pub fn in_ambush(self) -> Self {
        Self { stance: Stance::InAmbush, ..self }.special(Special::Ambushers)
    }

    /// It lost this many of its models in earlier turns.
    pub fn lost(self, lost: u16) -> Self {
        Self { lost, ..self }
    }

    pub fn fleeing(self) -> Self {
        Self { stance: Stance::Fleeing, ..self }
    }

    /// A wizard of another lore.
    pub fn studying(mut self, lore: &str) -> Self {
        self.entry.lore = Some(lore.to_owned());
        self
    }

    /// Channelling Points in hand.
    pub fn also_studying(mut self, lore: crate::content::SecondLore) -> Self {
        self.entry.second_lore = Some(lore);
        self
    }

    pub fn points(self, points: u8) -> Self {
        Self { points, ..self }
    }

    /// What it has done so far this turn.
    pub fn deeds(mut self, change: impl FnOnce(&mut Deeds)) -> Self {
        change(&mut self.deeds);
        self
    }

    pub fn condition(mut self, condition: Condition) -> Self {
        self.conditions.set(condition);
        self
    }

    pub fn did(self, deed: Deed) -> Self {
        self.deeds(|deeds| deeds.mark(deed))
    }

    /// It charged this turn, and struck home.
    pub fn rushed(self, target: Id, face: Face, inches: u8) -> Self {
        self.deeds(|it| it.charged = Some(Impetus { target, face, inches, disordered: false }))
    }

    /// Units are named by their place in the list.
    pub fn muster(&self, nth: usize) -> Muster {
        let name = |nth| format!("Unit {nth}");
        let post = match self.host {
            Some(host) => Post::With(name(host)),
            None if self.stance == Stance::InAmbush => Post::InAmbush,
            None => Post::At(self.pose),
        };
        Muster {
            entry: Entry { name: Some(name(nth)), ..self.entry.clone() },
            profile: Arc::new(self.profile.clone()),
            post: Some(post),
        }
    }
}
