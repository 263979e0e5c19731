//! The base game's own magic: two dice to cast, and two to dispel.

mod advice;
mod odds;
mod words;

use crate::{
    content::{
        Allowed, Armour, Change, ChangeKind, HouseRule, ItemKind, Mishaps, Rolling, Roster, RuleId,
        Side, Spell, SpellFate, SpellKind,
    },
    rules::{
        Cast, CastOutcome, Casting, Goal, Id, Lasting, Legal, Modifier, Play, Reading, Table,
        Threat, Throw, Unit, ensure,
        magic::{
            Occasion, Power, course, learning, mishap, opposition, power, release::Attempt,
            system::System,
        },
    },
};

const KNOWN: RuleId = RuleId::new("MAGIC-KNOWN");
const WHEN: RuleId = RuleId::new("MAGIC-WHEN");
const CAST: RuleId = RuleId::new("MAGIC-CAST");
const DISPEL: RuleId = RuleId::new("MAGIC-DISPEL");
const FATED: RuleId = RuleId::new("MAGIC-FATED");
const ALL_SPENT: RuleId = RuleId::new("MAGIC-MISCAST-10");

/// A printed spell's tiers are alike, and this one stands in for a spell that has no printed form.
const TIER: u8 = 2;

pub struct Book;

impl System for Book {
    fn demand(&self, printed: u8) -> u8 {
        printed.saturating_sub(1)
    }

    fn keeps_to_the_book(&self) -> bool {
        true
    }

    fn learn(&self, play: &mut Play, id: Id) {
        let scenario = play.scenario();
        let Some(wizard) = play.wizard(id) else { return };
        let Some(lore) = scenario.lores.get(&wizard.lore) else { return };
        let Some(Roster { signature, .. }) = lore.roster(play.magic()) else { return };
        let listed = wizard.spells.iter().filter_map(|spell| scenario.spell_for(spell));
        learning::teach(play, id, KNOWN, listed.map(|it| read(it, signature).id.clone()).collect());
        learning::roll_spells(play, id, &KNOWN, &[], read);
    }

    /// A side's pool is its one fated dispel.
    fn start_turn(&self, play: &mut Play) {
        for side in Side::PLAYERS {
            play.set_pool(FATED, side, 1);
        }
    }

    /// MAGIC-RIP.
    fn open(&self, play: &mut Play, occasion: Occasion, _: Option<Id>) {
        if occasion == Occasion::Conjuration {
            opposition::contest(play, &[play.active().opponent()], |casting| casting.value.into());
        }
    }

    fn check_tier(&self, _: &Table, _: Id, spell: &Spell, tier: u8) -> Legal {
        ensure(spell.kind != SpellKind::Counterspell, KNOWN, "The book has no counterspells")?;
        ensure(tier == TIER, KNOWN, "The book casts each spell in one way")
    }

    fn check_spell(&self, table: &Table, unit: &Unit, spell: (&Spell, u8), _: Occasion) -> Legal {
        let is_drained = |it: &Lasting| it.source.rule == ALL_SPENT && it.source.side == unit.side;
        ensure(!table.lastings.iter().any(is_drained), ALL_SPENT, "The army can cast no more")?;
        let Power::Wizard(level) = power(table, unit.id, &spell.0.id)? else { return Ok(()) };
        ensure(!is_armoured(table, unit), KNOWN, "A wizard in armour cannot cast")?;
        let attempts = table.wizard(unit.id).map_or(0, |wizard| {
            wizard.spells.iter().filter(|spell| wizard.efforts.attempted.contains(spell)).count()
        });
        let free = attempts < level.into() || table.scenario.plays(HouseRule::FullLevel);
        ensure(free, WHEN, "The wizard has made as many attempts as their level")
    }

