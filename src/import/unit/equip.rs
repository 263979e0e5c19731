//! Giving a unit each thing that its list names, or else a reminder of it.

use super::{
    Draft, Holder, gear,
    identify::Origin,
    meaning::{Meaning, Reading},
    qualified::{self, Limit},
};
use crate::{
    content::{Ability, Borne, Change, Special, Stat, check},
    import::{
        list::{Choice, Role},
        pack::{Known, What},
        people, words,
    },
};

/// Weapons come first, since a rule may be limited to one of them.
pub fn equip(held: Vec<(&Choice, Holder)>, origin: &Origin, draft: &mut Draft) {
    let mut all = Vec::new();
    held.into_iter().for_each(|(choice, holder)| unfold(choice, holder, draft, &mut all));
    all.sort_by_key(|&(choice, holder)| (choice.role == Role::Rule, holder == Holder::Champion));
    for (choice, holder) in all {
        if choice.role == Role::Note || !take(choice, holder, origin, draft) {
            draft.remind_of(choice, holder);
        }
    }
    gear::share_out(draft);
}

/// Lists a choice and its parts, without those that only say whose the parts are or group them.
fn unfold<'a>(
    choice: &'a Choice,
    holder: Holder,
    draft: &Draft,
    all: &mut Vec<(&'a Choice, Holder)>,
) {
    let is_a_thing = matches!(choice.role, Role::Rule | Role::Item | Role::Note);
    let named = draft.holder_called(&choice.name).filter(|_| !is_a_thing);
    // A cannon's weapon has its name, and so may a Weapon Team's.
    let is_also_gear = choice.role == Role::Option
        && choice.count.is_none()
        && draft.profile.machine.is_some()
        && named == Some(Holder::Unit);
    let heads =
        |part: &Choice| words::has(&part.name, &choice.name) || words::key(&part.name) == "none";
    let is_a_heading = choice.parts.iter().any(heads)
        || matches!(choice.role, Role::Models | Role::Aboard | Role::Detached);
    if is_also_gear || (named.is_none() && !is_a_heading) {
        all.push((choice, holder));
    }
    let holder = named.filter(|it| *it != Holder::Unit).unwrap_or(holder);
    choice.parts.iter().for_each(|part| unfold(part, holder, draft, all));
}

/// Returns whether nothing of it is left to remind the players of.
fn take(choice: &Choice, holder: Holder, origin: &Origin, draft: &mut Draft) -> bool {
    if let Some(god) = people::patron(&choice.name) {
        draft.profile.kin = god;
    }
    let is_personal =
        choice.role == Role::Item || holder == Holder::Champion || draft.profile.character;
    let several =
        choice.count.filter(|&count| count > 1 && (is_personal || count < draft.soldiers()));
    let for_several = several.and_then(|count| origin.vocabulary.for_several(&choice.name, count));
    let count = if for_several.is_some() { None } else { choice.count };
    // A roster may keep the figure in the text of `Armour Value`.
    let with_its_text = || {
        let value = gear::armour_value(&format!("{} {}", choice.name, choice.text))?;
        Some(Reading { meanings: vec![Meaning::ArmourValue(value)], ..Reading::default() })
    };
    let reading = for_several.or_else(|| origin.vocabulary.read(&choice.name, choice.role));
    let Some(reading) = reading.or_else(with_its_text) else {
        return draft.holder_called(&choice.name) == Some(Holder::Unit)
            && choice.role == Role::Option;
    };
    let meant = |aside: &String| draft.holder_meant(aside).map(|it| Limit::Holders(vec![it]));
    let limit = match (&reading.limit, &reading.aside) {
        (Some(limit), _) => match draft.limit(limit) {
            None => return false,
            limit => limit,
        },
        (None, aside) => aside.as_ref().and_then(meant),
    };
    let is_unexplained = reading.aside.is_some() && limit.is_none();
    let given = Given { choice, count, holder, limit, is_personal, origin };
    let mut is_whole = true;
    for meaning in &reading.meanings {
        let is_a_rule = matches!(meaning, Meaning::Rule(_));
        is_whole &= !(is_a_rule && is_unexplained) && given.apply(meaning, draft);
    }
    if let Some(shortfall) = reading.shortfall.filter(|_| is_whole) {
        draft.remind(&choice.name, &format!("{shortfall} {}", choice.text));
    }
    is_whole
}

/// One choice, as the list gives it.
struct Given<'a> {
    choice: &'a Choice,
    count: Option<u32>,
    /// Whose the list puts it under.
    holder: Holder,
    /// Whose or what for its own name says that it is.
    limit: Option<Limit>,
    /// Its count is of copies that one model has, and not of models that have it.
    is_personal: bool,
    origin: &'a Origin<'a>,
}

