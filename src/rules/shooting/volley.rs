//! Who can shoot at whom, with how many shots, needing what (SHOOT-WHO, SHOOT-MODS).

use super::{
    Fire,
    shooters::{Shooter, crew_of, shooters},
    stands_out,
};
use crate::{
    content::{Change, DiceExpr, Engine, Harm, MissileWeapon, Reroll, RuleId, Special, Stat},
    geometry::Shape,
    rules::{Cover, Deed, Legal, Modifier, Table, Unit, ensure, refusal, rule},
};

/// Stronger shots are not blown aside by a storm (ELEM-STORM).
const LIGHT_SHOT: u8 = 4;

/// One unit's shooting at one target.
#[derive(Clone, Debug)]
pub struct Volley {
    pub weapon: MissileWeapon,
    pub harm: Harm,
    pub groups: Vec<Shots>,
    /// Each shot of every group stands for a roll of so many.
    pub bursts: Option<DiceExpr>,
    /// The further models that a bolt passes through (WM-BOLT).
    pub(super) pierces: u16,
    /// The curse on the target that draws the shots.
    drawn: Option<(Reroll, RuleId)>,
    /// The curse on the shooters that turns their 1s against them.
    pub(super) rebounds: Option<RuleId>,
    /// What a chariot's crew fires beside the character who rides with them.
    crew: Option<Box<Self>>,
}

/// Shots that need the same roll.
#[derive(Clone, Debug)]
pub struct Shots {
    pub count: u16,
    pub skill: u8,
    /// From 2 to 9.
    pub needs: u8,
    pub modifiers: Vec<Modifier>,
}

impl Shots {
    /// Nothing if they cannot hit.
    pub fn new(count: u16, skill: u8, modifiers: Vec<Modifier>) -> Option<Self> {
        let needs = (7 - i16::from(skill.min(5)) - Modifier::sum(&modifiers)).max(2) as u8;
        (count > 0 && skill > 0 && needs < 10).then_some(Self { count, skill, needs, modifiers })
    }

    /// What a great marksman's misses need when they are rolled again (SHOOT-HIT).
    pub fn second_chance(&self) -> Option<u8> {
        (self.skill > 5).then(|| 12 - self.skill.min(10))
    }

    /// The same, where it comes straight after the first die.
    pub fn reroll(&self) -> Option<u8> {
        self.second_chance().filter(|_| self.follow_up().is_none())
    }

    /// What a second die needs after a 6 (SHOOT-7PLUS).
    pub fn follow_up(&self) -> Option<u8> {
        (self.needs > 6).then(|| self.needs - 3)
    }
}

impl Volley {
    /// One for each weapon that is fired.
    pub fn parts(&self) -> impl Iterator<Item = &Self> {
        std::iter::once(self).chain(self.crew.as_deref())
    }

    /// Which dice are rolled again, what they then need, and why.
    pub fn reroll(&self, shots: &Shots) -> Option<(Reroll, u8, RuleId)> {
        let cursed = self.drawn.clone().map(|(dice, rule)| (dice, shots.needs.min(6), rule));
        let skilled = shots.reroll().map(|needs| (Reroll::Misses, needs, rule::SHOOT_HIT));
        cursed.into_iter().chain(skilled).max_by_key(|(dice, needs, _)| (*dice, 6 - needs))
    }
}

/// Whether a unit is in a state to shoot anything.
pub(super) fn check_ready(table: &Table, unit: &Unit) -> Legal {
    let body = table.body(unit);
    ensure(!body.is_engaged(), rule::SHOOT_WHO, "It is in combat")?;
    ensure(!body.conditions.fleeing, rule::SHOOT_WHO, "It is fleeing")?;
    ensure(!body.conditions.stupefied, rule::SR_STUPIDITY, "It is in a stupor")?;
    ensure(!table.is_retired(unit), rule::CHAR_JOIN, "It is at the rear of its unit")?;
    let barred = table.is_under(unit, &Change::CannotShoot);
    ensure(!barred, rule::SHOOT_WHO, "Magic keeps it from shooting")
}

