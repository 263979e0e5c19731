//! Each tier and each printed form of every spell is cast on one table with fixed dice, and all
//! that comes of it is held to a line of `tests/spells.txt`. `PIN=1` writes that file afresh.
//!
//! The foes have Toughness 4, 3 Wounds, a 2+ armour save, a 6+ ward and 6+ Regeneration, so the
//! rolls show a hit's Strength, its piercing and the saves that it denies. Every test is failed,
//! and then in a second game passed. Every die for a number or a distance is a 3.

use strum::IntoEnumIterator;

use super::*;
use crate::{
    content::{
        Effect, Kin, Kind, Kinds, MagicSystem, Purpose, Requirement, Stat, TemplateForm, Tier,
        load_lore,
    },
    rules::{ActionKind, Battle, Cause, Condition, Event, Goal, Reading, Table, Tableau, Unit},
};

const FILE: &str = "tests/spells.txt";
const NAMES: [&str; 8] =
    ["host", "wizard", "dwarfs", "trolls", "foes", "hero", "neighbours", "rival"];
const HOST: Id = Id(0);
const WIZARD: Id = Id(1);
const FOES: Id = Id(4);
const RIVAL: Id = Id(7);

fn has(effects: &[Effect], wanted: fn(&Effect) -> bool) -> bool {
    effects.iter().any(|it| wanted(it) || it.branches().into_iter().any(|it| has(it, wanted)))
}

/// How the dice fall.
#[derive(Clone, Copy, PartialEq)]
enum Luck {
    Failing,
    Passing,
    /// As `Failing`, with a casting total that only just suffices.
    Barely,
}

fn arena(magic: MagicSystem, spell: &Spell, tier: u8, luck: Luck) -> Arena {
    let opens = match spell.kind {
        Enchantment | Hex => Conjuration,
        Conveyance => RemainingMoves,
        MagicMissile | Formulation | Counterspell => Shooting,
        Assailment => Combat,
    };
    let mut arena = Arena::at(opens).terms(|terms| terms.adopt(magic));
    if spell.kind == Counterspell {
        arena = arena.terms(|it| it.opening.iter_mut().for_each(|it| it.side = Side::Blue));
    }
    if has(&spell.tiers[usize::from(tier) - 1].effects, |it| {
        matches!(it, Effect::Flow { between: Some(_), .. })
    }) {
        arena = arena.terrain(TerrainKind::Wood, (0.0, -8.0), (9.0, 9.0));
        arena = arena.terrain(TerrainKind::Wood, (-24.0, -12.0), (6.0, 6.0));
    }
    let test = if luck == Luck::Passing { 1 } else { 6 };
    // A blast stays on its target, and a vortex moves towards the foes.
    let scatter = if spell.kind == Formulation { 6 } else { 1 };
    let dice = [
        (Steering, 1),
        (Drift, 3),
        (NumberOfHits, 3),
        (NumberOfDaemons, 3),
        (Distance, 3),
        (Healing, 3),
        (Outcome, 3),
        (MultipleWounds, 3),
        (UnderTemplate, 6),
        (ToHit, 2),
        (ToWound, 6),
        (ArmourSave, 1),
        (WardSave, 1),
        (Regeneration, 1),
        (DangerousTerrain, 2),
        (Purpose::Dispel, 1),
        (Purpose::Scatter, scatter),
        (Direction, NORTH),
        (CharacteristicTest, test),
        (LeadershipTest, test),
        (PanicTest, test),
    ];
    let arena = dice.into_iter().fold(arena, |arena, (purpose, face)| arena.always(purpose, face));
    let total = match luck {
        // A printed spell's wizard adds 2.
        Luck::Barely => magic.demand(spell.tiers[usize::from(tier) - 1].value) - 2,
        _ => 11,
    };
    let arena = arena.pin(Casting, [(total - 1) / 2, total / 2 + 1].repeat(4));
    if tier == 1 { arena.limited() } else { arena }
}

