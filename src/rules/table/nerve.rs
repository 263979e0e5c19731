//! Leadership and characteristic tests (TEST-LD, TEST-CHAR, CHAR-GENERAL).

use super::Table;
use crate::{
    content::{Change, Officer, Purpose, RuleId, Special, Stat},
    probability,
    rules::{Goal, Modifier, Play, Reading, Roll, Throw, Unit, rule},
};

/// The Leadership that a test is taken on.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Nerve {
    pub leadership: u8,
    /// Whose Leadership it is.
    pub basis: String,
    pub modifiers: Vec<Modifier>,
    /// The rule by which a failure is rolled again.
    pub reroll: Option<RuleId>,
}

impl<'a> Table<'a> {
    /// The unit's best Leadership, or its general's, with a Warband's ranks.
    pub fn nerve(&self, unit: &Unit) -> Nerve {
        self.best_nerve(unit, |leader| self.bravado(leader))
    }

    /// For the tests that hold a unit back, where a Warband's ranks are no help.
    pub fn sober_nerve(&self, unit: &Unit) -> Nerve {
        self.best_nerve(unit, |_| None)
    }

    fn best_nerve(&self, unit: &Unit, bonus: impl Fn(&Unit) -> Option<Modifier>) -> Nerve {
        let body = self.body(unit);
        let mut best = self.own_nerve(body).with(bonus(body));
        let general = self.commander(body, |it| it.general && !self.has(it, Special::Loner));
        for lender in self.lenders(body).chain(general).filter(|lender| lender.id != body.id) {
            let leadership = self.stat(lender, Stat::Ld);
            let modifiers = self.misgivings(body, lender);
            let lent = Nerve { leadership, modifiers, ..Nerve::default() }.with(bonus(lender));
            if lent.needs() > best.needs() {
                let basis = format!("Leadership {leadership}, from {}", lender.name);
                best = Nerve { basis, ..lent };
            }
        }
        best.reroll = self.most_have(body, Special::Veteran).then_some(rule::SR_VETERAN);
        best
    }

    /// What lowers a unit's Leadership lowers any that it borrows, unless it has done so already.
    fn misgivings(&self, unit: &Unit, lender: &Unit) -> Vec<Modifier> {
        // The referee rewrites a unit's own characteristic, and does not modify it.
        let own = self.effects_on(unit).filter(|it| {
            it.source.rule != rule::GAME_REFEREE
                && self.effects_on(lender).all(|his| his.id != it.id)
        });
        let penalties = own.flat_map(|lasting| {
            lasting.changes.iter().filter_map(|change| match *change {
                Change::Add(Stat::Ld, by @ ..0) => {
                    Some(Modifier::new(by, &*lasting.source.name, lasting.source.rule.clone()))
                }
                _ => None,
            })
        });
        penalties.collect()
    }

    /// What its ranks add to the Leadership of a Warband, or of a Warband character in one.
    fn bravado(&self, member: &Unit) -> Option<Modifier> {
        let body = self.body(member);
        let emboldened = !body.conditions.fleeing
            && self.has(body, Special::Warband)
            && self.has(member, Special::Warband);
        emboldened.then(|| Modifier::new(self.rank_bonus(body) as i16, "Warband", rule::SR_WARBAND))
    }

    /// The general or the battle standard bearer is in it, or is it.
    pub fn holds_a_commander(&self, unit: &Unit) -> bool {
        self.party(unit).any(|member| member.general || member.battle_standard)
    }

    /// For panic and rally tests, which the battle standard re-rolls.
    pub fn steadied_nerve(&self, unit: &Unit) -> Nerve {
        let nerve = self.nerve(unit);
        Nerve {
            reroll: self.sees_the_banner(unit).then_some(rule::CHAR_BSB).or(nerve.reroll),
            ..nerve
        }
    }

    /// CHAR-BSB.
    pub fn sees_the_banner(&self, unit: &Unit) -> bool {
        self.commander(unit, |it| it.battle_standard).is_some()
    }

    /// CHAR-RANGE.
    pub fn command_range(&self, character: &Unit) -> f64 {
        match (
            character.general || character.battle_standard,
            self.has(character, Special::LargeTarget),
        ) {
            (true, true) => 18.0,
            (true, false) => 12.0,
            (false, _) => self.own_nerve(character).with(self.bravado(character)).needs().into(),
        }
    }

