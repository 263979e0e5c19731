//! Panic, flight and death, whatever caused them, and the acts of the players themselves.

use super::{Line, Teller, counted, manoeuvre::landmark, number};
use crate::{
    content::Purpose,
    report::account::party,
    rules::{Fate, Gait, Id, Margin, Roll, Verdict, What, Whereabouts, rule},
};

impl Teller<'_> {
    pub(super) fn aftermath(&self, at: usize) -> Option<Line> {
        let does = |weight: u16, unit: &Id, deed: &str| {
            Line::new(weight, format!("{} {deed}", self.the(unit)))
        };
        Some(match &self.events[at].what {
            What::Roll(roll) => self.nerve(at, roll)?,
            What::Panicked { unit } if self.take_move(at, unit, Gait::Flee).is_some() => {
                does(40, unit, self.voice.one_of(["panicked and fled", "had seen enough, and ran"]))
            }
            What::Panicked { unit } => does(
                15,
                unit,
                self.voice.one_of(["panicked and fell back", "wavered, and fell back"]),
            ),
            What::Rallied { unit } => does(
                15,
                unit,
                self.voice.one_of(["rallied", "rallied, and turned to face the enemy"]),
            ),
            What::Moved { unit, gait: Gait::Flee, .. } => {
                does(2, unit, self.voice.one_of(["kept running", "fled on"]))
            }
            What::Moved { unit, gait: Gait::Pursue, distance, .. } => {
                does(3, unit, &format!("surged on {distance:.0} inches"))
            }
            What::LeftTheTable { unit } => does(10, unit, "pursued right off the field"),
            What::Withdrew { unit, to: Whereabouts::InReserve } => {
                does(20, unit, &format!("{} swept off the field", self.was(unit)))
            }
            What::StandardCaptured { unit } => {
                Line::new(10, format!("the standard of {} was taken", self.the(unit)))
            }
            What::Wounded { unit, wounds, slain, .. } => {
                let loss = if *slain > 0 && !self.is_singular(unit) {
                    number(*slain)
                } else {
                    counted(*wounds, "wound")
                };
                does(3, unit, &format!("lost {loss}{}", self.cause(at)))
            }
            What::Destroyed { unit, fate } => self.end(unit, *fate)?,
            What::TerrainPlaced(feature) => {
                let verb =
                    if self.before.feature(feature.id).is_some() { "shifted" } else { "appeared" };
                Line::new(10, format!("{} {verb}", landmark(&feature.terrain)))
            }
            What::Refereed { text } => Line {
                gloss: format!("The referee {text}"),
                ..Line::new(5, "the referee stepped in")
            },
            What::TookBack { answers } => Line::new(
                0,
                format!(
                    "the players took back {}, and the dice changed",
                    counted(*answers, "decision")
                ),
            ),
            What::Ended(verdict) => Line::new(0, self.verdict(verdict)),
            _ => return None,
        })
    }

    fn nerve(&self, at: usize, roll: &Roll) -> Option<Line> {
        if matches!(self.ahead(at).next(), Some((_, What::Roll(next))) if next.reroll) {
            return None;
        }
        let deed = match (roll.purpose, roll.passed?) {
            (Purpose::PanicTest, true) => {
                self.voice.one_of(["did not panic", "stood firm", "refused to panic"])
            }
            (Purpose::RallyTest, false) => {
                self.voice.one_of(["failed to rally", "would not rally"])
            }
            (Purpose::FearTest, false) => "quailed with fear",
            (Purpose::TerrorTest, false) => "gave way to terror",
            _ => return None,
        };
        Some(Line::new(2, format!("{} {deed}", self.the(&roll.unit?))))
    }

    /// What a loss was to, where no sentence has claimed it.
    fn cause(&self, at: usize) -> &'static str {
        let rolled = self.events[..at].last().and_then(|event| match &event.what {
            What::Roll(roll) => Some(roll.purpose),
            _ => None,
        });
        match rolled {
            _ if self.events[at].rule == rule::SR_UNSTABLE => " to crumbling",
            Some(Purpose::Instability) => " to daemonic instability",
            Some(Purpose::DangerousTerrain) => " to the dangerous ground",
            Some(Purpose::Peril) => " in fleeing through the enemy",
            _ => "",
        }
    }

    fn end(&self, id: &Id, fate: Fate) -> Option<Line> {
        let (unit, was) = (self.after.any_unit(*id)?, self.was(id));
        let deed = match fate {
            Fate::Slain if unit.is_war_machine() => "was put out of action".to_owned(),
            Fate::Slain if unit.profile.troop.is_chariot() && unit.is_singular() => {
                "was wrecked".to_owned()
            }
            Fate::Slain if unit.is_singular() => {
                self.voice.one_of(["was slain", "fell", "was killed"]).to_owned()
            }
            Fate::Slain => self
                .voice
                .one_of(["were wiped out", "were destroyed", "fell to the last"])
                .to_owned(),
            Fate::RunDown => format!("{was} cut down in the rout"),
            Fate::FledTheField => self
                .voice
                .one_of(["fled the field", "ran from the field, not to return"])
                .to_owned(),
            Fate::Taken => format!("{was} taken by the Winds"),
            Fate::Vanished => "winked out".to_owned(),
            _ => format!("{was} taken off the table"),
        };
        let (weight, office) = match (unit.general, unit.battle_standard, unit.profile.character) {
            (true, ..) => (150, format!(", {}’s general,", party(unit.army))),
            (_, true, _) => (70, format!(", with {}’s battle standard,", party(unit.army))),
            (.., character) => (
                if fate == Fate::Vanished {
                    2
                } else if character {
                    50
                } else {
                    35
                },
                String::new(),
            ),
        };
        Some(Line::new(weight, format!("{}{office} {deed}", self.the(id))))
    }

    fn verdict(&self, verdict: &Verdict) -> String {
        let total = |side| verdict.tally(side).map_or(0, |tally| tally.total());
        let side = verdict.winner.unwrap_or_default();
        let (ours, theirs) = (total(side), total(side.opponent()));
        match (verdict.winner, verdict.margin) {
            (None, _) => format!(
                "the battle ended in a draw, with {ours} victory points to Red and {theirs} to Blue"
            ),
            (_, Margin::Conceded) => {
                format!("{} conceded, and the field was {side}’s", side.opponent())
            }
            (_, Margin::Crushing) => format!(
                "it was a crushing victory for {side}, by {ours} victory points to {theirs}"
            ),
            _ => format!("the day was {side}’s, by {ours} victory points to {theirs}"),
        }
    }
}
