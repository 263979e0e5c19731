//! A lesson as a film, and as words.

use super::{Lesson, Scene};
use crate::{
    content::Side,
    geometry::{Facing, Vector},
    report::{
        film::{Cut, Framing, Shot, Words},
        story::{self, Chronicle},
    },
    rules::{Event, Table, Tableau, What},
};

const PITCH: f64 = 50.0;
const HEADROOM: f64 = 2.0;
const TRAVEL_SECONDS: f64 = 0.9;
/// How long the outcome of a scene stays in view.
const HOLD_SECONDS: f64 = 1.2;

impl Lesson {
    /// A shot for each scene. `length` gives an event's seconds, from the table before it.
    pub fn cut(&self, length: impl Fn(&Table, &Event) -> f64) -> Cut {
        let mut tableau = Tableau::muster(&self.scenario);
        let (mut events, mut shots) = (Vec::new(), Vec::<Shot>::new());
        for scene in &self.scenes {
            scene.skipped.iter().for_each(|event| tableau.show(event));
            events.extend(scene.skipped.iter().cloned());
            let words = coloured(&scene.caption, &tableau);
            let beats = scene.events.iter().map(|event| {
                let seconds = length(&tableau.table(&self.scenario), event);
                tableau.show(event);
                seconds
            });
            let (beats, framing): (Vec<_>, _) = (beats.collect(), scene.framing());
            let is_action = |event: &Event| !matches!(event.what, What::Roll(_) | What::Began(_));
            let action = beats.iter().zip(&scene.events).filter(|(_, event)| is_action(event));
            let travels = shots.last().is_some_and(|before| before.framing != framing);
            let shot = Shot {
                first: events.len(),
                arrows_from: events.len(),
                weight: action.map(|(seconds, _)| seconds).sum::<f64>() + scene.marks.len() as f64,
                travel: if travels { TRAVEL_SECONDS } else { 0.0 },
                hold: HOLD_SECONDS,
                marks: scene.marks.clone(),
                chapter: self.listing.title.clone(),
                card: None,
                beats,
                framing,
                words,
            };
            shots.push(shot.held());
            events.extend(scene.events.iter().cloned());
        }
        Cut::new(self.listing.title.clone(), self.scenario.clone(), events, shots)
    }

    /// Its captions, each followed by what the log says of the scene.
    pub fn transcript(&self) -> Vec<String> {
        let mut tableau = Tableau::muster(&self.scenario);
        let mut lines = vec![self.listing.title.clone()];
        for (scene, nth) in self.scenes.iter().zip(1..) {
            lines.extend([String::new(), format!("{nth}. {}", scene.caption)]);
            scene.skipped.iter().for_each(|event| tableau.show(event));
            let mut chronicle = Chronicle::default();
            for event in &scene.events {
                chronicle.add(&tableau.table(&self.scenario), event);
                tableau.show(event);
            }
            for detail in chronicle.entries.iter().flat_map(|entry| &entry.details) {
                let dice = detail.roll.as_ref().map(|roll| {
                    let needs = story::needed(roll).map(|needed| format!(", needing {needed}"));
                    format!(
                        " {:?}{}: {}",
                        roll.dice,
                        needs.unwrap_or_default(),
                        story::outcome(roll)
                    )
                });
                lines.push(format!("   {}{}", detail.text, dice.unwrap_or_default()));
                let modifiers = detail.modifiers.iter();
                lines.extend(modifiers.map(|it| format!("     {:+} {}", it.value, it.reason)));
            }
        }
        lines
    }
}

impl Scene {
    fn framing(&self) -> Framing {
        // Marks and figures stand above the far edge of the scene.
        let [least, most] = [self.frame[0], self.frame[1] + Vector::Y * HEADROOM];
        let spots = vec![least, least.with_x(most.x), most, most.with_x(least.x)];
        Framing::Ground { spots, facing: Facing::NORTH, pitch: PITCH }
    }
}

/// A caption, with each unit's name in its army's colour.
fn coloured(mut caption: &str, tableau: &Tableau) -> Words {
    let mut spans = Vec::<(String, Option<Side>)>::new();
    let first_name = |text: &str| {
        let named = tableau.units.values().filter(|unit| !unit.name.is_empty());
        let found = named.filter_map(|unit| Some((text.find(&*unit.name)?, unit)));
        found.min_by_key(|(at, unit)| (*at, std::cmp::Reverse(unit.name.len())))
    };
    while let Some((at, unit)) = first_name(caption) {
        spans.extend([(caption[..at].to_owned(), None), (unit.name.to_string(), Some(unit.army))]);
        caption = &caption[at + unit.name.len()..];
    }
    spans.push((caption.to_owned(), None));
    Words { spans, quoted: false }
}
