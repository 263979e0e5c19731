//! The 3D table and everything on it, drawn from the [`Stage`] alone.

mod art;
mod camera;
mod dust;
mod glow;
mod ground;
mod imports;
mod kit;
mod lamp;
mod miscast_zoom;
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
mod winds;

use std::sync::Arc;

pub use art::ArtState;
use bevy::{ecs::system::SystemParam, prelude::*};
pub use camera::{FreeArea, TableCamera, TableProjection};
use ground::Ground;
pub use ground::level;
pub use imports::{FigureWarning, Imports, asset_plugin};
pub use paint::{Paint, Paints};
pub use pigment::Pigment;
pub use sculpture::{Sculpture, around, at};
pub use view::{CameraPose, View};

use crate::{
    app::{
        base::Settings,
        stage::{Stage, StageSystems},
    },
    content::Scenario,
    rules::Tableau,
};

pub(super) fn plugin(app: &mut App) {
    use SceneSystems::*;
    app.init_resource::<Ground>()
        .add_plugins((
            art::plugin,
            paint::plugin,
            camera::plugin,
            view::plugin,
            miscast_zoom::plugin,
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
            (StageSystems, Survey, Build, Pose, Shade, Draw, Glow)
                .chain()
                .run_if(in_state(ArtState::Ready)),
        )
        .add_systems(Update, survey.run_if(pieces_changed).in_set(Survey));
}

#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum SceneSystems {
    /// Works out the ground's heights.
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

/// A run condition: whether the pieces differ from when they were last drawn.
fn pieces_changed(
    stage: Res<Stage>,
    art: Res<State<ArtState>>,
    mut seen: Local<(Arc<Scenario>, Tableau)>,
) -> bool {
    let differ = || !Arc::ptr_eq(&seen.0, &stage.scenario) || seen.1 != stage.shown;
    // A condition is asked even while its system's set is held back.
    let changed =
        *art.get() == ArtState::Ready && (stage.is_changed() || art.is_changed()) && differ();
    if changed {
        *seen = (stage.scenario.clone(), stage.shown.clone());
    }
    changed
}

/// The setting that keeps the picture still and the lamp steady. A film has no settings.
#[derive(SystemParam)]
struct ReducedMotion<'w>(Option<Res<'w, Settings>>);

impl ReducedMotion<'_> {
    fn is_on(&self) -> bool {
        self.0.as_ref().is_some_and(|settings| settings.reduces_motion)
    }
}
