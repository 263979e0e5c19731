//! Counterspells (WIND-COUNTER, WIND-REMAINS-COUNTER).

use super::{
    Step,
    cast::{attempt, roll},
};
use crate::{
    content::{Purpose, RuleId},
    rules::{
        Aim, Answer, Ask, Bearers, Id, Modifier, Play, Table, Threat, Throw, What,
        magic::{self, Occasion, effects::Origin, lasting},
        rule,
    },
};

/// Offers the chance to counter a spell that remains in play.
pub(super) fn contest(play: &mut Play, effect: Id) {
    let table = play.table();
    let Some(lasting) = table.lasting(effect) else { return };
    let (source, Some(casting)) = (&lasting.source, lasting.source.casting) else { return };
    let aim = match (table.template(effect), &lasting.on) {
        (Some(template), _) => Aim::Template(template.form),
        (None, Bearers::Units(units)) => Aim::Unit(units.first().copied().unwrap_or(source.wizard)),
        _ => Aim::Unit(source.wizard),
    };
    let threat = Threat {
        wizard: source.wizard,
        spell: source.rule.clone(),
        aim,
        casting,
        in_play: Some(effect),
    };
    play.then(Step::Counter { threat: Box::new(threat), tried: Vec::new() });
}

pub(super) fn counter(
    play: &mut Play,
    threat: Box<Threat>,
    mut tried: Vec<Id>,
    answer: Option<Answer>,
) {
    match answer {
        Some(Answer::Cast(cast)) => {
            tried.push(cast.wizard);
            attempt(play, cast, Some(threat.clone()));
            play.then(Step::Counter { threat, tried });
        }
        Some(_) => {}
        None => offer(play, *threat, &tried),
    }
}

fn offer(play: &mut Play, threat: Threat, tried: &[Id]) {
    let table = play.table();
    let Some((caster, wizard)) = table.unit(threat.wizard).zip(table.wizard(threat.wizard)) else {
        return;
    };
    if wizard.efforts.foiled || threat.in_play.is_some_and(|id| table.lasting(id).is_none()) {
        return;
    }
    let side = caster.side.opponent();
    let mut wizards = magic::casters(&table, side, Occasion::Counter(&threat));
    wizards.retain(|wizard| !tried.contains(wizard));
    let (rule, news) = news_of(&table, &threat);
    play.ask(side, rule, format!("{news}. Counter it?"), Ask::Counter { threat, wizards });
}

fn news_of(table: &Table, threat: &Threat) -> (RuleId, String) {
    let spell = table.scenario.spell(&threat.spell).map_or("a spell", |spell| &spell.name);
    if threat.in_play.is_some() {
        return (rule::WIND_REMAINS_COUNTER, format!("{spell} remains in play"));
    }
    let target = threat.aim.unit().filter(|&target| target != threat.wizard);
    let on = target.map(|target| format!(" on {}", table.name(target))).unwrap_or_default();
    (rule::WIND_COUNTER, format!("{} has cast {spell}{on}", table.name(threat.wizard)))
}

/// The countered wizard rolls again. The first roll succeeded, so only this one can be the lower.
pub(in crate::rules) fn dispel(play: &mut Play, origin: &Origin) {
    let Some(threat) = &origin.threat else { return };
    let Some(caster) = play.unit(threat.wizard) else { return };
    let rule = origin.source.rule.clone();
    let throw = Throw::by(&caster, rule.clone(), Purpose::Dispel)
        .basis("The casting roll again: the lower result stands")
        .adding(&[Modifier::new(threat.casting.bonus, "As when it was cast", rule.clone())]);
    if roll(play, throw, threat.casting).succeeds() {
        return play.tell(rule, caster.id, "holds the spell together");
    }
    play.emit(rule.clone(), What::Countered { wizard: threat.wizard, spell: threat.spell.clone() });
    match threat.in_play {
        Some(effect) => lasting::end(play, rule, effect),
        None => play.note_effort(threat.wizard, |efforts| efforts.foiled = true),
    }
}
