//! Adds egui, and fixes its place in the frame, which `bevy_egui` leaves to chance.

use bevy::{
    asset::AssetEventSystems, camera::CameraUpdateSystems, prelude::*, transform::TransformSystems,
};
use bevy_egui::{EguiPlugin, EguiPostUpdateSet};

pub fn plugin(app: &mut App) {
    let order = (
        // Marks on the table are drawn through this frame's camera.
        EguiPostUpdateSet::EndPass.after(TransformSystems::Propagate).after(CameraUpdateSystems),
        // Otherwise new letters reach the renderer a frame after the text that needs them.
        EguiPostUpdateSet::PostProcessOutput.before(AssetEventSystems),
    );
    app.add_plugins(EguiPlugin::default()).configure_sets(PostUpdate, order);
}
