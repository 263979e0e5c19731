//! Holding, shooting and fleeing, and what the charger does then.

use super::{blue, declared, declared_by, rolling};
use crate::rules::{Answer::React, tests::prelude::*};

/// REACT-SHOOT, SR-QUICK-SHOT.
#[test]
fn standing_and_shooting_needs_a_gap_of_the_chargers_movement_and_a_view() {
    let may_shoot = |enemy| {
        let (game, [unit, _]) = declared(rolling([]), enemy);
        game.options().contains(&React(Reaction::StandAndShoot(unit)))
    };
    assert!(may_shoot(shooters(5, Longbow).blue(0.0, 4.0)));
    assert!(!may_shoot(shooters(5, Longbow).blue(0.0, 3.9)));
    assert!(may_shoot(shooters(5, Shortbow).blue(0.0, 2.0)));
    assert!(!may_shoot(shooters(5, Longbow).blue(0.0, 8.0).facing(0.0)));
}

/// REACT-SHOOT.
#[test]
fn the_shots_are_at_a_penalty_count_in_the_combat_and_never_panic_the_charger() {
    let arena = rolling([6, 6]).pin(ToHit, [4, 5, 5, 6, 6]).always(ToWound, 6);
    let (mut game, [unit, _]) = declared(arena, shooters(5, Longbow).blue(0.0, 6.0));
    game.answer(React(Reaction::StandAndShoot(unit)));
    game.finish(ChargeMoves);
    assert_eq!((game.unit(unit).formation.models, game.unit(unit).deeds.bloodied), (6, 4));
    assert!(game.unit(unit).is_engaged() && game.rolls(PanicTest).is_empty());
}

/// REACT-HOLD, SR-IMMUNE.
#[test]
fn the_engaged_and_the_fearless_can_only_hold() {
    let (game, _) = declared(rolling([]), blue(0.0, 6.0).special(Special::ImmuneToPsychology));
    assert_saw!(game, What::Reacted { reaction: Reaction::Hold, .. });
    let (mut game, [unit, _, target]) = rolling([]).field([
        infantry(10).red(0.0, 0.0),
        infantry(10).red(0.0, 6.0 + 2.0 * BASE).facing(180.0),
        blue(0.0, 6.0),
    ]);
    game.answer(Answer::Charge { unit, target });
    assert_saw!(game, What::Reacted { reaction: Reaction::Hold, .. });
}

/// REACT-FLEE, CHARGE-RUNDOWN.
#[test]
fn a_target_that_escapes_draws_the_charger_its_full_range() {
    let (mut game, [unit, target]) = declared(rolling([3, 1]).pin(Flee, [2, 2]), blue(0.0, 5.0));
    game.answer(React(Reaction::Flee));
    game.finish(ChargeMoves);
    assert_at(&game, target, (0.0, 9.0 + 2.0 * BASE), 0.0);
    assert_at(&game, unit, (0.0, 7.0), 0.0);
    assert!(game.unit(target).conditions.fleeing);
}

/// CHARGE-RUNDOWN, REACT-FLEE.
#[test]
fn a_fleeing_target_must_flee_again_and_is_destroyed_if_touched() {
    let arena = rolling([5, 1]).pin(Flee, [2, 2]).pin(LeadershipTest, [3, 4]);
    let (mut game, [unit, target]) = declared(arena, blue(0.0, 5.0).fleeing());
    game.pass();
    assert_saw!(game, What::ChargeEnded { outcome: ChargeOutcome::RanDown, .. });
    assert_eq!(game.unit(target).placement.whereabouts, Whereabouts::Gone(Fate::RunDown));
    assert_eq!(game.prompt().map(|prompt| &prompt.ask), Some(&Ask::Reform { unit }));
}

/// REACT-FLEE.
#[test]
fn it_flees_from_the_strongest_charger() {
    let (mut game, [weak, strong, target]) = rolling([1; 4]).pin(Flee, [6, 6]).field([
        infantry(10).red(0.0, 0.0),
        cavalry(6).red(-12.0, 6.0 + BASE).facing(90.0),
        blue(0.0, 6.0),
    ]);
    for unit in [weak, strong] {
        game.answer(Answer::Charge { unit, target });
    }
    game.answer(React(Reaction::Flee));
    assert_at(&game, target, (12.0 + BASE, 6.0 + BASE), 90.0);
}

