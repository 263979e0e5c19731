//! Abilities of every kind: what qualifies changes, and triggers.

use super::{author::Author, effects::Nest};
use crate::content::{
    Ability, AttackKind, Change, ChangeKind as Kind, Condition, Cue,
    EffectDiscriminants::{Foil, Heal},
    Mode, Radius, RadiusDiscriminants, Rolling, Scope, ScopeDiscriminants, Stat, Targets, Trigger,
    check,
};

impl Author {
    /// Its text is its words.
    pub fn ability(&mut self) -> Ability {
        let name = format!("Knack {}", self.number(1..=3));
        let (does, text) = self.noting(|author| {
            author.several(1..=2, |author| match author.chance(0.4) {
                true => author.change(Kind::When, Nest::default()),
                false => author.qualified(&[]).remove(0),
            })
        });
        let mut words: Vec<_> = text.split(' ').collect();
        words.sort_unstable();
        words.dedup();
        Ability { name, text: words.join(" "), points: 5, does }
    }

    /// Changes that an ability can make, none of which is of a barred kind.
    pub fn qualified(&mut self, barred: &[Kind]) -> Vec<Change> {
        let barred = [barred, &[Kind::On, Kind::When]].concat();
        let suits = |change: &Change| {
            let does = vec![change.clone()];
            let fickle = matches!(change, Change::Add(Stat::W, _) | Change::Halve(Stat::W));
            !fickle
                && check::ability(&Ability { name: "A".into(), does, ..Ability::default() }).is_ok()
        };
        self.several(1..=2, |author| {
            loop {
                let qualifier = author.one_of(&[Kind::If, Kind::If, Kind::To, Kind::Against]);
                let change = match author.chance(0.25) && !barred.contains(&qualifier) {
                    true => author.change(qualifier, Nest::default()),
                    false => author.change_but(&barred),
                };
                if suits(&change) {
                    return change;
                }
            }
        })
    }

    /// The same, with none of a barred kind at any depth.
    pub fn lent(&mut self, barred: &[Kind]) -> Vec<Change> {
        loop {
            let changes = self.qualified(&[barred, &[Kind::Remind, Kind::RemindAt]].concat());
            if !Change::any(&changes, &|it| barred.contains(&it.into())) {
                return changes;
            }
        }
    }

    pub fn swaying(&mut self, write: impl Fn(&mut Self, Rolling) -> Change) -> Change {
        loop {
            let roll = self.pick();
            let change = write(self, roll);
            if (roll.allows(&change) && !roll.is_only_rolled_again()) || self.slips() {
                return change;
            }
        }
    }

    pub fn scope(&mut self) -> Scope {
        use ScopeDiscriminants::*;
        match self.pick() {
            Unit => Scope::Unit,
            Friends => Scope::Friends(self.radius()),
            Enemies => Scope::Enemies(self.radius()),
            Everyone => Scope::Everyone(self.radius()),
        }
    }

    fn radius(&mut self) -> Radius {
        use RadiusDiscriminants::*;
        match self.pick() {
            Touching => Radius::Touching,
            Within => Radius::Within(self.inches()),
            ModelWithin => Radius::ModelWithin(self.inches()),
            CommandRange => Radius::CommandRange,
            Anywhere => Radius::Anywhere,
        }
    }

    pub fn trigger(&mut self, nest: Nest) -> Trigger {
        // Only a weapon misfires.
        let at =
            std::iter::repeat_with(|| self.any::<Cue>()).find(|&at| at != Cue::Misfiring).unwrap();
        let at = self.note(at);
        let on =
            self.chance(0.5).then(|| self.one_of(&[Targets::One, Targets::Each])(self.scope()));
        let nest =
            Nest { triggered: true, crowded: on.is_some(), depth: nest.depth.max(1), ..nest };
        let mut given = self.conditions(0..=1);
        given.retain(|it| at.has_a_foe() || !it.mentions(&|it| matches!(it, Condition::Foe(_))));
        let uses = (self.chance(0.5) || at == Cue::Moving).then(|| self.value(&[1, 2], &[20]));
        if at.follows_hits() && uses.is_none() && !self.slips() {
            given.push(Condition::Attack(self.one_of(&[AttackKind::Blow, AttackKind::Shot])));
        }
        let mode = |author: &mut Self| Mode { name: "A way".into(), then: author.effects(nest) };
        let choose = if self.chance(0.2) { self.several(2..=2, mode) } else { Vec::new() };
        let who = if self.chance(0.3) { self.conditions(1..=1) } else { Vec::new() };
        let mut then = self.effects(nest);
        let last = if at == Cue::EnemyCasting && on.is_none() { Foil } else { Heal };
        then.extend(self.told(|author| author.effect_of(last, nest)));
        Trigger { at, given, uses, offer: self.chance(0.5), on, who, then, choose }
    }
}
