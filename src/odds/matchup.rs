//! One unit against another, front to front on an empty table.

use super::{Spread, exchange, losses::Losses};
use crate::{
    content::{Force, Harm, Muster, Scenario, Side, SubPhase, Terms},
    geometry::{Face, Facing, Pose},
    rules::{
        Clock, Contact, Deed, Event, Id, Impetus, Legal, Table, Tableau, Unit, What, Whereabouts,
        combat::{self, Weight},
        movement::check_company,
        rule,
        shooting::{self, Fire},
    },
};

/// Far enough for every bonus of a charge.
const CHARGE: u8 = 6;

/// What the attacker does.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Action {
    Shoot { inches: f64, moved: bool, fire: Fire },
    Fight { charging: bool },
}

/// A unit, and the character who has joined it.
#[derive(Clone, Debug, PartialEq)]
pub struct Party {
    pub unit: Muster,
    pub leader: Option<Muster>,
}

impl From<Muster> for Party {
    fn from(unit: Muster) -> Self {
        Self { unit, leader: None }
    }
}

impl Party {
    fn force(&self) -> Force {
        let units = std::iter::once(&self.unit).chain(&self.leader).cloned().collect();
        Force { units, ..Force::default() }
    }
}

/// What an attack comes to.
#[derive(Clone, Debug, PartialEq)]
pub struct Toll {
    /// Each batch of attacks in words, as it is before any loss or Fear.
    pub attacks: Vec<String>,
    /// The wounds that the defender's troopers lose.
    pub wounds: Spread,
}

/// In a fight, everybody strikes at the enemy's troopers with their usual weapon. Characters have
/// no part in shooting.
pub fn matchup(attacker: &Party, defender: &Party, action: Action) -> Legal<Toll> {
    let [red, blue] = [attacker, defender].map(|party| match action {
        Action::Fight { .. } => party.force(),
        Action::Shoot { .. } => Party::from(party.unit.clone()).force(),
    });
    let units = [Id(0), Id(red.units.len() as u16)];
    let terms = Terms { table: (240.0, 240.0), ..Terms::default() };
    let scenario = Scenario { red, blue, terms, ..Scenario::default() };
    let tableau = stage(&scenario, units, action)?;
    let table = &tableau.table(&scenario);
    let (attacker, defender) = (table.named(units[0])?, table.named(units[1])?);
    match action {
        Action::Shoot { fire, .. } => shoot(table, attacker, defender, fire),
        Action::Fight { .. } => Ok(Toll {
            attacks: attacks(table, attacker),
            wounds: exchange::wounds(&scenario, &tableau, units),
        }),
    }
}

fn stage(scenario: &Scenario, [attacker, defender]: [Id; 2], action: Action) -> Legal<Tableau> {
    let mut tableau = Tableau::muster(scenario);
    let fights = matches!(action, Action::Fight { .. });
    let sub_phase = if fights { SubPhase::Combat } else { SubPhase::Shooting };
    tableau.status.clock = Clock { turn: 1, round: 1, side: Side::Red, sub_phase };
    for unit in tableau.units.values_mut() {
        unit.placement.whereabouts = Whereabouts::OnTable;
        unit.placement.pose.facing = if unit.id < defender { Facing::NORTH } else { Facing::SOUTH };
    }
    let leaders = tableau.table(scenario).ids(|it| it.id != attacker && it.id != defender);
    for character in leaders {
        let (table, host) = (tableau.table(scenario), Id(character.0 - 1));
        check_company(&table, table.named(character)?, table.named(host)?)?;
        tableau.show(&Event::new(rule::CHAR_JOIN, What::Joined { character, host }));
    }
    for unit in tableau.units.values_mut().filter(|it| it.company.host.is_none()) {
        let (attacks, enemy) =
            if unit.id == attacker { (true, defender) } else { (false, attacker) };
        match action {
            Action::Shoot { inches, .. } if !attacks => {
                unit.placement.pose = Pose::new((0.0, inches), Facing::SOUTH);
            }
            Action::Shoot { moved: true, .. } => unit.deeds.mark(Deed::Moved),
            Action::Shoot { .. } => {}
            Action::Fight { charging } => {
                let face = Face::Front;
                *unit = unit.ranked_up();
                unit.engagement.contacts = vec![Contact { enemy, face }];
                let impetus = Impetus { target: enemy, face, inches: CHARGE, disordered: false };
                unit.deeds.charged = (attacks && charging).then_some(impetus);
            }
        }
    }
    take_up_arms(scenario, &mut tableau);
    Ok(tableau)
}

/// Gives everybody their usual weapon.
pub(super) fn take_up_arms(scenario: &Scenario, tableau: &mut Tableau) {
    let table = tableau.table(scenario);
    let usual = |unit: &Unit| combat::weapons(&table, unit).first().copied().unwrap_or_default();
    let weapons: Vec<_> = table.units.iter().map(usual).collect();
    for (unit, weapon) in tableau.units.values_mut().zip(weapons) {
        unit.deeds.round.weapon = weapon;
    }
}

fn force(harm: &Harm) -> String {
    let piercing = (harm.ap != 0).then(|| format!("AP {}", harm.ap));
    let parts = [format!("Strength {}", harm.strength)].into_iter().chain(piercing);
    parts.chain(harm.rules.iter().map(ToString::to_string)).collect::<Vec<_>>().join(", ")
}

fn shoot(table: &Table, attacker: &Unit, defender: &Unit, fire: Fire) -> Legal<Toll> {
    let volley = shooting::volley(table, attacker, defender, fire)?;
    let bursts = volley.bursts.map(|dice| format!(" × ({dice})")).unwrap_or_default();
    let bursts =
        if volley.faltering.is_some() { " × (two artillery dice)".into() } else { bursts };
    let weapon = volley.weapon_of(attacker).map_or("", |weapon| &weapon.name);
    let attacks = volley.groups.iter().map(|shots| {
        let force = force(&volley.harm);
        format!("{weapon}: {}{bursts}, hitting on {}+. {force}", shots.count, shots.needs)
    });
    let wounds = Losses::new(table, attacker, defender, false).volley(&volley);
    Ok(Toll { attacks: attacks.collect(), wounds })
}

fn attacks(table: &Table, attacker: &Unit) -> Vec<String> {
    let crushes = |weight, name| {
        let crushes = combat::crushes(table, attacker, weight).into_iter();
        crushes.map(move |it| format!("{name}: {} × ({}). {}", it.models, it.dice, force(&it.harm)))
    };
    let mut blows = combat::blows(table, attacker);
    blows.sort_by_key(|blow| std::cmp::Reverse(blow.initiative));
    let blows = blows.into_iter().map(|blow| {
        let (needs, force) = (blow.needs(), force(&blow.harm));
        let again = if blow.sway.rerolls.is_empty() { "" } else { " with re-rolls" };
        let each = blow.each.map(|dice| format!(" × ({dice})")).unwrap_or_default();
        format!("{}: {}{each}, hitting on {needs}+{again}. {force}", blow.by, blow.attacks)
    });
    let (impacts, stomps) =
        (crushes(Weight::Impact, "Impact Hits"), crushes(Weight::Stomp, "Stomp Attacks"));
    impacts.chain(blows).chain(stomps).collect()
}
