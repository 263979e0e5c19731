//! Special rules and formations, by their names.

use strum::IntoEnumIterator;

use super::{Draft, qualified};
use crate::{
    content::{Condition, DiceExpr, FormationKind, Special, check},
    import::{list::Choice, words},
};

/// Returns whether the choice is a rule that is now wholly in force.
pub fn take(choice: &Choice, draft: &mut Draft) -> bool {
    let name = words::shown(&choice.name);
    let (outer, inner) = words::bracketed(&name);
    // What is in brackets limits the rule, unless it only limits who may buy it.
    let limit = inner.filter(|it| !words::has(it, "per") && !words::has(it, "no armour"));
    let formation = match &*words::key(outer) {
        _ if words::wizard_level(&name).is_some() => return true,
        "random movement" if limit.is_none() => {
            return draft.profile.rules.iter().any(|it| matches!(it, Special::RandomMovement(_)));
        }
        "close order" => FormationKind::CloseOrder,
        "open order" => FormationKind::OpenOrder,
        "skirmisher" => FormationKind::Skirmish,
        _ => return take_special(&name, (outer, limit), draft).unwrap_or(false),
    };
    draft.formations.push(formation);
    true
}

/// Its brackets may hold a value, a limit or both: `(1, Warhorse only)` or `(1) (Warhorse only)`.
fn take_special(
    name: &str,
    (outer, inner): (&str, Option<&str>),
    draft: &mut Draft,
) -> Option<bool> {
    let inner = inner.unwrap_or_default().replace(") (", ", ");
    let pieces = words::split(&inner, ',');
    // A limit runs to the end, commas and all.
    let (value, limit) = pieces
        .split_at(pieces.iter().position(|it| qualified::is_a_limit(it)).unwrap_or(pieces.len()));
    let mut value = (!value.is_empty()).then(|| value.join(", "));
    let mut given = Vec::new();
    if !limit.is_empty() {
        given.push(qualified::limit(&limit.join(" "), &draft.profile)?);
    }
    let hated = value.take_if(|_| words::key(outer) == "hatred");
    let rule = special(outer, value.as_deref())?;
    let hated = hated.filter(|foe| words::key(foe) != "all enemy");
    match &hated.as_deref().map_or(Some(Vec::new()), qualified::hated)?[..] {
        [] => {}
        [Condition::Kin(kin)] if given.is_empty() => {
            return Some(draft.grant(Special::Hates(*kin)));
        }
        [foe] => given.push(Condition::Foe(Box::new(foe.clone()))),
        foes => given.push(Condition::Foe(Box::new(Condition::Any(foes.to_vec())))),
    }
    Some(if given.is_empty() { draft.grant(rule) } else { draft.grant_if(name, rule, given) })
}

fn special(name: &str, value: Option<&str>) -> Option<Special> {
    use Special::*;
    let key = words::key(name).replace(" save", "").replace(' ', "");
    let rule = Special::iter().find(|&rule| words::key(rule.into()).replace(' ', "") == key)?;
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
