//! A player's own pieces of terrain, which a pack lists once for any scenario to set out.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Going, Tag, Terrain, TerrainKind};
use crate::geometry::{Facing, Point};

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct TerrainList {
    #[serde(rename = "version", deserialize_with = "super::version::<{ super::VERSION }, _>")]
    _version: u32,
    pub pieces: BTreeMap<String, Piece>,
}

/// A `Terrain` without a position.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Piece {
    name: String,
    kind: TerrainKind,
    size: (f64, f64),
    #[serde(default)]
    going: Option<Going>,
    #[serde(default)]
    height: Option<f64>,
    #[serde(default)]
    tags: Vec<Tag>,
}

impl From<Piece> for Terrain {
    fn from(Piece { name, kind, size, going, height, tags }: Piece) -> Self {
        Self { name, kind, size, going, height, tags, ..Self::default() }
    }
}

/// Where a scenario sets out a piece.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PlacedPiece {
    pub piece: String,
    pub at: Point,
    #[serde(default)]
    pub facing: Facing,
}
