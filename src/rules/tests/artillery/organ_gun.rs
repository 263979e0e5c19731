//! Organ guns.

use super::*;
use crate::{odds, rules::shooting};

fn fired(arena: Arena) -> (Game, Id) {
    let (mut game, [unit, target]) = arena.field([battery(OrganGun), infantry(20).blue(0.0, 0.0)]);
    game.answer(shot(unit, target));
    (game, unit)
}

/// WM-ORGAN-GUN, WM-PROFILES.
#[test]
fn it_fires_two_artillery_dice_of_shots_and_none_of_them_skewers() {
    let (game, _) = fired(harmless().pin(Artillery, [2, 5]));
    assert_eq!([game.needs(ToHit), game.needs(ToWound)], [[(14, 4)], [(14, 2)]]);
}

/// WM-ORGAN-GUN.
#[test]
fn one_misfire_leaves_the_other_dies_shots_at_minus_one() {
    let (game, _) = fired(harmless().pin(Artillery, [MISFIRE, 3]));
    assert_eq!(game.needs(ToHit), [(6, 5)]);
    assert!(game.rolls(Misfire).is_empty());
}

/// WM-ORGAN-GUN, WM-MISFIRE.
#[test]
fn two_misfires_are_rolled_on_the_table() {
    let (game, unit) = fired(harmless().pin(Artillery, [MISFIRE; 2]).pin(Misfire, [1]));
    assert!(game.rolls(ToHit).is_empty() && game.unit(unit).is_gone());
}

/// WM-ORGAN-GUN.
#[test]
fn its_odds_allow_for_both_kinds_of_misfire() {
    let (game, ids) = harmless().field([battery(OrganGun), infantry(20).blue(0.0, 0.0)]);
    let (table, [unit, target]) = (game.table(), ids.map(|id| game.unit(id)));
    let volley = shooting::volley(&table, unit, target, Fire::Aimed).unwrap();
    let hits = 25.0 / 36.0 * 12.0 / 2.0 + 10.0 / 36.0 * 6.0 / 3.0;
    let wounds = odds::volley(&table, unit, target, &volley).mean();
    assert!((wounds - hits * 5.0 / 6.0).abs() < 1e-6, "{wounds}");
}
