//! Shimmering Dragon.

use super::*;

/// A dragon has appeared 3" north of its wizard, and waits to be told where to fly.
fn conjured<const N: usize>(arena: Arena, tier: u8, troops: [Troop; N]) -> (Game, [Id; N]) {
    let (mut game, ids) = arena.always(Flee, 1).always(RallyTest, 6).field(troops);
    game.answer(formulate(ids[0], DRAGON, tier, disc(0.0, 3.0, 3.0)));
    (game, ids)
}

fn fly(y: f64) -> Answer {
    Answer::Fly((0.0, y).into())
}

/// A dragon that stayed where it appeared may now charge, over a bystander, a unit this far north.
fn hovering(arena: Arena, tier: u8, y: f64) -> (Game, Id, Id) {
    let troops = [archmage(DRAGON), infantry(5).blue(0.0, 8.0), infantry(5).blue(0.0, y)];
    let (mut game, [_, bystander, target]) = conjured(arena.always(PanicTest, 1), tier, troops);
    game.reach(Red, DeclareCharges);
    (game, bystander, target)
}

/// ILLU-DRAGON.
#[test]
fn it_flies_sixteen_inches_and_tests_all_beneath_it_who_cause_no_fear() {
    for tier in TIERS {
        let (mut game, [_, friend, foe, ..]) = conjured(
            sure(Shooting, tier).always(PanicTest, 1),
            tier,
            [
                archmage(DRAGON),
                infantry(5).red(0.0, 7.0),
                infantry(5).blue(0.0, 10.0),
                infantry(5).special(Special::Fear).blue(0.0, 13.0),
                infantry(5).blue(4.1, 15.0),
            ],
        );
        assert_eq!(game.refusal(fly(19.1)), rule::WIND_FORMULATION);
        game.answer(fly(19.0));
        assert_eq!(game.rollers(PanicTest), [friend, foe]);
        assert_eq!(game.forms(), Vec::from_iter((tier > 1).then(|| disc(0.0, 19.0, 3.0))));
    }
}

/// ILLU-DRAGON.
#[test]
fn those_who_fled_from_it_rally_without_a_test_once_it_is_gone() {
    for tier in TIERS {
        let troops = [archmage(DRAGON), infantry(10).lost(5).blue(0.0, 8.0)];
        let (mut game, [_, foe]) =
            conjured(sure(Shooting, tier).always(PanicTest, 6), tier, troops);
        game.answer(fly(19.0));
        assert!(game.unit(foe).conditions.fleeing);
        game.reach(Blue, Rally);
        assert_eq!(game.unit(foe).conditions.fleeing, tier > 1);
        if tier > 1 {
            game.reach(Red, Winds);
            game.answer(Answer::Release(game.effect()));
            game.reach(Blue, Rally);
            assert!(!game.unit(foe).conditions.fleeing && game.rolls(RallyTest).len() == 1);
        }
    }
}

/// ILLU-DRAGON.
#[test]
fn a_charge_that_arrives_ends_it_and_at_the_third_tier_tests_those_passed_over() {
    for tier in [2, 3] {
        let arena = sure(Shooting, tier).always(TerrorTest, 1).always(ChargeRange, 1);
        let (mut game, bystander, target) = hovering(arena, tier, 16.5);
        game.answer(Answer::Pick(target));
        assert_eq!((game.rollers(TerrorTest), game.forms()), (vec![target], vec![]));
        assert_eq!(game.rollers(PanicTest), Vec::from_iter((tier == 3).then_some(bystander)));
        assert!(!game.unit(target).is_engaged());
    }
}

/// ILLU-DRAGON, SR-TERROR.
#[test]
fn a_unit_that_flees_in_terror_and_is_caught_is_unharmed_and_rallies() {
    let arena = sure(Shooting, 2).always(TerrorTest, 6).always(ChargeRange, 6);
    let (mut game, _, target) = hovering(arena, 2, 14.0);
    game.answer(Answer::Pick(target));
    assert!(game.unit(target).conditions.fleeing && game.forms().is_empty());
    game.reach(Blue, Rally);
    assert!(game.unit(target).is_on_table() && !game.unit(target).conditions.fleeing);
}

/// WIND-EDGE-DRAGON.
#[test]
fn a_failed_charge_moves_it_by_the_roll_alone_and_with_no_target_it_stays() {
    let arena = || sure(Shooting, 2).always(TerrorTest, 1).always(ChargeRange, 1);
    let (mut game, _, target) = hovering(arena(), 2, 16.6);
    game.answer(Answer::Pick(target));
    assert_eq!(game.forms(), [disc(0.0, 5.0, 3.0)]);

    let (mut game, _) = conjured(arena(), 2, [archmage(DRAGON), onlookers()]);
    game.reach(Red, DeclareCharges);
    assert_eq!((game.prompt(), game.forms()), (None, vec![disc(0.0, 3.0, 3.0)]));
}

/// ILLU-DRAGON, ILLU-ROBE.
#[test]
fn it_cannot_charge_what_nobody_can_see() {
    let troops = [archmage(DRAGON), archmage(ROBE).blue(0.0, 12.0), infantry(5).blue(9.0, 12.0)];
    let (mut game, [_, robed, plain]) = conjured(sure(Shooting, 2), 2, troops);
    game.reach(Blue, Conjuration);
    game.answer(cast(robed, ROBE, 2, robed));
    game.reach(Red, DeclareCharges);
    assert_eq!(game.options(), [Answer::Done, Answer::Pick(plain)]);
}
