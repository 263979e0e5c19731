//! What the players had to say about a battle. No rule reads it.

use serde::{Deserialize, Serialize};

use super::Record;
use crate::{
    content::{
        Checked,
        check::{self, MOST_INCHES, within},
        is_default,
    },
    geometry::{Facing, Point},
    rules,
};

/// Words, a view of the table, or both, for one moment of the battle.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Caption {
    /// How many events had happened.
    pub after: usize,
    #[serde(default, skip_serializing_if = "is_default")]
    pub text: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub view: Option<Vantage>,
}

/// A pinned view.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Vantage {
    /// The spot in the middle of the picture.
    pub focus: Point,
    pub facing: Facing,
    /// Degrees down from the level.
    pub pitch: f64,
    /// Inches from the focus.
    pub distance: f64,
}

impl Caption {
    pub const MOST_LETTERS: usize = 300;

    pub(super) fn check(&self, events: usize) -> Checked {
        within("`after`", self.after, 0..=events)?;
        within("its length", self.text.chars().count(), 0..=Self::MOST_LETTERS)?;
        check::text(&self.text)?;
        self.view.iter().try_for_each(|view| {
            within("its focus", view.focus.vector().abs().max_element(), 0.0..=MOST_INCHES)?;
            within("`pitch`", view.pitch, 1.0..=90.0)?;
            within("`distance`", view.distance, 1.0..=1000.0)
        })
    }

    /// The nearest thing to it that a file may hold.
    fn tidied(self, events: usize) -> Self {
        let letters = self.text.trim().chars().take(Self::MOST_LETTERS);
        let text = letters.map(|letter| if letter.is_control() { ' ' } else { letter }).collect();
        let view = self.view.map(|view| Vantage {
            focus: view.focus.vector().clamp_length_max(MOST_INCHES - 1.0).into(),
            pitch: view.pitch.clamp(1.0, 90.0),
            distance: view.distance.clamp(1.0, 1000.0),
            ..view
        });
        Self { after: self.after.min(events), text, view }
    }
}

impl Record {
    /// In the order of their moments.
    pub fn captions(&self) -> &[Caption] {
        &self.captions
    }

    /// Replaces any caption of the same moment. One with neither words nor a view just removes it.
    pub fn caption(&mut self, caption: Caption) {
        let caption = caption.tidied(self.events().count());
        self.captions.retain(|other| other.after != caption.after);
        if !caption.text.is_empty() || caption.view.is_some() {
            let place = self.captions.partition_point(|other| other.after < caption.after);
            self.captions.insert(place, caption);
        }
    }

    /// Keeps each caption at its moment, when an `old` record's answers have been played again by
    /// rules that add silent events.
    pub(super) fn move_captions_from(&mut self, old: &Self) {
        if old.rules == rules::VERSION {
            return;
        }
        let ends = |record: &Self| -> Vec<_> {
            let told = record.events().zip(1..).filter(|(event, _)| !event.what.is_silent());
            [0].into_iter().chain(told.map(|(_, end)| end)).collect()
        };
        let (then, now) = (ends(old), ends(self));
        for caption in &mut self.captions {
            let nth = then.partition_point(|&end| end <= caption.after) - 1;
            // One whose moment has been withdrawn is put past the end, to be forgotten.
            caption.after = now.get(nth).copied().unwrap_or(usize::MAX);
        }
    }

    /// A caption goes when the events that it speaks of are withdrawn.
    pub(super) fn forget_later_captions(&mut self) {
        let events = self.events().count();
        self.captions.retain(|caption| caption.after <= events);
    }
}
