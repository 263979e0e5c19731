//! The builder's panels, clicked by their labels.

use egui_kittest::{Harness, kittest::Queryable};
use tempfile::TempDir;

use super::*;
use crate::content::{Force, MeleeWeapon};

struct Desk {
    harness: Harness<'static, (Builder, Option<FileError>)>,
    home: TempDir,
    library: Library,
}

impl Desk {
    fn new() -> Self {
        Self::with(Library::default())
    }

    /// With a pack that has a faction of two hundred items.
    fn with_a_faction() -> Self {
        let pack = tempfile::tempdir().unwrap();
        let charms: String = (0..200)
            .map(|n| format!(r#""charm-{n}": (name: "Charm {n}", kind: Talisman),"#))
            .collect();
        let faction = r#"(version: 2, faction: "Fenfolk",
            abilities: {"webbed": (name: "Webbed Feet", does: [Add(M, 1)])},
            weapons: {"gaff": (name: "Eel Gaff", strength: Plus(1))},
            keywords: {"Wader": ["Reed Pikes"]},
            items: {CHARMS "tooth": (name: "Pike's Tooth", kind: Talisman, changes: [Add(A, 1)])})"#;
        std::fs::write(pack.path().join("fen.ron"), faction.replace("CHARMS", &charms)).unwrap();
        let mut library = Library::default();
        library.add(pack.path()).unwrap();
        Self::with(library)
    }

    fn with(library: Library) -> Self {
        let home = tempfile::tempdir().unwrap();
        let (builder, own) = (Builder::new(&library, home.path()), library.clone());
        let show = move |ui: &mut Ui, (builder, error): &mut (Builder, Option<FileError>)| {
            *error = builder.show(ui, &own).err().or(error.take());
        };
        let harness = Harness::builder().with_size([1280.0, 1400.0]);
        Self { harness: harness.build_ui_state(show, (builder, None)), home, library }
    }

    /// Clicks the last widget whose label begins with each of these.
    #[track_caller]
    fn click(&mut self, labels: &[&str]) -> &mut Self {
        for label in labels {
            let begins = |node: &egui_kittest::kittest::AccessKitNode| {
                node.label().is_some_and(|it| it.starts_with(label))
            };
            self.harness.query_all_by(begins).last().expect(label).click_accesskit();
            self.harness.run_steps(3);
        }
        self
    }

    fn offer(&mut self, offer: Offer) -> &mut Self {
        self.harness.state_mut().0.offer(offer, &self.library);
        self.harness.run_steps(3);
        self
    }

    fn force(&self) -> Force {
        self.harness.state().0.editor.force()
    }

    fn saved(&self, file: &str) -> Force {
        let path = self.home.path().join("armies").join(file);
        self.library.army(path.to_str().unwrap()).unwrap()
    }
}

const SPEARS: [&str; 2] = ["Add a unit", "Core · Levy Spears"];
const LIST: &str = "Wardens [125 pts]\nWarhammer: The Old World, Fenfolk\n\
    ++ Core Units [125 pts] ++\n25 Reed Pikes [125 pts]\n- Eel traps";

#[test]
fn an_army_is_built_priced_and_saved_as_it_is_shown() {
    let mut desk = Desk::new();
    desk.click(&SPEARS).click(&["More models", "Musician"]);
    assert_eq!(desk.force().points(), 21 * 6 + 6);
    desk.click(&[
        "Add a unit",
        "Characters · Captain",
        "Mount",
        "Pegasus",
        "L2",
        "Lore",
        "Illusionism",
    ]);
    desk.click(&["Add an item", "Beacon Lance", "Save"]);
    let force = desk.saved("my-army.ron");
    assert_eq!(force, desk.force());
    let captain = &force.units[1];
    assert_eq!(captain.points(), 55 + 40 + 2 * 35 + 30);
    assert_eq!((captain.entry.general, captain.entry.lore.as_deref()), (true, Some("illusionism")));
}

#[test]
fn a_change_to_one_units_equipment_leaves_its_twin_and_is_undone_in_a_step() {
    let mut desk = Desk::new();
    let twins = desk.click(&SPEARS).click(&["Duplicate"]).force();
    let changed = desk.click(&["Halberd"]).force();
    assert_eq!((&changed.units[0], changed.units[1].name()), (&twins.units[0], "Levy Spears 2"));
    assert!(changed.units[1].profile.weapons.contains(&MeleeWeapon::Halberd));
    assert_eq!(changed.points(), twins.points() + 20);
    assert_eq!(desk.click(&["Undo"]).force(), twins);
    assert_eq!(desk.click(&["Redo"]).force(), changed);
}

#[test]
fn whatever_troop_type_a_typed_unit_is_given_it_can_be_saved() {
    let mut desk = Desk::new();
    desk.click(&["Type one in", "Profile"]);
    for troop in ["Heavy Chariot", "War Machine", "Behemoth", "Swarm"] {
        desk.click(&["Troop type", troop, "Save"]);
        assert_eq!(desk.saved("my-army.ron").units[0].profile.troop.to_string(), troop);
    }
}

#[test]
fn units_outlive_a_change_of_book() {
    let mut desk = Desk::new();
    desk.click(&[
        "Add a unit",
        "Characters · Captain",
        "Mount",
        "Griffon",
        "Add an item",
        "Beacon",
    ]);
    let before = desk.force().units.remove(0).profile;
    desk.click(&["Book", "The Gnashmire", "Save"]);
    assert_eq!(desk.saved("my-army.ron").units[0].profile, before);
}

#[test]
fn changes_are_never_lost_unasked_and_no_other_army_is_saved_over() {
    let mut desk = Desk::new();
    assert_eq!(desk.click(&SPEARS).click(&["New", "Keep working"]).force().units.len(), 1);
    assert_eq!(desk.click(&["New", "Save them"]).force().units.len(), 0);
    desk.click(&["Type one in", "Save"]);
    assert_eq!(desk.saved("my-army.ron").units[0].name(), "Levy Spears");
    assert_eq!(desk.saved("my-army-2.ron").units[0].name(), "New unit");
}

#[test]
fn a_pasted_list_is_read_again_with_a_dropped_index_which_is_remembered() {
    let mut desk = Desk::new();
    let index = desk.home.path().join("download.json");
    let line = r#"{"Name": "Pike", "M": "5", "T": "3", "W": "1", "Ld": "9"}"#;
    let entries = format!(r#"{{"reed pikes": {{"troopType": "RI", "stats": [{line}]}}}}"#);
    std::fs::write(&index, entries).unwrap();
    desk.offer(Offer::Text(LIST.into())).harness.get_by_label_contains("its `stats` are made up");
    desk.offer(Offer::File(index)).click(&["Keep this army"]);
    desk.offer(Offer::Text(LIST.into())).click(&["Keep this army"]);
    for file in ["wardens.ron", "wardens-2.ron"] {
        let pikes = desk.saved(file).units.remove(0).profile;
        assert_eq!((pikes.stats.0[8], pikes.reminders[0].name.as_str()), (9, "Eel traps"));
    }
    assert_eq!(desk.click(&["25 Reed Pikes", "Fewer models"]).force().points(), 120);
}

#[test]
fn a_priest_who_stops_being_a_wizard_is_no_longer_divine() {
    let mut desk = Desk::new();
    desk.click(&["Add a unit", "Characters · Captain", "L2"]);
    desk.harness.state_mut().0.editor.draft.now.units[0].caster.divine = true;
    desk.click(&["No", "Save"]);
    assert_eq!(desk.saved("my-army.ron").units[0].entry.caster, Default::default());
}

#[test]
fn a_unit_is_given_an_ability_at_its_price_and_loses_it_again() {
    let mut desk = Desk::new();
    let plain = desk.click(&SPEARS).click(&["Rules"]).force();
    let ability = crate::content::parse(r#"(name: "Thick Hides", points: 15, does: [Add(T, 1)])"#);
    let army = &mut desk.harness.state_mut().0.editor.draft.now;
    army.abilities.insert("hides".to_owned(), ability.unwrap());
    desk.harness.run_steps(3);
    desk.click(&["Give it Thick Hides", "Save"]).harness.get_by_label("+1 Toughness.");
    assert_eq!(desk.saved("my-army.ron").points(), plain.points() + 15);
    assert_eq!(desk.click(&["Remove Thick Hides"]).force(), plain);
}

#[test]
fn a_reminder_is_given_its_cue() {
    let mut desk = Desk::new();
    desk.click(&SPEARS).click(&[
        "Rules",
        "Add a reminder",
        "Remind me",
        "When it is slain",
        "Save",
    ]);
    let profile = desk.saved("my-army.ron").units.remove(0).profile;
    assert_eq!(profile.reminders[0].at, Some(crate::content::Cue::Slain));
}

#[test]
fn a_factions_item_is_found_by_what_it_does_and_outlives_the_faction() {
    let mut desk = Desk::with_a_faction();
    desk.click(&["Add a unit", "Characters · Captain", "Factions", "Fenfolk", "Add an item"]);
    assert!(desk.harness.query_by_label("Pike's Tooth").is_none());
    desk.harness.get_by_label("Search").type_text("+1 attacks tooth");
    desk.harness.run_steps(3);
    desk.click(&["Pike's Tooth", "Add a weapon"]);
    desk.harness.get_by_label("Search").type_text("eel gaff");
    desk.harness.run_steps(3);
    desk.click(&["Eel Gaff", "Rules", "Add a keyword", "Wader"]);
    desk.harness.state_mut().0.sought = "webbed".to_owned();
    desk.harness.run_steps(3);
    let captain = desk.click(&["Give it Webbed Feet", "Save"]).saved("my-army.ron").units.remove(0);
    let names = ["Pike's Tooth", "Eel Gaff", "Wader", "Webbed Feet"];
    assert!(names.iter().all(|name| captain.profile.is_called(name)));

    desk.click(&["Factions", "Fenfolk", "Save"]);
    desk.library = Library::default();
    assert_eq!(desk.saved("my-army.ron").units[0].profile, captain.profile);
}

#[test]
fn an_army_of_an_earlier_import_is_offered_its_abilities_and_that_can_be_undone() {
    use crate::import::upgrade::tests::{SAMPLE, library};
    let mut desk = Desk::with(library(tempfile::tempdir().unwrap().path()));
    let old = desk.offer(Offer::File(SAMPLE.into())).force();
    let pikes = desk.click(&["Upgrade this army"]).force().units.remove(1).profile;
    assert!(pikes.is_called("Eel Oil") && pikes.reminders.is_empty());
    assert!(desk.harness.query_by_label("Upgrade this army").is_none());
    assert_eq!(desk.click(&["Undo"]).force(), old);
}
