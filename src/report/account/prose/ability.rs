//! The use of an ability, with what came of it.

use super::{Line, Teller, counted, listed, number};
use crate::{
    content::Purpose,
    rules::{Id, What},
};

impl Teller<'_> {
    pub(super) fn ability(&self, at: usize) -> Option<Line> {
        let What::Invoked { unit, name, target, .. } = &self.events[at].what else { return None };
        let who = self.the(unit);
        let whom = target.map(|it| format!(" on {}", self.the(&it))).unwrap_or_default();
        let results =
            self.harm(&self.toll(at), *target) + &self.recovery(at, target.unwrap_or(*unit));
        if results.is_empty() && self.came_to_nothing(at) {
            return Some(Line::new(1, format!("{who} tried {name}{whom}, to no avail")));
        }
        let verb = self.voice.one_of(["used", "called on", "used", "made use of"]);
        let weight = if results.is_empty() { 4 } else { 12 };
        Some(Line::new(weight, format!("{who} {verb} {name}{whom}{results}")))
    }

    /// Its dice were rolled, and neither it nor anything that it set off did more.
    fn came_to_nothing(&self, at: usize) -> bool {
        let later = self.events[at + 1..].iter().filter(|it| it.action.is_within(self.action(at)));
        let mut is_tried = false;
        for event in later {
            match &event.what {
                What::Roll(roll) => is_tried |= roll.purpose != Purpose::Outcome,
                What::Spent { .. } => {}
                What::Told { .. } if is_tried => {}
                _ => return false,
            }
        }
        is_tried
    }

    /// Such as ", raising four of the fallen". One unit has been `named` already.
    fn recovery(&self, at: usize, named: Id) -> String {
        let gains = self.sequel(at).filter_map(|(nth, what)| {
            let What::Restored { unit, models, hurt } = *what else { return None };
            let (had, was_hurt) = self.strength_before(nth, unit)?;
            let who = self.the(&unit);
            Some(match (models.saturating_sub(had), unit == named) {
                (0, is_named) => {
                    let wounds = counted(was_hurt.saturating_sub(hurt).into(), "wound");
                    format!("healing {wounds}")
                        + &if is_named { String::new() } else { format!(" on {who}") }
                }
                (risen, true) => format!("raising {} of the fallen", number(risen)),
                (risen, false) => format!("raising {} of {who}", number(risen)),
            })
        });
        let gains: Vec<_> = gains.collect();
        if gains.is_empty() { String::new() } else { format!(", {}", listed(&gains)) }
    }

    /// A unit's models and lost wounds as an event finds them.
    fn strength_before(&self, at: usize, id: Id) -> Option<(u16, u8)> {
        let first = self.before.any_unit(id).map(|it| (it.formation.models, it.wounds.hurt));
        self.events[..at].iter().fold(first, |strength, event| match event.what {
            What::Wounded { unit, models, hurt, .. } | What::Restored { unit, models, hurt }
                if unit == id =>
            {
                Some((models, hurt))
            }
            What::ChampionWounded { unit, slain: true, .. } if unit == id => {
                strength.map(|(models, hurt)| (models.saturating_sub(1), hurt))
            }
            _ => strength,
        })
    }
}
