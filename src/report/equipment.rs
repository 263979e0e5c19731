//! Weapons and magic items, put into words from their data.

use crate::content::{
    Change, Item, ItemKind, MagicWeapon, Weapon, WeaponStrength, explain, sentences,
};

/// Its own text, or else all that it is and does.
pub fn item(item: &Item) -> String {
    if !item.text.is_empty() {
        return item.text.clone();
    }
    let words: Vec<_> = item_profile(item).into_iter().chain(sentences(&item.changes)).collect();
    words.join(" ")
}

/// What it is, apart from its changes.
pub fn item_profile(item: &Item) -> Option<String> {
    let bound = item.bound_spell().map(|bound| {
        let name = explain(&bound.spell).map_or(bound.spell.as_str(), |it| it.title.as_str());
        let power = bound.power.map(|level| format!(", at Power Level {level}"));
        format!("Bound spell: {name}{}.", power.unwrap_or_default())
    });
    let scroll = (item.kind == ItemKind::Scroll).then(|| "Transmogrifies a wizard.".to_owned());
    let enchanted = item.weapon().map(enchanted);
    enchanted.as_ref().or(item.missile()).map(weapon).or(bound).or(scroll)
}

/// The common weapon, with what the enchantment adds.
fn enchanted(magic: &MagicWeapon) -> Weapon {
    let mut weapon = magic.like.profile().clone();
    let charging = weapon.charging.iter_mut().map(|it| (&mut it.strength, &mut it.ap));
    for (strength, ap) in charging.chain([(&mut weapon.strength, &mut weapon.ap)]) {
        let (WeaponStrength::Plus(value) | WeaponStrength::Fixed(value)) = strength;
        (*value, *ap) = (value.saturating_add(magic.strength), ap.saturating_add(magic.ap));
    }
    weapon.rules.extend(&magic.rules);
    weapon
}

/// Its profile and its rules, whoever wields it.
pub fn weapon(weapon: &Weapon) -> String {
    let line = if weapon.is_a_missile() { missile(weapon, None) } else { melee(weapon) };
    let rules = weapon.rules.iter().map(|rule| format!("{rule}."));
    let words = [line + "."].into_iter().chain(rules).chain(sentences(&weapon.does));
    words.collect::<Vec<_>>().join(" ")
}

pub fn melee(weapon: &Weapon) -> String {
    let gains = |charging| {
        let edge = weapon.edge(charging);
        let strength = (edge.strength != WeaponStrength::Plus(0)).then(|| strength(edge.strength));
        let ap = (edge.ap < 0).then(|| format!("AP {}", edge.ap));
        strength.into_iter().chain(ap).collect::<Vec<_>>().join(", ")
    };
    let name = &weapon.name;
    match (gains(true), gains(false)) {
        (charging, _) if charging.is_empty() => name.clone(),
        (charging, usual) if charging == usual => format!("{name}: {usual}"),
        (charging, usual) if usual.is_empty() => format!("{name}: {charging} charging"),
        (charging, usual) => format!("{name}: {usual}, or {charging} charging"),
    }
}

/// In the hands of a model of this Strength, if that is known.
pub fn missile(weapon: &Weapon, wielder: Option<u8>) -> String {
    let force = wielder.map_or(weapon.strength, |it| WeaponStrength::Fixed(weapon.strength.of(it)));
    let least = weapon.least_range;
    let least = if least > 0.0 { format!("{least}-") } else { String::new() };
    format!("{}: {least}{}\", {}, AP {}", weapon.name, weapon.range, strength(force), weapon.ap)
}

fn strength(strength: WeaponStrength) -> String {
    match strength {
        WeaponStrength::Plus(0) => "S".to_owned(),
        WeaponStrength::Plus(more) => format!("S+{more}"),
        WeaponStrength::Fixed(strength) => format!("S{strength}"),
    }
}

/// Whether the rules act on it. Reminders are told apart from those that they do.
pub fn is_played(change: &Change) -> bool {
    change.note("").is_none() && *change != Change::ForLists
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::content::parse;

    fn told(fields: &str) -> String {
        item(&parse(&format!("(name: \"Eel\", {fields})")).unwrap())
    }

    #[test]
    fn an_item_with_no_text_is_told_from_its_data() {
        let sword = "kind: Weapon((like: Lance, strength: 1, rules: [KillingBlow]))";
        let words = told(&format!("{sword}, changes: [Add(I, 1)]"));
        assert!(words.starts_with("Lance: S+1, or S+3, AP -2 charging. "), "{words}");
        assert!(words.ends_with("Killing Blow. +1 Initiative."), "{words}");
        let bow = "kind: Missile((name: \"Eel bow\", range: 24, strength: Fixed(5), ap: -1))";
        assert_eq!(told(bow), "Eel bow: 24\", S5, AP -1.");
        assert_eq!(told(&format!("{bow}, text: \"It bites.\"")), "It bites.");
    }
}
