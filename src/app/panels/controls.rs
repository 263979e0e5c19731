//! The part of the decision bar that shapes a draft: who acts, how, and with how much.

use bevy_egui::egui::Ui;

use super::theme::{self, BRASS, icon};
use crate::{
    app::hand::{Hand, Nudge, Offer},
    content::Special,
    rules::{
        Answer, Ask, Battle, Cast, Id, Leg, charge,
        magic::{self, winds},
        movement, shooting,
    },
};

/// What to do next, or why the selected unit cannot act.
pub fn hint(battle: &Battle, hand: &Hand) -> String {
    let (table, Some(prompt)) = (battle.table(), battle.prompt()) else { return String::new() };
    let unit =
        hand.selected.and_then(|id| table.unit(id)).filter(|unit| unit.player == prompt.side);
    let acts = hand.selected.is_some_and(|id| prompt.ask.units().contains(&id));
    if let Some(Answer::Cast(cast)) = &hand.draft {
        let text = table
            .scenario
            .spell(&cast.spell)
            .and_then(|it| it.tier(cast.tier))
            .map_or("", |tier| &tier.text);
        let how = match prompt.ask {
            Ask::Counter { .. } => "",
            _ if hand.holds_a_line(battle) => {
                "Click to place it; the arrow keys turn it and change its length."
            }
            _ => "Click a target.",
        };
        return format!("{how} {text}").trim().to_owned();
    }
    let unable = unit.filter(|_| !acts).and_then(|unit| {
        let (check, otherwise) = match prompt.ask {
            Ask::Charge { .. } => (
                charge::check_may_charge(unit),
                "It has declared its charge, or has no target in sight and reach",
            ),
            Ask::Move { .. } => (movement::check_may_move(&table, unit), ""),
            Ask::Shoot { .. } => (
                shooting::check_may_shoot(&table, unit, shooting::Fire::Aimed).map(drop),
                "It has no target in sight and range",
            ),
            _ => return None,
        };
        Some(format!(
            "{}: {}.",
            unit.name,
            check.map_or_else(|it| it.reason.into_owned(), |()| otherwise.to_owned())
        ))
    });
    let hint = match &prompt.ask {
        Ask::Choose { .. } => "",
        Ask::Deploy { .. } => {
            "Click or drag in your zone to place it; the arrow keys turn it. Click a regiment to put a character in it."
        }
        Ask::Channel { .. } => {
            "Pass a Leadership test to gain the points, which add to casting rolls this turn. Fail, and the more you named, the likelier a miscast."
        }
        Ask::Conjure { .. } | Ask::Assail { .. } | Ask::Counter { .. } => "Pick a spell.",
        Ask::Charge { .. } if acts => {
            "Click an enemy to charge. Reactions and dice follow once all charges are declared."
        }
        Ask::Shoot { .. } if acts => "Click a target.",
        Ask::Charge { .. } | Ask::Shoot { .. } => "Click a marked unit, and then its target.",
        Ask::Reform { .. } => {
            "Drag a corner handle or use the arrow keys to turn it, and change its width here."
        }
        Ask::Move { .. } | Ask::MoveAgain { .. } if acts => {
            "Drag the ghost, or click where it should go. Corner handles wheel it; the arrow keys nudge it."
        }
        Ask::Move { .. } | Ask::MoveAgain { .. } => "Drag a marked unit to where it should go.",
        Ask::Slide { .. } => "Click on the table to choose its direction.",
    };
    unable.unwrap_or_else(|| hint.to_owned())
}

pub fn show(ui: &mut Ui, battle: &Battle, hand: &mut Hand) {
    let (table, Some(prompt)) = (battle.table(), battle.prompt()) else { return };
    match (&prompt.ask, hand.draft.clone()) {
        (Ask::Channel { wizards }, draft) => {
            pick(ui, battle, hand, wizards);
            if let Some(Answer::Channel { wizard, .. }) = draft {
                ui.separator();
                for amount in 1..=table.status.winds {
                    let answer = Answer::Channel { wizard, amount };
                    let label = format!("{amount} point{}", if amount == 1 { "" } else { "s" });
                    alternative(
                        ui,
                        hand,
                        &label,
                        &format!("{} miscast", Offer::of(battle, &answer).brief),
                        answer,
                    );
                }
            }
        }
        (Ask::Deploy { units }, _) => {
            manoeuvres(ui, battle, hand);
            pick(ui, battle, hand, units);
        }
        (Ask::Slide { effect, .. }, draft) => {
            let reshaping = matches!(draft, Some(Answer::Reshape(_)));
            if theme::chip(ui, reshaping, "Reshape instead").clicked() {
                hand.draft = table
                    .template(*effect)
                    .filter(|_| !reshaping)
                    .map(|it| Answer::Reshape(it.form));
            }
        }
        (ask, Some(Answer::Cast(cast))) => {
            effort(ui, battle, hand, &cast);
            ui.separator();
            spells(ui, battle, hand, ask.wizards());
        }
        (ask, draft) => {
            if hand.ghost(battle).is_some() {
                manoeuvres(ui, battle, hand);
            } else if ask.pace().is_none() {
                pick(ui, battle, hand, ask.units());
            }
            if let Some(Answer::Shoot { unit, target, rapid }) = draft {
                let rules = table
                    .unit(unit)
                    .and_then(|it| it.profile.missile)
                    .map_or(&[][..], |it| it.rules());
                if rules.iter().any(|it| matches!(it, Special::MultipleShots(_)))
                    && theme::chip(ui, rapid, "Multiple Shots").clicked()
                {
                    hand.draft = Some(Answer::Shoot { unit, target, rapid: !rapid });
                }
            }
            spells(ui, battle, hand, ask.wizards());
        }
    }
}

