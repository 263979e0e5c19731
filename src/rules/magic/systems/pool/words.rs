//! How the pools are told and shown.

use super::{Edition, TURN};
use crate::{
    content::{RuleId, Side},
    rules::{
        Table,
        magic::system::words::{Note, Words},
    },
};

impl Words for Edition {
    fn name(&self) -> &'static str {
        self.name
    }

    fn description(&self) -> &'static str {
        self.description
    }

    fn rule(&self) -> RuleId {
        self.rules.cast.clone()
    }

    fn pool_news(&self, dice: u8, own_turn: bool) -> Option<String> {
        Some(format!("{dice} {} {}", kind(own_turn), if dice == 1 { "die" } else { "dice" }))
    }

    fn pool_note(&self, table: &Table, side: Side) -> Option<Note> {
        let kind = kind(side == table.status.clock.side);
        Some(Note::new(format!("{} {kind}", table.pool(side)), TURN))
    }
}

fn kind(own_turn: bool) -> &'static str {
    if own_turn { "power" } else { "dispel" }
}
