//! The battle being set up, and what there is to choose from.

use std::path::{Path, PathBuf};

use bevy::prelude::Resource;

use super::Memory;
use crate::{
    app::{panels::options::HouseRuleChange, screens::editing::draft::Draft},
    content::{
        Army, Era, FileError, Force, Kind, Library, MagicSystem, Scenario, Seat, Seats, Side,
        absolute,
    },
    import::upgrade::{Upgrade, upgrade},
    record,
};

const FIRST: &str = "first-battle";

#[derive(Resource)]
pub struct Plan {
    pub scenarios: Vec<Scenario>,
    /// The id or path that loads each of those.
    pub scenario_names: Vec<String>,
    /// Each with the id or path that loads it.
    pub armies: Vec<(String, Force)>,
    /// With the armies and options chosen so far.
    pub scenario: Scenario,
    /// The ids or paths of Red's and Blue's armies, where they are not the scenario's own.
    pub fielded: [Option<String>; 2],
    /// What each of those could gain, if it is a file.
    pub upgrades: [Option<Upgrade>; 2],
    /// How many of the player's armies are left out because the `old-world` pack is off.
    pub packless: usize,
    /// Red, blue and the daemons.
    pub seats: Seats,
    /// Both sides take their ready deployment.
    pub ready: bool,
    /// The players place their own terrain, in turns.
    pub lays_terrain: bool,
    pub library: Library,
    pub home: PathBuf,
    chosen: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Change {
    Scenario(usize),
    Army(Side, usize),
    /// Back to the scenario's.
    OwnArmies,
    Seat(Side, Seat),
    Magic(MagicSystem),
    Era(Era),
    HouseRule(HouseRuleChange),
    Ready(bool),
    LaysTerrain(bool),
}

impl Change {
    pub fn moves_pieces(&self) -> bool {
        matches!(self, Self::Scenario(_) | Self::Army(..) | Self::OwnArmies)
    }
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
        let (mut armies, mut packless) = (Vec::new(), 0);
        for name in names(Kind::Army) {
            match library.army(&name) {
                Ok(force) => armies.push((name, force)),
                Err(_) if library.clone().with_old_world(true).army(&name).is_ok() => packless += 1,
                Err(error) => errors.push(error),
            }
        }
        armies.sort_by_key(|(_, force)| force.points());
        let scenario = library.scenario(first.unwrap_or(FIRST))?;
        let chosen = scenarios.iter().position(|it| *it == scenario).unwrap_or(0);
        let seats = Seats::default();
        let (ready, lays_terrain, library) = (false, false, library.clone());
        Ok((
            Self {
                scenarios,
                scenario_names,
                armies,
                scenario,
                fielded: [None, None],
                upgrades: [None, None],
                packless,
                home: home.to_owned(),
                seats,
                ready,
                lays_terrain,
                library,
                chosen,
            },
            errors,
        ))
    }

    pub fn scenario_name(&self) -> &str {
        self.scenario_names.get(self.chosen).map_or(FIRST, String::as_str)
    }

    pub fn make(&mut self, change: Change) -> Result<(), FileError> {
        let terms = &mut self.scenario.terms;
        match change {
            Change::Scenario(nth) => self.move_to(nth)?,
            Change::Army(side, nth) => self.field(side, nth)?,
            Change::OwnArmies => {
                let (terms, own) = (terms.clone(), self.scenarios[self.chosen].clone());
                (self.scenario, self.fielded) = (Scenario { terms, ..own }, [None, None]);
            }
            Change::Seat(side, seat) => self.seats[side] = seat,
            Change::Magic(magic) => terms.adopt(magic),
            Change::Era(era) => terms.era = era,
            Change::HouseRule(change) => change.apply(terms),
            Change::LaysTerrain(lays) => self.lays_terrain = lays,
            Change::Ready(ready) => self.ready = ready,
        }
        Ok(())
    }

    /// The player's own armies come along to another scenario, if they fit.
    fn move_to(&mut self, nth: usize) -> Result<(), FileError> {
        (self.chosen, self.scenario) = (nth, self.scenarios[nth].clone());
        self.lays_terrain &= self.scenario.terms.opening.is_none();
        let own = std::mem::take(&mut self.fielded).map(|name| name.filter(|it| is_a_file(it)));
        self.field_by_name(&own)
    }

