//! Whether a file that parses is also safe to watch and to resume. Whether it is true to the
//! rules is for [`Record::verify`] to say.

use super::{Record, verify::place};
use crate::{
    content::{
        At, Checked, Entry, Flaw, Scenario, Side, SubPhase,
        check::{self, MOST_INCHES, MOST_MODELS, MOST_ROUNDS, MOST_WINDS, each, within},
        require,
    },
    geometry::{Point, Pose},
    rules::{
        Aim, Answer, Bearers, Cast, Clock, Event, Form, Id, IdMap, Lasting, Leg, Lodging, Tableau,
        Unit, What, Wizard, referee::Act,
    },
};

/// More dice or wounds than 200 chariots can deal, each with 10 beasts of 12 Attacks.
const LARGEST_COUNT: u16 = 30_000;
/// It leaves ids for the pieces that the rest of a battle may add.
const HIGHEST_ID: u16 = u16::MAX - 5000;
const HIGHEST_ACTION: u32 = u32::MAX / 2;
/// Characters can widen a unit.
const MOST_FILES: u16 = 2 * MOST_MODELS;

impl Record {
    pub(super) fn check(&self) -> Checked {
        check::scenario(&self.scenario).at("scenario")?;
        let mut audit = Audit::of(&self.scenario);
        for answers in 0..=self.answers() {
            let events = &self.outcome(answers).events;
            each("event", events, |event| audit.event(event)).at(place(answers))?;
        }
        let events = self.events().count();
        each("caption", &self.captions, |caption| caption.check(events))?;
        require(self.captions.is_sorted_by_key(|it| it.after), "the captions are out of order")?;
        each("answer", &self.answers, |entry| Audit::answer(&entry.answer))?;

        let first = self.checkpoints.first();
        require(first.is_some_and(|mark| mark.answers == 0), "the first checkpoint is missing")?;
        let ordered = self.checkpoints.is_sorted_by_key(|mark| (mark.answers, mark.events));
        require(ordered, "the checkpoints are out of order")?;
        each("checkpoint", &self.checkpoints, |mark| {
            within("`answers`", mark.answers, 0..=self.answers())?;
            within("`events`", mark.events, 0..=self.outcome(mark.answers).events.len())?;
            within("`action`", mark.state.action.0, 0..=HIGHEST_ACTION)?;
            audit.tableau(&mark.state.tableau)
        })
    }
}

/// Holds each part of a battle to the limits of its file, and to the pieces as they first appeared.
pub struct Audit<'a> {
    scenario: &'a Scenario,
    mustered: Tableau,
    /// Those that were summoned too.
    units: IdMap<Unit>,
}

impl<'a> Audit<'a> {
    pub fn of(scenario: &'a Scenario) -> Self {
        let mustered = Tableau::muster(scenario);
        Self { scenario, units: mustered.units.clone(), mustered }
    }

    pub fn answer(answer: &Answer) -> Checked {
        match answer {
            Answer::Deploy { pose, .. }
            | Answer::Referee(Act::Place { pose, .. } | Act::Add { pose, .. }) => point(pose.at),
            Answer::Fly(spot) | Answer::FireAt { spot, .. } => point(*spot),
            Answer::Cast(spell) => cast(spell),
            Answer::Reshape(shape) => form(shape),
            Answer::Move { legs, .. } => legs.iter().try_for_each(|leg| match *leg {
                Leg::Advance(by)
                | Leg::Wheel(by)
                | Leg::Back(by)
                | Leg::Sidestep(by)
                | Leg::Pivot(by) => measure(by),
                Leg::Roam(pose) => point(pose.at),
                _ => Ok(()),
            }),
            _ => Ok(()),
        }
    }

    fn unit(&self, id: Id) -> Checked<&Unit> {
        self.units.get(&id).ok_or_else(|| Flaw::new(format!("there is no unit {}", id.0)))
    }

    fn pair(&self, one: Id, other: Id) -> Checked {
        self.unit(one).and(self.unit(other))?;
        require(one != other, "a unit is tied to itself")
    }

