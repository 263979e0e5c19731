//! Where players make their own armies and battlefields.

mod builder;
mod draft;
mod editor;
mod form;
mod importer;
mod landscaping;
mod shelf;
mod toolbar;

use bevy::prelude::*;
use bevy_egui::egui::{self, Ui};
pub use landscaping::Landscape;

use super::{panels::theme, scene::FreeArea};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((builder::plugin, importer::plugin, editor::plugin, landscaping::plugin));
}

/// A column at one side of the table.
fn column<T>(ui: &mut Ui, side: egui::Panel, width: f32, contents: impl FnOnce(&mut Ui) -> T) -> T {
    side.frame(theme::panel()).exact_size(width).resizable(false).show(ui, contents).inner
}

/// The foot of a column, which stays in view while the rest scrolls.
fn foot<T>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> T) -> T {
    let panel = egui::Panel::bottom(ui.id().with("foot")).frame(egui::Frame::NONE);
    panel.show_separator_line(false).resizable(false).show(ui, contents).inner
}

fn scrolling<T>(ui: &mut Ui, salt: impl egui::AsIdSalt, contents: impl FnOnce(&mut Ui) -> T) -> T {
    egui::ScrollArea::vertical().id_salt(salt).auto_shrink(false).show(ui, contents).inner
}

/// Gives what the panels have left of the screen to the table.
fn table_area(ui: &mut Ui, free: &mut ResMut<FreeArea>) -> egui::Response {
    let area = ui.available_rect_before_wrap();
    free.set_if_neq(FreeArea(Rect::new(area.left(), area.top(), area.right(), area.bottom())));
    ui.interact(area, "table".into(), egui::Sense::click_and_drag())
}