fn alternative(ui: &mut Ui, hand: &mut Hand, label: &str, small_print: &str, answer: Answer) {
    let chosen = hand.draft.as_ref() == Some(&answer);
    if theme::action(ui, chosen.then_some(BRASS), label, small_print).clicked() {
        hand.draft = Some(answer);
    }
}

fn pick(ui: &mut Ui, battle: &Battle, hand: &mut Hand, units: &[Id]) {
    for &id in units {
        if theme::chip(ui, hand.selected == Some(id), battle.table().name(id)).clicked() {
            hand.select(battle, id);
        }
    }
}

fn manoeuvres(ui: &mut Ui, battle: &Battle, hand: &mut Hand) {
    let Some(ghost) = hand.ghost(battle).filter(|ghost| !ghost.unit.profile.character) else {
        return;
    };
    let mut tools = vec![
        (Nudge::Files(-1), icon::MINUS, "One file fewer"),
        (Nudge::Files(1), icon::PLUS, "One file more"),
    ];
    ui.label(format!("{} wide", ghost.files));
    let deploying = matches!(hand.draft, Some(Answer::Deploy { .. }));
    if !deploying {
        tools.push((Nudge::Turn(-1), icon::ARROW_BEND_UP_LEFT, "Turn left"));
        tools.push((Nudge::Turn(2), icon::ARROW_U_DOWN_LEFT, "Turn about"));
        tools.push((Nudge::Turn(1), icon::ARROW_BEND_UP_RIGHT, "Turn right"));
    }
    for (nudge, icon, name) in tools {
        if theme::tool(ui, false, icon, name).clicked() {
            hand.nudge(battle, nudge);
        }
    }
    let reforming = matches!(&hand.draft, Some(Answer::Move { legs, .. }) if matches!(legs[..], [Leg::Reform { .. }]));
    if !deploying && theme::chip(ui, reforming, "Reform instead").clicked() {
        if reforming { hand.draft = None } else { hand.nudge(battle, Nudge::Reform) }
    }
    ui.separator();
}

fn spells(ui: &mut Ui, battle: &Battle, hand: &mut Hand, wizards: &[Id]) {
    let table = battle.table();
    let Some(occasion) = battle.prompt().and_then(|prompt| prompt.ask.occasion()) else { return };
    for wizard in wizards.iter().filter_map(|&id| table.wizard(id)) {
        let castable: Vec<_> =
            magic::casts(&table, wizard.id, occasion).map(|cast| cast.spell).collect();
        for spell in wizard
            .spells
            .iter()
            .filter(|it| castable.contains(it))
            .filter_map(|it| table.scenario.spell(it))
        {
            let chosen = matches!(&hand.draft, Some(Answer::Cast(it)) if it.wizard == wizard.id && it.spell == spell.id);
            let caster = format!("{} {}", icon::SPARKLE, table.name(wizard.id));
            if theme::action(ui, chosen.then_some(BRASS), &spell.name, &caster).clicked() {
                hand.ready_spell(battle, wizard.id, Some((&spell.id, None)));
            }
        }
    }
}

/// The tier, and the points to spend.
fn effort(ui: &mut Ui, battle: &Battle, hand: &mut Hand, cast: &Cast) {
    let table = battle.table();
    let Some(occasion) = battle.prompt().and_then(|prompt| prompt.ask.occasion()) else { return };
    for tier in winds::tiers(table.scenario.terms.era) {
        let odds = Offer::of(battle, &Answer::Cast(Cast { tier, ..cast.clone() })).brief;
        let possible = magic::casts(&table, cast.wizard, occasion)
            .any(|it| it.spell == cast.spell && it.tier == tier);
        let fill = (tier == cast.tier).then_some(BRASS);
        let button = ui
            .add_enabled_ui(possible, |ui| theme::action(ui, fill, &format!("Tier {tier}"), &odds))
            .inner;
        if button.on_disabled_hover_text("It has no legal target at this tier").clicked() {
            hand.ready_spell(battle, cast.wizard, Some((&cast.spell, Some(tier))));
        }
    }
    let held = table.wizard(cast.wizard).map_or(0, |wizard| wizard.points);
    if held > 0 {
        ui.label(format!("Spend {} of {held}", cast.points));
        let steps = [
            (cast.points.saturating_sub(1), icon::MINUS, "Spend fewer"),
            (held.min(cast.points + 1), icon::PLUS, "Spend more"),
        ];
        for (points, icon, name) in steps {
            if theme::tool(ui, false, icon, name).clicked() {
                hand.draft = Some(Answer::Cast(Cast { points, ..cast.clone() }));
            }
        }
    }
}
