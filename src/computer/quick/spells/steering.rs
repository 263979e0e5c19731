//! How much to channel, and where to steer the Winds.

use super::{super::worth, has_a_use_for_points, nexus_points, points_value};
use crate::{
    content::Side,
    odds,
    rules::{
        Id, Table, Unit,
        magic::{
            channelling::{self, Control},
            system::advice::MISCAST_COST,
        },
    },
};

/// What the enemy's points count for against its own. The Strength lasts into both sides' turns,
/// so it stills the Winds only when the enemy has clearly the more to gain by them.
const ENEMY_WEIGHT: f64 = 0.7;
/// The turns of each side that a change of Strength is reckoned to last.
const TURNS: f64 = 2.0;

/// The best amount for a wizard to name at each Strength, from 0 up, and what it gains.
fn best_amounts(table: &Table, wizard: &Unit, miscast_cost: f64) -> Vec<(f64, u8)> {
    let (sure, prize) = (nexus_points(table, wizard), points_value);
    let (nerve, now) = (channelling::nerve(table, wizard), channelling::control(table, wizard, 0));
    let (eager, stake) = (has_a_use_for_points(table, wizard), miscast_cost * worth(table, wizard));
    let gain = |strength: u8, amount: u8| {
        let dice = now.dice + u16::from(strength + amount) - u16::from(table.status.winds);
        let gamble = odds::reach(&nerve, Control { dice, ..now });
        prize(sure) + gamble.success * (prize(sure + amount) - prize(sure)) - gamble.miscast * stake
    };
    let best = |strength| {
        let amounts = (u8::from(sure == 0)..=strength).filter(|_| eager);
        let gains = amounts.map(|amount| (gain(strength, amount), amount));
        gains.fold((0.0, 0), |best, next| if next.0 > best.0 { next } else { best })
    };
    (0..=channelling::top_strength(table.scenario.terms.era).max(table.status.winds))
        .map(best)
        .collect()
}

pub(super) fn best_amount(table: &Table, wizard: &Unit, miscast_cost: f64) -> (f64, u8) {
    best_amounts(table, wizard, miscast_cost)[usize::from(table.status.winds)]
}

/// What each Winds Strength is worth to one side.
pub(super) struct Forecast<'a> {
    table: &'a Table<'a>,
    side: Side,
    by_strength: Vec<f64>,
}

impl<'a> Forecast<'a> {
    pub fn new(table: &'a Table<'a>, side: Side) -> Self {
        let mut by_strength =
            vec![0.0; usize::from(channelling::top_strength(table.scenario.terms.era)) + 1];
        let wizards = table.wizards.iter().filter(|it| it.level > 0);
        let wizards =
            wizards.filter_map(|it| table.unit(it.id)).filter(|it| it.side != Side::Neutral);
        for wizard in wizards {
            let weight = TURNS * if wizard.side == side { 1.0 } else { -ENEMY_WEIGHT };
            for (value, (gain, _)) in
                by_strength.iter_mut().zip(best_amounts(table, wizard, MISCAST_COST))
            {
                *value += weight * gain;
            }
        }
        Self { table, side, by_strength }
    }

    /// The gain from moving the Winds. Of two shifts that gain alike, the smaller is better.
    pub fn shift(&self, by: i8) -> f64 {
        let at = |by: i8| {
            let strength = usize::from(self.table.status.winds.saturating_add_signed(by));
            self.by_strength[strength.min(self.by_strength.len() - 1)]
        };
        at(by) - at(0) - 1e-6 * f64::from(by.abs())
    }

    /// The gain from steering, over letting the Winds drift and, in its own turn, channelling.
    pub fn steering(&self, id: Id) -> Option<f64> {
        let Self { table, side, .. } = *self;
        let (wizard, successes) = (table.unit(id)?, odds::steering(table.wizard(id)?.level));
        let best = |most: i8| (-most..=most).map(|by| self.shift(by)).fold(0.0, f64::max);
        let steered: f64 =
            successes.chances().iter().zip(0..).map(|(it, most)| it * best(most)).sum();
        let drifts = !table.wizards.iter().any(|it| it.efforts.steered);
        let drifted = f64::from(drifts) * (-2..=3).map(|by| self.shift(by)).sum::<f64>() / 6.0;
        let own_turn = side == table.status.clock.side;
        Some(steered - drifted - f64::from(own_turn) * best_amount(table, wizard, MISCAST_COST).0)
    }
}
