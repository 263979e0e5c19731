//! Combat result and the break test.

use super::prelude::*;

/// What a unit scores against twenty infantry when nobody is hurt.
fn standing(arena: Arena, troop: Troop) -> Vec<String> {
    let (game, _) = arena.field([troop.red(0.0, 0.0), infantry(20).blue(0.0, 0.0)]);
    game.combat_result(Red)
}

/// On the west flank of a blue unit that stands five wide at the origin.
fn flanking(troop: Troop) -> Troop {
    troop.red(-2.5 * BASE, 2.6 * BASE).facing(90.0)
}

/// Ten infantry of Leadership 7 lose by 3.
fn break_test(dice: [u8; 2], winners: u16) -> Game {
    let winners = infantry(winners).command(&[Officer::Standard]).red(0.0, 0.0);
    bloodless().pin(BreakTest, dice).field([winners, infantry(10).blue(0.0, 0.0)]).0
}

/// COMBAT-RESULT, TYPE-MASSED.
#[test]
fn wounds_ranks_order_standards_and_numbers_all_score() {
    let arena = Arena::at(Combat).pin(ToHit, [6, 6]).always(ToHit, 1).deadly();
    assert_eq!(
        standing(arena, infantry(20).command(&[Officer::Standard])),
        ["Wounds 2", "Ranks 2", "Close order 1", "Standard 1", "Massed infantry 1"]
    );
}

/// FORM-RANKS, FORM-SHAPE, TYPE-TABLE.
#[test]
fn a_rank_counts_if_it_holds_enough_models_for_the_troop_type() {
    let heavy = |models| infantry(models).kind(TroopType::HeavyInfantry);
    let bonus = |troop: Troop| {
        let (game, [unit, _]) = Arena::at(Combat).field([troop, onlookers()]);
        game.table().rank_bonus(game.unit(unit))
    };
    assert_eq!([9, 10, 14, 15, 25].map(|models| bonus(infantry(models))), [0, 1, 1, 2, 2]);
    assert_eq!([bonus(infantry(12).files(4)), bonus(heavy(12).files(4))], [0, 2]);
    assert_eq!([bonus(infantry(13).files(8)), bonus(cavalry(15))], [1, 1]);
    assert_eq!(bonus(infantry(30)), 0, "a column has none");
}

/// FORM-OPEN, FORM-DISRUPT.
#[test]
fn difficult_ground_disrupts_close_order_but_not_open_order() {
    for kind in [TerrainKind::Field, TerrainKind::Wood, TerrainKind::Marsh] {
        let ground = || bloodless().terrain(kind, (0.0, -3.0), (10.0, 3.0));
        let open = infantry(15).formed(FormationKind::OpenOrder);
        assert_eq!(standing(ground(), infantry(15)), ["Close order 1"]);
        assert_eq!(standing(ground(), open), ["Ranks 2"]);
    }
}

/// COMBAT-RESULT.
#[test]
fn high_ground_scores_a_point() {
    let hill = bloodless().terrain(TerrainKind::Hill, (0.0, -4.0), (14.0, 9.0));
    assert_eq!(standing(hill, infantry(5)), ["High ground 1"]);
}

/// COMBAT-RESULT, FORM-DISRUPT.
#[test]
fn several_units_add_flank_and_rear_but_only_their_best_ranks_and_one_standard() {
    let flag = [Officer::Standard];
    let (mut game, _) = bloodless().field([
        infantry(15).command(&flag).red(0.0, 0.0),
        flanking(infantry(10).command(&flag)),
        infantry(5).red(0.1, 4.0 * BASE).facing(180.0),
        infantry(20).blue(0.0, 0.0),
    ]);
    game.waive();
    assert_eq!(
        game.combat_result(Red),
        [
            "Ranks 2",
            "Close order 2",
            "Standard 1",
            "Flank attack 1",
            "Rear attack 2",
            "Massed infantry 1"
        ]
    );
    assert_eq!(game.combat_result(Blue), ["Close order 1"]);
}

