//! Single combat (CHALLENGE-ISSUE, CHALLENGE-FIGHT).

use super::{Step, fighters::fighting_rank, stations::send};
use crate::{
    content::{Allowed, Cue, Forbidden, Officer, Side},
    geometry::Face,
    rules::{
        Action, ActionKind, Answer, Clash, Condition, Guest, Id, Play, Table, Topic, Unit, What,
        ability, rule,
    },
};

/// The characters and the champion in a unit's fighting rank.
fn heroes(table: &Table, unit: &Unit) -> Vec<Id> {
    let rank = fighting_rank(table, unit);
    let has_a_trooper =
        rank.contains(&None) && (unit.formation.models > 1 || unit.wounds.hurt == 0);
    let volunteers = has_a_trooper
        && !unit.has_officer(Officer::Champion)
        && unit.conditions.hides_from.is_none()
        && table.can(unit, Allowed::Challenge);
    rank.into_iter().flatten().chain(volunteers.then_some(unit.id)).collect()
}

/// A regiment with no champion puts a trooper forward.
fn step_up(play: &mut Play, id: Id) {
    if play.unit(id).is_some_and(|it| !it.profile.character && !it.has_officer(Officer::Champion)) {
        play.set_condition(rule::CHALLENGE_ISSUE, id, Condition::StandIn(true));
    }
}

/// Those who could take up a challenge from this one.
fn rivals(table: &Table, challenger: Id) -> Vec<Id> {
    let contacts =
        table.unit(challenger).into_iter().flat_map(|it| &table.body(it).engagement.contacts);
    contacts
        .filter_map(|contact| table.unit(contact.enemy))
        .flat_map(|enemy| heroes(table, enemy))
        .collect()
}

/// Each of `sides` in turn may issue the melee's one challenge.
pub(super) fn issue(play: &mut Play, melee: Vec<Id>, sides: &[Side], answer: Option<Answer>) {
    let table = play.table();
    let Some((&side, rest)) =
        sides.split_first().filter(|_| melee.iter().all(|&id| table.status.rival(id).is_none()))
    else {
        return;
    };
    match answer {
        Some(Answer::Nominate(challenger)) => {
            let play = &mut *play
                .begin(Action::new(ActionKind::Challenge, rule::CHALLENGE_ISSUE).by(challenger));
            play.emit(rule::CHALLENGE_ISSUE, What::Challenged { challenger });
            play.then(Step::Accept(challenger));
        }
        Some(_) => play.then(Step::Challenge { melee, sides: rest.to_vec() }),
        None => {
            let units: Vec<_> =
                table.bodies_of(side).filter(|unit| melee.contains(&unit.id)).collect();
            let able = units
                .iter()
                .flat_map(|unit| heroes(&table, unit))
                .filter(|&id| !rivals(&table, id).is_empty())
                .filter(|&id| !is_barred(&table, id, None, Forbidden::IssueChallenge));
            let able: Vec<_> = able.collect();
            let mut bound = able.clone();
            bound.retain(|&id| is_barred(&table, id, None, Forbidden::KeepSilent));
            let silence = bound.is_empty().then_some(Answer::Done);
            let heroes = if bound.is_empty() { able } else { bound };
            let options =
                silence.into_iter().chain(heroes.into_iter().map(Answer::Nominate)).collect();
            match units.first().copied().cloned() {
                Some(unit) => play.offer(
                    &unit,
                    (Topic::Challenge, rule::CHALLENGE_ISSUE),
                    "issue a challenge?",
                    options,
                ),
                None => play.then(Step::Challenge { melee, sides: rest.to_vec() }),
            }
        }
    }
}

fn is_barred(table: &Table, hero: Id, rival: Option<Id>, deed: Forbidden) -> bool {
    table.unit(hero).is_some_and(|hero| match rival.and_then(|id| table.unit(id)) {
        Some(rival) => table.during(&Clash::between(rival, hero)).cannot(hero, deed),
        None => table.cannot(hero, deed),
    })
}

fn has_nowhere_to_hide(table: &Table, id: Id) -> bool {
    table.unit(id).map(|unit| table.body(unit)).is_none_or(|body| {
        let surrounded =
            Face::ALL.iter().all(|&face| body.engagement.contacts.iter().any(|it| it.face == face));
        surrounded || (body.formation.models == 1 && body.company.guests.is_empty())
    })
}

