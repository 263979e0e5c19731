//! What is wrong with a file and where. Checks go on past a flaw, so that all are told at once.

use std::fmt;

use super::outline::Outline;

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
    file: Option<String>,
    line: Option<usize>,
    /// From the outermost part inwards.
    place: Vec<String>,
    cause: String,
}

pub type Sound<T = ()> = Result<T, Flaw>;

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let line = self.line.map(|line| format!("line {line}"));
        let parts: Vec<_> = self.file.iter().chain(&line).chain(&self.place).cloned().collect();
        let gap = if parts.is_empty() { "" } else { ": " };
        f.write_str(&format!("{}{gap}{}", parts.join(", "), self.cause).replace('\n', "\\n"))
    }
}

impl fmt::Display for Flaw {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.faults.iter().map(Fault::to_string).collect::<Vec<_>>().join("\n"))
    }
}

impl Flaw {
    pub fn new(cause: impl fmt::Display) -> Self {
        Self { faults: vec![Fault { cause: cause.to_string(), ..Fault::default() }] }
    }

    pub fn on_line(line: usize, cause: impl fmt::Display) -> Self {
        let fault = Fault { line: Some(line), cause: cause.to_string(), ..Fault::default() };
        Self { faults: vec![fault] }
    }

    /// The cause of its first fault.
    pub fn into_cause(self) -> String {
        self.faults.into_iter().next().unwrap_or_default().cause
    }

    /// Lays at this file's door the faults that are not yet at another's.
    pub fn in_file(self, file: impl fmt::Display) -> FileError {
        FileError(self.in_text(file, ""))
    }

    /// The same, and finds their lines in the file's RON.
    pub(super) fn in_text(mut self, file: impl fmt::Display, text: &str) -> Self {
        let mut outline = None;
        for fault in self.loose() {
            fault.file = Some(file.to_string());
            if fault.line.is_none() {
                let outline = outline.get_or_insert_with(|| Outline::of(text));
                fault.line = outline.line_of(&fault.place, &fault.cause);
            }
        }
        self
    }

    pub(super) fn within(mut self, part: impl fmt::Display) -> Self {
        self.loose().for_each(|fault| fault.place.insert(0, part.to_string()));
        self
    }

    fn loose(&mut self) -> impl Iterator<Item = &mut Fault> {
        self.faults.iter_mut().filter(|fault| fault.file.is_none())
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

/// Names the part of a file that a check was looking at. Outer parts are added later.
///
/// A part also leads to its line, if it is written as a field (`terms`), as the nth of a list
/// (`unit 3`), or as a key or id (``profile `pikes` ``).
pub trait At {
    fn at(self, part: impl fmt::Display) -> Self;
}

impl<T> At for Sound<T> {
    fn at(self, part: impl fmt::Display) -> Self {
        self.map_err(|flaw| flaw.within(part))
    }
}

pub fn require(holds: bool, cause: impl fmt::Display) -> Sound {
    if holds { Ok(()) } else { Err(Flaw::new(cause)) }
}

/// Both values, or the faults of both.
pub fn both<A, B>(one: Sound<A>, other: Sound<B>) -> Sound<(A, B)> {
    match (one, other) {
        (Ok(one), Ok(other)) => Ok((one, other)),
        (Err(one), Err(other)) => Err(one.and(other)),
        (Err(flaw), _) | (_, Err(flaw)) => Err(flaw),
    }
}

/// Every value, or the faults of all.
pub fn gather<T>(outcomes: impl IntoIterator<Item = Sound<T>>) -> Sound<Vec<T>> {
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
pub fn all(checks: impl IntoIterator<Item = Sound>) -> Sound {
    gather(checks).map(drop)
}

/// The known name that was probably meant.
pub(super) fn likely<T: AsRef<str>>(found: &str, known: impl IntoIterator<Item = T>) -> Option<T> {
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
    let hint = match likely(found, &known) {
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