pub fn check_may_shoot(table: &Table, unit: &Unit, fire: Fire) -> Legal<MissileWeapon> {
    let weapon = unit.profile.any_missile().filter(|_| !table.is_frog(unit));
    let (weapon, deeds) =
        (weapon.ok_or(refusal(rule::SHOOT_WHO, "It has no missile weapon"))?, &unit.deeds);
    check_ready(table, unit)?;
    ensure(!deeds.has(Deed::Shot), rule::SHOOT_WHO, "It has shot this turn")?;
    let jammed = unit.conditions.jammed_until > 0
        && table.status.clock.round <= unit.conditions.jammed_until;
    ensure(!jammed, rule::WM_MISFIRE, "It is jammed")?;
    let unsettled = deeds.has(Deed::Moved) && table.shoots_with(unit, Special::MoveOrShoot);
    ensure(!unsettled, rule::SR_MOVE_OR_SHOOT, "It has moved this turn")?;
    if fire.is_reaction() {
        ensure(
            !table.shoots_with(unit, Special::Cumbersome),
            rule::SR_CUMBERSOME,
            "It cannot stand and shoot",
        )?;
    } else {
        ensure(!unit.conditions.declared_charge, rule::SHOOT_WHO, "It charged this turn")?;
        let steady = !unit.conditions.marched || weapon == MissileWeapon::Javelin;
        ensure(steady, rule::MOVE_MARCH, "It marched this turn")?;
    }
    Ok(weapon)
}

pub(super) fn check_target(
    table: &Table,
    unit: &Unit,
    target: &Unit,
    range: f64,
    fire: Fire,
) -> Legal {
    ensure(target.is_enemy_of(unit), rule::SHOOT_WHO, "Only an enemy unit can be shot at")?;
    ensure(
        stands_out(table, target),
        rule::CHAR_LOOKOUT,
        "A character among troops of its kind cannot be picked out",
    )?;
    let body = table.body(unit);
    ensure(
        body.profile.missile.is_none() || body.deeds.shot_at.is_none_or(|it| it == target.id),
        rule::CHAR_JOIN,
        "A unit and its characters shoot at one target",
    )?;
    ensure(!table.body(target).is_engaged(), rule::SHOOT_WHO, "The target is in combat")?;
    ensure(
        unit.footprint().within(range, &target.footprint()),
        rule::SHOOT_WHO,
        "The target is out of range",
    )?;
    if fire != Fire::Indirect {
        table.check_sees(unit, target)?;
    }
    if fire.is_reaction() { Ok(()) } else { table.check_exposed(unit, target) }
}

fn multiple_shots(table: &Table, unit: &Unit) -> Option<DiceExpr> {
    let mut rules = table.missile_rules(unit);
    rules.find_map(|it| if let Special::MultipleShots(shots) = it { Some(shots) } else { None })
}

pub(super) fn can_fire_rapidly(table: &Table, unit: &Unit) -> bool {
    [unit].into_iter().chain(&crew_of(unit)).any(|it| multiple_shots(table, it).is_some())
}

/// Shots that are rolled to hit.
pub fn volley(table: &Table, unit: &Unit, target: &Unit, fire: Fire) -> Legal<Volley> {
    let Some(crew) = crew_of(unit) else { return of_one_weapon(table, unit, target, fire) };
    if unit.profile.missile.is_none() {
        return of_one_weapon(table, &crew, target, fire);
    }
    let is_mixed = fire.is_rapid() && can_fire_rapidly(table, unit);
    let [own, crews] = [unit, &crew].map(|it| {
        let is_slow = is_mixed && multiple_shots(table, it).is_none();
        of_one_weapon(table, it, target, if is_slow { fire.single() } else { fire })
    });
    match own {
        Ok(own) => Ok(Volley { crew: crews.ok().map(Box::new), ..own }),
        Err(refusal) => crews.or(Err(refusal)),
    }
}

