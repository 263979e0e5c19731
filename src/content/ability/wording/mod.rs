//! An ability's text, made from its data so that the two cannot differ.
//!
//! No match here has a wildcard arm, so a new word of the vocabulary does not compile until it can
//! be told.

mod changes;
mod conditions;
mod effects;

use super::{Cue, Radius, Scope};
use crate::content::{Change, Effect, words::capitalised};

/// A sentence for each change.
pub fn sentences(changes: &[Change]) -> Vec<String> {
    changes.iter().map(|change| capitalised(&change.words()) + ".").collect()
}

pub(super) fn sentence(effects: &[Effect]) -> String {
    capitalised(&effects::all(effects)) + "."
}

impl Radius {
    fn words(self) -> String {
        match self {
            Self::Touching => " in base contact".to_owned(),
            Self::Within(inches) => format!(" within {inches}\""),
            Self::ModelWithin(inches) => format!(" or character itself within {inches}\""),
            Self::CommandRange => " within its Command range".to_owned(),
            Self::Anywhere => String::new(),
        }
    }
}

impl Scope {
    /// With `each` or `one` before it, say.
    fn words(self, article: &str) -> String {
        match self {
            Self::Unit => "its whole unit".to_owned(),
            Self::Friends(radius) => format!("{article} friendly unit{}", radius.words()),
            Self::Enemies(radius) => format!("{article} enemy unit{}", radius.words()),
            Self::Everyone(radius) => format!("{article} unit{}", radius.words()),
        }
    }
}

impl Cue {
    pub fn words(self) -> &'static str {
        match self {
            Self::StartOfBattle => "as the battle begins",
            Self::StartOfOwnTurn => "at the start of its turn",
            Self::StartOfAnyTurn => "at the start of each turn",
            Self::OwnCommand => "in its Command sub-phase",
            Self::Deployed => "once the armies are deployed",
            Self::Threatened => "when a charge is declared at it",
            Self::Attempting => "before it rolls to cast",
            Self::EnemyAttempting => "before an enemy rolls to cast",
            Self::Miscasting => "when it miscasts",
            Self::Hitting => "when its attacks hit",
            Self::Striking => "when its turn to strike comes",
            Self::Doubling => "when it rolls a double to cast or dispel",
            Self::Misfiring => "when it misfires",
            Self::AnyCommand => "in each Command sub-phase",
            Self::StartOfCombat => "at the start of each Combat phase",
            Self::Challenging => "when it begins a challenge",
            Self::Parting => "when the enemy that it has beaten has moved",
            Self::Moving => "when it has moved",
            Self::FriendLost => "when a friend is destroyed",
            Self::Fumbling => "when it rolls natural 1s To Hit",
            Self::Dodging => "when natural 1s To Hit are rolled against it",
            Self::OwnShooting => "at the start of its Shooting phase",
            Self::EndOfOwnTurn => "at the end of its turn",
            Self::EndOfAnyTurn => "at the end of each turn",
            Self::Charging => "when its charge strikes home",
            Self::Charged => "when a charge strikes it",
            Self::Fighting => "when its combat is chosen",
            Self::Winning => "when it wins a round of combat",
            Self::Losing => "when it loses a round of combat",
            Self::PassingOver => "when it moves over an enemy",
            Self::Casting => "when a spell of its own takes effect",
            Self::EnemyCasting => "when an enemy has cast a spell",
            Self::Wounding => "when it causes unsaved wounds",
            Self::Wounded => "when it suffers unsaved wounds",
            Self::Slaying => "when it slays a model",
            Self::Slain => "when it is slain",
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn told(changes: &str) -> String {
        let options = ron::Options::default()
            .with_default_extension(ron::extensions::Extensions::IMPLICIT_SOME);
        sentences(&options.from_str::<Vec<Change>>(changes).unwrap()).join(" ")
    }

    #[test]
    fn conditions_and_scopes_read_as_english() {
        assert_eq!(
            told("[If([Charged, Foe(Is(Monster))], [Reroll(ToWound, Ones)]), Add(T, 1)]"),
            "If it charged this turn and the foe is a monster: re-rolls 1s on rolls To Wound. \
             +1 Toughness."
        );
        assert_eq!(
            told("[If([Not(Fleeing)], [To(Friends(Within(6)), [Grant(Fear), Passes(Panic)])])]"),
            "If it is not fleeing: for each friendly unit within 6\": has Fear and always passes \
             Panic tests."
        );
    }

    #[test]
    fn a_trigger_says_when_how_often_and_on_whom() {
        let trigger = "[When((at: OwnCommand, uses: 1, offer: true, on: One(Friends(CommandRange)), \
                       who: [Kin(Undead)], then: [Restore(on: Target, count: Dice(\"D3\"))]))]";
        assert_eq!(
            told(trigger),
            "Once a battle, in its Command sub-phase, it may act on one friendly unit within its \
             Command range that is Undead: the target regains D3 wounds."
        );
    }
}
