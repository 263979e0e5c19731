//! Units whose models are not all alike.

use super::prelude::*;
use crate::content::{
    Change, Crew, Item, ItemKind, MagicWeapon, Part, Stats, Weapon, WeaponStrength,
};

fn dummies() -> Troop {
    infantry(20).stat(Stat::A, 0).special(Special::Unbreakable)
}

/// They strike at Initiative 5, and have Leadership 9.
fn fellows(models: u8, weapon: MeleeWeapon) -> Crew {
    let stats = Stats([4, 3, 3, 3, 3, 1, 5, 1, 9]);
    Crew { name: "Fellow".into(), models, stats, weapon, missile: None }
}

/// SR-HOWDAH.
#[test]
fn a_howdah_has_its_beasts_toughness_and_wounds_and_its_crew_shoot_all_round() {
    let beast = stat_line("Beast", [6, 3, 0, 5, 6, 5, 2, 4, 0]);
    let towered = || {
        let crew = shooters(1, Javelin).kind(TroopType::Behemoth).special(Special::Howdah);
        crew.profile(|it| (it.mount, it.team) = (Some(beast.clone()), Some((5, 1))))
    };
    let (mut game, [unit, target]) =
        Arena::at(Shooting).field([towered().red(0.0, 0.0), dummies().blue(0.0, -9.0)]);
    assert_eq!([Stat::T, Stat::W].map(|it| game.stat(unit, it)), [6, 5]);
    assert_eq!(game.table().strength(game.unit(unit)), 5);
    game.answer(shot(unit, target));
    assert_eq!(game.roll(ToHit).dice.len(), 5);
    let (game, [unit, _]) = clash(bloodless(), towered(), dummies());
    assert_eq!(game.attacks_of(unit), [(5, 3), (4, 2)]);
}

/// SR-MONSTER-HANDLERS.
#[test]
fn handlers_strike_once_for_the_unit_and_take_wounds_until_the_last_has_fallen() {
    let pack = || {
        infantry(3)
            .stat(Stat::W, 3)
            .profile(|it| it.handlers = Some(fellows(2, MeleeWeapon::HandWeapon)))
    };
    let (game, [unit, _]) = clash(bloodless(), pack(), dummies());
    assert_eq!(game.attacks_of(unit), [(2, 5), (3, 3)]);
    assert_eq!(game.table().nerve(game.unit(unit)).leadership, 9);

    let troops = [shooters(5, Longbow).red(0.0, 0.0), pack().blue(0.0, 9.0)];
    let (mut game, [bows, unit]) = murderous(Shooting).pin(Handlers, [4, 5, 6]).field(troops);
    game.answer(shot(bows, unit));
    assert_eq!(game.needs(Handlers), [(2, 5), (1, 5)]);
    let (table, unit) = (game.table(), game.unit(unit));
    assert_eq!((unit.handlers(), table.wounds_left(unit), table.nerve(unit).leadership), (0, 6, 7));
}

/// SR-MOTLEY-CREW.
#[test]
fn mixed_models_strike_with_their_own_line_and_weapon_and_fall_in_proportion() {
    let motley = || infantry(10).profile(|it| it.mixed = vec![fellows(4, MeleeWeapon::Halberd)]);
    let arena = Arena::at(Combat).always(ToHit, 6).always(ToWound, 1);
    let (game, [unit, _]) = clash(arena, motley(), dummies());
    assert_eq!(game.attacks_of(unit), [(4, 5), (6, 3)]);
    assert_eq!(game.needs(ToWound), [(4, 3), (6, 4)]);
    let (game, [unit, _]) = clash(bloodless(), motley().lost(5), dummies());
    assert_eq!(game.attacks_of(unit), [(2, 5), (3, 3)]);
}

/// CMD-CHAMPION, CHAR-ITEMS.
#[test]
fn a_champions_weapon_and_items_are_not_its_troopers() {
    let maul = Weapon {
        name: "Maul".into(),
        by: Part::Champion,
        strength: WeaponStrength::Plus(1),
        ..Weapon::default()
    };
    let blade = Item {
        name: "Blade".into(),
        kind: ItemKind::Weapon(MagicWeapon { strength: 2, ..MagicWeapon::default() }),
        points: 20,
        text: String::new(),
        changes: vec![Change::Add(Stat::A, 2)],
    };
    let led = || infantry(5).command(&[Officer::Champion]);
    for (unit, own) in
        [(led().profile(|it| it.arms.push(maul)), (1, 3)), (led().carrying(blade), (3, 2))]
    {
        let (game, _) =
            clash(Arena::at(Combat).always(ToHit, 6).always(ToWound, 1), unit, dummies());
        let mut needs = game.needs(ToWound);
        needs.sort_unstable();
        assert_eq!(needs, [own, (4, 4)]);
    }
}
