//! Whether a file that parses is also safe to watch and to resume. Whether it is true to the
//! rules is for [`Record::verify`] to say.

use super::{Record, verify::place};
use crate::{
    content::{
        At, Flaw, Scenario, Side, Sound, SubPhase,
        check::{self, MOST_INCHES, MOST_MODELS, MOST_WINDS, each, within},
        require,
    },
    geometry::{Point, Pose},
    rules::{Aim, Answer, Cast, Clock, Form, Id, Leg, Tableau, Unit, What},
};

/// More than any battle within the limits on content counts of anything.
const LARGEST_COUNT: u16 = 5000;
/// Characters can widen a unit.
const MOST_FILES: u16 = 2 * MOST_MODELS;

impl Record {
    pub(super) fn check(&self) -> Sound {
        each("seat", &self.seats, |seat| check::name(seat))?;
        check::scenario(&self.scenario).at("scenario")?;
        let roster = Roster { scenario: &self.scenario, mustered: Tableau::muster(&self.scenario) };
        for answers in 0..=self.answers() {
            let events = &self.outcome(answers).events;
            each("event", events, |event| roster.event(&event.what)).at(place(answers))?;
        }
        each("answer", &self.answers, |entry| answer(&entry.answer))?;
        let first = self.checkpoints.first();
        require(first.is_some_and(|mark| mark.answers == 0), "the first checkpoint is missing")?;
        let ordered = self.checkpoints.is_sorted_by_key(|mark| (mark.answers, mark.events));
        require(ordered, "the checkpoints are out of order")?;
        each("checkpoint", &self.checkpoints, |mark| {
            within("`answers`", mark.answers, 0..=self.answers())?;
            within("`events`", mark.events, 0..=self.outcome(mark.answers).events.len())?;
            roster.tableau(&mark.state.tableau)
        })
    }
}

/// The pieces that a scenario starts with, which all that follows must agree with.
struct Roster<'a> {
    scenario: &'a Scenario,
    mustered: Tableau,
}

