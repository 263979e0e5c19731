//! Fire throwers.

use super::*;
use crate::{geometry::Point, rules::Form};

fn fire_at(unit: Id, y: f64) -> Answer {
    Answer::FireAt { unit, spot: Point::new(0.0, y) }
}

fn troops() -> [Troop; 2] {
    [battery(FireThrower), infantry(20).blue(0.0, 6.0)]
}

/// WM-FIRE-THROWER, WM-PROFILES.
#[test]
fn the_flame_goes_an_artillery_die_beyond_where_it_was_placed() {
    let (mut game, [unit, _]) = harmless().pin(Artillery, [3]).field(troops());
    assert!(game.battle.candidates().iter().any(|it| matches!(it, Answer::FireAt { .. })));
    game.answer(fire_at(unit, -4.0));
    assert!(game.saw(|what| matches!(what,
        What::Blast { form: Form::Flame { tip, .. }, .. } if *tip == Point::new(0.0, 2.0))));
    assert!(game.rolls(ToHit).is_empty());
    assert_eq!(game.needs(ToWound)[0].1, 2);
}

/// WM-FIRE-THROWER.
#[test]
fn it_is_placed_within_range_towards_an_enemy_and_clear_of_friends() {
    let (game, [unit, target]) = harmless().field(troops());
    assert!(game.allows(fire_at(unit, 1.9)) && !game.allows(shot(unit, target)));
    assert_eq!([2.1, -16.0].map(|y| game.refusal(fire_at(unit, y))), [rule::WM_FIRE_THROWER; 2]);

    let [machine, enemy] = troops();
    let (game, [unit, ..]) = harmless().field([
        machine,
        enemy,
        infantry(1).red(0.0, 17.0),
        shooters(5, Longbow).red(12.0, -10.0),
    ]);
    assert!(!game.allows(fire_at(unit, 1.0)) && game.allows(fire_at(unit, -6.0)));
}

/// WM-FIRE-THROWER, WM-MISFIRE.
#[test]
fn a_misfire_throws_no_fire() {
    let arena = harmless().pin(Artillery, [MISFIRE]).pin(Misfire, [3]);
    let (mut game, [unit, _]) = arena.field(troops());
    game.answer(fire_at(unit, -4.0));
    assert!(game.rolls(ToWound).is_empty() && game.unit(unit).conditions.jammed_until > 0);
}
