//! Where each model of a unit stands (FORM-CLOSE, CHAR-JOIN).

use super::{Guest, Id, Unit};
use crate::{
    content::{Formation, Officer, SKIRMISH_GAP},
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
    /// Of the base's centre, from the middle of the unit's front edge.
    pub offset: Vector,
    pub size: Vector,
}

impl Place {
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
    fn guests_that_fit(&self, fit: bool) -> impl Iterator<Item = &Guest> {
        self.guests.iter().filter(move |guest| (guest.base == self.profile.base) == fit)
    }

    /// The places in its ranks, characters included.
    pub fn slots(&self) -> u16 {
        (self.models + self.guests_that_fit(true).count() as u16).max(1)
    }

    pub fn frontage(&self) -> u16 {
        self.files.clamp(1, self.slots())
    }

    pub fn ranks(&self) -> u16 {
        self.slots().div_ceil(self.frontage())
    }

    /// Deeper than it is wide (FORM-SHAPE).
    pub fn is_column(&self) -> bool {
        self.has_flanks() && self.ranks() > self.frontage()
    }

    /// The inches between its models.
    fn spacing(&self) -> f64 {
        if self.formation == Formation::Skirmish && !self.closed_up { SKIRMISH_GAP } else { 0.0 }
    }

    /// The width and depth of its tray, were it this many files wide.
    pub fn size_in(&self, files: u16) -> Vector {
        self.lodging.map_or_else(|| self.size_afield(files), |lodging| lodging.size.vector())
    }

    fn size_afield(&self, files: u16) -> Vector {
        let (files, gap) = (files.clamp(1, self.slots()), self.spacing());
        let block = Vector::new(files.into(), self.slots().div_ceil(files).into());
        let misfits = self.guests_that_fit(false).map(|guest| base_size(guest.base));
        misfits.fold(block * (base_size(self.profile.base) + gap) - gap, |tray, base| {
            Vector::new(tray.x + gap + base.x, tray.y.max(base.y))
        })
    }

    pub fn size(&self) -> Vector {
        self.size_in(self.files)
    }

    pub fn footprint_at(&self, pose: Pose, files: u16) -> Shape {
        let size = self.size_in(files);
        Shape::behind(pose, size.x, size.y)
    }

    pub fn footprint(&self) -> Shape {
        self.footprint_at(self.pose, self.files)
    }

    pub fn centre(&self) -> Vector {
        self.pose.spot(Vector::NEG_Y * self.size().y / 2.0)
    }

    /// Where each of its characters stands.
    pub fn stands(&self) -> Vec<(Id, Pose)> {
        let stand = |place: Place| {
            let guest = self.guests.iter().find(|guest| place.who == Who::Character(guest.id))?;
            let mut front = place.offset + Vector::Y * place.size.y / 2.0;
            // A garrison's places shrink to fit its building, but a character's base does not.
            if let Some(lodging) = self.lodging {
                let room = (lodging.size.vector() - base_size(guest.base)).max(Vector::ZERO);
                front = front.clamp(Vector::new(-room.x / 2.0, -room.y), Vector::X * room.x / 2.0);
            }
            Some((guest.id, Pose::new(self.pose.spot(front), self.pose.facing)))
        };
        self.places().into_iter().filter_map(stand).collect()
    }

    /// Front rank first, and each rank from its middle outwards, so the last is the next to fall.
    pub fn places(&self) -> Vec<Place> {
        let (files, size, gap) = (self.frontage(), base_size(self.profile.base), self.spacing());
        let tray = self.size_afield(self.files);
        let left = -tray.x / 2.0;
        let characters = self.guests_that_fit(true).map(|guest| Who::Character(guest.id));
        let troopers = self.officers().map(Who::Officer).chain(std::iter::repeat(Who::Trooper));
        let ranked = characters.chain(troopers.take(self.models.into())).zip(0..);
        let mut places: Vec<_> = ranked
            .map(|(who, slot): (_, u16)| {
                let (rank, nth, middle) = (slot / files, slot % files, (files - 1) / 2);
                let file = if nth % 2 == 0 { middle - nth / 2 } else { middle + nth.div_ceil(2) };
                let corner = Vector::new(file.into(), rank.into()) * (size + gap);
                let offset = Vector::new(left + corner.x + size.x / 2.0, -corner.y - size.y / 2.0);
                Place { who, rank, file, offset, size }
            })
            .collect();
        for (nth, guest) in self.guests_that_fit(true).enumerate() {
            take_station(&mut places, nth, guest.station);
        }
        let mut edge = left + (size.x + gap) * f64::from(files);
        for (guest, file) in self.guests_that_fit(false).zip(files..) {
            let size = base_size(guest.base);
            let offset = Vector::new(edge + size.x / 2.0, -size.y / 2.0);
            places.push(Place { who: Who::Character(guest.id), rank: 0, file, offset, size });
            edge += size.x + gap;
        }
        if let Some(lodging) = self.lodging {
            // A garrison crowds into its building, whatever its shape in the field.
            let scale = lodging.size.vector() / tray;
            for place in &mut places {
                (place.offset, place.size) = (place.offset * scale, place.size * scale);
            }
        }
        places
    }
}

/// Swaps the character in one place with the trooper nearest to a side of the unit (CHAR-MELEE).
fn take_station(places: &mut [Place], nth: usize, station: Face) {
    let remoteness = |place: &Place| match station {
        Face::Front | Face::Rear => -i32::from(place.rank),
        Face::Left => i32::from(place.file),
        Face::Right => -i32::from(place.file),
    };
    let troopers =
        (0..places.len()).filter(|&it| station != Face::Front && places[it].who == Who::Trooper);
    if let Some(other) = troopers.min_by_key(|&it| remoteness(&places[it])) {
        places[other].who = std::mem::replace(&mut places[nth].who, Who::Trooper);
    }
}
