//! Picking targets for charges, shots and spells, and what each answer offers.

use super::{Hand, Nudge, Offer};
use crate::{
    content::{RuleId, TemplateForm},
    geometry::{Facing, Vector},
    rules::{Aim, Answer, Ask, Battle, Cast, Form, Id, Leg, Legal, magic},
};

impl Hand {
    /// The answer that a click on a unit would draft.
    pub(super) fn aimed_at(&self, battle: &Battle, target: Id) -> Option<Answer> {
        let (table, ask) = (battle.table(), &battle.prompt()?.ask);
        let (unit, other) = (table.any_unit(self.selected?)?, table.unit(target)?);
        let (id, acts) = (unit.id, ask.units().contains(&unit.id));
        let joins =
            acts && unit.profile.character && !other.profile.character && unit.host != Some(target);
        match (&self.draft, ask) {
            (_, Ask::Counter { .. }) => None,
            (Some(Answer::Cast(cast)), _) => cast
                .aim
                .unit()
                .map(|_| Answer::Cast(Cast { aim: Aim::Unit(target), ..cast.clone() })),
            _ if !acts => None,
            (draft, Ask::Shoot { .. }) if other.is_enemy_of(unit) => Some(Answer::Shoot {
                unit: id,
                target,
                rapid: matches!(draft, Some(Answer::Shoot { rapid: true, .. })),
            }),
            _ if other.is_enemy_of(unit) => {
                ask.allows_charges().then_some(Answer::Charge { unit: id, target })
            }
            (_, Ask::Deploy { .. }) if joins => {
                Some(Answer::DeployIn { character: id, host: target })
            }
            (_, Ask::Move { .. }) if joins => {
                Some(Answer::Move { unit: id, legs: vec![Leg::Join(target)] })
            }
            _ => None,
        }
    }

    /// Each unit that could be aimed at, with what that offers or why it cannot be.
    pub fn targets(&self, battle: &Battle) -> Vec<(Id, Legal<Offer>)> {
        let judge = |answer| battle.check(&answer).map(|()| Offer::of(battle, &answer));
        let table = battle.table();
        table
            .bodies()
            .filter_map(|unit| Some((unit.id, judge(self.aimed_at(battle, unit.id)?))))
            .collect()
    }

    /// Drafts one of a wizard's spells, or the first that can be cast, with all points spent.
    pub fn ready_spell(
        &mut self,
        battle: &Battle,
        wizard: Id,
        choice: Option<(&RuleId, Option<u8>)>,
    ) {
        let table = battle.table();
        let Some(occasion) = battle.prompt().and_then(|prompt| prompt.ask.occasion()) else {
            return;
        };
        let chosen = |cast: &Cast| {
            choice.is_none_or(|(spell, tier)| {
                cast.spell == *spell && tier.is_none_or(|it| it == cast.tier)
            })
        };
        let casts: Vec<_> = magic::casts(&table, wizard, occasion).filter(chosen).collect();
        let earlier = if let Some(Answer::Cast(cast)) = &self.draft { Some(cast) } else { None };
        let earlier = earlier.filter(|it| {
            it.wizard == wizard && choice.is_some_and(|(spell, _)| *spell == it.spell)
        });
        let Some(cast) = casts
            .iter()
            .find(|cast| earlier.is_some_and(|it| it.aim == cast.aim))
            .or(casts.first())
        else {
            return;
        };
        let points =
            earlier.map(|it| it.points).or(table.wizard(wizard).map(|it| it.points)).unwrap_or(0);
        (self.selected, self.draft) =
            (Some(wizard), Some(Answer::Cast(Cast { points, ..cast.clone() })));
    }

    /// Returns whether the draft is of a kind that is aimed at the ground.
    pub(super) fn aim_at_spot(&mut self, battle: &Battle, spot: Vector) -> bool {
        let table = battle.table();
        match (&mut self.draft, battle.prompt().map(|prompt| &prompt.ask)) {
            (Some(Answer::Cast(Cast { aim: Aim::Template(form), .. })), _) => {
                *form = form.shifted(spot - form.shape().centre())
            }
            (Some(Answer::Reshape(form)), Some(Ask::Slide { longest, .. })) => {
                let centre = form.shape().centre();
                *form = Form::line_across(
                    centre,
                    (spot - centre).perp(),
                    (centre.distance(spot) * 2.0).clamp(1.1, *longest),
                );
            }
            (draft, Some(Ask::Slide { effect, .. })) => {
                *draft = table
                    .template(*effect)
                    .map(|it| Answer::Slide(Facing::along(spot - it.form.shape().centre())));
            }
            _ => return false,
        }
        true
    }

    /// Turns or lengthens a line that is being placed.
    pub(super) fn nudge_template(&mut self, nudge: Nudge) {
        let Some(Answer::Cast(Cast { aim: Aim::Template(form), .. }) | Answer::Reshape(form)) =
            &mut self.draft
        else {
            return;
        };
        let Form::Line { from, to } = *form else { return };
        let along = to.vector() - from.vector();
        let (turn, longer) = match nudge {
            Nudge::Wheel(degrees) => (degrees, 0.0),
            Nudge::Ahead(inches) => (0.0, inches * 2.0),
            _ => return,
        };
        let across = Facing::along(along).turned(turn + 90.0).forward();
        *form =
            Form::line_across(form.shape().centre(), across, (along.length() + longer).max(1.1));
    }

    /// Whether the draft places a line, which can be turned and lengthened.
    pub fn holds_a_line(&self, battle: &Battle) -> bool {
        let Some(Answer::Cast(cast)) = &self.draft else {
            return matches!(self.draft, Some(Answer::Reshape(_)));
        };
        let tier = battle.scenario().spell(&cast.spell).and_then(|spell| spell.tier(cast.tier));
        matches!(tier.and_then(|tier| tier.template()), Some(TemplateForm::Line(_)))
    }
}
