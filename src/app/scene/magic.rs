//! The only things that glow: the Winds, spells as they gather and strike, and the marks they leave.

use std::f32::consts::{PI, TAU};

use bevy::prelude::*;

use super::{Ground, Pigment, SceneSystems, Whim, effects::among, glow::Canvas};
use crate::{
    app::stage::Stage,
    content::{RuleId, Wind},
    geometry::Shape,
    rules::{Aim, Bearers, Form, Id, What},
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, (drift, mark, cast).chain().in_set(SceneSystems::Draw));
}

const EIGHT: [Wind; 8] = [
    Wind::Aqshy,
    Wind::Azyr,
    Wind::Chamon,
    Wind::Shyish,
    Wind::Hysh,
    Wind::Ghyran,
    Wind::Ghur,
    Wind::Ulgu,
];

fn colour(wind: Wind) -> Pigment {
    Pigment::hex(match wind {
        Wind::Aqshy => 0xFF_5A28,
        Wind::Chamon => 0xF5_C843,
        Wind::Ghur => 0xE0_8F2E,
        Wind::Hysh | Wind::Qhaysh => 0xF4_F1E4,
        Wind::Azyr => 0x4C_A4FF,
        Wind::Ulgu => 0xA5_ABB8,
        Wind::Ghyran | Wind::Waaagh => 0x58_E070,
        Wind::Shyish | Wind::Dhar => 0xA0_58F0,
        Wind::Chaos => 0xE8_55D8,
    })
}

/// One ribbon for each point of the Winds Strength, and the faster the stronger.
fn drift(stage: Res<Stage>, ground: Res<Ground>, time: Res<Time>, mut canvas: ResMut<Canvas>) {
    let strength = stage.shown.status.winds;
    for (wind, mut whim) in EIGHT.into_iter().cycle().zip(Whim::new(8).forks(strength.into())) {
        let (lane, phase) = (whim.spread(0.4) * ground.size.y, whim.angle());
        let head = (time.elapsed_secs() * (0.012 + 0.004 * f32::from(strength))
            + whim.between(0.0, 1.0))
        .fract();
        canvas.ribbon(28, |along| {
            let across = head * 1.4 - 0.7 + (along - 0.5) * 0.45;
            let sway = (across * 7.0 + phase).sin();
            let fade = (along * PI).sin() * (5.0 - across.abs() * 10.0).clamp(0.0, 1.0);
            let point = Vec3::new(
                across * ground.size.x,
                3.5 + sway,
                lane + sway * 3.0 + (across * 19.0).sin(),
            );
            (point, 0.15 + 0.45 * fade, colour(wind).light(0.22 * fade))
        });
    }
}

/// What stays as long as its rule does.
fn mark(stage: Res<Stage>, ground: Res<Ground>, time: Res<Time>, mut canvas: ResMut<Canvas>) {
    let (table, now) = (stage.table(), time.elapsed_secs());
    let mut veil = |shape: Shape, height: f32, tint| {
        let corners = shape.outline(8);
        let sides = corners.iter().zip(corners.iter().cycle().skip(1));
        let posts = sides.flat_map(|(&from, &to)| {
            let steps = (from.distance(to) * 2.0).ceil();
            (0..=steps as u32).map(move |step| from.lerp(to, f64::from(step) / steps.max(1.0)))
        });
        canvas.curtain(posts.map(|spot| {
            let flicker =
                Whim::new(3).blotches(Vec2::new((spot.x + spot.y * 0.7) as f32 * 1.3, now * 2.0));
            (ground.point(spot), height * (0.6 + 0.8 * flicker), tint)
        }));
    };
    for lasting in &table.lastings {
        let pigment = colour(lasting.source.wind);
        match (&lasting.on, table.template(lasting.id)) {
            (_, Some(template)) => {
                let height = if matches!(template.form, Form::Line { .. }) { 3.2 } else { 1.4 };
                veil(template.form.shape(), height, pigment.light(0.9));
            }
            (Bearers::Units(units), None) => {
                for unit in units.iter().filter_map(|&id| table.unit(id)) {
                    veil(unit.footprint().grown(0.3), 1.5, pigment.light(0.6));
                }
            }
            _ => {}
        }
    }
    for (wizard, unit) in
        table.wizards.iter().filter_map(|wizard| Some((wizard, table.unit(wizard.id)?)))
    {
        for point in 0..wizard.points {
            let turn = Quat::from_rotation_y(
                now * 2.0 + TAU * f32::from(point) / f32::from(wizard.points),
            );
            let centre = ground.point(unit.centre()) + turn * Vec3::new(0.9, 2.6, 0.0);
            canvas.spark(centre, 0.55, colour(EIGHT[usize::from(point) % EIGHT.len()]), 1.0);
        }
    }
}

