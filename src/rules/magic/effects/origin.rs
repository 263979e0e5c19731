//! What set an effect off, and so whom it falls on and how hard.

use serde::{Deserialize, Serialize};

use super::single::Model;
use crate::{
    content::{Amount, Measure, Purpose, RuleId, Side, Spell, Tier, Whom, check::MOST_MODELS},
    geometry::Facing,
    rules::{
        Aim, Casting, Fate, Form, Id, Modifier, Play, Source, Table, Threat, Throw, Unit,
        Whereabouts,
    },
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Origin {
    pub source: Source,
    pub aim: Option<Aim>,
    /// Who makes the caster's choices.
    pub player: Side,
    pub reach: Reach,
    /// What a counterspell was cast against.
    pub threat: Option<Threat>,
    /// The lasting effect that woke. What it does stops when it ends, unless that `outlives` it.
    pub parent: Option<Id>,
    pub outlives: bool,
    /// Where the parent's template last lay.
    pub ground: Option<Form>,
    /// The way that it was moving.
    pub heading: Option<Facing>,
    /// Pieces from this id on are the spell's own work.
    pub newest: u16,
    /// By how much the last test was failed, or the total of the last host.
    pub score: u16,
    /// The one model of its target that it falls on.
    pub model: Option<Model>,
    /// That test was a natural double.
    pub doubled: bool,
    /// By how much its casting number was beaten.
    pub spare: u8,
    /// The unsaved wounds or the failed tests that set it off.
    pub wounds: u16,
    /// Daemons appear beside the first that have this id or a later one.
    pub beside: Option<u16>,
    /// The daemon summoned takes the wizard's place.
    pub possesses: bool,
}

/// A spell's range in inches, at the tier cast and at its best.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Reach {
    pub range: f64,
    pub longest: f64,
}

impl Reach {
    /// With no spell, or with one that has no range in inches (MISCAST-NO-SPELL).
    pub const USUAL: Self = Self { range: 12.0, longest: 12.0 };

    pub fn of(spell: &Spell, tier: &Tier) -> Self {
        let ranges = spell.tiers.iter().filter_map(|tier| tier.range.inches());
        Self {
            range: tier.range.inches().unwrap_or(Self::USUAL.range),
            longest: ranges.reduce(f64::max).unwrap_or(Self::USUAL.longest),
        }
    }
}

impl Origin {
    pub fn new(source: Source, aim: Option<Aim>) -> Self {
        Self {
            player: source.side,
            source,
            aim,
            reach: Reach::USUAL,
            threat: None,
            parent: None,
            outlives: false,
            ground: None,
            heading: None,
            newest: 0,
            score: 0,
            doubled: false,
            spare: 0,
            model: None,
            wounds: 0,
            beside: None,
            possesses: false,
        }
    }

    pub fn rule(&self) -> RuleId {
        self.source.rule.clone()
    }

    pub(super) fn is_live(&self, table: &Table) -> bool {
        self.outlives || self.parent.is_none_or(|parent| table.lasting(parent).is_some())
    }

    pub fn outliving(&self, table: &Table) -> Self {
        Self { outlives: true, ground: self.form(table), ..self.clone() }
    }

    pub(in crate::rules::magic) fn at(&self, unit: Id) -> Self {
        Self { aim: Some(Aim::Unit(unit)), ..self.clone() }
    }

    pub(in crate::rules) fn throw(&self, purpose: Purpose) -> Throw {
        Throw::new(self.rule(), purpose, self.player).basis(&self.source.name)
    }

    pub fn opponent(&self, play: &Play) -> Side {
        play.status().opponent(self.source.side)
    }

    /// The wizard, or the mirror image that stands for them. Nobody stands for a slain image.
    pub fn wizard(&self, play: &Play) -> Option<Unit> {
        let (table, id) = (play.table(), self.source.wizard);
        match table.any_unit(id)?.placement.whereabouts {
            Whereabouts::Mirrored | Whereabouts::Gone(Fate::Vanished) => table.presence(id),
            _ => table.unit(id),
        }
        .cloned()
    }

    /// The same, or the fallen bearer whose last act this is.
    pub(super) fn author(&self, play: &Play) -> Option<Unit> {
        let bearer = || play.any_unit(self.source.wizard).filter(Unit::is_gone);
        self.wizard(play).or_else(|| bearer().filter(|_| self.source.is_an_ability()))
    }

    pub(in crate::rules::magic) fn target(&self, play: &Play) -> Option<Unit> {
        play.unit(self.aim.as_ref()?.unit()?)
    }

    /// The target, or the unit that it has joined: no character is moved apart from its unit.
    pub(super) fn target_body(&self, play: &Play) -> Option<Unit> {
        let target = self.target(play)?;
        play.unit(target.company.host.unwrap_or(target.id))
    }

    /// The template that is acting.
    pub(in crate::rules::magic) fn form(&self, table: &Table) -> Option<Form> {
        let template = self.parent.and_then(|parent| table.template(parent));
        template.map(|template| &template.form).or(self.ground.as_ref()).cloned()
    }

    /// Those whom an effect falls on, less any that resist its spell.
    pub(super) fn subjects(&self, play: &mut Play, whom: Whom) -> Vec<Unit> {
        let (mut units, system) = (self.reached(play, whom), play.magic());
        units.retain(|unit| !system.resists(play, self, unit));
        units
    }

