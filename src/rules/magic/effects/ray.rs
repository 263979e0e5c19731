//! A line that hits every model under it (ABILITY-RAY).

use super::{Origin, queue};
use crate::{
    content::{Amount, DiceExpr, Effect, Harm, Purpose, Whom},
    geometry::{Facing, Pose, Shape},
    rules::{Burst, Form, Play, Unit, What},
};

/// So that a line between two files falls on one of them.
const ASIDE: f64 = 0.02;

pub(super) fn shine(
    play: &mut Play,
    origin: &Origin,
    length: DiceExpr,
    (each, harm): (Option<DiceExpr>, &Harm),
    spares_friends: bool,
) -> Option<()> {
    let (wizard, target) = (origin.wizard(play)?, origin.target_body(play)?);
    let length = f64::from(origin.throw(Purpose::Distance).total(play, length).max(0));
    let start = wizard.footprint().nearest(target.centre());
    let way = Facing::along(target.centre() - start);
    let end = Pose::new(start + way.forward().perp() * ASIDE, way).advanced(length);
    if !origin.source.is_an_ability() {
        let form = Form::Line(vec![start.into(), end.at]);
        play.emit(origin.rule(), What::Blast { form, burst: Burst::Spell });
    }
    let (line, table) = (Shape::behind(end, 0.0, length), play.table());
    let own = table.body(&wizard).id;
    let reached =
        table.bodies().filter(|it| it.id != own && (it.is_enemy_of(&wizard) || !spares_friends));
    let under = |unit: &Unit| {
        let places = unit.places().into_iter();
        places.filter(|it| it.base(unit.placement.pose).touches(&line)).collect::<Vec<_>>()
    };
    let mut strikes = Vec::new();
    for (unit, places) in reached.map(|unit| (unit, under(unit))).filter(|it| !it.1.is_empty()) {
        match each {
            // Hits that one model does not need are wasted.
            Some(dice) => strikes.extend(
                places.iter().map(|it| (origin.at_model(unit, it.who), Amount::Dice(dice))),
            ),
            None => {
                let wounds = places.len() as u16;
                strikes.push((Origin { wounds, ..origin.at(unit.id) }, Amount::Caused));
            }
        }
    }
    for (origin, count) in strikes {
        let (on, harm) = (Whom::Target, Some(harm.clone()));
        queue(play, &origin, &[Effect::Hits { on, count, harm, if_wounded: Vec::new() }]);
    }
    Some(())
}
