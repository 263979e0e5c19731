//! Regiments on their trays. They slide, lunge and topple like game pieces.

use std::f32::consts::{FRAC_PI_2, PI};

use bevy::prelude::*;

use super::{
    Ground, Paints, Pigment, SceneSystems, Sculpture, Whim, at,
    glow::Canvas,
    kit::{Miniature, Moulds, Role, STANCES},
    lamp::SHADOW_FALL,
};
use crate::{
    app::stage::{Beat, Stage},
    content::Officer,
    geometry::{Pose, Shape, Vector},
    rules::{Gait, Id, Place, Table, Unit, What, Whereabouts, Who},
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Moulds>().add_systems(
        Update,
        (
            muster.in_set(SceneSystems::Build),
            (slide, animate_models).in_set(SceneSystems::Pose),
            shade.in_set(SceneSystems::Draw),
        ),
    );
}

const TRAY_HEIGHT: f32 = 0.07;

#[derive(Component, PartialEq)]
#[require(Transform, Visibility)]
struct Regiment {
    id: Id,
    /// It is built afresh when these change.
    models: Vec<(Place, Miniature)>,
}

/// Where a regiment is at this instant.
#[derive(Component)]
pub(super) struct Footprint(pub Shape);

#[derive(Component)]
struct Model {
    /// The regiment's, or a character's own.
    unit: Id,
    rest: Transform,
    in_front: bool,
    /// How many of its fellows fall before it.
    turn_to_fall: u16,
}

fn standing<'a>(table: &Table<'a>) -> impl Iterator<Item = &'a Unit> {
    table
        .units
        .iter()
        .copied()
        .filter(|unit| unit.whereabouts == Whereabouts::OnTable && unit.host.is_none())
}

impl Regiment {
    fn of(table: &Table, unit: &Unit) -> Self {
        let model = |place: Place| {
            let member = if let Who::Character(id) = place.who { table.unit(id)? } else { unit };
            let role = match place.who {
                _ if member.general => Role::General,
                _ if member.profile.character => Role::Hero,
                Who::Officer(Officer::Champion) => Role::Champion,
                Who::Officer(Officer::Standard) => Role::StandardBearer,
                Who::Officer(Officer::Musician) => Role::Musician,
                Who::Trooper | Who::Character(_) => Role::Trooper,
            };
            let livery =
                table.scenario.force(member.army).map(|force| force.livery).unwrap_or_default();
            let stance = ((place.file + place.rank * 2) % u16::from(STANCES)) as u8;
            Some((
                place,
                Miniature {
                    figure: member.profile.figure,
                    livery,
                    role,
                    stance,
                    base: member.profile.base,
                },
            ))
        };
        Self { id: unit.id, models: unit.places().into_iter().filter_map(model).collect() }
    }
}

fn muster(
    mut commands: Commands,
    stage: Res<Stage>,
    built: Query<(Entity, &Regiment)>,
    paints: Res<Paints>,
    mut moulds: ResMut<Moulds>,
    mut meshes: ResMut<Assets<Mesh>>,
) {
    if !stage.is_changed() && !built.is_empty() {
        return;
    }
    let table = stage.table();
    let mut wanted: Vec<_> =
        standing(&table).map(|unit| (unit, Regiment::of(&table, unit))).collect();
    for (entity, regiment) in &built {
        if wanted.extract_if(.., |(_, it)| it == regiment).count() == 0 {
            commands.entity(entity).despawn();
        }
    }
    for (unit, regiment) in wanted {
        let (size, models) = (unit.size(), regiment.models.clone());
        commands.spawn((regiment, Footprint(unit.footprint()))).with_children(|tray| {
            if let Some((_, first)) = models.first().filter(|_| !unit.profile.character) {
                let mesh = tray_mesh(size, Pigment::bytes(first.livery.main));
                tray.spawn((Mesh3d(meshes.add(mesh)), paints.table.plain.clone()));
            }
            let mut troopers = unit.models;
            for (place, miniature) in models {
                let spot = place.offset + Vector::Y * size.y / 2.0;
                let rest =
                    Transform::from_translation(at(spot.x as f32, TRAY_HEIGHT, spot.y as f32));
                let (unit, turn_to_fall) = match place.who {
                    Who::Character(id) => (id, 0),
                    _ => {
                        troopers -= 1;
                        (unit.id, troopers)
                    }
                };
                let model = Model { unit, rest, in_front: place.rank == 0, turn_to_fall };
                tray.spawn((
                    model,
                    rest,
                    Mesh3d(moulds.cast(miniature, &mut meshes)),
                    paints.table.plain.clone(),
                ));
            }
        });
    }
}

