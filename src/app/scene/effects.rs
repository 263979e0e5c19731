//! Arrows, smoke and dust. Each is a function of how far its beat has run.

use std::f32::consts::PI;

use bevy::prelude::*;

use super::{Ground, Pigment, SceneSystems, Whim, glow::Canvas};
use crate::{
    app::stage::Stage,
    content::MissileWeapon,
    geometry::Vector,
    rules::{Gait, Unit, What},
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, draw.in_set(SceneSystems::Draw));
}

const DUST: Pigment = Pigment::hex(0xC9_B892);

/// A point at chest height somewhere in a unit.
pub(super) fn among(ground: &Ground, unit: &Unit, whim: &mut Whim) -> Vec3 {
    let offset = Vector::new(whim.spread(0.45).into(), whim.spread(0.45).into()) * unit.size();
    ground.point(unit.footprint().spot(offset)) + Vec3::Y
}

fn draw(stage: Res<Stage>, ground: Res<Ground>, mut canvas: ResMut<Canvas>) {
    let Some(beat) = &stage.beat else { return };
    let (time, unit) = (beat.progress(), |id| stage.shown.units.get(id));
    match &beat.event.what {
        What::Shot { unit: id, target, weapon, shots } => {
            let Some((shooter, target)) = unit(id).zip(unit(target)) else { return };
            for mut whim in beat.whim.forks(usize::from(*shots).min(40)) {
                let (from, to) =
                    (among(&ground, shooter, &mut whim), among(&ground, target, &mut whim));
                fly(&mut canvas, *weapon, (from, to), time * 1.35 - whim.between(0.0, 0.35));
            }
        }
        What::Struck { unit: id, target, attacks, .. } => {
            let Some((striker, target)) = unit(id).zip(unit(target)) else { return };
            let clash = ground.point(target.footprint().nearest(striker.centre())) + Vec3::Y * 1.2;
            for mut whim in beat.whim.forks(usize::from(*attacks).min(20) * 2) {
                let (from, way) = (clash + whim.offset(1.0), whim.direction() * 1.6);
                canvas.streak(
                    from + way * time * 0.6,
                    from + way * time,
                    0.09,
                    Pigment::BONE.light((time * PI).sin()),
                );
            }
        }
        What::Wounded { unit: id, wounds, .. } => {
            for (mut whim, victim) in beat
                .whim
                .forks(usize::from(*wounds).min(12) * 2)
                .filter_map(|it| Some((it, unit(id)?)))
            {
                let centre = among(&ground, victim, &mut whim) + Vec3::Y * time;
                canvas.puff(centre, 0.7 + time, DUST.smoke(0.6 * (1.0 - time)));
            }
        }
        What::Moved { gait: Gait::Charge | Gait::Flee | Gait::Pursue, path, .. } => {
            let Some((from, to)) = path.first().zip(path.last()) else { return };
            for mut whim in beat.whim.forks(24) {
                let share = whim.between(0.0, 1.0);
                let (age, spot) =
                    (time - share.sqrt(), from.at.vector().lerp(to.at.vector(), share.into()));
                let strength = (age * 6.0).min(1.0 - time).max(0.0);
                canvas.puff(
                    ground.point(spot) + whim.offset(1.6).with_y(0.6 + age),
                    1.0 + age * 2.0,
                    DUST.smoke(strength),
                );
            }
        }
        _ => {}
    }
}

fn fly(canvas: &mut Canvas, weapon: MissileWeapon, (from, to): (Vec3, Vec3), time: f32) {
    let loft = match weapon {
        MissileWeapon::Handgun | MissileWeapon::Pistol => 0.0,
        MissileWeapon::Crossbow | MissileWeapon::RepeaterCrossbow => 0.06,
        _ => 0.22,
    };
    if loft == 0.0 && time > 0.0 {
        let muzzle = from.move_towards(to, 1.2 + time * 1.5);
        canvas.puff(
            muzzle + Vec3::Y * time,
            0.7 + time * 1.4,
            Pigment::BONE.smoke(0.8 * (1.0 - time)),
        );
        canvas.spark(muzzle, 0.8, Pigment::BRASS, 1.0 - time * 6.0);
    }
    let time = if loft == 0.0 { time * 3.0 } else { time };
    let at = |time: f32| {
        from.lerp(to, time) + Vec3::Y * 4.0 * time * (1.0 - time) * from.distance(to) * loft
    };
    if (0.0..1.0).contains(&time) {
        canvas.streak(at((time - 0.07).max(0.0)), at(time), 0.11, Pigment::BONE.smoke(1.0));
    }
}
