//! Magic Rating: a D100 test of skill, for spells that a caster's rating can reach.

mod advice;
mod boosts;
pub mod odds;
mod trial;
mod words;

use std::borrow::Cow;

use serde::{Deserialize, Serialize};
use trial::is_double;
pub use trial::{FORSAKEN_FROM, Test, difficulty, holds_on, mishaps, skill};

use crate::{
    content::{Change, Mishaps, RuleId, Spell, Study, Until, spell_rating},
    rules::{
        Answer, Boost, Cast, Casting, Count, Deed, Gambit, Goal, Id, Legal, Modifier, Play,
        Reading, Roll, Table, Throw, Unit, ensure,
        magic::{
            Occasion, Power, course, learning, mishap, power,
            release::Attempt,
            system::{Resolve, System},
            systems::curse::manifest,
        },
        refusal,
    },
};

const BUDGET: RuleId = RuleId::new("RATE-BUDGET");
const GATE: RuleId = RuleId::new("RATE-GATE");
const TEST: RuleId = RuleId::new("RATE-TEST");
const BOOST: RuleId = RuleId::new("RATE-BOOST");
const BOTCH: RuleId = RuleId::new("RATE-BOTCH");
const BOUND: RuleId = RuleId::new("RATE-BOUND");

const HALF_ACTIONS: u8 = 2;

pub struct Rating;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Step {
    Boost(Box<Attempt>),
    /// The boosts of a spell fall due.
    Pay {
        wizard: Id,
        boosts: Vec<Boost>,
        spell_rating: u8,
    },
    Botch {
        wizard: Id,
        step: i16,
        dark: bool,
    },
}

impl Resolve for Step {
    fn resolve(self, play: &mut Play, answer: Option<Answer>) -> Option<()> {
        match self {
            Step::Boost(attempt) => boost(play, *attempt, answer),
            Step::Pay { wizard, boosts, spell_rating } => {
                boosts::pay(play, wizard, &boosts, spell_rating)
            }
            Step::Botch { wizard, step, dark } => botch(play, wizard, step, dark),
        }
    }
}

/// How a caster's experience is spent: as its army list says, or else in the usual way.
pub fn study<'a>(table: &Table<'a>, id: Id) -> Option<Cow<'a, Study>> {
    let (wizard, caster) = (table.wizard(id).filter(|it| it.level > 0)?, table.caster(id));
    // One that the referee has added is on no list.
    let wanted = table.entry(id).map_or(&[][..], |entry| &entry.spells);
    let usual = || {
        let lore = (&wizard.lore[..], &table.syllabus(id)[..]);
        Cow::Owned(Study::usual(wizard.level, caster.divine, lore, wanted))
    };
    Some(caster.study.as_ref().map_or_else(usual, Cow::Borrowed))
}

/// Before any boost (RATE-MR).
pub fn magic_rating(study: &Study) -> u8 {
    study.rating + u8::from(study.chosen)
}

fn rating_of(table: &Table, spell: &RuleId, tier: u8) -> Option<u8> {
    Some(spell_rating(table.scenario.spell(spell)?.tier(tier)?.value))
}

fn is_bound(table: &Table, wizard: Id, spell: &RuleId) -> bool {
    matches!(power(table, wizard, spell), Ok(Power::Bound(_)))
}

impl System for Rating {
    fn uses_nexi(&self) -> bool {
        true
    }

    fn largest_die(&self) -> u8 {
        100
    }

    fn demand(&self, printed: u8) -> u8 {
        spell_rating(printed)
    }

    fn learn(&self, play: &mut Play, id: Id) {
        let Some(study) = study(&play.table(), id).map(Cow::into_owned) else { return };
        learning::teach(play, id, BUDGET, study.spells().cloned().collect());
        let fate_points = play.table().caster(id).fate_points;
        play.set_count(id, Count::FatePoints, fate_points);
        play.set_count(id, Count::Warpstone, study.warpstone);
        play.set_count(id, Count::HalfActions, HALF_ACTIONS);
        play.set_count(id, Count::Settled, 1);
    }

    fn rolls_for_spells(&self) -> bool {
        false
    }

