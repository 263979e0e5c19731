//! Lasting effects, each with its source and its end.

use bevy_egui::egui::{RichText, Ui};

use super::theme::{self, BRASS, SMALL, icon};
use crate::{
    content::Until,
    report::story,
    rules::{Answer, Battle, Bearers, Count, Lasting, Table, Unit, rule},
};

/// Shown as the origin of an effect that comes from a system's own rules.
const LASTS: &str = "It lasts";

/// Those on a unit and the spell that it maintains; with no unit, all of them.
pub fn show(
    ui: &mut Ui,
    table: &Table,
    unit: Option<&Unit>,
    asking: Option<&Battle>,
) -> Option<Answer> {
    let borne: Vec<_> =
        unit.into_iter().flat_map(|unit| table.effects_on(unit)).map(|it| it.id).collect();
    let concerns = |effect: &&Lasting| {
        unit.is_none_or(|unit| {
            borne.contains(&effect.id)
                || (effect.until == Until::RemainsInPlay && effect.source.wizard == unit.id)
        })
    };
    let mut released = None;
    for (nth, effect) in table.lastings.iter().filter(concerns).enumerate() {
        if nth == 0 {
            theme::section(ui, "At work");
        }
        at_work(ui, table, effect, borne.contains(&effect.id));
        let release = Answer::Release(effect.id);
        let label = if effect.source.is_an_ability() { "End it" } else { "Release the spell" };
        if asking.is_some_and(|battle| battle.check(&release).is_ok())
            && theme::button(ui, label).clicked()
        {
            released = Some(release);
        }
    }
    released
}

/// `on_its_bearer` says that the unit whose card this is bears it, so need not be named.
pub fn at_work(ui: &mut Ui, table: &Table, effect: &Lasting, on_its_bearer: bool) {
    let source = &effect.source;
    let (mark, colour) = match source.is_an_ability() {
        true => (icon::LIGHTNING, BRASS),
        false => (icon::SPARKLE, theme::wind(source.wind)),
    };
    let (name, terms) =
        (RichText::new(format!("{mark} {}", source.name)).color(colour), story::terms(effect));
    theme::explained(ui.label(name), &source.rule);
    if on_its_bearer && !terms.is_empty() && source.rule != rule::GAME_REFEREE {
        ui.label(RichText::new(terms).size(SMALL));
    }
    let centre = if source.is_an_ability() { table.name(source.wizard) } else { "the wizard" };
    let bearers = match &effect.on {
        Bearers::Units(units) if !on_its_bearer => {
            units.first().map(|&id| format!("On {}. ", table.name(id)))
        }
        Bearers::Everyone => Some("On the whole table. ".to_owned()),
        Bearers::Around(inches) => Some(format!("Within {inches}\" of {centre}. ")),
        Bearers::Units(_) | Bearers::Ground => None,
    };
    let origin = match source.casting {
        _ if source.rule == rule::GAME_REFEREE => "By the referee".to_owned(),
        _ if source.is_an_ability() => format!("Used by {}", table.name(source.wizard)),
        Some(casting) => {
            let tier = table.scenario.tier_named(&source.rule, casting.tier);
            let at = tier.map(|it| format!(" at {it}")).unwrap_or_default();
            format!("Cast by {}{at}", table.name(source.wizard))
        }
        None => table.magic().origin_words(table, source).unwrap_or_else(|| LASTS.to_owned()),
    };
    let (bearers, joint) = (bearers.unwrap_or_default(), if origin == LASTS { "" } else { ";" });
    let counted = table.count(effect.id, Count::TurnsLeft) > 0;
    let end = if counted { "until its turns run out".to_owned() } else { story::duration(effect) };
    ui.label(theme::faded(format!("{bearers}{origin}{joint} {end}.")));
    super::super::magic_status::counts(ui, table, effect.id);
}
