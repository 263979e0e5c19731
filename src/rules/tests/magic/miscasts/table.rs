//! The results that need no file of their own.

use super::*;
use crate::content::{Going, Wind};

/// MISCAST-TABLE.
#[test]
fn each_of_the_thirty_six_rolls_gives_its_row() {
    let rows = [
        [11, 12, 12, 12, 15, 16],
        [21, 22, 23, 24, 25, 26],
        [31, 32, 33, 34, 35, 36],
        [41, 42, 43, 44, 45, 46],
        [51, 52, 52, 54, 55, 55],
        [55, 62, 62, 64, 65, 66],
    ];
    for (row, tens) in rows.into_iter().zip(1..) {
        for (result, units) in row.into_iter().zip(1..) {
            let (game, _) = miscast(rolling(&[tens * 10 + units]), [mage(), foe()]);
            assert_eq!(results(&game)[0], format!("MISCAST-{result}"));
        }
    }
}

/// MISCAST-12.
#[test]
fn a_minor_manifestation_is_a_line_for_the_log_which_the_players_may_rewrite() {
    let (mut game, _) = miscast(rolling(&[13]), [mage(), foe()]);
    assert!(matches!(game.prompt().unwrap().ask, Ask::Describe { .. }));
    assert!(!game.allows(Answer::Describe(" ".to_owned())));
    game.answer(Answer::Describe("It smells of toast.".to_owned()));
    assert_saw!(game, What::Told { ref text, .. } if text == "It smells of toast.");
    assert!(game.table().lastings.is_empty() && game.unit(MAGE).wounds.hurt == 0);
}

/// MISCAST-11, WIND-EDGE-CHAIN.
#[test]
fn malignant_menace_weakens_wards_and_takes_the_next_wizard_to_miscast() {
    let arena = rolling(&[33, 11, 25]).pin(Casting, [1, 1]).always(NumberOfHits, 1);
    let arena = arena.deadly().always(WardSave, 6);
    let (mut game, [mage, foe]) = miscast(arena, [mage().special(Special::Ward(4)), foe()]);
    assert_eq!(game.needs(WardSave), [(3, 5)]);
    game.answer(cast(mage, ARROWS, 2, foe));
    assert_eq!(game.unit(mage).placement.whereabouts, Whereabouts::Gone(Fate::Taken));
    assert!(game.table().lastings.is_empty());
}

/// MISCAST-11, SR-UNSTABLE, SR-DAEMONIC-INSTABILITY.
#[test]
fn it_doubles_the_wounds_that_unstable_and_daemonic_units_lose() {
    for special in [Special::Unstable, Special::DaemonicInstability] {
        let lost = |result| {
            let arena = rolling(&[result]).always(ToHit, 1).pin(Instability, [3, 4]);
            let losers = infantry(10).files(10).special(special).blue(0.0, 0.0);
            let (mut game, [.., losers]) =
                miscast(arena, [mage().red(20.0, 0.0), infantry(20), losers]);
            game.finish(Combat);
            10 - game.unit(losers).formation.models
        };
        assert_eq!([64, 11].map(lost), [3, 6]);
    }
}

/// MISCAST-15.
#[test]
fn power_drain_silences_the_wizard_and_the_winds_until_the_next_round() {
    let arena = rolling(&[15]).pin(WindsStrength, [6, 6]);
    let (mut game, [mage, foe]) = miscast(arena, [mage(), foe()]);
    assert_eq!((game.winds(), game.prompt()), (0, None));
    game.reach(Blue, EndOfTurn);
    assert_eq!(game.winds(), 0);
    game.reach(Red, Conjuration);
    assert!(game.winds() == 6 && game.allows(cast(mage, ARROWS, 2, foe)));
}

