//! The answers that a lesson leaves out. Units stand still, and magic does all that it can.

use crate::{
    geometry::{Facing, outwards},
    rules::{Answer, Ask, Battle, Id, Topic, Unit, setup::Site},
};

pub fn answer(battle: &Battle) -> Option<Answer> {
    let (prompt, table) = (battle.prompt()?, battle.table());
    let towards_the_enemy = |effect: Id| {
        let from = table.template(effect)?.form.centre();
        let enemies = table.enemies_of(prompt.side).map(Unit::centre);
        let nearest = enemies.min_by(|a, b| a.distance(from).total_cmp(&b.distance(from)))?;
        Some((from, Facing::along(nearest - from)))
    };
    let wish = match &prompt.ask {
        Ask::Choose { topic: Topic::Steer, .. } => Some(Answer::Done),
        Ask::Choose { topic: Topic::Swoop | Topic::Bargain | Topic::Whether, options, .. } => {
            options.iter().find(|&option| *option != Answer::Done).cloned()
        }
        Ask::Deploy { site: Site::Flow { between: None, .. } | Site::Leap { .. }, units } => {
            units.first().and_then(|&id| set_down_afar(battle, table.unit(id)?))
        }
        Ask::Deploy { site: Site::Flow { .. }, .. } => {
            battle.candidates().into_iter().find(|it| *it != Answer::Done)
        }
        Ask::Describe { .. } => battle.candidates().pop(),
        Ask::MoveAgain { .. } => {
            battle.candidates().into_iter().find(|answer| matches!(answer, Answer::Move { .. }))
        }
        &Ask::Slide { effect, .. } => towards_the_enemy(effect).map(|(_, way)| Answer::Slide(way)),
        &Ask::Fly { effect, most } => towards_the_enemy(effect)
            .map(|(from, way)| Answer::Fly((from + way.forward() * most).into())),
        _ => None,
    };
    wish.filter(|wish| battle.check(wish).is_ok())
        .or_else(|| battle.candidates().into_iter().next())
}

/// Far enough to be seen to move, and near enough to stay in the picture.
fn set_down_afar(battle: &Battle, unit: &Unit) -> Option<Answer> {
    let place = |by| Answer::Deploy {
        unit: unit.id,
        pose: unit.placement.pose.shifted(by),
        files: unit.formation.files,
    };
    outwards(8.0, 2.0).map(place).filter(|answer| battle.check(answer).is_ok()).last()
}
