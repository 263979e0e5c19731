//! The battle being played: it takes orders, lets the computer answer, and saves as it goes.

mod advisor;
pub mod files;
mod habits;
mod plans;

pub use advisor::Advisor;
use bevy::prelude::*;
use plans::Plans;

use crate::{
    app::{
        base::{Notice, Settings},
        scene::{FigureWarning, View},
        stage::{Stage, StageSystems},
    },
    computer::{Player, choice_seed},
    content::{Seat, Side, SubPhase},
    record::{self, Autosaver, Breakdown, Caption, Match, Undo, guarded},
    rules::{Answer, Ask, Battle, Id, Prompt, Topic, Zone},
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Advisor>()
        .init_resource::<Refereeing>()
        .add_message::<Order>()
        .add_message::<GameOpened>()
        .add_message::<OrderCarriedOut>()
        .add_observer(halt)
        .configure_sets(
            Update,
            (GameSystems::Open, GameSystems::Play)
                .chain()
                .before(StageSystems)
                .run_if(resource_exists::<Game>),
        )
        .add_systems(
            Update,
            (
                report_missing_figures,
                (open.run_if(resource_added::<Game>), face_own_army)
                    .chain()
                    .in_set(GameSystems::Open),
                (advisor::listen, answer_unasked, carry_out_order, report_save_failure)
                    .chain()
                    .in_set(GameSystems::Play),
            ),
        );
}

/// The systems that change the battle. The stage follows them.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub enum GameSystems {
    /// Puts a new battle on the stage.
    Open,
    /// Lets the computer answer, and carries out orders.
    Play,
}

/// Another battle has been put on the stage.
#[derive(Message)]
pub struct GameOpened;

/// An answer has been given or withdrawn, so the question has changed.
#[derive(Message)]
pub struct OrderCarriedOut {
    /// A move that has been withdrawn, to be adjusted.
    pub recalled: Option<Answer>,
}

/// Whether the referee has stopped the battle. Nothing is then answered automatically.
#[derive(Resource, Clone, Copy, Default, PartialEq)]
pub struct Refereeing(pub bool);

#[derive(Message, Clone, Debug, PartialEq)]
pub enum Order {
    Answer(Answer),
    /// Each is given as soon as it is allowed, within this step of the turn.
    Several(Vec<Answer>),
    Undo,
    /// Withdraws this unit's move.
    Recall(Id),
}

/// A bug in the rules or in a computer player, which has left the battle as it was.
#[derive(Event)]
pub struct BrokeDown(pub Breakdown);

/// [`begin`] changes it for another.
#[derive(Resource)]
pub struct Game {
    pub played: Match,
    /// A lesson's position has none, so that the last real battle is kept.
    autosaver: Option<Autosaver>,
    /// People take their ready deployment, and are not asked.
    deploys_ready: bool,
    /// After a breakdown people answer the question, since the computer would only repeat it.
    halted: bool,
    /// The question was reached by undoing, so it must be put even if it is a small one.
    undone: bool,
    plans: Plans,
}

impl Game {
    pub fn new(played: Match) -> Self {
        Self::practice(played).saving_to(record::autosave_path())
    }

    pub fn practice(played: Match) -> Self {
        Self {
            played,
            autosaver: None,
            deploys_ready: false,
            halted: false,
            undone: false,
            plans: default(),
        }
    }

    pub fn is_practice(&self) -> bool {
        self.autosaver.is_none()
    }

    fn autosave(&self) {
        if let Some(autosaver) = &self.autosaver {
            autosaver.save(self.played.record().clone());
        }
    }

    pub fn saving_to(self, path: std::path::PathBuf) -> Self {
        Self { autosaver: Some(Autosaver::new(path)), ..self }
    }

    pub fn deploying_ready(self, deploys_ready: bool) -> Self {
        Self { deploys_ready, ..self }
    }

    /// The same battle from the start, with new dice.
    pub fn rematch(&self, changes_sides: bool) -> Self {
        let mut played = Match::start(self.battle().scenario().clone(), rand::random());
        let seats = self.played.record().seats;
        played.seat(if changes_sides { seats.swapped() } else { seats });
        let game = if self.is_practice() { Self::practice(played) } else { Self::new(played) };
        game.deploying_ready(self.deploys_ready)
    }

