//! Effects of every kind. No match here has a wildcard, so a new variant must be written too.

use std::ops::RangeInclusive;

use super::{author::Author, pack::TABLES};
use crate::content::{
    Amount, AmountDiscriminants, ConditionDiscriminants, DiceExpr, Effect,
    EffectDiscriminants as Kind, Going, Handful, Haste, HasteDiscriminants, Row, Singular, Stat,
    Targets, TemplateForm, TemplateFormDiscriminants, Whom, WhomDiscriminants,
};

/// Where a list stands, as far as that decides what `check` allows in it.
#[derive(Clone, Copy, Default)]
pub struct Nest {
    pub depth: u8,
    /// It is in an `On`.
    pub woken: bool,
    /// That `On` is a template's.
    pub template: bool,
    /// It happens for each of many units.
    pub crowded: bool,
    /// It is in the miscast table.
    pub miscast: bool,
    /// It can hold no further lists.
    pub flat: bool,
    /// It is in a `When`.
    pub triggered: bool,
}

impl Nest {
    fn allows(self, kind: Kind) -> bool {
        use Kind::*;
        let is_mundane =
            matches!(kind, Hits | Wounds | Heal | Restore | Remove | Test | Panic | Rally)
                || matches!(kind, Modify | Cleanse | MoveAgain | Push | Flow | Winds | Tell | Roll)
                || matches!(
                    kind,
                    Offer | If | Repeat | Slay | Bomb | Stumble | GiveGround | FallBack
                )
                || matches!(
                    kind,
                    Retire | CallUp | Lift | Unleash | Tests | Rouse | For | Alter | Leap
                )
                || matches!(
                    kind,
                    Raise | Disorder | Halt | Momentum | Quell | ForEach | Single | Jam
                );
        match kind {
            Foil => false,
            Unleash => !self.woken,
            _ if self.triggered && !is_mundane => false,
            Slide | Drift | Fly | Swoop | Whirl => self.woken && !self.crowded && !self.flat,
            End | Singular => self.woken,
            Repeat | ForEach => !self.crowded && !self.flat,
            MiscastResult => !(self.woken || self.crowded || self.miscast),
            _ => true,
        }
    }
}

impl Author {
    /// Each effect follows a `Tell` of its words, so that the log shows what has been played.
    pub fn effects(&mut self, nest: Nest) -> Vec<Effect> {
        let count = match nest.depth {
            _ if nest.flat => 0..=0,
            0 => 1..=3,
            1 | 2 => 1..=2,
            _ => 0..=1,
        };
        self.list(count, Nest { depth: nest.depth + 1, ..nest })
    }

    fn list(&mut self, count: RangeInclusive<usize>, nest: Nest) -> Vec<Effect> {
        self.several(count, |author| author.told(|author| author.effect(nest))).concat()
    }

    pub fn told(&mut self, write: impl FnOnce(&mut Self) -> Effect) -> [Effect; 2] {
        let (effect, words) = self.noting(write);
        [Effect::Tell(words), effect]
    }

    fn kind(&mut self, nest: Nest) -> Kind {
        use Kind::*;
        loop {
            // Templates and lasting effects have most of the vocabulary under them.
            let kind = match self.number(0..=9) {
                0..=5 if nest.template => self
                    .one_of(&[Slide, Drift, Fly, Swoop, Whirl, Scorch, Lightning, End, Singular]),
                0..=2 => self.one_of(&[Modify, Modify, Place]),
                _ => self.any(),
            };
            if nest.allows(kind) || self.slips() {
                return kind;
            }
        }
    }

    fn effect(&mut self, nest: Nest) -> Effect {
        let kind = self.kind(nest);
        self.effect_of(kind, nest)
    }

