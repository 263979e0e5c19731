//! Paths made of wheels and advances.
//!
//! In a wheel the middle of the front edge runs round a circle of half the frontage, so the
//! ways between two poses are the classic arc, line and arc of a vehicle that cannot reverse.

use super::{Facing, Pose, TOLERANCE, Vector};

/// A wheel, an advance and a second wheel. Wheels are in degrees, positive to the right.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Swing {
    pub first: f64,
    pub advance: f64,
    pub last: f64,
}

const HANDS: [f64; 2] = [-1.0, 1.0];

/// The ways to bring the middle of the front edge to a spot with one wheel and an advance.
pub fn swings_to_point(from: Pose, width: f64, to: Vector) -> impl Iterator<Item = Swing> {
    HANDS.into_iter().filter_map(move |hand| {
        let radius = hand * width / 2.0;
        let (heading, advance) = tangent(from.spot(Vector::X * radius), to, radius)?;
        Some(Swing { first: wheel(from.facing, heading, hand), advance, last: 0.0 })
    })
}

/// The ways to reach a place and a facing.
pub fn swings_to_pose(from: Pose, width: f64, to: Pose) -> impl Iterator<Item = Swing> {
    let pairs = HANDS.into_iter().flat_map(|first| HANDS.map(|last| (first, last)));
    pairs.filter_map(move |(first, last)| {
        let corner = |pose: Pose, hand: f64| pose.spot(Vector::X * hand * width / 2.0);
        let (heading, advance) =
            tangent(corner(from, first), corner(to, last), (first - last) * width / 2.0)?;
        let heading = if advance < TOLERANCE && first == last { to.facing } else { heading };
        Some(Swing {
            first: wheel(from.facing, heading, first),
            advance,
            last: wheel(heading, to.facing, last),
        })
    })
}

/// The heading and length of a line that ends at `to` and passes `offset` to the left of `pivot`.
fn tangent(pivot: Vector, to: Vector, offset: f64) -> Option<(Facing, f64)> {
    let squared = pivot.distance_squared(to) - offset * offset;
    // Two wheels with no advance between them just touch, give or take rounding.
    let length = (squared > -TOLERANCE).then(|| squared.max(0.0).sqrt())?;
    Some((Facing::along(to - pivot).turned(libm::atan2(offset, length).to_degrees()), length))
}

/// The wheel in one direction between two facings. Rounding must not turn none into a full circle.
fn wheel(from: Facing, to: Facing, hand: f64) -> f64 {
    let turn = from.turn_to(to) * hand;
    hand * if turn < -0.05 { turn + 360.0 } else { turn.max(0.0) }
}

#[cfg(test)]
mod tests {
    use proptest::{prelude::*, test_runner::RngSeed};

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn every_swing_arrives(x in -12.0..12.0, y in -12.0..12.0, turn in 0.0..360.0, width in 1.0..9.0) {
            let from = Pose::new((1.0, 2.0), Facing::degrees(20.0));
            let to = Pose::new((x, y), Facing::degrees(turn));
            let follow = |swing: Swing| {
                from.wheeled(width, swing.first).advanced(swing.advance).wheeled(width, swing.last)
            };
            prop_assert!(swings_to_pose(from, width, to).count() >= 2);
            for end in swings_to_pose(from, width, to).map(follow) {
                prop_assert!(end.at.vector().distance(to.at.vector()) < 0.03);
                prop_assert!(end.facing.turn_to(to.facing).abs() < 0.1);
            }
            for end in swings_to_point(from, width, to.at.vector()).map(follow) {
                prop_assert!(end.at.vector().distance(to.at.vector()) < 0.03);
            }
        }
    }
}
