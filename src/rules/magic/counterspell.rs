//! What a counterspell may answer, and what it does (WIND-COUNTER).

use super::{effects::Origin, opposition, targets::Aiming};
use crate::{
    content::{Effect, HouseRule, Misdirection, Purpose},
    rules::{
        Aim, Answer, Formula, Id, Legal, Modifier, Play, Table, Threat, Throw, Topic, Unit, What,
        ensure, refusal, rule,
    },
};

impl Threat {
    pub fn formula(&self) -> Formula {
        Formula { spell: self.spell.clone(), tier: self.casting.tier, aspect: self.casting.aspect }
    }

    /// As it stands now, since a counterspell may have turned it.
    pub(super) fn current(self, table: &Table) -> Self {
        let turned = match self.in_play {
            Some(effect) => table.lasting(effect).and_then(|it| it.units().first().copied()),
            None => table.wizard(self.wizard).and_then(|wizard| wizard.efforts.redirected),
        };
        Self { aim: turned.map_or(self.aim, Aim::Unit), ..self }
    }
}

/// Whether there is still a spell to counter.
pub(super) fn is_live(table: &Table, threat: &Threat) -> bool {
    table.unit(threat.wizard).is_some()
        && match threat.in_play {
            Some(effect) => table.lasting(effect).is_some(),
            None => table.wizard(threat.wizard).is_some_and(|wizard| !wizard.efforts.foiled),
        }
}

/// The house rule `CounterOnlyWhenTargeted`.
pub(super) fn check_triggered(table: &Table, wizard: &Unit, threat: &Threat) -> Legal {
    let hostile = table.any_unit(threat.wizard).is_some_and(|caster| caster.is_enemy_of(wizard));
    ensure(hostile, rule::WIND_COUNTER, "It answers an enemy spell")?;
    let at_us =
        threat.aim.unit().is_some_and(|id| id == wizard.id || Some(id) == wizard.company.host);
    let picky =
        table.scenario.plays(HouseRule::CounterOnlyWhenTargeted) && threat.in_play.is_none();
    ensure(
        at_us || !picky,
        rule::WIND_COUNTER,
        "The spell is not aimed at this wizard or their unit",
    )
}

pub(super) fn check_counter(counter: Aiming, threat: &Threat) -> Legal {
    let (table, base, range) = (counter.table, counter.wizard.footprint(), counter.range());
    check_triggered(table, counter.wizard, threat)?;
    let target = match &threat.aim {
        Aim::Unit(id) => Vec::from_iter(table.unit(*id).map(Unit::footprint)),
        Aim::Template(form) => form.shapes(),
    };
    let mut marks = table.unit(threat.wizard).map(Unit::footprint).into_iter().chain(target);
    let near = marks.any(|mark| base.within(range, &mark));
    ensure(near, rule::WIND_COUNTER, "Both the caster and the target are out of range")?;
    let redirects = counter.tier.effects.iter().any(|it| matches!(it, Effect::Redirect(_)));
    match Aiming::new(table, threat.wizard, &threat.formula()).filter(|_| redirects) {
        Some(spell) if spell.tier.is_targetless() => {
            Err(refusal(rule::WIND_EDGE_SELF, "A spell on its own wizard keeps its target"))
        }
        Some(spell) if !spell.takes_a_unit() => {
            Err(refusal(counter.spell.id.clone(), "It works only on a spell with a target unit"))
        }
        _ => Ok(()),
    }
}

/// The countered wizard rolls again. The first roll succeeded, so only this one can be the lower.
pub(super) fn dispel(play: &mut Play, origin: &Origin) {
    let Some(threat) = origin.threat.as_ref().filter(|it| is_live(&play.table(), it)) else {
        return;
    };
    let Some(caster) = play.unit(threat.wizard) else { return };
    let throw = Throw::by(&caster, origin.rule(), Purpose::Dispel)
        .basis("The casting roll again: the lower result stands")
        .adding(&[Modifier::new(threat.casting.bonus, "As when it was cast", origin.rule())]);
    if play.magic().holds_again(play, throw, threat.casting) {
        return play.tell(origin.rule(), caster.id, "holds the spell together");
    }
    opposition::foil(play, origin.rule(), threat);
}

/// The other valid targets of a spell that are within a counterspell's range.
pub fn diversions(
    table: &Table,
    threat: &Threat,
    counter: &Unit,
    range: f64,
    how: Misdirection,
) -> Vec<Id> {
    let Some(spell) = Aiming::new(table, threat.wizard, &threat.formula()) else {
        return Vec::new();
    };
    let spell = Aiming { wild: how == Misdirection::ByCounterFreely, ..spell };
    let others = table.bodies().filter(|unit| {
        Some(unit.id) != threat.aim.unit()
            && counter.footprint().within(range, &unit.footprint())
            && spell.check_target(unit).is_ok()
    });
    others.map(|unit| unit.id).collect()
}

/// The countered spell takes another target.
pub(super) fn redirect(
    play: &mut Play,
    origin: &Origin,
    how: Misdirection,
    answer: Option<Answer>,
) {
    let table = play.table();
    let Some(threat) = origin.threat.clone().filter(|it| is_live(&table, it)) else { return };
    let threat = threat.current(&table);
    let Some((caster, counter)) = play.unit(threat.wizard).zip(origin.wizard(play)) else { return };
    let name = table.scenario.spell(&threat.spell).map(|it| it.name.clone()).unwrap_or_default();
    if let Some(Answer::Pick(to)) = answer {
        play.tell(origin.rule(), to, format!("{name} is turned on it"));
        return match threat.in_play {
            Some(effect) => play.emit(origin.rule(), What::EffectMoved { effect, to }),
            None => play.note_effort(caster.id, |efforts| efforts.redirected = Some(to)),
        };
    }
    let others = diversions(&table, &threat, &counter, origin.reach.range, how);
    let options: Vec<_> = others.into_iter().map(Answer::Pick).collect();
    if options.is_empty() {
        return play.tell(origin.rule(), caster.id, "has no other target, so the first stands");
    }
    let side = if how == Misdirection::ByCaster { caster.player } else { origin.player };
    let question = format!("{name} is turned aside. On whom does it fall?");
    play.offer_to(side, &caster, (Topic::Retarget, origin.rule()), question, options);
}
