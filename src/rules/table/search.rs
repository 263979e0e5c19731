//! Finding the changes that are on a unit, whatever makes them (ABILITY-IF, ABILITY-TO).
//!
//! A search names the kind of change that it wants. No condition is judged and no distance is
//! measured unless it leads to one, so a unit pays only for the abilities that bear on the question.

use serde::{Deserialize, Serialize};

use super::{Subject, Table};
use crate::{
    content::{
        Ability, Change, ChangeKind, Condition, Item, ItemKind, Kinds, Part, RuleId, Scope,
        Special, Weapon,
    },
    rules::{Bearers, Deed, Id, Lasting, Modifier, Unit, rule},
};

/// What makes a change.
#[derive(Clone, Copy, Debug)]
pub enum Cause<'a> {
    Rule(Special),
    Ability(&'a Ability),
    Item(&'a Item),
    Weapon(&'a Weapon),
    Lasting(&'a Lasting),
}

impl<'a> Cause<'a> {
    pub fn name(self) -> &'a str {
        match self {
            Self::Rule(rule) => rule.into(),
            Self::Ability(ability) => &ability.name,
            Self::Item(item) => &item.name,
            Self::Weapon(weapon) => &weapon.name,
            Self::Lasting(lasting) => &lasting.source.name,
        }
    }

    pub fn rule(self) -> RuleId {
        match self {
            Self::Rule(rule) => rule.rule(),
            Self::Ability(_) => rule::ABILITY_USE,
            Self::Item(_) => rule::CHAR_ITEMS,
            Self::Weapon(_) => rule::WPN_OWN,
            Self::Lasting(lasting) => lasting.source.rule.clone(),
        }
    }
}

/// A change that is on a unit now.
#[derive(Clone, Copy, Debug)]
pub struct Influence<'a> {
    pub change: &'a Change,
    pub cause: Cause<'a>,
    /// Whose `To` or `Against` it comes by.
    pub lender: Option<Id>,
    /// Whose single use it would spend.
    pub once: Option<Spend>,
}

/// A use that is limited, and whose it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Spend {
    Turn(Id),
    /// And how many it has in all.
    Battle(Id, u8),
}

impl Spend {
    pub fn is_left(self, table: &Table, name: &str) -> bool {
        match self {
            Self::Turn(owner) => {
                table.any_unit(owner).is_some_and(|it| !it.deeds.has(Deed::Rerolled))
            }
            Self::Battle(owner, uses) => {
                let copies = table.any_unit(owner).map_or(1, |it| it.copies(name));
                table.status.uses(owner, name) < usize::from(uses) * copies
            }
        }
    }
}

impl Influence<'_> {
    pub fn modifier(&self, value: i8) -> Modifier {
        Modifier::new(value, self.cause.name(), self.cause.rule())
    }
}

/// A change that would be on a unit, but for one condition.
#[derive(Clone, Copy, Debug)]
pub struct NearMiss<'a> {
    pub cause: Cause<'a>,
    pub unmet: &'a Condition,
}

