//! Vision arcs, line of sight and cover.

use super::prelude::*;

/// What the first troop needs to hit the second at short range, or the rule that forbids the shot.
fn aim<const N: usize>(arena: Arena, troops: [Troop; N]) -> Result<u8, RuleId> {
    let (mut game, ids) = arena.field(troops);
    let seen = game.table().check_sees(game.unit(ids[0]), game.unit(ids[1]));
    seen.map_err(|refusal| refusal.rule)?;
    game.answer(shot(ids[0], ids[1]));
    Ok(game.needs(ToHit)[0].1)
}

fn bows() -> Troop {
    shooters(5, Crossbow).red(0.0, 0.0)
}

fn line(models: u16, y: f64) -> Troop {
    infantry(models).files(models).blue(0.0, y)
}

fn with(kind: TerrainKind, y: f64) -> Arena {
    Arena::at(Shooting).terrain(kind, (0.0, y), (16.0, 5.0))
}

/// LOS-ARCS.
#[test]
fn vision_spreads_from_the_front_corners_at_45_degrees() {
    let at = |x| aim(Arena::at(Shooting), [bows(), infantry(1).blue(x, 5.0)]);
    assert_eq!(at(8.0), Ok(4));
    assert_eq!(at(9.5), Err(rule::LOS_ARCS));
}

/// CHAR-LONE.
#[test]
fn a_lone_character_sees_all_round() {
    let archer = hero().profile(|it| it.missile = Some(Longbow)).red(0.0, 0.0);
    assert_eq!(aim(Arena::at(Shooting), [archer, line(5, -9.0)]), Ok(4));
}

/// LOS-SIGHT.
#[test]
fn friends_and_enemies_alike_block_sight() {
    for screen in [line(12, 6.0), line(12, 6.0).red(0.0, 6.0)] {
        assert_eq!(aim(Arena::at(Shooting), [bows(), line(5, 12.0), screen]), Err(rule::LOS_SIGHT));
    }
}

/// LOS-COVER, SHOOT-MODS.
#[test]
fn cover_is_partial_up_to_half_hidden_and_full_beyond() {
    let behind = |screen| aim(Arena::at(Shooting), [bows(), line(10, 12.0), screen]);
    assert_eq!(behind(line(2, 10.0)), Ok(5));
    assert_eq!(behind(line(8, 10.0)), Ok(6));
}

/// TERR-WOOD, TERR-HILL, TERR-IMPASSABLE.
#[test]
fn woods_hills_and_crags_hide_what_is_beyond_them() {
    for kind in [TerrainKind::Wood, TerrainKind::Hill, TerrainKind::Crag] {
        assert_eq!(aim(with(kind, 6.0), [bows(), line(5, 12.0)]), Err(rule::LOS_SIGHT), "{kind:?}");
    }
    assert_eq!(aim(with(TerrainKind::Field, 6.0), [bows(), line(5, 12.0)]), Ok(4));
}

/// TERR-WOOD.
#[test]
fn a_unit_in_a_wood_sees_out_and_is_seen_in_partial_cover() {
    assert_eq!(aim(with(TerrainKind::Wood, 0.0), [bows(), line(5, 12.0)]), Ok(4));
    assert_eq!(aim(with(TerrainKind::Wood, 12.0), [bows(), line(5, 12.0)]), Ok(5));
}

/// TERR-HILL.
#[test]
fn a_unit_on_a_hill_sees_and_is_seen_over_others() {
    for hill in [0.0, 12.0] {
        let troops = [bows(), line(5, 12.0), line(12, 6.0)];
        assert_eq!(aim(with(TerrainKind::Hill, hill), troops), Ok(4));
    }
}

/// SR-LARGE-TARGET.
#[test]
fn a_large_target_has_no_cover_is_seen_over_lesser_units_and_draws_a_second_rank() {
    let giant = || monster().special(Special::LargeTarget);
    let arena = || with(TerrainKind::Wood, 12.0).always(ToHit, 1);
    let (mut game, [unit, target, _]) =
        arena().field([shooters(15, Crossbow), giant().blue(0.0, 12.0), line(12, 6.0)]);
    game.answer(shot(unit, target));
    assert_eq!(game.needs(ToHit), [(10, 4)]);

    let archer = || giant().profile(|it| it.missile = Some(Crossbow));
    assert_eq!(aim(Arena::at(Shooting), [archer(), line(5, 12.0), line(12, 6.0)]), Ok(4));
    let peer = line(12, 6.0).special(Special::LargeTarget);
    assert_eq!(aim(Arena::at(Shooting), [archer(), line(5, 12.0), peer]), Err(rule::LOS_SIGHT));
}

/// LOS-COVER.
#[test]
fn each_shooter_judges_cover_for_itself() {
    let troops = [shooters(10, Crossbow).files(10), line(4, 12.0), line(1, 2.0).blue(-4.0, 2.0)];
    let (mut game, [unit, target, _]) = Arena::at(Shooting).always(ToHit, 1).field(troops);
    game.answer(shot(unit, target));
    let needs = game.needs(ToHit);
    assert!(needs[0].1 == 4 && needs.iter().any(|&(_, needs)| needs > 4), "{needs:?}");
}

/// LOS-COVER.
#[test]
fn a_single_model_has_partial_cover_with_up_to_half_of_it_hidden() {
    let beside = |x| {
        let screen = infantry(2).blue(x + BASE, 10.0);
        aim(Arena::at(Shooting), [shooters(1, Crossbow), monster().blue(0.0, 12.0), screen])
    };
    assert_eq!([1.5, 0.4, -0.4].map(beside), [Ok(4), Ok(5), Ok(6)]);
}

/// TERR-HILL.
#[test]
fn a_unit_nearer_the_top_of_a_hill_sees_over_one_that_is_lower_on_it() {
    let from = |top: f64| {
        let hill = Arena::at(Shooting).terrain(TerrainKind::Hill, (0.0, top), (24.0, 16.0));
        aim(hill, [bows(), line(5, 14.0), line(12, 3.0)])
    };
    assert_eq!([from(0.0), from(4.0)], [Ok(4), Err(rule::LOS_SIGHT)]);
}

/// TERR-WOOD.
#[test]
fn a_single_model_has_cover_only_if_over_half_of_it_is_in_a_wood() {
    let needs = |edge: f64| {
        let arena =
            Arena::at(Shooting).terrain(TerrainKind::Wood, (0.0, edge + 10.0), (20.0, 20.0));
        aim(arena, [shooters(5, Crossbow), hero().blue(0.0, 9.0)]).unwrap()
    };
    assert_eq!(needs(9.3), needs(9.7) + 1);
}
