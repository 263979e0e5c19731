//! The page of a profile's special rules, and of its reminders of those that are not automated.

use bevy_egui::egui::{TextEdit, Ui};
use strum::IntoEnumIterator;

use crate::{
    app::{
        base::theme,
        panels::{
            form,
            picker::{self, Choice},
        },
    },
    content::{
        Cue, DiceExpr, Kin, Note, Profile,
        Special::{self, *},
        check,
        words::capitalised,
    },
};

pub fn show(ui: &mut Ui, profile: &mut Profile, known_keywords: &[Choice]) {
    theme::section(ui, "Special rules");
    let mut nth = 0;
    profile.rules.retain_mut(|rule| {
        nth += 1;
        let name: &str = (*rule).into();
        let line = |ui: &mut Ui| {
            theme::explained(ui.label(name), &rule.rule());
            ui.push_id(nth, |ui| value(ui, name, rule));
        };
        !form::removable_row(ui, name, line)
    });
    let is_new = |rule: &Special| !profile.rules.iter().any(|own| own.is_like(*rule));
    let offered: Vec<_> =
        Special::iter().map(usual).filter(is_new).map(|it| (it.to_string(), it)).collect();
    if profile.rules.len() < check::MOST_RULES {
        profile.rules.extend(theme::list(ui, "Add a rule", "Add a rule", offered));
    }
    keywords(ui, &mut profile.keywords, known_keywords);

    theme::section(ui, "Reminders");
    ui.label(theme::faded("These show on the unit's card, for you to apply as referee."));
    profile.reminders.retain_mut(|Note { name, text, at }| {
        nth += 1;
        let struck =
            form::removable_row(ui, &name.clone(), |ui| _ = form::name(ui, "Reminder", name));
        let field = TextEdit::multiline(text).desired_rows(1).char_limit(2000);
        theme::field(
            ui,
            "What it does",
            field.hint_text("What it does").desired_width(f32::INFINITY),
        );
        ui.push_id(nth, |ui| cue(ui, at));
        !struck
    });
    if theme::button(ui, "Add a reminder").clicked() {
        profile.reminders.push(Note { name: "A rule of its own".to_owned(), ..Note::default() });
    }
}

fn keywords(ui: &mut Ui, own: &mut Vec<String>, known: &[Choice]) {
    if own.is_empty() && known.is_empty() {
        return;
    }
    theme::section(ui, "Keywords");
    ui.label(theme::faded("Abilities and items know the unit by these."));
    own.retain(|keyword| !form::removable_row(ui, keyword, |ui| _ = ui.label(keyword)));
    let others = known.iter().filter(|it| !own.contains(&it.key));
    if !known.is_empty()
        && let Some(keyword) = picker::show(ui, "Add a keyword", others)
    {
        own.push(keyword.to_owned());
    }
}

fn cue(ui: &mut Ui, at: &mut Option<Cue>) {
    let title = |at: Option<Cue>| capitalised(at.map_or("never: only on its card", Cue::words));
    let all = [None].into_iter().chain(Cue::iter().map(Some)).map(|it| (title(it), it));
    let shown = title(*at);
    *at = form::row(ui, "Remind me", |ui| theme::list(ui, "Remind me", &shown, all)).unwrap_or(*at);
}

/// The rule with the value that it most often has.
fn usual(rule: Special) -> Special {
    match rule {
        ArmourBane(_) => ArmourBane(1),
        ArmouredHide(_) => ArmouredHide(1),
        MagicResistance(_) => MagicResistance(1),
        Fly(_) => Fly(10),
        Regeneration(_) => Regeneration(5),
        Ward(_) => Ward(5),
        BreathWeapon(..) => BreathWeapon(4, -1),
        MultipleShots(_) => MultipleShots(DiceExpr::fixed(2)),
        RandomMovement(_) => RandomMovement(DiceExpr::d6(2)),
        ExtraAttacks(_) => ExtraAttacks(DiceExpr::fixed(1)),
        plain => plain,
    }
}

fn value(ui: &mut Ui, name: &str, rule: &mut Special) {
    const ROLLS: [&str; 12] =
        ["1", "2", "3", "4", "D3", "D3+1", "D3+2", "D6", "D6+1", "D6+2", "2D6", "3D6"];
    match rule {
        ArmourBane(by) | ArmouredHide(by) | MagicResistance(by) => {
            form::number(ui, name, by, 1..=6, "");
        }
        Fly(inches) => _ = form::number(ui, name, inches, 1..=20, "\""),
        Regeneration(save) | Ward(save) => _ = form::number(ui, name, save, 2..=6, "+"),
        BreathWeapon(strength, ap) => {
            form::number(ui, "Breath's Strength", strength, 1..=10, " Strength");
            form::number(ui, "Breath's AP", ap, -6..=0, " AP");
        }
        ImpactHits(roll) | MultipleShots(roll) | MultipleWounds(roll) | RandomMovement(roll)
        | StompAttacks(roll) | ExtraAttacks(roll) | RandomAttacks(roll) => {
            let rolls = ROLLS.iter().filter_map(|&it| Some((it.to_owned(), it.parse().ok()?)));
            *roll = theme::list(ui, name, &roll.to_string(), rolls).unwrap_or(*roll);
        }
        Hates(foe) => {
            let peoples = Kin::iter().map(|it| (it.to_string(), it));
            *foe = theme::list(ui, name, &foe.to_string(), peoples).unwrap_or(*foe);
        }
        _ => {}
    }
}

#[test]
fn every_rule_on_offer_has_a_sound_value() {
    Special::iter().map(usual).for_each(|rule| assert_eq!(check::special(rule), Ok(())));
}