    fn terms(&self, table: &Table, cast: &Cast, power: Power, printed: u8) -> (u8, Vec<Modifier>) {
        let modifiers = match power {
            Power::Bound(level) => course::bound_modifiers(table, cast, level, CAST),
            Power::Wizard(_) => {
                let own = vec![skill(table, cast.wizard, CAST), course::resisted(table, cast)];
                [own, course::charms(table, cast.wizard, Some(cast))].concat()
            }
        };
        (self.demand(printed), modifiers)
    }

    fn attempt(&self, play: &mut Play, attempt: Attempt) {
        if let Some(attempt) = course::unless_bound(play, attempt, CAST) {
            cast(play, attempt);
        }
    }

    fn dispellers(&self, table: &Table, threat: &Threat, side: Side) -> Vec<Option<Id>> {
        let mut marks = Vec::from_iter(table.unit(threat.wizard).map(Unit::footprint));
        marks.extend(
            threat
                .in_play
                .and_then(|it| table.template(it))
                .into_iter()
                .flat_map(|it| it.form.shapes()),
        );
        let able = table.units.iter().filter(|unit| {
            let is_steady = unit.side == side && unit.is_on_table() && !unit.conditions.fleeing;
            let Some(range) = is_steady.then(|| dispel_range(table, unit)).flatten() else {
                return false;
            };
            let body = table.body(unit);
            marks.iter().any(|mark| unit.footprint().within(range, mark))
                && (!body.is_engaged() || threat.aim.unit() == Some(body.id))
                && !table.wizard(unit.id).is_some_and(|it| it.efforts.dispelled)
                && !(unit.conditions.stupefied || table.is_frog(unit))
        });
        let fated = (table.pool(side) > 0).then_some(None);
        able.map(|unit| Some(unit.id)).chain(fated).collect()
    }

    fn dispel(&self, play: &mut Play, threat: Threat, side: Side, by: Option<Id>) {
        let (table, rule) = (play.table(), if by.is_some() { DISPEL } else { FATED });
        let (dispel, bonus) = (Dispel::of(&table, &threat, by), dispel_modifiers(&table, by));
        let throw = opposition::dispelling(&table, &threat, (side, by), rule.clone());
        let goal = Goal::AtLeast(dispel.total + 1);
        let roll = throw
            .adding(&bonus)
            .test(play, (2, Reading::Sum), goal, |roll| dispel.stops(&roll.dice));
        play.spend_dice(FATED, side, by.is_none().into());
        let blunderer = by.and_then(|id| play.unit(id)).filter(|_| dispel.miscasts(&roll.dice));
        if blunderer.map_or(roll.succeeded(), |wizard| outclassed(play, &wizard)) {
            opposition::foil(play, rule, &threat);
        }
    }
}

/// A counterspell with no printed form is generated as its lore's signature spell.
fn read<'a>(spell: &'a Spell, signature: &'a Spell) -> &'a Spell {
    if spell.kind == SpellKind::Counterspell { signature } else { spell }
}

fn is_armoured(table: &Table, wizard: &Unit) -> bool {
    let is_enchanted = wizard.profile.items.iter().any(|item| item.kind == ItemKind::Armour);
    (is_enchanted || table.worn(wizard) != (Armour::Unarmoured, false))
        && !table.can(wizard, Allowed::CastInArmour)
}

/// What a wizard's level adds to a roll.
pub fn bonus(level: u8, in_full: bool) -> u8 {
    if in_full { level } else { level.div_ceil(2) }
}

fn skill(table: &Table, wizard: Id, rule: RuleId) -> Modifier {
    let in_full = table.scenario.plays(HouseRule::FullLevel);
    let reason = if in_full { "Wizard level" } else { "Half the wizard's level" };
    Modifier::new(bonus(table.level(wizard), in_full), reason, rule)
}

/// Nothing for one who cannot dispel.
fn dispel_range(table: &Table, unit: &Unit) -> Option<f64> {
    let inches = |it: &Change| if let Change::Dispels(inches) = it { Some(*inches) } else { None };
    let lent = table.values(unit, ChangeKind::Dispels, inches);
    let own = match table.level(unit.id) {
        level if level == 0 || is_armoured(table, unit) => None,
        1 | 2 => Some(18),
        _ => Some(24),
    };
    lent.into_iter().chain(own).max().map(f64::from)
}

