//! The gallery's spells, miscasts and summonings.

use std::{collections::BTreeMap, sync::Arc};

use bevy::prelude::*;

use super::{Subject, event, muster, opening, over_the_wizard};
use crate::{
    app::{
        scene::CameraPose,
        stage::{Stage, spectacle},
    },
    content::{
        Effect, Going, Lore, Profile, Range, RuleId, Scenario, Side, Spell, SpellKind,
        TemplateForm, Until,
    },
    geometry::{Facing, Point, Pose, Vector},
    rules::{Aim, Bearers, Cast, Casting, Event, Form, Id, Lasting, Source, Template, Unit, What},
};

pub(super) fn miscasts(veil: &Scenario) -> impl Iterator<Item = Subject> {
    veil.miscasts.rows.iter().filter_map(|row| {
        let result = *row.on.first()?;
        let (scenario, set_out, played) = opening(veil, Some(result));
        let name = format!("miscast {result} {}", row.name);
        Some(Subject { played, ..Subject::new(&name, scenario, set_out, over_the_wizard(48.0)) })
    })
}

/// What the other systems of magic bring about, played on the same wizard.
pub(super) fn mishaps(veil: &Scenario) -> Vec<Subject> {
    let (scenario, set_out, played) = opening(veil, Some(11));
    let is_other =
        |id: &&str| ["MAGIC", "POOL", "MIR", "RATE", "CURSE"].iter().any(|it| id.starts_with(it));
    let subject = |id: &'static str| Subject {
        played: played
            .iter()
            .take(1)
            .map(|it| Event::new(RuleId::new(id), it.what.clone()))
            .collect(),
        ..Subject::new(
            &format!("other {id}"),
            scenario.clone(),
            set_out.clone(),
            over_the_wizard(48.0),
        )
    };
    spectacle::rules().filter(is_other).map(subject).collect()
}

pub(super) fn summonings(veil: &Scenario) -> impl Iterator<Item = Subject> {
    let (scenario, set_out, _) = opening(veil, None);
    veil.daemons.profiles.iter().map(move |(key, profile)| {
        let played = arrival(Side::Neutral, profile, (0.0, 3.0)).map(event).into();
        Subject {
            played,
            ..Subject::new(
                &format!("summoning {key}"),
                scenario.clone(),
                set_out.clone(),
                over_the_wizard(48.0),
            )
        }
    })
}

/// Where templates are laid and conjured units appear, in front of the enemy.
const MIDDLE: (f64, f64) = (0.0, 6.0);

fn close_up() -> CameraPose {
    CameraPose { focus: Vec3::new(-1.5, 3.8, -6.0), ..over_the_wizard(28.0) }
}

/// Every spell, in each of its aspects, and then the units that spells conjure.
pub(super) fn spells(veil: &Scenario) -> Vec<Subject> {
    let (scenario, set_out, _) = opening(veil, None);
    let shown = Stage::after(Arc::new(scenario.clone()), &set_out).shown;
    let named = |name: &str| {
        shown.units.values().find(|unit| &*unit.name == name).map_or(Id(0), |unit| unit.id)
    };
    let [wizard, friend, enemy] = ["Magister", "Toll Guard", "Orc Maulers"].map(named);
    let post = |unit: Id, spot: (f64, f64)| {
        let files = shown.units.get(&unit).map_or(1, |it| it.formation.files);
        let facing = Facing::degrees(if unit == enemy { 180.0 } else { 0.0 });
        event(What::Deployed { unit, pose: Pose::new(spot, facing), files })
    };
    let subject = |name: String, posts: Vec<Event>, played: Vec<Event>| {
        let set_out = set_out.iter().cloned().chain(posts).collect();
        Subject { played, ..Subject::new(&name, scenario.clone(), set_out, close_up()) }
    };

    let mut subjects = Vec::new();
    for spell in veil.lores.values().flat_map(Lore::all).flat_map(with_its_printed_rival) {
        let (afar, foe) = (post(wizard, (-6.0, 1.0)), post(enemy, (0.0, 5.0)));
        let (target, posts) = match (spell.tiers[1].range, spell.kind) {
            _ if spell.tiers[1].template().is_some() => (enemy, vec![afar]),
            (range, _) if range.is_targetless() => (wizard, vec![post(wizard, MIDDLE)]),
            (Range::Combat, _) => (enemy, vec![post(wizard, (0.0, 3.5)), foe]),
            (_, SpellKind::Enchantment | SpellKind::Conveyance) => {
                (friend, vec![afar, post(friend, (0.0, 8.5))])
            }
            _ => (enemy, vec![afar, foe]),
        };
        for aspect in 0..spell.aspects.len().max(1) {
            let id = spell.aspects.get(aspect).map_or(&spell.id, |it| &it.id);
            let played = casting(spell, aspect as u8, wizard, target);
            subjects.push(subject(format!("spell {}", id.as_str()), posts.clone(), played));
        }
    }
    let conjured = veil.lores.values().flat_map(|lore| {
        let by = lore.all().next().map(|spell| &spell.id);
        lore.conjures.iter().filter_map(move |(key, profile)| Some((key, (profile, by?))))
    });
    for (key, (profile, spell)) in conjured.collect::<BTreeMap<_, _>>() {
        let played = arrival(Side::Red, profile, MIDDLE).map(|it| Event::new(spell.clone(), it));
        subjects.push(subject(format!("conjuring {key}"), Vec::new(), played.into()));
    }
    subjects
}

