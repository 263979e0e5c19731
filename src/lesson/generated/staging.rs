//! Fitting a lesson's table to its spell, so that the spell has something to act on.

use std::sync::Arc;

use super::{Known, SWORDSMEN, WIZARD, say, sequel::any};
use crate::{
    content::{
        Ability, Change, Checked, Condition, Effect, Lore, Profile, Requirement, Scenario, Terrain,
        TerrainKind, Tier, parse,
    },
    lesson::{rehearsal::Rehearsal, script::Step},
    rules::{Answer, referee::Act},
};

/// What a tier asks of those whom it falls on.
fn conditions(tier: &Tier) -> Vec<&Condition> {
    fn lent<'a>(changes: &'a [Change], found: &mut Vec<&'a Condition>) {
        for change in
            changes.iter().filter(|it| matches!(it, Change::To(..))).flat_map(Change::inner)
        {
            if let Change::If(given, _) = change {
                found.extend(given);
            }
        }
    }
    fn gather<'a>(effects: &'a [Effect], found: &mut Vec<&'a Condition>) {
        for effect in effects {
            match effect {
                Effect::For { who, .. } => found.extend(who),
                Effect::Modify { changes, .. } => lent(changes, found),
                _ => {}
            }
            effect.branches().into_iter().for_each(|list| gather(list, found));
        }
    }
    let mut found = Vec::from_iter(&tier.who);
    gather(&tier.effects, &mut found);
    found
}

/// Makes a profile one that a condition holds of, if it asks only what a unit is.
fn suit(profile: &mut Profile, condition: &Condition) {
    match condition {
        Condition::Called(name) => profile.keywords.push(name.clone()),
        Condition::Kin(kin) => profile.kin = *kin,
        Condition::Has(rule) => profile.rules.push(*rule),
        _ => {}
    }
}

/// The wizard is taught a spell of a short lore, as its people are.
pub fn teach(scenario: &mut Scenario, known: Known, lore: &Lore) {
    let wizard = &mut scenario.red.units[usize::from(WIZARD.0)];
    let does = vec![Change::Teaches(known.lore.to_owned(), vec![known.spell.name.clone()])];
    let ability = Ability { name: lore.name.clone(), does, ..Default::default() };
    Arc::make_mut(&mut wizard.profile).abilities.push(ability.into());
    wizard.entry.spells = vec![known.spell.id.clone()];
    scenario.lores.insert(known.lore.to_owned(), lore.clone());
}

pub fn fit(scenario: &mut Scenario, tier: &Tier) -> Checked {
    for unit in scenario.red.units.iter_mut().take(usize::from(SWORDSMEN.0) + 1) {
        conditions(tier).into_iter().for_each(|it| suit(Arc::make_mut(&mut unit.profile), it));
    }
    if any(&tier.effects, &|it| *it == Effect::Unmake) {
        let charm = parse(r#"(name: "Bone Charm", kind: Talisman, changes: [Grant(Ward(5))])"#)?;
        Arc::make_mut(&mut scenario.blue.units[0].profile).items.push(charm);
    }
    if any(&tier.effects, &|it| matches!(it, Effect::Flow { between: Some(TerrainKind::Wood), .. }))
    {
        let wood = |name, x, y| -> Checked<Terrain> {
            parse(&format!("(name: \"{name}\", kind: Wood, at: ({x}, {y}), size: (5, 5))"))
        };
        scenario.terms.terrain.extend([wood("Near Wood", 5, -5)?, wood("Far Wood", -7, -11)?]);
    }
    Ok(())
}

/// A spell that heals needs somebody to have been hurt.
pub fn hurt(rehearsal: &mut Rehearsal, tier: &Tier) -> Checked {
    let heals_the_wizard = any(&tier.effects, &|it| *it == Effect::Heal);
    let restores = any(&tier.effects, &|it| matches!(it, Effect::Restore { .. }));
    let (unit, models, hurt, caption) = match restores {
        true if !tier.needs.contains(&Requirement::Character) => {
            (SWORDSMEN, 9, 0, "The Swordsmen have had losses.")
        }
        _ if restores || heals_the_wizard => (WIZARD, 1, 2, "The Archmage has been hurt."),
        _ => return Ok(()),
    };
    let answers = vec![Answer::Referee(Act::Wounds { unit, models, hurt })];
    rehearsal.play(Step { answers, ..say(caption) })
}
