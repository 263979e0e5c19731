//! A unit's ranks and files, and the places in them that its characters fill (CHAR-JOIN).

use super::{Guest, Id, Unit};
use crate::geometry::Face;

/// How many places of the ranks a base fills.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Span {
    pub files: u16,
    pub ranks: u16,
}

impl Span {
    pub const ONE: Self = Self { files: 1, ranks: 1 };
}

/// A character in the ranks, by the front left place that it fills.
#[derive(Clone, Copy)]
pub(super) struct Seat {
    pub guest: Guest,
    pub rank: u16,
    pub file: u16,
    pub span: Span,
}

impl Seat {
    pub fn fills(&self, rank: u16, file: u16) -> bool {
        (self.rank..self.rank + self.span.ranks).contains(&rank)
            && (self.file..self.file + self.span.files).contains(&file)
    }

    fn overlaps(&self, other: &Self) -> bool {
        let (rank, file) = (self.rank.max(other.rank), self.file.max(other.file));
        self.fills(rank, file) && other.fills(rank, file)
    }
}

/// The places of one rank from its middle outwards, in files to the right of the middle.
fn outwards(nth: u16) -> i32 {
    if nth.is_multiple_of(2) { -i32::from(nth / 2) } else { nth.div_ceil(2).into() }
}

/// The rank and file of each place, front rank first and each from its middle outwards.
pub(super) fn filling_order(files: u16) -> impl Iterator<Item = (u16, u16)> + Clone {
    let file = move |nth| (i32::from((files - 1) / 2) + outwards(nth)) as u16;
    (0..=u16::MAX).flat_map(move |rank| (0..files).map(move |nth| (rank, file(nth))))
}

impl Unit {
    /// A base stands in the ranks if it covers a whole number of places. Others stand beside them.
    pub(super) fn span_of(&self, guest: &Guest, files: u16) -> Option<Span> {
        let whole = |theirs: u16, ours: u16| {
            theirs.checked_div(ours).filter(|&times| times > 0 && times * ours == theirs)
        };
        let (theirs, ours) = (guest.base, self.profile.base);
        let span = Span { files: whole(theirs.0, ours.0)?, ranks: whole(theirs.1, ours.1)? };
        let fits = if self.is_a_lance() { span == Span::ONE } else { span.files <= files.max(1) };
        (fits && !self.is_war_machine()).then_some(span)
    }

    fn ranked(&self, files: u16) -> impl Iterator<Item = (Guest, Span)> + Clone {
        self.company
            .guests
            .iter()
            .filter_map(move |guest| Some((*guest, self.span_of(guest, files)?)))
    }

    fn slots_in(&self, files: u16) -> u16 {
        let filled: u16 = self.ranked(files).map(|(_, span)| span.files * span.ranks).sum();
        (self.formation.models + filled).max(1)
    }

    pub(super) fn frontage_in(&self, files: u16) -> u16 {
        if self.is_a_lance() {
            return self.wedge().max().unwrap_or(1);
        }
        let abreast =
            self.formation.models + self.ranked(files).map(|(_, span)| span.files).sum::<u16>();
        files.min(abreast).max(1)
    }

    pub(super) fn ranks_in(&self, files: u16) -> u16 {
        if self.is_a_lance() {
            return self.wedge().count() as u16;
        }
        let full = self.slots_in(files).div_ceil(self.frontage_in(files));
        let ranked = self.ranked(files).map(|(_, span)| span);
        if ranked.clone().all(|span| span == Span::ONE) {
            return full;
        }
        let foremost = self.foremost(files);
        let front = ranked.clone().take(foremost).map(|span| span.ranks).max().unwrap_or(1);
        let rear = ranked.skip(foremost).filter(|&span| span != Span::ONE).map(|span| span.ranks);
        full.max(front + rear.sum::<u16>())
    }

    /// How many of the characters in the ranks have room in front, beside the command group.
    fn foremost(&self, files: u16) -> usize {
        let mut room = self.frontage_in(files).checked_sub(self.officers().count() as u16);
        let fits = |(_, span): &(Guest, Span)| {
            room = room.and_then(|room| room.checked_sub(span.files));
            room.is_some()
        };
        self.ranked(files).take_while(fits).count()
    }

