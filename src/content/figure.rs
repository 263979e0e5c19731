//! The parts that an army file picks to make a unit's miniature. They have no effect on the rules.

use serde::{Deserialize, Serialize};

use super::{MeleeWeapon, MissileWeapon, Profile, TroopType, Weapon, is_default};

/// Red, green and blue, from 0 to 255.
pub type Colour = (u8, u8, u8);

/// A miniature, assembled from the kit. Its size comes from its base, a chariot or a swarm from
/// its troop type, and a war machine from its missile weapon.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Figure {
    pub build: Build,
    pub body: Body,
    pub head: Head,
    pub holds: Held,
    pub shield: Shield,
    pub wings: Wings,
    pub steed: Steed,
    /// Replaces the livery's skin.
    #[serde(skip_serializing_if = "is_default")]
    pub skin: Option<Colour>,
    /// Replaces the livery's main colour.
    #[serde(skip_serializing_if = "is_default")]
    pub cloth: Option<Colour>,
    /// Replaces the steed's natural colour.
    #[serde(skip_serializing_if = "is_default")]
    pub coat: Option<Colour>,
}

/// What kind of creature it is, which gives it its proportions and its face.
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
#[strum(serialize_all = "title_case")]
pub enum Build {
    #[default]
    Man,
    Elf,
    Orc,
    Goblin,
    Brute,
    Giant,
    Tree,
    Skeleton,
    Ghoul,
    Wraith,
    Daemon,
    Bloated,
    Horror,
    Flame,
    /// The steed alone.
    Riderless,
}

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
#[strum(serialize_all = "title_case")]
pub enum Body {
    #[default]
    Tunic,
    Mail,
    Plate,
    Cloak,
    Robe,
    Rags,
    Naked,
}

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
#[strum(serialize_all = "title_case")]
pub enum Head {
    #[default]
    Bare,
    Bald,
    Topknot,
    Circlet,
    Crown,
    Hood,
    PointedHat,
    FeatheredHat,
    Feathers,
    KettleHat,
    GreatHelm,
    TallHelm,
    WingedHelm,
    HornedHelm,
    Antlers,
    Boughs,
    Horns,
    TallHorns,
    OneHorn,
    Crest,
    Beak,
}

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
#[strum(serialize_all = "title_case")]
pub enum Held {
    #[default]
    Sword,
    TwoBlades,
    GreatSword,
    Axe,
    GreatAxe,
    Club,
    MorningStar,
    Flail,
    Scythe,
    Spear,
    Halberd,
    Lance,
    Javelin,
    Sling,
    Bow,
    Crossbow,
    Handgun,
    Pistol,
    Rammer,
    Staff,
    SkullStaff,
    Claws,
    Pincers,
    Flames,
}

impl Held {
    /// What shows a model's equipment best, if it has more than a hand weapon.
    pub fn fitting(profile: &Profile) -> Option<Self> {
        use {MeleeWeapon::*, MissileWeapon::*};
        let missile = profile.usual_missile().map(Weapon::shown_as);
        Some(match (missile.filter(|_| !profile.character), profile.weapons.last()) {
            _ if profile.wizard.is_some() => Self::Staff,
            _ if profile.troop == TroopType::WarMachine => Self::Rammer,
            (Some(Shortbow | Warbow | Longbow), _) => Self::Bow,
            (Some(Crossbow | RepeaterCrossbow), _) => Self::Crossbow,
            (Some(Handgun | RepeaterHandgun), _) => Self::Handgun,
            (_, Some(TwoHandWeapons)) => Self::TwoBlades,
            (_, Some(GreatWeapon)) => Self::GreatSword,
            (_, Some(Halberd)) => Self::Halberd,
            (_, Some(Flail | Whip)) => Self::Flail,
            (_, Some(MorningStar)) => Self::MorningStar,
            (_, Some(Lance)) => Self::Lance,
            (_, Some(CavalrySpear | ThrustingSpear | ThrowingSpear)) => Self::Spear,
            (Some(Pistol | BraceOfPistols | RepeaterPistol), _) => Self::Pistol,
            (Some(RepeaterHandbow | BraceOfRepeaterHandbows), _) => Self::Crossbow,
            (Some(Sling), _) => Self::Sling,
            (Some(Javelin), _) => Self::Javelin,
            (Some(ThrowingAxe), _) => Self::Axe,
            _ => return None,
        })
    }
}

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
#[strum(serialize_all = "title_case")]
pub enum Shield {
    #[default]
    Unshielded,
    Round,
    Kite,
}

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
#[strum(serialize_all = "title_case")]
pub enum Wings {
    #[default]
    Wingless,
    Leathery,
    Feathered,
}

/// A beast that is ridden, that pulls a chariot, or that fights alone.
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
#[strum(serialize_all = "title_case")]
pub enum Steed {
    #[default]
    OnFoot,
    Horse,
    BardedHorse,
    BoneHorse,
    Pegasus,
    Stag,
    Wolf,
    Hound,
    FrilledHound,
    Boar,
    Bear,
    BrassBull,
    Griffon,
    Dragon,
    BoneDragon,
    Stinger,
    Eagle,
    Strider,
    Spider,
    Bat,
    Blowfly,
    Slug,
    SkyRay,
}

/// An army's paint scheme.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Livery {
    pub main: Colour,
    pub trim: Colour,
    pub skin: Colour,
}
