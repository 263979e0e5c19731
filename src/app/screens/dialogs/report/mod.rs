//! The reports, from the window. One click writes the page, and its sheet offers the rest.

mod job;

use std::{
    ops::RangeInclusive,
    path::{Path, PathBuf},
};

use bevy::{prelude::*, window::RequestRedraw};
use bevy_egui::{
    EguiContexts, EguiPrimaryContextPass,
    egui::{self, RichText, Ui},
};

use crate::{
    app::{
        base::{
            Notice, UiSystems,
            theme::{self, BAD, BRASS, GAP},
        },
        game::{Game, files::unused_name},
        screens::{messages::OpenReport, replay::Replay},
    },
    record::{self, Record},
    report::film::Dice,
    rules::What,
};
use job::{End, Job};
pub use job::{JobStatus, Progress};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, show.in_set(UiSystems::Dialogs));
}

/// The copy of the battle that its reports are made from.
const BATTLE: &str = "battle.battle";

struct ReportDialog {
    record: Record,
    folder: PathBuf,
    /// Filming continues while the sheet is closed.
    is_open: bool,
    job: Option<Job>,
    made: Vec<PathBuf>,
    failure: Option<String>,
    last_turn: u16,
    film: FilmOptions,
}

struct FilmOptions {
    size: &'static str,
    fps: u8,
    dice: Dice,
    seconds: Option<u16>,
    turns: RangeInclusive<u16>,
}

fn show(
    mut contexts: EguiContexts,
    mut requests: MessageReader<OpenReport>,
    game: Option<Res<Game>>,
    replay: Option<Res<Replay>>,
    mut notice: ResMut<Notice>,
    mut redraws: MessageWriter<RequestRedraw>,
    mut dialog: Local<Option<ReportDialog>>,
) -> Result {
    let record =
        replay.as_ref().map(|it| &it.record).or(game.as_ref().map(|it| it.played.record()));
    let is_asked = requests.read().count() > 0;
    if let Some(record) = record.filter(|_| is_asked) {
        match dialog.as_mut().filter(|it| it.job.is_some() || it.record == *record) {
            Some(dialog) => dialog.is_open = true,
            None => match ReportDialog::open(record) {
                Ok(opened) => *dialog = Some(opened),
                Err(error) => notice.show("The report could not be written", error),
            },
        }
    }
    let Some(dialog) = dialog.as_mut() else { return Ok(()) };
    redraws.write_batch(dialog.job.as_ref().map(|_| RequestRedraw));
    dialog.collect();
    let context = contexts.ctx_mut()?;
    if dialog.is_open {
        dialog.is_open =
            !theme::sheet(context, "The battle report", 560.0, |ui| dialog.sheet(ui)).1;
    } else if let Some(progress) = dialog.job.as_ref().and_then(Job::progress) {
        let place = egui::Area::new("filming".into()).anchor(egui::Align2::CENTER_TOP, [0.0, 48.0]);
        dialog.is_open =
            place.show(context, |ui| theme::button(ui, &progress.to_string()).clicked()).inner;
    }
    Ok(())
}

impl ReportDialog {
    fn open(record: &Record) -> Result<Self, record::RecordError> {
        let folder = unused_name("reports", record, "");
        record.save(&folder.join(BATTLE))?;
        let turns = record.events().filter_map(|event| match event.what {
            What::Began(clock) => Some(clock.turn),
            _ => None,
        });
        let last_turn = turns.max().unwrap_or(0);
        let film = FilmOptions {
            size: "1280x720",
            fps: 24,
            dice: Dice::Key,
            seconds: Some(60),
            turns: 0..=last_turn,
        };
        let (record, job, made, failure) = (record.clone(), None, Vec::new(), None);
        let mut dialog =
            Self { record, folder, is_open: true, job, made, failure, last_turn, film };
        dialog.make("report.html", "");
        Ok(dialog)
    }

    /// A file that was made before is kept.
    fn make(&mut self, name: &str, options: &str) {
        let (stem, ending) = name.split_once('.').unwrap_or_default();
        let names = (2..).map(|nth| format!("{stem}-{nth}.{ending}"));
        let mut paths =
            std::iter::once(name.to_owned()).chain(names).map(|it| self.folder.join(it));
        let out = paths.find(|path| !path.exists()).unwrap_or_default();
        let job = Job::start(&self.folder.join(BATTLE), out, options);
        self.failure = job.as_ref().err().map(ToString::to_string);
        self.job = job.ok();
    }

    fn collect(&mut self) {
        let Some((end, job)) =
            self.job.as_mut().and_then(Job::poll).and_then(|end| Some((end, self.job.take()?)))
        else {
            return;
        };
        match end {
            End::Made => self.made.push(job.out),
            End::Failed(why) => self.failure = Some(why),
            End::Cancelled => return,
        }
        self.is_open = true;
    }

