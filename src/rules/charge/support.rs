//! What a detachment does when its regiment is charged (SR-SUPPORTING-ACTION).

use super::{Step, at_once, declare::check_may_charge, has_run, prospect, reaction};
use crate::{
    content::SubPhase,
    rules::{
        Action, ActionKind, Answer, Condition, Deed, Id, Play, Reaction, Table, Topic, Unit, rule,
    },
};

/// Queues the choices of a charged unit's detachments, which follow its own reaction.
pub(super) fn call(play: &mut Play, charged: Id, redirected: bool) {
    let table = play.table();
    let Some(regiment) = table.unit(charged) else { return };
    for unit in table.detachments_of(regiment).map(|it| it.id).collect::<Vec<_>>() {
        play.then(Step::Support { unit, redirected });
    }
}

pub(super) fn choose(play: &mut Play, id: Id, redirected: bool, answer: Option<Answer>) {
    let Some(unit) = play.unit(id) else { return };
    match answer {
        None => offer(play, &unit, redirected),
        Some(Answer::React(fire)) => {
            announce(play, id, "gives supporting fire");
            reaction::react(play, id, fire);
        }
        Some(Answer::Agree) => {
            announce(play, id, "will make a supporting charge");
            play.set_party(rule::SR_SUPPORTING_ACTION, &unit, Condition::DeclaredCharge(true));
        }
        Some(_) => {}
    }
}

fn announce(play: &mut Play, id: Id, deed: &str) {
    let action = Action::new(ActionKind::Reaction, rule::SR_SUPPORTING_ACTION).by(id);
    play.begin(action).tell(rule::SR_SUPPORTING_ACTION, id, deed);
}

fn offer(play: &mut Play, unit: &Unit, redirected: bool) {
    let table = play.table();
    let Some(regiment) = table.regiment_beside(unit).filter(|it| !has_run(it)) else { return };
    let chargers = reaction::chargers(&table, regiment.id);
    let has_acted = unit.conditions.declared_charge || unit.deeds.has(Deed::Shot);
    if chargers.is_empty() || has_acted || has_run(unit) || !reaction::is_free(unit) {
        return;
    }
    let marks =
        chargers.iter().filter(|it| !redirected && reaction::can_shoot_at(&table, unit, it));
    let mut options: Vec<_> =
        marks.map(|charger| Answer::React(Reaction::StandAndShoot(charger.id))).collect();
    // A charge at any other time has no Charge Moves to wait for.
    let may_charge = table.status.clock.sub_phase == SubPhase::DeclareCharges
        && check_may_charge(&table, unit).is_ok();
    let offer = match (options.is_empty(), may_charge) {
        (true, false) => return,
        (true, true) => "charge",
        (false, false) => "shoot",
        (false, true) => "shoot or charge",
    };
    options.extend(may_charge.then_some(Answer::Agree));
    options.push(Answer::Done);
    let question = format!("{} charged. Will {} {offer} in support?", regiment.name, unit.name);
    play.offer(unit, (Topic::Support, rule::SR_SUPPORTING_ACTION), question, options);
}

/// The detachments that have declared a supporting charge.
pub(super) fn pledged(table: &Table) -> Vec<Id> {
    table.ids(|unit| {
        unit.conditions.declared_charge
            && unit.side != table.status.clock.side
            && table.regiment_of(unit).is_some()
    })
}

pub(super) fn charge(play: &mut Play, id: Id, answer: Option<Answer>) {
    if let Some(Answer::Charge { unit, target }) = answer {
        return at_once(play, unit, target);
    }
    let Some(unit) = play.unit(id) else { return };
    let table = play.table();
    let Some(regiment) = table.regiment_of(&unit) else { return };
    let foes = regiment.engagement.contacts.iter().filter_map(|contact| table.unit(contact.enemy));
    let targets = foes.filter(|foe| {
        foe.conditions.declared_charge
            && foe.deeds.charged.is_some()
            && prospect(&table, &unit, foe).is_ok()
    });
    let options: Vec<_> = targets.map(|foe| Answer::Charge { unit: id, target: foe.id }).collect();
    if options.is_empty() {
        return announce(play, id, "has no supporting charge to make");
    }
    let question = format!("which enemy does the supporting charge of {} strike?", unit.name);
    play.offer(&unit, (Topic::Support, rule::SR_SUPPORTING_ACTION), question, options);
}
