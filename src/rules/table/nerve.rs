//! Leadership and characteristic tests (TEST-LD, TEST-CHAR, CHAR-GENERAL).

use super::{Cause, Influence, Table};
use crate::{
    content::{
        Allowed, Change, ChangeKind, Forbidden, Kinds, Officer, Purpose, Reroll, Rolling, RuleId,
        Special, Stat,
    },
    probability,
    rules::{Goal, Modifier, Play, Reading, Remark, Roll, Sway, Throw, Unit, rule},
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
    /// What else abilities do to the test. Their modifiers and re-roll of a failure are above.
    pub sway: Sway,
    /// The kind of test, if it is the unit's own.
    pub rolling: Option<Rolling>,
    /// What the roll says of abilities, where that depends on why it is made.
    pub remarks: Option<Vec<Remark>>,
}

impl<'a> Table<'a> {
    /// For a Leadership test that has no name of its own.
    pub fn nerve(&self, unit: &Unit) -> Nerve {
        self.nerve_for(unit, Rolling::Leadership)
    }

    /// The unit's best Leadership, or its general's, with all that bears on this kind of test.
    pub fn nerve_for(&self, unit: &Unit, test: Rolling) -> Nerve {
        // A Warband's ranks are no help in holding it back.
        let sober = matches!(test, Rolling::Restraint | Rolling::Impetuous);
        let best = self.best_nerve(unit, |leader| self.bravado(leader).filter(|_| !sober));
        let nerve = self.swayed(self.body(unit), best, test);
        let steadied =
            matches!(test, Rolling::Panic | Rolling::Rally) && self.sees_the_banner(unit);
        Nerve { reroll: steadied.then_some(rule::CHAR_BSB).or(nerve.reroll.clone()), ..nerve }
    }

    /// For a test that an ability has its bearer take on its own Leadership.
    pub fn unaided_nerve(&self, unit: &Unit) -> Nerve {
        self.swayed(unit, self.own_nerve(unit), Rolling::Leadership)
    }

    fn swayed(&self, unit: &Unit, nerve: Nerve, test: Rolling) -> Nerve {
        let mut sway = self.sway(unit, test).after(nerve.modifiers);
        let reroll = sway.reroll(Reroll::Misses).map(|again| again.rule.clone());
        let modifiers = std::mem::take(&mut sway.modifiers);
        Nerve { modifiers, reroll, sway, rolling: Some(test), ..nerve }
    }

    fn best_nerve(&self, unit: &Unit, bonus: impl Fn(&Unit) -> Option<Modifier>) -> Nerve {
        let body = self.body(unit);
        let mut best = self.own_nerve(body).with(bonus(body));
        let general = self.commander(body, |it| it.general && !self.has(it, Special::Loner));
        let general = general.filter(|_| !self.cannot(body, Forbidden::HeedGeneral));
        let led = self.influences(body, Change::Led.kind(), |it| *it == Change::Led);
        let masters = led.iter().filter_map(|it| self.unit(it.lender?));
        let leads = |it: &&Unit| {
            self.lends(it) || (it.conditions.retired && self.can(it, Allowed::LeadFromTheRear))
        };
        let lenders = self
            .party(body)
            .filter(leads)
            .chain(self.regimental_leaders(body))
            .chain(general)
            .chain(masters);
        for lender in lenders.filter(|lender| lender.id != body.id) {
            let leadership = self.own_leadership(lender);
            let modifiers = self.misgivings(body, lender);
            let lent = Nerve { leadership, modifiers, ..Nerve::default() }.with(bonus(lender));
            let is_aloof = || {
                lender.company.host == Some(body.id) && self.cannot(lender, Forbidden::LeadItsUnit)
            };
            if lent.needs() > best.needs()
                && !self.cannot(lender, Forbidden::LendLeadership)
                && !is_aloof()
            {
                let basis = format!("Leadership {leadership}, from {}", lender.name);
                best = Nerve { basis, ..lent };
            }
        }
        best
    }

