//! Spells, miscasts and summonings: each gathers, is released, and leaves a mark.

mod cues;
mod entrance;
mod motif;
mod site;
#[cfg(test)]
mod tests;

use bevy::prelude::*;
use cues::Instant;
pub(super) use entrance::entering;
pub(super) use site::Site;

use super::{Ground, SceneSystems, glow::Canvas};
use crate::{
    app::{
        base::CosmeticRng,
        stage::{
            Beat, Stage,
            spectacle::{CATALOGUE, Happening, Hue, Instance, Target, instance::of_conjuring},
        },
    },
    content::{Side, TerrainKind},
    geometry::Point,
    rules::{Bearers, Event, Form, Lasting, Table, Unit, What, rule},
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, draw.in_set(SceneSystems::Glow));
}

/// The size of the rift that a daemon tears for itself, against one that a wizard tears.
const OWN_RIFT: f32 = 0.7;

/// The middle of an event's spectacle, and the inches of table that it needs.
pub(super) fn framing(table: &Table, ground: &Ground, event: &Event) -> Option<(Vec3, f32)> {
    let instance = Instance::of_event(table, event)?;
    let view = instance.spectacle.view;
    Some((instance.site(table, ground)?.above(view * 0.16), view))
}

/// The middle of the rift that a daemon comes through.
pub(super) fn mouth_of_rift(stage: &Stage, ground: &Ground, daemon: &Unit) -> Vec3 {
    let (over, scale) = opener_of_rift(stage).map_or((daemon, OWN_RIFT), |wizard| (wizard, 1.0));
    ground.footing(over.centre()) + Vec3::Y * motif::RIFT_HEIGHT * scale
}

/// The wizard over whom a rift hangs open.
pub(super) fn opener_of_rift(stage: &Stage) -> Option<&Unit> {
    let Event { rule, what: What::Miscast { wizard, .. }, .. } = &stage.cause.as_ref()?.event
    else {
        return None;
    };
    CATALOGUE.of_rule(rule).filter(|it| !it.linger.is_empty()).and(stage.shown.units.get(wizard))
}

fn draw(stage: Res<Stage>, ground: Res<Ground>, time: Res<Time>, mut canvas: ResMut<Canvas>) {
    paint(&mut canvas, &stage, &ground, time.elapsed_secs_wrapped());
}

fn paint(canvas: &mut Canvas, stage: &Stage, ground: &Ground, seconds: f32) {
    let table = stage.table();
    let scene = (&table, ground);
    let ongoing = |strength, rng| Instant { progress: None, seconds, strength, rng, slot: 0 };

    for (piece, rng) in ground.terrain.iter().zip(CosmeticRng::new(1).forks(ground.terrain.len())) {
        let aura =
            aura(piece.kind).and_then(|it| Instance::happening(it, Target::Ground(piece.shape())));
        if let Some(aura) = aura {
            aura.play(&aura.spectacle.mark, canvas, scene, ongoing(1.0, rng));
        }
    }
    let magic = || table.lastings.iter().filter(|it| !it.source.is_an_ability());
    for (nth, lasting) in magic().enumerate() {
        let slot = magic()
            .take(nth)
            .filter(|it| it.on == lasting.on && it.source.rule != lasting.source.rule)
            .count();
        let now = Instant {
            slot,
            ..ongoing(presence(lasting, stage.beat.as_ref()), CosmeticRng::new(lasting.id.0.into()))
        };
        for instance in bearers(&table, lasting, stage.beat.as_ref())
            .into_iter()
            .filter_map(|it| Instance::of_source(table.scenario, &lasting.source, it))
        {
            let is_pulse = lasting.parent.is_some() && !instance.spectacle.pulse.is_empty();
            instance.play(
                if is_pulse { &instance.spectacle.pulse } else { &instance.spectacle.mark },
                canvas,
                scene,
                now,
            );
        }
    }
    // An ability has no mark, but for a fanatic, which has no miniature.
    for lasting in table.lastings.iter().filter(|it| it.whirl().is_some()) {
        let now =
            ongoing(presence(lasting, stage.beat.as_ref()), CosmeticRng::new(lasting.id.0.into()));
        let places = bearers(&table, lasting, stage.beat.as_ref());
        for (place, spectacle) in places.into_iter().zip(CATALOGUE.of_rule(&rule::SR_FANATIC)) {
            Instance::new(spectacle, place).play(&spectacle.mark, canvas, scene, now);
        }
    }
    if let Some((cause, strength)) = stage.lingering()
        && let Some(instance) = Instance::of_event(&table, &cause.event)
    {
        instance.play(&instance.spectacle.linger, canvas, scene, ongoing(strength, cause.rng));
    }

    let Some(beat) = &stage.beat else { return };
    let Some(instance) = Instance::of_event(&table, &beat.event) else { return };
    let progress = beat.progress();
    // A daemon that does not come through a miscast's rift gets a rift of its own.
    if let What::Deployed { unit, .. } = beat.event.what
        && table.unit(unit).is_some_and(|it| it.army == Side::Neutral)
        && opener_of_rift(stage).is_none()
        && of_conjuring(&table, &beat.event).is_none()
        && let Some(veil) = CATALOGUE.rules.get("MISCAST-65")
    {
        let hue = instance.spectacle.hue.unwrap_or(Hue::Chaos);
        let rift = Instance { hue, scale: OWN_RIFT, ..Instance::new(veil, Target::Unit(unit)) };
        rift.play(&veil.linger, canvas, scene, ongoing((beat.swell() * 3.0).min(1.0), beat.rng));
    }
    instance.play(
        &instance.spectacle.release,
        canvas,
        scene,
        Instant { progress: Some(progress), ..ongoing(1.0, beat.rng) },
    );
    instance.play(
        &instance.spectacle.linger,
        canvas,
        scene,
        ongoing((progress * 2.0 - 0.7).min(1.0), beat.rng),
    );
}

