//! Dice as content names them: expressions such as `2D6+1`, and what a roll is for.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

/// Some D6 or D3 and a bonus, or a plain number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct DiceExpr {
    pub count: u8,
    /// 6, or 3 for a halved D6. Only [`AnyDice`] holds others.
    pub sides: u8,
    pub bonus: i8,
}

impl Default for DiceExpr {
    fn default() -> Self {
        Self::d6(1)
    }
}

impl DiceExpr {
    const MOST_DICE: u8 = 30;

    pub const fn d6(count: u8) -> Self {
        Self { count, sides: 6, bonus: 0 }
    }

    pub const fn d3(bonus: i8) -> Self {
        Self { count: 1, sides: 3, bonus }
    }

    pub const fn fixed(value: i8) -> Self {
        Self { count: 0, sides: 6, bonus: value }
    }

    /// The least and the greatest total.
    pub fn span(self) -> (i16, i16) {
        let (count, bonus) = (i16::from(self.count), i16::from(self.bonus));
        (count + bonus, count * i16::from(self.sides) + bonus)
    }

    pub fn mean(self) -> f64 {
        let (least, most) = self.span();
        f64::from(least + most) / 2.0
    }
}

#[derive(Debug, PartialEq, thiserror::Error)]
#[error("`{0}` is not a roll: write a number, or up to 30 D6 or D3, such as \"2D6\" or \"D3+1\"")]
pub struct NotARoll(String);

impl FromStr for DiceExpr {
    type Err = NotARoll;

    fn from_str(text: &str) -> Result<Self, NotARoll> {
        let roll = text.parse().ok().map(|AnyDice(roll)| roll);
        roll.filter(|roll| matches!(roll.sides, 3 | 6)).ok_or_else(|| NotARoll(text.to_owned()))
    }
}

/// The referee's dice, which unlike those of content may have any number of sides.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "DiceExpr")]
pub struct AnyDice(pub DiceExpr);

#[derive(Debug, PartialEq, thiserror::Error)]
#[error("`{0}` is not a roll: write up to 30 dice of 2 to 100 sides, such as \"2D10+1\"")]
pub struct NotDice(String);

impl FromStr for AnyDice {
    type Err = NotDice;

    fn from_str(text: &str) -> Result<Self, NotDice> {
        let parse = |tidy: String| {
            let Some((count, rest)) = tidy.split_once('D') else {
                return tidy.parse().ok().filter(|&value| value >= 0).map(DiceExpr::fixed);
            };
            let (sides, bonus) = rest.split_at(rest.find(['+', '-']).unwrap_or(rest.len()));
            let roll = DiceExpr {
                count: if count.is_empty() { 1 } else { count.parse().ok()? },
                sides: sides.parse().ok().filter(|sides| (2..=100).contains(sides))?,
                bonus: if bonus.is_empty() { 0 } else { bonus.parse().ok()? },
            };
            (1..=DiceExpr::MOST_DICE).contains(&roll.count).then_some(roll)
        };
        let tidy = text.split_whitespace().collect::<String>().to_uppercase();
        parse(tidy).map(Self).ok_or_else(|| NotDice(text.to_owned()))
    }
}

impl TryFrom<String> for AnyDice {
    type Error = NotDice;

    fn try_from(text: String) -> Result<Self, NotDice> {
        text.parse()
    }
}

impl From<AnyDice> for DiceExpr {
    fn from(AnyDice(roll): AnyDice) -> Self {
        roll
    }
}

impl fmt::Display for DiceExpr {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.count {
            0 => return write!(f, "{}", self.bonus),
            1 => write!(f, "D{}", self.sides)?,
            count => write!(f, "{count}D{}", self.sides)?,
        }
        if self.bonus == 0 { Ok(()) } else { write!(f, "{:+}", self.bonus) }
    }
}

impl TryFrom<String> for DiceExpr {
    type Error = NotARoll;

    fn try_from(text: String) -> Result<Self, NotARoll> {
        text.parse()
    }
}

impl From<DiceExpr> for String {
    fn from(roll: DiceExpr) -> Self {
        roll.to_string()
    }
}

/// What a roll decides. A scenario can pin the dice for any of these.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, strum::Display,
)]
#[strum(serialize_all = "title_case")]
pub enum Purpose {
    #[strum(to_string = "Roll-off")]
    RollOff,
    RandomChoice,
    SpellGeneration,
    WindsStrength,
    Steering,
    Drift,
    Channelling,
    #[strum(to_string = "Loss of Control")]
    LossOfControl,
    Casting,
    Dispel,
    /// A dispel under a system other than the Winds.
    Dispelling,
    PowerDice,
    DiceLimit,
    Unbinding,
    WillTest,
    Concentration,
    Harm,
    Miscast,
    /// A roll on a table of a spell or miscast.
    Outcome,
    #[strum(to_string = "Number of Hits")]
    NumberOfHits,
    Distance,
    Scatter,
    /// Where a scatter die's arrow points, in steps of two degrees clockwise from north.
    Direction,
    Artillery,
    Misfire,
    Ambush,
    GameLength,
    NumberOfShots,
    #[strum(to_string = "Number of Attacks")]
    NumberOfAttacks,
    #[strum(to_string = "Number Summoned")]
    NumberOfDaemons,
    UnderTemplate,
    LookOutSir,
    RallyTest,
    MarchTest,
    PanicTest,
    FearTest,
    TerrorTest,
    Instability,
    RestraintTest,
    LeadershipTest,
    CharacteristicTest,
    BreakTest,
    ChargeRange,
    Flee,
    Pursuit,
    Peril,
    DangerousTerrain,
    #[strum(to_string = "To Hit")]
    ToHit,
    #[strum(to_string = "To Wound")]
    ToWound,
    ArmourSave,
    WardSave,
    Handlers,
    #[strum(to_string = "Wounds regained")]
    Healing,
    MultipleWounds,
    Regeneration,
    #[strum(to_string = "The referee's roll")]
    Referee,
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rolls_read_as_people_type_them() {
        for (typed, clean) in [("2d6 + 1", "2D6+1"), ("1D3", "D3"), ("d6-3", "D6-3"), (" 4", "4")] {
            assert_eq!(typed.parse::<DiceExpr>().unwrap().to_string(), clean);
        }
    }

    #[test]
    fn nonsense_is_refused() {
        for typed in ["", "D", "D7", "0D6", "31D6", "D6+", "D6+999", "-1", "2D6D6", "é"] {
            assert!(typed.parse::<DiceExpr>().is_err(), "{typed}");
        }
    }
}