fn cast(stage: Res<Stage>, ground: Res<Ground>, mut canvas: ResMut<Canvas>) {
    let Some(beat) = &stage.beat else { return };
    let (time, whim, canvas) = (beat.progress(), beat.whim, &mut *canvas);
    let hands = |id: &Id| {
        stage.shown.units.get(id).map_or(Vec3::ZERO, |unit| ground.point(unit.centre()))
            + Vec3::Y * 2.2
    };
    let hue = |spell: &RuleId| {
        colour(stage.scenario.spell(spell).map(|spell| spell.wind()).unwrap_or_default())
    };
    match &beat.event.what {
        What::Channelled { wizard, points } => {
            for (wind, whim) in EIGHT.into_iter().cycle().zip(whim.forks(usize::from(*points) * 2))
            {
                gather(canvas, hands(wizard), 12.0, colour(wind), time, whim);
            }
        }
        What::CastDeclared(cast) => {
            for whim in whim.forks(usize::from(cast.tier) * 4) {
                gather(canvas, hands(&cast.wizard), 5.0, hue(&cast.spell), time, whim);
            }
            canvas.spark(
                hands(&cast.wizard),
                0.8 + time * f32::from(cast.tier),
                hue(&cast.spell),
                time,
            );
        }
        What::SpellReleased(cast) => {
            let (from, size, pigment) =
                (hands(&cast.wizard), f32::from(cast.tier), hue(&cast.spell));
            let to = match cast.aim {
                Aim::Unit(id) => stage
                    .shown
                    .units
                    .get(&id)
                    .map_or(from, |unit| among(&ground, unit, &mut whim.fork(0))),
                Aim::Template(form) => ground.point(form.shape().centre()),
            };
            let arc = |share: f32| {
                from.lerp(to, share) + Vec3::Y * (share * PI).sin() * from.distance(to) * 0.15
            };
            let flight = (time * 2.0).min(1.0);
            let fading = (2.5 - time * 3.0).clamp(0.0, 1.0);
            canvas.ribbon(20, |along| {
                (arc(flight * along), 0.3 * size * along, pigment.light(along * fading))
            });
            canvas.spark(arc(flight), 0.6 + 0.5 * size, pigment, fading);
            burst(canvas, to, 2.0 + size * 1.5, pigment, time * 2.0 - 1.0, whim);
        }
        What::Countered { wizard, spell } => {
            burst(canvas, hands(wizard), 4.0, hue(spell).mix(Pigment::STONE, 0.6), time, whim)
        }
        What::Miscast { wizard, .. } => {
            for (wave, whim) in (0..4_u8).zip(whim.forks(4)) {
                burst(
                    canvas,
                    hands(wizard),
                    9.0,
                    colour(Wind::Chaos),
                    time * 2.5 - f32::from(wave) * 0.5,
                    whim,
                );
            }
        }
        What::Blast { form } => {
            let shape = form.shape();
            burst(
                canvas,
                ground.point(shape.centre()) + Vec3::Y * 0.4,
                shape.size().x as f32 / 2.0,
                colour(Wind::Chaos),
                time,
                whim,
            );
        }
        _ => {}
    }
}

/// A ribbon that spirals in to a point.
fn gather(
    canvas: &mut Canvas,
    centre: Vec3,
    reach: f32,
    pigment: Pigment,
    time: f32,
    mut whim: Whim,
) {
    let (bearing, rise) = (whim.angle(), whim.between(0.1, 0.6));
    canvas.ribbon(14, |along| {
        let left = (1.4 - time * 1.4 - along * 0.4).clamp(0.0, 1.0);
        let out =
            Quat::from_rotation_y(bearing + left * 2.5) * Vec3::new(1.0, rise, 0.0) * left * reach;
        (centre + out, 0.35, pigment.light((along * PI).sin() * (time * 4.0).min(1.0)))
    });
}

fn burst(canvas: &mut Canvas, centre: Vec3, reach: f32, pigment: Pigment, time: f32, whim: Whim) {
    if !(0.0..1.0).contains(&time) {
        return;
    }
    let (out, left) = (EaseFunction::CubicOut.sample_clamped(time) * reach, 1.0 - time);
    canvas.ring(centre, out, 0.5, pigment.light(left));
    canvas.spark(centre, reach * 0.8, pigment, left * left);
    for mut whim in whim.forks(22) {
        let way = whim.direction();
        canvas.spark(centre + way.with_y(way.y.abs()) * out, 0.4, pigment, left);
    }
}
