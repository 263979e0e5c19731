//! The last set-up, which is kept in `set-up.ron` in the data folder.

use std::{io::Write, path::Path};

use serde::{Deserialize, Serialize};

use crate::{
    content::{self, Era, FileError, Flaw, HouseRule, MagicSystem, Seats},
    record,
};

const FILE: &str = "set-up.ron";
const VERSION: u32 = 1;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Memory {
    #[serde(deserialize_with = "content::version::<VERSION, _>")]
    version: u32,
    /// An id or a path, as the armies' are.
    pub scenario: String,
    /// Red's and Blue's. With none, it is the scenario's own.
    pub armies: [Option<String>; 2],
    pub seats: Seats,
    pub magic: MagicSystem,
    pub era: Era,
    pub house_rules: Vec<HouseRule>,
    pub ready: bool,
    pub lays_terrain: bool,
}

impl Memory {
    pub fn of(plan: &super::Plan) -> Self {
        let terms = &plan.scenario.terms;
        Self {
            version: VERSION,
            scenario: plan.scenario_name().to_owned(),
            armies: plan.fielded.clone(),
            seats: plan.seats,
            magic: terms.magic,
            era: terms.era,
            house_rules: terms.house_rules.clone(),
            ready: plan.ready,
            lays_terrain: plan.lays_terrain,
        }
    }

    /// One that cannot be read is not worth a complaint: the next change replaces it.
    pub fn load(home: &Path) -> Option<Self> {
        content::read_text(&home.join(FILE), 1).and_then(|text| content::parse(&text)).ok()
    }

    pub fn save(&self, home: &Path) -> Result<(), FileError> {
        let path = home.join(FILE);
        let text = ron::ser::to_string_pretty(self, Default::default()).map_err(Flaw::new);
        let write = |text| record::replace_file(&path, |file| writeln!(file, "{text}"));
        let saved = text.and_then(|text| write(text).map_err(Flaw::new));
        saved.map_err(|flaw| flaw.in_file(path.display()))
    }
}
