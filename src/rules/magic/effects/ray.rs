//! A line that hits every model under it (ABILITY-RAY).

use super::{Origin, queue};
use crate::{
    content::{Amount, DiceExpr, Effect, Harm, Measure, Purpose, Whom},
    geometry::{Facing, Pose, Shape},
    rules::Play,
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
    let (line, table) = (Shape::behind(end, 0.0, length), play.table());
    let own = table.body(&wizard).id;
    let reached =
        table.bodies().filter(|it| it.id != own && (it.is_enemy_of(&wizard) || !spares_friends));
    let hits: Vec<_> = reached
        .map(|unit| {
            let bases = unit.places().into_iter().map(|it| it.base(unit.placement.pose));
            (unit.id, bases.filter(|base| base.touches(&line)).count())
        })
        .collect();
    for (unit, models) in hits.into_iter().filter(|it| it.1 > 0) {
        let (wounds, harm) = (models as u16, Some(harm.clone()));
        let count = each.map_or(Amount::Caused, |dice| Amount::Per(dice, Measure::Caused));
        queue(
            play,
            &Origin { wounds, ..origin.at(unit) },
            &[Effect::Hits { on: Whom::Target, count, harm, if_wounded: Vec::new() }],
        );
    }
    Some(())
}
