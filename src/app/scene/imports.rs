//! A player's own glTF figures. Each is painted onto one mesh, and then stands on a base like any
//! figure of the kit, which takes its place if it cannot be read.

use std::path::{Path, PathBuf};

use bevy::{
    asset::{AssetLoadError, AssetPath, RecursiveDependencyLoadState, UnapprovedPathMode},
    ecs::system::SystemParam,
    gltf::{Gltf, GltfLoaderSettings, GltfMaterial, GltfMesh, GltfNode, GltfPrimitive},
    math::Affine3A,
    mesh::{PrimitiveTopology, VertexAttributeValues},
    prelude::*,
};

use super::{Pigment, SceneSystems, Sculpture, pieces_changed};
use crate::app::stage::Stage;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Imports>().add_message::<FigureWarning>().add_systems(
        Update,
        (order.run_if(pieces_changed), unpack).chain().in_set(SceneSystems::Survey),
    );
}

const MOST_MEBIBYTES: u64 = 64;
const MOST_TRIANGLES: usize = 200_000;
/// Bevy lets a file from outside `assets` load no other.
const TEXTURES: &str = "Any texture must be a PNG, embedded in the file";

/// A figure lies wherever its army book does, so it must be allowed from outside `assets`.
pub fn asset_plugin() -> AssetPlugin {
    AssetPlugin { unapproved_path_mode: UnapprovedPathMode::Deny, ..default() }
}

/// Says why a figure is not shown.
#[derive(Message, Clone, Debug)]
pub struct FigureWarning(pub String);

/// Every file that has been asked for.
#[derive(Resource, Default)]
pub struct Imports(Vec<(PathBuf, Import)>);

enum Import {
    Loading(Handle<Gltf>),
    Ready(ImportedMesh),
    Refused,
}

/// Which of the [`Imports`] a miniature is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct ImportId(usize);

/// Painted triangles, which face as the kit's figures do.
#[derive(Default)]
pub struct ImportedMesh(Vec<([Vec3; 3], Pigment)>);

impl Imports {
    pub fn are_loading(&self) -> bool {
        self.0.iter().any(|(_, import)| matches!(import, Import::Loading(_)))
    }

    pub(super) fn find(&self, file: &Path) -> Option<ImportId> {
        self.0
            .iter()
            .position(|(path, it)| path == file && matches!(it, Import::Ready(_)))
            .map(ImportId)
    }

    pub(super) fn imported_mesh(&self, id: ImportId) -> Option<&ImportedMesh> {
        if let (_, Import::Ready(imported_mesh)) = self.0.get(id.0)? {
            Some(imported_mesh)
        } else {
            None
        }
    }
}

impl ImportedMesh {
    /// Files agree on no unit of length, so it is made as large as its base allows.
    pub(super) fn stand(&self, model: &mut Sculpture, base: Vec2) {
        let corners = self.0.iter().flat_map(|(corners, _)| *corners);
        let (low, high) =
            corners.fold((Vec3::MAX, Vec3::MIN), |(low, high), it| (low.min(it), high.max(it)));
        let room = Vec3::new(base.x * 1.3, base.element_sum() * 0.9, base.y * 1.3);
        let scale = (room / (high - low).max(Vec3::splat(1e-6))).min_element();
        let feet = low.midpoint(high).with_y(low.y);
        for (corners, pigment) in &self.0 {
            model.face(&corners.map(|corner| (corner - feet) * scale), *pigment);
        }
    }
}

fn order(
    stage: Res<Stage>,
    server: Res<AssetServer>,
    mut imports: ResMut<Imports>,
    mut warnings: MessageWriter<FigureWarning>,
) {
    for file in stage.shown.units.values().filter_map(|unit| unit.profile.figure_file.as_ref()) {
        if imports.0.iter().all(|(path, _)| path != file) {
            let import = match inspect(file) {
                Ok(path) => {
                    let plain = |it: &mut GltfLoaderSettings| {
                        (it.load_cameras, it.load_lights) = (false, false)
                    };
                    let loader = server.load_builder().override_unapproved().with_settings(plain);
                    Import::Loading(loader.load(AssetPath::from_path_buf(path)))
                }
                Err(cause) => refuse(file, &cause, &mut warnings),
            };
            imports.0.push((file.clone(), import));
        }
    }
}

fn inspect(file: &Path) -> Result<PathBuf, String> {
    let facts = file.metadata().map_err(|error| error.to_string())?;
    if !facts.is_file() || facts.len() > MOST_MEBIBYTES << 20 {
        return Err(format!("it is not a file of at most {MOST_MEBIBYTES} MiB"));
    }
    std::path::absolute(file).map_err(|error| error.to_string())
}

