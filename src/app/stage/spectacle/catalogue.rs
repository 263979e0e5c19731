//! What the RON files of `assets/art` hold: animations, composed of motifs.

use std::{collections::BTreeMap, sync::LazyLock};

use serde::Deserialize;

use super::{Motif, prop::Entrance};
use crate::content::{RuleId, SpellKind, Wind, built_in, parse};

pub static CATALOGUE: LazyLock<Catalogue> = LazyLock::new(|| {
    let mut all: Catalogue =
        parse(built_in::text("assets/art/spectacles.ron")).expect("a test reads this file");
    let lores = built_in::names("assets/art/lores", ".ron");
    let lores = lores.into_iter().map(|name| format!("lores/{name}"));
    for file in lores.chain(["other-systems".to_owned()]) {
        let text = built_in::text(&format!("assets/art/{file}.ron"));
        all.rules.append(&mut parse(text).expect("a test reads this file"));
    }
    all
});

pub static EMBLEMS: LazyLock<BTreeMap<String, Vec<PenStroke>>> = LazyLock::new(|| {
    parse(built_in::text("assets/art/emblems.ron")).expect("a test reads this file")
});

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Catalogue {
    /// Spells, their aspects and miscast results.
    pub rules: BTreeMap<String, Spectacle>,
    /// For the spells of players' own lores.
    pub kinds: Vec<(SpellKind, Spectacle)>,
    /// By the key of the daemon's profile.
    pub summonings: BTreeMap<String, Spectacle>,
    /// By the key of the profile in its lore's `conjures`.
    pub conjurings: BTreeMap<String, Spectacle>,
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
    /// A conjured unit that has none.
    Conjuring,
    /// Where a spell's blast or flame has fallen.
    Flash,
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
    /// The inches of table that the camera closes in on, if it does.
    pub view: f32,
    /// Played once, as it happens.
    pub release: Vec<Cue>,
    /// Stays while its consequences are rolled.
    pub linger: Vec<Cue>,
    /// Stays on what it affects for as long as the rule does.
    pub mark: Vec<Cue>,
    /// The mark of an effect that its own lasting effect brings about.
    pub pulse: Vec<Cue>,
    /// Only a conjuring has one.
    pub entrance: Entrance,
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
    Bone,
    Grave,
    Lime,
    Moss,
    Dusk,
    Sand,
    Jade,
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
        let entrance = Entrance::default();
        Self { hue: None, seconds: 2.2, view: 20.0, release, linger, mark, pulse, entrance }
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

impl Catalogue {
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
