//! Hits that need no roll: impacts, stomps and a falling monster.

use super::prelude::*;

const fn impacts(hits: i8) -> Special {
    Special::ImpactHits(DiceExpr::fixed(hits))
}

const fn stomps(hits: i8) -> Special {
    Special::StompAttacks(DiceExpr::fixed(hits))
}

/// Every attack misses, and every automatic hit wounds.
fn crushing() -> Arena {
    bloodless().deadly().always(BreakTest, 1)
}

/// SR-IMPACT, COMBAT-ORDER, COMBAT-LOSSES.
#[test]
fn impacts_need_a_run_of_three_inches_and_slay_before_anyone_strikes() {
    let after = |inches| {
        let scythed = chariot().special(Special::ImpactHits(DiceExpr::d6(1))).rushed(
            FOE,
            Face::Front,
            inches,
        );
        let swift = infantry(20).special(Special::StrikeFirst);
        let (game, _) = clash(crushing().pin(NumberOfHits, [4]), scythed, swift);
        (game.needs(ToWound), game.attacks_of(FOE))
    };
    assert_eq!(after(3), (vec![(4, 2)], vec![(6, 10)]));
    assert_eq!(after(2), (vec![], vec![(10, 10)]));
}

/// SR-IMPACT, TYPE-SPLIT.
#[test]
fn each_touching_model_scores_its_impacts_at_its_mounts_bare_strength() {
    let knights =
        cavalry(14).files(7).stat(Stat::S, 5).wielding(MeleeWeapon::Lance).special(impacts(1));
    let (game, _) = clash(crushing(), knights.rushed(FOE, Face::Front, 5), infantry(20));
    assert_eq!(game.needs(ToWound), [(5, 4)]);
}

/// SR-STACK.
#[test]
fn two_helpings_of_impact_hits_add_up() {
    let scythed = chariot().special(impacts(2)).special(impacts(1)).rushed(FOE, Face::Front, 5);
    assert_eq!(clash(crushing(), scythed, infantry(20)).0.unit(FOE).formation.models, 17);
}

/// TYPE-CHARIOT, SR-STOMP.
#[test]
fn a_heavy_chariots_impacts_pierce_and_so_do_a_behemoths_stomps_on_all_but_monsters() {
    let save = |troop: Troop, victim: Troop| {
        let (game, _) =
            clash(crushing(), troop.rushed(FOE, Face::Front, 5), victim.wearing(Armour::FullPlate));
        game.needs(ArmourSave)[0].1
    };
    let (scythed, giant) = (chariot().special(impacts(1)), monster().special(stomps(1)));
    assert_eq!(save(scythed.clone(), infantry(20)), 4);
    assert_eq!(save(scythed.kind(TroopType::HeavyChariot), infantry(20)), 6);
    assert_eq!(save(giant.clone(), infantry(20)), 4);
    assert_eq!(save(giant.clone().kind(TroopType::Behemoth), infantry(20)), 6);
    assert_eq!(save(giant.kind(TroopType::Behemoth), monster()), 4);
}

/// SR-STOMP, COMBAT-ORDER.
#[test]
fn stomps_need_no_charge_and_come_after_the_slowest_blows() {
    let slow = || infantry(20).wielding(MeleeWeapon::GreatWeapon);
    let (game, _) = clash(crushing(), monster().special(stomps(3)), slow());
    assert_eq!((game.attacks_of(FOE), game.needs(ToWound)), (vec![(10, 1)], vec![(3, 2)]));
    assert!(game.scored(Red, "Wounds 3"));

    let felled = Arena::at(Combat).pin(ToHit, [1, 1]).always(ToHit, 6).deadly();
    assert_eq!(
        clash(felled, monster().special(stomps(3)), slow()).0.unit(FOE).formation.models,
        20
    );
}

