//! Which spells each wizard knows (WIND-GENERATE, WIND-SIGNATURE).

use super::{course::Step, learning};
use crate::{
    content::{Change, ChangeKind, Purpose, Roster, RuleId, Spell},
    rules::{Answer, Id, Play, Reading, Table, Throw, Topic, What, magic::effects::Origin, rule},
};

/// A bargain with Tzeentch takes a wizard past the usual 4.
const HIGHEST_LEVEL: u8 = 5;

pub(super) fn roll_spells(play: &mut Play, id: Id) {
    let (scenario, table) = (play.scenario(), play.table());
    let Some(unit) = table.any_unit(id).cloned() else { return };
    let fellows = table
        .wizards
        .iter()
        .filter(|it| table.any_unit(it.id).is_some_and(|it| it.army == unit.army));
    let known: Vec<_> = fellows.flat_map(|fellow| fellow.spells.clone()).collect();
    let (mut spells, mut repeats) = (Vec::<RuleId>::new(), Vec::new());
    for (key, count) in table.lores_of(id) {
        let Some(lore) = scenario.lores.get(&key) else { continue };
        let Some(Roster { faces, .. }) = lore.roster(play.magic()) else { continue };
        let throw = Throw::by(&unit, rule::WIND_GENERATE, Purpose::SpellGeneration);
        let dice = throw.basis(&lore.name).roll(play, count.into(), Reading::Faces).dice;
        let rolled: Vec<_> = dice.iter().map(|&face| &faces[usize::from(face) - 1].id).collect();
        for &spell in &rolled {
            let own = spells.contains(spell);
            repeats.extend((own || known.contains(spell)).then_some(spells.len() as u8));
            // A spell rolled twice must be exchanged, so another stands in until the player chooses.
            let mut spare = faces.iter().map(|it| &it.id);
            let spare = spare.find(|it| !rolled.contains(it) && !spells.contains(it));
            spells.push(spare.filter(|_| own).unwrap_or(spell).clone());
        }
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
        None => {
            let table = play.table();
            let swaps = swaps(&table, id, |slot, _, roster| match repeats.contains(&slot) {
                true => [roster.signature].into_iter().chain(roster.faces).collect(),
                false => Vec::new(),
            });
            let question =
                format!("{} rolled a spell that the army knows. Exchange it?", table.name(id));
            offer(play, rule::WIND_GENERATE, id, question, swaps);
        }
    }
}

/// WIND-TAUGHT.
pub(super) fn trade_for_signature(play: &mut Play, id: Id, made: u8, answer: Option<Answer>) {
    let table = play.table();
    match answer {
        Some(Answer::Swap { slot, spell, .. }) => {
            let more = |it: &Change| if let Change::Trades(more) = it { Some(*more) } else { None };
            let more = table.any_unit(id).map(|it| table.values(it, ChangeKind::Trades, more));
            if made < more.into_iter().flatten().fold(0, u8::saturating_add) {
                play.then(Step::Sign { wizard: id, made: made + 1 });
            }
            swap(play, rule::WIND_SIGNATURE, id, slot, spell);
        }
        Some(_) => {}
        None => {
            let taught = table.spells_by(id, ChangeKind::Teaches);
            let swaps = swaps(&table, id, |_, held, roster| {
                match made > 0 && *held == roster.signature.id {
                    true => Vec::new(),
                    false => [roster.signature].into_iter().chain(taught.iter().copied()).collect(),
                }
            });
            let others = if taught.is_empty() { "" } else { ", or for one of its people's" };
            let question = format!(
                "these are the spells of {}. Trade one for the signature{others}?",
                table.name(id)
            );
            offer(play, rule::WIND_SIGNATURE, id, question, swaps);
        }
    }
}

pub(super) fn add_known(play: &mut Play, id: Id) {
    let Some(wizard) = play.wizard(id).filter(|it| it.level > 0) else { return };
    let known = play.table().spells_by(id, ChangeKind::Knows).into_iter().map(|it| it.id.clone());
    let spells = wizard.spells.into_iter().chain(known).collect();
    learning::teach(play, id, rule::WIND_TAUGHT, spells);
}

fn swap(play: &mut Play, rule: RuleId, id: Id, slot: u8, spell: RuleId) {
    let Some(mut wizard) = play.wizard(id) else { return };
    wizard.spells[usize::from(slot)] = spell;
    play.emit(rule, What::Learned { wizard: id, spells: wizard.spells });
}

/// Each new spell that `instead` allows, given a slot, the spell in it and that spell's lore.
fn swaps<'a>(
    table: &Table<'a>,
    id: Id,
    instead: impl Fn(u8, &RuleId, &Roster<'a>) -> Vec<&'a Spell>,
) -> Vec<Answer> {
    let known = table.wizard(id).map_or(&[][..], |wizard| &wizard.spells);
    let lores =
        table.lores_of(id).into_iter().filter_map(|(key, _)| table.scenario.lores.get(&key));
    let rosters: Vec<_> = lores.filter_map(|lore| lore.roster(table.magic())).collect();
    let slots = known.iter().zip(0..).filter_map(|(held, slot)| {
        let has = |it: &&Roster| it.faces.iter().chain([&it.signature]).any(|it| it.id == *held);
        Some((slot, instead(slot, held, rosters.iter().find(has).or(rosters.first())?)))
    });
    let swaps = slots.flat_map(|(slot, spells)| {
        let new = spells.into_iter().filter(|it| !known.contains(&it.id));
        new.map(move |spell| Answer::Swap { wizard: id, slot, spell: spell.id.clone() })
    });
    swaps.collect()
}

fn offer(play: &mut Play, rule: RuleId, id: Id, question: String, swaps: Vec<Answer>) {
    let options = std::iter::once(Answer::Done).chain(swaps).collect();
    if let Some(unit) = play.any_unit(id) {
        play.offer(&unit, (Topic::Spells, rule), question, options);
    }
}

/// The wizard gains a level, and a spell of their player's choice from their own lore.
pub(super) fn enlighten(play: &mut Play, origin: &Origin, answer: Option<Answer>) {
    let (scenario, id) = (play.scenario(), origin.source.wizard);
    let Some((unit, mut wizard)) = origin.wizard(play).zip(play.wizard(id)) else { return };
    let lore = scenario
        .lores
        .get(&wizard.lore)
        .into_iter()
        .flat_map(|lore| lore.under(scenario.terms.magic));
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
