//! What each effect needs of its place: a target, a template, a test or an enemy's spell.

use super::changes::Bearer;
use crate::content::{
    Amount, At, Change, Checked, Condition, DiceExpr, Effect, Flaw, Measure, Moment, Row,
    TemplateForm, Until, Whom, all,
    check::{each, magic::is_crowd},
    require,
};

/// What is available when a list of effects is carried out. The default is a miscast's.
#[derive(Clone, Copy, Default)]
pub(super) struct Situation {
    pub target: Target,
    /// The template that the player has aimed.
    pub aimed: Option<TemplateForm>,
    /// An enemy's spell is being countered.
    pub counters: bool,
    /// How many aspects the spell has, if it is a spell.
    pub aspects: Option<usize>,
    /// It is in an `On` of a template.
    pub has_template: bool,
    /// It is in an `On(Ending, ...)`.
    pub has_ended: bool,
    pub failed_a_test: bool,
    /// It is in a `When` that unsaved wounds set off.
    pub follows_hits: bool,
    /// It is the last act of an ability's bearer.
    pub is_slain: bool,
    /// It is in a named table, which anything may roll on.
    pub unknown: bool,
}

/// Who `Target` is.
#[derive(Clone, Copy, Default)]
pub(super) enum Target {
    Unit,
    /// The wizard, in a spell that is meant for enemies.
    OwnWizard,
    /// The first of the several units that a lasting effect is on.
    FirstOfMany,
    #[default]
    Nobody,
}

impl Situation {
    pub fn rows(self, rows: &[Row]) -> Checked {
        each("row", rows, |row| self.effects(&row.effects).via("effects"))
    }

    pub fn effects(self, effects: &[Effect]) -> Checked {
        each("effect", effects, |effect| {
            all([
                effect.whom().map_or(Ok(()), |whom| self.whom(whom)).via("on"),
                self.effect(effect),
            ])
        })
    }

