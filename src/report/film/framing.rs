//! Where the camera stands. Its distance is settled only when the shape of the screen is known.

use crate::{
    content::Scenario,
    geometry::{Facing, Shape, Vector, extent},
    record::Vantage,
};

/// The inches that are seen all round the least thing.
const MARGIN: f64 = 3.5;
const MONSTER_HEIGHT: f64 = 8.0;
/// How far from north a close shot looks. Any further, and the armies would change ends.
const SLANT: f64 = 40.0;
/// The pitch that looks over whatever stands all round.
const STEEP: f64 = 65.0;
/// Terrain that is no taller than this hides little.
const FIGURE_HEIGHT: f64 = 2.0;

#[derive(Clone, Debug, PartialEq)]
pub enum Framing {
    /// As near as shows all these spots. `pitch` is in degrees down from the level.
    Ground {
        spots: Vec<Vector>,
        facing: Facing,
        pitch: f64,
    },
    Pinned(Vantage),
}

impl Default for Framing {
    fn default() -> Self {
        Self::Ground { spots: vec![Vector::ZERO], facing: Facing::NORTH, pitch: 55.0 }
    }
}

impl Framing {
    pub fn table(scenario: &Scenario, pitch: f64) -> Self {
        let half = Vector::from(scenario.terms.table) / 2.0 - MARGIN;
        let corners = [(1.0, 1.0), (1.0, -1.0), (-1.0, -1.0), (-1.0, 1.0)];
        let spots = corners.map(|corner| half * Vector::from(corner)).into();
        Self::Ground { spots, facing: Facing::NORTH, pitch }
    }

    /// From the south, and aslant towards the middle of the table unless the ground is wide or
    /// terrain is in the way. Nothing if there are no spots.
    pub fn around(
        scenario: &Scenario,
        spots: &[Vector],
        monsters: &[Vector],
        pitch: f64,
    ) -> Option<Self> {
        let half = Vector::from(scenario.terms.table) / 2.0;
        let mut spots: Vec<_> = spots.iter().map(|spot| spot.clamp(-half, half)).collect();
        let (centre, size) = extent(spots.iter().copied())?;
        let slant = if size.x > half.x { 0.0 } else { -SLANT.copysign(centre.x) };
        let mut facings = [slant, -slant, 0.0].map(Facing::degrees).into_iter();
        let clear = facings.find(|&facing| !is_hidden(scenario, centre, facing, pitch));
        let (facing, pitch) = clear.map_or((Facing::degrees(slant), STEEP), |it| (it, pitch));
        // A monster's head is seen against the ground far behind it.
        let behind = facing.forward() * (ground_behind(MONSTER_HEIGHT, pitch) - MARGIN);
        spots.extend(monsters.iter().map(|&monster| monster + behind));
        Some(Self::Ground { spots, facing, pitch })
    }

    /// `reach` is how far the picture extends sideways and upwards at an inch from the eye.
    pub fn vantage(&self, reach: Vector) -> Vantage {
        let (spots, facing, pitch) = match self {
            Self::Pinned(vantage) => return *vantage,
            Self::Ground { spots, facing, pitch } => (spots, *facing, *pitch),
        };
        let (right, ahead) = (facing.right(), facing.forward());
        let seen = || spots.iter().map(|spot| Vector::new(spot.dot(right), spot.dot(ahead)));
        let (middle, size) = extent(seen()).unwrap_or_default();
        let (sine, cosine) = Facing::degrees(pitch).forward().into();
        let nearest = |focus: Vector| {
            let needs = seen().map(|spot| {
                let (at, out) = (spot - focus, (spot - focus).abs() + MARGIN);
                let depth = (at.y + MARGIN.copysign(at.y)) * cosine;
                (out.x / reach.x - at.y * cosine).max(out.y * sine / reach.y - depth)
            });
            needs.fold(1.0, f64::max)
        };
        // What is near looks bigger, so the best focus is somewhat short of the middle.
        let foci = (0..8).map(|step| middle - Vector::Y * size.y * f64::from(step) * 0.025);
        let focus = foci.min_by(|&one, &other| nearest(one).total_cmp(&nearest(other)));
        let focus = focus.unwrap_or(middle);
        let distance = nearest(focus);
        Vantage { focus: (right * focus.x + ahead * focus.y).into(), facing, pitch, distance }
    }
}

/// How much ground something so tall covers.
fn ground_behind(height: f64, pitch: f64) -> f64 {
    let down = Facing::degrees(pitch).forward();
    height * down.y / down.x
}

/// Whether terrain stands between a spot and the camera. Terrain that the spot is in does not count.
fn is_hidden(scenario: &Scenario, spot: Vector, facing: Facing, pitch: f64) -> bool {
    let tall = scenario.terms.terrain.iter().filter(|it| it.height() > FIGURE_HEIGHT);
    tall.map(|it| (it.shape(), it.height())).any(|(shape, height)| {
        let reach = spot - facing.forward() * ground_behind(height, pitch);
        shape.gap_to(spot) > 0.0 && shape.overlaps(&Shape::line(spot, reach, 1.0))
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::content::{Terrain, TerrainKind, load_scenario};

    #[test]
    fn a_close_shot_looks_past_tall_terrain_or_else_over_it() {
        let (mut scenario, spot) = (load_scenario("first-battle").unwrap(), Vector::new(-9.0, 0.0));
        scenario.terms.terrain.clear();
        for (slant, pitch) in [(SLANT, 30.0), (-SLANT, 30.0), (0.0, 30.0), (SLANT, STEEP)] {
            let facing = Facing::degrees(slant);
            let wanted = Framing::Ground { spots: vec![spot], facing, pitch };
            assert_eq!(Framing::around(&scenario, &[spot], &[], 30.0), Some(wanted));
            let at = (spot - facing.forward() * 6.0).into();
            scenario.terms.terrain.push(Terrain { at, ..TerrainKind::Obelisk.into() });
        }
    }
}
