//! How many pieces effects may add. Homebrew can ask for more than a battle has ids for.

use super::Origin;
use crate::rules::{Play, What, rule};

/// Units, features and effects over a whole battle.
const MOST_PIECES: u16 = 50_000;
/// At work at one time.
const MOST_EFFECTS: usize = 500;
/// Of those effects. Each is worth at most 10, so that any sum of them fits a roll's bonus.
const MOST_CHANGES: usize = 2000;

pub(super) fn room_for_a_piece(play: &mut Play, origin: &Origin) -> Option<()> {
    let has_room = play.status().next_id < MOST_PIECES;
    or_fizzle(play, origin, has_room)
}

pub(super) fn room_for_an_effect(play: &mut Play, origin: &Origin) -> Option<()> {
    room_for_a_piece(play, origin)?;
    let effects = play.table().lastings;
    let changes: usize = effects.iter().map(|effect| effect.changes.len()).sum();
    let has_room = effects.len() < MOST_EFFECTS && changes < MOST_CHANGES;
    or_fizzle(play, origin, has_room)
}

fn or_fizzle(play: &mut Play, origin: &Origin, has_room: bool) -> Option<()> {
    if !has_room {
        let text = format!("{} fizzles: the battle can hold no more magic", origin.source.name);
        play.emit(rule::WIND_EDGE_CHAIN, What::Told { unit: None, text });
    }
    has_room.then_some(())
}
