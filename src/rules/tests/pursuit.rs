//! What follows a break test: giving ground, following up and pursuing.

mod buildings;
mod giving;

use super::prelude::*;
use crate::rules::Aftermath::{FollowUp, Overrun, Pursue, Restrain};

const GIVES_GROUND: [u8; 2] = [1, 1];
const FALLS_BACK: [u8; 2] = [3, 4];
const BREAKS: [u8; 2] = [6, 6];

/// Nobody hits, so that the winners below win by their numbers alone.
fn losing(break_test: [u8; 2]) -> Arena {
    Arena::at(Combat).always(ToHit, 1).pin(BreakTest, break_test).always(PanicTest, 1)
}

fn winners() -> Troop {
    infantry(20).red(0.0, 0.0)
}

fn losers() -> Troop {
    infantry(10).blue(0.0, 0.0)
}

fn then(game: &mut Game, aftermath: Aftermath) {
    game.answer(Answer::Aftermath(aftermath));
}

/// The losers flee 7", and the winners pursue by these dice.
fn chase<const N: usize>(dice: [u8; 2], troops: [Troop; N]) -> (Game, [Id; N]) {
    let (mut game, ids) = losing(BREAKS).pin(Flee, [3, 4]).pin(Pursuit, dice).field(troops);
    then(&mut game, Pursue(ids[1]));
    (game, ids)
}

/// FLEE-GIVE, PURSUE-FOLLOW.
#[test]
fn following_up_keeps_the_melee_going_two_inches_further_on() {
    let (mut game, [red, blue]) = losing(GIVES_GROUND).field([winners(), losers()]);
    then(&mut game, FollowUp(blue));
    assert_at(&game, blue, (0.0, 2.0), 180.0);
    assert_at(&game, red, (0.0, 2.0), 0.0);
    assert_eq!(game.unit(red).engagement.contacts, [Contact { enemy: blue, face: Face::Front }]);
    assert_eq!(game.rolls(BreakTest).len(), 1);
}

/// PURSUE-FOLLOW.
#[test]
fn a_unit_that_won_with_its_back_turned_may_face_about_to_follow_up() {
    for (answer, face) in [(Answer::Agree, Face::Front), (Answer::Done, Face::Rear)] {
        let about = infantry(20).command(&[Officer::Standard]).red(0.0, -4.0 * BASE).facing(180.0);
        let (mut game, [red, blue]) =
            losing(GIVES_GROUND).field([about, infantry(4).files(4).blue(0.0, 0.0)]);
        then(&mut game, FollowUp(blue));
        game.answer(answer);
        assert!((game.unit(red).centre().y - (2.0 - 2.0 * BASE)).abs() < 0.01);
        assert_eq!(game.unit(red).engagement.contacts, [Contact { enemy: blue, face }]);
    }
}

/// FLEE-GIVE.
#[test]
fn giving_ground_stops_at_terrain_but_not_at_the_terrain_that_it_stands_in() {
    for (field_at, given) in [(2.0 * BASE + 2.0, 1.0), (2.0 * BASE + 0.5, 2.0)] {
        let arena = losing(GIVES_GROUND).terrain(TerrainKind::Field, (0.0, field_at), (8.0, 2.0));
        let (mut game, [_, blue]) = arena.field([winners(), losers()]);
        then(&mut game, FollowUp(blue));
        assert_at(&game, blue, (0.0, given), 180.0);
    }
}

/// PURSUE-RESTRAIN, PURSUE-MOVE.
#[test]
fn a_unit_that_fails_to_restrain_still_names_its_quarry() {
    let arena = losing(BREAKS).pin(BreakTest, BREAKS).pin(RestraintTest, [6, 6]);
    let (mut game, [_, left, right]) = arena.field([
        infantry(40).files(10),
        infantry(3).blue(-4.0, 0.0),
        infantry(3).blue(4.0, 0.0),
    ]);
    game.waive();
    then(&mut game, Restrain);
    assert_eq!(game.options(), [Pursue(left), Pursue(right)].map(Answer::Aftermath));
}

/// FLEE-GIVE.
#[test]
fn giving_ground_stops_at_friends_and_an_inch_from_other_enemies() {
    let behind = 2.0 * BASE + 1.5;
    for (other, given) in
        [(losers().blue(0.0, behind), 1.5), (infantry(5).red(0.0, behind).facing(180.0), 0.5)]
    {
        let (mut game, [_, blue, _]) = losing(GIVES_GROUND).field([winners(), losers(), other]);
        then(&mut game, FollowUp(blue));
        assert_at(&game, blue, (0.0, given), 180.0);
    }
}

