//! The Odds screen, clicked by its labels.

use egui_kittest::{Harness, kittest::Queryable};

use super::*;

fn opened() -> Harness<'static, OddsDialog> {
    let show = |ui: &mut Ui, dialog: &mut OddsDialog| dialog.show(ui.ctx());
    let mut screen =
        Harness::builder().with_size([1280.0, 720.0]).build_ui_state(show, OddsDialog::default());
    screen.state_mut().open(None);
    screen.run();
    screen
}

fn press(screen: &mut Harness<OddsDialog>, labels: &[&str]) {
    for label in labels {
        screen.get_by_label(label).click();
        screen.run();
    }
}

#[test]
fn each_page_follows_its_terms() {
    let mut screen = opened();
    for (labels, figures) in [
        (&["More Points spent"][..], &["72.2%", "5.6%"][..]),
        (
            &[
                "Channelling",
                "Less Wizard level",
                "Less Winds Strength",
                "Less Winds Strength",
                "Less Winds Strength",
            ],
            &["58.3%", "27.7%"],
        ),
        (&["Charges", "Over difficult ground"], &["11.1%"]),
        (&["Break tests", "Outnumbered over two to one"], &["27.8%", "72.2%"]),
    ] {
        press(&mut screen, labels);
        for figure in figures {
            screen.get_by_label(figure);
        }
    }
}

#[test]
fn two_units_are_matched_and_a_shot_that_cannot_be_made_says_why() {
    let mut screen = opened();
    press(&mut screen, &["Wounds"]);
    screen.get_by_label("wounds lost on average");
    press(&mut screen, &["Shoots"]);
    screen.get_by_label("It has no missile weapon.");
    press(&mut screen, &["Close"]);
    assert!(!screen.state().is_open);
}
