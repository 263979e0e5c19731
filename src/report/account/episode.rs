//! Dividing a battle into the things that a player would recount: a charge, a spell, a fight.

use std::ops::Range;

use super::{Line, Trace};
use crate::{
    content::{Category, Purpose, Scenario, SubPhase},
    geometry::{Vector, extent},
    rules::{Burst, Clock, Event, Gait, Id, Reaction, Tableau, What, rule},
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
    for (nth, event) in events.iter().enumerate() {
        if let What::Began(now) = event.what {
            clock = now;
        }
        let current = episodes[episodes.len() - 1].kind;
        if let Some(kind) = opening(event, current, clock).filter(|_| nth > 0) {
            episodes.push(Episode::new(kind, clock, nth));
        }
        if let Some(open) = episodes.last_mut() {
            open.events.end = nth + 1;
        }
    }
    episodes
}

/// The kind of episode that an event begins, unless it belongs to the current one.
fn opening(event: &Event, current: Kind, clock: Clock) -> Option<Kind> {
    let manoeuvring = clock.sub_phase == SubPhase::RemainingMoves && current != Kind::Moves;
    Some(match &event.what {
        What::Ended(_) => Kind::Result,
        What::Began(_) if clock.turn == 0 => Kind::SetUp,
        What::Began(_) if clock.sub_phase == SubPhase::Winds => Kind::Winds,
        What::Began(_) => Kind::Upkeep,
        What::MeleeBegan { .. } => Kind::Melee,
        _ if clock.turn == 0 || current == Kind::Melee => return None,
        What::CastDeclared(_) if event.rule != rule::WIND_COUNTER => Kind::Spell,
        What::CastDeclared(_) | What::Miscast { .. } if current != Kind::Spell => Kind::Spell,
        What::ChargeDeclared(_) if current != Kind::Declaration => Kind::Declaration,
        What::Reacted { reaction, .. } if *reaction != Reaction::Hold => Kind::Reaction,
        What::Roll(roll) if !roll.reroll => match roll.purpose {
            Purpose::ChargeRange => Kind::Charge,
            Purpose::Miscast if current != Kind::Spell => Kind::Spell,
            Purpose::MarchTest if manoeuvring => Kind::Moves,
            _ => return None,
        },
        What::Shot { .. } | What::Bombarded { .. } | What::Blast { burst: Burst::Breath, .. }
            if current != Kind::Reaction =>
        {
            Kind::Shooting
        }
        What::Moved { gait: Gait::Move | Gait::March | Gait::Reform, .. } if manoeuvring => {
            Kind::Moves
        }
        _ => return None,
    })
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
