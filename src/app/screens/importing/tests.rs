//! The import dialog's download, from a server on this machine.

use egui_kittest::{Harness, kittest::Queryable};

use super::*;
use crate::{
    app::base::theme::BRASS,
    import::download::server::{reply, repository, serve},
};

const LIST: &str = "Wardens [130 pts]\nWarhammer: The Old World, Fenfolk\n\
    ++ Core Units [125 pts] ++\n25 Reed Pikes [125 pts]";

/// The dialog, once a download that was asked for has ended with these words.
fn downloaded(home: &Path, address: &str, ending: &str) -> Harness<'static, Importer> {
    let mut importer = Importer::new(home);
    importer.downloader = Downloader::new(Download::at(address));
    importer.take(Offer::Text(LIST.to_owned()), &Library::default());
    let show = |ui: &mut Ui, importer: &mut Importer| {
        importer.show(ui.ctx(), &Library::default(), &[("Keep", BRASS)]);
    };
    let mut screen = Harness::builder().with_size([1280.0, 720.0]).build_ui_state(show, importer);
    screen.get_by_label_contains("Nico Thiebes");
    screen.get_by_label_contains("The list says 130 points");
    assert!(!home.join(Index::FILE).exists());
    screen.get_by_label("Download the stat lines").click_accesskit();
    for _ in 0..1000 {
        screen.step();
        if screen.query_all_by_label_contains(ending).next().is_some() {
            return screen;
        }
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
    panic!("the download never ended with {ending}");
}

#[test]
fn the_list_is_read_again_with_what_was_downloaded_which_is_kept() {
    let home = tempfile::tempdir().unwrap();
    let screen = downloaded(home.path(), &serve(repository), "are in your data folder");
    let pikes = &screen.state().import.as_ref().unwrap().force.units[0];
    assert_eq!(pikes.profile.stats.0[8], 9);
    assert!(!Importer::new(home.path()).index.is_empty());
}

#[test]
fn a_download_that_fails_keeps_nothing_and_says_what_to_do() {
    let home = tempfile::tempdir().unwrap();
    let screen = downloaded(home.path(), &serve(|_| reply(503, "")), "error 503");
    screen.get_by_label_contains("and drop it on this window");
    assert_eq!(std::fs::read_dir(home.path()).unwrap().count(), 0);
}