    /// The places in its ranks, those that characters fill included.
    pub fn slots(&self) -> u16 {
        self.slots_in(self.formation.files)
    }

    pub fn frontage(&self) -> u16 {
        self.frontage_in(self.formation.files)
    }

    pub fn ranks(&self) -> u16 {
        self.ranks_in(self.formation.files)
    }

    /// Whether a character stands in its ranks, and not beside them.
    pub fn has_in_its_ranks(&self, character: Id) -> bool {
        self.ranked(self.formation.files).any(|(guest, _)| guest.id == character)
    }

    /// Whether its front rank has no room for one of its characters.
    pub fn crowds_out(&self, character: Id) -> bool {
        let mut surplus =
            self.ranked(self.formation.files).skip(self.foremost(self.formation.files));
        self.has_flanks() && !self.is_a_lance() && surplus.any(|(guest, _)| guest.id == character)
    }

    pub(super) fn seats(&self) -> Vec<Seat> {
        if self.is_a_lance() {
            return self.lance_seats();
        }
        let mut ranked = self.ranked(self.formation.files);
        let mut seats = self.front_rank(ranked.by_ref().take(self.foremost(self.formation.files)));
        let foremost = seats.len();
        let mut surplus: Vec<_> = ranked.collect();
        surplus.sort_by_key(|&(_, span)| span == Span::ONE);
        for (guest, span) in surplus {
            let seat = Seat { guest, rank: self.ranks() - span.ranks, file: 0, span };
            seats.push(self.nearest_to(Face::Rear, seat, &seats));
        }
        for nth in 0..foremost {
            seats[nth] = self.nearest_to(seats[nth].guest.station, seats[nth], &seats);
        }
        seats
    }

    /// Each stands as near to the file that it wants as the others leave room for.
    fn front_rank(&self, guests: impl Iterator<Item = (Guest, Span)>) -> Vec<Seat> {
        let files = self.frontage();
        let wanted = |((guest, span), nth): ((Guest, Span), u16)| {
            let aside = guest.file.map_or(outwards(nth), i32::from);
            let file = i32::from((files - 1) / 2) - i32::from((span.files - 1) / 2) + aside;
            Seat { guest, rank: 0, file: file.clamp(0, (files - span.files).into()) as u16, span }
        };
        let mut seats: Vec<_> = guests.zip(0..).map(wanted).collect();
        let mut from_the_left: Vec<_> = seats.iter_mut().collect();
        from_the_left.sort_by_key(|seat| seat.file);
        let (mut least, mut end) = (0, files);
        for seat in &mut from_the_left {
            seat.file = seat.file.max(least);
            least = seat.file + seat.span.files;
        }
        for seat in from_the_left.into_iter().rev() {
            seat.file = seat.file.min(end - seat.span.files);
            end = seat.file;
        }
        seats
    }

    /// A seat moved to one side of the unit, if the others leave it room there (CHAR-MELEE).
    fn nearest_to(&self, side: Face, seat: Seat, others: &[Seat]) -> Seat {
        let (files, ranks, span) = (self.frontage(), self.ranks(), seat.span);
        let places: Vec<_> = match side {
            Face::Front => return seat,
            Face::Left => (0..ranks).map(|rank| (rank, 0)).collect(),
            Face::Right => (0..ranks).map(|rank| (rank, files - span.files)).collect(),
            Face::Rear => {
                let count = if span == Span::ONE { self.slots() } else { files * ranks };
                let mut places: Vec<_> = filling_order(files).take(count.into()).collect();
                places.sort_by_key(|&(rank, _)| std::cmp::Reverse(rank));
                places
            }
        };
        let is_free = |moved: &Seat| {
            let mut others = others.iter().filter(|other| other.guest.id != seat.guest.id);
            moved.rank + span.ranks <= ranks
                && moved.file + span.files <= files
                && !others.any(|other| other.overlaps(moved))
        };
        places
            .into_iter()
            .map(|(rank, file)| Seat { rank, file, ..seat })
            .find(is_free)
            .unwrap_or(seat)
    }
}
