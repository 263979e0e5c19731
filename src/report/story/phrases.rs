//! A sentence for each kind of event.

use super::{NO_HARM, magic, rolls};
use crate::{
    content::{FormationKind, RuleId, Side, words::count},
    geometry::Facing,
    rules::{
        ActionKind, Burst, ChargeOutcome, Event, Fate, Gait, Id, Reaction, Retreat, Table, Tally,
        Unit, What, Whereabouts,
    },
};

pub(super) struct Phrase {
    pub side: Option<Side>,
    pub text: String,
    /// A word or two that sums up the action so far.
    pub result: Option<String>,
}

impl Phrase {
    pub fn new(side: Option<Side>, text: impl Into<String>) -> Self {
        Self { side, text: text.into(), result: None }
    }

    pub fn ending(self, result: impl Into<String>) -> Self {
        Self { result: Some(result.into()), ..self }
    }
}

pub(super) fn compass(bearing: Facing) -> &'static str {
    let points =
        ["north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west"];
    points[(bearing.turned(22.5).in_degrees() / 45.0) as usize]
}

pub(super) fn side_name(side: Side) -> String {
    if side == Side::Neutral { "The daemon host".to_owned() } else { side.to_string() }
}

pub fn tally(tally: &Tally) -> String {
    format!("{} scores {}", side_name(tally.side), tally.total())
}

/// A regiment's name is a plural, and a single model's is not. `~` marks where the verb differs.
pub(super) fn verb(table: &Table, id: Id, deed: &str) -> String {
    let one = table.any_unit(id).is_some_and(Unit::is_singular);
    match deed.strip_prefix("be~") {
        Some(rest) => format!("{}{rest}", if one { "is" } else { "are" }),
        None => deed.replacen('~', if one { "s" } else { "" }, 1),
    }
}

pub(super) fn does(table: &Table, id: Id, deed: impl AsRef<str>) -> Phrase {
    let side = table.any_unit(id).map(|unit| unit.side);
    Phrase::new(side, format!("{} {}", table.name(id), verb(table, id, deed.as_ref())))
}

