//! The referee's acts (GAME-REFEREE). They break any rule but one: bases never overlap.

use serde::{Deserialize, Serialize};

use super::{
    Action, ActionKind, Bearers, Condition, Fate, Feature, Gait, Id, Lasting, Legal, Placement,
    Play, Reading, Source, Table, Throw, Unit, What, Whereabouts, Wizard, combat, ensure, magic,
    movement, refusal, rule,
    settle::{destroy, free_characters},
    setup,
};
use crate::{
    content::{
        AnyDice, Change, Checked, Going, Muster, Purpose, RuleId, Side, Special, Stat, Terrain,
        Until, Wind,
        check::{self, MOST_WINDS, within},
    },
    geometry::{Point, Pose},
};

const RULE: RuleId = rule::GAME_REFEREE;
/// Units, features and effects over a whole battle.
const MOST_PIECES: u16 = 5000;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Act {
    /// Moves or turns a unit, or brings one on that is off the table.
    Place {
        unit: Id,
        pose: Pose,
        files: u16,
    },
    Add {
        side: Side,
        muster: Box<Muster>,
        pose: Pose,
    },
    /// Adds a feature, or replaces one.
    Terrain {
        replaces: Option<Id>,
        terrain: Terrain,
    },
    MoveTemplate {
        effect: Id,
        to: Point,
    },
    /// A unit, a feature or a lasting effect.
    Remove(Id),
    /// The models that a unit has left, and the wounds that one of them has lost.
    Wounds {
        unit: Id,
        models: u16,
        hurt: u8,
    },
    Adjust {
        unit: Id,
        stat: Stat,
        by: i8,
    },
    Grant {
        unit: Id,
        rule: Special,
    },
    Strip {
        unit: Id,
        rule: Special,
    },
    Fleeing {
        unit: Id,
        fleeing: bool,
    },
    /// Until the phase ends, sight, range and what a unit has done bar none of its attacks.
    Waive(Id),
    Winds(u8),
    /// A wizard's Channelling Points.
    Points {
        wizard: Id,
        points: u8,
    },
    Roll(AnyDice),
    RollArtillery,
    RollScatter,
    /// The faces of the next dice, whatever they are rolled for.
    SetNext(Vec<u8>),
    Note(String),
}

fn sound(outcome: Checked) -> Legal {
    outcome.map_err(|flaw| refusal(RULE, flaw.into_cause()))
}

fn piece<T>(found: Option<T>) -> Legal<T> {
    found.ok_or(refusal(RULE, "There is no such piece"))
}

fn check_fits(table: &Table, unit: &Unit, pose: Pose, files: u16) -> Legal {
    table.surroundings(unit).check_clear(&unit.footprint_at(pose, files))
}

pub fn check(table: &Table, act: &Act) -> Legal {
    let adds = matches!(
        act,
        Act::Add { .. }
            | Act::Terrain { .. }
            | Act::Adjust { .. }
            | Act::Grant { .. }
            | Act::Strip { .. }
    );
    ensure(!adds || table.status.next_id < MOST_PIECES, RULE, "The battle has too many pieces")?;
    match act {
        &Act::Place { unit, pose, files } => {
            let unit = piece(
                table.any_unit(unit).filter(|it| it.placement.whereabouts != Whereabouts::Mirrored),
            )?;
            ensure(unit.formation.models > 0, RULE, "Give it some models first")?;
            setup::check_frontage(unit, files)?;
            let held = unit.placement.lodging.is_some()
                && unit.footprint().overlaps(&afield(unit).footprint_at(pose, files));
            ensure(!held, rule::TERR_IMPASSABLE, "Set it down outside its building")?;
            check_fits(table, &afield(unit), pose, files)
        }
        Act::Add { side, muster, pose } => {
            sound(check::muster(muster, &table.scenario.lores))?;
            let unit = Unit::muster(Id(table.status.next_id), *side, muster);
            check_fits(table, &unit, *pose, unit.formation.files)
        }
        Act::Terrain { replaces, terrain } => {
            sound(check::terrain(&table.scenario.terms, terrain))?;
            replaces.map_or(Ok(()), |id| piece(table.feature(id)).and(check_empty(table, id)))?;
            let buries = terrain.going() == Going::Impassable
                && table.bodies().any(|it| it.footprint().overlaps(&terrain.shape()));
            ensure(!buries, rule::TERR_IMPASSABLE, "A unit stands there")
        }
        &Act::MoveTemplate { effect, to } => {
            let template = piece(table.template(effect))?;
            ensure(table.bounds().gap_to(to.vector()) <= 0.0, RULE, "That is off the table")?;
            let form = template.form.centred_on(to.vector());
            let buries = template.going == Going::Impassable
                && table.bodies().any(|it| form.touches(&it.footprint()));
            ensure(!buries, rule::TERR_IMPASSABLE, "A unit stands there")
        }
        &Act::Remove(id) => {
            let there = table.any_unit(id).is_some_and(|it| !it.is_gone())
                || table.feature(id).is_some()
                || table.lasting(id).is_some();
            piece(there.then_some(())).and(check_empty(table, id))
        }
        &Act::Wounds { unit, models, hurt } => {
            let unit = piece(table.any_unit(unit))?;
            sound(within("Its models", models, 1..=unit.mustered))?;
            sound(within(
                "The wounds lost",
                hurt,
                0..=table.stat(unit, Stat::W).saturating_sub(1),
            ))?;
            let grows = unit.is_on_table() && models > unit.formation.models;
            if grows {
                check_fits(
                    table,
                    &unit.with_models(models),
                    unit.placement.pose,
                    unit.formation.files,
                )
            } else {
                Ok(())
            }
        }
        Act::Adjust { unit, by, .. } => {
            table.named(*unit).and(sound(within("The change", *by, -10..=10)))
        }
        Act::Grant { unit, rule } => table.named(*unit).and(sound(check::special(*rule))),
        Act::Strip { unit, .. } | Act::Waive(unit) => table.named(*unit).map(drop),
        Act::Fleeing { unit, .. } => {
            let unit = table.named(*unit)?;
            ensure(
                unit.company.host.is_none()
                    && unit.placement.lodging.is_none()
                    && !unit.is_engaged(),
                RULE,
                "It must be in the open, and out of combat",
            )
        }
        Act::Winds(strength) => sound(within("The Winds", *strength, 0..=MOST_WINDS)),
        Act::Points { wizard, points } => {
            piece(table.wizard(*wizard)).and(sound(within("The points", *points, 0..=30)))
        }
        Act::Roll(AnyDice(dice)) => ensure(dice.count > 0, RULE, "Name some dice, such as 2D6"),
        Act::RollArtillery | Act::RollScatter => Ok(()),
        Act::SetNext(faces) => {
            sound(within("The number of dice", faces.len(), 0..=100))?;
            faces.iter().try_for_each(|&face| sound(within("A face", face, 1..=6)))
        }
        Act::Note(text) => {
            ensure(!text.trim().is_empty(), RULE, "The note is empty").and(sound(check::text(text)))
        }
    }
}

