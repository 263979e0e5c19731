//! A monster falls as it dies (SR-TIMBER).

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::{
    Action, ActionKind, Answer, Id, Play, Table, Throw, Topic, Unit,
    agenda::Task,
    damage::{Hits, shower},
    roll_off, rule,
};
use crate::{
    content::{DiceExpr, Harm, Purpose, Side, Special},
    geometry::Face,
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fall {
    unit: Id,
    chooser: Side,
    strength: u8,
}

/// The units that touch it, each with the side that it is on.
fn beneath(table: &Table, unit: &Unit) -> Vec<(Id, Face)> {
    let base = unit.footprint();
    let touching = table.bodies().filter(|it| it.id != unit.id && it.footprint().touches(&base));
    touching.map(|it| (it.id, base.side_towards(&it.footprint()))).collect()
}

pub(super) fn totter(play: &mut Play, unit: &Unit) {
    let table = play.table();
    if table.has(unit, Special::Timber) && !beneath(&table, unit).is_empty() {
        let strength = table.bulk(unit);
        let play = &mut *play.begin(Action::new(ActionKind::Fall, rule::SR_TIMBER).by(unit.id));
        let chooser = roll_off(play, &rule::SR_TIMBER, "For the way that it falls", &[]);
        play.then(Fall { unit: unit.id, chooser, strength });
    }
}

pub(super) fn resolve(In((fall, answer)): Task<Fall>, mut play: Play) {
    let Some(unit) = play.any_unit(fall.unit) else { return };
    let table = play.table();
    let beneath = beneath(&table, &unit);
    let Some(Answer::Side(face)) = answer else {
        let favour = |&(id, _): &(Id, Face)| {
            if table.unit(id).is_some_and(|it| it.side == fall.chooser) { 1 } else { -1 }
        };
        let mut faces = Face::ALL;
        faces
            .sort_by_key(|&face| beneath.iter().filter(|it| it.1 == face).map(favour).sum::<i32>());
        let question = format!("which way does {} fall?", unit.name);
        return play.offer_to(
            fall.chooser,
            &unit,
            (Topic::Topple, rule::SR_TIMBER),
            question,
            faces.map(Answer::Side).into(),
        );
    };
    play.tell(rule::SR_TIMBER, unit.id, format!("falls to its {}", face.name()));
    let harm = Harm { strength: fall.strength, ap: -1, rules: Vec::new() };
    for (victim, _) in beneath.into_iter().filter(|it| it.1 == face) {
        let count = Throw::by(&unit, rule::SR_TIMBER, Purpose::NumberOfHits)
            .total(&mut play, DiceExpr::d6(1));
        // Those who slew it are no longer engaged, but their wounds still count against them.
        let has_just_won = play.unit(victim).is_some_and(|it| {
            it.is_enemy_of(&unit) && unit.deeds.round.slain > 0 && !it.is_engaged()
        });
        let toll = shower(&mut play, victim, &Hits::stray(count as u16, &harm));
        if has_just_won {
            play.note(victim, |deeds| deeds.bloodied += toll.lost);
        }
    }
}
