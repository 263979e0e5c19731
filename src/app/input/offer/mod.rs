//! An answer in words, with its exact chances.

mod abilities;
mod choices;
mod magic;
mod moves;
mod shots;

use crate::{
    content::words,
    geometry::Shape,
    probability::fine_percent,
    rules::{
        Answer, Ask, Battle, Table, Topic, Whereabouts,
        magic::system::choices::Choice,
        movement::{Mover, Pace},
        setup::Site,
    },
};
pub use crate::{probability::percent, rules::magic::system::choices::price as price_of};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Offer {
    /// For its button.
    pub label: String,
    /// What it needs, costs and risks.
    pub terms: String,
    /// The same in a few characters, for the table.
    pub brief: String,
    /// The bases that its template may hit, each with its chance.
    pub covers: Vec<(Shape, f64)>,
}

impl From<Choice> for Offer {
    fn from(Choice { label, terms, brief }: Choice) -> Self {
        Self { label, terms, brief, covers: Vec::new() }
    }
}

impl Offer {
    fn new(label: impl Into<String>, terms: impl Into<String>) -> Self {
        Self { label: label.into(), terms: terms.into(), ..Self::default() }
    }

    fn briefly(self, brief: impl Into<String>) -> Self {
        Self { brief: brief.into(), ..self }
    }

    pub fn of(battle: &Battle, answer: &Answer) -> Self {
        let priced = battle.prompt().and_then(|prompt| price(&battle.table(), &prompt.ask, answer));
        priced.unwrap_or_else(|| Self::new("Confirm", ""))
    }
}

fn price(table: &Table, ask: &Ask, answer: &Answer) -> Option<Offer> {
    let (topic, about) = match ask {
        Ask::Choose { topic, about, .. } => (Some(*topic), about.and_then(|id| table.any_unit(id))),
        _ => (None, None),
    };
    Some(match answer {
        Answer::Done => match topic {
            Some(topic) => choices::declining(table, topic, about),
            None => Offer::new(finishing(ask), ""),
        },
        Answer::Agree => choices::agreeing(table, topic?, about),
        Answer::Pick(id) | Answer::Nominate(id) | Answer::SingleOut(id) => {
            choices::naming(table, topic?, *id)
        }
        Answer::Invoke(how) => abilities::invoking(table, how),
        Answer::Attacks(attacks) => Offer::new(words::count(*attacks, "attack"), ""),
        Answer::File(file) => choices::standing(table, about?, *file),
        Answer::Side(face) => choices::facing(topic?, *face),
        Answer::Zone(zone) => Offer::new(format!("The {zone} zone"), ""),
        Answer::DeploysFirst(side) => Offer::new(format!("{side} deploys first"), ""),
        Answer::Deploy { unit, files, .. } => moves::deploying(table.any_unit(*unit)?, ask, *files),
        Answer::DeployIn { host, .. } => {
            Offer::new(format!("Join {}", table.name(*host)), "").briefly("Join")
        }
        Answer::HoldBack { to: Whereabouts::Scouting, .. } => {
            Offer::new("Send them scouting", "They deploy last, anywhere over 12\" from the enemy")
        }
        Answer::HoldBack { .. } => {
            Offer::new("Lie in ambush", "They arrive on a 4+ from round 2, at any edge")
        }
        Answer::Adopt { formation, .. } => {
            Offer::new(formation.to_string(), "They deploy in this formation")
        }
        Answer::DeployTheRest => match ask {
            Ask::Deploy { site: Site::Zone | Site::Scouting, .. } => {
                Offer::new("Ready deployment", "Sets out all that you have left, in your turns")
            }
            _ => Offer::new("Place it for me", ""),
        },
        Answer::Swap { spell, .. } => Offer::new(&table.scenario.spell(spell)?.name, ""),
        Answer::Steer(wizard) => magic::steering(table, *wizard)?,
        Answer::Shift(by) => magic::shifting(*by),
        Answer::Channel { wizard, amount } => magic::channelling(table, *wizard, *amount)?,
        Answer::Cast(cast) => table.magic().cast_choice(table, ask, cast)?.into(),
        Answer::Gambit(gambit) => table.magic().gambit_choice(table, gambit)?.into(),
        Answer::Slide(_) | Answer::Reshape(_) | Answer::Fly(_) => {
            magic::wielding_a_template(table, ask, answer)?
        }
        Answer::ReadScroll(reader) => magic::reading(table, ask, *reader)?,
        Answer::Suffer(result) => magic::suffering(table, *result)?,
        Answer::Describe(_) => Offer::new("Write it in the log", ""),
        // It is another unit's that is changed.
        Answer::Trade(stat) if matches!(ask, Ask::Choose { topic: Topic::Alter, .. }) => {
            Offer::new(stat.name(), "")
        }
        Answer::Trade(stat) => {
            Offer::new(stat.name(), format!("Now {}", table.stat(about?, *stat)))
        }
        Answer::Charge { unit, target } => moves::charging(table, *unit, *target, None)?,
        Answer::PlacedCharge { unit, target, way } => {
            moves::charging(table, *unit, *target, Some(*way))?
        }
        Answer::React(reaction) => moves::reacting(table, about?, *reaction)?,
        Answer::Move { unit, legs } => moves::moving(
            &Mover::new(table, table.unit(*unit)?, ask.pace().unwrap_or(Pace::Walk)),
            legs,
        )?,
        Answer::Shoot { .. } | Answer::FireAt { .. } => {
            shots::shooting(table, answer).unwrap_or_else(|| Offer::new("Fire", ""))
        }
        Answer::Fight(unit) => choices::fighting(table, *unit)?,
        Answer::ShootWith(shot) => shots::with_weapon(table, shot)?,
        Answer::Wield(weapon) => choices::wielding(table, about?, *weapon),
        Answer::Aftermath(aftermath) => choices::winning(table, about?, *aftermath),
        Answer::Referee(act) => {
            Offer::new("Make it so", format!("The referee {}", act.describe(table)))
        }
        Answer::Release(_) | Answer::Concede(_) | Answer::TakeBack { .. } => return None,
    })
}

fn finishing(ask: &Ask) -> &'static str {
    match ask {
        Ask::Channel { .. } => "End channelling",
        Ask::Conjure { .. } | Ask::Assail { .. } => "End casting",
        Ask::Charge { .. } => "End charges",
        Ask::Move { .. } => "End movement",
        Ask::Shoot { .. } => "End shooting",
        Ask::Counter { .. } => "Let it be",
        Ask::Reform { .. }
        | Ask::MoveAgain { .. }
        | Ask::Slide { .. }
        | Ask::Fly { .. }
        | Ask::Deploy { .. } => "Stay as it is",
        Ask::Describe { .. } => "Keep the suggestion",
        Ask::Choose { .. } => "Done",
    }
}
