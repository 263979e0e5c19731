//! Adds egui, and fixes its place in the frame, which `bevy_egui` leaves to chance.

use bevy::{
    asset::AssetEventSystems, camera::CameraUpdateSystems, prelude::*, transform::TransformSystems,
};
use bevy_egui::{EguiPlugin, EguiPostUpdateSet, EguiPrimaryContextPass, egui};

pub fn plugin(app: &mut App) {
    let order = (
        // Marks on the table are drawn through this frame's camera.
        EguiPostUpdateSet::EndPass.after(TransformSystems::Propagate).after(CameraUpdateSystems),
        // Otherwise new letters reach the renderer a frame after the text that needs them.
        EguiPostUpdateSet::PostProcessOutput.before(AssetEventSystems),
    );
    app.add_plugins(EguiPlugin::default()).configure_sets(PostUpdate, order).configure_sets(
        EguiPrimaryContextPass,
        (UiSystems::Theme, UiSystems::FileDialog, UiSystems::Screen, UiSystems::Dialogs).chain(),
    );
}

/// The steps of an egui pass, in order.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum UiSystems {
    Theme,
    /// It is not one of egui's modals, so it goes first and takes the keys from the screen.
    FileDialog,
    Screen,
    Dialogs,
}

/// The whole screen, for panels to be cut from.
pub fn root_ui(context: &egui::Context) -> egui::Ui {
    let whole = egui::UiBuilder::new()
        .layer_id(egui::LayerId::background())
        .max_rect(context.viewport_rect());
    egui::Ui::new(context.clone(), "screen".into(), whole)
}

/// A part of the screen in logical pixels, which are larger than points when text is scaled up.
pub fn in_pixels(context: &egui::Context, area: egui::Rect) -> Rect {
    let area = area * context.zoom_factor();
    Rect::new(area.left(), area.top(), area.right(), area.bottom())
}
