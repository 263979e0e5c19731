//! Preset views, each of which frames the whole table in the area that the panels leave free.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use bevy::prelude::*;
use bevy_panorbit_camera::PanOrbitCamera;

use super::{
    FreeArea, Ground, SceneSystems,
    camera::{FARTHEST, FIELD_OF_VIEW, WIDEST},
};

pub(super) fn plugin(app: &mut App) {
    app.add_message::<View>().add_systems(Update, frame.in_set(SceneSystems::Pose));
}

/// A panel that grows by a line or two must not move the table under the player's hand.
const SLACK_PIXELS: f32 = 70.0;

/// Write one to send the camera there.
#[derive(Message, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum View {
    Above,
    /// From the south.
    #[default]
    Red,
    /// From the north.
    Blue,
}

/// Where the camera is: so far from what it looks at, at these angles in radians.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CameraPose {
    pub yaw: f32,
    pub pitch: f32,
    pub focus: Vec3,
    pub radius: f32,
}

/// The last preset taken, and what it was fitted to.
#[derive(Clone, Copy)]
struct Framed {
    view: View,
    free: Rect,
    table: Vec2,
    pose: CameraPose,
}

/// Takes a preset when asked, and keeps it fitted until the player moves the camera.
fn frame(
    mut views: MessageReader<View>,
    camera: Single<(&Camera, &mut PanOrbitCamera)>,
    area: Res<FreeArea>,
    ground: Res<Ground>,
    mut last: Local<Option<Framed>>,
) {
    let (camera, mut orbit) = camera.into_inner();
    let Some(screen) = camera.logical_viewport_size().filter(|_| orbit.initialized) else { return };
    let (free, table) = (area.within(screen), ground.size);
    let asked = views.read().last().copied();
    let view = match (asked, *last) {
        (Some(view), _) => view,
        (None, Some(last)) if last.table == table => {
            let shift = (free.min - last.free.min).abs().max((free.max - last.free.max).abs());
            if shift.max_element() < SLACK_PIXELS || !last.pose.is_target_of(&orbit) {
                return;
            }
            last.view
        }
        (None, _) => View::default(),
    };
    let mut pose = view.fitted(table, screen, free);
    // Go the short way round.
    pose.yaw += ((orbit.target_yaw - pose.yaw) / TAU).round() * TAU;
    if asked.is_some() {
        pose.glide_to(&mut orbit)
    } else {
        pose.cut_to(&mut orbit)
    }
    *last = Some(Framed { view, free, table, pose });
}

impl View {
    /// There is no formula for this under perspective, so it is found by iteration.
    fn fitted(self, table: Vec2, screen: Vec2, free: Rect) -> CameraPose {
        let (yaw, pitch) = match self {
            Self::Above => (0.0, FRAC_PI_2),
            Self::Red => (0.0, 1.0),
            Self::Blue => (PI, 1.0),
        };
        let mut pose = CameraPose { yaw, pitch, focus: Vec3::ZERO, radius: table.length() * 2.0 };
        for _ in 0..40 {
            let seen = pose.bounds(table, screen);
            let astray = (seen.center() - free.center()) * pose.radius / focal_length(screen);
            pose.focus += Quat::from_rotation_y(yaw) * Vec3::new(astray.x, 0.0, astray.y) * 0.7;
            pose.radius *= ((seen.size() / free.size()).max_element() * 1.02).sqrt();
        }
        // If the camera clamped the pose itself, it would look as if the player had moved it.
        let focus = pose.focus.clamp(Vec3::splat(-WIDEST), Vec3::splat(WIDEST));
        CameraPose { focus, radius: pose.radius.min(FARTHEST), ..pose }
    }
}

impl CameraPose {
    pub fn glide_to(self, orbit: &mut PanOrbitCamera) {
        (orbit.target_yaw, orbit.target_pitch) = (self.yaw, self.pitch);
        (orbit.target_focus, orbit.target_radius) = (self.focus, self.radius);
    }

    pub fn cut_to(self, orbit: &mut PanOrbitCamera) {
        self.glide_to(orbit);
        (orbit.yaw, orbit.pitch) = (Some(self.yaw), Some(self.pitch));
        (orbit.focus, orbit.radius, orbit.force_update) = (self.focus, Some(self.radius), true);
    }

    fn is_target_of(self, orbit: &PanOrbitCamera) -> bool {
        let here = Vec3::new(orbit.target_yaw, orbit.target_pitch, orbit.target_radius);
        here.abs_diff_eq(Vec3::new(self.yaw, self.pitch, self.radius), 0.01)
            && orbit.target_focus.abs_diff_eq(self.focus, 0.01)
    }

    /// The part of the screen that the mat covers.
    fn bounds(self, table: Vec2, screen: Vec2) -> Rect {
        let turn = Quat::from_rotation_y(self.yaw) * Quat::from_rotation_x(-self.pitch);
        let half = table / 2.0;
        let corners = [(-1.0, -1.0), (-1.0, 1.0), (1.0, 1.0), (1.0, -1.0)].map(|(x, z)| {
            let corner = Vec3::new(half.x * x, 0.0, half.y * z);
            let seen = turn.inverse() * (corner - self.focus) - Vec3::Z * self.radius;
            screen / 2.0 + Vec2::new(seen.x, -seen.y) / -seen.z * focal_length(screen)
        });
        corners.into_iter().fold(Rect::EMPTY, |bounds, corner| bounds.union_point(corner))
    }
}

fn focal_length(screen: Vec2) -> f32 {
    screen.y / 2.0 / (FIELD_OF_VIEW / 2.0).tan()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_view_fitted_to_the_panels_of_a_smaller_window_is_one_that_the_camera_can_take() {
        let (screen, free) = (Vec2::new(3840.0, 2160.0), Rect::new(236.0, 40.0, 1010.0, 600.0));
        let pose = View::Red.fitted(Vec2::new(72.0, 48.0), screen, free);
        assert!(pose.radius <= FARTHEST && pose.focus.abs().max_element() <= WIDEST, "{pose:?}");
    }

    #[test]
    fn every_view_fills_the_free_area_with_the_whole_table() {
        let screen = Vec2::new(1280.0, 720.0);
        let areas =
            [(0.0, 0.0, 1280.0, 720.0), (260.0, 40.0, 980.0, 600.0), (0.0, 40.0, 700.0, 400.0)];
        for (left, top, right, bottom) in areas {
            let free = Rect::new(left, top, right, bottom);
            for view in [View::Above, View::Red, View::Blue] {
                for table in [Vec2::new(72.0, 48.0), Vec2::splat(36.0)] {
                    let seen = view.fitted(table, screen, free).bounds(table, screen);
                    assert_eq!(free.union(seen), free, "{view:?} overflows");
                    assert!((seen.size() / free.size()).max_element() > 0.95, "{view:?} is small");
                }
            }
        }
    }
}