/// FLEE-GIVE.
#[test]
fn a_unit_with_no_room_to_give_stays_locked_and_one_at_the_edge_is_lost() {
    let wall =
        losing(GIVES_GROUND).terrain(TerrainKind::Building, (0.0, 2.0 * BASE + 1.0), (8.0, 2.0));
    let (mut game, [red, blue]) = wall.field([winners(), losers()]);
    then(&mut game, FollowUp(blue));
    assert!(game.unit(red).is_engaged());
    assert_never!(game, What::Moved { .. });
    let (mut game, [_, blue]) =
        losing(GIVES_GROUND).field([winners().red(0.0, 21.0), losers().blue(0.0, 21.0)]);
    then(&mut game, FollowUp(blue));
    assert_eq!(game.unit(blue).placement.whereabouts, Whereabouts::Gone(Fate::FledTheField));
}

/// PURSUE-RESTRAIN.
#[test]
fn restraint_earns_a_reform_and_its_failure_forces_the_pursuit() {
    let restraining = |dice| {
        let arena = losing(BREAKS).pin(RestraintTest, dice).always(Flee, 6).always(Pursuit, 2);
        let (mut game, [red, _]) = arena.field([winners(), losers()]);
        assert!(game.rolls(Flee).is_empty(), "the winners choose before the losers roll");
        then(&mut game, Restrain);
        (game, red)
    };
    let (game, red) = restraining([3, 4]);
    assert_at(&game, red, (0.0, 0.0), 0.0);
    assert_eq!(game.prompt().map(|prompt| &prompt.ask), Some(&Ask::Reform { unit: red }));
    let (game, red) = restraining([4, 4]);
    assert_at(&game, red, (0.0, 4.0), 0.0);
}

/// PURSUE-MOVE, MOVE-1INCH.
#[test]
fn a_pursuer_that_rolls_as_high_as_its_quarry_destroys_it() {
    let (game, [_, blue]) = chase([3, 4], [winners(), losers()]);
    assert_eq!(game.unit(blue).placement.whereabouts, Whereabouts::Gone(Fate::RunDown));
    let (game, [red, blue]) = chase([3, 3], [winners(), losers()]);
    assert!(game.unit(blue).conditions.fleeing && game.unit(blue).is_on_table());
    assert_at(&game, red, (0.0, 6.0), 0.0);
}

/// FLEE-FBIGO, PURSUE-MOVE.
#[test]
fn a_unit_caught_falling_back_fights_on_against_a_charge() {
    let arena = losing(FALLS_BACK).pin(Flee, [2, 4]).pin(Pursuit, [3, 3]);
    let (mut game, [red, blue]) = arena.field([winners(), losers()]);
    then(&mut game, Pursue(blue));
    assert_eq!(game.prompt().map(|prompt| &prompt.ask), Some(&Ask::Reform { unit: blue }));
    game.answer(Answer::Done);
    assert_at(&game, blue, (0.0, 4.0), 180.0);
    assert!(game.unit(blue).is_engaged() && !game.unit(blue).conditions.fleeing);
    assert_eq!(game.rolls(BreakTest).len(), 1);
    game.reach(Blue, StartOfTurn);
    assert!(game.unit(red).deeds.charged.is_some_and(|it| (it.target, it.inches) == (blue, 4)));
}

/// PURSUE-RESTRAIN.
#[test]
fn a_winner_that_still_touches_an_enemy_stays() {
    let wall = losing(BREAKS)
        .pin(BreakTest, GIVES_GROUND)
        .terrain(TerrainKind::Building, (5.0, BASE + 1.0), (4.0, 2.0))
        .always(Flee, 3);
    let (mut game, [red, left, right]) = wall.field([
        infantry(40).files(10).red(0.0, 0.0),
        infantry(5).blue(-4.0, 0.0),
        infantry(5).blue(4.0, 0.0),
    ]);
    then(&mut game, Pursue(left));
    assert_eq!(game.unit(red).engagement.contacts, [Contact { enemy: right, face: Face::Front }]);
    assert!(game.unit(left).conditions.fleeing && game.rolls(Pursuit).is_empty());
}

