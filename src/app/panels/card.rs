//! The card of the selected unit, or with none, both armies at a glance.

use bevy_egui::egui::{Align, Grid, Layout, RichText, ScrollArea, Ui};
use strum::IntoEnumIterator;

use super::{
    spells,
    theme::{self, BAD, BRASS, FADED, GOOD, LARGE, PARCHMENT, SMALL, icon},
};
use crate::{
    app::{game::Order, hand::Hand},
    content::{Armour, Formation, Moment, Officer, RuleId, Side, Stat, Stats, Until},
    rules::{Answer, Battle, Deed, Id, Table, Unit, Whereabouts},
};

pub fn show(ui: &mut Ui, table: &Table, asking: Option<&Battle>, hand: &mut Hand) -> Option<Order> {
    let (mut picked, mut order) = (None, None);
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        match hand.selected.or(hand.hovered).and_then(|id| table.any_unit(id)) {
            Some(unit) => {
                picked = card(ui, table, unit);
                order = effects(ui, table, unit, asking);
                if let Some(wizard) = table.wizard(unit.id) {
                    spells::book(ui, table, wizard, asking);
                }
            }
            None => picked = armies(ui, table),
        }
    });
    match (picked, asking) {
        (Some(id), Some(battle)) => hand.select(battle, id),
        (picked, _) => hand.selected = picked.or(hand.selected),
    }
    order
}

fn armies(ui: &mut Ui, table: &Table) -> Option<Id> {
    let mut picked = None;
    ui.spacing_mut().item_spacing.y = 0.0;
    ui.spacing_mut().button_padding.y = 2.0;
    ui.spacing_mut().interact_size.y = 22.0;
    for (side, force) in
        Side::PLAYERS.into_iter().filter_map(|side| Some((side, table.scenario.force(side)?)))
    {
        ui.label(theme::flying(side, &force.name));
        ui.add_space(4.0);
        for unit in table.units.iter().filter(|unit| unit.army == side) {
            ui.horizontal(|ui| {
                let name = RichText::new(&*unit.name);
                if ui
                    .selectable_label(
                        false,
                        if unit.is_gone() { name.strikethrough().color(FADED) } else { name },
                    )
                    .clicked()
                {
                    picked = Some(unit.id);
                }
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    ui.label(theme::faded(strength(table, unit)))
                });
            });
        }
        ui.add_space(theme::GAP * 2.0);
    }
    picked
}

fn strength(table: &Table, unit: &Unit) -> String {
    match unit.mustered {
        _ if unit.is_gone() => icon::SKULL.to_owned(),
        1 => format!("{} {}/{}", icon::HEART, table.wounds_left(unit), table.stat(unit, Stat::W)),
        mustered => format!("{}/{mustered}", unit.models),
    }
}

fn line(ui: &mut Ui, text: impl Into<RichText>, rule: &'static str) {
    theme::explained(ui.label(text.into().size(SMALL + 0.5)), &RuleId::new(rule));
}

/// Returns a character or a unit that was clicked.
fn card(ui: &mut Ui, table: &Table, unit: &Unit) -> Option<Id> {
    let profile = &unit.profile;
    ui.label(theme::flying(unit.side, &unit.name).size(LARGE));
    line(
        ui,
        theme::faded(format!(
            "{} · {} · {} points",
            profile.troop,
            strength(table, unit),
            unit.points
        )),
        "TYPE-TABLE",
    );
    let states = [
        (unit.is_gone(), "Lost", "GAME-VP"),
        (
            unit.whereabouts == Whereabouts::InReserve,
            "Off the table; it returns next turn",
            "MOVE-RESERVE",
        ),
        (unit.fleeing && !unit.is_gone(), "Fleeing", "FLEE-MOVE"),
        (table.body(unit).is_engaged(), "In combat", "COMBAT-WHO"),
        (
            unit.is_on_table() && !profile.character && table.is_disrupted(unit),
            "Disrupted",
            "FORM-DISRUPT",
        ),
        (unit.deeds.has(Deed::Marched), "Marched", "MOVE-MARCH"),
    ];
    for (_, state, rule) in states.into_iter().filter(|state| state.0) {
        line(ui, RichText::new(state).color(BAD), rule);
    }
    theme::inset().inner_margin(5).show(ui, |ui| profile_table(ui, table, unit));
    if !profile.character {
        let rule =
            if profile.formation == Formation::OpenOrder { "FORM-OPEN" } else { "FORM-CLOSE" };
        line(
            ui,
            format!(
                "{}, {} wide · rank bonus +{}",
                profile.formation,
                unit.frontage(),
                table.rank_bonus(unit)
            ),
            rule,
        );
    }

    theme::section(ui, "Equipment");
    for weapon in
        profile.weapons.iter().copied().chain(profile.weapons.is_empty().then(Default::default))
    {
        line(ui, weapon.to_string(), "WPN-MELEE");
    }
    if let Some(weapon) = profile.missile {
        let harm = weapon.harm(table.stat(unit, Stat::S));
        line(
            ui,
            format!("{weapon}: {}\", S{}, AP {}", weapon.range(), harm.strength, harm.ap),
            "WPN-MISSILE",
        );
    }
    let worn = (profile.armour != Armour::Unarmoured).then(|| profile.armour.to_string());
    let extras =
        [(profile.shield, "Shield"), (profile.barding, "Barding")].into_iter().filter(|it| it.0);
    let armour: Vec<_> = worn.into_iter().chain(extras.map(|it| it.1.to_owned())).collect();
    if !armour.is_empty() {
        line(
            ui,
            format!("{}: {}+ save", armour.join(", "), table.armour(unit, None)),
            "DMG-ARMOUR",
        );
    }

    let officers = unit.officers().map(|officer| match officer {
        Officer::Champion => ("Champion", "CMD-CHAMPION"),
        Officer::Standard => ("Standard", "CMD-STANDARD"),
        Officer::Musician => ("Musician", "CMD-MUSICIAN"),
    });
    let posts = officers.chain(unit.general.then_some(("General", "CHAR-GENERAL")));
    let specials = table
        .specials(unit)
        .chain(profile.missile.iter().flat_map(|it| it.rules().iter().copied()));
    let rules: Vec<_> = posts
        .map(|(name, id)| (name.to_owned(), RuleId::new(id)))
        .chain(specials.map(|it| (it.to_string(), it.rule())))
        .collect();
    if !rules.is_empty() {
        theme::section(ui, "Rules");
        ui.horizontal_wrapped(|ui| {
            for (name, rule) in rules {
                let tag = RichText::new(format!("\u{A0}{}\u{A0}", name.replace(' ', "\u{A0}")))
                    .size(SMALL)
                    .background_color(theme::EDGE);
                theme::explained(ui.label(tag), &rule);
            }
        });
    }
    let company: Vec<_> = unit.party().skip(1).chain(unit.host).collect();
    if !company.is_empty() {
        theme::section(ui, if unit.host.is_some() { "With" } else { "Characters" });
    }
    company.into_iter().filter(|&id| theme::button(ui, table.name(id)).clicked()).max()
}

