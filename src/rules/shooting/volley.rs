//! Who can shoot at whom, with how many shots, needing what (SHOOT-WHO, SHOOT-MODS).

use super::{
    Fire,
    shooters::{Firing, Shooter, shooters},
    stands_out, volley_with,
};
use crate::{
    content::{
        Allowed, Change, ChangeKind, DiceExpr, Engine, Harm, Item, Kinds, MissileWeapon, Penalty,
        Reroll, Rolling, RuleId, Special, Stat, Weapon,
    },
    geometry::{Shape, TOLERANCE},
    rules::{
        Again, Attack, Clash, Cover, Deed, Legal, Modifier, Sway, Table, Unit, ensure, refusal,
        rule,
    },
};

/// Stronger shots are not blown aside by a storm (ELEM-STORM).
const LIGHT_SHOT: u8 = 4;

/// One unit's shooting at one target.
#[derive(Clone, Debug)]
pub struct Volley {
    /// The common weapon that it is shown as.
    pub weapon: MissileWeapon,
    pub harm: Harm,
    pub attack: Attack,
    pub groups: Vec<Shots>,
    /// Each shot of every group stands for a roll of so many.
    pub bursts: Option<DiceExpr>,
    /// It is an organ gun's, and has these groups instead if one of its dice misfires.
    pub faltering: Option<Vec<Shots>>,
    /// The further models that a bolt passes through (WM-BOLT).
    pub(super) pierces: u16,
    /// The curse on the shooters that turns their 1s against them.
    pub(super) rebounds: Option<RuleId>,
    /// What is fired beside it, such as by a chariot's crew or a champion.
    pub(super) others: Vec<Self>,
}

/// Shots that need the same roll.
#[derive(Clone, Debug)]
pub struct Shots {
    pub count: u16,
    pub skill: u8,
    /// From 2 to 9, or 1 if they cannot miss.
    pub needs: u8,
    pub sway: Sway,
}

impl Shots {
    /// Nothing if they cannot hit.
    pub fn new(count: u16, skill: u8, mut sway: Sway) -> Option<Self> {
        let needs = sway.needs(7 - i16::from(skill.min(5)));
        if let Some(second) = second_chance(skill).filter(|_| needs <= 6) {
            sway.rerolls
                .push(Again { needs: Some(second), ..Again::new(Reroll::Misses, rule::SHOOT_HIT) });
        }
        (count > 0 && skill > 0 && needs < 10).then_some(Self { count, skill, needs, sway })
    }

    /// What a great marksman's misses need, where they are rolled again after the second die.
    pub fn last_chance(&self) -> Option<u8> {
        second_chance(self.skill)
            .filter(|_| self.follow_up().is_some() && self.sway.rerolls.is_empty())
    }

    /// What a second die needs after a 6 (SHOOT-7PLUS).
    pub fn follow_up(&self) -> Option<u8> {
        (self.needs > 6).then(|| self.needs - 3)
    }
}

impl Volley {
    pub fn weapon_of<'u>(&self, shooter: &'u Unit) -> Option<&'u Weapon> {
        shooter.profile.fired(self.attack.part, self.attack.weapon?)
    }

    /// One for each weapon that is fired.
    pub fn parts(&self) -> impl Iterator<Item = &Self> {
        std::iter::once(self).chain(&self.others)
    }
}

/// What a great marksman's misses need when they are rolled again (SHOOT-HIT).
fn second_chance(skill: u8) -> Option<u8> {
    (skill > 5).then(|| 12 - skill.min(10))
}

/// Whether a unit is in a state to shoot anything.
pub(super) fn check_ready(table: &Table, unit: &Unit) -> Legal {
    let body = table.body(unit);
    ensure(!body.is_engaged(), rule::SHOOT_WHO, "It is in combat")?;
    ensure(!body.conditions.fleeing, rule::SHOOT_WHO, "It is fleeing")?;
    ensure(!body.conditions.stupefied, rule::SR_STUPIDITY, "It is in a stupor")?;
    ensure(!table.is_retired(unit), rule::CHAR_JOIN, "It is at the rear of its unit")?;
    let barred = table.is_under(unit, &Change::CannotShoot);
    ensure(!barred, rule::SHOOT_WHO, "A spell or an ability keeps it from shooting")
}