/// FORM-DISRUPT, TYPE-STEADY.
#[test]
fn a_flank_attack_disrupts_only_if_it_is_strong_enough() {
    let disrupts = |models, troop| {
        let victim = infantry(20).kind(troop).blue(0.0, 0.0);
        let (game, _) = bloodless().field([flanking(infantry(models)), victim]);
        !game.combat_result(Blue).contains(&"Ranks 2".to_owned())
    };
    assert_eq!([4, 5].map(|models| disrupts(models, TroopType::RegularInfantry)), [false, true]);
    assert_eq!([9, 10].map(|models| disrupts(models, TroopType::HeavyInfantry)), [false, true]);
}

/// COMBAT-RESULT, CMD-MUSICIAN.
#[test]
fn a_draw_stays_locked_unless_one_side_alone_has_a_musician() {
    let band = infantry(10).command(&[Officer::Musician]);
    let fight = |blue: Troop| bloodless().field([band.clone().red(0.0, 0.0), blue.blue(0.0, 0.0)]);
    let (game, [unit, _]) = fight(band.clone());
    assert_saw!(game, What::MeleeDecided { winner: None, .. });
    assert!(game.rolls(BreakTest).is_empty() && game.unit(unit).is_engaged());
    assert_saw!(fight(infantry(10)).0, What::MeleeDecided { winner: Some(Red), .. });
}

/// COMBAT-RESULT, CMD-STANDARD.
#[test]
fn a_side_that_is_wiped_out_loses_whatever_it_scored_and_its_standard_is_taken() {
    let few = infantry(2).stat(Stat::A, 5).command(&[Officer::Standard]).red(0.0, 0.0);
    let arena = Arena::at(Combat).always(ToHit, 6).deadly();
    let (game, [few, _]) = arena.field([few, infantry(15).blue(0.0, 0.0)]);
    assert_eq!(game.combat_result(Red), ["Wounds 10"]);
    assert_saw!(game, What::MeleeDecided { winner: Some(Blue), .. });
    assert_eq!(game.table().status.trophies, [few]);
}

/// BREAK-TEST.
#[test]
fn a_loser_gives_ground_falls_back_or_breaks() {
    assert_saw!(break_test([2, 2], 20), What::BreakTested { outcome: Retreat::GiveGround, .. });
    assert_saw!(break_test([2, 3], 20), What::BreakTested { outcome: Retreat::FallBack, .. });
    assert_saw!(break_test([3, 4], 20), What::BreakTested { outcome: Retreat::FallBack, .. });
    assert_saw!(break_test([4, 4], 20), What::BreakTested { outcome: Retreat::Flee, .. });
}

/// BREAK-TEST.
#[test]
fn outnumbered_by_over_two_to_one_it_breaks_rather_than_fall_back() {
    assert_saw!(break_test([2, 3], 21), What::BreakTested { outcome: Retreat::Flee, .. });
    assert_saw!(break_test([2, 2], 21), What::BreakTested { outcome: Retreat::GiveGround, .. });
}

/// BREAK-TEST.
#[test]
fn a_double_one_gives_ground_whatever_the_margin_and_each_loser_tests() {
    let (game, [_, west, east]) = bloodless().pin(BreakTest, [1, 1, 6, 6]).field([
        infantry(40).files(10).command(&[Officer::Standard]).red(0.0, 0.0),
        infantry(3).stat(Stat::Ld, 2).blue(-3.0, 0.0),
        infantry(3).blue(3.0, 0.0),
    ]);
    assert_saw!(game, What::BreakTested { unit, outcome: Retreat::GiveGround } if unit == west);
    assert_saw!(game, What::BreakTested { unit, outcome: Retreat::Flee } if unit == east);
}

/// SR-HORDE.
#[test]
fn a_horde_counts_one_more_rank() {
    let horde = |models| standing(bloodless(), infantry(models).special(Special::Horde))[0].clone();
    assert_eq!([15, 20, 25].map(horde), ["Ranks 2", "Ranks 3", "Ranks 3"]);
}

/// FORM-DISRUPT.
#[test]
fn a_quarter_of_its_models_in_a_wood_disrupts_a_unit() {
    let ranks = |models| {
        let wood = bloodless().terrain(TerrainKind::Wood, (0.0, -8.0), (20.0, 9.0));
        standing(wood, infantry(models))[0].starts_with("Ranks")
    };
    assert_eq!([19, 20].map(ranks), [true, false]);
}
