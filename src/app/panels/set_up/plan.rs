//! The battle being set up, and what there is to choose from.

use std::path::Path;

use bevy::prelude::Resource;

use crate::{
    app::game::Seat,
    computer::Player,
    content::{self, ContentError, Era, Force, HouseRule, Kind, MagicSystem, Scenario, Side},
};

#[derive(Resource)]
pub struct Plan {
    pub scenarios: Vec<Scenario>,
    /// Each with the id or path that loads it.
    pub armies: Vec<(String, Force)>,
    /// With the armies and options chosen so far.
    pub scenario: Scenario,
    /// Red, blue and the daemons.
    pub seats: [Seat; 3],
    /// Both sides take their ready deployment.
    pub ready: bool,
    chosen: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Change {
    Scenario(usize),
    Army(Side, usize),
    Seat(Side, Seat),
    Magic(MagicSystem),
    Era(Era),
    /// Drops some house rules, and may take up another.
    HouseRule(&'static [HouseRule], Option<HouseRule>),
    Ready(bool),
}

impl Plan {
    /// Finds the built-in content and the player's own, and says which files could not be read.
    pub fn gather(home: &Path) -> Result<(Self, Vec<ContentError>), ContentError> {
        let mut errors = Vec::new();
        let scenarios = names(Kind::Scenario, &home.join("scenarios"));
        let scenarios: Vec<_> = scenarios
            .filter_map(|name| content::load_scenario(&name).map_err(|it| errors.push(it)).ok())
            .collect();
        let armies = names(Kind::Army, &home.join("armies"));
        let armies = armies.filter_map(|name| {
            Some((name.clone(), content::load_army(&name).map_err(|it| errors.push(it)).ok()?))
        });
        let mut armies: Vec<_> = armies.collect();
        armies.sort_by_key(|(_, force)| force.points());
        let scenario = content::load_scenario("first-battle")?;
        let chosen = scenarios.iter().position(|it| *it == scenario).unwrap_or(0);
        let seats = [Player::Human, Player::Human, Player::Quick].map(Seat::Taken);
        Ok((Self { scenarios, armies, scenario, seats, ready: false, chosen }, errors))
    }

    pub fn make(&mut self, change: Change) -> Result<(), ContentError> {
        let terms = &mut self.scenario.terms;
        match change {
            Change::Scenario(nth) => {
                (self.chosen, self.scenario) = (nth, self.scenarios[nth].clone())
            }
            Change::Army(side, nth) => self.field(side, nth)?,
            Change::Seat(side, seat) => self.seats[side as usize] = seat,
            Change::Magic(magic) => terms.magic = magic,
            Change::Era(era) => terms.era = era,
            Change::HouseRule(dropped, taken) => {
                terms.house_rules.retain(|rule| !dropped.contains(rule));
                terms.house_rules.extend(taken);
            }
            Change::Ready(ready) => self.ready = ready,
        }
        Ok(())
    }

    /// A scenario's own army comes back with its ready deployment.
    fn field(&mut self, side: Side, nth: usize) -> Result<(), ContentError> {
        let (name, army) = &self.armies[nth];
        let mut scenario = self.scenario.clone().with_army(side, name)?;
        if let Some(own) =
            self.scenarios[self.chosen].force(side).filter(|own| own.name == army.name)
        {
            *if side == Side::Red { &mut scenario.red } else { &mut scenario.blue } = own.clone();
        }
        self.scenario = scenario;
        Ok(())
    }
}

/// The built-in ids of a kind, and then the files in a folder.
fn names(kind: Kind, folder: &Path) -> impl Iterator<Item = String> + use<> {
    let files = std::fs::read_dir(folder).into_iter().flatten().flatten().map(|it| it.path());
    let mut own: Vec<_> = files
        .filter(|path| path.extension().is_some_and(|it| it.eq_ignore_ascii_case("ron")))
        .collect();
    own.sort();
    kind.ids()
        .into_iter()
        .map(String::from)
        .chain(own.into_iter().map(|path| path.display().to_string()))
}
