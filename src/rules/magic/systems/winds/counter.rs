//! Each enemy wizard's chance to counter a spell (WIND-COUNTER, WIND-REMAINS-COUNTER).

use super::{Step, compel};
use crate::{
    content::{RuleId, Side},
    rules::{
        Aim, Answer, Ask, Id, Play, Table, Threat,
        magic::{self, Occasion, counterspell::is_live, release::Attempt, scroll},
        rule,
    },
};

/// Offers the chance to counter a spell that remains in play.
pub(super) fn contest(play: &mut Play, effect: Id) {
    let table = play.table();
    let Some(source) = table.lasting(effect).map(|lasting| &lasting.source) else { return };
    let Some((wizard, casting)) = table.presence(source.wizard).zip(source.casting) else { return };
    let aim =
        table.template(effect).map_or(Aim::Unit(wizard.id), |it| Aim::Template(it.form.clone()));
    let threat = Threat {
        wizard: wizard.id,
        spell: source.rule.clone(),
        aim,
        casting,
        in_play: Some(effect),
    };
    let threat = threat.current(&table);
    threaten(&mut play.begin(threat.contest()), threat);
}

pub(super) fn threaten(play: &mut Play, threat: Threat) {
    compel(play, Occasion::Counter(&threat), None);
    play.then(Step::Counter { threat: Box::new(threat), tried: Vec::new() });
}

/// The next side that can answer a threat, and its wizards who have not had their chance.
fn opposition(table: &Table, threat: &Threat, tried: &[Id]) -> Option<(Side, Vec<Id>)> {
    let caster = table.unit(threat.wizard).filter(|_| is_live(table, threat))?;
    let sides = [Side::Red, Side::Blue, Side::Neutral].into_iter().filter(|&it| it != caster.side);
    let able = |side| {
        let can_answer = |id| {
            magic::casts(table, id, Occasion::Counter(threat)).next().is_some()
                || scroll::check_scroll(table, id, threat).is_ok()
        };
        (side, table.ids(|it| it.side == side && !tried.contains(&it.id) && can_answer(it.id)))
    };
    sides.map(able).find(|(_, wizards)| !wizards.is_empty())
}

pub(super) fn counter(play: &mut Play, threat: Threat, mut tried: Vec<Id>, answer: Option<Answer>) {
    let table = play.table();
    let threat = threat.current(&table);
    let Some((side, wizards)) = opposition(&table, &threat, &tried) else { return };
    match answer {
        None => {
            let (rule, news) = news_of(&table, &threat);
            let question = format!("{news}. Counter it?");
            return play.ask(side, rule, question, Ask::Counter { threat, wizards });
        }
        Some(Answer::Cast(cast)) => {
            tried.extend(table.selves(cast.wizard));
            Attempt { cast, against: Some(threat.clone()), player: side }.make(play);
        }
        Some(Answer::ReadScroll(reader)) => {
            tried.extend(table.selves(reader));
            scroll::read(play, reader, &threat);
        }
        Some(_) => tried.extend(wizards),
    }
    play.then(Step::Counter { threat: Box::new(threat), tried });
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
