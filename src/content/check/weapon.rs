//! The limits on weapons.

use super::{
    MOST_INCHES, ability, army::specials, count_within, each, field_within, name, repeated, within,
};
use crate::content::{
    At, Change, Checked, Cue, Engine, MeleeWeapon, MisfireKind, Part, Profile, Special, Weapon,
    WeaponStrength, all, require,
};

const MOST_ARMS: usize = 8;

/// All that a profile fights and shoots with.
pub(super) fn carried(profile: &Profile) -> Checked {
    let wielder = |weapon: &Weapon| match weapon.by {
        Part::Rider => Ok(()),
        Part::Champion => {
            require(!weapon.breath && weapon.rolls_to_hit(), "a champion's weapon must roll to hit")
        }
        Part::Mount => require(profile.mount.is_some(), "it has no `mount`")
            .and(require(!weapon.is_a_missile(), "only a rider or a crew can shoot")),
        Part::Crew => require(profile.crew.is_some(), "it has no `crew`").and(require(
            weapon.engine.is_none_or(|it| it == Engine::Bolt),
            "a crew can work no `engine` but a `Bolt`",
        )),
    };
    let common_missiles: Vec<_> = profile.missile.iter().chain(&profile.sidearms).collect();
    let breaths = profile.arms.iter().filter(|weapon| weapon.breath).count();
    count_within("arms", profile.arms.len(), 0..=MOST_ARMS)?;
    all([
        require(breaths < 2, "it has two breath weapons").via("arms"),
        all(profile.weapons.iter().map(|&it| common(it))).via("weapons"),
        require(repeated(&profile.weapons).is_none(), "`weapons` lists a weapon twice")
            .via("weapons"),
        require(repeated(&common_missiles).is_none(), "`sidearms` repeats a weapon")
            .via("sidearms"),
        each("weapon", &profile.arms, |it| all([weapon(it), wielder(it).via("by")])).via("arms"),
        engine_alone(profile).via(if profile.arms.is_empty() { "missile" } else { "arms" }),
    ])
}

pub(super) fn engine_alone(profile: &Profile) -> Checked {
    let is_alone = profile.all_missiles().nth(1).is_none();
    require(
        is_alone || profile.missiles().all(Weapon::rolls_to_hit),
        "a cannon, a stone thrower or a fire thrower must be its only missile weapon",
    )
    .and(require(
        profile.champion_missiles().all(Weapon::rolls_to_hit),
        "a champion's weapon must roll to hit",
    ))
}

pub(super) fn common(weapon: MeleeWeapon) -> Checked {
    require(!matches!(weapon, MeleeWeapon::Own(_)), "write a weapon of its own in `arms`")
}

pub(super) fn weapon(weapon: &Weapon) -> Checked {
    all([
        name(&weapon.name).via("name"),
        edge(weapon.strength, weapon.ap, &weapon.rules),
        ability::borne_changes(&weapon.does)
            .and(each("change", &weapon.does, acts_in_use))
            .via("does"),
        require(
            weapon.rolls_to_hit()
                || !Change::any(&weapon.does, &|it| matches!(it, Change::Grant(_))),
            "a weapon that does not roll to hit cannot `Grant`; list the rule in its `rules`",
        )
        .via("does"),
        match (weapon.breath, weapon.is_a_missile()) {
            (true, _) => breath(weapon),
            (false, true) => missile(weapon),
            (false, false) => melee(weapon),
        },
    ])
}

fn edge(strength: WeaponStrength, ap: i8, rules: &[Special]) -> Checked {
    let strength = match strength {
        WeaponStrength::Plus(more) => field_within("strength", more, 0..=6),
        WeaponStrength::Fixed(strength) => field_within("strength", strength, 1..=10),
    };
    all([strength, field_within("ap", ap, -6..=0), specials(rules)])
}

/// A weapon's changes are read only during an attack.
fn acts_in_use(change: &Change) -> Checked {
    let is_unread = match change {
        Change::To(..) | Change::Range(_) => true,
        Change::When(trigger) => !trigger.at.follows_hits() && trigger.at != Cue::Misfiring,
        _ => false,
    };
    let name: &str = change.into();
    require(
        !is_unread,
        format_args!("a weapon acts only in an attack; put this `{name}` in an ability"),
    )?;
    all(change.inner().iter().map(acts_in_use))
}

/// Refuses each of these fields that is given.
fn without(fields: &[(&str, bool)], because: &str) -> Checked {
    all(fields.iter().map(|&(field, given)| {
        require(!given, format_args!("`{field}` is only for {because}")).via(field)
    }))
}

