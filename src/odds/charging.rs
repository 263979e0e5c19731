//! All that stands between a charge's declaration and its target.

use super::{nerve, overtake, volley};
use crate::{
    content::Rolling,
    geometry::Pose,
    rules::{
        Deed, Gait, Retreat, Table, Unit,
        charge::{self, Plan},
        fears, movement,
        shooting::{self, Fire},
    },
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Charging {
    /// The chance of passing a Fear test, if it must take one.
    pub dares: Option<f64>,
    /// The chance that the target flees in Terror, if it must test.
    pub terrifies: Option<f64>,
    /// The chance of reaching the target in spite of both, if that holds when it can.
    pub arrives: f64,
    /// The wounds to expect from dangerous terrain.
    pub stumbles: f64,
    /// The wounds to expect, if the target can stand and shoot.
    pub shots: Option<f64>,
}

impl Charging {
    pub fn of(table: &Table, plan: &Plan, target: &Unit) -> Self {
        let unit = &plan.unit;
        let mut enemies = plan.bystanders(table, target).into_iter().chain([target]);
        let is_daunted = !plan.roll.rolled && enemies.any(|enemy| fears(table, unit, enemy));
        let dares = is_daunted.then(|| match unit.deeds.has(Deed::TestedFear) {
            true => f64::from(!unit.conditions.afraid),
            false => nerve(&table.nerve_for(unit, Rolling::Fear)),
        });
        // Whoever is reached by Random Movement must hold.
        let reacts = !plan.roll.rolled;
        let terrifies = (reacts && charge::may_be_terrified(table, target, unit))
            .then(|| 1.0 - nerve(&table.nerve_for(target, Rolling::Terror)));
        let runs = if reacts && target.conditions.fleeing { 1.0 } else { terrifies.unwrap_or(0.0) };
        let mut reaches = plan.roll.chance(plan.distance);
        if runs > 0.0 {
            reaches +=
                runs * (overtake(plan.roll, plan.distance, table.flight_dice(target)) - reaches);
        }
        let is_strung_out = unit.is_column() && !table.is_drilled(unit);
        let shots = (reacts && charge::may_stand_and_shoot(table, target, unit)).then(|| {
            let wounds = table.party(target).filter_map(|shooter| {
                let shots = shooting::volley(table, shooter, unit, Fire::Reaction).ok()?;
                Some(volley(table, shooter, unit, &shots).mean())
            });
            wounds.sum()
        });
        Self {
            dares,
            terrifies,
            arrives: if is_strung_out { 0.0 } else { dares.unwrap_or(1.0) * reaches },
            stumbles: stumbles(table, &unit.ranked_up(), Gait::Charge, &plan.approach.path),
            shots,
        }
    }
}

/// The wounds to expect from the dangerous terrain on a path.
pub fn stumbles(table: &Table, unit: &Unit, gait: Gait, path: &[Pose]) -> f64 {
    let tests =
        movement::dangers(table, unit, gait, path).into_iter().flat_map(|(_, models)| models);
    let wounds = tests.filter_map(|(id, models)| {
        let unit = table.unit(id)?;
        let sway = table.sway(unit, Rolling::DangerousTerrain);
        let falls = 1.0 - sway.chances(sway.needs(2).min(7)).0;
        Some(f64::from(models) * falls * if unit.profile.troop.is_chariot() { 2.0 } else { 1.0 })
    });
    wounds.fold(0.0, |sum, wounds| sum + wounds)
}

/// The chance that a pursuit's dice match those of a beaten enemy, who runs straight away.
pub fn catching(table: &Table, pursuer: &Unit, quarry: &Unit) -> f64 {
    let (ours, theirs) = (table.flight_dice(pursuer), table.flight_dice(quarry));
    let falls_back = quarry.deeds.round.retreat == Some(Retreat::FallBack);
    let lead =
        table.sway(pursuer, Rolling::Pursuit).bonus() - table.sway(quarry, Rolling::Flee).bonus();
    super::chance(ours + theirs, |dice| {
        let (ours, theirs) = dice.split_at(ours.into());
        let reading = if falls_back { super::Reading::Higher } else { super::Reading::Sum };
        super::Reading::Sum.read(ours) + lead >= reading.read(theirs)
    })
}
