//! The Shooting phase.

use super::*;
use crate::{
    content::{MissileWeapon::*, Purpose::*, Side, SubPhase::*},
    rules::{Answer, What},
};

/// SHOOT-WHO, SHOOT-HIT.
#[test]
fn the_front_rank_shoots_once_a_turn() {
    let (mut game, [unit, target]) = Arena::at(Shooting)
        .pin(ToHit, [4, 4, 3, 1, 1])
        .always(ToWound, 6)
        .field([shooters(10, Crossbow).red(0.0, 0.0), infantry(10).blue(0.0, 9.0)]);
    game.answer(Answer::Shoot { unit, target, rapid: false });
    assert_saw!(game, What::Shot { shots: 5, .. });
    assert_eq!((game.roll(ToHit).score, game.unit(target).models), (2, 8));
    assert_eq!(game.prompt(), None);
    game.finish(Combat);
    assert_never!(game, What::Panicked { .. });
    game.reach(Side::Red, Shooting);
    assert!(game.allows(Answer::Shoot { unit, target, rapid: false }));
}
