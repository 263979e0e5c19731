//! The choices that the Winds, spells and miscasts put to a player.

use super::{
    super::worth,
    Appraisal,
    appraisal::value,
    find,
    gambits::Choice,
    learning::SpellTrials,
    steering::Forecast,
    templates::{compass, sweep},
};
use crate::{
    computer::Caution,
    content::{Change, Effect, RuleId, Side, SpellKind, Stat, Until},
    odds,
    rules::{Answer, Ask, Cast, Id, Prompt, Table, Topic, Unit, magic::nexus},
};

/// How far a spirit is reckoned to move.
const A_DRIFT: f64 = 7.0;
/// An illusion that arrives is gone, so it charges only for more than this.
const AN_ILLUSION: f64 = 8.0;

/// Nothing if the choice is not one of magic's. The first option wins a tie.
pub fn pick(table: &Table, prompt: &Prompt, caution: Caution) -> Option<Answer> {
    let (side, &Ask::Choose { topic, about, ref options }) = (prompt.side, &prompt.ask) else {
        return None;
    };
    let unit = about.and_then(|id| table.any_unit(id));
    let harm_value = |id| {
        table.unit(id).map_or(0.0, |it| worth(table, it) * if it.side == side { -1.0 } else { 1.0 })
    };
    let forecast = matches!(topic, Topic::Steer | Topic::Shift).then(|| Forecast::new(table, side));
    let (trials, choice) =
        (SpellTrials::new(table, caution), Choice::new(table, caution, side, unit));
    let value = |option: &Answer| match (topic, option) {
        (_, Answer::Swap { wizard, slot, spell }) => Some(trials.swap(*wizard, *slot, spell)),
        (_, Answer::Steer(wizard)) => forecast.as_ref()?.steering(*wizard),
        (_, Answer::Shift(by)) => Some(forecast.as_ref()?.shift(*by)),
        (_, Answer::Invoke(how)) => super::appraisal::invocation(table, how),
        (Topic::Ability, Answer::Done) => Some(0.0),
        (_, Answer::Gambit(gambit)) => choice.gain(gambit),
        (Topic::Glamour, Answer::Side(_)) => Some(unit?.is_engaged().into()),
        (Topic::Compelled | Topic::Retarget, Answer::Cast(cast)) => forced(table, side, cast),
        (Topic::Retarget, Answer::Pick(target)) => {
            let blesses = about.map_or(Some(false), |caster| is_a_blessing(table, caster))?;
            Some(harm_value(*target) * if blesses { -1.0 } else { 1.0 })
        }
        // Its options are all friends or all enemies.
        (Topic::Target, Answer::Pick(unit)) => Some(harm_value(*unit).abs()),
        (Topic::Alter, Answer::Trade(stat)) => {
            let is_at_grips = table.bodies_of(side).any(Unit::is_engaged);
            Some(match stat {
                Stat::T | Stat::M if !is_at_grips => 3.0,
                Stat::T | Stat::S | Stat::WS => 2.0,
                _ => 1.0,
            })
        }
        (Topic::Lightning, Answer::Pick(victim)) => Some(harm_value(*victim)),
        // A hit on a character is worth more than one on a champion, and that than any other.
        (Topic::Assign, Answer::Pick(model)) => {
            table.unit(*model)?.profile.character.then(|| harm_value(*model))
        }
        (Topic::Assign, Answer::SingleOut(_)) => Some(1.0),
        (Topic::Drift, Answer::Agree) => seeking(table, side, about?),
        (Topic::Swoop, Answer::Pick(prey)) => {
            Some(Appraisal::of_lasting(table, about?)?.scare(table.unit(*prey)?) - AN_ILLUSION)
        }
        (_, &Answer::Suffer(result)) => {
            let value = Appraisal::of(table, unit?).all(&[Effect::MiscastResult(result)]);
            Some(if unit?.side == side { value } else { -value })
        }
        (Topic::Whether, Answer::Agree) => offer(table, unit?, &prompt.rule).or(Some(1.0)),
        (Topic::Bargain, Answer::Agree) => Some(is_done_for(table, unit?).into()),
        // A wizard has least use for these, whoever is choosing.
        (_, Answer::Trade(Stat::BS)) => Some(2.0),
        (_, Answer::Trade(Stat::I)) => Some(1.0),
        _ => None,
    };
    let values: Vec<_> = options.iter().map(value).collect();
    values.iter().any(Option::is_some).then_some(())?;
    let valued = values.into_iter().map(|value| value.unwrap_or(0.0)).zip(options);
    valued.min_by(|a, b| b.0.total_cmp(&a.0)).map(|(_, option)| option.clone())
}

/// A cast that has to be made, as one side sees it.
fn forced(table: &Table, side: Side, cast: &Cast) -> Option<f64> {
    let wizard = table.unit(cast.wizard)?;
    let value = value(table, cast, None);
    let gain = odds::cast(table, cast).success * if wizard.side == side { value } else { -value };
    Some(gain - 0.01 * f64::from(cast.points))
}

/// Whether the spell that is being turned aside does its target good.
fn is_a_blessing(table: &Table, caster: Id) -> Option<bool> {
    let mut held = table.lastings.iter().filter(|it| it.until == Until::RemainsInPlay);
    let held = held.find(|it| it.source.wizard == caster).map(|it| &it.source.rule);
    let spell = table.scenario.spell(table.wizard(caster)?.efforts.attempted.last().or(held)?)?;
    Some(matches!(spell.kind, SpellKind::Enchantment | SpellKind::Conveyance))
}

/// What a spirit gains by heading for its nexus, over moving at random.
fn seeking(table: &Table, side: Side, effect: Id) -> Option<f64> {
    let (form, (_, way)) = (&table.template(effect)?.form, nexus::lure(table, effect)?);
    let at_random = compass().map(|way| sweep(table, side, form, way, A_DRIFT)).sum::<f64>() / 8.0;
    Some(sweep(table, side, form, way, A_DRIFT) - at_random)
}

/// What a spell's own offer is worth. The question does not name the spell's target, so the
/// nearest that it could have stands in.
fn offer(table: &Table, wizard: &Unit, spell: &RuleId) -> Option<f64> {
    let spell = table.scenario.spell(spell)?;
    let offered = find(spell.tiers.iter().flat_map(|tier| &tier.effects), &|effect| {
        if let Effect::Offer { then, .. } = effect { Some(then) } else { None }
    })?;
    let target = match spell.kind {
        SpellKind::Enchantment | SpellKind::Conveyance => table.body(wizard),
        _ => Table::nearest(wizard, table.enemies_of(wizard.side))?,
    };
    Some(Appraisal::of(table, wizard).at(target).all(offered))
}

/// A wizard who is not likely to see the end of the battle has little to lose by a bargain.
fn is_done_for(table: &Table, wizard: &Unit) -> bool {
    table.wounds_left(wizard) == 1
        || table.body(wizard).is_engaged()
        || table.is_under(wizard, &Change::Doomed)
}