    fn reached(&self, play: &mut Play, whom: Whom) -> Vec<Unit> {
        let is_measured = matches!(whom, Whom::Within(_));
        let wizard = if is_measured { self.author(play) } else { self.wizard(play) };
        let range = match whom {
            Whom::Within(dice) if wizard.is_some() => {
                self.throw(Purpose::Distance).total(play, dice).into()
            }
            Whom::CastersUnitOrNearest => self.reach.longest,
            _ => self.reach.range,
        };
        let (table, wizard) = (play.table(), wizard.as_ref());
        let in_range = table.bodies().filter(|unit| {
            wizard.is_some_and(|wizard| wizard.footprint().within(range, &unit.footprint()))
        });
        let units = match (whom, wizard) {
            (Whom::Target, _) => return Vec::from_iter(self.target(play)),
            (Whom::TargetsUnit, _) => return Vec::from_iter(self.target_body(play)),
            (Whom::EveryWizard | Whom::FriendlyWizards, _) => {
                let wizards = table.wizards.iter().filter(|wizard| wizard.level > 0);
                let counts = |it: &&Unit| whom == Whom::EveryWizard || it.side == self.source.side;
                wizards.filter_map(|wizard| table.unit(wizard.id)).filter(counts).collect()
            }
            (Whom::Everyone, _) => table.bodies().collect(),
            (Whom::UnderTemplate, _) => {
                let form = self.form(&table);
                let is_under = |it: &&Unit| form.iter().any(|form| form.touches(&it.footprint()));
                table.bodies().filter(is_under).collect()
            }
            (_, None) => Vec::new(),
            (Whom::Within(_) | Whom::InRange, _) => in_range.collect(),
            (Whom::FriendsInRange, Some(wizard)) => {
                in_range.filter(|unit| !unit.is_enemy_of(wizard)).collect()
            }
            (Whom::Caster, Some(wizard)) => vec![wizard],
            (Whom::CastersUnitOrNearest, Some(wizard)) if wizard.is_lone() => {
                let friends = in_range.filter(|it| it.id != wizard.id && !it.is_enemy_of(wizard));
                Vec::from_iter(Table::nearest(wizard, friends))
            }
            (Whom::CastersUnit | Whom::CastersUnitOrNearest, Some(wizard)) => {
                vec![table.body(wizard)]
            }
        };
        units.into_iter().cloned().collect()
    }

    pub(super) fn measure(&self, table: &Table, measure: Measure, target: &Unit) -> u16 {
        let bearer = table.any_unit(self.source.wizard);
        let measured = bearer.and_then(|bearer| table.measure(measure, bearer, target));
        measured.unwrap_or(self.wounds).min(MOST_MODELS)
    }

    /// How many hits or wounds fall on a victim.
    pub(super) fn amount(&self, play: &mut Play, amount: Amount, victim: &Unit) -> u16 {
        self.count(play, Purpose::NumberOfHits, amount, victim)
    }

    pub(in crate::rules::magic) fn count(
        &self,
        play: &mut Play,
        of: Purpose,
        amount: Amount,
        unit: &Unit,
    ) -> u16 {
        match amount {
            Amount::Dice(dice) => {
                let growth = self.source.casting.and_then(Casting::extra_hits);
                let growth = growth.filter(|_| of == Purpose::NumberOfHits && dice.count > 0);
                self.throw(of).adding(growth.as_slice()).total(play, dice).max(0) as u16
            }
            Amount::WindsStrength => play.status().winds.into(),
            Amount::PerFile(most) => unit.frontage().min(most.into()),
            Amount::FailedBy | Amount::Rolled => self.score,
            Amount::Caused => self.wounds,
            Amount::Per(dice, measure) => {
                let times = self.measure(&play.table(), measure, unit);
                self.throw(of).for_each_model(play, times, dice).min(MOST_MODELS)
            }
            Amount::Plus(dice, measure) => {
                let more = self.measure(&play.table(), measure, unit) as i16;
                let more = Modifier::new(more, &self.source.name, self.rule());
                self.throw(of).adding(&[more]).total(play, dice).max(0) as u16
            }
            Amount::OverLeadership(dice) => {
                let leadership = i16::from(play.table().own_nerve(unit).leadership);
                let less = Modifier::new(-leadership, "Leadership", self.rule());
                self.throw(of).adding(&[less]).total(play, dice).max(0) as u16
            }
        }
    }
}

impl Table<'_> {
    /// Nothing for what only the cue knows.
    pub fn measure(&self, measure: Measure, bearer: &Unit, target: &Unit) -> Option<u16> {
        match measure {
            Measure::Models => Some(bearer.formation.models),
            Measure::Level => Some(self.level(bearer.id).into()),
            Measure::TargetsModels => Some(target.formation.models),
            Measure::TargetsRanks => Some(target.ranks()),
            Measure::Touching => {
                let reach = bearer
                    .footprint()
                    .grown(self.fighting_gap(self.body(bearer), self.body(target)));
                let bases = target.places().into_iter().map(|it| it.base(target.placement.pose));
                Some(bases.filter(|base| base.touches(&reach)).count() as u16)
            }
            Measure::Caused => None,
        }
    }
}
