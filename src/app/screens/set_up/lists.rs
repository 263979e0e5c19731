//! Taking an army list on the set-up screen.

use bevy_egui::egui;

use super::Plan;
use crate::{
    app::{
        base::theme,
        screens::importing::{self, Importer, Offer, Outcome},
    },
    content::{FileError, Side},
};

/// The import dialog, when it is open.
#[derive(Default)]
pub struct Lists {
    importer: Option<Importer>,
    /// With none, the list was pasted or dropped, and the player will say whose it is.
    side: Option<Side>,
}

impl Lists {
    pub fn open(&mut self, plan: &Plan, side: Side) {
        *self = Self { importer: Some(Importer::new(&plan.home)), side: Some(side) };
    }

    pub fn offer(&mut self, plan: &Plan, offer: Offer) {
        self.importer.get_or_insert_with(|| Importer::new(&plan.home)).take(offer, &plan.library);
    }

    /// Returns how fielding an army went, once the player has asked for that.
    pub fn show(
        &mut self,
        context: &egui::Context,
        plan: &mut Plan,
    ) -> Option<Result<(), FileError>> {
        if let Some(offer) = importing::pasted(context) {
            self.offer(plan, offer);
        }
        let sides = self.side.map_or(Side::PLAYERS.to_vec(), |side| vec![side]);
        let label = |side| if side == Side::Red { "Play it as Red" } else { "Play it as Blue" };
        let uses: Vec<_> = sides.iter().map(|&side| (label(side), theme::colour(side))).collect();
        let outcome = self.importer.as_mut()?.show(context, &plan.library, &uses)?;
        *self = Self::default();
        match outcome {
            Outcome::Keep(army, nth) => Some(plan.enlist(sides[nth], *army)),
            Outcome::Cancel => None,
        }
    }
}