    /// One that has gone is passed over.
    fn field_by_name(&mut self, names: &[Option<String>; 2]) -> Result<(), FileError> {
        let [red, blue] = Side::PLAYERS.map(|side| {
            let wanted = names[side as usize].as_ref();
            let nth = self.armies.iter().position(|(name, _)| Some(name) == wanted);
            nth.map_or(Ok(()), |nth| self.field(side, nth))
        });
        red.and(blue)
    }

    /// A scenario's own army comes back with its ready deployment.
    fn field(&mut self, side: Side, nth: usize) -> Result<(), FileError> {
        let (name, army) = &self.armies[nth];
        let mut scenario = self.library.with_army(self.scenario.clone(), side, name)?;
        let own = self.scenarios[self.chosen].force(side).filter(|own| unposted(own) == *army);
        if let Some(own) = own {
            *if side == Side::Red { &mut scenario.red } else { &mut scenario.blue } = own.clone();
        }
        self.fielded[side as usize] = own.is_none().then(|| name.clone());
        let file = is_a_file(name).then(|| self.library.army_file(name).ok()).flatten();
        self.upgrades[side as usize] = file.and_then(|it| upgrade(&it, &self.library).ok()?);
        self.scenario = scenario;
        Ok(())
    }

    /// A side's army file, and what it could gain.
    pub fn upgrade_for(&self, side: Side) -> Option<(&String, &Upgrade)> {
        self.fielded[side as usize].as_ref().zip(self.upgrades[side as usize].as_ref())
    }

    /// Rewrites a side's army file, and returns where the old one is kept.
    pub fn accept_upgrade(&mut self, side: Side) -> Result<Option<PathBuf>, FileError> {
        let Some((name, upgrade)) = self.upgrade_for(side) else { return Ok(None) };
        let (name, backup) = (name.clone(), record::back_up(name.as_ref())?);
        record::save_content(&upgrade.army, name.as_ref())?;
        for (_, force) in self.armies.iter_mut().filter(|(known, _)| *known == name) {
            *force = self.library.army(&name)?;
        }
        self.field_by_name(&self.fielded.clone()).map(|()| Some(backup))
    }

    /// Sets the battle up as it was, as far as its scenario and armies are still there and fit.
    pub fn recall(&mut self, memory: &Memory) {
        let nth = self.scenario_names.iter().position(|name| *name == memory.scenario);
        self.chosen = nth.unwrap_or(self.chosen);
        (self.scenario, self.fielded) = (self.scenarios[self.chosen].clone(), [None, None]);
        self.field_by_name(&memory.armies).ok();
        let terms = &mut self.scenario.terms;
        terms.adopt(memory.magic);
        (terms.era, terms.house_rules) = (memory.era, memory.house_rules.clone());
        (self.seats, self.ready) = (memory.seats, memory.ready);
        self.lays_terrain = memory.lays_terrain && terms.opening.is_none();
    }

    /// Saves an imported army, unless it is saved already, and gives it to a side.
    pub fn enlist(&mut self, side: Side, army: Army) -> Result<(), FileError> {
        let force = self.library.muster(&army).map_err(|flaw| flaw.in_file(&army.name))?;
        if self.armies.iter().all(|(_, known)| *known != force) {
            let mut draft = Draft::new(army);
            draft.save(&self.home)?;
            self.armies.extend(draft.file().map(|file| (absolute(file), force.clone())));
            self.armies.sort_by_key(|(_, force)| force.points());
        }
        let nth = self.armies.iter().position(|(_, it)| *it == force);
        nth.map_or(Ok(()), |nth| self.field(side, nth))
    }
}

/// Any other is the library's.
fn is_a_file(name: &str) -> bool {
    Path::new(name).is_absolute()
}

fn unposted(force: &Force) -> Force {
    let mut force = force.clone();
    force.units.iter_mut().for_each(|unit| unit.post = None);
    force
}
