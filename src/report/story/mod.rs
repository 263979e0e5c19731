//! Events in words: one line for each action, which opens to its dice and its rules.

mod magic;
mod phrases;
mod reckonings;
#[cfg(test)]
mod tests;

pub use magic::duration;
pub use phrases::{needed, outcome, tally};

use crate::{
    content::{Phase, Purpose, RuleId, Side, SubPhase},
    rules::{Burst, Cast, Clock, Event, Gait, Id, Modifier, Roll, Table, What, rule},
};

#[derive(Clone, Debug, Default)]
pub struct Chronicle {
    pub entries: Vec<Entry>,
    /// The phase of the last entry, so that an empty one gets no heading.
    last: Option<(u16, Phase)>,
    slain: u16,
    working: Working,
}

/// The magic that the last entry is about.
#[derive(Clone, Debug, Default, PartialEq)]
enum Working {
    #[default]
    Nothing,
    /// A spell that has yet to take effect.
    Attempt(RuleId),
    /// A roll on the miscast table, whose result gives the entry its headline.
    Mishap,
    /// This wizard's spell or miscast, which is taking effect.
    Effect(Id),
    /// A lasting effect whose moment has come.
    Woken(Id),
}

/// The result of an attack, until a wound replaces it.
pub const NO_HARM: &str = "no harm";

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
        let opening = self.opening(table, event, &phrase.text);
        if let Some(headline) =
            opening.or_else(|| (self.last != phase).then(|| phrase.text.clone()))
        {
            let opens = (self.last != phase).then_some(clock);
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
        match &event.what {
            What::Wounded { slain, .. } => self.slain += slain,
            What::ChampionWounded { slain, .. } => self.slain += u16::from(*slain),
            What::Miscast { wizard, name, .. } => {
                entry.headline = format!("{} miscasts: {name}", table.name(*wizard));
                entry.result.clear();
            }
            _ => {}
        }
        let magical = self.working != Working::Nothing;
        entry.result = match (&event.what, phrase.result) {
            (what, _) if self.slain > 0 && (magical || matches!(what, What::Wounded { .. })) => {
                format!("{} slain", self.slain)
            }
            (_, Some(result)) => result,
            (What::Told { unit, text }, _) if magical && event.rule != rule::DMG_WOUND => {
                // Unless it is named, whoever it tells of would be taken for the wizard.
                let is_another = matches!(self.working, Working::Effect(it) if *unit != Some(it));
                if is_another { &phrase.text } else { text }.clone()
            }
            (What::EffectBegan { .. }, _) if entry.result.is_empty() => "takes hold".to_owned(),
            (_, None) => std::mem::take(&mut entry.result),
        };
        if entry.headline.ends_with(&entry.result) {
            entry.result.clear();
        }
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

    /// The headline of the entry that an event opens, if it does not belong to the last one.
    fn opening(&mut self, table: &Table, event: &Event, text: &str) -> Option<String> {
        let clock = table.status.clock;
        if self.last != Some((clock.turn, clock.sub_phase.phase())) {
            self.working = Working::Nothing;
        }
        let woken = magic::woken(table, &event.rule).filter(|it| match self.working {
            Working::Nothing => true,
            Working::Woken(last) => last != it.id,
            _ => false,
        });
        let (headline, working) = match (&event.what, &self.working) {
            // Spells are swapped after everyone has rolled, which is a deed of its own.
            (What::Learned { wizard, .. }, _)
                if table.wizard(*wizard).is_some_and(|it| !it.spells.is_empty())
                    && clock.turn == 0 =>
            {
                (Some(format!("{} changes a spell", table.name(*wizard))), Working::Nothing)
            }
            (What::CastDeclared(cast), _) => {
                (Some(text.to_owned()), Working::Attempt(cast.spell.clone()))
            }
            (What::SpellReleased(cast), Working::Attempt(spell)) if cast.spell == *spell => {
                (None, Working::Effect(cast.wizard))
            }
            (&What::Miscast { wizard, .. }, Working::Mishap) => (None, Working::Effect(wizard)),
            (&(What::SpellReleased(Cast { wizard, .. }) | What::Miscast { wizard, .. }), _) => {
                (Some(text.to_owned()), Working::Effect(wizard))
            }
            (What::Roll(roll), _) if event.rule == rule::SR_STUPIDITY && !roll.reroll => {
                let name = roll.unit.map_or("", |unit| table.name(unit));
                (Some(format!("{name}: Stupidity")), Working::Nothing)
            }
            (What::Roll(roll), _) if is_a_test_to_reform(roll, &event.rule) => {
                let name = roll.unit.map_or("", |unit| table.name(unit));
                (Some(format!("{name}: a chance to reform")), Working::Nothing)
            }
            (What::Roll(roll), _) if roll.purpose == Purpose::Miscast => {
                ((!roll.reroll).then(|| text.to_owned()), Working::Mishap)
            }
            (&What::Told { unit: Some(wizard), ref text }, _)
                if event.rule == rule::WIND_CHANNEL =>
            {
                (Some(format!("{} {text}", table.name(wizard))), Working::Nothing)
            }
            // What a spell ends as it takes effect is part of it.
            (What::EffectEnded { effect, .. }, &Working::Effect(wizard))
                if event.rule != rule::WIND_REMAINS
                    || table.lasting(*effect).is_some_and(|it| it.source.wizard == wizard) =>
            {
                return None;
            }
            (what, _) if opens_an_action(what, clock.sub_phase) => {
                (Some(text.to_owned()), Working::Nothing)
            }
            _ => woken.map(|it| (Some(magic::title(table, it)), Working::Woken(it.id)))?,
        };
        self.working = working;
        headline
    }
}

/// It is taken by whoever has run an enemy down, and is no part of that enemy's entry.
fn is_a_test_to_reform(roll: &Roll, under: &RuleId) -> bool {
    let rules = [rule::CHARGE_RUNDOWN, rule::PURSUE_MOVE, rule::PURSUE_OVERRUN];
    roll.purpose == Purpose::LeadershipTest && !roll.reroll && rules.contains(under)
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
                        | Drift
                        | Dispelling
                        | Unbinding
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
        What::PointsLapsed { .. } => true,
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
        | What::Steering { .. }
        | What::EffectEnded { .. }
        | What::TookBack { .. }
        | What::Ended(_) => true,
        _ => false,
    }
}
