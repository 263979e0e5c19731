//! The battle being set up, and what there is to choose from.

use std::path::Path;

use bevy::prelude::Resource;

use crate::{
    app::panels::options::HouseRuleChange,
    content::{Era, FileError, Force, Kind, Library, MagicSystem, Scenario, Seat, Seats, Side},
    record,
};

#[derive(Resource)]
pub struct Plan {
    pub scenarios: Vec<Scenario>,
    /// The id or path that loads each of those.
    pub scenario_names: Vec<String>,
    /// Each with the id or path that loads it.
    pub armies: Vec<(String, Force)>,
    /// With the armies and options chosen so far.
    pub scenario: Scenario,
    /// Red, blue and the daemons.
    pub seats: Seats,
    /// Both sides take their ready deployment.
    pub ready: bool,
    /// The players place their own terrain, in turns.
    pub lays_terrain: bool,
    pub library: Library,
    chosen: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Change {
    Scenario(usize),
    Army(Side, usize),
    Seat(Side, Seat),
    Magic(MagicSystem),
    Era(Era),
    HouseRule(HouseRuleChange),
    Ready(bool),
    LaysTerrain(bool),
}

impl Plan {
    /// Finds the library's content and the player's own, and says which files could not be read.
    pub fn gather(
        library: &Library,
        home: &Path,
        first: Option<&str>,
    ) -> Result<(Self, Vec<FileError>), FileError> {
        let mut errors = Vec::new();
        let names = |kind| library.ids(kind).into_iter().chain(record::own_files(kind, home));
        let scenarios = names(Kind::Scenario);
        let (scenarios, scenario_names): (Vec<_>, _) = scenarios
            .filter_map(|name| {
                Some((library.scenario(&name).map_err(|it| errors.push(it)).ok()?, name))
            })
            .unzip();
        let armies = names(Kind::Army);
        let armies = armies.filter_map(|name| {
            Some((name.clone(), library.army(&name).map_err(|it| errors.push(it)).ok()?))
        });
        let mut armies: Vec<_> = armies.collect();
        armies.sort_by_key(|(_, force)| force.points());
        let scenario = library.scenario(first.unwrap_or("first-battle"))?;
        let chosen = scenarios.iter().position(|it| *it == scenario).unwrap_or(0);
        let seats = Seats::default();
        let (ready, lays_terrain, library) = (false, false, library.clone());
        Ok((
            Self {
                scenarios,
                scenario_names,
                armies,
                scenario,
                seats,
                ready,
                lays_terrain,
                library,
                chosen,
            },
            errors,
        ))
    }

    pub fn make(&mut self, change: Change) -> Result<(), FileError> {
        let terms = &mut self.scenario.terms;
        match change {
            Change::Scenario(nth) => {
                (self.chosen, self.scenario) = (nth, self.scenarios[nth].clone());
                self.lays_terrain &= self.scenario.terms.opening.is_none();
            }
            Change::Army(side, nth) => self.field(side, nth)?,
            Change::Seat(side, seat) => self.seats[side] = seat,
            Change::Magic(magic) => terms.adopt(magic),
            Change::Era(era) => terms.era = era,
            Change::HouseRule(change) => change.apply(terms),
            Change::LaysTerrain(lays) => self.lays_terrain = lays,
            Change::Ready(ready) => self.ready = ready,
        }
        Ok(())
    }

    /// A scenario's own army comes back with its ready deployment.
    fn field(&mut self, side: Side, nth: usize) -> Result<(), FileError> {
        let (name, army) = &self.armies[nth];
        let mut scenario = self.library.with_army(self.scenario.clone(), side, name)?;
        if let Some(own) =
            self.scenarios[self.chosen].force(side).filter(|own| unposted(own) == *army)
        {
            *if side == Side::Red { &mut scenario.red } else { &mut scenario.blue } = own.clone();
        }
        self.scenario = scenario;
        Ok(())
    }
}

fn unposted(force: &Force) -> Force {
    let mut force = force.clone();
    force.units.iter_mut().for_each(|unit| unit.post = None);
    force
}
