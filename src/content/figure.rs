//! The parts that an army file picks to make a unit's miniature. They have no effect on the rules.

use serde::{Deserialize, Serialize};

/// A miniature, assembled from the kit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Figure {
    pub body: Body,
    pub head: Head,
    pub holds: Held,
    pub shield: Shield,
    pub steed: Steed,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Body {
    #[default]
    Tunic,
    Mail,
    Plate,
    Cloak,
    Robe,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Head {
    #[default]
    Bare,
    Hood,
    KettleHat,
    GreatHelm,
    TallHelm,
    Crown,
    PointedHat,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Held {
    #[default]
    Sword,
    GreatSword,
    Spear,
    Halberd,
    Lance,
    Bow,
    Crossbow,
    Handgun,
    Staff,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Shield {
    #[default]
    Unshielded,
    Round,
    Kite,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Steed {
    #[default]
    OnFoot,
    Horse,
    BardedHorse,
    Stag,
}

/// An army's paint scheme, each colour as red, green and blue from 0 to 255.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Livery {
    pub main: (u8, u8, u8),
    pub trim: (u8, u8, u8),
    pub skin: (u8, u8, u8),
}
