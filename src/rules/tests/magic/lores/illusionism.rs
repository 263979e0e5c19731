//! The spells of Illusionism, but for the dragon and misdirection.

use super::*;
use crate::rules::Reading;

/// ILLU-ROBE.
#[test]
fn glittering_robe_makes_the_wizards_unit_hard_to_hit_and_ends_its_other_enchantments() {
    for tier in TIERS {
        let (mut game, [host, mage, helper, foe]) =
            sure(Conjuration, tier).always(ToHit, 1).field([
                infantry(9),
                archmage(ROBE).joining(0),
                archmage(SHIELD).red(6.0, -2.0),
                infantry(5).blue(0.0, 4.0),
            ]);
        game.answer(cast(helper, SHIELD, 2, host));
        game.answer(cast(mage, ROBE, tier, mage));
        assert!(!game.is_under(host, SHIELD));
        game.reach(Red, DeclareCharges);
        game.answer(Answer::Charge { unit: host, target: foe });
        game.finish(Combat);
        let theirs = game.rolls(ToHit).into_iter().find(|roll| roll.unit == Some(foe)).unwrap();
        assert_eq!(theirs.reading, Reading::EachFrom(5));
    }
}

/// ILLU-ROBE.
#[test]
fn from_the_second_tier_nobody_sees_the_robe_or_through_it_and_the_third_remains_in_play() {
    for tier in TIERS {
        let (mut game, [mage, behind, giant]) = sure(Conjuration, tier).field([
            archmage(ROBE),
            infantry(1).red(0.0, -3.0),
            shooters(1, Crossbow).special(Special::LargeTarget).blue(0.0, 9.0),
        ]);
        game.answer(cast(mage, ROBE, tier, mage));
        game.reach(Blue, Shooting);
        assert_eq!([mage, behind].map(|it| game.allows(shot(giant, it))), [tier == 1; 2]);
        game.reach(Red, StartOfTurn);
        assert_eq!(game.is_under(mage, ROBE), tier == 3);
    }
}

fn razored(tier: u8, leadership_dice: u8) -> Game {
    let arena = sure(Shooting, tier).always(LeadershipTest, leadership_dice);
    let arena = arena.always(NumberOfHits, 3).always(ToWound, 6).always(ArmourSave, 6);
    let (mut game, [mage, foe]) =
        arena.field([archmage(MINDRAZOR), ironclad(infantry(20)).blue(0.0, 9.0)]);
    game.answer(cast(mage, MINDRAZOR, tier, foe));
    game
}

/// ILLU-MINDRAZOR.
#[test]
fn mindrazor_cuts_deeper_if_a_leadership_test_is_failed() {
    let (light, heavy) = (Some((2, 4, Some(3))), Some((5, 3, Some(5))));
    assert_eq!(TIERS.map(|tier| razored(tier, 3).first_hits()), [None, light, light]);
    assert_eq!(
        TIERS.map(|tier| razored(tier, 4).first_hits()),
        [Some((5, 4, Some(5))), heavy, heavy]
    );
}

/// ILLU-MINDRAZOR.
#[test]
fn at_the_third_tier_it_cuts_again_as_each_enemy_turn_starts() {
    for (tier, expected) in [(2, [1, 1, 1]), (3, [2, 2, 3])] {
        let mut game = razored(tier, 4);
        let cuts = [Blue, Red, Blue].map(|side| {
            game.reach(side, StartOfTurn);
            game.rolls(ToWound).len()
        });
        assert_eq!(cuts, expected);
    }
}

/// ILLU-COLUMN.
#[test]
fn a_column_of_crystal_grows_with_its_tier_stays_put_and_stops_sight_and_movement() {
    for (tier, across, range) in [(1, 3.0, 9.0), (2, 5.0, 9.0), (3, 5.0, 24.0)] {
        let (mut game, [mage, bow]) = sure(Shooting, tier)
            .field([archmage(COLUMN).red(0.0, -range), shooters(1, Crossbow).blue(0.0, 4.0)]);
        let column = |y, across| formulate(mage, COLUMN, tier, disc(0.0, y, across));
        assert!(!game.allows(column(0.1, across)) && !game.allows(column(0.0, 4.0)));
        game.answer(column(0.0, across));
        game.reach(Blue, RemainingMoves);
        assert_eq!(game.refusal(advance(bow, 3.0)), rule::TERR_IMPASSABLE);
        game.reach(Blue, Shooting);
        assert!(!game.allows(shot(bow, mage)));
        game.reach(Red, Winds);
        assert_eq!(game.forms(), [disc(0.0, 0.0, across)]);
    }
}

