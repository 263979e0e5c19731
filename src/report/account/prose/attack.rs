//! Charges and shooting.

use super::{Line, Teller};
use crate::{
    content::{MissileWeapon, Purpose},
    geometry::Face,
    report::account::luck::chance,
    rules::{Burst, ChargeOutcome, Fate, Gait, Goal, Id, Reaction, What},
};

/// A charge with a smaller chance is a long one, and one that fails with a smaller risk is a fluke.
const LONG_ODDS: f64 = 0.34;

impl Teller<'_> {
    pub(super) fn attack(&self, at: usize) -> Option<Line> {
        match &self.events[at].what {
            What::Reacted { unit, reaction } => self.reaction(at, unit, *reaction),
            What::Roll(roll) if roll.purpose == Purpose::ChargeRange => self.charge(at, roll.unit?),
            What::ChargeEnded { unit, target, outcome } => {
                Some(self.charged(unit, target, *outcome, None))
            }
            What::Shot { unit, target, weapon, .. } => Some(self.volley(at, unit, target, *weapon)),
            What::Bombarded { unit, .. } => Some(self.bombardment(at, unit)),
            What::Blast { burst, .. } => {
                let harm = self.harm(&self.toll(at), None);
                let cause = match burst {
                    Burst::Breath => "a monstrous breath swept the ranks",
                    Burst::Scorch | Burst::Column => "fire swept the ground",
                    Burst::Lightning => "lightning struck",
                    _ => "the blast spread",
                };
                (!harm.is_empty()).then(|| Line::new(10, format!("{cause}{harm}")))
            }
            _ => None,
        }
    }

    fn reaction(&self, at: usize, unit: &Id, reaction: Reaction) -> Option<Line> {
        let charges = self.before.status.charges.iter().filter(|charge| charge.target == *unit);
        let (who, chargers) =
            (self.the(unit), self.all(&charges.map(|it| it.unit).collect::<Vec<_>>()));
        let shot = |charger| {
            let shot = self.take(at, |what| {
                matches!(what, What::Shot { unit: id, .. } if id == unit).then_some(())
            });
            shot.map_or(String::new(), |(nth, ())| self.harm(&self.toll(nth), Some(charger)))
        };
        let words = match reaction {
            Reaction::Hold => return None,
            Reaction::StandAndShoot(charger) => {
                let harm = Some(shot(charger)).filter(|harm| !harm.is_empty());
                let harm = harm.as_deref().unwrap_or(", to no effect");
                format!("as {} charged, {who} stood and shot{harm}", self.the(&charger))
            }
            Reaction::FireAndFlee(charger) => {
                self.take_move(at, unit, Gait::Flee);
                let (enemy, harm) = (self.the(&charger), shot(charger));
                format!("charged by {enemy}, {who} shot before fleeing{harm}")
            }
            Reaction::CounterCharge(charger) => {
                format!("{who} surged forward to meet the charge of {}", self.the(&charger))
            }
            Reaction::Flee => {
                self.take_move(at, unit, Gait::Flee);
                self.voice.one_of([
                    format!("{who} fled from the charge of {chargers}"),
                    format!("charged by {chargers}, {who} turned and ran"),
                ])
            }
        };
        Some(Line::new(15, words))
    }

    /// Told from the roll, so that it comes before anything that befell the unit on the way.
    fn charge(&self, at: usize, id: Id) -> Option<Line> {
        let (_, (target, outcome)) = self.take_own(at, |what| match what {
            What::ChargeEnded { target, outcome, .. } => Some((target, *outcome)),
            _ => None,
        })?;
        if outcome == ChargeOutcome::RanDown {
            self.takes(at, |what| *what == What::Destroyed { unit: *target, fate: Fate::RunDown });
        }
        let odds = match &self.events[at].what {
            What::Roll(roll) => match roll.goal {
                Some(Goal::AtLeast(inches)) => chance(roll).map(|chance| (inches, chance)),
                _ => None,
            },
            _ => None,
        };
        Some(self.charged(&id, target, outcome, odds))
    }

    /// `odds` are the inches needed, and the chance of them.
    fn charged(
        &self,
        unit: &Id,
        target: &Id,
        outcome: ChargeOutcome,
        odds: Option<(i16, f64)>,
    ) -> Line {
        let (who, whom) = (self.the(unit), self.the(target));
        let charge = self.before.status.charges.iter().find(|charge| charge.unit == *unit);
        let (weight, face) = match charge.map_or(Face::Front, |charge| charge.face) {
            Face::Front => (30, whom.to_owned()),
            Face::Rear => (70, format!("the rear of {whom}")),
            _ => (55, format!("the flank of {whom}")),
        };
        let escaped =
            self.before.any_unit(*target).is_some_and(|it| it.conditions.fleeing || it.is_gone());
        match (outcome, odds) {
            (ChargeOutcome::RanDown, _) => {
                Line::new(60, format!("{who} caught {whom} in flight, and cut them down"))
            }
            (ChargeOutcome::Failed, _) if escaped => {
                Line::new(8, format!("{who} could not catch {whom}"))
            }
            (ChargeOutcome::Failed, Some((inches, chance))) if chance > 1.0 - LONG_ODDS => {
                Line::new(
                    35,
                    format!(
                        "needing only {inches} inches to reach {whom}, {who} stumbled to a halt"
                    ),
                )
            }
            (ChargeOutcome::Failed, _) => Line::new(
                10,
                self.voice.one_of([
                    format!("{who} charged {whom}, and fell short"),
                    format!("a charge by {who} failed to reach {whom}"),
                ]),
            ),
            (ChargeOutcome::Disordered, _) => {
                Line::new(weight, format!("{who} charged {face}, and arrived in disorder"))
            }
            (_, Some((inches, chance))) if chance < LONG_ODDS => {
                let percent = (chance * 100.0).max(1.0);
                Line::new(
                    weight + 50,
                    format!(
                        "{who} made a charge of {inches} inches, a {percent:.0}% chance, into {face}"
                    ),
                )
            }
            _ => {
                let verb = self.voice.one_of([
                    "crashed into",
                    "charged home on",
                    "fell upon",
                    "slammed into",
                ]);
                Line::new(weight, format!("{who} {verb} {face}"))
            }
        }
    }

    fn volley(&self, at: usize, unit: &Id, target: &Id, weapon: MissileWeapon) -> Line {
        use MissileWeapon::*;
        let verb = match weapon {
            Shortbow | Warbow | Longbow => {
                self.voice.one_of(["loosed at", "sent their arrows into", "shot at"])
            }
            Handgun | RepeaterHandgun | Pistol | BraceOfPistols | RepeaterPistol | OrganGun => {
                self.voice.one_of(["opened fire on", "blazed away at", "fired on"])
            }
            Sling | Javelin | ThrowingAxe | ThrowingWeapons => {
                self.voice.one_of(["pelted", "let fly at"])
            }
            _ => self.voice.one_of(["shot at", "took aim at", "loosed at"]),
        };
        let verb = if self.is_singular(unit) && verb.contains("their") { "shot at" } else { verb };
        self.shot(
            unit,
            format!("{verb} {}", self.the(target)),
            self.harm(&self.toll(at), Some(*target)),
        )
    }

    fn shot(&self, unit: &Id, deed: String, harm: String) -> Line {
        let who = self.the(unit);
        match harm.is_empty() {
            true => Line {
                futile: Some(who.to_owned()),
                ..Line::new(0, format!("{who} {deed}, to no effect"))
            },
            false => Line::new(5, format!("{who} {deed}{harm}")),
        }
    }

    fn bombardment(&self, at: usize, unit: &Id) -> Line {
        let misfire = |what: &What| {
            matches!(what, What::Roll(roll) if roll.purpose == Purpose::Misfire).then_some(())
        };
        if self.take_own(at, misfire).is_some() {
            let wrecked = self
                .takes(at, |what| matches!(what, What::Destroyed { unit: id, .. } if id == unit));
            let end = match (wrecked, self.toll(at).is_empty()) {
                (true, _) => ", and tore itself apart",
                (_, false) => " and jammed",
                _ => "",
            };
            return Line::new(25, format!("{} misfired{end}", self.the(unit)));
        }
        let (toll, side) = (self.toll(at), self.before.any_unit(*unit).map(|unit| unit.side));
        let is_enemy = |id: &Id| self.before.any_unit(*id).map(|it| it.side) != side;
        let target = self.action(at).target.or(toll.iter().map(|loss| loss.unit).find(is_enemy));
        let verb = self.voice.one_of(["fired on", "sent a shot at", "pounded"]);
        let verb = if !toll.iter().any(|loss| is_enemy(&loss.unit)) { "fired on" } else { verb };
        let deed =
            target.map_or("fired".to_owned(), |target| format!("{verb} {}", self.the(&target)));
        self.shot(unit, deed, self.harm(&toll, target))
    }
}
