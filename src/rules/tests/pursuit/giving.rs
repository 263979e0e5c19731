//! Giving ground to several enemies, and what Drilled troops and war machines make of it.

use super::{FollowUp, GIVES_GROUND, Restrain, losers, losing, then, winners};
use crate::rules::tests::prelude::*;

const DIAGONAL: f64 = std::f64::consts::SQRT_2;

/// On a flank of the losers: to the west for a `hand` of -1.
fn flankers(hand: f64) -> Troop {
    infantry(5).red(hand * 2.5 * BASE, 2.6 * BASE).facing(-90.0 * hand)
}

fn deep() -> Troop {
    infantry(25).blue(0.0, 0.0)
}

/// FLEE-GIVE.
#[test]
fn fought_in_front_and_flank_it_goes_diagonally_and_leaves_both() {
    let arena = losing(GIVES_GROUND).always(RestraintTest, 1);
    let (mut game, [.., blue]) = arena.field([winners(), flankers(-1.0), deep()]);
    game.waive();
    then(&mut game, Restrain);
    then(&mut game, Restrain);
    assert_at(&game, blue, (DIAGONAL, DIAGONAL), 180.0);
    assert!(!game.unit(blue).is_engaged());
}

/// FLEE-GIVE, PURSUE-FOLLOW.
#[test]
fn both_winners_can_follow_it_there() {
    let (mut game, [front, flank, blue]) =
        losing(GIVES_GROUND).field([winners(), flankers(-1.0), deep()]);
    game.finish(Combat);
    let enemies: Vec<_> = game.unit(blue).engagement.contacts.iter().map(|it| it.enemy).collect();
    assert_eq!(enemies, [front, flank]);
    assert_at(&game, front, (DIAGONAL, DIAGONAL), 0.0);
}

/// FLEE-GIVE.
#[test]
fn a_unit_that_could_not_leave_every_enemy_does_not_move() {
    let (mut game, [.., blue]) =
        losing(GIVES_GROUND).field([winners(), flankers(-1.0), flankers(1.0), deep()]);
    game.finish(Combat);
    assert_eq!(game.retreats(), [Retreat::GiveGround]);
    assert_eq!(game.unit(blue).engagement.contacts.len(), 3);
    assert_never!(game, What::Moved { .. });
}

/// SR-DRILLED, FLEE-GIVE.
#[test]
fn drilled_troops_may_redress_first_and_so_stay_on_the_table() {
    let y = 24.0 - 2.0 - 1.5 * BASE;
    for (files, stays) in [(Some(10), true), (None, false)] {
        let troops = [winners().red(0.0, y), losers().special(Special::Drilled).blue(0.0, y)];
        let (mut game, [_, blue]) = losing(GIVES_GROUND).field(troops);
        then(&mut game, FollowUp(blue));
        assert_eq!((game.topic(), game.asked()), (Some(Topic::Redress), Some(Blue)));
        game.answer(files.map_or(Answer::Done, |files| order(blue, &[Leg::Redress(files)])));
        assert_eq!(game.unit(blue).is_on_table(), stays);
    }
}

/// SR-DRILLED, PURSUE-FOLLOW.
#[test]
fn drilled_troops_may_redress_before_they_follow_up() {
    let (mut game, [red, blue]) =
        losing(GIVES_GROUND).field([winners().special(Special::Drilled), losers()]);
    then(&mut game, FollowUp(blue));
    assert!(!game.allows(order(red, &[Leg::Redress(11)])));
    game.answer(order(red, &[Leg::Redress(10)]));
    assert!(game.unit(red).formation.files == 10 && game.unit(red).is_engaged());
}

/// WM-CREW, PURSUE-FOLLOW.
#[test]
fn a_war_machine_may_follow_up_but_never_pursues() {
    let options = |break_test| {
        let arena = Arena::at(Combat).pin(ToHit, [6]).always(ToHit, 1).deadly();
        let crew = war_machine(Cannon).stat(Stat::I, 5);
        let (game, _) = arena.pin(BreakTest, break_test).field([crew, infantry(2).blue(0.0, 0.0)]);
        assert_eq!(game.rolls(BreakTest).len(), 1);
        game.options().to_vec()
    };
    assert_eq!(options(GIVES_GROUND), [FollowUp(FOE), Restrain].map(Answer::Aftermath));
    assert_eq!(options([6, 6]), []);
}

/// SR-STUPIDITY, FLEE-GIVE.
#[test]
fn a_unit_in_a_stupor_cannot_give_ground() {
    let arena = Arena::at(StartOfTurn).always(LeadershipTest, 6).always(ChargeRange, 6);
    let (mut game, [dolts, unit]) = arena
        .always(ToHit, 1)
        .always(BreakTest, 1)
        .field([infantry(5).special(Special::Stupidity), infantry(20).blue(0.0, 5.0)]);
    game.reach(Blue, DeclareCharges);
    game.answer(Answer::Charge { unit, target: dolts });
    game.finish(Combat);
    assert_eq!(game.retreats(), [Retreat::GiveGround]);
    assert_at(&game, dolts, (0.0, 0.0), 0.0);
    assert!(game.unit(dolts).is_engaged());
}
