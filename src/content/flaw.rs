//! What is wrong with a file and where. Checks go on past a fault, to report all at once.

use std::{cell::LazyCell, fmt};

use super::{
    outline::Outline,
    place::{Place, Step},
};

/// More than this many are not worth reading, or finding.
pub(super) const MOST_FAULTS: usize = 50;

/// What is wrong with one or more files: a line of text for each fault.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{0}")]
pub struct FileError(Flaw);

/// One or more faults, before it is known in which file.
#[derive(Clone, Debug, PartialEq)]
pub struct Flaw {
    faults: Vec<Fault>,
}

#[derive(Clone, Debug, Default, PartialEq)]
struct Fault {
    place: Place,
    cause: String,
}

/// A value that has passed its checks, or all the faults that they found.
pub type Checked<T = ()> = Result<T, Flaw>;

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let place = self.place.to_string();
        let gap = if place.is_empty() { "" } else { ": " };
        f.write_str(&format!("{place}{gap}{}", self.cause).replace('\n', "\\n"))
    }
}

impl fmt::Display for Flaw {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.messages().join("\n"))
    }
}

impl Flaw {
    pub fn new(cause: impl fmt::Display) -> Self {
        Self::in_place(Place::default(), cause)
    }

    pub fn on_line(line: usize, cause: impl fmt::Display) -> Self {
        Self::in_place(Place { line: Some(line), ..Place::default() }, cause)
    }

    pub fn at_column(line: usize, column: usize, cause: impl fmt::Display) -> Self {
        Self::in_place(Place { line: Some(line), column: Some(column), ..Place::default() }, cause)
    }

    /// A name that is not among the known ones, at the line where it is used.
    pub fn unknown(what: &str, found: &str, known: impl IntoIterator<Item: AsRef<str>>) -> Self {
        let place = Place { path: vec![Step::Name(found.to_owned())], ..Place::default() };
        Self::in_place(place, unknown(what, found, known))
    }

    fn in_place(place: Place, cause: impl fmt::Display) -> Self {
        Self { faults: vec![Fault { place, cause: cause.to_string() }] }
    }

    /// The cause of its first fault.
    pub fn into_cause(self) -> String {
        self.faults.into_iter().next().unwrap_or_default().cause
    }

    /// A line of text for each fault.
    pub(super) fn messages(&self) -> Vec<String> {
        self.faults.iter().map(Fault::to_string).collect()
    }

    /// Names the file of each fault that has none yet.
    pub fn in_file(self, file: impl fmt::Display) -> FileError {
        FileError(self.with_file(file))
    }

    /// The same, for a flaw that may still be joined by those of other files.
    pub(super) fn with_file(self, file: impl fmt::Display) -> Self {
        self.map_places(|place| place.file = Some(file.to_string()))
    }

    /// Follows each fault's path through the RON that was checked, to find its line.
    pub fn with_lines(self, text: &str) -> Self {
        let outline = LazyCell::new(|| Outline::of(text));
        self.map_places(|place| {
            // Faults that read alike must compare equal from here on, however they were reached.
            let path = std::mem::take(&mut place.path);
            place.line = place.line.or_else(|| outline.line_of(&path));
        })
    }

    /// A fault that has its file is in one that this file refers to, and its place is complete.
    fn map_places(mut self, change: impl FnMut(&mut Place)) -> Self {
        let places = self.faults.iter_mut().map(|fault| &mut fault.place);
        places.filter(|place| place.file.is_none()).for_each(change);
        self
    }

    fn and(mut self, other: Self) -> Self {
        for fault in other.faults {
            if self.faults.len() < MOST_FAULTS && !self.faults.contains(&fault) {
                self.faults.push(fault);
            }
        }
        self
    }
}

/// Says which part of a file a check was looking at. Outer parts are added later.
pub trait At: Sized {
    /// Names the part in the message. The words play no part in finding the line.
    fn at(self, label: impl fmt::Display) -> Self;

    /// Leads to the part's line, and adds nothing to the message. Text is a key, and a number is
    /// an index.
    fn via(self, step: impl Into<Step>) -> Self;

    fn at_field(self, field: &str) -> Self {
        self.at(field).via(field)
    }

