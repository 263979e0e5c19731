//! Countering a spell as it is cast, and Dispel Magic.

use super::*;

const CASTER: Id = Id(0);
const TARGET: Id = Id(1);
const RIVAL: Id = Id(2);

fn rival(x: f64, y: f64) -> Troop {
    wizard(2, &[DISPEL]).blue(x, y)
}

fn succeeding() -> Arena {
    Arena::at(Shooting).pin(Casting, [5, 5])
}

/// A red wizard of level 2 has cast Blast at tier 2, with a point, on the first dice pinned.
fn threatened(arena: Arena, rivals: [Troop; 2]) -> Game {
    let [first, second] = rivals;
    let caster = wizard(2, &[BLAST]).points(1).red(0.0, -10.0);
    let (mut game, _) =
        arena.always(ToWound, 1).field([caster, infantry(5).blue(0.0, 10.0), first, second]);
    game.answer(cast_with(1, CASTER, BLAST, 2, TARGET));
    game
}

/// With one enemy wizard near, who rolls these dice for Dispel Magic.
fn dispelled(casting: [u8; 2], again: [u8; 2]) -> Game {
    let arena = succeeding().pin(Casting, casting).pin(Dispel, again).pin(Miscast, HARMLESS);
    let mut game = threatened(arena, [rival(9.0, 10.0), onlookers()]);
    game.answer(cast(RIVAL, DISPEL, 2, CASTER));
    game
}

fn blasted(game: &Game) -> bool {
    !game.rolls(NumberOfHits).is_empty()
}

/// WIND-COUNTER, WIND-COUNTER-TYPE, WIND-FORCE.
#[test]
fn the_enemy_is_asked_between_an_ordinary_success_and_its_effect() {
    let after = |dice: [u8; 2]| {
        let arena = Arena::at(Shooting).pin(Casting, dice).pin(Miscast, HARMLESS);
        threatened(arena, [rival(9.0, 10.0), onlookers()])
    };
    assert_eq!([[1, 2], [6, 6]].map(|dice| after(dice).asked()), [None, None]);
    let mut game = after([5, 5]);
    assert_eq!((game.asked(), blasted(&game)), (Some(Blue), false));
    game.answer(Answer::Done);
    assert!(blasted(&game));
}

/// BATTLE-DISPEL.
#[test]
fn dispel_magic_makes_the_caster_roll_again_with_the_same_modifiers() {
    assert!(blasted(&dispelled([3, 3], [3, 3])));
    let game = dispelled([3, 3], [2, 3]);
    assert!(!blasted(&game));
    assert_saw!(game, What::Countered { wizard: CASTER, .. });
}

/// BATTLE-DISPEL.
#[test]
fn doubles_on_the_second_roll_are_no_miscast() {
    for (again, survives) in [([1, 1], false), ([6, 6], true)] {
        let game = dispelled([3, 3], again);
        assert_eq!(blasted(&game), survives);
        assert_never!(game, What::Miscast { .. });
    }
}

/// WIND-COUNTER.
#[test]
fn a_counterspell_can_fail_and_miscast_like_any_other() {
    assert!(blasted(&dispelled([2, 3], [1, 2])));
    let game = dispelled([1, 1], [1, 2]);
    assert!(blasted(&game));
    assert_saw!(game, What::Miscast { wizard: RIVAL, .. });
}

/// BATTLE-DISPEL.
#[test]
fn each_tier_of_dispel_magic_stops_spells_of_its_own_tier_and_lower() {
    for (theirs, ours) in [(1, 1), (1, 2), (2, 1), (2, 2), (2, 3), (3, 2), (3, 3)] {
        let arena = sure(Shooting, theirs.min(ours)).pin(Dispel, [1, 1]);
        let (mut game, _) =
            arena.field([archmage(BLAST), infantry(5).blue(0.0, 10.0), rival(9.0, 10.0)]);
        game.answer(cast(CASTER, BLAST, theirs, TARGET));
        if ours < theirs {
            assert_eq!(game.refusal(cast(RIVAL, DISPEL, ours, CASTER)), DISPEL);
        } else {
            game.answer(cast(RIVAL, DISPEL, ours, CASTER));
            assert!(!blasted(&game), "tier {ours} against {theirs}");
        }
    }
}

