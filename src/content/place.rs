//! Where in a file a fault is.

use std::fmt;

/// A parser knows its line at once. A check sees only values, so it gathers a path to its line as
/// the fault is passed outwards, and words for the message beside it.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Place {
    pub file: Option<String>,
    /// From 1.
    pub line: Option<usize>,
    pub column: Option<usize>,
    /// From the outermost part inwards, such as `unit 3` and `stats`. They are only shown.
    pub labels: Vec<String>,
    /// From the file's outermost value inwards. It is never shown.
    pub path: Vec<Step>,
}

/// One step from a RON value to a value inside it.
#[derive(Clone, Debug, PartialEq)]
pub enum Step {
    /// The nearest value under a field or a map's key of this name.
    Key(String),
    /// An item of a list, or an argument of a variant, from 0.
    Index(usize),
    /// The nearest value that has this for its `id`.
    Id(String),
    /// The nearest use of this name, as a key or as a value.
    Name(String),
}

impl From<&str> for Step {
    fn from(key: &str) -> Self {
        Self::Key(key.to_owned())
    }
}

impl From<usize> for Step {
    fn from(index: usize) -> Self {
        Self::Index(index)
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let line = self.line.map(|line| format!("line {line}"));
        let column = self.column.map(|column| format!("column {column}"));
        let parts = self.file.iter().chain(&line).chain(&column).chain(&self.labels);
        f.write_str(&parts.cloned().collect::<Vec<_>>().join(", "))
    }
}
