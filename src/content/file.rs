//! Reading one RON file, and saying where it is wrong.

use std::{fmt, fs::File, io::Read, path::Path};

use ron::{Error, extensions::Extensions};
use serde::{Deserialize, Deserializer, de, de::DeserializeOwned};

/// What is wrong with a file, and where.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{file}{}{}: {}", if flaw.place.is_empty() { "" } else { ", " }, flaw.place, flaw.cause)]
pub struct FileError {
    file: String,
    flaw: Flaw,
}

/// What is wrong and where, before it is known in which file.
#[derive(Clone, Debug, PartialEq)]
pub struct Flaw {
    place: String,
    cause: String,
}

pub type Sound<T = ()> = Result<T, Flaw>;

impl Flaw {
    pub fn new(cause: impl fmt::Display) -> Self {
        Self { place: String::new(), cause: cause.to_string() }
    }

    pub fn into_cause(self) -> String {
        self.cause
    }

    pub fn in_file(self, file: impl fmt::Display) -> FileError {
        FileError { file: file.to_string(), flaw: self }
    }
}

/// Names the part of a file that a check was looking at. Outer parts are added later.
pub trait At {
    fn at(self, part: impl fmt::Display) -> Self;
}

impl<T> At for Sound<T> {
    fn at(self, part: impl fmt::Display) -> Self {
        self.map_err(|Flaw { place, cause }| {
            let comma = if place.is_empty() { "" } else { ", " };
            Flaw { place: format!("{part}{comma}{place}"), cause }
        })
    }
}

pub fn require(holds: bool, cause: impl fmt::Display) -> Sound {
    if holds { Ok(()) } else { Err(Flaw::new(cause)) }
}

/// Reads a text file, giving up as soon as it proves too large.
pub fn read_text(path: &Path, most_mebibytes: u64) -> Sound<String> {
    let (most, mut bytes) = (most_mebibytes << 20, Vec::new());
    File::open(path)
        .and_then(|file| file.take(most + 1).read_to_end(&mut bytes))
        .map_err(|error| Flaw::new(format!("cannot be read: {error}")))?;
    require(bytes.len() as u64 <= most, format!("larger than the limit of {most_mebibytes} MiB"))?;
    String::from_utf8(bytes).map_err(|error| {
        let good = &error.as_bytes()[..error.utf8_error().valid_up_to()];
        let line = good.split(|&byte| byte == b'\n').count();
        Flaw { place: format!("line {line}"), cause: "not UTF-8 text; save it as UTF-8".into() }
    })
}

pub fn parse<T: DeserializeOwned>(text: &str) -> Sound<T> {
    let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
    require(!text.trim().is_empty(), "the file is empty")?;
    let options = ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME);
    let mut reader = ron::Deserializer::from_str_with_options(&text, &options)
        .map_err(|error| explain(error, false))?;
    let value = T::deserialize(&mut reader).and_then(|value| reader.end().map(|()| value));
    value.map_err(|error| explain(reader.span_error(error), reader.remainder().trim().is_empty()))
}

fn explain(error: ron::error::SpannedError, at_end: bool) -> Flaw {
    let cause = match error.code {
        Error::Message(message) => message,
        Error::ExpectedStringEnd => "the file ends in the middle of a quoted text".into(),
        Error::ExceededRecursionLimit => "brackets are nested too deeply".into(),
        code @ Error::MissingStructField { .. } => code.to_string(),
        _ if at_end => "the file ends too soon: it is cut short, or lacks a bracket".into(),
        Error::NoSuchStructField { expected, found, .. } => unknown("field", &found, expected),
        Error::NoSuchEnumVariant { expected, found, .. } => unknown("name", &found, expected),
        code => code.to_string(),
    };
    let ron::error::Position { line, col } = error.span.end;
    Flaw { place: format!("line {line}, column {col}"), cause }
}

/// Says that a name is not known, and which was probably meant.
pub fn unknown(what: &str, found: &str, known: impl IntoIterator<Item: AsRef<str>>) -> String {
    const LIKE_ENOUGH: f64 = 0.8;
    let found: String = found.chars().take(80).collect();
    let known: Vec<_> = known.into_iter().map(|name| name.as_ref().to_owned()).collect();
    let likeness = |name: &str| strsim::jaro_winkler(&name.to_lowercase(), &found.to_lowercase());
    let nearest = known.iter().max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
    let hint = match nearest {
        Some(name) if likeness(name) >= LIKE_ENOUGH => format!("did you mean `{name}`?"),
        Some(_) => format!("choose from `{}`", known.join("`, `")),
        None => "there is none to choose from".to_owned(),
    };
    format!("unknown {what} `{found}`; {hint}")
}

/// Reads a `version` field, so that a newer file is refused before its strange fields are.
pub fn version<'de, const NEWEST: u32, D: Deserializer<'de>>(reader: D) -> Result<u32, D::Error> {
    match u32::deserialize(reader)? {
        0 => Err(de::Error::custom("versions begin at 1")),
        version if version > NEWEST => Err(de::Error::custom(format!(
            "version {version} needs a newer Eightwinds; this one reads up to version {NEWEST}"
        ))),
        version => Ok(version),
    }
}
