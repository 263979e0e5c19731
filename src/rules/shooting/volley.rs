//! Who can shoot at whom, with how many shots, needing what (SHOOT-WHO, SHOOT-MODS).

use crate::{
    content::{Change, Harm, MissileWeapon, Reroll, RuleId, Special, Stat},
    rules::{Cover, Deed, Legal, Modifier, Table, Unit, Who, ensure, refusal, rule},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fire {
    Aimed,
    /// Multiple Shots.
    Rapid,
    /// Stand and shoot.
    Reaction,
}

impl Fire {
    pub fn chosen(rapid: bool) -> Self {
        if rapid { Self::Rapid } else { Self::Aimed }
    }
}

/// One unit's shooting at one target.
#[derive(Clone, Debug)]
pub struct Volley {
    pub weapon: MissileWeapon,
    pub harm: Harm,
    pub skill: u8,
    /// The shots at short range, and those at long.
    pub groups: Vec<Shots>,
    /// The curse on the target that draws the shots.
    drawn: Option<(Reroll, RuleId)>,
    /// The curse on the shooters that turns their 1s against them.
    pub(super) rebounds: Option<RuleId>,
}

/// Shots that need the same roll.
#[derive(Clone, Debug)]
pub struct Shots {
    pub count: u16,
    /// From 2 to 9.
    pub needs: u8,
    pub modifiers: Vec<Modifier>,
}

impl Shots {
    /// Nothing if they cannot hit.
    fn new(count: u16, skill: u8, modifiers: Vec<Modifier>) -> Option<Self> {
        let needs = (7 - i16::from(skill.min(5)) - Modifier::sum(&modifiers)).max(2) as u8;
        (count > 0 && skill > 0 && needs < 10).then_some(Self { count, needs, modifiers })
    }

    /// What a second die needs after a 6 (SHOOT-7PLUS).
    pub fn follow_up(&self) -> Option<u8> {
        (self.needs > 6).then(|| self.needs - 3)
    }
}

impl Volley {
    /// Which dice are rolled again, what they then need, and why.
    pub fn reroll(&self, shots: &Shots) -> Option<(Reroll, u8, RuleId)> {
        let cursed = self.drawn.clone().map(|(dice, rule)| (dice, shots.needs.min(6), rule));
        let skilled = (self.skill > 5 && shots.needs <= 6)
            .then(|| (Reroll::Misses, 12 - self.skill.min(10), rule::SHOOT_HIT));
        cursed.into_iter().chain(skilled).max_by_key(|(dice, needs, _)| (*dice, 6 - needs))
    }
}

pub fn check_may_shoot(table: &Table, unit: &Unit, fire: Fire) -> Legal<MissileWeapon> {
    let weapon = unit.profile.missile.filter(|_| !table.is_frog(unit));
    let weapon = weapon.ok_or(refusal(rule::SHOOT_WHO, "It has no missile weapon"))?;
    let (body, deeds) = (table.body(unit), &unit.deeds);
    ensure(!body.is_engaged(), rule::SHOOT_WHO, "It is in combat")?;
    ensure(!body.fleeing, rule::SHOOT_WHO, "It is fleeing")?;
    ensure(!body.temper.stupefied, rule::SR_STUPIDITY, "It is in a stupor")?;
    ensure(!deeds.has(Deed::Shot), rule::SHOOT_WHO, "It has shot this turn")?;
    if fire != Fire::Reaction {
        ensure(!deeds.has(Deed::DeclaredCharge), rule::SHOOT_WHO, "It charged this turn")?;
        let steady = !deeds.has(Deed::Marched) || weapon == MissileWeapon::Javelin;
        ensure(steady, rule::MOVE_MARCH, "It marched this turn")?;
    }
    Ok(weapon)
}

pub fn volley(table: &Table, unit: &Unit, target: &Unit, fire: Fire) -> Legal<Volley> {
    let weapon = check_may_shoot(table, unit, fire)?;
    let hostile = target.is_enemy_of(unit) && target.host.is_none();
    ensure(hostile, rule::SHOOT_WHO, "Only an enemy unit can be shot at")?;
    ensure(!target.is_engaged(), rule::SHOOT_WHO, "The target is in combat")?;
    let (tray, reacting) = (target.footprint(), fire == Fire::Reaction);
    let range = if reacting { 1000.0 } else { weapon.range() };
    ensure(unit.footprint().within(range, &tray), rule::SHOOT_WHO, "The target is out of range")?;
    table.check_sees(unit, target)?;
    if !reacting {
        table.check_exposed(unit, target)?;
    }
    let multiple = table.missile_rules(unit).find_map(|rule| match rule {
        Special::MultipleShots(shots) => Some(u16::from(shots)),
        _ => None,
    });
    let each = if fire == Fire::Rapid { multiple } else { Some(1) };
    let each = each.ok_or(refusal(rule::SR_MULTI_SHOT, "Its weapon fires one shot"))?;

    let (near, far, cover) = count_shooters(table, unit, target, range, reacting);
    ensure(near + far > 0, rule::SHOOT_WHO, "No model has both range and line of sight")?;
    let skill = table.stat(unit, Stat::BS);
    let short = modifiers(table, unit, target, fire, cover);
    let mut long = short.clone();
    long.push(Modifier::new(-1_i16, "Long range", rule::SHOOT_MODS));
    let groups = [Shots::new(near * each, skill, short), Shots::new(far * each, skill, long)];
    let groups: Vec<_> = groups.into_iter().flatten().collect();
    ensure(!groups.is_empty(), rule::SHOOT_7PLUS, "The shot would need 10 or more")?;

    let mut harm = weapon.harm(table.stat(unit, Stat::S));
    harm.rules.extend(table.attack_rules(unit));
    let curse = table.effects_on(unit).find(|it| it.changes.contains(&Change::ShotsRebound));
    let rebounds = curse.map(|curse| curse.source.rule.clone());
    Ok(Volley { weapon, harm, skill, groups, drawn: drawn(table, unit, target), rebounds })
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

/// The models that shoot at short range and at long, and the target's cover from the unit.
fn count_shooters(
    table: &Table,
    unit: &Unit,
    target: &Unit,
    range: f64,
    reacting: bool,
) -> (u16, u16, Cover) {
    let (sight, tray, places) = (table.sight(unit, target), target.footprint(), unit.places());
    let front = places.iter().filter(|place| place.rank == 0);
    let leaders: Vec<_> = front.filter(|place| sight.from(&place.base(unit.pose))).collect();
    let full_ranks = 1 + u16::from(table.is_on_hill(unit));
    let arcs =
        table.shoots_with(unit, Special::VolleyFire) && !reacting && !unit.deeds.has(Deed::Moved);
    let (mut near, mut far) = (0, 0);
    for rank in 0..if arcs { unit.ranks() } else { full_ranks } {
        let troopers =
            places.iter().filter(|it| it.rank == rank && !matches!(it.who, Who::Character(_)));
        let allowed = troopers.clone().count().div_ceil(if rank < full_ranks { 1 } else { 2 });
        let seeing =
            troopers.filter(|place| leaders.iter().any(|leader| leader.file == place.file));
        let bases =
            seeing.map(|place| place.base(unit.pose)).filter(|base| base.within(range, &tray));
        for base in bases.take(allowed) {
            if base.within(range / 2.0, &tray) {
                near += 1;
            } else {
                far += 1;
            }
        }
    }
    let mut covers: Vec<_> =
        leaders.iter().map(|it| sight.cover_from(&it.base(unit.pose))).collect();
    covers.sort();
    let median = covers.get(covers.len().saturating_sub(1) / 2);
    (near, far, median.copied().unwrap_or(Cover::Full))
}

fn modifiers(table: &Table, unit: &Unit, target: &Unit, fire: Fire, cover: Cover) -> Vec<Modifier> {
    let has = |special| i16::from(table.shoots_with(unit, special));
    let moved = unit.deeds.has(Deed::Moved) && fire != Fire::Reaction;
    let skirmisher = target.is_lone() && target.profile.troop.strength() == 1;
    let all = [
        (moved, has(Special::QuickShot) - has(Special::Ponderous) - 1, "Moved"),
        (fire == Fire::Reaction, -1, "Stand and shoot"),
        (fire == Fire::Rapid, -1, "Multiple Shots"),
        (cover == Cover::Partial, -1, "Partial cover"),
        (cover == Cover::Full, -2, "Full cover"),
        (skirmisher, -1, "A lone skirmisher"),
    ];
    let applying = all.into_iter().filter(|&(applies, value, _)| applies && value != 0);
    applying.map(|(_, value, reason)| Modifier::new(value, reason, rule::SHOOT_MODS)).collect()
}
