//! The PNG files that a command names for itself. Each is signed, so that a later run knows which
//! it may replace.

use std::{
    fs::File,
    hash::Hasher,
    io::{self, BufReader},
    path::Path,
};

const KEYWORD: &str = "Eightwinds";
/// Far more than any drawing's pixels take.
const MOST_BYTES: usize = 64 << 20;

/// It no longer matches once a picture is renamed or touched up.
fn signature(path: &Path, pixels: &[u8]) -> String {
    let mut hasher = fnv::FnvHasher::default();
    hasher.write(path.file_name().unwrap_or_default().as_encoded_bytes());
    hasher.write(pixels);
    format!("{:016x}", hasher.finish())
}

/// The bytes of the file that is to be at `path`.
pub fn signed((width, height): (u32, u32), rgba: &[u8], path: &Path) -> io::Result<Vec<u8>> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, width, height);
    encoder.set_color(png::ColorType::Rgba);
    encoder.add_text_chunk(KEYWORD.to_owned(), signature(path, rgba))?;
    let mut writer = encoder.write_header()?;
    writer.write_image_data(rgba)?;
    writer.finish()?;
    Ok(file)
}

/// Whether a file is there, and is not ours to replace.
pub fn is_foreign(path: &Path) -> bool {
    path.exists() && !is_ours(path)
}

/// Whether a file is just as we made it.
fn is_ours(path: &Path) -> bool {
    let is_signed = || {
        let file = BufReader::new(File::open(path).ok()?);
        let mut reader = png::Decoder::new(file).read_info().ok()?;
        let mut texts = reader.info().uncompressed_latin1_text.iter();
        let signed = texts.find(|it| it.keyword == KEYWORD)?.text.clone();
        let mut pixels = vec![0; reader.output_buffer_size().filter(|&it| it <= MOST_BYTES)?];
        reader.next_frame(&mut pixels).ok()?;
        Some(signed == signature(path, &pixels))
    };
    is_signed().unwrap_or(false)
}
