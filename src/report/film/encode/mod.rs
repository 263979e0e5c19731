//! Frames into a file. The work is done in a scratch file, so a film that is stopped leaves nothing.

mod gif;
mod mp4;

use std::{
    fmt::{self, Display},
    fs::File,
    io::{self, Seek, Write},
    path::Path,
    str::FromStr,
};

use resvg::tiny_skia::{IntSize, Pixmap};

use super::Cut;
use crate::record;

#[derive(Clone, Copy, Debug, PartialEq, strum::Display, strum::EnumString)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Medium {
    Mp4,
    Gif,
    /// One frame.
    Png,
}

/// In pixels. It is written `1280x720`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Size {
    pub width: u16,
    pub height: u16,
}

/// What a cut is filmed on.
#[derive(Clone, Copy, Debug)]
pub struct Stock {
    pub medium: Medium,
    pub size: Size,
    pub fps: u8,
}

pub struct Encoder(Sink);

enum Sink {
    Mp4(mp4::Mp4),
    Gif(gif::Gif<io::BufWriter<File>>),
    Png(Size, File),
}

impl FromStr for Size {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let side = |text: &str| text.trim().parse().ok().filter(|it| (64..=4096).contains(it));
        let sides = text.split_once(['x', 'X', '×']).and_then(|it| side(it.0).zip(side(it.1)));
        let size = sides.map(|(width, height)| Self { width, height });
        size.ok_or("give a width and a height from 64 to 4096, such as 1280x720")
    }
}

impl Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.width, self.height)
    }
}

impl Stock {
    /// The second of the cut that each frame shows.
    pub fn times(&self, cut: &Cut) -> Vec<f64> {
        let fps = f64::from(self.fps);
        let frames = 0..(cut.seconds() * fps).round().max(1.0) as u32;
        match self.medium {
            Medium::Png => vec![cut.poster()],
            _ => frames.map(|frame| (f64::from(frame) + 0.5) / fps).collect(),
        }
    }
}

impl Encoder {
    pub fn open(stock: Stock, cut: &Cut) -> io::Result<Self> {
        Ok(Self(match stock.medium {
            Medium::Mp4 => Sink::Mp4(mp4::Mp4::open(stock, cut)?),
            Medium::Gif => {
                Sink::Gif(gif::Gif::open(stock, io::BufWriter::new(tempfile::tempfile()?))?)
            }
            Medium::Png => Sink::Png(stock.size, tempfile::tempfile()?),
        }))
    }

    /// A frame is rows of red, green, blue and a byte that is not read, from the top.
    pub fn add(&mut self, frame: &[u8]) -> io::Result<()> {
        match &mut self.0 {
            Sink::Mp4(mp4) => mp4.add(frame),
            Sink::Gif(gif) => gif.add(frame),
            Sink::Png(size, file) => file.write_all(&png(*size, frame.to_vec())?),
        }
    }

    pub fn save(self, path: &Path) -> io::Result<()> {
        let keep = |mut made: File| {
            made.rewind()?;
            record::replace_file(path, |file| io::copy(&mut made, file).map(drop))
        };
        match self.0 {
            Sink::Mp4(mut mp4) => keep(mp4.finish()?),
            Sink::Gif(gif) => keep(gif.finish()?.into_inner()?),
            Sink::Png(_, file) => keep(file),
        }
    }
}

fn png(size: Size, mut frame: Vec<u8>) -> io::Result<Vec<u8>> {
    frame.iter_mut().skip(3).step_by(4).for_each(|alpha| *alpha = u8::MAX);
    let size = IntSize::from_wh(size.width.into(), size.height.into());
    let pixels = size.and_then(|size| Pixmap::from_vec(frame, size));
    pixels.ok_or(io::ErrorKind::InvalidInput)?.encode_png().map_err(io::Error::other)
}