    pub fn caption(&mut self, caption: Caption) {
        self.played.caption(caption);
        self.autosave();
    }

    pub fn battle(&self) -> &Battle {
        self.played.battle()
    }

    pub fn seat(&self, side: Side) -> Seat {
        self.played.record().seats[side]
    }

    fn player(&self, side: Side) -> Player {
        match self.seat(side) {
            Seat::Taken(player) if !self.halted => player,
            _ => Player::Human,
        }
    }

    /// The question, if it is for a person or the referee has stopped the battle.
    pub fn question(&self, referee: Refereeing) -> Option<&Prompt> {
        self.battle()
            .prompt()
            .filter(|prompt| referee.0 || self.player(prompt.side) == Player::Human)
    }

    pub fn undo_cost(&self, referee: Refereeing) -> Option<Undo> {
        self.played.undo_cost(self.undoers(referee))
    }

    /// The sides whose answers can be withdrawn. The referee may withdraw anybody's.
    fn undoers(&self, referee: Refereeing) -> impl Fn(Side) -> bool + use<> {
        let sides = [Side::Red, Side::Blue, Side::Neutral];
        let undoers = sides.map(|side| referee.0 || self.player(side) == Player::Human);
        move |side| undoers[side as usize]
    }
}

/// Makes this the battle in play.
pub fn begin(commands: &mut Commands, game: Game) {
    // Removed first, so that it counts as added.
    commands.remove_resource::<Game>();
    commands.insert_resource(game);
}

fn open(
    game: Res<Game>,
    mut stage: ResMut<Stage>,
    mut advisor: ResMut<Advisor>,
    mut opened: MessageWriter<GameOpened>,
) {
    *advisor = Advisor::Idle;
    let record = game.played.record();
    if record.answers() == 0 {
        *stage = Stage::after(record.scenario().clone(), []);
        stage.cue(record.events().cloned());
    } else {
        *stage = Stage::after(record.scenario().clone(), record.events());
    }
    game.autosave();
    opened.write(GameOpened);
}

/// Somebody who plays the computer sits behind their own army, once it has a zone.
fn face_own_army(
    game: Res<Game>,
    stage: Res<Stage>,
    mut views: MessageWriter<View>,
    mut taken: Local<Option<View>>,
) {
    let view = match Side::PLAYERS.map(|side| game.player(side) == Player::Human) {
        [true, false] if stage.shown.status.zone(Side::Red) == Zone::North => View::Blue,
        [false, true] if stage.shown.status.zone(Side::Blue) == Zone::North => View::Blue,
        _ => View::Red,
    };
    if taken.replace(view) != Some(view) || game.is_added() {
        views.write(view);
    }
}

/// Answers for a computer player, and makes the small choices that people have asked to skip.
fn answer_unasked(
    mut commands: Commands,
    game: Res<Game>,
    stage: Res<Stage>,
    referee: Res<Refereeing>,
    settings: Res<Settings>,
    mut advisor: ResMut<Advisor>,
    mut orders: MessageWriter<Order>,
) {
    let Some(prompt) = game.battle().prompt().filter(|_| stage.is_idle() && !referee.0) else {
        return;
    };
    let record = game.played.record();
    let deploys_ready =
        game.deploys_ready && game.battle().status().clock.sub_phase == SubPhase::Deployment;
    let answer = match (game.player(prompt.side), &prompt.ask) {
        (Player::Human, _) if game.undone || game.halted => None,
        (Player::Human, _) if game.plans.next(game.battle()).is_some() => {
            orders.write(Order::Several(Vec::new()));
            None
        }
        (Player::Human, Ask::Deploy { .. }) if deploys_ready => Some(Answer::DeployTheRest),
        (Player::Human, Ask::Choose { topic: Topic::Ability, options, .. }) => {
            match guarded(|| habits::answer(game.battle(), options, &settings)) {
                Ok(answer) => answer,
                Err(breakdown) => return commands.trigger(BrokeDown(breakdown)),
            }
        }
        (Player::Human, Ask::Choose { topic, options, .. })
            if (deploys_ready && *topic != Topic::Pray) || settings.skipped.contains(topic) =>
        {
            options.first().cloned()
        }
        (Player::Strong, _) => {
            advisor.seek(&game.played, settings.caution);
            advisor.advice().map(|advice| advice.answer.clone())
        }
        (player, _) => {
            let seed = choice_seed(record.seed(), record.answers());
            match guarded(|| player.choose_with(settings.caution, game.battle(), seed)) {
                Ok(answer) => answer,
                Err(breakdown) => return commands.trigger(BrokeDown(breakdown)),
            }
        }
    };
    orders.write_batch(answer.map(Order::Answer));
}

