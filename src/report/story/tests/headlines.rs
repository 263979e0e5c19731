//! A headline names who did what to whom, and its result says what came of it.

use super::Chronicle;
use crate::rules::tests::prelude::*;

#[track_caller]
pub(super) fn assert_told(game: &Game, wanted: &[&str]) {
    let scenario = game.battle.scenario();
    let (_, opening) = &game.battle.checkpoints()[0];
    let (mut shown, mut chronicle) = (opening.tableau.clone(), Chronicle::default());
    for event in &game.events {
        chronicle.add(&shown.table(scenario), event);
        shown.show(event);
    }
    let entries = chronicle.entries.iter();
    let log: Vec<_> = entries.map(|it| format!("{} | {}", it.headline, it.result)).collect();
    assert!(wanted.iter().all(|line| log.iter().any(|it| it == line)), "{log:#?}");
}

/// Red's twenty beat Blue's ten without a blow landing, and Blue rolls this for its Break test.
fn beaten(arena: Arena, break_test: [u8; 2]) -> Game {
    let arena = arena.always(ToHit, 1).pin(BreakTest, break_test);
    clash(arena, infantry(20), infantry(10)).0
}

#[test]
fn the_winds_are_moved_by_the_wizard_who_moved_them() {
    let troops = [wizard(2, &[SHIELD]), wizard(2, &[SHIELD]).blue(0.0, 20.0)];
    let (mut game, [red, blue]) = Arena::at(Winds).pin(Steering, [1, 1, 6, 6]).field(troops);
    game.answer(Answer::Steer(red));
    game.answer(Answer::Steer(blue));
    game.answer(Answer::Shift(2));
    assert_told(&game, &["Unit 0 and Unit 1 steer the Winds | +2 from Unit 1, Winds rise to 5"]);
}

#[test]
fn a_charge_names_its_target_and_the_chargers_lost_on_the_way() {
    let arena = Arena::at(DeclareCharges).terrain(TerrainKind::Marsh, (0.0, 2.0), (8.0, 2.0));
    let arena =
        arena.always(ChargeRange, 6).pin(DangerousTerrain, [1, 1]).always(DangerousTerrain, 6);
    let (mut game, [unit, target]) = arena.field([infantry(10), infantry(10).blue(0.0, 6.0)]);
    game.answer(Answer::Charge { unit, target });
    game.finish(ChargeMoves);
    assert_told(
        &game,
        &["Unit 0 charge Unit 1 | strike home, Unit 0 lose 2 models to dangerous terrain"],
    );
}

#[test]
fn the_winner_the_loser_and_the_pursuer_each_have_their_own_entry() {
    let arena = Arena::at(Combat).always(Flee, 6).always(Pursuit, 1);
    let game = beaten(arena, [6, 6]);
    assert_told(
        &game,
        &[
            "Unit 0 fight Unit 1 | ",
            "Unit 0 beat Unit 1 | Red 4, Blue 2",
            "Unit 1 face a Break test | must flee",
            "Unit 1 flee from Unit 0 | 12\"",
            "Unit 0 pursue Unit 1 | 2\"",
        ],
    );
}

#[test]
fn a_pursuers_own_losses_are_not_taken_for_its_kills() {
    let arena = Arena::at(Combat).terrain(TerrainKind::Marsh, (0.0, 3.5), (12.0, 1.0));
    let arena = arena.always(Flee, 6).always(Pursuit, 2).pin(DangerousTerrain, [6; 10]);
    let game = beaten(arena.pin(DangerousTerrain, [1]).always(DangerousTerrain, 6), [6, 6]);
    assert_told(&game, &["Unit 0 pursue Unit 1 | 4\", Unit 0 lose 1 model to dangerous terrain"]);
}

#[test]
fn a_unit_that_cannot_give_ground_is_not_said_to() {
    let flankers = |hand: f64| infantry(5).red(hand * 2.5 * BASE, 2.6 * BASE).facing(-90.0 * hand);
    let troops = [infantry(20), flankers(-1.0), flankers(1.0), infantry(25).blue(0.0, 0.0)];
    let (mut game, _) = bloodless().pin(BreakTest, [1, 1]).field(troops);
    game.finish(Combat);
    assert_told(
        &game,
        &[
            "Unit 3 face a Break test | must give ground",
            "Unit 3 must give ground to Unit 0 | cannot give ground, and stays where it is",
        ],
    );
}

#[test]
fn a_war_machine_fires_on_a_named_target() {
    let troops = [war_machine(StoneThrower).red(0.0, -10.0), infantry(1).blue(0.0, 10.0)];
    let arena = murderous(Shooting).pin(Scatter, [2]).pin(Artillery, [1]);
    let (mut game, [unit, target]) = arena.field(troops);
    game.answer(shot(unit, target));
    assert_told(&game, &["Unit 0 opens fire on Unit 1 | 1 wound"]);
}

#[test]
fn a_miscast_tells_of_the_wounds_that_it_cost() {
    let arena = Arena::at(Shooting).pin(Casting, [1, 1]).pin(Miscast, [5, 4]).pin(Outcome, [6]);
    let troops = [wizard(2, &[BLAST]).stat(Stat::W, 3), infantry(10).blue(0.0, 9.0)];
    let (mut game, [mage, target]) = arena.deadly().field(troops);
    game.answer(cast(mage, BLAST, 2, target));
    assert_told(&game, &["Unit 0 miscasts: Maw of the Void | The maw closes, loses 2 wounds"]);
}
