//! The battle being played: it takes orders, lets the computer answer, and saves as it goes.

use bevy::prelude::*;

use super::{
    Screen,
    counsel::{self, Counsel},
    hand::Hand,
    panels::{Notice, Settings},
    scene::{FigureWarning, View},
    stage::Stage,
};
use crate::{
    computer::{Player, choice_seed},
    content::{Side, SubPhase},
    record::{self, Autosaver, Breakdown, Caption, Match, Undo, guarded},
    rules::{Answer, Ask, Battle, Prompt, Zone},
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, report_missing_figures).add_observer(halt);
    app.init_resource::<Counsel>().add_message::<Order>().add_systems(
        Update,
        (
            open.run_if(resource_added::<Game>),
            take_a_seat,
            (counsel::listen, answer_unasked, obey, report_save_failure)
                .chain()
                .run_if(in_state(Screen::Battle)),
        )
            .chain()
            .run_if(resource_exists::<Game>)
            .in_set(Playing),
    );
}

/// The systems that change the battle. The stage follows them.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub struct Playing;

#[derive(Message, Clone, Debug, PartialEq)]
pub enum Order {
    Answer(Answer),
    Undo,
}

/// A bug in the rules or in a computer player, which has left the battle as it was.
#[derive(Event)]
pub struct BrokeDown(pub Breakdown);

/// Remove it and insert another to change battles.
#[derive(Resource)]
pub struct Game {
    pub played: Match,
    /// A lesson's position has none, so that the last real battle is kept.
    autosaver: Option<Autosaver>,
    /// People take their ready deployment, and are not asked.
    deploys_ready: bool,
    /// After a breakdown people answer the question, since the computer would only repeat it.
    halted: bool,
}

/// Who makes a side's choices.
#[derive(Clone, Copy, Debug, PartialEq, strum::Display)]
pub enum Seat {
    #[strum(to_string = "{0}")]
    Taken(Player),
    /// The daemons, played by both players together.
    #[strum(to_string = "both")]
    Shared,
}

impl Game {
    pub fn new(played: Match) -> Self {
        Self::practice(played).saving_to(record::autosave_path())
    }

    pub fn practice(played: Match) -> Self {
        Self { played, autosaver: None, deploys_ready: false, halted: false }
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
        let mut seats = self.played.record().seats.clone();
        seats.swap(0, usize::from(changes_sides));
        played.seat(seats);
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
        match &self.played.record().seats[side as usize] {
            seat if *seat == Seat::Shared.to_string() => Seat::Shared,
            seat => Seat::Taken(seat.parse().unwrap_or_default()),
        }
    }

    fn player(&self, side: Side) -> Player {
        match self.seat(side) {
            Seat::Taken(player) if !self.halted => player,
            _ => Player::Human,
        }
    }

    /// The question, if it is for a person or the referee has stopped the battle.
    pub fn asking(&self, hand: &Hand) -> Option<&Prompt> {
        self.battle()
            .prompt()
            .filter(|prompt| hand.is_refereeing() || self.player(prompt.side) == Player::Human)
    }

    pub fn undo_cost(&self, hand: &Hand) -> Option<Undo> {
        self.played.undo_cost(self.undoers(hand))
    }

    /// The sides whose answers can be withdrawn. The referee may withdraw anybody's.
    fn undoers(&self, hand: &Hand) -> impl Fn(Side) -> bool + use<> {
        let sides = [Side::Red, Side::Blue, Side::Neutral];
        let undoers = sides.map(|side| hand.is_refereeing() || self.player(side) == Player::Human);
        move |side| undoers[side as usize]
    }
}

fn open(
    game: Res<Game>,
    mut stage: ResMut<Stage>,
    mut hand: ResMut<Hand>,
    mut screen: ResMut<NextState<Screen>>,
    mut counsel: ResMut<Counsel>,
) {
    *counsel = Counsel::Unsought;
    let record = game.played.record();
    if record.answers() == 0 {
        *stage = Stage::after(record.scenario().clone(), []);
        stage.cue(record.events().cloned());
    } else {
        *stage = Stage::after(record.scenario().clone(), record.events());
    }
    *hand = Hand::default();
    game.autosave();
    // Leaving the battle screen, even for itself, would put the battle away.
    NextState::set_if_neq(&mut screen, Screen::Battle);
}

/// Somebody who plays the computer sits behind their own army, once it has a zone.
fn take_a_seat(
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
    hand: Res<Hand>,
    settings: Res<Settings>,
    mut counsel: ResMut<Counsel>,
    mut orders: MessageWriter<Order>,
) {
    let Some(prompt) = game.battle().prompt().filter(|_| stage.is_idle() && !hand.is_refereeing())
    else {
        return;
    };
    let record = game.played.record();
    let deploys_ready =
        game.deploys_ready && game.battle().status().clock.sub_phase == SubPhase::Deployment;
    let answer = match (game.player(prompt.side), &prompt.ask) {
        (Player::Human, _) if hand.undone || game.halted => None,
        (Player::Human, Ask::Deploy { .. }) if deploys_ready => Some(Answer::DeployTheRest),
        (Player::Human, Ask::Choose { topic, options, .. })
            if deploys_ready || settings.skipped.contains(topic) =>
        {
            options.first().cloned()
        }
        (Player::Strong, _) => {
            counsel.seek(&game.played, settings.caution);
            counsel.advice().map(|advice| advice.answer.clone())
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

fn obey(
    mut commands: Commands,
    mut orders: MessageReader<Order>,
    mut game: ResMut<Game>,
    mut stage: ResMut<Stage>,
    mut hand: ResMut<Hand>,
    mut notice: ResMut<Notice>,
    mut counsel: ResMut<Counsel>,
) {
    // Any further order was given to a question that the first one closes.
    let Some(order) = orders.read().next().cloned() else { return };
    orders.clear();
    *counsel = Counsel::Unsought;
    match &order {
        Order::Answer(answer) => match game.played.attempt(|it| it.answer(answer.clone())) {
            Ok(Ok(events)) => stage.cue(events),
            Ok(Err(refusal)) => return notice.show("That is not allowed", refusal),
            Err(breakdown) => return commands.trigger(BrokeDown(breakdown)),
        },
        Order::Undo => {
            let undoers = game.undoers(&hand);
            game.played.undo(undoers, rand::random());
            let record = game.played.record();
            *stage = Stage::after(record.scenario().clone(), record.events());
        }
    }
    if order == Order::Undo {
        // Somebody who undoes their way back to deployment wants a say in it.
        game.deploys_ready = false;
    }
    game.halted = false;
    hand.let_go(order == Order::Undo);
    game.autosave();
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
