//! Characteristics, dice, measuring and tests.

use super::prelude::*;
use crate::rules::Who;

/// CORE-STATS.
#[test]
fn a_characteristic_can_pass_ten_but_stops_at_nought() {
    let (mut game, [unit, _]) = Arena::at(RemainingMoves).field([infantry(5), onlookers()]);
    game.referee(Act::Adjust { unit, stat: Stat::WS, by: 9 });
    game.referee(Act::Adjust { unit, stat: Stat::I, by: -9 });
    assert_eq!([Stat::WS, Stat::I].map(|stat| game.stat(unit, stat)), [12, 0]);
    assert!(game.unit(unit).is_on_table());
}

/// CORE-STATS.
#[test]
fn no_strength_toughness_or_wounds_is_death() {
    for stat in [Stat::S, Stat::T, Stat::W] {
        let (mut game, [unit, _]) = Arena::at(RemainingMoves).field([hero(), onlookers()]);
        game.referee(Act::Adjust { unit, stat, by: -2 });
        assert!(game.unit(unit).is_on_table());
        game.referee(Act::Adjust { unit, stat, by: -1 });
        assert_eq!(game.unit(unit).placement.whereabouts, Whereabouts::Gone(Fate::Slain), "{stat}");
    }
}

/// CORE-DICE.
#[test]
fn a_d3_is_half_a_d6_rounded_up_before_anything_is_added() {
    let arena = Arena::at(RemainingMoves).pin(Referee, 1..=6);
    let (mut game, _) = arena.field([infantry(5), onlookers()]);
    for _ in 0..6 {
        game.referee(Act::Roll("D3+1".parse().unwrap()));
    }
    let scores: Vec<_> = game.rolls(Referee).iter().map(|roll| roll.score).collect();
    assert_eq!(scores, [2, 2, 3, 3, 4, 4]);
}

/// CORE-DICE, SR-VETERAN, CHAR-BSB.
#[test]
fn a_roll_with_two_claims_to_a_re_roll_is_rolled_again_once_and_whole() {
    let (game, [unit, ..]) = Arena::at(Rally).pin(RallyTest, [2, 6, 5, 5, 1, 1]).field([
        infantry(5).special(Special::Veteran).fleeing(),
        hero().battle_standard().red(6.0, 0.0),
        onlookers(),
    ]);
    let dice: Vec<_> = game.rolls(RallyTest).iter().map(|roll| roll.dice.clone()).collect();
    assert_eq!(dice, [[2, 6], [5, 5]]);
    assert!(game.unit(unit).conditions.fleeing);
}

/// CORE-MEASURE.
#[test]
fn distances_run_from_edge_to_edge() {
    let in_range = |y| {
        let troops = [shooters(5, Pistol), infantry(25).blue(0.0, y)];
        let (game, [unit, target]) = Arena::at(Shooting).field(troops);
        game.allows(shot(unit, target))
    };
    assert_eq!([12.0, 12.1].map(in_range), [true, false]);
}

/// CORE-MEASURE, REACT-FLEE.
#[test]
fn directly_away_follows_the_line_between_two_centres() {
    let troops = [infantry(5), infantry(5).blue(5.0, 5.0 - BASE)];
    let (mut game, [unit, target]) = Arena::at(DeclareCharges).always(Flee, 3).field(troops);
    game.answer(Answer::Charge { unit, target });
    game.answer(Answer::React(Reaction::Flee));
    assert!((game.unit(target).placement.pose.facing.in_degrees() - 45.0).abs() < 0.1);
}

/// TEST-LD.
#[test]
fn a_leadership_test_passes_on_the_value_or_a_natural_two_and_never_on_twelve() {
    let rallies = |leadership, dice: [u8; 2]| {
        let band = infantry(5).stat(Stat::Ld, leadership).fleeing();
        let (game, [unit, _]) = Arena::at(Rally).pin(RallyTest, dice).field([band, onlookers()]);
        !game.unit(unit).conditions.fleeing
    };
    assert!(rallies(6, [3, 3]) && !rallies(6, [3, 4]));
    assert!(rallies(1, [1, 1]) && !rallies(1, [1, 2]));
    assert!(!rallies(12, [6, 6]));
}

/// FORM-CLOSE.
#[test]
fn models_stand_base_to_base_and_only_the_rear_rank_is_short() {
    let (game, [unit, _]) = Arena::at(RemainingMoves).field([infantry(12), onlookers()]);
    let (places, size) = (game.unit(unit).places(), game.unit(unit).size());
    assert_eq!([0, 1, 2].map(|rank| places.iter().filter(|it| it.rank == rank).count()), [5, 5, 2]);
    assert!(size.distance((5.0 * BASE, 3.0 * BASE).into()) < 1e-9);
    assert!(places.iter().all(|place| place.who == Who::Trooper));
}

/// FORM-CLOSE, MOVE-REFORM.
#[test]
fn a_unit_reforms_into_the_formations_that_it_lists_and_no_others() {
    let adaptable = infantry(10).profile(|it| it.formations = vec![FormationKind::Skirmish]);
    let (mut game, [unit, _]) = Arena::at(RemainingMoves).field([adaptable, onlookers()]);
    let adopt = |formation| Leg::Adopt { formation, facing: Facing::NORTH, files: 5 };
    assert_eq!(game.refusal(order(unit, &[adopt(FormationKind::OpenOrder)])), rule::FORM_CLOSE);
    let and_on = [adopt(FormationKind::Skirmish), Leg::Advance(1.0)];
    assert_eq!(game.refusal(order(unit, &and_on)), rule::MOVE_REFORM);
    game.answer(order(unit, &[adopt(FormationKind::Skirmish)]));
    assert!(game.unit(unit).skirmishes());
    game.reach(Red, RemainingMoves);
    game.answer(order(unit, &[adopt(FormationKind::CloseOrder)]));
    assert_at(&game, unit, (0.0, 0.0), 0.0);
    assert!(game.unit(unit).has_flanks());
}

/// GAME-TABLE.
#[test]
fn larger_armies_need_a_larger_table() {
    let has_room = |points: u16, table| {
        let army = hero().profile(|it| it.points = points);
        let (game, _) = Arena::new().terms(|terms| terms.table = table).field([army, onlookers()]);
        game.battle.scenario().has_room()
    };
    for (points, (width, depth)) in
        [(1000, (44.0, 30.0)), (1001, (60.0, 44.0)), (3000, (60.0, 44.0)), (3001, (90.0, 44.0))]
    {
        assert!(has_room(points, (width, depth)), "{points}");
        assert!(!has_room(points, (width - 1.0, depth)) && !has_room(points, (width, depth - 1.0)));
    }
}
