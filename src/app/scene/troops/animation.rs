//! What single models do on their footprint: they lunge, topple, change places and arrive.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use bevy::prelude::*;

use super::{
    TRAY_HEIGHT, Tray,
    layout::{ModelSlot, UnitLayout, places},
    travel::standing,
};
use crate::{
    app::{
        base::CosmeticRng,
        scene::{
            Ground, ReducedMotion, at,
            kit::Subject,
            spectacle::{entering, mouth_of_rift},
        },
        stage::{Beat, Stage, spectacle::instance::of_conjuring},
    },
    content::{Officer, Side},
    rules::{Burst, Fate, Gait, Id, Tableau, Unit, What, Who},
};

/// One regiment, and what is being played.
struct Animator<'a> {
    stage: &'a Stage,
    ground: &'a Ground,
    unit: &'a Unit,
    /// From the scene to the regiment's own frame.
    inward: Transform,
    count: usize,
    /// 1, or 0 with reduced motion.
    shake: f32,
}

type IsPart = (Or<(With<ModelSlot>, With<Tray>)>, Without<UnitLayout>);

pub(super) fn animate(
    stage: Res<Stage>,
    ground: Res<Ground>,
    time: Res<Time>,
    reduced_motion: ReducedMotion,
    regiments: Query<(Ref<UnitLayout>, &Transform, &Children)>,
    mut parts: Query<(Option<&ModelSlot>, &mut Transform), IsPart>,
) {
    for (layout, place, children) in &regiments {
        let hops = || layout.slots.iter().any(|slot| slot.miniature.subject == Subject::Frog);
        if !stage.is_changed() && !layout.is_added() && !hops() {
            continue;
        }
        let Some(unit) = stage.shown.units.get(&layout.id) else { continue };
        let inward = Transform::from_matrix(place.to_matrix().inverse());
        let animator = Animator {
            stage: &stage,
            ground: &ground,
            unit,
            inward,
            count: layout.slots.len(),
            shake: f32::from(!reduced_motion.is_on()),
        };
        let mut parts = parts.iter_many_mut(children);
        while let Some((slot, mut pose)) = parts.fetch_next() {
            pose.set_if_neq(slot.map_or_else(
                || animator.tray(),
                |slot| animator.pose(slot, time.elapsed_secs_wrapped()),
            ));
        }
    }
}

