//! The options that every film shares, and filming with its progress shown.

use std::path::Path;

use clap::{Args, value_parser};

use super::{
    args::misuse,
    output::{Failure, Outcome},
};
use crate::report::film::{Medium, Size, Stock};

/// Browsers slow down a GIF whose frames are any shorter.
const MOST_GIF_FPS: u8 = 50;

#[derive(Args)]
pub struct Filming {
    /// A film's size in pixels [default: 1280x720, or 640x360 for a GIF]
    #[arg(long, value_name = "WxH")]
    size: Option<Size>,
    /// Frames a second [default: 24, or 12 for a GIF]
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(1..=120))]
    fps: Option<u8>,
    /// Medium smooths the edges, and high adds shadows and bloom [default: high, or low with no GPU]
    #[arg(long, ignore_case = true)]
    #[cfg(feature = "app")]
    quality: Option<crate::app::Quality>,
    /// For the window that started this: report to it in JSON, and stop when it closes standard input
    #[arg(long, hide = true)]
    attended: bool,
}

impl Filming {
    /// Each option's name, and whether it was given.
    pub fn given(&self) -> Vec<(&'static str, bool)> {
        vec![
            ("size", self.size.is_some()),
            ("fps", self.fps.is_some()),
            #[cfg(feature = "app")]
            ("quality", self.quality.is_some()),
        ]
    }

    /// Ends the process as bad usage of `command` if the options do not suit the medium.
    pub fn stock(&self, command: &str, medium: Medium) -> Stock {
        let (width, height, fps) =
            if medium == Medium::Gif { (640, 360, 12) } else { (1280, 720, 24) };
        let (size, fps) = (self.size.unwrap_or(Size { width, height }), self.fps.unwrap_or(fps));
        match medium {
            Medium::Mp4 if size.width % 2 + size.height % 2 > 0 => {
                misuse(command, "an MP4's width and height must be even")
            }
            Medium::Gif if fps > MOST_GIF_FPS => {
                misuse(command, &format!("a GIF can have at most {MOST_GIF_FPS} frames a second"))
            }
            _ => Stock { medium, size, fps },
        }
    }

    #[cfg(feature = "app")]
    pub fn shoot(&self, cut: crate::report::film::Cut, stock: Stock, path: &Path) -> Outcome<()> {
        use crate::app::{self, film::FilmError};

        let failure = |error: FilmError| Failure::new(format_args!("{}: {error}", path.display()));
        can_write(path).map_err(|error| super::report::unwritable(path, &error))?;
        let mut watch = super::progress::Watch::new(self.attended)?;
        let after_frame = |done, all| {
            if let Some(progress) = watch.progress(done, all) {
                self.tell_the_window(&app::JobStatus::Filming(progress));
                watch.show(progress);
            }
            watch.carry_on()
        };
        app::film::shoot(cut, stock, self.quality, path, after_frame).map_err(failure)
    }

    /// Does nothing unless a window started this process. One that has gone is not an error.
    #[cfg(feature = "app")]
    pub fn tell_the_window(&self, status: &crate::app::JobStatus) {
        if self.attended
            && let Ok(line) = serde_json::to_string(status)
        {
            super::output::say(line).ok();
        }
    }
}

/// Found out before an hour of filming, not after it.
fn can_write(path: &Path) -> std::io::Result<()> {
    if path.is_dir() {
        return Err(std::io::ErrorKind::IsADirectory.into());
    }
    let folder = std::path::absolute(path)?.with_file_name("");
    std::fs::create_dir_all(&folder)?;
    tempfile::tempfile_in(folder).map(drop)
}
