//! Which spells to know. Each is tried out on a sketch of the battle to come, by the same
//! judgement that will decide whether to cast it.

use std::{cell::RefCell, collections::BTreeMap};

use super::{super::is_a_shooter, attempts::prospects};
use crate::{
    computer::Caution,
    content::{RuleId, Side, SpellKind},
    geometry::{Face, Facing, Pose},
    rules::{
        Clock, Company, Conditions, Contact, Deeds, Engagement, Id, Placement, Table, Unit, Wizard,
        magic::{self, Occasion},
    },
};

/// How far from the enemy a wizard may stand, and for what share of a battle. At 0 they fight.
const SCENES: [(f64, f64); 4] = [(0.0, 0.1), (8.0, 0.2), (14.0, 0.35), (22.0, 0.35)];
/// The inches between the units of a line.
const SPACING: f64 = 9.0;
/// The dice that a wizard can count on from a pool.
const DICE: u8 = 4;
/// What a counterspell gains in a turn, against an army with wizards.
const A_COUNTER: f64 = 3.0;
/// A spell is not traded for one that gains less than this much more in a turn.
const A_TRADE: f64 = 1.5;

/// What spells would gain one wizard in an average turn.
pub struct SpellTrials<'a> {
    table: &'a Table<'a>,
    caution: Caution,
    tried: RefCell<BTreeMap<(Id, RuleId), f64>>,
}

impl<'a> SpellTrials<'a> {
    pub fn new(table: &'a Table<'a>, caution: Caution) -> Self {
        Self { table, caution, tried: RefCell::default() }
    }

    /// The gain from putting a spell in one of a wizard's slots, which may be empty.
    pub fn swap(&self, wizard: Id, slot: u8, spell: &RuleId) -> f64 {
        let known = self.table.wizard(wizard).and_then(|it| it.spells.get(usize::from(slot)));
        let given_up = known.map_or(0.0, |known| self.usefulness(wizard, known) + A_TRADE);
        self.usefulness(wizard, spell) - given_up
    }

    fn usefulness(&self, wizard: Id, spell: &RuleId) -> f64 {
        let mut tried = self.tried.borrow_mut();
        *tried.entry((wizard, spell.clone())).or_insert_with(|| {
            let each = SCENES
                .iter()
                .filter_map(|&(gap, share)| Some(share * self.rehearse(wizard, spell, gap)?));
            each.sum()
        })
    }

    /// The gain from a spell with the armies this far apart.
    fn rehearse(&self, id: Id, spell: &RuleId, gap: f64) -> Option<f64> {
        let table = self.table;
        let (caster, spell) = (table.any_unit(id)?, table.scenario.spell(spell)?);
        let Some(occasion) = Occasion::of(spell.kind, None) else {
            let is_enemy = |id| table.any_unit(id).is_some_and(|it| it.is_enemy_of(caster));
            let needed = table.wizards.iter().any(|wizard| is_enemy(wizard.id));
            let able = !magic::tiers(table, id, spell).is_empty();
            return Some(A_COUNTER * f64::from(needed && able));
        };
        (gap == 0.0 || spell.kind != SpellKind::Assailment).then_some(())?;

        let mut status = table.status.clone();
        status.clock = Clock { round: 1, side: caster.side, ..status.clock };
        status.first = caster.side;
        status.ledger.pools.insert(caster.side, DICE);
        let known = table.wizard(id)?;
        let wizard = Wizard {
            spells: vec![spell.id.clone()],
            points: if table.magic().channels() { known.level.min(3) + 1 } else { 0 },
            efforts: Default::default(),
            ..known.clone()
        };
        let units = sketch(table, caster, gap);
        let scene = Table {
            scenario: table.scenario,
            status: &status,
            units: &units,
            wizards: std::slice::from_ref(&wizard),
            features: &[],
            templates: &[],
            lastings: &[],
            lens: Default::default(),
        };
        let all = prospects(&scene, self.caution, scene.unit(id)?, occasion);
        all.iter().find(|prospect| prospect.spell.id == spell.id).map(|prospect| prospect.best())
    }
}

/// The wizard among three friends, with three enemies before them, in the order of their ids.
fn sketch(table: &Table, wizard: &Unit, gap: f64) -> Vec<Unit> {
    let place = |unit: &Unit, file: f64, facing: Facing| Unit {
        placement: Placement::on_table(
            Pose::new((file * SPACING, 0.0), facing).advanced(-gap / 2.0),
        ),
        company: Company::default(),
        engagement: Engagement::default(),
        conditions: Conditions { fleeing: false, ..unit.conditions },
        deeds: Deeds::default(),
        ..unit.clone()
    };
    let line = |side, files: &[f64], facing| -> Vec<Unit> {
        sample(table, side).zip(files).map(|(unit, &file)| place(unit, file, facing)).collect()
    };
    let mut wizard = place(wizard, 0.0, Facing::NORTH);
    let mut friends = line(wizard.side, &[-0.7, 0.7, 1.6], Facing::NORTH);
    let mut enemies = line(table.status.opponent(wizard.side), &[0.0, -1.0, 1.0], Facing::SOUTH);
    // Some conveyances need a unit that has moved, and others one that has not.
    if let Some(friend) = friends.first_mut() {
        friend.deeds.phase.moved = true;
    }
    if let Some(enemy) = enemies.first_mut().filter(|_| gap == 0.0) {
        enemy.engagement.contacts.push(Contact { enemy: wizard.id, face: Face::Front });
        wizard.engagement.contacts.push(Contact { enemy: enemy.id, face: Face::Front });
    }
    let mut units: Vec<_> = friends.into_iter().chain(enemies).chain([wizard]).collect();
    units.sort_by_key(|unit| unit.id);
    units
}

/// A side's dearest fighting regiment, its dearest shooters, and a middling regiment.
fn sample<'a>(table: &Table<'a>, side: Side) -> impl Iterator<Item = &'a Unit> {
    let troops = table.units.iter();
    let mut troops: Vec<_> =
        troops.filter(|it| it.side == side && !it.profile.character && !it.is_gone()).collect();
    troops.sort_by_key(|unit| unit.points);
    let (mut shooters, mut fighters): (Vec<_>, Vec<_>) =
        troops.into_iter().partition(|unit| is_a_shooter(table, unit));
    [fighters.pop(), shooters.pop(), fighters.get(fighters.len() / 2).copied()]
        .into_iter()
        .flatten()
}