fn refuse(file: &Path, cause: &str, warnings: &mut MessageWriter<FigureWarning>) -> Import {
    let text = format!("{}: {cause}. A figure from the kit stands in for it.", file.display());
    warn!("{}", text.escape_debug());
    warnings.write(FigureWarning(text));
    Import::Refused
}

fn unpack(
    server: Res<AssetServer>,
    parts: Parts,
    mut imports: ResMut<Imports>,
    mut warnings: MessageWriter<FigureWarning>,
) {
    for nth in 0..imports.0.len() {
        let (file, Import::Loading(handle)) = &imports.0[nth] else { continue };
        let imported_mesh = match server.recursive_dependency_load_state(handle) {
            RecursiveDependencyLoadState::Loaded => parts.imported_mesh(handle),
            RecursiveDependencyLoadState::Failed(error) => Err(match &*error {
                AssetLoadError::AssetLoaderError(error) => {
                    let cause = error.error().to_string();
                    let cause = cause.lines().next().unwrap_or_default();
                    format!("it is not sound glTF ({cause}). {TEXTURES}")
                }
                other => format!("{other}. {TEXTURES}"),
            }),
            _ => continue,
        };
        let import =
            imported_mesh.map_or_else(|cause| refuse(file, &cause, &mut warnings), Import::Ready);
        imports.0[nth].1 = import;
    }
}

#[derive(SystemParam)]
struct Parts<'w> {
    files: Res<'w, Assets<Gltf>>,
    nodes: Res<'w, Assets<GltfNode>>,
    models: Res<'w, Assets<GltfMesh>>,
    meshes: Res<'w, Assets<Mesh>>,
    materials: Res<'w, Assets<GltfMaterial>>,
    images: Res<'w, Assets<Image>>,
}