    /// An item of a list. The index is from 0, and is shown from 1.
    fn at_index(self, noun: &str, index: usize) -> Self {
        self.at(format_args!("{noun} {}", index + 1)).via(index)
    }

    /// An entry of a map.
    fn at_key(self, noun: &str, key: &str) -> Self {
        self.at(format_args!("{noun} `{key}`")).via(key)
    }

    /// What has this `id`, wherever it is kept.
    fn at_id(self, noun: &str, id: impl fmt::Display) -> Self {
        self.at(format_args!("{noun} `{id}`")).via(Step::Id(id.to_string()))
    }
}

impl<T> At for Checked<T> {
    fn at(self, label: impl fmt::Display) -> Self {
        self.map_err(|flaw| flaw.map_places(|place| place.labels.insert(0, label.to_string())))
    }

    fn via(self, step: impl Into<Step>) -> Self {
        self.map_err(|flaw| {
            let step = step.into();
            flaw.map_places(|place| place.path.insert(0, step.clone()))
        })
    }
}

/// Passes if a name is among the known ones.
pub fn require_known(
    what: &str,
    found: &str,
    known: impl IntoIterator<Item: AsRef<str>>,
) -> Checked {
    let known: Vec<_> = known.into_iter().collect();
    let is_known = known.iter().any(|name| name.as_ref() == found);
    if is_known { Ok(()) } else { Err(Flaw::unknown(what, found, known)) }
}

pub fn require(holds: bool, cause: impl fmt::Display) -> Checked {
    if holds { Ok(()) } else { Err(Flaw::new(cause)) }
}

/// Both values, or the faults of both.
pub fn both<A, B>(one: Checked<A>, other: Checked<B>) -> Checked<(A, B)> {
    match (one, other) {
        (Ok(one), Ok(other)) => Ok((one, other)),
        (Err(one), Err(other)) => Err(one.and(other)),
        (Err(flaw), _) | (_, Err(flaw)) => Err(flaw),
    }
}

/// Every value, or the faults of all.
pub fn gather<T>(outcomes: impl IntoIterator<Item = Checked<T>>) -> Checked<Vec<T>> {
    let mut gathered = Ok(Vec::new());
    for outcome in outcomes {
        gathered = both(gathered, outcome).map(|(mut values, value)| {
            values.push(value);
            values
        });
        if gathered.as_ref().is_err_and(|flaw| flaw.faults.len() == MOST_FAULTS) {
            break;
        }
    }
    gathered
}

/// Passes if every check does.
pub fn all(checks: impl IntoIterator<Item = Checked>) -> Checked {
    gather(checks).map(drop)
}

/// The known name that was probably meant.
pub(super) fn closest_name<T: AsRef<str>>(
    found: &str,
    known: impl IntoIterator<Item = T>,
) -> Option<T> {
    const LIKE_ENOUGH: f64 = 0.8;
    let found = found.chars().take(80).collect::<String>().to_lowercase();
    let rated = known
        .into_iter()
        .map(|name| (strsim::jaro_winkler(&name.as_ref().to_lowercase(), &found), name));
    let nearest = rated.max_by(|a, b| a.0.total_cmp(&b.0));
    nearest.filter(|(likeness, _)| *likeness >= LIKE_ENOUGH).map(|(_, name)| name)
}

/// Says that a name is not known, and which was probably meant.
pub fn unknown(what: &str, found: &str, known: impl IntoIterator<Item: AsRef<str>>) -> String {
    const MOST_LISTED: usize = 40;
    let known: Vec<_> = known.into_iter().map(|name| name.as_ref().to_owned()).collect();
    let hint = match closest_name(found, &known) {
        Some(name) => format!("did you mean `{name}`?"),
        None if known.is_empty() => "there is none to choose from".to_owned(),
        None if known.len() > MOST_LISTED => {
            format!(
                "choose from `{}` and {} more",
                known[..MOST_LISTED].join("`, `"),
                known.len() - MOST_LISTED
            )
        }
        None => format!("choose from `{}`", known.join("`, `")),
    };
    format!("unknown {what} `{}`; {hint}", found.chars().take(80).collect::<String>())
}
