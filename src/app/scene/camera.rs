//! The orbit camera. The left button is left free for play.
//!
//! | to | mouse | keys |
//! |---|---|---|
//! | orbit | right button | Q, E |
//! | pan | middle button, or Shift and right button | W, A, S, D |
//! | zoom | wheel, towards the pointer | +, - |

use bevy::{
    core_pipeline::tonemapping::{DebandDither, Tonemapping},
    ecs::system::SystemParam,
    input::mouse::{AccumulatedMouseScroll, MouseScrollUnit},
    light::cluster::{ClusterConfig, GlobalClusterSettings},
    prelude::*,
    window::PrimaryWindow,
};
use bevy_egui::input::EguiWantsInput;
use bevy_panorbit_camera::{FocusBoundsShape, PanOrbitCamera, PanOrbitCameraPlugin};

use super::{Ground, SceneSystems, ground::level};
use crate::geometry::Vector;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(PanOrbitCameraPlugin)
        .init_resource::<FreeArea>()
        .add_systems(Startup, spawn)
        .add_systems(
            Update,
            (gate_mouse, zoom_towards_pointer, steer_by_keys).chain().in_set(SceneSystems::Pose),
        );
}

/// A long lens, so that the far army is not much smaller than the near one.
pub(super) const FIELD_OF_VIEW: f32 = 0.56;
const NEAREST: f32 = 7.0;
pub(super) const FARTHEST: f32 = 400.0;
/// How far from the table's centre the camera can look.
pub(super) const WIDEST: f32 = 100.0;

/// The one camera, which also draws the panels and so exists from the start.
#[derive(Component)]
pub struct TableCamera;

/// The part of the screen that the panels leave to the table, in logical pixels. Empty means all.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq)]
pub struct FreeArea(pub Rect);

impl FreeArea {
    pub fn within(self, screen: Vec2) -> Rect {
        let whole = Rect::from_corners(Vec2::ZERO, screen);
        let free = self.0.intersect(whole);
        if free.is_empty() { whole } else { free }
    }
}

/// Converts between the screen, in logical pixels, and the table.
#[derive(SystemParam)]
pub struct TableProjection<'w, 's> {
    camera: Query<'w, 's, (&'static Camera, &'static GlobalTransform), With<TableCamera>>,
    ground: Res<'w, Ground>,
}

impl TableProjection<'_, '_> {
    /// The spot under a cursor, hills allowed for. It may lie beyond the table's edge.
    pub fn spot_at(&self, cursor: Vec2) -> Option<Vector> {
        let (camera, eye) = self.camera.single().ok()?;
        self.ground.hit(camera.viewport_to_world(eye, cursor).ok()?)
    }

    /// The spots under a cursor at the heights of a figure's head, chest and feet.
    pub fn spots_through(&self, cursor: Vec2) -> Vec<Vector> {
        let ray = self
            .camera
            .single()
            .ok()
            .and_then(|(camera, eye)| camera.viewport_to_world(eye, cursor).ok());
        let at = |height| {
            ray.and_then(|ray| {
                self.ground.hit(Ray3d { origin: ray.origin - Vec3::Y * height, ..ray })
            })
        };
        [1.4, 0.7, 0.0].into_iter().filter_map(at).collect()
    }

    /// Where a point `above` inches over a spot's ground is seen; nowhere if it is behind the eye.
    pub fn screen_at(&self, spot: Vector, above: f32) -> Option<Vec2> {
        let (camera, eye) = self.camera.single().ok()?;
        camera.world_to_viewport(eye, self.ground.point(spot) + Vec3::Y * above).ok()
    }
}

fn spawn(mut commands: Commands, mut clusters: ResMut<GlobalClusterSettings>) {
    clusters.gpu_clustering = None;
    commands.spawn((
        TableCamera,
        Projection::from(PerspectiveProjection { fov: FIELD_OF_VIEW, near: 1.0, ..default() }),
        Transform::from_xyz(0.0, 80.0, 70.0),
        PanOrbitCamera {
            pitch_lower_limit: Some(0.15),
            zoom_lower_limit: NEAREST,
            zoom_upper_limit: Some(FARTHEST),
            focus_bounds_shape: Some(FocusBoundsShape::Cuboid(Cuboid::new(
                2.0 * WIDEST,
                0.0,
                2.0 * WIDEST,
            ))),
            orbit_sensitivity: 0.6,
            trackpad_pinch_to_zoom_enabled: true,
            touch_enabled: false,
            enabled: false,
            ..default()
        },
        // The colours need no tone mapping, and there are no small lights to sort into clusters.
        (Tonemapping::None, DebandDither::Disabled, ClusterConfig::Single, Msaa::Off),
    ));
}

