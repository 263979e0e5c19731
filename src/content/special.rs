//! Special rules, which a profile, a weapon or a spell can carry.

use std::{fmt, mem::discriminant};

use serde::{Deserialize, Serialize};

use super::{DiceExpr, Kin, RuleId};

#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    strum::IntoStaticStr,
    strum::EnumIter,
    strum::EnumCount,
    strum::EnumDiscriminants,
)]
#[strum(serialize_all = "title_case")]
pub enum Special {
    Ambushers,
    ArmourBane(u8),
    ArmouredHide(u8),
    /// Its Strength and armour piercing.
    BreathWeapon(u8, i8),
    /// A hit that needs no roll to wound.
    #[strum(to_string = "no roll To Wound")]
    AutoWounds,
    ChariotRunners,
    CleavingBlow,
    CounterCharge,
    Cumbersome,
    DaemonicInstability,
    Detachment,
    DraggedAlong,
    Drilled,
    /// A hit that wounds on its victim's armour value.
    Drowning,
    Ethereal,
    Evasive,
    ExtraAttacks(DiceExpr),
    FastCavalry,
    Fear,
    FeignedFlight,
    #[strum(to_string = "Fight in Extra Rank")]
    FightInExtraRank,
    #[strum(to_string = "Fire and Flee")]
    FireAndFlee,
    FirstCharge,
    FlamingAttacks,
    Flammable,
    Fly(u8),
    Frenzy,
    FuriousCharge,
    /// Of every enemy.
    Hatred,
    #[strum(to_string = "Hatred")]
    Hates(Kin),
    Horde,
    Howdah,
    IgnoresArmour,
    IgnoresCover,
    IgnoresRegeneration,
    IgnoresWards,
    #[strum(to_string = "Immune to Psychology")]
    ImmuneToPsychology,
    ImpactHits(DiceExpr),
    Impetuous,
    KillingBlow,
    LargeTarget,
    Levies,
    Loner,
    MagicalAttacks,
    MagicResistance(u8),
    Mercenaries,
    MonsterHandlers,
    MonsterSlayer,
    #[strum(to_string = "Move or Shoot")]
    MoveOrShoot,
    MotleyCrew,
    #[strum(to_string = "Move and Shoot")]
    MoveAndShoot,
    MoveThroughCover,
    /// Each shot that hits becomes so many hits.
    MultipleHits(DiceExpr),
    MultipleShots(DiceExpr),
    MultipleWounds(DiceExpr),
    PoisonedAttacks,
    Ponderous,
    QuickShot,
    RallyingCry,
    RandomAttacks(DiceExpr),
    RandomMovement(DiceExpr),
    Regeneration(u8),
    RegimentalUnit,
    RequiresTwoHands,
    ReserveMove,
    Scouts,
    Shieldwall,
    StompAttacks(DiceExpr),
    StrikeFirst,
    StrikeLast,
    Stubborn,
    Stupidity,
    Swiftstride,
    Terror,
    #[strum(to_string = "Timmm-berrr!")]
    Timber,
    Unbreakable,
    Unstable,
    Vanguard,
    Veteran,
    VolleyFire,
    Warband,
    Ward(u8),
    #[strum(to_string = "Warp-spawned")]
    WarpSpawned,
}