    pub fn effect_of(&mut self, kind: Kind, nest: Nest) -> Effect {
        let many = Nest { crowded: true, ..nest };
        match self.note(kind) {
            Kind::Hits => Effect::Hits {
                on: self.whom(),
                count: self.amount(),
                harm: self.chance(0.8).then(|| self.harm()),
                if_wounded: self.effects(nest),
            },
            Kind::Blast => Effect::Blast { diameter: self.inches(), harm: self.harm() },
            Kind::Scorch => Effect::Scorch(self.harm()),
            Kind::Lightning => {
                Effect::Lightning { within: self.inches(), count: self.dice(), harm: self.harm() }
            }
            Kind::Doppelganger => Effect::Doppelganger {
                count: self.dice(),
                half_strength: self.chance(0.5),
                feeds: self.chance(0.5),
            },
            Kind::Wounds => Effect::Wounds { on: self.whom(), count: self.amount() },
            Kind::Heal => Effect::Heal,
            Kind::Restore => Effect::Restore { on: self.whom(), count: self.amount() },
            Kind::Slay => Effect::Slay(self.whom()),
            Kind::Bomb => Effect::Bomb {
                diameter: self.inches(),
                harm: self.harm(),
                scatter: self.chance(0.5).then(|| self.dice()),
                spares_friends: self.chance(0.5),
            },
            Kind::Flame => Effect::Flame(self.harm()),
            Kind::Rouse => Effect::Rouse(self.whom()),
            Kind::Tests => Effect::Tests {
                on: self.one_of(&[Whom::Target, Whom::Caster]),
                count: self.amount(),
                against: self.any(),
                fail: self.effects(nest),
            },
            Kind::For => {
                let each = !nest.crowded && self.chance(0.5);
                Effect::For {
                    on: if each { Targets::Each } else { Targets::One }(self.scope()),
                    from_target: self.chance(0.3),
                    who: self.conditions(0..=1),
                    then: self.effects(if each { many } else { nest }),
                }
            }
            Kind::Alter => Effect::Alter {
                on: self.whom(),
                stats: vec![Stat::M, Stat::T, Stat::Ld],
                by: DiceExpr::d3(0),
                down: self.chance(0.5),
                pick: self.chance(0.5).then(|| self.number(1..=3)),
                until: self.until(),
            },
            Kind::Leap => Effect::Leap {
                within: DiceExpr::d6(self.number(1..=3)),
                clear: self.inches().min(3.0),
                wholly: self.chance(0.5),
                tumbles: self.chance(0.5),
            },
            // Only a lore has units to conjure, and elsewhere it comes to nothing.
            Kind::Conjure => Effect::Conjure {
                profile: "stranger".into(),
                count: self.amount(),
                within: self.inches(),
                from_target: self.chance(0.3),
                wild: self.chance(0.3),
            },
            Kind::Stumble => Effect::Stumble(self.whom()),
            Kind::GiveGround => Effect::GiveGround(self.whom()),
            Kind::FallBack => Effect::FallBack(self.whom()),
            Kind::Unleash => Effect::Unleash(self.whirl()),
            Kind::Whirl => Effect::Whirl(self.whirl()),
            Kind::Raise => {
                Effect::Raise { who: self.condition(0), within: self.inches(), clear: 1.0 }
            }
            Kind::Disorder => Effect::Disorder(self.whom()),
            Kind::Halt => Effect::Halt(self.whom()),
            Kind::Momentum => Effect::Momentum(self.whom()),
            Kind::Quell => Effect::Quell { own: self.chance(0.5) },
            Kind::ForEach => Effect::ForEach(self.pick(), self.effects(many)),
            Kind::Single => Effect::Single(self.effects(nest)),
            Kind::Unmake => Effect::Unmake,
            Kind::Ray => Effect::Ray {
                length: self.dice(),
                harm: self.harm(),
                each: self.chance(0.3).then(|| DiceExpr::d3(0)),
                spares_friends: self.chance(0.5),
            },
            Kind::Jam => Effect::Jam(self.whom()),
            Kind::Retire => Effect::Retire,
            Kind::CallUp => Effect::CallUp,
            Kind::Lift => Effect::Lift(self.whom(), "Knack 1".into()),
            Kind::Rally => Effect::Rally(self.whom()),
            Kind::Remove => Effect::Remove(self.whom()),
            Kind::Test => {
                let one = nest.crowded || self.chance(0.5);
                let on = if one { self.one_of(&[Whom::Target, Whom::Caster]) } else { self.whom() };
                let nest = if one { nest } else { many };
                let (pass, fail) = (self.effects(nest), self.effects(nest));
                Effect::Test { on, against: self.any(), lowest: self.chance(0.3), pass, fail }
            }
            Kind::Panic => Effect::Panic {
                on: self.whom(),
                leadership: self.modifier(),
                shakes_the_fearless: self.chance(0.5),
                flight: self.pick(),
            },
            Kind::Haunt => Effect::Haunt(self.whom()),
            Kind::Dismay => Effect::Dismay,
            Kind::Modify => Effect::Modify {
                on: self.whom(),
                changes: self.changes(Nest { template: false, ..nest }),
                until: self.until(),
            },
            Kind::Cleanse => Effect::Cleanse { on: self.whom(), kind: self.any() },
            Kind::Place => {
                let form = self.form();
                self.place(form, nest)
            }
            Kind::Slide => Effect::Slide {
                distance: self.dice(),
                longest: self.inches(),
                strike: self.effects(many),
            },
            Kind::Drift => Effect::Drift {
                distance: self.dice(),
                course: self.pick(),
                doubled: self.chance(0.3),
                settles: self.chance(0.5),
                strike: self.effects(many),
            },
            Kind::Fly => Effect::Fly { most: self.inches(), strike: self.effects(many) },
            Kind::Swoop => {
                Effect::Swoop { movement: self.number(1..=20), strike: self.effects(many) }
            }
            Kind::MoveAgain => Effect::MoveAgain(self.haste()),
            Kind::Push => {
                let count = if nest.flat { 0..=0 } else { 0..=2 };
                let collision = self.list(count, Nest { flat: true, ..nest });
                Effect::Push { distance: self.dice(), collision }
            }
            Kind::Flow => Effect::Flow {
                within: self.inches(),
                clear: self.inches().min(3.0),
                between: self.chance(0.2).then_some(crate::content::TerrainKind::Wood),
            },
            Kind::Scatter => Effect::Scatter { distance: self.dice(), flickers: self.chance(0.5) },
            Kind::Expel => Effect::Expel,
            Kind::Ascend => Effect::Ascend,
            Kind::Crawl => Effect::Crawl(self.dice()),
            Kind::Square => Effect::Square(self.inches()),
            Kind::Mirror => Effect::Mirror,
            Kind::Fade => Effect::Fade,
            Kind::Roll => {
                let dice = self.one_of(&["D3", "D6", "2D3+1"]).parse().unwrap();
                Effect::Roll { dice, rows: self.rows(dice, nest) }
            }
            Kind::RollOn => Effect::RollOn(self.table()),
            Kind::Host => {
                Effect::Host { kinds: self.table(), doubles: self.table(), triples: self.table() }
            }
            Kind::Summon => Effect::Summon(self.one_of(&self.daemons.clone()), self.amount()),
            Kind::Possess => Effect::Possess(self.table()),
            Kind::Enlighten => Effect::Enlighten,
            Kind::Offer => Effect::Offer { question: "Dare you?".into(), then: self.effects(nest) },
            Kind::TradeStats => Effect::TradeStats,
            Kind::If => Effect::If {
                when: if self.chance(0.1) {
                    self.condition_of(ConditionDiscriminants::Doubled, 0)
                } else if self.chance(0.1) {
                    self.condition_of(ConditionDiscriminants::Spare, 0)
                } else {
                    self.condition(0)
                },
                then: self.effects(nest),
                otherwise: self.effects(nest),
            },
            Kind::Repeat => Effect::Repeat(self.value(&[2, 3], &[1, 6]), self.effects(many)),
            Kind::ByAspect => Effect::ByAspect(self.several(1..=2, |it| it.effects(nest))),
            Kind::Miscast => Effect::Miscast,
            Kind::MiscastResult => Effect::MiscastResult(self.result()),
            Kind::Winds => Effect::Winds(self.number(-9..=9)),
            Kind::Foil => Effect::Foil,
            Kind::Dispel => Effect::Dispel,
            Kind::Redirect => Effect::Redirect(self.pick()),
            Kind::End => Effect::End,
            Kind::Tell => Effect::Tell("says \"<b>\\\"\nand no more".into()),
            Kind::Describe => Effect::Describe(vec!["It snows.".into(), "It thaws.".into()]),
            Kind::Singular => Effect::Singular(self.singular()),
        }
    }

