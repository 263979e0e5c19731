//! Columns beside the table, which several screens are laid out with.

use bevy::prelude::*;
use bevy_egui::egui::{self, Ui};

use crate::app::{
    base::{in_pixels, root_ui, theme},
    scene::FreeArea,
};

pub const MENU_WIDTH: f32 = 380.0;

/// A column down the left, which leaves the rest of the screen to the table.
pub fn menu_column<T>(
    context: &egui::Context,
    free: &mut FreeArea,
    contents: impl FnOnce(&mut egui::Ui) -> T,
) -> T {
    let mut ui = root_ui(context);
    let frame = theme::panel().inner_margin(theme::GAP * 3.0);
    let shown = egui::Panel::left("column")
        .frame(frame)
        .exact_size(MENU_WIDTH)
        .resizable(false)
        .show(&mut ui, contents);
    free.0 = in_pixels(context, ui.available_rect_before_wrap());
    shown.inner
}

/// A column at one side of the table.
pub fn column<T>(
    ui: &mut Ui,
    side: egui::Panel,
    width: f32,
    contents: impl FnOnce(&mut Ui) -> T,
) -> T {
    side.frame(theme::panel()).exact_size(width).resizable(false).show(ui, contents).inner
}

/// The foot of a column, which stays in view while the rest scrolls.
pub fn foot<T>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> T) -> T {
    let panel = egui::Panel::bottom(ui.id().with("foot")).frame(egui::Frame::NONE);
    panel.show_separator_line(false).resizable(false).show(ui, contents).inner
}

pub fn scrolling<T>(
    ui: &mut Ui,
    salt: impl egui::AsIdSalt,
    contents: impl FnOnce(&mut Ui) -> T,
) -> T {
    egui::ScrollArea::vertical().id_salt(salt).auto_shrink(false).show(ui, contents).inner
}

/// Gives what the panels have left of the screen to the table.
pub fn table_area(ui: &mut Ui, free: &mut ResMut<FreeArea>) -> egui::Response {
    let area = ui.available_rect_before_wrap();
    free.set_if_neq(FreeArea(in_pixels(ui.ctx(), area)));
    ui.interact(area, "table".into(), egui::Sense::click_and_drag())
}