    fn sheet(&mut self, ui: &mut Ui) {
        ui.label(theme::faded(self.folder.display().to_string()));
        ui.horizontal_wrapped(|ui| {
            let mut opened = None;
            for path in &self.made {
                let name = format!("Open {}", file_name(path));
                let fill = (Some(path) == self.made.last()).then_some(BRASS);
                opened = opened.or(theme::action(ui, fill, &name, "").clicked().then_some(path));
            }
            let folder = theme::action(ui, None, "Open the folder", "").clicked();
            if let Some(Err(error)) =
                opened.or(folder.then_some(&self.folder)).map(open::that_detached)
            {
                self.failure = Some(format!("Nothing here could open it: {error}"));
            }
        });
        theme::section(ui, "Film");
        ui.add_enabled_ui(self.job.is_none(), |ui| {
            self.film.show(ui, self.last_turn);
            ui.add_space(GAP);
            ui.horizontal(|ui| self.buttons(ui));
        });
        ui.add_space(GAP);
        if let Some(failure) = &self.failure {
            ui.label(RichText::new(failure).color(BAD));
        }
        ui.horizontal(|ui| {
            if let Some(job) = &mut self.job {
                if theme::button(ui, "Stop").clicked() {
                    job.cancel();
                }
                let (share, line) = match job.progress() {
                    Some(progress) => (progress.share(), progress.to_string()),
                    None => (0.0, format!("Making {}…", file_name(&job.out))),
                };
                ui.add(egui::ProgressBar::new(share).desired_width(160.0).fill(BRASS));
                ui.label(line);
            }
        });
    }

    fn buttons(&mut self, ui: &mut Ui) {
        let FilmOptions { size, fps, dice, seconds, turns } = &self.film;
        let still = format!("--size {size} --turns {}-{}", turns.start(), turns.end());
        let length = seconds.map_or(String::new(), |seconds| format!("--seconds {seconds}"));
        let film = format!("{still} --fps {fps} --dice {dice} {length}");
        let clip = format!("--turns {}-{} --dice {dice}", turns.start(), turns.end());
        let outputs = [
            ("Film it", "MP4, with chapters", "film.mp4", &*film),
            ("A short GIF", "Small, 20 seconds", "film.gif", &clip),
            ("A still", "PNG", "still.png", &still),
            ("An article", "Markdown, with maps", "report.md", ""),
        ];
        for (label, small_print, name, options) in outputs {
            if theme::action(ui, None, label, small_print).clicked() {
                self.make(name, options);
            }
        }
    }
}

impl FilmOptions {
    fn show(&mut self, ui: &mut Ui, last_turn: u16) {
        egui::Grid::new("film").min_col_width(90.0).show(ui, |ui| {
            let lengths = [Some(30), Some(60), Some(180), None];
            choice(ui, "Length", &mut self.seconds, &lengths, |seconds| {
                seconds.map_or("The whole battle".to_owned(), |it| format!("Best {it} s"))
            });
            ui.label("Turns");
            ui.horizontal(|ui| {
                let name =
                    |turn| if turn == 0 { "Deployment".to_owned() } else { format!("Turn {turn}") };
                let (first, last) = self.turns.clone().into_inner();
                let by = theme::stepper(ui, &name(first), ["Begin earlier", "Begin later"]);
                let first = first.saturating_add_signed(by.into()).min(last);
                ui.label("to");
                let by = theme::stepper(ui, &name(last), ["End earlier", "End later"]);
                self.turns = first..=last.saturating_add_signed(by.into()).clamp(first, last_turn);
            });
            ui.end_row();
            let sizes = ["640x360", "1280x720", "1920x1080"];
            choice(ui, "Size", &mut self.size, &sizes, |size| size.replace('x', " × "));
            choice(ui, "Frame rate", &mut self.fps, &[12, 24, 30, 60], |fps| format!("{fps} fps"));
            choice(ui, "Dice", &mut self.dice, &[Dice::None, Dice::Key, Dice::All], |it| {
                it.to_string()
            });
        });
    }
}

fn choice<T: Copy + PartialEq>(
    ui: &mut Ui,
    name: &str,
    chosen: &mut T,
    all: &[T],
    label: impl Fn(T) -> String,
) {
    ui.label(name);
    ui.horizontal(|ui| {
        for &one in all {
            if theme::chip(ui, *chosen == one, &label(one)).clicked() {
                *chosen = one;
            }
        }
    });
    ui.end_row();
}

fn file_name(path: &Path) -> std::borrow::Cow<'_, str> {
    path.file_name().unwrap_or_default().to_string_lossy()
}
