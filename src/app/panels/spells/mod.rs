//! A wizard's spells: in brief on the card, in full in the book, and as they are generated.

mod book;
mod generation;

use bevy_egui::egui::{FontId, RichText, TextFormat, Ui, text::LayoutJob};
pub use book::book;
pub use generation::generation;

use crate::{
    app::{
        base::theme::{self, BRASS, FADED, GOOD, PARCHMENT, SMALL},
        input::InputState,
    },
    content::{Range, Spell, SpellKind, Tier, Wind, words::count},
    rules::{Aim, Battle, Formula, Id, Table, Wizard, magic, rule},
};

fn terms(table: &Table, spell: &Spell, number: u8, tier: &Tier) -> String {
    let range = match tier.range {
        Range::Caster => "self".to_owned(),
        Range::Combat => "combat".to_owned(),
        Range::Inches(inches) => format!("{inches}\""),
        Range::Around(inches) => format!("all within {inches}\""),
        Range::WholeTable => "whole table".to_owned(),
    };
    let name = if spell.has_one_tier() { String::new() } else { format!("Tier {number} · ") };
    format!("{name}{} · {range}", table.scenario.terms.magic.price(tier.value))
}

/// The tiers at which a wizard has a spell.
fn tiers(ui: &mut Ui, table: &Table, wizard: Id, spell: &Spell) {
    let numbers = magic::tiers(table, wizard, spell).into_iter();
    for (number, tier) in numbers.filter_map(|it| Some((it, spell.tier(it)?))) {
        ui.label(RichText::new(terms(table, spell, number, tier)).size(SMALL).color(BRASS));
        ui.label(RichText::new(&tier.text).size(SMALL));
    }
}

/// Some winds, each in its colour, after a few words.
fn winds_named(lead: &str, winds: &[Wind]) -> LayoutJob {
    let style = |colour| TextFormat::simple(FontId::proportional(SMALL), colour);
    let mut job = LayoutJob::single_section(lead.to_owned(), style(FADED));
    for wind in winds {
        job.append(&format!(" {wind}"), 0.0, style(theme::wind(*wind)));
    }
    job
}

/// Why a spell cannot be cast now, if it cannot.
fn why_not_castable(
    table: &Table,
    wizard: &Wizard,
    spell: &Spell,
    asking: Option<&Battle>,
    input: &InputState,
) -> Option<String> {
    if input.casts().iter().any(|cast| cast.wizard == wizard.id && cast.spell == spell.id) {
        return None;
    }
    let prompt = asking
        .and_then(Battle::prompt)
        .filter(|it| table.any_unit(wizard.id).is_some_and(|unit| unit.player == it.side));
    let Some((occasion, unit)) = prompt.and_then(|it| it.ask.occasion()).zip(table.unit(wizard.id))
    else {
        return Some(timing(spell.kind).to_owned());
    };
    let tier = magic::tiers(table, wizard.id, spell).pop().unwrap_or(1);
    if let Err(refusal) = magic::check_spell(table, wizard.id, &spell.id, tier, occasion) {
        return Some(refusal.reason.into_owned());
    }
    let friendly = matches!(spell.kind, SpellKind::Enchantment | SpellKind::Conveyance);
    let nearest =
        Table::nearest(unit, table.bodies().filter(|it| it.is_enemy_of(unit) != friendly));
    let why = nearest
        .filter(|_| !matches!(spell.kind, SpellKind::Formulation | SpellKind::Counterspell))
        .and_then(|target| {
            let cast = Formula { spell: spell.id.clone(), tier, aspect: 0 }
                .cast(wizard.id, Aim::Unit(target.id));
            Some(format!(
                "No target. {}: {}",
                target.name,
                magic::check(table, &cast, occasion).err()?.reason.to_lowercase()
            ))
        });
    why.or(Some("It has nothing to be cast at now".to_owned()))
}

fn timing(kind: SpellKind) -> &'static str {
    match kind {
        SpellKind::Enchantment | SpellKind::Hex => "It is cast in Conjuration",
        SpellKind::Conveyance => "It is cast in Remaining Moves",
        SpellKind::MagicMissile | SpellKind::Formulation => "It is cast in the Shooting phase",
        SpellKind::Assailment => "It is cast in combat",
        SpellKind::Counterspell => "It answers an enemy spell",
    }
}

/// A wizard's level and points, with the points from each nexus apart.
fn powers(ui: &mut Ui, table: &Table, wizard: &Wizard) {
    super::magic_status::standing(ui, table, wizard);
    if !table.magic().channels() {
        return;
    }
    let points = count(wizard.points, "Channelling Point");
    theme::explained(ui.label(RichText::new(points).size(SMALL + 0.5)), &rule::WIND_CHANNEL);
    for well in wizard.wells.iter().filter(|well| well.points > 0) {
        ui.label(winds_named(&format!("+{} from {}, for", well.points, well.name), &well.winds));
    }
}

fn title(table: &Table, wizard: &Wizard) -> String {
    match table.scenario.lores.get(&wizard.lore).filter(|_| wizard.level > 0) {
        Some(lore) => format!("Level {} · {}", wizard.level, lore.name),
        None => "Bound spells".to_owned(),
    }
}

/// Returns whether the book was asked for.
pub fn in_brief(
    ui: &mut Ui,
    table: &Table,
    wizard: &Wizard,
    asking: Option<&Battle>,
    input: &InputState,
) -> bool {
    theme::section(ui, &title(table, wizard));
    powers(ui, table, wizard);
    for spell in magic::repertoire(table, wizard.id) {
        ui.label(RichText::new(&spell.name).color(PARCHMENT))
            .on_hover_ui(|ui| tiers(ui, table, wizard.id, spell));
        ui.add_space(-3.0);
        ui.label(
            why_not_castable(table, wizard, spell, asking, input)
                .map_or(theme::faded("It can be cast now").color(GOOD), theme::faded),
        );
    }
    theme::button(ui, "Open the spell book").clicked()
}
