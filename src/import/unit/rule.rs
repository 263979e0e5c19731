//! The universal special rules, by their names.

use strum::IntoEnumIterator;

use super::{
    Draft, Holder,
    qualified::{self, Limit},
};
use crate::{
    content::{Ability, Change, Condition, DiceExpr, Special, check},
    import::{people::Hated, words},
};

/// Whether it is asked of each attack, and so can be one part's or one weapon's alone.
pub fn goes_with_attacks(rule: Special) -> bool {
    use Special::*;
    matches!(rule, ArmourBane(_) | ExtraAttacks(_) | MultipleWounds(_) | RandomAttacks(_))
        || matches!(rule, FlamingAttacks | MagicalAttacks | PoisonedAttacks | FuriousCharge)
        || matches!(
            rule,
            CleavingBlow | KillingBlow | MonsterSlayer | StrikeFirst | StrikeLast | Hatred
        )
}

/// Whether it is the whole model's, whichever part brings it.
fn is_the_models(rule: Special) -> bool {
    use Special::*;
    matches!(rule, ImpactHits(_) | StompAttacks(_) | Fly(_) | RandomMovement(_) | Swiftstride)
}

pub fn special(name: &str, value: Option<&str>) -> Option<Special> {
    use Special::*;
    let key = words::tight(&words::key(name).replace(" save", ""));
    let rule = Special::iter().find(|&rule| words::tight(rule.into()) == key)?;
    let number = || value?.trim_matches(['-', '+', '"', ' ']).parse().ok();
    let roll = || value?.parse::<DiceExpr>().ok();
    Some(match rule {
        ArmourBane(_) => ArmourBane(number()?),
        ArmouredHide(_) => ArmouredHide(number()?),
        Fly(_) => Fly(number()?),
        MagicResistance(_) => MagicResistance(number()?),
        Regeneration(_) => Regeneration(number()?),
        Ward(_) => Ward(number()?),
        ExtraAttacks(_) => ExtraAttacks(value?.trim_start_matches('+').parse().ok()?),
        RandomAttacks(_) => RandomAttacks(roll()?),
        ImpactHits(_) => ImpactHits(roll()?),
        MultipleShots(_) => MultipleShots(roll()?),
        MultipleWounds(_) => MultipleWounds(roll()?),
        RandomMovement(_) => RandomMovement(roll()?),
        StompAttacks(_) => StompAttacks(roll()?),
        BreathWeapon(..) => return None,
        plain => return value.is_none().then_some(plain),
    })
}

impl Draft {
    /// Returns whether it has the rule now: a value out of bounds is refused.
    pub(super) fn grant(&mut self, rule: Special) -> bool {
        let rules = &mut self.profile.rules;
        if !rules.contains(&rule) && rules.len() < check::MOST_RULES && check::special(rule).is_ok()
        {
            rules.push(rule);
        }
        rules.contains(&rule)
    }

    /// Returns whether it has the rule now, just where the limit and the conditions allow.
    pub(super) fn grant_limited(
        &mut self,
        name: &str,
        rule: Special,
        limit: Option<&Limit>,
        mut given: Vec<Condition>,
    ) -> bool {
        match limit {
            None => {}
            Some(Limit::Holders(holders)) if holders.iter().all(|it| *it == Holder::Absent) => {
                return true;
            }
            Some(Limit::Holders(holders))
                if is_the_models(rule) && holders[..] != [Holder::Champion] => {}
            Some(Limit::Holders(holders)) => match self.singling_out(holders) {
                Some(conditions) => drop(given.splice(..0, conditions)),
                None => return false,
            },
            Some(Limit::Attacks(condition)) => given.insert(0, condition.clone()),
        }
        if given.is_empty() {
            return self.grant(rule);
        }
        let does = vec![Change::If(given, vec![Change::Grant(rule)])];
        let name = qualified::title(name);
        let is_held = self.profile.abilities().any(|it| it.does == does);
        is_held
            || (goes_with_attacks(rule) && self.bear(Ability { name, does, ..Ability::default() }))
    }

    pub(super) fn hate(&mut self, name: &str, hated: &Hated, limit: Option<&Limit>) -> bool {
        for (foe, kin) in &hated.widened {
            self.stand_in(
                name,
                &format!("No people is called {foe}, so it hates all of the {kin} kin."),
            );
        }
        let foe = match &hated.foes[..] {
            [] => return self.grant_limited(name, Special::Hatred, limit, Vec::new()),
            [Condition::Kin(kin)] if limit.is_none() => return self.grant(Special::Hates(*kin)),
            [foe] => foe.clone(),
            foes => Condition::Any(foes.to_vec()),
        };
        self.grant_limited(name, Special::Hatred, limit, vec![Condition::Foe(Box::new(foe))])
    }

    /// Gives Random Attacks to each line that has dice for its Attacks.
    pub(super) fn roll_for_attacks(&mut self) {
        for (line, roll) in self.rolled_attacks.clone() {
            let (rule, holder) = (Special::RandomAttacks(roll), self.holder_called(&line));
            let limit = Limit::Holders(vec![holder.unwrap_or(Holder::Unit)]);
            if !self.grant_limited(&format!("{rule} ({line} only)"), rule, Some(&limit), Vec::new())
            {
                self.stand_in(
                    "Attacks",
                    &format!("{line}'s are {roll}, and are its average here."),
                );
            }
        }
    }

    /// Gives it rules that the list does not.
    pub(super) fn assume(&mut self, name: &str, mut rules: Vec<Special>) {
        rules.retain(|&rule| {
            !self.profile.rules.iter().any(|own| own.is_like(rule)) && self.grant(rule)
        });
        if !rules.is_empty() {
            let names: Vec<_> = rules.iter().map(Special::to_string).collect();
            let text = format!("The list gives no `rules` for it, so it has {}.", names.join(", "));
            self.stand_in(name, &text);
        }
    }
}
