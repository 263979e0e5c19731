//! A battle as JSON, for other programs. Every key is spelled out here, not derived, because
//! `docs/commands.md` promises them whatever becomes of the rules' types.

use std::{
    collections::BTreeMap,
    io::{self, Write},
};

use serde::Serialize;
use serde_json::{Value, json};

use crate::{
    content::{Lore, RuleId, Side, Terrain},
    geometry::{Point, Pose},
    record::Record,
    rules::{
        Action, ActionId, Aim, Bearers, Cast, Condition, Count, Event, Form, Goal, Id, Modifier,
        Reaction, Reading, Reckoning, Roll, Tableau, Tally, What,
    },
};

const VERSION: u32 = 1;

/// An event, with the keys that all have ahead of its own.
#[derive(Serialize)]
struct Line<'a> {
    kind: &'static str,
    rule: &'a RuleId,
    action: ActionId,
    parent: Option<ActionId>,
    actor: Option<Id>,
    source: &'a RuleId,
    #[serde(flatten)]
    details: Value,
}

/// Writes one event to a line, so that the file can also be searched and compared as text.
pub fn write(record: &Record, mut out: impl Write) -> io::Result<()> {
    writeln!(out, "{{")?;
    for (key, value) in header(record) {
        writeln!(out, " \"{key}\": {value},")?;
    }
    write!(out, " \"events\": [")?;
    for (nth, Event { rule, what, action }) in record.events().enumerate() {
        let (kind, details) = event(what);
        write!(out, "{}\n  ", if nth == 0 { "" } else { "," })?;
        let Action { id, actor, ref source, .. } = **action;
        let line = Line { kind, rule, action: id, parent: parent(action), actor, source, details };
        serde_json::to_writer(&mut out, &line)?;
    }
    writeln!(out, "\n ]\n}}")?;
    out.flush()
}

