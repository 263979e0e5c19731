//! What a line of the log is about, where it happened and how much it matters.

use super::{Chronicle, Entry};
use crate::{
    content::Stat,
    geometry::Vector,
    rules::{Action, ActionKind, Clock, Event, Id, Retreat, Table, Tally, Unit, What},
};

/// The most lines that sum up a turn.
const MOST_LINES: usize = 5;

/// What the log can be narrowed to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::EnumIter)]
pub enum Kind {
    Moves,
    Charges,
    Shooting,
    Combat,
    Magic,
    Miscasts,
    Nerve,
    Other,
}

#[derive(Clone, Debug)]
pub struct Gist {
    pub clock: Clock,
    pub kind: Kind,
    /// All who act in it, or to whom something is done.
    pub units: Vec<Id>,
    pub place: Option<Vector>,
    /// A combat's result.
    pub tallies: Vec<Tally>,
    /// Roughly, in army points.
    weight: f64,
}

impl Kind {
    fn of(action: &Action) -> Self {
        use ActionKind::*;
        match action.kind {
            Deployment | Move | RandomMove | DangerousTerrain => Self::Moves,
            Declaration | Reaction | Charge => Self::Charges,
            Volley => Self::Shooting,
            Combat | Challenge | Blows | Result | Crumbling | Instability | BreakTest
            | FollowUp | Pursuit | Overrun | Fall => Self::Combat,
            Learning | Power | Steering | Shift(_) | Channelling | Cast | Contest | Counter
            | Dispel | Scroll | Effect(_) | Expiry(_) => Self::Magic,
            Mishap | Miscast => Self::Miscasts,
            Test(_) | Rally | Retreat(_) | Peril | Panic => Self::Nerve,
            SubPhase | RollOff | SetUp | Ability | Referee | TakeBack | Verdict => Self::Other,
        }
    }
}

impl Gist {
    pub(super) fn of(clock: Clock, action: &Action) -> Self {
        let units = action.target.into_iter().chain(action.actor).collect();
        Self { clock, kind: Kind::of(action), units, place: None, tallies: Vec::new(), weight: 0.0 }
    }

    /// `melee` is the units of the latest combat.
    pub(super) fn add(&mut self, table: &Table, event: &Event, melee: &[Id]) {
        let centre = |id: &Id| table.unit(*id).map(|unit| unit.centre());
        let points = |id: Id| table.any_unit(id).map_or(0.0, |unit| f64::from(unit.points));
        self.place = self.place.or_else(|| self.units.iter().find_map(centre));
        self.weight += match &event.what {
            What::Moved { path, distance, .. } => {
                self.place = path.last().map(|pose| pose.at.vector());
                *distance
            }
            What::MeleeDecided { tallies, .. } => {
                self.place = middle(table, melee);
                self.units.extend(melee);
                self.tallies.clone_from(tallies);
                70.0
            }
            What::Destroyed { unit, .. } => {
                self.place = centre(unit).or(self.place);
                self.units.push(*unit);
                100.0 + points(*unit) / 4.0
            }
            What::BreakTested { outcome: Retreat::Flee, .. } => 90.0,
            What::Miscast { .. } | What::Panicked { .. } => 80.0,
            What::ChargeEnded { .. } | What::Summoned { .. } => 50.0,
            What::SpellReleased(_) | What::Rallied { .. } => 25.0,
            _ => 0.0,
        };
        if let Some((loss, unit)) =
            event.what.loss().and_then(|it| Some((it, table.any_unit(it.unit)?)))
        {
            self.units.push(unit.id);
            // A combat's blows are summed up by its result.
            if self.kind != Kind::Combat {
                let wounds = unit.mustered * u16::from(table.stat(unit, Stat::W));
                self.weight +=
                    20.0 + points(unit.id) * f64::from(loss.wounds) / f64::from(wounds.max(1));
            }
        }
    }
}

fn middle(table: &Table, units: &[Id]) -> Option<Vector> {
    let centres: Vec<_> = units.iter().filter_map(|&id| table.unit(id)).map(Unit::centre).collect();
    (!centres.is_empty()).then(|| centres.iter().sum::<Vector>() / centres.len() as f64)
}

impl Chronicle {
    /// The middle of the latest combat.
    pub fn melee_centre(&self, table: &Table) -> Option<Vector> {
        middle(table, &self.melee)
    }

    /// The entries of a player turn that matter most, in their order.
    pub fn summary(&self, turn: u16) -> Vec<&Entry> {
        let counts = |(_, it): &(usize, &Entry)| it.gist.clock.turn == turn && it.gist.weight > 0.0;
        let mut entries: Vec<_> = self.entries.iter().enumerate().filter(counts).collect();
        entries.sort_by(|a, b| b.1.gist.weight.total_cmp(&a.1.gist.weight));
        entries.truncate(MOST_LINES);
        entries.sort_by_key(|(nth, _)| *nth);
        entries.into_iter().map(|(_, entry)| entry).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{report::tests::FINISHED, rules::Tableau};

    #[test]
    fn a_summary_is_short_has_places_and_leaves_out_no_unit_that_was_destroyed() {
        let (mut tableau, mut chronicle) =
            (Tableau::muster(FINISHED.scenario()), Chronicle::default());
        let mut deaths = Vec::new();
        for event in FINISHED.events() {
            chronicle.add(&tableau.table(FINISHED.scenario()), event);
            if let What::Destroyed { unit, .. } = event.what {
                deaths.push((tableau.status.clock.turn, unit));
            }
            tableau.show(event);
        }
        assert!(!deaths.is_empty());
        for (turn, unit) in deaths.iter().copied() {
            let lines = chronicle.summary(turn);
            assert!(lines.len() <= MOST_LINES && lines.iter().all(|it| it.gist.place.is_some()));
            let is_crowded = deaths.iter().filter(|it| it.0 == turn).count() > 3;
            assert!(
                is_crowded || lines.iter().any(|it| it.gist.units.contains(&unit)),
                "turn {turn}"
            );
        }
    }
}
