//! The common weapons (WPN-MELEE, WPN-MISSILE), and what a hit does.

use serde::{Deserialize, Serialize};

use super::{DiceExpr, Special, Special::*, is_default};

/// The force of a hit.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Harm {
    pub strength: u8,
    /// Armour piercing: zero or negative.
    #[serde(default, skip_serializing_if = "is_default")]
    pub ap: i8,
    #[serde(default, skip_serializing_if = "is_default")]
    pub rules: Vec<Special>,
}

impl Harm {
    /// What each unsaved wound is multiplied by (SR-MULTI-WOUND).
    pub fn multiple_wounds(&self) -> Option<DiceExpr> {
        let dice =
            |rule: &Special| if let MultipleWounds(dice) = rule { Some(*dice) } else { None };
        self.rules.iter().find_map(dice)
    }
}

#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    strum::EnumIter,
    strum::Display,
)]
#[strum(serialize_all = "title_case")]
pub enum MeleeWeapon {
    #[default]
    HandWeapon,
    TwoHandWeapons,
    GreatWeapon,
    Halberd,
    Flail,
    MorningStar,
    Lance,
    CavalrySpear,
    ThrustingSpear,
    ThrowingSpear,
}

/// What a melee weapon adds to its wielder's blows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct WeaponBonus {
    pub strength: u8,
    pub ap: i8,
    pub rules: &'static [Special],
}

impl MeleeWeapon {
    /// Its profile in a turn in which the wielder charged the target, or in any other.
    pub fn edge(self, charging: bool) -> WeaponBonus {
        let (strength, ap, rules): (_, _, &[_]) = match (self, charging) {
            (Self::GreatWeapon, _) => (2, -2, &[ArmourBane(1), StrikeLast]),
            (Self::Halberd, true) => (1, -2, &[ArmourBane(1)]),
            (Self::Halberd, false) | (Self::MorningStar, true) => (1, -1, &[ArmourBane(1)]),
            (Self::Flail | Self::Lance, true) => (2, -2, &[ArmourBane(1)]),
            (Self::Flail, false) => (0, -2, &[]),
            (Self::MorningStar, false) => (0, -1, &[]),
            (Self::CavalrySpear, true) => (1, -1, &[]),
            (Self::CavalrySpear | Self::ThrustingSpear, false) | (Self::ThrowingSpear, true) => {
                (0, 0, &[FightInExtraRank])
            }
            _ => (0, 0, &[]),
        };
        WeaponBonus { strength, ap, rules }
    }

    pub fn is_two_handed(self) -> bool {
        matches!(self, Self::TwoHandWeapons | Self::GreatWeapon | Self::Halberd | Self::Flail)
    }

    pub fn needs_a_charge(self) -> bool {
        matches!(self, Self::Lance | Self::ThrowingSpear)
    }
}

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::EnumIter, strum::Display,
)]
#[strum(serialize_all = "title_case")]
pub enum MissileWeapon {
    Shortbow,
    Warbow,
    Longbow,
    Crossbow,
    RepeaterCrossbow,
    Handgun,
    Pistol,
    Sling,
    Javelin,
    ThrowingAxe,
    BoltThrower,
    /// It may fire a volley instead of its single bolt.
    RepeaterBoltThrower,
    Cannon,
    GreatCannon,
    StoneThrower,
    Mortar,
}

/// How a war machine's shot finds its victims.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Engine {
    Bolt,
    Ball,
    /// A blast of this diameter.
    Stone(f64),
}

const TWO: DiceExpr = DiceExpr::fixed(2);
const D3: DiceExpr = DiceExpr::d3(0);
const D3_AND_1: DiceExpr = DiceExpr::d3(1);

impl MissileWeapon {
    pub const GRAPESHOT_RANGE: f64 = 12.0;
    pub const REPEATER_SHOTS: DiceExpr = DiceExpr::d3(3);

