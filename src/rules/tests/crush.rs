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
    assert_eq!(clash(crushing(), scythed, infantry(20)).0.unit(FOE).models, 17);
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
    assert_eq!(clash(felled, monster().special(stomps(3)), slow()).0.unit(FOE).models, 20);
}

/// CHAR-MELEE, SR-STOMP.
#[test]
fn a_character_is_stomped_only_with_under_five_troopers() {
    let hurt = |troopers| {
        let troops =
            [monster().special(stomps(14)), infantry(troopers).blue(0.0, 0.0), hero().joining(1)];
        let (mut game, [.., lord]) = crushing().field(troops);
        game.finish(Combat);
        game.unit(lord).hurt
    };
    assert_eq!([5, 4].map(hurt), [0, 2]);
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
        assert_eq!([foes, friends].map(|unit| game.unit(unit).models), left);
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