fn field(arena: Arena, spell: &Spell, tier: &Tier) -> Game {
    let people = ["Necromantic Undead", "Nehekharan Undead", "Wood Elf Realms"].map(String::from);
    let dead =
        |troop: Troop| troop.profile(|it| (it.kin, it.keywords) = (Kin::Undead, people.to_vec()));
    let tough = |troop: Troop| {
        let troop = ironclad(troop).stat(Stat::T, 4).stat(Stat::W, 3).stat(Stat::S, 4);
        troop.special(Special::Ward(6)).special(Special::Regeneration(6))
    };
    let moved = tier.needs.contains(&Requirement::HasMoved);
    let host = dead(infantry(15)).lost(6).deeds(|it| it.phase.moved = moved);
    let wizard = dead(wizard(4, std::slice::from_ref(&spell.id))).stat(Stat::W, 6).hurt(4);
    let trolls = infantry(5).special(Special::Stupidity);
    let front = if tier.range == Range::Combat { 0.0 } else { -6.0 };
    let troops = [
        host.red(0.0, front),
        wizard.joining(0),
        infantry(5).profile(|it| it.kin = Kin::Dwarf).red(-7.0, -6.0),
        trolls.condition(Condition::Stupefied(true)).red(7.0, -6.0),
        tough(infantry(19)).blue(0.0, 0.0),
        tough(hero()).carrying(relic(ItemKind::Talisman)).joining(4),
        tough(infantry(10)).blue(7.0, 1.5),
        self::wizard(2, &[BLAST]).blue(-9.0, 2.0),
    ];
    arena.field(troops).0
}

/// At the foes, at the wizard's own unit, or on the ground just before the foes.
fn aim(game: &mut Game, spell: &Spell, tier: u8) -> Cast {
    let terms = spell.tier(tier).unwrap();
    let aim = match (terms.template(), spell.kind) {
        (Some(TemplateForm::Round(size)), _) => {
            let aside = if size > 5.0 { -14.0 } else { 0.0 };
            Aim::Template(disc(aside, -0.3 - size / 2.0, size))
        }
        (_, Counterspell) => Aim::Unit(RIVAL),
        _ if terms.is_targetless() => Aim::Unit(WIZARD),
        (_, Enchantment | Conveyance) => Aim::Unit(HOST),
        _ => Aim::Unit(FOES),
    };
    match spell.kind {
        Counterspell => game.answer(cast(RIVAL, BLAST, tier, HOST)),
        Assailment => game.pass_to(|ask| matches!(ask, Ask::Assail { .. })),
        _ => {}
    }
    Cast { wizard: WIZARD, spell: spell.id.clone(), tier, aspect: 0, aim, points: 0 }
}

/// The answer that lets a spell do most, if the question is one of its own.
fn eager(battle: &Battle) -> Option<Answer> {
    let mut options = battle.candidates().into_iter();
    match &battle.prompt()?.ask {
        Ask::Choose { topic: Topic::Victim, .. } => options.last(),
        Ask::Choose {
            topic: Topic::Target | Topic::Alter | Topic::Whether | Topic::Assign,
            ..
        } => options.next(),
        Ask::Choose { topic: Topic::Dispel | Topic::Drift, .. } => Some(Answer::Done),
        Ask::Deploy { .. } => options.find(|it| *it != Answer::Done),
        Ask::MoveAgain { unit, .. } => Some(advance(*unit, 2.0)),
        &Ask::Fly { effect, most } => {
            let from = battle.table().template(effect)?.form.centre();
            Some(Answer::Fly((from + Vector::Y * most).into()))
        }
        _ => None,
    }
}

fn spelled(value: &impl serde::Serialize) -> String {
    ron::to_string(value).unwrap()
}

fn name(table: &Table, id: Id) -> String {
    NAMES.get(usize::from(id.0)).map_or_else(|| table.name(id).to_owned(), |it| (*it).to_owned())
}