    fn start_turn(&self, play: &mut Play) {
        for wizard in own_wizards(play) {
            play.set_count(wizard.id, Count::HalfActions, HALF_ACTIONS);
        }
    }

    fn declare_charges(&self, play: &mut Play) {
        manifest::hunt(play);
    }

    /// RATE-DOUBLE, RATE-LEY.
    fn end_turn(&self, play: &mut Play) {
        let table = play.table();
        let wizards = table.wizards.iter().filter(|wizard| wizard.level > 0);
        let states = wizards.filter_map(|wizard| {
            let unit = table.unit(wizard.id)?;
            let (own_turn, body) = (unit.side == play.active(), table.body(unit));
            let quiet = !body.is_engaged() && !body.deeds.has(Deed::Fought);
            let rests = own_turn && quiet && wizard.efforts.attempted.is_empty();
            let was_settled = own_turn || table.count(unit.id, Count::Settled) > 0;
            Some((unit.id, rests, was_settled && !course::has_moved(&table, unit)))
        });
        for (wizard, rests, settled) in states.collect::<Vec<_>>() {
            if rests {
                play.set_count(wizard, Count::Fatigue, 0);
            }
            play.set_count(wizard, Count::Settled, settled.into());
        }
    }

    fn check_tier(&self, table: &Table, wizard: Id, spell: &Spell, tier: u8) -> Legal {
        let whole = is_bound(table, wizard, &spell.id)
            || study(table, wizard).is_none_or(|study| study.discipline(&spell.id).is_some());
        ensure(whole || tier == 1, RuleId::new("RATE-PETTY"), "Only its first tier is known")
    }

    fn check_spell(&self, table: &Table, unit: &Unit, of: (&Spell, u8), _: Occasion) -> Legal {
        let (spell, tier) = of;
        if is_bound(table, unit.id, &spell.id) {
            return Ok(());
        }
        let study = study(table, unit.id).filter(|study| study.rating > 0);
        let study =
            study.ok_or(refusal(RuleId::new("RATE-MR"), "A Magic Rating of 0 casts nothing"))?;
        let actions = table.count(unit.id, Count::HalfActions);
        ensure(actions > 0, Count::HalfActions.rule(), "The caster has no half action left")?;
        let voiced = !table.is_under(unit, &Change::Silenced)
            || (tier == 1 && study.petty.contains(&spell.id));
        ensure(voiced, RuleId::new("RATE-LANGUAGE"), "A silenced caster has only petty spells")?;
        let within_reach = rating_of(table, &spell.id, tier) <= Some(magic_rating(&study))
            || !boosts::choices(table, unit, &study, of, 0).is_empty();
        ensure(within_reach, GATE, "Even with boosts, it is beyond the caster's Magic Rating")
    }

    /// A ley line may serve a spell's first aspect, and not this one.
    fn check_aim(&self, table: &Table, cast: &Cast) -> Legal {
        let sure = cast.aspect == 0 || is_bound(table, cast.wizard, &cast.spell);
        ensure(sure || !self.efforts(table, cast).is_empty(), GATE, "No boost reaches that form")
    }

    fn terms(&self, table: &Table, cast: &Cast, power: Power, printed: u8) -> (u8, Vec<Modifier>) {
        match power {
            Power::Bound(level) => (printed, course::bound_modifiers(table, cast, level, BOUND)),
            Power::Wizard(_) => {
                (Test::of(table, cast, &[]).map_or(0, |it| it.target()), Vec::new())
            }
        }
    }

    fn efforts(&self, table: &Table, cast: &Cast) -> Vec<Gambit> {
        let choices = || {
            let (unit, study) = (table.unit(cast.wizard)?, study(table, cast.wizard)?);
            let spell = table.scenario.spell(&cast.spell)?;
            Some(boosts::choices(table, unit, &study, (spell, cast.tier), cast.aspect))
        };
        let choices = choices().filter(|_| !is_bound(table, cast.wizard, &cast.spell));
        let gambit = |boosts| Gambit::Boost { cast: cast.clone(), boosts };
        choices.into_iter().flatten().map(gambit).collect()
    }

