//! A sentence for each kind of event.

use crate::{
    content::{Purpose, RuleId, Side},
    rules::{
        Aim, Cast, CastOutcome, ChargeOutcome, Fate, Gait, Goal, Id, Reaction, Reading, Retreat,
        Roll, Table, Tally, What,
    },
};

pub(super) struct Phrase {
    pub side: Option<Side>,
    pub text: String,
    /// A word or two that sums up the action so far.
    pub result: Option<String>,
}

impl Phrase {
    fn new(side: Option<Side>, text: impl Into<String>) -> Self {
        Self { side, text: text.into(), result: None }
    }

    fn ending(self, result: impl Into<String>) -> Self {
        Self { result: Some(result.into()), ..self }
    }
}

/// What a roll had to show, such as "4+" or "7 or less".
pub fn needed(roll: &Roll) -> Option<String> {
    match (roll.reading, roll.goal) {
        (Reading::EachFrom(least), _) => Some(format!("{least}+")),
        (Reading::EachUpTo(most), Some(Goal::AtMost(limit))) => {
            Some(format!("fewer than {} {most}s", limit + 1))
        }
        (_, Some(Goal::AtLeast(least))) => Some(format!("{least}+")),
        (_, Some(Goal::AtMost(most))) => Some(format!("{most} or less")),
        (_, None) => None,
    }
}

/// What a roll came to, such as "7 of 12" or "9, passed".
pub fn outcome(roll: &Roll) -> String {
    let score = match roll.reading {
        Reading::EachFrom(_) | Reading::EachUpTo(_) => {
            format!("{} of {}", roll.score, roll.dice.len())
        }
        Reading::Faces => roll.dice.iter().map(u8::to_string).collect::<Vec<_>>().join(", "),
        _ if roll.bonus == 0 => roll.score.to_string(),
        _ => format!("{}{:+} = {}", roll.score - roll.bonus, roll.bonus, roll.score),
    };
    match roll.passed {
        Some(true) => format!("{score}, passed"),
        Some(false) => format!("{score}, failed"),
        None => score,
    }
}

pub fn tally(tally: &Tally) -> String {
    format!("{} scores {}", tally.side, tally.total())
}

/// A regiment's name is a plural, and a character's is not. `~` marks where the verb differs.
fn does(table: &Table, id: Id, deed: impl AsRef<str>) -> Phrase {
    let unit = table.any_unit(id);
    let (one, deed) = (unit.is_some_and(|unit| unit.profile.character), deed.as_ref());
    let deed = match deed.strip_prefix("be~") {
        Some(rest) => format!("{}{rest}", if one { "is" } else { "are" }),
        None => deed.replacen('~', if one { "s" } else { "" }, 1),
    };
    Phrase::new(unit.map(|unit| unit.side), format!("{} {deed}", table.name(id)))
}

fn count(number: u16, thing: &str) -> String {
    format!("{number} {thing}{}", if number == 1 { "" } else { "s" })
}

