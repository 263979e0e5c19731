//! Where each model of a unit stands (FORM-CLOSE, CHAR-JOIN).

use std::ops::Range;

use super::{Guest, Id, Spacing, Span, Unit, ranks::filling_order};
use crate::{
    content::{FormationKind, Officer, SKIRMISH_GAP},
    geometry::{Face, Pose, Shape, Vector, inches},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Who {
    Trooper,
    Officer(Officer),
    Character(Id),
}

/// One model's place on the tray.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Place {
    pub who: Who,
    pub rank: u16,
    /// Counted from the left.
    pub file: u16,
    /// A large base reaches back from its rank, and to the right of its file.
    pub span: Span,
    /// Of the base's centre, from the middle of the unit's front edge.
    pub offset: Vector,
    pub size: Vector,
}

impl Place {
    pub fn files(&self) -> Range<u16> {
        self.file..self.file + self.span.files
    }

    pub fn ranks(&self) -> Range<u16> {
        self.rank..self.rank + self.span.ranks
    }

    /// The middle of the base's front edge, when the unit stands at `pose`.
    pub fn front(&self, pose: Pose) -> Pose {
        Pose::new(pose.spot(self.offset + Vector::Y * self.size.y / 2.0), pose.facing)
    }

    pub fn base(&self, pose: Pose) -> Shape {
        Shape::behind(self.front(pose), self.size.x, self.size.y)
    }
}

fn base_size((width, depth): (u16, u16)) -> Vector {
    Vector::new(inches(width), inches(depth))
}

impl Unit {
    /// The characters who stand beside its ranks, were it this many files wide.
    fn misfits(&self, files: u16) -> impl Iterator<Item = &Guest> + Clone {
        self.company.guests.iter().filter(move |guest| self.span_of(guest, files).is_none())
    }

    /// Deeper than it is wide (FORM-SHAPE).
    pub fn is_column(&self) -> bool {
        self.has_flanks() && !self.is_a_lance() && self.ranks() > self.frontage()
    }

    /// The inches between its models.
    fn spacing(&self) -> f64 {
        match self.spread() {
            None => 0.0,
            Some(Spacing::Huddled) => 0.1,
            Some(Spacing::Loose) => SKIRMISH_GAP,
            Some(Spacing::Wide | Spacing::Staggered) => 1.0,
        }
    }

    fn spread(&self) -> Option<Spacing> {
        let formation = &self.formation;
        (formation.kind == FormationKind::Skirmish && !formation.closed_up)
            .then_some(formation.spacing)
    }

    /// The inches by which every other rank stands to the right, were it this many files wide.
    fn stagger(&self, files: u16) -> f64 {
        if self.spread() == Some(Spacing::Staggered) && self.ranks_in(files) > 1 {
            (base_size(self.profile.base).x + self.spacing()) / 2.0
        } else {
            0.0
        }
    }

    /// The width and depth of its tray, were it this many files wide.
    pub fn size_in(&self, files: u16) -> Vector {
        self.placement
            .lodging
            .map_or_else(|| self.size_afield(files), |lodging| lodging.size.vector())
    }

    fn size_afield(&self, files: u16) -> Vector {
        let gap = self.spacing();
        let block = Vector::new(self.frontage_in(files).into(), self.ranks_in(files).into());
        let misfits = self.misfits(files).map(|guest| base_size(guest.base));
        let ranks = block * (base_size(self.profile.base) + gap) - gap;
        misfits.fold(ranks + Vector::X * self.stagger(files), |tray, base| {
            Vector::new(tray.x + gap + base.x, tray.y.max(base.y))
        })
    }

    pub fn size(&self) -> Vector {
        self.size_in(self.formation.files)
    }

    pub fn footprint_at(&self, pose: Pose, files: u16) -> Shape {
        let size = self.size_in(files);
        Shape::behind(pose, size.x, size.y)
    }

    pub fn footprint(&self) -> Shape {
        self.footprint_at(self.placement.pose, self.formation.files)
    }

    pub fn centre(&self) -> Vector {
        self.placement.pose.spot(Vector::NEG_Y * self.size().y / 2.0)
    }

    /// Where each of its characters stands.
    pub fn stands(&self) -> Vec<(Id, Pose)> {
        let stand = |place: Place| {
            let guest =
                self.company.guests.iter().find(|guest| place.who == Who::Character(guest.id))?;
            let mut front = place.offset + Vector::Y * place.size.y / 2.0;
            // A garrison's places shrink to fit its building, but a character's base does not.
            if let Some(lodging) = self.placement.lodging {
                let room = (lodging.size.vector() - base_size(guest.base)).max(Vector::ZERO);
                front = front.clamp(Vector::new(-room.x / 2.0, -room.y), Vector::X * room.x / 2.0);
            }
            Some((guest.id, Pose::new(self.placement.pose.spot(front), self.placement.pose.facing)))
        };
        self.places().into_iter().filter_map(stand).collect()
    }

