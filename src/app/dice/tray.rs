//! Draws the tray and its dice in a corner of the screen.

use std::{collections::BTreeMap, f32::consts::FRAC_PI_2};

use bevy::{
    camera::visibility::NoFrustumCulling, ecs::system::SystemParam, light::NotShadowCaster,
    prelude::*,
};

use super::mesh;
use crate::{
    app::{
        scene::{ArtState, Paint, Paints, Pigment, SceneSystems, Sculpture, TableCamera, at},
        stage::{
            Stage,
            dice::{Die, FELT, Marking, ROUND_RADIUS},
        },
    },
    content::Side,
};

pub fn plugin(app: &mut App) {
    app.init_resource::<DiceTray>()
        .init_resource::<MeshCache>()
        .add_systems(OnEnter(ArtState::Ready), spawn)
        .add_systems(
            Update,
            (project, place_dice, place_divider, place_round_tray).in_set(SceneSystems::Pose),
        );
}

const RIM: f32 = 0.7;

/// Where the tray is on the screen, in logical pixels. With no place, it is hidden.
#[derive(Resource, Default, PartialEq)]
pub struct DiceTray(pub Option<Rect>);

impl DiceTray {
    pub const ASPECT: f32 = (FELT.x + 2.0 * RIM) / (FELT.y + 2.0 * RIM);
}

/// It has its own projection, so the table's camera must not judge whether it is in view.
#[derive(Component)]
#[require(NoFrustumCulling, NotShadowCaster)]
struct Inset;

#[derive(Component)]
#[require(Transform, Visibility)]
struct Tray;

#[derive(Component)]
struct Thrown;

#[derive(Component)]
struct Divider;

/// The round tray, with a point on its rim for north.
#[derive(Component)]
struct Round;

/// The meshes made so far. A failure has no side's colour.
#[derive(Resource, Default)]
struct MeshCache(BTreeMap<(Marking, Option<Side>), Handle<Mesh>>);

#[derive(SystemParam)]
struct DieMeshes<'w> {
    cache: ResMut<'w, MeshCache>,
    assets: ResMut<'w, Assets<Mesh>>,
}

impl DieMeshes<'_> {
    fn get(&mut self, die: Die, side: Side) -> Mesh3d {
        let side = (!die.failed).then_some(side);
        let (body, ink) = match (die.marking, side) {
            (Marking::Artillery | Marking::Scatter | Marking::Tens | Marking::Lot(_), _) => {
                (0xF0_E6CC, 0x20_1C1C)
            }
            (_, Some(Side::Red)) => (0xD2_4A32, 0xFF_F8E8),
            (_, Some(Side::Blue)) => (0x34_86D2, 0xFF_F8E8),
            (_, Some(Side::Neutral)) => (0xB4_55C8, 0xFF_F8E8),
            (_, None) => (0x5C_5A60, 0xC4_C0B8),
        };
        let sculpt = || {
            self.assets.add(mesh::die(
                die.marking,
                Pigment::hex(body).glossy(0.2),
                Pigment::hex(ink),
            ))
        };
        Mesh3d(self.cache.0.entry((die.marking, side)).or_insert_with(sculpt).clone())
    }
}

fn spawn(mut commands: Commands, paints: Res<Paints>, mut meshes: ResMut<Assets<Mesh>>) {
    let (mut felt, mut divider) = (Sculpture::default(), Sculpture::default());
    felt.block(
        Vec3::NEG_Y,
        Vec3::new(FELT.x + 2.0 * RIM, 1.0, FELT.y + 2.0 * RIM),
        Pigment::hex(0x2C_3A36),
    );
    divider.block(Vec3::ZERO, Vec3::new(FELT.x - 1.0, 0.02, 0.08), Pigment::BRASS);
    commands.spawn(Tray).with_children(|tray| {
        tray.spawn((Inset, Mesh3d(meshes.add(felt.faceted())), paints.inset.flock.clone()));
        tray.spawn((
            Inset,
            Divider,
            Mesh3d(meshes.add(divider.faceted())),
            paints.inset.plain.clone(),
        ));
        tray.spawn((Inset, Round, Mesh3d(meshes.add(round_tray())), paints.inset.plain.clone()));
        for side in 0..4_u8 {
            let mut rail = Sculpture::default();
            let half = if side % 2 == 0 { FELT } else { FELT.yx() } / 2.0;
            rail.moulding(
                half,
                &[(RIM, 0.0), (RIM, 0.6), (0.15, 0.7), (0.0, 0.0)],
                Pigment::hex(0x7A_4E2E),
            );
            let turn = Transform::from_rotation(Quat::from_rotation_y(f32::from(side) * FRAC_PI_2));
            tray.spawn((
                Inset,
                Mesh3d(meshes.add(rail.faceted())),
                paints.inset.wood.clone(),
                turn,
            ));
        }
    });
}

