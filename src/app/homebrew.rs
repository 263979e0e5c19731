//! The content that the window plays with. It is read again whenever a pack's file is saved.

use std::{path::PathBuf, time::Duration};

use bevy::{prelude::*, time::common_conditions::on_real_timer};

use super::panels::Notice;
use crate::{
    content::{FileError, Library, PackStamp},
    record,
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Homebrew>()
        .init_resource::<Packs>()
        .add_systems(PreStartup, reload)
        .add_systems(PreUpdate, reload.run_if(on_real_timer(Duration::from_millis(500))));
}

/// What is built in, and the packs that load.
#[derive(Resource, Default, Deref)]
pub struct Homebrew(Library);

#[derive(Resource, Default)]
pub struct Packs {
    /// Besides those of the data folder.
    named: Vec<PathBuf>,
    read_at: PackStamp,
}

impl Packs {
    pub fn named(named: Vec<PathBuf>) -> Self {
        Self { named, ..default() }
    }
}

fn reload(mut packs: ResMut<Packs>, mut homebrew: ResMut<Homebrew>, mut notice: ResMut<Notice>) {
    const BROKEN: &str = "A homebrew pack has a mistake in it";
    let folders = record::pack_folders(&packs.named);
    let stamp = PackStamp::of(&folders);
    if stamp == packs.read_at {
        return;
    }
    packs.read_at = stamp;
    let (library, broken) = Library::with_packs(&folders);
    // A slip of the pen must not take a spell from under the lesson that is showing it.
    let slipped = broken.iter().any(|(folder, _)| homebrew.packs().any(|it| it == folder));
    if !slipped {
        homebrew.0 = library;
    }
    if broken.is_empty() {
        notice.withdraw(BROKEN);
    } else {
        notice.show(BROKEN, complaint(&broken, slipped));
    }
}

fn complaint(broken: &[(PathBuf, FileError)], slipped: bool) -> String {
    const MOST_LINES: usize = 8;
    let faults: String = broken.iter().map(|(_, error)| format!("{error}\n")).collect();
    let mut lines: Vec<_> = faults.lines().take(MOST_LINES).collect();
    if faults.lines().count() > MOST_LINES {
        lines.push("`eightwinds check` with the pack's folder lists the rest.");
    }
    lines.push(match slipped {
        true => "Until it is mended, the packs stay as they were.",
        false => "Until it is mended, it is left out.",
    });
    lines.join("\n\n")
}
