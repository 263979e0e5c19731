//! Puts one instant of a cut on the stage, and the camera where its shot has it.

use std::{f32::consts::TAU, time::Instant};

use bevy::prelude::*;
use bevy_panorbit_camera::PanOrbitCamera;

use crate::{
    app::{
        panels::overlay,
        scene::{ArtState, CameraPose, FreeArea, SceneSystems, TableCamera},
        stage::Stage,
    },
    geometry::{Facing, Point, Vector},
    record::Vantage,
    report::film::{Cut, Framing, Moment, Shot},
};

pub fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (
            (set_the_stage, aim).in_set(PlaybackSystems).before(SceneSystems::Survey),
            log_the_seek.after(SceneSystems::Pose),
        )
            .run_if(in_state(ArtState::Ready))
            .run_if(resource_exists::<Playback>),
    );
}

#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub struct PlaybackSystems;

/// While there is one, the stage shows its cut and does not play by itself.
#[derive(Resource)]
pub struct Playback {
    cut: Cut,
    pub seconds: f64,
    pub camerawork: Camerawork,
    /// The events and progress that the stage was last given.
    shown: Option<(usize, Option<f64>)>,
    /// When the stage was sent to another event, until its figures are posed.
    sought: Option<Instant>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Camerawork {
    /// Just where the cut has it at this instant.
    Exact,
    /// Gliding to the shot's own view, which is kinder to someone who is scrubbing.
    Gliding,
    Free,
}

impl Playback {
    pub fn new(cut: Cut, seconds: f64) -> Self {
        Self { cut, seconds, camerawork: Camerawork::Exact, shown: None, sought: None }
    }

    pub fn cut(&self) -> &Cut {
        &self.cut
    }

    pub fn moment(&self) -> Moment<'_> {
        self.cut.at(self.seconds)
    }
}

/// The stage is changed only when the instant does, so that the window can go idle.
fn set_the_stage(mut playback: ResMut<Playback>, mut stage: ResMut<Stage>) {
    let Moment { events, progress, .. } = playback.moment();
    let shown = playback.shown.replace((events, progress));
    playback.sought = shown.is_some_and(|(was, _)| was != events).then(Instant::now);
    let cut = playback.cut();
    if shown.is_none() {
        *stage = Stage::held(cut.scenario.clone(), &cut.events, events);
    }
    if shown != Some((events, progress)) {
        stage.seek(&cut.events, events, progress.map(|progress| progress as f32));
    }
}

fn log_the_seek(playback: Res<Playback>) {
    if let Some(began) = playback.sought {
        debug!("a seek took {:.1} ms", began.elapsed().as_secs_f64() * 1000.0);
    }
}

fn view_of(shot: &Shot, screen: Vec2, free: Rect, field_of_view: f32) -> CameraPose {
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
    CameraPose { yaw, pitch, focus: Vec3::new(spot.x as f32, 0.0, -spot.y as f32) + aside, radius }
}

/// The same view, with the yaw that is nearest to another.
fn near(view: CameraPose, yaw: f32) -> CameraPose {
    CameraPose { yaw: view.yaw + ((yaw - view.yaw) / TAU).round() * TAU, ..view }
}

fn between(from: CameraPose, to: CameraPose, share: f32) -> CameraPose {
    CameraPose {
        yaw: from.yaw.lerp(near(to, from.yaw).yaw, share),
        pitch: from.pitch.lerp(to.pitch, share),
        focus: from.focus.lerp(to.focus, share),
        radius: from.radius.lerp(to.radius, share),
    }
}

fn aim(
    playback: Res<Playback>,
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
    let Moment { shot, travel, .. } = playback.moment();
    let view = match (playback.camerawork, travel) {
        (Camerawork::Free, _) => return,
        (Camerawork::Exact, Some((from, share))) => {
            between(of(from), of(shot), EaseFunction::SmoothStep.sample_clamped(share as f32))
        }
        _ => of(shot),
    };
    let view = near(view, orbit.target_yaw);
    view.glide_to(&mut orbit);
    if playback.camerawork == Camerawork::Exact {
        view.cut_to(&mut orbit);
        let CameraPose { yaw, pitch, focus, radius } = view;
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