/// The first of some attempts that is legal, or else why the first is not.
pub(super) fn first_legal<T>(attempts: impl Iterator<Item = Legal<T>>) -> Legal<T> {
    let mut why = None;
    for attempt in attempts {
        match attempt {
            Ok(done) => return Ok(done),
            Err(refusal) => why = why.or(Some(refusal)),
        }
    }
    Err(why.unwrap_or(refusal(rule::SHOOT_WHO, "It has no missile weapon")))
}

/// The first of its missile weapons, its crew's or its champion's, that it may fire.
pub fn check_may_shoot<'u>(table: &Table, unit: &'u Unit, fire: Fire) -> Legal<&'u Weapon> {
    first_legal(
        unit.missiles().map(|weapon| check_weapon(table, unit, weapon, fire).map(|()| weapon)),
    )
}

fn check_weapon(table: &Table, unit: &Unit, weapon: &Weapon, fire: Fire) -> Legal {
    let deeds = &unit.deeds;
    let has = |special| weapon.rules.contains(&special) || table.has(unit, special);
    ensure(!table.is_frog(unit), rule::SHOOT_WHO, "It has no missile weapon")?;
    let is_it = |item: &&Item| item.missile().is_some_and(|it| std::ptr::eq(it, weapon));
    let is_unmade =
        unit.profile.items.iter().find(is_it).is_some_and(|it| table.is_unmade(unit, it));
    ensure(!is_unmade, rule::SHOOT_WHO, "Its weapon has been unmade")?;
    check_ready(table, unit)?;
    ensure(!deeds.has(Deed::Shot), rule::SHOOT_WHO, "It has shot this turn")?;
    if deeds.phase.waived {
        return Ok(());
    }
    let jammed = unit.conditions.jammed_until > 0
        && table.status.clock.round <= unit.conditions.jammed_until;
    ensure(!jammed, rule::WM_MISFIRE, "It is jammed")?;
    let unsettled = deeds.has(Deed::Moved) && has(Special::MoveOrShoot);
    ensure(!unsettled, rule::SR_MOVE_OR_SHOOT, "It has moved this turn")?;
    if fire.is_reaction() {
        ensure(!has(Special::Cumbersome), rule::SR_CUMBERSOME, "It cannot stand and shoot")?;
    } else {
        ensure(!unit.conditions.declared_charge, rule::SHOOT_WHO, "It charged this turn")?;
        let steady = !unit.conditions.marched || has(Special::MoveAndShoot);
        ensure(steady, rule::MOVE_MARCH, "It marched this turn")?;
    }
    Ok(())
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
        stands_out(table, target) || table.can(unit, Allowed::PickOut),
        rule::CHAR_LOOKOUT,
        "A character among troops of its kind cannot be picked out",
    )?;
    let body = table.body(unit);
    ensure(
        body.deeds.shot_at.is_none_or(|it| it == target.id)
            || body.profile.usual_missile().is_none(),
        rule::CHAR_JOIN,
        "A unit and its characters shoot at one target",
    )?;
    let is_free = !table.body(target).is_engaged() || unit.deeds.phase.waived;
    ensure(is_free, rule::SHOOT_WHO, "The target is in combat")?;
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

pub(super) fn multiple_shots(table: &Table, unit: &Unit, weapon: &Weapon) -> Option<DiceExpr> {
    let mut rules = weapon.rules.iter().copied().chain(table.specials(unit));
    let shots = rules
        .find_map(|it| if let Special::MultipleShots(shots) = it { Some(shots) } else { None });
    shots.filter(|_| weapon.engine != Some(Engine::Barrels))
}

