//! A battle watched again: the timeline, and playing on from a moment.

mod branch;
mod index;
mod screen;
mod timeline;

use std::path::PathBuf;

use bevy::{prelude::*, window::RequestRedraw};
use index::TimelineIndex;

use super::{
    Screen,
    film::{self, Camerawork, Playback},
    messages::OpenReplay,
};
use crate::{
    app::game::Game,
    record::{self, Caption, Match, Record, RecordError},
    report::{account::Account, film::Dice},
};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(screen::plugin)
        .add_systems(
            Update,
            (
                replay_the_game.run_if(resource_exists::<Game>),
                open.run_if(resource_added::<Replay>),
                run.run_if(resource_exists::<Playback>).run_if(resource_exists::<Replay>),
            )
                .chain()
                .before(film::PlaybackSystems),
        )
        .add_systems(OnExit(Screen::Replay), |mut commands: Commands| {
            commands.remove_resource::<Replay>();
            commands.remove_resource::<Playback>();
        });
}

/// Insert one to watch it.
#[derive(Resource)]
pub struct Replay {
    pub(super) record: Record,
    /// Where its captions are saved. A lesson's position is saved nowhere.
    path: Option<PathBuf>,
    /// Whether it is the battle in play, which leaving goes back to.
    in_play: bool,
    index: TimelineIndex,
    playing: bool,
    speed: f64,
    directed: bool,
}

impl Replay {
    pub fn new(record: Record, path: PathBuf) -> Self {
        let (index, path) = (TimelineIndex::default(), Some(path));
        Self { record, path, in_play: false, index, playing: true, speed: 1.0, directed: true }
    }

    /// Cuts the battle afresh, and stands after this many events.
    fn recut(&mut self, events: usize) -> Playback {
        let account = Account::of(&self.record);
        let cut = film::director(&account, Dice::Key).replay();
        let seconds = cut.time_of(events);
        self.index = TimelineIndex::of(&account, &cut);
        Playback::new(cut, seconds)
    }

    /// Stands at the caption, so that it is seen as it will be.
    pub(super) fn caption(
        &mut self,
        caption: Caption,
        playback: &mut Playback,
    ) -> Result<(), RecordError> {
        let after = caption.after;
        self.record.caption(caption);
        *playback = self.recut(after);
        playback.seconds = self.index.caption_at(after).unwrap_or(playback.seconds);
        self.path.as_ref().map_or(Ok(()), |path| self.record.save(path))
    }

    /// What is played on from a lesson's position is practice too.
    fn game(&self, played: Match) -> Game {
        if self.path.is_some() { Game::new(played) } else { Game::practice(played) }
    }
}

fn replay_the_game(
    mut commands: Commands,
    mut requests: MessageReader<OpenReplay>,
    game: Res<Game>,
) {
    if requests.read().count() > 0 {
        let replay = Replay::new(game.played.record().clone(), record::autosave_path());
        let path = replay.path.filter(|_| !game.is_practice());
        commands.insert_resource(Replay { in_play: true, path, ..replay });
    }
}

fn open(mut commands: Commands, mut replay: ResMut<Replay>, mut screen: ResMut<NextState<Screen>>) {
    commands.insert_resource(replay.recut(0));
    screen.set(Screen::Replay);
}

fn run(
    mut replay: ResMut<Replay>,
    mut playback: ResMut<Playback>,
    time: Res<Time>,
    mut redraws: MessageWriter<RequestRedraw>,
) {
    if replay.playing {
        redraws.write(RequestRedraw);
        let end = playback.cut().seconds();
        playback.seconds = end.min(playback.seconds + time.delta_secs_f64() * replay.speed);
        replay.playing = playback.seconds < end;
    }
    playback.camerawork = match (replay.directed, replay.playing) {
        (false, _) => Camerawork::Free,
        (true, true) => Camerawork::Exact,
        (true, false) => Camerawork::Gliding,
    };
}
