//! Arrows, bullets, bolts, cannonballs and stones, and the templates that show whom they hit.

use std::f32::consts::PI;

use bevy::prelude::*;

use super::{
    Ground, Pigment, SceneSystems, dust::among, glow::Canvas, ground::level, spectacle::Site,
};
use crate::{
    app::{
        base::CosmeticRng,
        stage::{Beat, Stage},
    },
    content::{Engine, MissileWeapon},
    geometry::Vector,
    rules::{Burst, Form, Reading, Unit, What, template::Covered},
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, (volley, bombard, mark_template).chain().in_set(SceneSystems::Draw));
}

const TEMPLATE_COLOUR: Pigment = Pigment::hex(0xFF_E9A8);
const DOOMED: Pigment = Pigment::hex(0xFF_4830);
const SHOT: Pigment = Pigment::hex(0x2C_2A2E).glossy(0.8);
/// The share of its beat for which a stone or a ball is in the air.
const FLIGHT: f32 = 0.55;

fn volley(stage: Res<Stage>, ground: Res<Ground>, mut canvas: ResMut<Canvas>) {
    let Some(beat) = &stage.beat else { return };
    let What::Shot { unit, target, weapon, shots } = &beat.event.what else { return };
    let Some((shooter, target)) = stage.shown.units.get(unit).zip(stage.shown.units.get(target))
    else {
        return;
    };
    for mut rng in beat.rng.forks(usize::from(*shots).min(40)) {
        let from = if shooter.is_war_machine() {
            muzzle(&ground, shooter)
        } else {
            among(&ground, shooter, &mut rng)
        };
        let to = among(&ground, target, &mut rng);
        fly(&mut canvas, *weapon, (from, to), beat.progress() * 1.35 - rng.between(0.0, 0.35));
    }
}

fn arc((from, to): (Vec3, Vec3), loft: f32, share: f32) -> Vec3 {
    from.lerp(to, share) + Vec3::Y * 4.0 * share * (1.0 - share) * from.distance(to) * loft
}

fn fly(canvas: &mut Canvas, weapon: MissileWeapon, path: (Vec3, Vec3), time: f32) {
    use MissileWeapon::*;
    let is_a_gun = matches!(
        weapon,
        Handgun | RepeaterHandgun | Pistol | BraceOfPistols | RepeaterPistol | OrganGun
    );
    let (loft, speed) = match weapon {
        _ if is_a_gun || matches!(weapon, Cannon | GreatCannon) => (0.0, 3.0),
        Crossbow
        | RepeaterCrossbow
        | RepeaterHandbow
        | BraceOfRepeaterHandbows
        | BoltThrower
        | RepeaterBoltThrower => (0.05, 1.4),
        _ => (0.22, 1.0),
    };
    if is_a_gun {
        discharge(canvas, path, 1.0, time);
    }
    let share = time * speed;
    if !(0.0..1.0).contains(&share) {
        return;
    }
    let (head, tail) = (arc(path, loft, share), arc(path, loft, (share - 0.07).max(0.0)));
    let back = (tail - head).normalize_or(Vec3::Y);
    match weapon {
        BoltThrower | RepeaterBoltThrower => {
            canvas.solid.spike(head + back * 0.5, head, 0.16, Pigment::STEEL);
            canvas.solid.rod(
                head + back * 0.5,
                head + back * 2.2,
                0.07,
                Pigment::TIMBER.shade(1.3),
            );
            canvas.streak(head + back * 5.0, head, 0.2, Pigment::BONE.smoke(0.5));
        }
        Sling => canvas.solid.ball(head, 0.12, Pigment::STONE),
        ThrowingAxe | ThrowingWeapons => {
            let spin =
                Quat::from_axis_angle(back.cross(Vec3::Y).normalize_or(Vec3::X), share * 25.0)
                    * back
                    * 0.3;
            canvas.solid.rod(head - spin, head + spin, 0.05, Pigment::TIMBER);
            canvas.solid.ball(head + spin, 0.13, Pigment::STEEL);
        }
        _ => canvas.streak(tail, head, 0.11, Pigment::BONE.smoke(1.0)),
    }
}

/// The flash and the smoke of powder.
fn discharge(canvas: &mut Canvas, (from, to): (Vec3, Vec3), size: f32, time: f32) {
    if time > 0.0 {
        let way = (to - from).normalize_or_zero() * size;
        let out = EaseFunction::QuinticOut.sample_clamped(time);
        for reach in [0.5, 1.0] {
            let centre = from + way * (0.6 + out * 2.0) * reach + Vec3::Y * time;
            canvas.puff(
                centre,
                (0.5 + time * 1.3) * size * reach,
                Pigment::BONE.smoke(0.8 * (1.0 - time)),
            );
        }
        canvas.spark(from + way * 0.7, 0.9 * size, Pigment::EMBER, 1.5 - time * 9.0);
    }
}

fn muzzle(ground: &Ground, machine: &Unit) -> Vec3 {
    ground.point(machine.placement.pose.at.vector()) + Vec3::Y
}

