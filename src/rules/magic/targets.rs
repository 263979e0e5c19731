//! What a spell may be aimed at (WIND-TARGET).

use super::{check_spell, counterspell::check_counter, most_points, repertoire};
use crate::{
    content::{
        AttackKind, Change, ChangeKind, Range, Requirement, RuleId, Special, Spell, SpellKind, Tier,
    },
    geometry::Shape,
    rules::{
        Aim, Attack, Cast, Clash, Deed, Formula, Id, Legal, Subject, Table, Unit, ensure,
        magic::{Occasion, effects::Reach, formulation},
        refusal, rule,
    },
};

/// A spell in one wizard's hands.
#[derive(Clone, Copy)]
pub(super) struct Aiming<'a> {
    pub table: &'a Table<'a>,
    pub wizard: &'a Unit,
    pub spell: &'a Spell,
    pub tier: &'a Tier,
    /// Every unit counts as both friend and enemy.
    pub wild: bool,
}

impl<'a> Aiming<'a> {
    pub fn new(table: &'a Table<'a>, wizard: Id, formula: &Formula) -> Option<Self> {
        let spell = table.scenario.spell(&formula.spell)?;
        let (wizard, tier) = (table.presence(wizard)?, spell.tier(formula.tier)?);
        Some(Self { table, wizard, spell, tier, wild: false })
    }

    pub fn wildly(self) -> Self {
        Self { wild: true, ..self }
    }

    pub fn range(self) -> f64 {
        let by = |it: &Change| if let Change::SpellRange(by) = it { Some(*by) } else { None };
        let attack = Attack { spell: Some(self.spell.kind), ..Attack::new(AttackKind::Spell) };
        let clash = Clash::attack(self.wizard, self.wizard, attack);
        let further = self.table.during(&clash).total(self.wizard, ChangeKind::SpellRange, by);
        (Reach::of(self.spell, self.tier).range + f64::from(further)).max(1.0)
    }

    /// Whether it is aimed at a unit that its caster picks.
    pub fn takes_a_unit(self) -> bool {
        let picks = !self.tier.is_targetless() && self.spell.kind != SpellKind::Counterspell;
        picks && self.tier.template().is_none()
    }

