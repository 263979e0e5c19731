//! The bottom bar: who decides, what, and with what chances.

use bevy_egui::egui::{
    Align, Color32, FontId, Key, Label, Layout, Margin, RichText, Stroke, Ui, vec2,
};

use super::{controls, keys, settings::offer_to_skip};
use crate::{
    app::{
        base::{
            Settings,
            theme::{self, BAD, BODY, BRASS, LARGE, icon},
        },
        game::{Game, Order},
        input::{InputState, Offer},
        stage::Stage,
    },
    content::{Seat, words::clipped},
    record::Undo,
    rules::{Answer, Ask, Battle, Id, Topic, rule, setup::Site},
};

pub const HEIGHT: f32 = 102.0;
pub const MARGIN: Margin = Margin { left: 10, right: 10, top: 5, bottom: 2 };
/// A generous width for a letter on a button, to tell whether a row of them will fit.
const LETTER: f32 = 6.6;
/// A reminder's text may run to pages, which are on its unit's card.
const LONGEST_QUESTION: usize = 260;

pub fn show(
    ui: &mut Ui,
    game: &Game,
    stage: &Stage,
    input: &mut InputState,
    settings: &mut Settings,
) -> Option<Order> {
    if let Some(prompt) = input.question(game).filter(|_| stage.is_idle()) {
        let recallable = input.selected.filter(|&unit| game.played.may_recall(unit));
        let past = Past { undo_cost: input.undo_cost(game), recallable };
        return ask(ui, game.battle(), input, settings, game.seat(prompt.side), past);
    }
    if let Some(entry) = stage.chronicle.entries.last() {
        let headline = entry
            .side
            .map_or(RichText::new(&entry.headline), |side| theme::side_text(side, &entry.headline));
        ui.add(Label::new(headline.size(LARGE)).truncate());
    }
    if stage.is_reviewing() {
        ui.label(theme::faded("This turn is being shown again. Press Space to come back."));
        return None;
    }
    if game.battle().prompt().is_some() || !stage.is_idle() {
        ui.label(theme::faded(
            "Click the table to skip ahead, or press Space to skip to the next decision.",
        ));
        return None;
    }
    ui.label(theme::faded(
        "The battle is over. The menu shows the result again, and saves the battle.",
    ));
    undo(ui, input.undo_cost(game))
}

/// What can be withdrawn.
#[derive(Default)]
pub(super) struct Past {
    undo_cost: Option<Undo>,
    /// The selected unit, if its move can be.
    recallable: Option<Id>,
}

pub(super) fn ask(
    ui: &mut Ui,
    battle: &Battle,
    input: &mut InputState,
    settings: &mut Settings,
    seat: Seat,
    past: Past,
) -> Option<Order> {
    let prompt = battle.prompt()?;
    let (colour, who, question, rule) = if input.is_refereeing() {
        let who = RichText::new(format!("{} Referee:", icon::GAVEL)).color(BRASS);
        (BRASS, who, "the battle waits", rule::GAME_REFEREE)
    } else {
        let together = if seat == Seat::Shared { ", played by both" } else { "" };
        let who = theme::side_text(prompt.side, format!("{}{together}:", theme::name(prompt.side)));
        (theme::colour(prompt.side), who, &prompt.question[..], prompt.rule.clone())
    };
    let bar = ui.max_rect() + MARGIN;
    ui.painter().rect_filled(bar, 0, colour.gamma_multiply(0.1));
    ui.painter().hline(bar.x_range(), bar.top() + 1.5, Stroke::new(3.0, colour));
    ui.spacing_mut().item_spacing.y = 1.0;
    ui.horizontal_wrapped(|ui| {
        ui.label(who.size(LARGE));
        ui.label(RichText::new(clipped(question, LONGEST_QUESTION)).size(LARGE));
        theme::explained(ui.label(RichText::new(icon::INFO).color(BRASS)), &rule);
        match prompt.ask {
            Ask::Choose { topic: Topic::Ability, .. } if !input.is_refereeing() => {
                controls::abilities::terms(ui, battle, input, settings)
            }
            Ask::Choose { topic, .. } if !input.is_refereeing() => {
                offer_to_skip(ui, settings, topic)
            }
            _ => terms(ui, battle, input),
        }
    });
    let hint = controls::hint(battle, input);
    ui.label(if input.charge().is_some() {
        RichText::new(hint).size(theme::SMALL)
    } else {
        theme::faded(hint)
    });
    input.considered = None;
    let row = |ui: &mut Ui| {
        let (answers, others) = answers(battle, input, ui.available_width());
        let joint = joint_button(ui, battle, input, colour);
        let answer = buttons(ui, battle, input, answers, colour);
        let amendment = amend(ui, battle, input, past.recallable);
        if !input.is_refereeing() {
            controls::abilities::apply_as_referee(ui, &prompt.ask, input);
        } else if theme::action(ui, None, "Back to the battle", "G").clicked() {
            input.toggle_refereeing();
        }
        let undone = undo(ui, past.undo_cost);
        let other = ui.with_layout(Layout::top_down(Align::Min), |ui| match others {
            [] => controls::show(ui, battle, input),
            _ if others.iter().any(|option| option.gambit().is_some()) => {
                controls::gambits::show(ui, battle, input, others);
                None
            }
            _ if input.invocations(battle).next().is_some() => {
                controls::abilities::modes_and_targets(ui, battle, input);
                None
            }
            _ => many_options(ui, battle, input, others),
        });
        answer.or(other.inner).map(Order::Answer).or(joint).or(amendment).or(undone)
    };
    ui.allocate_ui_with_layout(
        vec2(ui.available_width(), 53.0),
        Layout::right_to_left(Align::Center),
        row,
    )
    .inner
}

