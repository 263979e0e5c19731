//! The 3D table and everything on it, drawn from the [`Stage`] alone.

mod art;
mod camera;
mod dust;
mod follow;
mod glow;
mod ground;
mod hush;
mod imports;
mod kit;
mod lamp;
mod paint;
mod pigment;
mod quality;
mod sculpture;
mod shooting;
mod spectacle;
mod table;
mod terrain;
mod troops;
mod view;
mod whim;
mod winds;

pub use art::ArtState;
use bevy::prelude::*;
pub use camera::{FreeArea, Lens, TableCamera};
use ground::Ground;
pub use hush::ReducedMotion;
pub use imports::{FigureWarning, Imports, asset_plugin};
pub use paint::{Paint, Paints};
pub use pigment::Pigment;
pub use quality::Quality;
pub use sculpture::{Sculpture, around, at};
pub use spectacle::{rules as spectacle_rules, seconds as spectacle_seconds};
pub use view::{Shot, View};
pub use whim::Whim;

use super::stage::{Stage, pieces_changed};

pub(super) fn plugin(app: &mut App) {
    use SceneSystems::*;
    app.init_resource::<Ground>()
        .add_plugins((
            art::plugin,
            paint::plugin,
            camera::plugin,
            view::plugin,
            follow::plugin,
            hush::plugin,
            lamp::plugin,
            quality::plugin,
        ))
        .add_plugins((
            table::plugin,
            terrain::plugin,
            imports::plugin,
            troops::plugin,
            glow::plugin,
            dust::plugin,
            shooting::plugin,
            winds::plugin,
            spectacle::plugin,
        ))
        .configure_sets(
            Update,
            (Survey, Build, Pose, Shade, Draw, Glow).chain().run_if(in_state(ArtState::Ready)),
        )
        .add_systems(Update, survey.run_if(pieces_changed).in_set(Survey));
}

#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum SceneSystems {
    /// Finds the lie of the land.
    Survey,
    /// Makes the meshes and entities for what is on the stage.
    Build,
    /// Puts them where this instant has them.
    Pose,
    /// Paints their shadows.
    Shade,
    /// Paints dust, smoke and missiles over those.
    Draw,
    /// Paints magic over all.
    Glow,
}

fn survey(stage: Res<Stage>, mut ground: ResMut<Ground>) {
    ground.set_if_neq(Ground::of(&stage));
}