fn header(record: &Record) -> [(&'static str, Value); 13] {
    let (scenario, seats) = (record.scenario(), record.seats);
    let (terms, mustered) = (&scenario.terms, Tableau::muster(scenario));
    let sides = [(Side::Red, &scenario.red), (Side::Blue, &scenario.blue)];
    let sides = sides.map(|(side, force)| {
        json!({ "id": word(side), "army": force.name, "points": force.points(), "player": seats[side] })
    });
    let summoned = record.events().filter_map(|event| match &event.what {
        What::Summoned { unit, .. } => Some(&**unit),
        _ => None,
    });
    let units = mustered.units.values().chain(summoned).map(|unit| {
        json!({
            "id": unit.id, "name": unit.name, "side": word(unit.army),
            "models": unit.mustered, "points": unit.points,
        })
    });
    let features = mustered
        .features
        .values()
        .map(|it| json!({ "feature": it.id, "terrain": terrain(&it.terrain) }));
    let spells = scenario.lores.values().flat_map(Lore::all);
    // An item may hold a printed spell under any system.
    let spells = spells.flat_map(|it| {
        let apart = it.in_print().filter(|printed| printed.id != it.id);
        std::iter::once(if apart.is_some() { it } else { it.under(terms.magic) }).chain(apart)
    });
    let spells = spells.chain(terms.magic.own_spells());
    let captions = record.captions().iter().filter(|it| !it.text.is_empty());
    [
        ("version", json!(VERSION)),
        ("scenario", json!(scenario.name)),
        ("seed", json!(record.seed())),
        ("magic", json!(terms.magic.to_string())),
        ("era", word(terms.era)),
        ("table", json!({ "width": terms.table.0, "depth": terms.table.1 })),
        ("terrain", features.collect()),
        ("sides", json!(sides)),
        ("neutral", json!(seats[Side::Neutral])),
        ("units", units.collect()),
        ("spells", spells.map(|spell| json!({ "id": spell.id, "name": spell.name })).collect()),
        ("actions", actions(record)),
        ("captions", captions.map(|it| json!({ "after": it.after, "text": it.text })).collect()),
    ]
}

fn parent(action: &Action) -> Option<ActionId> {
    action.parent.as_ref().map(|parent| parent.id)
}

/// Every action that an event belongs to, or came of.
fn actions(record: &Record) -> Value {
    let all = record.events().flat_map(|event| event.action.lineage());
    let all: BTreeMap<_, _> = all.map(|action| (action.id, action)).collect();
    let each = all.into_values().map(|action| {
        json!({
            "id": action.id, "kind": <&str>::from(action.kind), "parent": parent(action),
            "actor": action.actor, "target": action.target, "source": action.source,
        })
    });
    each.collect()
}

#[rustfmt::skip]
fn event(what: &What) -> (&'static str, Value) {
    match what {
        What::Began(clock) => ("began", json!({
            "round": clock.round, "turn": clock.turn,
            "side": word(clock.side), "sub_phase": word(clock.sub_phase),
        })),
        What::Roll(thrown) => ("roll", roll(thrown)),
        What::ZoneChosen { side, zone } => {
            ("zone_chosen", json!({ "side": word(side), "zone": word(zone) }))
        }
        What::Deployed { unit, pose: at, files } => {
            ("deployed", json!({ "unit": unit, "at": pose(at), "files": files }))
        }
        What::FirstTurn { side } => ("first_turn", json!({ "side": word(side) })),
        What::Joined { character, host } => ("joined", json!({ "unit": character, "host": host })),
        What::Parted { character, host } => ("parted", json!({ "unit": character, "host": host })),
        What::Moved { unit, gait, path, files, distance } => ("moved", json!({
            "unit": unit, "gait": word(gait), "path": path.iter().map(pose).collect::<Value>(),
            "files": files, "distance": (distance * 1e4).round() / 1e4,
        })),
        What::LeftTheTable { unit } => ("left_the_table", json!({ "unit": unit })),
        What::Withdrew { unit, to } => ("withdrew", json!({ "unit": unit, "to": word(to) })),
        What::Summoned { unit, .. } => {
            let at = unit.is_on_table().then(|| pose(&unit.placement.pose));
            ("summoned", json!({ "unit": unit.id, "image_of": unit.image_of, "at": at }))
        }
        What::Formed { unit, formation, closed_up } => {
            ("formed", json!({ "unit": unit, "formation": word(formation), "closed_up": closed_up }))
        }
        What::Lodged { unit, lodging, pose: at } => {
            ("lodged", json!({ "unit": unit, "feature": lodging.map(|it| it.building), "at": pose(at) }))
        }
        What::Stationed { character, station, file } => {
            ("stationed", json!({ "unit": character, "face": word(station), "file": file }))
        }
        What::TerrainPlaced(placed) => {
            ("terrain_placed", json!({ "feature": placed.id, "terrain": terrain(&placed.terrain) }))
        }
        What::TerrainRemoved { feature } => ("terrain_removed", json!({ "feature": feature })),
        What::ChargeDeclared(charge) => ("charge_declared", json!({
            "unit": charge.unit, "target": charge.target, "face": word(charge.face),
        })),
        What::Reacted { unit, reaction } => {
            let (reaction, target) = match reaction {
                Reaction::Hold => ("hold", None),
                Reaction::StandAndShoot(target) => ("stand_and_shoot", Some(target)),
                Reaction::Flee => ("flee", None),
                Reaction::FireAndFlee(target) => ("fire_and_flee", Some(target)),
                Reaction::CounterCharge(target) => ("counter_charge", Some(target)),
            };
            ("reacted", json!({ "unit": unit, "reaction": reaction, "target": target }))
        }
        What::ChargeEnded { unit, target, outcome } => {
            ("charge_ended", json!({ "unit": unit, "target": target, "outcome": word(outcome) }))
        }
        What::Engaged { unit, enemy, face, with } => ("engaged", json!({
            "unit": unit, "target": enemy, "face": word(face), "own_face": word(with),
        })),
        What::Disengaged { unit, enemy } => {
            ("disengaged", json!({ "unit": unit, "target": enemy }))
        }
        What::Shot { unit, target, weapon, shots } => ("shot", json!({
            "unit": unit, "target": target, "weapon": word(weapon), "shots": shots,
        })),
        What::Bombarded { unit, weapon, at } => {
            ("bombarded", json!({ "unit": unit, "weapon": word(weapon), "at": point(*at) }))
        }
        What::Challenged { challenger } => ("challenged", json!({ "unit": challenger })),
        What::DuelBegan(units) => ("duel_began", json!({ "units": units })),
        What::DuelEnded(units) => ("duel_ended", json!({ "units": units })),
        What::MeleeBegan { units } => ("melee_began", json!({ "units": units })),
        What::Struck { unit, target, by, attacks, initiative } => ("struck", json!({
            "unit": unit, "target": target, "by": by, "attacks": attacks, "initiative": initiative,
        })),
        What::Wounded { unit, wounds, slain, models, hurt } => ("wounded", json!({
            "unit": unit, "wounds": wounds, "slain": slain, "models": models, "hurt": hurt,
        })),
        What::ChampionWounded { unit, wounds, slain, hurt } => ("champion_wounded", json!({
            "unit": unit, "wounds": wounds, "slain": u8::from(*slain), "hurt": hurt,
        })),
        What::Dented { unit, wounds, dented } => {
            ("dented", json!({ "unit": unit, "wounds": wounds, "hurt": dented }))
        }
        What::Restored { unit, models, hurt } => {
            ("restored", json!({ "unit": unit, "models": models, "hurt": hurt }))
        }
        What::MeleeDecided { tallies: scores, winner } => {
            ("melee_decided", json!({ "winner": word(winner), "tallies": tallies(scores) }))
        }
        What::BreakTested { unit, outcome } => {
            ("break_tested", json!({ "unit": unit, "outcome": word(outcome) }))
        }
        What::Panicked { unit } => ("panicked", json!({ "unit": unit })),
        What::Fled { unit } => ("fled", json!({ "unit": unit })),
        What::Rallied { unit } => ("rallied", json!({ "unit": unit })),
        What::Spread { unit, spacing } => ("spread", json!({ "unit": unit, "spacing": word(spacing) })),
        What::Became { unit, condition } => ("condition", became(*unit, *condition)),
        What::Destroyed { unit, fate } => ("destroyed", json!({ "unit": unit, "fate": word(fate) })),
        What::StandardCaptured { unit } => ("standard_captured", json!({ "unit": unit })),
        What::Learned { wizard, spells } => ("learned", json!({ "unit": wizard, "spells": spells })),
        What::Steering { wizard } => ("steering", json!({ "unit": wizard })),
        What::Winds { from, to } => ("winds", json!({ "from": from, "to": to })),
        What::Channelled { wizard, points } => {
            ("channelled", json!({ "unit": wizard, "points": points }))
        }
        What::Reckoned(reckoning) => reckoned(reckoning),
        What::PointsLapsed { wizard, points } => {
            ("points_lapsed", json!({ "unit": wizard, "points": points }))
        }
        What::Holds { wizard, points, wells } => {
            let nexi = wells.iter().map(|it| json!({ "name": it.name, "points": it.points }));
            ("holds", json!({ "unit": wizard, "points": points, "nexi": nexi.collect::<Value>() }))
        }
        What::Compelled { wizard, spell } => {
            ("compelled", json!({ "unit": wizard, "spell": spell.as_ref().map(|it| &it.spell) }))
        }
        What::Enlightened { wizard, level } => {
            ("enlightened", json!({ "unit": wizard, "level": level }))
        }
        What::CastDeclared(spell) => ("cast_declared", cast(spell)),
        What::CastDecided { wizard, spell, outcome } => {
            ("cast_decided", json!({ "unit": wizard, "spell": spell, "outcome": word(outcome) }))
        }
        What::SpellReleased(spell) => ("spell_released", cast(spell)),
        What::Countered { wizard, spell } => {
            ("countered", json!({ "unit": wizard, "spell": spell }))
        }
        What::Miscast { wizard, name, text } => {
            ("miscast", json!({ "unit": wizard, "name": name, "text": text }))
        }
        What::Invoked { unit, name, text, target } => {
            ("invoked", json!({ "unit": unit, "name": name, "text": text, "target": target }))
        }
        What::Spent { unit, name } => ("spent", json!({ "unit": unit, "name": name })),
        What::Blast { form, burst } => {
            ("blast", json!({ "template": template(form), "cause": word(burst) }))
        }
        What::EffectBegan { effect, template: ground } => {
            let (on, units): (_, &[_]) = match &effect.on {
                Bearers::Units(units) => ("units", units),
                Bearers::Everyone => ("everyone", &[]),
                Bearers::Around(_) => ("around", &[]),
                Bearers::Ground => ("ground", &[]),
            };
            ("effect_began", json!({
                "effect": effect.id, "name": effect.source.name, "text": effect.source.text,
                "unit": effect.source.wizard, "on": on, "units": units,
                "template": ground.as_ref().map(|it| template(&it.form)),
            }))
        }
        What::EffectEnded { effect, name } => {
            ("effect_ended", json!({ "effect": effect, "name": name }))
        }
        What::EffectMoved { effect, to } => ("effect_moved", json!({ "effect": effect, "unit": to })),
        What::TemplateMoved { effect, form } => {
            ("template_moved", json!({ "effect": effect, "template": template(form) }))
        }
        What::Told { unit, text } => ("told", json!({ "unit": unit, "text": text })),
        What::Refereed { text } => ("refereed", json!({ "text": text })),
        What::TookBack { answers } => ("took_back", json!({ "answers": answers })),
        What::Ended(verdict) => ("ended", json!({
            "winner": word(verdict.winner), "margin": word(verdict.margin),
            "tallies": tallies(&verdict.tallies),
        })),
    }
}

/// By the name that battle files give the condition, and with its value.
fn became(unit: Id, condition: Condition) -> Value {
    let written = json!(condition);
    let (name, value) = written.as_object().and_then(|it| it.iter().next()).unzip();
    json!({ "unit": unit, "condition": word(name), "value": value })
}

fn roll(roll: &Roll) -> Value {
    let (reading, goal) = match roll.reading {
        Reading::EachFrom(least) => (json!("each"), Some(Goal::AtLeast(least.into()))),
        Reading::EachUpTo(most) => (json!("each"), Some(Goal::AtMost(most.into()))),
        other => (word(other), roll.goal),
    };
    let (at_least, at_most) = match goal {
        Some(Goal::AtLeast(least)) => (Some(least), None),
        Some(Goal::AtMost(most)) => (None, Some(most)),
        None => (None, None),
    };
    json!({
        "purpose": word(roll.purpose), "side": word(roll.side), "unit": roll.unit,
        "sides": roll.sides, "dice": roll.dice, "reading": reading, "bonus": roll.bonus,
        "score": roll.score, "at_least": at_least, "at_most": at_most, "passed": roll.passed,
        "basis": roll.basis, "modifiers": modifiers(&roll.modifiers), "reroll": roll.reroll,
        "bearing": roll.bearing,
        "remarks": roll.remarks.iter().map(ToString::to_string).collect::<Vec<_>>(),
    })
}

fn reckoned(reckoning: &Reckoning) -> (&'static str, Value) {
    match reckoning {
        Reckoning::Pool { side, dice } => ("pool", json!({ "side": word(side), "dice": dice })),
        Reckoning::Count { of, count, value } => {
            let count = match count {
                Count::Own(counter) => counter.name.to_lowercase().replace(' ', "_").into(),
                _ => word(count),
            };
            ("count", json!({ "of": of, "count": count, "value": value }))
        }
        Reckoning::Held { wizard, spell } => {
            let (id, total) =
                spell.as_ref().map(|it| (&it.cast.spell, it.casting.thrown.total)).unzip();
            ("held", json!({ "unit": wizard, "spell": id, "total": total }))
        }
        Reckoning::Trial(trial) => {
            ("disjunction", json!({ "unit": trial.unit, "resisted": trial.resisted }))
        }
    }
}

fn cast(cast: &Cast) -> Value {
    let ground = if let Aim::Template(form) = &cast.aim { Some(template(form)) } else { None };
    json!({
        "unit": cast.wizard, "spell": cast.spell, "tier": cast.tier, "aspect": cast.aspect, "points": cast.points,
        "target": cast.aim.unit(), "template": ground,
    })
}

fn modifiers(modifiers: &[Modifier]) -> Value {
    let item = |it: &Modifier| json!({ "value": it.value, "reason": it.reason, "rule": it.rule });
    modifiers.iter().map(item).collect()
}

fn tallies(tallies: &[Tally]) -> Value {
    let tally = |it: &Tally| json!({ "side": word(it.side), "total": it.total(), "items": modifiers(&it.items) });
    tallies.iter().map(tally).collect()
}

fn template(form: &Form) -> Value {
    match form {
        Form::Disc { centre, diameter } => {
            json!({ "shape": "disc", "centre": point(*centre), "diameter": diameter })
        }
        Form::Square { centre, side } => {
            json!({ "shape": "square", "centre": point(centre.at), "facing": centre.facing, "side": side })
        }
        Form::Line(points) => {
            let points: Vec<_> = points.iter().copied().map(point).collect();
            json!({ "shape": "line", "from": points.first(), "to": points.last(), "points": points })
        }
        Form::Flame { tip, towards } => {
            json!({ "shape": "flame", "tip": point(*tip), "facing": towards })
        }
    }
}

fn terrain(terrain: &Terrain) -> Value {
    json!({
        "name": terrain.name, "kind": word(terrain.kind), "width": terrain.size.0,
        "at": pose(&Pose::new(terrain.at, terrain.facing)), "depth": terrain.size.1,
    })
}

fn point(point: Point) -> Value {
    json!({ "x": point.vector().x, "y": point.vector().y })
}

fn pose(pose: &Pose) -> Value {
    json!({ "x": pose.at.vector().x, "y": pose.at.vector().y, "facing": pose.facing.in_degrees() })
}

/// A plain choice by the name that battle files give it, in snake case.
pub fn word(choice: impl Serialize) -> Value {
    let Value::String(name) = json!(choice) else { return Value::Null };
    let mut word = String::new();
    for letter in name.chars() {
        if letter.is_ascii_uppercase() && !word.is_empty() {
            word.push('_');
        }
        word.push(letter.to_ascii_lowercase());
    }
    word.into()
}
