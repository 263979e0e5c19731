//! Who may cast what, when, and at whom (WIND-WHO, WIND-TIERS, WIND-TARGET).

use super::channel::check_attuned;
use crate::{
    content::{
        Change, Effect, Era, HouseRule, Range, Requirement, RuleId, Spell, SpellKind, TemplateForm,
        Tier,
    },
    geometry::Shape,
    rules::{
        Aim, Cast, Deed, Form, Id, Legal, Table, Threat, Unit, ensure,
        magic::{Occasion, effects::USUAL_RANGE, template},
        refusal, rule,
    },
};

pub fn tiers(era: Era) -> [u8; 2] {
    if era == Era::Limited { [1, 2] } else { [2, 3] }
}

/// Whether a wizard may attempt a spell now, whatever its target.
pub fn check_spell<'a>(
    table: &Table<'a>,
    id: Id,
    spell: &RuleId,
    tier: u8,
    occasion: Occasion,
) -> Legal<(&'a Spell, &'a Tier)> {
    let (unit, wizard) = check_attuned(table, id)?;
    let known = table.scenario.spell(spell).filter(|_| wizard.spells.contains(spell));
    let spell = known.ok_or(refusal(rule::WIND_GENERATE, "The wizard does not know that spell"))?;
    let allowed = spell.tier(tier).filter(|_| tiers(table.scenario.terms.era).contains(&tier));
    let terms = allowed.ok_or(refusal(rule::WIND_TIERS, "This era does not allow that tier"))?;
    check_timing(spell.kind, occasion)?;
    let fresh = !wizard.efforts.attempted.contains(&spell.id);
    ensure(fresh, rule::WIND_WHO, "It has been attempted this turn")?;
    ensure(!unit.temper.stupefied, rule::SR_STUPIDITY, "The wizard is in a stupor")?;
    let drained = table.changes(unit).any(|change| *change == Change::CannotCast);
    ensure(!drained, rule::WIND_WHO, "The wizard can cast no more this turn")?;
    let free = !table.body(unit).is_engaged()
        || spell.kind == SpellKind::Assailment
        || terms.range == Range::Caster;
    ensure(free, rule::WIND_WHO, "The wizard is in combat")?;
    let marched = occasion == Occasion::Shooting && unit.deeds.has(Deed::Marched);
    ensure(!marched, rule::MOVE_MARCH, "The wizard marched this turn")?;
    if let Occasion::Counter(threat) = occasion {
        let strong_enough = tier >= threat.casting.tier || !terms.effects.contains(&Effect::Dispel);
        let reason = "It works only on a spell of the same or a lower tier";
        ensure(strong_enough, spell.id.clone(), reason)?;
    }
    Ok((spell, terms))
}

fn check_timing(kind: SpellKind, occasion: Occasion) -> Legal {
    let (due, rule) = match kind {
        SpellKind::Enchantment => (Occasion::Conjuration, rule::WIND_ENCHANTMENT),
        SpellKind::Hex => (Occasion::Conjuration, rule::WIND_HEX),
        SpellKind::Conveyance => (Occasion::Moves, rule::WIND_CONVEYANCE),
        SpellKind::MagicMissile => (Occasion::Shooting, rule::WIND_MISSILE),
        SpellKind::Formulation => (Occasion::Shooting, rule::WIND_FORMULATION),
        SpellKind::Assailment => (Occasion::Combat, rule::WIND_ASSAILMENT),
        SpellKind::Counterspell => {
            let threatened = matches!(occasion, Occasion::Counter(_));
            return ensure(threatened, rule::WIND_COUNTER, "It answers an enemy spell");
        }
    };
    let reason = match due {
        Occasion::Conjuration => "It is cast in Conjuration",
        Occasion::Moves => "It is cast in Remaining Moves",
        Occasion::Shooting => "It is cast in the Shooting phase",
        _ => "It is cast in combat",
    };
    ensure(occasion == due, rule, reason)
}

fn range_of(tier: &Tier) -> f64 {
    if let Range::Inches(inches) = tier.range { inches } else { USUAL_RANGE }
}

pub(in crate::rules) fn check_cast(table: &Table, cast: &Cast, occasion: Occasion) -> Legal {
    let (spell, tier) = check_spell(table, cast.wizard, &cast.spell, cast.tier, occasion)?;
    let (unit, wizard) = check_attuned(table, cast.wizard)?;
    let afforded = cast.points <= wizard.points;
    ensure(afforded, rule::WIND_DECLARE, "The wizard has too few points")?;
    match (occasion, cast.aim, tier.template()) {
        (Occasion::Counter(threat), aim, _) => {
            let aimed = aim == Aim::Unit(threat.wizard);
            ensure(aimed, rule::WIND_COUNTER, "It is aimed at the enemy wizard")?;
            let unaided = cast.points == 0 || threat.in_play.is_some();
            ensure(unaided, rule::WIND_COUNTER, "Points help only against a spell in play")?;
            check_counter(table, unit, threat, range_of(tier))
        }
        (_, Aim::Template(form), Some(allowed)) => {
            let centre = Shape::disc(form.shape().centre(), 0.0);
            let near = unit.footprint().within(range_of(tier), &centre);
            ensure(near, rule::WIND_FORMULATION, "Its centre is out of range")?;
            template::check_place(table, form, allowed)
        }
        (_, Aim::Unit(id), None) if tier.range == Range::Caster => {
            ensure(id == unit.id, rule::WIND_TARGET, "The spell targets its own wizard")
        }
        (_, Aim::Unit(id), None) => check_target(table, unit, table.named(id)?, spell, tier),
        _ => Err(refusal(rule::WIND_TARGET, "The spell takes another kind of target")),
    }
}

