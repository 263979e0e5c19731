//! The one material of the scene: vertex colours under one lamp.
//!
//! A software renderer's time goes on lit pixels, and painted miniatures need none of the
//! standard material's physics, so this has a short shader of its own.

use bevy::{
    mesh::MeshVertexBufferLayoutRef,
    pbr::{MaterialPipeline, MaterialPipelineKey},
    prelude::*,
    render::render_resource::{
        AsBindGroup, RenderPipelineDescriptor, SpecializedMeshPipelineError,
    },
    shader::ShaderRef,
};
use bevy_asset_loader::prelude::*;

use super::art::{Art, ArtState, tiled};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(MaterialPlugin::<Paint>::default()).configure_loading_state(
        LoadingStateConfig::new(ArtState::Loading).finally_init_resource::<Paints>(),
    );
}

const SHADER: &str = "embedded://art/paint.wgsl";

#[derive(Asset, TypePath, AsBindGroup, Clone)]
#[bind_group_data(ShaderKey)]
pub struct Paint {
    /// The projection of [`Lighting::Inset`].
    #[uniform(0)]
    pub clip_from_inset: Mat4,
    /// Laid over the mesh from above.
    #[texture(1)]
    #[sampler(2)]
    grain: Option<Handle<Image>>,
    pub lighting: Lighting,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Lighting {
    /// Lit by the table's lamp.
    Lamp,
    /// The same, with the lamp's shadows.
    Shadowed,
    /// Unlit and see-through, fading away from the middle of its texture coordinates.
    Glow,
    /// Drawn in front of the table with a projection and a light of its own, which saves the
    /// passes of a second camera.
    Inset,
}

/// What the shader is compiled for.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct ShaderKey {
    lighting: Lighting,
    grained: bool,
}

impl From<&Paint> for ShaderKey {
    fn from(paint: &Paint) -> Self {
        Self { lighting: paint.lighting, grained: paint.grain.is_some() }
    }
}

impl Material for Paint {
    fn vertex_shader() -> ShaderRef {
        SHADER.into()
    }

    fn fragment_shader() -> ShaderRef {
        SHADER.into()
    }

    fn alpha_mode(&self) -> AlphaMode {
        if self.lighting == Lighting::Glow { AlphaMode::Premultiplied } else { AlphaMode::Opaque }
    }

    fn enable_prepass() -> bool {
        false
    }

    fn specialize(
        _: &MaterialPipeline,
        descriptor: &mut RenderPipelineDescriptor,
        _: &MeshVertexBufferLayoutRef,
        key: MaterialPipelineKey<Self>,
    ) -> Result<(), SpecializedMeshPipelineError> {
        let ShaderKey { lighting, grained } = key.bind_group_data;
        let lit = match lighting {
            Lighting::Lamp => None,
            Lighting::Shadowed => Some("SHADOWED"),
            Lighting::Glow => Some("GLOW"),
            Lighting::Inset => Some("INSET"),
        };
        for name in lit.into_iter().chain(grained.then_some("GRAINED")) {
            descriptor.vertex.shader_defs.push(name.into());
            if let Some(fragment) = &mut descriptor.fragment {
                fragment.shader_defs.push(name.into());
            }
        }
        if lighting == Lighting::Glow {
            descriptor.primitive.cull_mode = None;
        }
        Ok(())
    }
}

/// The surfaces that things can have under one lighting.
pub struct Finishes {
    pub plain: MeshMaterial3d<Paint>,
    pub flock: MeshMaterial3d<Paint>,
    pub wood: MeshMaterial3d<Paint>,
}

impl Finishes {
    pub fn edit(&self, paints: &mut Assets<Paint>, change: impl Fn(&mut Paint)) {
        for finish in [&self.plain, &self.flock, &self.wood] {
            if let Some(mut paint) = paints.get_mut(finish) {
                change(&mut paint);
            }
        }
    }
}

/// Every material there is. Sharing so few lets equal meshes be drawn in one call.
#[derive(Resource)]
pub struct Paints {
    pub table: Finishes,
    pub inset: Finishes,
    pub glow: MeshMaterial3d<Paint>,
}

impl FromWorld for Paints {
    fn from_world(world: &mut World) -> Self {
        let art = world.resource::<Art>();
        let [flock, wood] = [art.flock.clone(), art.wood.clone()]
            .map(|texture| tiled(&mut world.resource_mut(), &texture));
        let mut add = |lighting, grain| {
            MeshMaterial3d(world.add_asset(Paint { clip_from_inset: Mat4::ZERO, grain, lighting }))
        };
        let [table, inset] = [Lighting::Lamp, Lighting::Inset].map(|lighting| Finishes {
            plain: add(lighting, None),
            flock: add(lighting, flock.clone()),
            wood: add(lighting, wood.clone()),
        });
        Self { table, inset, glow: add(Lighting::Glow, None) }
    }
}
