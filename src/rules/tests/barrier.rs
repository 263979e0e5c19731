//! Destructive Barrier, and with it formulations and Remains in Play.

use super::prelude::*;
use crate::rules::Form;

const CASTER: Id = Id(0);

fn line(half: f64, y: f64) -> Form {
    Form::Line { from: (-half, y).into(), to: (half, y).into() }
}

fn barrier(form: Form) -> Answer {
    let aim = Aim::Template(form);
    Answer::Cast(Cast { wizard: CASTER, spell: BARRIER, tier: 2, aim, points: 0 })
}

fn arena() -> Arena {
    Arena::at(Shooting).pin(Casting, [5, 5]).always(PanicTest, 1).always(Steering, 1)
}

/// A red wizard of level 4 at the origin has raised a line 16" long, 5" to the north.
fn raised(arena: Arena, blue: Troop) -> (Game, Id, Id) {
    let (mut game, [_, blue]) = arena.field([wizard(4, &[BARRIER]), blue]);
    game.answer(barrier(line(8.0, 5.0)));
    game.finish(Shooting);
    let effect = game.table().templates[0].id;
    (game, effect, blue)
}

fn forms(game: &Game) -> Vec<Form> {
    game.table().templates.iter().map(|template| template.form).collect()
}

/// WIND-FORMULATION, BATTLE-BARRIER.
#[test]
fn it_is_placed_in_range_no_longer_than_its_tier_allows_and_touching_no_base() {
    let (game, _) = arena().field([wizard(4, &[BARRIER]), infantry(5).blue(0.0, 9.0)]);
    assert!(game.allows(barrier(line(8.0, 12.0))) && game.allows(barrier(line(8.0, -5.0))));
    let disc = Form::Disc { centre: (0.0, 5.0).into(), diameter: 3.0 };
    for form in [line(8.0, 12.1), line(8.1, 5.0), line(8.0, 9.0), disc] {
        assert_eq!(game.refusal(barrier(form)), rule::WIND_FORMULATION, "{form:?}");
    }
}

/// BATTLE-BARRIER, TERR-DANGEROUS.
#[test]
fn it_is_dangerous_ground() {
    let arena = arena().pin(DangerousTerrain, [1, 2, 2, 2, 2]);
    let (mut game, _, unit) = raised(arena, infantry(5).blue(6.0, 6.0));
    game.reach(Blue, RemainingMoves);
    game.answer(Answer::Move { unit, legs: vec![Leg::Advance(3.0)] });
    assert_eq!(game.unit(unit).models, 4);
}

/// BATTLE-BARRIER, WIND-FORMULATION.
#[test]
fn moved_into_a_unit_it_hits_each_file_and_stops_on_the_far_side() {
    let arena = arena().pin(Distance, [4]).deadly();
    let (mut game, _, unit) = raised(arena, infantry(14).files(7).blue(0.0, 8.0));
    game.reach(Blue, StartOfTurn);
    assert_eq!(game.asked(), Some(Red));
    game.answer(Answer::Slide(Facing::NORTH));
    assert_eq!((game.needs(ToWound), game.unit(unit).models), (vec![(7, 3)], 7));
    let past = forms(&game)[0].shape().centre().y - (8.0 + 2.0 * BASE);
    assert!((0.2..0.4).contains(&past), "{past}");
}

/// BATTLE-BARRIER.
#[test]
fn it_may_instead_be_reshaped_about_its_midpoint() {
    let (mut game, ..) = raised(arena(), onlookers());
    game.reach(Blue, StartOfTurn);
    assert_eq!(game.refusal(Answer::Reshape(line(4.0, 6.0))), rule::WIND_FORMULATION);
    game.answer(Answer::Reshape(line(4.0, 5.0)));
    assert_eq!((forms(&game), game.prompt()), (vec![line(4.0, 5.0)], None));
}

/// WIND-EDGE-TEMPLATE.
#[test]
fn it_ends_when_it_leaves_the_table() {
    let arena = arena().terms(|terms| terms.table = (72.0, 20.0)).pin(Distance, [6]);
    let (mut game, ..) = raised(arena, infantry(5).blue(30.0, 0.0));
    game.answer(Answer::Slide(Facing::NORTH));
    assert_eq!(forms(&game), []);
}

/// WIND-REMAINS.
#[test]
fn it_remains_until_released_in_its_own_sides_turn() {
    let (mut game, effect, _) = raised(arena(), onlookers());
    game.reach(Blue, StartOfTurn);
    assert_eq!(game.refusal(Answer::Release(effect)), rule::WIND_REMAINS);
    game.reach(Red, RemainingMoves);
    let question = game.prompt().cloned();
    game.answer(Answer::Release(effect));
    assert_eq!((forms(&game), game.prompt().cloned()), (vec![], question));
}

/// WIND-REMAINS.
#[test]
fn a_second_spell_in_play_releases_the_first() {
    let (mut game, ..) = raised(arena().pin(Casting, [5, 5]), onlookers());
    game.reach(Red, Shooting);
    game.answer(barrier(line(3.0, -5.0)));
    assert_eq!(forms(&game), [line(3.0, -5.0)]);
}

/// WIND-REMAINS.
#[test]
fn it_ends_with_its_wizard() {
    let arena = arena().always(ToHit, 6).deadly();
    let (mut game, _, bows) = raised(arena, shooters(5, Crossbow).blue(0.0, 9.0));
    game.reach(Blue, Shooting);
    game.answer(shot(bows, CASTER));
    assert_eq!(forms(&game), []);
}

/// WIND-REMAINS-COUNTER, BATTLE-DISPEL.
#[test]
fn it_can_be_countered_at_the_close_of_each_winds_phase_with_points_if_there_are_any() {
    let arena = arena().pin(Casting, [1, 2, 3, 3]).pin(Dispel, [3, 4]);
    let arena = arena.always(Drift, 3).always(Channelling, 1);
    let (mut game, _, rival) = raised(arena, wizard(2, &[DISPEL]).blue(0.0, 20.0));
    let is_countering =
        |game: &Game| game.prompt().is_some_and(|it| it.rule == rule::WIND_REMAINS_COUNTER);
    game.reach(Blue, Winds);
    game.answer(Answer::Done);
    game.answer(Answer::Done);
    game.answer(Answer::Channel { wizard: rival, amount: 2 });
    assert!(is_countering(&game));
    game.answer(cast_with(2, rival, DISPEL, 2, CASTER));
    assert_eq!(forms(&game).len(), 1);

    game.reach(Red, Winds);
    while !is_countering(&game) {
        game.answer(Answer::Done);
    }
    game.answer(cast(rival, DISPEL, 2, CASTER));
    assert_eq!((game.roll(Dispel).score, forms(&game)), (7 + 4, vec![]));
}