/// What an event shows of a spell's work.
fn fact(table: &Table, what: &What) -> Option<String> {
    Some(match what {
        What::Roll(roll) => {
            let goal = match roll.goal {
                Some(Goal::AtLeast(least)) => format!(" {least}+"),
                Some(Goal::AtMost(most)) => format!(" on {most}"),
                None => match roll.reading {
                    Reading::EachFrom(least) => format!(" {least}+"),
                    _ => format!("={}", roll.score),
                },
            };
            let is_dull = matches!(roll.purpose, Casting | Direction | Flee | UnderTemplate);
            (!is_dull).then(|| format!("{:?} {}d{goal}", roll.purpose, roll.dice.len()))?
        }
        What::Wounded { unit, wounds, .. } => format!("{} -{wounds}W", name(table, *unit)),
        What::Restored { unit, models, hurt } => {
            format!("{} restored to {models} with {hurt} lost", name(table, *unit))
        }
        What::Moved { unit, gait, distance, .. } if *distance > 0.0 => {
            format!("{} {gait:?} {distance:.0}\"", name(table, *unit))
        }
        What::Summoned { unit, .. } => {
            format!("{} {} for {}", unit.formation.models, unit.name, unit.side)
        }
        What::Blast { form, .. } => format!("blast {:.0}\"", form.length()),
        What::EffectBegan { effect, template: None } => format!("until {:?}", effect.until),
        What::EffectBegan { template: Some(it), .. } => {
            format!("template {}\" {:?} {:?}", it.form.length(), it.going, it.veil)
        }
        What::TemplateMoved { .. } => "template moves".to_owned(),
        What::Became { unit, condition: Condition::Stupefied(false) } => {
            format!("{} roused", name(table, *unit))
        }
        What::Countered { .. } => "countered".to_owned(),
        What::Winds { to, .. } => format!("Winds {to}"),
        _ => return None,
    })
}

/// How a unit's card differs.
fn difference(before: &Table, after: &Table, unit: &Unit) -> Option<String> {
    let old = before.unit(unit.id)?;
    let stats = Stat::iter().filter_map(|stat| {
        let by = i16::from(after.stat(unit, stat)) - i16::from(before.stat(old, stat));
        (by != 0).then(|| format!("{stat:?}{by:+}"))
    });
    let rules = after.specials(unit).filter(|&it| !before.has(old, it)).map(|it| spelled(&it));
    let is_other = |it: &Change| {
        !matches!(it, Change::Add(..) | Change::Set(..) | Change::Grant(_) | Change::On(..))
    };
    let (others, _) = after.influences_and_misses(unit, is_other);
    let others = others.iter().filter(|it| matches!(it.cause, Cause::Lasting(_)));
    let others = others.map(|it| match it.change {
        Change::When(trigger) => format!("acts at {:?}", trigger.at),
        change => spelled(change),
    });
    // What holds only in an attack.
    let own = after.effects_on(unit).flat_map(|it| &it.changes);
    let lent = after.lastings.iter().flat_map(|lasting| &lasting.changes);
    let lent = lent.filter(|it| matches!(it, Change::To(..)) && unit.id == WIZARD);
    let waiting = own.chain(lent.flat_map(Change::inner)).filter(|it| {
        let is_on =
            |inner: &Change| !after.influences(unit, Kinds::ALL, |it| it == inner).is_empty();
        matches!(it, Change::If(..)) && !it.inner().iter().any(is_on)
    });
    let rough = after.patches_for(unit).filter(|it| it.shape.touches(&unit.footprint()));
    let rough = rough.filter(|it| it.kind.is_none()).map(|it| format!("in {:?}", it.going));
    let all: Vec<_> =
        stats.chain(rules).chain(others).chain(waiting.map(spelled)).chain(rough).collect();
    (!all.is_empty()).then(|| format!("{} [{}]", name(after, unit.id), all.join(" ")))
}

/// Whether an event comes of the spell, at once or later.
fn is_its_work(event: &Event, spell: &Spell) -> bool {
    event.action.lineage().any(|action| action.source == spell.id)
}