pub(super) fn can_fire_rapidly(table: &Table, unit: &Unit) -> bool {
    unit.missiles().any(|weapon| multiple_shots(table, unit, weapon).is_some())
}

/// Shots that are rolled to hit, from the first of its weapons that can fire them.
pub fn volley(table: &Table, unit: &Unit, target: &Unit, fire: Fire) -> Legal<Volley> {
    volley_with(table, unit, None, target, fire)
}

/// A charger that is within its own Movement can be met only by a Quick Shot (REACT-SHOOT).
fn is_in_time(table: &Table, unit: &Unit, weapon: &Weapon, charger: &Unit) -> bool {
    let gap = table.body(unit).footprint().gap(&charger.footprint());
    gap + TOLERANCE >= table.pace(charger).into()
        || weapon.rules.contains(&Special::QuickShot)
        || table.has(unit, Special::QuickShot)
        || table.can(unit, Allowed::ShootHoweverNear)
}

pub(super) fn of_one_weapon(
    table: &Table,
    (unit, firing): (&Unit, Firing),
    (weapon, attack): (&Weapon, Attack),
    target: &Unit,
    fire: Fire,
) -> Legal<Volley> {
    check_weapon(table, unit, weapon, fire)?;
    ensure(weapon.rolls_to_hit(), rule::WM_PROFILES, "It does not roll to hit")?;
    let in_time = !fire.is_reaction() || is_in_time(table, unit, weapon, target);
    ensure(in_time, rule::REACT_SHOOT, "The charger is too near")?;
    let mut range = if fire.is_reaction() { 1000.0 } else { table.range_of(unit, weapon) };
    if unit.deeds.phase.waived {
        range = range.max(unit.footprint().gap(&target.footprint()) + unit.size().length());
    }
    check_target(table, unit, target, range, fire)?;
    let each = if fire.is_rapid() {
        multiple_shots(table, unit, weapon)
    } else {
        Some(DiceExpr::fixed(1))
    };
    let each = each.ok_or(refusal(rule::SR_MULTI_SHOT, "Its weapon fires one shot"))?;
    let bursts = Some(each).filter(|dice| dice.count > 0);
    let each = if bursts.is_some() { 1 } else { each.bonus as u16 };

    let lesser = weapon.lesser.as_ref().filter(|_| fire.is_rapid()).cloned();
    let clash = Clash::attack(unit, target, attack);
    let table = &table.during(&clash);
    let mut harm = lesser.unwrap_or_else(|| weapon.harm(table.stat(unit, Stat::S)));
    harm.rules.extend(table.attack_rules(unit));
    if unit.profile.items.iter().filter_map(Item::missile).any(|it| std::ptr::eq(it, weapon)) {
        harm.rules.push(Special::MagicalAttacks);
    }
    let harm = table.as_it_falls(unit, harm);

    let shooters = shooters(table, (unit, firing), target, range, fire);
    ensure(!shooters.is_empty(), rule::SHOOT_WHO, "No model has both range and line of sight")?;
    let mut faltering = (weapon.engine == Some(Engine::Barrels)).then(Vec::new);
    let groups = shooters.chunk_by(|a, b| a == b).filter_map(|alike| {
        let Shooter { skill, cover, long } = alike[0];
        let clash = clash.with(&harm);
        let sway = sway(&table.during(&clash), unit, target, (fire, cover, long), &harm);
        let count = alike.len() as u16 * each;
        if let Some(faltering) = &mut faltering {
            let fault = Modifier::new(-1_i16, "One misfire", rule::WM_ORGAN_GUN);
            faltering.extend(Shots::new(count, skill, sway.clone().after([fault])));
        }
        Shots::new(count, skill, sway)
    });
    let groups: Vec<_> = groups.collect();
    ensure(!groups.is_empty(), rule::SHOOT_7PLUS, "The shot would need 10 or more")?;

    let bolt = weapon.engine == Some(Engine::Bolt) && !fire.is_rapid() && target.has_flanks();
    let rows = if target.footprint().arc_of(unit.centre()).is_flank() {
        target.frontage()
    } else {
        target.ranks()
    };
    let curse = table.effects_on(unit).find(|it| it.changes.contains(&Change::ShotsRebound));
    let rebounds = curse.map(|curse| curse.source.rule.clone());
    Ok(Volley {
        weapon: weapon.shown_as(),
        harm,
        groups,
        bursts,
        faltering,
        pierces: if bolt { rows - 1 } else { 0 },
        attack,
        rebounds,
        others: Vec::new(),
    })
}

