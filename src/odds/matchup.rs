//! One unit against another, front to front on an empty table.

use super::{Spread, losses::Losses};
use crate::{
    content::{Force, Harm, Muster, Scenario, Terms},
    geometry::{Face, Facing, Pose},
    rules::{
        Contact, Deed, Id, Impetus, Legal, Table, Tableau, Unit, Whereabouts,
        combat::{self, Weight},
        shooting::{self, Fire},
    },
};

const ATTACKER: Id = Id(0);
const DEFENDER: Id = Id(1);
/// Far enough for every bonus of a charge.
const CHARGE: u8 = 6;

/// What the attacker does.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Action {
    Shoot { inches: f64, moved: bool, fire: Fire },
    Fight { charging: bool },
}

/// What an attack comes to.
#[derive(Clone, Debug, PartialEq)]
pub struct Toll {
    /// Each batch of attacks, in words.
    pub attacks: Vec<String>,
    /// The wounds that the defender loses.
    pub wounds: Spread,
}

/// The attacker makes every attack that it has at the start, each with its usual weapon.
pub fn matchup(attacker: &Muster, defender: &Muster, action: Action) -> Legal<Toll> {
    let [red, blue] =
        [attacker, defender].map(|it| Force { units: vec![it.clone()], ..Force::default() });
    let terms = Terms { table: (240.0, 240.0), ..Terms::default() };
    let scenario = Scenario { red, blue, terms, ..Scenario::default() };
    let tableau = stage(&scenario, action);
    let table = &tableau.table(&scenario);
    let (attacker, defender) = (table.named(ATTACKER)?, table.named(DEFENDER)?);
    match action {
        Action::Shoot { fire, .. } => shoot(table, attacker, defender, fire),
        Action::Fight { .. } => Ok(fight(table, attacker, defender)),
    }
}

fn stage(scenario: &Scenario, action: Action) -> Tableau {
    let mut tableau = Tableau::muster(scenario);
    for unit in tableau.units.values_mut() {
        let (attacks, enemy) =
            if unit.id == ATTACKER { (true, DEFENDER) } else { (false, ATTACKER) };
        unit.whereabouts = Whereabouts::OnTable;
        unit.pose.facing = if attacks { Facing::NORTH } else { Facing::SOUTH };
        match action {
            Action::Shoot { inches, .. } if !attacks => {
                unit.pose = Pose::new((0.0, inches), Facing::SOUTH);
            }
            Action::Shoot { moved: true, .. } => unit.deeds.mark(Deed::Moved),
            Action::Shoot { .. } => {}
            Action::Fight { charging } => {
                let face = Face::Front;
                *unit = Unit { contacts: vec![Contact { enemy, face }], ..unit.ranked_up() };
                let impetus = Impetus { target: enemy, face, inches: CHARGE, disordered: false };
                unit.deeds.charged = (attacks && charging).then_some(impetus);
            }
        }
    }
    let table = tableau.table(scenario);
    let usual = |unit: &&Unit| combat::weapons(&table, unit).first().copied().unwrap_or_default();
    let weapons: Vec<_> = table.units.iter().map(usual).collect();
    for (unit, weapon) in tableau.units.values_mut().zip(weapons) {
        unit.deeds.round.weapon = weapon;
    }
    tableau
}

fn force(harm: &Harm) -> String {
    let piercing = (harm.ap != 0).then(|| format!("AP {}", harm.ap));
    let parts = [format!("Strength {}", harm.strength)].into_iter().chain(piercing);
    parts.chain(harm.rules.iter().map(ToString::to_string)).collect::<Vec<_>>().join(", ")
}

fn shoot(table: &Table, attacker: &Unit, defender: &Unit, fire: Fire) -> Legal<Toll> {
    let volley = shooting::volley(table, attacker, defender, fire)?;
    let bursts = volley.bursts.map(|dice| format!(" × ({dice})")).unwrap_or_default();
    let attacks = volley.groups.iter().map(|shots| {
        let (weapon, force) = (volley.weapon, force(&volley.harm));
        format!("{weapon}: {}{bursts}, hitting on {}+. {force}", shots.count, shots.needs)
    });
    let wounds = Losses::new(table, attacker, defender, false).volley(&volley);
    Ok(Toll { attacks: attacks.collect(), wounds })
}

fn fight(table: &Table, attacker: &Unit, defender: &Unit) -> Toll {
    let (mut losses, mut attacks) = (Losses::new(table, attacker, defender, true), Vec::new());
    let crush = |losses: &mut Losses, attacks: &mut Vec<_>, weight, name| {
        for crush in combat::crushes(table, attacker, weight) {
            attacks.push(format!(
                "{name}: {} × ({}). {}",
                crush.models,
                crush.dice,
                force(&crush.harm)
            ));
            losses.crush(&crush);
        }
    };
    crush(&mut losses, &mut attacks, Weight::Impact, "Impact Hits");
    let mut blows = combat::blows(table, attacker);
    blows.sort_by_key(|blow| std::cmp::Reverse(blow.initiative));
    for blow in blows {
        let (needs, force) = (blow.needs(), force(&blow.harm));
        let hatred = if blow.hateful { " with re-rolls" } else { "" };
        attacks
            .push(format!("{}: {}, hitting on {needs}+{hatred}. {force}", blow.by, blow.attacks));
        losses.blow(&blow);
    }
    crush(&mut losses, &mut attacks, Weight::Stomp, "Stomp Attacks");
    Toll { attacks, wounds: losses.spread() }
}
