//! The first round after a charge, between the charger and its target alone.

use super::{exchange, matchup::take_up_arms};
use crate::{
    content::{Officer, Stat, SubPhase},
    geometry::{Face, Pose, TOLERANCE},
    rules::{
        Contact, Impetus, Table, Tableau, Unit,
        charge::Plan,
        combat::{self, Defeat},
    },
};

/// Outcomes less likely than this are not worth scoring.
const NEGLIGIBLE: f64 = 1e-6;

/// Each pair is the charger's figure, and then its target's. Everybody strikes at the enemy's
/// troopers with their usual weapon, and nobody challenges or casts.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Forecast {
    /// The wounds that each can expect to lose.
    pub loses: [f64; 2],
    pub wins: [f64; 2],
    /// The chance that each breaks, or is wiped out.
    pub breaks: [f64; 2],
}

impl Forecast {
    pub fn of(table: &Table, plan: &Plan, target: &Unit) -> Self {
        let (tableau, ids) = (stage(table, plan, target), [plan.unit.id, target.id]);
        let staged = tableau.table(table.scenario);
        let mut forecast = Self::default();
        for (lost, chance) in exchange::losing(table.scenario, &tableau, ids) {
            [0, 1].into_iter().for_each(|it| forecast.loses[it] += chance * lost[it] as f64);
            if chance < NEGLIGIBLE {
                continue;
            }
            let left = [0, 1].map(|it| survivors(&staged, &tableau.units[&ids[it]], lost[it]));
            match &left {
                [Some(ours), Some(theirs)] => forecast.score(&staged, [ours, theirs], lost, chance),
                _ => {
                    for gone in [0, 1].into_iter().filter(|&it| left[it].is_none()) {
                        forecast.breaks[gone] += chance;
                        forecast.wins[1 - gone] += chance * f64::from(left[1 - gone].is_some());
                    }
                }
            }
        }
        forecast
    }

    fn score(&mut self, table: &Table, units: [&Unit; 2], lost: [usize; 2], chance: f64) {
        let [ours, theirs] = [0, 1].map(|it| {
            let standing = combat::standing(table, &[units[it]], &[units[1 - it]]);
            lost[1 - it] as i16 + standing.iter().map(|item| item.value).sum::<i16>()
        });
        let [our_horn, their_horn] = units.map(|it| i16::from(it.has_officer(Officer::Musician)));
        let lead = if ours == theirs { our_horn - their_horn } else { ours - theirs };
        if lead != 0 {
            let (winner, loser) = (usize::from(lead < 0), usize::from(lead > 0));
            let defeat =
                Defeat::of(table, units[loser], (&[units[winner]], &[units[loser]]), lead.abs());
            self.wins[winner] += chance;
            self.breaks[loser] += chance * defeat.chance_to_break(table, units[loser]);
        }
    }
}

/// A unit once it has lost so many wounds, unless that is the end of it.
fn survivors(table: &Table, unit: &Unit, wounds: usize) -> Option<Unit> {
    let each = usize::from(table.stat(unit, Stat::W).max(1));
    let fallen = (wounds + usize::from(unit.wounds.hurt)) / each;
    let left = usize::from(unit.formation.models).checked_sub(fallen).filter(|&it| it > 0)?;
    Some(unit.with_models(left as u16))
}

fn stage(table: &Table, plan: &Plan, target: &Unit) -> Tableau {
    let (mut tableau, charger) = (Tableau::of(table), plan.landed());
    tableau.status.clock.sub_phase = SubPhase::Combat;
    tableau.imagine(&charger);
    if target.skirmishes() && !target.is_engaged() && target.placement.lodging.is_none() {
        let front = charger.placement.pose;
        tableau.imagine(
            &target.ranked_up().with_pose(Pose::new(front.at, front.facing.turned(180.0))),
        );
    }
    let face = if target.has_flanks() { plan.face } else { Face::Front };
    let inches = (plan.approach.distance + TOLERANCE) as u8;
    let disordered =
        !plan.approach.flush || (table.bars(target, plan.face) && !table.flies(&plan.unit));
    if let Some(unit) = tableau.units.get_mut(&charger.id) {
        unit.engagement.contacts = vec![Contact { enemy: target.id, face: Face::Front }];
        unit.deeds.charged = Some(Impetus { target: target.id, face, inches, disordered });
    }
    if let Some(unit) = tableau.units.get_mut(&target.id) {
        unit.engagement.contacts = vec![Contact { enemy: charger.id, face }];
    }
    take_up_arms(table.scenario, &mut tableau);
    tableau
}
