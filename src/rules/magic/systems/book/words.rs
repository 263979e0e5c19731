//! How the base game's magic is told and shown.

use super::{Book, CAST, FATED};
use crate::{
    content::{RuleId, Side},
    rules::{
        Gambit, Table,
        magic::system::{
            choices::{self, Choice},
            words::{Note, Words},
        },
    },
};

impl Words for Book {
    fn name(&self) -> &'static str {
        "By the book"
    }

    fn description(&self) -> &'static str {
        "The base game's own: 2D6 to cast, 2D6 to dispel, and a fated dispel."
    }

    fn rule(&self) -> RuleId {
        CAST
    }

    fn gambit_choice(&self, table: &Table, gambit: &Gambit) -> Option<Choice> {
        let Gambit::Dispel { by, .. } = *gambit else { return choices::gambit(table, gambit) };
        let label = match by {
            Some(wizard) => format!("{} dispels", table.name(wizard)),
            None => "Fated dispel".to_owned(),
        };
        Some(Choice::roll(table, gambit, label, "to stop it", by))
    }

    fn pool_news(&self, _: u8, _: bool) -> Option<String> {
        None
    }

    fn pool_note(&self, table: &Table, side: Side) -> Option<Note> {
        let waiting = side != table.status.clock.side;
        waiting.then(|| Note::new(format!("{} fated dispel", table.pool(side)), FATED))
    }
}
