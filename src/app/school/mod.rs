//! Lessons in the window: the list, the lesson on the table, and a coach for trying it.

mod coach;
mod contents;
mod screen;

use std::sync::Arc;

use bevy::{prelude::*, window::RequestRedraw};
use bevy_egui::{EguiContexts, EguiPrimaryContextPass, egui};

use super::{
    Screen,
    film::{self, Camerawork, Projector},
    game::Game,
    homebrew::Homebrew,
    panels::{Layer, Notice, files, theme},
    stage,
};
use crate::{
    computer::Player,
    content::RuleId,
    lesson::{self, GUIDE, Lesson, Listing, Variant},
    record::Record,
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Syllabus>()
        .add_message::<Enrol>()
        .add_plugins((screen::plugin, coach::plugin))
        .add_systems(
            Update,
            (
                revise.run_if(resource_changed::<Homebrew>),
                enrol,
                run.run_if(in_state(Screen::Lessons)).run_if(resource_exists::<Projector>),
            )
                .chain()
                .before(film::Projecting),
        )
        .add_systems(EguiPrimaryContextPass, take_requests.in_set(Layer::Theme))
        .add_systems(OnExit(Screen::Lessons), |mut commands: Commands| {
            commands.remove_resource::<Projector>()
        })
        .add_systems(OnEnter(Screen::Menu), dismiss);
}

/// Puts a lesson on the table.
#[derive(Message, Clone)]
pub struct Enrol {
    /// A lesson's id, or its file.
    pub name: String,
    pub variant: Variant,
}

impl Enrol {
    pub fn new(name: &str) -> Self {
        Self { name: name.to_owned(), variant: Variant::default() }
    }
}

#[derive(Resource, Clone, Default, Deref)]
struct Syllabus(Arc<[Listing]>);

/// The open lesson. It stays while its position is being tried.
#[derive(Resource)]
struct Class {
    enrolled: Enrol,
    lesson: Lesson,
    /// It plays to its end, and waits.
    scene: usize,
    directed: bool,
    /// The battle that was left to come here.
    left: Option<Record>,
}

/// "Show me" was clicked, for the lesson with this id.
#[derive(Clone, Default)]
struct Request(String);

/// A button for the lesson that shows a rule, if there is one. Returns whether it was clicked.
pub fn show_me(ui: &mut egui::Ui, rule: &RuleId) -> bool {
    let syllabus: Syllabus = ui.data(|data| data.get_temp(egui::Id::NULL)).unwrap_or_default();
    let Some(listing) = lesson::showing(&syllabus, rule) else { return false };
    let clicked = theme::button(ui, "Show me").on_hover_text(&listing.title).clicked();
    if clicked {
        ui.data_mut(|data| data.insert_temp(egui::Id::NULL, Request(listing.id.clone())));
    }
    clicked
}

fn take_requests(
    mut contexts: EguiContexts,
    syllabus: Res<Syllabus>,
    screen: Res<State<Screen>>,
    mut enrolments: MessageWriter<Enrol>,
) -> Result {
    // Any other screen may hold work that leaving it would lose.
    let offered = matches!(**screen, Screen::Menu | Screen::Battle | Screen::Lessons);
    let request = contexts.ctx_mut()?.data_mut(|data| {
        data.insert_temp(egui::Id::NULL, if offered { syllabus.clone() } else { default() });
        data.remove_temp::<Request>(egui::Id::NULL)
    });
    enrolments.write_batch(request.map(|Request(id)| Enrol::new(&id)));
    Ok(())
}

/// Follows the homebrew, so that a spell can be watched as it is written.
fn revise(
    homebrew: Res<Homebrew>,
    class: Option<Res<Class>>,
    screen: Res<State<Screen>>,
    mut syllabus: ResMut<Syllabus>,
    mut enrolments: MessageWriter<Enrol>,
) -> Result {
    syllabus.0 = lesson::list(&homebrew)?.into();
    let open = class.filter(|_| **screen == Screen::Lessons);
    enrolments.write_batch(open.map(|class| class.enrolled.clone()));
    Ok(())
}

fn enrol(
    mut commands: Commands,
    mut enrolments: MessageReader<Enrol>,
    homebrew: Res<Homebrew>,
    (class, game): (Option<Res<Class>>, Option<Res<Game>>),
    (mut notice, mut screen): (ResMut<Notice>, ResMut<NextState<Screen>>),
) {
    let Some(enrolled) = enrolments.read().last().cloned() else { return };
    let lesson = match lesson::open(&homebrew, &enrolled.name, enrolled.variant) {
        Ok(lesson) => lesson,
        Err(error) => return notice.show("The lesson cannot be shown", error),
    };
    let in_play = game.filter(|game| !game.is_practice()).map(|it| it.played.record().clone());
    let left = in_play.or_else(|| class?.left.clone());
    commands.insert_resource(Projector::new(cut(&lesson), 0.0));
    commands.insert_resource(Class { enrolled, lesson, scene: 0, directed: true, left });
    NextState::set_if_neq(&mut screen, Screen::Lessons);
}

pub fn cut(lesson: &Lesson) -> crate::report::film::Cut {
    lesson.cut(|table, event| stage::seconds(table, event).into())
}

fn dismiss(mut commands: Commands) {
    commands.remove_resource::<Class>();
}

fn run(
    class: Res<Class>,
    mut projector: ResMut<Projector>,
    time: Res<Time>,
    mut redraws: MessageWriter<RequestRedraw>,
) {
    let seconds = class.seconds(&projector);
    // The window would take a pause in the scene for its end.
    redraws.write_batch((projector.seconds < seconds.end).then_some(RequestRedraw));
    projector.seconds =
        (projector.seconds + time.delta_secs_f64()).clamp(seconds.start, seconds.end);
    projector.camerawork = if class.directed { Camerawork::Gliding } else { Camerawork::Free };
}

impl Class {
    /// The part of the cut that its scene fills.
    fn seconds(&self, projector: &Projector) -> std::ops::Range<f64> {
        /// The instant at which two shots meet shows the earlier.
        const AFTER_THE_JOIN: f64 = 1e-3;
        let seconds = projector.cut().shots().nth(self.scene).map(|(seconds, _)| seconds);
        seconds.map_or(0.0..0.0, |seconds| seconds.start + AFTER_THE_JOIN..seconds.end)
    }

    /// Hands over the position. The learner plays both sides, except in the guided battle.
    fn practise(&self, commands: &mut Commands) {
        let mut played = self.lesson.practice(rand::random());
        let blue = if self.lesson.listing.id == GUIDE { Player::Quick } else { Player::Human };
        played.seat([Player::Human, blue, Player::Quick].map(|player| player.to_string()));
        hand_over(commands, Game::practice(played));
    }
}

/// The projector goes at once, or it would play a last frame onto the battle's stage.
fn hand_over(commands: &mut Commands, game: Game) {
    commands.remove_resource::<Projector>();
    files::begin(commands, game);
}
