//! Who holds a building once a round has been won.

use super::{BREAKS, GIVES_GROUND, losing};
use crate::rules::tests::prelude::*;

/// A house 4" square, whose south wall is 3" north of the middle.
fn housed(arena: Arena) -> Arena {
    arena.terrain(TerrainKind::Building, (0.0, 5.0), (4.0, 4.0)).house_rule(HouseRule::Garrisons)
}

/// TERR-BUILDING.
#[test]
fn the_winner_may_take_a_building_whose_garrison_broke() {
    let troops = [infantry(20).red(0.0, 3.0), infantry(5).blue(0.0, 12.0).garrisoned()];
    let (mut game, [unit, garrison]) = housed(losing(BREAKS)).field(troops);
    assert!(game.unit(garrison).is_gone());
    game.answer(order(unit, &[Leg::Enter(Id(2))]));
    assert_eq!(game.table().garrison(Id(2)).map(|it| it.id), Some(unit));
    assert_eq!(game.prompt(), None, "it does not overrun as well");
}

/// TERR-BUILDING.
#[test]
fn a_garrison_that_drives_its_enemy_off_may_come_out() {
    let troops = [infantry(3).red(0.0, 3.0), infantry(15).blue(0.0, 12.0).garrisoned()];
    let (mut game, [_, garrison]) = housed(losing(GIVES_GROUND)).field(troops);
    assert_eq!((game.topic(), game.asked()), (Some(Topic::Building), Some(Blue)));
    game.answer(order(garrison, &[Leg::Leave(Face::Left)]));
    assert_eq!(game.unit(garrison).placement.lodging, None);
}

/// TERR-BUILDING, PANIC-FAIL, RALLY-TEST.
#[test]
fn a_garrison_flees_without_moving_and_must_rally() {
    let arena = Arena::at(Shooting).always(ToHit, 6).deadly().always(PanicTest, 6);
    let (mut game, [bows, garrison]) = housed(arena.always(RallyTest, 1))
        .field([shooters(5, Crossbow).red(0.0, -9.0), infantry(8).blue(0.0, 12.0).garrisoned()]);
    game.answer(shot(bows, garrison));
    assert!(game.unit(garrison).conditions.fleeing);
    game.reach(Blue, Rally);
    assert!(
        !game.unit(garrison).conditions.fleeing && game.unit(garrison).placement.lodging.is_some()
    );
    assert_never!(game, What::Moved { .. });
}
