//! The price of each special rule that a spell can give or take away.

use super::{
    changes::{armoured, share_of},
    stakes::Stakes,
};
use crate::{
    content::{Special, Stat},
    odds,
    rules::Table,
};

/// The good of gaining a rule, over any of its kind that the unit has.
pub fn granted(table: &Table, stakes: &Stakes, special: Special) -> f64 {
    let gain = good(table, stakes, special);
    match best_alike(table, stakes, special) {
        Some(held) => (gain - held).max(0.0),
        None => gain,
    }
}

/// The good of a kind of rule, if the unit has it.
pub fn held(table: &Table, stakes: &Stakes, special: Special) -> f64 {
    best_alike(table, stakes, special).unwrap_or(0.0)
}

fn best_alike(table: &Table, stakes: &Stakes, special: Special) -> Option<f64> {
    let alike = table.specials(stakes.unit).filter(|it| it.is_like(special));
    alike.map(|it| good(table, stakes, it)).reduce(f64::max)
}

fn good(table: &Table, stakes: &Stakes, special: Special) -> f64 {
    use Special::*;
    let Stakes { unit, melee, shots, shot_at, cast_at, moves, charges, .. } = *stakes;
    match special {
        Ward(save) | Regeneration(save) => odds::on_a_die(Some(save.max(2))) * stakes.suffered(),
        ArmouredHide(by) => armoured(table, stakes, by.min(6) as i8),
        MagicResistance(by) => f64::from(by.min(4)) * 0.25 * cast_at,
        Ethereal => 0.7 * (melee + shot_at),
        Shieldwall => 0.1 * melee,
        LargeTarget => -0.2 * shot_at,
        Flammable | WarpSpawned | Timber => -0.02 * stakes.suffered(),

        ArmourBane(by) => 0.04 * f64::from(by.min(4)) * stakes.dealt(),
        IgnoresArmour | Drowning | AutoWounds => 0.4 * stakes.dealt(),
        CleavingBlow => 0.1 * melee,
        PoisonedAttacks | KillingBlow => 0.2 * stakes.dealt(),
        MultipleWounds(dice) => 0.15 * (dice.mean().min(4.0) - 1.0) * stakes.dealt(),
        FlamingAttacks | MagicalAttacks | MonsterSlayer | IgnoresRegeneration | IgnoresWards => {
            0.05 * stakes.dealt()
        }
        ExtraAttacks(dice) => 0.4 * dice.mean().min(4.0) * melee,
        RandomAttacks(dice) => {
            0.4 * (dice.mean() - f64::from(table.stat(unit, Stat::A))).clamp(-2.0, 4.0) * melee
        }
        IgnoresCover | MoveAndShoot => 0.1 * shots,
        Evasive => 0.2 * shot_at,
        RallyingCry => 0.3 * stakes.nerve(),
        Levies | Mercenaries => -0.7 * stakes.nerve(),
        ChariotRunners | DraggedAlong => 0.05 * moves,
        // These describe a model, a weapon or an army list, and do nothing by themselves.
        Detachment | RegimentalUnit | Howdah | MonsterHandlers | MotleyCrew | RequiresTwoHands => {
            0.0
        }
        Frenzy | FightInExtraRank => 0.4 * melee,
        Hatred | FuriousCharge | StrikeFirst => 0.25 * melee,
        Hates(kin) => 0.25 * share_of(table, unit, kin) * melee,
        StrikeLast => -0.25 * melee,
        ImpactHits(dice) | StompAttacks(dice) => 0.2 * dice.mean().min(6.0) * melee,
        BreathWeapon(strength, _) => 0.08 * f64::from(strength) * melee,
        FirstCharge | CounterCharge | Horde => 0.1 * melee,

        MultipleHits(dice) | MultipleShots(dice) => 0.6 * (dice.mean() - 1.0) * shots,
        QuickShot | VolleyFire | FireAndFlee => 0.15 * shots,
        MoveOrShoot | Ponderous | Cumbersome => -0.15 * shots,

        Unbreakable => 3.0 * stakes.nerve(),
        Stubborn | Terror => 1.5 * stakes.nerve(),
        ImmuneToPsychology | Fear | Veteran | Warband => 0.7 * stakes.nerve(),
        Unstable | DaemonicInstability => -0.3 * melee,
        Stupidity => -1.5 * (1.0 - odds::nerve(&table.nerve(unit))) * stakes.deeds(),
        Impetuous => -0.2 * charges,

        Fly(range) => {
            let faster = f64::from(range) / f64::from(table.stat(unit, Stat::M).max(1));
            (faster - 0.7).clamp(0.0, 1.5) * stakes.mobility()
        }
        Swiftstride => 0.4 * charges,
        ReserveMove => 0.4 * moves,
        Drilled | FastCavalry | FeignedFlight | MoveThroughCover => 0.15 * moves,
        RandomMovement(_) => -0.3 * stakes.mobility(),
        // These matter only while the armies are drawn up.
        Ambushers | Scouts | Vanguard | Loner => 0.0,
    }
}
