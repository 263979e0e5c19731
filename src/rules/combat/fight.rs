//! Striking blows, from the highest Initiative down (COMBAT-ORDER, COMBAT-HIT).

use super::{
    Blow, Step,
    attacks::{blows, initiative, notables_base},
    fighters::fighters,
};
use crate::{
    content::{Purpose, Special},
    rules::{
        Answer, Id, Play, Table, Throw, Topic, Unit, What,
        damage::{Hits, Toll, strike},
        magic::{self, Occasion},
        rule,
    },
};

/// COMBAT-TARGET. A unit is asked only if the answer changes whom some model strikes.
pub(super) fn offer_foes(play: &mut Play, id: Id) {
    let Some(unit) = play.unit(id).filter(|unit| unit.contacts.len() > 1) else { return };
    let table = play.table();
    let targets_if_favouring = |enemy: Id| {
        let mut unit = unit.clone();
        unit.deeds.round.favours = Some(enemy);
        fighters(&table, &unit).into_iter().map(|fighter| fighter.enemy).collect::<Vec<_>>()
    };
    let (mut options, mut outcomes) = (Vec::new(), Vec::new());
    for contact in &unit.contacts {
        let targets = targets_if_favouring(contact.enemy);
        if !outcomes.contains(&targets) {
            outcomes.push(targets);
            options.push(Answer::Pick(contact.enemy));
        }
    }
    let question = format!("some of {} can reach two enemies. Which do they strike?", unit.name);
    play.offer(&unit, (Topic::Foe, rule::COMBAT_TARGET), question, options);
}

/// CHAR-MELEE. The troopers and each character in a unit choose for themselves.
pub(super) fn offer_characters(play: &mut Play, id: Id) {
    let Some(member) = play.unit(id) else { return };
    let table = play.table();
    let body = table.body(&member);
    let enemies = body.contacts.iter().filter_map(|contact| table.unit(contact.enemy));
    let notables = enemies
        .flat_map(|enemy| table.party(enemy).filter(|it| it.host.is_some() || it.models > 1))
        .filter(|it| it.temper.skulks_from.is_none() && table.status.rival(it.id).is_none());
    let notables: Vec<_> = notables.filter_map(|it| Some((it.id, notables_base(it)?))).collect();
    if notables.is_empty() {
        return;
    }
    let mut free = fighters(&table, body);
    free.retain(|fighter| {
        let mut chosen =
            notables.iter().filter(|it| member.deeds.round.singles_out.contains(&it.0));
        fighter.rival.is_none()
            && fighter.member(&table, body).is_some_and(|it| it.id == id)
            && !chosen.any(|(_, base)| fighter.base.touches(base))
    });
    let touched = notables.iter().filter(|(_, base)| free.iter().any(|it| it.base.touches(base)));
    let options =
        std::iter::once(Answer::Done).chain(touched.map(|it| Answer::SingleOut(it.0))).collect();
    let question = format!("{} can reach a character or champion. Single one out?", member.name);
    play.offer(&member, (Topic::SingleOut, rule::CHAR_MELEE), question, options);
}

fn all_blows(table: &Table, melee: &[Id]) -> Vec<Blow> {
    let units = table.bodies().filter(|unit| melee.contains(&unit.id));
    units.flat_map(|unit| blows(table, unit)).collect()
}

pub(super) fn count_down(play: &mut Play, melee: Vec<Id>, from: u8) {
    let table = play.table();
    let wizards =
        melee.iter().filter(|&&id| table.wizard(id).is_some()).filter_map(|&id| table.unit(id));
    let wizards = wizards.filter(|wizard| wizard.temper.skulks_from.is_none());
    let when =
        |unit: &Unit| initiative(&table, unit, &unit.profile.stats, Some(unit.deeds.round.weapon));
    let wizards: Vec<_> = wizards.map(|unit| (unit.id, when(unit))).collect();
    let mut blows = all_blows(&table, &melee);
    let steps = blows.iter().map(|blow| blow.initiative);
    let next = steps.chain(wizards.iter().map(|it| it.1)).filter(|&step| step <= from).max();
    let Some(initiative) = next else { return };
    for (wizard, _) in wizards.into_iter().filter(|it| it.1 == initiative) {
        magic::compel(play, Occasion::Combat, Some(wizard));
        play.then(Step::Assail(wizard));
    }
    // Equal Initiatives strike together, so every attack is counted before any spell or roll.
    blows.retain(|blow| blow.initiative == initiative);
    play.then(Step::Strike(blows));
    play.then(Step::Count { melee, initiative: initiative - 1 });
}

pub(super) fn strike_together(play: &mut Play, blows: Vec<Blow>) {
    let table = play.table();
    // A miscast may have carried a wizard off since they were counted.
    let fights = |id| table.unit(id).is_some_and(|unit| table.body(unit).is_engaged());
    let due = blows.into_iter().filter_map(|blow| {
        let striker = table.any_unit(blow.unit)?;
        let reaches = striker.is_gone() || (fights(blow.unit) && fights(blow.target));
        reaches.then(|| (striker.clone(), blow))
    });
    let due: Vec<_> = due.collect();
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
    let throw = Throw::by(striker, rule::COMBAT_HIT, Purpose::ToHit)
        .basis(format!("Weapon Skill {} against {}", blow.skill, blow.guard))
        .given(&blow.modifiers);
    let first = throw.clone().each(play, attacks, blow.needs());
    let misses = if blow.hateful { attacks - first.count() } else { 0 };
    let second = throw.again(rule::SR_HATRED).each(play, misses, blow.needs());
    let poisonous = blow.harm.rules.contains(&Special::PoisonedAttacks);
    let hits = Hits {
        count: first.count() + second.count(),
        poisoned: if poisonous { first.showing(6) + second.showing(6) } else { 0 },
        harm: &blow.harm,
        by: Some(striker),
        melee: true,
        at_champion: blow.at_champion,
    };
    let toll = strike(play, target.id, &hits);
    if play.status().rival(striker.id) == Some(target.id)
        && (blow.at_champion || target.profile.character)
    {
        score_overkill(play, striker.id, toll);
    }
}

/// CHALLENGE-FIGHT.
pub(in crate::rules) fn score_overkill(play: &mut Play, duellist: Id, toll: Toll) {
    play.note(duellist, |deeds| deeds.round.overkill += toll.surplus);
}