fn tray_mesh(size: Vector, rim: Pigment) -> Mesh {
    let (width, depth) = (size.x as f32, size.y as f32);
    let mut tray = Sculpture::default();
    tray.block(
        Vec3::ZERO,
        Vec3::new(width + 0.22, TRAY_HEIGHT - 0.02, depth + 0.22),
        rim.shade(0.8),
    );
    tray.block(Vec3::ZERO, Vec3::new(width, TRAY_HEIGHT, depth), Pigment::LEATHER.shade(0.6));
    tray.faceted()
}

fn slide(
    stage: Res<Stage>,
    ground: Res<Ground>,
    mut regiments: Query<(&Regiment, &mut Footprint, &mut Transform)>,
) {
    for (regiment, mut footprint, mut place) in &mut regiments {
        let Some(unit) = stage.shown.units.get(&regiment.id) else { continue };
        footprint.0 =
            stage.beat.as_ref().and_then(|beat| under_way(unit, beat)).unwrap_or(unit.footprint());
        place.set_if_neq(ground.rest(&footprint.0));
    }
}

/// Where a unit is part of the way through a move.
fn under_way(unit: &Unit, beat: &Beat) -> Option<Shape> {
    let What::Moved { unit: id, path, gait, .. } = &beat.event.what else { return None };
    if *id != unit.id {
        return None;
    }
    let ease =
        if *gait == Gait::Charge { EaseFunction::QuadraticIn } else { EaseFunction::SmoothStep };
    let centre = |pose: Pose| unit.footprint_at(pose, unit.files).centre();
    let length = |leg: &[Pose]| {
        centre(leg[0]).distance(centre(leg[1])) + leg[0].facing.turn_to(leg[1].facing).abs() / 45.0
    };
    let mut left =
        path.windows(2).map(length).sum::<f64>() * f64::from(ease.sample_clamped(beat.progress()));
    let (leg, share) = path.windows(2).find_map(|leg| {
        left -= length(leg);
        (left < 0.0).then(|| (leg, 1.0 + left / length(leg)))
    })?;
    let facing = leg[0].facing.turned(leg[0].facing.turn_to(leg[1].facing) * share);
    Some(Shape::rounded(
        Pose::new(centre(leg[0]).lerp(centre(leg[1]), share), facing),
        unit.size(),
        0.0,
    ))
}

fn animate_models(stage: Res<Stage>, mut models: Query<(&Model, &mut Transform)>) {
    for (model, mut place) in &mut models {
        let mut pose = model.rest;
        let mut whim = Whim::new(model.turn_to_fall.into());
        if stage.shown.units.get(&model.unit).is_some_and(|unit| unit.fleeing) {
            pose.rotate_y(whim.spread(0.6));
        }
        if let Some(beat) = &stage.beat {
            let (time, swing) = (beat.progress(), (beat.progress() * PI).sin());
            let mut topple = || {
                let fall =
                    EaseFunction::BounceOut.sample_clamped(time * 1.6 - whim.between(0.0, 0.2));
                pose.rotation = Quat::from_rotation_y(whim.spread(0.8))
                    * Quat::from_rotation_x(fall * FRAC_PI_2);
                pose.translation.y += fall * 0.35;
                pose.scale *= ((1.0 - time) * 6.0).clamp(0.01, 1.0);
            };
            match beat.event.what {
                What::Wounded { unit, slain, .. }
                    if unit == model.unit && model.turn_to_fall < slain =>
                {
                    topple()
                }
                What::Destroyed { unit, .. } if unit == model.unit => topple(),
                What::Wounded { unit, slain: 0, .. } if unit == model.unit => {
                    pose.rotate_local_x(swing * 0.4)
                }
                What::Struck { unit, .. } if unit == model.unit && model.in_front => {
                    pose.translation += at(0.0, 0.2, 0.3) * swing;
                    pose.rotate_local_x(-0.35 * swing);
                }
                _ => {}
            }
        }
        place.set_if_neq(pose);
    }
}

fn shade(trays: Query<(&Footprint, &Transform)>, mut canvas: ResMut<Canvas>) {
    for (footprint, place) in &trays {
        let half = footprint.0.size() * 0.8 + 0.5;
        let centre = place.translation + SHADOW_FALL * 0.6 + Vec3::Y * 0.03;
        canvas.blot(
            centre,
            place.right() * half.x as f32,
            place.forward() * half.y as f32,
            Pigment::BLACK.smoke(0.75),
        );
    }
}