/// The price of the draft, or why it is not allowed.
fn terms(ui: &mut Ui, battle: &Battle, input: &InputState) {
    let appraisal = input.draft.as_ref().map(|draft| input.appraise(battle, draft));
    let (text, colour, rule) = match appraisal.as_ref().map(|it| (&it.verdict, &it.offer)) {
        Some((Ok(()), offer)) => (offer.terms.clone(), BRASS, None),
        Some((Err(refusal), _)) => {
            (format!("{} {}", icon::PROHIBIT, refusal.reason), BAD, Some(&refusal.rule))
        }
        None => match controls::groups::terms(battle, input) {
            Some(Ok(terms)) => (terms, BRASS, None),
            Some(Err(fault)) => (format!("{} {fault}", icon::PROHIBIT), BAD, None),
            None => return,
        },
    };
    // It stands over the button that it prices, if the line has room.
    let width =
        ui.painter().layout_no_wrap(text.clone(), FontId::proportional(BODY), colour).size().x;
    ui.add_space((ui.available_size_before_wrap().x - width - 2.0).max(0.0));
    let label = ui.label(RichText::new(text).color(colour));
    if let Some(rule) = rule {
        theme::explained(label, rule);
    }
}

type Keyed = (Answer, Option<Key>);

/// The answers that get a large button, from right to left, and any options that will not fit.
fn answers<'a>(battle: &'a Battle, input: &InputState, width: f32) -> (Vec<Keyed>, &'a [Answer]) {
    let draft = input.draft.clone().map(|it| (it, Some(Key::Enter)));
    match battle.prompt().map(|prompt| &prompt.ask) {
        _ if input.is_refereeing() || input.arrangement.is_some() => (Vec::from_iter(draft), &[]),
        Some(Ask::Reform { .. }) if draft.is_none() => {
            (vec![(Answer::Done, Some(Key::Enter))], &[])
        }
        Some(Ask::Choose { topic: Topic::Spells, .. }) => {
            (vec![(Answer::Done, Some(Key::Enter))], &[])
        }
        Some(Ask::Choose { options, topic, .. }) => {
            let usual = input.draft.as_ref().or(options.first());
            let keyed =
                options.iter().map(|it| (it.clone(), (Some(it) == usual).then_some(Key::Enter)));
            let offers = options.iter().map(|it| Offer::of(battle, it));
            let letters: usize =
                offers.map(|it| (it.label.len() + 8).max(it.terms.len() + 4)).sum();
            // Gambits and abilities that do not fit are drafted, so declining keeps its own button.
            let drafted =
                *topic == Topic::Ability || options.iter().any(|option| option.gambit().is_some());
            let is_large = |(it, key): &Keyed| key.is_some() || (drafted && *it == Answer::Done);
            let has_controls = matches!(topic, Topic::Dice | Topic::Boost);
            match letters as f32 * LETTER < width - 160.0 && !has_controls {
                true => (keyed.collect(), &[]),
                false => (keyed.filter(is_large).collect(), options),
            }
        }
        _ => {
            let finishing = [Answer::Done, Answer::DeployTheRest]
                .into_iter()
                .filter(|it| battle.check(it).is_ok());
            (draft.into_iter().chain(finishing.map(|it| (it, Some(Key::F)))).collect(), &[])
        }
    }
}

