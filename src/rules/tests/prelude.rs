//! The names and shorthands that most rule tests use.

pub use super::{
    Arena, BASE, Game, Troop, cavalry, chariot, hero, infantry, monster, shooters, stat_line,
    war_machine, wizard,
};
pub(crate) use super::{assert_never, assert_saw};
use crate::{
    content::SubPhase,
    rules::{Goal, Reading},
};
pub use crate::{
    content::{
        Armour, AttackKind, DiceExpr, Era, FormationKind, HouseRule, MeleeWeapon,
        MissileWeapon::*,
        Officer, Purpose,
        Purpose::*,
        RuleId, Side,
        Side::{Blue, Red},
        Special, Stat,
        SubPhase::{
            ChargeMoves, Combat, CompulsoryMoves, Conjuration, DeclareCharges, Deployment,
            EndOfTurn, Rally, RemainingMoves, Shooting, StartOfTurn, Winds,
        },
        TerrainKind, TroopType,
    },
    geometry::{Face, Facing, Pose},
    rules::{
        Aftermath, Aim, Answer, Ask, Attack, Cast, ChargeOutcome, Condition, Contact, Deed, Fate,
        Gait, Id, Leg, Reaction, Retreat, Topic, What, Whereabouts, referee::Act, rule,
        shooting::Fire,
    },
};

pub const BLAST: RuleId = RuleId::new("BATTLE-BLAST");
pub const DISPEL: RuleId = RuleId::new("BATTLE-DISPEL");
pub const ARROWS: RuleId = RuleId::new("BATTLE-ARROWS");
pub const BARRIER: RuleId = RuleId::new("BATTLE-BARRIER");
pub const URGENCY: RuleId = RuleId::new("BATTLE-URGENCY");
pub const SHIELD: RuleId = RuleId::new("BATTLE-SHIELD");
pub const FLIGHT: RuleId = RuleId::new("BATTLE-FLIGHT");

pub fn shot(unit: Id, target: Id) -> Answer {
    Answer::Shoot { unit, target, fire: Fire::Aimed }
}

pub fn order(unit: Id, legs: &[Leg]) -> Answer {
    Answer::Move { unit, legs: legs.into() }
}

/// A skirmisher's move to a spot, facing north.
pub fn roam(x: f64, y: f64) -> Leg {
    Leg::Roam(Pose::new((x, y), Facing::NORTH))
}

pub fn cast(wizard: Id, spell: RuleId, tier: u8, target: Id) -> Answer {
    cast_with(0, wizard, spell, tier, target)
}

pub fn cast_with(points: u8, wizard: Id, spell: RuleId, tier: u8, target: Id) -> Answer {
    Answer::Cast(Cast { wizard, spell, tier, aspect: 0, aim: Aim::Unit(target), points })
}

/// A blue unit too far off to matter, which keeps the battle going.
pub fn onlookers() -> Troop {
    infantry(10).blue(30.0, 20.0)
}

/// Red's Combat phase, in which every attack misses.
pub fn bloodless() -> Arena {
    Arena::at(Combat).always(ToHit, 1)
}

/// Every attack and every shot slays, and nobody panics.
pub fn murderous(sub_phase: SubPhase) -> Arena {
    Arena::at(sub_phase).always(ToHit, 6).deadly().always(PanicTest, 1)
}

/// In a clash, the id of the blue unit.
pub const FOE: Id = Id(1);

/// One round between two units that stand front to front, with the usual answers.
pub fn clash(arena: Arena, red: Troop, blue: Troop) -> (Game, [Id; 2]) {
    let (mut game, ids) = arena.field([red.red(0.0, 0.0), blue.blue(0.0, 0.0)]);
    game.finish(Combat);
    (game, ids)
}

/// Asserts where the middle of a unit's front edge is, and which way it faces.
#[track_caller]
pub fn assert_at(game: &Game, unit: Id, spot: (f64, f64), degrees: f64) {
    let pose = game.unit(unit).placement.pose;
    let there = pose.at.vector().distance(spot.into()) < 0.03
        && pose.facing.turn_to(Facing::degrees(degrees)).abs() < 0.2;
    let (at, facing) = (pose.at.vector(), pose.facing.in_degrees());
    assert!(there, "at {at} facing {facing}, not {spot:?} facing {degrees}: {:#?}", game.story());
}

pub fn gap(game: &Game, one: Id, other: Id) -> f64 {
    game.unit(one).footprint().gap(&game.unit(other).footprint())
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

    /// Whether a side scored an item, such as "Ranks 2", in the first melee decided.
    pub fn scored(&self, side: Side, item: &str) -> bool {
        self.combat_result(side).iter().any(|scored| scored == item)
    }

    /// What each beaten unit has had to do, in order.
    pub fn retreats(&self) -> Vec<Retreat> {
        let outcomes = self.events.iter().filter_map(|event| match event.what {
            What::BreakTested { outcome, .. } => Some(outcome),
            _ => None,
        });
        outcomes.collect()
    }

    /// What the open question is about, where it is a choice.
    pub fn topic(&self) -> Option<Topic> {
        match self.prompt()?.ask {
            Ask::Choose { topic, .. } => Some(topic),
            _ => None,
        }
    }

    /// Gives the usual answer while units are asked whom they strike.
    pub fn waive(&mut self) {
        while matches!(self.topic(), Some(Topic::Foe | Topic::SingleOut)) {
            self.pass();
        }
    }

    pub fn referee(&mut self, act: Act) {
        self.answer(Answer::Referee(act));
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
