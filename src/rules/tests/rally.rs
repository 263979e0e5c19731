//! Leadership tests and rallying.

use super::prelude::*;

fn routed(troop: Troop) -> Troop {
    troop.red(0.0, 0.0).facing(180.0).fleeing()
}

/// The total that the first troop needs to rally.
fn needs<const N: usize>(troops: [Troop; N]) -> i16 {
    let (mut game, _) = Arena::at(Rally).field(troops);
    if game.topic() == Some(Topic::Order) {
        game.answer(Answer::Pick(Id(0)));
    }
    game.goals(RallyTest)[0]
}

/// RALLY-TEST, CMD-MUSICIAN.
#[test]
fn rallying_is_harder_under_half_strength_and_takes_a_double_one_under_a_quarter() {
    let after = |lost| needs([routed(infantry(20).lost(lost)), onlookers()]);
    assert_eq!([10, 11, 15, 16].map(after), [7, 6, 6, 2]);
    let band = |lost| routed(infantry(20).command(&[Officer::Musician]).lost(lost));
    assert_eq!([0, 16].map(|lost| needs([band(lost), onlookers()])), [8, 2]);
}

/// CHAR-GENERAL, TEST-LD.
#[test]
fn a_general_lends_leadership_within_twelve_inches_unless_fleeing() {
    let general = |y| hero().general().stat(Stat::Ld, 9).red(0.0, y);
    let near = |lender| needs([routed(infantry(5)), lender, onlookers()]);
    assert_eq!([general(-12.0), general(-12.1), general(-6.0).fleeing()].map(near), [9, 7, 7]);
    assert_eq!(near(hero().stat(Stat::Ld, 8).red(0.0, -3.0)), 7, "only the general lends it");
    assert_eq!(near(hero().stat(Stat::Ld, 8).joining(0)), 8, "a unit uses its best");
}

/// RALLY-EFFECT.
#[test]
fn a_rallied_unit_turns_about_may_move_but_not_charge_and_shoots_as_if_moved() {
    let (mut game, [unit, target]) = Arena::at(Rally)
        .pin(RallyTest, [3, 4])
        .field([routed(shooters(5, Longbow)), infantry(5).blue(0.0, 6.0)]);
    assert_eq!(game.prompt().unwrap().ask, Ask::Reform { unit });
    assert_eq!(
        (game.unit(unit).conditions.fleeing, game.unit(unit).placement.pose.facing),
        (false, Facing::NORTH)
    );
    game.reach(Red, DeclareCharges);
    assert!(!game.allows(Answer::Charge { unit, target }));
    game.reach(Red, RemainingMoves);
    assert!(game.allows(Answer::Move { unit, legs: vec![Leg::Advance(1.0)] }));
    game.reach(Red, Shooting);
    game.answer(shot(unit, target));
    assert_eq!(game.needs(ToHit), [(5, 5)]);
}

/// RALLY-TEST, FLEE-MOVE.
#[test]
fn only_the_active_side_tests_and_a_unit_that_fails_runs_on() {
    let (mut game, [unit, _]) = Arena::at(Rally)
        .pin(RallyTest, [4, 4])
        .pin(Flee, [2, 3])
        .field([routed(infantry(5)), onlookers().fleeing()]);
    game.finish(RemainingMoves);
    assert_eq!(game.rollers(RallyTest), [unit]);
    assert_eq!(game.unit(unit).placement.pose, Pose::new((0.0, -5.0), Facing::SOUTH));
}

/// CMD-MUSICIAN.
#[test]
fn a_musician_adds_nothing_past_ten_even_where_a_penalty_follows() {
    let remnant = infantry(10).stat(Stat::Ld, 10).command(&[Officer::Musician]).lost(6).fleeing();
    let (mut game, _) = Arena::at(Rally).field([remnant, onlookers()]);
    game.finish(Rally);
    assert_eq!(game.goals(RallyTest), [9]);
}

/// RALLY-EFFECT, MOVE-REFORM.
#[test]
fn skirmishers_who_rally_may_take_another_formation_that_they_know() {
    let scouts = infantry(10).formed(FormationKind::Skirmish);
    let versatile = scouts.clone().profile(|it| it.formations = vec![FormationKind::OpenOrder]);
    let reforms = |troop| {
        let (game, _) = Arena::at(Rally).always(RallyTest, 1).field([routed(troop), onlookers()]);
        game.prompt().is_some_and(|it| matches!(it.ask, Ask::Reform { .. }))
    };
    assert_eq!([scouts, versatile].map(reforms), [false, true]);
}