fn carry_out_order(
    mut commands: Commands,
    mut orders: MessageReader<Order>,
    mut game: ResMut<Game>,
    mut stage: ResMut<Stage>,
    referee: Res<Refereeing>,
    mut notice: ResMut<Notice>,
    mut advisor: ResMut<Advisor>,
) {
    // Any further order was given to a question that the first one closes.
    let Some(order) = orders.read().next().cloned() else { return };
    orders.clear();
    *advisor = Advisor::Idle;
    let (game, mut recalled) = (&mut *game, None);
    let outcome = match &order {
        Order::Answer(answer) => game.played.attempt(|it| it.answer(answer.clone())),
        Order::Several(answers) => {
            game.plans.add(game.played.battle(), answers);
            game.played.attempt(|it| game.plans.carry_out(it))
        }
        Order::Undo => {
            let undoers = game.undoers(*referee);
            game.played.undo(undoers, rand::random());
            Ok(Ok(Vec::new()))
        }
        Order::Recall(unit) => {
            recalled = game.played.recall(*unit);
            if recalled.is_none() {
                let why = "A later move has taken its place, or depends on it. Undo that first.";
                return notice.show("That move must stand", why);
            }
            Ok(Ok(Vec::new()))
        }
    };
    match outcome {
        Ok(Ok(events)) => stage.cue(events),
        Ok(Err(refusal)) => return notice.show("That is not allowed", refusal),
        Err(breakdown) => return commands.trigger(BrokeDown(breakdown)),
    }
    if matches!(order, Order::Undo | Order::Recall(_)) {
        let record = game.played.record();
        (*stage, game.plans) =
            (Stage::after(record.scenario().clone(), record.events()), default());
    }
    game.plans.prune(game.played.battle());
    if order == Order::Undo {
        // Somebody who undoes their way back to deployment wants a say in it.
        game.deploys_ready = false;
    }
    (game.halted, game.undone) = (false, order == Order::Undo);
    game.autosave();
    commands.write_message(OrderCarriedOut { recalled });
}

fn halt(broke: On<BrokeDown>, mut game: If<ResMut<Game>>, mut notice: ResMut<Notice>) {
    game.halted = true;
    let evidence = match game.played.keep_as_evidence(&record::home()) {
        Ok(path) => format!("Please send this file with a bug report:\n{}", path.display()),
        Err(error) => format!("A copy for a bug report could not be kept: {error}"),
    };
    let text = format!(
        "{}\n\nThe battle is as it was before. Give another answer, for the computer if it was \
         its turn, or undo.\n\n{evidence}",
        broke.0
    );
    notice.show("Eightwinds has a bug here", text);
}

/// Said once until a save succeeds, since a full disk would otherwise interrupt every move.
fn report_save_failure(game: Res<Game>, mut notice: ResMut<Notice>, mut said: Local<bool>) {
    let failure = game.autosaver.as_ref().and_then(Autosaver::failure);
    let is_new = !std::mem::replace(&mut *said, failure.is_some());
    if let Some(error) = failure.filter(|_| is_new) {
        notice.show(
            "The battle could not be autosaved",
            format!("{error}\n\nYou can play on, and save it somewhere else."),
        );
    }
}

fn report_missing_figures(mut warnings: MessageReader<FigureWarning>, mut notice: ResMut<Notice>) {
    for warning in warnings.read() {
        notice.add("A figure could not be read", &warning.0);
    }
}
