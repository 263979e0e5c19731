//! What a spell is worth: the same seed is played again, with its side forbidden to cast it.

use std::sync::{Arc, atomic::AtomicBool};

use serde::{Deserialize, Serialize};

use super::{Estimate, Fault, Game, Played};
use crate::content::{Scenario, Side};

/// One spell's, to one side in one game.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Worth {
    pub spell: String,
    /// By how many victory points that side's lead was greater with it.
    pub points: i32,
}

impl Game {
    /// As `play_unless`, with the worth of each spell that was attempted.
    pub fn appraise_unless(&self, stopped: &AtomicBool) -> Option<Result<Played, Fault>> {
        let mut played = match self.play_unless(stopped)? {
            Ok(played) => played,
            fault => return Some(fault),
        };
        for (side, id) in &played.summary.attempted {
            let mut scenario = Scenario::clone(&self.scenario);
            scenario.terms.withheld.push((*side, id.clone()));
            let without = Game { scenario: Arc::new(scenario), ..self.clone() };
            let margin = match without.play_unless(stopped)? {
                Ok(without) => without.summary.margin,
                // Its answers belong to the other terms, and so cannot be saved with these.
                Err(Fault { seed, cause, .. }) => {
                    let cause = format!("with {id} withheld from {side}, {cause}");
                    return Some(Err(Fault { seed, cause, answers: Vec::new() }));
                }
            };
            let points = (played.summary.margin - margin) * if *side == Side::Red { 1 } else { -1 };
            let spell = self.scenario.spell(id).map_or(id.to_string(), |it| it.name.clone());
            played.summary.worths.push(Worth { spell, points });
        }
        Some(Ok(played))
    }
}

/// How often a spell has had each worth.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Worths(std::collections::BTreeMap<i32, usize>);

impl Worths {
    pub fn add(&mut self, points: i32) {
        *self.0.entry(points).or_default() += 1;
    }

    pub fn games(&self) -> usize {
        self.0.values().sum()
    }

    pub fn mean(&self) -> Estimate {
        Estimate::mean(
            self.0.iter().flat_map(|(&it, &games)| std::iter::repeat_n(it.into(), games)),
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{computer::Player, content::load_scenario};

    #[test]
    fn a_spell_is_worth_the_lead_that_is_lost_without_it() {
        let scenario = load_scenario("first-battle").unwrap();
        let game = Game::new(scenario.clone().into(), 3, Player::Quick, Player::Quick);
        let with = game.appraise_unless(&AtomicBool::new(false)).unwrap().unwrap().summary;
        assert_eq!(with.worths.len(), with.attempted.len());
        assert!(with.worths.iter().any(|it| it.points != 0));

        let (nth, blue) =
            with.attempted.iter().enumerate().find(|it| it.1.0 == Side::Blue).unwrap();
        let mut scenario = scenario;
        scenario.terms.withheld.push(blue.clone());
        let without = Game { scenario: scenario.into(), ..game }.play().unwrap().summary;
        assert!(!without.attempted.contains(blue));
        assert_eq!(with.worths[nth].points, without.margin - with.margin);
    }
}