fn buttons(
    ui: &mut Ui,
    battle: &Battle,
    input: &mut InputState,
    answers: Vec<Keyed>,
    colour: Color32,
) -> Option<Answer> {
    let choosing = !input.is_refereeing()
        && battle.prompt().is_some_and(|it| matches!(it.ask, Ask::Choose { .. }));
    let mut given = None;
    for (answer, key) in answers {
        let appraisal = input.appraise(battle, &answer);
        let (offer, legal) = (&appraisal.offer, appraisal.verdict.is_ok());
        let terms = Some(&offer.terms[..]).filter(|terms| choosing && !terms.is_empty());
        let print: Vec<_> = terms.into_iter().chain(key.map(Key::name)).collect();
        let fill = (key == Some(Key::Enter)).then_some(colour);
        let button = ui
            .add_enabled_ui(legal, |ui| theme::action(ui, fill, &offer.label, &print.join(" · ")))
            .inner;
        // F ends every step, even where the button shows Enter.
        let finish = (answer == Answer::Done && !choosing).then_some(Key::F);
        let keyed = || key.into_iter().chain(finish).any(|key| keys::pressed(ui.ctx(), key));
        if button.clicked() || (legal && keyed()) {
            given = Some(answer);
        } else if button.hovered() {
            input.considered = Some(answer);
        }
    }
    given
}

/// Gives the orders of a line, or of a whole deployment.
fn joint_button(
    ui: &mut Ui,
    battle: &Battle,
    input: &InputState,
    colour: Color32,
) -> Option<Order> {
    let order = input.joint_order(battle)?;
    let label = match &input.line {
        Some(line) if line.moves.iter().any(|it| it.2.marches) => "March the line",
        Some(_) => "Move the line",
        None => "Deploy so",
    };
    let legal = input.arrangement.as_ref().is_none_or(|it| it.faults(battle).is_empty());
    let button =
        ui.add_enabled_ui(legal, |ui| theme::action(ui, Some(colour), label, "Enter")).inner;
    (button.clicked() || (legal && keys::pressed(ui.ctx(), Key::Enter))).then_some(order)
}

/// Offers to force a refused order, to withdraw a move, or to draw the army up all at once.
fn amend(
    ui: &mut Ui,
    battle: &Battle,
    input: &mut InputState,
    recallable: Option<Id>,
) -> Option<Order> {
    let is_deploying = matches!(battle.prompt()?.ask, Ask::Deploy { site: Site::Zone, .. });
    let pressed = |ui: &mut Ui, label, key: Key| {
        theme::action(ui, None, label, key.name()).clicked() || keys::pressed(ui.ctx(), key)
    };
    if input.is_refereeing() {
        None
    } else if input.arrangement.is_some() {
        if theme::action(ui, None, "Unit by unit", "Esc").clicked() {
            input.clear();
        }
        None
    } else if is_deploying {
        pressed(ui, "Arrange the army", Key::H).then(|| input.arrange(battle)).and(None)
    } else if let Some(waiver) = input.appraisal().and_then(|it| it.waiver.clone()) {
        let order = Order::Several([waiver].into_iter().chain(input.draft.clone()).collect());
        let button = theme::action(ui, None, "Force it", "As referee");
        theme::explained(button, &rule::GAME_REFEREE).clicked().then_some(order)
    } else {
        recallable.filter(|_| pressed(ui, "Adjust its move", Key::Backspace)).map(Order::Recall)
    }
}

fn many_options(
    ui: &mut Ui,
    battle: &Battle,
    input: &mut InputState,
    options: &[Answer],
) -> Option<Answer> {
    let mut given = None;
    theme::wrapping_row(ui, |ui| {
        for option in options {
            let offer = Offer::of(battle, option);
            let chip = theme::chip(ui, input.draft.as_ref() == Some(option), &offer.label);
            if chip.clicked() {
                given = Some(option.clone());
            } else if chip.hovered() {
                input.considered = Some(option.clone());
            }
            if !offer.terms.is_empty() {
                chip.on_hover_text(offer.terms);
            }
        }
    });
    given
}

fn undo(ui: &mut Ui, cost: Option<Undo>) -> Option<Order> {
    let button = match cost? {
        Undo::Free => theme::action(ui, None, "Undo", "Ctrl+Z"),
        Undo::TakeBack => theme::action(ui, None, "Take back", "Ctrl+Z")
            .on_hover_text("Dice have been rolled since. The log will record the take-back, and the dice will change."),
    };
    button.clicked().then_some(Order::Undo)
}
