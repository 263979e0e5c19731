//! Events in words: one line for each action, which opens to its dice and its rules.

mod phrases;
mod reckonings;

pub use phrases::{needed, outcome, tally};

use crate::{
    content::{Phase, Purpose, RuleId, Side, SubPhase},
    rules::{Burst, Clock, Event, Gait, Modifier, Roll, Table, What},
};

#[derive(Clone, Debug, Default)]
pub struct Chronicle {
    pub entries: Vec<Entry>,
    /// The phase of the last entry, so that an empty one gets no heading.
    last: Option<(u16, Phase)>,
    slain: u16,
}

/// One action and what came of it.
#[derive(Clone, Debug)]
pub struct Entry {
    /// Set on the first entry of a phase.
    pub opens: Option<Clock>,
    pub side: Option<Side>,
    pub headline: String,
    pub result: String,
    pub details: Vec<Detail>,
}

#[derive(Clone, Debug)]
pub struct Detail {
    pub text: String,
    pub rule: RuleId,
    pub roll: Option<Roll>,
    pub modifiers: Vec<Modifier>,
}

impl Chronicle {
    /// Adds an event, given the table as it stood before it.
    pub fn add(&mut self, table: &Table, event: &Event) {
        let Some(phrase) = phrases::phrase(table, &event.what) else { return };
        let clock = table.status.clock;
        let phase = Some((clock.turn, clock.sub_phase.phase()));
        if self.last != phase || opens_an_action(&event.what, clock.sub_phase) {
            let (opens, headline) = ((self.last != phase).then_some(clock), phrase.text.clone());
            self.entries.push(Entry {
                opens,
                side: phrase.side,
                headline,
                result: String::new(),
                details: Vec::new(),
            });
            (self.last, self.slain) = (phase, 0);
        }
        let Some(entry) = self.entries.last_mut() else { return };
        if let What::Wounded { slain, .. } = event.what {
            self.slain += slain;
        }
        entry.result = match (&event.what, phrase.result) {
            (What::Wounded { .. }, _) if self.slain > 0 => format!("{} slain", self.slain),
            (_, Some(result)) => result,
            (_, None) => std::mem::take(&mut entry.result),
        };
        let detail =
            |text, roll, modifiers| Detail { text, rule: event.rule.clone(), roll, modifiers };
        match &event.what {
            What::Roll(roll) => {
                entry.details.push(detail(phrase.text, Some(roll.clone()), roll.modifiers.clone()))
            }
            What::MeleeDecided { tallies, .. } => {
                entry
                    .details
                    .extend(tallies.iter().map(|it| detail(tally(it), None, it.items.clone())));
            }
            _ => entry.details.push(detail(phrase.text, None, Vec::new())),
        }
    }
}

fn opens_an_action(what: &What, now: SubPhase) -> bool {
    use Purpose::*;
    match what {
        What::Roll(roll) => {
            !roll.reroll
                && matches!(
                    roll.purpose,
                    RollOff
                        | SpellGeneration
                        | WindsStrength
                        | Steering
                        | Drift
                        | Channelling
                        | Dispelling
                        | Unbinding
                        | Miscast
                        | RallyTest
                        | MarchTest
                        | PanicTest
                        | FearTest
                        | TerrorTest
                        | Instability
                        | Ambush
                        | GameLength
                        | RestraintTest
                        | BreakTest
                        | ChargeRange
                        | Flee
                        | Pursuit
                )
        }
        What::Moved { gait, .. } => {
            matches!(gait, Gait::Move | Gait::March | Gait::FollowUp)
                || (*gait == Gait::Reform && now == SubPhase::RemainingMoves)
        }
        What::Joined { .. } => now == SubPhase::Deployment,
        What::Blast { burst, .. } => {
            matches!(burst, Burst::Breath | Burst::Scorch | Burst::Lightning)
        }
        What::Withdrew { .. } => now == SubPhase::Deployment,
        What::Lodged { lodging, .. } => lodging.is_none(),
        What::Summoned { .. }
        | What::Bombarded { .. }
        | What::Challenged { .. }
        | What::Refereed { .. }
        | What::ZoneChosen { .. }
        | What::Deployed { .. }
        | What::FirstTurn { .. }
        | What::ChargeDeclared(_)
        | What::Reacted { .. }
        | What::Shot { .. }
        | What::MeleeBegan { .. }
        | What::Struck { .. }
        | What::MeleeDecided { .. }
        | What::Destroyed { .. }
        | What::Winds { .. }
        | What::Steering { .. }
        | What::CastDeclared(_)
        | What::SpellReleased(_)
        | What::EffectEnded { .. }
        | What::TookBack { .. }
        | What::Ended(_) => true,
        _ => false,
    }
}
