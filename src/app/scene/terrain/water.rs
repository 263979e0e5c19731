//! Rivers and bridges.

use bevy::prelude::*;

use super::{Diorama, bounds::dry_stone, land::ROCK};
use crate::{
    app::{
        base::CosmeticRng,
        scene::{
            Pigment, at,
            ground::{level, spot_under},
            table::turf,
        },
    },
    content::TerrainKind,
    geometry::Vector,
};

const SHALLOW: Pigment = Pigment::hex(0x5C_8C88);
const DEEP: Pigment = Pigment::hex(0x2A_5C80);
const SHINGLE: Pigment = Pigment::hex(0x94_8460);
/// How far a reach runs on into the next, so that a bend has no gap.
const OVERLAP: f32 = 0.55;

impl Diorama<'_> {
    pub(super) fn river(&mut self) {
        let half = self.size() / 2.0;
        let [from, to] = [-1.0, 1.0].map(|end| end * (half.x + self.run_on(end)));
        let (ground, shape) = (self.ground, self.shape);
        let columns = ((to - from) / 0.6).ceil() as usize;
        // Reaches overlap, and must not lie at quite the same height.
        let lift = 0.025 + 0.01 * CosmeticRng::new(10).blotches(level(shape.centre()).xz());
        let point = |column: usize, across: f32| {
            let along = from.lerp(to, column as f32 / columns as f32);
            let spot =
                |across: f32| shape.spot(Vector::new(along.into(), (across * half.y).into()));
            let meander = CosmeticRng::new(11).blotches(level(spot(across.signum())).xz() / 1.7);
            let narrowed =
                if across.abs() < 1.0 { across * (1.0 - 0.16 * meander) } else { across };
            let edge = Vector::new(ground.size.x.into(), ground.size.y.into()) / 2.0;
            level(spot(narrowed).clamp(-edge, edge))
        };
        const BANKS: [f32; 4] = [-1.12, -0.98, 0.98, 1.12];
        self.flocked.surface((columns, BANKS.len() - 1), |column, row| {
            let point = point(column, BANKS[row]);
            (point.with_y(lift - 0.018), if row % 3 == 0 { turf(point) } else { SHINGLE })
        });
        const STREAM: [f32; 7] = [-0.9, -0.75, -0.4, 0.0, 0.4, 0.75, 0.9];
        self.fixed.surface((columns, STREAM.len() - 1), |column, row| {
            let (point, shore) = (point(column, STREAM[row]), STREAM[row].abs());
            let eddy = CosmeticRng::new(12).blotches(point.xz() / Vec2::new(1.6, 0.6));
            (point.with_y(lift), DEEP.mix(SHALLOW, shore * shore * 1.1 + eddy * 0.45))
        });
        let flow = self.place(Vec2::ZERO).rotation;
        for (foot, mut rng) in self.scatter(0.9, 0.15) {
            if shape.offset_of(spot_under(foot)).y.abs() as f32 > half.y * 0.72 {
                let size = Vec3::new(0.45, 0.2, 0.4) * rng.between(0.3, 1.1);
                self.fixed.boulder(foot.with_y(0.0), size, ROCK, rng);
            } else if rng.between(0.0, 1.0) < 0.5 {
                let (size, turn) = (rng.between(0.12, 0.3), Quat::from_rotation_y(rng.spread(0.5)));
                for side in [-1.0, 1.0] {
                    let ripple = [(0.0, 0.0), (0.3, 0.0), (-0.6, side)];
                    let corners =
                        ripple.map(|(x, y)| foot.with_y(0.04) + flow * turn * at(x, 0.0, y) * size);
                    self.fixed.sheet(&corners, SHALLOW.mix(Pigment::BONE, 0.25));
                }
            }
        }
    }

    /// How far the water carries on past one end: under a bridge, or into the next reach.
    fn run_on(&self, end: f32) -> f32 {
        let beyond =
            spot_under(self.place(Vec2::X * end * (self.size().x / 2.0 + OVERLAP)).translation);
        let mut others =
            self.ground.terrain.iter().filter(|it| it.shape().gap_to(beyond) < OVERLAP.into());
        let joins = others.any(|it| {
            it != self.piece && matches!(it.kind, TerrainKind::River | TerrainKind::Bridge)
        });
        if joins { OVERLAP } else { 0.0 }
    }

    pub(super) fn bridge(&mut self) {
        let (ground, shape, size) = (self.ground, self.shape, self.size());
        let cells = (size / Vec2::new(0.8, 0.5)).ceil().min(Vec2::splat(40.0));
        let point = |cell: Vec2| {
            let offset = (cell / cells - 0.5) * size * 0.999;
            ground.point(shape.spot(Vector::new(offset.x.into(), offset.y.into()))) + Vec3::Y * 0.04
        };
        for row in 0..cells.y as usize {
            for column in 0..cells.x as usize {
                let cell = Vec2::new(column as f32, row as f32);
                let corners =
                    [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y].map(|corner| point(cell + corner));
                let rut = ((cell.x + 0.5) / cells.x - 0.5).abs() * 2.0;
                let flag =
                    Pigment::STONE.shade(self.rng.fork(row).fork(column).between(0.82, 1.05));
                self.fixed.face(&corners, flag.mix(SHINGLE, 0.6 - rut));
            }
            for side in [0.0, cells.x] {
                let [near, far] = [0.0, 1.0].map(|end| point(Vec2::new(side, row as f32 + end)));
                let is_arch = ((row as f32 + 0.5) / cells.y - 0.5).abs() < 0.22;
                let paint = if is_arch { Pigment::BLACK } else { Pigment::STONE.shade(0.7) };
                self.fixed.sheet(&[near.with_y(0.0), far.with_y(0.0), far, near], paint);
            }
        }
        for side in [-1.0, 1.0] {
            let end = Vec2::new(side * (size.x / 2.0 - 0.2).max(0.0), size.y * 0.49);
            self.line_up((end.with_y(-end.y), end), 0.75, 0.1, &|wall, length, rng| {
                dry_stone(wall, Vec3::new(length, 0.6, 0.42), rng);
            });
        }
    }
}
