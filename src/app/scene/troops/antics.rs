//! What single models do on their footprint: they lunge, topple, change places and arrive.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use bevy::prelude::*;

use super::{
    TRAY_HEIGHT, Tray,
    roster::{Post, Roster, places},
    travel::standing,
};
use crate::{
    app::{
        scene::{Ground, ReducedMotion, Whim, at, kit::Subject, spectacle::mouth_of_rift},
        stage::{Beat, Stage},
    },
    content::{Officer, Side},
    rules::{Burst, Fate, Gait, Id, Tableau, Unit, What, Who},
};

/// One regiment, and what is being played.
struct Troupe<'a> {
    stage: &'a Stage,
    ground: &'a Ground,
    unit: &'a Unit,
    /// From the scene to the regiment's own frame.
    inward: Transform,
    count: usize,
    /// 1, or 0 with reduced motion.
    shake: f32,
}

type IsPart = (Or<(With<Post>, With<Tray>)>, Without<Roster>);

pub(super) fn animate(
    stage: Res<Stage>,
    ground: Res<Ground>,
    time: Res<Time>,
    calm: Res<ReducedMotion>,
    regiments: Query<(Ref<Roster>, &Transform, &Children)>,
    mut parts: Query<(Option<&Post>, &mut Transform), IsPart>,
) {
    for (roster, place, children) in &regiments {
        let hops = || roster.posts.iter().any(|post| post.miniature.subject == Subject::Frog);
        if !stage.is_changed() && !roster.is_added() && !hops() {
            continue;
        }
        let Some(unit) = stage.shown.units.get(&roster.id) else { continue };
        let inward = Transform::from_matrix(place.to_matrix().inverse());
        let troupe = Troupe {
            stage: &stage,
            ground: &ground,
            unit,
            inward,
            count: roster.posts.len(),
            shake: f32::from(!calm.0),
        };
        let mut parts = parts.iter_many_mut(children);
        while let Some((post, mut pose)) = parts.fetch_next() {
            pose.set_if_neq(post.map_or_else(
                || troupe.tray(),
                |post| troupe.pose(post, time.elapsed_secs_wrapped()),
            ));
        }
    }
}

