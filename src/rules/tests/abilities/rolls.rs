//! What abilities do to rolls.

use super::*;

/// ABILITY-ROLL.
#[test]
fn each_kind_of_re_roll_takes_its_own_dice_and_none_is_rolled_a_third_time() {
    for (rerolls, again, hits) in [
        ("Reroll(ToHit, Ones)", 2, 3),
        ("Reroll(ToHit, Misses)", 3, 4),
        ("Reroll(ToHit, Sixes)", 1, 1),
        ("Reroll(ToHit, Successes)", 2, 1),
        ("Reroll(ToHit, Ones), Reroll(ToHit, Misses)", 3, 4),
    ] {
        let arena = Arena::at(Combat).pin(ToHit, [1, 1, 3, 4, 6, 1, 5, 5]).always(ToWound, 1);
        let (game, _) = clash(arena, infantry(5).able(rerolls), dummies());
        assert_eq!(game.needs(ToHit), [(5, 4), (again, 4)], "{rerolls}");
        assert_eq!(game.needs(ToWound), [(hits, 4)], "{rerolls}");
    }
}

/// ABILITY-ROLL.
#[test]
fn a_fixed_number_overrules_modifiers_and_an_enemys_overrules_ones_own() {
    let keen = || infantry(5).able("Needs(ToWound, 2), Bonus(ToWound, -2), Bonus(ToHit, 1)");
    let (game, _) = clash(Arena::at(Combat).always(ToHit, 6), keen(), dummies().stat(Stat::T, 10));
    assert_eq!((game.needs(ToHit), game.needs(ToWound)), (vec![(5, 3)], vec![(5, 2)]));
    let tough = dummies().bearing("Hide", "Against([Needs(ToWound, 6)])");
    let (game, _) = clash(Arena::at(Combat).always(ToHit, 6), keen(), tough);
    assert_eq!(game.needs(ToWound), [(5, 6)]);
}

/// ABILITY-ROLL, DMG-ORDER.
#[test]
fn every_save_can_be_swayed() {
    let arena = Arena::at(Combat).always(ToHit, 6).always(ToWound, 5).always(ArmourSave, 1);
    let arena = arena.always(WardSave, 1).always(Regeneration, 6);
    let saves =
        "ArmourValue(4), Reroll(ArmourSave, Ones), Bonus(WardSave, 1), Needs(Regeneration, 2)";
    let victim = dummies().special(Special::Ward(6)).special(Special::Regeneration(6)).able(saves);
    let (game, _) = clash(arena, infantry(5).able("Piercing(1), Force(1)"), victim);
    assert_eq!(game.needs(ToWound), [(5, 3)]);
    assert_eq!(game.needs(ArmourSave), [(5, 5); 2]);
    assert_eq!((game.needs(WardSave), game.needs(Regeneration)), (vec![(5, 5)], vec![(5, 2)]));
}

fn rally(does: &str, dice: &[u8]) -> (Game, bool) {
    let troops = [infantry(10).able(does).fleeing().red(0.0, 0.0), onlookers()];
    let (game, [unit, _]) = Arena::at(Rally).pin(RallyTest, dice.to_vec()).field(troops);
    let rallied = !game.unit(unit).conditions.fleeing;
    (game, rallied)
}

/// ABILITY-ROLL, RALLY-TEST.
#[test]
fn a_test_is_swayed_by_its_own_name_or_by_leadership_and_by_no_other() {
    for (does, dice, rallies) in [
        ("Bonus(Rally, 1)", &[4, 4][..], true),
        ("Bonus(Leadership, 1)", &[4, 4], true),
        ("Bonus(Panic, 1)", &[4, 4], false),
        ("Reroll(Rally, Failures)", &[6, 6, 1, 2], true),
        ("Reroll(Rally, Successes)", &[1, 2, 6, 6], false),
        ("BestOf(Rally)", &[6, 3, 4], true),
        ("WorstOf(Rally)", &[6, 1, 2], false),
        ("Passes(Rally)", &[6, 6], true),
        ("Passes(Rally), Fails(Leadership)", &[1, 1], false),
        ("Add(Ld, -2), Unhindered(Leadership)", &[3, 4], true),
    ] {
        let (game, rallied) = rally(does, dice);
        assert_eq!(rallied, rallies, "{does}");
        let rolled: Vec<_> = game.rolls(RallyTest).iter().flat_map(|it| it.dice.clone()).collect();
        assert_eq!(rolled, dice, "{does}");
    }
}

/// ABILITY-ROLL, CHARGE-ROLL.
#[test]
fn a_charge_goes_further_for_a_bonus_and_keeps_the_die_that_is_no_1() {
    let eager = infantry(5).able("Bonus(Charge, 2), Reroll(Charge, Ones)").red(0.0, 0.0);
    let arena = Arena::at(DeclareCharges).pin(ChargeRange, [1, 2, 5]);
    let (mut game, [unit, target]) = arena.field([eager, dummies().blue(0.0, 11.0)]);
    game.answer(Answer::Charge { unit, target });
    game.finish(ChargeMoves);
    assert_eq!(game.rolls(ChargeRange)[1].dice, [5, 2]);
    assert!(game.unit(unit).is_engaged());
}

/// ABILITY-ROLL, FLEE-MOVE.
#[test]
fn a_flight_takes_more_dice_or_fewer_and_a_low_one_is_rolled_again() {
    for (does, dice, inches) in [
        ("Dice(Flee, -1)", &[5][..], 5),
        ("BestOf(Flee)", &[1, 4, 5], 9),
        ("Reroll(Flee, Misses)", &[2, 4, 1, 1], 2),
        ("Reroll(Flee, Misses), Bonus(Flee, 1)", &[3, 4], 8),
    ] {
        let troops = [infantry(10).able(does).fleeing().red(0.0, 0.0), onlookers()];
        let (game, _) = Arena::at(CompulsoryMoves).pin(Flee, dice.to_vec()).field(troops);
        assert_eq!(game.rolls(Flee).last().unwrap().score, inches, "{does}");
    }
}

/// ABILITY-ROLL, BREAK-TEST.
#[test]
fn a_second_break_test_is_offered_and_a_leadership_re_roll_gives_none() {
    for (does, topic) in [("Reroll(Break, Misses)", true), ("Reroll(Leadership, Misses)", false)] {
        let arena = bloodless().always(BreakTest, 6);
        let (mut game, _) =
            arena.field([infantry(15).red(0.0, 0.0), dummies().able(does).blue(0.0, 0.0)]);
        game.waive();
        assert_eq!(game.topic() == Some(Topic::RerollBreak), topic, "{does}");
    }
}

/// ABILITY-IF, SR-HATRED.
#[test]
fn a_roll_names_what_changed_it_and_what_nearly_did() {
    let haters = || infantry(5).special(Special::Hatred).able("If([Charged], [Add(WS, 1)])");
    let (game, _) = clash(bloodless(), haters().rushed(FOE, Face::Front, 4), dummies());
    let applied = ["Hatred: re-rolls failed rolls To Hit", "Knack: +1 Weapon Skill"];
    assert_eq!(game.remarks(ToHit), applied);
    let (red, blue) = (haters().did(Deed::FoughtLastTurn), dummies().did(Deed::FoughtLastTurn));
    let (game, _) = clash(bloodless(), red, blue);
    let unmet = ["no Hatred: not the first round", "no Knack: it did not charge this turn"];
    assert_eq!(game.remarks(ToHit), unmet);
}
