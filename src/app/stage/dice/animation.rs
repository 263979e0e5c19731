//! One roll in the tray, from the throw to the dice lying sorted, as a function of time.

use std::{
    cmp::Reverse,
    f32::consts::{FRAC_PI_2, PI},
};

use bevy::prelude::*;

use super::{
    Marking, Solid,
    throw::{Floor, HANDFUL, Throw},
};
use crate::{app::base::CosmeticRng, report::story, rules::Roll};

/// The felt, in the tray's own units.
pub const FELT: Vec2 = Vec2::new(16.0, 9.0);
/// Of the round tray that stands on the felt for a scatter or artillery die.
pub const ROUND_RADIUS: f32 = 3.9;
const SORT_SECONDS: f32 = 0.25;
const PITCH: f32 = 1.32;
const FAILURE_SIZE: f32 = 0.72;
const DIVIDE: f32 = 0.4;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Die {
    face: u8,
    pub marking: Marking,
    /// Failures are put aside below the rest, smaller and duller.
    pub failed: bool,
    /// Where its arrow points, in radians clockwise from north.
    bearing: f32,
}

pub struct RollAnimation {
    dice: Vec<Die>,
    /// One for each handful, or none if the dice are only laid out.
    throws: Vec<Throw>,
    sorted: Vec<Transform>,
    /// How far down the felt the line between successes and failures lies.
    divide: Option<f32>,
}

/// The fewer the dice, the bigger they are.
fn die_width(count: usize) -> f32 {
    match count {
        ..=4 => 2.3,
        5..=12 => 1.6,
        _ => 1.0,
    }
}

pub(super) fn floor_for(count: usize) -> Floor {
    Floor { size: FELT / die_width(count), is_round: false }
}

fn dice_of(roll: &Roll) -> Vec<Die> {
    let die = |(nth, &face)| {
        let marking = Marking::of(roll, face);
        Die {
            face: if marking == Marking::Lot(face) { 1 } else { face },
            marking,
            failed: story::is_set_aside(roll, nth),
            bearing: roll.bearing.map_or(0.0, |bearing| bearing.in_degrees().to_radians() as f32),
        }
    };
    let dice = roll.dice.iter().enumerate().map(die);
    if roll.sides == 100 { dice.flat_map(percentile_pair).collect() } else { dice.collect() }
}

/// A hundred is 00 and 0, each of which is its die's tenth face.
fn percentile_pair(whole: Die) -> [Die; 2] {
    let Marking::Lot(number) = whole.marking else { return [whole; 2] };
    [(Marking::Tens, number / 10), (Marking::Units, number)].map(|(marking, digit)| Die {
        marking,
        face: (digit + 9) % 10 + 1,
        ..whole
    })
}

impl RollAnimation {
    pub fn laid_out(roll: &Roll) -> Self {
        Self::lay_out(dice_of(roll))
    }

    pub fn thrown(roll: &Roll, rng: CosmeticRng) -> Self {
        Self::laid_out(roll).throw(rng)
    }

    fn lay_out(dice: Vec<Die>) -> Self {
        let (sorted, divide) = sort(&dice);
        let mut showing = Self { dice, throws: Vec::new(), sorted, divide };
        if let Some(die) = showing.in_the_round() {
            let pose = &mut showing.sorted[0];
            *pose = pose.with_translation(Vec3::Y * 1.8).with_scale(Vec3::splat(3.6));
            pose.rotate_y(-die.bearing);
        }
        showing
    }

    fn throw(self, rng: CosmeticRng) -> Self {
        let faces: Vec<_> = self.dice.iter().map(|die| die.face).collect();
        let solid = self.dice.first().map_or(Solid::D6, |die| die.marking.solid());
        let throws = if self.in_the_round().is_some() {
            let floor =
                Floor { size: Vec2::splat(2.0 * ROUND_RADIUS / self.die_width()), is_round: true };
            vec![Throw::new(solid, &faces, floor, rng).turned_to(self.sorted[0].rotation)]
        } else if !self.dice.iter().any(|die| matches!(die.marking, Marking::Lot(_))) {
            let throw = |(index, handful)| {
                Throw::new(solid, handful, floor_for(faces.len()), rng.fork(index))
            };
            faces.chunks(HANDFUL).enumerate().map(throw).collect()
        } else {
            Vec::new()
        };
        Self { throws, ..self }
    }