fn aura(kind: TerrainKind) -> Option<Happening> {
    match kind {
        TerrainKind::Vent => Some(Happening::Vent),
        TerrainKind::Portal => Some(Happening::Portal),
        TerrainKind::Idol => Some(Happening::Idol),
        TerrainKind::Waystone => Some(Happening::Waystone),
        _ => None,
    }
}

/// A mark grows as its effect begins, and fades as it ends.
fn presence(lasting: &Lasting, beat: Option<&Beat>) -> f32 {
    match beat.map(|beat| (&beat.event.what, beat.progress())) {
        Some((What::EffectBegan { effect, .. }, progress)) if effect.id == lasting.id => progress,
        Some((What::EffectEnded { effect, .. } | What::EffectMoved { effect, .. }, progress))
            if *effect == lasting.id =>
        {
            1.0 - progress
        }
        _ => 1.0,
    }
}

fn bearers(table: &Table, lasting: &Lasting, beat: Option<&Beat>) -> Vec<Target> {
    match &lasting.on {
        Bearers::Units(ids) => {
            ids.iter().flat_map(|&id| table.selves(id)).map(Target::Unit).collect()
        }
        Bearers::Everyone | Bearers::Around(_) => {
            table.zone(lasting).map(Target::Ground).into_iter().collect()
        }
        Bearers::Ground => {
            let form = table.template(lasting.id).map(|template| {
                match beat.map(|beat| (&beat.event.what, beat.progress())) {
                    Some((What::TemplateMoved { effect, form }, progress))
                        if *effect == lasting.id =>
                    {
                        under_way(
                            &template.form,
                            form,
                            EaseFunction::SmoothStep.sample_clamped(progress).into(),
                        )
                    }
                    _ => template.form.clone(),
                }
            });
            form.map(Target::Form).into_iter().collect()
        }
    }
}

/// A template part of the way to a new place. A line also bends towards its new shape.
fn under_way(from: &Form, to: &Form, share: f64) -> Form {
    let (Form::Line(old), Form::Line(new)) = (from, to) else {
        return from.centred_on(from.centre().lerp(to.centre(), share));
    };
    let count = old.len().max(new.len());
    let nth_of = |points: &[Point], nth: usize| points[nth * points.len() / count].vector();
    Form::Line(
        (0..count).map(|nth| nth_of(old, nth).lerp(nth_of(new, nth), share).into()).collect(),
    )
}