/// Gives the mouse to the camera over the table, and for the whole of a drag that began there.
fn gate_mouse(
    mut orbit: Single<&mut PanOrbitCamera>,
    window: Single<&Window, With<PrimaryWindow>>,
    area: Res<FreeArea>,
    panels: Option<Res<EguiWantsInput>>,
    buttons: Res<ButtonInput<MouseButton>>,
    keys: Res<ButtonInput<KeyCode>>,
) {
    const DRAGS: [MouseButton; 2] = [MouseButton::Right, MouseButton::Middle];
    if buttons.any_pressed(DRAGS) && !buttons.any_just_pressed(DRAGS) {
        return;
    }
    let free = area.within(window.size());
    orbit.enabled = window.cursor_position().is_some_and(|cursor| free.contains(cursor))
        && !panels.is_some_and(|panels| panels.wants_pointer_input());
    let shifted = keys.any_pressed([KeyCode::ShiftLeft, KeyCode::ShiftRight]);
    orbit.button_orbit = DRAGS[usize::from(shifted)];
    orbit.button_pan = DRAGS[usize::from(!shifted)];
}

/// Moves the focus by the share that the wheel takes off the distance, which keeps the spot
/// under the pointer still.
fn zoom_towards_pointer(
    mut orbit: Single<&mut PanOrbitCamera>,
    window: Single<&Window, With<PrimaryWindow>>,
    scroll: Res<AccumulatedMouseScroll>,
    projection: TableProjection,
) {
    // These are the orbit camera's own rates.
    let step = scroll.delta.y * if scroll.unit == MouseScrollUnit::Line { 0.2 } else { 0.001 };
    orbit.zoom_sensitivity = compounding(step);
    if !orbit.enabled || step == 0.0 {
        return;
    }
    let Some(spot) = window.cursor_position().and_then(|cursor| projection.spot_at(cursor)) else {
        return;
    };
    let radius = orbit.target_radius;
    let share = 1.0 - (radius * (-step).exp()).clamp(NEAREST, FARTHEST) / radius;
    let half = projection.ground.size.extend(0.0).xzy() / 2.0;
    orbit.target_focus = orbit.target_focus.lerp(level(spot).clamp(-half, half), share);
}

/// The orbit camera adds up a frame's notches, so that in a slow frame five would reach the
/// ground. This sensitivity makes each take its share of what the last one left.
fn compounding(step: f32) -> f32 {
    if step == 0.0 { 1.0 } else { -(-step).exp_m1() / step }
}

fn steer_by_keys(
    mut orbit: Single<&mut PanOrbitCamera>,
    keys: Res<ButtonInput<KeyCode>>,
    panels: Option<Res<EguiWantsInput>>,
    time: Res<Time>,
) {
    use KeyCode::*;
    let typing = panels.is_some_and(|panels| panels.wants_keyboard_input());
    // A quick Ctrl+S is over within one frame.
    let chord = [ControlLeft, ControlRight, SuperLeft, SuperRight];
    if typing || keys.any_pressed(chord) || keys.any_just_released(chord) {
        return;
    }
    // A key may wake an idle window, whose frame is then far longer than the press.
    let held = |key| match keys.just_pressed(key) {
        true => time.delta_secs().min(0.05),
        false => time.delta_secs() * f32::from(keys.pressed(key)),
    };
    let axis = |less, more| held(more) - held(less);
    let pan = Vec3::new(axis(KeyA, KeyD), 0.0, axis(KeyW, KeyS)) * orbit.target_radius * 0.5;
    let pan = Quat::from_rotation_y(orbit.target_yaw) * pan;
    orbit.target_focus += pan;
    orbit.target_yaw += axis(KeyQ, KeyE) * 1.6;
    orbit.target_radius *= (axis(Equal, Minus) * 1.5).exp();
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use bevy::ecs::system::RunSystemOnce;

    use super::*;

    /// The camera after a long frame in which these keys were tapped.
    fn tapped(taps: &[KeyCode]) -> PanOrbitCamera {
        let (mut keys, mut time) = (ButtonInput::default(), Time::<()>::default());
        taps.iter().for_each(|&key| keys.press(key));
        keys.release_all();
        time.advance_by(Duration::from_secs(60));
        let mut world = World::new();
        world.insert_resource(keys);
        world.insert_resource(time);
        let camera = world.spawn(PanOrbitCamera::default()).id();
        world.run_system_once(steer_by_keys).unwrap();
        *world.get(camera).unwrap()
    }

    #[test]
    fn a_key_that_wakes_the_window_does_not_turn_the_camera_for_all_of_its_rest() {
        let turned = tapped(&[KeyCode::KeyE]).target_yaw;
        assert!(turned > 0.0 && turned < 0.1, "{turned}");
    }

    #[test]
    fn a_quick_chord_does_not_pan() {
        assert_ne!(tapped(&[KeyCode::KeyS]).target_focus, Vec3::ZERO);
        assert_eq!(tapped(&[KeyCode::ControlLeft, KeyCode::KeyS]).target_focus, Vec3::ZERO);
    }

    #[test]
    fn the_wheel_zooms_as_far_in_one_frame_as_in_many() {
        let left = |step: f32| 1.0 - step * compounding(step);
        for notch in [0.2, -0.2] {
            assert!((left(notch * 6.0) - left(notch).powi(6)).abs() < 1e-4);
        }
    }
}
