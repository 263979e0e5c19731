//! Current values, derived from a profile and the effects on it.

use super::Table;
use crate::{
    content::{
        Change, Formation, Going, MissileWeapon, Special, Stat, Stats, TerrainKind, TroopType,
    },
    geometry::Face,
    rules::{Bearers, Lasting, Unit},
};

impl<'a> Table<'a> {
    /// The lasting effects on a unit. A character shares its unit's (CHAR-JOIN).
    pub fn effects_on(&self, unit: &Unit) -> impl Iterator<Item = &'a Lasting> {
        let (id, host) = (unit.id, unit.host);
        self.lastings.iter().copied().filter(move |lasting| match &lasting.on {
            Bearers::Units(ids) => ids.iter().any(|&on| on == id || Some(on) == host),
            Bearers::Everyone => true,
            Bearers::Ground => false,
        })
    }

    pub fn changes(&self, unit: &Unit) -> impl Iterator<Item = &'a Change> {
        self.effects_on(unit).flat_map(|lasting| &lasting.changes)
    }

    pub fn is_frog(&self, unit: &Unit) -> bool {
        self.changes(unit).any(|change| *change == Change::Frog)
    }

    /// A characteristic of one of the unit's stat lines.
    pub fn stat_in(&self, unit: &Unit, stats: &Stats, stat: Stat) -> u8 {
        let base = stats[stat];
        if base == 0 {
            return 0;
        }
        if stat != Stat::W && self.is_frog(unit) {
            return 1;
        }
        let (mut value, mut added) = (i16::from(base), 0_i16);
        for change in self.changes(unit) {
            match *change {
                Change::Halve(halved) if halved == stat => value = (value + 1) / 2,
                Change::Add(changed, by) if changed == stat => added += i16::from(by),
                _ => {}
            }
        }
        (value + added).clamp(1, 10.max(base.into())) as u8
    }

    /// Cavalry move at their mounts' pace (TYPE-SPLIT).
    pub fn stat(&self, unit: &Unit, stat: Stat) -> u8 {
        let mount = unit.profile.mount.as_ref().filter(|_| stat == Stat::M);
        self.stat_in(unit, mount.map_or(&unit.profile.stats, |mount| &mount.stats), stat)
    }

    pub fn specials(&self, unit: &Unit) -> impl Iterator<Item = Special> {
        let granted = self.changes(unit).filter_map(|change| match change {
            Change::Grant(special) => Some(*special),
            _ => None,
        });
        let all = unit.profile.rules.iter().copied().chain(granted);
        all.filter(|&special| special != Special::Frenzy || !unit.temper.lost_frenzy)
    }

    /// The unit's own rules that go with its blows and shots.
    pub fn attack_rules(&self, unit: &Unit) -> impl Iterator<Item = Special> {
        self.specials(unit).filter(|special| {
            matches!(
                special,
                Special::ArmourBane(_)
                    | Special::FlamingAttacks
                    | Special::IgnoresArmour
                    | Special::IgnoresRegeneration
                    | Special::MultipleWounds(_)
                    | Special::PoisonedAttacks
            )
        })
    }

    /// The rules of its missile weapon, and its own.
    pub fn missile_rules(&self, unit: &Unit) -> impl Iterator<Item = Special> {
        let weapon = unit.profile.missile.map_or(&[][..], MissileWeapon::rules);
        weapon.iter().copied().chain(self.specials(unit))
    }

    pub fn shoots_with(&self, unit: &Unit, special: Special) -> bool {
        self.missile_rules(unit).any(|held| held == special)
    }

    pub fn has(&self, unit: &Unit, special: Special) -> bool {
        self.specials(unit).any(|held| held == special)
    }

    /// Whether the unit and every character in it have a rule.
    pub fn all_have(&self, unit: &Unit, special: Special) -> bool {
        self.party(unit).all(|member| self.has(member, special))
    }

    pub fn most_have(&self, unit: &Unit, special: Special) -> bool {
        let vote = |member: &Unit| {
            i32::from(member.models) * if self.has(member, special) { 1 } else { -1 }
        };
        self.party(unit).map(vote).sum::<i32>() > 0
    }

    /// How far it can fly, changes to Movement allowed for (MOVE-FLY).
    pub fn flight(&self, unit: &Unit) -> Option<u8> {
        let of = |member: &Unit| {
            let ranges = self.specials(member).filter_map(|special| match special {
                Special::Fly(range) => Some(range),
                _ => None,
            });
            Some(self.stat_in(member, &Stats([ranges.max()?; 9]), Stat::M))
        };
        self.party(unit).map(of).min()?
    }

    /// The Movement of its slowest model.
    pub fn movement(&self, unit: &Unit) -> u8 {
        self.party(unit).map(|member| self.stat(member, Stat::M)).min().unwrap_or(0)
    }

    /// A unit that can fly does, unless it is faster on foot.
    pub fn flies(&self, unit: &Unit) -> bool {
        self.flight(unit) >= Some(self.movement(unit))
    }

    /// The Movement that it moves and charges with.
    pub fn pace(&self, unit: &Unit) -> u8 {
        self.movement(unit).max(self.flight(unit).unwrap_or(0))
    }

    /// Unit strength, characters included.
    pub fn strength(&self, unit: &Unit) -> u16 {
        self.party(unit).map(|member| member.models * member.profile.troop.strength()).sum()
    }

    pub fn wounds_left(&self, unit: &Unit) -> u16 {
        (unit.models * u16::from(self.stat(unit, Stat::W))).saturating_sub(unit.hurt.into())
    }

    /// FORM-RANKS, FORM-SHAPE.
    pub fn rank_bonus(&self, unit: &Unit) -> u16 {
        let (troop, files) = (unit.profile.troop, unit.frontage());
        if unit.is_column() || files < troop.full_rank() || self.is_disrupted(unit) {
            return 0;
        }
        let full = unit.slots() / files + u16::from(unit.slots() % files >= troop.full_rank());
        (full - 1).min(troop.most_rank_bonus())
    }

    /// FORM-DISRUPT, TYPE-STEADY.
    pub fn is_disrupted(&self, unit: &Unit) -> bool {
        let enough = if unit.profile.troop == TroopType::HeavyInfantry { 10 } else { 5 };
        let outflanked = unit.contacts.iter().any(|contact| {
            let enemy = self.unit(contact.enemy).filter(|enemy| !enemy.is_lone());
            contact.face != Face::Front && enemy.is_some_and(|it| self.strength(it) >= enough)
        });
        let close = unit.profile.formation == Formation::CloseOrder;
        let awkward: Vec<_> = self
            .patches()
            .filter(|patch| {
                patch.kind == Some(TerrainKind::Wood) || (close && patch.going > Going::Open)
            })
            .map(|patch| patch.shape)
            .collect();
        outflanked || unit.share_in(&awkward) >= 0.25
    }
}
