//! Casting and countering (WIND-ROLL, WIND-MISHAP, WIND-FORCE, WIND-COUNTER, WIND-RESOLVE).

use super::Step;
use crate::{
    content::{Change, HouseRule, Moment, Purpose, Range, Special, Spell, SpellKind},
    rules::{
        Aim, Answer, Ask, Bearers, Cast, CastOutcome, Casting, Deed, Goal, Id, Modifier, Play,
        Reading, Source, Table, Threat, Throw, What,
        magic::{
            self, Occasion,
            effects::{self, Origin, USUAL_RANGE},
            lasting,
        },
        rule,
    },
};

/// All that is added to a casting roll.
pub fn casting_modifiers(table: &Table, cast: &Cast) -> Vec<Modifier> {
    let Some((unit, wizard)) = table.unit(cast.wizard).zip(table.wizard(cast.wizard)) else {
        return Vec::new();
    };
    let counters =
        table.scenario.spell(&cast.spell).is_some_and(|it| it.kind == SpellKind::Counterspell);
    let target = cast
        .aim
        .unit()
        .and_then(|id| table.unit(id))
        .filter(|it| it.is_enemy_of(unit) && !counters);
    let specials =
        target.into_iter().flat_map(|it| table.party(it)).flat_map(|it| table.specials(it));
    let resistance = specials
        .filter_map(|it| if let Special::MagicResistance(by) = it { Some(by) } else { None });
    let mut modifiers = vec![
        Modifier::new(wizard.level, "Wizard level", rule::WIND_ROLL),
        Modifier::new(cast.points, "Channelling Points", rule::WIND_ROLL),
        Modifier::new(
            -i16::from(resistance.max().unwrap_or(0)),
            "Magic Resistance",
            rule::SR_MAGIC_RESIST,
        ),
    ];
    for effect in table.effects_on(unit) {
        for change in &effect.changes {
            if let Change::Casting(by) = change {
                modifiers.push(Modifier::new(*by, &effect.source.name, effect.source.rule.clone()));
            }
        }
    }
    modifiers.retain(|modifier| modifier.value != 0);
    modifiers
}

pub fn outcome(dice: &[u8], bonus: i16, value: u8) -> CastOutcome {
    match Reading::Sum.read(dice) {
        2 => CastOutcome::Mishap,
        12 => CastOutcome::IrresistibleForce,
        total if total + bonus >= value.into() => CastOutcome::Cast,
        _ => CastOutcome::Failed,
    }
}

impl CastOutcome {
    pub fn succeeds(self) -> bool {
        matches!(self, Self::Cast | Self::IrresistibleForce)
    }
}

fn roll(play: &mut Play, throw: Throw, casting: Casting) -> CastOutcome {
    let judge = |dice: &[u8]| outcome(dice, casting.bonus, casting.value);
    let goal = Goal::AtLeast(casting.value.into());
    judge(&throw.test(play, (2, Reading::Sum), goal, |roll| judge(&roll.dice).succeeds()).dice)
}

fn longest_range(spell: &Spell) -> f64 {
    let ranges = spell
        .tiers
        .iter()
        .filter_map(|it| if let Range::Inches(inches) = it.range { Some(inches) } else { None });
    ranges.reduce(f64::max).unwrap_or(USUAL_RANGE)
}