    /// What lowers a unit's Leadership lowers any that it borrows, unless it has done so already.
    fn misgivings(&self, unit: &Unit, lender: &Unit) -> Vec<Modifier> {
        let penalties = |unit| {
            self.influences(unit, Kinds::stat(Stat::Ld), |it| {
                matches!(it, Change::Add(Stat::Ld, ..0))
            })
        };
        let is_from_without = |it: &Influence| match it.cause {
            // The referee rewrites a unit's own characteristic, and does not modify it.
            Cause::Lasting(lasting) => lasting.source.rule != rule::GAME_REFEREE,
            Cause::Rule(_) | Cause::Ability(_) | Cause::Item(_) | Cause::Weapon(_) => {
                it.lender.is_some()
            }
        };
        let own = penalties(unit)
            .into_iter()
            .filter(is_from_without)
            .filter(|it| penalties(lender).iter().all(|his| !std::ptr::eq(his.change, it.change)));
        let value = |it: &Change| if let Change::Add(_, by) = it { *by } else { 0 };
        own.map(|it| it.modifier(value(it.change))).collect()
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

    /// CHAR-BSB.
    pub fn sees_the_banner(&self, unit: &Unit) -> bool {
        self.commander(unit, |it| it.battle_standard).is_some()
            && !self.cannot(self.body(unit), Forbidden::HeedBattleStandard)
    }

    /// CHAR-RANGE.
    pub fn command_range(&self, character: &Unit) -> f64 {
        let usual = match (
            character.general || character.battle_standard,
            self.has(character, Special::LargeTarget),
        ) {
            (true, true) => 18.0,
            (true, false) => 12.0,
            (false, _) => self.own_nerve(character).with(self.bravado(character)).needs().into(),
        };
        let kinds = const { Kinds::of(&[ChangeKind::CommandRange, ChangeKind::CommandFurther]) };
        let alters = |it: &Change| it.kind().meets(kinds);
        let (mut range, mut further): (f64, f64) = (usual, 0.0);
        for it in self.influences(character, kinds, alters) {
            match *it.change {
                Change::CommandRange(least) => range = range.max(least.into()),
                Change::CommandFurther(by) => further += f64::from(by),
                _ => {}
            }
        }
        (range + further).max(0.0)
    }

    /// The holder of an office, if the unit is in range and heeds them (TYPE-UNDISCIPLINED).
    fn commander(&self, unit: &Unit, holds: impl Fn(&Unit) -> bool) -> Option<&'a Unit> {
        self.units.iter().find(|it| {
            holds(it)
                && it.side == unit.side
                && it.is_on_table()
                && !it.conditions.fleeing
                && it.conditions.hides_from.is_none()
                && !self.is_undisciplined(unit)
                && it.footprint().within(self.command_range(it), &unit.footprint())
        })
    }

    pub fn is_undisciplined(&self, unit: &Unit) -> bool {
        unit.profile.troop.is_undisciplined() && !self.can(unit, Allowed::HeedCommand)
    }

    pub fn own_nerve(&self, unit: &Unit) -> Nerve {
        let leadership = self.own_leadership(unit);
        Nerve { leadership, basis: format!("Leadership {leadership}"), ..Nerve::default() }
    }

    /// Its troopers' or its champion's.
    fn own_leadership(&self, unit: &Unit) -> u8 {
        let leads = unit.has_officer(Officer::Champion) && unit.conditions.hides_from.is_none();
        let champion = unit.champion().filter(|_| leads);
        let champion = champion.map_or(0, |champion| self.stat_in(unit, &champion.stats, Stat::Ld));
        let handlers = unit.profile.handlers.as_ref().filter(|_| unit.handlers() > 0);
        let handlers = handlers.map_or(0, |it| self.stat_in(unit, &it.stats, Stat::Ld));
        self.stat(unit, Stat::Ld).max(champion.max(handlers))
    }
}

impl Nerve {
    /// The chance of passing.
    pub fn chance(&self) -> f64 {
        let (count, reading) = self.dice();
        let once = probability::chance(count, |dice| self.passes(reading.read(dice)));
        let after_a_pass = if self.doubt().is_some() { once } else { 1.0 };
        let after_a_failure = if self.reroll.is_some() { once } else { 0.0 };
        once * after_a_pass + (1.0 - once) * after_a_failure
    }

    fn dice(&self) -> (u16, Reading) {
        match self.sway.spare {
            0 => (2, Reading::Sum),
            1.. => (3, Reading::AllButHighest),
            _ => (3, Reading::AllButLowest),
        }
    }

    /// The rule by which a pass is rolled again.
    fn doubt(&self) -> Option<RuleId> {
        let again = self.sway.reroll(Reroll::Successes).filter(|_| self.sway.settled.is_none());
        again.map(|again| again.rule.clone())
    }

    pub fn with(mut self, modifier: Option<Modifier>) -> Self {
        self.modifiers
            .extend(modifier.filter(|it| it.value > 0 || (it.value < 0 && !self.sway.unhindered)));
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
        self.sway.settled.unwrap_or(total <= self.needs().max(2))
    }

    pub(in crate::rules) fn test(
        &self,
        play: &mut Play,
        unit: &Unit,
        rule: RuleId,
        purpose: Purpose,
    ) -> Roll {
        let throw = Throw::by(unit, rule, purpose).basis(&self.basis).given(&self.modifiers);
        let table = play.table();
        let own = || self.rolling.map(|test| table.remarks(table.body(unit), test));
        let remarks = self.remarks.clone().or_else(own);
        let throw = throw.remarking(remarks.unwrap_or_default());
        let goal = Goal::AtMost(self.needs().max(2));
        let test = |play: &mut Play, throw: Throw| {
            throw.test(play, self.dice(), goal, |roll| self.passes(roll.score))
        };
        let first = test(play, throw.clone());
        if self.sway.settled.is_some() {
            return first;
        }
        let again = match first.succeeded() {
            true => self.doubt(),
            false => self.reroll.clone().or_else(|| self.sway.resort(play)),
        };
        again.map_or(first, |rule| test(play, throw.again(rule)))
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
        let test = match why {
            Purpose::FearTest => Rolling::Fear,
            Purpose::TerrorTest => Rolling::Terror,
            _ if rule == rule::SR_STUPIDITY => Rolling::Stupidity,
            _ => Rolling::Leadership,
        };
        self.table().nerve_for(unit, test).test(self, unit, rule, why).succeeded()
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
