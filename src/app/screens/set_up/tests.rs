//! The set-up sheet, clicked by its labels.

use egui_kittest::{Harness, kittest::Queryable};

use bevy_egui::egui::{self, Ui};
use tempfile::TempDir;

use super::{Change, Intent, Lists, Memory, Page, Plan, sheet::show};
use crate::{
    content::{Editable, Faction, HouseRule, Library, MagicSystem, Player, Seat, Side},
    record,
};

/// The plan after a click on each of these labels.
fn planned(labels: &[&str]) -> Plan {
    let sheet = |ui: &mut Ui, (plan, page): &mut (Plan, Page)| {
        if let Some(Intent::Change(change)) = show(ui, plan, page) {
            plan.make(change).unwrap();
        }
    };
    let plan =
        Plan::gather(&Default::default(), tempfile::tempdir().unwrap().path(), None).unwrap().0;
    let mut harness =
        Harness::builder().with_size([380.0, 900.0]).build_ui_state(sheet, (plan, Page::Battle));
    for label in labels {
        harness.get_all_by_label_contains(label).last().unwrap().click();
        harness.run();
    }
    harness.into_state().0
}

#[test]
fn any_army_can_take_either_side_and_the_scenarios_own_comes_back_with_its_deployment() {
    let usual = planned(&[]).scenario;
    let changed = planned(&["Red army", &usual.blue.name]).scenario;
    assert_eq!(changed.red.name, usual.blue.name);
    assert!(changed.red.units.iter().all(|unit| unit.post.is_none()));
    assert_eq!(
        planned(&["Red army", &usual.blue.name, "Red army", &usual.red.name]).scenario.red,
        usual.red
    );
}

#[test]
fn a_players_changed_copy_of_the_scenarios_army_is_not_mistaken_for_it() {
    let (home, library) = (tempfile::tempdir().unwrap(), Library::default());
    let mut army = library.army_file("marchlands-patrol").unwrap();
    army.units.truncate(army.units.len() - 1);
    let folder = home.path().join("armies");
    std::fs::create_dir(&folder).unwrap();
    std::fs::write(folder.join("mine.ron"), army.written(&folder).unwrap()).unwrap();
    let mut plan = Plan::gather(&library, home.path(), None).unwrap().0;
    assert_eq!(plan.scenario.red.name, army.name);
    let mine = plan.armies.iter().position(|(name, _)| name.ends_with("mine.ron")).unwrap();
    plan.make(Change::Army(Side::Red, mine)).unwrap();
    assert_eq!(plan.scenario.red.units.len(), army.units.len());
}

#[test]
fn the_settings_of_one_option_exclude_each_other() {
    let plan = planned(&["Options", "Is safe", "Does nothing", "Is rolled again"]);
    assert_eq!(
        plan.scenario.terms.house_rules,
        [HouseRule::SafeForce, HouseRule::RerolledHindrance]
    );
}

#[test]
fn another_system_of_magic_can_be_chosen() {
    let plan = planned(&["System of magic", "By the book"]);
    assert_eq!(plan.scenario.terms.magic, MagicSystem::Book);
}

#[test]
fn the_daemons_can_be_given_to_both_players() {
    assert_eq!(planned(&["Both players"]).seats[Side::Neutral], Seat::Shared);
}

/// A list of this many points, pasted and given to a side.
fn paste(plan: Plan, points: u32, button: &str) -> Plan {
    let dialog = |ui: &mut Ui, (plan, lists): &mut (Plan, Lists)| {
        lists.show(ui.ctx(), plan).transpose().unwrap();
    };
    let screen = Harness::builder().with_size([1280.0, 720.0]);
    let mut screen = screen.build_ui_state(dialog, (plan, Lists::default()));
    // As `bevy_egui` reports a paste.
    let (key, modifiers) = (egui::Key::V, egui::Modifiers::COMMAND);
    let events = &mut screen.input_mut().events;
    events.push(egui::Event::Key {
        key,
        physical_key: None,
        pressed: true,
        repeat: false,
        modifiers,
    });
    events.push(egui::Event::Text(format!(
        "Wardens [{points} pts]\nWarhammer: The Old World, Fenfolk\n\
         ++ Core Units [{points} pts] ++\n25 Reed Pikes [{points} pts]"
    )));
    screen.run_steps(3);
    screen.get_by_label(button).click_accesskit();
    screen.run_steps(3);
    screen.into_state().0
}

