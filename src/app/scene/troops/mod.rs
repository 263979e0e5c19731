//! Regiments on their trays, and everything else that fights. They move like game pieces.

mod animation;
mod layout;
mod travel;

use bevy::{light::NotShadowCaster, prelude::*};
pub(super) use layout::UnitLayout;

use super::{
    Imports, Paints, Pigment, SceneSystems, Sculpture, TableCamera,
    glow::Canvas,
    kit::{Finish, MeshCache},
    lamp::SHADOW_FALL,
    pieces_changed,
};
use crate::{
    app::stage::Stage,
    geometry::{Shape, Vector},
    rules::{Unit, Whereabouts},
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<MeshCache>().add_systems(
        Update,
        (
            spawn_units
                .run_if(pieces_changed.or_eager(resource_changed::<Imports>))
                .in_set(SceneSystems::Build),
            (travel::carry, animation::animate, choose_detail).chain().in_set(SceneSystems::Pose),
            shade.in_set(SceneSystems::Shade),
        ),
    );
}

const TRAY_HEIGHT: f32 = 0.07;
/// From further off than this, an inch is too few pixels to show a face.
const FAR_PIXELS_PER_INCH: f32 = 22.0;

/// Where a regiment is at this instant.
#[derive(Component)]
#[require(Underfoot)]
pub(super) struct Footprint(pub Shape);

/// The height of the ground there.
#[derive(Component, Default)]
struct Underfoot(f32);

/// Whether a regiment's models have their coarse meshes.
#[derive(Component, Default, PartialEq)]
struct Distant(bool);

/// Both of a model's meshes.
#[derive(Component)]
struct Meshes {
    near: Handle<Mesh>,
    far: Handle<Mesh>,
}

fn spawn_units(
    mut commands: Commands,
    stage: Res<Stage>,
    built: Query<(Entity, &UnitLayout)>,
    paints: Res<Paints>,
    imports: Res<Imports>,
    mut cache: ResMut<MeshCache>,
    mut meshes: ResMut<Assets<Mesh>>,
) {
    let table = stage.table();
    // A unit with no models left stands until its last event has toppled them.
    let standing = |unit: &&Unit| {
        unit.placement.whereabouts == Whereabouts::OnTable && unit.company.host.is_none()
    };
    let mut wanted: Vec<_> = table
        .units
        .iter()
        .filter(standing)
        .map(|unit| (unit, UnitLayout::of(&table, &imports, unit)))
        .collect();
    for (entity, layout) in &built {
        if wanted.extract_if(.., |(_, it)| it == layout).count() == 0 {
            commands.entity(entity).despawn();
        }
    }
    for (unit, layout) in wanted {
        let (slots, tray) = (layout.slots.clone(), layout.tray);
        commands.spawn((layout, Footprint(unit.footprint()), Distant::default())).with_children(
            |regiment| {
                if let Some(rim) = tray {
                    regiment.spawn((
                        Tray,
                        Mesh3d(meshes.add(tray_mesh(unit.size(), rim))),
                        paints.table.plain.clone(),
                    ));
                }
                for slot in slots {
                    let [near, far] = [slot.miniature, slot.miniature.distant()]
                        .map(|it| cache.get(it, &imports, &mut meshes));
                    let mut model = regiment.spawn((
                        slot,
                        slot.rest(),
                        Mesh3d(near.clone()),
                        Meshes { near, far },
                    ));
                    if slot.miniature.finish == Finish::Spectral {
                        model.insert((paints.glow.clone(), NotShadowCaster));
                    } else {
                        model.insert(paints.table.plain.clone());
                    }
                }
            },
        );
    }
}

#[derive(Component)]
struct Tray;

fn tray_mesh(size: Vector, rim: Pigment) -> Mesh {
    let (width, depth) = (size.x as f32, size.y as f32);
    let mut tray = Sculpture::default();
    tray.block(Vec3::ZERO, Vec3::new(width + 0.26, TRAY_HEIGHT - 0.02, depth + 0.26), rim);
    tray.block(Vec3::ZERO, Vec3::new(width, TRAY_HEIGHT, depth), Pigment::LEATHER.shade(0.6));
    tray.faceted()
}

fn choose_detail(
    camera: Single<(&Camera, &Transform), With<TableCamera>>,
    mut regiments: Query<(&Transform, &Children, &mut Distant)>,
    mut models: Query<(&Meshes, &mut Mesh3d)>,
) {
    let (camera, eye) = *camera;
    let focal_length = camera.clip_from_view().y_axis.y
        * camera.physical_viewport_size().map_or(0.0, |size| size.y as f32 / 2.0);
    for (place, children, mut distant) in &mut regiments {
        let is_far =
            focal_length < FAR_PIXELS_PER_INCH * place.translation.distance(eye.translation);
        if distant.set_if_neq(Distant(is_far)) {
            let mut models = models.iter_many_mut(children);
            while let Some((meshes, mut mesh)) = models.fetch_next() {
                mesh.0 = if is_far { meshes.far.clone() } else { meshes.near.clone() };
            }
        }
    }
}

/// Shadows stay on the ground under a unit that is in the air.
fn shade(
    regiments: Query<(&UnitLayout, &Footprint, &Underfoot, &Transform)>,
    mut canvas: ResMut<Canvas>,
) {
    for (layout, footprint, underfoot, place) in &regiments {
        let centre = place.translation.with_y(underfoot.0) + Vec3::Y * 0.03;
        let mut blot = |centre: Vec3, size: Vector| {
            let half = (size * 0.8 + 0.4) * f64::from(place.scale.x);
            let (across, along) = (place.right() * half.x as f32, place.forward() * half.y as f32);
            canvas.blot(centre + SHADOW_FALL * 0.5, across, along, Pigment::BLACK.smoke(0.7));
        };
        if layout.tray.is_some() {
            blot(centre, footprint.0.size());
        } else {
            for slot in &layout.slots {
                blot(centre + place.rotation * slot.rest().translation, slot.place.size * 0.8);
            }
        }
    }
}
