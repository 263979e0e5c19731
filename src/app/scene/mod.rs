//! The 3D table and everything on it, drawn from the [`Stage`] alone.

mod art;
mod camera;
mod effects;
mod follow;
mod glow;
mod ground;
mod kit;
mod lamp;
mod magic;
mod paint;
mod pigment;
mod quality;
mod regiment;
mod sculpture;
mod table;
mod terrain;
mod view;
mod whim;

pub use art::ArtState;
use bevy::prelude::*;
pub use camera::{FreeArea, Lens, TableCamera};
use ground::Ground;
pub use paint::{Paint, Paints};
pub use pigment::Pigment;
pub use quality::Quality;
pub use sculpture::{Sculpture, around, at};
pub use view::View;
pub use whim::Whim;

use super::stage::Stage;

pub(super) fn plugin(app: &mut App) {
    use SceneSystems::*;
    app.init_resource::<Ground>()
        .add_plugins((
            art::plugin,
            paint::plugin,
            camera::plugin,
            view::plugin,
            follow::plugin,
            lamp::plugin,
            quality::plugin,
        ))
        .add_plugins((
            table::plugin,
            terrain::plugin,
            regiment::plugin,
            glow::plugin,
            effects::plugin,
            magic::plugin,
        ))
        .configure_sets(Update, (Build, Pose, Draw).chain().run_if(in_state(ArtState::Ready)))
        .add_systems(Update, survey.before(Build).run_if(in_state(ArtState::Ready)));
}

#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum SceneSystems {
    /// Makes the meshes and entities for what is on the stage.
    Build,
    /// Puts them where this instant has them.
    Pose,
    /// Paints light and shade round them.
    Draw,
}

fn survey(stage: Res<Stage>, mut ground: ResMut<Ground>) {
    let terrain = stage.shown.features.values().map(|feature| feature.terrain.clone());
    ground.set_if_neq(Ground::new(stage.scenario.terms.table.into(), terrain.collect()));
}
