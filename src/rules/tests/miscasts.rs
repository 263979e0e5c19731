//! The miscast table, row by row. Mutations and madness have a file of their own.

use super::prelude::*;
use crate::content::Going;

/// The first spell is a Catastrophic Mishap, and the table gives these results.
pub fn rolling(results: &[u8]) -> Arena {
    let dice = results.iter().flat_map(|result| [result / 10, result % 10]);
    Arena::at(Conjuration).pin(Casting, [1, 1]).pin(Miscast, dice).always(Steering, 1)
}

pub fn mage() -> Troop {
    wizard(2, &[SHIELD, ARROWS])
}

/// The first troop, a wizard, miscasts.
pub fn miscast<const N: usize>(arena: Arena, troops: [Troop; N]) -> (Game, [Id; N]) {
    let (mut game, ids) = arena.field(troops);
    let body = game.unit(ids[0]).host.unwrap_or(ids[0]);
    game.answer(cast(ids[0], SHIELD, 2, body));
    (game, ids)
}

fn foe() -> Troop {
    infantry(10).blue(0.0, 20.0)
}

fn results(game: &Game) -> Vec<&str> {
    let miscasts = game.events.iter().filter(|it| matches!(it.what, What::Miscast { .. }));
    miscasts.map(|event| event.rule.as_str()).collect()
}

/// MISCAST-TABLE, MISCAST-12.
#[test]
fn a_result_that_is_not_in_the_table_is_rolled_again() {
    let (game, [mage, _]) = miscast(rolling(&[65, 16, 14]), [mage(), foe()]);
    assert_eq!(results(&game), ["MISCAST-12"]);
    assert_saw!(game, What::Told { unit: None, .. });
    assert!(game.table().lastings.is_empty() && game.unit(mage).hurt == 0);
}

/// MISCAST-11.
#[test]
fn malignant_menace_weakens_wards_and_takes_the_next_wizard_to_miscast() {
    let arena = rolling(&[33, 11, 25]).pin(Casting, [1, 1]).always(NumberOfHits, 1);
    let arena = arena.deadly().always(WardSave, 6);
    let (mut game, [mage, foe]) = miscast(arena, [mage().special(Special::Ward(4)), foe()]);
    assert_eq!(game.needs(WardSave), [(3, 5)]);
    game.answer(cast(mage, ARROWS, 2, foe));
    assert_eq!(game.unit(mage).whereabouts, Whereabouts::Gone(Fate::Taken));
    assert!(game.table().lastings.is_empty());
}

/// MISCAST-15.
#[test]
fn power_drain_silences_the_wizard_and_the_winds_until_the_next_round() {
    let arena = rolling(&[15]).always(Drift, 3).pin(WindsStrength, [6, 6]);
    let (mut game, [mage, foe]) = miscast(arena, [mage(), foe()]);
    assert_eq!((game.winds(), game.prompt()), (0, None));
    game.reach(Blue, EndOfTurn);
    assert_eq!(game.winds(), 0);
    game.reach(Red, Conjuration);
    assert!(game.winds() == 6 && game.allows(cast(mage, ARROWS, 2, foe)));
}

/// MISCAST-21.
#[test]
fn profuse_bleeding_costs_a_wound_at_the_end_of_each_later_turn_of_its_side() {
    let (mut game, [mage, _]) = miscast(rolling(&[21]), [mage(), foe()]);
    let hurt = [Red, Blue, Red, Blue, Red].map(|side| {
        game.reach(side, EndOfTurn);
        game.unit(mage).hurt
    });
    assert_eq!(hurt, [0, 0, 1, 1, 2]);
}

/// MISCAST-22.
#[test]
fn the_earth_shakes_within_six_inches_until_the_sides_next_winds_phase() {
    let (mut game, _) = miscast(rolling(&[22]), [mage(), foe()]);
    game.reach(Red, StartOfTurn);
    let ground = game.table().templates[0].clone();
    assert_eq!((ground.going, ground.form.shape().size().x), (Going::Dangerous, 12.0));
    game.reach(Red, Winds);
    assert!(game.table().templates.is_empty());
}

/// MISCAST-23.
#[test]
fn hindrance_halves_movement_and_costs_one_to_cast_through_the_next_turn() {
    let arena = rolling(&[23]).pin(Casting, [1, 2]);
    let (mut game, [mage, foe]) = miscast(arena, [mage().stat(Stat::M, 5), foe()]);
    game.answer(cast(mage, ARROWS, 2, foe));
    assert_eq!(game.rolls(Casting)[1].bonus, 2 - 1);
    let movement = [Red, Blue, Red].map(|side| {
        game.reach(side, EndOfTurn);
        game.stat(mage, Stat::M)
    });
    assert_eq!(movement, [3, 3, 5]);
}

/// MISCAST-25.
#[test]
fn an_aethyric_swarm_ignores_the_units_armour_and_regeneration() {
    let host = infantry(20).wearing(Armour::FullPlate).special(Special::Regeneration(2));
    let arena = rolling(&[25]).pin(NumberOfHits, [1, 1, 2]).always(ToWound, 5);
    let (game, [_, host, _]) = miscast(arena, [mage().joining(1), host, foe()]);
    assert_eq!((game.needs(ToWound), game.unit(host).models), (vec![(4, 5)], 16));
}