/// The winners, here, kill their only enemy outright and overrun by 8".
fn overrun<const N: usize>(arena: Arena, troops: [Troop; N]) -> (Game, [Id; N]) {
    let arena = arena.pin(ToHit, [6; 10]).always(ToWound, 6).always(PanicTest, 1);
    let (mut game, ids) = arena.pin(Pursuit, [4, 4]).field(troops);
    if game.options().contains(&Answer::Fight(ids[0])) {
        game.answer(Answer::Fight(ids[0]));
    }
    then(&mut game, Overrun);
    (game, ids)
}

fn doomed() -> Troop {
    infantry(1).blue(0.0, 0.0)
}

/// PURSUE-OVERRUN, PURSUE-CONTACT.
#[test]
fn an_overrun_goes_straight_ahead_until_friends_or_walls_halt_it() {
    let (game, [red, ..]) = overrun(Arena::at(Combat), [winners(), doomed(), onlookers()]);
    assert_at(&game, red, (0.0, 8.0), 0.0);
    let friends = infantry(5).red(1.0, 5.0);
    let (game, [red, ..]) = overrun(Arena::at(Combat), [winners(), doomed(), friends]);
    assert_at(&game, red, (0.0, 5.0 - BASE), 0.0);
    let wall = Arena::at(Combat).terrain(TerrainKind::Building, (0.0, 6.0), (2.0, 2.0));
    let (game, [red, _]) = overrun(wall, [winners(), doomed()]);
    assert_at(&game, red, (0.0, 5.0), 0.0);
}

/// PURSUE-OVERRUN.
#[test]
fn an_overrun_that_meets_nobody_may_end_in_a_reform() {
    for (dice, reforms) in [([3, 4], true), ([4, 4], false)] {
        let arena = Arena::at(Combat).pin(LeadershipTest, dice);
        let (game, [unit, ..]) = overrun(arena, [winners(), doomed(), onlookers()]);
        assert_eq!(game.prompt().is_some_and(|it| it.ask == Ask::Reform { unit }), reforms);
    }
    let (game, _) = overrun(Arena::at(Combat), [winners(), doomed(), losers().blue(0.0, 6.0)]);
    assert!(game.rolls(LeadershipTest).is_empty());
}

/// SR-HATRED, PURSUE-MOVE.
#[test]
fn catching_a_unit_that_fell_back_does_not_renew_hatred() {
    let arena = losing(FALLS_BACK).pin(Flee, [2, 4]).pin(Pursuit, [3, 3]).always(BreakTest, 1);
    let (mut game, [red, blue]) = arena.field([winners().special(Special::Hatred), losers()]);
    game.reach(Blue, Combat);
    assert_saw!(game, What::Moved { gait: Gait::Pursue, .. });
    assert_eq!(game.rollers(ToHit), [red, red, blue, red, blue]);
}

/// BREAK-TEST, FLEE-MOVE.
#[test]
fn a_die_picks_which_of_two_equal_enemies_a_loser_runs_from() {
    let way = |die| {
        let arena = losing(BREAKS).pin(RandomChoice, [die]).always(Flee, 6).always(Pursuit, 1);
        let (mut game, [.., blue]) = arena.field([
            winners().red(-2.5 * BASE, 0.0),
            winners().red(2.5 * BASE, 0.0),
            losers().files(10),
        ]);
        game.finish(Combat);
        game.unit(blue).centre().x.signum()
    };
    assert_eq!([1, 2].map(way), [1.0, -1.0]);
}

/// CHAR-LONE.
#[test]
fn a_lone_character_may_dodge_its_own_pursuer_but_not_towards_another_enemy() {
    let arena = losing(FALLS_BACK).pin(Flee, [2, 4]).pin(Pursuit, [6, 6]);
    let troops = [infantry(2), infantry(5).red(12.0, 4.0), hero().stat(Stat::Ld, 7).blue(0.0, 0.0)];
    let (mut game, [.., lord]) = arena.field(troops);
    then(&mut game, Pursue(lord));
    assert_eq!(game.options(), [Answer::Side(Face::Left), Answer::Done]);
}

/// PURSUE-CONTACT.
#[test]
fn meeting_a_fresh_enemy_is_a_charge_that_is_fought_next_turn() {
    let slanting = losers().blue(1.0, 6.0).facing(200.0);
    let (game, [red, _, next]) = overrun(Arena::at(Combat), [winners(), doomed(), slanting]);
    assert_eq!(game.unit(red).placement.pose.facing.in_degrees(), 20.0);
    assert!(gap(&game, red, next).abs() < 0.01);
    assert_eq!(game.unit(red).deeds.pursued_into.map(|it| it.target), Some(next));
    assert_never!(game, What::MeleeBegan { ref units } if units.contains(&next));
}

