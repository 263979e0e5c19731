//! A looping GIF. Each frame holds only the pixels that changed, in a palette of their own.

use std::io::{self, Write};

use color_quant::NeuQuant;

use super::Stock;

/// The index of a pixel that shows the frame before.
const CLEAR: u8 = 255;
/// A pixel has changed once a channel is further than this from what was drawn there.
const TOLERANCE: u8 = 7;
/// Colours are sorted into cells, of six bits a channel.
const CELLS: usize = 1 << 18;
const SAMPLES: usize = 4000;

pub struct Gif<W: Write> {
    out: gif::Encoder<W>,
    stock: Stock,
    frames: u32,
    /// The true colours of what the frames so far have drawn.
    drawn: Vec<u8>,
}

impl<W: Write> Gif<W> {
    pub fn open(stock: Stock, out: W) -> io::Result<Self> {
        let out = gif::Encoder::new(out, stock.size.width, stock.size.height, &[]);
        let mut out = out.map_err(io::Error::other)?;
        out.set_repeat(gif::Repeat::Infinite).map_err(io::Error::other)?;
        Ok(Self { out, stock, frames: 0, drawn: Vec::new() })
    }

    pub fn add(&mut self, frame: &[u8]) -> io::Result<()> {
        let (changed, cells) = self.changes(frame);
        let (palette, indices) = palette(&cells);
        let mut pixels = vec![CLEAR; frame.len() / 4];
        for (pixel, cell) in changed {
            pixels[pixel as usize] = indices[cell as usize];
        }
        // Delays are in hundredths, so they vary in order to keep time.
        let hundredths = |frames: u32| frames * 100 / u32::from(self.stock.fps);
        let frame = gif::Frame {
            width: self.stock.size.width,
            height: self.stock.size.height,
            delay: (hundredths(self.frames + 1) - hundredths(self.frames)) as u16,
            dispose: gif::DisposalMethod::Keep,
            transparent: Some(CLEAR),
            palette: Some(palette),
            buffer: pixels.into(),
            ..gif::Frame::default()
        };
        self.frames += 1;
        self.out.write_frame(&frame).map_err(io::Error::other)
    }

    /// Each changed pixel with its cell, and each of those cells once.
    fn changes(&mut self, frame: &[u8]) -> (Vec<(u32, u32)>, Vec<u32>) {
        let (mut changed, mut cells, mut met) = (Vec::new(), Vec::new(), vec![false; CELLS]);
        self.drawn.resize(frame.len(), 0);
        let pixels = frame.as_chunks::<4>().0.iter().zip(self.drawn.as_chunks_mut::<4>().0);
        for (pixel, (now, was)) in (0..).zip(pixels) {
            let differs = |channel: usize| now[channel].abs_diff(was[channel]) > TOLERANCE;
            if self.frames == 0 || differs(0) || differs(1) || differs(2) {
                *was = *now;
                let cell = u32::from(now[0] >> 2) << 12
                    | u32::from(now[1] >> 2) << 6
                    | u32::from(now[2] >> 2);
                changed.push((pixel, cell));
                if !std::mem::replace(&mut met[cell as usize], true) {
                    cells.push(cell);
                }
            }
        }
        (changed, cells)
    }

    pub fn finish(self) -> io::Result<W> {
        self.out.into_inner().map_err(io::Error::other)
    }
}

/// A palette, and each cell's place in it. A cell counts once however many pixels it has, or the
/// grass would take the colours that the figures need.
fn palette(cells: &[u32]) -> (Vec<u8>, Vec<u8>) {
    let colour = |cell: u32| {
        let [red, green, blue] = [12, 6, 0].map(|shift| (cell >> shift << 2) as u8 | 2);
        [red, green, blue, u8::MAX]
    };
    let (mut palette, mut indices) = (Vec::new(), vec![0; CELLS]);
    if cells.len() <= CLEAR.into() {
        for (index, &cell) in (0..CLEAR).zip(cells) {
            palette.extend(&colour(cell)[..3]);
            indices[cell as usize] = index;
        }
    } else {
        let samples = (0..SAMPLES).flat_map(|nth| colour(cells[nth * cells.len() / SAMPLES]));
        let network = NeuQuant::new(1, CLEAR.into(), &samples.collect::<Vec<_>>());
        for &cell in cells {
            indices[cell as usize] = network.index_of(&colour(cell)) as u8;
        }
        palette = network.color_map_rgb();
    }
    palette.resize(256 * 3, 0);
    (palette, indices)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::report::film::{Medium, Size};

    #[test]
    fn frames_come_back_near_their_colours_and_keep_time() {
        let stock = Stock { medium: Medium::Gif, size: Size { width: 64, height: 64 }, fps: 3 };
        let ramp = |pixel: u16| [(pixel % 64 * 4) as u8, (pixel / 64 * 2) as u8, 90, 0];
        let first: Vec<_> = (0..4096).flat_map(ramp).collect();
        let mut second = first.clone();
        second[..4].copy_from_slice(&[250, 250, 250, 0]);
        let mut gif = Gif::open(stock, Vec::new()).unwrap();
        [&first, &second, &second].iter().for_each(|frame| gif.add(frame).unwrap());
        let file = gif.finish().unwrap();

        let mut options = gif::DecodeOptions::new();
        options.set_color_output(gif::ColorOutput::RGBA);
        let frames = options.read_info(&file[..]).unwrap().into_iter();
        let frames: Vec<_> = frames.map(Result::unwrap).collect();
        assert_eq!(frames.iter().map(|frame| frame.delay).sum::<u16>(), 100);
        let drawn = |nth: usize| frames[nth].buffer.chunks(4).filter(|it| it[3] > 0).count();
        assert_eq!([0, 1, 2].map(drawn), [4096, 1, 0]);
        let pairs = first.chunks(4).zip(frames[0].buffer.chunks(4));
        let errors = pairs.map(|(put, got)| (0..3).map(|it| put[it].abs_diff(got[it])).max());
        assert!(errors.flatten().map(u32::from).sum::<u32>() < 4096 * 8);
        assert_eq!(frames[1].buffer[..3], [250, 250, 250]);
    }
}
