//! Breath weapons.

use super::prelude::*;

fn dragon() -> Troop {
    monster().special(Special::BreathWeapon(4, -1))
}

fn breathe(unit: Id, x: f64, y: f64) -> Answer {
    Answer::FireAt { unit, spot: (x, y).into() }
}

/// SR-BREATH, TPL-HIT.
#[test]
fn the_flame_runs_eight_inches_from_the_front_edge_and_is_used_once_a_turn() {
    let arena = murderous(Shooting).pin(UnderTemplate, [4]).always(UnderTemplate, 3);
    let block = infantry(20).wearing(Armour::HeavyArmour).blue(0.0, 3.0);
    let (mut game, [unit, _]) = arena.field([dragon(), block]);
    game.answer(breathe(unit, 0.0, 5.0));
    assert_eq!(
        [UnderTemplate, ToWound, ArmourSave].map(|it| game.needs(it)),
        [[(8, 4)], [(5, 3)], [(5, 6)]]
    );
    assert_eq!(game.prompt(), None);

    let reaches =
        |y| Arena::at(Shooting).field([dragon(), infantry(5).blue(0.0, y)]).0.prompt().is_some();
    assert_eq!([7.9, 8.1].map(reaches), [true, false]);
}

/// SR-BREATH.
#[test]
fn the_flame_lies_in_the_vision_arc_and_on_no_friend() {
    let (game, [unit, ..]) = Arena::at(Shooting).field([
        dragon(),
        infantry(1).red(-2.0, 4.0),
        infantry(15).files(15).blue(0.0, 5.0),
    ]);
    assert!(game.allows(breathe(unit, 2.0, 5.0)));
    assert_eq!([6.0, -2.5].map(|x| game.refusal(breathe(unit, x, 5.0))), [rule::SR_BREATH; 2]);
}

/// SR-BREATH.
#[test]
fn nothing_is_breathed_after_a_march_in_a_melee_or_at_a_charger() {
    let ahead = || infantry(5).blue(0.0, 5.0);
    assert_eq!(
        Arena::at(Shooting)
            .field([dragon().condition(Condition::Marched(true)), ahead()])
            .0
            .prompt(),
        None
    );
    let behind = infantry(1).blue(0.0, -2.0 * BASE).facing(0.0);
    assert_eq!(Arena::at(Shooting).field([dragon(), ahead(), behind]).0.prompt(), None);

    let (mut game, [unit, target]) =
        Arena::at(DeclareCharges).field([infantry(5), dragon().blue(0.0, 5.0)]);
    game.answer(Answer::Charge { unit, target });
    assert_eq!(game.options(), [Reaction::Hold, Reaction::Flee].map(Answer::React));
}

/// SR-BREATH.
#[test]
fn a_breath_is_not_aimed_at_a_spot_beyond_any_table() {
    let (game, [unit, _]) = Arena::at(Shooting).field([dragon(), infantry(5).blue(0.0, 5.0)]);
    assert!(game.allows(breathe(unit, 0.0, 100.0)));
    assert_eq!(game.refusal(breathe(unit, 0.0, 1500.0)), rule::SR_BREATH);
}