    /// Takes the events in order.
    pub fn event(&mut self, event: &Event) -> Checked {
        [event.action.actor, event.action.target]
            .into_iter()
            .flatten()
            .try_for_each(|id| self.unit(id).map(drop))?;
        match &event.what {
            What::Began(now) => clock(*now),
            What::Roll(roll) => {
                within("the number of dice", roll.dice.len(), 1..=LARGEST_COUNT.into())?;
                within(
                    "the score",
                    roll.score.unsigned_abs().max(roll.bonus.unsigned_abs()),
                    0..=LARGEST_COUNT,
                )?;
                roll.dice.iter().try_for_each(|&face| within("a face", face, 1..=roll.sides))
            }
            What::Deployed { unit, pose, files } => self.placed(*unit, &[*pose], *files),
            What::Moved { unit, path, files, distance, .. } => {
                measure(*distance).and(self.placed(*unit, path, *files))
            }
            What::Lodged { unit, lodging: walls, pose } => {
                lodging(*walls).and(self.placed(*unit, &[*pose], 1))
            }
            What::Wounded { unit, models, slain, .. } => {
                within("the models", *models.max(slain), 0..=self.unit(*unit)?.mustered)
            }
            What::Restored { unit, models, .. } => {
                within("the models", *models, 0..=self.unit(*unit)?.mustered)
            }
            What::Joined { character, host } => self.company(*character, self.unit(*host)?),
            What::Engaged { unit, enemy, .. } => self.pair(*unit, *enemy),
            What::Summoned { unit, wizard } => self.enrol(unit, wizard.as_deref()),
            What::TerrainPlaced(feature) => {
                check::feature(&feature.terrain).and(point(feature.terrain.at))
            }
            What::Bombarded { at, .. } => point(*at),
            What::Blast { form: shape, .. } | What::TemplateMoved { form: shape, .. } => {
                form(shape)
            }
            What::CastDeclared(spell) | What::SpellReleased(spell) => cast(spell),
            What::EffectBegan { effect, template } => {
                lasting(effect).and(template.iter().try_for_each(|template| form(&template.form)))
            }
            _ => Ok(()),
        }
    }

    fn enrol(&mut self, unit: &Unit, wizard: Option<&Wizard>) -> Checked {
        require(self.unit(unit.id).is_err(), "a new unit has an old one's id")?;
        within("its id", unit.id.0, 0..=HIGHEST_ID)?;
        check::name(&unit.name).and(check::profile(&unit.profile))?;
        within("the models", unit.mustered, 1..=MOST_MODELS)?;
        within("its points", unit.points, 0..=Entry::MOST_POINTS)?;
        self.units.insert(unit.id, unit.clone());
        self.state(unit).and(wizard.map_or(Ok(()), |wizard| self.wizard(unit.id, wizard)))
    }

    fn company(&self, character: Id, host: &Unit) -> Checked {
        let fits = self.unit(character)?.profile.character && !host.profile.character;
        require(fits, "only a character can join, and only a regiment be joined")
    }

    fn placed(&self, unit: Id, path: &[Pose], files: u16) -> Checked {
        self.unit(unit)?;
        within("the files", files, 0..=MOST_FILES)?;
        require(!path.is_empty(), "the path is empty")?;
        path.iter().try_for_each(|pose| point(pose.at))
    }

    /// The state at a checkpoint, once the events before it have been taken.
    pub fn tableau(&self, tableau: &Tableau) -> Checked {
        let (status, start) = (&tableau.status, &self.mustered);
        clock(status.clock)?;
        require(status.first != Side::Neutral, "the first turn must be Red's or Blue's")?;
        require(status.verdict.is_none(), "it comes after the end of the battle")?;
        within("the Winds", status.winds, 0..=MOST_WINDS)?;
        within("`next_id`", status.next_id, start.status.next_id..=HIGHEST_ID)?;
        status.charges.iter().try_for_each(|charge| self.pair(charge.unit, charge.target))?;
        status.duels.iter().try_for_each(|&[one, other]| self.pair(one, other))?;

        let owns =
            |key: &Id, id: Id| require(*key == id && id.0 < status.next_id, "its id is wrong");
        let whole = start.units.keys().all(|id| tableau.units.contains_key(id));
        require(whole, "its units are not the scenario's")?;
        for (id, unit) in &tableau.units {
            owns(id, unit.id).and_then(|()| self.state(unit)).at(&self.unit(*id)?.name)?;
        }
        each("wizard", &tableau.wizards, |(id, wizard)| {
            require(tableau.units.contains_key(id), "it has no model").and(self.wizard(*id, wizard))
        })?;
        each("feature", &tableau.features, |(id, feature)| {
            require(!tableau.units.contains_key(id), "its id is a unit's")?;
            owns(id, feature.id)
                .and(check::feature(&feature.terrain))
                .and(point(feature.terrain.at))
        })?;
        each("lasting effect", &tableau.lastings, |(id, effect)| {
            require(
                !tableau.units.contains_key(id) && !tableau.features.contains_key(id),
                "its id is another piece's",
            )?;
            owns(id, effect.id).and(lasting(effect))
        })?;
        each("template", &tableau.templates, |(id, template)| {
            require(tableau.lastings.contains_key(id), "it belongs to no effect")?;
            owns(id, template.id).and(form(&template.form))
        })
    }