    pub fn place(&mut self, form: TemplateForm, nest: Nest) -> Effect {
        let mut going = self.pick();
        if !form.is_aimed() && !self.slips() {
            going = std::cmp::min(going, Going::Dangerous);
        }
        let changes = self.changes(Nest { template: true, ..nest });
        Effect::Place { form, going, veil: self.pick(), until: self.until(), changes }
    }

    /// A table that is split in two.
    pub fn rows(&mut self, dice: DiceExpr, nest: Nest) -> Vec<Row> {
        let (least, most) = (dice.span().0 as u8, dice.span().1 as u8);
        let (split, gap) = (self.number(least + 1..=most), u8::from(self.slips()));
        [(least..split).collect(), (split + gap..=most).collect()]
            .map(|on| self.row(on, nest))
            .into()
    }

    pub fn row(&mut self, on: Vec<u8>, nest: Nest) -> Row {
        let id = self.chance(0.3).then(|| "BREW-ROW".to_owned().into());
        Row { on, id, name: "A row".into(), text: String::new(), effects: self.effects(nest) }
    }

    /// Of a D66.
    pub fn result(&mut self) -> u8 {
        self.number(1..=6) * 10 + self.number(1..=6)
    }

    fn table(&mut self) -> String {
        if self.slips() { "missing" } else { self.one_of(&TABLES) }.to_owned()
    }

