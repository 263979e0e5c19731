//! Throws a handful of dice unseen, and records how they fall.
//!
//! The rules have already drawn the faces. Each die is turned, from the first frame on, by the
//! symmetry that puts its face where the physics left the top, so nothing flips at the end.

use std::f32::consts::TAU;

use bevy::prelude::*;
use bevy_rapier3d::rapier::prelude::{
    CoefficientCombineRule, ColliderBuilder, PhysicsWorld, RigidBodyBuilder, RigidBodyHandle,
};

use super::solid::Solid;
use crate::app::base::CosmeticRng;

/// More dice than this rarely all land flat.
pub const HANDFUL: usize = 30;
const ATTEMPTS: usize = 8;
const STEPS_PER_SECOND: f32 = 100.0;
const MOST_STEPS: usize = 130;
/// In die widths. True gravity would be six times this, and too quick to follow.
const GRAVITY: f32 = 105.0;
/// The cosine of the greatest tilt that is not cocked: about one degree.
const FLAT: f32 = 0.9998;

/// The inside of a tray, in die widths.
#[derive(Clone, Copy)]
pub struct Floor {
    pub size: Vec2,
    /// A round tray holds one die, and a throw in it can be turned to any bearing.
    pub is_round: bool,
}

/// The poses of every die at every step, on a floor whose centre is the origin.
pub struct Throw {
    solid: Solid,
    steps: Vec<Vec<Isometry3d>>,
}

impl Throw {
    /// Throws up to a [`HANDFUL`].
    pub fn new(solid: Solid, faces: &[u8], floor: Floor, rng: CosmeticRng) -> Self {
        let clean =
            rng.forks(ATTEMPTS).find_map(|rng| Self::simulate(solid, faces.len(), floor, rng));
        clean.unwrap_or_else(|| Self::roll_out(solid, faces.len(), floor, rng)).showing(faces)
    }

    pub fn seconds(&self) -> f32 {
        (self.steps.len() - 1) as f32 / STEPS_PER_SECOND
    }

    pub fn pose(&self, die: usize, seconds: f32) -> Isometry3d {
        let step = seconds.max(0.0) * STEPS_PER_SECOND;
        let [from, to] =
            [0, 1].map(|next| self.steps[(step as usize + next).min(self.steps.len() - 1)][die]);
        let share = step.fract();
        Isometry3d::new(
            from.translation.lerp(to.translation, share),
            from.rotation.slerp(to.rotation, share),
        )
    }

    /// Turns the whole throw, so that its first die ends facing the way that it does in `rest`.
    pub fn turned_to(mut self, rest: Quat) -> Self {
        let way = rest * self.pose(0, self.seconds()).rotation.inverse() * Vec3::X;
        let turn = Isometry3d::from_rotation(Quat::from_rotation_y(f32::atan2(-way.z, way.x)));
        self.steps.iter_mut().flatten().for_each(|pose| *pose = turn * *pose);
        self
    }

    fn showing(mut self, faces: &[u8]) -> Self {
        for (die, &face) in faces.iter().enumerate() {
            let (landed, _) = self.solid.top(self.pose(die, self.seconds()).rotation);
            let turn = self.solid.symmetry(face, landed);
            for step in &mut self.steps {
                step[die].rotation *= turn;
            }
        }
        self
    }

    /// Nothing if a die ends up cocked, stacked, astray or still moving.
    fn simulate(solid: Solid, count: usize, floor: Floor, rng: CosmeticRng) -> Option<Self> {
        let mut world = tray(floor);
        let dice: Vec<_> =
            (0..count).map(|die| release(&mut world, solid, die, floor, rng.fork(die))).collect();
        let mut steps = Vec::new();
        while steps.len() < MOST_STEPS {
            world.step();
            let bodies = || dice.iter().map(|&die| &world.bodies[die]);
            let poses: Vec<_> =
                bodies().map(|die| Isometry3d::new(die.translation(), *die.rotation())).collect();
            let still =
                bodies().all(|die| die.linvel().length() < 0.1 && die.angvel().length() < 0.1);
            let clean = still && poses.iter().all(|pose| lies_flat(solid, pose, floor));
            steps.push(poses);
            if still {
                return clean.then_some(Self { solid, steps });
            }
        }
        None
    }

