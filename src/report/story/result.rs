//! An entry's result: how its action came out, and who lost what in it.

use super::{
    CAST, NO_HARM,
    phrases::{Phrase, does, verb},
    rolls::outcome,
};
use crate::{
    content::{
        Change, Purpose,
        words::{count, listed},
    },
    rules::{Action, ActionKind, CastOutcome, Event, Id, Lasting, Loss, Table, Unit, What, rule},
};

/// The most letters in which a result says what an ability has changed.
const LONGEST_CHANGE: usize = 48;

#[derive(Clone, Debug)]
pub(super) struct Upshot {
    actor: Option<Id>,
    /// The unit that the headline names as the target.
    target: Option<Id>,
    /// What led to the outcome, such as each roll of a roll-off.
    steps: Vec<String>,
    outcome: String,
    /// The last test that a spell called for, which is not the spell's own outcome.
    test: Option<String>,
    /// What an ability has given back, such as "4 rise".
    gains: Vec<String>,
    losses: Vec<Loss>,
    /// Those on the way, with what they were to.
    hazards: Vec<(&'static str, Vec<Loss>)>,
}

impl Upshot {
    pub(super) fn of(action: &Action) -> Self {
        let (steps, outcome, test, gains, losses, hazards) = Default::default();
        Self {
            actor: action.actor,
            target: action.target,
            steps,
            outcome,
            test,
            gains,
            losses,
            hazards,
        }
    }

    /// A spell can fall on another unit than it was meant for.
    pub(super) fn aim_at(&mut self, what: &What) {
        match what {
            What::CastDeclared(cast) | What::SpellReleased(cast) => self.target = cast.aim.unit(),
            What::Struck { target, .. } | What::Shot { target, .. } => self.target = Some(*target),
            _ => {}
        }
    }

    /// Takes in an event of the entry's `action`, or of one that is a detail of it.
    pub(super) fn add(&mut self, table: &Table, event: &Event, action: &Action, phrase: &Phrase) {
        if let Some(loss) = event.what.loss() {
            return loss.add_to(self.losses_to(event.action.kind));
        }
        match (&event.what, event.action.kind) {
            (What::Roll(roll), ActionKind::RollOff) => {
                self.steps.push(format!("{} {}", roll.side, outcome(roll)))
            }
            (What::Told { unit: Some(wizard), .. }, ActionKind::Shift(by)) => {
                self.steps.push(format!("{by:+} from {}", table.name(*wizard)));
            }
            _ if event.action.id != action.id => {}
            (What::Roll(roll), ActionKind::RandomMove) => {
                self.outcome = format!("{}\"", roll.score)
            }
            (What::CastDecided { outcome: CastOutcome::Failed, .. }, _) => {
                // What follows is the price of trying, and not the spell's work on its target.
                self.steps.extend(phrase.result.clone());
                (self.outcome, self.target) = (String::new(), None);
            }
            (
                What::Roll(roll),
                ActionKind::Cast
                | ActionKind::Counter
                | ActionKind::Miscast
                | ActionKind::Ability
                | ActionKind::Effect(_),
            ) if matches!(roll.purpose, Purpose::LeadershipTest | Purpose::CharacteristicTest) => {
                let deed = if roll.succeeded() { "succeed~ in a test" } else { "fail~ a test" };
                self.test = roll.unit.map(|unit| does(table, unit, deed).text);
            }
            (What::Told { unit, text }, kind)
                if is_told_in_words(kind) && event.rule != rule::DMG_WOUND =>
            {
                // Unless it is named, whoever it tells of would be taken for the actor.
                self.outcome.clone_from(if *unit == self.actor { text } else { &phrase.text });
            }
            (What::Told { .. }, ActionKind::Ability) => self.outcome = NO_HARM.to_owned(),
            (&What::Restored { unit, models, hurt }, ActionKind::Ability) => {
                let gain = table.any_unit(unit).map(|unit| self.gain(table, unit, models, hurt));
                self.gains.extend(gain);
            }
            (What::EffectBegan { effect, .. }, ActionKind::Ability) => {
                self.outcome = change(effect)
            }
            (What::EffectBegan { .. }, _) if self.outcome.is_empty() => {
                self.outcome = "takes hold".to_owned()
            }
            // Whatever is rolled after a Break test, its result is what matters.
            (What::Roll(roll), ActionKind::BreakTest) if roll.purpose != Purpose::BreakTest => {}
            _ => self.outcome = phrase.result.clone().unwrap_or(std::mem::take(&mut self.outcome)),
        }
    }