/// How a list of changes has come before the search.
#[derive(Clone, Copy)]
enum Route<'a> {
    /// They are the unit's own, and what they lend is found by the other routes.
    Own,
    /// They are a bearer's, and only those that it lends in a scope of this kind count.
    From(&'a Unit, fn(Scope) -> bool),
    /// They are a template's, and only those that it lends count.
    Ground(&'a Lasting),
    Lent(Id),
}

pub(super) struct Search<'a, 'w> {
    table: Table<'a>,
    subject: Subject<'a>,
    /// All that is `wanted` is of these.
    kinds: Kinds,
    wanted: &'w dyn Fn(&Change) -> bool,
    /// Whether the universal rules are read too.
    universal: bool,
    pub found: Vec<Influence<'a>>,
    /// Kept only if it begins as a list.
    pub misses: Option<Vec<NearMiss<'a>>>,
}

impl<'a, 'w> Search<'a, 'w> {
    pub fn new(
        table: Table<'a>,
        unit: &'a Unit,
        kinds: Kinds,
        wanted: &'w dyn Fn(&Change) -> bool,
    ) -> Self {
        let subject = table.subject(unit);
        Self { table, subject, kinds, wanted, universal: false, found: Vec::new(), misses: None }
    }

    pub fn of_part(mut self, part: Option<Part>) -> Self {
        self.subject.part = part.unwrap_or(self.subject.part);
        self
    }

    pub fn with_rules(self) -> Self {
        Self { universal: true, ..self }
    }

    pub fn with_misses(self) -> Self {
        Self { misses: Some(Vec::new()), ..self }
    }

    pub fn run(mut self) -> Self {
        self.borne();
        if let Some(foe) = self.subject.foe.filter(|_| !self.table.lens.plain) {
            let wanted = self.wanted;
            let opposes =
                |it: &Change| matches!(it, Change::Against(inner) if Change::any(inner, &wanted));
            let against = const { Kinds::of(&[ChangeKind::Against]) };
            if !self.table.may_be_under(foe, against, &opposes) {
                return self;
            }
            let mut theirs = Search::new(self.table, foe, against, &opposes);
            theirs.misses = self.misses.take();
            theirs.borne();
            self.misses = theirs.misses;
            for against in theirs.found {
                self.walk(against.change.inner(), against.cause, Route::Lent(foe.id));
            }
        }
        self
    }

    /// Lasting effects come last, so that they can take away a rule that the others grant.
    fn borne(&mut self) {
        let (table, unit) = (self.table, self.subject.unit);
        if self.universal {
            for rule in table.specials(unit).chain(table.weapon_rules(unit)) {
                self.walk(rule.does(), Cause::Rule(rule), Route::Own);
            }
        }
        let kinds = self.kinds;
        for ability in unit.profile.abilities().take_while(|_| unit.kinds.borne.meets(kinds)) {
            self.walk(&ability.does, Cause::Ability(ability), Route::Own);
        }
        if let Some(weapon) = table.weapon_in_use(unit) {
            self.walk(&weapon.does, Cause::Weapon(weapon), Route::Own);
        }
        let body = table.body(unit);
        let members = body.company.guests.iter().filter_map(|guest| table.unit(guest.id));
        for member in std::iter::once(body).chain(members) {
            let member = if member.id == unit.id { unit } else { member };
            for item in member.profile.items.iter().take_while(|_| member.kinds.borne.meets(kinds))
            {
                let is_in_hand = member.profile.character
                    || item.kind == ItemKind::Banner
                    || self.subject.part == Part::Champion;
                if is_in_hand && self.leads_on(&item.changes) && table.serves(member, item, unit) {
                    self.walk(&item.changes, Cause::Item(item), Route::Own);
                }
            }
            self.lent_by(member, |scope| scope == Scope::Unit);
        }
        let radiant = table.status.radiant.iter().take_while(|_| table.lens.radiated.meets(kinds));
        for bearer in radiant.filter_map(|&id| table.unit(id)) {
            self.lent_by(bearer, |scope| scope != Scope::Unit);
        }
        for lasting in table.lastings {
            if !self.leads_on(&lasting.changes) {
                continue;
            }
            if table.is_on(lasting, unit) {
                self.walk(&lasting.changes, Cause::Lasting(lasting), Route::Own);
            }
            if lasting.on == Bearers::Ground {
                self.walk(&lasting.changes, Cause::Lasting(lasting), Route::Ground(lasting));
            }
            for bearer in lasting.units().iter().filter_map(|&id| table.unit(id)) {
                self.walk(&lasting.changes, Cause::Lasting(lasting), Route::From(bearer, |_| true));
            }
        }
    }

    fn lent_by(&mut self, bearer: &'a Unit, kind: fn(Scope) -> bool) {
        let (table, route) = (self.table, Route::From(bearer, kind));
        if self.universal && kind(Scope::Unit) {
            for rule in table.specials(bearer) {
                self.walk(rule.does(), Cause::Rule(rule), route);
            }
        }
        if !bearer.kinds.borne.meets(self.kinds) {
            return;
        }
        for ability in bearer.profile.abilities() {
            self.walk(&ability.does, Cause::Ability(ability), route);
        }
        for item in &bearer.profile.items {
            if self.leads_on(&item.changes) && table.serves(bearer, item, bearer) {
                self.walk(&item.changes, Cause::Item(item), route);
            }
        }
    }

    fn leads_on(&self, changes: &[Change]) -> bool {
        Change::any(changes, &self.wanted)
    }

    fn walk(&mut self, changes: &'a [Change], cause: Cause<'a>, route: Route<'a>) {
        let (table, unit) = (self.table, self.subject.unit);
        let judges = !table.lens.plain;
        let lender = if let Route::Lent(id) = route { Some(id) } else { None };
        for change in changes {
            match (change, route) {
                (Change::To(scope, inner), Route::Ground(lasting)) => {
                    if judges && self.leads_on(inner) && table.radiates(lasting, *scope, unit) {
                        self.walk(inner, cause, Route::Lent(lasting.id));
                    }
                }
                (_, Route::Ground(_)) => {}
                (Change::If(conditions, inner), _) => {
                    if judges && self.leads_on(inner) && self.meets(conditions, inner, cause, route)
                    {
                        self.walk(inner, cause, route);
                    }
                }
                (Change::To(scope, inner), Route::From(bearer, kind)) => {
                    if judges
                        && kind(*scope)
                        && self.leads_on(inner)
                        && (bearer.id == unit.id || table.lends(bearer))
                        && table.reaches(bearer, *scope, unit)
                    {
                        self.walk(inner, cause, Route::Lent(bearer.id));
                    }
                }
                (Change::To(..), _) | (_, Route::From(..)) => {}
                (Change::Once(inner) | Change::Times(_, inner) | Change::EachTurn(inner), _) => {
                    let owner = lender.unwrap_or(unit.id);
                    let spend = match *change {
                        Change::EachTurn(_) => Spend::Turn(owner),
                        Change::Times(uses, _) => Spend::Battle(owner, uses),
                        _ => Spend::Battle(owner, 1),
                    };
                    if self.leads_on(inner) && spend.is_left(&table, cause.name()) {
                        let once = Some(spend);
                        inner.iter().for_each(|change| {
                            self.keep(Influence { change, cause, lender, once })
                        });
                    }
                }
                _ => self.keep(Influence { change, cause, lender, once: None }),
            }
        }
    }

    fn meets(
        &mut self,
        conditions: &'a [Condition],
        inner: &[Change],
        cause: Cause<'a>,
        route: Route<'a>,
    ) -> bool {
        let (table, subject) = match route {
            Route::From(..) if !Change::any(inner, &|it| matches!(it, Change::To(..))) => {
                return false;
            }
            Route::From(bearer, _) => (self.table, self.table.subject(bearer)),
            Route::Own | Route::Ground(_) | Route::Lent(_) => (self.table, self.subject),
        };
        let mut unmet = conditions.iter().filter(|it| !table.holds(it, subject));
        let Some(first) = unmet.next() else { return true };
        let is_its_own = !matches!(route, Route::From(..));
        if let Some(misses) = self.misses.as_mut().filter(|_| is_its_own)
            && unmet.next().is_none()
            && table.judge(first, subject).is_some()
        {
            misses.push(NearMiss { cause, unmet: first });
        }
        false
    }

    /// What several bearers of one ability lend counts once, and so does a universal rule that is
    /// had twice (ABILITY-STACK).
    fn keep(&mut self, new: Influence<'a>) {
        let repeats = |old: &Influence| {
            let is_a_rule = matches!(new.cause, Cause::Rule(_));
            (is_a_rule || old.lender != new.lender)
                && old.cause.name() == new.cause.name()
                && old.change == new.change
                // Each lender has a Leadership of its own.
                && *new.change != Change::Led
        };
        if (self.wanted)(new.change) && !self.found.iter().any(repeats) {
            self.found.push(new);
        }
    }
}
