//! Runes, which are the one thing that a model can have several copies of.

use crate::import::{
    list::{Choice, Role},
    words,
};

pub fn is_a_rune(choice: &Choice) -> bool {
    let key = words::key(&choice.name);
    matches!(choice.role, Role::Option | Role::Item)
        && (key.starts_with("rune of ") || key.ends_with(" rune"))
}

/// Reads `Rune of Might (2)`, `Rune of Might (x2)` and a repeated name as `2x Rune of Might`.
pub fn count_copies(choices: &mut Vec<Choice>) {
    for choice in choices.iter_mut() {
        count_copies(&mut choice.parts);
        let (stem, inner) = words::bracketed(&choice.name);
        let copies = inner.and_then(|it| it.trim_matches(['x', 'X', '×']).parse::<u8>().ok());
        let bare = Choice::new(choice.role, stem);
        if let Some(copies) = copies.filter(|&it| it > 0 && is_a_rune(&bare)) {
            (choice.name, choice.count) = (bare.name, Some(copies.into()));
        }
    }
    choices.dedup_by(|second, first| {
        let is_a_copy =
            is_a_rune(first) && is_a_rune(second) && words::same(&first.name, &second.name);
        if is_a_copy {
            first.count = Some(first.count.unwrap_or(1).saturating_add(second.count.unwrap_or(1)));
        }
        is_a_copy
    });
}
