//! The colours that everything is painted with.

use bevy::prelude::*;

/// A colour as it is mixed on a palette, in sRGB, and how much it shines.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pigment {
    rgb: Vec3,
    gloss: f32,
}

impl Pigment {
    pub const BLACK: Self = Self::hex(0x17_1516);
    pub const BONE: Self = Self::hex(0xE8_DFC8);
    pub const LEATHER: Self = Self::hex(0x5E_3F2A);
    pub const TIMBER: Self = Self::hex(0x9A_7145);
    pub const STONE: Self = Self::hex(0x97_938A);
    pub const EARTH: Self = Self::hex(0x6B_5236);
    pub const DUST: Self = Self::hex(0xC9_B892);
    pub const GRASS: Self = Self::hex(0x62_8039);
    pub const IRON: Self = Self::hex(0x7C_838C).glossy(0.4);
    pub const STEEL: Self = Self::hex(0xB9_C2CC).glossy(0.9);
    pub const BRASS: Self = Self::hex(0xD9_AA45).glossy(0.9);

    pub const BRONZE: Self = Self::hex(0xA0_8450).glossy(0.6);
    pub const BLOOD: Self = Self::hex(0x8C_1C1C);
    pub const EMBER: Self = Self::hex(0xFF_7A1E);
    pub const FLAME: Self = Self::hex(0xFF_E070);

    pub const fn hex(rgb: u32) -> Self {
        let [_, red, green, blue] = rgb.to_be_bytes();
        Self::bytes((red, green, blue))
    }

    pub const fn bytes((red, green, blue): (u8, u8, u8)) -> Self {
        let rgb = Vec3::new(red as f32 / 255.0, green as f32 / 255.0, blue as f32 / 255.0);
        Self { rgb, gloss: 0.0 }
    }

    pub const fn glossy(self, gloss: f32) -> Self {
        Self { gloss, ..self }
    }

    /// Darker below 1, lighter above.
    pub fn shade(self, factor: f32) -> Self {
        Self { rgb: self.rgb * factor, ..self }
    }

    pub fn mix(self, other: Self, share: f32) -> Self {
        let share = share.clamp(0.0, 1.0);
        Self { rgb: self.rgb.lerp(other.rgb, share), gloss: self.gloss.lerp(other.gloss, share) }
    }

    pub fn linear(self) -> Vec3 {
        LinearRgba::from(Srgba::from_vec3(self.rgb)).to_vec3()
    }

    /// As a vertex colour, whose fourth channel the shader reads as gloss.
    pub fn vertex(self) -> [f32; 4] {
        self.linear().extend(self.gloss).into()
    }
}
