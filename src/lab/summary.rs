//! What one game came to, counted from its events.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::worth::Worth;
use crate::{
    content::{RuleId, Side, Stat, SubPhase},
    rules::{
        Action, ActionId, ActionKind, Battle, Event, Fate, Id, Table, Unit, What, Whereabouts,
        magic, victory,
    },
};

/// What a miscast adds to a game's drama, a lost wizard, and a change of lead.
const DRAMA: (u64, u64, u64) = (1, 3, 2);

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Summary {
    pub seed: u64,
    pub magic: String,
    /// `red` or `blue`; none for a draw.
    pub winner: Option<String>,
    pub rounds: u8,
    /// Rounds of combat fought.
    pub melees: u32,
    /// Spells attempted.
    pub casts: u32,
    pub miscasts: u32,
    /// The final state's fingerprint, as 16 hexadecimal digits.
    pub hash: String,
    /// Spells that a counter stopped.
    pub counters: u32,
    /// To their own miscasts.
    pub wizards_lost: u32,
    pub lead_changes: u32,
    /// The Winds Strength at the end of each player's turn.
    pub winds: Vec<u8>,
    pub spells: Vec<Showing>,
    /// The points that miscasts destroyed, on any side.
    pub miscast_points: u32,
    /// The spells that a wizard of either army knew, and that nobody attempted.
    #[serde(default)]
    pub unattempted: Vec<String>,
    /// The units that were lost for want of room to deploy, each named with its army.
    #[serde(default)]
    pub undeployed: Vec<String>,
    /// Red's victory points, less blue's.
    #[serde(default)]
    pub margin: i32,
    /// Only if they were asked for.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub worths: Vec<Worth>,
    /// The spells that each army attempted.
    #[serde(skip)]
    pub(super) attempted: BTreeSet<(Side, RuleId)>,
}

/// How one tier of a spell fared in the hands of wizards of one level.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Showing {
    pub spell: String,
    pub tier: u8,
    pub level: u8,
    pub attempts: u32,
    /// The enemy's points that it destroyed.
    pub points: u32,
}

impl Summary {
    pub fn drama(&self) -> u64 {
        DRAMA.0 * u64::from(self.miscasts)
            + DRAMA.1 * u64::from(self.wizards_lost)
            + DRAMA.2 * u64::from(self.lead_changes)
    }
}

/// The magic to which losses are put down.
#[derive(Clone, Copy)]
enum Cause {
    /// An entry of `Summary::spells`, and the side that cast it.
    Spell(usize, Side),
    Miscast(Id),
}

/// Follows a game's events.
#[derive(Default)]
pub(super) struct Scorer {
    summary: Summary,
    casts: BTreeMap<ActionId, Cause>,
    lasting: BTreeMap<Id, Cause>,
    /// The points that each unit has lost so far.
    lost: BTreeMap<Id, u32>,
    /// Since set-up, in which spells may be traded.
    known: BTreeSet<RuleId>,
    winds: u8,
    leader: Option<Side>,
}

impl Scorer {
    /// `table` is as it stands after all the events.
    pub fn follow(&mut self, table: &Table, events: &[Event]) {
        for event in events {
            self.count(table, event);
        }
        let has_begun = |it: &Event| matches!(it.what, What::Began(clock) if clock.turn > 0);
        if events.iter().any(has_begun) {
            self.note_known_spells(table);
        }
    }

    fn note_known_spells(&mut self, table: &Table) {
        let is_mustered = |id| table.any_unit(id).is_some_and(|it| it.army != Side::Neutral);
        for wizard in table.wizards.iter().filter(|it| is_mustered(it.id)) {
            self.known.extend(magic::repertoire(table, wizard.id).iter().map(|it| it.id.clone()));
        }
    }

    /// The spell or the miscast that an action is, or came of. A charge that a spell allows is not
    /// its work, but the flight from one is.
    fn cause_of(&self, action: &Action) -> Option<Cause> {
        let is_forced = |it: &&Action| {
            use ActionKind::*;
            matches!(it.kind, Panic | Retreat(_) | DangerousTerrain | Peril | Test(_) | Fall)
        };
        let action = action.lineage().find(|action| !is_forced(action))?;
        match action.kind {
            ActionKind::Cast | ActionKind::Counter => self.casts.get(&action.id).copied(),
            ActionKind::Miscast => action.actor.map(Cause::Miscast),
            ActionKind::Effect(id) | ActionKind::Expiry(id) => self.lasting.get(&id).copied(),
            _ => None,
        }
    }

