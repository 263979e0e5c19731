//! During a miscast the lamp dims, and the picture closes in on the wizard.

use bevy::{camera::SubCameraView, prelude::*};

use super::{FreeArea, Ground, ReducedMotion, SceneSystems, TableCamera, spectacle};
use crate::{
    app::stage::Stage,
    content::{Purpose, Side},
    rules::What,
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<MiscastZoom>()
        .add_systems(Update, (advance, close_in).chain().in_set(SceneSystems::Pose));
}

const ZOOM_SECONDS: f32 = 0.7;
const MOST_MAGNIFIED: f32 = 3.5;

#[derive(Resource, Default)]
pub(super) struct MiscastZoom {
    depth: f32,
    /// The lamp comes part of the way up again, for daemons to be seen by.
    relief: f32,
    /// What the picture closes in on, and the inches of table that must still show.
    subject: Option<(Vec3, f32)>,
}

impl MiscastZoom {
    /// From 0 to 1.
    pub fn dimming(&self) -> f32 {
        self.depth() * (1.0 - 0.7 * self.relief)
    }

    fn depth(&self) -> f32 {
        EaseFunction::SmoothStep.sample_clamped(self.depth)
    }
}

fn advance(
    stage: Res<Stage>,
    ground: Res<Ground>,
    time: Res<Time>,
    reduced_motion: ReducedMotion,
    mut zoom: ResMut<MiscastZoom>,
) {
    let Some(beat) = stage.beat.as_ref().filter(|_| !reduced_motion.is_on()) else {
        // The player is about to point at the table, which must not move under their hand.
        zoom.depth = (zoom.depth - 3.0 * time.delta_secs() / ZOOM_SECONDS).max(0.0);
        return;
    };
    let table = stage.table();
    let rift = stage.cause.as_ref().filter(|_| spectacle::opener_of_rift(&stage).is_some());
    let event = match &beat.event.what {
        What::Miscast { .. } => Some(&beat.event),
        What::Deployed { unit, .. }
            if rift.is_none() && table.unit(*unit).is_some_and(|it| it.army == Side::Neutral) =>
        {
            Some(&beat.event)
        }
        What::Began(_) => None,
        _ => rift.map(|cause| &cause.event),
    };
    let is_rolling =
        matches!(&beat.event.what, What::Roll(roll) if roll.purpose == Purpose::Miscast);
    let next =
        || stage.upcoming().find(|event| is_rolling && matches!(event.what, What::Miscast { .. }));
    let subject = event.or_else(next).and_then(|event| spectacle::framing(&table, &ground, event));
    let step = time.delta_secs() / ZOOM_SECONDS;
    let is_arrival = matches!(beat.event.what, What::Deployed { .. });
    zoom.relief = (zoom.relief + if is_arrival { step } else { -step }).clamp(0.0, 1.0);
    zoom.subject = match (zoom.subject.filter(|_| zoom.depth > 0.0), subject) {
        (Some(was), Some(now)) => Some((
            was.0.lerp(now.0, (step * 3.0).min(1.0)),
            was.1.lerp(now.1, (step * 3.0).min(1.0)),
        )),
        (was, now) => now.or(was),
    };
    zoom.depth = (zoom.depth + if subject.is_some() { step } else { -step }).clamp(0.0, 1.0);
}

/// Magnifies part of the picture, which leaves the camera just where the player put it.
fn close_in(
    zoom: Res<MiscastZoom>,
    area: Res<FreeArea>,
    camera: Single<(&mut Camera, &Projection, &Transform), With<TableCamera>>,
) {
    let (mut camera, projection, eye) = camera.into_inner();
    let view = zoom.subject.filter(|_| zoom.depth > 0.0).zip(camera.logical_viewport_size());
    let view = view.and_then(|((point, inches), screen)| {
        let (lens, seen) = (
            projection.get_clip_from_view(),
            eye.compute_affine().inverse().transform_point3(point),
        );
        let on_screen =
            (lens.project_point3(seen).xy() * Vec2::new(1.0, -1.0) + 1.0) / 2.0 * screen;
        let (free, pixels_per_inch) =
            (area.within(screen), lens.y_axis.y * screen.y / 2.0 / -seen.z);
        let magnified = (free.height() / (inches * pixels_per_inch)).min(MOST_MAGNIFIED);
        (magnified > 1.1).then(|| {
            let size = screen / 1.0_f32.lerp(magnified, zoom.depth());
            let offset = on_screen - on_screen.lerp(free.center(), zoom.depth()) * size / screen;
            // In sixteenths of a pixel, since the sizes are whole numbers.
            SubCameraView {
                full_size: (screen * 16.0).as_uvec2(),
                offset: offset * 16.0,
                size: (size * 16.0).as_uvec2(),
            }
        })
    });
    if camera.sub_camera_view != view {
        camera.sub_camera_view = view;
    }
}