pub(super) fn accept(play: &mut Play, challenger: Id, answer: Option<Answer>) {
    match answer {
        Some(Answer::Nominate(rival)) => {
            step_up(play, challenger);
            step_up(play, rival);
            play.emit(rule::CHALLENGE_FIGHT, What::DuelBegan([challenger, rival]));
            ability::cue(play, Cue::Challenging, challenger, Some(rival));
            ability::cue(play, Cue::Challenging, rival, Some(challenger));
        }
        Some(_) => {
            for coward in rivals(&play.table(), challenger) {
                if play.unit(coward).is_some_and(|it| it.profile.character) {
                    play.set_condition(rule::SR_BLESSED, coward, Condition::Blessed(false));
                }
            }
            play.then(Step::Disgrace(challenger));
        }
        None => {
            let table = play.table();
            let rivals = rivals(&table, challenger);
            let Some(unit) = rivals.first().and_then(|&id| play.unit(id)) else { return };
            let may_refuse = |&id: &Id| {
                !has_nowhere_to_hide(&table, id)
                    && !is_barred(&table, id, Some(challenger), Forbidden::RefuseChallenge)
            };
            let refusal = rivals.iter().all(may_refuse).then_some(Answer::Done);
            let options = rivals.into_iter().map(Answer::Nominate).chain(refusal).collect();
            let question =
                format!("{} issues a challenge. Who takes it up?", table.hero_name(challenger));
            play.offer(&unit, (Topic::Accept, rule::CHALLENGE_ISSUE), question, options);
        }
    }
}

pub(super) fn disgrace(play: &mut Play, challenger: Id, answer: Option<Answer>) {
    let Some(unit) = play.unit(challenger) else { return };
    let coward = match answer {
        Some(Answer::Nominate(coward)) => coward,
        Some(_) => return,
        None => {
            let cowards = rivals(&play.table(), challenger).into_iter().map(Answer::Nominate);
            let question = "the challenge is refused. Who goes to the rear?";
            let options = cowards.chain([Answer::Done]).collect();
            return play.offer(&unit, (Topic::Disgrace, rule::CHALLENGE_ISSUE), question, options);
        }
    };
    let text =
        format!("{} refuses the challenge, and goes to the rear", play.table().hero_name(coward));
    play.emit(rule::CHALLENGE_ISSUE, What::Told { unit: None, text });
    play.set_condition(rule::CHALLENGE_ISSUE, coward, Condition::HidesFrom(Some(challenger)));
    if play.unit(coward).is_some_and(|it| it.company.host.is_some()) {
        send(play, coward, Face::Rear, rule::CHALLENGE_ISSUE);
    }
}

/// Whether two characters or champions are alive, in units that are fighting each other.
fn face_each_other(table: &Table, pair: [Id; 2]) -> bool {
    let body = |id| {
        table
            .unit(id)
            .filter(|it| it.profile.character || it.has_officer(Officer::Champion))
            .map(|it| table.body(it))
    };
    body(pair[0])
        .zip(body(pair[1]))
        .is_some_and(|(one, other)| one.engagement.contacts.iter().any(|it| it.enemy == other.id))
}

/// Between rounds: ends the duels that are over, and brings characters back to the front.
pub(super) fn stand_down(play: &mut Play) {
    for duel in play.status().duels.clone() {
        if !face_each_other(&play.table(), duel) {
            play.emit(rule::CHALLENGE_FIGHT, What::DuelEnded(duel));
        }
    }
    let table = play.table();
    let is_free = |it: &Unit| it.wounds.champion_hurt == 0 && table.status.rival(it.id).is_none();
    for id in table.ids(|it| it.conditions.stand_in && is_free(it)) {
        play.set_condition(rule::CHALLENGE_FIGHT, id, Condition::StandIn(false));
    }
    let table = play.table();
    let forgiven = table.ids(|unit| {
        unit.conditions
            .hides_from
            .is_some_and(|it| unit.is_lone() || !face_each_other(&table, [unit.id, it]))
    });
    let astray = table.bodies().flat_map(|host| {
        let (table, forgiven) = (&table, &forgiven);
        let is_due_back = move |guest: &&Guest| {
            let skulks = table.unit(guest.id).is_some_and(|it| it.conditions.hides_from.is_some());
            let is_fought =
                host.engagement.contacts.iter().any(|contact| contact.face == Face::Rear);
            let has_retired = guest.station == Face::Rear && !skulks && !is_fought;
            !host.is_engaged() || forgiven.contains(&guest.id) || has_retired
        };
        host.company
            .guests
            .iter()
            .filter(|it| it.station != Face::Front)
            .filter(is_due_back)
            .map(|it| it.id)
    });
    for character in astray.collect::<Vec<_>>() {
        send(play, character, Face::Front, rule::CHAR_MELEE);
    }
    for id in forgiven {
        play.set_condition(rule::CHALLENGE_ISSUE, id, Condition::HidesFrom(None));
    }
}