impl Animator<'_> {
    /// Daemons bring no tray with them: it spreads as they land.
    fn tray(&self) -> Transform {
        let arrival = self.stage.beat.as_ref().filter(|beat| self.is_summoned_by(beat));
        Transform::from_scale(Vec3::splat(
            arrival.map_or(1.0, |beat| (beat.progress() * 4.0 - 1.0).clamp(0.01, 1.0)),
        ))
    }

    fn is_summoned_by(&self, beat: &Beat) -> bool {
        matches!(beat.event.what, What::Deployed { unit, .. } if unit == self.unit.id)
            && (self.unit.army == Side::Neutral
                || of_conjuring(&self.stage.table(), &beat.event).is_some())
    }

    fn pose(&self, slot: &ModelSlot, seconds: f32) -> Transform {
        let (mut pose, mut rng) = (slot.rest(), CosmeticRng::new(slot.nth.into()));
        if self.unit.conditions.fleeing {
            pose.rotate_y(rng.spread(0.6));
        }
        if slot.miniature.subject == Subject::Frog {
            pose.translation.y += ((seconds * 0.5).fract() * 6.0 * PI).min(PI).sin().max(0.0) * 0.4;
        }
        if self.stage.shown.status.rival(slot.unit).is_some() && self.is_hero(slot) {
            pose.translation += at(0.0, 0.25, 0.2);
        }
        match &self.stage.beat {
            Some(beat) if self.is_summoned_by(beat) => {
                entering(self.stage, beat, slot.nth.into(), pose)
                    .unwrap_or_else(|| self.emerge(slot, pose, beat))
            }
            Some(beat) => match &beat.before {
                Some(before) => self.change_places(slot, pose, beat, before),
                None => self.react(slot, pose, beat, rng),
            },
            None => pose,
        }
    }

    /// A character or a champion.
    fn is_hero(&self, slot: &ModelSlot) -> bool {
        self.unit.profile.character
            || matches!(slot.place.who, Who::Character(_) | Who::Officer(Officer::Champion))
    }

    fn react(
        &self,
        slot: &ModelSlot,
        mut pose: Transform,
        beat: &Beat,
        mut rng: CosmeticRng,
    ) -> Transform {
        let (time, swing) = (beat.progress(), beat.swell());
        let is = |unit: &Id| *unit == slot.unit;
        let is_champion = slot.place.who == Who::Officer(Officer::Champion);
        match &beat.event.what {
            What::Wounded { unit, slain, .. } if is(unit) && slot.turn_to_fall < *slain => {
                topple(&mut pose, time, rng)
            }
            What::ChampionWounded { unit, slain: true, .. } if is(unit) && is_champion => {
                topple(&mut pose, time, rng)
            }
            What::Destroyed { unit, fate: Fate::Slain | Fate::RunDown } if is(unit) => {
                topple(&mut pose, time, rng)
            }
            What::Destroyed { unit, fate: Fate::Taken } if is(unit) => {
                pose.rotate_y(time * time * 3.0 * TAU);
                pose.scale *= (1.0 - time * time).max(0.01);
            }
            What::Destroyed { unit, fate: Fate::Vanished } if is(unit) => {
                pose.scale.x = (1.0 - time * 3.0).max(0.01)
            }
            What::Wounded { unit, slain: 0, .. } | What::Dented { unit, .. } if is(unit) => {
                pose.rotate_local_x(swing * 0.3)
            }
            What::ChampionWounded { unit, .. } if is(unit) && is_champion => {
                pose.rotate_local_x(swing * 0.4)
            }
            What::Struck { unit, .. } if is(unit) && slot.place.rank == 0 => {
                pose.translation += at(0.0, 0.2, 0.3) * swing;
                pose.rotate_local_x(-0.35 * swing);
            }
            What::Challenged { challenger } if is(challenger) && self.is_hero(slot) => {
                pose.translation.y += swing * 0.7
            }
            What::Panicked { unit } if *unit == self.unit.id => {
                pose.rotate_y((time * 25.0 + rng.angle()).sin() * swing * 0.4 * self.shake)
            }
            What::Rallied { unit } if *unit == self.unit.id => {
                pose.translation.y += swing * rng.between(0.2, 0.5)
            }
            What::Moved { unit, gait: Gait::Pushed, .. } if *unit == self.unit.id => {
                pose.rotate_local_x(swing * rng.between(0.2, 0.5))
            }
            What::SpellReleased(cast) if is(&cast.wizard) => pose.translation.y += swing * 0.4,
            What::Invoked { unit, .. } if is(unit) => pose.translation.y += swing * 0.25,
            What::Miscast { wizard, .. } if is(wizard) => {
                pose.translation.y += swing * 0.6;
                pose.rotate_local_z((time * 60.0).sin() * swing * 0.12 * self.shake);
            }
            What::Blast { burst: Burst::Ball | Burst::Stone, .. }
                if self.stage.gunner().is_some_and(|it| is(&it.id)) =>
            {
                let kick = (time * 25.0).min(1.0) * (1.0 - time * 2.5).max(0.0);
                pose.translation += at(0.0, 0.1, -0.45) * kick;
            }
            _ => {}
        }
        pose
    }

    /// One after another, daemons leap from the rift to their places.
    fn emerge(&self, slot: &ModelSlot, pose: Transform, beat: &Beat) -> Transform {
        let mut rng = beat.rng.fork(slot.nth.into());
        let (start, length) = if self.count == 1 {
            (0.12, 0.55)
        } else {
            (0.1 + 0.45 * f32::from(slot.nth) / self.count as f32, 0.25)
        };
        let age = ((beat.progress() - start) / length).clamp(0.0, 1.0);
        // A great daemon hangs in the mouth of the rift as it swells, and then drops.
        let gone = if self.count == 1 { age.powi(6) } else { age };
        let looming = 1.0 + 0.5 * (1.0 - gone);
        let mouth = self.inward
            * (mouth_of_rift(self.stage, self.ground, self.unit)
                - Vec3::Y * slot.place.size.x as f32 * 1.2);
        let swerve = (rng.offset(2.0).with_y(1.5) * (gone * PI).sin())
            / if self.count == 1 { 2.0 } else { 1.0 };
        Transform {
            translation: mouth.lerp(pose.translation, gone) + swerve,
            rotation: Quat::from_rotation_y(
                (1.0 - gone) * rng.spread(if self.count == 1 { 0.4 } else { 4.0 }),
            ) * pose.rotation,
            scale: Vec3::splat(((age * 1.8).min(1.0) * looming).max(0.01)),
        }
    }

    /// Models step from where they stood before the event. Those who were not there grow.
    fn change_places(
        &self,
        slot: &ModelSlot,
        mut pose: Transform,
        beat: &Beat,
        before: &Tableau,
    ) -> Transform {
        let (Some(was), Some(now)) =
            (before.units.get(&slot.unit), self.stage.shown.units.get(&slot.unit))
        else {
            return pose;
        };
        let body = was.company.host.and_then(|host| before.units.get(&host)).unwrap_or(was);
        if was == now && body == self.unit || !(was.is_on_table() || was.image_of.is_some()) {
            return pose;
        }
        let share = EaseFunction::SmoothStep.sample_clamped(beat.progress());
        let old_places = places(body);
        let old = if was.profile.character {
            old_places.iter().find(|it| it.who == Who::Character(was.id)).or(old_places.first())
        } else {
            let nth = usize::from(slot.nth).saturating_sub(self.unit.company.guests.len())
                + body.company.guests.len().min(slot.nth.into());
            old_places.get(nth)
        };
        let Some(old) = old.filter(|_| was.is_on_table()) else {
            return pose.with_scale(Vec3::splat(share.max(0.01)));
        };
        let frame = self.inward * standing(self.ground, &body.footprint());
        let from = frame * at(old.offset.x as f32, TRAY_HEIGHT, old.offset.y as f32);
        let hop = (from.distance(pose.translation) * 0.25).min(1.0) * beat.swell();
        pose.translation = from.lerp(pose.translation, share) + Vec3::Y * hop;
        pose.rotation = (frame.rotation * pose.rotation).slerp(pose.rotation, share);
        pose
    }
}

fn topple(pose: &mut Transform, time: f32, mut rng: CosmeticRng) {
    let fall = EaseFunction::BounceOut.sample_clamped(time * 1.6 - rng.between(0.0, 0.2));
    pose.rotation =
        Quat::from_rotation_y(rng.spread(0.8)) * Quat::from_rotation_x(fall * FRAC_PI_2);
    pose.translation.y += fall * 0.35;
    pose.scale *= ((1.0 - time) * 6.0).clamp(0.01, 1.0);
}
