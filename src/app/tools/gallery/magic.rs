//! The gallery's spells, miscasts and summonings.

use std::sync::Arc;

use bevy::prelude::*;

use super::{Subject, event, muster, opening, over_the_wizard};
use crate::{
    app::{
        scene::CameraPose,
        stage::{Stage, spectacle},
    },
    content::{Going, Lore, Profile, RuleId, Scenario, Side, Spell, TemplateForm, Until},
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
        let unit =
            Box::new(Unit::muster(Id(1000), Side::Neutral, &muster(Profile::clone(profile))));
        let deployed = What::Deployed {
            unit: unit.id,
            pose: Pose::new((0.0, 3.0), Facing::degrees(180.0)),
            files: unit.formation.files,
        };
        let played = [What::Summoned { unit, wizard: None }, deployed].map(event).into();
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

pub(super) fn spells<'a>(veil: &'a Scenario) -> impl Iterator<Item = Subject> {
    let (scenario, set_out, _) = opening(veil, None);
    let shown = Stage::after(Arc::new(scenario.clone()), &set_out).shown;
    let named = |name: &str| {
        shown.units.values().find(|unit| &*unit.name == name).map_or(Id(0), |unit| unit.id)
    };
    let (wizard, target) = (named("Magister"), named("Orc Maulers"));
    let forms =
        |spell: &'a Spell| (0..spell.aspects.len().max(1) as u8).map(move |aspect| (spell, aspect));
    veil.lores.values().flat_map(Lore::all).flat_map(forms).map(move |(spell, aspect)| {
        let name = spell.aspects.get(usize::from(aspect)).map_or(&spell.id, |it| &it.id);
        let subject = Subject::new(
            &format!("spell {}", name.as_str()),
            scenario.clone(),
            set_out.clone(),
            CameraPose { focus: Vec3::new(0.0, 2.0, -8.5), ..over_the_wizard(36.0) },
        );
        Subject { played: casting(spell, aspect, wizard, target), ..subject }
    })
}

/// A spell's release at its second tier, and the mark that it leaves.
fn casting(spell: &Spell, aspect: u8, wizard: Id, target: Id) -> Vec<Event> {
    let (tier, centre, id) = (&spell.tiers[1], Point::new(0.0, 7.0), Id(1000));
    let form = tier.template().map(|form| match form {
        TemplateForm::Round(diameter) => Form::Disc { centre, diameter },
        TemplateForm::Square(side) => {
            Form::Square { centre: Pose { at: centre, ..Pose::default() }, side }
        }
        _ => Form::line_across(centre.vector(), Vector::X, 8.0),
    });
    let target = if tier.is_targetless() { wizard } else { target };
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
    [What::SpellReleased(cast), What::EffectBegan { effect, template }].map(event).into()
}
