//! Records of games between random players.

mod captions;
mod files;
mod samples;
mod timeline;

use super::*;
use crate::content::load_scenario;

fn start(seed: u64) -> Match {
    Match::start(Arc::new(load_scenario("first-battle").unwrap()), seed)
}

/// Gives a legal answer, if the battle is not over.
fn step(game: &mut Match) -> Option<Vec<Event>> {
    let mut candidates = game.battle().candidates();
    let nth = game.battle().hash().checked_rem(candidates.len() as u64)?;
    Some(game.answer(candidates.swap_remove(nth as usize)).unwrap())
}

fn play_until(game: &mut Match, done: impl Fn(&Match) -> bool) {
    while !done(game) {
        step(game).expect("the battle ended first");
    }
}

fn in_turn(seed: u64, turn: u16) -> Match {
    let mut game = start(seed);
    play_until(&mut game, |game| game.battle().status().clock.turn == turn);
    game
}
