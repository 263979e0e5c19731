//! What a system of magic keeps track of: pools, counts, and what a caster is.

use bevy_egui::egui::{RichText, Ui};

use crate::{
    app::base::theme::{self, BRASS, SMALL, icon},
    content::Side,
    rules::{
        Id, Table, Wizard,
        magic::{course, system::words::Note},
    },
};

/// Each side's pool, for the top bar. With no pools, the system's name.
pub fn pools(ui: &mut Ui, table: &Table) {
    let magic = table.magic();
    let pools = Side::PLAYERS.map(|side| Some((side, magic.pool_note(table, side)?)));
    if pools.iter().all(Option::is_none) || table.status.clock.turn == 0 {
        theme::explained(ui.label(RichText::new(magic.name()).color(BRASS)), &magic.rule());
        return;
    }
    for (side, Note { text, rule }) in pools.into_iter().flatten() {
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
            let text = count.label(value);
            let tag = theme::tag(ui, RichText::new(text).size(SMALL).color(BRASS));
            theme::explained(tag, &count.rule());
        }
    });
}

/// What a wizard is under this system, and the spell that they hold.
pub fn standing(ui: &mut Ui, table: &Table, wizard: &Wizard) {
    let (magic, id) = (table.magic(), wizard.id);
    for Note { text, rule } in magic.wizard_notes(table, wizard) {
        theme::explained(ui.label(RichText::new(text).size(SMALL + 0.5)), &rule);
    }
    if let Some(text) = holding(table, id) {
        theme::explained(
            ui.label(RichText::new(text).size(SMALL + 0.5).color(BRASS)),
            &magic.rule(),
        );
    }
}

/// The spell that a wizard is carrying over to a later turn, in words.
pub fn holding(table: &Table, wizard: Id) -> Option<String> {
    let (cast, casting) = table.held(wizard).map(|held| (&held.cast, held.casting))?;
    let title = course::title(table, &cast.spell, wizard, &cast.aim);
    Some(table.magic().held_words(&title, casting).label)
}