fn gathered(home: &TempDir) -> Plan {
    Plan::gather(&Library::default(), home.path(), None).unwrap().0
}

#[test]
fn a_pasted_list_takes_a_side_and_is_saved_once() {
    let home = tempfile::tempdir().unwrap();
    let plan = paste(paste(gathered(&home), 200, "Play it as Blue"), 200, "Play it as Red");
    assert_eq!([&plan.scenario.red.name, &plan.scenario.blue.name], ["Wardens"; 2]);
    assert_eq!(gathered(&home).armies.iter().filter(|(_, it)| it.name == "Wardens").count(), 1);
}

#[test]
fn a_players_own_army_comes_along_to_another_scenario() {
    let home = tempfile::tempdir().unwrap();
    let mut plan = paste(gathered(&home), 2000, "Play it as Red");
    let river = plan.scenario_names.iter().position(|it| it == "river-crossing").unwrap();
    plan.make(Change::Scenario(river)).unwrap();
    assert_eq!(plan.scenario.red.name, "Wardens");
    plan.make(Change::OwnArmies).unwrap();
    assert_eq!(plan.scenario, plan.scenarios[river]);
}

#[test]
fn the_last_set_up_comes_back_without_an_army_that_has_gone() {
    let home = tempfile::tempdir().unwrap();
    let mut plan = paste(gathered(&home), 2000, "Play it as Blue");
    let computer = Change::Seat(Side::Blue, Seat::Taken(Player::Quick));
    for change in [computer, Change::Magic(MagicSystem::Book), Change::Ready(true)] {
        plan.make(change).unwrap();
    }
    Memory::of(&plan).save(home.path()).unwrap();
    let recalled = || {
        let mut again = gathered(&home);
        again.recall(&Memory::load(home.path()).unwrap());
        again
    };
    let again = recalled();
    assert_eq!((&again.scenario, again.seats, again.ready), (&plan.scenario, plan.seats, true));

    std::fs::remove_dir_all(home.path().join("armies")).unwrap();
    assert_eq!((recalled().fielded, recalled().seats), ([None, None], plan.seats));
    std::fs::write(home.path().join("set-up.ron"), "(scenario: 3").unwrap();
    assert_eq!(Memory::load(home.path()), None);
}

#[test]
fn an_army_that_needs_the_pack_is_counted_and_not_complained_of_while_that_is_off() {
    let home = tempfile::tempdir().unwrap();
    let mut army = Library::default().army_file("marchlands-patrol").unwrap();
    army.factions.push(Faction::SHARED.to_owned());
    record::save_content(&army, &home.path().join("armies/mine.ron")).unwrap();
    let library = Library::default().with_old_world(false);
    let (plan, errors) = Plan::gather(&library, home.path(), None).unwrap();
    assert_eq!((plan.packless, errors.len()), (1, 0));
}

#[test]
fn an_army_of_an_earlier_import_is_upgraded_for_both_sides_and_its_old_file_is_kept() {
    use crate::import::upgrade::tests::{SAMPLE, library};
    let (home, library) =
        (tempfile::tempdir().unwrap(), library(tempfile::tempdir().unwrap().path()));
    std::fs::create_dir(home.path().join("armies")).unwrap();
    std::fs::copy(SAMPLE, home.path().join("armies/old.ron")).unwrap();
    let mut plan = Plan::gather(&library, home.path(), None).unwrap().0;
    let old = plan.armies.iter().position(|(name, _)| name.ends_with("old.ron")).unwrap();
    Side::PLAYERS.into_iter().for_each(|side| plan.make(Change::Army(side, old)).unwrap());
    let sheet = |ui: &mut Ui, plan: &mut Plan| {
        if let Some(Intent::Upgrade(side)) = show(ui, plan, &mut Page::Battle) {
            let backup = plan.accept_upgrade(side).unwrap().unwrap();
            assert_eq!(std::fs::read(backup).unwrap(), std::fs::read(SAMPLE).unwrap());
        }
    };
    let mut screen = Harness::builder().with_size([380.0, 900.0]).build_ui_state(sheet, plan);
    screen.get_by_label("Upgrade Red's army").click_accesskit();
    screen.run();
    assert!(screen.query_by_label_contains("Upgrade").is_none());
    assert!(screen.state().scenario.blue.units[1].profile.is_called("Eel Oil"));
}
