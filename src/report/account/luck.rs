//! How one side's dice fell, against how they should have.

use std::collections::BTreeMap;

use crate::{
    content::{Purpose, Side},
    odds,
    rules::{Goal, Reading, Roll},
};

/// Below this, a bell curve says little.
const LEAST_VARIANCE: f64 = 4.0;

#[derive(Debug, Default)]
pub struct Luck(BTreeMap<Trial, Fortune>);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::Display, strum::EnumIter)]
pub enum Trial {
    #[strum(to_string = "To hit")]
    Hit,
    #[strum(to_string = "To wound")]
    Wound,
    Saves,
    Charges,
    Leadership,
    Casting,
}

/// Dice that are read one by one count as a try each; any other roll is one try.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Fortune {
    pub tries: u32,
    pub made: u32,
    pub expected: f64,
    variance: f64,
}

impl Luck {
    pub fn of<'a>(rolls: impl Iterator<Item = &'a Roll>) -> Self {
        let mut luck = Self::default();
        for roll in rolls {
            let Some((trial, chance)) = trial(roll).zip(chance(roll)) else { continue };
            let (tries, made) = match roll.reading {
                Reading::EachFrom(_) => (roll.dice.len() as u32, u32::from(roll.count())),
                _ => (1, roll.succeeded().into()),
            };
            let (fortune, expected) = (luck.0.entry(trial).or_default(), f64::from(tries) * chance);
            (fortune.tries, fortune.made) = (fortune.tries + tries, fortune.made + made);
            fortune.expected += expected;
            fortune.variance += expected * (1.0 - chance);
        }
        luck
    }

    /// Every kind of trial, tried or not.
    pub fn trials(&self) -> impl Iterator<Item = (Trial, Fortune)> {
        let trials = <Trial as strum::IntoEnumIterator>::iter();
        trials.map(|trial| (trial, self.0.get(&trial).copied().unwrap_or_default()))
    }

    /// The successes beyond those expected.
    pub fn surplus(&self) -> f64 {
        self.0.values().map(|it| f64::from(it.made) - it.expected).sum()
    }

    /// The share of players who would do worse with the same rolls to make.
    pub fn rank(&self) -> Option<f64> {
        let variance: f64 = self.0.values().map(|it| it.variance).sum();
        (variance >= LEAST_VARIANCE)
            .then(|| libm::erfc(-self.surplus() / (2.0 * variance).sqrt()) / 2.0)
    }

    /// A sentence on these dice, once there are enough to judge.
    pub fn verdict(&self, side: Side) -> Option<String> {
        let percent = (self.rank()? * 100.0).round().clamp(1.0, 99.0) as u8;
        let verdict = match percent {
            ..10 => "were wretched",
            10..30 => "ran cold",
            30..=70 => "were about average",
            71..=90 => "ran hot",
            _ => "were blessed",
        };
        Some(format!(
            "{side}’s dice {verdict}: given the same rolls to make, {percent} players in 100 \
             would do worse."
        ))
    }
}

fn trial(roll: &Roll) -> Option<Trial> {
    use Purpose::*;
    Some(match roll.purpose {
        // The dice pools channel with single dice, which is no test.
        Channelling if matches!(roll.reading, Reading::EachFrom(_)) => return None,
        ToHit => Trial::Hit,
        ToWound => Trial::Wound,
        ArmourSave | WardSave | Regeneration => Trial::Saves,
        ChargeRange => Trial::Charges,
        RallyTest | MarchTest | PanicTest | FearTest | TerrorTest | RestraintTest
        | LeadershipTest | BreakTest | Channelling => Trial::Leadership,
        Casting => Trial::Casting,
        _ => return None,
    })
}

/// The chance that a roll had of passing, or that each of its dice had.
pub(super) fn chance(roll: &Roll) -> Option<f64> {
    if let Reading::EachFrom(least) = roll.reading {
        return (roll.sides == 6).then(|| odds::on_a_die(Some(least.max(1))));
    }
    let goal = roll.goal.filter(|_| roll.sides == 6 && roll.dice.len() <= 4)?;
    Some(odds::chance(roll.dice.len() as u16, |dice| {
        let score = roll.reading.read(dice).saturating_add(roll.bonus);
        match (goal, roll.purpose, dice) {
            (_, Purpose::Casting, [1, 1]) => false,
            (_, Purpose::Casting, [6, 6]) | (Goal::AtMost(_), _, [1, 1]) => true,
            (Goal::AtLeast(least), ..) => score >= least,
            (Goal::AtMost(most), ..) => score <= most,
        }
    }))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn roll(fields: &str) -> Roll {
        crate::content::parse(&format!("(side: Red, sides: 6, {fields})")).unwrap()
    }

    #[test]
    fn sixteen_hits_of_sixteen_on_fours_are_four_deviations_out() {
        let hits = roll("purpose: ToHit, dice: [4, 5, 6, 4], reading: EachFrom(4), score: 4");
        let luck = Luck::of([&hits; 4].into_iter());
        assert_eq!(
            luck.trials().next(),
            Some((Trial::Hit, Fortune { tries: 16, made: 16, expected: 8.0, variance: 4.0 }))
        );
        assert!((luck.rank().unwrap() - 0.999_968).abs() < 1e-6);
        assert_eq!(Luck::of([&hits].into_iter()).rank(), None);
    }

    #[test]
    fn channelling_for_a_pool_is_no_test_of_leadership() {
        let dice = roll("purpose: Channelling, dice: [4, 6], reading: EachFrom(6), score: 1");
        assert!(Luck::of([&dice].into_iter()).trials().all(|(_, fortune)| fortune.tries == 0));
    }

    #[test]
    fn a_test_has_the_chance_of_its_own_dice() {
        for (fields, in_36) in [
            ("purpose: PanicTest, reading: Sum, goal: AtMost(7)", 21.0),
            ("purpose: BreakTest, reading: Sum, goal: AtMost(-1)", 1.0),
            ("purpose: Casting, reading: Sum, bonus: 9, goal: AtLeast(7)", 35.0),
            ("purpose: ChargeRange, reading: Higher, bonus: 4, goal: AtLeast(10)", 11.0),
        ] {
            let found = chance(&roll(&format!("dice: [3, 3], score: 6, {fields}"))).unwrap();
            assert!((found * 36.0 - in_36).abs() < 1e-9, "{fields}: {found}");
        }
    }
}
