//! One thing that a list names, and how each of its meanings is put on the unit.

use super::{
    Draft, Holder, gear,
    identify::Origin,
    meaning::Meaning,
    qualified::{self, Limit},
    rule,
};
use crate::{
    content::{Ability, Borne, Change, Condition, Special, Stat, check},
    import::{
        list::{Choice, Role},
        pack::{Known, What},
        words,
    },
};

/// One choice, as the list gives it.
pub struct Given<'a> {
    pub choice: &'a Choice,
    pub count: Option<u32>,
    /// Whose the list puts it under.
    pub holder: Holder,
    /// Whose or what for its own name says that it is.
    pub limit: Option<Limit>,
    /// Its count is of copies that one model has, and not of models that have it.
    pub is_personal: bool,
    pub origin: &'a Origin<'a>,
}

impl Given<'_> {
    /// Returns whether the unit has it now.
    pub fn apply(&self, meaning: &Meaning, draft: &mut Draft) -> bool {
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
            Meaning::Rule(rule) if draft.profile.rules.contains(rule) => true,
            // What is not asked of each attack is the unit's, whoever brings it.
            Meaning::Rule(rule)
                if self.holder != Holder::Champion
                    && self.limit.is_none()
                    && !rule::goes_with_attacks(*rule) =>
            {
                draft.is_for_most(name, self.models(draft)) && draft.grant(*rule)
            }
            Meaning::Rule(_) if self.holder == Holder::Absent => false,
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
        self.limit.clone().or(self.holder.is_a_few().then(|| Limit::Holders(vec![self.holder])))
    }

    /// Who has a piece of gear, or a weapon of a pack's.
    fn wielder(&self, weapon: Option<What>, draft: &Draft) -> Holder {
        let outfits = [self.origin.unit, self.origin.mount];
        let is_a_beasts =
            outfits.iter().flatten().any(|it| words::among(&self.choice.name, &it.outfit.beasts));
        let has_a_crew = draft.profile.crew.is_some() && draft.profile.character;
        match (&self.limit, self.holder) {
            (Some(Limit::Holders(holders)), _) if !holders.is_empty() => holders[0],
            (_, Holder::Unit) if is_a_beasts && draft.profile.mount.is_some() => Holder::Mount,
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
        let named = Borne::Named(id.to_owned());
        let is_the_units = qualified::limited(ability, vec![Condition::Character]) == *ability;
        let is_bought = self.choice.role == Role::Option && matches!(self.holder, Holder::Mixed(_));
        let is_held = self.holder.is_a_few() && draft.profile.abilities.contains(&named);
        let given = match self.rule_limit() {
            _ if is_held => return true,
            None => Some(Vec::new()),
            // Handlers' rules are about their beasts, and what is bought with a model is for its unit.
            _ if self.limit.is_none()
                && (is_the_units || is_bought || self.holder == Holder::Handlers) =>
            {
                Some(Vec::new())
            }
            _ if self.holder == Holder::Absent => None,
            Some(Limit::Holders(holders)) if holders.iter().all(|it| *it == Holder::Absent) => {
                return true;
            }
            // The rules cannot single out `mixed` models, and what they may do their unit may.
            Some(Limit::Holders(holders))
                if matches!(holders[..], [Holder::Mixed(_)]) && only_permits(ability) =>
            {
                Some(Vec::new())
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
            None => named,
        };
        let held = draft.profile.abilities.iter().filter(|it| **it == borne).count();
        let more = (copies as usize).saturating_sub(held);
        if draft.profile.abilities.len() + more > check::MOST_ABILITIES {
            return false;
        }
        draft.profile.abilities.extend(std::iter::repeat_n(borne, more));
        draft.binds |= Change::any(&ability.does, &|it| {
            it.is_a_bound_spell() || matches!(it, Change::Picks(_))
        });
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

fn only_permits(ability: &Ability) -> bool {
    ability.does.iter().all(|it| matches!(it, Change::Can(_)) || it.note("").is_some())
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
