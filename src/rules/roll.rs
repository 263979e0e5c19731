//! A roll of the dice, with everything needed to explain it.

use serde::{Deserialize, Serialize};

use super::{Action, ActionKind, Id, Play, Remark, Unit, What, rule};
use crate::{
    content::{Cue, DiceExpr, Purpose, RuleId, Side, is_default},
    geometry::Facing,
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Roll {
    pub purpose: Purpose,
    pub side: Side,
    #[serde(default, skip_serializing_if = "is_default")]
    pub unit: Option<Id>,
    pub sides: u8,
    pub dice: Vec<u8>,
    pub reading: Reading,
    /// Added to the dice, where they are read as a number.
    #[serde(default, skip_serializing_if = "is_default")]
    pub bonus: i16,
    /// The number read, or how many dice succeeded.
    pub score: i16,
    #[serde(default, skip_serializing_if = "is_default")]
    pub goal: Option<Goal>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub passed: Option<bool>,
    /// Where the unmodified target comes from.
    #[serde(default, skip_serializing_if = "is_default")]
    pub basis: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub modifiers: Vec<Modifier>,
    /// The abilities that changed it in other ways, and those that nearly did.
    #[serde(default, skip_serializing_if = "is_default")]
    pub remarks: Vec<Remark>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub reroll: bool,
    /// Where a scatter die's arrow points.
    #[serde(default, skip_serializing_if = "is_default")]
    pub bearing: Option<Facing>,
}

/// How the dice are read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Reading {
    /// Each die that shows this or more counts.
    EachFrom(u8),
    EachUpTo(u8),
    Sum,
    /// The sum of D3s.
    Halved,
    /// The higher of the first two dice, plus any others.
    Higher,
    Lower,
    /// The sum, without one die.
    AllButLowest,
    AllButHighest,
    D66,
    /// Each face stands for something.
    Faces,
    /// Faces 1 to 5 are 2, 4, 6, 8 and 10. Face 6 is a misfire, which scores 0 (TPL-DICE).
    Artillery,
    /// Faces 1 and 2 are a Hit, which scores 0, and the others an arrow, which scores 1.
    Scatter,
    /// A scatter die whose Hit counts as an arrow too.
    Arrow,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Goal {
    AtLeast(i16),
    AtMost(i16),
}

/// A bonus or penalty and the reason for it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Modifier {
    pub value: i16,
    pub reason: String,
    pub rule: RuleId,
}

impl Modifier {
    pub fn new(value: impl Into<i16>, reason: impl Into<String>, rule: RuleId) -> Self {
        Self { value: value.into(), reason: reason.into(), rule }
    }

    pub fn sum(modifiers: &[Self]) -> i16 {
        modifiers.iter().fold(0, |sum, modifier| sum.saturating_add(modifier.value))
    }
}

impl Reading {
    /// Whether one die succeeded, where dice are read one by one.
    pub fn counts(self, face: u8) -> Option<bool> {
        match self {
            Self::EachFrom(least) => Some(face >= least),
            Self::EachUpTo(most) => Some(face <= most),
            _ => None,
        }
    }

    pub fn read(self, dice: &[u8]) -> i16 {
        let faces = dice.iter().map(|&face| i16::from(face));
        let (pair, others) = (faces.clone().take(2), faces.clone().skip(2));
        match self {
            Self::EachFrom(_) | Self::EachUpTo(_) => {
                dice.iter().filter(|&&face| self.counts(face) == Some(true)).count() as i16
            }
            Self::Sum => faces.sum(),
            Self::Halved => faces.map(|face| (face + 1) / 2).sum(),
            Self::Higher => pair.max().unwrap_or(0) + others.sum::<i16>(),
            Self::Lower => pair.min().unwrap_or(0) + others.sum::<i16>(),
            Self::AllButLowest => faces.clone().sum::<i16>() - faces.min().unwrap_or(0),
            Self::AllButHighest => faces.clone().sum::<i16>() - faces.max().unwrap_or(0),
            Self::D66 => pair.fold(0, |tens, units| tens * 10 + units),
            Self::Artillery => faces.map(|face| face % 6 * 2).sum(),
            Self::Scatter => faces.filter(|&face| face > 2).count() as i16,
            Self::Faces | Self::Arrow => 0,
        }
    }
}