/// The crew lay their weapon, and it stays laid while the dice are thrown. Then it fires.
fn bombard(stage: Res<Stage>, ground: Res<Ground>, mut canvas: ResMut<Canvas>) {
    let Some(beat) = &stage.beat else { return };
    let mut events =
        [&beat.event].into_iter().chain(stage.cause.as_ref().map(|cause| &cause.event));
    let laid = events.find_map(|event| match event.what {
        What::Bombarded { unit, weapon, at } => {
            Some((stage.shown.units.get(&unit)?, weapon, at.vector()))
        }
        _ => None,
    });
    let Some((unit, weapon, spot)) = laid else { return };
    let (canvas, from) = (&mut *canvas, muzzle(&ground, unit));
    match &beat.event.what {
        What::Bombarded { .. } => take_aim(canvas, &ground, (from, spot), weapon, beat.progress()),
        What::Roll(roll) => {
            take_aim(canvas, &ground, (from, spot), weapon, 1.0);
            let read = stage.tray.as_ref().map_or(0.0, |tray| tray.read());
            let next = stage.upcoming().map(|next| &next.what).find(|next| !next.is_silent());
            let is_the_last = !matches!(next, Some(What::Blast { .. }))
                && !matches!(next, Some(What::Roll(it)) if matches!(it.reading, Reading::Artillery | Reading::Scatter));
            match (roll.reading, roll.bearing) {
                (_, Some(bearing)) if roll.score > 0 => {
                    point_the_way(canvas, &ground, spot, bearing.forward() * 5.0 * f64::from(read))
                }
                (Reading::Artillery, _) if is_the_last && roll.score == 0 => {
                    backfire(canvas, from, read, beat.rng)
                }
                (Reading::Artillery, _) if is_the_last => {
                    grapeshot(canvas, (from, ground.point(spot) + Vec3::Y), read, beat.rng)
                }
                _ => {}
            }
        }
        What::Blast { form: Form::Line(track), burst: Burst::Ball } => {
            if let [landing, rest] = track[..] {
                cannonball(
                    canvas,
                    from,
                    [landing, rest].map(|spot| ground.point(spot.vector())),
                    beat,
                );
            }
        }
        What::Blast { form, burst: Burst::Stone } => {
            let (path, share) = ((from, ground.point(form.centre())), beat.progress() / FLIGHT);
            if weapon == MissileWeapon::Mortar {
                discharge(canvas, (from, from + Vec3::Y), 1.6, beat.progress());
                canvas.spark(
                    path.1 + Vec3::Y,
                    4.0,
                    Pigment::EMBER,
                    if share > 1.0 { 5.5 - share * 4.0 } else { 0.0 },
                );
            }
            if share < 1.0 {
                let paint = if weapon == MissileWeapon::Mortar { SHOT } else { Pigment::STONE };
                canvas.solid.ball(arc(path, 0.4, share), 0.42, paint);
                canvas.shadow(path.0.lerp(path.1, share).with_y(path.1.y + 0.1), 0.7);
                canvas.ribbon(10, |along| {
                    (
                        arc(path, 0.4, (share - 0.25 + along * 0.25).max(0.0)),
                        0.3,
                        Pigment::BONE.smoke(0.45 * along),
                    )
                });
            }
        }
        _ => {}
    }
}

fn take_aim(
    canvas: &mut Canvas,
    ground: &Ground,
    (from, spot): (Vec3, Vector),
    weapon: MissileWeapon,
    share: f32,
) {
    let (mark, tint) = (ground.point(spot) + Vec3::Y * 0.15, TEMPLATE_COLOUR.smoke(share));
    let (radius, loft) = match weapon.profile().engine {
        Some(Engine::Stone(diameter)) => (diameter as f32 / 2.0, 0.4),
        _ => (0.7, 0.03),
    };
    for dash in (0..24_u8).map(|dash| f32::from(dash) / 24.0).filter(|&dash| dash < share) {
        canvas.line(
            &[dash, dash + 0.02].map(|along| arc((from, mark), loft, along)),
            0.11,
            tint * 0.7,
        );
    }
    let above = mark + Vec3::Y * if loft > 0.1 { 2.0 } else { 0.0 };
    canvas.ring(above, radius * (2.0 - share), 0.13, tint);
    for way in [Vec3::X, Vec3::Z] {
        canvas.line(&[above - way * 0.5, above + way * 0.5], 0.11, tint);
    }
}

/// The scatter die's arrow, on the table.
fn point_the_way(canvas: &mut Canvas, ground: &Ground, spot: Vector, by: Vector) {
    let (tail, way) = (ground.point(spot) + Vec3::Y * 2.2, level(by));
    let (head, barb) = (tail + way, way.cross(Vec3::Y) * 0.14);
    for from in [tail, head - way * 0.22 + barb, head - way * 0.22 - barb] {
        canvas.line(&[from, head], 0.2, TEMPLATE_COLOUR.smoke(1.0));
    }
}