fn afield(unit: &Unit) -> Unit {
    unit.afield()
}

fn check_empty(table: &Table, feature: Id) -> Legal {
    ensure(table.garrison(feature).is_none(), rule::TERR_BUILDING, "Move its garrison out first")
}

impl Act {
    /// What the log says that the referee did.
    pub fn describe(&self, table: &Table) -> String {
        let name = |id: &Id| {
            let feature = table.feature(*id).map(|it| &it.terrain.name[..]);
            feature.or(table.lasting(*id).map(|it| &it.source.name[..])).unwrap_or(table.name(*id))
        };
        match self {
            Self::Place { unit: id, .. } | Self::MoveTemplate { effect: id, .. } => {
                format!("moves {}", name(id))
            }
            Self::Add { side, muster, .. } => format!("adds {} to {side}", muster.name()),
            Self::Terrain { replaces: Some(id), .. } => format!("changes {}", name(id)),
            Self::Terrain { terrain, .. } => format!("adds {}", terrain.name),
            Self::Remove(id) => format!("removes {}", name(id)),
            Self::Wounds { unit, models, hurt } => {
                format!("sets {} to models {models}, wounds lost {hurt}", name(unit))
            }
            Self::Adjust { unit, stat, by } => {
                format!("gives {} {by:+} {}", name(unit), stat.name())
            }
            Self::Grant { unit, rule } => format!("gives {} {rule}", name(unit)),
            Self::Strip { unit, rule } => {
                format!("takes {} from {}", <&str>::from(rule), name(unit))
            }
            Self::Fleeing { unit, fleeing: true } => format!("makes {} flee", name(unit)),
            Self::Fleeing { unit, .. } => format!("rallies {}", name(unit)),
            Self::Waive(unit) => format!("lets {} act as ordered", name(unit)),
            Self::Winds(strength) => format!("sets the Winds to {strength}"),
            Self::Points { wizard, points } => {
                format!("sets the points of {} to {points}", name(wizard))
            }
            Self::Roll(AnyDice(dice)) => format!("rolls {dice}"),
            Self::RollArtillery => "rolls an artillery die".to_owned(),
            Self::RollScatter => "rolls a scatter die".to_owned(),
            Self::SetNext(faces) if faces.is_empty() => "leaves the next dice to chance".to_owned(),
            Self::SetNext(faces) => format!(
                "sets the next dice to {}",
                faces.iter().map(u8::to_string).collect::<Vec<_>>().join(", ")
            ),
            Self::Note(text) => format!("notes: {text}"),
        }
    }
}

