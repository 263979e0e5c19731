//! What the systems other than the Winds keep track of: pools, counts, and what a caster is.

use bevy_egui::egui::{RichText, Ui};

use crate::{
    app::base::theme::{self, BRASS, SMALL, icon},
    content::{MagicSystem, RuleId, Side, Wind},
    rules::{
        Count, Id, Modifier, Table, Wizard,
        magic::{course, curse, miracles::Rank, pool::Edition, rating},
    },
};

fn line(ui: &mut Ui, text: impl Into<String>, rule: &RuleId) {
    theme::explained(ui.label(RichText::new(text).size(SMALL + 0.5)), rule);
}

/// Each side's pool, for the top bar. With no pools, the system's name.
pub fn pools(ui: &mut Ui, table: &Table) {
    let (magic, clock) = (table.scenario.terms.magic, table.status.clock);
    let has_pools = !matches!(magic, MagicSystem::Rating | MagicSystem::Curse);
    if !has_pools || clock.turn == 0 {
        theme::explained(ui.label(RichText::new(magic.name()).color(BRASS)), &magic.rule());
        return;
    }
    for side in Side::PLAYERS {
        let dice = table.pool(side);
        let (text, rule) = match (Edition::of(magic), side == clock.side) {
            (Some(_), true) => (format!("{dice} power"), RuleId::new("POOL-TURN")),
            (Some(_), false) => (format!("{dice} dispel"), RuleId::new("POOL-TURN")),
            (_, true) if magic == MagicSystem::Miracles => {
                (format!("{dice} mana dice"), RuleId::new("MIR-CHANNEL"))
            }
            (_, false) if magic == MagicSystem::Book => {
                (format!("{dice} fated dispel"), RuleId::new("MAGIC-FATED"))
            }
            _ => continue,
        };
        let text = RichText::new(format!("{} {text}", icon::DICE_FIVE)).color(theme::ink(side));
        theme::explained(ui.label(text), &rule);
    }
}

/// All that is counted for a unit or a lasting effect.
pub fn counts(ui: &mut Ui, table: &Table, of: Id) {
    let counts: Vec<_> = table.counts(of).collect();
    if counts.is_empty() {
        return;
    }
    ui.horizontal_wrapped(|ui| {
        for (count, value) in counts {
            let text = match count {
                Count::Prayers => "Has prayed".to_owned(),
                _ if count.is_a_state() => count.to_string(),
                _ => format!("{count} {value}"),
            };
            let tag = theme::tag(ui, RichText::new(text).size(SMALL).color(BRASS));
            theme::explained(tag, &count.rule());
        }
    });
}

/// What a wizard is under this system, and the spell that they hold.
pub fn standing(ui: &mut Ui, table: &Table, wizard: &Wizard) {
    let (magic, id) = (table.scenario.terms.magic, wizard.id);
    let calling = if table.caster(id).divine { "Divine" } else { "Arcane" };
    match (magic, Rank::of(table, id), table.any_unit(id)) {
        (MagicSystem::Miracles, Some(rank @ Rank { name, will, skill, .. }), _) => {
            let text = format!("{name} · Will {will} · Skill {skill} · Reach {}\"", rank.reach());
            line(ui, text, &RuleId::new("MIR-RANK"));
        }
        (MagicSystem::Rating, Some(_), _) => studies(ui, table, id, calling),
        (MagicSystem::Curse, Some(_), Some(unit)) => {
            let bonus = Modifier::sum(&curse::modifiers(table, unit));
            line(ui, format!("{calling} · casts on {}D10{bonus:+}", wizard.level), &magic.rule());
        }
        _ => {}
    }
    if let Some(text) = holding(table, id) {
        theme::explained(
            ui.label(RichText::new(text).size(SMALL + 0.5).color(BRASS)),
            &magic.rule(),
        );
    }
}

fn studies(ui: &mut Ui, table: &Table, id: Id, calling: &str) {
    let Some(study) = rating::study(table, id) else { return };
    let rating = rating::magic_rating(&study);
    line(ui, format!("{calling} · Magic Rating {rating}"), &RuleId::new("RATE-MR"));
    if let Some([colour, order, lore]) = study.colour.and_then(Wind::college) {
        let text = format!("{order} order: the {colour} wind of {lore}");
        line(ui, text, &RuleId::new("RATE-COLOUR"));
    }
    if let Some(language) = &study.language {
        line(ui, format!("Chants in {language}"), &RuleId::new("RATE-LANGUAGE"));
    }
}

/// The spell that a wizard is carrying over to a later turn, in words.
pub fn holding(table: &Table, wizard: Id) -> Option<String> {
    let (cast, casting) = table.held(wizard).map(|held| (&held.cast, held.casting))?;
    let title = course::title(table, &cast.spell, wizard, &cast.aim);
    Some(match table.scenario.terms.magic {
        MagicSystem::Miracles => {
            format!("Weaving {title}: {} of {}", casting.thrown.total, casting.value)
        }
        _ => format!("Praying for {title}"),
    })
}
