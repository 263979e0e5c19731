//! Reading one file as people save it, and one RON value from it.

use std::{fs::File, io::Read, path::Path};

use ron::{Error, error::SpannedError, extensions::Extensions};
use serde::{Deserialize, Deserializer, de, de::DeserializeOwned};

use super::{Checked, Flaw, all, flaw::closest_name, require, unknown};

/// How many misspelt names are corrected in order to find further faults.
const MOST_CORRECTIONS: usize = 20;

/// Reads everything, giving up as soon as it proves too large.
pub fn read_bytes(reader: impl Read, most_mebibytes: u64) -> Checked<Vec<u8>> {
    let (most, mut bytes) = (most_mebibytes << 20, Vec::new());
    reader.take(most + 1).read_to_end(&mut bytes).map_err(unreadable)?;
    require(bytes.len() as u64 <= most, format!("larger than the limit of {most_mebibytes} MiB"))?;
    Ok(bytes)
}

pub fn read_file(path: &Path, most_mebibytes: u64) -> Checked<Vec<u8>> {
    read_bytes(File::open(path).map_err(unreadable)?, most_mebibytes)
}

pub fn read_text(path: &Path, most_mebibytes: u64) -> Checked<String> {
    decode(&read_file(path, most_mebibytes)?)
}

pub(super) fn unreadable(error: std::io::Error) -> Flaw {
    Flaw::new(format!("cannot be read: {error}"))
}

/// UTF-8, or UTF-16 with a byte order mark, as text with `\n` for its line ends.
pub fn decode(bytes: &[u8]) -> Checked<String> {
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(bytes);
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    // No text has a zero in it, but a file in a wider encoding decodes to many.
    match text.find(|letter| letter == '\0' || (is_malformed && letter == '\u{fffd}')) {
        Some(offset) => {
            let line = text[..offset].matches('\n').count() + 1;
            Err(Flaw::on_line(line, "not UTF-8 text; save it as UTF-8"))
        }
        None => Ok(text),
    }
}

/// Undoes what a chat or a word processor does to quotes, dashes and spaces.
pub fn plain_punctuation(text: &str) -> String {
    let plain = |letter: char| match letter {
        '‘' | '’' | 'ʼ' => Some('\''),
        '“' | '”' | '„' => Some('"'),
        '‐' | '‑' | '–' | '—' | '−' => Some('-'),
        '\u{ad}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{2060}' | '\u{feff}' => None,
        '\n' | '\u{2028}' => Some('\n'),
        _ if letter.is_whitespace() => Some(' '),
        _ => Some(letter),
    };
    text.chars().filter_map(plain).collect()
}

/// Stops at the first fault.
pub fn parse<T: DeserializeOwned>(text: &str) -> Checked<T> {
    require(!text.trim().is_empty(), "the file is empty")?;
    try_parse(text).map_err(|failure| failure.flaw())
}

/// Goes on past unknown names, as if they were spelt right or left out. Returns the value so read,
/// if there is one, and the faults.
pub(super) fn parse_leniently<T: DeserializeOwned>(text: &str) -> (Option<T>, Checked) {
    let (mut text, mut faults) = (text.to_owned(), Vec::new());
    let mut corrected_line = None;
    while faults.len() < MOST_CORRECTIONS {
        let failure = match try_parse(&text) {
            Ok(value) => return (Some(value), all(faults)),
            Err(failure) => failure,
        };
        let corrected = failure.corrected(&text);
        // Another error on a corrected line was probably caused by the correction.
        if corrected.is_some() || corrected_line != Some(failure.line()) {
            faults.push(Err(failure.flaw()));
        }
        let Some(corrected) = corrected else { break };
        (text, corrected_line) = (corrected, Some(failure.line()));
    }
    (None, all(faults))
}

fn try_parse<T: DeserializeOwned>(text: &str) -> Result<T, Box<ParseError>> {
    let options = ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME);
    let mut reader = ron::Deserializer::from_str_with_options(text, &options)
        .map_err(|error| ParseError { error, offset: 0, at_end: false })?;
    let value = T::deserialize(&mut reader).and_then(|value| reader.end().map(|()| value));
    value.map_err(|error| {
        let rest = reader.remainder();
        let (offset, at_end) = (
            text.len() - rest.len(),
            rest.trim().chars().all(|it| it.is_alphanumeric() || "-.".contains(it)),
        );
        Box::new(ParseError { error: reader.span_error(error), offset, at_end })
    })
}

/// Why reading stopped, and how far it had got.
struct ParseError {
    error: SpannedError,
    offset: usize,
    at_end: bool,
}

impl ParseError {
    fn line(&self) -> usize {
        self.error.span.end.line
    }

    fn flaw(&self) -> Flaw {
        let cause = match &self.error.code {
            Error::Message(message) => message.clone(),
            Error::ExpectedStringEnd => "the file ends in the middle of a quoted text".into(),
            Error::ExceededRecursionLimit => "brackets are nested too deeply".into(),
            Error::MissingStructField { field, .. } => format!("the field `{field}` is missing"),
            _ if self.at_end => {
                "the file ends too soon: it is cut short, or lacks a bracket".into()
            }
            Error::NoSuchStructField { expected, found, .. } => unknown("field", found, *expected),
            Error::NoSuchEnumVariant { expected, found, outer } => {
                unknown(noun(outer.as_deref()), found, *expected)
            }
            code => syntax(code).map_or_else(|| code.to_string(), str::to_owned),
        };
        Flaw::at_column(self.line(), self.error.span.end.col, cause)
    }

