//! The left mouse button on the table.

use bevy::math::Vec2;
use bevy_egui::egui::{CursorIcon, PointerButton, Pos2, Response};

use crate::{
    app::{hand::Hand, scene::Lens},
    rules::{Answer, Battle, Id, Table},
};

/// How near a corner handle counts as on it, in pixels.
const HANDLE_REACH: f32 = 9.0;

/// `asking` is the battle while a person may answer. Returns an answer that a click confirms.
pub fn play(
    surface: &Response,
    lens: &Lens,
    table: &Table,
    asking: Option<&Battle>,
    hand: &mut Hand,
) -> Option<Answer> {
    let pixel = |at: Pos2| Vec2::new(at.x, at.y) * surface.ctx.zoom_factor();
    let (origin, latest) =
        surface.ctx.input(|input| (input.pointer.press_origin(), input.pointer.latest_pos()));
    let origin = origin.filter(|_| surface.drag_started_by(PointerButton::Primary)).map(pixel);
    let dragging = surface.dragged_by(PointerButton::Primary)
        || surface.drag_stopped_by(PointerButton::Primary);
    let cursor = latest.filter(|_| surface.hovered() || dragging || surface.clicked()).map(pixel);
    hand.hovered = origin.or(cursor).and_then(|cursor| unit_under(lens, table, cursor));
    hand.pointed = cursor.and_then(|cursor| lens.spot_at(cursor));
    let (cursor, spot) = cursor.zip(hand.pointed)?;
    let pressed = origin.and_then(|origin| lens.spot_at(origin));

    if hand.measuring {
        surface.ctx.set_cursor_icon(CursorIcon::Crosshair);
        if let Some(from) = pressed.or(hand.ruler.map(|[from, _]| from)).filter(|_| dragging) {
            hand.ruler = Some([from, spot]);
        }
        return None;
    }
    let Some(battle) = asking else {
        if surface.clicked() {
            hand.selected = hand.hovered;
        }
        return None;
    };
    let corner = |cursor: Vec2| {
        let ends = hand.ghost(battle)?.handles().into_iter().zip([-1.0, 1.0]);
        let gaps = ends
            .filter_map(|(handle, end)| Some((lens.screen_at(handle, 0.0)?.distance(cursor), end)));
        gaps.filter(|&(gap, _)| gap < HANDLE_REACH)
            .min_by(|a, b| a.0.total_cmp(&b.0))
            .map(|(_, end)| end)
    };
    let corner = corner(origin.unwrap_or(cursor));
    if corner.is_some() {
        surface.ctx.set_cursor_icon(CursorIcon::Grab);
    } else if hand.hovered.is_some() {
        surface.ctx.set_cursor_icon(CursorIcon::PointingHand);
    }
    if let Some(pressed) = pressed {
        hand.grab(battle, pressed, corner);
    }
    if dragging {
        hand.drag(battle, spot);
    } else {
        hand.release();
    }
    surface.clicked().then(|| hand.click(battle, spot))?
}

fn unit_under(lens: &Lens, table: &Table, cursor: Vec2) -> Option<Id> {
    let holds = |spot| table.bodies().find(|unit| unit.footprint().gap_to(spot) < 0.25);
    lens.spots_through(cursor).into_iter().rev().find_map(holds).map(|unit| unit.id)
}
