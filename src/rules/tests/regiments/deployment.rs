//! Detachments take the field with their regiments.

use super::regiment;
use crate::rules::{Zone, tests::prelude::*};

/// Red deploys first, in the south, and wins every roll-off. Its first ambush is sprung at once.
fn deploying(regiment: Troop) -> (Game, [Id; 4]) {
    let arena = Arena::new().pin(RollOff, [6, 1, 6, 1, 6, 1]).pin(Ambush, [6, 1]);
    let troops = [infantry(5).detachment_of(1), regiment, infantry(5), onlookers()];
    let (mut game, ids) = arena.field(troops);
    game.answer(Answer::Zone(Zone::South));
    game.answer(Answer::DeploysFirst(Red));
    (game, ids)
}

fn deploy(unit: Id, x: f64) -> Answer {
    Answer::Deploy { unit, pose: Pose::new((x, -14.0), Facing::NORTH), files: 5 }
}

fn due(game: &Game) -> &[Id] {
    game.prompt().unwrap().ask.units()
}

/// SR-DETACHMENT.
#[test]
fn a_detachment_goes_down_in_its_regiments_turn_and_within_three_inches() {
    let (mut game, [detachment, regiment, others, foe]) = deploying(regiment());
    assert_eq!(due(&game), [regiment, others]);
    game.answer(deploy(regiment, 0.0));
    assert_eq!(due(&game), [detachment]);
    assert_eq!(game.refusal(deploy(detachment, 5.0 * BASE + 3.1)), rule::SR_DETACHMENT);
    let hides = Answer::HoldBack { unit: detachment, to: Whereabouts::InAmbush };
    assert_eq!(game.refusal(hides), rule::SR_DETACHMENT);
    game.answer(deploy(detachment, 5.0 * BASE + 2.9));
    assert_eq!(due(&game), [foe]);
}

/// SR-DETACHMENT.
#[test]
fn the_ready_deployment_keeps_them_together() {
    let (mut game, [detachment, regiment, ..]) = deploying(regiment().red(20.0, -14.0));
    game.answer(Answer::DeployTheRest);
    game.answer(Answer::DeployTheRest);
    assert!(game.unit(detachment).is_on_table() && gap(&game, detachment, regiment) <= 3.0);
}

/// SR-DETACHMENT, SR-AMBUSHERS.
#[test]
fn it_lies_in_ambush_with_its_regiment_and_arrives_beside_it() {
    let (mut game, [detachment, regiment, ..]) = deploying(regiment().special(Special::Ambushers));
    game.answer(Answer::HoldBack { unit: regiment, to: Whereabouts::InAmbush });
    assert_eq!(game.unit(detachment).placement.whereabouts, Whereabouts::InAmbush);
    while game.prompt().is_none_or(|prompt| prompt.rule != rule::MOVE_RESERVE) {
        game.pass();
    }
    assert_eq!((due(&game), game.rollers(Ambush)), (&[regiment][..], vec![regiment]));
    game.answer(Answer::DeployTheRest);
    let pose = Pose::new((-20.0, BASE - 24.0), Facing::NORTH);
    let apart = Answer::Deploy { unit: detachment, pose, files: 5 };
    assert_eq!(game.refusal(apart), rule::SR_DETACHMENT);
    game.answer(Answer::DeployTheRest);
    assert!(game.unit(detachment).is_on_table() && gap(&game, detachment, regiment) <= 3.0);
}

/// SR-DETACHMENT, SR-SCOUTS.
#[test]
fn it_scouts_with_its_regiment() {
    let (mut game, [detachment, regiment, ..]) = deploying(regiment().special(Special::Scouts));
    game.answer(Answer::HoldBack { unit: regiment, to: Whereabouts::Scouting });
    assert_eq!(game.unit(detachment).placement.whereabouts, Whereabouts::Scouting);
    game.finish(Deployment);
    let unit = game.unit(detachment);
    assert!(unit.is_on_table() && unit.conditions.ranged_ahead);
    assert!(gap(&game, detachment, regiment) <= 3.0);
}
