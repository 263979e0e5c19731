//! What one screen or dialog asks of another, so that neither need know the other.

use bevy::prelude::*;

use crate::{app::panels::FileRequest, lesson::Variant};

pub(super) fn plugin(app: &mut App) {
    app.add_message::<FileRequest>()
        .add_message::<OpenSettings>()
        .add_message::<OpenOdds>()
        .add_message::<OpenCaption>()
        .add_message::<OpenReport>()
        .add_message::<OpenReplay>()
        .add_message::<OpenLesson>();
}

#[derive(Message)]
pub struct OpenSettings;

#[derive(Message)]
pub struct OpenOdds;

/// Begins a caption for the moment on the table, whether it is being played or watched.
#[derive(Message)]
pub struct OpenCaption;

/// Writes the report of the battle on the table, and offers the film.
#[derive(Message)]
pub struct OpenReport;

/// Replays the battle in play.
#[derive(Message)]
pub struct OpenReplay;

/// Puts a lesson on the table.
#[derive(Message, Clone)]
pub struct OpenLesson {
    /// A lesson's id, or its file.
    pub name: String,
    pub variant: Variant,
    /// Its position is handed over at once.
    pub is_tried: bool,
}

impl OpenLesson {
    pub fn new(name: &str) -> Self {
        Self { name: name.to_owned(), variant: Variant::default(), is_tried: false }
    }
}
