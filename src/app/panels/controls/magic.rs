//! The controls for channelling, casting and moving a template. Each choice shows its chances.

use bevy_egui::egui::Ui;

use super::{
    alternative,
    theme::{self, icon},
};
use crate::{
    app::input::{InputState, Offer, percent, price_of},
    odds,
    rules::{Answer, Battle, Cast, Id, magic},
};

pub fn amounts(ui: &mut Ui, battle: &Battle, input: &mut InputState, wizard: Id) {
    ui.label(theme::faded("Points, and the risk of a miscast"));
    for amount in 0..=battle.status().winds {
        let answer = Answer::Channel { wizard, amount };
        if battle.check(&answer).is_ok() {
            alternative(
                ui,
                battle,
                input,
                &format!("{amount} · {}", Offer::of(battle, &answer).brief),
                answer,
            );
        }
    }
}

/// Each wizard that can cast, and the spells of the one who is selected.
pub fn spells(ui: &mut Ui, battle: &Battle, input: &mut InputState) {
    let (table, Some(ask)) = (battle.table(), battle.prompt().map(|prompt| &prompt.ask)) else {
        return;
    };
    for &wizard in ask.wizards().iter().filter(|_| ask.occasion().is_some()) {
        let mut spells: Vec<_> = input
            .casts()
            .iter()
            .filter(|it| it.wizard == wizard)
            .filter_map(|it| table.scenario.spell(&it.spell))
            .collect();
        spells.dedup_by_key(|spell| &spell.id);
        let name = format!("{} {}", icon::SPARKLE, table.name(wizard));
        if ui.cursor().left() > ui.max_rect().left() {
            ui.separator();
        }
        // Everything would not fit, so only the selected wizard's spells are laid out.
        if ask.wizards().len() > 2 && input.selected != Some(wizard) && !spells.is_empty() {
            if theme::tool(ui, false, &name, table.name(wizard)).clicked() {
                input.ready_spell(battle, wizard, |_| true);
            }
        } else {
            ui.label(theme::faded(name));
            for spell in spells {
                let chosen =
                    input.cast().is_some_and(|it| it.wizard == wizard && it.spell == spell.id);
                if theme::chip(ui, chosen, &spell.name).clicked() {
                    input.ready_spell(battle, wizard, |cast| cast.spell == spell.id);
                }
            }
        }
        if battle.check(&Answer::ReadScroll(wizard)).is_ok() {
            alternative(ui, battle, input, "Read the scroll", Answer::ReadScroll(wizard));
        }
    }
}

/// The tier, the aspect, and the points to spend.
pub fn tier_and_points(ui: &mut Ui, battle: &Battle, input: &mut InputState, cast: &Cast) {
    let (table, Some(spell)) = (battle.table(), battle.scenario().spell(&cast.spell)) else {
        return;
    };
    let tiers = magic::tiers(&table, cast.wizard, spell).into_iter();
    for (tier, terms) in tiers.filter_map(|it| Some((it, spell.tier(it)?))) {
        let wanted = |it: &Cast| {
            it.wizard == cast.wizard
                && it.spell == cast.spell
                && (it.tier, it.aspect) == (tier, cast.aspect)
        };
        let tried = Cast { tier, ..cast.clone() };
        let name = if spell.has_one_tier() { String::new() } else { format!("Tier {tier} · ") };
        let chance = percent(odds::cast(&table, &tried).success);
        let label = format!("{name}{} · {chance}", price_of(&table, &tried).unwrap_or_default());
        let chip = ui
            .add_enabled_ui(input.casts().iter().any(wanted), |ui| {
                theme::chip(ui, tier == cast.tier, &label)
            })
            .inner;
        if chip
            .on_hover_text(&terms.text)
            .on_disabled_hover_text("It cannot be cast at this tier now")
            .clicked()
        {
            input.ready_spell(battle, cast.wizard, wanted);
        }
    }
    let held = input.spendable(battle);
    if held > 0 {
        ui.separator();
        let by = theme::stepper(
            ui,
            &format!("Spend {} of {held}", cast.points),
            ["Spend fewer", "Spend more"],
        );
        if by != 0 {
            input.draft = Some(Answer::Cast(Cast {
                points: cast.points.saturating_add_signed(by).min(held),
                ..cast.clone()
            }));
        }
    }
    for (aspect, nth) in spell.aspects.iter().zip(0..) {
        if nth == 0 {
            ui.separator();
        }
        if theme::chip(ui, nth == cast.aspect, &aspect.name).on_hover_text(&aspect.text).clicked() {
            input.ready_spell(battle, cast.wizard, |it| {
                it.spell == cast.spell && (it.tier, it.aspect) == (cast.tier, nth)
            });
        }
    }
}

pub fn slide_or_reshape(ui: &mut Ui, battle: &Battle, input: &mut InputState, effect: Id) {
    let reshaping = matches!(input.draft, Some(Answer::Reshape(_)));
    if theme::chip(ui, !reshaping, "Move it").clicked() {
        input.draft = None;
    }
    if theme::chip(ui, reshaping, "Reshape it instead").clicked() {
        input.draft = battle.table().template(effect).map(|it| Answer::Reshape(it.form.clone()));
    }
}