    /// The unit as it would stand if a character chose a place in its front rank.
    pub fn with_character_at(&self, character: Id, file: i16) -> Self {
        let mut unit = self.clone();
        let guest = unit.company.guests.iter_mut().filter(|guest| guest.id == character);
        guest.for_each(|guest| guest.file = Some(file));
        unit
    }

    pub fn place_of(&self, character: Id) -> Option<Place> {
        self.places().into_iter().find(|place| place.who == Who::Character(character))
    }

    /// A character's place along the front, in words: "file 2 of 5".
    pub fn whereabouts_of(&self, character: Id) -> String {
        let Some(place) = self.place_of(character) else { return "no file".to_owned() };
        if !self.has_in_its_ranks(character) {
            return format!("the {} flank", if place.offset.x < 0.0 { "left" } else { "right" });
        }
        let beside =
            self.misfits(self.formation.files).filter(|guest| guest.keeps_left()).count() as u16;
        format!("file {} of {}", place.file - beside + 1, self.frontage())
    }

    /// Its characters, and then its own models so that the last is the next to fall.
    pub fn places(&self) -> Vec<Place> {
        let (files, size, gap) = (self.frontage(), base_size(self.profile.base), self.spacing());
        let tray = self.size_afield(self.formation.files);
        let mut places =
            Vec::with_capacity(self.company.guests.len() + usize::from(self.formation.models));
        let (mut edge, misfits) = (-tray.x / 2.0, self.misfits(self.formation.files));
        for (guest, file) in misfits.clone().filter(|guest| guest.keeps_left()).zip(0..) {
            places.push(self.beside(guest, file, &mut edge, tray));
        }
        let (left, first) = (edge, places.len() as u16);
        let stagger = self.stagger(self.formation.files);
        edge += (size.x + gap) * f64::from(files) + stagger;
        for (guest, file) in misfits.filter(|guest| !guest.keeps_left()).zip(first + files..) {
            places.push(self.beside(guest, file, &mut edge, tray));
        }
        let ranked = |who, (rank, file): (u16, u16), span, base: Vector| {
            let corner =
                Vector::new(f64::from(file) + self.indent(rank), rank.into()) * (size + gap);
            let left = left + stagger * f64::from(rank % 2);
            let offset = Vector::new(left + corner.x + base.x / 2.0, -corner.y - base.y / 2.0);
            Place { who, rank, file: first + file, span, offset, size: base }
        };
        let seats = self.seats();
        places.extend(seats.iter().map(|seat| {
            let (who, base) = (Who::Character(seat.guest.id), base_size(seat.guest.base));
            ranked(who, (seat.rank, seat.file), seat.span, base)
        }));
        let wedge = self.is_a_lance().then(|| self.lance_order());
        let block = wedge.is_none().then(|| filling_order(files));
        let mut free = wedge
            .into_iter()
            .flatten()
            .chain(block.into_iter().flatten())
            .filter(|&(rank, file)| !seats.iter().any(|seat| seat.fills(rank, file)));
        // The standard has the place nearest the middle.
        let centre = self.has_officer(Officer::Standard).then(|| free.next()).flatten();
        let own = self.officers().map(Who::Officer).chain(std::iter::repeat(Who::Trooper));
        places.extend(own.take(self.formation.models.into()).filter_map(|who| {
            let place = if who == Who::Officer(Officer::Standard) { centre } else { free.next() };
            Some(ranked(who, place?, Span::ONE, size))
        }));
        if let Some(lodging) = self.placement.lodging {
            // A garrison crowds into its building, whatever its shape in the field.
            let scale = lodging.size.vector() / tray;
            for place in &mut places {
                (place.offset, place.size) = (place.offset * scale, place.size * scale);
            }
        }
        places
    }

    /// The place of a character beside the ranks, which begins at `edge` and moves that on.
    fn beside(&self, guest: &Guest, file: u16, edge: &mut f64, tray: Vector) -> Place {
        let size = base_size(guest.base);
        let (rank, back) =
            if guest.station == Face::Rear { (self.ranks() - 1, tray.y) } else { (0, size.y) };
        let offset = Vector::new(*edge + size.x / 2.0, size.y / 2.0 - back);
        *edge += size.x + self.spacing();
        Place { who: Who::Character(guest.id), rank, file, span: Span::ONE, offset, size }
    }
}

impl Guest {
    /// Which flank it is on, if it stands beside the ranks.
    fn keeps_left(&self) -> bool {
        match self.station {
            Face::Left => true,
            Face::Right => false,
            Face::Front | Face::Rear => self.file.is_some_and(|file| file < 0),
        }
    }
}
