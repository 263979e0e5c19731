//! The controls for gambits: dice to pick from a pool, boosts to switch
//! on, and longer lists of choices. Each makes a draft, which shows its chances.

use bevy_egui::egui::Ui;
use strum::IntoEnumIterator;

use super::theme::{self, icon};
use crate::{
    app::input::{InputState, Offer},
    rules::{Answer, Ask, Battle, Boost, Gambit, Topic},
};

pub fn show(ui: &mut Ui, battle: &Battle, input: &mut InputState, options: &[Answer]) {
    let Some(&Ask::Choose { topic, .. }) = battle.prompt().map(|prompt| &prompt.ask) else {
        return;
    };
    theme::wrapping_row(ui, |ui| match topic {
        Topic::Dice => dice(ui, battle, input, options),
        Topic::Boost => boosts(ui, battle, input, options),
        _ => list(ui, battle, input, options),
    });
}

/// Each die shows the chance with that many, and a click takes it and all before it.
fn dice(ui: &mut Ui, battle: &Battle, input: &mut InputState, options: &[Answer]) {
    let number = |answer: &Answer| answer.gambit()?.dice();
    let taken = input.draft.as_ref().and_then(number);
    ui.spacing_mut().item_spacing.x = 3.0;
    for (option, dice) in options.iter().filter_map(|it| Some((it, number(it)?))) {
        let offer = Offer::of(battle, option);
        let label = format!("{} {dice} · {}", icon::DICE_FIVE, offer.brief);
        if theme::chip(ui, Some(dice) <= taken, &label).on_hover_text(offer.terms).clicked() {
            input.draft = Some(option.clone());
        }
    }
}

fn boosts_of(answer: &Answer) -> Option<&[Boost]> {
    if let Gambit::Boost { boosts, .. } = answer.gambit()? { Some(boosts) } else { None }
}

/// A click leads to the legal set of boosts that is nearest to the one wished for.
fn boosts(ui: &mut Ui, battle: &Battle, input: &mut InputState, options: &[Answer]) {
    let chosen = input.draft.as_ref().and_then(boosts_of).unwrap_or_default().to_vec();
    for boost in Boost::iter() {
        let is_on = chosen.contains(&boost);
        let sets = options.iter().filter_map(|it| Some((it, boosts_of(it)?)));
        let switched =
            sets.filter(|(_, set)| set.contains(&boost) != is_on).min_by_key(|(_, set)| {
                Boost::iter().filter(|it| set.contains(it) != chosen.contains(it)).count()
            });
        let chip =
            ui.add_enabled_ui(switched.is_some(), |ui| theme::chip(ui, is_on, &boost.to_string()));
        let priced = chip.inner.on_hover_ui(|ui| {
            if let Some(offer) = switched.map(|(option, _)| Offer::of(battle, option)) {
                ui.label(format!("{}: {}", offer.label, offer.terms));
            }
        });
        if theme::explained(priced, &boost.rule()).clicked() {
            input.draft = switched.map(|(option, _)| option.clone());
        }
    }
}

fn list(ui: &mut Ui, battle: &Battle, input: &mut InputState, options: &[Answer]) {
    for option in options.iter().filter(|option| option.gambit().is_some()) {
        let Offer { label, terms, brief, .. } = Offer::of(battle, option);
        let label = if brief.is_empty() { label } else { format!("{label} · {brief}") };
        if theme::chip(ui, input.draft.as_ref() == Some(option), &label)
            .on_hover_text(terms)
            .clicked()
        {
            input.draft = Some(option.clone());
        }
    }
}
