//! Terrain features as a scenario lists them.

use serde::{Deserialize, Serialize};

use super::is_default;
use crate::geometry::{Facing, Point, Pose, Shape, Vector};

/// A linear obstacle this tall cannot be crossed (TERR-HIGH).
const HIGH: f64 = 2.0;

/// What a feature is, which decides its look, and its usual going, height and tags.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    strum::Display,
    strum::EnumIter,
)]
pub enum TerrainKind {
    #[default]
    Hill,
    Wood,
    Crag,
    Building,
    Tower,
    Ruin,
    Graveyard,
    Field,
    Marsh,
    /// One straight reach, which flows along its width.
    River,
    /// Open ground between two reaches of a river, crossed along its depth.
    Bridge,
    Wall,
    Fence,
    /// Cracked and burning ground.
    Vent,
    Waystone,
    /// Of the Chaos gods.
    Idol,
    /// Of the greenskin gods.
    Totem,
    /// A monument of the desert kings.
    Obelisk,
    /// A great engine of brass.
    Orrery,
    Portal,
}

/// What ground does to troops that cross it, mildest first.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    strum::Display,
    strum::EnumIter,
)]
pub enum Going {
    #[default]
    Open,
    Difficult,
    Dangerous,
    Impassable,
}

/// Something that magic notices about a feature (WIND-NEXUS).
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::EnumIter, strum::Display,
)]
#[strum(serialize_all = "title_case")]
pub enum Tag {
    Forest,
    River,
    Farmland,
    Swamp,
    Ruin,
    Graveyard,
    CharnelPit,
    Atrocity,
    Built,
    Metal,
    Burning,
    Desert,
    Waystone,
    ChaosIdol,
    GreenIdol,
    /// A portal, or a place tied to a great sorcerer of the past.
    Sorcerous,
}

/// One piece of terrain. Pieces that share a name are one feature, as the reaches of a river are.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Terrain {
    pub name: String,
    pub kind: TerrainKind,
    /// Its centre.
    pub at: Point,
    #[serde(default)]
    pub facing: Facing,
    /// Width and depth in inches.
    pub size: (f64, f64),
    /// Replaces the going that is usual for its kind.
    #[serde(default, skip_serializing_if = "is_default")]
    pub going: Option<Going>,
    /// Replaces the height in inches that is usual for its kind.
    #[serde(default, skip_serializing_if = "is_default")]
    pub height: Option<f64>,
    /// Besides those of its kind.
    #[serde(default, skip_serializing_if = "is_default")]
    pub tags: Vec<Tag>,
}

/// What is usual for a kind of terrain.
struct TerrainDefaults {
    going: Going,
    height: f64,
    /// The radius of its corners, as a share of its shorter side.
    roundness: f64,
    tags: &'static [Tag],
}

impl TerrainKind {
    fn defaults(self) -> TerrainDefaults {
        use Going::*;
        let (going, height, roundness, tags): (_, _, _, &[_]) = match self {
            Self::Hill => (Open, 1.5, 0.5, &[]),
            Self::Wood => (Difficult, 4.0, 0.4, &[Tag::Forest]),
            Self::Crag => (Impassable, 3.5, 0.4, &[]),
            Self::Building => (Impassable, 4.0, 0.0, &[Tag::Built]),
            Self::Tower => (Impassable, 8.0, 0.0, &[Tag::Built]),
            Self::Ruin => (Difficult, 1.5, 0.0, &[Tag::Ruin, Tag::Built]),
            Self::Graveyard => (Difficult, 1.0, 0.0, &[Tag::Graveyard]),
            Self::Field => (Difficult, 0.0, 0.0, &[Tag::Farmland]),
            Self::Marsh => (Dangerous, 0.0, 0.5, &[Tag::Swamp]),
            Self::River => (Difficult, 0.0, 0.0, &[Tag::River]),
            Self::Bridge => (Open, 0.0, 0.0, &[Tag::Built]),
            Self::Wall | Self::Fence => (Difficult, 0.8, 0.0, &[]),
            Self::Vent => (Dangerous, 0.0, 0.5, &[Tag::Burning]),
            Self::Waystone => (Impassable, 4.5, 0.5, &[Tag::Waystone]),
            Self::Idol => (Impassable, 4.5, 0.5, &[Tag::ChaosIdol]),
            Self::Totem => (Impassable, 4.5, 0.5, &[Tag::GreenIdol]),
            Self::Obelisk => (Impassable, 6.0, 0.0, &[Tag::Desert, Tag::Built]),
            Self::Orrery => (Impassable, 4.0, 0.5, &[Tag::Metal, Tag::Built]),
            Self::Portal => (Impassable, 4.5, 0.2, &[Tag::Sorcerous]),
        };
        TerrainDefaults { going, height, roundness, tags }
    }

    /// Width and depth in inches, of a piece that has just been added in the editor.
    pub fn usual_size(self) -> (f64, f64) {
        match self {
            Self::Hill => (12.0, 8.0),
            Self::Wood | Self::Field | Self::Marsh => (8.0, 6.0),
            Self::Ruin | Self::Graveyard => (6.0, 5.0),
            Self::Crag | Self::Vent | Self::Building => (5.0, 4.0),
            Self::Tower | Self::Orrery => (3.5, 3.5),
            Self::River => (12.0, 4.0),
            Self::Bridge => (5.0, 6.0),
            Self::Wall | Self::Fence => (8.0, 0.6),
            Self::Waystone | Self::Idol | Self::Totem | Self::Obelisk => (2.5, 2.5),
            Self::Portal => (4.0, 2.0),
        }
    }

    pub fn is_linear(self) -> bool {
        matches!(self, Self::Wall | Self::Fence)
    }

    /// Troops can garrison it (TERR-BUILDING).
    pub fn is_building(self) -> bool {
        matches!(self, Self::Building | Self::Tower)
    }
}

impl From<TerrainKind> for Terrain {
    fn from(kind: TerrainKind) -> Self {
        Self { name: kind.to_string(), kind, size: kind.usual_size(), ..Self::default() }
    }
}

impl Terrain {
    /// The edge that the rules use.
    pub fn shape(&self) -> Shape {
        let size = Vector::from(self.size);
        let rounding = size.min_element() * self.kind.defaults().roundness;
        Shape::rounded(Pose::new(self.at, self.facing), size, rounding)
    }

    pub fn going(&self) -> Going {
        let high = self.kind.is_linear() && self.height() >= HIGH;
        self.going.unwrap_or(if high { Going::Impassable } else { self.kind.defaults().going })
    }

    pub fn height(&self) -> f64 {
        self.height.unwrap_or(self.kind.defaults().height)
    }

    pub fn is(&self, tag: Tag) -> bool {
        self.tags.contains(&tag) || self.kind.defaults().tags.contains(&tag)
    }
}