    /// The text with the unknown name that reading stopped at corrected, or removed from its list.
    fn corrected(&self, text: &str) -> Option<String> {
        let (Error::NoSuchStructField { expected, found, .. }
        | Error::NoSuchEnumVariant { expected, found, .. }) = &self.error.code
        else {
            return None;
        };
        let (read, rest) = text.split_at_checked(self.offset)?;
        let before = read.strip_suffix(found.as_str())?;
        if let Some(name) = closest_name(found, *expected) {
            return Some(format!("{before}{name}{rest}"));
        }
        let (removed, after) = rest.split_at(end_of_item(rest)?);
        let listed = before.trim_end().ends_with(['[', ',']);
        listed.then(|| format!("{before}{}{after}", "\n".repeat(removed.matches('\n').count())))
    }
}

/// Just past the comma, or just before the bracket, that ends the list item at the text's start.
fn end_of_item(text: &str) -> Option<usize> {
    let (mut depth, mut quoted) = (0_usize, false);
    for (offset, letter) in text.char_indices() {
        match letter {
            '"' => quoted = !quoted,
            _ if quoted => {}
            '(' | '[' | '{' => depth += 1,
            ')' | ']' | '}' if depth == 0 => return Some(offset),
            ')' | ']' | '}' => depth -= 1,
            ',' if depth == 0 => return Some(offset + 1),
            _ => {}
        }
    }
    None
}

/// The likely fix for a mistake in punctuation.
fn syntax(code: &Error) -> Option<&'static str> {
    Some(match code {
        Error::ExpectedComma => "a comma or a closing bracket is missing just before this",
        Error::ExpectedMapColon => "a colon is missing after the name, as in `points: 7`",
        Error::ExpectedString => "text belongs here, in double quotes",
        Error::ExpectedInteger => "a whole number belongs here, without quotes",
        Error::ExpectedFloat => "a number belongs here, without quotes or units",
        Error::ExpectedBoolean => "write `true` or `false` here",
        Error::ExpectedArray => "a list belongs here, in square brackets",
        Error::ExpectedMap => "named entries belong here, in curly brackets",
        Error::ExpectedIdentifier => {
            "a name belongs here, without quotes; or a comma or bracket is one too many"
        }
        Error::TrailingCharacters => "this follows the last bracket: one closes too early",
        _ => return None,
    })
}

/// What a player would call a value of one of our types.
fn noun(type_name: Option<&str>) -> &'static str {
    match type_name {
        Some("Special") => "rule",
        Some("Effect") => "effect",
        Some("Change") => "change",
        Some("MeleeWeapon" | "MissileWeapon") => "weapon",
        Some("TroopType") => "troop type",
        Some("Wind") => "wind",
        _ => "name",
    }
}

/// Reads a `version` field, so that a newer file is refused before its unknown fields are. Each
/// version has only added to the last, so an older file is read, and saved again, as the newest.
pub fn version<'de, const NEWEST: u32, D: Deserializer<'de>>(reader: D) -> Result<u32, D::Error> {
    written_version::<NEWEST, D>(reader).map(|_| NEWEST)
}

/// The same, for a file whose meaning depends on its version.
pub fn written_version<'de, const NEWEST: u32, D: Deserializer<'de>>(
    reader: D,
) -> Result<u32, D::Error> {
    match u32::deserialize(reader)? {
        0 => Err(de::Error::custom("versions begin at 1")),
        version if version > NEWEST => Err(de::Error::custom(format!(
            "version {version} needs a newer Eightwinds; this one reads up to version {NEWEST}"
        ))),
        version => Ok(version),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn utf16(text: &str, unit: fn(u16) -> [u8; 2]) -> Vec<u8> {
        format!("\u{feff}{text}").encode_utf16().flat_map(unit).collect()
    }

    #[test]
    fn text_reads_the_same_however_it_was_saved() {
        let plain = "Ljósálfar\n🐉\n";
        for text in ["\n", "\r\n", "\r"].map(|end| plain.replace('\n', end)) {
            let marked = format!("\u{feff}{text}").into_bytes();
            let [little, big] = [u16::to_le_bytes, u16::to_be_bytes].map(|it| utf16(&text, it));
            for bytes in [text.into_bytes(), marked, little, big] {
                assert_eq!(decode(&bytes).as_deref(), Ok(plain));
            }
        }
    }

    #[test]
    fn what_is_not_text_is_refused_with_its_line() {
        let refusal = |bytes: &[u8]| decode(bytes).unwrap_err().to_string();
        assert_eq!(refusal(b"one\r\nLj\xf3s\r\n"), "line 2: not UTF-8 text; save it as UTF-8");
        let whole = utf16("one\ntwo\nthree", u16::to_le_bytes);
        assert!(refusal(&whole[..whole.len() - 1]).starts_with("line 3: not UTF-8"));
        assert!(refusal(&whole[2..]).starts_with("line 1: not UTF-8"), "it has no mark");
        assert!(refusal(b"\xff\xfe\0\0a\0\0\0").starts_with("line 1: not UTF-8"), "it is UTF-32");
    }
}
