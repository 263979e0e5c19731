//! One roll in the tray, from the throw to the dice lying sorted, as a function of time.

use std::f32::consts::{FRAC_PI_2, PI};

use bevy::prelude::*;

use super::{
    cube,
    throw::{HANDFUL, Throw},
};
use crate::app::scene::Whim;

/// The felt, in the tray's own units.
pub const FELT: Vec2 = Vec2::new(16.0, 9.0);
const SORT_SECONDS: f32 = 0.25;
const PITCH: f32 = 1.24;
const FAILURE_SIZE: f32 = 0.72;
const DIVIDE: f32 = 0.4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Die {
    pub face: u8,
    /// Failures are put aside below the rest, smaller and duller.
    pub failed: bool,
}

pub struct Showing {
    dice: Vec<Die>,
    /// One for each handful, or none if the dice are only laid out.
    throws: Vec<Throw>,
    sorted: Vec<Transform>,
    /// How far down the felt the line between successes and failures lies.
    divide: Option<f32>,
}

/// The floor in die widths. The fewer the dice, the bigger they are.
pub(super) fn floor_for(count: usize) -> Vec2 {
    let die_width = match count {
        ..=4 => 2.3,
        5..=12 => 1.6,
        _ => 1.0,
    };
    FELT / die_width
}

impl Showing {
    pub fn laid_out(dice: Vec<Die>) -> Self {
        let (sorted, divide) = sort(&dice);
        Self { dice, throws: Vec::new(), sorted, divide }
    }

    pub fn thrown(dice: Vec<Die>, whim: Whim) -> Self {
        let faces: Vec<_> = dice.iter().map(|die| die.face).collect();
        let throw = |(index, faces)| Throw::new(faces, floor_for(dice.len()), whim.fork(index));
        Self {
            throws: faces.chunks(HANDFUL).enumerate().map(throw).collect(),
            ..Self::laid_out(dice)
        }
    }

    /// How long it is until the dice lie sorted.
    pub fn seconds(&self) -> f32 {
        self.throws.iter().map(Throw::seconds).sum::<f32>() + SORT_SECONDS
    }

    fn sorting(&self, seconds: f32) -> f32 {
        let share = 1.0 - (self.seconds() - seconds) / SORT_SECONDS;
        if self.throws.is_empty() { 1.0 } else { EaseFunction::SmoothStep.sample_clamped(share) }
    }

    pub(super) fn divide(&self, seconds: f32) -> Option<f32> {
        self.divide.filter(|_| self.sorting(seconds) > 0.7)
    }

    /// The dice that can be seen, and whether each is yet shown to have failed.
    pub(super) fn at(&self, seconds: f32) -> impl Iterator<Item = (Transform, bool)> {
        let sorting = self.sorting(seconds);
        self.dice.iter().zip(&self.sorted).enumerate().filter_map(move |(index, (die, &sorted))| {
            if sorting == 0.0 {
                return Some((self.tumbling(index, seconds)?, false));
            }
            let swept_up = sorted.with_scale(Vec3::splat(0.01));
            let landed = self.tumbling(index, seconds).unwrap_or(swept_up);
            // Square the die up by the least turn, rather than spinning it to one heading.
            let squared = (0..4_u8)
                .map(|turns| Quat::from_rotation_y(f32::from(turns) * FRAC_PI_2) * sorted.rotation)
                .min_by(|a, b| {
                    a.angle_between(landed.rotation).total_cmp(&b.angle_between(landed.rotation))
                })?;
            let hop = Vec3::Y * (sorting * PI).sin() * if die.failed { 0.0 } else { 1.5 };
            let pose = Transform {
                translation: landed.translation.lerp(sorted.translation, sorting) + hop,
                rotation: landed.rotation.slerp(squared, sorting),
                scale: landed.scale.lerp(sorted.scale, sorting),
            };
            Some((pose, die.failed && sorting > 0.3))
        })
    }

