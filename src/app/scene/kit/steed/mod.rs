//! Beasts, ridden or not. Each is sculpted at a size of its own, and scaled to its base.

mod frame;
mod hoofed;
mod monsters;
mod pawed;
mod vermin;

use bevy::prelude::*;

use super::{Look, Pigment, Sculpture, vignette::stand};
use crate::content::Steed;

/// Where a rider sits.
pub struct Saddle {
    pub seat: Vec3,
    pub half_width: f32,
}

type Sculptor = fn(&mut Sculpture, &Look, Pigment) -> Saddle;

/// Sculpts the figure's steed, if it has one, to suit a base of this size.
pub fn sculpt(model: &mut Sculpture, base: Vec2, look: &Look) -> Option<Saddle> {
    let horse = match look.sway {
        _ if look.is_character() => 0xE8_DFC8,
        ..0.0 => 0x7A_4A2A,
        0.0 => 0xC9_C2B4,
        _ => 0x44_3229,
    };
    // The depth of base that it is sculpted for, and its natural coat.
    let (sculptor, depth, coat): (Sculptor, f32, u32) = match look.figure.steed {
        Steed::OnFoot => return None,
        Steed::Horse | Steed::BardedHorse => (hoofed::horse, 2.15, horse),
        Steed::BoneHorse => (hoofed::bone_horse, 2.15, 0xDC_D2B4),
        Steed::Pegasus => (hoofed::pegasus, 2.05, 0xF0_ECE4),
        Steed::Stag => (hoofed::stag, 2.15, 0xDC_D0B8),
        Steed::Boar => (hoofed::boar, 2.05, 0x5C_4434),
        Steed::BrassBull => (hoofed::brass_bull, 2.05, 0xA8_281C),
        Steed::Wolf => (pawed::wolf, 1.9, 0x88_8480),
        Steed::Hound => (pawed::hound, 2.1, 0xB0_8450),
        Steed::FrilledHound => (pawed::frilled_hound, 1.7, 0xB8_2C1C),
        Steed::Bear => (pawed::bear, 2.05, 0x6C_4828),
        Steed::Griffon => (monsters::griffon, 2.3, 0xC8_9C50),
        Steed::Dragon => (monsters::dragon, 2.1, 0x3C_9488),
        Steed::BoneDragon => (monsters::bone_dragon, 2.1, 0xDC_D2B4),
        Steed::Eagle => (monsters::eagle, 1.55, 0x7C_542C),
        Steed::Stinger => (monsters::stinger, 2.0, 0xC8_A0D8),
        Steed::Strider => (monsters::strider, 2.0, 0x98_84D8),
        Steed::Spider => (vermin::spider, 1.7, 0x3C_3038),
        Steed::Bat => (vermin::bat, 1.3, 0x4C_3C40),
        Steed::Blowfly => (vermin::blowfly, 2.2, 0x5C_6434),
        Steed::Slug => (vermin::slug, 1.7, 0x94_A050),
        Steed::SkyRay => (vermin::sky_ray, 1.7, 0x38_A0DC),
    };
    let coat =
        look.figure.coat.map_or(Pigment::hex(coat), Pigment::bytes).shade(1.0 + 0.08 * look.sway);
    let (scale, mut saddle) = (base.y / depth, None);
    model.within(stand(Vec3::ZERO, scale, 0.0), |model| saddle = Some(sculptor(model, look, coat)));
    saddle.map(|it| Saddle { seat: it.seat * scale, half_width: it.half_width * scale })
}