impl Special {
    /// Where the manual explains it.
    pub fn rule(self) -> RuleId {
        RuleId::new(match self {
            Self::Ambushers => "SR-AMBUSHERS",
            Self::ArmourBane(..) => "SR-ARMOUR-BANE",
            Self::ArmouredHide(..) => "SR-ARMOURED-HIDE",
            Self::BreathWeapon(..) => "SR-BREATH",
            Self::ChariotRunners => "SR-CHARIOT-RUNNERS",
            Self::AutoWounds => "DMG-WOUND",
            Self::CleavingBlow => "SR-CLEAVING-BLOW",
            Self::CounterCharge => "SR-COUNTER-CHARGE",
            Self::Cumbersome => "SR-CUMBERSOME",
            Self::DaemonicInstability => "SR-DAEMONIC-INSTABILITY",
            Self::Detachment => "SR-DETACHMENT",
            Self::DraggedAlong => "SR-DRAGGED-ALONG",
            Self::Drilled => "SR-DRILLED",
            Self::Drowning => "ELEM-SPIRIT-WATER",
            Self::Ethereal => "SR-ETHEREAL",
            Self::Evasive => "SR-EVASIVE",
            Self::ExtraAttacks(..) => "SR-EXTRA-ATTACKS",
            Self::FastCavalry => "SR-FAST-CAVALRY",
            Self::Fear => "SR-FEAR",
            Self::FeignedFlight => "SR-FEIGNED-FLIGHT",
            Self::FightInExtraRank => "COMBAT-SUPPORT",
            Self::FireAndFlee => "SR-FIRE-FLEE",
            Self::FirstCharge => "SR-FIRST-CHARGE",
            Self::FlamingAttacks => "SR-FLAMING",
            Self::Flammable => "SR-FLAMMABLE",
            Self::Fly(..) => "SR-FLY",
            Self::Frenzy => "SR-FRENZY",
            Self::FuriousCharge => "SR-FURIOUS-CHARGE",
            Self::Hatred | Self::Hates(..) => "SR-HATRED",
            Self::Horde => "SR-HORDE",
            Self::Howdah => "SR-HOWDAH",
            Self::IgnoresArmour => "DMG-ARMOUR",
            Self::IgnoresCover => "SR-IGNORES-COVER",
            Self::IgnoresRegeneration | Self::Regeneration(..) => "SR-REGEN",
            Self::IgnoresWards | Self::Ward(..) => "DMG-ORDER",
            Self::ImmuneToPsychology => "SR-IMMUNE",
            Self::ImpactHits(..) => "SR-IMPACT",
            Self::Impetuous => "SR-IMPETUOUS",
            Self::KillingBlow | Self::MonsterSlayer => "SR-KILLING-BLOW",
            Self::LargeTarget => "SR-LARGE-TARGET",
            Self::Levies => "SR-LEVIES",
            Self::Loner => "SR-LONER",
            Self::MagicalAttacks => "SR-MAGICAL",
            Self::MagicResistance(..) => "SR-MAGIC-RESIST",
            Self::Mercenaries => "SR-MERCENARIES",
            Self::MonsterHandlers => "SR-MONSTER-HANDLERS",
            Self::MoveOrShoot => "SR-MOVE-OR-SHOOT",
            Self::MotleyCrew => "SR-MOTLEY-CREW",
            Self::MoveAndShoot => "SR-MOVE-AND-SHOOT",
            Self::MoveThroughCover => "SR-MOVE-COVER",
            Self::MultipleHits(..) | Self::MultipleShots(..) => "SR-MULTI-SHOT",
            Self::MultipleWounds(..) => "SR-MULTI-WOUND",
            Self::PoisonedAttacks => "SR-POISON",
            Self::Ponderous => "SR-PONDEROUS",
            Self::QuickShot => "SR-QUICK-SHOT",
            Self::RallyingCry => "SR-RALLYING-CRY",
            Self::RandomAttacks(..) => "SR-RANDOM-ATTACKS",
            Self::RandomMovement(..) => "SR-RANDOM-MOVE",
            Self::RegimentalUnit => "SR-REGIMENTAL-UNIT",
            Self::RequiresTwoHands => "SR-TWO-HANDS",
            Self::ReserveMove => "SR-RESERVE-MOVE",
            Self::Scouts => "SR-SCOUTS",
            Self::Shieldwall => "SR-SHIELDWALL",
            Self::StompAttacks(..) => "SR-STOMP",
            Self::StrikeFirst => "SR-STRIKE-FIRST",
            Self::StrikeLast => "SR-STRIKE-LAST",
            Self::Stubborn => "SR-STUBBORN",
            Self::Stupidity => "SR-STUPIDITY",
            Self::Swiftstride => "SR-SWIFTSTRIDE",
            Self::Terror => "SR-TERROR",
            Self::Timber => "SR-TIMBER",
            Self::Unbreakable => "SR-UNBREAKABLE",
            Self::Unstable => "SR-UNSTABLE",
            Self::Vanguard => "SR-VANGUARD",
            Self::Veteran => "SR-VETERAN",
            Self::VolleyFire => "SR-VOLLEY",
            Self::Warband => "SR-WARBAND",
            Self::WarpSpawned => "SR-WARP-SPAWNED",
        })
    }

    /// Whether it is the same rule as another, whatever their values.
    pub fn is_like(self, other: Self) -> bool {
        discriminant(&self) == discriminant(&other)
    }

    /// A character and a unit may combine only if both or neither have it (SR-STACK).
    pub fn segregates(self) -> bool {
        matches!(
            self,
            Self::Ethereal | Self::Fly(_) | Self::Loner | Self::Unbreakable | Self::WarpSpawned
        )
    }
}

impl fmt::Display for Special {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name: &str = self.into();
        match self {
            Self::ArmourBane(value)
            | Self::ArmouredHide(value)
            | Self::Fly(value)
            | Self::MagicResistance(value) => write!(f, "{name} ({value})"),
            Self::Regeneration(save) | Self::Ward(save) => write!(f, "{name} ({save}+)"),
            Self::ImpactHits(roll)
            | Self::MultipleHits(roll)
            | Self::MultipleShots(roll)
            | Self::MultipleWounds(roll)
            | Self::RandomAttacks(roll)
            | Self::RandomMovement(roll)
            | Self::StompAttacks(roll) => write!(f, "{name} ({roll})"),
            Self::ExtraAttacks(roll) => write!(f, "{name} (+{roll})"),
            Self::BreathWeapon(strength, ap) => write!(f, "{name} (S{strength}, AP {ap})"),
            Self::Hates(kin) => write!(f, "{name} ({kin})"),
            _ => f.write_str(name),
        }
    }
}
