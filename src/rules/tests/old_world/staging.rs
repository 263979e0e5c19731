//! Arranges a table at random, leaning towards what some conditions ask for.

use std::sync::Arc;

use rand::rngs::ChaCha8Rng;
use rand::{
    RngExt, SeedableRng,
    seq::{IndexedRandom, IteratorRandom},
};
use strum::IntoEnumIterator;

use crate::{
    content::{Alarm, Condition as Asks, Harm, Item, ItemKind, Part, SubPhase, Until, Wind},
    rules::{
        Bearers, Efforts, Guest, Impetus, Lasting, Pieces, Source, Tableau, Unit, Wizard,
        tests::prelude::*,
    },
};

pub const BEARER: Id = Id(0);
const HOST: Id = Id(1);
const FRIEND: Id = Id(2);
const ENEMY: Id = Id(3);
const RIVAL: Id = Id(4);
pub const CAST: [Id; 5] = [BEARER, HOST, FRIEND, ENEMY, RIVAL];

/// A character, a unit that it may join, a friend, and an enemy with a character, all close together.
pub fn company() -> Game {
    let troops = [
        hero().red(-3.0, 0.0),
        infantry(5).red(0.0, 0.0),
        infantry(5).red(0.0, -1.2),
        infantry(5).blue(-1.0, 0.0),
        hero().joining(3),
    ];
    Arena::at(Shooting).field(troops).0
}

pub struct Stage {
    pub tableau: Tableau,
    pub attack: Option<Attack>,
    pub harm: Harm,
    pub alarm: Option<Alarm>,
    pub dice: ChaCha8Rng,
}

impl Stage {
    pub fn new(tableau: &Tableau, asked: &[&Asks], seed: u64) -> Self {
        let (harm, dice) =
            (Harm { strength: 3, ..Harm::default() }, ChaCha8Rng::seed_from_u64(seed));
        let attack = Some(Attack::new(AttackKind::Blow));
        let mut stage = Self { tableau: tableau.clone(), attack, harm, alarm: None, dice };
        stage.tableau.status.clock.sub_phase = Rally;
        stage.sometimes(BEARER, &Asks::Joined, 0.3);
        // Some lists of conditions need most of them met, and others only one of several.
        let often = *[0.15, 0.5, 0.85].choose(&mut stage.dice).unwrap();
        for condition in asked {
            let cast = if is_of_one_unit(condition) { &CAST[..] } else { &CAST[..1] };
            cast.iter().for_each(|&id| stage.sometimes(id, condition, often));
        }
        stage
    }

    fn sometimes(&mut self, id: Id, condition: &Asks, chance: f64) {
        if self.dice.random_bool(chance) {
            self.meet(id, condition);
        }
    }

    fn unit(&mut self, id: Id) -> &mut Unit {
        self.tableau.units.get_mut(&id).unwrap()
    }

    fn meet(&mut self, id: Id, condition: &Asks) {
        let other =
            if id >= ENEMY { *[BEARER, HOST].choose(&mut self.dice).unwrap() } else { ENEMY };
        let clock = &mut self.tableau.status.clock;
        let attack = self.attack.get_or_insert_default();
        match *condition {
            Asks::Attack(kind) => *attack = Attack { part: attack.part, ..Attack::new(kind) },
            Asks::Spell(kind) => {
                *attack = Attack { spell: Some(kind), ..Attack::new(AttackKind::Spell) }
            }
            Asks::Template => attack.template = true,
            Asks::Part(part) => (attack.part, attack.at_champion) = (part, part == Part::Champion),
            Asks::With(rule) => self.harm.rules.push(rule),
            Asks::Strength(least) => self.harm.strength = least,
            Asks::Alarm(_) => self.alarm = Alarm::iter().choose(&mut self.dice),
            Asks::OwnTurn => clock.side = Blue,
            Asks::Phase(phase) => {
                clock.sub_phase = SubPhase::iter().find(|it| it.phase() == phase).unwrap()
            }
            Asks::Round(round) => clock.round = round,
            Asks::InChallenge => self.tableau.status.duels.push([id, other]),
            Asks::Fallen(_) => {
                self.unit(FRIEND).placement.whereabouts = Whereabouts::Gone(Fate::Slain)
            }
            Asks::Waiting(_) => self.unit(FRIEND).placement.whereabouts = Whereabouts::InAmbush,
            Asks::Joined if self.tableau.units[&BEARER].company.host.is_none() => {
                let guest = Guest::of(self.unit(BEARER));
                self.unit(BEARER).company.host = Some(HOST);
                self.unit(HOST).company.guests.push(guest);
            }
            Asks::Wizard | Asks::Level(_) => {
                let level = if let Asks::Level(level) = *condition { level } else { 1 };
                let (lore, efforts) = (String::new(), Efforts::default());
                let wizard = Wizard {
                    id,
                    level,
                    lore,
                    spells: vec![],
                    points: 0,
                    wells: vec![],
                    efforts,
                    compulsion: None,
                };
                self.tableau.wizards.insert(id, wizard);
            }
            Asks::Under(ref name) => {
                let (name, text, rule) = (name.clone(), String::new(), rule::ABILITY_USE);
                let source = Source {
                    rule,
                    name,
                    text,
                    wizard: BEARER,
                    side: Red,
                    wind: Wind::Chaos,
                    casting: None,
                };
                let (on, until) = (Bearers::Units(vec![id]), Until::EndOfGame);
                let id = Id(self.tableau.status.next_id);
                let effect = Box::new(Lasting {
                    id,
                    source,
                    on,
                    changes: vec![],
                    until,
                    since: 0,
                    parent: None,
                });
                self.tableau.apply(&What::EffectBegan { effect, template: None });
            }
            Asks::In(kind) | Asks::By(kind, _) => {
                let terrain =
                    crate::content::Terrain { kind, size: (20.0, 20.0), ..Default::default() };
                self.tableau.features.insert(Id(90), crate::rules::Feature { id: Id(90), terrain });
            }
            Asks::Firing(weapon) => {
                *attack = Attack { weapon: Some(0), ..Attack::new(AttackKind::Shot) };
                Arc::make_mut(&mut self.unit(id).profile).missile = Some(weapon);
            }
            Asks::Using(ref name) => {
                let kind = attack.kind.filter(|it| *it == AttackKind::Shot);
                let range = if kind.is_some() { 24.0 } else { 0.0 };
                attack.weapon = Some(0);
                let weapon =
                    crate::content::Weapon { name: name.clone(), range, ..Default::default() };
                Arc::make_mut(&mut self.unit(id).profile).arms.insert(0, weapon);
            }
            _ => {
                let short = self.dice.random_bool(0.3);
                shape(self.unit(id), condition, other, short)
            }
        }
    }
}

