//! Whether a condition holds, and whom a scope reaches (ABILITY-IF, ABILITY-TO).

use super::Table;
use crate::{
    content::{AttackKind, Condition, Part, Radius, Scope, Side, TroopType},
    geometry::TOLERANCE,
    rules::{Deed, Id, Unit, Whereabouts},
};

/// Of whom a condition is asked.
#[derive(Clone, Copy)]
pub struct Subject<'a> {
    pub unit: &'a Unit,
    pub part: Part,
    pub foe: Option<&'a Unit>,
}

impl<'a> Subject<'a> {
    pub fn facing(unit: &'a Unit, foe: Option<&'a Unit>) -> Self {
        Self { unit, part: Part::Rider, foe }
    }
}

impl<'a> Table<'a> {
    /// A unit in its role in the clash, if there is one.
    pub fn subject<'u>(&self, unit: &'u Unit) -> Subject<'u>
    where
        'a: 'u,
    {
        Subject { unit, part: self.part_of(unit), foe: self.foe_of(unit) }
    }

    pub fn holds(&self, condition: &Condition, of: Subject) -> bool {
        self.judge(condition, of) == Some(true)
    }

    pub fn all_hold(&self, conditions: &[Condition], of: Subject) -> bool {
        conditions.iter().all(|condition| self.holds(condition, of))
    }

    /// Nothing if it asks of a foe or an attack, and there is none. Nor does its opposite hold.
    pub(super) fn judge(&self, condition: &Condition, of: Subject) -> Option<bool> {
        let (table, Subject { unit, part, foe }) = (&self.plainly(), of);
        let (profile, body, clock) = (&unit.profile, table.body(unit), table.status.clock);
        let attack = || table.lens.clash?.attack;
        let harm = || table.lens.clash?.harm;
        let enemy = || foe.map(|foe| table.body(foe));
        Some(match condition {
            Condition::Not(inner) => !table.judge(inner, of)?,
            Condition::Any(any) => return table.settle(any, of, true),
            Condition::All(all) => return table.settle(all, of, false),
            Condition::Foe(inner) => {
                table.judge(inner, Subject { foe: Some(unit), ..table.subject(foe?) })?
            }
            Condition::Unit(inner) => table.judge(inner, Subject { unit: body, ..of })?,
            Condition::Most(inner) => {
                let vote = |unit: &Unit| {
                    let holds = table.holds(inner, Subject { unit, ..of });
                    i32::from(unit.formation.models) * if holds { 1 } else { -1 }
                };
                table.party(body).map(vote).sum::<i32>() > 0
            }
            Condition::Near(scope, inner) => table.units.iter().any(|other| {
                other.id != unit.id
                    && other.is_on_table()
                    && table.holds(inner, Subject::facing(other, Some(unit)))
                    && table.reaches(unit, *scope, other)
            }),
            Condition::Fallen(inner) => table.units.iter().any(|other| {
                other.is_gone()
                    && other.side == unit.side
                    && other.image_of.is_none()
                    && table.holds(inner, Subject::facing(other, Some(unit)))
            }),
            Condition::Waiting(inner) => !table.ambushers(unit.side, inner).is_empty(),
            Condition::Shooter => {
                profile.missiles().chain(profile.crew_missiles()).next().is_some()
            }
            Condition::UsingShield => {
                table.worn(unit).1 && !table.needs_both_hands(unit, unit.deeds.round.weapon)
            }
            Condition::By(kind, inches) => {
                unit.is_on_table()
                    && table.shapes_of(*kind).iter().any(|it| it.within(*inches, &body.footprint()))
            }
            Condition::Level(least) => table.level(unit.id) >= (*least).max(1),
            Condition::Officer(officer) => {
                body.has_officer(*officer) && body.formation.command.contains(officer)
            }
            Condition::MagicItem => !profile.items.is_empty(),
            Condition::AtLeast(stat, least) => table.stat(unit, *stat) >= *least,
            Condition::WoundsLeft(least) => table.wounds_left(unit) >= (*least).into(),
            Condition::Models(least) => body.formation.models >= *least,
            Condition::Under(name) => table.effects_on(unit).any(|it| it.source.is_called(name)),
            Condition::Blessed => unit.conditions.blessed,
            Condition::Flying => table.flies(body),
            Condition::Overwhelmed => table.is_overwhelmed(body),
            Condition::Sees => {
                let foe = foe?;
                unit.is_on_table() && foe.is_on_table() && table.check_sees(unit, foe).is_ok()
            }
            Condition::Nearest => table.is_nearest_to(foe?, body),
            Condition::Alarm(alarm) => table.lens.alarm? == *alarm,
            Condition::Using(name) => table.attacking_with(unit)?.name.eq_ignore_ascii_case(name),

            Condition::Kin(kin) => profile.kin.is(*kin),
            Condition::Called(name) => profile.is_called(name),
            Condition::Is(category) => profile.troop.category() == *category,
            Condition::Troop(troop) => profile.troop == *troop,
            Condition::Handled => body.handlers() > 0,
            Condition::Character => profile.character,
            Condition::Wizard => table.wizard(unit.id).is_some_and(|it| it.level > 0),
            Condition::General => unit.general,
            Condition::BattleStandard => unit.battle_standard,
            Condition::Mounted => profile.mount.is_some(),
            Condition::Has(rule) => table.specials(unit).any(|held| held.is_like(*rule)),
            Condition::Wears(armour) => table.worn(unit).0 == *armour,
            Condition::Shield => table.worn(unit).1,
            Condition::Part(wanted) => part.is(*wanted),

            Condition::Hurt => unit.wounds.hurt > 0 || unit.formation.models < unit.mustered,
            Condition::UnitStrength(least) => table.strength(body) >= *least,
            Condition::Ranks(least) => table.rank_bonus(body) >= (*least).into(),
            Condition::Formation(kind) => body.formation.kind == *kind,
            Condition::Joined => !body.company.guests.is_empty(),
            Condition::Fleeing => body.conditions.fleeing,
            Condition::InCombat => body.is_engaged(),
            Condition::InChallenge => {
                table.status.rival(unit.id).is_some()
                    && (profile.character || part == Part::Champion)
            }
            Condition::Moved => body.deeds.has(Deed::Moved),
            Condition::Marched => body.conditions.marched,
            Condition::Charged => body.deeds.charged.is_some(),
            Condition::ChargedFor(least) => {
                body.deeds.charged.is_some_and(|it| it.inches >= *least)
            }
            Condition::ChargedFoe => body.deeds.charged_into(enemy()?.id),
            Condition::WasCharged => table.units.iter().any(|it| it.deeds.charged_into(body.id)),
            Condition::FollowedUp => body.deeds.has(Deed::FollowedUpLastTurn),
            Condition::FirstRound => {
                let enemy = enemy().or_else(|| table.unit(body.foe()?));
                enemy.is_some_and(|enemy| is_first_round(body, enemy))
            }
            Condition::Outnumbers => table.strength(body) > table.strength(enemy()?),
            Condition::FoeTo(face) => {
                let enemy = enemy()?;
                let contact = body.engagement.contacts.iter().find(|it| it.enemy == enemy.id);
                let side =
                    contact.map_or_else(|| body.footprint().arc_of(enemy.centre()), |it| it.face);
                side == *face || (side.is_flank() && face.is_flank())
            }
            Condition::FoeWithin(inches) => unit.footprint().within(*inches, &foe?.footprint()),
            Condition::In(kind) => {
                unit.is_on_table()
                    && table.shapes_of(*kind).iter().any(|it| it.overlaps(&body.footprint()))
            }

            Condition::Attack(kind) => attack()?.kind == Some(*kind),
            Condition::Spell(kind) => attack()?.spell == Some(*kind),
            Condition::Template => attack()?.template,
            Condition::With(rule) => harm()?.rules.iter().any(|held| held.is_like(*rule)),
            Condition::Strength(least) => harm()?.strength >= *least,
            Condition::Wielding(weapon) => {
                let held = table.attacking_with(unit);
                let held = held.unwrap_or_else(|| profile.wielded(part, unit.deeds.round.weapon));
                attack()?.kind == Some(AttackKind::Blow)
                    && std::ptr::eq(held, weapon.profile())
                    && !table.holds(&Condition::MagicWeapon, of)
            }
            Condition::Firing(weapon) => {
                table.attack_by(unit)?;
                table.attacking_with(unit).is_some_and(|it| std::ptr::eq(it, weapon.profile()))
            }
            Condition::MagicWeapon if table.attack_by(unit).is_some() => {
                table.strikes_with_magic(unit)
            }
            Condition::MagicWeapon => {
                attack()?.kind == Some(AttackKind::Blow)
                    && part.is(Part::Rider)
                    && table.magic_weapon(unit).is_some()
            }

            Condition::Hostile => foe?.is_enemy_of(unit),
            Condition::OwnTurn => clock.side == unit.side,
            Condition::Phase(phase) => clock.sub_phase.phase() == *phase,
            Condition::Round(round) => clock.round >= *round,
            Condition::Plays(house_rule) => table.scenario.plays(*house_rule),
            Condition::Mirrored => table.presence(unit.id).is_some_and(|it| it.image_of.is_some()),
            // Only the list of effects that they stand in knows these.
            Condition::Possessed | Condition::Doubled | Condition::Spare(_) => false,
            Condition::GreaterDaemonHasCome => {
                let mut daemons = table.units.iter().filter(|unit| unit.army == Side::Neutral);
                daemons.any(|unit| unit.profile.troop == TroopType::Behemoth)
            }
        })
    }

    /// A side's units in ambush that meet a condition.
    pub fn ambushers(&self, side: Side, who: &Condition) -> Vec<Id> {
        self.ids(|it| {
            it.side == side
                && it.placement.whereabouts == Whereabouts::InAmbush
                && it.company.host.is_none()
                && self.holds(who, Subject::facing(it, None))
        })
    }

    fn is_overwhelmed(&self, unit: &Unit) -> bool {
        let fights = |one: &Unit, other: &Unit| {
            one.engagement.contacts.iter().any(|it| it.enemy == other.id)
        };
        let enemies = || self.bodies().filter(|it| fights(it, unit));
        let friends = self.bodies().filter(|it| enemies().any(|enemy| fights(it, enemy)));
        let theirs: u16 = enemies().map(|it| self.strength(it)).sum();
        theirs > 2 * friends.map(|it| self.strength(it)).sum::<u16>()
    }

    fn is_nearest_to(&self, viewer: &Unit, target: &Unit) -> bool {
        let gap = |unit: &Unit| viewer.footprint().gap(&unit.footprint());
        let mut nearer = self.enemies_of(viewer.side).filter(|it| gap(it) < gap(target));
        !nearer.any(|it| !it.is_engaged() && self.check_sees(viewer, it).is_ok())
    }

    /// One condition with the `decisive` answer decides them all.
    fn settle(&self, conditions: &[Condition], of: Subject, decisive: bool) -> Option<bool> {
        let mut verdict = Some(!decisive);
        for condition in conditions {
            match self.judge(condition, of) {
                Some(answer) if answer == decisive => return Some(decisive),
                Some(_) => {}
                None => verdict = None,
            }
        }
        verdict
    }

    /// It is measured from the bearer's own base to the unit that the other is part of.
    pub fn reaches(&self, bearer: &Unit, scope: Scope, other: &Unit) -> bool {
        let body = self.body(other);
        let radius = match scope {
            Scope::Unit => return self.body(bearer).id == body.id,
            Scope::Friends(_) if bearer.is_enemy_of(other) => return false,
            Scope::Enemies(_) if !bearer.is_enemy_of(other) => return false,
            Scope::Friends(radius) | Scope::Enemies(radius) | Scope::Everyone(radius) => radius,
        };
        let inches = match radius {
            Radius::Anywhere => return !body.is_gone(),
            _ if !body.is_on_table() => return false,
            Radius::ModelWithin(inches) => {
                return bearer.footprint().within(inches, &other.footprint());
            }
            Radius::Touching => self.fighting_gap(self.body(bearer), body) + TOLERANCE,
            Radius::Within(inches) => inches,
            Radius::CommandRange => self.plainly().command_range(bearer),
        };
        bearer.footprint().within(inches, &body.footprint())
    }
}

/// SR-HATRED.
fn is_first_round(unit: &Unit, enemy: &Unit) -> bool {
    let is_fresh = |unit: &Unit, foe: &Unit| {
        !unit.deeds.has(Deed::FoughtLastTurn)
            || (unit.deeds.charged_into(foe.id) && !unit.deeds.has(Deed::CaughtUpLastTurn))
    };
    is_fresh(unit, enemy) || is_fresh(enemy, unit)
}
