//! The baseline: a plane and a capsule for each model in the standard material, and one panel.

use bevy::prelude::*;
use bevy_egui::{EguiContexts, EguiPrimaryContextPass, egui};

use crate::app::{
    dice::DiceTray,
    game::Game,
    scene::{SceneSystems, at},
    stage::Stage,
};

pub(super) fn plugin(app: &mut App) {
    use SceneSystems::*;
    for set in [Survey, Build, Pose, Shade, Draw, Glow] {
        app.configure_sets(Update, set.run_if(not(resource_exists::<Bare>)));
    }
    app.add_systems(EguiPrimaryContextPass, panel.run_if(resource_exists::<Bare>));
}

#[derive(Resource)]
struct Bare;

/// Where each model stands.
pub(super) fn spots(stage: &Stage) -> Vec<Vec3> {
    let table = stage.table();
    let bases = table
        .bodies()
        .flat_map(|unit| unit.places().into_iter().map(|place| place.base(unit.placement.pose)));
    bases.map(|base| at(base.centre().x as f32, 0.7, base.centre().y as f32)).collect()
}

/// Replaces the game's scene. The camera and the lamp stay where they are.
pub(super) fn set_out(
    mut commands: Commands,
    stage: Res<Stage>,
    drawn: Query<Entity, With<Mesh3d>>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<StandardMaterial>>,
) {
    drawn.iter().for_each(|entity| commands.entity(entity).try_despawn());
    commands.remove_resource::<Game>();
    commands.insert_resource(DiceTray(None));
    commands.insert_resource(Bare);
    let (width, depth) = stage.scenario.terms.table;
    let plane = meshes.add(Plane3d::default().mesh().size(width as f32, depth as f32));
    commands.spawn((Mesh3d(plane), MeshMaterial3d(materials.add(Color::srgb(0.3, 0.45, 0.2)))));
    // These make 256 triangles.
    let capsule = meshes.add(Capsule3d::new(0.3, 0.8).mesh().longitudes(16).latitudes(8));
    let paint = materials.add(Color::srgb(0.8, 0.3, 0.2));
    for spot in spots(&stage) {
        commands.spawn((
            Mesh3d(capsule.clone()),
            MeshMaterial3d(paint.clone()),
            Transform::from_translation(spot),
        ));
    }
}

fn panel(mut contexts: EguiContexts) -> Result {
    egui::Window::new("The bare scene")
        .show(contexts.ctx_mut()?, |ui| ui.label("A capsule for each model"));
    Ok(())
}