    /// The last resort, which needs no physics: each die tumbles along a lane to a place of its own.
    fn roll_out(solid: Solid, count: usize, floor: Floor, rng: CosmeticRng) -> Self {
        const STEPS: u8 = 60;
        let pose = |die: usize, left: f32| {
            let mut rng = rng.fork(die);
            let tumble = Quat::from_rotation_z(-left * rng.between(6.0, 11.0));
            let rest = in_ranks(die, floor, 1.5) * Vec3::new(-1.0, 0.0, 1.0);
            let bounce = left * (left * 9.0).sin().abs() * 1.5;
            let place = rest + Vec3::new(left * floor.size.x * 0.3, solid.half() + bounce, 0.0);
            Isometry3d::new(place, tumble * Quat::from_rotation_y(rng.angle()))
        };
        let steps = (0..=STEPS).rev().map(|left| (f32::from(left) / f32::from(STEPS)).powi(2));
        Self {
            solid,
            steps: steps.map(|left| (0..count).map(|die| pose(die, left)).collect()).collect(),
        }
    }
}

fn lies_flat(solid: Solid, pose: &Isometry3d, floor: Floor) -> bool {
    solid.top(pose.rotation).1 > FLAT
        && (pose.translation.y - solid.half()).abs() < 0.05
        && pose.translation.xz().abs().cmplt(floor.size / 2.0).all()
}

/// A grippy floor between tall, slippery walls.
fn tray(floor: Floor) -> PhysicsWorld {
    const THICK: f32 = 20.0;
    let mut world = PhysicsWorld { gravity: Vec3::NEG_Y * GRAVITY, ..default() };
    world.integration_parameters.dt = 1.0 / STEPS_PER_SECOND;
    world.integration_parameters.length_unit = 4.0;
    let slab = |way: Vec3, gap: f32| {
        ColliderBuilder::cuboid(THICK, THICK, THICK).translation(way * (gap + THICK))
    };
    let felt =
        slab(Vec3::NEG_Y, 0.0).friction(0.45).friction_combine_rule(CoefficientCombineRule::Max);
    world.insert_collider(felt.restitution(0.3), None);
    let walls = if floor.is_round { 20 } else { 4_u8 };
    for wall in 0..walls {
        let turn = Vec3::Y * TAU * f32::from(wall) / f32::from(walls);
        let span = if wall % 2 == 0 { floor.size.x } else { floor.size.y };
        let wall = slab(Quat::from_scaled_axis(turn) * Vec3::X, span / 2.0).rotation(turn);
        world.insert_collider(wall.friction(0.0).restitution(0.8), None);
    }
    world
}

/// Lets a die go from the right-hand end. Dice slide off each other, so few end up leaning.
fn release(
    world: &mut PhysicsWorld,
    solid: Solid,
    die: usize,
    floor: Floor,
    mut rng: CosmeticRng,
) -> RigidBodyHandle {
    let body = RigidBodyBuilder::dynamic()
        .translation(in_ranks(die, floor, 1.75).with_y(rng.between(1.1, 2.4)))
        .rotation(rng.direction() * rng.angle())
        .linvel(Vec3::new(-floor.size.x * rng.between(0.7, 1.2), -3.0, rng.spread(5.0)))
        .angvel(rng.offset(12.0) + Vec3::Z * 14.0)
        .angular_damping(if solid == Solid::D6 { 0.8 } else { 3.5 });
    world.insert(body, solid.collider().friction(0.0).restitution(0.35)).0
}

/// A die's place when they are drawn up in ranks from the right-hand end of the floor.
fn in_ranks(die: usize, floor: Floor, spacing: f32) -> Vec3 {
    if floor.is_round {
        return Vec3::X * floor.size.x * 0.18;
    }
    let files = (floor.size.y / spacing) as usize;
    let (rank, file) = ((die / files) as f32, (die % files) as f32);
    Vec3::new(
        floor.size.x / 2.0 - (rank + 0.55) * spacing,
        0.0,
        (file - (files - 1) as f32 / 2.0) * spacing,
    )
}

