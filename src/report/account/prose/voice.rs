//! Small turns of speech.

use std::{cell::RefCell, collections::BTreeMap, panic::Location};

/// Chooses among ways of saying a thing, so that none comes twice running and the same battle
/// is always told in the same words.
pub struct Voice {
    seed: u64,
    uses: RefCell<BTreeMap<&'static Location<'static>, u64>>,
}

impl Voice {
    pub fn new(seed: u64) -> Self {
        Self { seed, uses: RefCell::default() }
    }

    #[track_caller]
    pub(super) fn one_of<T: Default, const N: usize>(&self, mut ways: [T; N]) -> T {
        let mut uses = self.uses.borrow_mut();
        let turn = uses.entry(Location::caller()).or_insert(self.seed);
        *turn = (*turn % N as u64 + 1) % N as u64;
        std::mem::take(&mut ways[*turn as usize])
    }
}

pub fn number(number: u16) -> String {
    let words = "none one two three four five six seven eight nine ten eleven twelve";
    words.split(' ').nth(number.into()).map_or_else(|| number.to_string(), str::to_owned)
}

pub fn counted(count: u16, thing: &str) -> String {
    match count {
        0 => format!("no {thing}s"),
        1 => format!("a {thing}"),
        _ => format!("{} {thing}s", number(count)),
    }
}

pub fn inches(distance: f64) -> String {
    if distance < 1.5 { "an inch".to_owned() } else { format!("{distance:.0} inches") }
}