fn breath(weapon: &Weapon) -> Checked {
    let Weapon { name, by, strength, ap, rules, does, breath, .. } = weapon.clone();
    let bare = Weapon { name, by, strength, ap, rules, does, breath, ..Weapon::default() };
    require(*weapon == bare, "a breath has only `by`, `strength`, `ap`, `rules` and `does`")
        .via("breath")
}

fn melee(weapon: &Weapon) -> Checked {
    let charging = weapon.charging.as_ref();
    let misplaced = [
        ("least_range", weapon.least_range != 0.0),
        ("engine", weapon.engine.is_some()),
        ("lesser", weapon.lesser.is_some()),
        ("misfire", weapon.misfire != MisfireKind::Table),
        ("in_combat", weapon.in_combat.is_some()),
        ("looks_like", weapon.looks_like.is_some()),
    ];
    all([
        charging.map_or(Ok(()), |it| edge(it.strength, it.ap, &it.rules)).at_field("charging"),
        field_within("braced", weapon.braced, 0..=6),
        field_within("attacks", weapon.attacks.unwrap_or(0), 0..=10),
        without(&misplaced, "a weapon with a `range`"),
    ])
}

fn missile(weapon: &Weapon) -> Checked {
    let misplaced = [
        ("charging", weapon.charging.is_some()),
        ("needs_a_charge", weapon.needs_a_charge),
        ("braced", weapon.braced != 0),
        ("parries", weapon.parries),
        ("attacks", weapon.attacks.is_some()),
    ];
    let engine = match weapon.engine {
        Some(Engine::Stone(diameter)) => within("a blast's diameter", diameter, 1.0..=10.0)
            .and(require(weapon.lesser.is_some(), "a `Stone` needs a `lesser` hit for its blast")),
        Some(Engine::Barrels) => require(
            !weapon.rules.iter().any(|rule| matches!(rule, Special::MultipleShots(_))),
            "`Barrels` roll their own number of shots, and cannot have `MultipleShots`",
        ),
        Some(Engine::Bolt | Engine::Ball | Engine::Column) | None => Ok(()),
    };
    let lobs = matches!(weapon.engine, Some(Engine::Stone(_)));
    let lesser = weapon.lesser.as_ref();
    field_within("range", weapon.range, 1.0..=MOST_INCHES)?;
    all([
        field_within("least_range", weapon.least_range, 0.0..=weapon.range),
        without(&[("least_range", weapon.least_range != 0.0 && !lobs)], "a `Stone`"),
        engine.via("engine"),
        lesser
            .map_or(Ok(()), |it| edge(WeaponStrength::Fixed(it.strength), it.ap, &it.rules))
            .at_field("lesser"),
        weapon.in_combat.map_or(Ok(()), common).via("in_combat"),
        without(&misplaced, "a weapon with no `range`"),
    ])
}

#[cfg(test)]
mod tests {
    use strum::IntoEnumIterator;

    use super::*;
    use crate::content::{MissileWeapon, parse};

    #[test]
    fn the_common_weapons_keep_to_the_limits_of_any_other() {
        let missiles = MissileWeapon::iter().map(MissileWeapon::profile);
        for common in MeleeWeapon::iter().map(MeleeWeapon::profile).chain(missiles) {
            assert_eq!(weapon(common), Ok(()), "{}", common.name);
        }
    }

    #[test]
    fn a_weapon_that_cannot_be_played_as_written_is_refused() {
        for (fields, complaint) in [
            ("strength: Fixed(0)", "`strength` must be from 1 to 10"),
            ("range: -3", "`range` must be from 1"),
            ("engine: Ball", "`engine` is only for a weapon with a `range`"),
            ("range: 12, braced: 1", "`braced` is only for a weapon with no `range`"),
            ("range: 48, engine: Stone(3)", "needs a `lesser`"),
            ("charging: (ap: 2)", "`ap` must be from -6 to 0"),
            ("does: [If([Charged], [To(Unit, [Force(1)])])]", "put this `To` in an ability"),
            ("breath: true, range: 8", "a breath has only"),
            ("by: Mount", "it has no `mount`"),
            ("range: 12, engine: Column", "its only missile weapon"),
        ] {
            let arms = vec![parse(&format!("(name: \"Pike\", {fields})")).unwrap()];
            let profile =
                Profile { arms, missile: Some(MissileWeapon::Sling), ..Profile::default() };
            let flaw = carried(&profile).unwrap_err().to_string();
            assert!(flaw.contains(complaint), "{fields}: {flaw}");
        }
    }
}
