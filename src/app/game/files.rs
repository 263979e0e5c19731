//! Battle files in the player's data folder.

use std::path::{Path, PathBuf};

use bevy::prelude::*;

use super::{Game, begin};
use crate::{
    app::base::Notice,
    content::slug,
    record::{self, Match, Record},
};

/// The battle in play is replaced only by one that opens.
pub fn resume(commands: &mut Commands, notice: &mut Notice, path: &Path) {
    match Record::load(path).map(Match::resume) {
        Ok((played, warning)) => {
            if let Some(warning) = warning {
                notice.show("The battle was resumed from an earlier point", warning);
            }
            begin(commands, Game::new(played));
        }
        Err(error) => notice.show("The battle could not be opened", error),
    }
}

/// A path in a folder of the player's that is named for a battle, and is not taken.
pub fn unused_name(folder: &str, record: &Record, ending: &str) -> PathBuf {
    let stem = slug(&record.scenario().name);
    let mut paths =
        (1..).map(|nth| record::home().join(folder).join(format!("{stem}-{nth}{ending}")));
    paths.find(|path| !path.exists()).unwrap_or_default()
}
