//! The left mouse button on the table.

use bevy::math::Vec2;
use bevy_egui::egui::{CursorIcon, PointerButton, Pos2, Response};

use super::InputState;
use crate::{
    app::scene::TableProjection,
    rules::{Answer, Battle, Id, Table},
};

/// How near a corner handle counts as on it, in pixels.
const HANDLE_REACH: f32 = 9.0;

/// `asking` is the battle while a person may answer. Returns an answer that a click confirms.
pub fn handle(
    surface: &Response,
    projection: &TableProjection,
    table: &Table,
    asking: Option<&Battle>,
    input: &mut InputState,
) -> Option<Answer> {
    let pixel = |at: Pos2| Vec2::new(at.x, at.y) * surface.ctx.zoom_factor();
    let (origin, latest) =
        surface.ctx.input(|input| (input.pointer.press_origin(), input.pointer.latest_pos()));
    let origin = origin.filter(|_| surface.drag_started_by(PointerButton::Primary)).map(pixel);
    let dragging = surface.dragged_by(PointerButton::Primary)
        || surface.drag_stopped_by(PointerButton::Primary);
    let cursor = latest.filter(|_| surface.hovered() || dragging || surface.clicked()).map(pixel);
    input.hovered = origin.or(cursor).and_then(|cursor| unit_under(projection, table, cursor));
    input.pointed = cursor.and_then(|cursor| projection.spot_at(cursor));
    let (cursor, spot) = cursor.zip(input.pointed)?;
    let pressed = origin.and_then(|origin| projection.spot_at(origin));

    if input.measuring {
        surface.ctx.set_cursor_icon(CursorIcon::Crosshair);
        if let Some(from) = pressed.or(input.ruler.map(|[from, _]| from)).filter(|_| dragging) {
            input.ruler = Some([from, spot]);
        }
        return None;
    }
    let Some(battle) = asking else {
        if surface.clicked() {
            input.selected = input.hovered;
        }
        return None;
    };
    let corner = |cursor: Vec2| {
        let ends = input.ghost(battle)?.handles().into_iter().zip([-1.0, 1.0]);
        let gaps = ends.filter_map(|(handle, end)| {
            Some((projection.screen_at(handle, 0.0)?.distance(cursor), end))
        });
        gaps.filter(|&(gap, _)| gap < HANDLE_REACH)
            .min_by(|a, b| a.0.total_cmp(&b.0))
            .map(|(_, end)| end)
    };
    let corner = corner(origin.unwrap_or(cursor));
    if corner.is_some() {
        surface.ctx.set_cursor_icon(CursorIcon::Grab);
    } else if input.hovered.is_some() {
        surface.ctx.set_cursor_icon(CursorIcon::PointingHand);
    }
    if let Some(pressed) = pressed {
        input.grab(battle, pressed, corner);
    }
    if dragging {
        input.drag(battle, spot);
    } else {
        input.release();
    }
    surface.clicked().then(|| input.click(battle, spot))?
}

fn unit_under(projection: &TableProjection, table: &Table, cursor: Vec2) -> Option<Id> {
    let holds = |spot| table.bodies().find(|unit| unit.footprint().gap_to(spot) < 0.25);
    projection.spots_through(cursor).into_iter().rev().find_map(holds).map(|unit| unit.id)
}