/// MISCAST-16.
#[test]
fn witchlight_blocks_sight_across_its_spot_but_not_into_it() {
    let (mut game, [_, beyond, bow]) = miscast(
        rolling(&[16]),
        [mage(), infantry(1).red(2.0, -8.0), shooters(1, Crossbow).blue(2.0, 8.0)],
    );
    game.reach(Blue, Shooting);
    assert!(game.allows(shot(bow, MAGE)));
    assert_eq!(game.refusal(shot(bow, beyond)), rule::LOS_SIGHT);
}

/// MISCAST-16, WIND-CONTROL.
#[test]
fn witchlight_goes_with_its_wizard_and_in_it_twos_count_for_loss_of_control() {
    for (y, miscasts) in [(6.0, 2), (-2.0, 1)] {
        let arena = rolling(&[16, 64]).always(Channelling, 6).pin(LossOfControl, [2, 2, 3, 3]);
        let (mut game, [_, other, _]) = miscast(arena, [mage(), mage().red(2.0, y), foe()]);
        game.reach(Red, RemainingMoves);
        game.answer(order(MAGE, &[roam(0.0, 6.0)]));
        assert_near(game.forms()[0].centre(), (0.0, 6.0 - BASE / 2.0));
        game.channel(other, 1);
        assert_eq!(results(&game).len(), miscasts);
    }
}

/// MISCAST-21.
#[test]
fn profuse_bleeding_costs_a_wound_at_the_end_of_each_later_turn_of_its_side() {
    let (mut game, [mage, _]) = miscast(rolling(&[21]), [mage(), foe()]);
    let hurt = [Red, Blue, Red, Blue, Red].map(|side| {
        game.reach(side, EndOfTurn);
        game.unit(mage).wounds.hurt
    });
    assert_eq!(hurt, [0, 0, 1, 1, 2]);
}

