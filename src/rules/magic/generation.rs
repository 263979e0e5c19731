//! Which spells each wizard knows (WIND-GENERATE, WIND-SIGNATURE).

use super::course::Step;
use crate::{
    content::{Change, ChangeKind, Kinds, Purpose, RuleId},
    rules::{Answer, Id, Play, Reading, Table, Throw, Topic, What, magic::effects::Origin, rule},
};

/// A bargain with Tzeentch takes a wizard past the usual 4.
const HIGHEST_LEVEL: u8 = 5;

/// How many spells a wizard rolls for. A lore has six.
pub(super) fn spells_known(table: &Table, wizard: Id) -> u8 {
    let more = |it: &Change| if let Change::Spells(more) = it { Some(*more as i8) } else { None };
    let more = table.any_unit(wizard).map_or(0, |unit| table.total(unit, ChangeKind::Spells, more));
    (i16::from(table.level(wizard)) + more).min(6) as u8
}

pub(super) fn roll_spells(play: &mut Play, id: Id) {
    let (scenario, table) = (play.scenario(), play.table());
    let Some((wizard, unit)) = play.wizard(id).zip(table.any_unit(id).cloned()) else { return };
    let Some(lore) = scenario.lores.get(&wizard.lore) else { return };
    let fellows = table
        .wizards
        .iter()
        .filter(|it| table.any_unit(it.id).is_some_and(|it| it.army == unit.army));
    let known: Vec<_> = fellows.flat_map(|fellow| fellow.spells.clone()).collect();
    let count = spells_known(&table, id).into();
    let throw = Throw::by(&unit, rule::WIND_GENERATE, Purpose::SpellGeneration).basis(&lore.name);
    let dice = throw.roll(play, count, Reading::Faces).dice;
    let rolled: Vec<_> = dice.iter().map(|&face| &lore.spells[usize::from(face) - 1].id).collect();
    let (mut spells, mut repeats) = (Vec::<RuleId>::new(), Vec::new());
    for (&spell, slot) in rolled.iter().zip(0..) {
        let own = spells.contains(spell);
        repeats.extend((own || known.contains(spell)).then_some(slot));
        // A spell rolled twice must be exchanged, so another stands in until the player chooses.
        let mut spare = lore
            .spells
            .iter()
            .map(|it| &it.id)
            .filter(|it| !rolled.contains(it) && !spells.contains(it));
        spells.push(if own { spare.next().unwrap_or(spell) } else { spell }.clone());
    }
    play.emit(rule::WIND_GENERATE, What::Learned { wizard: id, spells });
    play.then(Step::Exchange { wizard: id, repeats });
}

/// Offers any spell of the lore for each of the `repeats`.
pub(super) fn exchange(play: &mut Play, id: Id, mut repeats: Vec<u8>, answer: Option<Answer>) {
    match answer {
        Some(Answer::Swap { slot, spell, .. }) => {
            swap(play, rule::WIND_GENERATE, id, slot, spell);
            repeats.retain(|&repeat| repeat != slot);
            play.then(Step::Exchange { wizard: id, repeats });
        }
        Some(_) => {}
        None => _ = offer(play, rule::WIND_GENERATE, id, |slot, _| repeats.contains(&slot)),
    }
}

pub(super) fn trade_for_signature(play: &mut Play, id: Id, answer: Option<Answer>) {
    match answer {
        Some(Answer::Swap { slot, spell, .. }) => swap(play, rule::WIND_SIGNATURE, id, slot, spell),
        Some(_) => {}
        None => _ = offer(play, rule::WIND_SIGNATURE, id, |_, is_signature| is_signature),
    }
}

fn swap(play: &mut Play, rule: RuleId, id: Id, slot: u8, spell: RuleId) {
    let Some(mut wizard) = play.wizard(id) else { return };
    wizard.spells[usize::from(slot)] = spell;
    play.emit(rule, What::Learned { wizard: id, spells: wizard.spells });
}

/// Asks about the swaps that are `allowed`, by their slot and whether they bring the signature.
fn offer(play: &mut Play, rule: RuleId, id: Id, allowed: impl Fn(u8, bool) -> bool) -> Option<()> {
    let (scenario, wizard, unit) = (play.scenario(), play.wizard(id)?, play.any_unit(id)?);
    let (lore, allowed) = (scenario.lores.get(&wizard.lore)?, &allowed);
    let table = play.table();
    let taught = table.influences(&unit, const { Kinds::of(&[ChangeKind::Teaches]) }, |it| {
        matches!(it, Change::Teaches(_))
    });
    let taught = taught
        .iter()
        .filter_map(|it| if let Change::Teaches(it) = it.change { Some(&it.spell) } else { None });
    let spells = lore.all().map(|it| (it, it.id == lore.signature.id));
    let spells: Vec<_> = spells
        .chain(taught.filter(|_| rule == rule::WIND_SIGNATURE).map(|it| (it, true)))
        .collect();
    let swaps = (0..wizard.spells.len() as u8).flat_map(|slot| {
        let new = spells.iter().filter(|it| !wizard.spells.contains(&it.0.id));
        let new = new.filter(move |it| allowed(slot, it.1)).map(|it| it.0);
        new.map(move |spell| Answer::Swap { wizard: id, slot, spell: spell.id.clone() })
    });
    let options = std::iter::once(Answer::Done).chain(swaps).collect();
    let question = match rule == rule::WIND_SIGNATURE {
        true if spells.len() > lore.all().count() => {
            format!(
                "these are the spells of {}. Trade one for the signature, or for one of its people's?",
                unit.name
            )
        }
        true => format!("these are the spells of {}. Trade one for the signature?", unit.name),
        false => format!("{} rolled a spell that the army knows. Exchange it?", unit.name),
    };
    play.offer(&unit, (Topic::Spells, rule), question, options);
    Some(())
}

/// The wizard gains a level, and a spell of their player's choice from their own lore.
pub(super) fn enlighten(play: &mut Play, origin: &Origin, answer: Option<Answer>) {
    let (scenario, id) = (play.scenario(), origin.source.wizard);
    let Some((unit, mut wizard)) = origin.wizard(play).zip(play.wizard(id)) else { return };
    let lore = scenario.lores.get(&wizard.lore).into_iter().flat_map(|lore| lore.all());
    let (new, slot) =
        (lore.filter(|it| !wizard.spells.contains(&it.id)), wizard.spells.len() as u8);
    let options: Vec<_> =
        new.map(|it| Answer::Swap { wizard: unit.id, slot, spell: it.id.clone() }).collect();
    match answer {
        Some(Answer::Swap { spell, .. }) => wizard.spells.push(spell),
        _ if options.is_empty() => {}
        _ => {
            let question = format!("which spell does {} learn?", unit.name);
            return play.offer(&unit, (Topic::Learn, origin.rule()), question, options);
        }
    }
    let (table, level) = (play.table(), HIGHEST_LEVEL.min(wizard.level + 1));
    let selves = table.selves(id);
    for id in table.ids(|unit| selves.contains(&unit.id) && !unit.is_gone()) {
        play.emit(origin.rule(), What::Enlightened { wizard: id, level });
        play.emit(origin.rule(), What::Learned { wizard: id, spells: wizard.spells.clone() });
    }
}
