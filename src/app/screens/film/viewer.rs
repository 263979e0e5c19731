//! What replays and lessons both show in the window: the film, with the log and the dice beside it.

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_egui::egui::{self, Key, PointerButton, Ui};

use super::Playback;
use crate::app::{
    base::in_pixels,
    dice::DiceTray,
    panels::{keys, log, overlay},
    scene::{FreeArea, TableProjection},
    screens::lesson_links::LessonLinks,
    stage::Stage,
};

#[derive(SystemParam)]
pub struct Viewer<'w, 's> {
    stage: Res<'w, Stage>,
    projection: TableProjection<'w, 's>,
    free: ResMut<'w, FreeArea>,
    tray: ResMut<'w, DiceTray>,
    lessons: LessonLinks<'w, 's>,
}

impl Viewer<'_, '_> {
    /// Fills what is left of the screen. Returns whether the player is steering the camera, which
    /// the director must not fight.
    pub fn show(&mut self, ui: &mut Ui, playback: &Playback) -> bool {
        let corner = log::tray_corner(ui, log::WIDTH);
        self.lessons.offer(|lessons| log::panel(ui, &self.stage, lessons));
        log::caption(ui, log::above(corner), &self.stage.table(), self.stage.tray.as_ref());
        let area = ui.available_rect_before_wrap();
        self.tray.set_if_neq(DiceTray(Some(in_pixels(ui.ctx(), corner))));
        self.free.set_if_neq(FreeArea(in_pixels(ui.ctx(), area)));
        overlay::draw(
            ui,
            area,
            &self.projection,
            &self.stage,
            playback.cut(),
            playback.moment(),
            None,
        );
        is_steered(&ui.interact(area, "table".into(), egui::Sense::drag()))
    }
}

fn is_steered(table: &egui::Response) -> bool {
    let steering = [Key::W, Key::A, Key::S, Key::D, Key::Q, Key::E, Key::Equals, Key::Minus];
    table.dragged_by(PointerButton::Secondary)
        || table.dragged_by(PointerButton::Middle)
        || (table.hovered() && table.ctx.input(|input| input.smooth_scroll_delta.y != 0.0))
        || steering.into_iter().any(|key| keys::pressed(&table.ctx, key))
}