impl Given<'_> {
    fn apply(&self, meaning: &Meaning, draft: &mut Draft) -> bool {
        let name = &self.choice.name;
        match meaning {
            Meaning::Gear(gear) => {
                gear::take(*gear, self.wielder(None, draft), (name, self.models(draft)), draft)
            }
            Meaning::Packed(known) => self.take_packed(*known, draft),
            Meaning::ArmourValue(value) => draft.bear(Ability {
                name: format!("Armour Value ({value}+)"),
                does: vec![Change::ArmourValue(*value)],
                ..Ability::default()
            }),
            Meaning::Rule(rule) => {
                draft.is_for_most(name, self.models(draft))
                    && draft.grant_limited(name, *rule, self.rule_limit().as_ref(), Vec::new())
            }
            Meaning::Hatred(hated) => draft.hate(name, hated, self.rule_limit().as_ref()),
            Meaning::Formation(formation) => {
                draft.formations.push(*formation);
                true
            }
            Meaning::Troop(troop) => draft.try_to(|profile| profile.troop = *troop),
            Meaning::Rolled(Stat::A) => !draft.rolled_attacks.is_empty(),
            Meaning::Rolled(_) => {
                draft.profile.rules.iter().any(|it| matches!(it, Special::RandomMovement(_)))
            }
        }
    }

    /// How many of the unit's soldiers have it, if not all.
    fn models(&self, draft: &Draft) -> Option<u32> {
        self.count.filter(|&count| {
            !self.is_personal
                && self.holder == Holder::Unit
                && self.limit.is_none()
                && count < draft.soldiers()
        })
    }

    /// A mount's rules, or a crew's, are the whole model's unless they say otherwise.
    fn rule_limit(&self) -> Option<Limit> {
        let is_the_champions = self.holder == Holder::Champion;
        self.limit.clone().or(is_the_champions.then(|| Limit::Holders(vec![Holder::Champion])))
    }

    /// Who has a piece of gear, or a weapon of a pack's.
    fn wielder(&self, weapon: Option<What>, draft: &Draft) -> Holder {
        let outfits = [self.origin.unit, self.origin.mount];
        let is_a_beasts =
            outfits.iter().flatten().any(|it| words::among(&self.choice.name, &it.outfit.beasts));
        let has_a_crew = draft.profile.crew.is_some() && draft.profile.character;
        match (&self.limit, self.holder) {
            (Some(Limit::Holders(holders)), _) if !holders.is_empty() => holders[0],
            (_, Holder::Unit)
                if is_a_beasts && draft.profile.mount.is_some() && weapon.is_some() =>
            {
                Holder::Mount
            }
            // What is listed under a chariot or a howdah is its crew's, but for claws and the like.
            (_, Holder::Mount)
                if has_a_crew
                    && !is_a_beasts
                    && (weapon.is_none() || self.origin.mount.is_some()) =>
            {
                Holder::Crew
            }
            (_, holder) => holder,
        }
    }

    fn take_packed(&self, known: Known, draft: &mut Draft) -> bool {
        let copies =
            self.count.filter(|_| self.is_personal && self.holder != Holder::Crew).unwrap_or(1);
        let is_named = match known.what {
            What::Weapon(weapon) => {
                return draft.is_for_most(&self.choice.name, self.models(draft))
                    && gear::arm(weapon, self.wielder(Some(known.what), draft), draft);
            }
            What::Item(item) => {
                let is_carried = draft.carry(known.id, item);
                if is_carried && copies > 1 {
                    draft.remind(&item.name, &format!("The list has {copies}, and one is played."));
                }
                is_carried
            }
            What::Ability(ability) => self.take_ability(known.id, ability, copies, draft),
        };
        if is_named && !known.faction.is_empty() {
            draft.factions.insert(known.faction.to_owned());
        }
        is_named
    }

    fn take_ability(&self, id: &str, ability: &Ability, copies: u32, draft: &mut Draft) -> bool {
        let given = match self.rule_limit() {
            None => Some(Vec::new()),
            Some(Limit::Holders(holders)) if holders.iter().all(|it| *it == Holder::Absent) => {
                return true;
            }
            Some(Limit::Holders(holders)) => draft.singling_out(&holders),
            Some(Limit::Attacks(condition)) => Some(vec![condition]),
        };
        let Some(given) = given else { return false };
        let limited = (!given.is_empty())
            .then(|| qualified::limited(ability, given))
            .filter(|it| it != ability);
        let borne = match limited {
            Some(limited) if check::ability(&limited).is_err() => return false,
            Some(limited) => limited.into(),
            None => Borne::Named(id.to_owned()),
        };
        let held = draft.profile.abilities.iter().filter(|it| **it == borne).count();
        let more = (copies as usize).saturating_sub(held);
        if draft.profile.abilities.len() + more > check::MOST_ABILITIES {
            return false;
        }
        draft.profile.abilities.extend(std::iter::repeat_n(borne, more));
        if copies > 1 {
            draft.stand_in(
                &ability.name,
                &format!("The list has {copies}, so it is {copies} times among the `abilities`."),
            );
        } else if let Some(count) = self.models(draft) {
            draft.stand_in(
                &ability.name,
                &format!("The list has {count}, and the whole unit has the ability once."),
            );
        }
        true
    }
}

impl Draft {
    /// Whether all may be given what only some `models` have, which it then owns up to.
    pub(super) fn is_for_most(&mut self, name: &str, models: Option<u32>) -> bool {
        let (Some(count), all) = (models, self.soldiers()) else { return true };
        if count * 2 >= all {
            self.stand_in(
                name,
                &format!("The list has it for {count} of {all} models, and here all do."),
            );
        }
        count * 2 >= all
    }
}
