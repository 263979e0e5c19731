//! Which part of a unit has a weapon or a rule.

use super::Draft;
use crate::{content::Part, import::words};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Holder {
    /// Its soldiers or riders, or the model as a whole.
    Unit,
    Champion,
    Mount,
    Crew,
    Handlers,
    /// By its place in `mixed`.
    Mixed(usize),
    /// A line that was not bought, or is not played.
    Absent,
}

impl Holder {
    /// Some of the unit's models, as opposed to a part of each.
    pub fn is_a_few(self) -> bool {
        !matches!(self, Self::Unit | Self::Mount | Self::Crew)
    }

    /// None if the rules cannot single it out.
    pub fn part(self) -> Option<Part> {
        match self {
            Self::Unit => Some(Part::Rider),
            Self::Champion => Some(Part::Champion),
            Self::Mount => Some(Part::Mount),
            Self::Crew => Some(Part::Crew),
            Self::Handlers | Self::Mixed(_) | Self::Absent => None,
        }
    }
}

impl Draft {
    /// The part that has just this name.
    pub(super) fn holder_called(&self, name: &str) -> Option<Holder> {
        let name = words::bracketed(name).0;
        self.cast.iter().find(|it| words::same(words::bracketed(&it.0).0, name)).map(|it| it.1)
    }

    /// The part that a rule means by `Squigs` or `its crew`.
    pub(super) fn holder_meant(&self, name: &str) -> Option<Holder> {
        let or_else = |exists: bool, holder, other| if exists { holder } else { other };
        let common = [
            ("mount, steed", or_else(self.profile.mount.is_some(), Holder::Mount, Holder::Absent)),
            ("rider, chariot", Holder::Unit),
            (
                "crew",
                or_else(
                    self.profile.crew.is_some() && self.profile.character,
                    Holder::Crew,
                    Holder::Unit,
                ),
            ),
            ("champion", Holder::Champion),
        ];
        let ending = format!(" {}", words::key(name));
        let find =
            |fits: &dyn Fn(&str) -> bool| self.cast.iter().find(|it| fits(&it.0)).map(|it| it.1);
        self.holder_called(name)
            .or_else(|| words::exactly(name, &common))
            .or_else(|| find(&|line| words::key(line).ends_with(&ending)))
            .or_else(|| find(&|line| words::has(line, name)))
            .or_else(|| find(&|line| !line.is_empty() && words::has(name, line)))
    }
}
