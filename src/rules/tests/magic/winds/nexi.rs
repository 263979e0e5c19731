//! Nexi, and the points that they give.

use strum::IntoEnumIterator;

use super::*;
use crate::content::{Tag, Terrain, Wind, Wind::*};

const MAGE: Id = Id(0);

/// With a bridge close by, so that no feature is wild enough for Ghur.
fn settled() -> Arena {
    sure(Winds, 2).terrain(TerrainKind::Bridge, (0.0, -10.0), (2.0, 2.0))
}

/// A feature 2" ahead of the origin.
fn beside(arena: Arena, kind: TerrainKind, change: impl FnOnce(&mut Terrain)) -> Arena {
    let arena = arena.terrain(kind, (0.0, 4.0), (4.0, 4.0));
    arena.terms(|terms| change(terms.terrain.last_mut().unwrap()))
}

fn mage() -> Troop {
    wizard(2, &[ARROWS, SHIELD])
}

fn wells(game: &Game) -> Vec<(Vec<Wind>, u8)> {
    let wells = game.table().wizard(MAGE).unwrap().wells.iter();
    wells.map(|well| (well.winds.clone(), well.points)).collect()
}

/// The winds of each nexus that the first troop draws on by channelling.
fn drawn<const N: usize>(arena: Arena, troops: [Troop; N]) -> Vec<Vec<Wind>> {
    let (mut game, _) = arena.always(Channelling, 1).field(troops);
    game.channel(MAGE, 1);
    wells(&game).into_iter().map(|(winds, _)| winds).collect()
}

fn drawn_alone(arena: Arena) -> Vec<Vec<Wind>> {
    drawn(arena, [mage(), onlookers()])
}

fn every_wind() -> Vec<Wind> {
    Wind::iter().collect()
}

/// WIND-NEXUS-AQSHY, WIND-NEXUS-SHYISH, WIND-NEXUS-CHAMON, WIND-NEXUS-HYSH, WIND-NEXUS-ULGU,
/// WIND-NEXUS-GHYRAN, WIND-NEXUS-AZYR, WIND-NEXUS-QHAYSH, WIND-NEXUS-CHAOS, WIND-NEXUS-WAAAGH,
/// WIND-NEXUS-ALL.
#[test]
fn each_kind_of_terrain_gathers_its_own_winds() {
    use TerrainKind::*;
    for (kind, winds) in [
        (Vent, vec![Aqshy]),
        (Ruin, vec![Shyish]),
        (Graveyard, vec![Shyish]),
        (Orrery, vec![Chamon]),
        (Obelisk, vec![Hysh, Azyr]),
        (Marsh, vec![Ulgu]),
        (Wood, vec![Ghyran]),
        (River, vec![Ghyran]),
        (Field, vec![Ghyran]),
        (Tower, vec![Azyr]),
        (Waystone, vec![Qhaysh]),
        (Idol, vec![Wind::Chaos]),
        (Totem, vec![Waaagh]),
        (Portal, every_wind()),
    ] {
        assert_eq!(drawn_alone(beside(settled(), kind, |_| ())), [winds], "{kind}");
    }
    for kind in [Hill, Crag, Building, Wall] {
        assert!(drawn_alone(beside(settled(), kind, |_| ())).is_empty(), "{kind}");
    }
}

/// WIND-NEXUS-DHAR, WIND-NEXUS-SHYISH, WIND-NEXUS-ALL.
#[test]
fn any_feature_can_be_tagged_with_its_past() {
    for (tag, winds) in [
        (Tag::CharnelPit, vec![Shyish, Dhar]),
        (Tag::Atrocity, vec![Dhar]),
        (Tag::Sorcerous, every_wind()),
    ] {
        let arena = beside(settled(), TerrainKind::Hill, |hill| hill.tags.push(tag));
        assert_eq!(drawn_alone(arena), [winds]);
    }
}

/// WIND-NEXUS-GHUR.
#[test]
fn terrain_is_wild_from_twenty_seven_inches_beyond_anything_built() {
    let with_a_house_at = |x| {
        let arena = sure(Winds, 2).terrain(TerrainKind::Building, (x, 4.0), (2.0, 2.0));
        drawn_alone(beside(arena, TerrainKind::Hill, |_| ()))
    };
    assert_eq!(with_a_house_at(30.0), [[Ghur]]);
    assert!(with_a_house_at(29.9).is_empty());
}

/// WIND-NEXUS-ULGU.
#[test]
fn three_buildings_within_three_inches_of_each_other_make_one_nexus() {
    let street = |last| {
        let house = |arena: Arena, x| arena.terrain(TerrainKind::Building, (x, 4.0), (4.0, 4.0));
        drawn_alone([0.0, 7.0, last].into_iter().fold(settled(), house))
    };
    assert_eq!(street(14.0), [[Ulgu]]);
    assert!(street(14.1).is_empty());
}

