//! What `Can` permits: each lifts one limit of the ordinary rules.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(strum::EnumIter))]
pub enum Allowed {
    SupportAllRound,
    VolleyAlways,
    ShootHoweverNear,
    ShootAnotherRank,
    PickOut,
    Challenge,
    LendFromTheRear,
    LeadFromTheRear,
    HeedCommand,
    StandFast,
    GiveGround,
    GuardFlanks,
    GuardRear,
    WoundByAbility,
    ChooseSpells,
    RedressAfterShooting,
    StrikeAfterStomps,
    KeepFrenzy,
    JoinAnyway,
    Wade,
    CrossWalls,
    CastInArmour,
    Pray,
    QuickTurn,
    KnowTwoLores,
}

impl Allowed {
    pub(super) fn words(self) -> &'static str {
        match self {
            Self::KnowTwoLores => "may know spells of a second lore, if its army list names one",
            Self::QuickTurn => "may pivot after a move, as open order does",
            Self::SupportAllRound => "makes supporting attacks to its flanks and rear too",
            Self::VolleyAlways => "can use Volley Fire after moving, and to stand and shoot",
            Self::ShootHoweverNear => "can stand and shoot however near the charger is",
            Self::ShootAnotherRank => "shoots with one more rank",
            Self::PickOut => "can shoot at any character that it sees",
            Self::Challenge => "any of its models can issue and accept challenges",
            Self::LeadFromTheRear => "lends its Leadership even when it has retired",
            Self::LendFromTheRear => "lends its Leadership and its rules even when it has retired",
            Self::HeedCommand => "is not Undisciplined",
            Self::StandFast => "stays where it is instead of giving ground after a combat",
            Self::GiveGround => "gives ground instead of falling back after a Break test",
            Self::ChooseSpells => "chooses its spells from its lore",
            Self::RedressAfterShooting => "may redress its ranks after it stands and shoots",
            Self::StrikeAfterStomps => "strikes after all other attacks, stomps included",
            Self::WoundByAbility => "the hits of its abilities wound as its attacks do",
            Self::GuardRear => "enemies score nothing for its rear",
            Self::GuardFlanks => "enemies score nothing for its flank or rear",
            Self::KeepFrenzy => "never loses Frenzy",
            Self::JoinAnyway => "can join a unit whose special rules would keep it out",
            Self::Wade => "is not slowed by rivers and marshes",
            Self::CrossWalls => "treats low walls and fences as open ground",
            Self::CastInArmour => "can cast in armour",
            Self::Pray => "is blessed if its army prays instead of rolling for the first turn",
        }
    }
}
