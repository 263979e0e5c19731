//! Laying out terrain before a battle: by the players in turns (GAME-TERRAIN), or at random.

use rand::{RngExt, SeedableRng, rngs::ChaCha8Rng, seq::IndexedRandom};

use crate::{
    content::{Going, Side, Terrain, TerrainKind, TerrainKind::*, numbered},
    geometry::{Facing, Point, Pose, Shape, Vector},
    rules::{Legal, ensure, refusal, rule},
};

/// The inches that a piece keeps from the table's centre, and from the opponent's pieces.
pub const CLEARANCE: f64 = 12.0;
const LARGE: f64 = 8.0;
const LARGEST: f64 = 12.0;
/// How many places are tried for a random piece.
const TRIES: usize = 200;

/// A table that the players are filling in turns.
#[derive(Clone, Debug, PartialEq)]
pub struct Landscaping {
    table: (f64, f64),
    first: Side,
    /// With none, the player passed.
    turns: Vec<Option<Terrain>>,
}

impl Landscaping {
    pub fn new(table: (f64, f64), first: Side) -> Self {
        Self { table, first, turns: Vec::new() }
    }

    /// Who places the next piece, unless the table is finished.
    pub fn side(&self) -> Option<Side> {
        let finished = self.left() == 0 || self.turns.ends_with(&[None, None]);
        (!finished).then(|| self.side_in(self.turns.len()))
    }

    fn side_in(&self, turn: usize) -> Side {
        if turn.is_multiple_of(2) { self.first } else { self.first.opponent() }
    }

    /// How many more features the table takes.
    pub fn left(&self) -> usize {
        let allowed = (self.table.0.max(self.table.1) / 12.0).ceil() as usize;
        allowed - self.turns.iter().flatten().map(counts_as).sum::<usize>()
    }

    pub fn placed(&self) -> impl Iterator<Item = (Side, &Terrain)> {
        let turns = self.turns.iter().enumerate();
        turns.filter_map(|(turn, piece)| Some((self.side_in(turn), piece.as_ref()?)))
    }

    pub fn terrain(&self) -> Vec<Terrain> {
        self.turns.iter().flatten().cloned().collect()
    }

    pub fn check(&self, piece: &Terrain) -> Legal {
        let (shape, holds) = (piece.shape(), |it, why| ensure(it, rule::GAME_TERRAIN, why));
        holds(self.side().is_some(), "The table is finished")?;
        holds(across(piece) <= LARGEST, "No piece may be over 12\" across")?;
        holds(counts_as(piece) <= self.left(), "It counts as two features, and one is left")?;
        holds(mat(self.table).contains(&shape), "It must lie wholly on the table")?;
        holds(shape.gap_to(Vector::ZERO) >= CLEARANCE, "It is within 12\" of the centre")?;
        for (side, other) in self.placed() {
            let why = match Some(side) == self.side() {
                true if other.shape().overlaps(&shape) => "It lies on",
                false if other.shape().gap(&shape) < CLEARANCE => "It is within 12\" of",
                _ => continue,
            };
            return Err(refusal(rule::GAME_TERRAIN, format!("{why} {}", other.name)));
        }
        Ok(())
    }

    pub fn place(&mut self, piece: Terrain) -> Legal {
        self.check(&piece)?;
        self.turns.push(Some(named_apart(piece, &self.terrain())));
        Ok(())
    }

    pub fn pass(&mut self) {
        self.turns.push(None);
    }

    /// Places a random piece, or passes if there seems to be no room.
    pub fn play_at_random(&mut self, seed: u64) {
        let rng = &mut ChaCha8Rng::seed_from_u64(seed);
        if !(0..TRIES).any(|_| self.place(any_piece(any_kind(rng), self.table, rng)).is_ok()) {
            self.pass();
        }
    }

    /// Withdraws turns until one of a side that `undoes` has gone. Returns whether there was one.
    pub fn undo(&mut self, undoes: impl Fn(Side) -> bool) -> bool {
        let last = (0..self.turns.len()).rfind(|&turn| undoes(self.side_in(turn)));
        last.map(|turn| self.turns.truncate(turn)).is_some()
    }
}

fn across(piece: &Terrain) -> f64 {
    piece.size.0.max(piece.size.1)
}

pub fn counts_as(piece: &Terrain) -> usize {
    1 + usize::from(across(piece) > LARGE)
}

fn mat(table: (f64, f64)) -> Shape {
    Shape::rounded(Pose::default(), table.into(), 0.0)
}

/// Pieces of one name are one feature, which only the reaches of a river should be.
pub fn named_apart(piece: Terrain, others: &[Terrain]) -> Terrain {
    let taken = |name: &str| piece.kind != River && others.iter().any(|it| it.name == name);
    Terrain { name: numbered(&piece.name, " ", taken), ..piece }
}

/// A table to fight over: its pieces stand well apart, the centre is open, and nothing but a hill
/// takes room from a deployment zone. One seed always gives the same table.
pub fn random_table(table: (f64, f64), zone_gap: f64, seed: u64) -> Vec<Terrain> {
    const SQUARE_INCHES_EACH: f64 = 400.0;
    const LANE: f64 = 4.0;
    let (rng, mut terrain) = (&mut ChaCha8Rng::seed_from_u64(seed), Vec::<Terrain>::new());
    for _ in 0..((table.0 * table.1 / SQUARE_INCHES_EACH) as usize).clamp(2, 40) {
        let kind = any_kind(rng);
        let suits = |piece: &Terrain| {
            let shape = piece.shape();
            let reach = shape.corners().iter().map(|it| it.y.abs()).fold(0.0, f64::max);
            mat(table).contains(&shape)
                && shape.gap_to(Vector::ZERO) > LANE
                && (piece.going() == Going::Open || reach < zone_gap + 2.0)
                && terrain.iter().all(|other| other.shape().gap(&shape) > LANE)
        };
        let piece = (0..TRIES).map(|_| any_piece(kind, table, rng)).find(suits);
        terrain.extend(piece.map(|piece| named_apart(piece, &terrain)));
    }
    terrain
}

