//! The things that spells call up, as `assets/art/props.ron` sculpts them, and how they move.

use std::{collections::BTreeMap, sync::LazyLock};

use serde::Deserialize;

use crate::content::{built_in, parse};

pub static PROPS: LazyLock<BTreeMap<String, Vec<Part>>> = LazyLock::new(|| {
    parse(built_in::text("assets/art/props.ron")).expect("a test reads this file")
});

/// Right, up and ahead.
pub type Spot = (f32, f32, f32);
/// A spot and a radius.
pub type Joint = (f32, f32, f32, f32);

#[derive(Deserialize)]
pub enum Part {
    Ball(Joint, Coat),
    /// A centre and three radii.
    Lump(Spot, Spot, Coat),
    /// The middle of its foot, and its size.
    Block(Spot, Spot, Coat),
    Tube(Vec<Joint>, Coat),
    /// A tube with a ball at each joint.
    Limb(Vec<Joint>, Coat),
    /// A polygon, all of which can be seen from its first corner.
    Sheet(Vec<Spot>, Coat),
    /// Radii and heights, turned round the up axis.
    Turned(Vec<(f32, f32)>, Coat),
    /// These parts and their mirror image.
    Pair(Vec<Self>),
    /// A pair that beats.
    Wings(Vec<Self>),
    /// This many copies round the up axis.
    Round(u8, Vec<Self>),
    /// This many copies round the axis that points ahead.
    Wheel(u8, Vec<Self>),
}

/// The paint of a part. The first three are shades of the cue's hue.
#[derive(Clone, Copy, Deserialize)]
pub enum Coat {
    Hue,
    Dark,
    Pale,
    Bone,
    Black,
    Blood,
    Flame,
    Wood,
    Stone,
    Steel,
    Brass,
}

/// How a prop or a figure moves.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
pub enum Gesture {
    /// In these eight there is one, as large as its site. This one grows from the ground.
    Stand,
    /// It stands turned towards the eye.
    Face,
    Hover,
    /// It hangs in the sky and looks at the eye.
    Loom,
    Stamp,
    /// It comes down gently, and goes up again.
    Lift,
    /// It comes down in an arc, as a hammer does.
    Swing,
    /// It is a jaw, and closes on its twin.
    Bite,
    /// In the rest there are many, of the cue's size. These push up through the turf.
    Sprout,
    /// They stand side by side round the edge, facing out.
    Ring,
    /// They sprout one after another, from the wizard through the site.
    Trail,
    Hurl,
    /// They run from the wizard through the site.
    Charge,
    /// They close in on it from all sides.
    Beset,
    Orbit,
    /// They circle on the ground.
    Prowl,
    Fall,
    Ascend,
}

/// How the models of a conjured unit come to their places.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
pub enum Entrance {
    #[default]
    Grow,
    /// From under the turf.
    Rise,
    /// From a tear over their heads.
    Tumble,
    /// From a wisp.
    Condense,
}