impl Troupe<'_> {
    /// Daemons bring no tray with them: it spreads as they land.
    fn tray(&self) -> Transform {
        let arrival = self.stage.beat.as_ref().filter(|beat| self.is_summoned_by(beat));
        Transform::from_scale(Vec3::splat(
            arrival.map_or(1.0, |beat| (beat.progress() * 4.0 - 1.0).clamp(0.01, 1.0)),
        ))
    }

    fn is_summoned_by(&self, beat: &Beat) -> bool {
        self.unit.army == Side::Neutral
            && matches!(beat.event.what, What::Deployed { unit, .. } if unit == self.unit.id)
    }

    fn pose(&self, post: &Post, seconds: f32) -> Transform {
        let (mut pose, mut whim) = (post.rest(), Whim::new(post.nth.into()));
        if self.unit.fleeing {
            pose.rotate_y(whim.spread(0.6));
        }
        if post.miniature.subject == Subject::Frog {
            pose.translation.y += ((seconds * 0.5).fract() * 6.0 * PI).min(PI).sin().max(0.0) * 0.4;
        }
        if self.stage.shown.status.rival(post.unit).is_some() && self.is_hero(post) {
            pose.translation += at(0.0, 0.25, 0.2);
        }
        match &self.stage.beat {
            Some(beat) if self.is_summoned_by(beat) => self.emerge(post, pose, beat),
            Some(beat) => match &beat.before {
                Some(before) => self.change_places(post, pose, beat, before),
                None => self.react(post, pose, beat, whim),
            },
            None => pose,
        }
    }

    /// A character or a champion.
    fn is_hero(&self, post: &Post) -> bool {
        self.unit.profile.character
            || matches!(post.place.who, Who::Character(_) | Who::Officer(Officer::Champion))
    }

    fn react(&self, post: &Post, mut pose: Transform, beat: &Beat, mut whim: Whim) -> Transform {
        let (time, swing) = (beat.progress(), beat.swell());
        let is = |unit: &Id| *unit == post.unit;
        let is_champion = post.place.who == Who::Officer(Officer::Champion);
        match &beat.event.what {
            What::Wounded { unit, slain, .. } if is(unit) && post.turn_to_fall < *slain => {
                topple(&mut pose, time, whim)
            }
            What::ChampionWounded { unit, slain: true, .. } if is(unit) && is_champion => {
                topple(&mut pose, time, whim)
            }
            What::Destroyed { unit, fate: Fate::Slain | Fate::RunDown } if is(unit) => {
                topple(&mut pose, time, whim)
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
            What::Struck { unit, .. } if is(unit) && post.place.rank == 0 => {
                pose.translation += at(0.0, 0.2, 0.3) * swing;
                pose.rotate_local_x(-0.35 * swing);
            }
            What::Challenged { challenger } if is(challenger) && self.is_hero(post) => {
                pose.translation.y += swing * 0.7
            }
            What::Panicked { unit } if *unit == self.unit.id => {
                pose.rotate_y((time * 25.0 + whim.angle()).sin() * swing * 0.4 * self.shake)
            }
            What::Rallied { unit } if *unit == self.unit.id => {
                pose.translation.y += swing * whim.between(0.2, 0.5)
            }
            What::Moved { unit, gait: Gait::Pushed, .. } if *unit == self.unit.id => {
                pose.rotate_local_x(swing * whim.between(0.2, 0.5))
            }
            What::SpellReleased(cast) if is(&cast.wizard) => pose.translation.y += swing * 0.4,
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
    fn emerge(&self, post: &Post, pose: Transform, beat: &Beat) -> Transform {
        let mut whim = beat.whim.fork(post.nth.into());
        let (start, length) = if self.count == 1 {
            (0.12, 0.55)
        } else {
            (0.1 + 0.45 * f32::from(post.nth) / self.count as f32, 0.25)
        };
        let age = ((beat.progress() - start) / length).clamp(0.0, 1.0);
        // A great daemon hangs in the mouth of the rift as it swells, and then drops.
        let gone = if self.count == 1 { age.powi(6) } else { age };
        let looming = 1.0 + 0.5 * (1.0 - gone);
        let mouth = self.inward
            * (mouth_of_rift(self.stage, self.ground, self.unit)
                - Vec3::Y * post.place.size.x as f32 * 1.2);
        let swerve = (whim.offset(2.0).with_y(1.5) * (gone * PI).sin())
            / if self.count == 1 { 2.0 } else { 1.0 };
        Transform {
            translation: mouth.lerp(pose.translation, gone) + swerve,
            rotation: Quat::from_rotation_y(
                (1.0 - gone) * whim.spread(if self.count == 1 { 0.4 } else { 4.0 }),
            ) * pose.rotation,
            scale: Vec3::splat(((age * 1.8).min(1.0) * looming).max(0.01)),
        }
    }

    /// Models step from where they stood before the event. Those who were not there grow.
    fn change_places(
        &self,
        post: &Post,
        mut pose: Transform,
        beat: &Beat,
        before: &Tableau,
    ) -> Transform {
        let (Some(was), Some(now)) =
            (before.units.get(&post.unit), self.stage.shown.units.get(&post.unit))
        else {
            return pose;
        };
        let body = was.host.and_then(|host| before.units.get(&host)).unwrap_or(was);
        if was == now && body == self.unit || !(was.is_on_table() || was.image_of.is_some()) {
            return pose;
        }
        let share = EaseFunction::SmoothStep.sample_clamped(beat.progress());
        let old_places = places(body);
        let old = if was.profile.character {
            old_places.iter().find(|it| it.who == Who::Character(was.id)).or(old_places.first())
        } else {
            let nth = usize::from(post.nth).saturating_sub(self.unit.guests.len())
                + body.guests.len().min(post.nth.into());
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

fn topple(pose: &mut Transform, time: f32, mut whim: Whim) {
    let fall = EaseFunction::BounceOut.sample_clamped(time * 1.6 - whim.between(0.0, 0.2));
    pose.rotation =
        Quat::from_rotation_y(whim.spread(0.8)) * Quat::from_rotation_x(fall * FRAC_PI_2);
    pose.translation.y += fall * 0.35;
    pose.scale *= ((1.0 - time) * 6.0).clamp(0.01, 1.0);
}