fn any_kind(rng: &mut ChaCha8Rng) -> TerrainKind {
    const SHELVES: [&[TerrainKind]; 6] = [
        &[Hill],
        &[Wood],
        &[Hill, Wood, Crag],
        &[Field, Marsh, Wall, Fence],
        &[Building, Tower, Ruin, Ruin, Graveyard],
        &[Vent, Waystone, Idol, Totem, Obelisk, Orrery, Portal],
    ];
    SHELVES.choose(rng).and_then(|shelf| shelf.choose(rng)).copied().unwrap_or_default()
}

fn any_piece(kind: TerrainKind, table: (f64, f64), rng: &mut ChaCha8Rng) -> Terrain {
    const NAMES: [&str; 16] = [
        "Adder", "Bramble", "Crow", "Drover's", "Elder", "Fox", "Gallows", "Hermit's", "Kestrel",
        "Lantern", "Miller's", "Nettle", "Pedlar's", "Raven", "Thistle", "Widow's",
    ];
    let mut along = |side: f64| f64::from(rng.random_range(-(side as i32)..=side as i32)) / 2.0;
    let at = Point::new(along(table.0), along(table.1));
    let facing = Facing::degrees(f64::from(rng.random_range(-6..=6_i32) * 5));
    let name = format!("{} {kind}", NAMES.choose(rng).unwrap_or(&""));
    Terrain { name, at, facing, ..kind.into() }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::content::{Terms, check};

    fn piece(kind: TerrainKind, x: f64, y: f64) -> Terrain {
        Terrain { at: Point::new(x, y), ..kind.into() }
    }

    /// GAME-TERRAIN
    #[test]
    fn a_piece_keeps_twelve_inches_from_the_centre_and_from_the_opponents() {
        let mut table = Landscaping::new((72.0, 48.0), Side::Blue);
        let why = |table: &Landscaping, it| table.check(&it).unwrap_err().reason;
        assert_eq!(why(&table, piece(Ruin, 14.9, 0.0)), "It is within 12\" of the centre");
        assert_eq!(why(&table, piece(Ruin, 34.0, 0.0)), "It must lie wholly on the table");
        table.place(piece(Ruin, 15.1, 0.0)).unwrap();
        assert_eq!(why(&table, piece(Ruin, 15.1, 16.9)), "It is within 12\" of Ruin");
        table.place(piece(Ruin, 15.1, 17.1)).unwrap();
        assert_eq!(why(&table, piece(Ruin, 16.0, -1.0)), "It lies on Ruin");
        table.place(piece(Ruin, 15.1, -6.0)).unwrap();
        let placed: Vec<_> = table.placed().map(|(side, it)| (side, it.name.as_str())).collect();
        assert_eq!(placed, [(Side::Blue, "Ruin"), (Side::Red, "Ruin 2"), (Side::Blue, "Ruin 3")]);
    }

    /// GAME-TERRAIN
    #[test]
    fn a_large_piece_counts_as_two_of_one_feature_for_each_foot_begun() {
        let left = |length| Landscaping::new((length, 30.0), Side::Red).left();
        assert_eq!([44.0, 48.0, 48.5, 72.0, 90.0].map(left), [4, 4, 5, 6, 8]);
        let mut table = Landscaping::new((47.0, 47.0), Side::Red);
        table.place(piece(Ruin, 18.0, 0.0)).unwrap();
        table.pass();
        table.place(piece(Hill, 0.0, 18.0)).unwrap();
        assert_eq!((table.left(), table.side()), (1, Some(Side::Blue)));
        assert!(table.place(piece(Hill, 0.0, -18.0)).is_err());
        table.place(piece(Wood, 0.0, -18.0)).unwrap();
        assert_eq!(table.side(), None);
    }

    /// GAME-TERRAIN
    #[test]
    fn two_passes_finish_the_table_and_undo_returns_to_a_persons_turn() {
        let mut table = Landscaping::new((72.0, 48.0), Side::Red);
        table.pass();
        table.play_at_random(1);
        table.pass();
        assert_eq!((table.terrain().len(), table.side()), (1, Some(Side::Blue)));
        table.pass();
        assert_eq!(table.side(), None);
        assert!(table.undo(|side| side == Side::Red) && table.undo(|side| side == Side::Red));
        assert_eq!(table, Landscaping::new((72.0, 48.0), Side::Red));
    }

    #[test]
    fn a_seed_gives_one_sound_table_and_another_seed_another() {
        for (table, fewest) in [((72.0, 48.0), 6), ((44.0, 30.0), 2), ((240.0, 240.0), 20)] {
            let random = |seed| random_table(table, 12.0, seed);
            assert_eq!(random(7), random(7));
            assert_ne!(random(7), random(8));
            for terrain in (0..3).map(random) {
                assert!(terrain.len() >= fewest, "{terrain:?}");
                assert_eq!(check::terms(&Terms { table, terrain, ..Terms::default() }), Ok(()));
            }
        }
    }
}