/// MISCAST-26.
#[test]
fn antimagical_feedback_hits_every_wizard_and_a_wound_lowers_the_winds_once() {
    let troops = || [mage(), foe(), mage().wearing(Armour::FullPlate).joining(1)];
    let (game, _) = miscast(rolling(&[26]).always(ToWound, 2), troops());
    assert_eq!((game.needs(ToWound), game.winds()), (vec![(3, 3), (3, 3)], 3));
    let (game, [mage, _, rival]) = miscast(rolling(&[26]).always(ToWound, 3), troops());
    assert!(game.unit(mage).is_gone() && game.unit(rival).is_gone());
    assert_eq!(game.winds(), 2);
}

/// MISCAST-33, WIND-EDGE-CHAIN.
#[test]
fn multiplicitous_chaos_rolls_twice_more_up_to_twenty_rolls_or_the_wizards_death() {
    let after = |arena: Arena| miscast(arena, [mage(), foe()]).0;
    assert_eq!(results(&after(rolling(&[33, 21, 23]))), ["MISCAST-33", "MISCAST-21", "MISCAST-23"]);
    assert_eq!(results(&after(rolling(&[33; 30]))).len(), 20);
    let fatal = rolling(&[33, 26, 21]).deadly();
    assert_eq!(results(&after(fatal)), ["MISCAST-33", "MISCAST-26"]);
}

/// MISCAST-36.
#[test]
fn a_frog_is_helpless_until_it_rolls_a_four_in_its_sides_winds_phase() {
    let armoured = mage().wearing(Armour::FullPlate);
    let (mut game, [mage, _]) = miscast(rolling(&[36]).pin(Outcome, [3, 4]), [armoured, foe()]);
    assert_eq!([Stat::M, Stat::T, Stat::Ld, Stat::W].map(|it| game.stat(mage, it)), [1, 1, 1, 3]);
    assert_eq!((game.table().armour(game.unit(mage), None), game.prompt()), (7, None));
    game.reach(Red, Winds);
    assert_eq!(game.prompt(), None);
    game.reach(Red, Winds);
    assert!(game.allows(Answer::Steer(mage)) && game.stat(mage, Stat::T) == 3);
}

/// MISCAST-43, TEST-CHAR.
#[test]
fn a_heart_attack_costs_a_wound_and_kills_once_the_next_spell_is_resolved() {
    let arena = |die| rolling(&[43]).pin(CharacteristicTest, [die]).pin(Casting, [5, 5]);
    let (game, [spared, _]) = miscast(arena(3), [mage(), foe()]);
    assert!(game.unit(spared).hurt == 0 && game.table().lastings.is_empty());

    let (mut game, [mage, foe]) = miscast(arena(4), [mage(), foe()]);
    assert_eq!((game.unit(mage).hurt, game.unit(mage).is_gone()), (1, false));
    game.answer(cast(mage, ARROWS, 2, foe));
    assert!(game.unit(mage).is_gone());
    assert_eq!(game.table().effects_on(game.unit(foe)).count(), 1);
}

/// MISCAST-46, WIND-EDGE-PANIC.
#[test]
fn horrors_test_every_unit_in_range_once() {
    let arena = rolling(&[33, 46, 46]).always(Distance, 4).always(PanicTest, 1);
    let troops = [mage(), infantry(5).red(9.0, 0.0), infantry(5).blue(0.0, 8.0), foe()];
    let (game, [mage, friend, enemy, _]) = miscast(arena, troops);
    assert_eq!(game.rollers(PanicTest), [mage, friend, enemy]);
}

/// MISCAST-51.
#[test]
fn traitors_whim_turns_a_units_weapons_on_itself_and_lowers_its_leadership() {
    for mage in [mage().joining(1), mage().red(9.0, 0.0)] {
        let arena = rolling(&[51]).pin(NumberOfHits, [3, 3, 4]).deadly();
        let halberds = infantry(20).wielding(MeleeWeapon::Halberd);
        let (game, [_, unit, _]) = miscast(arena, [mage, halberds, foe()]);
        assert_eq!((game.needs(ToWound), game.stat(unit, Stat::Ld)), (vec![(3, 3)], 6));
    }
}

/// MISCAST-52, TPL-HIT.
#[test]
fn a_chaotic_explosion_hits_the_wizard_and_those_partly_covered_on_a_four() {
    let arena = rolling(&[53]).pin(UnderTemplate, [4, 4, 3]).always(UnderTemplate, 1).deadly();
    let (game, [mage, host, _]) = miscast(arena, [mage().joining(1), infantry(19), foe()]);
    assert_eq!(game.needs(UnderTemplate), [(8, 4)]);
    assert_eq!((game.unit(mage).hurt, game.unit(host).models), (1, 17));
}

/// MISCAST-52, CHAR-LOOKOUT.
#[test]
fn another_character_under_the_template_passes_the_hit_to_a_trooper_on_a_two() {
    for (die, hurt) in [(1, 1), (2, 0)] {
        let arena = rolling(&[52]).always(UnderTemplate, 6).pin(LookOutSir, [die]).deadly();
        let troops = [mage().joining(1), infantry(23), hero().joining(1), foe()];
        let (game, [_, _, lord, _]) = miscast(arena.always(PanicTest, 1), troops);
        assert_eq!((game.rollers(LookOutSir), game.unit(lord).hurt), (vec![lord], hurt));
    }
}

/// MISCAST-54.
#[test]
fn the_maw_of_the_void_deals_two_wounds_and_swallows_the_wizard_on_three_or_less() {
    for (die, swallowed) in [(3, true), (4, false)] {
        let (game, [mage, _]) =
            miscast(rolling(&[54]).deadly().pin(Outcome, [die]), [mage(), foe()]);
        assert_eq!((game.unit(mage).hurt, game.unit(mage).is_gone()), (2, swallowed));
    }
}