fn of_one_weapon(table: &Table, unit: &Unit, target: &Unit, fire: Fire) -> Legal<Volley> {
    let weapon = check_may_shoot(table, unit, fire)?;
    let aimed = matches!(weapon.engine(), None | Some(Engine::Bolt));
    ensure(aimed, rule::WM_PROFILES, "It does not roll to hit")?;
    let range = if fire.is_reaction() { 1000.0 } else { weapon.range() };
    check_target(table, unit, target, range, fire)?;
    let each = if fire.is_rapid() { multiple_shots(table, unit) } else { Some(DiceExpr::fixed(1)) };
    let each = each.ok_or(refusal(rule::SR_MULTI_SHOT, "Its weapon fires one shot"))?;
    let bursts = Some(each).filter(|dice| dice.count > 0);
    let each = if bursts.is_some() { 1 } else { each.bonus as u16 };

    let lesser = weapon.lesser_harm().filter(|_| fire.is_rapid());
    let mut harm = lesser.unwrap_or_else(|| weapon.harm(table.stat(unit, Stat::S)));
    harm.rules.extend(table.attack_rules(unit));

    let shooters = shooters(table, unit, target, range, fire);
    ensure(!shooters.is_empty(), rule::SHOOT_WHO, "No model has both range and line of sight")?;
    let groups = shooters.chunk_by(|a, b| a == b).filter_map(|alike| {
        let Shooter { skill, cover, long } = alike[0];
        let modifiers = modifiers(table, unit, target, (fire, cover), &harm);
        let long = long.then(|| Modifier::new(-1_i16, "Long range", rule::SHOOT_MODS));
        Shots::new(alike.len() as u16 * each, skill, modifiers.into_iter().chain(long).collect())
    });
    let groups: Vec<_> = groups.collect();
    ensure(!groups.is_empty(), rule::SHOOT_7PLUS, "The shot would need 10 or more")?;

    let bolt = weapon.engine().is_some() && !fire.is_rapid() && target.has_flanks();
    let rows = if target.footprint().arc_of(unit.centre()).is_flank() {
        target.frontage()
    } else {
        target.ranks()
    };
    let curse = table.effects_on(unit).find(|it| it.changes.contains(&Change::ShotsRebound));
    let rebounds = curse.map(|curse| curse.source.rule.clone());
    Ok(Volley {
        weapon,
        harm,
        groups,
        bursts,
        pierces: if bolt { rows - 1 } else { 0 },
        drawn: drawn(table, unit, target),
        rebounds,
        crew: None,
    })
}

/// The strongest curse that draws a unit's shots to its target.
fn drawn(table: &Table, unit: &Unit, target: &Unit) -> Option<(Reroll, RuleId)> {
    let curses = table.effects_on(target).filter(|curse| curse.source.side == unit.side);
    let rerolls = curses.flat_map(|curse| {
        curse.changes.iter().filter_map(|change| match change {
            Change::DrawsShots(dice) => Some((*dice, curse.source.rule.clone())),
            _ => None,
        })
    });
    rerolls.max()
}

fn modifiers(
    table: &Table,
    unit: &Unit,
    target: &Unit,
    (fire, cover): (Fire, Cover),
    harm: &Harm,
) -> Vec<Modifier> {
    let has = |special| i16::from(table.shoots_with(unit, special));
    let moved = unit.deeds.has(Deed::Moved) && !fire.is_reaction();
    let skirmishers =
        target.skirmishes() && table.party(target).all(|it| it.profile.strength() == 1);
    let all = [
        (moved, has(Special::QuickShot) - has(Special::Ponderous) - 1, "Moved"),
        (fire.is_reaction(), -1, "Stand and shoot"),
        (fire.is_rapid(), -1, "Multiple Shots"),
        (cover == Cover::Partial, -1, "Partial cover"),
        (cover == Cover::Full, -2, "Full cover"),
        (skirmishers, -1, if target.is_lone() { "A lone skirmisher" } else { "Skirmishers" }),
    ];
    let applying = all.into_iter().filter(|&(applies, value, _)| applies && value != 0);
    let mut modifiers: Vec<_> =
        applying.map(|(_, value, reason)| Modifier::new(value, reason, rule::SHOOT_MODS)).collect();
    modifiers.extend(table.elusiveness(target).into_iter().chain(table.steadiness(unit)));
    let flight = Shape::line(unit.centre(), target.centre(), 0.0);
    let storm = table.gusts_over(&flight).next().filter(|_| harm.strength <= LIGHT_SHOT);
    modifiers
        .extend(storm.map(|it| Modifier::new(-1_i16, &it.source.name, it.source.rule.clone())));
    modifiers
}