    fn losses_to(&mut self, kind: ActionKind) -> &mut Vec<Loss> {
        let hazard = match kind {
            ActionKind::DangerousTerrain => " to dangerous terrain",
            ActionKind::Peril => " in passing through the enemy",
            _ => return &mut self.losses,
        };
        let known = self.hazards.iter().position(|(other, _)| *other == hazard);
        let nth = known.unwrap_or_else(|| {
            self.hazards.push((hazard, Vec::new()));
            self.hazards.len() - 1
        });
        &mut self.hazards[nth].1
    }

    pub(super) fn words(&self, table: &Table, headline: &str) -> String {
        // Losses say more than that a spell was cast, or that an attack had yet to harm.
        let is_outdone = !self.losses.is_empty() && [NO_HARM, CAST].contains(&&*self.outcome);
        let is_news = !(is_outdone || headline.contains(&self.outcome));
        let mut parts = self.steps.clone();
        parts.extend(self.test.clone().filter(|_| self.losses.is_empty() && self.gains.is_empty()));
        parts.extend(is_news.then(|| self.outcome.clone()));
        parts.extend_from_slice(&self.gains);
        parts.extend(self.losses.iter().map(|loss| self.loss(table, loss, "")));
        for (hazard, losses) in &self.hazards {
            parts.extend(losses.iter().map(|loss| self.loss(table, loss, hazard)));
        }
        parts.join(", ")
    }

    /// The unit is as it was before. It needs no name if the headline has given it.
    fn gain(&self, table: &Table, unit: &Unit, models: u16, hurt: u8) -> String {
        let is_named = self.target.or(self.actor) == Some(unit.id);
        let name = if is_named { String::new() } else { format!("{} ", unit.name) };
        match models.saturating_sub(unit.formation.models) {
            0 => {
                let wounds = count(unit.wounds.hurt.saturating_sub(hurt), "wound");
                format!("{name}{} {wounds}", verb(table, unit.id, "regain~"))
            }
            1 if is_named => "1 rises".to_owned(),
            1 => format!("1 of {name}rises"),
            risen => format!("{risen} {name}rise"),
        }
    }

    /// The target's are a bare figure, and the actor's need no name if nobody else has one.
    fn loss(&self, table: &Table, &Loss { unit, slain, wounds }: &Loss, hazard: &str) -> String {
        let in_models = slain > 0 && !table.any_unit(unit).is_some_and(Unit::is_singular);
        let figure = if in_models { count(slain, "model") } else { count(wounds, "wound") };
        let loses = format!("{} {figure}{hazard}", verb(table, unit, "lose~"));
        let all = self.hazards.iter().flat_map(|(_, losses)| losses).chain(&self.losses);
        let is_the_only = all.count() == 1;
        match Some(unit) {
            unit if unit == self.actor && self.target.is_none() && is_the_only => loses,
            unit if unit == self.target && unit != self.actor && hazard.is_empty() => {
                if in_models {
                    format!("{slain} slain")
                } else {
                    figure
                }
            }
            _ => format!("{} {loses}", table.name(unit)),
        }
    }
}

fn change(effect: &Lasting) -> String {
    if effect.whirl().is_some() {
        return "one is let loose".to_owned();
    }
    let words = listed(&effect.changes.iter().map(Change::words).collect::<Vec<_>>());
    if words.len() <= LONGEST_CHANGE { words } else { "takes hold".to_owned() }
}

/// Whether such an action's outcome may be a line of text, and no event of its own.
fn is_told_in_words(kind: ActionKind) -> bool {
    use ActionKind::*;
    matches!(
        kind,
        Cast | Counter
            | Ability
            | Scroll
            | Mishap
            | Miscast
            | Effect(_)
            | Test(_)
            | Retreat(_)
            | FollowUp
            | Fall
            | Challenge
            | Move
    )
}
