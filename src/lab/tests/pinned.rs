//! Whole seeded battles, pinned turn by turn, so that a change to play cannot pass unnoticed.
//!
//! After a change that is meant, `PIN=1 cargo test pinned` writes the file again.

use std::{fmt::Write, hash::Hasher};

use serde_json::Value;
use strum::IntoEnumIterator;

use super::*;
use crate::{content::MagicSystem, report::json};

const FILE: &str = "tests/pinned.txt";

/// The computer's sense reaches the usual rules, and random answers reach the rare ones.
const BATTLES: [(&str, Player); 4] = [
    ("open-battle", Player::Quick),
    ("wizards-duel", Player::Quick),
    ("first-battle", Player::Random),
    ("wizards-duel", Player::Random),
];

/// The events as the JSON report gives them, which is a form that outlasts the engine's types.
fn events(game: &Game) -> Vec<Value> {
    let played = game.recorded(&finished(game.play()).answers).unwrap();
    let mut text = Vec::new();
    json::write(played.record(), &mut text).unwrap();
    let mut report: Value = serde_json::from_slice(&text).unwrap();
    let mut events: Vec<Value> = serde_json::from_value(report["events"].take()).unwrap();
    // What follows from the other events is left out, so that only play itself is pinned.
    events.retain(|event| event["kind"] != "condition" && event["kind"] != "compelled");
    for key in ["action", "parent", "actor", "source", "remarks"] {
        events.iter_mut().for_each(|event| _ = event.as_object_mut().unwrap().remove(key));
    }
    events
}

/// A fingerprint for set-up and for each player turn.
fn fingerprints(events: &[Value]) -> String {
    let turns = events.chunk_by(|_, next| next["sub_phase"] != "start_of_turn");
    turns.fold(String::new(), |mut line, turn| {
        let mut hasher = fnv::FnvHasher::default();
        turn.iter().for_each(|event| hasher.write(event.to_string().as_bytes()));
        write!(line, " {:08x}", hasher.finish() as u32).unwrap();
        line
    })
}

#[test]
fn seeded_battles_play_as_they_were_pinned() {
    let mut lines = Vec::new();
    for magic in MagicSystem::iter() {
        for (name, player) in BATTLES {
            let mut scenario = load_scenario(name).unwrap();
            scenario.terms.magic = magic;
            let events = events(&Game::new(scenario.into(), 1, player, player));
            lines.push(format!("{magic} {name} {player}{}", fingerprints(&events)));
        }
    }
    if std::env::var_os("PIN").is_some() {
        std::fs::write(FILE, lines.join("\n") + "\n").unwrap();
    }
    let pinned = std::fs::read_to_string(FILE).unwrap();
    for (played, pinned) in lines.iter().zip(pinned.lines()) {
        assert_eq!(played, pinned, "the first fingerprint that differs is the turn that changed");
    }
    assert_eq!(lines.len(), pinned.lines().count(), "a system of magic has yet to be pinned");
}
