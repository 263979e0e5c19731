//! What the RON files of `assets/art` hold: animations, composed of motifs.

use std::{collections::BTreeMap, sync::LazyLock};

use serde::Deserialize;

use super::motif::Motif;
use crate::{
    app::scene::Pigment,
    content::{RuleId, SpellKind, Wind, parse},
};

pub static REPERTOIRE: LazyLock<Repertoire> = LazyLock::new(|| {
    let mut all: Repertoire = parse(include_str!("../../../../assets/art/spectacles.ron"))
        .expect("a test reads this file");
    all.rules.append(
        &mut parse(include_str!("../../../../assets/art/other-systems.ron"))
            .expect("a test reads this file"),
    );
    all
});

pub static EMBLEMS: LazyLock<BTreeMap<String, Vec<PenStroke>>> = LazyLock::new(|| {
    parse(include_str!("../../../../assets/art/emblems.ron")).expect("a test reads this file")
});

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Repertoire {
    /// Spells, their aspects and miscast results.
    pub rules: BTreeMap<String, Spectacle>,
    /// For the spells of players' own lores.
    pub kinds: Vec<(SpellKind, Spectacle)>,
    /// By the key of the daemon's profile.
    pub summonings: BTreeMap<String, Spectacle>,
    pub happenings: BTreeMap<Happening, Spectacle>,
}

/// What is animated alike, whichever rule brings it about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, strum::EnumIter)]
pub enum Happening {
    Steering,
    Channelling,
    Gathering,
    Fizzle,
    Countered,
    /// A result that has no spectacle of its own.
    Miscast,
    /// A daemon that has none.
    Summoning,
    Explosion,
    Scorch,
    Lightning,
    Breath,
    Impact,
    Blink,
    Mirroring,
    Vanishing,
    Taking,
    Healing,
    Enlightenment,
    Challenge,
    Duel,
    Panic,
    Rally,
    Vent,
    Portal,
    Idol,
    Waystone,
}

#[derive(Debug, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Spectacle {
    /// By default, that of the spell's wind.
    pub hue: Option<Hue>,
    pub seconds: f32,
    /// The inches of table that the camera closes in on, where the show stops for it.
    pub view: f32,
    /// Played once, as it happens.
    pub release: Vec<Cue>,
    /// Stays while its consequences are rolled.
    pub linger: Vec<Cue>,
    /// Stays on what it affects for as long as the rule does.
    pub mark: Vec<Cue>,
    /// The mark of an effect that its own lasting effect brings about.
    pub pulse: Vec<Cue>,
}

/// One motif of a spectacle.
#[derive(Debug, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Cue {
    pub draw: Motif,
    pub at: Anchor,
    /// Makes its site a disc of this radius.
    pub reach: Option<f32>,
    /// The shares of the release at which it starts and ends.
    pub when: (f32, f32),
    pub hue: Option<Hue>,
    pub size: f32,
    /// Multiplies the number of its parts.
    pub amount: f32,
    /// Multiplies its brightness.
    pub glow: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
pub enum Anchor {
    /// What the spell is aimed at, or what bears the mark. For a miscast, the wizard.
    Target,
    Wizard,
    /// The unit that the wizard has joined, or the wizard alone.
    Regiment,
    EveryWizard,
    EveryFeature,
    Table,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
pub enum Hue {
    Fire,
    Gold,
    Amber,
    White,
    Sky,
    Grey,
    Green,
    Purple,
    Chaos,
    Blood,
    Soot,
    Rust,
    Earth,
    Water,
    Bile,
    Rose,
    Ice,
}

/// Part of an emblem, in a square from -1 to 1.
#[derive(Deserialize)]
pub enum PenStroke {
    Line(Vec<(f32, f32)>),
    /// A line and its mirror image.
    Pair(Vec<(f32, f32)>),
    /// A centre and a radius.
    Ring(f32, f32, f32),
}

impl Default for Spectacle {
    fn default() -> Self {
        let [release, linger, mark, pulse] = Default::default();
        Self { hue: None, seconds: 2.2, view: 20.0, release, linger, mark, pulse }
    }
}

impl Default for Cue {
    fn default() -> Self {
        Self {
            draw: Motif::Burst,
            at: Anchor::Target,
            reach: None,
            when: (0.0, 1.0),
            hue: None,
            size: 1.0,
            amount: 1.0,
            glow: 1.0,
        }
    }
}

impl Repertoire {
    /// A rule's own spectacle, or that of the nearest rule whose id it extends after a dash.
    pub fn of_rule(&self, id: &RuleId) -> Option<&Spectacle> {
        let mut stems = std::iter::successors(Some(id.as_str()), |id| Some(id.rsplit_once('-')?.0));
        stems.find_map(|stem| self.rules.get(stem))
    }

    pub fn of(&self, happening: Happening) -> Option<&Spectacle> {
        self.happenings.get(&happening)
    }

    pub fn of_kind(&self, kind: SpellKind) -> Option<&Spectacle> {
        self.kinds.iter().find_map(|(held, spectacle)| (*held == kind).then_some(spectacle))
    }
}

impl From<Wind> for Hue {
    fn from(wind: Wind) -> Self {
        match wind {
            Wind::Aqshy => Self::Fire,
            Wind::Chamon => Self::Gold,
            Wind::Ghur => Self::Amber,
            Wind::Hysh | Wind::Qhaysh => Self::White,
            Wind::Azyr => Self::Sky,
            Wind::Ulgu => Self::Grey,
            Wind::Ghyran | Wind::Waaagh => Self::Green,
            Wind::Shyish | Wind::Dhar => Self::Purple,
            Wind::Chaos => Self::Chaos,
        }
    }
}

impl Hue {
    pub fn pigment(self) -> Pigment {
        Pigment::hex(match self {
            Self::Fire => 0xFF_5A28,
            Self::Gold => 0xF5_C843,
            Self::Amber => 0xE0_8F2E,
            Self::White => 0xF4_F1E4,
            Self::Sky => 0x4C_A4FF,
            Self::Grey => 0xA5_ABB8,
            Self::Green => 0x58_E070,
            Self::Purple => 0xA0_58F0,
            Self::Chaos => 0xE8_55D8,
            Self::Blood => 0xD0_1820,
            Self::Soot => 0x24_1E2A,
            Self::Rust => 0xC0_5A22,
            Self::Earth => 0x94_744C,
            Self::Water => 0x38_B8D8,
            Self::Bile => 0xB4_C838,
            Self::Rose => 0xFF_90C8,
            Self::Ice => 0xB0_E8FF,
        })
    }
}