/// WIND-COUNTER.
#[test]
fn range_is_measured_to_the_caster_or_the_target() {
    let in_range = |x, y| {
        let game = threatened(succeeding(), [rival(x, y), onlookers()]);
        game.allows(cast(RIVAL, DISPEL, 2, CASTER))
    };
    assert_eq!(
        [in_range(24.0, -10.0), in_range(26.0, 10.0), in_range(28.0, 0.0)],
        [true, true, false]
    );
}

/// WIND-COUNTER.
#[test]
fn each_wizard_may_try_once_until_one_succeeds() {
    for (again, second_asked) in [([5, 5], true), ([1, 2], false)] {
        let arena = succeeding().pin(Casting, [5, 5]).pin(Dispel, again);
        let mut game = threatened(arena, [rival(9.0, 10.0), rival(-9.0, 10.0)]);
        game.answer(cast(RIVAL, DISPEL, 2, CASTER));
        let asked = game.prompt().map(|prompt| prompt.ask.wizards().to_vec());
        assert_eq!(asked, second_asked.then(|| vec![Id(3)]));
    }
}

/// WIND-COUNTER.
#[test]
fn a_house_rule_allows_counters_only_by_the_targets_own_wizards() {
    let arena = succeeding().house_rule(HouseRule::CounterOnlyWhenTargeted);
    let game = threatened(arena, [rival(9.0, 10.0), wizard(2, &[DISPEL]).joining(1)]);
    assert_eq!(game.prompt().unwrap().ask.wizards(), [Id(3)]);
}

/// WIND-COUNTER, WIND-WHO.
#[test]
fn a_counterspell_is_not_itself_countered_and_is_attempted_once_a_turn() {
    let (mut game, [caster, target, rival]) = sure(Shooting, 2).always(Dispel, 5).field([
        wizard(4, &[BLAST, WIND_BLAST, DISPEL]),
        infantry(20).stat(Stat::T, 10).blue(0.0, 10.0),
        rival(9.0, 10.0),
    ]);
    game.answer(cast(caster, BLAST, 2, target));
    game.answer(cast(rival, DISPEL, 2, caster));
    assert!(blasted(&game));
    game.answer(cast(caster, WIND_BLAST, 2, target));
    assert_saw!(game, What::Moved { gait: Gait::Pushed, .. });
}

/// WIND-COUNTER, WIND-WHO.
#[test]
fn a_wizard_who_is_fleeing_or_in_combat_cannot_counter() {
    let fighting = [rival(9.0, 10.0), infantry(5).red(9.0, 10.0)];
    for (rival, other) in [(rival(9.0, 10.0).fleeing(), onlookers()), fighting.into()] {
        let troops = [archmage(BLAST), infantry(5).blue(0.0, 10.0), rival, other];
        let (mut game, [caster, target, ..]) = succeeding().field(troops);
        game.answer(cast(caster, BLAST, 2, target));
        assert!(blasted(&game));
    }
}

/// WIND-COUNTER.
#[test]
fn points_cannot_help_to_counter_an_assailment_in_ones_own_turn() {
    let (mut game, [foot, ours, theirs]) = sure(Combat, 2).field([
        infantry(5).red(0.0, 0.0),
        wizard(2, &[DISPEL]).points(2).red(9.0, 0.0),
        wizard(2, &[SWORD]).blue(0.0, 0.0),
    ]);
    game.assail(cast(theirs, SWORD, 2, foot));
    assert!(game.allows(cast(ours, DISPEL, 2, theirs)));
    assert_eq!(game.refusal(cast_with(1, ours, DISPEL, 2, theirs)), rule::WIND_COUNTER);
}
