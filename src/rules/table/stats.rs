//! Current characteristics, derived from a profile and all that is at work on it.

use super::{Cause, Influence, Table, search::Search};
use crate::{
    content::{Change, ChangeKind, DiceExpr, Kinds, Part, Rolling, Special, Stat, Stats},
    rules::{Unit, rule},
};

/// Nothing takes a characteristic higher than this.
const HIGHEST: i16 = 20;

impl Table<'_> {
    /// A characteristic of one of the unit's stat lines.
    pub fn stat_in(&self, unit: &Unit, stats: &Stats, stat: Stat) -> u8 {
        let found = self.altering(unit, stats, stat);
        // A frog keeps its Wounds, and its mount is no frog.
        let kept = stat == Stat::W || (stat == Stat::M && unit.profile.mount.is_some());
        match &found[..] {
            [] => stats[stat],
            _ if !kept && self.is_frog(unit) => stats[stat].min(1),
            _ => self.changed(unit, stats[stat], stat, found.iter().map(|it| it.change)),
        }
    }

    /// The same for a mount or crew, to which its rider's items, mutations and gifts add nothing.
    pub fn stat_of_beast(&self, unit: &Unit, stats: &Stats, stat: Stat) -> u8 {
        let personal = [rule::MISCAST_BARGAIN, rule::MISCAST_MUTATION];
        let is_shared = |it: &Influence| match it.cause {
            Cause::Item(_) => it.lender.is_some(),
            Cause::Lasting(lasting) => !personal.contains(&lasting.source.rule),
            Cause::Rule(_) | Cause::Ability(_) | Cause::Weapon(_) => true,
        };
        let shared = self.altering(unit, stats, stat).into_iter().filter(is_shared);
        self.changed(unit, stats[stat], stat, shared.map(|it| it.change))
    }

    fn altering<'u>(&'u self, unit: &'u Unit, stats: &Stats, stat: Stat) -> Vec<Influence<'u>> {
        let alters = |change: &Change| match *change {
            Change::Add(changed, _) | Change::Halve(changed) | Change::Set(changed, _) => {
                changed == stat
            }
            Change::Borrowed { .. } | Change::Frog => true,
            Change::Unhindered(Rolling::Leadership) => stat == Stat::Ld,
            _ => false,
        };
        let unhindered =
            if stat == Stat::Ld { Kinds::swaying(Rolling::Leadership) } else { Kinds::default() };
        let kinds = Kinds::stat(stat) | unhindered | const { Kinds::of(&[ChangeKind::Borrowed]) };
        if !self.may_be_under(unit, kinds, &alters) {
            return Vec::new();
        }
        // A champion with no line of its own is told from its troopers by the clash.
        let part = unit.profile.part_with(stats).filter(|&part| part != Part::Rider);
        let mut found = Search::new(*self, unit, kinds, &alters).of_part(part).run().found;
        if found.iter().any(|it| matches!(it.change, Change::Unhindered(_))) {
            found.retain(|it| !matches!(it.change, Change::Add(_, ..0) | Change::Halve(_)));
        }
        // A value that is set is the one that the other changes start from.
        found.sort_by_key(|it| !matches!(it.change, Change::Set(..)));
        found
    }

    fn changed<'c>(
        &self,
        unit: &Unit,
        base: u8,
        stat: Stat,
        changes: impl Iterator<Item = &'c Change>,
    ) -> u8 {
        if base == 0 {
            return 0;
        }
        let (mut value, mut added, mut lent) = (i16::from(base), 0_i16, 0_u8);
        for change in changes {
            match *change {
                Change::Set(_, set) => value = set.into(),
                Change::Halve(halved) if halved == stat => value = (value + 1) / 2,
                Change::Add(changed, by) if changed == stat => added += i16::from(by),
                Change::Borrowed { wounds, .. } if stat == Stat::W => {
                    lent = lent.saturating_add(wounds)
                }
                _ => {}
            }
        }
        let least = if value + added < 1 { self.floor(unit, stat, base) } else { 1 };
        let most = if value + added > 10 { self.ceiling(unit, stat, base) } else { 10 };
        ((value + added).clamp(least, most) as u8).saturating_add(lent)
    }

    /// Spells stop at 10 (WIND-STACK), but other gains can take a characteristic higher.
    fn ceiling(&self, unit: &Unit, stat: Stat, base: u8) -> i16 {
        let others = self.effects_on(unit).filter(|lasting| lasting.source.is_boundless());
        let items = self.items(unit).flat_map(|item| &item.changes);
        let gains = added(others.flat_map(|lasting| &lasting.changes).chain(items), stat);
        (i16::from(base) + gains.max(0)).clamp(10, HIGHEST)
    }

    /// Spells leave a characteristic at 1 (WIND-STACK), but other losses can take it to 0.
    fn floor(&self, unit: &Unit, stat: Stat, base: u8) -> i16 {
        let others = self.effects_on(unit).filter(|lasting| lasting.source.is_boundless());
        (i16::from(base) + added(others.flat_map(|lasting| &lasting.changes), stat)).clamp(0, 1)
    }

    /// A characteristic of the whole model.
    pub fn stat(&self, unit: &Unit, stat: Stat) -> u8 {
        self.stat_in(unit, unit.profile.line_for(stat), stat)
    }

    /// The unmodified Strength of its impacts and stomps: its chariot's, or its mount's (TYPE-SPLIT).
    pub fn bulk(&self, unit: &Unit) -> u8 {
        let profile = &unit.profile;
        let line = profile.machine.as_ref().or(profile.mount.as_ref());
        let own = if self.is_frog(unit) { 1 } else { profile.stats[Stat::S] };
        line.map_or(own, |line| line.stats[Stat::S])
    }

    /// Its Strength, Toughness or Wounds have been brought to 0, which kills (CORE-STATS).
    pub fn is_withered(&self, unit: &Unit) -> bool {
        let gone = |stat| unit.profile.line_for(stat)[stat] > 0 && self.stat(unit, stat) == 0;
        [Stat::S, Stat::T, Stat::W].into_iter().any(gone) || self.wounds_left(unit) == 0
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
        self.party(unit).map(|member| self.movement_of(member)).min().unwrap_or(0)
    }

    fn movement_of(&self, model: &Unit) -> u8 {
        self.stat(model, Stat::M).max(self.hauled_at(model))
    }

    /// Whether difficult ground slows it, as it does each model without Move Through Cover.
    pub fn is_slowed_by_cover(&self, unit: &Unit) -> bool {
        let sets_the_pace =
            |it: &Unit| self.flies(unit) || self.movement_of(it) == self.movement(unit);
        self.party(unit).any(|it| !self.has(it, Special::MoveThroughCover) && sets_the_pace(it))
    }

    /// A unit that can fly does, unless it is faster on foot and has no need to.
    pub fn flies(&self, unit: &Unit) -> bool {
        let must = unit.conditions.perched || unit.conditions.took_wing;
        self.flight(unit).is_some_and(|flight| must || flight >= self.movement(unit))
    }

    /// A unit that would go on foot, as it is if it flies instead (MOVE-FLY).
    pub fn on_the_wing(&self, unit: &Unit) -> Option<Unit> {
        self.flight(unit).filter(|_| !self.flies(unit)).map(|_| {
            let mut winged = unit.clone();
            winged.conditions.took_wing = true;
            winged
        })
    }

    /// The Movement that it moves and charges with.
    pub fn pace(&self, unit: &Unit) -> u8 {
        self.flight(unit).filter(|_| self.flies(unit)).unwrap_or_else(|| self.movement(unit))
    }

    /// The roll that it moves by (SR-RANDOM-MOVE).
    pub fn random_movement(&self, unit: &Unit) -> Option<DiceExpr> {
        self.specials(unit).find_map(|special| {
            if let Special::RandomMovement(roll) = special { Some(roll) } else { None }
        })
    }

    /// Nothing can move it: it is mired, or stranded on a height.
    pub fn is_pinned(&self, unit: &Unit) -> bool {
        let stranded =
            unit.conditions.perched && !self.flies(unit) && !self.has(unit, Special::Ethereal);
        stranded || self.is_under(unit, &Change::CannotMove)
    }

    /// Unit strength, characters included.
    pub fn strength(&self, unit: &Unit) -> u16 {
        self.party(unit).map(|member| member.formation.models * member.profile.strength()).sum()
    }
}

/// What some changes add to a characteristic in all.
fn added<'c>(changes: impl Iterator<Item = &'c Change>, stat: Stat) -> i16 {
    let gain = |change: &Change| {
        let &Change::Add(changed, by) = change else { return None };
        (changed == stat).then_some(i16::from(by))
    };
    changes.filter_map(gain).sum()
}