impl Roll {
    pub fn showing(&self, face: u8) -> u16 {
        self.dice.iter().filter(|&&rolled| rolled == face).count() as u16
    }

    /// The score, where it cannot sensibly be negative.
    pub fn count(&self) -> u16 {
        self.score.max(0) as u16
    }

    pub fn succeeded(&self) -> bool {
        self.passed == Some(true)
    }
}

/// A roll about to be made.
#[derive(Clone)]
pub struct Throw {
    rule: RuleId,
    roll: Roll,
    /// The dice of an earlier roll, of which only the 1s are thrown again.
    kept: Vec<u8>,
}

impl Throw {
    pub fn new(rule: RuleId, purpose: Purpose, side: Side) -> Self {
        let roll = Roll {
            purpose,
            side,
            unit: None,
            sides: 6,
            dice: Vec::new(),
            reading: Reading::Sum,
            bonus: 0,
            score: 0,
            goal: None,
            passed: None,
            basis: String::new(),
            modifiers: Vec::new(),
            remarks: Vec::new(),
            reroll: false,
            bearing: None,
        };
        Self { rule, roll, kept: Vec::new() }
    }

    pub fn by(unit: &Unit, rule: RuleId, purpose: Purpose) -> Self {
        let mut throw = Self::new(rule, purpose, unit.player);
        throw.roll.unit = Some(unit.id);
        throw
    }

    pub fn basis(mut self, basis: impl Into<String>) -> Self {
        self.roll.basis = basis.into();
        self
    }

    pub fn sides(mut self, sides: u8) -> Self {
        self.roll.sides = sides;
        self
    }

    /// Modifiers that the target number already allows for.
    pub fn given(mut self, modifiers: &[Modifier]) -> Self {
        self.roll.modifiers.extend_from_slice(modifiers);
        self
    }

    /// Modifiers that are added to the dice.
    pub fn adding(mut self, modifiers: &[Modifier]) -> Self {
        self.roll.bonus += Modifier::sum(modifiers);
        self.given(modifiers)
    }

    pub fn again(mut self, rule: RuleId) -> Self {
        (self.rule, self.roll.reroll) = (rule, true);
        self.roll
            .remarks
            .retain(|it| matches!(it, Remark::Applied { rule, .. } if *rule == self.rule));
        self
    }

    pub fn remarking(mut self, remarks: Vec<Remark>) -> Self {
        self.roll.remarks = remarks;
        self
    }

    pub fn keeping_all_but_ones(mut self, first: &Roll) -> Self {
        self.kept.clone_from(&first.dice);
        self
    }

    pub fn roll(self, play: &mut Play, count: u16, reading: Reading) -> Roll {
        self.make(play, count, reading, |_| None)
    }

    /// Rolls for a total that `passes` or not; the goal is what the players are shown.
    pub fn test(
        mut self,
        play: &mut Play,
        (count, reading): (u16, Reading),
        goal: Goal,
        passes: impl FnOnce(&Roll) -> bool,
    ) -> Roll {
        self.roll.goal = Some(goal);
        self.make(play, count, reading, |roll| Some(passes(roll)))
    }

    pub fn each(self, play: &mut Play, count: u16, least: u8) -> Roll {
        self.roll(play, count, Reading::EachFrom(least))
    }

    pub fn total(self, play: &mut Play, dice: DiceExpr) -> i16 {
        self.expression(play, dice).score
    }

    pub fn expression(mut self, play: &mut Play, dice: DiceExpr) -> Roll {
        self.roll.bonus += i16::from(dice.bonus);
        let (sides, reading) = match dice.sides {
            3 => (6, Reading::Halved),
            sides => (sides, Reading::Sum),
        };
        self.sides(sides).roll(play, dice.count.into(), reading)
    }

