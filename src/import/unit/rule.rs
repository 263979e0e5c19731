//! Special rules and formations, by their names.

use strum::IntoEnumIterator;

use super::Draft;
use crate::{
    content::{DiceExpr, FormationKind, Kin, Special, check},
    import::{list::Choice, words},
};

const FOES: [(&str, Kin); 8] = [
    ("dwarfs", Kin::Dwarf),
    ("elves", Kin::Elf),
    ("greenskins", Kin::Greenskin),
    ("undead", Kin::Undead),
    ("daemons of khorne", Kin::Khorne),
    ("daemons of nurgle", Kin::Nurgle),
    ("daemons of tzeentch", Kin::Tzeentch),
    ("daemons of slaanesh", Kin::Slaanesh),
];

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
        _ => return special(outer, limit).is_some_and(|rule| draft.grant(rule)),
    };
    draft.formations.push(formation);
    true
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
        Hatred | Hates(_) => match value.map(words::key).filter(|foe| foe != "all enemy") {
            None => Hatred,
            Some(foe) => Hates(FOES.iter().find(|(name, _)| words::key(name) == foe)?.1),
        },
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