fn outcome(magic: MagicSystem, spell: &Spell, tier: u8, luck: Luck) -> String {
    let terms = spell.tier(tier).unwrap();
    let mut game = field(arena(magic, spell, tier, luck), spell, terms);
    let cast = aim(&mut game, spell, tier);
    let Game { mut battle, .. } = game;
    let (scenario, before) = (battle.scenario().clone(), battle.tableau());
    let (mut shown, mut facts): (Tableau, Vec<String>) = (before.clone(), Vec::new());
    let mut events =
        battle.answer(Answer::Cast(cast)).unwrap_or_else(|it| panic!("{}: {it}", spell.id));
    while let Some(answer) = eager(&battle) {
        events.extend(battle.answer(answer).unwrap());
    }
    // The foes' turn follows, in which they walk on if they can.
    while let Some(prompt) = battle.prompt().filter(|_| battle.status().clock.turn < 3) {
        let walks = (prompt.side == Side::Blue).then(|| advance(FOES, 2.0));
        let wishes = walks.into_iter().chain(eager(&battle)).chain([Answer::Done]);
        let answer = wishes.chain(battle.candidates()).find(|it| battle.check(it).is_ok());
        events.extend(battle.answer(answer.unwrap()).unwrap());
    }
    let mut is_cast = false;
    for event in &events {
        if !is_cast
            && !event
                .action
                .lineage()
                .any(|it| matches!(it.kind, ActionKind::Cast | ActionKind::Counter))
        {
            let (before, after) = (before.table(&scenario), shown.table(&scenario));
            let units = after.units.iter().filter(|it| it.is_on_table());
            facts.extend(units.filter_map(|unit| difference(&before, &after, unit)));
            facts.push("|".to_owned());
            is_cast = true;
        }
        // The cards have been compared by now.
        if let What::EffectBegan { effect, .. } = &event.what
            && is_cast
            && is_its_work(event, spell)
        {
            let bearers = effect.units().iter().map(|&id| name(&shown.table(&scenario), id));
            facts.push(format!("{} {}", bearers.collect::<String>(), spelled(&effect.changes)));
        }
        shown.show(event);
        facts.extend(
            fact(&shown.table(&scenario), &event.what).filter(|_| is_its_work(event, spell)),
        );
    }
    facts.join("; ").trim_end_matches("; |").replace("; |;", " | later:")
}

fn line(magic: MagicSystem, spell: &Spell, tier: u8) -> String {
    let terms = spell.tier(tier).unwrap();
    let failed = outcome(magic, spell, tier, Luck::Failing);
    let form = if magic.plays_the_printed() { "book".to_owned() } else { tier.to_string() };
    let tests = has(&terms.effects, |it| matches!(it, Effect::Test { .. } | Effect::Rouse(_)));
    let has_two_values = has(&terms.effects, |it| {
        matches!(it, Effect::If { when: crate::content::Condition::Spare(_), .. })
    });
    let others = [(tests, "passing", Luck::Passing), (has_two_values, "barely", Luck::Barely)];
    let others = others.into_iter().filter(|it| it.0);
    let others: String = others
        .map(|(_, name, luck)| format!(" || {name}: {}", outcome(magic, spell, tier, luck)))
        .collect();
    format!(
        "{} {form}, {}+, {}: {failed}{others}",
        spell.id,
        magic.demand(terms.value),
        range(terms.range)
    )
}

/// WIND-TIERS, MAGIC-KNOWN.
#[test]
fn every_spell_does_what_it_is_pinned_to_do() {
    let mut lines = Vec::new();
    for id in Kind::Lore.ids() {
        // The first three lores' tiers have tests of their own.
        let is_tested = ["battle-magic", "elementalism", "illusionism"].contains(&id);
        for spell in load_lore(id).unwrap().all() {
            let tiers = TIERS.into_iter().filter(|_| !is_tested);
            lines.extend(tiers.map(|tier| line(MagicSystem::Winds, spell, tier)));
            lines.push(line(MagicSystem::Book, spell.in_print().unwrap(), 2));
        }
    }
    if std::env::var_os("PIN").is_some() {
        std::fs::write(FILE, lines.join("\n") + "\n").unwrap();
    }
    let pinned = std::fs::read_to_string(FILE).unwrap();
    for (played, pinned) in lines.iter().zip(pinned.lines()) {
        assert_eq!(played, pinned);
    }
    assert_eq!(lines.len(), pinned.lines().count());
    assert_eq!(lines.iter().filter(|it| it.contains(" book, ")).count(), 139);
}
