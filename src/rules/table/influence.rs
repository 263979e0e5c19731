//! All that is at work on a unit: lasting effects, magic items and special rules.

use super::Table;
use crate::{
    content::{Change, Item, ItemKind, MagicWeapon, MissileWeapon, Officer, Special, Stat},
    geometry::Shape,
    rules::{Bearers, Lasting, Modifier, Unit, rule},
};

impl<'a> Table<'a> {
    /// A character shares its unit's (CHAR-JOIN), and a mirror image its wizard's.
    pub fn effects_on(&self, unit: &Unit) -> impl Iterator<Item = &'a Lasting> {
        self.lastings.iter().filter(move |lasting| self.is_on(lasting, unit))
    }

    fn is_on(&self, lasting: &Lasting, unit: &Unit) -> bool {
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
                    let alike =
                        (&it.source.rule, it.since) == (&lasting.source.rule, lasting.since);
                    alike && it.id < lasting.id && covers(it)
                };
                unit.is_on_table() && covers(lasting) && !self.lastings.iter().any(repeats)
            }
            Bearers::Ground => false,
        }
    }

    /// A quick way to rule a kind of change out. Characteristics and rules are asked for very
    /// often, and are seldom changed.
    pub(super) fn may_be_under(&self, unit: &Unit, kind: impl Fn(&Change) -> bool) -> bool {
        let among = |changes: &[Change]| changes.iter().any(&kind);
        let carries = |bearer: &Unit| bearer.profile.items.iter().any(|it| among(&it.changes));
        let body = self.body(unit);
        self.lastings.iter().any(|it| among(&it.changes) && self.is_on(it, unit))
            || carries(body)
            || body.company.guests.iter().any(|guest| self.any_unit(guest.id).is_some_and(carries))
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

    /// The storms that blow on any of this ground (ELEM-STORM).
    pub fn gusts_over(&self, ground: &Shape) -> impl Iterator<Item = &'a Lasting> {
        let storms = self.lastings.iter().filter(|it| it.changes.contains(&Change::Gusts));
        storms.filter(move |storm| self.zone(storm).is_some_and(|zone| zone.touches(ground)))
    }

    pub fn is_frog(&self, unit: &Unit) -> bool {
        self.lastings.iter().any(|it| it.changes.contains(&Change::Frog) && self.is_on(it, unit))
    }

    /// Its own items, and the banners of the unit that it is part of. A frog's do nothing.
    pub fn items<'u>(&self, unit: &'u Unit) -> impl Iterator<Item = &'u Item>
    where
        'a: 'u,
    {
        let carried = self
            .party(self.body(unit))
            .filter(|it| !it.profile.items.is_empty() && !self.is_frog(it));
        carried.flat_map(move |bearer| {
            let flies = bearer.has_officer(Officer::Standard)
                || (bearer.battle_standard && !self.is_retired(bearer));
            let works = move |item: &&Item| {
                if item.kind == ItemKind::Banner { flies } else { bearer.id == unit.id }
            };
            bearer.profile.items.iter().filter(works)
        })
    }

    pub fn magic_weapon<'u>(&self, unit: &'u Unit) -> Option<&'u MagicWeapon>
    where
        'a: 'u,
    {
        let armed = unit.profile.items.iter().any(|item| item.weapon().is_some());
        armed.then(|| self.items(unit).find_map(Item::weapon))?
    }

    pub fn changes<'u>(&self, unit: &'u Unit) -> impl Iterator<Item = &'u Change>
    where
        'a: 'u,
    {
        let lasting = self.effects_on(unit).flat_map(|lasting| &lasting.changes);
        // Items come first, so that an effect can take away a rule that they grant.
        self.items(unit).flat_map(|item| &item.changes).chain(lasting)
    }

    pub fn is_under(&self, unit: &Unit, change: &Change) -> bool {
        self.may_be_under(unit, |it| it == change) && self.changes(unit).any(|held| held == change)
    }

    /// The unit is, or a character in it.
    pub fn any_is_under(&self, unit: &Unit, change: &Change) -> bool {
        self.party(unit).any(|member| self.is_under(member, change))
    }

    /// The changes that have a value for some roll, each under the name of its source.
    pub fn modifiers(&self, unit: &Unit, value: impl Fn(&Change) -> Option<i8>) -> Vec<Modifier> {
        if !self.may_be_under(unit, |it| value(it).is_some()) {
            return Vec::new();
        }
        let lasting =
            self.effects_on(unit).map(|it| (&it.changes, &it.source.name, it.source.rule.clone()));
        let carried = self.items(unit).map(|item| (&item.changes, &item.name, rule::CHAR_ITEMS));
        let named = lasting.chain(carried).filter_map(|(changes, name, rule)| {
            let total: i16 = changes.iter().filter_map(&value).map(i16::from).sum();
            (total != 0).then(|| Modifier::new(total, name, rule))
        });
        named.collect()
    }

    /// What enemies suffer on their rolls to hit it.
    pub fn elusiveness(&self, unit: &Unit) -> Vec<Modifier> {
        self.modifiers(unit, |change| (*change == Change::HardToHit).then_some(-1))
    }

    /// What it suffers on its own rolls to hit.
    pub fn steadiness(&self, unit: &Unit) -> Vec<Modifier> {
        self.modifiers(unit, |change| if let Change::ToHit(by) = change { Some(*by) } else { None })
    }

    pub fn specials(&self, unit: &Unit) -> impl Iterator<Item = Special> + use<> {
        let mut specials = unit.profile.rules.clone();
        if self.keeps_its_rules(unit) {
            return specials.into_iter();
        }
        for change in self.changes(unit) {
            match *change {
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
            specials.retain(|&special| anew || special != Special::Frenzy);
        }
        specials.into_iter()
    }

    /// The unit's own rules that go with its blows and shots.
    pub fn attack_rules(&self, unit: &Unit) -> impl Iterator<Item = Special> + use<> {
        use Special::*;
        self.specials(unit).filter(|special| {
            matches!(
                special,
                ArmourBane(_)
                    | FlamingAttacks
                    | IgnoresArmour
                    | IgnoresRegeneration
                    | IgnoresWards
                    | KillingBlow
                    | MagicalAttacks
                    | MonsterSlayer
                    | MultipleWounds(_)
                    | PoisonedAttacks
            )
        })
    }

    /// The rules of its missile weapon, and its own.
    pub fn missile_rules(&self, unit: &Unit) -> impl Iterator<Item = Special> + use<> {
        let weapon = unit.profile.missile.map_or(&[][..], MissileWeapon::rules);
        weapon.iter().copied().chain(self.specials(unit))
    }

    pub fn shoots_with(&self, unit: &Unit, special: Special) -> bool {
        self.missile_rules(unit).any(|held| held == special)
    }

    fn keeps_its_rules(&self, unit: &Unit) -> bool {
        let alters = |change: &Change| {
            matches!(
                change,
                Change::Grant(_) | Change::Feud(_) | Change::FieryBreath | Change::Strip(_)
            )
        };
        unit.conditions.lost_frenzy.is_none() && !self.may_be_under(unit, alters)
    }

    pub fn has(&self, unit: &Unit, special: Special) -> bool {
        if self.keeps_its_rules(unit) {
            unit.profile.rules.contains(&special)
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
