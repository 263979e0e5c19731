//! Combats, and what the beaten did.

use super::{Line, Teller, counted, number};
use crate::{
    content::Side,
    rules::{Fate, Gait, Id, Loss, Retreat, Tally, What, rule},
};

/// A character who inflicts this many wounds in a round is mentioned.
const HEROIC: u16 = 3;

impl Teller<'_> {
    pub(super) fn melee(&self, at: usize) -> Option<Line> {
        Some(match &self.events[at].what {
            What::MeleeBegan { units } => self.fight(at, units)?,
            What::Challenged { challenger } => {
                let rival = self.take_own(at, |what| {
                    if let What::DuelBegan([_, rival]) = what { Some(rival) } else { None }
                });
                let hero = self.hero(challenger);
                Line::new(
                    20,
                    match rival {
                        Some((_, rival)) => format!(
                            "{hero} issued a challenge, and {} stepped forward",
                            self.hero(rival)
                        ),
                        None => format!("{hero} issued a challenge, which nobody dared to answer"),
                    },
                )
            }
            What::Struck { unit, .. } if self.after.any_unit(*unit)?.profile.character => {
                let wounds = wounds(&self.toll(at));
                (wounds >= HEROIC).then(|| {
                    Line::new(
                        15,
                        format!("{} alone dealt {}", self.the(unit), counted(wounds, "wound")),
                    )
                })?
            }
            What::ChampionWounded { unit, slain: true, .. } => {
                Line::new(8, format!("{} was cut down", self.hero(unit)))
            }
            What::BreakTested { unit, outcome } => self.retreat(at, unit, *outcome),
            What::Engaged { unit, enemy, .. } if self.events[at].rule == rule::PURSUE_CONTACT => {
                let mut met = vec![*enemy];
                met.extend(self.take_all(at, |what| match what {
                    What::Engaged { unit: id, enemy, .. } if id == unit => Some(*enemy),
                    _ => None,
                }));
                Line::new(30, format!("{} ran on into {}", self.the(unit), self.all(&met)))
            }
            _ => return None,
        })
    }

    pub(super) fn hero(&self, id: &Id) -> String {
        match self.after.any_unit(*id).filter(|unit| !unit.profile.character) {
            Some(_) => format!("the champion of {}", self.the(id)),
            None => self.the(id).to_owned(),
        }
    }

    /// The whole exchange of blows, from the winner's side.
    fn fight(&self, at: usize, units: &[Id]) -> Option<Line> {
        let (decided, (tallies, winner)) = self.take(at, |what| match what {
            What::MeleeDecided { tallies, winner } => Some((tallies, *winner)),
            _ => None,
        })?;
        let side = winner.unwrap_or(self.before.any_unit(*units.first()?)?.side);
        let is_ours = |id: &Id| self.before.any_unit(*id).is_some_and(|unit| unit.side == side);
        let (ours, theirs): (Vec<_>, Vec<_>) = units.iter().copied().partition(is_ours);
        let mut blows =
            (at..decided).filter(|&nth| matches!(self.events[nth].what, What::Struck { .. }));
        let (taken, dealt): (Vec<_>, Vec<_>) =
            blows.clone().flat_map(|nth| self.toll(nth)).partition(|it| is_ours(&it.unit));
        let (us, them, place) = (self.all(&ours), self.all(&theirs), self.place(ours.first()?));
        let exchange = self.exchange(&dealt, &taken);
        let destroyed = |id: &Id| {
            self.events[at..decided]
                .iter()
                .any(|it| matches!(it.what, What::Destroyed { unit, .. } if unit == *id))
        };
        let mut weight = 25;
        let words = match winner.map(|winner| lead(tallies, winner)) {
            _ if theirs.iter().all(destroyed) => {
                // A general's fall keeps its own sentence.
                let is_troops =
                    |id: &Id| self.before.any_unit(*id).is_some_and(|it| !it.profile.character);
                self.take_all(at, |what| {
                    matches!(what, What::Destroyed { unit, .. } if theirs.contains(unit) && is_troops(unit))
                        .then_some(())
                });
                let verb = match theirs.iter().all(|unit| self.is_singular(unit)) {
                    true => self.voice.one_of(["brought down", "made an end of"]),
                    false => self.voice.one_of(["wiped out", "cut down the last of"]),
                };
                weight += 35;
                format!("{us} {verb} {them}{place}, {}", cost(&taken))
            }
            Some(by) if dealt.is_empty() && taken.is_empty() => {
                format!("no blow drew blood, but {us} beat {them} by {}{place}", number(by))
            }
            None => self.voice.one_of([
                format!("{us} fought {them} to a standstill{place}, {exchange}"),
                format!("{us} drew the combat with {them}{place}, {exchange}"),
            ]),
            Some(..=1) => self.voice.one_of([
                format!("{us} just had the better of {them}{place}, {exchange}"),
                format!("{us} edged the fight with {them}{place}, {exchange}"),
            ]),
            Some(by @ ..=4) => self.voice.one_of([
                format!("{us} beat {them} by {}{place}, {exchange}", number(by)),
                format!(
                    "{us} got the better of {them}{place}, {exchange} to win by {}",
                    number(by)
                ),
            ]),
            Some(by) => {
                let verb = self.voice.one_of(["tore into", "mauled", "smashed"]);
                format!("{us} {verb} {them}{place}, {exchange} to win by {}", number(by))
            }
        };
        // A challenge is issued before any blow, so it is told first.
        Some(Line { event: blows.next().unwrap_or(at), ..Line::new(weight, words) })
    }

    fn exchange(&self, dealt: &[Loss], taken: &[Loss]) -> String {
        let mortal = dealt.iter().chain(taken).all(|loss| loss.wounds == loss.slain);
        match (wounds(dealt), wounds(taken)) {
            (0, 0) => "no blow drawing blood".to_owned(),
            (0, taken) if mortal => format!("losing {} without reply", number(taken)),
            (0, taken) => format!("taking {} without reply", counted(taken, "wound")),
            (dealt, 0) if mortal => format!("killing {} without loss", number(dealt)),
            (dealt, taken) if mortal => self.voice.one_of([
                format!("killing {} for the loss of {}", number(dealt), number(taken)),
                format!("cutting down {} and losing {}", number(dealt), number(taken)),
            ]),
            (dealt, 0) => format!("dealing {} without reply", counted(dealt, "wound")),
            (dealt, taken) => {
                format!("dealing {} and taking {}", counted(dealt, "wound"), number(taken))
            }
        }
    }

    /// Such as " by Crow Wood", now and then, if the unit is near a landmark.
    fn place(&self, unit: &Id) -> String {
        let Some(tray) = self.before.any_unit(*unit).map(|unit| unit.footprint()) else {
            return String::new();
        };
        let near = self.before.features.iter().find(|it| it.terrain.shape().within(1.5, &tray));
        near.map_or(String::new(), |it| {
            let name = super::manoeuvre::landmark(&it.terrain);
            self.voice.one_of([
                format!(" at {name}"),
                String::new(),
                format!(" near {name}"),
                String::new(),
            ])
        })
    }

    fn gives_ground(&self, at: usize, id: &Id) -> bool {
        self.take_move(at, id, Gait::GiveGround).is_some()
    }

    fn retreat(&self, at: usize, unit: &Id, outcome: Retreat) -> Line {
        let (who, was) = (self.the(unit), self.was(unit));
        let enemies = self
            .before
            .any_unit(*unit)
            .into_iter()
            .flat_map(|unit| &unit.engagement.contacts)
            .map(|it| it.enemy);
        let chasers = |gait| {
            let chasers: Vec<_> =
                enemies.clone().filter(|it| self.take_move(at, it, gait).is_some()).collect();
            (!chasers.is_empty()).then(|| self.all(&chasers))
        };
        match outcome {
            Retreat::GiveGround => Line::new(
                3,
                match chasers(Gait::FollowUp) {
                    Some(chasers) => self.voice.one_of([
                        format!("{who} gave ground, and {chasers} followed up"),
                        format!("{who} held, but {was} pushed back"),
                    ]),
                    None if !self.gives_ground(at, unit) => {
                        format!("{who} lost, but could not give ground")
                    }
                    None => format!("{who} gave ground"),
                },
            ),
            Retreat::FallBack => {
                self.take_rally(at, unit);
                let caught = self.take_all(at, |what| match what {
                    What::Engaged { unit: by, enemy, .. } if enemy == unit => Some(*by),
                    _ => None,
                });
                let chase = match (chasers(Gait::Pursue), caught.is_empty()) {
                    (_, false) => format!(", but {} closed in again", self.all(&caught)),
                    (Some(chasers), _) => format!(", with {chasers} in pursuit"),
                    (None, _) => String::new(),
                };
                Line::new(15, format!("{who} fell back in good order{chase}"))
            }
            Retreat::Flee => {
                let caught = self.takes(at, |what| {
                    *what == What::Destroyed { unit: *unit, fate: Fate::RunDown }
                });
                let flight = self
                    .take_move(at, unit, Gait::Flee)
                    .map_or(String::new(), |far| format!(" {}", super::inches(far)));
                match (caught, chasers(Gait::Pursue)) {
                    (true, Some(chasers)) => Line::new(
                        80,
                        self.voice.one_of([
                            format!("{who} broke, and {was} run down by {chasers}"),
                            format!("{who} turned to flee, but {chasers} left no survivors"),
                        ]),
                    ),
                    (true, None) => Line::new(60, format!("{who} broke, and {was} destroyed")),
                    (false, Some(chasers)) => Line::new(
                        50,
                        format!("{who} broke and fled{flight}, with {chasers} in pursuit"),
                    ),
                    (false, None) => Line::new(50, format!("{who} broke and fled{flight}")),
                }
            }
        }
    }
}

fn wounds(losses: &[Loss]) -> u16 {
    losses.iter().map(|it| it.wounds).fold(0, u16::saturating_add)
}

fn cost(taken: &[Loss]) -> String {
    match wounds(taken) {
        0 => "without loss".to_owned(),
        all if taken.iter().all(|it| it.wounds == it.slain) => {
            format!("for the loss of {}", number(all))
        }
        all => format!("taking {}", counted(all, "wound")),
    }
}

fn lead(tallies: &[Tally], winner: Side) -> u16 {
    let best = |ours: bool| {
        tallies.iter().filter(|it| (it.side == winner) == ours).map(Tally::total).max()
    };
    u16::try_from(best(true).unwrap_or(0) - best(false).unwrap_or(0)).unwrap_or(0)
}
