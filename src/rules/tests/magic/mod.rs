//! Magic, and the shorthands that its tests share.

mod homebrew;
mod lores;
mod miscasts;
mod systems;
mod winds;

use super::prelude::*;
use crate::{
    content::{Change, Item, ItemKind, SubPhase},
    geometry::Vector,
    rules::Form,
};

const STORM: RuleId = RuleId::new("ELEM-STORM");
const SWORD: RuleId = RuleId::new("ELEM-SWORD");
const RUST: RuleId = RuleId::new("ELEM-RUST");
const SPIRIT: RuleId = RuleId::new("ELEM-SPIRIT");
const RAMPARTS: RuleId = RuleId::new("ELEM-RAMPARTS");
const WIND_BLAST: RuleId = RuleId::new("ELEM-WIND");
const FLOW: RuleId = RuleId::new("ELEM-FLOW");
const ROBE: RuleId = RuleId::new("ILLU-ROBE");
const MINDRAZOR: RuleId = RuleId::new("ILLU-MINDRAZOR");
const DRAGON: RuleId = RuleId::new("ILLU-DRAGON");
const COLUMN: RuleId = RuleId::new("ILLU-COLUMN");
const MISDIRECTION: RuleId = RuleId::new("ILLU-MISDIRECTION");
const DOPPELGANGER: RuleId = RuleId::new("ILLU-DOPPELGANGER");
const MIASMA: RuleId = RuleId::new("ILLU-MIASMA");

/// The dice of Arcane Upsurge, a miscast that asks nothing and harms nobody.
const HARMLESS: [u8; 2] = [6, 4];

/// Faces of the die that points a scatter die's arrow.
const NORTH: u8 = 1;
const EAST: u8 = 46;
const SOUTH: u8 = 91;

/// An era that allows this tier, in which every casting roll is 11 and the Winds stay at 3.
fn sure(sub_phase: SubPhase, tier: u8) -> Arena {
    let arena = Arena::at(sub_phase).pin(Casting, [5, 6].repeat(20));
    let arena = arena.always(Steering, 1).always(Drift, 3);
    if tier == 1 { arena.limited() } else { arena }
}

/// A wizard for whom 11 casts any spell.
fn archmage(spell: RuleId) -> Troop {
    wizard(4, &[spell])
}

/// With an armour value of 2+, so that the save needed shows a hit's piercing.
fn ironclad(troop: Troop) -> Troop {
    troop.wearing(Armour::FullPlate).special(Special::ArmouredHide(2))
}

fn relic(kind: ItemKind) -> Item {
    Item { name: "Relic".to_owned(), kind, points: 20, text: String::new(), changes: Vec::new() }
}

fn charm(change: Change) -> Item {
    Item { changes: vec![change], ..relic(ItemKind::Talisman) }
}

fn disc(x: f64, y: f64, diameter: f64) -> Form {
    Form::Disc { centre: (x, y).into(), diameter }
}

fn formulate(wizard: Id, spell: RuleId, tier: u8, form: Form) -> Answer {
    Answer::Cast(Cast { wizard, spell, tier, aspect: 0, aim: Aim::Template(form), points: 0 })
}

fn advance(unit: Id, inches: f64) -> Answer {
    order(unit, &[Leg::Advance(inches)])
}

#[track_caller]
fn assert_near(found: Vector, spot: (f64, f64)) {
    assert!(found.distance(spot.into()) < 0.06, "{found} is not at {spot:?}");
}

impl Game {
    /// Gives the usual answers until this kind of question is open.
    #[track_caller]
    fn pass_to(&mut self, wanted: impl Fn(&Ask) -> bool) {
        while !self.prompt().is_some_and(|prompt| wanted(&prompt.ask)) {
            self.pass();
        }
    }

    /// Casts an Assailment when its wizard's turn to strike comes.
    #[track_caller]
    fn assail(&mut self, cast: Answer) {
        self.pass_to(|ask| matches!(ask, Ask::Assail { .. }));
        self.answer(cast);
    }

    /// Channels in the next Winds phase that allows it.
    #[track_caller]
    fn channel(&mut self, wizard: Id, amount: u8) {
        self.pass_to(|ask| matches!(ask, Ask::Channel { wizards } if wizards.contains(&wizard)));
        self.answer(Answer::Channel { wizard, amount });
    }

    fn forms(&self) -> Vec<Form> {
        self.table().templates.iter().map(|template| template.form.clone()).collect()
    }

    /// The newest lasting effect.
    #[track_caller]
    fn effect(&self) -> Id {
        self.table().lastings.last().expect("nothing lasts").id
    }

    fn is_under(&self, unit: Id, spell: RuleId) -> bool {
        self.table().effects_on(self.unit(unit)).any(|effect| effect.source.rule == spell)
    }

    /// The first hits rolled for: how many, what they wounded on, and what saved them.
    fn first_hits(&self) -> Option<(usize, u8, Option<u8>)> {
        let save = self.needs(ArmourSave).first().map(|&(_, needs)| needs);
        self.needs(ToWound).first().map(|&(hits, needs)| (hits, needs, save))
    }

    /// Whether the log explains something by this rule.
    fn was_told(&self, rule: RuleId) -> bool {
        self.events.iter().any(|it| it.rule == rule && matches!(it.what, What::Told { .. }))
    }
}