impl Roster<'_> {
    fn unit(&self, id: Id) -> Sound<&Unit> {
        self.mustered.units.get(&id).ok_or_else(|| Flaw::new(format!("there is no unit {}", id.0)))
    }

    fn pair(&self, one: Id, other: Id) -> Sound {
        self.unit(one).and(self.unit(other))?;
        require(one != other, "a unit is tied to itself")
    }

    fn clock(&self, clock: Clock) -> Sound {
        let rounds = self.scenario.terms.rounds;
        let begun = clock.sub_phase >= SubPhase::StartOfTurn;
        within("the round", clock.round, if begun { 1..=rounds } else { 0..=0 })?;
        within("the turn", clock.turn, begun.into()..=2 * u16::from(clock.round))?;
        require(clock.side != Side::Neutral, "the turn must be Red's or Blue's")
    }

    fn event(&self, what: &What) -> Sound {
        match what {
            What::Began(clock) => self.clock(*clock),
            What::Roll(roll) => {
                within("the number of dice", roll.dice.len(), 1..=LARGEST_COUNT.into())?;
                roll.dice.iter().try_for_each(|&face| within("a face", face, 1..=roll.sides))
            }
            What::Deployed { unit, pose, files } => self.placed(*unit, &[*pose], *files),
            What::Moved { unit, path, files, distance, .. } => {
                measure(*distance).and(self.placed(*unit, path, *files))
            }
            What::Wounded { unit, models, slain, .. } => {
                within("the models", *models.max(slain), 0..=self.unit(*unit)?.mustered)
            }
            What::Joined { character: one, host: other }
            | What::Engaged { unit: one, enemy: other, .. } => self.pair(*one, *other),
            What::Blast { form: shape } | What::TemplateMoved { form: shape, .. } => form(*shape),
            What::CastDeclared(spell) | What::SpellReleased(spell) => cast(spell),
            What::EffectBegan { effect, template } => {
                check::changes(&effect.changes)?;
                template.iter().try_for_each(|template| form(template.form))
            }
            _ => Ok(()),
        }
    }

    fn placed(&self, unit: Id, path: &[Pose], files: u16) -> Sound {
        self.unit(unit)?;
        within("the files", files, 0..=MOST_FILES)?;
        require(!path.is_empty(), "the path is empty")?;
        path.iter().try_for_each(|pose| point(pose.at))
    }

    fn tableau(&self, tableau: &Tableau) -> Sound {
        let (status, start) = (&tableau.status, &self.mustered);
        self.clock(status.clock)?;
        require(status.first != Side::Neutral, "the first turn must be Red's or Blue's")?;
        require(status.verdict.is_none(), "it comes after the end of the battle")?;
        within("the Winds", status.winds, 0..=MOST_WINDS)?;
        within("`next_id`", status.next_id, start.status.next_id..=u16::MAX)?;
        status.charges.iter().try_for_each(|charge| self.pair(charge.unit, charge.target))?;
        require(tableau.features == start.features, "its terrain is not the scenario's")?;
        require(tableau.units.keys().eq(start.units.keys()), "its units are not the scenario's")?;
        for (unit, mustered) in tableau.units.values().zip(start.units.values()) {
            self.state(unit, mustered).at(&mustered.name)?;
        }
        let wizards = |tableau: &Tableau| -> Vec<_> {
            tableau.wizards.iter().map(|(&id, it)| (id, it.id, it.level, it.lore.clone())).collect()
        };
        require(wizards(tableau) == wizards(start), "its wizards are not the scenario's")?;
        for wizard in tableau.wizards.values() {
            within("a wizard's points", wizard.points, 0..=100)?;
            let known = wizard.spells.iter().all(|spell| self.scenario.spell(spell).is_some());
            require(known, "a wizard has a spell that is in no lore")?;
        }
        each("lasting effect", &tableau.lastings, |(id, lasting)| {
            let fresh = (start.status.next_id..status.next_id).contains(&id.0);
            require(fresh && *id == lasting.id, "its id is wrong")?;
            let bonus = lasting.source.casting.map_or(0, |casting| casting.bonus.unsigned_abs());
            within("its casting bonus", bonus, 0..=LARGEST_COUNT)?;
            check::changes(&lasting.changes)
        })?;
        each("template", &tableau.templates, |(id, template)| {
            require(tableau.lastings.contains_key(id) && *id == template.id, "its id is wrong")?;
            form(template.form)
        })
    }

    fn state(&self, unit: &Unit, mustered: &Unit) -> Sound {
        let constant = |it: &Unit| (it.id, it.name.clone(), it.army, it.points, it.mustered);
        let same = constant(unit) == constant(mustered) && unit.profile == mustered.profile;
        require(same, "it is not the unit that the scenario lists")?;
        require(unit.player != Side::Neutral, "its player must be Red or Blue")?;
        within("the models", unit.models, 0..=unit.mustered)?;
        within("the wounds lost", unit.hurt, 0..=10)?;
        self.placed(unit.id, &[unit.pose], unit.files)?;
        let (deeds, phase) = (&unit.deeds, unit.deeds.phase);
        [deeds.bloodied, deeds.round.slain, phase.models_at_start, phase.strength_at_start]
            .into_iter()
            .try_for_each(|count| within("a tally of its deeds", count, 0..=LARGEST_COUNT))?;
        within("its characters", unit.guests.len(), 0..=100)?;
        for guest in &unit.guests {
            let profile = &self.unit(guest.id)?.profile;
            let fits = profile.character && !unit.profile.character && guest.base == profile.base;
            require(fits, "it holds a character that the scenario does not have")?;
        }
        let mut ties = unit.contacts.iter().map(|contact| contact.enemy).chain(unit.host);
        ties.try_for_each(|other| self.pair(unit.id, other))
    }
}

fn answer(answer: &Answer) -> Sound {
    match answer {
        Answer::Deploy { pose, .. } => point(pose.at),
        Answer::Cast(spell) => cast(spell),
        Answer::Reshape(shape) => form(*shape),
        Answer::Move { legs, .. } => legs.iter().try_for_each(|leg| match *leg {
            Leg::Advance(by) | Leg::Wheel(by) | Leg::Back(by) | Leg::Sidestep(by) => measure(by),
            Leg::Pivot(by) => measure(by),
            Leg::Roam(pose) => point(pose.at),
            _ => Ok(()),
        }),
        _ => Ok(()),
    }
}

fn cast(cast: &Cast) -> Sound {
    if let Aim::Template(shape) = cast.aim { form(shape) } else { Ok(()) }
}

fn form(form: Form) -> Sound {
    match form {
        Form::Disc { centre, diameter } => {
            point(centre).and(within("a diameter", diameter, 0.0..=MOST_INCHES))
        }
        Form::Line { from, to } => point(from).and(point(to)),
    }
}

fn point(point: Point) -> Sound {
    measure(point.vector().x).and(measure(point.vector().y))
}

/// A length or an angle. Fleeing units and drifting templates may be well off the table.
fn measure(value: f64) -> Sound {
    within("a measure", value, -1000.0..=1000.0)
}