fn dispel_modifiers(table: &Table, by: Option<Id>) -> Vec<Modifier> {
    let own = by.filter(|&id| table.level(id) > 0).map(|id| skill(table, id, DISPEL));
    own.into_iter().chain(by.into_iter().flat_map(|id| course::dispel_charms(table, id))).collect()
}

/// The terms of an attempt to dispel.
#[derive(Clone, Copy)]
pub struct Dispel {
    bonus: i16,
    /// The casting total, which must be exceeded.
    total: i16,
    risky: bool,
}

impl Dispel {
    /// With no wizard, it is a fated dispel.
    pub fn of(table: &Table, threat: &Threat, by: Option<Id>) -> Self {
        Self {
            bonus: Modifier::sum(&dispel_modifiers(table, by)),
            total: threat.casting.thrown.total,
            risky: by.is_some_and(|id| table.level(id) > 0) && !threat.casting.bound,
        }
    }

    pub fn miscasts(self, dice: &[u8]) -> bool {
        self.risky && Reading::Sum.read(dice) == 2
    }

    /// Before any miscast.
    pub fn stops(self, dice: &[u8]) -> bool {
        let sum = Reading::Sum.read(dice);
        sum == 12 || (!self.miscasts(dice) && sum + self.bonus > self.total)
    }
}

/// Rolls a dispeller's miscast, whose rows speak of dispelling in place of casting. Returns
/// whether it stops the spell.
fn outclassed(play: &mut Play, wizard: &Unit) -> bool {
    let row = Mishaps::Book.table().row(mishap::roll(play, wizard, Mishaps::Book, &[]));
    let (spent, who) = match row.spell {
        SpellFate::JustCast => (vec![wizard.clone()], "wizard"),
        SpellFate::Irresistible => {
            play.set_pool(FATED, wizard.side, 0);
            (play.steady_wizards(wizard.side), "army")
        }
        SpellFate::Unchanged | SpellFate::Fails | SpellFate::Waits => {
            mishap::suffer(play, wizard, row);
            return false;
        }
    };
    let text = format!("The spell is dispelled, and the {who} dispels no more this turn.");
    let play = &mut *mishap::proclaim(play, wizard, (row.id.clone(), &row.name, &text));
    for wizard in spent {
        play.note_effort(wizard.id, |efforts| efforts.dispelled = true);
    }
    true
}

fn cast(play: &mut Play, attempt: Attempt) -> Option<()> {
    let wizard = play.unit(attempt.cast.wizard)?;
    let (casting, modifiers) = course::casting(&play.table(), &attempt.cast)?;
    let throw = course::announce(play, &attempt.cast, false, &CAST)?.adding(&modifiers);
    let (value, outcome) = (casting.value.into(), |dice: &[u8]| Casting::outcome(casting, dice));
    let make = |play: &mut Play, throw: Throw| {
        throw.test(play, (2, Reading::Sum), Goal::AtLeast(value), |it| outcome(&it.dice).succeeds())
    };
    let first = make(play, throw.clone());
    let has_failed = outcome(&first.dice) == CastOutcome::Failed;
    let again = has_failed.then(|| play.resort(&wizard, Rolling::Casting)).flatten();
    let roll = again.map_or(first, |rule| make(play, throw.again(rule)));
    let (total, verdict) = match outcome(&roll.dice) {
        CastOutcome::Mishap => {
            let row = mishap::befall(play, &wizard, Mishaps::Book);
            (value, (row.spell.after_failure(), row.id.clone()))
        }
        outcome => (roll.score, (outcome, CAST)),
    };
    course::conclude(play, attempt, casting.with_roll(2, total), verdict);
    Some(())
}
