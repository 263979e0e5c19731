//! Striking blows, from the highest Initiative down (COMBAT-ORDER, COMBAT-HIT).

use super::{
    Blow, Step,
    attacks::{blows, initiative},
    fighters::fighters,
};
use crate::{
    content::{Purpose, Special, Stat},
    rules::{
        Answer, Id, Modifier, Play, Table, Throw, Topic, Unit, What,
        damage::{Hits, strike},
        rule,
    },
};

/// CHAR-MELEE.
pub(super) fn offer_characters(play: &mut Play, id: Id) {
    let Some(unit) = play.unit(id) else { return };
    let table = play.table();
    let fighters = fighters(&table, &unit);
    let enemies = unit.contacts.iter().filter_map(|contact| table.unit(contact.enemy));
    let characters = enemies.flat_map(|enemy| table.party(enemy).skip(1));
    let touched = characters
        .filter(|it| fighters.iter().any(|fighter| fighter.base.touches(&it.footprint())));
    let options =
        std::iter::once(Answer::Done).chain(touched.map(|it| Answer::SingleOut(it.id))).collect();
    let question = format!("{} can reach an enemy character. Whom do they strike?", unit.name);
    play.offer(&unit, (Topic::SingleOut, rule::CHAR_MELEE), question, options);
}

fn all_blows(table: &Table, melee: &[Id]) -> Vec<Blow> {
    let units = table.bodies().filter(|unit| melee.contains(&unit.id));
    units.flat_map(|unit| blows(table, unit)).collect()
}

pub(super) fn count_down(play: &mut Play, melee: Vec<Id>, from: u8) {
    let table = play.table();
    let wizards =
        melee.iter().filter(|&&id| table.wizard(id).is_some()).filter_map(|&id| table.unit(id));
    let when = |unit: &Unit| {
        initiative(&table, unit, table.stat(unit, Stat::I), Some(unit.deeds.round.weapon))
    };
    let wizards: Vec<_> = wizards.map(|unit| (unit.id, when(unit))).collect();
    let steps = all_blows(&table, &melee).into_iter().map(|blow| blow.initiative);
    let next = steps.chain(wizards.iter().map(|it| it.1)).filter(|&step| step <= from).max();
    let Some(initiative) = next else { return };
    for (wizard, _) in wizards.into_iter().filter(|it| it.1 == initiative) {
        play.then(Step::Assail(wizard));
    }
    play.then(Step::Strike { melee: melee.clone(), initiative });
    play.then(Step::Count { melee, initiative: initiative - 1 });
}

/// Equal Initiatives strike together, so every attack is counted before any is rolled.
pub(super) fn strike_at(play: &mut Play, melee: &[Id], initiative: u8) {
    let due =
        all_blows(&play.table(), melee).into_iter().filter(|blow| blow.initiative == initiative);
    let due: Vec<_> = due.filter_map(|blow| Some((play.unit(blow.unit)?, blow))).collect();
    for (striker, blow) in due {
        land(play, &striker, &blow);
    }
}

fn land(play: &mut Play, striker: &Unit, blow: &Blow) {
    let Some(target) = play.unit(blow.target) else { return };
    let (by, attacks, initiative) = (blow.by.clone(), blow.attacks, blow.initiative);
    play.emit(
        rule::COMBAT_ORDER,
        What::Struck { unit: blow.unit, target: target.id, by, attacks, initiative },
    );
    let guard = play.table().stat(&target, Stat::WS);
    let fear = blow.afraid.then(|| Modifier::new(-1_i16, "Fear", rule::SR_FEAR));
    let throw = Throw::by(striker, rule::COMBAT_HIT, Purpose::ToHit)
        .basis(format!("Weapon Skill {} against {guard}", blow.skill))
        .given(fear.as_slice());
    let first = throw.clone().each(play, attacks, blow.needs(guard));
    let misses = if blow.hateful { attacks - first.count() } else { 0 };
    let second = throw.again(rule::SR_HATRED).each(play, misses, blow.needs(guard));
    let poisonous = blow.harm.rules.contains(&Special::PoisonedAttacks);
    let hits = Hits {
        count: first.count() + second.count(),
        poisoned: if poisonous { first.showing(6) + second.showing(6) } else { 0 },
        harm: &blow.harm,
        by: Some(striker),
        melee: true,
    };
    strike(play, target.id, &hits);
}
