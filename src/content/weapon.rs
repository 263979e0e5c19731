//! A weapon's profile, and what a hit does.

use serde::{Deserialize, Serialize};

use super::{Change, DiceExpr, MeleeWeapon, MissileWeapon, Part, Special, is_default};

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
    /// What each hit of a shot is multiplied by.
    pub fn multiple_hits(&self) -> Option<DiceExpr> {
        self.rules
            .iter()
            .find_map(|it| if let Special::MultipleHits(dice) = it { Some(*dice) } else { None })
    }

    /// What each unsaved wound is multiplied by (SR-MULTI-WOUND).
    pub fn multiple_wounds(&self) -> Option<DiceExpr> {
        self.rules.iter().find_map(|rule| match rule {
            Special::MultipleWounds(dice) => Some(*dice),
            _ => None,
        })
    }
}

/// A common weapon or a homebrewer's. One with a `range` is a missile weapon.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Weapon {
    pub name: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub by: Part,
    #[serde(default, skip_serializing_if = "is_default")]
    pub strength: WeaponStrength,
    #[serde(default, skip_serializing_if = "is_default")]
    pub ap: i8,
    #[serde(default, skip_serializing_if = "is_default")]
    pub rules: Vec<Special>,
    /// These are on its wielder while it is in use.
    #[serde(default, skip_serializing_if = "is_default")]
    pub does: Vec<Change>,
    /// It is a breath weapon (SR-BREATH), and has none of the fields below.
    #[serde(default, skip_serializing_if = "is_default")]
    pub breath: bool,

    /// Replaces its Strength, armour piercing and rules.
    #[serde(default, skip_serializing_if = "is_default")]
    pub charging: Option<Charging>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub needs_a_charge: bool,
    /// Added to Initiative against a charge on the front.
    #[serde(default, skip_serializing_if = "is_default")]
    pub braced: u8,
    /// TYPE-PARRY.
    #[serde(default, skip_serializing_if = "is_default")]
    pub parries: bool,
    /// It makes just so many of its wielder's attacks, beside the weapon that is chosen.
    #[serde(default, skip_serializing_if = "is_default")]
    pub attacks: Option<u8>,

    #[serde(default, skip_serializing_if = "is_default")]
    pub range: f64,
    #[serde(default, skip_serializing_if = "is_default")]
    pub least_range: f64,
    /// A model has one, however many ride it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub fixed: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub engine: Option<Engine>,
    /// Its other hit: that of Multiple Shots, of grapeshot, or of the rest of a blast.
    #[serde(default, skip_serializing_if = "is_default")]
    pub lesser: Option<Harm>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub misfire: MisfireKind,
    /// What a missile weapon also serves as.
    #[serde(default, skip_serializing_if = "is_default")]
    pub in_combat: Option<MeleeWeapon>,
    /// The common weapon that its figure and its shots are shown as.
    #[serde(default, skip_serializing_if = "is_default")]
    pub looks_like: Option<MissileWeapon>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum WeaponStrength {
    /// Its wielder's, and so much more.
    Plus(u8),
    Fixed(u8),
}

/// A melee weapon's profile against the unit that its wielder charged this turn.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Charging {
    pub strength: WeaponStrength,
    pub ap: i8,
    pub rules: Vec<Special>,
    /// It holds against other enemies too.
    pub against_any: bool,
}

/// The profile that a melee weapon has for one blow.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct WeaponEdge<'a> {
    pub strength: WeaponStrength,
    pub ap: i8,
    pub rules: &'a [Special],
}

/// How a war machine's shot finds its victims.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Engine {
    Bolt,
    Ball,
    /// A blast of this diameter.
    Stone(f64),
    /// An organ gun's.
    Barrels,
    /// A fire thrower's.
    Column,
}

/// WM-MISFIRE.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum MisfireKind {
    #[default]
    Table,
    LosesAWound,
    /// What its triggers at `Misfiring` say.
    Own,
}

impl Default for WeaponStrength {
    fn default() -> Self {
        Self::Plus(0)
    }
}

impl WeaponStrength {
    /// In the hands of a model of this Strength.
    pub fn of(self, wielder: u8) -> u8 {
        match self {
            Self::Plus(more) => wielder.saturating_add(more),
            Self::Fixed(strength) => strength,
        }
    }
}

impl Weapon {
    pub const GRAPESHOT_RANGE: f64 = 12.0;

    pub fn follows_stomps(&self) -> bool {
        self.does.contains(&Change::Can(super::Allowed::StrikeAfterStomps))
    }

    pub fn is_a_missile(&self) -> bool {
        self.range != 0.0
    }

    pub fn is_for_melee(&self) -> bool {
        !self.is_a_missile() && !self.breath
    }

    pub fn rolls_to_hit(&self) -> bool {
        !self.breath && matches!(self.engine, None | Some(Engine::Bolt | Engine::Barrels))
    }

    pub fn edge(&self, charging: bool) -> WeaponEdge<'_> {
        match self.charging.as_ref().filter(|_| charging) {
            Some(it) => WeaponEdge { strength: it.strength, ap: it.ap, rules: &it.rules },
            None => WeaponEdge { strength: self.strength, ap: self.ap, rules: &self.rules },
        }
    }

    /// A missile's hit, from a model of this Strength. A blast's is that under its centre.
    pub fn harm(&self, strength: u8) -> Harm {
        Harm { strength: self.strength.of(strength), ap: self.ap, rules: self.rules.clone() }
    }

    pub fn shown_as(&self) -> MissileWeapon {
        self.looks_like.unwrap_or(match self.engine {
            None => MissileWeapon::Warbow,
            Some(Engine::Bolt) => MissileWeapon::BoltThrower,
            Some(Engine::Ball) => MissileWeapon::Cannon,
            Some(Engine::Stone(_)) => MissileWeapon::StoneThrower,
            Some(Engine::Barrels) => MissileWeapon::OrganGun,
            Some(Engine::Column) => MissileWeapon::FireThrower,
        })
    }
}