    fn attempt(&self, play: &mut Play, attempt: Attempt) {
        if let Some(attempt) = course::unless_bound(play, attempt, BOUND) {
            play.then(Step::Boost(Box::new(attempt)));
        }
    }

    /// RATE-COUNTER.
    fn holds_again(&self, play: &mut Play, throw: Throw, casting: Casting) -> bool {
        match casting.bound {
            true => course::reaches_on_two_dice(play, throw, casting).succeeded(),
            false => roll(play, throw, holds_on(casting)) <= holds_on(casting),
        }
    }
}

fn own_wizards(play: &Play) -> Vec<Unit> {
    let table = play.table();
    let wizards = table.wizards.iter().filter(|wizard| wizard.level > 0);
    let units = wizards.filter_map(|wizard| table.any_unit(wizard.id));
    units.filter(|unit| unit.side == play.active() && !unit.is_gone()).cloned().collect()
}

fn roll(play: &mut Play, throw: Throw, target: u8) -> u8 {
    let target = target.into();
    let passes = |roll: &Roll| roll.score <= target;
    throw.sides(100).test(play, (1, Reading::Sum), Goal::AtMost(target), passes).dice[0]
}

fn boost(play: &mut Play, attempt: Attempt, answer: Option<Answer>) -> Option<()> {
    let (table, cast) = (play.table(), &attempt.cast);
    let Some(answer) = answer else {
        let efforts = Rating.efforts(&table, cast);
        course::ask_effort(play, &attempt, BOOST, efforts);
        return Some(());
    };
    let Gambit::Boost { boosts, .. } = answer.gambit()? else { return None };
    let (wizard, test) = (play.unit(cast.wizard)?, Test::of(&table, cast, boosts)?);
    let casting =
        Casting { value: test.target(), growth: test.growth, ..course::casting(&table, cast)?.0 };
    let spell_rating = rating_of(&table, &cast.spell, cast.tier)?;
    if boosts.contains(&Boost::Intervention) && test.divine && !boosts::pray(play, &wizard) {
        return None;
    }
    let actions = if boosts.contains(&Boost::Overchannel) { HALF_ACTIONS } else { 1 };
    let throw = course::announce(play, cast, false, &TEST)?;
    play.add_count(wizard.id, Count::HalfActions, -i16::from(actions));
    if let Some(ingredient) = test.exotic {
        play.set_count(wizard.id, ingredient, 1);
    }
    let throw = throw.basis(format!("Channelling skill {}", test.skill)).given(&test.modifiers);
    let face = roll(play, throw, test.target());
    let verdict = test.verdict(face);
    let rule = if verdict.botches { BOTCH } else { TEST };
    course::conclude(
        play,
        attempt,
        casting.with_roll(1, face.into()),
        (verdict.casts.into(), rule),
    );
    play.add_count(wizard.id, Count::Fatigue, is_double(face));
    if verdict.botches {
        play.then(Step::Botch { wizard: wizard.id, step: test.step(), dark: test.dark });
    }
    play.then(Step::Pay { wizard: wizard.id, boosts: boosts.clone(), spell_rating });
    Some(())
}

fn botch(play: &mut Play, id: Id, step: i16, dark: bool) -> Option<()> {
    let (wizard, divine) = (play.unit(id)?, play.table().caster(id).divine);
    let severity = RuleId::new("RATE-SEVERITY");
    match mishaps(step, divine) {
        None => play.tell(severity, id, "the botch passes without harm"),
        Some((table, bonus)) => {
            let worse = Modifier::new(bonus, format!("Step {step}"), severity);
            let total = mishap::roll(play, &wizard, table, (bonus > 0).then_some(worse).as_slice());
            if table == Mishaps::Wrath && total >= FORSAKEN_FROM {
                let text = "The god withdraws all magic for the battle.";
                let cause = (RuleId::new("RATE-FORSAKEN"), "Forsaken", text);
                let play = &mut *mishap::proclaim(play, &wizard, cause.clone());
                mishap::afflict(play, &wizard, cause, (vec![Change::CannotCast], Until::EndOfGame));
            } else {
                mishap::suffer(play, &wizard, table.table().row(total));
            }
        }
    }
    boosts::corrupt(play, &wizard, dark.into());
    Some(())
}