/// WIND-NEXUS-AZYR.
#[test]
fn azyr_gathers_over_five_inches_up_in_the_mountains_and_round_a_flyer() {
    let crag = |height| beside(settled(), TerrainKind::Crag, |it| it.height = Some(height));
    assert!(drawn_alone(crag(5.0)).is_empty());
    assert_eq!(drawn_alone(crag(5.1)), [[Azyr]]);
    assert_eq!(drawn_alone(settled().terms(|terms| terms.mountains = true)), [[Azyr]]);
    assert_eq!(drawn(settled(), [mage().special(Special::Fly(8)), onlookers()]), [[Azyr]]);
}

/// WIND-NEXUS-SHYISH.
#[test]
fn the_whole_table_is_a_nexus_of_shyish_from_the_fourth_round() {
    let (mut game, _) = settled().always(Channelling, 1).field([mage(), onlookers()]);
    let by_round = [(); 4].map(|()| {
        game.channel(MAGE, 1);
        wells(&game)
    });
    assert_eq!(by_round, [vec![], vec![], vec![], vec![(vec![Shyish], 2)]]);
}

/// WIND-NEXUS-ALL.
#[test]
fn a_wizard_of_level_four_is_a_nexus_for_others_and_by_house_rule_for_themselves() {
    for other in [archmage(BLAST).red(3.0, 0.0), archmage(BLAST).blue(0.0, 3.0)] {
        assert_eq!(drawn(settled(), [mage(), other, onlookers()]), [every_wind()]);
    }
    assert!(drawn(settled(), [mage(), wizard(3, &[BLAST]).blue(0.0, 3.0)]).is_empty());
    let alone = |arena| drawn(arena, [archmage(BLAST), onlookers()]);
    assert!(alone(settled()).is_empty());
    assert_eq!(alone(settled().house_rule(HouseRule::OwnNexus)), [every_wind()]);
}

/// WIND-NEXUS.
#[test]
fn nexi_within_three_inches_add_up_but_each_feature_counts_once() {
    let piece = |arena: Arena, (kind, y)| arena.terrain(kind, (0.0, y), (4.0, 1.0));
    let drawn = |pieces: &[_]| drawn_alone(pieces.iter().copied().fold(settled(), piece));
    let (river, vent) = (TerrainKind::River, TerrainKind::Vent);
    assert_eq!(drawn(&[(river, 3.5), (vent, -2.0)]), [[Ghyran], [Aqshy]]);
    assert_eq!(drawn(&[(river, 3.5), (river, -2.0)]), [[Ghyran]]);
    assert!(drawn(&[(river, 3.6)]).is_empty());
}

/// WIND-NEXUS, WIND-CONTROL, WIND-EDGE-CALM.
#[test]
fn nexus_points_come_pass_or_fail_and_add_dice_only_by_house_rule() {
    let fail = |arena: Arena, amount| {
        let arena = beside(arena, TerrainKind::Wood, |_| ()).always(Channelling, 6);
        let (mut game, _) = arena.always(LossOfControl, 2).field([mage(), onlookers()]);
        game.channel(MAGE, amount);
        assert_eq!(wells(&game), [(vec![Ghyran], 2)]);
        game.rolls(LossOfControl).iter().map(|roll| roll.dice.len()).sum::<usize>()
    };
    assert_eq!([0, 2].map(|amount| fail(settled(), amount)), [3, 5]);
    assert_eq!(fail(settled().house_rule(HouseRule::RiskyNexi), 2), 7);
    assert_eq!(fail(settled().terms(|terms| terms.opening.as_mut().unwrap().winds = 0), 0), 0);
}

/// WIND-NEXUS, WIND-EXPIRE.
#[test]
fn nexus_points_pay_only_for_their_winds_are_spent_first_and_lapse() {
    let arena = beside(settled(), TerrainKind::Wood, |_| ()).always(Channelling, 1);
    let (mut game, [_, foe]) = arena.field([mage(), infantry(5).blue(9.0, 9.0)]);
    game.channel(MAGE, 1);
    game.reach(Red, Conjuration);
    assert_eq!(game.refusal(cast_with(2, MAGE, ARROWS, 2, foe)), rule::WIND_DECLARE);
    assert!(game.allows(cast_with(3, MAGE, SHIELD, 2, MAGE)));
    game.answer(cast_with(1, MAGE, SHIELD, 2, MAGE));
    assert_eq!(wells(&game), [(vec![Ghyran], 1)]);
    assert!(game.allows(cast_with(1, MAGE, ARROWS, 2, foe)));
    game.finish(EndOfTurn);
    assert_eq!(wells(&game), []);
}
