//! The content that the window plays with. It is read again whenever a pack's file is saved.

use std::{
    path::PathBuf,
    sync::{Arc, Mutex},
    thread,
};

use bevy::{
    prelude::*,
    window::RequestRedraw,
    winit::{EventLoopProxyWrapper, WinitUserEvent},
};

use super::{Notice, Settings};
use crate::{
    content::{FileError, Library, PackWatcher},
    record,
};

pub(super) fn plugin(packs: PackChoice) -> impl Fn(&mut App) {
    move |app| {
        let named = packs.named.clone();
        app.insert_resource(packs.clone())
            .init_resource::<Homebrew>()
            .init_resource::<Latest>()
            .add_systems(PreStartup, (watch.with_input(named), adopt, follow_settings).chain())
            .add_systems(PreUpdate, (adopt, follow_settings).chain());
    }
}

/// What the command line says of packs.
#[derive(Resource, Clone, Default)]
pub struct PackChoice {
    /// They come after those of the data folder.
    pub named: Vec<PathBuf>,
    pub without_old_world: bool,
}

/// What is built in, and the packs that load.
#[derive(Resource, Default, Deref)]
pub struct Homebrew(Library);

/// What has been read and not yet adopted.
#[derive(Resource, Clone, Default)]
struct Latest(Arc<Mutex<Option<Reading>>>);

struct Reading {
    library: Library,
    /// The packs that it leaves out.
    broken: Broken,
    /// Why further changes may go unseen.
    unwatched: Option<FileError>,
}

type Broken = Vec<(PathBuf, FileError)>;

/// Reads the packs now, and then on a thread, since an idle window runs no systems.
fn watch(named: InMut<Vec<PathBuf>>, latest: Res<Latest>, window: Res<EventLoopProxyWrapper>) {
    let (named, latest, window) = (named.clone(), latest.clone(), (**window).clone());
    let watched: Vec<_> = [record::packs_folder()].into_iter().chain(named.clone()).collect();
    let read = move |unwatched: Option<FileError>| {
        let (library, broken) = Library::with_packs(&record::pack_folders(&named));
        latest
            .0
            .lock()
            .map(|mut latest| *latest = Some(Reading { library, broken, unwatched }))
            .ok();
        window.send_event(WinitUserEvent::WakeUp).ok();
    };
    match PackWatcher::new(&watched) {
        Ok(mut watcher) => {
            read(None);
            thread::spawn(move || {
                loop {
                    read(watcher.wait().err());
                }
            });
        }
        Err(error) => read(Some(error)),
    }
}

fn adopt(
    latest: Res<Latest>,
    mut homebrew: ResMut<Homebrew>,
    mut notice: ResMut<Notice>,
    mut redraws: MessageWriter<RequestRedraw>,
) {
    const BROKEN: &str = "A homebrew pack has a mistake in it";
    const UNWATCHED: &str = "Changes to homebrew packs may need a restart";
    let reading = latest.0.lock().ok().and_then(|mut it| it.take());
    let Some(Reading { library, broken, unwatched }) = reading else { return };
    // A typo in a pack that is in use must not remove the spell that a lesson is showing.
    let was_in_use = broken.iter().any(|(folder, _)| homebrew.packs().any(|it| it == folder));
    if !was_in_use {
        homebrew.0 = library;
    }
    if broken.is_empty() {
        notice.withdraw(BROKEN);
    } else {
        notice.show(BROKEN, complaint(&broken, was_in_use));
    }
    match unwatched {
        Some(error) => notice.show(UNWATCHED, error),
        None => notice.withdraw(UNWATCHED),
    }
    redraws.write(RequestRedraw);
}

fn follow_settings(
    packs: Res<PackChoice>,
    settings: Res<Settings>,
    mut homebrew: ResMut<Homebrew>,
) {
    let is_on = settings.uses_old_world && !packs.without_old_world;
    if homebrew.has_old_world() != is_on {
        homebrew.0 = homebrew.0.clone().with_old_world(is_on);
    }
}

fn complaint(broken: &Broken, was_in_use: bool) -> String {
    const MOST_LINES: usize = 8;
    let faults: String = broken.iter().map(|(_, error)| format!("{error}\n")).collect();
    let mut lines: Vec<_> = faults.lines().take(MOST_LINES).collect();
    if faults.lines().count() > MOST_LINES {
        lines.push("`eightwinds check` with the pack's folder lists the rest.");
    }
    lines.push(match was_in_use {
        true => "Until it is mended, the packs stay as they were.",
        false => "Until it is mended, it is left out.",
    });
    lines.join("\n\n")
}

#[test]
fn the_old_world_pack_is_on_unless_the_setting_or_the_command_line_turns_it_off() {
    for (uses_old_world, without_old_world) in [(true, false), (false, false), (true, true)] {
        let (mut world, mut settings) = (World::new(), Settings::default());
        settings.uses_old_world = uses_old_world;
        world.insert_resource(settings);
        world.insert_resource(PackChoice { without_old_world, ..default() });
        world.init_resource::<Homebrew>();
        world.run_system_cached(follow_settings).unwrap();
        let is_on = world.resource::<Homebrew>().has_old_world();
        assert_eq!(is_on, uses_old_world && !without_old_world);
    }
}
