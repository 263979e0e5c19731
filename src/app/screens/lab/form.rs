//! The sheet on which a study is set up.

use bevy_egui::egui::{self, RichText, ScrollArea, Ui};
use strum::IntoEnumIterator;

use super::Intent;
use crate::{
    app::{
        base::theme::{self, BRASS, GAP, TITLE},
        screens::set_up,
    },
    computer::{Caution, Player},
    content::{Era, FileError, HouseRule, Library, MagicSystem, Side},
    lab::{Plan, Swap, Variant},
};

/// An empty list leaves the scenario as it is.
pub struct StudyForm {
    scenario: usize,
    magic: Vec<MagicSystem>,
    eras: Vec<Era>,
    rules: Vec<HouseRule>,
    armies: Vec<String>,
    compares_packs: bool,
    worth: bool,
    players: [Player; 2],
    caution: Caution,
    seeds: u64,
}

impl Default for StudyForm {
    fn default() -> Self {
        Self {
            scenario: 0,
            magic: Vec::new(),
            eras: Vec::new(),
            rules: Vec::new(),
            armies: Vec::new(),
            compares_packs: false,
            worth: false,
            players: [Player::Quick; 2],
            caution: Caution::default(),
            seeds: 50,
        }
    }
}

impl StudyForm {
    /// Two different players swap sides. Two of one kind swap armies.
    pub fn plan(&self, choices: &set_up::Plan) -> Result<Plan, FileError> {
        let [red, blue] = self.players;
        let variants = |library: &Library| {
            let scenario = library.scenario(&choices.scenario_names[self.place(choices)])?;
            Variant::all(&scenario, &self.magic, &self.eras, &self.rules, &self.armies, library)
        };
        Ok(Plan {
            variants: match self.compares_packs {
                true => Variant::with_and_without_packs(&choices.library, variants)?,
                false => variants(&choices.library)?,
            },
            seeds: 0..=self.seeds - 1,
            swap: Some(if red == blue { Swap::Armies } else { Swap::Players }),
            players: [red, blue, Player::Quick],
            caution: self.caution,
            worth: self.worth,
        })
    }

    /// A scenario that has since been deleted gives way to the first.
    fn place(&self, choices: &set_up::Plan) -> usize {
        if self.scenario < choices.scenarios.len() { self.scenario } else { 0 }
    }

    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        choices: &set_up::Plan,
        busy: bool,
    ) -> Option<Intent> {
        ui.label(RichText::new("Playtest lab").size(TITLE).color(BRASS));
        let foot = egui::Panel::bottom("run").frame(egui::Frame::NONE).show_separator_line(false);
        let intent = foot.resizable(false).show(ui, |ui| {
            ui.add_space(GAP);
            let buttons = ui.horizontal(|ui| {
                let play = |ui: &mut Ui| theme::action(ui, Some(BRASS), "Play the games", "");
                let run = ui.add_enabled_ui(!busy, play).inner.clicked();
                let back = theme::action(ui, None, "Back", "").clicked();
                run.then_some(Intent::Run).or(back.then_some(Intent::Back))
            });
            buttons.inner
        });
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| self.terms(ui, choices));
        intent.inner
    }

    fn terms(&mut self, ui: &mut Ui, choices: &set_up::Plan) {
        theme::section(ui, "Scenario");
        let names = choices.scenarios.iter().map(|it| it.name.clone()).zip(0..);
        let picked =
            theme::list(ui, "Scenario", &choices.scenarios[self.place(choices)].name, names);
        self.scenario = picked.unwrap_or(self.scenario);
        theme::section(ui, "Seeds, each played twice with sides changed");
        one_of(ui, &mut self.seeds, [10, 50, 200, 1000, 5000]);
        theme::section(ui, "Players, and their caution with magic");
        for (side, player) in Side::PLAYERS.into_iter().zip(&mut self.players) {
            ui.horizontal(|ui| {
                ui.add_sized([52.0, 24.0], egui::Label::new(theme::side_text(side, side)));
                one_of(ui, player, Player::computers());
            });
        }
        one_of(ui, &mut self.caution, Caution::iter());
        theme::section(ui, "Compare");
        ui.label(theme::faded("Pick any number. With none, the scenario's own is played."));
        any_of(
            ui,
            "Magic systems",
            &mut self.magic,
            MagicSystem::iter().map(|it| (it.to_string(), it)),
        );
        any_of(ui, "Eras", &mut self.eras, Era::iter().map(|it| (it.to_string(), it)));
        any_of(ui, "Options", &mut self.rules, HouseRule::iter().map(|it| (it.to_string(), it)));
        let armies = choices.armies.iter().map(|(id, force)| (force.name.clone(), id.clone()));
        any_of(ui, "Red armies", &mut self.armies, armies);
        ui.label("Spells");
        let chip = theme::chip(ui, self.worth, "Find what each is worth");
        self.worth ^= chip.on_hover_text("Plays each game again without each spell").clicked();
        if choices.library.packs().next().is_some() {
            ui.label("Homebrew");
            let chip = theme::chip(ui, self.compares_packs, "With and without each pack");
            self.compares_packs ^= chip.clicked();
        }
    }
}

fn one_of<T: PartialEq + ToString>(ui: &mut Ui, chosen: &mut T, all: impl IntoIterator<Item = T>) {
    ui.horizontal(|ui| {
        for each in all {
            if theme::chip(ui, each == *chosen, &each.to_string()).clicked() {
                *chosen = each;
            }
        }
    });
}

fn any_of<T: PartialEq>(
    ui: &mut Ui,
    title: &str,
    chosen: &mut Vec<T>,
    all: impl Iterator<Item = (String, T)>,
) {
    ui.label(title);
    ui.horizontal_wrapped(|ui| {
        for (name, each) in all {
            let place = chosen.iter().position(|it| *it == each);
            match (theme::chip(ui, place.is_some(), &name).clicked(), place) {
                (true, Some(place)) => drop(chosen.remove(place)),
                (true, None) => chosen.push(each),
                (false, _) => {}
            }
        }
    });
}

#[cfg(test)]
mod tests {
    use egui_kittest::{Harness, kittest::Queryable};

    use super::{super::run::Run, *};

    fn ordered(labels: &[&str]) -> Plan {
        let choices =
            set_up::Plan::gather(&Default::default(), tempfile::tempdir().unwrap().path(), None)
                .unwrap()
                .0;
        let sheet = |ui: &mut Ui, form: &mut StudyForm| _ = form.show(ui, &choices, false);
        let mut harness = Harness::builder()
            .with_size([380.0, 1200.0])
            .build_ui_state(sheet, StudyForm::default());
        for label in labels {
            harness.get_all_by_label(label).last().unwrap().click();
            harness.run();
        }
        harness.state().plan(&choices).unwrap()
    }

    #[test]
    fn each_era_picked_is_a_variant_played_on_every_seed_from_both_sides() {
        let eras: Vec<_> = Era::iter().map(|era| era.to_string()).collect();
        let plan = ordered(&[&eras[0], &eras[1], &eras[2], &eras[1], "10"]);
        assert_eq!((plan.variants.len(), plan.games(), plan.swap), (2, 40, Some(Swap::Armies)));
        assert_eq!(ordered(&["random"]).swap, Some(Swap::Players));
    }

    #[test]
    fn a_cancelled_study_stops_short() {
        let run = Run::start(ordered(&["5000"])).unwrap();
        run.cancel();
        while run.is_going() {
            std::thread::yield_now();
        }
        assert!(run.progress().played < run.games());
    }
}