pub(super) fn phrase(table: &Table, Event { what, action, .. }: &Event) -> Option<Phrase> {
    let name = |id: &Id| table.name(*id);
    let spell = |id: &RuleId| magic::spell(table, id);
    let feature = |id: Id| table.feature(id).map_or("A feature", |it| &it.terrain.name);
    let lasting = |id: &Id| table.lasting(*id).map_or("A spell", |it| &it.source.name);
    let side_of = |id: &Id| table.any_unit(*id).map(|unit| unit.side);
    Some(match what {
        What::Began(_)
        | What::Disengaged { .. }
        | What::DuelEnded(_)
        | What::Became { .. }
        | What::Spread { .. }
        | What::Compelled { .. }
        | What::Spent { .. }
        | What::Moved { gait: Gait::CloseUp, .. } => {
            return None;
        }
        What::Roll(roll) => rolls::phrase(table, roll),
        What::ZoneChosen { side, zone } => {
            Phrase::new(Some(*side), format!("{side} takes the {zone} zone"))
        }
        What::FirstTurn { side } => Phrase::new(Some(*side), format!("{side} has the first turn")),
        What::Deployed { unit, .. } => does(table, *unit, "take~ the field"),
        What::Joined { character, host } => {
            does(table, *character, format!("join~ {}", name(host)))
        }
        What::Parted { character, host } => {
            does(table, *character, format!("leave~ {}", name(host)))
        }
        What::Moved { unit, gait, distance, .. } => move_phrase(table, *unit, *gait, *distance),
        What::LeftTheTable { unit } => {
            does(table, *unit, "pursue~ off the table").ending("off the table")
        }
        What::Withdrew { unit, to } => does(
            table,
            *unit,
            match to {
                Whereabouts::Scouting => "will deploy last, as Scouts",
                Whereabouts::InAmbush => "wait~ in ambush",
                Whereabouts::Arriving => "will come on at an edge of the table",
                Whereabouts::Mirrored => "be~ lost among mirror images",
                _ => "be~ swept off the table",
            },
        ),
        What::Summoned { unit, .. } => Phrase::new(
            Some(unit.side),
            match (unit.image_of, unit.mustered) {
                (Some(wizard), _) => format!("An image of {} appears", name(&wizard)),
                (None, 1) => format!("{} appears", unit.name),
                (None, models) => format!("{models} {} appear", unit.name),
            },
        ),
        What::Formed { unit, formation, closed_up } => does(
            table,
            *unit,
            match formation {
                _ if *closed_up => "rank~ up to fight",
                FormationKind::Skirmish => "spread~ out to skirmish",
                FormationKind::Lance => "form~ a lance",
                FormationKind::OpenOrder => "form~ open order",
                FormationKind::CloseOrder => "form~ close order",
            },
        ),
        What::Lodged { unit, lodging: Some(lodging), .. } => {
            does(table, *unit, format!("garrison~ {}", feature(lodging.building)))
        }
        What::Lodged { unit, lodging: None, .. } => does(table, *unit, "leave~ the building"),
        What::Stationed { character, file: Some(file), .. } => {
            let host = table.any_unit(*character).map(|it| table.body(it));
            let host = host.map(|host| host.with_character_at(*character, *file));
            let place = host.map_or(String::new(), |host| host.whereabouts_of(*character));
            does(table, *character, format!("step~ to {place}"))
        }
        What::Stationed { character, station, file: None } => {
            does(table, *character, format!("step~ to the {}", station.name()))
        }
        What::TerrainPlaced(placed) => {
            let (name, at) = (&placed.terrain.name, placed.terrain.at.vector());
            let deed = match table.feature(placed.id).map(|it| at - it.terrain.at.vector()) {
                Some(by) if by.length() > 0.0 => format!("moves {}", magic::way(by)),
                Some(_) => "changes".to_owned(),
                None => "appears".to_owned(),
            };
            Phrase::new(None, format!("{name} {deed}"))
        }
        What::TerrainRemoved { feature: id } => {
            Phrase::new(None, format!("{} is taken away", feature(*id)))
        }
        What::ChargeDeclared(charge) => does(
            table,
            charge.unit,
            format!("charge~ the {} of {}", charge.face.name(), name(&charge.target)),
        ),
        What::Reacted { unit, reaction } => {
            let charger = action.target.as_ref().map_or("the enemy", name);
            let deed = match reaction {
                Reaction::Hold => format!("hold~ against the charge of {charger}"),
                Reaction::StandAndShoot(_) => format!("stand~ to shoot at {charger}"),
                Reaction::Flee => format!("will flee from the charge of {charger}"),
                Reaction::FireAndFlee(_) => format!("will fire at {charger} and flee"),
                Reaction::CounterCharge(_) => format!("counter-charge~ {charger}"),
            };
            does(table, *unit, deed)
        }
        What::ChargeEnded { unit, target, outcome } => {
            match outcome {
                ChargeOutcome::StruckHome => does(
                    table,
                    *unit,
                    format!("strike~ home on {}", name(target)),
                )
                .ending(verb(table, *unit, "strike~ home")),
                ChargeOutcome::Disordered => does(table, *unit, "arrive~ in disorder")
                    .ending(verb(table, *unit, "arrive~ in disorder")),
                ChargeOutcome::RanDown => {
                    does(table, *unit, format!("run~ down {}", name(target))).ending("caught")
                }
                ChargeOutcome::Failed => {
                    does(table, *unit, "fail~ the charge").ending("the charge fails")
                }
            }
        }
        What::Engaged { unit, enemy, face, .. } => {
            does(table, *unit, format!("engage~ the {} of {}", face.name(), name(enemy)))
        }
        What::Shot { unit, target, shots, .. } => {
            does(table, *unit, format!("fire~ {} at {}", count(*shots, "shot"), name(target)))
                .ending(NO_HARM)
        }
        What::Bombarded { unit, .. } => does(table, *unit, "open~ fire").ending(NO_HARM),
        What::Challenged { challenger } => Phrase::new(
            side_of(challenger),
            format!("{} issues a challenge", table.hero_name(*challenger)),
        ),
        What::DuelBegan([_, rival]) => {
            let rival_name = table.hero_name(*rival);
            Phrase::new(side_of(rival), format!("{rival_name} accepts"))
                .ending(format!("{rival_name} accepts"))
        }
        What::Struck { unit, target, by, attacks, initiative: 0 } => Phrase::new(
            side_of(unit),
            format!("{by}: {} on {}", count(*attacks, "hit"), name(target)),
        )
        .ending(NO_HARM),
        What::ChampionWounded { unit, wounds, slain, .. } => {
            let fate = match slain {
                true => "is slain".to_owned(),
                false => format!("loses {}", count(*wounds, "wound")),
            };
            Phrase::new(side_of(unit), format!("{} {fate}", table.hero_name(*unit)))
        }
        What::Restored { unit, models: 1, hurt }
            if table
                .any_unit(*unit)
                .is_some_and(|it| it.is_singular() && it.formation.models == 1) =>
        {
            match hurt {
                0 => does(table, *unit, "be~ now unhurt"),
                _ => does(table, *unit, format!("be~ now {} down", count(*hurt, "wound"))),
            }
        }
        What::Restored { unit, models, hurt } => {
            let hurt = if *hurt > 0 {
                format!(", {} lost", count(*hurt, "wound"))
            } else {
                ", unhurt".to_owned()
            };
            does(table, *unit, format!("be~ now {}{hurt}", count(*models, "model")))
        }
        What::MeleeBegan { units } => Phrase::new(
            None,
            format!("Combat: {}", units.iter().map(name).collect::<Vec<_>>().join(", ")),
        ),
        What::Struck { unit, target, by, attacks, initiative } => {
            let text = format!(
                "{by}: {} on {} at Initiative {initiative}",
                count(*attacks, "attack"),
                name(target)
            );
            Phrase::new(table.any_unit(*unit).map(|unit| unit.side), text).ending(NO_HARM)
        }
        What::Wounded { unit, wounds, slain: 0, .. } | What::Dented { unit, wounds, .. } => {
            does(table, *unit, format!("lose~ {}", count(*wounds, "wound")))
        }
        What::Wounded { unit, wounds, .. }
            if table.any_unit(*unit).is_some_and(Unit::is_singular) =>
        {
            does(table, *unit, format!("lose~ {}", count(*wounds, "wound")))
        }
        What::Wounded { unit, slain, .. } => {
            does(table, *unit, format!("lose~ {}", count(*slain, "model")))
        }
        What::MeleeDecided { tallies, winner } => {
            let text = winner.map_or("The combat is drawn".to_owned(), |side| {
                format!("{} wins the combat", side_name(side))
            });
            let scores: Vec<_> =
                tallies.iter().map(|it| format!("{} {}", side_name(it.side), it.total())).collect();
            Phrase::new(*winner, text).ending(scores.join(", "))
        }
        What::BreakTested { unit, outcome } => match outcome {
            Retreat::GiveGround => {
                does(table, *unit, "must give ground").ending("must give ground")
            }
            Retreat::FallBack => {
                does(table, *unit, "must fall back in good order").ending("must fall back")
            }
            Retreat::Flee => does(table, *unit, "break~").ending("must flee"),
        },
        What::Panicked { unit } => {
            does(table, *unit, "panic~").ending(verb(table, *unit, "panic~"))
        }
        What::Fled { unit } => does(table, *unit, "turn~ to flee"),
        What::Rallied { unit } => {
            let rallied = does(table, *unit, "be~ rallied");
            if action.kind == ActionKind::Rally { rallied.ending("rallied") } else { rallied }
        }
        What::Destroyed { unit, fate: Fate::Vanished } => {
            Phrase::new(side_of(unit), format!("An image of {} vanishes", name(unit)))
        }
        What::Destroyed { unit, fate } => does(
            table,
            *unit,
            match fate {
                Fate::Slain => "be~ slain",
                Fate::RunDown => "be~ run down",
                Fate::FledTheField => "flee~ the field",
                Fate::Taken if action.kind == ActionKind::Ability => "be~ removed as a casualty",
                Fate::Taken => "be~ taken by magic",
                Fate::Vanished | Fate::Removed => "be~ taken off the table",
                Fate::NoRoom => "be~ lost for want of room to deploy",
            },
        ),
        What::StandardCaptured { unit } => does(table, *unit, "lose~ the standard"),
        What::Learned { wizard, spells } => {
            let spells = spells.iter().map(spell).collect::<Vec<_>>().join(", ");
            let known = does(table, *wizard, format!("know~ {spells}"));
            if action.kind == ActionKind::Learning { known.ending(spells) } else { known }
        }
        What::Steering { wizard } => does(table, *wizard, "steer~ the Winds"),
        What::Winds { from, to } => magic::winds(*from, *to),
        What::Holds { wizard, points, wells } => magic::holding(table, *wizard, *points, wells)?,
        What::Channelled { wizard, points } => {
            does(table, *wizard, format!("gain~ {}", count(*points, "point")))
                .ending(count(*points, "point"))
        }
        What::Reckoned(reckoning) => super::reckonings::phrase(table, reckoning)?,
        What::PointsLapsed { wizard, points } => {
            does(table, *wizard, format!("let~ {} lapse", count(*points, "point")))
        }
        What::Enlightened { wizard, level } => {
            let falls = table.wizard(*wizard).is_some_and(|it| it.level > *level);
            does(
                table,
                *wizard,
                format!("{} to level {level}", if falls { "fall~" } else { "rise~" }),
            )
        }
        What::CastDeclared(cast) => magic::attempt(table, cast, action),
        What::CastDecided { wizard, outcome, .. } => magic::verdict(table, *wizard, *outcome),
        What::SpellReleased(cast) => {
            does(table, cast.wizard, format!("loose~ {}", magic::aimed(table, cast, action)))
        }
        What::Countered { wizard, spell: id } => {
            does(table, *wizard, format!("lose~ hold of {}", spell(id))).ending("dispelled")
        }
        What::Invoked { unit, name: ability, target, .. } => {
            let whom = target.as_ref().map(|it| format!(" on {}", name(it))).unwrap_or_default();
            does(table, *unit, format!("use~ {ability}{whom}"))
        }
        What::Miscast { wizard, name, text } => {
            does(table, *wizard, format!("suffer~ {name}. {text}"))
        }
        What::Blast { burst, .. } => Phrase::new(
            None,
            match burst {
                Burst::Miscast => "Raw magic bursts from the wizard",
                Burst::Stone => "The shot comes down",
                Burst::Ball => "The ball lands and bounces",
                Burst::Breath => "A breath weapon is loosed",
                Burst::Scorch | Burst::Column => "Fire sweeps the ground",
                Burst::Spell => "The spell comes down",
                Burst::Lightning => "Lightning strikes",
            },
        )
        .ending(NO_HARM),
        What::EffectBegan { effect, .. } => magic::beginning(table, effect),
        What::EffectEnded { effect, name } => {
            let title = table.lasting(*effect).map_or(name.clone(), |it| magic::title(table, it));
            Phrase::new(None, format!("{title} ends"))
        }
        What::EffectMoved { effect, to } => {
            Phrase::new(None, format!("{} passes to {}", lasting(effect), name(to)))
        }
        What::TemplateMoved { effect, form } => magic::template_move(table, *effect, form)?,
        What::Refereed { text } => Phrase::new(None, format!("The referee {text}")),
        What::Told { unit: Some(unit), text } => Phrase::new(
            table.any_unit(*unit).map(|unit| unit.side),
            format!("{}: {text}", name(unit)),
        ),
        What::Told { unit: None, text } => Phrase::new(None, text),
        What::TookBack { answers } => Phrase::new(
            None,
            format!("Take-back: {} withdrawn, and the dice changed", count(*answers, "answer")),
        ),
        What::Ended(verdict) => Phrase::new(
            verdict.winner,
            verdict
                .winner
                .map_or("The battle is drawn".to_owned(), |side| format!("{side} wins the battle")),
        ),
    })
}

