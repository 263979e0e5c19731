//! The offer to download Old World Builder's data, and the wait for it.

use std::{
    io::Write,
    path::Path,
    thread::{self, JoinHandle},
};

use bevy_egui::egui::{self, RichText, Ui};

use crate::{
    app::{
        base::theme::{self, SMALL},
        panels::form,
    },
    import::download::{Download, Fetched},
    record,
};

pub struct Downloader {
    source: Download,
    /// It keeps what it fetches even if the dialog is closed meanwhile.
    job: Option<JoinHandle<Result<(), String>>>,
    failure: Option<String>,
}

impl Downloader {
    pub fn new(source: Download) -> Self {
        Self { source, job: None, failure: None }
    }

    /// True once, when the files are in the data folder.
    pub fn has_arrived(&mut self) -> bool {
        let Some(job) = self.job.take_if(|job| job.is_finished()) else { return false };
        let broken_off = |_| Err("The download broke off.".to_owned());
        self.failure = job.join().unwrap_or_else(broken_off).err();
        self.failure.is_none()
    }

    /// What would be fetched, and whose it is.
    pub fn describe(&self, ui: &mut Ui) {
        let offer = format!("{} {}", self.source.offer(), Download::CREDIT);
        ui.add(egui::Label::new(theme::faded(offer)).selectable(true));
    }

    pub fn button(&mut self, ui: &mut Ui, label: &str, is_urged: bool, home: &Path) {
        if self.job.is_some() {
            // It also keeps the window drawing, so that the end is noticed.
            ui.spinner();
            ui.label("Downloading…");
        } else if theme::chip(ui, is_urged, label).clicked() {
            let (source, home) = (self.source.clone(), home.to_owned());
            (self.job, self.failure) = (Some(thread::spawn(move || keep(&source, &home))), None);
            ui.ctx().request_repaint();
        }
    }

    pub fn failure(&self, ui: &mut Ui) {
        if let Some(failure) = &self.failure {
            form::fault(ui, failure);
            let advice = format!("{} and drop it on this window.", Download::advice());
            ui.add(egui::Label::new(RichText::new(advice).size(SMALL)).selectable(true));
        }
    }
}

fn keep(source: &Download, home: &Path) -> Result<(), String> {
    for Fetched { name, bytes } in source.fetch().map_err(|error| error.to_string())? {
        let path = home.join(name);
        record::replace_file(&path, |file| file.write_all(&bytes))
            .map_err(|error| format!("{} cannot be saved: {error}", path.display()))?;
    }
    Ok(())
}