fn is_of_one_unit(condition: &Asks) -> bool {
    use Asks::*;
    let is_of_the_attack =
        matches!(condition, Attack(_) | Spell(_) | Template | Part(_) | With(_) | Strength(_));
    !(is_of_the_attack
        || matches!(
            condition,
            Alarm(_) | OwnTurn | Phase(_) | Round(_) | Fallen(_) | Waiting(_) | Joined
        ))
}

/// Meets a condition, or falls just `short` of its number. Those that are not listed hold on the
/// bare table, or come of those that are.
fn shape(unit: &mut Unit, condition: &Asks, other: Id, short: bool) {
    let profile = Arc::make_mut(&mut unit.identity.profile);
    let rush = Impetus { target: other, face: Face::Front, inches: 12, disordered: false };
    match *condition {
        Asks::Kin(kin) => profile.kin = kin,
        Asks::Called(ref name) => profile.keywords.push(name.clone()),
        Asks::Is(category) => {
            profile.troop = TroopType::iter().find(|it| it.category() == category).unwrap()
        }
        Asks::Troop(troop) => profile.troop = troop,
        Asks::Character => profile.character ^= true,
        Asks::Mounted => profile.mount = Some(stat_line("Steed", [8; 9])),
        Asks::Has(rule) => profile.rules.push(rule),
        Asks::Flying => profile.rules.push(Special::Fly(20)),
        Asks::Wears(armour) => profile.armour = armour,
        Asks::Shooter => profile.missile = Some(Longbow),
        Asks::UsingShield if short => unit.deeds.round.weapon = MeleeWeapon::GreatWeapon,
        Asks::Shield | Asks::UsingShield => profile.shield = true,
        Asks::AtLeast(stat, least) => profile.stats[stat] = least - u8::from(short),
        Asks::WoundsLeft(least) => profile.stats[Stat::W] = least - u8::from(short),
        Asks::MagicWeapon if !profile.items.is_empty() && short => unit.deeds.charged = Some(rush),
        Asks::MagicItem | Asks::MagicWeapon => {
            let (name, kind) = ("Blade".to_owned(), ItemKind::Weapon(Default::default()));
            profile.items.push(Item {
                name,
                kind,
                points: 0,
                text: String::new(),
                changes: vec![],
            });
        }
        Asks::General => unit.general = true,
        Asks::BattleStandard => unit.battle_standard = true,
        Asks::Officer(officer) => unit.formation.command.push(officer),
        Asks::Handled => {
            profile.handlers = Some(crate::content::Crew { models: 1, ..Default::default() })
        }
        Asks::Blessed => unit.conditions.blessed = true,
        Asks::Hurt => unit.wounds.hurt = 1,
        Asks::Models(least) | Asks::UnitStrength(least) => {
            unit.formation.models = least - u16::from(short)
        }
        Asks::Ranks(least) => {
            profile.rules.push(Special::Horde);
            (unit.formation.models, unit.formation.files) = (5 * (u16::from(least) + 1), 5);
        }
        Asks::Outnumbers => {
            (unit.formation.models, unit.formation.files) = (50, 10);
        }
        Asks::Formation(kind) => unit.formation.kind = kind,
        Asks::Fleeing => unit.conditions.fleeing = true,
        Asks::InCombat => unit.engagement.contacts.clear(),
        Asks::Overwhelmed => unit.formation.models = 1,
        Asks::Moved => unit.deeds.mark(Deed::Moved),
        Asks::Marched => unit.conditions.marched = true,
        Asks::FollowedUp => unit.deeds.mark(Deed::FollowedUpLastTurn),
        Asks::FirstRound => unit.deeds.mark(Deed::FoughtLastTurn),
        Asks::Charged | Asks::ChargedFor(_) | Asks::ChargedFoe | Asks::WasCharged => {
            unit.deeds.charged = Some(rush)
        }
        Asks::FoeTo(face) => unit.engagement.contacts = vec![Contact { enemy: other, face }],
        Asks::Wielding(weapon) => unit.deeds.round.weapon = weapon,
        Asks::FoeWithin(_) | Asks::Nearest | Asks::Near(..) if unit.id != BEARER => {
            let pose = unit.placement.pose;
            unit.placement.pose = pose.advanced(-20.0);
        }
        _ => {}
    }
}
