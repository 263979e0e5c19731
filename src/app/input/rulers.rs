//! The ruler in the hand, and those that have been left lying with the markers.

use crate::geometry::Vector;

/// A click within this many inches of a marker, or of a ruler's end, picks it up.
const REACH: f64 = 0.8;

#[derive(Default)]
pub struct Rulers {
    pub held: Option<[Vector; 2]>,
    pub lying: Vec<[Vector; 2]>,
    pub markers: Vec<Vector>,
}

impl Rulers {
    pub fn lay_down(&mut self) {
        self.lying.extend(self.held.take());
    }

    /// Picks up what lies at a spot, or else leaves a marker there.
    pub fn click(&mut self, spot: Vector) {
        let is_near = |other: &Vector| other.distance(spot) < REACH;
        let before = self.lying.len() + self.markers.len();
        self.lying.retain(|ends| !ends.iter().any(is_near));
        self.markers.retain(|marker| !is_near(marker));
        if before == self.lying.len() + self.markers.len() {
            self.markers.push(spot);
        }
    }
}
