//! Loads the textures and the shader, which are embedded so that the game runs from any folder.

use std::path::{Path, PathBuf};

use bevy::image::{ImageAddressMode, ImageFilterMode, ImageSamplerDescriptor};
use bevy::{asset::io::embedded::EmbeddedAssetRegistry, image::ImageSampler, prelude::*};
use bevy_asset_loader::prelude::*;

pub(super) fn plugin(app: &mut App) {
    let registry = app.world().resource::<EmbeddedAssetRegistry>();
    for path in FILES {
        let bytes = crate::content::built_in::bytes(&format!("assets/{path}"));
        registry.insert_asset(PathBuf::new(), Path::new(path), bytes);
    }
    app.init_state::<ArtState>().add_loading_state(
        LoadingState::new(ArtState::Loading)
            .load_collection::<Art>()
            .continue_to_state(ArtState::Ready),
    );
}

const FILES: [&str; 3] = ["art/flock.png", "art/wood.png", "art/paint.wgsl"];

/// Nothing is drawn or played until the art is ready.
#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum ArtState {
    #[default]
    Loading,
    Ready,
}

#[derive(AssetCollection, Resource)]
pub(super) struct Art {
    #[asset(path = "embedded://art/flock.png")]
    pub flock: Handle<Image>,
    #[asset(path = "embedded://art/wood.png")]
    pub wood: Handle<Image>,
    #[asset(path = "embedded://art/paint.wgsl")]
    _shader: Handle<Shader>,
}

/// A copy of a texture that repeats without end.
pub(super) fn tiled(images: &mut Assets<Image>, texture: &Handle<Image>) -> Option<Handle<Image>> {
    let mut image = images.get(texture)?.clone();
    add_mipmaps(&mut image);
    image.sampler = ImageSampler::Descriptor(ImageSamplerDescriptor {
        address_mode_u: ImageAddressMode::Repeat,
        address_mode_v: ImageAddressMode::Repeat,
        // Blending two levels would double the cost of the mat on a software renderer.
        mipmap_filter: ImageFilterMode::Nearest,
        ..ImageSamplerDescriptor::linear()
    });
    Some(images.add(image))
}

/// A PNG has no smaller copies of itself, and without them the grain sparkles at a distance.
/// The image must be square, with four bytes to a pixel.
fn add_mipmaps(image: &mut Image) {
    let mut width = image.width() as usize;
    let Some(data) = &mut image.data else { return };
    while width > 1 {
        let (larger, stride) = (data.len() - width * width * 4, width * 4);
        width /= 2;
        for byte in 0..width * width * 4 {
            let (row, column, channel) = (byte / 4 / width, byte / 4 % width, byte % 4);
            let corner = larger + row * 2 * stride + column * 8 + channel;
            let block = [0, 4, stride, stride + 4].map(|step| u16::from(data[corner + step]));
            data.push((block.iter().sum::<u16>() / 4) as u8);
        }
        image.texture_descriptor.mip_level_count += 1;
    }
}
