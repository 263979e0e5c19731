//! What must be so for an ability or an effect to apply.

use serde::{Deserialize, Serialize};

use super::Scope;
use crate::{
    content::{
        Armour, Category, FormationKind, HouseRule, Kin, MeleeWeapon, MissileWeapon, Officer,
        Phase, Special, SpellKind, Stat, TerrainKind, TroopType,
    },
    geometry::Face,
};

/// Each is asked of a subject: the model that a change would be on, or a spell's wizard.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, strum::IntoStaticStr)]
#[cfg_attr(test, derive(strum::EnumDiscriminants), strum_discriminants(derive(strum::EnumIter)))]
pub enum Condition {
    Not(Box<Self>),
    Any(Vec<Self>),
    All(Vec<Self>),
    /// Asked of the one that it attacks or is attacked by, or of an effect's target.
    #[serde(alias = "Target")]
    Foe(Box<Self>),
    /// Asked of the unit that it has joined, or else of itself.
    Unit(Box<Self>),
    /// It holds for most of the models in its unit.
    Most(Box<Self>),
    /// It holds for some other unit or character in this scope.
    Near(Scope, Box<Self>),

    /// It holds for a unit or character of its side that has been destroyed.
    Fallen(Box<Self>),
    /// It holds for one that waits in ambush.
    Waiting(Box<Self>),
    Kin(Kin),
    /// Its profile has this name or keyword, or it bears an ability or item of this name.
    Called(String),
    Is(Category),
    Troop(TroopType),
    Character,
    Wizard,
    /// It is a wizard of at least this level.
    Level(u8),
    General,
    BattleStandard,
    Mounted,
    /// It has this rule, whatever its value.
    Has(Special),
    Wears(Armour),
    Shield,
    Part(Part),
    /// Its unit has this member of a command group left.
    Officer(Officer),
    MagicItem,
    /// It has a missile weapon.
    Shooter,
    /// It has a shield, and a hand free for it in this round of combat.
    UsingShield,
    /// The characteristic is at least this.
    AtLeast(Stat, u8),
    /// It has at least so many wounds left.
    WoundsLeft(u8),
    /// Its unit has at least so many models, not counting characters.
    Models(u16),
    /// A lasting effect of this name is on it.
    Under(String),
    /// SR-BLESSED.
    Blessed,
    /// One of its handlers is alive.
    Handled,
    Flying,

    /// It has lost a wound, or a model.
    Hurt,
    /// Its unit has at least this unit strength.
    UnitStrength(u16),
    /// Its unit has at least this rank bonus.
    Ranks(u8),
    Formation(FormationKind),
    /// A character in a unit, or a unit with a character in it.
    Joined,
    Fleeing,
    InCombat,
    InChallenge,
    Moved,
    Marched,
    /// It struck home this turn.
    Charged,
    /// The same, over at least so many inches.
    ChargedFor(u8),
    /// The same, against its foe.
    ChargedFoe,
    WasCharged,
    /// In the last turn.
    FollowedUp,
    FirstRound,
    /// Its unit has more unit strength than its foe's.
    Outnumbers,
    /// Its foe is on this side of its unit. Either flank stands for both.
    FoeTo(Face),
    FoeWithin(f64),
    /// The enemies that it is fighting have over twice the unit strength of all who fight them.
    Overwhelmed,
    /// It has a line of sight to its foe.
    Sees,
    /// Its foe sees no nearer enemy that is not in combat.
    Nearest,
    /// Why it takes a Panic test. Its `Foe` is then the friend who caused it.
    Alarm(Alarm),
    In(TerrainKind),
    /// Its unit is within so many inches of such terrain.
    By(TerrainKind, f64),

    /// These ask of the attack that is being made, by it or against it.
    Attack(AttackKind),
    Spell(SpellKind),
    Template,
    With(Special),
    /// The hit has at least this Strength.
    Strength(u8),
    Wielding(MeleeWeapon),
    Firing(MissileWeapon),
    MagicWeapon,
    /// It is attacking with the weapon of this name.
    Using(String),

    /// Its foe is of another side.
    Hostile,
    OwnTurn,
    Phase(Phase),
    /// In this round of the battle, or a later one.
    Round(u8),
    Plays(HouseRule),

    /// The wizard is one of several mirror images.
    Mirrored,
    /// The test just taken was a natural double.
    Doubled,
    /// The spell was cast with at least so much over its casting number.
    Spare(u8),
    /// A daemon is taking the wizard's place.
    Possessed,
    /// A behemoth has been summoned in this battle.
    GreaterDaemonHasCome,
}

/// Those who share a base or a unit, and have lines of their own.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(strum::EnumIter))]
pub enum Part {
    /// A soldier or a character, mounted or not. A champion is one too.
    #[default]
    Rider,
    Champion,
    Mount,
    /// Those who ride with a character.
    Crew,
}

impl Part {
    pub fn is(self, other: Self) -> bool {
        self == other || (self, other) == (Self::Champion, Self::Rider)
    }
}

/// PANIC-CAUSE.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(strum::EnumIter))]
pub enum Alarm {
    HeavyLosses,
    FriendDestroyed,
    FriendBeaten,
    FledThrough,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(strum::EnumIter))]
pub enum AttackKind {
    /// An attack in combat that rolls to hit.
    Blow,
    Impact,
    Stomp,
    /// A missile, a war machine's shot or a breath.
    Shot,
    Spell,
}

impl Condition {
    /// The conditions directly within this one.
    pub fn inner(&self) -> &[Self] {
        match self {
            Self::Not(one)
            | Self::Foe(one)
            | Self::Unit(one)
            | Self::Most(one)
            | Self::Fallen(one)
            | Self::Waiting(one)
            | Self::Near(_, one) => std::slice::from_ref(one),
            Self::Any(several) | Self::All(several) => several,
            _ => &[],
        }
    }

    /// Whether it, or one within it, passes a test.
    pub fn mentions(&self, test: &impl Fn(&Self) -> bool) -> bool {
        test(self) || self.inner().iter().any(|inner| inner.mentions(test))
    }

    /// Whether it holds only of attacks that models and wizards make, and so never of the hits
    /// of an ability.
    pub fn needs_an_attack(&self) -> bool {
        match self {
            Self::Attack(_) | Self::Spell(_) => true,
            Self::All(all) => all.iter().any(Self::needs_an_attack),
            Self::Any(any) => any.iter().all(Self::needs_an_attack),
            _ => false,
        }
    }
}