    /// Its legal aims. Templates are sampled.
    pub fn aims(self, occasion: Occasion<'a>) -> impl Iterator<Item = Aim> + use<'a> {
        let aims: Vec<_> = match (occasion.threat(), self.tier.template()) {
            (Some(threat), _) => vec![Aim::Unit(threat.wizard)],
            (_, Some(form)) => {
                let places = formulation::sample_places(self.wizard, form, self.range());
                places.into_iter().map(Aim::Template).collect()
            }
            _ if self.tier.is_targetless() => vec![Aim::Unit(self.wizard.id)],
            _ => self.table.bodies().map(|unit| Aim::Unit(unit.id)).collect(),
        };
        aims.into_iter().filter(move |aim| self.check(aim, occasion).is_ok())
    }

    pub fn check(self, aim: &Aim, occasion: Occasion) -> Legal {
        match (occasion.threat(), aim, self.tier.template()) {
            (Some(threat), ..) => {
                let aimed = aim.unit() == Some(threat.wizard);
                ensure(aimed, rule::WIND_COUNTER, "It is aimed at the enemy wizard")?;
                check_counter(self, threat)
            }
            (_, Aim::Template(form), Some(allowed)) => {
                let near =
                    self.wizard.footprint().within(self.range(), &Shape::disc(form.centre(), 0.0));
                ensure(near, rule::WIND_FORMULATION, "Its centre is out of range")?;
                formulation::check_place(self.table, form, allowed)
            }
            (_, &Aim::Unit(id), None) if self.tier.is_targetless() => {
                ensure(id == self.wizard.id, rule::WIND_TARGET, "The spell targets its own wizard")
            }
            (_, &Aim::Unit(id), None) => self.check_target(self.table.named(id)?),
            _ => Err(refusal(rule::WIND_TARGET, "The spell takes another kind of target")),
        }
    }

    pub fn check_target(self, target: &Unit) -> Legal {
        let Self { table, wizard, spell, tier, wild } = self;
        ensure(
            target.company.host.is_none(),
            rule::WIND_TARGET,
            "Aim at the unit, not a character in it",
        )?;
        let (body, hostile) = (table.body(wizard), target.is_enemy_of(wizard));
        if matches!(spell.kind, SpellKind::Enchantment | SpellKind::Conveyance) {
            ensure(wild || !hostile, rule::WIND_TARGET, "It targets a friendly unit")?;
        } else {
            let own = target.id == body.id;
            let fair_game = hostile || (wild && (!own || spell.kind == SpellKind::Hex));
            ensure(fair_game, rule::WIND_TARGET, "It targets an enemy unit")?;
        }
        if !tier.needs.contains(&Requirement::Character) {
            self.check_suited(target)?;
        }
        if tier.range == Range::Combat {
            let fought = body.engagement.contacts.iter().any(|contact| contact.enemy == target.id);
            ensure(fought, rule::WIND_ASSAILMENT, "The wizard is not fighting that unit")?;
            let fair = match table.status.rival(wizard.id).and_then(|id| table.any_unit(id)) {
                Some(rival) => rival.is_on_table() && table.body(rival).id == target.id,
                None => !target.is_lone() || table.status.rival(target.id).is_none(),
            };
            return ensure(fair, rule::CHALLENGE_FIGHT, "Duellists strike only each other");
        }
        let tray = target.footprint();
        let needs = |need| tier.needs.contains(&need);
        let is_waived = wizard.deeds.phase.waived;
        let free = !target.is_engaged()
            || needs(Requirement::EngagedOrNot)
            || needs(Requirement::IntoCombat);
        ensure(free || is_waived, rule::WIND_TARGET, "The target is in combat")?;
        let near = wizard.footprint().within(self.range(), &tray);
        ensure(near || is_waived, rule::WIND_TARGET, "The target is out of range")?;
        let in_arc = body.id == target.id || table.faces(wizard, &tray);
        ensure(in_arc, rule::WIND_TARGET, "The target is outside the vision arc")?;
        for need in &tier.needs {
            let (met, reason) = match need {
                Requirement::HasMoved => (target.deeds.phase.moved, "The target has not moved yet"),
                Requirement::HasNotMoved => (!target.deeds.phase.moved, "The target has moved"),
                Requirement::NotFleeing => (!target.conditions.fleeing, "The target is fleeing"),
                Requirement::Character => (
                    !self.characters(target).is_empty(),
                    "It has no character whom the spell suits",
                ),
                Requirement::EngagedOrNot | Requirement::IntoCombat | Requirement::InSight => {
                    continue;
                }
            };
            ensure(met, spell.id.clone(), reason)?;
        }
        if spell.kind == SpellKind::Conveyance {
            check_unconveyed(table, spell, target)?;
        }
        if spell.kind == SpellKind::MagicMissile || needs(Requirement::InSight) {
            table.check_sees(wizard, target)?;
        }
        let can_hide = hostile && !wild && !needs(Requirement::Character);
        if can_hide { table.check_exposed(wizard, target) } else { Ok(()) }
    }

    fn check_suited(self, target: &Unit) -> Legal {
        let subject = Subject::facing(target, Some(self.wizard));
        match self.tier.who.iter().find(|it| !self.table.holds(it, subject)) {
            Some(unmet) => {
                Err(refusal(self.spell.id.clone(), format!("It is cast only if {}", unmet.words())))
            }
            None => Ok(()),
        }
    }

    /// Those of a unit that a spell for a character could fall on (WIND-CHARACTER).
    pub fn characters(self, target: &Unit) -> Vec<Id> {
        let is_near = |it: &Unit| {
            self.tier.range == Range::Combat
                || self.wizard.footprint().within(self.range(), &it.footprint())
        };
        let characters = self.table.party(target).filter(|it| it.profile.character && is_near(it));
        characters.filter(|it| self.check_suited(it).is_ok()).map(|it| it.id).collect()
    }
}

fn check_unconveyed(table: &Table, spell: &Spell, target: &Unit) -> Legal {
    if !table.magic().keeps_to_the_book() {
        let reason = "The target has had a conveyance this turn";
        return ensure(!target.deeds.has(Deed::Conveyed), rule::WIND_CONVEYANCE, reason);
    }
    let mut conveyed = table.wizards.iter().flat_map(|wizard| &wizard.efforts.conveyed);
    let repeats = conveyed.any(|(by, unit)| *by == spell.id && *unit == target.id);
    ensure(!repeats, RuleId::new("MAGIC-CONVEYANCE"), "That spell has moved the target this turn")
}

pub fn check(table: &Table, cast: &Cast, occasion: Occasion) -> Legal {
    let (spell, tier) = check_spell(table, cast.wizard, &cast.spell, cast.tier, occasion)?;
    let known = usize::from(cast.aspect) < spell.aspects.len().max(1);
    ensure(known, spell.id.clone(), "The spell has no such form")?;
    if cast.points > most_points(table, cast, occasion) {
        let held =
            table.wizard(cast.wizard).map_or(0, |it| it.points_for(spell.winds(cast.aspect)));
        return Err(match occasion {
            _ if cast.points > held => {
                refusal(rule::WIND_DECLARE, "The wizard has too few points for this spell")
            }
            Occasion::Counter(threat) if threat.in_play.is_none() => {
                refusal(rule::WIND_COUNTER, "Points help only against a spell in play")
            }
            _ => refusal(rule::WIND_BOUND, "Points add nothing to an item's Power Level"),
        });
    }
    let wizard = table.named(cast.wizard)?;
    Aiming { table, wizard, spell, tier, wild: false }.check(&cast.aim, occasion)?;
    table.magic().check_aim(table, cast)
}

/// A wizard's legal casts, with no points spent. Templates are sampled.
pub fn casts<'a>(table: &'a Table, id: Id, occasion: Occasion<'a>) -> impl Iterator<Item = Cast> {
    let timely =
        move |spell: &&Spell| Occasion::of(spell.kind, occasion.threat()) == Some(occasion);
    let formulae = repertoire(table, id).into_iter().filter(timely).flat_map(move |spell| {
        let tiers =
            (1..=3).filter(move |&tier| check_spell(table, id, &spell.id, tier, occasion).is_ok());
        tiers.flat_map(move |tier| {
            let aspects = 0..spell.aspects.len().max(1) as u8;
            aspects.map(move |aspect| Formula { spell: spell.id.clone(), tier, aspect })
        })
    });
    formulae.flat_map(move |formula| {
        let aims = Aiming::new(table, id, &formula).map(|aiming| aiming.aims(occasion));
        let casts = aims.into_iter().flatten().map(move |aim| formula.cast(id, aim));
        casts.filter(move |cast| table.magic().check_aim(table, cast).is_ok())
    })
}

/// The best Magic Resistance in a unit.
pub(super) fn resistance(table: &Table, unit: &Unit) -> u8 {
    let specials = table.lenders(unit).flat_map(|member| table.specials(member));
    let values = specials.map(|special| match special {
        Special::MagicResistance(by) => by,
        _ => 0,
    });
    values.max().unwrap_or(0)
}
