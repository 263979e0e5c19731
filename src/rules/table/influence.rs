//! All that is at work on a unit: abilities, lasting effects, magic items and special rules.

use std::borrow::Cow;

use super::{Cause, Influence, NearMiss, Table, search::Search};
use crate::{
    content::{
        Allowed, Change, ChangeKind, Forbidden, Item, ItemKind, Kinds, MagicWeapon, Officer, Part,
        ProfileKinds, Radius, Scope, Side, Special, Stat,
    },
    geometry::Shape,
    rules::{Bearers, Form, Lasting, Modifier, Unit},
};

impl<'a> Table<'a> {
    /// A character shares its unit's (CHAR-JOIN), and a mirror image its wizard's.
    pub fn effects_on(&self, unit: &Unit) -> impl Iterator<Item = &'a Lasting> {
        self.lastings.iter().filter(move |lasting| self.is_on(lasting, unit))
    }

    pub(super) fn is_on(&self, lasting: &Lasting, unit: &Unit) -> bool {
        match &lasting.on {
            Bearers::Units(ids) => ids.iter().any(|&on| {
                on == unit.id || Some(on) == unit.company.host || Some(on) == unit.image_of
            }),
            Bearers::Everyone | Bearers::Around(_)
                if self.trial(&lasting.source, unit) == Some(true) =>
            {
                false
            }
            Bearers::Everyone => true,
            Bearers::Around(_) => {
                let tray = self.body(unit).footprint();
                let covers = |it: &Lasting| self.zone(it).is_some_and(|zone| zone.touches(&tray));
                // WIND-STACK.
                let repeats = |it: &Lasting| {
                    let alike = it.source.is_like(&lasting.source) && it.since == lasting.since;
                    alike && it.id < lasting.id && covers(it)
                };
                unit.is_on_table() && covers(lasting) && !self.lastings.iter().any(repeats)
            }
            Bearers::Ground => false,
        }
    }

    /// The ground covered by an effect that is on everyone, or on all near its wizard.
    pub fn zone(&self, lasting: &Lasting) -> Option<Shape> {
        match lasting.on {
            Bearers::Everyone => Some(self.bounds()),
            Bearers::Around(range) => {
                // It stays where its wizard left play (WIND-EDGE-EXPIRY).
                let wizard = lasting.source.wizard;
                Some(self.presence(wizard).or(self.any_unit(wizard))?.footprint().grown(range))
            }
            Bearers::Units(_) | Bearers::Ground => None,
        }
    }

    /// Whether a unit is in a scope that is measured from an effect's template.
    pub(super) fn radiates(&self, lasting: &Lasting, scope: Scope, unit: &Unit) -> bool {
        let template = self.template(lasting.id);
        template.is_some_and(|it| it.form.reaches(lasting.source.side, scope, self.body(unit)))
    }

    /// The storms that blow on any of this ground (ELEM-STORM).
    pub fn gusts_over(&self, ground: &Shape) -> impl Iterator<Item = &'a Lasting> {
        let storms = self.lastings.iter().filter(|it| it.changes.contains(&Change::Gusts));
        storms.filter(move |storm| self.zone(storm).is_some_and(|zone| zone.touches(ground)))
    }

    pub fn is_frog(&self, unit: &Unit) -> bool {
        self.lastings.iter().any(|it| it.changes.contains(&Change::Frog) && self.is_on(it, unit))
    }

    /// Its own items, and the banners of the unit that it is part of.
    pub fn items<'u>(&self, unit: &'u Unit) -> impl Iterator<Item = &'u Item>
    where
        'a: 'u,
    {
        self.party(self.body(unit)).flat_map(move |bearer| {
            bearer.profile.items.iter().filter(move |item| self.serves(bearer, item, unit))
        })
    }

    /// Whether a bearer's item is at work on a model of its unit. A frog's are not.
    pub(super) fn serves(&self, bearer: &Unit, item: &Item, model: &Unit) -> bool {
        let reaches = match item.kind {
            ItemKind::Banner => {
                bearer.has_officer(Officer::Standard)
                    || (bearer.battle_standard && !self.is_retired(bearer))
            }
            _ => {
                bearer.id == model.id
                    && (bearer.profile.character
                        || (bearer.has_officer(Officer::Champion) && !bearer.conditions.stand_in))
            }
        };
        reaches && !self.is_frog(bearer) && !self.is_unmade(bearer, item)
    }

    pub fn is_unmade(&self, bearer: &Unit, item: &Item) -> bool {
        let on_it = self.lastings.iter().filter(|it| it.units().contains(&bearer.id));
        on_it
            .flat_map(|it| &it.changes)
            .any(|it| matches!(it, Change::Unmade(name) if *name == item.name))
    }

    pub fn magic_weapon<'u>(&self, unit: &'u Unit) -> Option<&'u MagicWeapon>
    where
        'a: 'u,
    {
        // A regiment's is its champion's, who has it only when striking or singled out.
        let armed = unit.profile.items.iter().any(|item| item.weapon().is_some())
            && (unit.profile.character || self.part_of(unit) == Part::Champion);
        let weapon = armed.then(|| self.items(unit).find_map(Item::weapon))?;
        weapon.filter(|it| !it.needs_a_charge || self.body(unit).deeds.charged.is_some())
    }

    /// The changes of some kind that its abilities, its items, lasting effects and others make.
    /// All that is `wanted` must be of those `kinds`.
    pub fn influences<'u>(
        &self,
        unit: &'u Unit,
        kinds: Kinds,
        wanted: impl Fn(&Change) -> bool,
    ) -> Vec<Influence<'u>>
    where
        'a: 'u,
    {
        if !self.may_be_under(unit, kinds, &wanted) {
            return Vec::new();
        }
        Search::new(*self, unit, kinds, &wanted).run().found
    }

    /// Those, and the ones that its universal rules make.
    pub fn all_influences<'u>(
        &self,
        unit: &'u Unit,
        kinds: Kinds,
        wanted: impl Fn(&Change) -> bool,
    ) -> Vec<Influence<'u>>
    where
        'a: 'u,
    {
        if !self.may_be_ruled_by(unit, kinds) {
            return self.influences(unit, kinds, wanted);
        }
        Search::new(*self, unit, kinds, &wanted).with_rules().run().found
    }

    /// A quick way to rule a kind of change out. Characteristics and rules are asked for very
    /// often, and are seldom changed.
    pub(super) fn may_be_under(
        &self,
        unit: &Unit,
        kinds: Kinds,
        wanted: &impl Fn(&Change) -> bool,
    ) -> bool {
        let reaches = |it: &Lasting| {
            it.changes.iter().any(|change| match change.inner() {
                [] => wanted(change) && self.is_on(it, unit),
                inner => wanted(change) || Change::any(inner, wanted),
            })
        };
        let opposes = |foe| {
            let borne = self.party_kinds(foe).borne;
            borne.meets(kinds) && borne.meets(const { Kinds::of(&[ChangeKind::Against]) })
        };
        (self.party_kinds(unit).borne | self.lens.radiated).meets(kinds)
            || self.lastings.iter().any(reaches)
            || self.foe_of(unit).is_some_and(opposes)
    }

    /// The same, for the changes that universal rules make.
    fn may_be_ruled_by(&self, unit: &Unit, kinds: Kinds) -> bool {
        let makes = |rule: Special| rule.kinds().meets(kinds);
        let grants = |change: &Change| change.kind().meets(Kinds::RULES);
        let may_gain = |member: &Unit| self.may_be_under(member, Kinds::RULES, &grants);
        Special::can_make(kinds)
            && (self.party_kinds(unit).ruled.meets(kinds)
                || self.regiment_of(self.body(unit)).is_some()
                || self.weapon_rules(unit).any(makes)
                || self.party(self.body(unit)).any(may_gain))
    }

    fn party_kinds(&self, unit: &Unit) -> ProfileKinds {
        let body = self.body(unit);
        let guests = body.company.guests.iter().filter_map(|guest| self.any_unit(guest.id));
        guests.fold(body.kinds, |all, it| ProfileKinds {
            borne: all.borne | it.kinds.borne,
            ruled: all.ruled | it.kinds.ruled,
        })
    }

    /// The changes of some kind that its champion's items make.
    pub fn champions_influences<'u>(
        &self,
        unit: &'u Unit,
        wanted: impl Fn(&Change) -> bool,
    ) -> Vec<Influence<'u>>
    where
        'a: 'u,
    {
        let mut found =
            Search::new(*self, unit, Kinds::ALL, &wanted).of_part(Some(Part::Champion)).run().found;
        found.retain(|it| {
            it.lender.is_none()
                && matches!(it.cause, Cause::Item(item) if item.kind != ItemKind::Banner)
        });
        found
    }

    /// The same as `all_influences`, and what nearly applied.
    pub fn influences_and_misses<'u>(
        &self,
        unit: &'u Unit,
        wanted: impl Fn(&Change) -> bool,
    ) -> (Vec<Influence<'u>>, Vec<NearMiss<'u>>)
    where
        'a: 'u,
    {
        let search = Search::new(*self, unit, Kinds::ALL, &wanted).with_rules().with_misses().run();
        (search.found, search.misses.unwrap_or_default())
    }

    /// What the changes of some kind add up to.
    pub fn total(
        &self,
        unit: &Unit,
        kind: ChangeKind,
        value: impl Fn(&Change) -> Option<i8>,
    ) -> i16 {
        let found = self.all_influences(unit, Kinds::of(&[kind]), |it| value(it).is_some());
        found.iter().filter_map(|it| value(it.change)).map(i16::from).sum()
    }

    pub fn is_under(&self, unit: &Unit, change: &Change) -> bool {
        !self.influences(unit, change.kind(), |it| it == change).is_empty()
    }

    pub fn cannot(&self, unit: &Unit, deed: Forbidden) -> bool {
        !self
            .all_influences(
                unit,
                Change::Cannot(deed).kind(),
                |it| matches!(it, Change::Cannot(barred) if *barred == deed),
            )
            .is_empty()
    }

    /// What `value` reads from each change of one kind that is on a unit.
    pub fn values<T>(
        &self,
        unit: &Unit,
        kind: ChangeKind,
        value: impl Fn(&Change) -> Option<T>,
    ) -> Vec<T> {
        let found = self.influences(unit, Kinds::of(&[kind]), |it| value(it).is_some());
        found.iter().filter_map(|it| value(it.change)).collect()
    }

    pub fn can(&self, unit: &Unit, deed: Allowed) -> bool {
        self.is_under(unit, &Change::Can(deed))
    }

    /// The unit is, or a character in it.
    pub fn any_is_under(&self, unit: &Unit, change: &Change) -> bool {
        self.party(unit).any(|member| self.is_under(member, change))
    }

    /// The changes that have a value for some roll, each under the name of its source.
    pub fn modifiers(
        &self,
        unit: &Unit,
        kind: ChangeKind,
        value: impl Fn(&Change) -> Option<i8>,
    ) -> Vec<Modifier> {
        let found = self.influences(unit, Kinds::of(&[kind]), |it| value(it).is_some());
        let by_cause =
            found.chunk_by(|one, other| std::ptr::eq(one.cause.name(), other.cause.name()));
        let named = by_cause.map(|alike| Modifier {
            value: alike.iter().filter_map(|it| value(it.change)).map(i16::from).sum(),
            ..alike[0].modifier(0)
        });
        named.filter(|modifier| modifier.value != 0).collect()
    }

    /// What enemies suffer on their rolls to hit it.
    pub fn elusiveness(&self, unit: &Unit) -> Vec<Modifier> {
        self.modifiers(unit, ChangeKind::HardToHit, |change| {
            (*change == Change::HardToHit).then_some(-1)
        })
    }

    pub fn specials<'u>(&self, unit: &'u Unit) -> impl Iterator<Item = Special> + use<'u> {
        let specials = self.rules_now(unit);
        (0..specials.len()).map(move |nth| specials[nth])
    }

    fn rules_now<'u>(&self, unit: &'u Unit) -> Cow<'u, [Special]> {
        let alters = |change: &Change| {
            matches!(
                change,
                Change::Grant(_) | Change::Feud(_) | Change::FieryBreath | Change::Strip(_)
            )
        };
        let mut specials = Cow::from(&unit.profile.rules);
        self.conferred(unit).into_iter().for_each(|rule| specials.to_mut().push(rule));
        for influence in self.influences(unit, Kinds::RULES, alters) {
            let specials = specials.to_mut();
            match *influence.change {
                Change::Grant(special) => specials.push(special),
                Change::Feud(kin) => specials.push(Special::Hates(kin)),
                Change::FieryBreath => {
                    specials.push(Special::BreathWeapon(self.stat(unit, Stat::W).min(10), -1))
                }
                Change::Strip(lost) => specials.retain(|special| !special.is_like(lost)),
                _ => {}
            }
        }
        if let Some(since) = unit.conditions.lost_frenzy {
            let frenzy = Change::Grant(Special::Frenzy);
            let anew =
                self.effects_on(unit).any(|it| it.id >= since && it.changes.contains(&frenzy));
            specials.to_mut().retain(|&special| anew || special != Special::Frenzy);
        }
        specials
    }

    /// The unit's own rules that go with its blows and shots.
    pub fn attack_rules<'u>(&self, unit: &'u Unit) -> impl Iterator<Item = Special> + use<'u> {
        use Special::*;
        self.specials(unit).filter(|special| {
            matches!(
                special,
                ArmourBane(_)
                    | CleavingBlow
                    | FlamingAttacks
                    | IgnoresArmour
                    | IgnoresRegeneration
                    | IgnoresWards
                    | KillingBlow
                    | MagicalAttacks
                    | MonsterSlayer
                    | MultipleHits(_)
                    | MultipleWounds(_)
                    | PoisonedAttacks
            )
        })
    }

    pub fn has(&self, unit: &Unit, special: Special) -> bool {
        let alters = |change: &Change| match *change {
            Change::Grant(rule) | Change::Strip(rule) => rule.is_like(special),
            Change::Feud(_) => matches!(special, Special::Hates(_)),
            Change::FieryBreath => matches!(special, Special::BreathWeapon(..)),
            _ => false,
        };
        if unit.conditions.lost_frenzy.is_none()
            && self.influences(unit, Kinds::RULES, alters).is_empty()
        {
            unit.profile.rules.contains(&special) || self.is_conferred(unit, special)
        } else {
            self.specials(unit).any(|held| held == special)
        }
    }

    /// Whether the unit and every character in it have a rule.
    pub fn all_have(&self, unit: &Unit, special: Special) -> bool {
        self.party(unit).all(|member| self.has(member, special))
    }

    pub fn any_has(&self, unit: &Unit, special: Special) -> bool {
        self.lenders(unit).any(|member| self.has(member, special))
    }

    pub fn most_have(&self, unit: &Unit, special: Special) -> bool {
        let vote = |member: &Unit| {
            i32::from(member.formation.models) * if self.has(member, special) { 1 } else { -1 }
        };
        self.party(unit).map(vote).sum::<i32>() > 0
    }
}

impl Form {
    /// Whether a unit is in a scope that is measured from a template of one side's.
    pub fn reaches(&self, side: Side, scope: Scope, unit: &Unit) -> bool {
        let radius = match scope {
            Scope::Friends(radius) if unit.side == side => radius,
            Scope::Enemies(radius) if unit.side != side => radius,
            Scope::Everyone(radius) => radius,
            Scope::Unit | Scope::Friends(_) | Scope::Enemies(_) => return false,
        };
        let inches = match radius {
            Radius::Within(inches) | Radius::ModelWithin(inches) => inches,
            Radius::Touching | Radius::CommandRange => 0.0,
            Radius::Anywhere => f64::INFINITY,
        };
        unit.is_on_table() && self.shapes().iter().any(|it| it.within(inches, &unit.footprint()))
    }
}
