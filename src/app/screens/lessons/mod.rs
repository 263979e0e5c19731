//! Lessons in the window: the list, the lesson on the table, and tips for trying it.

mod contents;
mod practice;
mod screen;

use bevy::{prelude::*, window::RequestRedraw};

use super::{
    Screen,
    film::{self, Camerawork, Playback},
    lesson_links::LessonList,
    messages::OpenLesson,
};
use crate::{
    app::{
        base::{Homebrew, Notice},
        game::{self, Game},
        stage,
    },
    computer::Player,
    lesson::{self, GUIDE, Lesson},
    record::Record,
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<LessonList>()
        .add_plugins((screen::plugin, practice::plugin))
        .add_systems(
            Update,
            (
                reload.run_if(resource_changed::<Homebrew>),
                open,
                run.run_if(in_state(Screen::Lessons)).run_if(resource_exists::<Playback>),
            )
                .chain()
                .before(film::PlaybackSystems),
        )
        .add_systems(OnExit(Screen::Lessons), |mut commands: Commands| {
            commands.remove_resource::<Playback>()
        })
        .add_systems(OnEnter(Screen::Menu), close);
}

/// The open lesson. It stays while its position is being tried.
#[derive(Resource)]
struct CurrentLesson {
    request: OpenLesson,
    lesson: Lesson,
    /// It plays to its end, and waits.
    scene: usize,
    directed: bool,
    /// The battle that was left to come here.
    left: Option<Record>,
}

/// Follows the homebrew, so that a spell can be watched as it is written.
fn reload(
    homebrew: Res<Homebrew>,
    current: Option<Res<CurrentLesson>>,
    screen: Res<State<Screen>>,
    mut lessons: ResMut<LessonList>,
    mut requests: MessageWriter<OpenLesson>,
) -> Result {
    lessons.0 = lesson::list(&homebrew)?;
    let shown = current.filter(|_| **screen == Screen::Lessons);
    requests.write_batch(shown.map(|current| current.request.clone()));
    Ok(())
}

fn open(
    mut commands: Commands,
    mut requests: MessageReader<OpenLesson>,
    homebrew: Res<Homebrew>,
    current: Option<Res<CurrentLesson>>,
    game: Option<Res<Game>>,
    mut notice: ResMut<Notice>,
    mut screen: ResMut<NextState<Screen>>,
) {
    let Some(mut request) = requests.read().last().cloned() else { return };
    let lesson = match lesson::open(&homebrew, &request.name, request.variant) {
        Ok(lesson) => lesson,
        Err(error) => return notice.show("The lesson cannot be shown", error),
    };
    let in_play = game.filter(|game| !game.is_practice()).map(|it| it.played.record().clone());
    let left = in_play.or_else(|| current?.left.clone());
    let is_tried = std::mem::take(&mut request.is_tried);
    let current = CurrentLesson { request, lesson, scene: 0, directed: true, left };
    if is_tried {
        current.practise(&mut commands);
    } else {
        commands.insert_resource(Playback::new(cut(&current.lesson), 0.0));
        NextState::set_if_neq(&mut screen, Screen::Lessons);
    }
    commands.insert_resource(current);
}

pub fn cut(lesson: &Lesson) -> crate::report::film::Cut {
    lesson.cut(|table, event| stage::seconds(table, event).into())
}

fn close(mut commands: Commands) {
    commands.remove_resource::<CurrentLesson>();
}

fn run(
    current: Res<CurrentLesson>,
    mut playback: ResMut<Playback>,
    time: Res<Time>,
    mut redraws: MessageWriter<RequestRedraw>,
) {
    let seconds = current.seconds(&playback);
    // Otherwise the window would go idle during a pause in the scene.
    redraws.write_batch((playback.seconds < seconds.end).then_some(RequestRedraw));
    playback.seconds = (playback.seconds + time.delta_secs_f64()).clamp(seconds.start, seconds.end);
    playback.camerawork = if current.directed { Camerawork::Gliding } else { Camerawork::Free };
}

impl CurrentLesson {
    /// The part of the cut that its scene fills.
    fn seconds(&self, playback: &Playback) -> std::ops::Range<f64> {
        /// The instant at which two shots meet shows the earlier.
        const AFTER_THE_JOIN: f64 = 1e-3;
        let seconds = playback.cut().shots().nth(self.scene).map(|(seconds, _)| seconds);
        seconds.map_or(0.0..0.0, |seconds| seconds.start + AFTER_THE_JOIN..seconds.end)
    }

    /// Hands over the position. The learner plays both sides, except in the guided battle.
    fn practise(&self, commands: &mut Commands) {
        let mut played = self.lesson.practice(rand::random());
        let blue = if self.lesson.listing.id == GUIDE { Player::Quick } else { Player::Human };
        played.seat([Player::Human, blue, Player::Quick].into());
        hand_over(commands, Game::practice(played));
    }
}

/// The playback goes at once, or it would play a last frame onto the battle's stage.
fn hand_over(commands: &mut Commands, game: Game) {
    commands.remove_resource::<Playback>();
    game::begin(commands, game);
}
