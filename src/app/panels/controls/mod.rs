//! The two rows of the decision bar that shape a draft: who acts above, and how below.

pub(super) mod abilities;
mod charges;
pub(super) mod gambits;
pub(super) mod groups;
mod hints;
mod magic;
mod moves;

use bevy_egui::egui::{TextEdit, Ui};
pub use hints::hint;

use crate::{
    app::{
        base::theme,
        input::{InputState, Offer, Shot},
    },
    content::RuleId,
    rules::{Answer, Ask, Battle, Id, shooting::Fire},
};

/// More units than this are offered in a list.
const MOST_CHIPS: usize = 8;

/// Returns an answer that needs no confirming.
pub fn show(ui: &mut Ui, battle: &Battle, input: &mut InputState) -> Option<Answer> {
    let ask = &battle.prompt()?.ask;
    if input.is_refereeing() {
        theme::wrapping_row(ui, |ui| moves::frontage(ui, battle, input));
        return None;
    }
    if input.arrangement.is_some() || !input.group.is_empty() {
        theme::wrapping_row(ui, |ui| groups::show(ui, battle, input));
        return None;
    }
    theme::wrapping_row(ui, |ui| {
        match ask {
            Ask::Move { .. } => moves::unit_and_characters(ui, battle, input),
            Ask::Channel { wizards } => pick(ui, battle, input, wizards),
            Ask::Describe { .. } => describe(ui, input),
            Ask::Slide { effect, .. } => magic::slide_or_reshape(ui, battle, input, *effect),
            Ask::Deploy { units, .. } | Ask::Charge { units } | Ask::Shoot { units, .. } => {
                pick(ui, battle, input, units)
            }
            _ => {}
        }
        magic::spells(ui, battle, input);
    });
    theme::wrapping_row(ui, |ui| {
        match (ask, input.draft.clone()) {
            (_, Some(Answer::Cast(cast))) if ask.occasion().is_some() => {
                magic::tier_and_points(ui, battle, input, &cast)
            }
            (_, Some(Answer::Channel { wizard, .. })) => magic::amounts(ui, battle, input, wizard),
            (Ask::Deploy { .. }, _) => return moves::deployment(ui, battle, input),
            (Ask::Shoot { .. }, _) => shots(ui, battle, input),
            (Ask::Charge { .. }, _) => charges::show(ui, battle, input),
            (Ask::Move { .. }, None) if input.selected.is_none() => groups::show(ui, battle, input),
            _ if ask.pace().is_some() => moves::manoeuvres(ui, battle, input),
            _ => {}
        }
        None
    })
}

fn pick(ui: &mut Ui, battle: &Battle, input: &mut InputState, units: &[Id]) {
    let table = battle.table();
    if units.len() > MOST_CHIPS {
        let held = input.selected.filter(|id| units.contains(id));
        let shown = held.map_or(format!("{} units", units.len()), |id| table.name(id).to_owned());
        let names = units.iter().map(|&id| (table.name(id).to_owned(), id));
        let list =
            ui.allocate_ui([200.0, 26.0].into(), |ui| theme::list(ui, "Unit", &shown, names));
        list.inner.into_iter().for_each(|id| input.select(battle, id));
        if theme::button(ui, "Next").on_hover_text("N").clicked() {
            input.select_next(battle);
        }
        return;
    }
    for &id in units {
        if theme::chip(ui, input.selected == Some(id) && input.cast().is_none(), table.name(id))
            .clicked()
        {
            input.select(battle, id);
        }
    }
}

/// A chip that drafts an answer, or is greyed and says why it cannot.
fn alternative(ui: &mut Ui, battle: &Battle, input: &mut InputState, label: &str, answer: Answer) {
    let (chosen, verdict) = (input.draft.as_ref() == Some(&answer), battle.check(&answer));
    let chip = ui.add_enabled_ui(verdict.is_ok(), |ui| theme::chip(ui, chosen, label)).inner;
    let chip = match verdict {
        Ok(()) => chip.on_hover_ui(|ui| drop(ui.label(Offer::of(battle, &answer).terms))),
        Err(refusal) => chip.on_disabled_hover_text(refusal.reason),
    };
    if chip.clicked() {
        input.draft = Some(answer);
    }
}

fn shots(ui: &mut Ui, battle: &Battle, input: &mut InputState) {
    let table = battle.table();
    let shooter = input.selected.filter(|_| input.shot.is_some()).and_then(|id| table.unit(id));
    let Some(shots) = shooter.map(|unit| Shot::all(&table, unit)).filter(|shots| shots.len() > 1)
    else {
        return;
    };
    for shot in shots {
        let (label, rule) = match shot {
            Shot::AtUnit(Fire::Aimed | Fire::Reaction) => ("Aimed", "SHOOT-HIT"),
            Shot::AtUnit(Fire::Rapid | Fire::RapidReaction) => ("Multiple Shots", "SR-MULTI-SHOT"),
            Shot::AtUnit(Fire::Grapeshot) => ("Grapeshot", "WM-CANNON"),
            Shot::AtUnit(Fire::Indirect) => ("Indirect fire", "WM-STONE"),
            Shot::Ball => ("Cannonball", "WM-CANNON"),
            Shot::Column => ("Column of fire", "WM-FIRE-THROWER"),
            Shot::Breath => ("Breath", "SR-BREATH"),
        };
        if theme::explained(theme::chip(ui, input.shot == Some(shot), label), &RuleId::new(rule))
            .clicked()
        {
            input.set_shot(shot);
        }
    }
}

fn describe(ui: &mut Ui, input: &mut InputState) {
    let mut text =
        if let Some(Answer::Describe(text)) = &input.draft { text.clone() } else { String::new() };
    let field = TextEdit::singleline(&mut text)
        .hint_text("What happens?")
        .char_limit(300)
        .desired_width(640.0);
    if theme::field(ui, "What happens", field).changed() {
        input.draft = Some(Answer::Describe(text));
    }
}
