//! Spells that Remain in Play.

use super::*;

const CASTER: Id = Id(0);

/// A red wizard at the origin has raised a column 6" to the east.
fn raised(arena: Arena, blue: Troop) -> (Game, Id) {
    let (mut game, [_, blue]) = arena.field([wizard(4, &[COLUMN, ROBE]), blue]);
    game.answer(formulate(CASTER, COLUMN, 2, disc(6.0, 0.0, 5.0)));
    game.finish(Shooting);
    (game, blue)
}

fn is_a_counter(ask: &Ask) -> bool {
    matches!(ask, Ask::Counter { .. })
}

/// WIND-REMAINS.
#[test]
fn it_lasts_until_it_is_released_at_any_question_of_its_own_sides_turn() {
    let (mut game, _) = raised(sure(Shooting, 2), onlookers());
    game.reach(Blue, Winds);
    assert_eq!(game.refusal(Answer::Release(game.effect())), rule::WIND_REMAINS);
    game.reach(Red, RemainingMoves);
    let question = game.prompt().cloned();
    game.answer(Answer::Release(game.effect()));
    assert_eq!((game.forms(), game.prompt().cloned()), (vec![], question));
}

/// WIND-REMAINS.
#[test]
fn a_second_such_spell_releases_the_first_and_other_spells_do_not() {
    for (tier, columns) in [(2, 1), (3, 0)] {
        let (mut game, _) = raised(sure(Shooting, 2), onlookers());
        game.reach(Red, Conjuration);
        game.answer(cast(CASTER, ROBE, tier, CASTER));
        assert!(game.forms().len() == columns && game.is_under(CASTER, ROBE));
    }
}

/// WIND-REMAINS.
#[test]
fn it_ends_when_its_wizard_attempts_it_again_even_in_vain() {
    let arena = Arena::at(Shooting).pin(Casting, [5, 6, 1, 2]);
    let (mut game, _) = raised(arena, onlookers());
    game.reach(Red, Shooting);
    assert_eq!(game.forms().len(), 1);
    game.answer(formulate(CASTER, COLUMN, 2, disc(-6.0, 0.0, 5.0)));
    assert_eq!(game.forms(), []);
}

/// WIND-REMAINS.
#[test]
fn it_ends_with_its_wizard() {
    let arena = sure(Shooting, 2).always(ToHit, 6).deadly();
    let (mut game, bows) = raised(arena, shooters(5, Crossbow).blue(0.0, 9.0));
    game.reach(Blue, Shooting);
    game.answer(shot(bows, CASTER));
    assert_eq!(game.forms(), []);
}

/// WIND-REMAINS-COUNTER, BATTLE-DISPEL.
#[test]
fn it_can_be_countered_at_the_close_of_every_winds_phase_with_points_in_ones_own() {
    let arena = sure(Shooting, 2).pin(Dispel, [3, 4, 3, 3]).always(Channelling, 1);
    let (mut game, rival) = raised(arena, wizard(2, &[DISPEL]).blue(0.0, 20.0));
    game.pass_to(|ask| matches!(ask, Ask::Choose { topic: Topic::Steer, .. }));
    game.channel(rival, 2);
    assert_eq!(game.prompt().unwrap().rule, rule::WIND_REMAINS_COUNTER);
    game.answer(cast_with(2, rival, DISPEL, 2, CASTER));
    assert_eq!(game.forms().len(), 1);

    game.reach(Red, Winds);
    game.pass_to(is_a_counter);
    assert_eq!(game.refusal(cast_with(1, rival, DISPEL, 2, CASTER)), rule::WIND_DECLARE);
    game.answer(cast(rival, DISPEL, 2, CASTER));
    assert_eq!((game.goals(Dispel), game.forms()), (vec![11, 11], vec![]));
}

/// WIND-REMAINS-COUNTER.
#[test]
fn the_template_or_the_caster_must_be_in_range() {
    let reaches = |x| {
        let (mut game, rival) = raised(sure(Shooting, 2), wizard(2, &[DISPEL]).blue(x, -0.5));
        game.pass_to(is_a_counter);
        game.allows(cast(rival, DISPEL, 2, CASTER))
    };
    assert_eq!([32.9, 33.1, -24.9, -25.1].map(reaches), [true, false, true, false]);
}

/// WIND-REMAINS-COUNTER, WIND-FORCE.
#[test]
fn irresistible_force_protects_only_the_cast_itself() {
    let arena = Arena::at(Shooting).house_rule(HouseRule::SafeForce).pin(Casting, [6, 6, 5, 5]);
    let (mut game, rival) = raised(arena.pin(Dispel, [1, 2]), archmage(DISPEL).blue(0.0, 20.0));
    game.pass_to(is_a_counter);
    game.answer(cast(rival, DISPEL, 2, CASTER));
    assert_eq!(game.forms(), []);
}
