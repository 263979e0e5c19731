//! Special rules, which a profile, a weapon or a spell can carry.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{DiceExpr, RuleId};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::IntoStaticStr)]
#[strum(serialize_all = "title_case")]
pub enum Special {
    ArmourBane(u8),
    ArmouredHide(u8),
    Drilled,
    Fear,
    #[strum(to_string = "Fight in Extra Rank")]
    FightInExtraRank,
    FlamingAttacks,
    Flammable,
    Fly(u8),
    Frenzy,
    /// Of every enemy.
    Hatred,
    IgnoresArmour,
    IgnoresRegeneration,
    #[strum(to_string = "Immune to Psychology")]
    ImmuneToPsychology,
    Impetuous,
    Loner,
    MagicResistance(u8),
    MoveThroughCover,
    MultipleShots(u8),
    MultipleWounds(DiceExpr),
    PoisonedAttacks,
    Ponderous,
    QuickShot,
    Regeneration(u8),
    StrikeFirst,
    StrikeLast,
    Stupidity,
    Swiftstride,
    VolleyFire,
    Ward(u8),
}

impl Special {
    /// Where the manual explains it.
    pub fn rule(self) -> RuleId {
        RuleId::new(match self {
            Self::ArmourBane(_) => "SR-ARMOUR-BANE",
            Self::ArmouredHide(_) => "SR-ARMOURED-HIDE",
            Self::Drilled => "SR-DRILLED",
            Self::Fear => "SR-FEAR",
            Self::FightInExtraRank => "COMBAT-SUPPORT",
            Self::FlamingAttacks => "SR-FLAMING",
            Self::Flammable => "SR-FLAMMABLE",
            Self::Fly(_) => "SR-FLY",
            Self::Frenzy => "SR-FRENZY",
            Self::Hatred => "SR-HATRED",
            Self::IgnoresArmour => "DMG-ARMOUR",
            Self::ImmuneToPsychology => "SR-IMMUNE",
            Self::Impetuous => "SR-IMPETUOUS",
            Self::Loner => "SR-LONER",
            Self::MagicResistance(_) => "SR-MAGIC-RESIST",
            Self::MoveThroughCover => "SR-MOVE-COVER",
            Self::MultipleShots(_) => "SR-MULTI-SHOT",
            Self::MultipleWounds(_) => "SR-MULTI-WOUND",
            Self::PoisonedAttacks => "SR-POISON",
            Self::Ponderous => "SR-PONDEROUS",
            Self::QuickShot => "SR-QUICK-SHOT",
            Self::Regeneration(_) | Self::IgnoresRegeneration => "SR-REGEN",
            Self::StrikeFirst => "SR-STRIKE-FIRST",
            Self::StrikeLast => "SR-STRIKE-LAST",
            Self::Stupidity => "SR-STUPIDITY",
            Self::Swiftstride => "SR-SWIFTSTRIDE",
            Self::VolleyFire => "SR-VOLLEY",
            Self::Ward(_) => "DMG-ORDER",
        })
    }
}

impl fmt::Display for Special {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name: &str = self.into();
        match self {
            Self::ArmourBane(value)
            | Self::ArmouredHide(value)
            | Self::Fly(value)
            | Self::MagicResistance(value)
            | Self::MultipleShots(value) => write!(f, "{name} ({value})"),
            Self::Regeneration(save) | Self::Ward(save) => write!(f, "{name} ({save}+)"),
            Self::MultipleWounds(roll) => write!(f, "{name} ({roll})"),
            _ => f.write_str(name),
        }
    }
}