/// The curses that draw a unit's shots to its target.
fn drawn(table: &Table, unit: &Unit, target: &Unit) -> Vec<Again> {
    let curses = table.effects_on(target).filter(|curse| curse.source.side == unit.side);
    let rerolls = curses.flat_map(|curse| {
        curse.changes.iter().filter_map(|change| match change {
            Change::DrawsShots(dice) => Some(Again::new(*dice, curse.source.rule.clone())),
            _ => None,
        })
    });
    rerolls.collect()
}

/// All that bears on some shots' rolls to hit.
fn sway(
    table: &Table,
    unit: &Unit,
    target: &Unit,
    (fire, cover, long): (Fire, Cover, bool),
    harm: &Harm,
) -> Sway {
    let has = |special| i16::from(table.shoots_with(unit, special));
    let moved = unit.deeds.has(Deed::Moved) && !fire.is_reaction();
    let skirmishers =
        target.skirmishes() && table.party(target).all(|it| it.profile.strength() == 1);
    let loose = if target.is_lone() { "A lone skirmisher" } else { "Skirmishers" };
    let ignored = table.all_influences(unit, const { Kinds::of(&[ChangeKind::Ignores]) }, |it| {
        matches!(it, Change::Ignores(_))
    });
    let penalty = |(applies, penalty, value, reason): (bool, Penalty, i16, &str)| {
        let heeded = ignored.iter().all(|it| *it.change != Change::Ignores(penalty));
        (applies && value != 0 && heeded).then(|| Modifier::new(value, reason, rule::SHOOT_MODS))
    };
    let all = [
        (moved, Penalty::Moving, has(Special::QuickShot) - has(Special::Ponderous) - 1, "Moved"),
        (fire.is_reaction(), Penalty::StandAndShoot, -1, "Stand and shoot"),
        (fire.is_rapid(), Penalty::MultipleShots, -1, "Multiple Shots"),
        (cover == Cover::Partial, Penalty::Cover, -1, "Partial cover"),
        (cover == Cover::Full, Penalty::Cover, -2, "Full cover"),
        (skirmishers, Penalty::Skirmishers, -1, loose),
    ];
    let mut sway = table.sway(unit, Rolling::ToHit);
    let flight = Shape::line(unit.centre(), target.centre(), 0.0);
    let storm = table.gusts_over(&flight).next().filter(|_| harm.strength <= LIGHT_SHOT);
    sway.modifiers
        .extend(storm.map(|it| Modifier::new(-1_i16, &it.source.name, it.source.rule.clone())));
    sway.modifiers.extend(penalty((long, Penalty::LongRange, -1, "Long range")));
    sway.rerolls.extend(drawn(table, unit, target));
    sway.after(all.into_iter().filter_map(penalty).chain(table.elusiveness(target)))
}

impl Table<'_> {
    /// How far a unit's missile weapon carries.
    pub fn range_of(&self, unit: &Unit, weapon: &Weapon) -> f64 {
        let more = self.influences(unit, const { Kinds::of(&[ChangeKind::Range]) }, |it| {
            matches!(it, Change::Range(_))
        });
        let inches = |it: &Change| if let Change::Range(by) = it { f64::from(*by) } else { 0.0 };
        more.iter().fold(weapon.range, |range, it| range + inches(it.change)).max(1.0)
    }
}
