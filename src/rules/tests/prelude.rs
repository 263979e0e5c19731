//! The names and shorthands that most rule tests use.

pub use super::{Arena, BASE, Game, Troop, cavalry, hero, infantry, shooters, wizard};
pub(crate) use super::{assert_never, assert_saw};
use crate::rules::{Goal, Impetus, Reading};
pub use crate::{
    content::{
        Armour, Era, HouseRule, MeleeWeapon,
        MissileWeapon::*,
        Officer, Purpose,
        Purpose::*,
        RuleId, Side,
        Side::{Blue, Red},
        Special, Stat,
        SubPhase::{
            Combat, Conjuration, DeclareCharges, Deployment, EndOfTurn, Rally, RemainingMoves,
            Shooting, StartOfTurn, Winds,
        },
        TerrainKind,
    },
    geometry::{Face, Facing, Pose},
    rules::{Aim, Answer, Ask, Cast, Deed, Fate, Gait, Id, Leg, Retreat, What, Whereabouts, rule},
};

pub const BLAST: RuleId = RuleId::new("BATTLE-BLAST");
pub const DISPEL: RuleId = RuleId::new("BATTLE-DISPEL");
pub const ARROWS: RuleId = RuleId::new("BATTLE-ARROWS");
pub const BARRIER: RuleId = RuleId::new("BATTLE-BARRIER");
pub const URGENCY: RuleId = RuleId::new("BATTLE-URGENCY");
pub const SHIELD: RuleId = RuleId::new("BATTLE-SHIELD");
pub const FLIGHT: RuleId = RuleId::new("BATTLE-FLIGHT");

pub fn shot(unit: Id, target: Id) -> Answer {
    Answer::Shoot { unit, target, rapid: false }
}

pub fn cast(wizard: Id, spell: RuleId, tier: u8, target: Id) -> Answer {
    cast_with(0, wizard, spell, tier, target)
}

pub fn cast_with(points: u8, wizard: Id, spell: RuleId, tier: u8, target: Id) -> Answer {
    Answer::Cast(Cast { wizard, spell, tier, aim: Aim::Unit(target), points })
}

/// A blue unit too far off to matter, which keeps the battle going.
pub fn onlookers() -> Troop {
    infantry(10).blue(30.0, 20.0)
}

impl Arena {
    /// Every hit wounds, and no armour saves.
    pub fn deadly(self) -> Self {
        self.always(ToWound, 6).always(ArmourSave, 1)
    }

    /// The era of tier 1.
    pub fn limited(self) -> Self {
        self.terms(|terms| terms.era = Era::Limited)
    }

    pub fn house_rule(self, house_rule: HouseRule) -> Self {
        self.terms(|terms| terms.house_rules.push(house_rule))
    }
}

impl Troop {
    pub fn wielding(self, weapon: MeleeWeapon) -> Self {
        self.profile(|it| it.weapons.push(weapon))
    }

    pub fn wearing(self, armour: Armour) -> Self {
        self.profile(|it| it.armour = armour)
    }

    /// It charged this turn, and struck home.
    pub fn rushed(self, target: Id, face: Face, inches: u8) -> Self {
        self.deeds(|it| it.charged = Some(Impetus { target, face, inches, disordered: false }))
    }
}

impl Game {
    /// For each roll of single dice, how many there were and what each needed.
    pub fn needs(&self, purpose: Purpose) -> Vec<(usize, u8)> {
        let needs = self.rolls(purpose).into_iter().map(|roll| match roll.reading {
            Reading::EachFrom(least) => (roll.dice.len(), least),
            reading => panic!("{purpose} is read as {reading:?}"),
        });
        needs.collect()
    }

    /// For each test, the total that it had to reach or stay under.
    pub fn goals(&self, purpose: Purpose) -> Vec<i16> {
        let goals = self.rolls(purpose).into_iter().filter_map(|roll| roll.goal);
        goals.map(|(Goal::AtLeast(total) | Goal::AtMost(total))| total).collect()
    }

    /// The units that rolled for a purpose, in order.
    pub fn rollers(&self, purpose: Purpose) -> Vec<Id> {
        self.rolls(purpose).iter().filter_map(|roll| roll.unit).collect()
    }

    /// The number and Initiative of each batch of attacks that a unit has made.
    pub fn attacks_of(&self, striker: Id) -> Vec<(u16, u8)> {
        let attacks = self.events.iter().filter_map(|event| match event.what {
            What::Struck { unit, attacks, initiative, .. } if unit == striker => {
                Some((attacks, initiative))
            }
            _ => None,
        });
        attacks.collect()
    }

    /// What a side scored in the first melee decided, such as "Ranks 2".
    pub fn combat_result(&self, side: Side) -> Vec<String> {
        let tallies = self.events.iter().find_map(|event| match &event.what {
            What::MeleeDecided { tallies, .. } => Some(tallies),
            _ => None,
        });
        let tally = tallies.into_iter().flatten().find(|tally| tally.side == side).unwrap();
        tally.items.iter().map(|item| format!("{} {}", item.reason, item.value)).collect()
    }

    pub fn has(&self, unit: Id, special: Special) -> bool {
        self.table().has(self.unit(unit), special)
    }

    pub fn stat(&self, unit: Id, stat: Stat) -> u8 {
        self.table().stat(self.unit(unit), stat)
    }

    pub fn winds(&self) -> u8 {
        self.table().status.winds
    }

    /// The side that the open question is put to.
    pub fn asked(&self) -> Option<Side> {
        self.prompt().map(|prompt| prompt.side)
    }
}
