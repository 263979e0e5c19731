//! The shelf of terrain, and the piece taken from it that follows the pointer.

use bevy_egui::egui::{Align2, Color32, Key, Pos2, Response, Ui};
use strum::IntoEnumIterator;

use super::TablePainter;
use crate::{
    app::{base::theme, scene::TableProjection},
    content::{Library, Terrain, TerrainKind},
    geometry::{Point, Vector},
};

/// Degrees, for each press of a key.
const TURN: f64 = 15.0;

pub struct TerrainShelf {
    /// A piece of each kind, and then those of the packs.
    pieces: Vec<Terrain>,
    pub held: Option<Terrain>,
}

impl TerrainShelf {
    pub fn new(library: &Library) -> Self {
        let own = library.pieces().unwrap_or_default().into_values();
        Self { pieces: TerrainKind::iter().map(Terrain::from).chain(own).collect(), held: None }
    }

    pub fn show(&mut self, ui: &mut Ui) {
        ui.horizontal_wrapped(|ui| {
            for piece in &self.pieces {
                let held = self.held.as_ref().is_some_and(|it| it.name == piece.name);
                let about = format!("{}\" by {}\", {}", piece.size.0, piece.size.1, piece.going());
                if theme::chip(ui, held, &piece.name).on_hover_text(about.to_lowercase()).clicked()
                {
                    self.held = (!held).then(|| piece.clone());
                }
            }
        });
    }

    /// Moves the held piece to the pointer. Returns it while it is over the table's part of the
    /// screen.
    pub fn carry(&mut self, surface: &Response, projection: &TableProjection) -> Option<&Terrain> {
        self.held.take_if(|_| pressed(surface, Key::Escape));
        let held = self.held.as_mut()?;
        turn_by_keys(surface, held);
        held.at = snapped(spot(surface, projection, surface.hover_pos()?)?);
        Some(held)
    }
}

/// The spot on the table that is under a point of the screen.
pub fn spot(surface: &Response, projection: &TableProjection, cursor: Pos2) -> Option<Vector> {
    projection.spot_at(<[f32; 2]>::from(cursor * surface.ctx.zoom_factor()).into())
}

/// To the nearest half inch.
pub fn snapped(spot: Vector) -> Point {
    ((spot * 2.0).round() / 2.0).into()
}

/// Whether a key was pressed, and not in a field.
pub fn pressed(surface: &Response, key: Key) -> bool {
    !surface.ctx.egui_wants_keyboard_input() && surface.ctx.input(|input| input.key_pressed(key))
}

pub fn turn_by_keys(surface: &Response, piece: &mut Terrain) {
    if pressed(surface, Key::R) {
        let back = surface.ctx.input(|input| input.modifiers.shift);
        piece.facing = piece.facing.turned(if back { -TURN } else { TURN });
    }
}

pub fn ghost(painter: &TablePainter, piece: &Terrain, colour: Color32, words: &str) {
    let shape = piece.shape();
    painter.fill(&shape, colour.gamma_multiply(0.25));
    painter.outline(&shape, (2.0, colour));
    painter.tag(painter.bounds(&shape).center_bottom(), Align2::CENTER_TOP, words, colour);
}
