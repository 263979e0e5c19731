//! Casting a spell (WIND-ROLL, WIND-MISHAP, WIND-FORCE, WIND-RESOLVE).

use super::Step;
use crate::{
    content::{Change, HouseRule, Moment, Purpose, Range, Special, Spell, SpellKind},
    rules::{
        Cast, CastOutcome, Casting, Deed, Goal, Id, Modifier, Play, Reading, Source, Table, Threat,
        Throw, Unit, What,
        magic::{
            effects::{self, Origin, USUAL_RANGE},
            lasting,
        },
        panic, rule,
    },
};

/// All that is added to a casting roll.
pub fn casting_modifiers(table: &Table, cast: &Cast) -> Vec<Modifier> {
    let Some((unit, wizard)) = table.unit(cast.wizard).zip(table.wizard(cast.wizard)) else {
        return Vec::new();
    };
    let counters =
        table.scenario.spell(&cast.spell).is_some_and(|it| it.kind == SpellKind::Counterspell);
    let target = cast.aim.unit().and_then(|id| table.unit(id));
    let target = target.filter(|target| target.is_enemy_of(unit) && !counters);
    let resisted = target.map_or(0, |target| -i16::from(resistance(table, target)));
    let mut modifiers = vec![
        Modifier::new(wizard.level, "Wizard level", rule::WIND_ROLL),
        Modifier::new(cast.points, "Channelling Points", rule::WIND_ROLL),
        Modifier::new(resisted, "Magic Resistance", rule::SR_MAGIC_RESIST),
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

fn resistance(table: &Table, unit: &Unit) -> u8 {
    let specials = table.party(unit).flat_map(|member| table.specials(member));
    let values = specials.map(|special| match special {
        Special::MagicResistance(by) => by,
        _ => 0,
    });
    values.max().unwrap_or(0)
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

pub(super) fn roll(play: &mut Play, throw: Throw, casting: Casting) -> CastOutcome {
    let judge = |dice: &[u8]| outcome(dice, casting.bonus, casting.value);
    let goal = Goal::AtLeast(casting.value.into());
    judge(&throw.test(play, (2, Reading::Sum), goal, |roll| judge(&roll.dice).succeeds()).dice)
}

fn longest_range(spell: &Spell) -> f64 {
    let ranges = spell.tiers.iter().filter_map(|tier| match tier.range {
        Range::Inches(inches) => Some(inches),
        Range::Caster | Range::Combat => None,
    });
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
    let rule = if against.is_some() { rule::WIND_COUNTER } else { rule::WIND_DECLARE };
    play.emit(rule, What::CastDeclared(cast.clone()));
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
    panic::brace_for_magic(play);
    effects::queue(play, &origin, &tier.effects);
    true
}

pub(super) fn after_casting(play: &mut Play, wizard: Id, newest: u16) {
    lasting::mark_where(play, Moment::AfterCasting, |it| {
        it.source.wizard == wizard && it.id.0 < newest
    });
}
