//! Cannonballs and grapeshot.

use super::{MISFIRE, battery, harmless};
use crate::rules::tests::prelude::*;

fn aim(unit: Id, y: f64) -> Answer {
    Answer::FireAt { unit, spot: (0.0, y).into() }
}

/// The hits of a ball aimed 2" north of the middle, with these faces on the artillery dice.
fn hits<const N: usize>(arena: Arena, dice: [u8; 2], troops: [Troop; N]) -> Vec<(usize, u8)> {
    let (mut game, ids) = arena.pin(Artillery, dice).field(troops);
    game.answer(aim(ids[0], 2.0));
    game.needs(ToWound)
}

fn block() -> Troop {
    infantry(20).blue(0.0, 9.0)
}

/// WM-CANNON, TPL-DICE.
#[test]
fn the_ball_lands_one_roll_beyond_the_spot_bounces_another_and_hits_once_a_rank() {
    let with = |dice| hits(harmless(), dice, [battery(Cannon), block()]);
    assert_eq!(with([2, 1]), [], "from 6\" to 8\"");
    assert_eq!(with([3, 1]), [(2, 2)], "from 8\" to 10\"");
    assert_eq!(with([3, 5]), [(4, 2)]);
    assert_eq!(with([5, 1]), [(1, 2)], "it flies over three ranks");
    assert_eq!(with([4, MISFIRE]), [(1, 2)], "it buries itself where it lands");
}

/// WM-CANNON.
#[test]
fn a_ball_between_two_files_still_hits_once_a_rank_and_from_a_flank_once_a_file() {
    let with = |target| hits(harmless(), [2, 5], [battery(Cannon), target]);
    assert_eq!(with(block().blue(BASE / 2.0, 9.0)), [(4, 2)]);
    assert_eq!(with(block().blue(BASE, 11.0).facing(90.0)), [(5, 2)]);
}

/// WM-CANNON, WM-MISFIRE.
#[test]
fn a_misfire_on_the_first_die_fires_no_ball() {
    let troops = [battery(Cannon), block()];
    let (mut game, [unit, _]) =
        harmless().pin(Artillery, [MISFIRE, 5]).pin(Misfire, [5]).field(troops);
    game.answer(aim(unit, 8.0));
    assert_eq!([Artillery, Misfire, ToWound].map(|it| game.rolls(it).len()), [1, 1, 0]);
}

/// WM-CANNON, TERR-HIGH.
#[test]
fn the_ball_stops_at_a_monster_a_hill_a_crag_or_a_high_wall() {
    assert_eq!(
        hits(harmless(), [1, 5], [battery(Cannon), monster().blue(0.0, 6.0), block()]),
        [(1, 2)]
    );
    for (kind, height, through) in [
        (TerrainKind::Hill, 1.5, false),
        (TerrainKind::Crag, 3.0, false),
        (TerrainKind::Wall, 2.0, false),
        (TerrainKind::Wall, 1.0, true),
    ] {
        let arena = harmless()
            .terrain(kind, (0.0, 6.0), (6.0, 1.0))
            .terms(|it| it.terrain[0].height = Some(height));
        assert_eq!(
            hits(arena, [1, 5], [battery(Cannon), block(), infantry(5).blue(-20.0, -10.0)]).len(),
            usize::from(through),
            "{kind}"
        );
    }
}

/// WM-CANNON.
#[test]
fn the_spot_is_seen_and_in_range_and_the_ball_can_reach_no_friend_and_no_melee() {
    let objection = |arena: Arena, others: [Troop; 2], spot: (f64, f64)| {
        let [one, other] = others;
        let (game, [unit, ..]) =
            arena.field([battery(Cannon), one, other, infantry(5).blue(-20.0, -10.0)]);
        game.objection(Answer::FireAt { unit, spot: spot.into() })
    };
    let (refused, clear) = (Some(rule::WM_CANNON), || [block(), onlookers()]);
    assert_eq!(objection(harmless(), clear(), (0.0, 2.0)), None);
    assert_eq!(objection(harmless(), clear(), (35.9, 23.9)), refused);
    let wood = harmless().terrain(TerrainKind::Wood, (0.0, -3.0), (6.0, 2.0));
    assert_eq!(objection(wood, clear(), (0.0, 2.0)), refused);
    let friends = |y| [block(), infantry(5).red(0.0, y)];
    assert_eq!(
        [22.0, 23.5].map(|y| objection(harmless(), friends(y), (0.0, 2.0))),
        [refused.clone(), None]
    );
    let flankers = infantry(3).red(2.5 * BASE, 11.0).facing(270.0);
    assert_eq!(objection(harmless(), [block(), flankers], (0.0, 2.0)), refused);
}

/// WM-CANNON, WM-PROFILES.
#[test]
fn grapeshot_scores_an_artillery_roll_of_light_hits_within_twelve_inches() {
    let troops =
        [battery(Cannon), infantry(10).blue(0.0, 2.0), infantry(5).blue(-14.6, -10.0).facing(90.0)];
    let (mut game, [unit, near, far]) = harmless().pin(Artillery, [3]).field(troops);
    let grape = |target| Answer::Shoot { unit, target, fire: Fire::Grapeshot };
    assert_eq!(game.refusal(grape(far)), rule::SHOOT_WHO);
    game.answer(grape(near));
    assert_eq!((game.needs(ToWound), game.rolls(ToHit).len()), (vec![(6, 3)], 0));
}

/// WM-CANNON, CHAR-LONE.
#[test]
fn a_shielded_character_is_hit_only_where_the_ball_lands() {
    let with = |dice, escort: f64| {
        let troops = [battery(Cannon), hero().blue(0.0, 9.5), infantry(10).blue(escort, 7.0)];
        hits(harmless(), dice, troops).len()
    };
    assert_eq!([with([1, 5], 4.5), with([4, 5], 4.5), with([1, 5], 7.0)], [0, 1, 1]);
}

/// WM-CANNON.
#[test]
fn a_cannon_is_offered_only_spots_from_which_it_could_hit_an_enemy_that_is_not_in_combat() {
    let offered = |arena: Arena, others: [Troop; 2]| {
        let [enemy, friend] = others;
        let (game, _) = arena.field([battery(Cannon), friend, enemy]);
        let spots = game.battle.candidates().into_iter().filter_map(|answer| match answer {
            Answer::FireAt { spot, .. } => Some(spot.vector().y),
            _ => None,
        });
        spots.filter(|_| game.prompt().is_some()).collect::<Vec<_>>()
    };
    let (line, apart) = (|| infantry(5).blue(0.0, 9.0), || infantry(5).red(20.0, -10.0));
    let spots = offered(harmless(), [line(), apart()]);
    assert!(!spots.is_empty() && spots.iter().all(|&y| y + 2.0 < 9.0 + BASE), "{spots:?}");
    let flanker = infantry(1).red(2.5 * BASE, 9.5).facing(270.0);
    assert!(offered(harmless(), [line(), flanker]).is_empty());
    let hill = harmless().terrain(TerrainKind::Crag, (0.0, 7.5), (12.0, 1.0));
    assert!(offered(hill, [line().blue(0.0, 18.0), apart()]).is_empty());
}