/// CHAR-MELEE, SR-STOMP, CMD-CHAMPION.
#[test]
fn stomps_can_be_directed_at_a_character_or_champion_only_among_under_five_troopers() {
    let stomped = |troopers| {
        let band = infantry(troopers).command(&[Officer::Champion]).blue(0.0, 0.0);
        let giant = monster().stat(Stat::A, 0).special(stomps(2));
        crushing().field([giant, band, hero().joining(1)]).0
    };
    let (band, lord) = (Id(1), Id(2));
    assert_eq!(stomped(5).unit(band).formation.models, 3);
    for (answer, left, hurt) in
        [(Answer::Done, 2, 0), (Answer::SingleOut(band), 3, 0), (Answer::SingleOut(lord), 4, 2)]
    {
        let mut game = stomped(4);
        game.answer(answer);
        assert_eq!((game.unit(band).formation.models, game.unit(lord).wounds.hurt), (left, hurt));
    }
}

/// SR-ARMOUR-BANE, SR-IMPACT, SR-STOMP.
#[test]
fn a_models_own_armour_bane_goes_with_its_impacts_and_stomps_but_its_weapons_does_not() {
    for hit in [impacts(1), stomps(1)] {
        let save = |troop: Troop| {
            let troop = troop.special(hit).rushed(FOE, Face::Front, 5);
            clash(crushing(), troop, infantry(20).wearing(Armour::FullPlate)).0.needs(ArmourSave)
        };
        assert_eq!(save(monster().special(Special::ArmourBane(2))), [(1, 6)]);
        assert_eq!(save(monster().wielding(MeleeWeapon::Halberd)), [(1, 4)]);
    }
}

/// SR-KILLING-BLOW, SR-IMPACT, SR-STOMP.
#[test]
fn a_stomp_can_strike_a_killing_blow_and_an_impact_cannot() {
    let left = |hit| {
        let giant = monster().special(Special::KillingBlow).special(hit);
        let ogres = infantry(5).stat(Stat::W, 3);
        clash(crushing(), giant.rushed(FOE, Face::Front, 5), ogres).0.unit(FOE).formation.models
    };
    assert_eq!([stomps(1), impacts(1)].map(left), [4, 5]);
}

/// SR-TIMBER, COMBAT-RESULT.
#[test]
fn the_wounds_that_a_falling_giant_deals_its_slayers_score_against_them() {
    let arena = murderous(Combat).pin(RollOff, [1, 6]).pin(NumberOfHits, [3]);
    let slayers = infantry(20).stat(Stat::I, 5);
    let (game, _) = clash(arena, slayers, monster().special(Special::Timber));
    assert_eq!(game.combat_result(Blue), ["Wounds 3"]);
}

/// SR-TIMBER.
#[test]
fn a_slain_giant_falls_where_the_winner_of_a_roll_off_says_on_friend_or_foe() {
    for (roll_off, chooser, face, left) in
        [([6, 1], Red, Face::Rear, [20, 7]), ([1, 6], Blue, Face::Front, [17, 10])]
    {
        let (mut game, [foes, _, friends]) =
            murderous(Combat).pin(RollOff, roll_off).pin(NumberOfHits, [3]).field([
                infantry(20).stat(Stat::I, 5).wearing(Armour::HeavyArmour),
                monster().special(Special::Timber).blue(0.0, 0.0),
                infantry(10).wearing(Armour::HeavyArmour).blue(0.0, 2.0 * BASE),
            ]);
        assert_eq!((game.topic(), game.asked()), (Some(Topic::Topple), Some(chooser)));
        game.answer(Answer::Side(face));
        assert_eq!([game.needs(ToWound)[1], game.needs(ArmourSave)[0]], [(3, 2), (3, 6)]);
        assert_eq!([foes, friends].map(|unit| game.unit(unit).formation.models), left);
    }
}

/// SR-STOMP, SR-IMPACT.
#[test]
fn stomps_ignore_what_has_changed_the_models_strength() {
    let troops = [monster().special(stomps(1)), infantry(20).blue(0.0, 0.0), hero().red(9.0, -9.0)];
    let (mut game, [unit, ..]) = Arena::at(RemainingMoves).always(ToHit, 1).field(troops);
    game.referee(Act::Adjust { unit, stat: Stat::S, by: -3 });
    game.finish(Combat);
    assert_eq!(game.needs(ToWound), [(1, 2)]);
}