#[cfg(test)]
mod tests {
    use rayon::prelude::*;

    use super::{super::animation::floor_for, *};

    const COUNTS: [usize; 12] = [1, 1, 2, 2, 2, 3, 4, 5, 8, 12, 18, HANDFUL];

    /// Cubes come by the handful, and the others a few at a time.
    fn throws() -> impl Iterator<Item = (Solid, usize)> + Clone {
        let others =
            [Solid::D10, Solid::D12].into_iter().flat_map(|it| [(it, 1), (it, 2), (it, 5)]);
        COUNTS.into_iter().map(|count| (Solid::D6, count)).chain(others)
    }

    fn faces(solid: Solid, count: usize, rng: CosmeticRng) -> Vec<u8> {
        let all: Vec<_> = (1..=solid.sides()).collect();
        rng.forks(count).map(|mut rng| rng.pick(&all)).collect()
    }

    fn assert_shows(throw: &Throw, faces: &[u8]) {
        let (floor, half) = (floor_for(faces.len()), throw.solid.half());
        let rest: Vec<_> = (0..faces.len()).map(|die| throw.pose(die, throw.seconds())).collect();
        for (die, (pose, &face)) in rest.iter().zip(faces).enumerate() {
            let (top, flatness) = throw.solid.top(pose.rotation);
            assert_eq!(top, face);
            assert!(flatness > 2.0_f32.to_radians().cos(), "cocked");
            assert!(pose.translation.y < half + 0.1, "stacked");
            let reach = pose.translation.xz().abs() + half * 0.9;
            assert!(reach.cmplt(floor.size / 2.0).all(), "astray");
            let is_apart =
                |other: &Isometry3d| other.translation.distance(pose.translation) > half * 1.8;
            assert!(rest[..die].iter().all(is_apart));
        }
    }

    #[test]
    fn over_thousands_of_throws_the_drawn_face_lies_flat_on_top() {
        let throws: Vec<_> = throws().cycle().take(3600).collect();
        throws.into_par_iter().enumerate().for_each(|(seed, (solid, count))| {
            let faces = faces(solid, count, CosmeticRng::new(1).fork(seed));
            assert_shows(
                &Throw::new(solid, &faces, floor_for(count), CosmeticRng::new(2).fork(seed)),
                &faces,
            );
        });
    }

    #[test]
    fn the_last_resort_is_never_cocked_either() {
        for solid in [Solid::D6, Solid::D10, Solid::D12] {
            for count in 1..=HANDFUL {
                let (rng, floor) = (CosmeticRng::new(3).fork(count), floor_for(count));
                let faces = faces(solid, count, rng);
                assert_shows(&Throw::roll_out(solid, count, floor, rng).showing(&faces), &faces);
            }
        }
    }

    #[test]
    fn most_throws_land_cleanly_at_the_first_attempt() {
        let clean = |(solid, count)| {
            let attempt = |rng| Throw::simulate(solid, count, floor_for(count), rng);
            (solid, count, CosmeticRng::new(4).forks(50).filter_map(attempt).count())
        };
        let tally: Vec<_> = throws().map(clean).collect();
        println!("{tally:?}");
        assert!(tally.iter().all(|&(.., clean)| clean > 25), "clean throws in 50: {tally:?}");
    }

    #[test]
    fn no_die_flips_between_one_step_and_the_next() {
        for (solid, count) in throws() {
            let faces = faces(solid, count, CosmeticRng::new(5));
            let throw = Throw::new(solid, &faces, floor_for(count), CosmeticRng::new(6));
            for pair in throw.steps.windows(2) {
                let mut dice = pair[0].iter().zip(&pair[1]);
                assert!(dice.all(|(was, now)| was.rotation.angle_between(now.rotation) < 0.8));
            }
        }
    }
}
