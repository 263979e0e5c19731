//! The left mouse button on the table.

use bevy::math::Vec2;
use bevy_egui::egui::{CursorIcon, PointerButton, Pos2, Rect, Response, StrokeKind};

use super::InputState;
use crate::{
    app::{base::theme::PARCHMENT, scene::TableProjection},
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
    let arranged = input.arrangement.as_ref().zip(asking).map(|(it, battle)| it.table(battle));
    let table = arranged.as_ref().unwrap_or(table);
    input.hovered = origin.or(cursor).and_then(|cursor| unit_under(projection, table, cursor));
    let adds = surface.ctx.input(|input| input.modifiers.shift);
    input.pointed = cursor.and_then(|cursor| projection.spot_at(cursor));
    let (cursor, spot) = cursor.zip(input.pointed)?;
    let pressed = origin.and_then(|origin| projection.spot_at(origin));

    if input.measuring {
        surface.ctx.set_cursor_icon(CursorIcon::Crosshair);
        let rulers = &mut input.rulers;
        if let Some(from) = pressed.or(rulers.held.map(|[from, _]| from)).filter(|_| dragging) {
            rulers.held = Some([from, spot]);
        }
        if adds && surface.drag_stopped() {
            rulers.lay_down();
        } else if surface.clicked() {
            rulers.click(spot);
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
    match pressed {
        Some(_) if adds && !input.groupable(battle).is_empty() => input.begin_a_box(),
        Some(pressed) => input.grab(battle, pressed, corner),
        None => {}
    }
    if input.is_boxing() && dragging {
        select_by_box(surface, projection, battle, input);
    } else if dragging {
        input.drag(battle, spot);
    } else {
        input.release();
    }
    if surface.clicked() && adds && !input.is_refereeing() {
        input.add(battle, spot);
        return None;
    }
    surface.clicked().then(|| input.click(battle, spot))?
}

/// Draws the box, and selects each unit whose middle is in it.
fn select_by_box(
    surface: &Response,
    projection: &TableProjection,
    battle: &Battle,
    input: &mut InputState,
) {
    let context = &surface.ctx;
    // egui forgets where a drag began in the frame in which it ends.
    let (origin, latest) = context.input(|it| (it.pointer.press_origin(), it.pointer.latest_pos()));
    let origin = context.data_mut(|data| {
        origin
            .inspect(|&at| _ = data.insert_temp(surface.id, at))
            .or_else(|| data.get_temp(surface.id))
    });
    let Some(area) = origin.zip(latest).map(|(from, to)| Rect::from_two_pos(from, to)) else {
        return;
    };
    let painter = context.layer_painter(surface.layer_id).with_clip_rect(surface.rect);
    painter.rect(area, 0, PARCHMENT.gamma_multiply(0.12), (1.0, PARCHMENT), StrokeKind::Inside);
    input.select_all(battle, |unit| {
        let at = projection.screen_at(unit.centre(), 0.0).map(|at| at / context.zoom_factor());
        at.is_some_and(|at| area.contains(Pos2::new(at.x, at.y)))
    });
}

fn unit_under(projection: &TableProjection, table: &Table, cursor: Vec2) -> Option<Id> {
    let holds = |spot| table.bodies().find(|unit| unit.footprint().gap_to(spot) < 0.25);
    projection.spots_through(cursor).into_iter().rev().find_map(holds).map(|unit| unit.id)
}