/// MISCAST-22.
#[test]
fn the_earth_shakes_within_six_inches_until_the_sides_next_winds_phase() {
    let (mut game, _) = miscast(rolling(&[22]), [mage(), foe()]);
    game.reach(Red, StartOfTurn);
    let ground = game.table().templates[0].clone();
    assert_eq!((ground.going, ground.form.length()), (Going::Dangerous, 12.0));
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

/// MISCAST-23.
#[test]
fn by_house_rule_hindrance_does_nothing_or_is_rolled_again() {
    for (house_rule, expected) in [
        (HouseRule::HarmlessHindrance, &["MISCAST-23"][..]),
        (HouseRule::RerolledHindrance, &["MISCAST-23", "MISCAST-64"]),
    ] {
        let (game, _) = miscast(rolling(&[23, 64]).house_rule(house_rule), [mage(), foe()]);
        assert_eq!((&results(&game)[..], game.stat(MAGE, Stat::M)), (expected, 4));
    }
}

/// MISCAST-25.
#[test]
fn an_aethyric_swarm_ignores_the_units_armour_and_regeneration() {
    let host = infantry(20).wearing(Armour::FullPlate).special(Special::Regeneration(2));
    let arena = rolling(&[25]).pin(NumberOfHits, [1, 1, 2]).always(ToWound, 5);
    let (game, [_, host, _]) = miscast(arena, [mage().joining(1), host, foe()]);
    assert_eq!((game.needs(ToWound), game.unit(host).formation.models), (vec![(4, 5)], 16));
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
fn a_frog_is_helpless_until_it_rolls_a_four_as_its_sides_turn_starts() {
    let armoured = mage().wearing(Armour::FullPlate);
    let (mut game, [mage, _]) = miscast(rolling(&[36]).pin(Outcome, [3, 4]), [armoured, foe()]);
    assert_eq!([Stat::M, Stat::T, Stat::Ld, Stat::W].map(|it| game.stat(mage, it)), [1, 1, 1, 3]);
    assert_eq!((game.table().armour(game.unit(mage), None), game.prompt()), (7, None));
    game.reach(Red, Winds);
    assert_eq!(game.prompt(), None);
    game.reach(Red, Winds);
    assert!(game.allows(Answer::Steer(mage)) && game.stat(mage, Stat::T) == 3);
}

/// MISCAST-36, CHAR-ITEMS.
#[test]
fn a_frogs_items_do_nothing() {
    let wards = [64, 36].map(|result| {
        gained(
            &miscast(
                rolling(&[result]),
                [mage().carrying(charm(Change::Grant(Special::Ward(5)))), foe()],
            )
            .0,
        )
    });
    assert_eq!(wards, [vec![Special::Ward(5)], vec![]]);
}

/// MISCAST-43, TEST-CHAR.
#[test]
fn a_heart_attack_costs_a_wound_and_kills_once_the_next_spell_is_resolved() {
    let arena = |die| rolling(&[43]).pin(CharacteristicTest, [die]).pin(Casting, [5, 5]);
    let (game, [spared, _]) = miscast(arena(3), [mage(), foe()]);
    assert!(game.unit(spared).wounds.hurt == 0 && game.table().lastings.is_empty());

    let (mut game, [mage, foe]) = miscast(arena(4), [mage(), foe()]);
    assert_eq!((game.unit(mage).wounds.hurt, game.unit(mage).is_gone()), (1, false));
    game.answer(cast(mage, ARROWS, 2, foe));
    assert!(game.unit(mage).is_gone());
    assert_eq!(game.table().effects_on(game.unit(foe)).count(), 1);
}

/// MISCAST-43, WIND-FORCE.
#[test]
fn neither_the_spell_that_brought_it_on_nor_a_failed_one_is_the_last() {
    let arena = giving(Arena::at(Conjuration), &[43]).pin(Casting, [6, 6, 1, 2]);
    let (mut game, [_, foe]) = miscast(arena.pin(CharacteristicTest, [6]), [mage(), foe()]);
    game.answer(cast(MAGE, ARROWS, 2, foe));
    assert!(game.is_under(MAGE, ROBE) && game.unit(MAGE).wounds.hurt == 1);
}

/// MISCAST-46, WIND-EDGE-PANIC.
#[test]
fn horrors_test_every_unit_in_range_once() {
    let arena = rolling(&[33, 46, 46]).always(Distance, 4).always(PanicTest, 1);
    let troops = [mage(), infantry(5).red(9.0, 0.0), infantry(5).blue(0.0, 8.0), foe()];
    let (game, [mage, friend, enemy, _]) = miscast(arena, troops);
    assert_eq!(game.rollers(PanicTest), [mage, friend, enemy]);
}

/// MISCAST-51, MISCAST-NO-SPELL.
#[test]
fn traitors_whim_turns_the_nearest_friends_weapons_on_themselves_and_a_wound_costs_leadership() {
    let after = |x, die| {
        let arena = rolling(&[51]).pin(NumberOfHits, [3, 3, 4]).always(ToWound, die);
        let halberds = infantry(20).wielding(MeleeWeapon::Halberd);
        let (game, [_, unit, _]) = miscast(arena, [mage().red(x, 0.0), halberds, foe()]);
        (game.needs(ToWound), game.stat(unit, Stat::Ld))
    };
    assert_eq!([after(14.9, 3), after(14.9, 2)], [(vec![(3, 3)], 6), (vec![(3, 3)], 7)]);
    assert_eq!(after(15.1, 3), (vec![], 7));
}

/// MISCAST-51.
#[test]
fn it_reaches_as_far_as_the_spells_longest_range() {
    let (mut game, [_, unit, foe]) = rolling(&[51]).pin(NumberOfHits, [3, 3, 4]).deadly().field([
        mage(),
        infantry(20).red(32.0, 0.0),
        foe(),
    ]);
    game.answer(cast(MAGE, ARROWS, 2, foe));
    assert_eq!(game.unit(unit).formation.models, 17);
}

/// MISCAST-51.
#[test]
fn one_profile_is_drawn_for_all_the_hits_and_the_opponent_shares_them_out() {
    let arena = rolling(&[51]).pin(NumberOfHits, [3, 3, 3]).pin(RandomChoice, [2]).deadly();
    let knights = cavalry(5).profile(|it| it.mount.as_mut().unwrap().stats[Stat::S] = 5);
    let rider = mounted(mage(), TroopType::HeavyCavalry);
    let (mut game, [_, unit, _]) = miscast(arena, [rider.joining(1), knights, foe()]);
    assert_eq!(game.asked(), Some(Blue));
    game.answer(Answer::Pick(MAGE));
    game.answer(Answer::Pick(unit));
    assert_eq!(game.needs(ToWound), [(1, 2); 2]);
    assert_eq!((game.unit(MAGE).wounds.hurt, game.unit(unit).formation.models), (1, 4));
}

/// MISCAST-52.
#[test]
fn a_chaotic_explosion_hits_the_wizard_and_every_model_even_partly_covered() {
    let arena = rolling(&[53]).always(UnderTemplate, 1).always(PanicTest, 1).deadly();
    let (game, [mage, host, _]) = miscast(arena, [mage().joining(1), infantry(19), foe()]);
    assert_eq!(game.needs(UnderTemplate), []);
    assert_eq!((game.unit(mage).wounds.hurt, game.unit(host).formation.models), (1, 11));
    let (game, _) =
        miscast(rolling(&[52]).deadly(), [ironclad(self::mage()).stat(Stat::T, 6), foe()]);
    assert_eq!(game.first_hits(), Some((1, 4, Some(4))));
}

/// MISCAST-52, CHAR-LOOKOUT.
#[test]
fn no_trooper_takes_the_hit_of_another_character_under_the_template() {
    let arena = rolling(&[52]).always(LookOutSir, 6).deadly();
    let troops = [mage().joining(1), infantry(23), hero().joining(1), foe()];
    let (game, [_, _, lord, _]) = miscast(arena.always(PanicTest, 1), troops);
    assert_eq!((game.rollers(LookOutSir), game.unit(lord).wounds.hurt), (vec![], 1));
}

/// MISCAST-54.
#[test]
fn the_maw_of_the_void_deals_two_wounds_and_swallows_the_wizard_on_three_or_less() {
    for (die, swallowed) in [(3, true), (4, false)] {
        let (game, [mage, _]) =
            miscast(rolling(&[54]).deadly().pin(Outcome, [die]), [mage(), foe()]);
        assert_eq!((game.unit(mage).wounds.hurt, game.unit(mage).is_gone()), (2, swallowed));
    }
}

/// MISCAST-54.
#[test]
fn it_covers_five_inches_at_strength_ten() {
    let neighbour = ironclad(infantry(1)).stat(Stat::T, 10).red(1.8, 0.0);
    let (game, [_, neighbour, _]) = miscast(rolling(&[54]).deadly(), [mage(), neighbour, foe()]);
    assert_eq!((game.needs(ToWound)[1], game.needs(ArmourSave)[0]), ((1, 4), (1, 6)));
    assert!(game.unit(neighbour).is_gone());
}

/// MISCAST-64.
#[test]
fn an_arcane_upsurge_is_a_nexus_of_chaos_and_of_every_wind_of_the_wizards_lore() {
    let arena = rolling(&[64]).always(Channelling, 1).scenario(|scenario| {
        let lore = scenario.lores.get_mut("battle-magic").unwrap();
        lore.spells.iter_mut().for_each(|spell| spell.winds = vec![Wind::Ulgu]);
        lore.signature.as_mut().unwrap().winds = vec![Wind::Aqshy];
    });
    let (mut game, _) = miscast(arena, [mage(), foe()]);
    game.channel(MAGE, 1);
    let wells = &game.table().wizard(MAGE).unwrap().wells;
    assert_eq!(wells[0].winds, [Wind::Aqshy, Wind::Ulgu, Wind::Chaos]);
}
