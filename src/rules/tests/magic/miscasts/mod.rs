//! The miscast table, row by row.

mod displacement;
mod land;
mod mirror;
mod mutations;
mod possession;
mod table;
mod veil;
mod wayward;

use super::*;
use crate::content::{Mount, Stats};

const MAGE: Id = Id(0);

fn giving(arena: Arena, results: &[u8]) -> Arena {
    let dice = results.iter().flat_map(|result| [result / 10, result % 10]);
    arena.pin(Miscast, dice).always(Steering, 1).always(Drift, 3)
}

/// The first spell is a Catastrophic Mishap, and the table gives these results.
fn rolling(results: &[u8]) -> Arena {
    giving(Arena::at(Conjuration).pin(Casting, [1, 1]), results)
}

fn mage() -> Troop {
    wizard(2, &[ROBE, ARROWS])
}

fn foe() -> Troop {
    infantry(10).blue(0.0, 20.0)
}

fn mounted(rider: Troop, troop: TroopType) -> Troop {
    let stats = Stats([8, 3, 0, 3, 0, 0, 3, 1, 0]);
    rider.riding(&Mount { troop, base: (30, 60), stats, ..Mount::default() })
}

/// The first troop, a wizard, miscasts a spell of range Self.
fn miscast<const N: usize>(arena: Arena, troops: [Troop; N]) -> (Game, [Id; N]) {
    let (mut game, ids) = arena.field(troops);
    game.answer(cast(MAGE, ROBE, 2, MAGE));
    (game, ids)
}

/// The first troop, a wizard, loses control in the Winds phase and suffers this result.
fn lose_control<const N: usize>(arena: Arena, result: u8, troops: [Troop; N]) -> (Game, [Id; N]) {
    let arena = giving(arena, &[result]).pin(Channelling, [6, 6]).pin(LossOfControl, [1; 4]);
    let (mut game, ids) = arena.field(troops);
    game.channel(MAGE, 1);
    (game, ids)
}

fn results(game: &Game) -> Vec<&str> {
    let miscasts = game.events.iter().filter(|it| matches!(it.what, What::Miscast { .. }));
    miscasts.map(|event| event.rule.as_str()).collect()
}

/// The special rules that the wizard has now.
fn gained(game: &Game) -> Vec<Special> {
    game.table().specials(game.unit(MAGE)).collect()
}
