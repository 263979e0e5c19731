//! What a charge would be worth, found by staging its first round on a copy of the table.

use super::{harm, worth};
use crate::{
    geometry::{Face, Pose},
    odds,
    rules::{
        Contact, Impetus, Modifier, Retreat, Table, Unit,
        combat::{self, Blow, break_outcome, standing, weapons},
    },
};

/// The share of a broken unit's worth that is lost: some get away and rally.
const ROUTED: f64 = 0.7;
/// The luck of a round, as swings of the combat result and their chances.
const SWINGS: [(f64, f64); 3] = [(-2.5, 0.25), (0.0, 0.5), (2.5, 0.25)];

/// The points that a charger expects to win, less those it expects to lose.
pub(super) fn gain(table: &Table, charger: &Unit, target: &Unit, face: Face) -> f64 {
    let face = if target.is_lone() { Face::Front } else { face };
    let (mut ours, mut theirs) = (charger.clone(), target.clone());
    let edge = target.footprint().edge(face).0;
    ours.pose = Pose::new(edge.at, edge.facing.turned(180.0));
    ours.deeds.charged = Some(Impetus { target: target.id, face, inches: 4, disordered: false });
    ours.contacts = vec![Contact { enemy: target.id, face: Face::Front }];
    theirs.contacts.push(Contact { enemy: charger.id, face });
    theirs.deeds.charged = None;
    for unit in [&mut ours, &mut theirs] {
        unit.deeds.round.weapon = weapons(table, unit).first().copied().unwrap_or_default();
    }

    let blows = |ours: &Unit, theirs: &Unit, striker: &Unit| {
        let staged = with(table, ours, theirs);
        let blows = combat::blows(&staged, striker);
        (blows.iter().map(|blow: &Blow| blow.initiative).min(), odds::blows(&staged, &blows).mean())
    };
    let (our_speed, mut dealt) = blows(&ours, &theirs, &ours);
    let (their_speed, mut taken) = blows(&ours, &theirs, &theirs);
    if our_speed > their_speed {
        let thinned = thinned(&theirs, dealt);
        taken = blows(&ours, &thinned, &thinned).1;
    } else if our_speed < their_speed {
        let thinned = thinned(&ours, taken);
        dealt = blows(&thinned, &theirs, &thinned).1;
    }

    let staged = with(table, &ours, &theirs);
    let side: Vec<_> = theirs.contacts.iter().filter_map(|it| staged.unit(it.enemy)).collect();
    let score = |these, those| f64::from(Modifier::sum(&standing(&staged, these, those)));
    let enemy = [&theirs];
    let lead = dealt - taken + score(&side[..], &enemy[..]) - score(&enemy[..], &side[..]);
    let routs = SWINGS.map(|(swing, chance)| {
        let won = breaks(table, target, lead + swing) * worth(table, target);
        chance * (won - breaks(table, charger, -lead - swing) * worth(table, charger))
    });
    harm(table, target, dealt) - harm(table, charger, taken) + ROUTED * routs.iter().sum::<f64>()
}

/// The table with two of its units replaced.
fn with<'a>(table: &Table<'a>, one: &'a Unit, other: &'a Unit) -> Table<'a> {
    let swap =
        |&unit: &&'a Unit| [one, other].into_iter().find(|it| it.id == unit.id).unwrap_or(unit);
    Table {
        scenario: table.scenario,
        status: table.status,
        units: table.units.iter().map(swap).collect(),
        wizards: table.wizards.clone(),
        features: table.features.clone(),
        templates: table.templates.clone(),
        lastings: table.lastings.clone(),
    }
}

/// A unit that has lost models before it strikes.
fn thinned(unit: &Unit, wounds: f64) -> Unit {
    let slain = (wounds.round() as u16).min(unit.models - 1);
    let mut thinned = unit.with_models(unit.models - slain);
    thinned.deeds.round.slain = slain;
    thinned
}

/// The chance of fleeing after losing by a margin. Falling back counts for a little.
fn breaks(table: &Table, unit: &Unit, margin: f64) -> f64 {
    let (leadership, margin) = (table.nerve(unit).needs(), margin.round() as i16);
    let chance = |retreat| {
        let totals = (2..=12).filter(|&it| break_outcome(it, leadership, margin, false) == retreat);
        totals.map(|total: i16| f64::from(6 - (total - 7).abs()) / 36.0).sum::<f64>()
    };
    if margin > 0 { chance(Retreat::Flee) + 0.2 * chance(Retreat::FallBack) } else { 0.0 }
}
