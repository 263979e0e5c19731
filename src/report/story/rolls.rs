//! The words for a roll of the dice.

use super::{
    NO_HARM,
    phrases::{Phrase, compass, side_name},
};
use crate::{
    content::{Purpose, words::count},
    rules::{Goal, Reading, Roll, Table},
};

/// What a roll had to show, such as "4+" or "7 or less".
pub fn needed(roll: &Roll) -> Option<String> {
    match (roll.reading, roll.goal) {
        // An ability has them fail, whatever they show.
        (Reading::EachFrom(u8::MAX), _) => None,
        (Reading::EachFrom(least), _) => Some(format!("{least}+")),
        (Reading::EachUpTo(most), Some(Goal::AtMost(limit))) => {
            let (dice, ones) = if limit == 1 { ("die", "one") } else { ("dice", "ones") };
            let faces =
                if most == 1 { ones.to_owned() } else { format!("{dice} of {most} or less") };
            Some(if limit == 0 {
                format!("no {faces}")
            } else {
                format!("at most {limit} {faces}")
            })
        }
        (_, Some(Goal::AtLeast(least))) => Some(format!("{least}+")),
        (_, Some(Goal::AtMost(most))) => Some(format!("{most} or less")),
        (_, None) => None,
    }
}

/// Whether one of its dice failed, or was dropped from the total.
pub fn is_set_aside(roll: &Roll, nth: usize) -> bool {
    let dice = roll.dice.iter().enumerate();
    let dropped = match (roll.reading, &roll.dice[..]) {
        (Reading::Higher, [first, second, ..]) => Some(usize::from(first >= second)),
        (Reading::Lower, [first, second, ..]) => Some(usize::from(first <= second)),
        (Reading::AllButLowest, _) => dice.min_by_key(|it| it.1).map(|it| it.0),
        (Reading::AllButHighest, _) => dice.max_by_key(|it| it.1).map(|it| it.0),
        _ => None,
    };
    dropped == Some(nth) || roll.reading.counts(roll.dice[nth]) == Some(false)
}

/// What a roll came to, such as "7 of 12" or "9, passed".
pub fn outcome(roll: &Roll) -> String {
    let score = match roll.reading {
        Reading::EachFrom(_) | Reading::EachUpTo(_) => {
            format!("{} of {}", roll.score, roll.dice.len())
        }
        Reading::Artillery if roll.score == 0 => "misfire".to_owned(),
        Reading::Scatter if roll.score == 0 => "Hit".to_owned(),
        Reading::Scatter | Reading::Arrow => compass(roll.bearing.unwrap_or_default()).to_owned(),
        Reading::Faces => roll.dice.iter().map(u8::to_string).collect::<Vec<_>>().join(", "),
        _ if roll.bonus == 0 && roll.purpose == Purpose::NumberOfAttacks => {
            count(roll.count(), "attack")
        }
        _ if roll.bonus == 0 => roll.score.to_string(),
        _ => format!("{}{:+} = {}", roll.score - roll.bonus, roll.bonus, roll.score),
    };
    let score = match roll.reading {
        Reading::AllButLowest => format!("{score} without the lowest"),
        Reading::AllButHighest => format!("{score} without the highest"),
        _ => score,
    };
    match roll.passed {
        Some(true) => format!("{score}, passed"),
        Some(false) => format!("{score}, failed"),
        None => score,
    }
}

pub(super) fn phrase(table: &Table, roll: &Roll) -> Phrase {
    let again = if roll.reroll { " (re-roll)" } else { "" };
    let who = roll.unit.map_or(side_name(roll.side), |unit| table.name(unit).to_owned());
    let phrase = Phrase::new(Some(roll.side), format!("{who}: {}{again}", roll.purpose));
    match (roll.purpose, roll.passed) {
        (Purpose::LossOfControl, passed) => phrase.ending(if passed == Some(true) {
            "fails, but keeps control"
        } else {
            "loses control"
        }),
        (Purpose::Drift, _) => Phrase::new(None, "Nobody steers, and the Winds drift"),
        (Purpose::WindsStrength, _) => Phrase::new(None, "The Winds Strength is rolled"),
        (Purpose::Ambush, _) => {
            phrase.ending(if roll.score > 0 { "will come on" } else { "not yet" })
        }
        (Purpose::LeadershipTest | Purpose::CharacteristicTest | Purpose::MarchTest, passed) => {
            phrase.ending(if passed == Some(true) { "test passed" } else { "test failed" })
        }
        // A target that fails to resist has not made the spell fail.
        (Purpose::Outcome | Purpose::WillTest, _) => phrase,
        (_, Some(passed)) => phrase.ending(if passed { "passed" } else { "failed" }),
        (Purpose::Artillery, None) if roll.score == 0 => phrase.ending("misfire"),
        (Purpose::Referee | Purpose::Miscast, None) => phrase.ending(outcome(roll)),
        (Purpose::NumberOfHits, None) => phrase.ending(NO_HARM),
        (_, None) => phrase,
    }
}
