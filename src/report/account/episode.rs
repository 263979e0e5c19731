//! Dividing a battle into the things that a player would recount: a charge, a spell, a fight.

use std::ops::Range;

use super::{Line, Trace};
use crate::{
    content::{Category, Scenario, SubPhase},
    geometry::{Vector, extent},
    rules::{Action, ActionKind, Clock, Event, Id, Reaction, Tableau, What},
};

#[derive(Clone, Debug)]
pub struct Episode {
    pub kind: Kind,
    pub clock: Clock,
    pub events: Range<usize>,
    pub lines: Vec<Line>,
    pub traces: Vec<Trace>,
    /// The spots where it happened.
    pub ground: Vec<Vector>,
    /// Where its monsters stand, whose heads a camera must allow for.
    pub monsters: Vec<Vector>,
    /// How much it mattered, on the scale of an army list's points.
    pub weight: f64,
    /// What it added to Red's lead in victory points.
    pub swing: i32,
    pub miscast: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    SetUp,
    /// What happens unbidden, such as flight and rallying.
    Upkeep,
    Winds,
    Spell,
    Declaration,
    Reaction,
    Charge,
    Moves,
    Shooting,
    Melee,
    Result,
}

/// The episodes, with nothing yet known of them but their events.
pub(super) fn divide(events: &[&Event]) -> Vec<Episode> {
    let mut clock = Clock::default();
    let mut episodes = vec![Episode::new(Kind::SetUp, clock, 0)];
    let mut deed = None;
    for (nth, event) in events.iter().enumerate() {
        if let What::Began(now) = event.what {
            clock = now;
        }
        let current = episodes[episodes.len() - 1].kind;
        let outermost = event.action.lineage().filter(|it| kind_of(it).is_some()).last();
        let begun = outermost.filter(|action| deed.replace(action.id) != Some(action.id));
        if let Some(kind) = opening(&event.what, begun, current, clock).filter(|_| nth > 0) {
            episodes.push(Episode::new(kind, clock, nth));
        }
        if let Some(open) = episodes.last_mut() {
            open.events.end = nth + 1;
        }
    }
    episodes
}

/// The kind of episode that an action makes, with all that comes of it.
fn kind_of(action: &Action) -> Option<Kind> {
    Some(match action.kind {
        ActionKind::Combat => Kind::Melee,
        ActionKind::Cast | ActionKind::Counter | ActionKind::Mishap | ActionKind::Miscast => {
            Kind::Spell
        }
        ActionKind::Declaration => Kind::Declaration,
        ActionKind::Reaction => Kind::Reaction,
        ActionKind::Charge => Kind::Charge,
        ActionKind::Move => Kind::Moves,
        ActionKind::Volley => Kind::Shooting,
        _ => return None,
    })
}

/// The kind of episode that an event begins, given the action that is `begun` with it.
fn opening(what: &What, begun: Option<&Action>, current: Kind, clock: Clock) -> Option<Kind> {
    match what {
        What::Ended(_) => return Some(Kind::Result),
        What::Began(_) if clock.turn == 0 => return Some(Kind::SetUp),
        What::Began(_) if clock.sub_phase == SubPhase::Winds => return Some(Kind::Winds),
        What::Began(_) => return Some(Kind::Upkeep),
        _ if clock.turn == 0 => return None,
        What::Reacted { reaction: Reaction::Hold, .. } => return None,
        _ => {}
    }
    let (action, kind) = (begun?, kind_of(begun?)?);
    let goes_on = match kind {
        Kind::Moves => current == kind || clock.sub_phase != SubPhase::RemainingMoves,
        Kind::Declaration => current == kind,
        Kind::Spell => current == kind && action.kind != ActionKind::Cast,
        _ => false,
    };
    (!goes_on).then_some(kind)
}

impl Episode {
    fn new(kind: Kind, clock: Clock, start: usize) -> Self {
        let (lines, traces, ground, monsters) = Default::default();
        Self {
            kind,
            clock,
            events: start..start,
            lines,
            traces,
            ground,
            monsters,
            weight: 0.0,
            swing: 0,
            miscast: false,
        }
    }

    /// Takes in one of its events, given the table as it stood before it.
    pub(super) fn note(&mut self, tableau: &Tableau, scenario: &Scenario, what: &What) {
        let trace = Trace::of(tableau, scenario, what);
        self.ground.extend(trace.iter().flat_map(Trace::spots));
        self.traces.extend(trace);
        self.miscast |= matches!(what, What::Miscast { .. });
        let concerned: &[Id] = match what {
            What::MeleeBegan { units } => units,
            What::ChargeDeclared(charge) => &[charge.unit, charge.target],
            What::ChargeEnded { unit, target, .. } => &[*unit, *target],
            What::CastDeclared(cast) => &[cast.wizard],
            What::Invoked { unit, target, .. } => &[*unit, target.unwrap_or(*unit)],
            What::Shot { unit, target, .. } => &[*unit, *target],
            What::Wounded { unit, .. } | What::Rallied { unit } | What::Reacted { unit, .. } => {
                &[*unit]
            }
            What::Channelled { wizard, .. } | What::Steering { wizard } => &[*wizard],
            What::Deployed { pose, .. } => return self.ground.push(pose.at.vector()),
            _ => &[],
        };
        let units = concerned.iter().filter_map(|id| tableau.units.get(id));
        for unit in units.filter(|it| it.is_on_table()) {
            self.ground.extend(unit.footprint().corners());
            let is_tall = unit.profile.troop.category() == Category::Monster;
            self.monsters.extend(is_tall.then(|| unit.centre()));
        }
    }

    pub(super) fn tell(&mut self, mut lines: Vec<Line>) {
        lines.iter_mut().for_each(|line| line.event += self.events.start);
        self.weight += lines.iter().map(|line| line.weight).sum::<f64>();
        self.lines = lines;
    }

    /// Its weightiest sentence.
    pub fn headline(&self) -> Option<&Line> {
        self.lines.iter().rev().max_by(|one, other| one.weight.total_cmp(&other.weight))
    }

    /// The middle and the size of its ground.
    pub fn extent(&self) -> Option<(Vector, Vector)> {
        extent(self.ground.iter().copied())
    }
}