pub(super) fn phrase(table: &Table, what: &What) -> Option<Phrase> {
    let name = |id: &Id| table.name(*id);
    let spell = |id: &RuleId| table.scenario.spell(id).map_or("a spell", |spell| &spell.name);
    let aimed = |cast: &Cast| match cast.aim {
        Aim::Unit(target) if target != cast.wizard => {
            format!("{} on {}", spell(&cast.spell), name(&target))
        }
        _ => spell(&cast.spell).to_owned(),
    };
    Some(match what {
        What::Began(_) | What::Disengaged { .. } | What::Moved { gait: Gait::CloseUp, .. } => {
            return None;
        }
        What::Roll(roll) => roll_phrase(table, roll),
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
        What::ChargeDeclared(charge) => does(
            table,
            charge.unit,
            format!("charge~ the {} of {}", charge.face.name(), name(&charge.target)),
        ),
        What::Reacted { unit, reaction } => does(
            table,
            *unit,
            match reaction {
                Reaction::Hold => "hold~",
                Reaction::StandAndShoot(_) => "stand~ to shoot",
                Reaction::Flee => "flee~ from the charge",
            },
        ),
        What::ChargeEnded { unit, target, outcome } => match outcome {
            ChargeOutcome::StruckHome => {
                does(table, *unit, format!("strike~ home on {}", name(target)))
                    .ending("strikes home")
            }
            ChargeOutcome::Disordered => {
                does(table, *unit, "arrive~ in disorder").ending("disordered")
            }
            ChargeOutcome::RanDown => does(table, *unit, format!("run~ down {}", name(target))),
            ChargeOutcome::Failed => does(table, *unit, "fail~ the charge").ending("falls short"),
        },
        What::Engaged { unit, enemy, face, .. } => {
            does(table, *unit, format!("engage~ the {} of {}", face.name(), name(enemy)))
        }
        What::Shot { unit, target, shots, .. } => {
            does(table, *unit, format!("fire~ {} at {}", count(*shots, "shot"), name(target)))
                .ending("no harm")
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
            Phrase::new(table.any_unit(*unit).map(|unit| unit.side), text).ending("no harm")
        }
        What::Wounded { unit, wounds, slain: 0, .. } => {
            does(table, *unit, format!("lose~ {}", count(*wounds, "wound")))
                .ending(count(*wounds, "wound"))
        }
        What::Wounded { unit, slain, .. } => {
            does(table, *unit, format!("lose~ {}", count(*slain, "model")))
        }
        What::MeleeDecided { tallies, winner } => {
            let text = winner
                .map_or("The combat is drawn".to_owned(), |side| format!("{side} wins the combat"));
            let scores: Vec<_> =
                tallies.iter().map(|it| format!("{} {}", it.side, it.total())).collect();
            Phrase::new(*winner, text).ending(scores.join(", "))
        }
        What::BreakTested { unit, outcome } => match outcome {
            Retreat::GiveGround => does(table, *unit, "must give ground").ending("gives ground"),
            Retreat::FallBack => {
                does(table, *unit, "must fall back in good order").ending("falls back")
            }
            Retreat::Flee => does(table, *unit, "break~").ending("breaks"),
        },
        What::Panicked { unit } => does(table, *unit, "panic~").ending("panic"),
        What::Fled { unit } => does(table, *unit, "turn~ to flee"),
        What::Rallied { unit } => does(table, *unit, "be~ rallied"),
        What::Destroyed { unit, fate } => does(
            table,
            *unit,
            match fate {
                Fate::Slain => "be~ slain",
                Fate::RunDown => "be~ run down",
                Fate::FledTheField => "flee~ the field",
                Fate::Taken => "be~ taken by the Winds",
            },
        ),
        What::StandardCaptured { unit } => {
            does(table, *unit, "lose~ the standard").ending("standard captured")
        }
        What::Learned { wizard, spells } => {
            let spells = spells.iter().map(spell).collect::<Vec<_>>().join(", ");
            does(table, *wizard, format!("know~ {spells}")).ending(spells)
        }
        What::Steering { wizard } => does(table, *wizard, "steer~ the Winds"),
        What::Winds { from, to } => Phrase::new(
            None,
            match to.cmp(from) {
                std::cmp::Ordering::Less => format!("The Winds fall to {to}"),
                std::cmp::Ordering::Equal => format!("The Winds stay at {to}"),
                std::cmp::Ordering::Greater => format!("The Winds rise to {to}"),
            },
        ),
        What::Channelled { wizard, points } => {
            does(table, *wizard, format!("gain~ {}", count((*points).into(), "point")))
                .ending(count((*points).into(), "point"))
        }
        What::PointsLapsed { wizard, points } => {
            does(table, *wizard, format!("let~ {} lapse", count((*points).into(), "point")))
        }
        What::CastDeclared(cast) => {
            does(table, cast.wizard, format!("attempt~ {}, tier {}", aimed(cast), cast.tier))
        }
        What::CastDecided { wizard, outcome, .. } => match outcome {
            CastOutcome::Failed => does(table, *wizard, "fail~ to cast it").ending("fails"),
            CastOutcome::Cast => does(table, *wizard, "cast~ it").ending("cast"),
            CastOutcome::Mishap => {
                does(table, *wizard, "suffer~ a Catastrophic Mishap").ending("Catastrophic Mishap")
            }
            CastOutcome::IrresistibleForce => {
                does(table, *wizard, "cast~ it with Irresistible Force")
                    .ending("Irresistible Force")
            }
        },
        What::SpellReleased(cast) => does(table, cast.wizard, format!("unleashes {}", aimed(cast))),
        What::Countered { wizard, spell: id } => {
            does(table, *wizard, format!("lose~ hold of {}", spell(id))).ending("dispelled")
        }
        What::Miscast { wizard, name, text } => {
            does(table, *wizard, format!("miscast~. {name}: {text}")).ending(name)
        }
        What::Blast { .. } => Phrase::new(None, "Raw magic bursts from the wizard"),
        What::EffectBegan { effect, .. } => {
            Phrase::new(Some(effect.source.side), format!("{} takes hold", effect.source.name))
        }
        What::EffectEnded { name, .. } => Phrase::new(None, format!("{name} ends")),
        What::TemplateMoved { effect, .. } => Phrase::new(
            None,
            format!("{} moves", table.lasting(*effect).map_or("A template", |it| &it.source.name)),
        ),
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

fn roll_phrase(table: &Table, roll: &Roll) -> Phrase {
    let again = if roll.reroll { " (re-roll)" } else { "" };
    let who = roll.unit.map_or(roll.side.to_string(), |unit| table.name(unit).to_owned());
    let phrase = Phrase::new(Some(roll.side), format!("{who}: {}{again}", roll.purpose));
    match (roll.purpose, roll.passed) {
        (Purpose::LossOfControl, passed) => phrase.ending(if passed == Some(true) {
            "fails, but keeps control"
        } else {
            "loses control"
        }),
        (Purpose::LeadershipTest | Purpose::CharacteristicTest, _) => phrase,
        (_, Some(passed)) => phrase.ending(if passed { "passed" } else { "failed" }),
        (Purpose::RollOff | Purpose::WindsStrength | Purpose::Drift | Purpose::Steering, None) => {
            phrase.ending(outcome(roll))
        }
        (Purpose::NumberOfHits, None) => phrase.ending("no harm"),
        (_, None) => phrase,
    }
}

fn move_phrase(table: &Table, unit: Id, gait: Gait, distance: f64) -> Phrase {
    let going = |verb: &str| does(table, unit, format!("{verb} {distance:.1}\""));
    match gait {
        Gait::Move | Gait::CloseUp => going("move~"),
        Gait::March => going("make~ a march of"),
        Gait::Reform => does(table, unit, "reform~"),
        Gait::Charge => going("charge~"),
        Gait::FailedCharge => going("advance~"),
        Gait::GiveGround => going("give~ ground"),
        Gait::FollowUp => going("follow~ up"),
        Gait::Flee => going("flee~").ending(format!("{distance:.0}\"")),
        Gait::FallBack => going("fall~ back").ending(format!("falls back {distance:.0}\"")),
        Gait::Pursue => going("pursue~").ending(format!("{distance:.0}\"")),
    }
}
