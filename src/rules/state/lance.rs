//! The shape of a lance (FORM-LANCE).

use super::{Place, Span, Unit, ranks::Seat};
use crate::content::FormationKind;

impl Unit {
    pub fn is_a_lance(&self) -> bool {
        self.formation.kind == FormationKind::Lance
    }

    /// The models in each rank of its lance, from the front.
    pub fn wedge(&self) -> impl Iterator<Item = u16> + Clone + use<> {
        (1..).scan(self.slots(), |left, room: u16| {
            let models = room.min(*left);
            *left -= models;
            (models > 0).then_some(models)
        })
    }

    /// The rank and file of each place. The middle of the last rank is the first to empty.
    pub(super) fn lance_order(&self) -> impl Iterator<Item = (u16, u16)> + Clone + use<> {
        self.wedge().zip(0..).flat_map(|(models, rank)| {
            let file =
                move |nth: u16| if nth.is_multiple_of(2) { nth / 2 } else { models - 1 - nth / 2 };
            (0..models).map(move |nth| (rank, file(nth)))
        })
    }

    /// Characters ride on the outside, behind the command group.
    pub(super) fn lance_seats(&self) -> Vec<Seat> {
        let mut places: Vec<_> = self.lance_order().skip(self.officers().count()).collect();
        places.sort_by_key(|&(rank, file)| file != 0 && file != rank);
        let guests = self.company.guests.iter().filter(|it| self.has_in_its_ranks(it.id));
        let seat = |(&guest, (rank, file))| Seat { guest, rank, file, span: Span::ONE };
        guests.zip(places).map(seat).collect()
    }

    /// How many files a rank is set in from the left, so that it is centred.
    pub(super) fn indent(&self, rank: u16) -> f64 {
        let models = self.is_a_lance().then(|| self.wedge().nth(rank.into())).flatten();
        models.map_or(0.0, |models| f64::from(self.frontage() - models) / 2.0)
    }
}

impl Place {
    /// Whether it is at an end of a whole rank of a lance with these places.
    pub fn is_outermost(&self, places: &[Self]) -> bool {
        let files = || places.iter().filter(|it| it.rank == self.rank).map(|it| it.file);
        let is_an_end = [files().min(), files().max()].contains(&Some(self.file));
        self.rank == 0 || (is_an_end && files().count() > self.rank.into())
    }
}