fn move_phrase(table: &Table, unit: Id, gait: Gait, distance: f64) -> Phrase {
    let going = |verb: &str| does(table, unit, format!("{verb} {distance:.1}\""));
    let far =
        if distance < 0.5 { "no room to move".to_owned() } else { format!("{distance:.0}\"") };
    match gait {
        Gait::Move | Gait::CloseUp => going("move~"),
        Gait::March => going("make~ a march of"),
        Gait::Reform => does(table, unit, "reform~"),
        Gait::Charge => going("charge~"),
        Gait::FailedCharge => going("advance~"),
        Gait::GiveGround => going("give~ ground").ending(far),
        Gait::FollowUp => going("follow~ up").ending(far),
        Gait::Pushed if distance == 0.0 => does(table, unit, "be~ turned square to the table"),
        Gait::Pushed => going("be~ pushed").ending(format!("pushed {distance:.1}\"")),
        Gait::Blink => does(table, unit, format!("be~ set down {distance:.1}\" away"))
            .ending(format!("set down {distance:.1}\" away")),
        Gait::Placed => does(table, unit, "be~ set down"),
        Gait::Flee => going("flee~").ending(far),
        Gait::FallBack => going("fall~ back").ending(far),
        Gait::Pursue => going("pursue~").ending(far),
    }
}
