//! Recognising a list's format by its contents, since files are often misnamed and pastes have no name.

mod builder;
mod roster;
mod text;
mod xml;

use serde::Deserialize;
use serde_json::Value;

use super::list::{Format, List};
use crate::content::{Checked, Flaw, decode, plain_punctuation, require};

/// No count or cost is larger, which keeps every sum far from overflowing.
const GREATEST_NUMBER: f64 = 1_000_000.0;

/// Whether a name is a unit's, or none if there is nothing to ask.
pub type Knows<'a> = &'a dyn Fn(&str) -> Option<bool>;

pub fn read(bytes: &[u8], knows: Knows) -> Checked<List> {
    let most = super::MOST_MEBIBYTES;
    require(bytes.len() as u64 <= most << 20, format!("larger than the limit of {most} MiB"))?;
    let text =
        if bytes.starts_with(b"PK\x03\x04") { decode(&xml::unzip(bytes)?) } else { decode(bytes) }?;
    let text = without_wrapping(&text);
    let opening = plain_punctuation(&text).trim_start().chars().next();
    match opening {
        None => Err(Flaw::new("the list is empty")),
        Some('<') => roster::read(xml::tree(&text)?, Format::RosterXml),
        Some('{') => match json(&text)? {
            Value::Object(mut list) if list.contains_key("roster") => {
                roster::read(list["roster"].take(), Format::RosterJson)
            }
            list if list.get("game").is_some() || list.get("army").is_some() => builder::read(list),
            _ => Err(Flaw::new(
                "this JSON is not an army list: Old World Builder's has `game` and `army`, and \
                 New Recruit's has `roster`",
            )),
        },
        Some(_) => text::read(&plain_punctuation(&text), knows),
    }
}

/// Without a chat's code fences, or a few words that introduce JSON or XML. Blank lines take their
/// place, so that the others keep their numbers.
fn without_wrapping(text: &str) -> String {
    const LONGEST_PREAMBLE: usize = 6;
    let opens = |line: &str| {
        let line = line.trim();
        line == "{" || ["{\"", "{“", "<?xml", "<roster"].iter().any(|it| line.starts_with(it))
    };
    let is_data = |line: &str| line.trim_start().starts_with(['{', '[', '<']);
    let first = text.lines().take(LONGEST_PREAMBLE).enumerate().find(|(_, line)| is_data(line));
    let preamble = first.filter(|(_, line)| opens(line)).map_or(0, |(nth, _)| nth);
    let kept =
        |(nth, line): (usize, &str)| nth >= preamble && !line.trim_start().starts_with("```");
    text.lines()
        .enumerate()
        .map(|it| if kept(it) { it.1 } else { "" })
        .collect::<Vec<_>>()
        .join("\n")
}

/// With its nulls left out, since both builders use them for what is absent.
pub fn json(text: &str) -> Checked<Value> {
    fn drop_nulls(value: &mut Value) {
        match value {
            Value::Object(fields) => {
                fields.retain(|_, field| !field.is_null());
                fields.values_mut().for_each(drop_nulls);
            }
            Value::Array(items) => {
                items.retain(|item| !item.is_null());
                items.iter_mut().for_each(drop_nulls);
            }
            _ => {}
        }
    }
    let read = serde_json::from_str(text);
    let read =
        read.or_else(|error| serde_json::from_str(&plain_punctuation(text)).map_err(|_| error));
    let mut value = read.map_err(|error| {
        let (line, column) = (error.line(), error.column());
        if error.is_eof() {
            return Flaw::on_line(line, "the JSON ends too soon; copy or export it again, whole");
        }
        // serde_json gives its cause only with the position after it.
        let cause = error.to_string().replace(&format!(" at line {line} column {column}"), "");
        Flaw::at_column(line, column, format!("damaged JSON: {cause}; export it again"))
    })?;
    drop_nulls(&mut value);
    Ok(value)
}

fn from_json<'a, T: Deserialize<'a>>(value: &'a Value) -> Checked<T> {
    T::deserialize(value).map_err(|error| Flaw::new(format!("{error}; export the list again")))
}

/// A count or a cost, which XML and some builders' fields hold as text.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(try_from = "Value")]
struct Number(f64);

impl TryFrom<Value> for Number {
    type Error = String;

    fn try_from(value: Value) -> Result<Self, String> {
        let number = match value.as_str().map(str::trim) {
            Some("") => Some(0.0),
            Some(text) => text.parse().ok(),
            None => value.as_f64(),
        };
        let number = number.filter(|it: &f64| it.abs() <= GREATEST_NUMBER).map(Self);
        number.ok_or_else(|| {
            let value = super::words::clipped(&value.to_string(), 40);
            format!("expected a number up to {GREATEST_NUMBER}, found {value}")
        })
    }
}

impl Number {
    /// None unless it is at least 1.
    fn whole(self) -> Option<u32> {
        Some(self.0.round() as u32).filter(|&whole| whole > 0)
    }
}

/// True or false, which XML holds as text.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(from = "Value")]
struct Flag(bool);

impl From<Value> for Flag {
    fn from(value: Value) -> Self {
        Self(value == true || value == "true")
    }
}

/// Refuses a list that says it is for another game.
fn check_game(game: &str) -> Checked {
    let name = super::words::clipped(game, 80);
    let cause = format!("this list is for `{name}`; only lists for The Old World can be imported");
    require(game.is_empty() || super::words::has(game, "old world"), cause)
}
