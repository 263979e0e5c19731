//! What weaving and unbinding are worth to the computer.

use super::{
    Knot, Miracles, Rank,
    odds::{FATAL_BACKLASH, backlash, resisting},
    rank::will,
};
use crate::{
    content::{Change, Singular, Until},
    rules::{
        Gambit, Id, Table, Unit,
        magic::system::{
            advice::{Advice, Allowance, Effort, Judge, Stakes},
            odds::Odds,
        },
    },
};

/// A spell left half woven is worth this share of its prize.
const HALF_WOVEN: f64 = 0.3;
/// An item that unbinds is kept for a spell that has more than this left to do.
const ITEM_WORTH: f64 = 15.0;

impl Advice for Miracles {
    fn weigh_effort(&self, table: &Table, effort: &Gambit, stakes: Stakes) -> Option<Effort> {
        let Gambit::Throw { ref cast, dice, .. } = *effort else { return None };
        let Stakes { prize, success, .. } = stakes;
        let holds = 1.0 - resisting(table, cast).unwrap_or(0.0);
        let begun = HALF_WOVEN * f64::from(dice.min(6)) / 6.0;
        let gain = prize * holds * (success + (1.0 - success) * begun);
        Some(Effort { cost: dice, success, gain })
    }

    fn mishap_cost(&self, table: &Table, wizard: &Unit, gambit: &Gambit, any: f64) -> Option<f64> {
        let (rank, dice) = (Rank::of(table, wizard.id)?, gambit.dice()?);
        let from = |total| backlash(rank, dice, total);
        Some(0.01 * any + 0.1 * from(7) + 1.5 * from(FATAL_BACKLASH))
    }

    fn allowance(&self, table: &Table, wizard: &Unit) -> Option<Allowance> {
        Some(Allowance::Side(table.pool(wizard.side)))
    }

    /// The spell is left half woven.
    fn failure_ends_casting(&self) -> bool {
        true
    }

    fn reads(&self, change: &Change) -> bool {
        matches!(change, Change::Glamour | Change::Unbinds(_))
    }

    fn chance_to_affect(
        &self,
        table: &Table,
        effect: &Singular,
        wizard: &Unit,
        unit: &Unit,
    ) -> Option<f64> {
        match effect {
            Singular::Sleep => Some(1.0 - f64::from(will(table, unit).saturating_sub(1)) / 6.0),
            Singular::Hubris => {
                let reach = Rank::of(table, wizard.id).map_or(0.0, Rank::reach);
                Some(unit.footprint().within(reach, &wizard.footprint()).into())
            }
            _ => None,
        }
    }

    fn own_gambit_gain(&self, table: &Table, gambit: &Gambit, judge: &dyn Judge) -> Option<f64> {
        match *gambit {
            Gambit::Unbind { wizard, knot, dice } => {
                let prize = knot_value(table, knot, judge);
                let strength = Knot::find(table, knot)?.strength;
                judge.with_dice(dice, &|dice| {
                    let gambit = Gambit::Unbind { wizard, knot, dice: Some(dice) };
                    // Successes that fall short still loosen it for another try.
                    let missed = 1.0 - self.gambit_odds(table, &gambit)?.success;
                    let begun =
                        HALF_WOVEN * f64::from(dice.min(strength)) / f64::from(strength.max(1));
                    let ended = judge.stopping(&gambit, Some(wizard), prize)?;
                    Some(ended + missed * begun * prize / 2.0)
                })
            }
            Gambit::Unravel { knot, .. } => Some(knot_value(table, knot, judge) - ITEM_WORTH),
            _ => None,
        }
    }
}

/// What the enemy would lose with a spell that is half woven, or at work.
fn knot_value(table: &Table, knot: Id, judge: &dyn Judge) -> f64 {
    if let Some(weave) = table.held(knot) {
        // Its weaver can begin again, so only the mana gathered is lost.
        let woven = f64::from(weave.casting.thrown.total) / f64::from(weave.casting.value.max(1));
        return woven * judge.cast_value(&weave.cast);
    }
    let Some(source) = table.lasting(knot).map(|lasting| &lasting.source) else { return 0.0 };
    let parts = table.lastings.iter().filter(|part| {
        (part.source.wizard, part.source.casting) == (source.wizard, source.casting)
            && part.until != Until::EndOfGame
    });
    parts.map(|part| judge.lasting_value(part)).sum()
}
