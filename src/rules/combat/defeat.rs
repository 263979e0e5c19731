//! What becomes of a unit that has lost a round (BREAK-TEST, and the rules that replace it).

use serde::{Deserialize, Serialize};

use crate::{
    content::{Allowed, Change, FormationKind, Kinds, Purpose, Rolling, RuleId, Special},
    probability::{chance, percent},
    rules::{
        Answer, Condition, Fate, Goal, Id, Modifier, Nerve, Play, Reading, Retreat, Table, Throw,
        Topic, Unit, What, magic, rule, settle::destroy, special,
    },
};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Defeat {
    pub unit: Id,
    pub margin: i16,
    /// By more than two to one.
    pub outnumbered: bool,
    pub terrified: bool,
    pub stage: Stage,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Stage {
    Test,
    /// The battle standard or an ability may have this result rolled again.
    Banner(Retreat),
    Shieldwall,
}

/// What a natural total on 2D6 makes a beaten unit do.
pub fn break_outcome(total: i16, leadership: i16, margin: i16, outnumbered: bool) -> Retreat {
    if total == 2 || total + margin <= leadership {
        Retreat::GiveGround
    } else if total <= leadership && !outnumbered {
        Retreat::FallBack
    } else {
        Retreat::Flee
    }
}

impl Defeat {
    /// `losers` are all of its side that are left in the combat.
    pub fn of(
        table: &Table,
        unit: &Unit,
        (winners, losers): (&[&Unit], &[&Unit]),
        margin: i16,
    ) -> Self {
        let strength = |units: &[&Unit]| units.iter().map(|it| table.strength(it)).sum::<u16>();
        Self {
            unit: unit.id,
            margin,
            outnumbered: strength(winners) > 2 * strength(losers),
            terrified: winners.iter().any(|winner| special::terrifies(table, unit, winner)),
            stage: Stage::Test,
        }
    }

    /// The chance that it breaks, if its player does all that they can to prevent that.
    pub fn chance_to_break(self, table: &Table, unit: &Unit) -> f64 {
        let has = |special| table.has(unit, special);
        if has(Special::Unbreakable)
            || has(Special::DaemonicInstability)
            || (has(Special::Stubborn) && !unit.conditions.has_lost_a_combat)
        {
            return 0.0;
        }
        let once = self.chance(table, unit, Retreat::Flee);
        if second_test(table, unit).is_some() { once * once } else { once }
    }

    /// The chance that one test has this outcome.
    fn chance(self, table: &Table, unit: &Unit, outcome: Retreat) -> f64 {
        let leadership = self.nerve(table, unit).needs();
        chance(2, |dice| {
            break_outcome(Reading::Sum.read(dice), leadership, self.margin, self.outnumbered)
                == outcome
        })
    }

    fn chances_in_words(self, table: &Table, unit: &Unit) -> String {
        let [gives, falls, breaks] = [Retreat::GiveGround, Retreat::FallBack, Retreat::Flee]
            .map(|outcome| percent(self.chance(table, unit, outcome)));
        format!("A test is {gives} to give ground, {falls} to fall back and {breaks} to break")
    }

    fn nerve(self, table: &Table, unit: &Unit) -> Nerve {
        let terror = self.terrified.then(|| Modifier::new(-1_i16, "Terror", rule::SR_TERROR));
        table.nerve_for(unit, Rolling::Break).with(terror)
    }

    fn next(self, play: &mut Play, stage: Stage) {
        play.then(super::Step::Defeat(Self { stage, ..self }));
    }

    pub(super) fn resolve(self, play: &mut Play, answer: Option<Answer>) {
        let Some(unit) = play.unit(self.unit) else { return };
        let has = |special| play.table().has(&unit, special);
        let agreed = answer.map(|answer| answer == Answer::Agree);
        match (self.stage, agreed) {
            (Stage::Test, _) if has(Special::Unbreakable) => {
                conclude(play, &unit, Retreat::GiveGround, rule::SR_UNBREAKABLE)
            }
            (Stage::Test, _) if has(Special::DaemonicInstability) => {
                conclude(play, &unit, Retreat::GiveGround, rule::SR_DAEMONIC_INSTABILITY)
            }
            (Stage::Test, None) if has(Special::Stubborn) && !unit.conditions.has_lost_a_combat => {
                let question = format!(
                    "{} lost by {}. Stubborn: fall back in good order with no test? {}",
                    unit.name,
                    self.margin,
                    self.chances_in_words(&play.table(), &unit)
                );
                play.propose(&unit, (Topic::Stubborn, rule::SR_STUBBORN), question, true);
            }
            (Stage::Test, Some(true)) => {
                self.accept(play, &unit, Retreat::FallBack, rule::SR_STUBBORN)
            }
            (Stage::Test, _) => match self.roll(play, &unit, None) {
                outcome if second_test(&play.table(), &unit).is_some() => {
                    self.next(play, Stage::Banner(outcome))
                }
                outcome => self.accept(play, &unit, outcome, rule::BREAK_TEST),
            },
            (Stage::Banner(outcome), None) => {
                let (fate, topic) = match outcome {
                    Retreat::Flee => ("break", Topic::RerollBreak),
                    Retreat::FallBack => ("fall back", Topic::RerollBreak),
                    Retreat::GiveGround => ("give ground", Topic::Reroll),
                };
                let Some((rule, reason)) = second_test(&play.table(), &unit) else {
                    return self.accept(play, &unit, outcome, rule::BREAK_TEST);
                };
                let chances = self.chances_in_words(&play.table(), &unit);
                let question =
                    format!("{} would {fate}. Roll again for {reason}? {chances}", unit.name);
                play.propose(&unit, (topic, rule), question, outcome == Retreat::Flee);
            }
            (Stage::Banner(first), Some(again)) => {
                let second = second_test(&play.table(), &unit).filter(|_| again);
                let sway = play.table().sway(&unit, Rolling::Break);
                let is_free = play.table().sees_the_banner(&unit) || !sway.rerolls.is_empty();
                let outcome = second.map_or(first, |(rule, _)| {
                    let rule = if is_free { rule } else { sway.resort(play).unwrap_or(rule) };
                    self.roll(play, &unit, Some(rule))
                });
                self.accept(play, &unit, outcome, rule::BREAK_TEST);
            }
            (Stage::Shieldwall, None) => {
                let question = format!(
                    "{} would fall back. Use the Shieldwall, once a game, to give ground instead?",
                    unit.name
                );
                play.propose(&unit, (Topic::Shieldwall, rule::SR_SHIELDWALL), question, true);
            }
            (Stage::Shieldwall, Some(true)) => {
                play.set_condition(rule::SR_SHIELDWALL, unit.id, Condition::UsedShieldwall(true));
                conclude(play, &unit, Retreat::GiveGround, rule::SR_SHIELDWALL);
            }
            (Stage::Shieldwall, Some(false)) => {
                conclude(play, &unit, Retreat::FallBack, rule::BREAK_TEST)
            }
        }
    }

    fn roll(self, play: &mut Play, unit: &Unit, again: Option<RuleId>) -> Retreat {
        let nerve = self.nerve(&play.table(), unit);
        let (leadership, holds) = (nerve.needs(), (nerve.needs() - self.margin).max(2));
        let otherwise = if self.outnumbered {
            "outnumbered two to one, so anything more breaks it".to_owned()
        } else {
            format!("up to {leadership} falls back in good order; more breaks it")
        };
        let throw = Throw::by(unit, rule::BREAK_TEST, Purpose::BreakTest)
            .basis(format!("{}. Up to {holds} gives ground; {otherwise}", nerve.basis))
            .remarking(play.table().remarks(unit, Rolling::Break))
            .given(&nerve.modifiers)
            .given(&[Modifier::new(-self.margin, "Lost the combat by", rule::BREAK_TEST)]);
        let throw = again.into_iter().fold(throw, Throw::again);
        let roll =
            throw.test(play, (2, Reading::Sum), Goal::AtMost(holds), |roll| roll.score <= holds);
        break_outcome(roll.score, leadership, self.margin, self.outnumbered)
    }

    fn accept(self, play: &mut Play, unit: &Unit, outcome: Retreat, rule: RuleId) {
        if outcome == Retreat::FallBack && play.table().can(unit, Allowed::GiveGround) {
            conclude(play, unit, Retreat::GiveGround, rule::ABILITY_USE);
        } else if outcome == Retreat::FallBack && can_lock_shields(&play.table(), unit) {
            self.next(play, Stage::Shieldwall);
        } else {
            conclude(play, unit, outcome, rule);
        }
    }
}

/// The rule by which a Break test may be rolled again, and its name.
fn second_test(table: &Table, unit: &Unit) -> Option<(RuleId, String)> {
    if table.sees_the_banner(unit) {
        return Some((rule::CHAR_BSB, "the battle standard".to_owned()));
    }
    let found = table.all_influences(unit, Kinds::swaying(Rolling::Break), |it| {
        matches!(it, Change::Reroll(Rolling::Break, _))
    });
    found.iter().min_by_key(|it| it.once).map(|it| (it.cause.rule(), it.cause.name().to_owned()))
}

/// SR-SHIELDWALL.
fn can_lock_shields(table: &Table, unit: &Unit) -> bool {
    table.has(unit, Special::Shieldwall)
        && !unit.conditions.used_shieldwall
        && unit.formation.kind == FormationKind::CloseOrder
        && table.worn(unit).1
        && !table.needs_both_hands(unit, unit.deeds.round.weapon)
        && table.units.iter().any(|enemy| enemy.deeds.charged_into(unit.id))
}

fn conclude(play: &mut Play, unit: &Unit, outcome: Retreat, rule: RuleId) {
    play.emit(rule, What::BreakTested { unit: unit.id, outcome });
    play.set_condition(rule::BREAK_TEST, unit.id, Condition::HasLostACombat(true));
    special::lose_frenzy(play, unit);
    magic::combat_lost(play, unit);
    match (outcome, unit.placement.lodging) {
        (Retreat::Flee, Some(_)) => destroy(play, unit.id, rule::TERR_BUILDING, Fate::RunDown),
        (_, Some(_)) => play.tell(rule::TERR_BUILDING, unit.id, "stays behind its walls"),
        (Retreat::Flee, None) if unit.is_war_machine() => {
            destroy(play, unit.id, rule::WM_CREW, Fate::RunDown)
        }
        (Retreat::GiveGround, None) if play.table().can(unit, Allowed::StandFast) => {
            play.tell(rule::ABILITY_USE, unit.id, "stands fast, and gives no ground")
        }
        _ => play.note(unit.id, |deeds| deeds.round.retreat = Some(outcome)),
    }
}
