//! Which bearers each change has an effect on.

use crate::content::{Change, Checked, Moment, Special, require};

/// What holds a list of changes.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Bearer {
    Item,
    /// A `Modify` of units that it names.
    Units,
    /// A `Modify` of `Everyone`, or of all `InRange`.
    Zone,
    Template,
}

impl Bearer {
    pub fn bears(self, change: &Change) -> Checked {
        use Bearer::{Item, Template, Units, Zone};
        use Change::*;
        let on_units = (&[Item, Units, Zone][..], "on units; put it in a `Modify`");
        let (bearers, place): (&[Self], _) = match change {
            Grant(Special::Ambushers | Special::Scouts | Special::Vanguard) => {
                (&[Item], "at deployment, before any spell is cast")
            }
            Add(..) | Halve(_) | Frog | Grant(_) | Strip(_) | Armour(_) | WardRolls(_) => on_units,
            CombatResult(_) | HardToHit | Unseen | InCover | Entrenched | Defenceless => on_units,
            CannotMove | CannotMarch | CannotCharge | CannotJoin | CannotShoot => on_units,
            CannotFight | ToHit(_) | FieryBreath | Feud(_) | Scourge(_) | IronSickness => on_units,
            Borrowed { .. } | DoublesInstability | Casting(_) | SteersOnlyDown => on_units,
            Vainglorious | Silenced | If(..) | Against(_) | When(_) | Set(..) => on_units,
            Bonus(..) | Reroll(..) | Needs(..) | Passes(_) | Fails(_) | Unhindered(_) => on_units,
            BestOf(_) | WorstOf(_) | Dice(..) | Ignores(_) | Cannot(_) | Attacks(_) => on_units,
            Once(_) | EachTurn(_) | Surge(..) | AtWorst(..) | Can(_) | Led | Marked => on_units,
            CommandRange(_) | CommandFurther(_) | Endures(_) | EnduresMore(_) => on_units,
            Blunts(_) | Festers(_) | Charm(_) | WoundsAgainst(_) | Wears(_) | Shield
            | Dispelling(_) => on_units,
            Dispels(_) | Times(..) | Critical(..) | Unmodified(_) | SpellRange(_) => on_units,
            Hardy(_) | Defies { .. } | StandardWorth(_) | Bounty(_) | FirstTurn(_) => on_units,
            Guarded(_) => on_units,
            Unmade(_) => (&[Units], "in a `Modify` of its bearer"),
            Spared => (&[Units], "in a `Modify` of a wizard"),
            Binds(_) | Casts(_) | Teaches(..) | Knows(..) | Picks(_) | Trades(_) => {
                (&[Item], "on an item or an ability")
            }
            Harder(_) | Falters(_) | Power(_) => on_units,
            Force(_) | Piercing(_) | Range(_) | MostRanks(_) | ArmourValue(_) => on_units,
            To(..) => (&[Item, Units, Template], "on a template, or on a unit that is named"),
            DrawsShots(_) | ShotsRebound | Doomed | CannotCast | Tempted | Errant | Compelled
            | Glamour => (&[Units, Zone], "in a `Modify`"),
            Gusts => (&[Zone], "in a `Modify` of `InRange` or `Everyone`"),
            Grove | Mires(_) | Quakes | Witchlight | Nexus(_) | Mist | Circle(..) => {
                (&[Template], "in a `Place`")
            }
            ClaimsNextMiscast | Becalmed | On(..) => {
                (&[Units, Zone, Template], "in a `Modify` or a `Place`")
            }
            Spells(_) => (&[Item], "as spells are rolled for, before any is cast"),
            Unbinds(_) => (&[Item], "on an item"),
            Remind(_) | RemindAt(..) | ForLists => (&[Item], "on an item, an ability or a weapon"),
        };
        let name: &str = change.into();
        require(bearers.contains(&self), format_args!("`{name}` acts only {place}"))
    }

    /// Whether a moment ever comes for its effect.
    pub fn meets(self, moment: Moment) -> Checked {
        require(
            !matches!(moment, Moment::Crossed | Moment::Neared(_)) || self == Self::Template,
            format_args!("`{moment:?}` comes only for a template"),
        )?;
        require(
            moment != Moment::StartOfTargetsTurn || self == Self::Units,
            "`StartOfTargetsTurn` never comes, for this effect is on no unit of its own",
        )
    }
}
