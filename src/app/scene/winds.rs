//! The Winds: they drift over the table, gather at nexi, and circle the wizards who hold them.

use std::f32::consts::{PI, TAU};

use bevy::prelude::*;

use super::{Ground, Pigment, ReducedMotion, SceneSystems, glow::Canvas, pieces_changed};
use crate::{
    app::{
        base::CosmeticRng,
        stage::{Stage, spectacle::Hue},
    },
    content::Wind,
    rules::magic::nexus::{Nexus, nexi},
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Eddies>().add_systems(
        Update,
        (
            find_eddies.run_if(pieces_changed).in_set(SceneSystems::Build),
            (
                (drift, eddy)
                    .chain()
                    .run_if(|reduced_motion: ReducedMotion| !reduced_motion.is_on()),
                circle,
            )
                .chain()
                .in_set(SceneSystems::Glow),
        ),
    );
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

/// The middle, the radius and the wind of each nexus that has a place.
#[derive(Resource, Default)]
struct Eddies(Vec<(Vec3, f32, Wind)>);

fn colour(wind: Wind) -> Pigment {
    Hue::from(wind).pigment()
}

fn find_eddies(stage: Res<Stage>, ground: Res<Ground>, mut eddies: ResMut<Eddies>) {
    let fixed = nexi(&stage.table()).into_iter().filter(|nexus| nexus.wizard.is_none());
    let eddy = |nexus: Nexus| {
        let shape = nexus.ground.get(nexus.ground.len() / 2)?;
        let radius = (shape.size().min_element() as f32 * 0.5).clamp(1.5, 4.0);
        let wind = if nexus.is_of_every_wind() { Wind::Qhaysh } else { *nexus.winds.first()? };
        Some((ground.point(shape.centre()), radius, wind))
    };
    eddies.0 = fixed.filter_map(eddy).collect();
}

/// One ribbon for each point of the Winds Strength, and the faster the stronger.
fn drift(stage: Res<Stage>, ground: Res<Ground>, time: Res<Time>, mut canvas: ResMut<Canvas>) {
    let strength = stage.shown.status.winds;
    for (wind, mut rng) in EIGHT.into_iter().cycle().zip(CosmeticRng::new(8).forks(strength.into()))
    {
        let (lane, phase) = (rng.spread(0.4) * ground.size.y, rng.angle());
        let head = (time.elapsed_secs_wrapped() * (0.012 + 0.004 * f32::from(strength))
            + rng.between(0.0, 1.0))
        .fract();
        let glow = colour(wind).light(1.0);
        for (strand, width) in [(0.0, 0.6), (2.1, 0.14), (4.2, 0.1)] {
            canvas.ribbon(36, |along| {
                let across = head * 1.4 - 0.7 + (along - 0.5) * 0.45;
                let (sway, twist) = ((across * 7.0 + phase).sin(), (across * 26.0 + strand).sin());
                let fade = (along * PI).sin() * (5.0 - across.abs() * 10.0).clamp(0.0, 1.0);
                let point =
                    Vec3::new(across * ground.size.x, 3.5 + sway, lane + sway * 3.0 + twist * 0.5);
                (point, width, glow * (0.36 - width * 0.4) * fade)
            });
        }
    }
}

fn eddy(stage: Res<Stage>, eddies: Res<Eddies>, time: Res<Time>, mut canvas: ResMut<Canvas>) {
    if stage.shown.status.winds == 0 {
        return;
    }
    for (&(centre, radius, wind), mut rng) in
        eddies.0.iter().zip(CosmeticRng::new(9).forks(usize::MAX))
    {
        let turned = rng.angle() + time.elapsed_secs_wrapped() * 0.7;
        let glow = colour(wind).light(0.3);
        for side in [0.0, PI] {
            canvas.ribbon(12, |along| {
                let out = Quat::from_rotation_y(turned + side + along * 2.6) * Vec3::X;
                let point =
                    centre + out * radius * (1.3 - along * 0.6) + Vec3::Y * (1.2 + along * 2.4);
                (point, 0.22, glow * (along * PI).sin())
            });
        }
    }
}

/// One spark for each Channelling Point.
fn circle(stage: Res<Stage>, ground: Res<Ground>, time: Res<Time>, mut canvas: ResMut<Canvas>) {
    for wizard in stage.shown.wizards.values() {
        let Some(unit) = stage.shown.units.get(&wizard.id).filter(|it| it.is_on_table()) else {
            continue;
        };
        for point in 0..wizard.points {
            let share = f32::from(point) / f32::from(wizard.points);
            let turn = Quat::from_rotation_y(time.elapsed_secs_wrapped() * 2.0 + TAU * share);
            let centre = ground.footing(unit.centre()) + turn * Vec3::new(0.9, 2.6, 0.0);
            canvas.spark(centre, 0.45, colour(EIGHT[usize::from(point) % EIGHT.len()]), 1.0);
        }
    }
}
