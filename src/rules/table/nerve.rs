//! Leadership and characteristic tests (TEST-LD, TEST-CHAR, CHAR-GENERAL).

use super::Table;
use crate::{
    content::{Officer, Purpose, RuleId, Stat},
    rules::{Goal, Modifier, Play, Reading, Roll, Throw, Unit, rule},
};

const GENERALS_RANGE: f64 = 12.0;

/// The Leadership that a test is taken on.
#[derive(Clone, Debug, PartialEq)]
pub struct Nerve {
    pub leadership: u8,
    /// Whose Leadership it is.
    pub basis: String,
    pub modifiers: Vec<Modifier>,
}

impl Table<'_> {
    /// The unit's best Leadership, or its general's.
    pub fn nerve(&self, unit: &Unit) -> Nerve {
        let body = self.body(unit);
        let general = self.units.iter().copied().find(|general| {
            general.general
                && general.side == body.side
                && general.is_on_table()
                && !general.fleeing
                && general.footprint().within(GENERALS_RANGE, &body.footprint())
        });
        let mut nerve = self.own_nerve(body);
        for lender in self.party(body).chain(general) {
            let leadership = self.stat(lender, Stat::Ld);
            if leadership > nerve.leadership {
                nerve.leadership = leadership;
                nerve.basis = format!("Leadership {leadership}, from {}", lender.name);
            }
        }
        nerve
    }

    pub fn own_nerve(&self, unit: &Unit) -> Nerve {
        let champion =
            unit.profile.champion.as_ref().filter(|_| unit.has_officer(Officer::Champion));
        let champion = champion.map_or(0, |champion| self.stat_in(unit, &champion.stats, Stat::Ld));
        let leadership = self.stat(unit, Stat::Ld).max(champion);
        Nerve { leadership, basis: format!("Leadership {leadership}"), modifiers: Vec::new() }
    }
}

impl Nerve {
    pub fn with(mut self, modifier: Option<Modifier>) -> Self {
        self.modifiers.extend(modifier.filter(|modifier| modifier.value != 0));
        self
    }

    /// CMD-MUSICIAN.
    pub fn heartened(self, unit: &Unit) -> Self {
        let musician = unit.has_officer(Officer::Musician);
        self.with(musician.then(|| Modifier::new(1_i16, "Musician", rule::CMD_MUSICIAN)))
    }

    pub fn needs(&self) -> i16 {
        (i16::from(self.leadership) + Modifier::sum(&self.modifiers)).clamp(0, 10)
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
        throw.test(play, (2, Reading::Sum), goal, |roll| self.passes(roll.score))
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

    pub(in crate::rules) fn test_stat(&mut self, unit: &Unit, rule: RuleId, stat: Stat) -> Roll {
        let table = self.table();
        let value = table.party(unit).map(|member| table.stat(member, stat)).max().unwrap_or(0);
        let needs = i16::from(value.min(5));
        Throw::by(unit, rule, Purpose::CharacteristicTest)
            .basis(format!("{} {value}", stat.name()))
            .test(self, (1, Reading::Sum), Goal::AtMost(needs), |roll| roll.score <= needs)
    }
}
