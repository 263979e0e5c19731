//! Draws the tray and its dice in a corner of the screen.

use std::f32::consts::FRAC_PI_2;

use bevy::{camera::visibility::NoFrustumCulling, light::NotShadowCaster, prelude::*};

use super::{cube, showing::FELT};
use crate::{
    app::{
        scene::{ArtState, Paint, Paints, Pigment, SceneSystems, Sculpture, TableCamera},
        stage::Stage,
    },
    content::Side,
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<DiceTray>()
        .add_systems(OnEnter(ArtState::Ready), spawn)
        .add_systems(Update, (project, roll).in_set(SceneSystems::Pose));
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
struct Cube;

#[derive(Component)]
struct Divider;

/// A die of each side's colour, and a dull one for failures.
#[derive(Resource)]
struct Cubes([Handle<Mesh>; 4]);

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
    let paint = [
        (0xD2_4A32, 0xFF_F8E8),
        (0x34_86D2, 0xFF_F8E8),
        (0xB4_55C8, 0xFF_F8E8),
        (0x5C_5A60, 0xC4_C0B8),
    ];
    commands.insert_resource(Cubes(paint.map(|(body, pip)| {
        meshes.add(cube::mesh(Pigment::hex(body).glossy(0.2), Pigment::hex(pip)))
    })));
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

fn roll(
    mut commands: Commands,
    stage: Res<Stage>,
    cubes: Res<Cubes>,
    paints: Res<Paints>,
    tray: Single<Entity, With<Tray>>,
    mut dice: Query<(Entity, &mut Transform, &mut Mesh3d), With<Cube>>,
    divider: Single<(&mut Transform, &mut Visibility), (With<Divider>, Without<Cube>)>,
) {
    let (mut line, mut visibility) = divider.into_inner();
    let divide = stage.tray.as_ref().and_then(|it| it.showing.divide(it.seconds));
    visibility.set_if_neq(if divide.is_some() {
        Visibility::Inherited
    } else {
        Visibility::Hidden
    });
    line.translation.z = divide.unwrap_or(0.0);

    let mut spare = dice.iter_mut();
    if let Some(shown) = &stage.tray {
        let colour = Side::PLAYERS.iter().position(|&side| side == shown.roll.side).unwrap_or(2);
        for (pose, dulled) in shown.showing.at(shown.seconds) {
            let mesh = Mesh3d(cubes.0[if dulled { 3 } else { colour }].clone());
            if let Some((_, mut place, mut die)) = spare.next() {
                place.set_if_neq(pose);
                die.set_if_neq(mesh);
            } else {
                commands.spawn((
                    Inset,
                    Cube,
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
