//! What the universal special rules do, as far as that can be said as data.

use std::sync::LazyLock;

use strum::{EnumCount, IntoEnumIterator};

use super::{Condition, Kinds};
use crate::content::{Change, Kin, Special, SpecialDiscriminants, built_in};

type Meaning = (Special, Vec<Change>);

/// By the kind of rule, so that one with no data costs no search.
static MEANINGS: LazyLock<Vec<Vec<Meaning>>> = LazyLock::new(|| {
    let mut all: Vec<Meaning> = ron::from_str(built_in::text("assets/rules/universal.ron"))
        .expect("the universal rules are valid");
    let hatred = all.iter().find(|it| it.0 == Special::Hatred).map(|it| it.1.clone());
    all.extend(Kin::iter().map(|kin| {
        let hated = vec![Condition::Foe(Box::new(Condition::Kin(kin)))];
        (Special::Hates(kin), vec![Change::If(hated, hatred.clone().unwrap_or_default())])
    }));
    let mut kinds = vec![Vec::new(); Special::COUNT];
    all.into_iter().for_each(|meaning| kinds[meaning.0.kind()].push(meaning));
    kinds
});

impl Special {
    /// Nothing for a keyword, which the one file that plays it reads.
    pub fn does(self) -> &'static [Change] {
        MEANINGS[self.kind()].iter().find(|it| it.0 == self).map_or(&[], |it| &it.1)
    }

    /// The kinds of change that any rule like it makes.
    pub fn kinds(self) -> Kinds {
        static KINDS: LazyLock<Vec<Kinds>> = LazyLock::new(|| {
            let among = |all, it: &Meaning| all | Kinds::among(&it.1);
            MEANINGS.iter().map(|alike| alike.iter().fold(Kinds::default(), among)).collect()
        });
        KINDS[self.kind()]
    }

    /// Whether any universal rule makes a change of these kinds.
    pub fn can_make(kinds: Kinds) -> bool {
        static MADE: LazyLock<Kinds> = LazyLock::new(|| {
            MEANINGS.iter().flatten().fold(Kinds::default(), |all, it| all | Kinds::among(&it.1))
        });
        MADE.meets(kinds)
    }

    fn kind(self) -> usize {
        SpecialDiscriminants::from(self) as usize
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::content::check;

    #[test]
    fn the_universal_rules_keep_to_the_limits_of_any_ability() {
        assert!(!Special::Hates(Kin::Elf).does().is_empty());
        Special::iter().for_each(|rule| assert_eq!(check::changes(rule.does()), Ok(()), "{rule}"));
    }

    /// A unit's rules are found first and their meanings read afterwards, and its characteristics
    /// are asked for too often to read them at all.
    #[test]
    fn none_grants_a_rule_changes_a_characteristic_or_reaches_another_unit() {
        let is_unread = |change: &Change| {
            matches!(
                change,
                Change::Grant(_) | Change::Strip(_) | Change::Add(..) | Change::Set(..)
            ) || change.is_an_aura()
        };
        for rule in Special::iter() {
            assert!(!Change::any(rule.does(), &is_unread), "{rule}");
        }
    }
}
