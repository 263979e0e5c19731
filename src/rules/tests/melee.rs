//! Who strikes in a melee, how often and in what order.

mod targets;

use super::prelude::*;
use crate::rules::combat::to_hit;

/// The number and Initiative of a unit's attacks on twenty infantry.
fn attacks(troop: Troop) -> Vec<(u16, u8)> {
    let (game, [unit, _]) = clash(bloodless(), troop, infantry(20));
    game.attacks_of(unit)
}

/// COMBAT-HIT.
#[test]
fn the_roll_to_hit_follows_the_chart() {
    let row = |skill| std::array::from_fn::<_, 10, _>(|nth| to_hit(skill, nth as u8 + 1));
    assert_eq!(row(1), [4, 4, 5, 5, 5, 5, 5, 5, 5, 5]);
    assert_eq!(row(4), [2, 3, 3, 4, 4, 4, 4, 4, 5, 5]);
    assert_eq!(row(9), [2, 2, 2, 2, 3, 3, 3, 3, 4, 4]);
}

/// COMBAT-WHO, TYPE-PRESS.
#[test]
fn infantry_fight_two_deep_unless_they_charged_or_stand_in_column() {
    assert_eq!(attacks(infantry(20)), [(10, 3)]);
    assert_eq!(attacks(infantry(20).rushed(FOE, Face::Front, 0)), [(5, 3)]);
    assert_eq!(attacks(infantry(20).files(4)), [(4, 3)]);
}

/// COMBAT-WHO.
#[test]
fn models_in_contact_make_all_their_attacks_and_others_within_reach_one() {
    // Five touch the enemy's front and two its corners; five more a side are within 4".
    assert_eq!(attacks(infantry(21).files(21).stat(Stat::A, 2)), [(7 * 2 + 8, 3)]);
}

/// COMBAT-SUPPORT, WPN-MELEE.
#[test]
fn spears_fight_a_rank_deeper_unless_they_charged() {
    let spears = infantry(20).wielding(MeleeWeapon::ThrustingSpear);
    assert_eq!(attacks(spears.clone()), [(15, 3)]);
    assert_eq!(attacks(spears.rushed(FOE, Face::Front, 0)), [(5, 3)]);
}

/// COMBAT-WHO, COMBAT-SUPPORT.
#[test]
fn a_unit_taken_in_the_flank_fights_by_files_without_support() {
    let spears = infantry(15).wielding(MeleeWeapon::ThrustingSpear).red(0.0, 0.0);
    let flanker = infantry(5).blue(-2.5 * BASE, -1.5 * BASE).facing(90.0);
    let (mut game, [unit, _]) = bloodless().field([spears, flanker]);
    game.finish(Combat);
    assert_eq!(game.attacks_of(unit), [(6, 3)]);
}

/// TYPE-SPLIT, WPN-MELEE.
#[test]
fn riders_and_mounts_strike_separately_and_lances_only_on_the_charge() {
    let wounds_on = |knights: Troop| {
        let arena = Arena::at(Combat).always(ToHit, 6).always(ToWound, 1);
        let (game, _) = clash(arena, knights.stat(Stat::I, 4), infantry(20).stat(Stat::I, 1));
        game.needs(ToWound)[..2].to_vec()
    };
    let knights = cavalry(8).files(4).wielding(MeleeWeapon::Lance);
    assert_eq!(wounds_on(knights.clone().rushed(FOE, Face::Front, 5)), [(4, 2), (4, 4)]);
    assert_eq!(wounds_on(knights), [(4, 4), (4, 4)]);
}

/// CMD-CHAMPION.
#[test]
fn a_champion_strikes_with_its_own_profile() {
    let champion = stat_line("Chief", [4, 3, 3, 3, 3, 1, 5, 2, 7]);
    let led = infantry(5).command(&[Officer::Champion]).profile(|it| it.champion = Some(champion));
    assert_eq!(attacks(led), [(2, 5), (4, 3)]);
}

/// COMBAT-ORDER.
#[test]
fn a_charge_adds_initiative_by_the_inch_up_to_a_limit() {
    let after = |face, inches| attacks(infantry(5).rushed(FOE, face, inches))[0].1;
    assert_eq!([after(Face::Front, 2), after(Face::Front, 9), after(Face::Rear, 9)], [5, 6, 7]);
    assert_eq!(attacks(infantry(5).stat(Stat::I, 9).rushed(FOE, Face::Front, 9)), [(5, 10)]);
}

/// SR-STRIKE-FIRST, SR-STRIKE-LAST.
#[test]
fn striking_first_or_last_sets_initiative_before_modifiers() {
    let great = infantry(5).wielding(MeleeWeapon::GreatWeapon);
    assert_eq!(attacks(infantry(5).special(Special::StrikeFirst)), [(5, 10)]);
    assert_eq!(attacks(great.clone()), [(5, 1)]);
    assert_eq!(attacks(great.clone().rushed(FOE, Face::Front, 9)), [(5, 4)]);
    assert_eq!(attacks(great.special(Special::StrikeFirst)), [(5, 3)]);
}

/// COMBAT-ORDER, COMBAT-LOSSES.
#[test]
fn the_slain_do_not_strike_unless_their_initiative_was_equal() {
    let reply = |initiative| {
        let arena = Arena::at(Combat).pin(ToHit, [6, 6, 6]).always(ToHit, 1).deadly();
        let (game, [_, foe]) = clash(arena, infantry(5).stat(Stat::I, initiative), infantry(20));
        game.attacks_of(foe)
    };
    assert_eq!(reply(4), [(7, 3)]);
    assert_eq!(reply(3), [(10, 3)]);
}