    fn wizard(&self, id: Id, wizard: &Wizard) -> Checked {
        require(wizard.id == id, "its id is wrong")?;
        within("its level", wizard.level, 0..=10)?;
        // Only its wells are without number, and the rules cap their sum.
        within("its points", wizard.points, 0..=200)?;
        require(
            wizard.spells.iter().all(|spell| self.scenario.spell(spell).is_some()),
            "it has a spell that is in no lore",
        )
    }

    fn state(&self, unit: &Unit) -> Checked {
        let first = self.unit(unit.id)?;
        let constant = |it: &Unit| (it.name.clone(), it.army, it.points, it.mustered, it.image_of);
        let same = constant(unit) == constant(first) && unit.profile == first.profile;
        require(same, "it is not the unit that took the field")?;
        within("the models", unit.formation.models, 0..=unit.mustered)?;
        lodging(unit.placement.lodging).and(self.placed(
            unit.id,
            &[unit.placement.pose],
            unit.formation.files,
        ))?;
        let (deeds, phase) = (&unit.deeds, unit.deeds.phase);
        [
            deeds.bloodied,
            deeds.round.slain,
            deeds.round.overkill,
            phase.models_at_start,
            phase.strength_at_start,
        ]
        .into_iter()
        .try_for_each(|count| within("a tally of its deeds", count, 0..=LARGEST_COUNT))?;
        within("its characters", unit.company.guests.len(), 0..=MOST_FILES.into())?;
        for guest in &unit.company.guests {
            self.company(guest.id, unit)?;
            require(
                guest.base == self.unit(guest.id)?.profile.base,
                "a character in it has another's base",
            )?;
        }
        let mut ties = unit
            .engagement
            .contacts
            .iter()
            .map(|contact| contact.enemy)
            .chain(unit.company.host)
            .chain(unit.image_of);
        ties.try_for_each(|other| self.pair(unit.id, other))
    }
}

fn clock(clock: Clock) -> Checked {
    let begun = clock.sub_phase >= SubPhase::StartOfTurn;
    within("the round", clock.round, if begun { 1..=MOST_ROUNDS } else { 0..=0 })?;
    within("the turn", clock.turn, begun.into()..=3 * u16::from(clock.round))
}

fn lasting(effect: &Lasting) -> Checked {
    let bonus = effect.source.casting.map_or(0, |casting| casting.bonus.unsigned_abs());
    within("its casting bonus", bonus, 0..=LARGEST_COUNT)?;
    let reach = if let Bearers::Around(inches) = effect.on { inches } else { 0.0 };
    measure(reach).and(check::changes(&effect.changes))
}

fn lodging(lodging: Option<Lodging>) -> Checked {
    let sides = lodging.into_iter().flat_map(|it| it.size.vector().to_array());
    sides.into_iter().try_for_each(|side| within("a building's side", side, 0.2..=MOST_INCHES))
}

fn cast(cast: &Cast) -> Checked {
    if let Aim::Template(shape) = &cast.aim { form(shape) } else { Ok(()) }
}

fn form(form: &Form) -> Checked {
    match form {
        Form::Disc { centre, diameter } => {
            point(*centre).and(within("a diameter", *diameter, 0.0..=MOST_INCHES))
        }
        Form::Square { centre, side } => {
            point(centre.at).and(within("a side", *side, 0.0..=MOST_INCHES))
        }
        Form::Line(points) => {
            within("a line's points", points.len(), 2..=Form::MOST_POINTS)?;
            points.iter().copied().try_for_each(point)
        }
        Form::Flame { tip, .. } => point(*tip),
    }
}

fn point(point: Point) -> Checked {
    measure(point.vector().x).and(measure(point.vector().y))
}

/// A length or an angle. Fleeing units and drifting templates may be well off the table.
fn measure(value: f64) -> Checked {
    within("a measure", value, -1000.0..=1000.0)
}
