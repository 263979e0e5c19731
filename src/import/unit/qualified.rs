//! What a name has in brackets: a value, a limit to one weapon or part of a model, or a remark.

use super::{Draft, Holder, gear};
use crate::{
    content::{Ability, AttackKind, Change, Condition, Part, check},
    import::{people, words},
};

/// `Armour Bane (1, Warhorse only)` or `Heavy armour (scaly skin)`, taken apart.
#[derive(Debug, Default)]
pub struct Qualified {
    pub stem: String,
    /// It has a figure in it, or is a Hatred's foes.
    pub value: Option<String>,
    pub limit: Option<String>,
    /// Other words, which may or may not say whose it is.
    pub aside: Option<String>,
}

impl Qualified {
    pub fn parse(name: &str) -> Self {
        let name = words::shown(name);
        let (stem, inner) = words::bracketed(&name);
        let inner =
            inner.unwrap_or_default().replace(") (", ", ").replace(")(", ", ").replace(" - ", ", ");
        let mut pieces = words::split(&inner, ',');
        pieces.retain(|piece| !is_a_remark(piece));
        let is_hatred = words::key(stem) == "hatred";
        // `Howdah (Lizardmen)` only says which book the rule is from.
        pieces.retain(|piece| is_hatred || !people::is_a_faction(piece));
        let is_a_value = |piece: &&&str| {
            !is_a_limit(piece)
                && (is_hatred || piece.contains(|it: char| it.is_ascii_digit() || it == '+'))
        };
        let (value, rest) = pieces.split_at(pieces.iter().take_while(is_a_value).count());
        let joined = |pieces: &[&str]| (!pieces.is_empty()).then(|| pieces.join(", "));
        let is_limited = rest.iter().any(|piece| is_a_limit(piece));
        let (limit, aside) = if is_limited { (joined(rest), None) } else { (None, joined(rest)) };
        Self { stem: stem.to_owned(), value: joined(value), limit, aside }
    }
}

/// A limited rule's name, in the same words whichever program wrote it.
pub fn title(name: &str) -> String {
    let Qualified { stem, value, limit, aside } = Qualified::parse(name);
    let limit = limit.map(|it| if is_an_exception(&it) { "not its mount".to_owned() } else { it });
    let inner: Vec<_> = [value, limit, aside].into_iter().flatten().collect();
    let title = if inner.is_empty() { stem } else { format!("{stem} ({})", inner.join(", ")) };
    words::clipped(&title, 80)
}

/// It only says who may buy the thing, or what it replaces.
fn is_a_remark(words: &str) -> bool {
    let key = words::key(words);
    let first = key.split(' ').next().unwrap_or_default();
    matches!(first, "if" | "when" | "replace" | "both" | "should" | "max")
        || words::has(&key, "per")
        || words::has(&key, "no armour")
}

fn is_a_limit(words: &str) -> bool {
    words::key(words).ends_with(" only") || is_an_exception(words)
}

fn is_an_exception(words: &str) -> bool {
    words::has_any(words, "does not apply, doesn't apply, do not apply, not including")
}

/// Whom or what a limit leaves a rule for.
#[derive(Clone, Debug, PartialEq)]
pub enum Limit {
    Holders(Vec<Holder>),
    Attacks(Condition),
}

impl Draft {
    /// From `Javelins only`, `Knights & Captain only` or `does not apply to its mount`, if the unit
    /// has such a thing.
    pub(super) fn limit(&self, limit: &str) -> Option<Limit> {
        if is_an_exception(limit) {
            let is_the_mount = words::has_any(limit, "mount, steed");
            return is_the_mount.then(|| Limit::Holders(vec![Holder::Unit, Holder::Crew]));
        }
        let limit = limit.trim_end_matches(" only").trim_end_matches(" Only");
        let attacks = [("impact hits", AttackKind::Impact), ("stomp attacks", AttackKind::Stomp)];
        let condition = match gear::exactly(limit) {
            Some(gear::Gear::Melee(weapon)) => Some(Condition::Wielding(weapon)),
            Some(gear::Gear::Missile(weapon)) => Some(Condition::Firing(weapon)),
            _ => words::pick(limit, &attacks).map(Condition::Attack),
        };
        let weapon = self.profile.arms.iter().find(|it| words::same(&it.name, limit));
        let condition = condition.or(weapon.map(|it| Condition::Using(it.name.clone())));
        let names = limit.replace(" and ", ",").replace(['&', '+', '/'], ",");
        let mut holders: Vec<_> =
            words::split(&names, ',').into_iter().map(|it| self.holder_meant(it)).collect();
        // A roster has no line for a champion that was not bought.
        if holders.first() == Some(&Some(Holder::Unit)) {
            holders.retain(Option::is_some);
        }
        let holders = || holders.into_iter().collect::<Option<_>>().map(Limit::Holders);
        condition.map(Limit::Attacks).or_else(holders)
    }

    /// What must hold for a rule that only these have. It is empty if they are all who fight, and
    /// none if the rules cannot tell them from the others.
    pub(super) fn singling_out(&self, holders: &[Holder]) -> Option<Vec<Condition>> {
        let profile = &self.profile;
        let has = |holder| holders.contains(&holder);
        let others =
            [(profile.mount.is_some(), Holder::Mount), (profile.crew.is_some(), Holder::Crew)];
        if has(Holder::Unit) {
            let left_out = others.into_iter().filter(|&(exists, holder)| exists && !has(holder));
            let parts = left_out.filter_map(|(_, holder)| holder.part());
            return Some(
                parts.map(|part| Condition::Not(Box::new(Condition::Part(part)))).collect(),
            );
        }
        // Handlers strike as a crew does.
        let part = |&holder: &Holder| {
            if holder == Holder::Handlers { Some(Part::Crew) } else { holder.part() }
        };
        let present = holders.iter().filter(|it| **it != Holder::Absent);
        let mut parts =
            present.map(|it| part(it).map(Condition::Part)).collect::<Option<Vec<_>>>()?;
        match parts.len() {
            0 => None,
            1 => parts.pop().map(|part| vec![part]),
            _ => Some(vec![Condition::Any(parts)]),
        }
    }

    /// Gives it an ability that is written out. Returns whether it has it now.
    pub(super) fn bear(&mut self, ability: Ability) -> bool {
        let is_sound = check::ability(&ability).is_ok();
        let (borne, abilities) = (ability.into(), &mut self.profile.abilities);
        if is_sound && !abilities.contains(&borne) && abilities.len() < check::MOST_ABILITIES {
            abilities.push(borne.clone());
        }
        abilities.contains(&borne)
    }
}

/// The same ability, for one part of a model. What it does for the whole unit, or at a moment when
/// no part is striking, is left as it is.
pub fn limited(ability: &Ability, given: Vec<Condition>) -> Ability {
    let is_the_units = |change: &Change| match change {
        Change::When(trigger) => !trigger.at.follows_hits(),
        Change::To(..) | Change::ForLists => true,
        other => other.note("").is_some(),
    };
    let (mut does, own): (Vec<_>, Vec<_>) = ability.does.iter().cloned().partition(is_the_units);
    if !own.is_empty() {
        does.insert(0, Change::If(given, own));
    }
    Ability { does, ..ability.clone() }
}