    fn effect(self, effect: &Effect) -> Checked {
        use Effect::*;
        // A nested list has the unit that was tested, wounded or struck as its target.
        let follow = Self { target: Target::Unit, aimed: None, ..self };
        let sweep =
            |name, strike| all([self.moves(name), follow.effects(strike).at_field("strike")]);
        match effect {
            Hits { count, if_wounded, .. } => all([
                self.amount(*count).via("count"),
                Self { follows_hits: true, ..follow }.effects(if_wounded).at_field("if_wounded"),
            ]),
            Tests { count, fail, .. } => all([
                self.amount(*count).via("count"),
                Self { follows_hits: true, ..follow }.effects(fail).at_field("fail"),
            ]),
            For { then, .. } => follow.effects(then).at_field("then"),
            Alter { until, .. } => self.until(Bearer::Units, *until).via("until"),
            Flame(_) | Rouse(_) | Leap { .. } => Ok(()),
            Wounds { count, .. }
            | Restore { count, .. }
            | Conjure { count, .. }
            | Summon(_, count) => self.amount(*count).via("count"),
            Test { pass, fail, .. } => all([
                Self { failed_a_test: false, ..follow }.effects(pass).at_field("pass"),
                Self { failed_a_test: true, ..follow }.effects(fail).at_field("fail"),
            ]),
            Push { collision, .. } => follow.effects(collision).at_field("collision"),
            Modify { on, changes, until } => {
                let (bearer, target) = match on {
                    Whom::Everyone | Whom::InRange => (Bearer::Zone, Target::Nobody),
                    _ if is_crowd(*on) => (Bearer::Units, Target::FirstOfMany),
                    _ => (Bearer::Units, Target::Unit),
                };
                all([
                    require(!changes.is_empty(), "a `Modify` with no `changes` does nothing")
                        .via("changes"),
                    self.lasting(bearer, target, changes, *until),
                ])
            }
            Place { form, until, changes, .. } => all([
                self.form(*form).via("form"),
                self.lasting(Bearer::Template, Target::Nobody, changes, *until),
            ]),
            Scorch(_) => self.template("Scorch"),
            Lightning { .. } => self.template("Lightning"),
            Slide { strike, .. } => sweep("Slide", strike),
            Drift { strike, .. } => sweep("Drift", strike),
            Fly { strike, .. } => sweep("Fly", strike),
            Swoop { strike, .. } => sweep("Swoop", strike),
            End => require(!self.has_ended, "`End` does nothing: the effect has ended already"),
            Dispel => self.needs(self.counters, "`Dispel` acts only in a `Counterspell`"),
            Redirect(_) => self.needs(self.counters, "`Redirect` acts only in a `Counterspell`"),
            Roll { rows, .. } => self.rows(rows).via("rows"),
            Offer { then, .. } => self.effects(then).at_field("then"),
            If { when, then, otherwise } => all([
                self.needs(
                    *when != Condition::Possessed,
                    "`Possessed` holds only in a named table that `Possess` rolls on",
                )
                .via("when"),
                self.effects(then).at_field("then"),
                self.effects(otherwise).at_field("otherwise"),
            ]),
            Raise { .. } | Disorder(_) | Halt(_) | Momentum(_) | Quell { .. } => Ok(()),
            ForEach(measure, effects) => all([
                self.amount(Amount::Per(DiceExpr::fixed(1), *measure)),
                self.effects(effects).via(1),
            ]),
            Jam(_) | Unmake | Ray { .. } => Ok(()),
            Single(effects) => follow.effects(effects).via(0),
            Repeat(_, effects) => self.effects(effects).via(1),
            ByAspect(lists) => all([
                self.aspects(lists.len()),
                each("aspect", lists, |it| self.effects(it)).via(0),
            ]),
            // These need only a wizard, or the units that they name.
            Blast { .. } | Doppelganger { .. } | Heal | Remove(_) | Cleanse { .. } => Ok(()),
            Slay(_) | Bomb { .. } | Stumble(_) | GiveGround(_) | FallBack(_) => Ok(()),
            Retire | CallUp | Lift(..) | Unleash(_) => Ok(()),
            Whirl(_) => self.moves("Whirl"),
            Panic { .. } | Rally(_) | Haunt(_) | Dismay | MoveAgain(_) | Flow { .. } => Ok(()),
            Scatter { .. } | Expel | Ascend | Crawl(_) | Square(_) | Mirror | Fade => Ok(()),
            RollOn(_) | Host { .. } | Possess(_) | Enlighten | TradeStats | Singular(_) => Ok(()),
            Miscast | MiscastResult(_) | Winds(_) | Tell(_) | Describe(_) | Foil => Ok(()),
        }
    }

    fn needs(self, holds: bool, cause: &str) -> Checked {
        require(holds || self.unknown, cause)
    }

    fn whom(self, whom: Whom) -> Checked {
        let whom = if whom == Whom::TargetsUnit { Whom::Target } else { whom };
        let cause = match (whom, self.target) {
            (Whom::UnderTemplate, _) => return self.template("UnderTemplate"),
            (
                Whom::Target
                | Whom::Within(_)
                | Whom::Everyone
                | Whom::EveryWizard
                | Whom::FriendlyWizards,
                _,
            ) if self.is_slain => {
                return Ok(());
            }
            _ if self.is_slain => {
                "at `Slain` its bearer is gone; reach others with `on` and `Target`"
            }
            (Whom::Target, Target::Nobody) => "there is no `Target` here for it to fall on",
            (Whom::Target, Target::OwnWizard) => {
                "with this range its `Target` is its own wizard; try `InRange`, or say `Caster`"
            }
            (Whom::Target, Target::FirstOfMany) => {
                "its `Target` is only the first of the units that the effect is on"
            }
            _ => return Ok(()),
        };
        self.needs(false, cause)
    }

