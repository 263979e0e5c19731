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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        content::{Special::RallyingCry, SubPhase::Command},
        rules::tests::{Arena, hero, infantry},
    };

    #[test]
    fn an_abilitys_own_habit_prevails_over_the_usual_one() {
        let (crier, runaways) = (hero().special(RallyingCry), infantry(10).fleeing());
        let troops = [crier.red(0.0, 0.0), runaways.red(5.0, 0.0), infantry(10).blue(0.0, 20.0)];
        let (game, _) = Arena::at(Command).field(troops);
        let given = |settings: &Settings| answer(&game.battle, game.options(), settings);
        let mut settings = Settings::default();
        assert_eq!(given(&settings), None);
        settings.usual_habit = Habit::Always;
        let Some(Answer::Invoke(how)) = given(&settings) else { panic!("it was not used") };
        settings.set_habit(&how.ability, Habit::Never);
        assert_eq!(given(&settings), Some(Answer::Done));
    }
}
