//! What the panels of a battle can ask for.

use bevy::prelude::{Message, Resource};

use crate::{
    app::{game::Order, scene::View},
    geometry::Vector,
};

#[derive(Message, Clone)]
pub enum Request {
    /// Puts away the open sheet.
    Close,
    Open(Sheet),
    View(View),
    /// Takes the camera to a spot.
    Look(Vector),
    /// Shows the other side's last turn again.
    Review,
    Settings,
    Rulebook,
    Odds,
    File(FileRequest),
    Caption,
    Replay,
    Report,
    Order(Order),
    /// Ends the step, though the player has been warned that orders are unspent.
    EndStep,
    /// With `true`, the players change armies.
    Rematch(bool),
    Leave,
}

/// What is open over the table.
#[derive(Resource, Clone, Copy, Default, PartialEq)]
pub enum Sheet {
    #[default]
    Table,
    Pause,
    Help,
    Book,
    Luck,
    /// The warning of orders unspent.
    Unspent,
    /// The battle is over, and its result has been put aside.
    Aftermath,
}

/// Opens the file dialog, for a battle.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub enum FileRequest {
    Save,
    Load,
    Watch,
}
