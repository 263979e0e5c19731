//! Conditions of every kind, again with no wildcard.

use std::ops::RangeInclusive;

use super::author::Author;
use crate::{
    content::{Condition, ConditionDiscriminants as Kind},
    geometry::Face,
};

impl Author {
    pub fn conditions(&mut self, count: RangeInclusive<usize>) -> Vec<Condition> {
        self.several(count, |author| author.condition(0))
    }

    pub fn condition(&mut self, depth: u8) -> Condition {
        let kind = loop {
            // Most plain conditions seldom hold, so their opposites are written often.
            let kind = if depth == 0 && self.chance(0.3) { Kind::Not } else { self.any() };
            let is_compound =
                matches!(kind, Kind::Not | Kind::Any | Kind::All | Kind::Foe | Kind::Unit);
            let asks_many = matches!(kind, Kind::Most | Kind::Near | Kind::Fallen | Kind::Waiting);
            let stands_alone = matches!(kind, Kind::Doubled | Kind::Spare);
            if !(stands_alone || is_compound && depth > 1 || asks_many && depth > 0) {
                break kind;
            }
        };
        self.condition_of(kind, depth)
    }

    pub fn condition_of(&mut self, kind: Kind, depth: u8) -> Condition {
        let inner = |author: &mut Self| author.condition(depth + 1);
        match self.note(kind) {
            Kind::Not => Condition::Not(Box::new(inner(self))),
            Kind::Any => Condition::Any(self.several(1..=3, inner)),
            Kind::All => Condition::All(self.several(1..=2, inner)),
            Kind::Foe => Condition::Foe(Box::new(inner(self))),
            Kind::Unit => Condition::Unit(Box::new(inner(self))),
            Kind::Most => Condition::Most(Box::new(inner(self))),
            Kind::Near => Condition::Near(self.scope(), Box::new(inner(self))),
            Kind::Called => Condition::Called(self.one_of(&["knack 1", "Trinket"]).into()),
            Kind::Fallen => Condition::Fallen(Box::new(inner(self))),
            Kind::Waiting => Condition::Waiting(Box::new(inner(self))),
            Kind::Shooter => Condition::Shooter,
            Kind::UsingShield => Condition::UsingShield,
            Kind::By => Condition::By(self.any(), self.inches()),
            Kind::Level => Condition::Level(self.number(1..=4)),
            Kind::Officer => Condition::Officer(self.any()),
            Kind::MagicItem => Condition::MagicItem,
            Kind::AtLeast => Condition::AtLeast(self.any(), self.number(1..=6)),
            Kind::WoundsLeft => Condition::WoundsLeft(self.number(1..=6)),
            Kind::Models => Condition::Models(self.number(1..=20)),
            Kind::Under => Condition::Under("Knack 1".into()),
            Kind::Blessed => Condition::Blessed,
            Kind::Flying => Condition::Flying,
            Kind::Overwhelmed => Condition::Overwhelmed,
            Kind::Sees => Condition::Sees,
            Kind::Nearest => Condition::Nearest,
            Kind::Alarm => Condition::Alarm(self.any()),
            Kind::Using => Condition::Using("Hand Weapon".into()),
            Kind::Spare => Condition::Spare(self.number(1..=4)),
            Kind::Handled => Condition::Handled,
            Kind::Doubled => Condition::Doubled,
            Kind::Has => Condition::Has(self.special()),
            Kind::With => Condition::With(self.special()),
            Kind::UnitStrength => Condition::UnitStrength(self.number(0..=20)),
            Kind::Ranks => Condition::Ranks(self.number(0..=2)),
            Kind::ChargedFor => Condition::ChargedFor(self.number(0..=6)),
            Kind::Strength => Condition::Strength(self.number(1..=6)),
            Kind::Round => Condition::Round(self.number(1..=3)),
            Kind::FoeTo => Condition::FoeTo(self.one_of(&Face::ALL)),
            Kind::FoeWithin => Condition::FoeWithin(self.inches()),
            Kind::Kin => Condition::Kin(self.any()),
            Kind::Is => Condition::Is(self.any()),
            Kind::Troop => Condition::Troop(self.any()),
            Kind::Wears => Condition::Wears(self.any()),
            Kind::Part => Condition::Part(self.any()),
            Kind::Formation => Condition::Formation(self.any()),
            Kind::In => Condition::In(self.any()),
            Kind::Attack => Condition::Attack(self.any()),
            Kind::Spell => Condition::Spell(self.any()),
            Kind::Wielding => Condition::Wielding(self.any()),
            Kind::Firing => Condition::Firing(self.any()),
            Kind::Phase => Condition::Phase(self.any()),
            Kind::Plays => Condition::Plays(self.any()),
            Kind::Character => Condition::Character,
            Kind::Wizard => Condition::Wizard,
            Kind::General => Condition::General,
            Kind::BattleStandard => Condition::BattleStandard,
            Kind::Mounted => Condition::Mounted,
            Kind::Shield => Condition::Shield,
            Kind::Hurt => Condition::Hurt,
            Kind::Joined => Condition::Joined,
            Kind::Fleeing => Condition::Fleeing,
            Kind::InCombat => Condition::InCombat,
            Kind::InChallenge => Condition::InChallenge,
            Kind::Moved => Condition::Moved,
            Kind::Marched => Condition::Marched,
            Kind::Charged => Condition::Charged,
            Kind::ChargedFoe => Condition::ChargedFoe,
            Kind::WasCharged => Condition::WasCharged,
            Kind::FollowedUp => Condition::FollowedUp,
            Kind::FirstRound => Condition::FirstRound,
            Kind::Outnumbers => Condition::Outnumbers,
            Kind::Template => Condition::Template,
            Kind::MagicWeapon => Condition::MagicWeapon,
            Kind::Hostile => Condition::Hostile,
            Kind::OwnTurn => Condition::OwnTurn,
            Kind::Mirrored => Condition::Mirrored,
            Kind::Possessed => Condition::Possessed,
            Kind::GreaterDaemonHasCome => Condition::GreaterDaemonHasCome,
        }
    }
}
