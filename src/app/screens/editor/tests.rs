//! The editor's panels, clicked by their labels, and what a drag does to a piece.

use egui_kittest::{Harness, kittest::Queryable};

use super::{selection::Part, *};
use crate::{
    content::{Era, Terrain, TerrainKind},
    geometry::{Facing, Point, Vector},
};

/// The editor after a click on each of these labels.
fn edited(home: &Path, labels: &[&str]) -> Editor {
    let show = |ui: &mut Ui, editor: &mut Editor| {
        editor.show(ui, &Library::default(), drop).unwrap();
        editor.draft.note(ui.ctx());
    };
    let editor = Editor::new(&Library::default(), home);
    let mut harness = Harness::builder().with_size([1280.0, 1000.0]).build_ui_state(show, editor);
    for label in labels {
        harness.get_all_by_label(label).last().unwrap().click_accesskit();
        harness.run_steps(3);
    }
    harness.into_state()
}

#[test]
fn a_built_in_scenario_is_changed_and_saved_as_the_players_own() {
    let home = tempfile::tempdir().unwrap();
    let opening = ["Open", "Open Battle", "Crow Wood", "Burning", "Table", "60×44"];
    edited(home.path(), &[&opening[..], &["Battle", "Great", "Fewer rounds", "Save"]].concat());
    let path = home.path().join("scenarios/open-battle.ron");
    let terms = Library::default().scenario(path.to_str().unwrap()).unwrap().terms;
    assert_eq!((terms.table, terms.era, terms.rounds), ((60.0, 44.0), Era::Great, 5));
    assert_eq!(terms.terrain[5].tags, [crate::content::Tag::Burning]);
}

#[test]
fn a_ready_deployment_is_kept_wherever_it_still_fits() {
    let home = tempfile::tempdir().unwrap();
    let ready = |sizes: &[&str]| {
        let labels = [&["Open", "Open Battle", "Table"], sizes].concat();
        edited(home.path(), &labels).draft.now.red.ready
    };
    let whole = ready(&[]);
    assert!((1..whole.len()).contains(&ready(&["44×30"]).len()));
    assert_eq!(ready(&["96×48"]), whole);
    assert_eq!(ready(&["44×30", "72×48"]), whole);
}

#[test]
fn a_random_table_is_one_step_of_undo() {
    let home = tempfile::tempdir().unwrap();
    let terrain = |labels: &[&str]| edited(home.path(), labels).draft.now.terms.terrain.len();
    assert!(terrain(&["Roll a table", "Clear the table", "Undo"]) > 3);
    assert_eq!(terrain(&["Roll a table", "Undo"]), 0);
}

#[test]
fn a_corner_resizes_a_turned_piece_about_its_opposite_and_the_stalk_turns_it() {
    let mut ruin = Terrain { facing: Facing::degrees(90.0), ..TerrainKind::Ruin.into() };
    Part::Corner(Vector::ONE).drag(&mut ruin, Vector::new(4.4, -5.1));
    assert_eq!((ruin.at, ruin.size), (Point::new(1.0, -1.0), (8.0, 7.0)));
    Part::Corner(Vector::ONE).drag(&mut ruin, Vector::new(-30.0, 30.0));
    assert_eq!(ruin.size, (0.5, 0.5));
    let behind = ruin.at.vector() + Vector::new(0.1, -9.0);
    Part::Stalk.drag(&mut ruin, behind);
    assert_eq!(ruin.facing, Facing::SOUTH);
}
