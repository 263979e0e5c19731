//! The answer to an ability that a player has asked not to be asked about.

use crate::{
    app::base::{Habit, Settings},
    computer::Player,
    rules::{Answer, Battle},
};

/// Nothing if the player must be asked, as of an ability that cannot be declined.
pub(super) fn answer(battle: &Battle, options: &[Answer], settings: &Settings) -> Option<Answer> {
    let is_a_use = |answer: &Answer| matches!(answer, Answer::Invoke(_));
    let first @ Answer::Invoke(how) = options.iter().find(|it| is_a_use(it))? else { return None };
    match settings.habit_for(&how.ability) {
        Habit::Ask => None,
        Habit::Never => options.contains(&Answer::Done).then_some(Answer::Done),
        // The computer picks the target and the mode.
        Habit::Always => Player::Quick.choose(battle, 0).filter(is_a_use).or(Some(first.clone())),
    }
}