/// A spell, and the printed one that takes its place if that is another spell.
fn with_its_printed_rival(spell: &Spell) -> impl Iterator<Item = &Spell> {
    std::iter::once(spell).chain(spell.in_print().filter(|it| it.id != spell.id))
}

fn arrival(side: Side, profile: &Profile, spot: (f64, f64)) -> [What; 2] {
    let unit = Box::new(Unit::muster(Id(1000), side, &muster(profile.clone())));
    let pose = Pose::new(spot, Facing::degrees(180.0));
    let deployed = What::Deployed { unit: unit.id, pose, files: unit.formation.files };
    [What::Summoned { unit, wizard: None }, deployed]
}

fn lasts(effects: &[Effect]) -> bool {
    effects.iter().any(|effect| {
        matches!(effect, Effect::Modify { .. } | Effect::Alter { .. } | Effect::Place { .. })
            || effect.branches().into_iter().any(lasts)
    })
}

/// A spell's release at its second tier, and the mark that any of its tiers leaves.
fn casting(spell: &Spell, aspect: u8, wizard: Id, target: Id) -> Vec<Event> {
    let (tier, centre, id) = (&spell.tiers[1], Point::new(MIDDLE.0, MIDDLE.1), Id(1000));
    let form = tier.template().map(|form| match form {
        TemplateForm::Round(diameter) => Form::Disc { centre, diameter },
        TemplateForm::Square(side) => {
            Form::Square { centre: Pose { at: centre, ..Pose::default() }, side }
        }
        _ => Form::line_across(centre.vector(), Vector::X, 8.0),
    });
    let aim = form.clone().map_or(Aim::Unit(target), Aim::Template);
    let cast = Cast { wizard, spell: spell.id.clone(), tier: 2, aspect, aim, points: 0 };
    let source = Source {
        rule: spell.id.clone(),
        name: spell.name.clone(),
        text: String::new(),
        wizard,
        side: Side::Red,
        wind: spell.wind(aspect),
        casting: Some(Casting { tier: 2, aspect, value: tier.value, ..Casting::default() }),
    };
    let on = if form.is_some() { Bearers::Ground } else { Bearers::Units(vec![target]) };
    let effect = Box::new(Lasting {
        id,
        source,
        on,
        changes: Vec::new(),
        until: Until::EndOfGame,
        since: 0,
        parent: None,
    });
    let template = form.map(|form| Template { id, form, going: Going::Open, veil: default() });
    let leaves_a_mark = spell.tiers.iter().any(|tier| lasts(&tier.effects));
    let mark = leaves_a_mark.then_some(What::EffectBegan { effect, template });
    std::iter::once(What::SpellReleased(cast)).chain(mark).map(event).collect()
}