fn round_tray() -> Mesh {
    let mut tray = Sculpture::default();
    let rim = [(0.5, 0.0), (0.5, 0.7), (0.08, 0.8), (0.0, 0.0)];
    tray.lathe(40, &rim.map(|(out, up)| (ROUND_RADIUS + out, up)), Pigment::hex(0x8A_5A34));
    tray.lathe(40, &[(ROUND_RADIUS, 0.02), (0.0, 0.02)], Pigment::hex(0x4A_2830));
    let north = [(0.0, 0.5), (-0.4, -0.3), (0.4, -0.3)];
    tray.face(&north.map(|(x, y)| at(x, 0.85, ROUND_RADIUS + y)), Pigment::BRASS);
    tray.faceted()
}

/// A scatter die is shown as the player sees the table, so that its arrow points the same way.
fn compass(stage: &Stage, eye: &Transform) -> Quat {
    let die = stage.tray.as_ref().and_then(|it| it.animation.in_the_round());
    let scatters = die.is_some_and(|die| die.marking == Marking::Scatter);
    Quat::from_rotation_y(if scatters { f32::atan2(eye.right().z, eye.right().x) } else { 0.0 })
}

fn place_round_tray(
    stage: Res<Stage>,
    eye: Single<&Transform, (With<TableCamera>, Without<Round>)>,
    round: Single<(&mut Transform, &mut Visibility), With<Round>>,
) {
    let (mut place, mut visibility) = round.into_inner();
    let is_needed = stage.tray.as_ref().is_some_and(|it| it.animation.in_the_round().is_some());
    visibility.set_if_neq(if is_needed { Visibility::Inherited } else { Visibility::Hidden });
    place.set_if_neq(Transform::from_rotation(compass(&stage, &eye)));
}

fn project(
    place: Res<DiceTray>,
    camera: Single<&Camera, With<TableCamera>>,
    mut tray: Single<&mut Visibility, With<Tray>>,
    paints: Res<Paints>,
    mut materials: ResMut<Assets<Paint>>,
    mut fitted: Local<Option<(Rect, Vec2)>>,
) {
    // Near enough to the eye that its depths all lie in front of the table's.
    const DISTANCE: f32 = 50.0;
    const NEAR: f32 = 32.0;
    let wanted = place.0.zip(camera.logical_viewport_size());
    tray.set_if_neq(if wanted.is_some() { Visibility::Inherited } else { Visibility::Hidden });
    let Some((rect, screen)) = wanted.filter(|_| wanted != *fitted) else { return };
    *fitted = wanted;
    let eye = Transform::from_translation(Vec3::new(0.0, 0.995, 0.1) * DISTANCE)
        .looking_at(Vec3::ZERO, Vec3::Y);
    let lens = Mat4::perspective_infinite_reverse_rh(
        2.0 * ((FELT.y / 2.0 + RIM) / DISTANCE).atan(),
        DiceTray::ASPECT,
        NEAR,
    );
    let centre = (rect.center() / screen * 2.0 - 1.0) * Vec2::new(1.0, -1.0);
    let corner = Mat4::from_translation(centre.extend(0.0))
        * Mat4::from_scale((rect.size() / screen).extend(1.0));
    paints.inset.edit(&mut materials, |paint| {
        paint.clip_from_inset = corner * lens * eye.to_matrix().inverse()
    });
}

fn place_dice(
    mut commands: Commands,
    stage: Res<Stage>,
    mut meshes: DieMeshes,
    eye: Single<&Transform, (With<TableCamera>, Without<Thrown>)>,
    paints: Res<Paints>,
    tray: Single<Entity, With<Tray>>,
    mut dice: Query<(Entity, &mut Transform, &mut Mesh3d), With<Thrown>>,
) {
    let mut spare = dice.iter_mut();
    if let Some(shown) = &stage.tray {
        for (mut pose, die) in shown.animation.at(shown.seconds) {
            pose.rotate_around(Vec3::ZERO, compass(&stage, &eye));
            if let Marking::Lot(_) = die.marking {
                (pose.scale.y, pose.translation.y) =
                    (pose.scale.y * 0.25, pose.translation.y * 0.25);
            }
            let mesh = meshes.get(die, shown.roll.side);
            if let Some((_, mut place, mut die)) = spare.next() {
                place.set_if_neq(pose);
                die.set_if_neq(mesh);
            } else {
                commands.spawn((
                    Inset,
                    Thrown,
                    pose,
                    mesh,
                    paints.inset.plain.clone(),
                    ChildOf(*tray),
                ));
            }
        }
    }
    for (die, ..) in spare {
        commands.entity(die).despawn();
    }
}

fn place_divider(
    stage: Res<Stage>,
    divider: Single<(&mut Transform, &mut Visibility), With<Divider>>,
) {
    let (mut line, mut visibility) = divider.into_inner();
    let divide = stage.tray.as_ref().and_then(|it| it.animation.divide(it.seconds));
    visibility.set_if_neq(if divide.is_some() {
        Visibility::Inherited
    } else {
        Visibility::Hidden
    });
    line.translation.z = divide.unwrap_or(0.0);
}
