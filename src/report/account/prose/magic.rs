//! The Winds, spells and miscasts.

use super::{Line, Teller, counted, listed, number};
use crate::{
    content::{Purpose, RuleId},
    rules::{Action, ActionKind, Cast, CastOutcome, Goal, Id, Reckoning, What, rule},
};

impl Teller<'_> {
    pub(super) fn magic(&self, at: usize) -> Option<Line> {
        Some(match &self.events[at].what {
            _ if self.events[at].rule == rule::SR_TRANSMOGRIFY => self.frog(at)?,
            What::Winds { from, to } => self.winds(at, *from, *to),
            What::Channelled { wizard, points } => self.channelling(at, wizard, *points),
            What::Roll(roll) if roll.purpose == Purpose::Channelling && !roll.succeeded() => {
                let wizard = self.the(&roll.unit?);
                let retried =
                    matches!(self.ahead(at).next(), Some((_, What::Roll(next))) if next.reroll);
                let words = self.voice.one_of([
                    format!("{wizard} reached for power and found none"),
                    format!("the Winds slipped from the grasp of {wizard}"),
                    format!("{wizard} failed to channel"),
                ]);
                (!retried).then(|| Line::new(1, words))?
            }
            What::CastDeclared(cast) if self.action(at).kind == ActionKind::Counter => {
                self.counter(at, cast)
            }
            What::CastDeclared(cast) => self.cast(at, cast),
            What::Miscast { wizard, name, text } => {
                let (who, harm) = (self.the(wizard), self.harm(&self.toll(at), None));
                let harm = harm.replace(&format!(" on {who}"), " on the caster");
                let words = self.voice.one_of([
                    format!("{who} miscast, and suffered “{name}”{harm}"),
                    format!("the magic broke loose from {who} as “{name}”{harm}"),
                    format!("{who} paid for it with a miscast, “{name}”{harm}"),
                ]);
                Line { gloss: text.clone(), ..Line::new(110, words) }
            }
            What::Summoned { unit, .. } => {
                self.takes(
                    at,
                    |what| matches!(what, What::Deployed { unit: id, .. } if *id == unit.id),
                );
                let who = match unit.mustered {
                    _ if unit.image_of.is_some() => return self.images(at, unit.image_of?),
                    1 => self.the(&unit.id).to_owned(),
                    models => format!("{} {}", number(models), unit.name),
                };
                let verb =
                    self.voice.one_of(["burst on to the field", "appeared", "entered the fray"]);
                Line::new(20 + unit.points / 2, format!("{who} {verb}"))
            }
            What::Enlightened { wizard, level } => {
                let lost = self.before.wizard(*wizard).is_some_and(|it| it.level > *level);
                let verb = if lost { "fell" } else { "rose" };
                Line::new(30, format!("{} {verb} to level {level}", self.the(wizard)))
            }
            What::Reckoned(reckoning) => self.reckoning(reckoning)?,
            // A counterspell's own line says what it ended.
            What::Countered { wizard, spell }
                if self.events[at].action.kind != ActionKind::Counter =>
            {
                let (spell, who) = (self.spell(spell), self.the(wizard));
                Line::new(20, format!("the enemy undid {spell}, the work of {who}"))
            }
            _ => return None,
        })
    }

    fn reckoning(&self, reckoning: &Reckoning) -> Option<Line> {
        let Reckoning::Trial(trial) = reckoning else { return None };
        let who = self.the(&trial.unit);
        trial.resisted.then(|| Line::new(15, format!("the spell found no hold on {who}")))
    }

    /// A spell that is carried over to a later turn.
    fn unfinished(&self, at: usize, who: &str, spell: &str) -> Option<Line> {
        let mut own =
            self.sequel(at).take_while(|(_, what)| !matches!(what, What::CastDecided { .. }));
        let casting = own.find_map(|(_, what)| match what {
            What::Reckoned(Reckoning::Held { spell: Some(held), .. }) => Some(held.casting),
            _ => None,
        })?;
        let words = self.after.magic().held_words(spell, casting);
        Some(Line::new(5, format!("{who} {}", words.past)))
    }

    fn images(&self, at: usize, wizard: Id) -> Option<Line> {
        self.take_all(at, |what| {
            matches!(what, What::Summoned { unit, .. } if unit.image_of == Some(wizard))
                .then_some(())
        });
        Some(Line::new(30, format!("mirror images of {} appeared", self.the(&wizard))))
    }

    fn winds(&self, at: usize, from: u8, to: u8) -> Line {
        let steerers = self.events.iter().filter_map(|event| match event.what {
            What::Steering { wizard } if event.action.id == self.action(at).id => Some(wizard),
            _ => None,
        });
        let steerers: Vec<_> = steerers.collect();
        let change = match to.cmp(&from) {
            _ if to == 0 && from > 0 => "died away to nothing".to_owned(),
            _ if to == 0 => {
                self.voice.one_of(["lay still", "did not stir", "stayed dead calm"]).to_owned()
            }
            _ if self.events[at].rule == rule::WIND_ERA => format!("were blowing at {to}"),
            std::cmp::Ordering::Less => {
                format!("{} to {to}", self.voice.one_of(["fell", "slackened", "ebbed"]))
            }
            std::cmp::Ordering::Equal => {
                format!("{} at {to}", self.voice.one_of(["held", "blew steady", "stayed"]))
            }
            _ => format!("{} to {to}", self.voice.one_of(["rose", "freshened", "swelled"])),
        };
        let words = match &steerers[..] {
            [] => format!("the Winds {change}"),
            [wizard] if to == from => self.voice.one_of([
                format!("the Winds {change}, though {} tried to steer them", self.the(wizard)),
                format!("for all the efforts of {}, the Winds {change}", self.the(wizard)),
            ]),
            [wizard] => format!("with {} steering, the Winds {change}", self.the(wizard)),
            rivals => self.voice.one_of([
                format!("{} fought over the Winds, which {change}", self.all(rivals)),
                format!("pulled at by {}, the Winds {change}", self.all(rivals)),
            ]),
        };
        Line::new(2, words)
    }

    fn channelling(&self, at: usize, wizard: &Id, points: u8) -> Line {
        let verb = self.voice.one_of(["channelled", "drew", "gathered"]);
        let mut gains =
            vec![format!("{} {verb} {}", self.the(wizard), counted(points.into(), "point"))];
        let gain = |what: &What| match what {
            What::Channelled { wizard, points } => {
                Some(format!("{} {}", self.the(wizard), number((*points).into())))
            }
            _ => None,
        };
        gains.extend(self.take_all(at, gain));
        Line::new(1, listed(&gains))
    }

    fn spell(&self, id: &RuleId) -> &str {
        self.after.scenario.spell(id).map_or("a spell", |spell| &spell.name)
    }

    fn outcome(&self, at: usize) -> Option<CastOutcome> {
        let decided = self.take_own(at, |what| match what {
            What::CastDecided { outcome, .. } => Some(*outcome),
            _ => None,
        });
        decided.map(|(_, outcome)| outcome)
    }

    fn cast(&self, at: usize, cast: &Cast) -> Line {
        let (who, target) =
            (self.the(&cast.wizard), cast.aim.unit().filter(|&it| it != cast.wizard));
        let side = |id| self.after.any_unit(id).map(|unit| unit.side);
        let aim = target.map_or(String::new(), |target| {
            format!(
                " {} {}",
                if side(target) == side(cast.wizard) { "on" } else { "at" },
                self.the(&target)
            )
        });
        let tier = self.after.scenario.tier_named(&cast.spell, cast.tier).filter(|_| cast.tier > 1);
        let tier = tier.map(|it| format!(" ({it})")).unwrap_or_default();
        let spell = format!("{}{tier}", self.spell(&cast.spell));
        if let Some(line) = self.unfinished(at, who, &format!("{spell}{aim}")) {
            return line;
        }
        let force = match self.outcome(at) {
            Some(CastOutcome::Cast) => "",
            Some(CastOutcome::IrresistibleForce) => " with Irresistible Force",
            Some(CastOutcome::Mishap) => {
                return Line::new(
                    30,
                    format!("{who} attempted {spell}{aim}, and met with a Catastrophic Mishap"),
                );
            }
            _ => return self.failure(at, who, &format!("{spell}{aim}")),
        };
        if let Some(rival) = self.take_undoing(at) {
            let undid = self.voice.one_of(["unravelled it", "snuffed it out", "dispelled it"]);
            return Line::new(20, format!("{who} cast {spell}{aim}, but {rival} {undid}"));
        }
        let released =
            self.take_own(at, |what| matches!(what, What::SpellReleased(_)).then_some(()));
        let harm = released.map_or(String::new(), |(nth, ())| self.harm(&self.toll(nth), target));
        let verb = match aim.starts_with(" at") && !harm.is_empty() {
            true => self.voice.one_of(["hurled", "loosed", "cast"]),
            false => "cast",
        };
        Line::new(
            10 * u16::from(cast.tier) + if force.is_empty() { 0 } else { 30 },
            format!("{who} {verb} {spell}{aim}{force}{harm}"),
        )
    }

    fn failure(&self, at: usize, who: &str, spell: &str) -> Line {
        let shortfall = self.sequel(at).find_map(|(_, what)| match what {
            What::Roll(roll) if roll.purpose == Purpose::Casting => match roll.goal? {
                Goal::AtLeast(least) => u16::try_from(least.saturating_sub(roll.score)).ok(),
                Goal::AtMost(_) => None,
            },
            _ => None,
        });
        let short = shortfall
            .filter(|&by| by > 0)
            .map_or("short".to_owned(), |by| format!("{} short", number(by)));
        let words = self.voice.one_of([
            format!("{who} tried to cast {spell}, and fell {short}"),
            format!("{who} failed to cast {spell}"),
            format!("an attempt by {who} to cast {spell} fizzled out"),
        ]);
        Line::new(3, words)
    }

    /// Takes the counterspell or the dispel that undid a cast, and says whose it was.
    fn take_undoing(&self, at: usize) -> Option<&str> {
        let is_an_answer =
            |it: &Action| it.parent.as_ref().is_some_and(|it| it.id == self.action(at).id);
        let mut undoings =
            self.ahead(at).filter(|(_, what)| matches!(what, What::Countered { .. }));
        let answer =
            undoings.find_map(|(nth, _)| Some(self.action(nth)).filter(|it| is_an_answer(it)))?;
        for (nth, what) in self.ahead(at).filter(|(nth, _)| self.action(*nth).id == answer.id) {
            self.told[nth].set(matches!(what, What::CastDeclared(_) | What::Countered { .. }));
        }
        Some(answer.actor.as_ref().map_or("the enemy", |id| self.the(id)))
    }

    /// The spell that a counter is against: one just cast, or else one in play.
    fn countered(&self, at: usize, counter: &Cast) -> String {
        let threat = self.action(at).parent.as_deref();
        match (threat.map(|it| (it.kind, self.spell(&it.source))), counter.aim.unit()) {
            (Some((ActionKind::Cast, spell)), _) => spell.to_owned(),
            (Some((ActionKind::Contest, spell)), _) => format!("the lingering {spell}"),
            (_, Some(foe)) => format!("a lingering spell of {}", self.the(&foe)),
            (_, None) => "the enemy’s spell".to_owned(),
        }
    }

    fn counter(&self, at: usize, cast: &Cast) -> Line {
        let (who, spell, outcome) =
            (self.the(&cast.wizard), self.spell(&cast.spell), self.outcome(at));
        let threat = self.countered(at, cast);
        let undone = self.sequel(at).find_map(|(_, what)| match what {
            What::Countered { spell, .. } => Some(self.spell(spell)),
            _ => None,
        });
        let (weight, deed) = match (undone, outcome) {
            (Some(undone), _) => (20, format!("put an end to {undone}")),
            (_, Some(CastOutcome::Mishap)) => {
                (30, format!("tried to counter {threat}, and met with a Catastrophic Mishap"))
            }
            (_, Some(CastOutcome::IrresistibleForce)) => {
                (30, format!("answered {threat} with {spell}, cast with Irresistible Force"))
            }
            (_, Some(CastOutcome::Cast)) => {
                (2, format!("set {spell} against {threat}, but could not end it"))
            }
            _ => {
                let ways = ["failed to counter", "strove in vain against"];
                (1, format!("{} {threat}", self.voice.one_of(ways)))
            }
        };
        Line::new(weight, format!("{who} {deed}"))
    }

    /// The reading of a Scroll of Transmogrification, and the frog's return.
    fn frog(&self, at: usize) -> Option<Line> {
        match &self.events[at].what {
            What::Roll(roll) if roll.passed == Some(false) => {
                let words = "read a Scroll of Transmogrification, to no avail";
                Some(Line::new(10, format!("{} {words}", self.the(&roll.unit?))))
            }
            What::EffectBegan { effect, .. } => {
                let reader = self.action(at).actor?;
                let (who, whom) = (self.the(&reader), self.the(&effect.source.wizard));
                Some(Line::new(110, format!("{who} read a scroll, and turned {whom} into a frog")))
            }
            What::EffectEnded { effect, .. } => {
                let wizard = self.after.unit(self.before.lasting(*effect)?.source.wizard)?;
                Some(Line::new(20, format!("{} was a frog no more", self.the(&wizard.id))))
            }
            _ => None,
        }
    }
}
