//! A battle watched again: the timeline, captions, playing on from a moment, and the reports.

mod branch;
mod caption;
mod guide;
mod job;
mod press;
mod screen;
mod timeline;

use std::path::PathBuf;

use bevy::{prelude::*, window::RequestRedraw};
use guide::Guide;
pub(super) use press::unused_name;

use super::{
    Screen,
    film::{self, Camerawork, Projector},
    game::Game,
};
use crate::{
    record::{self, Caption, Match, Record, RecordError},
    report::{account::Account, film::Dice},
};

pub(super) fn plugin(app: &mut App) {
    app.add_message::<Telling>()
        .add_plugins((film::plugin, screen::plugin, caption::plugin, press::plugin))
        .add_systems(
            Update,
            (
                watch_the_game.run_if(resource_exists::<Game>),
                open.run_if(resource_added::<Replay>),
                run.run_if(resource_exists::<Projector>).run_if(resource_exists::<Replay>),
            )
                .chain()
                .before(film::Projecting),
        )
        .add_systems(OnExit(Screen::Replay), |mut commands: Commands| {
            commands.remove_resource::<Replay>();
            commands.remove_resource::<Projector>();
        });
}

/// A way of telling the battle that is on the table, whether it is being played or watched.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub enum Telling {
    Replay,
    Caption,
    Report,
}

/// Insert one to watch it.
#[derive(Resource)]
pub struct Replay {
    record: Record,
    /// Where its captions are saved. A lesson's position is saved nowhere.
    path: Option<PathBuf>,
    /// Whether it is the battle in play, which leaving goes back to.
    in_play: bool,
    guide: Guide,
    playing: bool,
    speed: f64,
    directed: bool,
}

impl Replay {
    pub fn new(record: Record, path: PathBuf) -> Self {
        let (guide, path) = (Guide::default(), Some(path));
        Self { record, path, in_play: false, guide, playing: true, speed: 1.0, directed: true }
    }

    /// Cuts the battle afresh, and stands after this many events.
    fn project(&mut self, events: usize) -> Projector {
        let account = Account::of(&self.record);
        let cut = film::director(&account, Dice::Key).replay();
        let seconds = cut.time_of(events);
        self.guide = Guide::of(&account, &cut);
        Projector::new(cut, seconds)
    }

    /// Stands at the caption, so that it is seen as it will be.
    fn caption(&mut self, caption: Caption, projector: &mut Projector) -> Result<(), RecordError> {
        let after = caption.after;
        self.record.caption(caption);
        *projector = self.project(after);
        projector.seconds = self.guide.caption_at(after).unwrap_or(projector.seconds);
        self.path.as_ref().map_or(Ok(()), |path| self.record.save(path))
    }

    /// What is played on from a lesson's position is practice too.
    fn game(&self, played: Match) -> Game {
        if self.path.is_some() { Game::new(played) } else { Game::practice(played) }
    }
}

fn watch_the_game(mut commands: Commands, mut tellings: MessageReader<Telling>, game: Res<Game>) {
    if tellings.read().filter(|&&telling| telling == Telling::Replay).count() > 0 {
        let replay = Replay::new(game.played.record().clone(), record::autosave_path());
        let path = replay.path.filter(|_| !game.is_practice());
        commands.insert_resource(Replay { in_play: true, path, ..replay });
    }
}

fn open(mut commands: Commands, mut replay: ResMut<Replay>, mut screen: ResMut<NextState<Screen>>) {
    commands.insert_resource(replay.project(0));
    screen.set(Screen::Replay);
}

fn run(
    mut replay: ResMut<Replay>,
    mut projector: ResMut<Projector>,
    time: Res<Time>,
    mut redraws: MessageWriter<RequestRedraw>,
) {
    if replay.playing {
        redraws.write(RequestRedraw);
        let end = projector.cut().seconds();
        projector.seconds = end.min(projector.seconds + time.delta_secs_f64() * replay.speed);
        replay.playing = projector.seconds < end;
    }
    projector.camerawork = match (replay.directed, replay.playing) {
        (false, _) => Camerawork::Free,
        (true, true) => Camerawork::Exact,
        (true, false) => Camerawork::Gliding,
    };
}