fn check_target(table: &Table, wizard: &Unit, target: &Unit, spell: &Spell, tier: &Tier) -> Legal {
    ensure(target.host.is_none(), rule::WIND_TARGET, "Aim at the unit, not a character in it")?;
    if matches!(spell.kind, SpellKind::Enchantment | SpellKind::Conveyance) {
        ensure(!target.is_enemy_of(wizard), rule::WIND_TARGET, "It targets a friendly unit")?;
    } else {
        ensure(target.is_enemy_of(wizard), rule::WIND_TARGET, "It targets an enemy unit")?;
    }
    let body = table.body(wizard);
    if tier.range == Range::Combat {
        let fought = body.contacts.iter().any(|contact| contact.enemy == target.id);
        return ensure(fought, rule::WIND_ASSAILMENT, "The wizard is not fighting that unit");
    }
    let tray = target.footprint();
    ensure(!target.is_engaged(), rule::WIND_TARGET, "The target is in combat")?;
    let near = wizard.footprint().within(range_of(tier), &tray);
    ensure(near, rule::WIND_TARGET, "The target is out of range")?;
    let in_arc = body.id == target.id || table.faces(wizard, &tray);
    ensure(in_arc, rule::WIND_TARGET, "The target is outside the vision arc")?;
    for need in &tier.needs {
        let (met, reason) = match need {
            Requirement::HasMoved => (target.deeds.phase.moved, "The target has not moved yet"),
            Requirement::NotFleeing => (!target.fleeing, "The target is fleeing"),
        };
        ensure(met, spell.id.clone(), reason)?;
    }
    let conveyed = spell.kind == SpellKind::Conveyance && target.deeds.has(Deed::Conveyed);
    ensure(!conveyed, rule::WIND_CONVEYANCE, "The target has had a conveyance this turn")?;
    if spell.kind == SpellKind::MagicMissile {
        table.check_sees(wizard, target)?;
    }
    if target.is_enemy_of(wizard) { table.check_exposed(wizard, target) } else { Ok(()) }
}

fn check_counter(table: &Table, wizard: &Unit, threat: &Threat, range: f64) -> Legal {
    let at_us = threat.aim.unit().is_some_and(|id| id == wizard.id || Some(id) == wizard.host);
    let triggered = at_us || !table.scenario.plays(HouseRule::CounterOnlyWhenTargeted);
    ensure(triggered, rule::WIND_COUNTER, "The spell is not aimed at this wizard or their unit")?;
    let target = match threat.aim {
        Aim::Unit(id) => table.unit(id).map(Unit::footprint),
        Aim::Template(form) => Some(form.shape()),
    };
    let mut marks = table.unit(threat.wizard).map(Unit::footprint).into_iter().chain(target);
    let near = marks.any(|mark| wizard.footprint().within(range, &mark));
    ensure(near, rule::WIND_COUNTER, "Both the caster and the target are out of range")
}

pub(in crate::rules) fn casts<'a>(
    table: &'a Table,
    id: Id,
    occasion: Occasion<'a>,
) -> impl Iterator<Item = Cast> {
    let spells = table.wizard(id).into_iter().flat_map(|wizard| &wizard.spells);
    let choices =
        spells.flat_map(|spell| tiers(table.scenario.terms.era).map(|tier| (spell, tier)));
    let wished = choices.flat_map(move |(spell, tier)| {
        let aims = check_spell(table, id, spell, tier, occasion)
            .map(|(_, terms)| aims(table, id, terms, occasion));
        aims.into_iter().flatten().map(move |aim| Cast {
            wizard: id,
            spell: spell.clone(),
            tier,
            aim,
            points: 0,
        })
    });
    wished.filter(move |cast| check_cast(table, cast, occasion).is_ok())
}

fn aims(table: &Table, id: Id, tier: &Tier, occasion: Occasion) -> Vec<Aim> {
    match (occasion, tier.template(), table.unit(id)) {
        (Occasion::Counter(threat), ..) => vec![Aim::Unit(threat.wizard)],
        (_, Some(form), Some(wizard)) => sample_places(wizard, form, range_of(tier)),
        _ if tier.range == Range::Caster => vec![Aim::Unit(id)],
        _ => table.bodies().map(|unit| Aim::Unit(unit.id)).collect(),
    }
}

/// Some places for a template, ahead of the wizard first.
fn sample_places(wizard: &Unit, form: TemplateForm, range: f64) -> Vec<Aim> {
    let place = |turn: f64, distance: f64| {
        let way = wizard.pose.facing.turned(turn).forward();
        let centre = wizard.centre() + way * distance;
        Aim::Template(match form {
            TemplateForm::Line(longest) => {
                Form::line_across(centre, way, longest.min(distance * 1.5))
            }
            TemplateForm::Round(diameter) | TemplateForm::AroundCaster(diameter) => {
                Form::Disc { centre: centre.into(), diameter }
            }
        })
    };
    let turns = [0.0, 30.0, -30.0, 90.0, -90.0, 180.0].into_iter();
    turns.flat_map(|turn| [1.0, 0.6, 0.3].map(|share| place(turn, share * range))).collect()
}