    /// The holder of an office, if the unit is in range and heeds them (TYPE-UNDISCIPLINED).
    fn commander(&self, unit: &Unit, holds: impl Fn(&Unit) -> bool) -> Option<&'a Unit> {
        self.units.iter().find(|it| {
            holds(it)
                && it.side == unit.side
                && it.is_on_table()
                && !it.conditions.fleeing
                && it.conditions.hides_from.is_none()
                && !unit.profile.troop.is_undisciplined()
                && it.footprint().within(self.command_range(it), &unit.footprint())
        })
    }

    pub fn own_nerve(&self, unit: &Unit) -> Nerve {
        let leads = unit.has_officer(Officer::Champion) && unit.conditions.hides_from.is_none();
        let champion = unit.profile.champion.as_ref().filter(|_| leads);
        let champion = champion.map_or(0, |champion| self.stat_in(unit, &champion.stats, Stat::Ld));
        let leadership = self.stat(unit, Stat::Ld).max(champion);
        Nerve { leadership, basis: format!("Leadership {leadership}"), ..Nerve::default() }
    }
}

impl Nerve {
    /// The chance of passing.
    pub fn chance(&self) -> f64 {
        let once = probability::chance(2, |dice| self.passes(Reading::Sum.read(dice)));
        if self.reroll.is_some() { once * (2.0 - once) } else { once }
    }

    pub fn with(mut self, modifier: Option<Modifier>) -> Self {
        self.modifiers.extend(modifier.filter(|modifier| modifier.value != 0));
        self
    }

    /// CMD-MUSICIAN.
    pub fn heartened(self, unit: &Unit) -> Self {
        let musician = unit.has_officer(Officer::Musician);
        self.with(musician.then(|| Modifier::new(1_i16, "Musician", rule::CMD_MUSICIAN)))
    }

    /// Bonuses stop at 10, and penalties count from there.
    pub fn needs(&self) -> i16 {
        let values = || self.modifiers.iter().map(|modifier| modifier.value);
        let best = i16::from(self.leadership) + values().filter(|&it| it > 0).sum::<i16>();
        (best.min(10) + values().filter(|&it| it < 0).sum::<i16>()).max(0)
    }

    /// A natural 2 always passes; Leadership is at most 10, so a 12 always fails.
    pub fn passes(&self, total: i16) -> bool {
        total <= self.needs().max(2)
    }

    pub(in crate::rules) fn test(
        &self,
        play: &mut Play,
        unit: &Unit,
        rule: RuleId,
        purpose: Purpose,
    ) -> Roll {
        let throw = Throw::by(unit, rule, purpose).basis(&self.basis).given(&self.modifiers);
        let goal = Goal::AtMost(self.needs().max(2));
        let mut test = |throw: Throw| {
            throw.test(play, (2, Reading::Sum), goal, |roll| self.passes(roll.score))
        };
        let first = test(throw.clone());
        self.reroll
            .clone()
            .filter(|_| !first.succeeded())
            .map_or(first, |rule| test(throw.again(rule)))
    }
}

impl Play<'_, '_> {
    /// An unmodified Leadership test.
    pub(in crate::rules) fn holds_nerve(
        &mut self,
        unit: &Unit,
        rule: RuleId,
        why: Purpose,
    ) -> bool {
        self.table().nerve(unit).test(self, unit, rule, why).succeeded()
    }

    /// A test on the unit's best value.
    pub(in crate::rules) fn test_stat(&mut self, unit: &Unit, rule: RuleId, stat: Stat) -> Roll {
        let table = self.table();
        let value = table.party(unit).map(|member| table.stat(member, stat)).max().unwrap_or(0);
        self.test_value(unit, rule, stat, value)
    }

    pub(in crate::rules) fn test_value(
        &mut self,
        unit: &Unit,
        rule: RuleId,
        stat: Stat,
        value: u8,
    ) -> Roll {
        let needs = i16::from(value.min(5));
        Throw::by(unit, rule, Purpose::CharacteristicTest)
            .basis(format!("{} {value}", stat.name()))
            .test(self, (1, Reading::Sum), Goal::AtMost(needs), |roll| roll.score <= needs)
    }
}