    /// The sum of a roll for each of so many models.
    pub fn for_each_model(self, play: &mut Play, models: u16, dice: DiceExpr) -> u16 {
        let (sides, reading) =
            if dice.sides == 3 { (6, Reading::Halved) } else { (dice.sides, Reading::Sum) };
        let mut throw = self.basis(format!("{dice} for each model")).sides(sides);
        throw.roll.bonus = i16::from(dice.bonus).saturating_mul(models as i16);
        throw.roll(play, models * u16::from(dice.count), reading).count()
    }

    /// Nothing on a misfire.
    pub fn artillery(self, play: &mut Play) -> Option<u16> {
        Some(self.roll(play, 1, Reading::Artillery).count()).filter(|&score| score > 0)
    }

    /// Throws a scatter die. Returns where its arrow points, and whether it shows a Hit.
    pub fn scatter(mut self, play: &mut Play, reading: Reading) -> (Facing, bool) {
        let steps = play.draw(Purpose::Direction, 1, 180)[0] - 1;
        let bearing = Facing::degrees(f64::from(steps) * 2.0);
        self.roll.bearing = Some(bearing);
        (bearing, self.roll(play, 1, reading).score == 0)
    }

    /// One of several things, each as likely. A choice of one needs no die.
    pub fn pick<T>(mut self, play: &mut Play, mut options: Vec<T>) -> Option<T> {
        if options.len() < 2 {
            return options.pop();
        }
        self.roll.sides = options.len().min(u8::MAX.into()) as u8;
        let face = self.roll(play, 1, Reading::Sum).count();
        options.into_iter().nth(usize::from(face) - 1)
    }

    fn make(
        self,
        play: &mut Play,
        count: u16,
        reading: Reading,
        judge: impl FnOnce(&Roll) -> Option<bool>,
    ) -> Roll {
        let Self { rule, mut roll, kept } = self;
        let numbered = count > 0 && roll.sides == 6 && roll.bearing.is_none();
        roll.dice = if !kept.is_empty() {
            let mend =
                |face| if face == 1 { play.draw(roll.purpose, 1, roll.sides)[0] } else { face };
            kept.into_iter().map(mend).collect()
        } else if numbered && roll.unit.is_some_and(|unit| play.takes_the_average(unit)) {
            roll.modifiers.push(Modifier::new(
                0_i16,
                "The dice show the average",
                rule::MISCAST_42,
            ));
            (0..count)
                .map(|nth| if reading == Reading::Sum && nth % 2 == 1 { 4 } else { 3 })
                .collect()
        } else {
            play.draw(roll.purpose, count, roll.sides)
        };
        (roll.reading, roll.score) = (reading, reading.read(&roll.dice) + roll.bonus);
        roll.passed = judge(&roll);
        if let (Purpose::Casting | Purpose::Dispel | Purpose::Dispelling, Some(wizard)) =
            (roll.purpose, roll.unit)
            && (1..roll.dice.len()).any(|nth| roll.dice[..nth].contains(&roll.dice[nth]))
        {
            super::ability::cue(play, Cue::Doubling, wizard, None);
        }
        if count > 0 {
            play.emit(rule, What::Roll(roll.clone()));
        }
        roll
    }
}

/// Ties are rolled again (CORE-DICE). A side may have bonuses.
pub(super) fn roll_off(
    play: &mut Play,
    rule: &RuleId,
    basis: &str,
    edges: &[(Side, Modifier)],
) -> Side {
    let play = &mut *play.begin(Action::new(ActionKind::RollOff, rule.clone()));
    loop {
        let [red, blue] = Side::PLAYERS.map(|side| {
            let edges: Vec<_> =
                edges.iter().filter(|it| it.0 == side).map(|it| it.1.clone()).collect();
            let throw = Throw::new(rule.clone(), Purpose::RollOff, side).basis(basis);
            throw.adding(&edges).roll(play, 1, Reading::Sum).score
        });
        if red != blue {
            return if red > blue { Side::Red } else { Side::Blue };
        }
    }
}
