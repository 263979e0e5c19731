//! What a unit's order is worth: its ranks, and the obstacle that it defends.

use super::Table;
use crate::{
    content::{
        Change, ChangeKind, Forbidden, FormationKind, Going, Kinds, Special, TerrainKind, TroopType,
    },
    geometry::{Face, Pose, Shape},
    rules::Unit,
};

/// A front rank this near to a low obstacle touches it.
const AT_THE_WALL: f64 = 0.5;
/// A wall that reaches further ahead than this lies too aslant to fight across.
const THICKEST: f64 = 1.75;

impl Table<'_> {
    /// FORM-RANKS, FORM-SHAPE, SR-HORDE.
    pub fn rank_bonus(&self, unit: &Unit) -> u16 {
        let Some((least, most)) = unit.profile.troop.ranks().filter(|_| self.is_in_ranks(unit))
        else {
            return 0;
        };
        let files = unit.frontage();
        if unit.is_column() || files < least || self.is_disrupted(unit) {
            return 0;
        }
        let earned = match unit.is_a_lance() {
            true => unit.wedge().filter(|&models| models >= least).count() as u16,
            false => unit.slots() / files + u16::from(unit.slots() % files >= least) - 1,
        };
        let alters = |it: &Change| {
            matches!(it, Change::MostRanks(_) | Change::Cannot(Forbidden::ClaimRanks))
        };
        let kinds = const { Kinds::of(&[ChangeKind::MostRanks, ChangeKind::Cannot]) };
        let most = self.all_influences(unit, kinds, alters).iter().try_fold(most, |most, it| {
            let &Change::MostRanks(by) = it.change else { return None };
            Some(most.saturating_add_signed(by.into()))
        });
        earned.min(most.unwrap_or(0))
    }

    /// Both sides of a fight for a building count as skirmishers (TERR-BUILDING).
    pub fn is_in_ranks(&self, unit: &Unit) -> bool {
        let mut enemies =
            unit.engagement.contacts.iter().filter_map(|contact| self.unit(contact.enemy));
        unit.has_flanks() && enemies.all(|enemy| enemy.placement.lodging.is_none())
    }

    /// FORM-DISRUPT, TYPE-STEADY.
    pub fn is_disrupted(&self, unit: &Unit) -> bool {
        let enough = if unit.profile.troop == TroopType::HeavyInfantry { 10 } else { 5 };
        let outflanked = unit.engagement.contacts.iter().any(|contact| {
            let enemy = self.unit(contact.enemy).filter(|enemy| !enemy.skirmishes());
            contact.face != Face::Front && enemy.is_some_and(|it| self.strength(it) >= enough)
        });
        let (close, size) =
            (unit.formation.kind == FormationKind::CloseOrder || unit.is_a_lance(), unit.size());
        let (low, areas): (Vec<_>, Vec<_>) =
            self.patches().partition(|patch| patch.is_low_obstacle());
        let awkward = areas
            .iter()
            .filter(|it| close && (it.kind == Some(TerrainKind::Wood) || it.going > Going::Open));
        let behind_the_front = Shape::behind(
            unit.placement.pose.advanced(-AT_THE_WALL),
            size.x,
            (size.y - AT_THE_WALL).max(0.0),
        );
        let awkward: Vec<_> = awkward.map(|patch| patch.shape).collect();
        let hampered = low.iter().any(|wall| wall.shape.overlaps(&behind_the_front))
            || unit.share_in(&awkward) >= 0.25;
        unit.has_flanks()
            && (outflanked
                || unit.conditions.disrupted
                || (hampered && !self.all_have(unit, Special::Ethereal)))
    }

    /// How far ahead lies the far side of the low obstacle that a unit defends (TERR-LOW).
    pub fn parapet(&self, unit: &Unit) -> Option<f64> {
        let walls = self
            .features
            .iter()
            .map(|it| &it.terrain)
            .filter(|it| it.kind.is_linear() && it.going() < Going::Impassable);
        let depths = walls.filter_map(|wall| {
            let (width, wall) = (unit.size().x, wall.shape());
            let facing_us = Pose::new(
                unit.placement.pose.advanced(THICKEST).at,
                unit.placement.pose.facing.turned(180.0),
            );
            let touched = Shape::behind(unit.placement.pose, width, -AT_THE_WALL).overlaps(&wall);
            wall.met_by(facing_us, width)
                .filter(|_| touched && !unit.conditions.fleeing)
                .map(|met| THICKEST - met.y)
        });
        depths.reduce(f64::max)
    }

    /// Whether an attacker on this face must fight its way over an obstacle.
    pub fn bars(&self, defender: &Unit, face: Face) -> bool {
        self.is_under(defender, &Change::Entrenched)
            || (face == Face::Front && self.parapet(defender).is_some())
    }

    /// The gap across which two engaged units still fight.
    pub fn fighting_gap(&self, one: &Unit, other: &Unit) -> f64 {
        let over = |unit: &Unit, enemy: &Unit| {
            let frontal = unit
                .engagement
                .contacts
                .iter()
                .any(|it| it.enemy == enemy.id && it.face == Face::Front);
            self.parapet(unit).filter(|_| frontal).unwrap_or(0.0)
        };
        over(one, other).max(over(other, one))
    }
}