    /// The scatter or artillery die, if this is one in the round tray.
    pub fn in_the_round(&self) -> Option<Die> {
        let [die] = self.dice[..] else { return None };
        matches!(die.marking, Marking::Scatter | Marking::Artillery).then_some(die)
    }

    fn die_width(&self) -> f32 {
        if self.in_the_round().is_some() { 1.8 } else { die_width(self.dice.len()) }
    }

    /// How long it is until the dice lie sorted.
    pub fn seconds(&self) -> f32 {
        self.throws.iter().map(Throw::seconds).sum::<f32>() + SORT_SECONDS
    }

    fn sorting(&self, seconds: f32) -> f32 {
        let share = 1.0 - (self.seconds() - seconds) / SORT_SECONDS;
        if self.throws.is_empty() { 1.0 } else { EaseFunction::SmoothStep.sample_clamped(share) }
    }

    pub fn divide(&self, seconds: f32) -> Option<f32> {
        self.divide.filter(|_| self.sorting(seconds) > 0.7)
    }

    /// The dice that can be seen. None has failed until they are sorted.
    pub fn at(&self, seconds: f32) -> impl Iterator<Item = (Transform, Die)> {
        let sorting = self.sorting(seconds);
        self.dice.iter().zip(&self.sorted).enumerate().filter_map(move |(index, (die, &sorted))| {
            if sorting == 0.0 {
                return Some((self.tumbling(index, seconds)?, Die { failed: false, ..*die }));
            }
            let swept_up = sorted.with_scale(Vec3::splat(0.01));
            let landed = self.tumbling(index, seconds).unwrap_or(swept_up);
            // Square the die up by the least turn, rather than spinning it to one heading.
            let squared = (0..if die.marking == Marking::Pips { 4_u8 } else { 1 })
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
            Some((pose, Die { failed: die.failed && sorting > 0.3, ..*die }))
        })
    }

