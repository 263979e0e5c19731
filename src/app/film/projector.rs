//! Puts one instant of a cut on the stage, and the camera where its shot has it.

use std::f32::consts::TAU;

use bevy::prelude::*;
use bevy_panorbit_camera::PanOrbitCamera;

use super::overlay;
use crate::{
    app::{
        scene::{ArtState, FreeArea, SceneSystems, Shot as Orbit, TableCamera},
        stage::Stage,
    },
    geometry::{Facing, Point, Vector},
    record::Vantage,
    report::film::{Cut, Framing, Moment, Shot},
};

pub fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (set_the_stage, aim)
            .in_set(Projecting)
            .before(SceneSystems::Survey)
            .run_if(in_state(ArtState::Ready))
            .run_if(resource_exists::<Projector>),
    );
}

#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub struct Projecting;

/// While there is one, the stage shows its cut and does not play by itself.
#[derive(Resource)]
pub struct Projector {
    cut: Cut,
    pub seconds: f64,
    pub camerawork: Camerawork,
    /// The events and progress that the stage was last given.
    shown: Option<(usize, Option<f64>)>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Camerawork {
    /// Just where the cut has it at this instant.
    Exact,
    /// Gliding to the shot's own view, which is kinder to someone who is scrubbing.
    Gliding,
    Free,
}

impl Projector {
    pub fn new(cut: Cut, seconds: f64) -> Self {
        Self { cut, seconds, camerawork: Camerawork::Exact, shown: None }
    }

    pub fn cut(&self) -> &Cut {
        &self.cut
    }

    pub fn moment(&self) -> Moment<'_> {
        self.cut.at(self.seconds)
    }
}

/// A stage that is left alone lets the window rest.
fn set_the_stage(mut projector: ResMut<Projector>, mut stage: ResMut<Stage>) {
    let Moment { events, progress, .. } = projector.moment();
    let shown = projector.shown.replace((events, progress));
    let cut = projector.cut();
    if shown.is_none() {
        *stage = Stage::held(cut.scenario.clone(), &cut.events, events);
    }
    if shown != Some((events, progress)) {
        stage.seek(&cut.events, events, progress.map(|progress| progress as f32));
    }
}

fn view_of(shot: &Shot, screen: Vec2, free: Rect, field_of_view: f32) -> Orbit {
    let focal_length = screen.y / 2.0 / (field_of_view / 2.0).tan();
    let area = overlay::left_clear(free, shot);
    let reach = area.half_size() / focal_length;
    let view = shot.framing.vantage(Vector::new(reach.x.into(), reach.y.into()));
    let (yaw, pitch) =
        (-view.facing.in_degrees().to_radians() as f32, view.pitch.to_radians() as f32);
    let (spot, radius) = (view.focus.vector(), view.distance as f32);
    // The camera looks at the middle of the screen, which need not be the middle of the area.
    let aside = match shot.framing {
        Framing::Pinned(_) => Vec2::ZERO,
        Framing::Ground { .. } => (screen / 2.0 - area.center()) * radius / focal_length,
    };
    let aside = Quat::from_rotation_y(yaw) * Vec3::new(aside.x, 0.0, aside.y / pitch.sin());
    Orbit { yaw, pitch, focus: Vec3::new(spot.x as f32, 0.0, -spot.y as f32) + aside, radius }
}

/// The same view, with the yaw that is nearest to another.
fn near(view: Orbit, yaw: f32) -> Orbit {
    Orbit { yaw: view.yaw + ((yaw - view.yaw) / TAU).round() * TAU, ..view }
}

fn between(from: Orbit, to: Orbit, share: f32) -> Orbit {
    Orbit {
        yaw: from.yaw.lerp(near(to, from.yaw).yaw, share),
        pitch: from.pitch.lerp(to.pitch, share),
        focus: from.focus.lerp(to.focus, share),
        radius: from.radius.lerp(to.radius, share),
    }
}

fn aim(
    projector: Res<Projector>,
    area: Res<FreeArea>,
    camera: Single<(&Camera, &Projection, &mut PanOrbitCamera), With<TableCamera>>,
    eye: Single<(&mut Transform, &mut GlobalTransform), With<TableCamera>>,
) {
    let (camera, projection, mut orbit) = camera.into_inner();
    let (Some(screen), Projection::Perspective(lens)) =
        (camera.logical_viewport_size(), projection)
    else {
        return;
    };
    let of = |shot| view_of(shot, screen, area.within(screen), lens.fov);
    let Moment { shot, travel, .. } = projector.moment();
    let view = match (projector.camerawork, travel) {
        (Camerawork::Free, _) => return,
        (Camerawork::Exact, Some((from, share))) => {
            between(of(from), of(shot), EaseFunction::SmoothStep.sample_clamped(share as f32))
        }
        _ => of(shot),
    };
    let view = near(view, orbit.target_yaw);
    view.glide_to(&mut orbit);
    if projector.camerawork == Camerawork::Exact {
        view.cut_to(&mut orbit);
        let Orbit { yaw, pitch, focus, radius } = view;
        // The orbit camera would move only after this frame's labels had been placed.
        let turn = Quat::from_rotation_y(yaw) * Quat::from_rotation_x(-pitch);
        let (mut place, mut seen_from) = eye.into_inner();
        *place = Transform::from_translation(focus + turn * Vec3::Z * radius).with_rotation(turn);
        *seen_from = (*place).into();
    }
}

/// The view that the camera has, to be pinned.
pub fn vantage(orbit: &PanOrbitCamera) -> Vantage {
    Vantage {
        focus: Point::new(orbit.target_focus.x.into(), (-orbit.target_focus.z).into()),
        facing: Facing::degrees((-orbit.target_yaw.to_degrees()).into()),
        pitch: (f64::from(orbit.target_pitch.to_degrees()) * 10.0).round() / 10.0,
        distance: (f64::from(orbit.target_radius) * 10.0).round() / 10.0,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pinned_view_comes_back_as_it_was_pinned() {
        let (focus, screen) = (Vec3::new(5.0, 0.0, -7.0), Vec2::new(1280.0, 720.0));
        let camera = PanOrbitCamera {
            target_focus: focus,
            target_yaw: 8.0,
            target_pitch: 0.6,
            target_radius: 40.0,
            ..default()
        };
        let shot = Shot { framing: Framing::Pinned(vantage(&camera)), ..default() };
        let view = near(view_of(&shot, screen, Rect::new(0.0, 0.0, 900.0, 600.0), 0.5), 8.0);
        let angles = Vec3::new(view.yaw, view.pitch, view.radius);
        assert!(angles.abs_diff_eq(Vec3::new(8.0, 0.6, 40.0), 0.01), "{angles}");
        assert!(view.focus.abs_diff_eq(focus, 0.01));
    }
}
