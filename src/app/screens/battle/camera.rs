//! The optional camera that goes to the action, and comes back for the next decision.

use bevy::prelude::*;
use bevy_panorbit_camera::PanOrbitCamera;

use crate::{
    app::{
        base::Settings,
        game::Game,
        panels::Request,
        scene::{SceneSystems, level},
        stage::Stage,
    },
    geometry::Vector,
    rules::{Aim, Gait, Id, Table, What},
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (follow, look).in_set(SceneSystems::Pose).run_if(resource_exists::<Game>),
    );
}

/// The camera's distance from an action at one spot, and what each inch of its extent adds.
const CLOSEST: f32 = 45.0;
const PER_INCH: f32 = 2.0;
/// A computer player's next action is not long in coming, so the camera waits for it.
const LINGER_SECONDS: f32 = 0.4;

/// Where the player had the camera.
struct SavedView {
    focus: Vec3,
    radius: f32,
    idle_seconds: f32,
}

fn follow(
    stage: Res<Stage>,
    settings: Res<Settings>,
    time: Res<Time>,
    mut orbit: Single<&mut PanOrbitCamera>,
    mut left: Local<Option<SavedView>>,
) {
    let beat = stage.beat.as_ref().filter(|_| settings.follows_the_action || stage.is_reviewing());
    if let Some([from, to]) = beat.and_then(|beat| extent(&stage.table(), &beat.event.what)) {
        let (focus, radius) = (orbit.target_focus, orbit.target_radius);
        let saved = left.get_or_insert(SavedView { focus, radius, idle_seconds: 0.0 });
        saved.idle_seconds = 0.0;
        orbit.target_focus = level(from.midpoint(to));
        orbit.target_radius = saved.radius.min(CLOSEST + from.distance(to) as f32 * PER_INCH);
    } else if let Some(saved) = left.as_mut().filter(|_| stage.is_idle()) {
        saved.idle_seconds += time.delta_secs();
        if saved.idle_seconds > LINGER_SECONDS {
            (orbit.target_focus, orbit.target_radius) = (saved.focus, saved.radius);
            *left = None;
        }
    }
}

fn look(mut requests: MessageReader<Request>, mut orbit: Single<&mut PanOrbitCamera>) {
    for request in requests.read() {
        if let Request::Look(spot) = request {
            (orbit.target_focus, orbit.target_radius) =
                (level(*spot), orbit.target_radius.min(CLOSEST * 1.3));
        }
    }
}

/// The two ends of an action that is worth a closer look.
fn extent(table: &Table, what: &What) -> Option<[Vector; 2]> {
    let at = |id: &Id| table.unit(*id).map(|unit| unit.centre());
    Some(match what {
        What::Moved { gait: Gait::Charge | Gait::Flee | Gait::Pursue, path, .. } => {
            [path.first()?.at.vector(), path.last()?.at.vector()]
        }
        What::Shot { unit, target, .. } | What::Struck { unit, target, .. } => {
            [at(unit)?, at(target)?]
        }
        What::Bombarded { unit, at: spot, .. } => [at(unit)?, spot.vector()],
        What::CastDeclared(cast) | What::SpellReleased(cast) => match &cast.aim {
            Aim::Unit(target) => [at(&cast.wizard)?, at(target)?],
            Aim::Template(form) => [at(&cast.wizard)?, form.centre()],
        },
        What::Invoked { unit, target, .. } => [at(unit)?, at(&target.unwrap_or(*unit))?],
        What::Miscast { wizard, .. } => [at(wizard)?; 2],
        _ => return None,
    })
}
