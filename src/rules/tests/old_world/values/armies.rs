//! The rules that define an army.

use super::*;
use crate::content::SubPhase::Command;

fn invoke(game: &mut Game) {
    let way = game.options().iter().find(|it| matches!(it, Answer::Invoke(_))).unwrap().clone();
    game.answer(way);
}

/// ABILITY-RESTORE.
#[test]
fn the_dead_rise_by_their_kind_and_their_masters_level() {
    use TroopType::{HeavyCavalry, LightCavalry, RegularInfantry};
    for (rite, dead, risen) in [
        ("invocation-of-nehek", "necromantic-undead", [5, 3, 2]),
        ("arise", "nehekharan-undead", [5, 3, 3]),
    ] {
        let found = [RegularInfantry, LightCavalry, HeavyCavalry].map(|kind| {
            let troops = [
                wizard(2, &[BLAST]).with(rite).with(dead).red(0.0, -9.0),
                infantry(12).kind(kind).lost(8).with(dead).red(0.0, 0.0),
                onlookers(),
            ];
            let arena = Arena::at(Command).always(LeadershipTest, 1).always(Healing, 6);
            let (mut game, [_, host, _]) = arena.field(troops);
            invoke(&mut game);
            game.unit(host).formation.models - 4
        });
        assert_eq!(found, risen, "{rite}");
    }
}

/// ABILITY-USE.
#[test]
fn the_dead_crumble_when_their_master_falls() {
    for (dead, master, vital, left) in [
        ("necromantic-undead", hero().general(), false, 7),
        ("necromantic-undead", hero().general(), true, 10),
        ("nehekharan-undead", hero().general(), false, 10),
        ("nehekharan-undead", hero().called("The Hierophant"), false, 7),
    ] {
        let host = infantry(10).with(dead);
        let troops = [
            shooters(10, Longbow).files(10).red(0.0, 0.0),
            master.with(dead).blue(0.0, 10.0),
            if vital { host.with("dark-vitality") } else { host }.blue(25.0, 10.0),
        ];
        let arena = murderous(Shooting).always(LeadershipTest, 5);
        let (mut game, [bows, master, host]) = arena.field(troops);
        game.answer(shot(bows, master));
        assert_eq!(game.unit(host).formation.models, left, "{dead}");
    }
}

/// MOVE-MARCH.
#[test]
fn the_dead_march_only_with_dark_vitality() {
    let marches = |troop: Troop| {
        let troops = [troop.red(0.0, -10.0), infantry(5).red(20.0, -10.0), onlookers()];
        let (game, [unit, ..]) = Arena::at(RemainingMoves).field(troops);
        game.allows(order(unit, &[Leg::Advance(7.0)]))
    };
    let dead = || infantry(5).with("necromantic-undead");
    let troops = [dead(), infantry(5).with("nehekharan-undead"), dead().with("dark-vitality")];
    assert_eq!(troops.map(marches), [false, false, true]);
}

/// ABILITY-USE.
#[test]
fn each_face_of_the_gaze_has_its_gift() {
    let stats = [Stat::I, Stat::T, Stat::WS, Stat::A, Stat::S, Stat::Ld];
    let found = [1, 2, 3, 4, 5, 6].map(|face| {
        let troops = [hero().with("gaze-of-the-gods").red(0.0, 0.0), onlookers()];
        let (mut game, [lord, _]) = Arena::at(Command).always(Outcome, face).field(troops);
        invoke(&mut game);
        (stats.map(|it| game.stat(lord, it)), game.has(lord, Special::Stupidity))
    });
    let wanted = [
        ([3, 3, 3, 1, 3, 7], true),
        ([4, 3, 3, 1, 3, 7], false),
        ([3, 4, 3, 1, 3, 7], false),
        ([3, 3, 4, 1, 3, 7], false),
        ([3, 3, 3, 2, 3, 7], false),
        ([3, 3, 3, 1, 4, 8], false),
    ];
    assert_eq!(found, wanted);
}

/// ABILITY-USE.
#[test]
fn a_waaagh_scores_one_for_a_mob_of_orcs() {
    let troops = [
        infantry(5).called("Orc").red(0.0, 0.0),
        hero().called("Orc").with("waaagh").joining(0),
        post().blue(0.0, 0.0),
    ];
    let arena = Arena::at(Command).always(LeadershipTest, 1).always(ToHit, 1);
    let (mut game, _) = arena.field(troops);
    invoke(&mut game);
    game.reach(Blue, Shooting);
    assert!(game.scored(Red, "Waaagh! 1"), "{:?}", game.combat_result(Red));
}

/// ABILITY-USE.
#[test]
fn a_slayer_strikes_once_as_he_dies() {
    let (game, _) = clash(
        murderous(Combat),
        post().stat(Stat::A, 2).stat(Stat::I, 5),
        infantry(2).with("deathblow"),
    );
    assert_eq!(game.unit(Id(0)).wounds.hurt, 2);
    let giant = post().stat(Stat::A, 1).stat(Stat::T, 8).stat(Stat::I, 5);
    let (game, _) = clash(murderous(Combat), giant, infantry(1).with("deathblow").with("slayer"));
    assert_eq!((game.needs(ToWound)[1], first(&game, ArmourSave)), ((1, 4), Some(3)));
}

/// ABILITY-USE.
#[test]
fn dry_bones_lose_a_further_wound_to_fire_on_a_four() {
    for (face, hurt) in [(3, 1), (4, 2)] {
        let torch = infantry(1).special(Special::FlamingAttacks);
        let arena = murderous(Combat).always(Outcome, face);
        assert_eq!(clash(arena, torch, post().with("dry-as-dust")).0.unit(FOE).wounds.hurt, hurt);
    }
}

/// SR-FANATIC.
#[test]
fn a_fanatic_strikes_at_strength_five_and_pierces_by_three() {
    let arena = Arena::at(StartOfTurn).pin(Distance, [3, 4]).always(NumberOfHits, 4);
    let troops = [infantry(10).with("fanatics-1").red(0.0, 0.0), post().blue(0.0, 8.0)];
    let (mut game, _) = arena.always(ToWound, 5).field(troops);
    invoke(&mut game);
    game.reach(Red, RemainingMoves);
    assert_eq!([ToWound, ArmourSave].map(|it| game.needs(it)), [[(4, 3)], [(4, 5)]]);
}

/// ABILITY-STACK.
#[test]
fn runes_of_one_kind_add_up() {
    let arena = || Arena::at(Combat).always(ToHit, 5).always(ToWound, 5);
    let thane = hero().with("rune-of-might").with("rune-of-cleaving").with("rune-of-cleaving");
    let (game, _) = clash(arena(), thane, post());
    assert_eq!([ToWound, ArmourSave].map(|it| first(&game, it)), [Some(4), Some(4)]);
}