    /// Those that `check` allows, and seldom one that it does not.
    fn singular(&mut self) -> Singular {
        use Singular::*;
        let woken = [Vainglory(self.dice()), RiftDrifts, Harm(Handful(1, 1)), CountDown, Puppet];
        if self.slips() { Sleep } else { self.one_of(&woken) }
    }

    fn whirl(&mut self) -> crate::content::Whirl {
        crate::content::Whirl { distance: self.dice(), count: self.dice(), harm: self.harm() }
    }

    fn whom(&mut self) -> Whom {
        use WhomDiscriminants::*;
        let kind = if self.chance(0.3) { Target } else { self.any() };
        match self.note(kind) {
            Target => Whom::Target,
            TargetsUnit => Whom::TargetsUnit,
            Caster => Whom::Caster,
            CastersUnit => Whom::CastersUnit,
            CastersUnitOrNearest => Whom::CastersUnitOrNearest,
            EveryWizard => Whom::EveryWizard,
            FriendlyWizards => Whom::FriendlyWizards,
            Within => Whom::Within(self.dice()),
            InRange => Whom::InRange,
            FriendsInRange => Whom::FriendsInRange,
            UnderTemplate => Whom::UnderTemplate,
            Everyone => Whom::Everyone,
        }
    }

    fn amount(&mut self) -> Amount {
        use AmountDiscriminants::*;
        let kind = if self.chance(0.4) { Dice } else { self.any() };
        match self.note(kind) {
            Dice => Amount::Dice(self.dice()),
            WindsStrength => Amount::WindsStrength,
            PerFile => Amount::PerFile(self.value(&[3, 8], &[1, 255])),
            FailedBy => Amount::FailedBy,
            Rolled => Amount::Rolled,
            Caused => Amount::Caused,
            Per => Amount::Per(DiceExpr::d3(0), self.pick()),
            Plus => Amount::Plus(self.dice(), self.pick()),
            OverLeadership => Amount::OverLeadership(self.dice()),
        }
    }

    pub fn form(&mut self) -> TemplateForm {
        use TemplateFormDiscriminants::*;
        let form = match self.pick() {
            Line => TemplateForm::Line,
            Round => TemplateForm::Round,
            Square => TemplateForm::Square,
            AroundCaster => TemplateForm::AroundCaster,
            AroundTemplate => TemplateForm::AroundTemplate,
        };
        form(self.inches())
    }

    fn haste(&mut self) -> Haste {
        use HasteDiscriminants::*;
        match self.pick() {
            Walk => Haste::Walk,
            March => Haste::March,
            Step => Haste::Step,
            Rolled => Haste::Rolled(self.value(&[3, 6, 12], &[0, 255])),
        }
    }
}