    /// Where the throw has a die, if its handful is the one in the tray.
    fn tumbling(&self, index: usize, seconds: f32) -> Option<Transform> {
        let handful = index / HANDFUL;
        let throw = self.throws.get(handful)?;
        let seconds = seconds - self.throws[..handful].iter().map(Throw::seconds).sum::<f32>();
        let swept_up = seconds > throw.seconds() && handful + 1 < self.throws.len();
        let pose = (seconds >= 0.0 && !swept_up).then(|| throw.pose(index % HANDFUL, seconds))?;
        let width = FELT.x / floor_for(self.dice.len()).x;
        Some(
            Transform::from_isometry(pose)
                .with_scale(Vec3::splat(width))
                .with_translation(Vec3::from(pose.translation) * width),
        )
    }
}

/// Rows of successes above rows of failures, highest first, as large as will fit.
fn sort(dice: &[Die]) -> (Vec<Transform>, Option<f32>) {
    let mut order: Vec<_> = (0..dice.len()).collect();
    // A pair stays as it fell, since the order of a D66 matters.
    order.sort_by_key(|&die| {
        (dice[die].failed, if dice.len() > 2 { 6 - dice[die].face } else { 0 })
    });
    let (kept, failed) = order.split_at(dice.iter().filter(|die| !die.failed).count());
    let mixed = !kept.is_empty() && !failed.is_empty();
    let columns = |size: f32| ((FELT.x - 0.6) / (size * PITCH)) as usize;
    let depth = |count: usize, size: f32| count.div_ceil(columns(size)) as f32 * size * PITCH;
    let whole_depth = |size: f32| {
        depth(kept.len(), size)
            + depth(failed.len(), size * FAILURE_SIZE)
            + f32::from(mixed) * DIVIDE * size
    };
    let mut size = 2.9;
    while whole_depth(size) > FELT.y - 1.0 {
        size *= 0.96;
    }

    let mut poses = vec![Transform::IDENTITY; dice.len()];
    // Nudged towards the player, since the dice lean away in perspective.
    let top = 0.3 * size - whole_depth(size) / 2.0;
    let divide = top + depth(kept.len(), size) + f32::from(mixed) * DIVIDE * size / 2.0;
    let lower = divide + f32::from(mixed) * DIVIDE * size / 2.0;
    for (group, top, size) in [(kept, top, size), (failed, lower, size * FAILURE_SIZE)] {
        for (row, line) in group.chunks(columns(size)).enumerate() {
            for (column, &die) in line.iter().enumerate() {
                let across = column as f32 - (line.len() - 1) as f32 / 2.0;
                let place = Vec3::new(across * PITCH, cube::HALF, (row as f32 + 0.5) * PITCH);
                poses[die] = Transform::from_translation(place * size + Vec3::Z * top)
                    .with_rotation(cube::symmetry(dice[die].face, 1))
                    .with_scale(Vec3::splat(size));
            }
        }
    }
    (poses, mixed.then_some(divide - 0.12 * size))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn needing_four(count: usize) -> Vec<Die> {
        let faces = Whim::new(9).forks(count).map(|mut whim| whim.pick(&[1, 2, 3, 4, 5, 6]));
        faces.map(|face| Die { face, failed: face < 4 }).collect()
    }

    #[test]
    fn any_roll_ends_on_the_felt_with_its_successes_above_its_failures() {
        for count in [1, 2, 7, 30, 31, 75] {
            let dice = needing_four(count);
            for showing in
                [Showing::thrown(dice.clone(), Whim::new(1)), Showing::laid_out(dice.clone())]
            {
                let rest: Vec<_> = showing.at(showing.seconds()).collect();
                assert_eq!(rest.len(), count);
                for (die, (pose, dulled)) in dice.iter().zip(rest) {
                    assert_eq!((cube::top(pose.rotation).0, dulled), (die.face, die.failed));
                    assert!(
                        (pose.translation.xz().abs() + pose.scale.x / 2.0).cmplt(FELT / 2.0).all()
                    );
                    assert!(
                        showing.divide.is_none_or(|line| (pose.translation.z > line) == die.failed)
                    );
                }
            }
        }
    }

    #[test]
    fn a_big_roll_is_thrown_a_handful_at_a_time() {
        let showing = Showing::thrown(needing_four(70), Whim::new(1));
        assert_eq!(showing.at(0.1).count(), HANDFUL);
        assert_eq!(showing.at(showing.seconds() - SORT_SECONDS - 0.01).count(), 10);
    }
}