pub(in crate::rules) fn attempt(play: &mut Play, cast: Cast, against: Option<Box<Threat>>) {
    let scenario = play.scenario();
    let Some((unit, spell)) = play.unit(cast.wizard).zip(scenario.spell(&cast.spell)) else {
        return;
    };
    let Some(tier) = spell.tier(cast.tier) else { return };
    let (wizard, modifiers) = (unit.id, casting_modifiers(&play.table(), &cast));
    let casting = Casting { tier: cast.tier, value: tier.value, bonus: Modifier::sum(&modifiers) };
    play.note_effort(wizard, |efforts| efforts.attempted.push(spell.id.clone()));
    if let Some(target) = cast.aim.unit().filter(|_| spell.kind == SpellKind::Conveyance) {
        play.note(target, |deeds| deeds.mark(Deed::Conveyed));
    }
    play.emit(
        if against.is_some() { rule::WIND_COUNTER } else { rule::WIND_DECLARE },
        What::CastDeclared(cast.clone()),
    );
    let throw = Throw::by(&unit, rule::WIND_ROLL, Purpose::Casting)
        .basis(format!("{}, tier {}", spell.name, cast.tier));
    let outcome = roll(play, throw.adding(&modifiers), casting);
    let (rule, miscasts) = match outcome {
        CastOutcome::Mishap => (rule::WIND_MISHAP, true),
        CastOutcome::IrresistibleForce => (rule::WIND_FORCE, !scenario.plays(HouseRule::SafeForce)),
        CastOutcome::Cast | CastOutcome::Failed => (rule::WIND_ROLL, false),
    };
    play.emit(rule, What::CastDecided { wizard, spell: spell.id.clone(), outcome });
    if miscasts {
        play.then(Step::Miscast { wizard, range: longest_range(spell) });
    }
    if outcome == CastOutcome::Cast && against.is_none() {
        let threat =
            Threat { wizard, spell: spell.id.clone(), aim: cast.aim, casting, in_play: None };
        play.then(Step::Counter { threat: Box::new(threat), tried: Vec::new() });
    }
    if outcome.succeeds() {
        play.then(Step::Release { cast, casting, against, newest: play.status().next_id });
    }
}

/// Returns whether the spell took effect.
pub(super) fn release(
    play: &mut Play,
    cast: Cast,
    casting: Casting,
    threat: Option<Threat>,
) -> bool {
    let scenario = play.scenario();
    let foiled = play.wizard(cast.wizard).is_some_and(|wizard| wizard.efforts.foiled);
    play.note_effort(cast.wizard, |efforts| efforts.foiled = false);
    let Some((unit, spell)) = play.unit(cast.wizard).zip(scenario.spell(&cast.spell)) else {
        return false;
    };
    let Some(tier) = spell.tier(cast.tier).filter(|_| !foiled) else { return false };
    let source = Source {
        rule: spell.id.clone(),
        name: spell.name.clone(),
        text: tier.text.clone(),
        wizard: unit.id,
        side: unit.side,
        wind: spell.wind(),
        casting: Some(casting),
    };
    let origin =
        Origin { threat, range: longest_range(spell), ..Origin::new(source, Some(cast.aim)) };
    play.emit(spell.id.clone(), What::SpellReleased(cast));
    effects::queue(play, &origin, &tier.effects);
    true
}

pub(super) fn after_casting(play: &mut Play, wizard: Id, newest: u16) {
    lasting::mark_where(play, Moment::AfterCasting, |it| {
        it.source.wizard == wizard && it.id.0 < newest
    });
}

/// WIND-REMAINS-COUNTER.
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
        None => {
            let table = play.table();
            let Some((caster, wizard)) = table.unit(threat.wizard).zip(table.wizard(threat.wizard))
            else {
                return;
            };
            if wizard.efforts.foiled || threat.in_play.is_some_and(|id| table.lasting(id).is_none())
            {
                return;
            }
            let side = caster.side.opponent();
            let mut wizards = magic::casters(&table, side, Occasion::Counter(&threat));
            wizards.retain(|wizard| !tried.contains(wizard));
            let spell = table.scenario.spell(&threat.spell).map_or("a spell", |spell| &spell.name);
            let (rule, question) = match (threat.in_play, threat.aim.unit()) {
                (Some(_), _) => {
                    (rule::WIND_REMAINS_COUNTER, format!("{spell} remains in play. Counter it?"))
                }
                (None, Some(target)) => (
                    rule::WIND_COUNTER,
                    format!(
                        "{} has cast {spell} on {}. Counter it?",
                        caster.name,
                        table.name(target)
                    ),
                ),
                (None, None) => {
                    (rule::WIND_COUNTER, format!("{} has cast {spell}. Counter it?", caster.name))
                }
            };
            play.ask(side, rule, question, Ask::Counter { threat: *threat, wizards });
        }
    }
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
