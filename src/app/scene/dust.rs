//! The sparks and dust of a fight. Each is a function of how far its beat has run.

use bevy::prelude::*;

use super::{
    Ground, Pigment, SceneSystems,
    glow::Canvas,
    troops::{Footprint, UnitLayout},
};
use crate::{
    app::{base::CosmeticRng, stage::Stage},
    geometry::Vector,
    rules::{Gait, Unit, What},
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, draw.in_set(SceneSystems::Draw));
}

/// A point at chest height somewhere in a unit.
pub(super) fn among(ground: &Ground, unit: &Unit, rng: &mut CosmeticRng) -> Vec3 {
    let offset = Vector::new(rng.spread(0.45).into(), rng.spread(0.45).into()) * unit.size();
    ground.footing(unit.footprint().spot(offset)) + Vec3::Y
}

fn draw(
    stage: Res<Stage>,
    ground: Res<Ground>,
    regiments: Query<(&UnitLayout, &Footprint)>,
    mut canvas: ResMut<Canvas>,
) {
    let Some(beat) = &stage.beat else { return };
    let (time, unit) = (beat.progress(), |id| stage.shown.units.get(id));
    match &beat.event.what {
        What::Struck { unit: id, target, attacks, .. } => {
            let Some((striker, target)) = unit(id).zip(unit(target)) else { return };
            for mut rng in beat.rng.forks(usize::from(*attacks).min(20) * 2) {
                let arm = striker
                    .footprint()
                    .spot(Vector::X * striker.size().x * f64::from(rng.spread(0.5)));
                let from = ground.point(target.footprint().nearest(arm)) + Vec3::Y * 1.3;
                let (way, tint) = (rng.direction() * 1.6, Pigment::FLAME.light(beat.swell()));
                canvas.streak(from + way * time * 0.6, from + way * time, 0.09, tint);
            }
        }
        What::Wounded { unit: id, wounds, .. } => {
            let Some(victim) = unit(id) else { return };
            for mut rng in beat.rng.forks(usize::from(*wounds).min(12) * 2) {
                let centre = among(&ground, victim, &mut rng) + Vec3::Y * time;
                canvas.puff(centre, 0.7 + time, Pigment::DUST.smoke(0.5 * (1.0 - time)));
            }
        }
        What::Moved { unit, gait: Gait::Charge | Gait::Flee | Gait::Pursue, path, .. } => {
            let now = regiments.iter().find(|(layout, _)| layout.id == *unit);
            let Some((start, (_, Footprint(now)))) = path.first().zip(now) else { return };
            for mut rng in beat.rng.forks(30) {
                let behind = rng.between(0.0, 1.0);
                let heels = now.spot(Vector::new(rng.spread(0.5).into(), -0.5) * now.size());
                let way = start.at.vector() - now.centre();
                let spot = heels + way.clamp_length_max(5.0) * f64::from(behind);
                let dust = Pigment::DUST.smoke(0.55 * beat.swell() * (1.0 - behind));
                canvas.puff(
                    ground.point(spot) + Vec3::Y * (0.7 + behind),
                    0.8 + behind * 1.4,
                    dust,
                );
            }
        }
        _ => {}
    }
}