    pub fn range(self) -> f64 {
        match self {
            Self::ThrowingAxe => 9.0,
            Self::Pistol | Self::Javelin => 12.0,
            Self::Shortbow | Self::Sling => 18.0,
            Self::Warbow | Self::RepeaterCrossbow | Self::Handgun => 24.0,
            Self::Longbow | Self::Crossbow => 30.0,
            Self::BoltThrower | Self::RepeaterBoltThrower | Self::Cannon | Self::Mortar => 48.0,
            Self::GreatCannon | Self::StoneThrower => 60.0,
        }
    }

    pub fn least_range(self) -> f64 {
        if matches!(self.engine(), Some(Engine::Stone(_))) { 12.0 } else { 0.0 }
    }

    pub fn engine(self) -> Option<Engine> {
        match self {
            Self::BoltThrower | Self::RepeaterBoltThrower => Some(Engine::Bolt),
            Self::Cannon | Self::GreatCannon => Some(Engine::Ball),
            Self::StoneThrower => Some(Engine::Stone(3.0)),
            Self::Mortar => Some(Engine::Stone(5.0)),
            _ => None,
        }
    }

    pub fn rules(self) -> &'static [Special] {
        match self {
            Self::Shortbow => &[QuickShot, VolleyFire],
            Self::Warbow => &[VolleyFire],
            Self::Longbow => &[ArmourBane(1), VolleyFire],
            Self::Crossbow => &[ArmourBane(2), Ponderous],
            Self::RepeaterCrossbow => &[ArmourBane(1), MultipleShots(TWO)],
            Self::Handgun => &[ArmourBane(1), Ponderous],
            Self::Pistol => &[ArmourBane(1), QuickShot],
            Self::Sling => &[MultipleShots(TWO)],
            Self::Javelin => &[MoveAndShoot, QuickShot],
            Self::ThrowingAxe => &[QuickShot],
            Self::BoltThrower => &[MoveOrShoot, Cumbersome, MultipleWounds(TWO)],
            Self::RepeaterBoltThrower => {
                &[MoveOrShoot, Cumbersome, MultipleWounds(TWO), MultipleShots(Self::REPEATER_SHOTS)]
            }
            Self::Cannon => &[MoveOrShoot, Cumbersome, MultipleWounds(D3), ArmourBane(2)],
            Self::GreatCannon => {
                &[MoveOrShoot, Cumbersome, MultipleWounds(D3_AND_1), ArmourBane(2)]
            }
            Self::StoneThrower => &[MoveOrShoot, Cumbersome, MultipleWounds(D3_AND_1)],
            Self::Mortar => &[MoveOrShoot, Cumbersome, MultipleWounds(D3), ArmourBane(1)],
        }
    }

    /// Its hit, in the hands of a model of this Strength. A blast's is that under its centre.
    pub fn harm(self, strength: u8) -> Harm {
        let (strength, ap) = match self {
            Self::Warbow | Self::Javelin => (strength, 0),
            Self::ThrowingAxe => (strength + 1, 0),
            Self::Shortbow | Self::Longbow | Self::RepeaterCrossbow | Self::Sling => (3, 0),
            Self::Crossbow => (4, 0),
            Self::Handgun | Self::Pistol => (4, -1),
            Self::BoltThrower | Self::RepeaterBoltThrower | Self::Mortar => (6, -3),
            Self::Cannon => (8, -2),
            Self::GreatCannon => (10, -3),
            Self::StoneThrower => (8, -3),
        };
        Harm { strength, ap, rules: self.rules().to_vec() }
    }

    /// A war machine's other hit: a repeater's volley, grapeshot, or the rest of a blast.
    pub fn lesser_harm(self) -> Option<Harm> {
        let (strength, ap, rules) = match self {
            Self::RepeaterBoltThrower => (4, -1, vec![ArmourBane(1)]),
            Self::Cannon | Self::GreatCannon | Self::StoneThrower => (4, -1, Vec::new()),
            Self::Mortar => (2, -2, vec![ArmourBane(1)]),
            _ => return None,
        };
        Some(Harm { strength, ap, rules })
    }
}
