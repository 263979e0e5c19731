//! Panic, flight and death, whatever caused them, and the acts of the players themselves.

use super::{Line, Teller, counted, inches, manoeuvre::landmark, number};
use crate::{
    content::{Purpose, Side},
    report::account::party,
    rules::{ActionKind, Event, Fate, Gait, Id, Margin, Roll, Verdict, What, Whereabouts, rule},
};

impl Teller<'_> {
    pub(super) fn aftermath(&self, at: usize) -> Option<Line> {
        let does = |weight: u16, unit: &Id, deed: &str| {
            Line::new(weight, format!("{} {deed}", self.the(unit)))
        };
        Some(match &self.events[at].what {
            What::Roll(roll) => self.nerve(at, roll)?,
            What::Panicked { unit } if self.take_move(at, unit, Gait::Flee).is_some() => {
                does(40, unit, self.voice.one_of(["panicked and fled", "took fright and ran"]))
            }
            What::Panicked { unit } => {
                self.take_rally(at, unit);
                does(
                    15,
                    unit,
                    self.voice.one_of(["panicked and fell back", "wavered and drew back"]),
                )
            }
            What::Rallied { unit } => {
                does(15, unit, self.voice.one_of(["rallied", "turned to face the enemy again"]))
            }
            What::Moved { unit, gait: Gait::Flee, .. } => {
                does(2, unit, self.voice.one_of(["kept running", "fled on"]))
            }
            What::Moved { unit, gait: Gait::Pursue, distance, .. } => {
                does(3, unit, &format!("surged on {}", inches(*distance)))
            }
            What::LeftTheTable { unit } => does(10, unit, "pursued right off the field"),
            What::Withdrew { unit, to: Whereabouts::InReserve } => {
                does(20, unit, &format!("{} swept off the field", self.was(unit)))
            }
            What::StandardCaptured { unit } => {
                Line::new(10, format!("the standard of {} was taken", self.the(unit)))
            }
            What::Wounded { unit, wounds, slain, .. } => {
                let later = self.take_all_losses(at, unit);
                let total = |first: u16, part: fn(&(u16, u16)) -> u16| {
                    later.iter().map(part).fold(first, u16::saturating_add)
                };
                let loss = match total(*slain, |it| it.0) {
                    slain if slain > 0 && !self.is_singular(unit) => number(slain),
                    _ => counted(total(*wounds, |it| it.1), "wound"),
                };
                does(3, unit, &format!("lost {loss}{}", self.cause(at)))
            }
            What::Destroyed { unit, fate } => self.end(at, unit, *fate)?,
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
                    "the players went back {}, and played on with new dice",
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
            (Purpose::PanicTest, true) => return Some(self.steadfast(at, roll.unit?)),
            (Purpose::RallyTest, false) => {
                self.voice.one_of(["failed to rally", "would not rally"])
            }
            (_, false) if self.events[at].rule == rule::SR_STUPIDITY => {
                self.voice.one_of(["fell into a stupor", "forgot what the battle was for"])
            }
            (Purpose::FearTest, false) => "quailed with fear",
            (Purpose::TerrorTest, false) => "gave way to terror",
            _ => return None,
        };
        Some(Line::new(2, format!("{} {deed}", self.the(&roll.unit?))))
    }

    /// Everyone who passed a panic test, at once.
    fn steadfast(&self, at: usize, first: Id) -> Line {
        let mut units = vec![first];
        for unit in self.take_all(at, |what| match what {
            What::Roll(roll) if roll.purpose == Purpose::PanicTest && roll.succeeded() => roll.unit,
            _ => None,
        }) {
            if !units.contains(&unit) {
                units.push(unit);
            }
        }
        let who = self.some(&units);
        Line::new(
            2,
            self.voice.one_of([
                format!("{who} stood firm"),
                format!("{who} refused to panic"),
                format!("it was not enough to shake {who}"),
                format!("{who} did not flinch"),
            ]),
        )
    }

    /// Falling back in good order ends in a rally, which needs no telling.
    pub(super) fn take_rally(&self, at: usize, unit: &Id) {
        self.takes(at, |what| *what == What::Rallied { unit: *unit });
    }

    /// Takes a unit's later losses to the same cause: the slain and the wounds of each.
    fn take_all_losses(&self, at: usize, id: &Id) -> Vec<(u16, u16)> {
        let cause = self.cause(at);
        let losses = self.ahead(at).filter_map(|(nth, what)| match what {
            What::Wounded { unit, slain, wounds, .. }
                if unit == id && !cause.is_empty() && self.cause(nth) == cause =>
            {
                self.told[nth].set(true);
                Some((*slain, *wounds))
            }
            _ => None,
        });
        losses.collect()
    }

    /// What a loss was to, where no sentence has claimed it.
    fn cause(&self, at: usize) -> String {
        let action = self.action(at);
        match action.kind {
            ActionKind::Crumbling => " to crumbling".to_owned(),
            ActionKind::Instability => " to daemonic instability".to_owned(),
            ActionKind::DangerousTerrain => " to the dangerous ground".to_owned(),
            ActionKind::Peril => " in fleeing through the enemy".to_owned(),
            ActionKind::Cast | ActionKind::Counter => " as the price of a spell".to_owned(),
            ActionKind::Fall => " under the falling monster".to_owned(),
            ActionKind::Effect(effect) => {
                let lasting = self.before.lasting(effect).or(self.after.lasting(effect));
                lasting.map(|it| format!(" to {}", it.source.name)).unwrap_or_default()
            }
            _ => String::new(),
        }
    }

    /// Whoever struck the last blow at a unit, if that is how it came to die.
    fn slayer(&self, at: usize, id: &Id) -> Option<String> {
        let blows = Some(self.action(at)).filter(|action| action.kind == ActionKind::Blows)?;
        let (unit, is_duel) = (
            &blows.actor?,
            |it: &&Event| matches!(it.what, What::DuelBegan(pair) if pair.contains(id)),
        );
        Some(if self.events[..at].iter().any(is_duel) {
            self.hero(unit)
        } else {
            self.the(unit).to_owned()
        })
    }

    fn end(&self, at: usize, id: &Id, fate: Fate) -> Option<Line> {
        let (unit, was) = (self.after.any_unit(*id)?, self.was(id));
        let deed = match fate {
            Fate::Slain if unit.is_war_machine() => "was put out of action".to_owned(),
            Fate::Slain if unit.profile.troop.is_chariot() && unit.is_singular() => {
                "was wrecked".to_owned()
            }
            Fate::Slain if unit.army == Side::Neutral => format!("{was} banished"),
            Fate::Slain if unit.is_singular() => match self.slayer(at, id) {
                Some(slayer) => {
                    format!("{} {slayer}", self.voice.one_of(["was slain by", "fell to"]))
                }
                None => self.voice.one_of(["was slain", "fell", "was killed"]).to_owned(),
            },
            Fate::Slain => self.voice.one_of(["were wiped out", "were destroyed"]).to_owned(),
            Fate::RunDown => format!("{was} cut down in the rout"),
            Fate::FledTheField => self
                .voice
                .one_of(["fled the field", "ran from the field, not to return"])
                .to_owned(),
            Fate::Taken if self.action(at).kind == ActionKind::Ability => {
                format!("{was} struck down")
            }
            Fate::Taken => format!("{was} taken by magic"),
            Fate::Vanished => "winked out".to_owned(),
            Fate::Removed => format!("{was} taken off the table"),
            Fate::NoRoom => "found no room to deploy, and never took the field".to_owned(),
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