    fn amount(self, amount: Amount) -> Checked {
        match amount {
            Amount::FailedBy => {
                self.needs(self.failed_a_test, "`FailedBy` is 0 outside the `fail` of a `Test`")
            }
            Amount::Rolled => self.needs(false, "`Rolled` counts only in the table of a `Host`"),
            Amount::Caused | Amount::Per(_, Measure::Caused) | Amount::Plus(_, Measure::Caused) => {
                self.needs(
                    self.follows_hits,
                    "`Caused` counts only after wounds, or in the `fail` of `Tests`",
                )
            }
            Amount::Dice(dice) => require(dice.span().1 > 0, format!("\"{dice}\" is never over 0")),
            Amount::Per(..) | Amount::Plus(..) => Ok(()),
            Amount::WindsStrength | Amount::PerFile(_) | Amount::OverLeadership(_) => Ok(()),
        }
    }

    fn template(self, name: &str) -> Checked {
        let cause = format!("`{name}` acts only in an `On` among the `changes` of a `Place`");
        self.needs(self.has_template, &cause)
    }

    fn moves(self, name: &str) -> Checked {
        self.template(name)?;
        require(!self.has_ended, format!("`{name}` cannot move a template that has ended"))
    }

    fn form(self, form: TemplateForm) -> Checked {
        match (form, self.aimed) {
            (TemplateForm::AroundCaster(_), _) => Ok(()),
            (TemplateForm::AroundTemplate(_), _) => self.template("AroundTemplate"),
            (_, None) => self.needs(
                false,
                "nobody aims this template: only a spell's own effects can place a `Line` or a \
                 `Round`, and not a counterspell's; try `AroundCaster`",
            ),
            (TemplateForm::Round(_), Some(TemplateForm::Round(_))) => Ok(()),
            (_, Some(aimed)) => require(
                form == aimed,
                format!("a spell aims one template, so this takes the form of its {aimed:?}"),
            ),
        }
    }

    fn aspects(self, lists: usize) -> Checked {
        match self.aspects {
            None => self.needs(false, "`ByAspect` acts only in a spell"),
            Some(aspects) => require(
                lists == aspects.max(1),
                format!("`ByAspect` needs a list for each aspect: {aspects} of them, not {lists}"),
            ),
        }
    }

    fn lasting(self, bearer: Bearer, target: Target, changes: &[Change], until: Until) -> Checked {
        let changes = each("change", changes, |change| {
            bearer.bears(change)?;
            require(
                *change != Change::Doomed || !matches!(until, Until::Next(_)),
                "`Doomed` acts as the battle ends, and this is over sooner; try `EndOfGame`",
            )?;
            let Change::On(moment, effects) = change else { return Ok(()) };
            bearer.meets(*moment)?;
            let wakes = until != Until::Next(*moment) || is_its_own(*moment);
            require(wakes, format!("the effect ends at {moment:?}, before it can act then"))?;
            self.woken(bearer, target, *moment).effects(effects).via(1)
        });
        all([self.until(bearer, until).via("until"), changes.via("changes")])
    }

    fn until(self, bearer: Bearer, until: Until) -> Checked {
        match until {
            Until::Next(moment) if is_its_own(moment) => {
                Err(Flaw::new(format!("`until` never comes: an effect has no next {moment:?}")))
            }
            Until::Next(moment) => bearer.meets(moment),
            Until::OutFromUnder => self.needs(
                bearer == Bearer::Units && self.has_template && !self.has_ended,
                "it ends at once: `OutFromUnder` is for a `Modify` of units in a template's `On`",
            ),
            Until::RemainsInPlay | Until::Unbound | Until::EndOfGame => Ok(()),
        }
    }

    /// The cast that made a lasting effect, and its target, are available only at `Beginning`.
    fn woken(self, bearer: Bearer, target: Target, moment: Moment) -> Self {
        let Self { aspects, unknown, .. } = self;
        let is_met = matches!(moment, Moment::Crossed | Moment::Neared(_));
        let target = if is_met { Target::Unit } else { target };
        let later = Self { target, aspects, unknown, ..Self::default() };
        let situation = if moment == Moment::Beginning { self } else { later };
        let (has_template, has_ended) = (bearer == Bearer::Template, moment == Moment::Ending);
        Self { has_template, has_ended, ..situation }
    }
}

fn is_its_own(moment: Moment) -> bool {
    matches!(moment, Moment::Beginning | Moment::Ending | Moment::Crossed | Moment::Neared(_))
}