/// The first target has fled, and red tries for the archers beside it.
fn redirected(dice: [u8; 2]) -> (Game, [Id; 2]) {
    let (mut game, [unit, first, target, _]) =
        rolling([6, 6]).always(Flee, 6).pin(LeadershipTest, dice).field([
            infantry(10).red(0.0, 0.0),
            blue(0.0, 5.0),
            shooters(5, Longbow).blue(6.0, 6.0),
            blue(-6.0, 6.0),
        ]);
    game.answer(Answer::Charge { unit, target: first });
    game.answer(React(Reaction::Flee));
    game.answer(Answer::Charge { unit, target });
    (game, [unit, target])
}

/// CHARGE-REDIRECT.
#[test]
fn a_redirected_charge_needs_a_leadership_test_and_cannot_be_shot_at() {
    let (mut game, [unit, target]) = redirected([3, 4]);
    assert_eq!(game.options(), [React(Reaction::Hold), React(Reaction::Flee)]);
    game.finish(ChargeMoves);
    assert_eq!(game.unit(unit).deeds.charged.map(|it| it.target), Some(target));
    let (mut game, [unit, _]) = redirected([4, 4]);
    game.finish(ChargeMoves);
    assert!(!game.unit(unit).is_engaged());
}

/// CHARGE-REDIRECT, SR-FIRE-FLEE.
#[test]
fn shots_from_a_unit_that_fled_do_not_count_in_the_fight_with_another() {
    let bows = shooters(5, Longbow).special(Special::FireAndFlee).blue(0.0, 5.0);
    let arena = rolling([6, 6]).always(Flee, 6).always(LeadershipTest, 1);
    let arena = arena.pin(ToHit, [6, 6]).always(ToHit, 1).always(ToWound, 6);
    let (mut game, [unit, first, target]) = arena.field([infantry(10), bows, blue(6.0, 6.0)]);
    game.answer(Answer::Charge { unit, target: first });
    game.answer(React(Reaction::FireAndFlee(unit)));
    game.answer(Answer::Charge { unit, target });
    game.finish(ChargeMoves);
    let chargers = game.unit(unit);
    assert_eq!(
        (chargers.is_engaged(), chargers.formation.models, chargers.deeds.bloodied),
        (true, 8, 0)
    );
}

/// CHARGE-REDIRECT.
#[test]
fn a_charge_is_redirected_only_once() {
    let (mut game, _) = redirected([3, 4]);
    game.answer(React(Reaction::Flee));
    assert_eq!(game.prompt(), None);
}

/// REACT-SHOOT, SR-MULTI-SHOT.
#[test]
fn a_unit_may_stand_and_shoot_multiple_shots_and_its_characters_shoot_too() {
    for (answer, shots) in [(Answer::Agree, (8, 6)), (Answer::Done, (4, 5))] {
        let marksman = hero().stat(Stat::BS, 5).profile(|it| it.missile = Some(Pistol));
        let troops = [infantry(10), shooters(9, Sling).blue(0.0, 8.0), marksman.joining(1)];
        let (mut game, [unit, target, _]) = rolling([]).always(ToHit, 1).field(troops);
        game.answer(Answer::Charge { unit, target });
        game.answer(React(Reaction::StandAndShoot(unit)));
        game.answer(answer);
        assert_eq!(game.needs(ToHit), [shots, (1, 3)]);
    }
}

/// REACT-SHOOT, MOVE-FLY.
#[test]
fn a_flyer_leaves_time_to_shoot_only_from_beyond_its_flight() {
    let may_shoot = |gap| {
        let flyer = monster().special(Special::Fly(9));
        let (game, [unit, _]) =
            declared_by(rolling([]), flyer, shooters(5, Longbow).blue(0.0, gap));
        game.allows(React(Reaction::StandAndShoot(unit)))
    };
    assert_eq!([8.5, 9.0].map(may_shoot), [false, true]);
}

/// REACT-SHOOT, SR-REGEN.
#[test]
fn shots_that_are_regenerated_count_in_the_combat() {
    let arena = rolling([6, 6]).pin(ToHit, [4, 5, 5, 6, 6]).always(ToWound, 6);
    let trolls = infantry(10).special(Special::Regeneration(4));
    let (mut game, [unit, _]) =
        declared_by(arena.always(Regeneration, 6), trolls, shooters(5, Longbow).blue(0.0, 6.0));
    game.answer(React(Reaction::StandAndShoot(unit)));
    game.finish(ChargeMoves);
    assert_eq!((game.unit(unit).formation.models, game.unit(unit).deeds.bloodied), (10, 4));
}