/// A wizard of Strength 5 with a halberd, who has lost a wound, strikes four times by proxy.
fn doubled(arena: Arena, tier: u8) -> (Game, Id) {
    let mage = archmage(DOPPELGANGER).stat(Stat::S, 5).wielding(MeleeWeapon::Halberd).hurt(1);
    let arena = arena.pin(NumberOfHits, [2, 2]).always(ToHit, 1).always(BreakTest, 1);
    let (mut game, [mage, foe]) = arena.field([mage, ironclad(infantry(5)).blue(0.0, 0.0)]);
    game.assail(cast(mage, DOPPELGANGER, tier, foe));
    (game, mage)
}

/// ILLU-DOPPELGANGER.
#[test]
fn a_doppelganger_has_the_wizards_weapon_and_half_their_strength_or_at_the_third_tier_all() {
    let hits = |tier| doubled(sure(Combat, tier).always(ToWound, 5), tier).0.first_hits().unwrap();
    assert_eq!(TIERS.map(hits), [(4, 4, Some(3)), (4, 4, Some(3)), (4, 2, Some(3))]);
}

fn fed(tier: u8) -> (Game, Id) {
    doubled(sure(Combat, tier).pin(ToWound, [1, 1, 1, 5]).pin(Outcome, [5, 6, 4]), tier)
}

fn wounds(game: &Game, unit: Id) -> (u16, u8) {
    (game.table().wounds_left(game.unit(unit)), game.stat(unit, Stat::W))
}

/// ILLU-DOPPELGANGER.
#[test]
fn from_the_second_tier_hits_that_fail_to_wound_lend_wounds_on_a_five() {
    let after = |tier| {
        let (game, mage) = fed(tier);
        wounds(&game, mage)
    };
    assert_eq!(TIERS.map(after), [(2, 3), (4, 5), (4, 5)]);
}

/// ILLU-DOPPELGANGER.
#[test]
fn after_a_round_wounds_return_to_what_they_were_unless_they_are_lower() {
    for (hurt, left) in [(1, 2), (2, 2), (4, 1)] {
        let (mut game, unit) = fed(2);
        game.referee(Act::Wounds { unit, models: 1, hurt });
        game.reach(Red, StartOfTurn);
        assert_eq!(wounds(&game, unit), (left, 3));
    }
}

fn confounded(tier: u8, leadership_dice: u8) -> (Game, [Id; 2]) {
    let arena = sure(Conjuration, tier).always(LeadershipTest, leadership_dice);
    let (mut game, [mage, foe]) = arena.field([archmage(MIASMA), infantry(5).blue(0.0, 8.0)]);
    game.answer(cast(mage, MIASMA, tier, foe));
    (game, [mage, foe])
}

/// ILLU-MIASMA, SR-STUPIDITY.
#[test]
fn confounding_miasma_stupefies_for_a_round_and_from_the_second_tier_remains_in_play() {
    for tier in TIERS {
        let (mut game, [_, foe]) = confounded(tier, 6);
        let moves = [(); 2].map(|()| {
            game.reach(Blue, RemainingMoves);
            game.allows(advance(foe, 1.0))
        });
        assert_eq!(moves, [false, tier == 1]);
    }
}

/// ILLU-MIASMA.
#[test]
fn at_the_third_tier_even_a_unit_that_passes_cannot_march_or_charge() {
    for tier in [2, 3] {
        let (mut game, [mage, foe]) = confounded(tier, 1);
        game.reach(Blue, DeclareCharges);
        assert_eq!(game.allows(Answer::Charge { unit: foe, target: mage }), tier == 2);
        game.reach(Blue, RemainingMoves);
        assert_eq!([4.0, 6.0].map(|it| game.allows(advance(foe, it))), [true, tier == 2]);
    }
}