pub(super) fn perform(play: &mut Play, act: Act) {
    let text = act.describe(&play.table());
    let play = &mut *play.begin(Action::new(ActionKind::Referee, RULE));
    play.emit(RULE, What::Refereed { text });
    let throw = Throw::new(RULE, Purpose::Referee, play.active());
    match act {
        Act::Place { unit, pose, files } => place(play, unit, pose, files),
        Act::Add { side, muster, pose } => add(play, side, &muster, pose),
        Act::Terrain { replaces, terrain } => {
            let id = replaces.unwrap_or(play.fresh_id());
            play.emit(RULE, What::TerrainPlaced(Box::new(Feature { id, terrain })));
        }
        Act::MoveTemplate { effect, to } => {
            let Some(form) =
                play.table().template(effect).map(|it| it.form.centred_on(to.vector()))
            else {
                return;
            };
            play.emit(RULE, What::TemplateMoved { effect, form });
        }
        Act::Remove(id) => match play.any_unit(id) {
            Some(unit) => {
                free_characters(play, &unit);
                destroy(play, id, RULE, Fate::Removed);
            }
            None if play.table().feature(id).is_some() => {
                play.emit(RULE, What::TerrainRemoved { feature: id })
            }
            None => magic::lasting::end(play, RULE, id),
        },
        Act::Wounds { unit, models, hurt } => {
            play.emit(RULE, What::Restored { unit, models, hurt })
        }
        Act::Adjust { unit, stat, by } => {
            decree(play, unit, Change::Add(stat, by), format!("{by:+} {}", stat.name()))
        }
        Act::Grant { unit, rule } => {
            decree(play, unit, Change::Grant(rule), format!("Gains {rule}"))
        }
        Act::Strip { unit, rule } => {
            decree(play, unit, Change::Strip(rule), format!("Loses {}", <&str>::from(rule)))
        }
        Act::Fleeing { unit, fleeing } => {
            play.emit(RULE, if fleeing { What::Fled { unit } } else { What::Rallied { unit } })
        }
        Act::Waive(unit) => play.note(unit, |deeds| deeds.phase.waived = true),
        Act::Winds(to) => play.emit(RULE, What::Winds { from: play.status().winds, to }),
        Act::Points { wizard, points } => {
            let wells = play.wizard(wizard).map(|it| it.wells).unwrap_or_default();
            for wizard in play.table().selves(wizard) {
                play.emit(RULE, What::Holds { wizard, points, wells: wells.clone() });
            }
        }
        Act::Roll(AnyDice(dice)) => _ = throw.total(play, dice),
        Act::RollArtillery => _ = throw.artillery(play),
        Act::RollScatter => _ = throw.scatter(play, Reading::Scatter),
        Act::SetNext(faces) => play.set_next_dice(&faces),
        Act::Note(_) => {}
    }
}

/// It leaves the combats that it no longer touches, and joins those that it does.
fn place(play: &mut Play, id: Id, pose: Pose, files: u16) {
    let Some(unit) = play.any_unit(id) else { return };
    if let Some(host) = unit.company.host {
        play.emit(RULE, What::Parted { character: id, host });
    }
    if unit.placement.lodging.is_some() {
        play.emit(RULE, What::Lodged { unit: id, lodging: None, pose });
    }
    let moved = What::Moved {
        unit: id,
        gait: Gait::Placed,
        path: vec![unit.placement.pose, pose],
        files,
        distance: 0.0,
    };
    play.emit(
        RULE,
        if unit.is_on_table() { moved } else { What::Deployed { unit: id, pose, files } },
    );
    play.set_condition(RULE, id, Condition::Perched(false));
    movement::part_from_enemies(play, id, |_, _| true);
    if !unit.conditions.fleeing {
        combat::engage_all_touched(play, id, &RULE);
    }
}

/// A new wizard who has been given no spells knows the first of their lore.
fn add(play: &mut Play, side: Side, muster: &Muster, pose: Pose) {
    let (id, scenario) = (play.fresh_id(), play.scenario());
    let mut unit = Unit::muster(id, side, muster);
    (unit.placement, unit.general) = (Placement::on_table(pose), false);
    let wizard = Wizard::muster(id, muster).map(|mut wizard| {
        if let Some(lore) = scenario.lores.get(&wizard.lore).filter(|_| wizard.spells.is_empty()) {
            wizard.spells = lore
                .under(play.magic())
                .into_iter()
                .take(wizard.level.into())
                .map(|spell| spell.id.clone())
                .collect();
        }
        wizard
    });
    play.summon(RULE, unit, wizard);
}

/// A change to a unit is a lasting effect, so that it shows on its card and can be removed.
fn decree(play: &mut Play, unit: Id, change: Change, text: String) {
    let (side, since) = (play.active(), play.status().clock.turn);
    let source = Source {
        rule: RULE,
        name: format!("Referee: {text}"),
        text,
        wizard: unit,
        side,
        wind: Wind::Qhaysh,
        casting: None,
    };
    let effect = Lasting {
        id: play.fresh_id(),
        source,
        on: Bearers::Units(vec![unit]),
        changes: vec![change],
        until: Until::EndOfGame,
        since,
        parent: None,
    };
    play.emit(RULE, What::EffectBegan { effect: Box::new(effect), template: None });
}
