//! "Play on from here": a new battle from a decision in the one being watched.

use bevy_egui::egui;
use strum::IntoEnumIterator;

use super::Replay;
use crate::{
    app::{
        base::{
            Notice,
            theme::{self, BRASS, GAP},
        },
        game::files::unused_name,
    },
    computer::Player,
    content::{Seat, Side},
    record::{self, Match, Record},
    report::account,
};

/// The new battle, while its players are chosen.
pub struct Branching(Match);

impl Branching {
    pub fn new(record: &Record, events: usize) -> Self {
        let mut played = Match::branch(record, events, rand::random());
        let (mut seats, human) = (record.seats, Seat::Taken(Player::Human));
        // Somebody who has watched two computers wants to play.
        if Side::PLAYERS.iter().all(|&side| seats[side] != human) {
            (seats[Side::Red], seats[Side::Blue]) = (human, human);
        }
        played.seat(seats);
        Self(played)
    }

    /// Returns the battle once it is to begin.
    pub fn ask(
        open: &mut Option<Self>,
        context: &egui::Context,
        replay: &Replay,
        notice: &mut Notice,
    ) -> Option<Match> {
        let branching = open.as_mut()?;
        let modal = egui::Modal::new("branch".into()).frame(theme::dialog());
        let shown = modal.show(context, |ui| branching.show(ui));
        let begins = shown.inner.or(shown.should_close().then_some(false))?;
        let played = open.take().filter(|_| begins)?.0;
        // The new battle is about to take over the autosave.
        let autosave = record::autosave_path().canonicalize().ok();
        if replay.path.as_ref().is_some_and(|path| path.canonicalize().ok() == autosave) {
            let path = unused_name("battles", &replay.record, ".battle");
            if let Err(error) = replay.record.save(&path) {
                notice.show("The battle that you watched could not be kept", error);
                return None;
            }
            notice.show("The battle that you watched has been kept", path.display());
        }
        Some(played)
    }

    /// Returns whether to begin, once that is decided.
    fn show(&mut self, ui: &mut egui::Ui) -> Option<bool> {
        let (clock, mut seats) = (self.0.battle().status().clock, self.0.record().seats);
        ui.set_width(440.0);
        ui.heading("Play on from here");
        ui.label(format!(
            "A new battle begins at the last decision: {}, {}. The dice to come are new.",
            account::title(clock),
            clock.sub_phase
        ));
        ui.add_space(GAP);
        egui::Grid::new("seats").show(ui, |ui| {
            for side in Side::PLAYERS {
                ui.label(theme::side_text(side, side));
                for seat in Player::iter().map(Seat::Taken) {
                    if theme::chip(ui, seats[side] == seat, &seat.to_string()).clicked() {
                        seats[side] = seat;
                    }
                }
                ui.end_row();
            }
        });
        self.0.seat(seats);
        ui.add_space(GAP);
        let buttons = ui.horizontal(|ui| {
            let begins = theme::action(ui, Some(BRASS), "Play on", "").clicked();
            (theme::action(ui, None, "Cancel", "").clicked() || begins).then_some(begins)
        });
        buttons.inner
    }
}
