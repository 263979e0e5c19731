//! H.264 with chapters, through ffmpeg. It works in a folder of its own on files with fixed
//! names, so no name or path of the player's is ever an argument.

use std::{
    fs::{self, File},
    io::{self, Write},
    process::{Child, Command, Stdio},
};

use tempfile::TempDir;

use super::{Cut, Stock};

const MISSING: &str = "an MP4 needs ffmpeg, which is not on the PATH. Install it with `sudo apt \
    install ffmpeg`, `brew install ffmpeg` or `winget install ffmpeg`, or from ffmpeg.org. A .gif \
    needs nothing more";

pub struct Mp4 {
    ffmpeg: Child,
    folder: TempDir,
}

impl Mp4 {
    pub fn open(stock: Stock, cut: &Cut) -> io::Result<Self> {
        let folder = tempfile::tempdir()?;
        fs::write(folder.path().join("chapters"), metadata(cut))?;
        let Stock { size, fps, .. } = stock;
        let arguments = format!(
            "-loglevel error -f rawvideo -pixel_format rgb0 -video_size {size} -framerate {fps} -i - \
             -f ffmetadata -i chapters -map 0 -map_metadata 1 -map_chapters 1 \
             -vf scale=out_color_matrix=bt709:flags=fast_bilinear,format=yuv420p \
             -colorspace bt709 -color_primaries bt709 -color_trc bt709 \
             -c:v libx264 -preset veryfast -crf 21 -movflags +faststart film.mp4"
        );
        let ffmpeg = Command::new("ffmpeg")
            .args(arguments.split_whitespace())
            .current_dir(&folder)
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(File::create(folder.path().join("errors"))?)
            .spawn();
        match ffmpeg {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Err(io::Error::other(MISSING)),
            ffmpeg => Ok(Self { ffmpeg: ffmpeg?, folder }),
        }
    }

    pub fn add(&mut self, frame: &[u8]) -> io::Result<()> {
        let pipe = self.ffmpeg.stdin.as_mut().ok_or(io::ErrorKind::BrokenPipe)?;
        // If ffmpeg has stopped reading, its own reason says more than the broken pipe does.
        pipe.write_all(frame).or_else(|error| self.finish().and(Err(error)))
    }

    pub fn finish(&mut self) -> io::Result<File> {
        let status = self.ffmpeg.wait()?;
        if status.success() {
            return File::open(self.folder.path().join("film.mp4"));
        }
        let errors = fs::read(self.folder.path().join("errors"))?;
        let errors = String::from_utf8_lossy(&errors);
        let why = errors.lines().next().map_or(status.to_string(), str::to_owned);
        Err(io::Error::other(format!("ffmpeg failed: {why}")))
    }
}

impl Drop for Mp4 {
    fn drop(&mut self) {
        self.ffmpeg.kill().ok();
        self.ffmpeg.wait().ok();
    }
}

fn metadata(cut: &Cut) -> String {
    let chapters = cut.chapters().into_iter().map(|(seconds, title)| {
        let (start, end, title) = (seconds.start * 1000.0, seconds.end * 1000.0, escaped(title));
        format!("[CHAPTER]\nTIMEBASE=1/1000\nSTART={start:.0}\nEND={end:.0}\ntitle={title}\n")
    });
    format!(";FFMETADATA1\ntitle={}\n{}", escaped(&cut.title), chapters.collect::<String>())
}

fn escaped(text: &str) -> String {
    let letters = text.chars().map(|letter| match letter {
        '=' | ';' | '#' | '\\' => format!("\\{letter}"),
        _ if letter.is_control() => " ".to_owned(),
        _ => letter.to_string(),
    });
    // ffmpeg takes even an escaped backslash at the end of a line to join the next line on.
    letters.collect::<String>() + if text.ends_with('\\') { " " } else { "" }
}