fn backfire(canvas: &mut Canvas, at: Vec3, time: f32, rng: CosmeticRng) {
    for mut rng in rng.forks(8) {
        let centre = at + rng.offset(1.3) * time + Vec3::Y * time * 1.5;
        canvas.puff(centre, 0.6 + time * 1.2, Pigment::BLACK.smoke((time * PI).sin()));
    }
    canvas.spark(at, 1.6, Pigment::EMBER, (time * 3.0 * PI).min(PI).sin());
}

fn grapeshot(canvas: &mut Canvas, (from, to): (Vec3, Vec3), time: f32, rng: CosmeticRng) {
    discharge(canvas, (from, to), 2.0, time);
    for mut rng in rng.forks(24) {
        fly(
            canvas,
            MissileWeapon::Cannon,
            (from, to + rng.offset(2.0).with_y(0.0)),
            time - rng.between(0.01, 0.15),
        );
    }
}

/// It flies flat to where it first strikes, and skips on to where it stops.
fn cannonball(canvas: &mut Canvas, from: Vec3, [landing, rest]: [Vec3; 2], beat: &Beat) {
    let time = beat.progress();
    discharge(canvas, (from, landing), 2.2, time);
    let at = |time: f32| {
        let skipped =
            EaseFunction::QuadraticOut.sample_clamped((time - 0.3) / (FLIGHT + 0.2 - 0.3));
        if time < 0.3 {
            arc((from, landing), 0.06, time.max(0.0) / 0.3) + Vec3::Y * 0.3
        } else {
            landing.lerp(rest, skipped)
                + Vec3::Y * (0.3 + (skipped * 2.0 * PI).sin().abs() * (1.0 - skipped) * 1.8)
        }
    };
    canvas.solid.ball(at(time), 0.32 * ((1.0 - time) * 8.0).min(1.0), SHOT);
    canvas.ribbon(10, |along| {
        (at(time - 0.12 + along * 0.12), 0.3, Pigment::BONE.smoke(0.6 * along))
    });
    for struck in [0.3, 0.43, 0.7] {
        let age = ((time - struck) * 2.5).clamp(0.0, 1.0);
        canvas.puff(
            at(struck) + Vec3::Y * age,
            0.8 + age * 1.5,
            Pigment::DUST.smoke((age * 12.0).min(1.0 - age)),
        );
    }
}

/// A template is held over the table while its hits are rolled. A full ring marks a model that
/// is hit, and a broken one a model that is only partly covered.
fn mark_template(stage: Res<Stage>, ground: Res<Ground>, mut canvas: ResMut<Canvas>) {
    let landing = stage
        .beat
        .as_ref()
        .map(|beat| (&beat.event.what, &beat.covered, (beat.progress() * 4.0 - 2.2).min(1.0)));
    let held =
        stage.lingering().map(|(cause, strength)| (&cause.event.what, &cause.covered, strength));
    let mut blasts = landing.into_iter().chain(held);
    let Some((What::Blast { form, .. }, covered, strength)) =
        blasts.find(|it| matches!(it.0, What::Blast { .. }))
    else {
        return;
    };
    let site = Site::of_form(&ground, form);
    if !matches!(form, Form::Line(_)) {
        canvas.fan(
            (site.centre, TEMPLATE_COLOUR.smoke(0.2 * strength)),
            site.edge.iter().copied(),
            TEMPLATE_COLOUR.smoke(0.35 * strength),
        );
    }
    canvas.line(&site.edge, 0.15, TEMPLATE_COLOUR.smoke(strength));
    canvas
        .curtain(site.edge.iter().map(|&foot| (foot, 2.4, TEMPLATE_COLOUR.smoke(0.3 * strength))));
    for model in covered
        .iter()
        .filter(|model| stage.shown.units.get(&model.unit).is_some_and(Unit::is_on_table))
    {
        mark_model(&mut canvas, &ground, model, strength);
    }
}

fn mark_model(canvas: &mut Canvas, ground: &Ground, model: &Covered, strength: f32) {
    let radius = model.base.size().min_element() as f32 * 0.4;
    let halo = ground.footing(model.base.centre()) + Vec3::Y * (1.1 + radius * 2.0);
    canvas.pool(halo, radius * 1.8, Pigment::BLACK.smoke(0.5 * strength));
    if model.is_surely_hit() {
        canvas.ring(halo, radius, 0.13, DOOMED.light(1.4 * strength));
        canvas.pool(halo, radius * 0.7, DOOMED.light(1.4 * strength));
    } else {
        for quarter in 0..4_u8 {
            let out = |turn: f32| {
                halo + Quat::from_rotation_y((f32::from(quarter) + turn) * PI / 2.0)
                    * Vec3::X
                    * radius
            };
            canvas.line(
                &[out(0.0), out(0.3), out(0.6)],
                0.11,
                TEMPLATE_COLOUR.light(1.2 * strength),
            );
        }
    }
}
