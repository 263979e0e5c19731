//! Giving wizards their spells, with no exchange of those that the army knows.

use crate::{
    content::{Purpose, Roster, RuleId, Spell},
    rules::{Id, Play, Reading, Throw, What},
};

/// A D6 for each level, rolled again if it gives a spell that the wizard knows or that is `taken`.
/// A face gives what `reads` makes of its spell and the signature.
pub(super) fn roll_spells(
    play: &mut Play,
    id: Id,
    rule: &RuleId,
    taken: &[RuleId],
    reads: impl for<'a> Fn(&'a Spell, &'a Spell) -> &'a Spell,
) -> Option<()> {
    let (scenario, unit) = (play.scenario(), play.any_unit(id)?);
    play.wizard(id).filter(|wizard| wizard.spells.is_empty())?;
    let mut spells: Vec<RuleId> = Vec::new();
    for (key, count) in play.table().lores_of(id) {
        let lore = scenario.lores.get(&key)?;
        let Roster { signature, faces } = lore.roster(play.magic())?;
        let faces = faces.map(|spell| &reads(spell, signature).id);
        let mut throw = Throw::by(&unit, rule.clone(), Purpose::SpellGeneration).basis(&lore.name);
        let known = spells.len() + usize::from(count);
        while spells.len() < known {
            let is_free = |spell: &RuleId| !spells.contains(spell) && !taken.contains(spell);
            if !faces.iter().any(|spell| is_free(spell)) {
                spells.extend((!spells.contains(&signature.id)).then(|| signature.id.clone()));
                break;
            }
            let wanted = (known - spells.len()) as u16;
            for face in throw.clone().roll(play, wanted, Reading::Faces).dice {
                let spell = faces[usize::from(face) - 1];
                if !spells.contains(spell) && !taken.contains(spell) {
                    spells.push(spell.clone());
                }
            }
            throw = throw.again(rule.clone());
        }
    }
    play.emit(rule.clone(), What::Learned { wizard: id, spells });
    Some(())
}

/// The wizard knows these spells, each once, and no others.
pub(super) fn teach(play: &mut Play, wizard: Id, rule: RuleId, taught: Vec<RuleId>) {
    let mut spells = Vec::new();
    for spell in taught {
        if !spells.contains(&spell) {
            spells.push(spell);
        }
    }
    if play.wizard(wizard).is_some_and(|wizard| wizard.spells != spells) {
        play.emit(rule, What::Learned { wizard, spells });
    }
}
