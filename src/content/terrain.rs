//! Terrain features as a scenario lists them.

use serde::{Deserialize, Serialize};

use crate::geometry::{Facing, Point, Pose, Shape, Vector};

/// What a feature is, which decides its look and its rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::EnumIter)]
pub enum TerrainKind {
    Hill,
    Wood,
    /// Impassable rocks.
    Crag,
    /// Impassable.
    Building,
    /// Impassable standing stone.
    Waystone,
    /// Difficult ground.
    Ruin,
    /// Difficult ground.
    Field,
    /// Dangerous ground.
    Marsh,
}

/// What ground does to troops that cross it, mildest first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Going {
    #[default]
    Open,
    Difficult,
    Dangerous,
    Impassable,
}

/// One piece of terrain.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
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
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub going: Option<Going>,
}

impl Terrain {
    /// The edge that the rules use.
    pub fn shape(&self) -> Shape {
        let size = Vector::from(self.size);
        let roundness = match self.kind {
            TerrainKind::Building | TerrainKind::Ruin | TerrainKind::Field => 0.0,
            TerrainKind::Crag | TerrainKind::Wood => 0.4,
            TerrainKind::Hill | TerrainKind::Waystone | TerrainKind::Marsh => 0.5,
        };
        Shape::rounded(Pose::new(self.at, self.facing), size, size.min_element() * roundness)
    }

    pub fn going(&self) -> Going {
        self.going.unwrap_or(match self.kind {
            TerrainKind::Hill => Going::Open,
            TerrainKind::Wood | TerrainKind::Ruin | TerrainKind::Field => Going::Difficult,
            TerrainKind::Marsh => Going::Dangerous,
            TerrainKind::Crag | TerrainKind::Building | TerrainKind::Waystone => Going::Impassable,
        })
    }
}