    /// Where the throw has a die, if its handful is the one in the tray.
    fn tumbling(&self, index: usize, seconds: f32) -> Option<Transform> {
        let handful = index / HANDFUL;
        let throw = self.throws.get(handful)?;
        let seconds = seconds - self.throws[..handful].iter().map(Throw::seconds).sum::<f32>();
        let swept_up = seconds > throw.seconds() && handful + 1 < self.throws.len();
        let pose = (seconds >= 0.0 && !swept_up).then(|| throw.pose(index % HANDFUL, seconds))?;
        let width = self.die_width();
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
    // A D66 and a percentile pair stay in order.
    let by_face = dice.len() > 2 && dice[0].marking != Marking::Tens;
    order.sort_by_key(|&die| (dice[die].failed, Reverse(by_face.then_some(dice[die].face))));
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
                let solid = dice[die].marking.solid();
                let place = Vec3::new(across * PITCH, solid.half(), (row as f32 + 0.5) * PITCH);
                poses[die] = Transform::from_translation(place * size + Vec3::Z * top)
                    .with_rotation(solid.symmetry(dice[die].face, 1))
                    .with_scale(Vec3::splat(size));
            }
        }
    }
    (poses, mixed.then_some(divide - 0.12 * size))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Reading;
    use crate::{content::parse, geometry::Facing};

    fn needing_four(count: usize) -> Vec<Die> {
        let faces = CosmeticRng::new(9).forks(count).map(|mut rng| rng.pick(&[1, 2, 3, 4, 5, 6]));
        faces.map(|face| Die { face, failed: face < 4, ..default() }).collect()
    }

    #[test]
    fn any_roll_ends_on_the_felt_with_its_successes_above_its_failures() {
        for count in [1, 2, 7, 30, 31, 75] {
            let dice = needing_four(count);
            for showing in [
                RollAnimation::lay_out(dice.clone()).throw(CosmeticRng::new(1)),
                RollAnimation::lay_out(dice.clone()),
            ] {
                let rest: Vec<_> = showing.at(showing.seconds()).collect();
                assert_eq!(rest.len(), count);
                for (die, (pose, shown)) in dice.iter().zip(rest) {
                    assert_eq!(
                        (Solid::D6.top(pose.rotation).0, shown.failed),
                        (die.face, die.failed)
                    );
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

    fn roll(reading: Reading, sides: u8, face: u8, bearing: Option<Facing>) -> Roll {
        let text = format!(
            "(purpose: Scatter, side: Red, sides: {sides}, dice: [{face}], reading: Sum, score: 0)"
        );
        Roll { reading, bearing, ..parse(&text).unwrap() }
    }

    #[test]
    fn scatter_and_artillery_dice_land_on_the_drawn_face_and_point_where_the_rules_say() {
        for (nth, rng) in (0..1080_u16).zip(CosmeticRng::new(7).forks(1080)) {
            let (face, bearing) = ((nth / 180) as u8 + 1, Facing::degrees(f64::from(nth) * 2.0));
            let (reading, bearing) = if nth % 3 == 0 {
                (Reading::Artillery, None)
            } else {
                (Reading::Scatter, Some(bearing))
            };
            let showing = RollAnimation::thrown(&roll(reading, 6, face, bearing), rng);
            let wanted = bearing.unwrap_or_default().forward();
            // As the physics leaves it, and again once it has been set in the middle.
            for seconds in [showing.seconds() - SORT_SECONDS - 1e-4, showing.seconds()] {
                let (pose, die) = showing.at(seconds).next().unwrap();
                let (top, flatness) = Solid::D6.top(pose.rotation);
                assert_eq!((top, die.marking == Marking::Scatter), (face, bearing.is_some()));
                assert!(flatness > 2.0_f32.to_radians().cos(), "cocked");
                assert!(
                    pose.translation.xz().length() + pose.scale.x * 0.45 < ROUND_RADIUS,
                    "astray"
                );
                let arrow = pose.rotation * Solid::D6.symmetry(1, face) * Vec3::NEG_Z;
                let error = Vec2::new(arrow.x, -arrow.z)
                    .angle_to(Vec2::new(wanted.x as f32, wanted.y as f32));
                assert!(error.abs() < 1.0_f32.to_radians(), "throw {nth} is {error} out");
            }
        }
    }

    #[test]
    fn a_choice_among_more_than_six_is_drawn_as_a_lot_that_shows_its_number() {
        let showing = RollAnimation::thrown(&roll(Reading::Sum, 14, 11, None), CosmeticRng::new(1));
        assert_eq!(showing.at(showing.seconds()).next().unwrap().1.marking, Marking::Lot(11));
    }

    #[test]
    fn a_d100_is_a_die_of_tens_and_a_die_of_units() {
        for number in 1..=100 {
            let showing = RollAnimation::thrown(
                &roll(Reading::Sum, 100, number, None),
                CosmeticRng::new(number.into()),
            );
            let read = showing
                .at(showing.seconds() - SORT_SECONDS - 1e-4)
                .map(|(pose, die)| (die.marking, Solid::D10.top(pose.rotation).0 % 10));
            assert_eq!(
                read.collect::<Vec<_>>(),
                [(Marking::Tens, number / 10 % 10), (Marking::Units, number % 10)]
            );
        }
    }

    #[test]
    fn a_big_roll_is_thrown_a_handful_at_a_time() {
        let showing = RollAnimation::lay_out(needing_four(70)).throw(CosmeticRng::new(1));
        assert_eq!(showing.at(0.1).count(), HANDFUL);
        assert_eq!(showing.at(showing.seconds() - SORT_SECONDS - 0.01).count(), 10);
    }
}