    fn record(&mut self, table: &Table, wizard: Id, spell: &RuleId, tier: u8) -> usize {
        let name = table.scenario.spell(spell).map_or(spell.as_str(), |spell| &spell.name);
        let (level, records) =
            (table.wizard(wizard).map_or(0, |it| it.level), &mut self.summary.spells);
        records
            .iter()
            .position(|it| (&*it.spell, it.tier, it.level) == (name, tier, level))
            .unwrap_or_else(|| {
                records.push(Showing {
                    spell: name.to_owned(),
                    tier,
                    level,
                    attempts: 0,
                    points: 0,
                });
                records.len() - 1
            })
    }

    fn count(&mut self, table: &Table, Event { what, action, .. }: &Event) -> Option<()> {
        match what {
            What::MeleeBegan { .. } => self.summary.melees += 1,
            What::Miscast { .. } => self.summary.miscasts += 1,
            What::Countered { .. } => self.summary.counters += 1,
            What::Winds { to, .. } => self.winds = *to,
            What::EffectBegan { effect, .. } => {
                _ = self.lasting.insert(effect.id, self.cause_of(action)?)
            }
            What::CastDeclared(cast) => {
                let nth = self.record(table, cast.wizard, &cast.spell, cast.tier);
                self.summary.spells[nth].attempts += 1;
                self.summary.casts += 1;
                let army =
                    Some(table.any_unit(cast.wizard)?.army).filter(|&it| it != Side::Neutral);
                self.summary.attempted.extend(army.map(|army| (army, cast.spell.clone())));
                self.casts.insert(action.id, Cause::Spell(nth, table.any_unit(cast.wizard)?.side));
            }
            What::Began(clock)
                if clock.sub_phase == SubPhase::EndOfTurn && clock.side != Side::Neutral =>
            {
                self.end_turn(table);
            }
            What::Wounded { unit, models, hurt, .. } => {
                let unit = table.any_unit(*unit)?;
                let each = u32::from(unit.profile.line_for(Stat::W)[Stat::W].max(1));
                let (all, left) = (
                    each * u32::from(unit.mustered),
                    (each * u32::from(*models)).saturating_sub((*hurt).into()),
                );
                self.lose(action, unit, unit.points * all.saturating_sub(left) / all);
            }
            What::Destroyed { unit, .. } => {
                let unit = table.any_unit(*unit).filter(|it| it.image_of.is_none())?;
                self.summary.wizards_lost += u32::from(
                    matches!(self.cause_of(action), Some(Cause::Miscast(wizard)) if wizard == unit.id),
                );
                self.lose(action, unit, unit.points);
            }
            _ => {}
        }
        Some(())
    }

    fn lose(&mut self, action: &Action, unit: &Unit, in_all: u32) {
        let points = in_all.saturating_sub(self.lost.insert(unit.id, in_all).unwrap_or(0));
        match self.cause_of(action) {
            Some(Cause::Spell(nth, side)) if unit.army == side.opponent() => {
                self.summary.spells[nth].points += points
            }
            Some(Cause::Miscast(_)) if unit.army != Side::Neutral => {
                self.summary.miscast_points += points
            }
            _ => {}
        }
    }

    fn end_turn(&mut self, table: &Table) {
        self.summary.winds.push(self.winds);
        let [red, blue] = Side::PLAYERS.map(|side| victory::tally(table, side).total());
        let leader = (red != blue)
            .then_some(if red > blue { Side::Red } else { Side::Blue })
            .or(self.leader);
        self.summary.lead_changes += u32::from(self.leader.is_some() && leader != self.leader);
        self.leader = leader;
    }

    pub fn finish(self, battle: &Battle, seed: u64) -> Option<Summary> {
        let (status, scenario, table) = (battle.status(), battle.scenario(), battle.table());
        let was_attempted = |name: &&String| {
            self.summary.spells.iter().any(|it| it.spell == **name && it.attempts > 0)
        };
        let known = self.known.iter().filter_map(|id| Some(&scenario.spell(id)?.name));
        let unattempted: BTreeSet<_> = known.filter(|name| !was_attempted(name)).cloned().collect();
        let homeless = table
            .units
            .iter()
            .filter(|it| it.placement.whereabouts == Whereabouts::Gone(Fate::NoRoom));
        let undeployed: BTreeSet<_> = homeless
            .filter_map(|unit| {
                Some(format!("{} of {}", unit.name, scenario.force(unit.army)?.name))
            })
            .collect();
        let [red, blue] = Side::PLAYERS.map(|side| victory::tally(&table, side).total());
        Some(Summary {
            margin: red - blue,
            unattempted: unattempted.into_iter().collect(),
            undeployed: undeployed.into_iter().collect(),
            seed,
            magic: battle.scenario().terms.magic.to_string(),
            winner: status.verdict.as_ref()?.winner.map(|side| side.to_string().to_lowercase()),
            rounds: status.clock.round,
            hash: format!("{:016x}", battle.hash()),
            ..self.summary
        })
    }
}
