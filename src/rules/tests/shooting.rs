//! The Shooting phase.

use super::prelude::*;

/// The shots of a red unit at the origin on a blue one this far off, and what each needs.
fn shots(arena: Arena, shooters: Troop, distance: f64) -> Vec<(usize, u8)> {
    let (mut game, [unit, target]) =
        arena.field([shooters.red(0.0, 0.0), infantry(20).blue(0.0, distance)]);
    game.answer(shot(unit, target));
    game.needs(ToHit)
}

fn misses() -> Arena {
    Arena::at(Shooting).always(ToHit, 1)
}

/// SHOOT-WHO, SHOOT-HIT.
#[test]
fn the_front_rank_shoots_once_a_turn() {
    let (mut game, [unit, target]) = Arena::at(Shooting)
        .pin(ToHit, [4, 4, 3, 1, 1])
        .deadly()
        .field([shooters(10, Crossbow).red(0.0, 0.0), infantry(10).blue(0.0, 9.0)]);
    game.answer(shot(unit, target));
    assert_eq!((game.needs(ToHit), game.unit(target).formation.models), (vec![(5, 4)], 8));
    assert_eq!(game.prompt(), None);
    game.reach(Red, Shooting);
    assert!(game.allows(shot(unit, target)));
}

/// SHOOT-WHO, MOVE-MARCH.
#[test]
fn a_unit_that_marched_charged_or_fled_cannot_shoot() {
    let bows = shooters(5, Longbow).red(0.0, 0.0);
    let may_shoot = |troop: Troop| {
        let (game, [unit, target]) = misses().field([troop, infantry(5).blue(0.0, 9.0)]);
        game.allows(shot(unit, target))
    };
    assert!(!may_shoot(bows.clone().condition(Condition::Marched(true))));
    assert!(!may_shoot(bows.clone().condition(Condition::DeclaredCharge(true))));
    assert!(!may_shoot(bows.fleeing()));
    assert!(may_shoot(shooters(5, Javelin).red(0.0, 0.0).condition(Condition::Marched(true))));
}

/// SHOOT-WHO.
#[test]
fn nobody_shoots_into_a_melee_or_out_of_one_or_beyond_range() {
    let (game, [free, engaged, foe, near, far]) = misses().field([
        shooters(5, Shortbow).red(0.0, 0.0),
        shooters(5, Shortbow).red(-8.0, 9.0),
        infantry(5).blue(-8.0, 9.0),
        infantry(5).blue(9.0, 12.0),
        infantry(5).blue(0.0, 18.1),
    ]);
    assert!(game.allows(shot(free, near)));
    for (unit, target) in [(free, foe), (engaged, far), (free, far), (free, engaged)] {
        assert_eq!(game.refusal(shot(unit, target)), rule::SHOOT_WHO);
    }
}

/// SHOOT-WHO, SHOOT-MODS.
#[test]
fn range_is_measured_model_by_model() {
    let line = shooters(15, Crossbow).files(15);
    assert_eq!(shots(misses(), line, 14.9), [(9, 4), (6, 5)]);
}

/// SHOOT-MODS, SR-PONDEROUS, SR-QUICK-SHOT.
#[test]
fn moving_costs_one_or_two_or_nothing_by_the_weapon() {
    let moved = |troop: Troop| shots(misses(), troop.did(Deed::Moved), 5.0)[0].1;
    assert_eq!([Shortbow, Longbow, Crossbow].map(|it| moved(shooters(5, it))), [4, 5, 6]);
    assert_eq!(moved(shooters(5, Crossbow).special(Special::QuickShot)), 5);
}

/// SHOOT-7PLUS.
#[test]
fn a_shot_that_needs_seven_takes_a_six_and_then_a_four() {
    let arena = Arena::at(Shooting).pin(ToHit, [6, 6, 5, 5, 5]);
    let bows = shooters(5, Crossbow).did(Deed::Moved);
    assert_eq!(shots(arena, bows, 20.0), [(5, 6), (2, 4)]);
}

/// SHOOT-7PLUS.
#[test]
fn a_shot_that_needs_ten_is_not_taken() {
    let bows = shooters(5, Crossbow).stat(Stat::BS, 1).did(Deed::Moved).red(0.0, 0.0);
    let (game, [unit, troops, lone]) =
        misses().field([bows, infantry(5).blue(0.0, 20.0), hero().blue(12.0, 20.0)]);
    assert!(game.allows(shot(unit, troops)));
    assert_eq!(game.refusal(shot(unit, lone)), rule::SHOOT_7PLUS);
}

/// SHOOT-HIT.
#[test]
fn a_ballistic_skill_over_five_re_rolls_misses_without_modifiers() {
    assert_eq!(shots(misses(), shooters(5, Crossbow).stat(Stat::BS, 7), 20.0), [(5, 3), (5, 5)]);
}

/// SR-VOLLEY, TERR-HILL.
#[test]
fn a_volley_adds_half_of_each_rear_rank_and_a_hill_a_whole_one() {
    let hill = || misses().terrain(TerrainKind::Hill, (0.0, -1.5), (14.0, 8.0));
    assert_eq!(shots(misses(), shooters(15, Longbow), 9.0), [(11, 4)]);
    assert_eq!(shots(misses(), shooters(15, Longbow).did(Deed::Moved), 9.0), [(5, 5)]);
    assert_eq!(shots(hill(), shooters(15, Crossbow), 9.0), [(10, 4)]);
    assert_eq!(shots(hill(), shooters(15, Longbow), 9.0), [(13, 4)]);
}

/// SR-MULTI-SHOT.
#[test]
fn multiple_shots_are_fired_at_minus_one() {
    let (mut game, [slings, bows, target]) = misses().field([
        shooters(5, Sling).red(0.0, 0.0),
        shooters(5, Longbow).red(6.0, 0.0),
        infantry(5).blue(0.0, 8.0),
    ]);
    assert_eq!(
        game.refusal(Answer::Shoot { unit: bows, target, fire: Fire::Rapid }),
        rule::SR_MULTI_SHOT
    );
    game.answer(Answer::Shoot { unit: slings, target, fire: Fire::Rapid });
    assert_eq!(game.needs(ToHit), [(10, 5)]);
}

/// SR-MULTI-SHOT.
#[test]
fn each_model_rolls_for_its_own_number_of_shots() {
    let slings = shooters(3, Crossbow).special(Special::MultipleShots(DiceExpr::d3(1)));
    let (mut game, [unit, target]) =
        misses().pin(NumberOfShots, [1, 3, 6]).field([slings, infantry(5).blue(0.0, 8.0)]);
    game.answer(Answer::Shoot { unit, target, fire: Fire::Rapid });
    assert_eq!(game.needs(ToHit), [(2 + 3 + 4, 5)]);
}

/// SHOOT-HIT, SHOOT-7PLUS.
#[test]
fn a_ballistic_skill_over_five_re_rolls_even_a_shot_that_needed_seven() {
    let arena = Arena::at(Shooting).terrain(TerrainKind::Wall, (0.0, 19.5), (20.0, 0.5));
    let marksmen = shooters(5, Crossbow).stat(Stat::BS, 8).did(Deed::Moved);
    let dice = shots(arena.pin(ToHit, [6, 6, 1, 1, 1, 4, 3]), marksmen, 20.0);
    assert_eq!(dice, [(5, 6), (2, 4), (4, 4)]);
}
