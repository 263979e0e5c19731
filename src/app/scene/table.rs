//! The gaming table: a grass mat in a wooden frame, on the floor of a dim room.

use std::f32::consts::FRAC_PI_2;

use bevy::{light::NotShadowCaster, prelude::*};

use super::{
    Ground, Paints, Pigment, SceneSystems, Sculpture, at, lamp::DARKNESS, sculpture::around,
};
use crate::app::base::CosmeticRng;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, build.run_if(resource_changed::<Ground>).in_set(SceneSystems::Build));
}

const FRAME_WIDTH: f32 = 1.7;
const FLOOR_DEPTH: f32 = 30.0;
const WALNUT: Pigment = Pigment::hex(0x70_472A);

#[derive(Component)]
#[require(Transform, Visibility)]
struct Table;

fn build(
    mut commands: Commands,
    ground: Res<Ground>,
    old: Query<Entity, With<Table>>,
    paints: Res<Paints>,
    mut meshes: ResMut<Assets<Mesh>>,
) {
    for table in &old {
        commands.entity(table).despawn();
    }
    let Paints { table: finish, .. } = &*paints;
    commands.spawn(Table).with_children(|table| {
        table.spawn((Mesh3d(meshes.add(mat(ground.size))), finish.flock.clone(), NotShadowCaster));
        let floor = Mesh3d(meshes.add(floor(ground.size)));
        table.spawn((floor, finish.wood.clone(), NotShadowCaster));
        for side in 0..4_u8 {
            let size = if side % 2 == 0 { ground.size } else { ground.size.yx() };
            let turn = Transform::from_rotation(Quat::from_rotation_y(f32::from(side) * FRAC_PI_2));
            table.spawn((Mesh3d(meshes.add(rail(size / 2.0))), finish.wood.clone(), turn));
        }
    });
}

/// The colour of the mat: lush and dry grass, worn to the earth here and there.
pub(super) fn turf(point: Vec3) -> Pigment {
    let blotch = |seed, width: f32| CosmeticRng::new(seed).blotches(point.xz() / width);
    let dry = 0.6 * blotch(1, 13.0) + 0.4 * blotch(2, 4.3);
    let worn = 0.6 * blotch(3, 7.0) + 0.4 * blotch(4, 2.3);
    Pigment::hex(0x47_6635)
        .mix(Pigment::hex(0x77_8344), dry * 1.7 - 0.4)
        .mix(Pigment::hex(0x80_7049), ((worn - 0.66) * 4.0).min(0.6))
}

fn mat(size: Vec2) -> Mesh {
    let cells = (size / 1.5).ceil().max(Vec2::ONE);
    let mut mat = Sculpture::default();
    mat.surface((cells.x as usize, cells.y as usize), |column, row| {
        let spot = (Vec2::new(column as f32, row as f32) / cells - 0.5) * size;
        let point = at(spot.x, 0.0, spot.y);
        let under_the_rail = (spot.abs() + 0.1).cmpgt(size / 2.0).any();
        (point, turf(point).shade(if under_the_rail { 0.8 } else { 1.0 }))
    });
    mat.faceted()
}

/// The south side of the frame, with mitred ends, an inlaid stud every foot, and one leg.
fn rail(half: Vec2) -> Mesh {
    const MOULDING: [(f32, f32); 7] = [
        (FRAME_WIDTH - 0.5, -4.0),
        (FRAME_WIDTH - 0.5, -1.0),
        (FRAME_WIDTH, -0.8),
        (FRAME_WIDTH, 0.15),
        (FRAME_WIDTH - 0.3, 0.4),
        (0.2, 0.4),
        (0.0, 0.0),
    ];
    let mut rail = Sculpture::default();
    rail.moulding(half, &MOULDING, WALNUT);
    let feet = (half.x / 12.0 - 0.1) as i8;
    for foot in -feet..=feet {
        let stud = Vec3::new(f32::from(foot) * 12.0, 0.41, half.y + FRAME_WIDTH * 0.47);
        let corners = [Vec3::X, Vec3::NEG_Z, Vec3::NEG_X, Vec3::Z].map(|way| stud + way * 0.3);
        rail.face(&corners, Pigment::BRASS);
    }
    let leg = Vec3::new(half.x - 2.0, -FLOOR_DEPTH, half.y - 2.0);
    rail.block(leg, Vec3::new(3.5, FLOOR_DEPTH - 2.0, 3.5), WALNUT.shade(0.55));
    rail.faceted()
}

/// A ring of floor, dark in the table's shadow and again where the lamp gives out.
fn floor(size: Vec2) -> Mesh {
    const SIDES: usize = 24;
    let rings =
        [(2.4, DARKNESS), (1.3, WALNUT.shade(0.42)), (0.7, WALNUT.shade(0.2)), (0.0, DARKNESS)];
    let mut floor = Sculpture::default();
    floor.surface((SIDES, rings.len() - 1), |side, ring| {
        let (reach, pigment) = rings[ring];
        let point = around(side, SIDES) * Vec3::new(size.x, 0.0, size.y) * reach;
        (point.with_y(-FLOOR_DEPTH), pigment)
    });
    floor.faceted()
}