/// WPN-MELEE, COMBAT-ORDER.
#[test]
fn spears_strike_sooner_only_against_the_chargers_and_only_once() {
    let (mut game, [spears, ..]) = Arena::at(Combat).always(ToHit, 6).deadly().field([
        infantry(20).wielding(MeleeWeapon::ThrustingSpear).red(0.0, 0.0),
        infantry(5).stat(Stat::I, 1).blue(0.0, 0.0).rushed(Id(0), Face::Front, 1),
        infantry(20).stat(Stat::I, 1).blue(0.0, -4.0 * BASE).facing(0.0),
    ]);
    game.finish(Combat);
    assert_eq!(game.attacks_of(spears), [(10, 4), (10, 3)]);
}

/// WPN-MELEE.
#[test]
fn spears_that_have_slain_their_chargers_do_not_strike_again_at_another_enemy() {
    let (mut game, [spears, ..]) = murderous(Combat).field([
        infantry(10).wielding(MeleeWeapon::ThrustingSpear).red(0.0, 0.0),
        infantry(5).stat(Stat::I, 1).blue(0.0, 0.0).rushed(Id(0), Face::Front, 1),
        infantry(20).stat(Stat::I, 1).blue(0.0, -2.0 * BASE).facing(0.0),
    ]);
    game.finish(Combat);
    assert_eq!(game.attacks_of(spears), [(5, 4), (5, 3)]);
}

/// COMBAT-TARGET, TYPE-PARRY.
#[test]
fn the_hand_weapon_is_offered_only_where_it_has_an_advantage() {
    let halberds = infantry(5).wielding(MeleeWeapon::Halberd).red(0.0, 0.0);
    let with_shields = halberds.clone().shielded();
    let (game, _) = bloodless().field([halberds, infantry(5).blue(0.0, 0.0)]);
    assert_eq!(game.prompt(), None);

    let arena = Arena::at(Combat).always(ToHit, 6).always(ToWound, 6).always(ArmourSave, 6);
    let (mut game, _) = arena.field([with_shields, infantry(5).blue(0.0, 0.0)]);
    assert_eq!(game.options(), [MeleeWeapon::Halberd, MeleeWeapon::HandWeapon].map(Answer::Wield));
    game.answer(Answer::Wield(MeleeWeapon::HandWeapon));
    assert_eq!(game.needs(ArmourSave), [(5, 5)]);
}

/// TURN-SEQ.
#[test]
fn the_active_player_picks_the_order_of_melees_and_each_is_fought_once() {
    let (mut game, [west, east, ..]) = bloodless().field([
        infantry(5).red(-10.0, 0.0),
        infantry(5).red(10.0, 0.0),
        infantry(5).blue(-10.0, 0.0),
        infantry(5).blue(10.0, 0.0),
    ]);
    game.answer(Answer::Fight(east));
    assert_eq!(game.rollers(ToHit), [east, Id(3), west, Id(2)]);
}

/// COMBAT-TARGET.
#[test]
fn a_model_that_touches_two_enemies_strikes_the_one_that_its_player_picks() {
    for picked in [1, 2].map(Id) {
        let pair = |x| infantry(2).blue(x, 0.0);
        let (mut game, [unit, ..]) = bloodless().field([monster(), pair(-BASE), pair(BASE)]);
        game.answer(Answer::Pick(picked));
        assert_saw!(game, What::Struck { unit: it, target, .. } if (it, target) == (unit, picked));
    }
}

/// SR-STRIKE-FIRST, SR-STRIKE-LAST.
#[test]
fn a_change_to_initiative_is_added_after_striking_first_or_last() {
    for (special, by, initiative) in [(Special::StrikeFirst, -2, 8), (Special::StrikeLast, 2, 3)] {
        let troops =
            [infantry(5).special(special), infantry(5).blue(0.0, 0.0), infantry(1).red(9.0, -9.0)];
        let (mut game, [unit, ..]) = Arena::at(RemainingMoves).always(ToHit, 1).field(troops);
        game.referee(Act::Adjust { unit, stat: Stat::I, by });
        game.finish(Combat);
        assert_eq!(game.attacks_of(unit), [(5, initiative)]);
    }
}

/// SR-FEAR.
#[test]
fn fear_lasts_the_round_though_the_foe_is_no_longer_the_larger() {
    let arena = Arena::at(Combat).always(FearTest, 6).pin(ToHit, [6]).always(ToHit, 1).deadly();
    let (mut game, _) = arena.field([
        infantry(9),
        hero().stat(Stat::I, 5).joining(0),
        infantry(11).special(Special::Fear).stat(Stat::I, 1).blue(0.0, 0.0),
    ]);
    game.finish(Combat);
    assert_eq!(game.needs(ToHit)[1].1, 5);
}

/// WPN-MELEE.
#[test]
fn every_unit_of_spears_that_a_charge_meets_is_braced() {
    let spears = |x| infantry(5).wielding(MeleeWeapon::ThrustingSpear).red(x, 0.0);
    let wide = infantry(10).files(10).blue(0.0, 0.0).rushed(Id(0), Face::Front, 1);
    let wide = wide.deeds(|deeds| deeds.also_charged = vec![Id(1)]);
    let (mut game, [left, right, _]) = bloodless().field([spears(-2.5), spears(2.5), wide]);
    game.finish(Combat);
    assert_eq!([left, right].map(|unit| game.attacks_of(unit)[0].1), [4, 4]);
}