fn profile_table(ui: &mut Ui, table: &Table, unit: &Unit) {
    let profile = &unit.profile;
    let champion = profile.champion.iter().filter(|_| unit.has_officer(Officer::Champion));
    let others = champion.chain(&profile.mount).map(|line| (Some(&line.name), &line.stats));
    let row = |ui: &mut Ui, id: usize, cell: &dyn Fn(&mut Ui, Stat)| {
        Grid::new(("profile", id))
            .min_col_width(22.5)
            .max_col_width(22.5)
            .min_row_height(0.0)
            .spacing([0.0, 0.0])
            .show(ui, |ui| {
                Stat::iter().for_each(|stat| drop(ui.vertical_centered(|ui| cell(ui, stat))));
            });
    };
    ui.spacing_mut().item_spacing.y = 2.0;
    row(ui, 0, &|ui, stat| {
        drop(
            ui.label(RichText::new(stat.to_string()).size(SMALL - 1.0).color(BRASS))
                .on_hover_text(stat.name()),
        )
    });
    for ((name, stats), id) in [(None, &profile.stats)].into_iter().chain(others).zip(1..) {
        if let Some(name) = name {
            ui.label(theme::faded(name));
        }
        row(ui, id, &|ui, stat| value(ui, table, unit, stats, stat));
    }
}

/// A changed value is underlined, as well as coloured.
fn value(ui: &mut Ui, table: &Table, unit: &Unit, stats: &Stats, stat: Stat) {
    let (usual, now) = (stats[stat], table.stat_in(unit, stats, stat));
    let text = RichText::new(if now == 0 { "-".to_owned() } else { now.to_string() });
    if now == usual {
        ui.label(text.color(PARCHMENT));
    } else {
        ui.label(text.color(if now > usual { GOOD } else { BAD }).underline())
            .on_hover_text(format!("Usually {usual}"));
    }
}

/// The effects on a unit, and the spell that it maintains.
fn effects(ui: &mut Ui, table: &Table, unit: &Unit, asking: Option<&Battle>) -> Option<Order> {
    let held = table
        .lastings
        .iter()
        .copied()
        .filter(|it| it.until == Until::RemainsInPlay && it.source.wizard == unit.id);
    let mut order = None;
    for (nth, effect) in table.effects_on(unit).chain(held).enumerate() {
        if nth == 0 {
            theme::section(ui, "Magic at work");
        }
        let (source, side) = (&effect.source, effect.source.side);
        ui.label(format!("{} {}", icon::SPARKLE, source.name)).on_hover_text(&source.text);
        ui.label(theme::faded(format!(
            "From {}; {}",
            table.name(source.wizard),
            match effect.until {
                Until::RemainsInPlay => "remains in play".to_owned(),
                Until::EndOfGame | Until::Next(Moment::AfterCasting) => "lasting".to_owned(),
                Until::Next(Moment::StartOfRound) => "until the next round".to_owned(),
                Until::Next(Moment::StartOfOwnTurn | Moment::OwnWindsPhase) =>
                    format!("until {side}'s next turn"),
                Until::Next(Moment::EndOfOwnTurn) => format!("until {side}'s next turn ends"),
                Until::Next(Moment::StartOfAnyTurn | Moment::EndOfAnyTurn) =>
                    "until this turn ends".to_owned(),
            }
        )));
        let release = Answer::Release(effect.id);
        if asking.is_some_and(|battle| battle.check(&release).is_ok())
            && theme::button(ui, "Release the spell").clicked()
        {
            order = Some(Order::Answer(release));
        }
    }
    order
}