impl Parts<'_> {
    fn imported_mesh(&self, file: &Handle<Gltf>) -> Result<ImportedMesh, String> {
        let all = self.files.get(file).map(|file| &file.nodes[..]).unwrap_or_default();
        let children: Vec<_> =
            all.iter().filter_map(|it| self.nodes.get(it)).flat_map(|it| &it.children).collect();
        // A glTF model faces the other way from Bevy's forward.
        let about = Affine3A::from_rotation_y(std::f32::consts::PI);
        let mut left: Vec<_> =
            all.iter().filter(|node| !children.contains(node)).map(|node| (node, about)).collect();
        let mut imported_mesh = ImportedMesh::default();
        while let Some((node, outer)) = left.pop() {
            let Some(node) = self.nodes.get(node) else { continue };
            let frame = outer * node.transform.compute_affine();
            left.extend(node.children.iter().map(|child| (child, frame)));
            for part in
                node.mesh.iter().filter_map(|it| self.models.get(it)).flat_map(|it| &it.primitives)
            {
                imported_mesh.0.extend(self.triangles(part, frame).unwrap_or_default());
            }
            if imported_mesh.0.len() > MOST_TRIANGLES {
                return Err(format!("it has more than {MOST_TRIANGLES} triangles"));
            }
        }
        if imported_mesh.0.is_empty() {
            Err("it has no triangles".into())
        } else {
            Ok(imported_mesh)
        }
    }

    /// Each takes the colour that its middle has.
    fn triangles(
        &self,
        part: &GltfPrimitive,
        frame: Affine3A,
    ) -> Option<Vec<([Vec3; 3], Pigment)>> {
        let mesh = self
            .meshes
            .get(&part.mesh)
            .filter(|it| it.primitive_topology() == PrimitiveTopology::TriangleList)?;
        let points = mesh.attribute(Mesh::ATTRIBUTE_POSITION)?.as_float3()?;
        let order: Vec<_> =
            mesh.indices().map_or_else(|| (0..points.len()).collect(), |it| it.iter().collect());
        let material = part.material.as_ref().and_then(|it| self.materials.get(it));
        let texture = material.and_then(|it| self.images.get(it.base_color_texture.as_ref()?));
        let paint = |corners: [usize; 3]| {
            let mut colour = material.map_or(Vec4::ONE, |it| it.base_color.to_linear().to_vec4());
            if let Some(VertexAttributeValues::Float32x4(tints)) =
                mesh.attribute(Mesh::ATTRIBUTE_COLOR)
            {
                colour *= corners
                    .iter()
                    .filter_map(|&it| tints.get(it))
                    .map(|&it| Vec4::from(it))
                    .sum::<Vec4>()
                    / 3.0;
            }
            if let (Some(image), Some(VertexAttributeValues::Float32x2(spots))) =
                (texture, mesh.attribute(Mesh::ATTRIBUTE_UV_0))
            {
                let middle = corners
                    .iter()
                    .filter_map(|&it| spots.get(it))
                    .map(|&it| Vec2::from(it))
                    .sum::<Vec2>()
                    / 3.0;
                let pixel = (middle.fract_gl() * image.size_f32()).as_uvec2();
                colour *= image
                    .get_color_at(pixel.x, pixel.y)
                    .map_or(Vec4::ONE, |it| it.to_linear().to_vec4());
            }
            let [red, green, blue] =
                Srgba::from(LinearRgba::from_vec4(colour)).to_u8_array_no_alpha();
            Pigment::bytes((red, green, blue))
        };
        let is_mirrored = frame.matrix3.determinant() < 0.0;
        let triangle = |&[a, b, c]: &[usize; 3]| {
            let corners = if is_mirrored { [c, b, a] } else { [a, b, c] };
            let [a, b, c] = corners.map(|it| {
                points
                    .get(it)
                    .map(|&at| frame.transform_point3(at.into()))
                    .filter(|at| at.is_finite())
            });
            Some(([a?, b?, c?], paint(corners)))
        };
        Some(order.as_chunks::<3>().0.iter().filter_map(triangle).collect())
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use bevy::{gltf::GltfPlugin, mesh::MeshPlugin, world_serialization::WorldSerializationPlugin};

    use super::*;
    use crate::{app::scene::ArtState, content::load_scenario};

    /// One red triangle, a hundred units tall and far from the origin.
    const PENNANT: &str = r#"{
        "asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0]}],
        "nodes": [{"children": [1], "translation": [500, 7, 0]}, {"mesh": 0, "scale": [10, 100, 1]}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "material": 0}]}],
        "materials": [{"pbrMetallicRoughness": {"baseColorFactor": [1, 0, 0, 1]}}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3",
            "min": [0, 0, 0], "max": [1, 1, 0]}],
        "bufferViews": [{"buffer": 0, "byteLength": 36}],
        "buffers": [{"byteLength": 36, "uri":
            "data:application/octet-stream;base64,AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAA"}]
    }"#;

    /// Gives a unit this file as its figure. Returns the figure on an inch base, or the warning.
    fn import(name: &str, contents: Option<&str>) -> Result<Vec<Vec3>, String> {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join(name);
        contents.into_iter().for_each(|text| std::fs::write(&file, text).unwrap());
        let mut scenario = load_scenario("wizards-duel").unwrap();
        Arc::make_mut(&mut scenario.red.units[0].profile).figure_file = Some(file.clone());
        let mut app = App::new();
        app.add_plugins((
            TaskPoolPlugin::default(),
            asset_plugin(),
            WorldSerializationPlugin,
            MeshPlugin,
        ))
        .add_plugins((ImagePlugin::default(), GltfPlugin::default(), plugin))
        .insert_resource(State::new(ArtState::Ready))
        .insert_resource(Stage::after(Arc::new(scenario), []))
        .finish();
        app.update();
        while app.world().resource::<Imports>().are_loading() {
            app.update();
        }
        let warning = app.world_mut().resource_mut::<Messages<FigureWarning>>().drain().next();
        if let Some(warning) = warning {
            assert_eq!(app.world().resource::<Imports>().find(&file), None);
            return Err(warning.0);
        }
        let (imports, mut model) = (app.world().resource::<Imports>(), Sculpture::default());
        let imported_mesh = imports.imported_mesh(imports.find(&file).unwrap()).unwrap();
        assert_eq!(imported_mesh.0[0].1, Pigment::hex(0xFF_0000));
        imported_mesh.stand(&mut model, Vec2::ONE);
        Ok(model.facets().flat_map(|(corners, _)| corners).collect())
    }

    #[test]
    fn a_figure_keeps_its_colour_and_is_sized_to_its_base() {
        for name in ["pennant.gltf", "Größe #2.GLTF"] {
            let corners = import(name, Some(PENNANT)).unwrap();
            let wanted = [Vec3::X * 0.09, Vec3::X * -0.09, Vec3::new(0.09, 1.8, 0.0)];
            assert!(
                corners.iter().zip(wanted).all(|(it, wanted)| it.abs_diff_eq(wanted, 0.01)),
                "{corners:?}"
            );
        }
    }

    #[test]
    fn a_missing_or_broken_figure_gives_a_warning_that_names_the_file() {
        let (short, empty) = (
            PENNANT.replace(r#""count": 3"#, r#""count": 300"#),
            r#"{"asset": {"version": "2.0"}}"#,
        );
        for contents in [None, Some(""), Some(&PENNANT[..200]), Some(&short), Some(empty)] {
            assert!(import("knight.gltf", contents).unwrap_err().contains("knight.gltf: "));
        }
    }
}