/// PURSUE-CONTACT.
#[test]
fn meeting_a_melee_not_yet_fought_joins_it_now_and_then_reforms_with_no_test() {
    let arena = Arena::at(Combat).pin(BreakTest, BREAKS).always(Flee, 6);
    let (engaged, friends) = (losers().blue(0.0, 8.0).facing(0.0), infantry(20).red(0.0, 8.0));
    let (mut game, [red, _, next, _]) =
        overrun(arena, [winners(), doomed(), engaged, friends.facing(180.0)]);
    assert_saw!(game, What::Struck { unit, target, .. } if (unit, target) == (red, next));
    assert!(game.unit(red).deeds.charged.is_some_and(|it| it.face == Face::Rear));
    assert!(
        game.prompt()
            .is_some_and(|it| !matches!(it.ask, Ask::Choose { about, .. } if about == Some(red)))
    );
    while game.prompt().is_some_and(|it| it.ask != Ask::Reform { unit: red }) {
        game.pass();
    }
    assert!(game.prompt().is_some() && game.rolls(RestraintTest).is_empty());
    assert_eq!(game.rollers(Pursuit).iter().filter(|&&it| it == red).count(), 1);
}

/// PURSUE-CONTACT, MOVE-RESERVE.
#[test]
fn a_pursuer_that_leaves_the_table_returns_there_next_turn_and_cannot_march() {
    let (mut game, [red, ..]) =
        chase([4, 4], [winners().red(3.0, 19.0), losers().blue(3.0, 19.0), onlookers()]);
    assert_eq!(game.unit(red).placement.whereabouts, Whereabouts::InReserve);
    game.reach(Red, CompulsoryMoves);
    assert_at(&game, red, (3.0, 24.0 - 4.0 * BASE), 180.0);
    game.reach(Red, RemainingMoves);
    let advance = |inches| Answer::Move { unit: red, legs: vec![Leg::Advance(inches)] };
    assert!(game.allows(advance(4.0)) && !game.allows(advance(4.1)));
}

/// CHAR-LONE, TEST-CHAR.
#[test]
fn a_lone_character_dodges_a_pursuer_on_its_initiative_or_less_and_never_on_a_six() {
    let dodges = |initiative, die| {
        let bystander = hero().stat(Stat::I, initiative).blue(2.0, 5.0);
        let arena = Arena::at(Combat).pin(CharacteristicTest, [die]);
        let (mut game, [red, _, lord]) = overrun(arena, [winners(), doomed(), bystander]);
        game.answer(Answer::Side(Face::Right));
        let dodged = !game.unit(lord).is_engaged();
        assert_eq!(
            dodged,
            game.unit(red).placement.pose.at.vector().y > 7.9,
            "{:#?}",
            game.story()
        );
        dodged
    };
    assert_eq!([dodges(3, 3), dodges(3, 4)], [true, false]);
    assert_eq!(
        [dodges(9, 5), dodges(9, 6), dodges(1, 1), dodges(0, 1)],
        [true, false, true, false]
    );
}

/// CHAR-LONE.
#[test]
fn a_lone_character_picks_the_way_to_dodge_or_stands_its_ground() {
    let ends = [Answer::Side(Face::Left), Answer::Side(Face::Right), Answer::Done].map(|answer| {
        let arena = Arena::at(Combat).pin(CharacteristicTest, [1]);
        let nimble = hero().stat(Stat::M, 5).blue(0.0, 5.0);
        let (mut game, [.., lord]) = overrun(arena, [winners(), doomed(), nimble]);
        game.answer(answer);
        (game.unit(lord).centre().x.round(), game.unit(lord).is_engaged())
    });
    assert_eq!(ends, [(-4.0, false), (4.0, false), (0.0, true)]);
}

/// PURSUE-CONTACT.
#[test]
fn a_pursuer_that_would_clip_a_fresh_enemy_wheels_to_bring_more_models_to_bear() {
    let arena = murderous(Combat).always(Pursuit, 6);
    let (mut game, [unit, _, fresh]) = arena.field([
        infantry(10),
        infantry(1).stat(Stat::A, 0).blue(0.0, 0.0),
        infantry(10).blue(4.5, 8.0),
    ]);
    then(&mut game, Overrun);
    assert!(game.unit(unit).is_engaged());
    assert!((game.unit(unit).centre().x - game.unit(fresh).centre().x).abs() < 1.5);
}
