//! Every row of the Curse's three tables, and of the Wrath of the Gods.

use strum::IntoEnumIterator;

use super::{
    curse::{cursed, priest},
    *,
};
use crate::content::{Mishaps, explain, ljosalfar};

const MINOR: u8 = 2;
const MAJOR: u8 = 3;
const CATASTROPHIC: u8 = 4;

/// A wizard with 10 Wounds has cast Blast on so many matching dice, and these are the D100s.
fn manifest(alike: u8, rows: &[u8], then: impl FnOnce(Arena) -> Arena) -> Game {
    befallen(missiles(alike), &vec![9; alike.into()], rows, then)
}

fn wrath(row: u8, then: impl FnOnce(Arena) -> Arena) -> Game {
    befallen(priest(2), &[1, 9], &[row], then)
}

/// Horsemen stand within 6" of the caster, and the target well beyond.
fn befallen(caster: Troop, dice: &[u8], rows: &[u8], then: impl FnOnce(Arena) -> Arena) -> Game {
    let arena = calm(cursed(dice, |it| then(it.pin(Miscast, rows.to_vec()))));
    let caster = caster.stat(Stat::W, 10).red(0.0, -10.0);
    let (mut game, _) =
        arena.field([caster, infantry(10).blue(0.0, 2.0), cavalry(5).blue(8.0, -11.0)]);
    game.answer(blast(1));
    game
}

fn harmed(die: u8) -> impl FnOnce(Arena) -> Arena {
    move |arena| arena.always(Purpose::Harm, die)
}

/// The harm that the caster has taken in all (CURSE-HARM).
fn harm(game: &Game) -> u8 {
    game.unit(CASTER).wounds.hurt * 5 + game.counted(CASTER, Count::Harm)
}

fn is(game: &Game, change: Change) -> bool {
    game.table().is_under(game.unit(CASTER), &change)
}

fn is_stunned(game: &Game) -> bool {
    [Change::CannotCast, Change::CannotMove, Change::CannotShoot, Change::CannotFight]
        .into_iter()
        .all(|change| is(game, change))
}

/// How many of the caster's later turns begin with it so.
fn turns_of(mut game: Game, holds: impl Fn(&Game) -> bool) -> usize {
    let mut turns = 0;
    loop {
        game.reach(Red, Command);
        if !holds(&game) || turns == 4 {
            return turns;
        }
        turns += 1;
        game.reach(Blue, Command);
    }
}

#[test]
fn every_table_is_in_order_and_every_row_and_miracle_is_in_the_manual() {
    for table in Mishaps::iter().map(Mishaps::table) {
        assert!(table.rows.is_sorted_by_key(|row| row.from), "{}", table.name);
        for id in table.rows.iter().map(|row| &row.id).chain([&table.rule]) {
            assert!(explain(id).is_some(), "{id}");
        }
    }
    assert!(ljosalfar().iter().all(|spell| explain(&spell.id).is_some()));
}

/// CURSE-MINOR-01, CURSE-MINOR-21, CURSE-MINOR-31, CURSE-MINOR-41, CURSE-MAJOR-01.
#[test]
fn cosmetic_rows_only_show() {
    for (alike, die, id) in [
        (MINOR, 10, "CURSE-MINOR-01"),
        (MINOR, 21, "CURSE-MINOR-21"),
        (MINOR, 40, "CURSE-MINOR-31"),
        (MINOR, 41, "CURSE-MINOR-41"),
        (MAJOR, 10, "CURSE-MAJOR-01"),
    ] {
        let game = manifest(alike, &[die], |it| it);
        assert_eq!((game.mishaps(), game.table().lastings.len(), harm(&game)), (vec![id], 0, 0));
    }
}

/// CURSE-MINOR-11.
#[test]
fn a_rupture_bleeds_each_turn_until_a_toughness_test_is_passed() {
    let mut game = manifest(MINOR, &[11], |it| it.pin(CharacteristicTest, [4, 3]));
    for _ in 0..3 {
        game.reach(Blue, Command);
        game.reach(Red, Command);
    }
    assert_eq!(harm(&game), 2);
}

/// CURSE-MINOR-51.
#[test]
fn an_unnatural_aura_frightens_the_animals_nearby() {
    assert_eq!(manifest(MINOR, &[51], |it| it).rollers(PanicTest), [RIVAL]);
}

/// CURSE-MINOR-61, CURSE-STATES, CURSE-TIME, CURSE-WRATH-61.
#[test]
fn the_shaken_lose_leadership_and_aim_until_the_casters_next_turn_ends() {
    let game = manifest(MINOR, &[61], |it| it.pin(LeadershipTest, [6, 6, 1, 1]));
    assert_eq!([CASTER, TARGET, RIVAL].map(|id| game.stat(id, Stat::Ld)), [6, 7, 7]);
    assert_eq!(game.table().sway(game.unit(CASTER), crate::content::Rolling::ToHit).bonus(), -1);
    assert_eq!(turns_of(game, |game| is(game, Change::ToHit(-1))), 1);
    let rebuked = wrath(61, |it| it);
    assert!(is(&rebuked, Change::ToHit(-1)) && !rebuked.released(&BLAST));
}

/// CURSE-STATES.
#[test]
fn the_helpless_strike_no_blow_and_are_hit_automatically() {
    let arena = under(MagicSystem::Curse, Conjuration).pin(Casting, [1]).pin(Miscast, [91]);
    let troops =
        [wizard(1, &[SHIELD]).caster(|it| it.divine = true).red(0.0, 0.0), hero().blue(0.0, 0.0)];
    let (mut game, _) = calm(arena).field(troops);
    game.answer(cast(CASTER, SHIELD, 1, CASTER));
    game.finish(Combat);
    assert_eq!(game.attacks_of(CASTER), []);
    assert!(
        game.needs(ToHit).iter().all(|&(_, needs)| needs == 1) && game.needs(ToWound) == [(1, 4)]
    );
}

/// CURSE-MINOR-71, CURSE-MAJOR-51, CURSE-CATA-31, CURSE-WRATH-76, CURSE-HARM.
#[test]
fn harm_is_rolled_on_the_rows_dice_and_each_five_cost_a_wound() {
    let shocked = manifest(MINOR, &[71], |it| harmed(12)(it).pin(LeadershipTest, [6, 6]));
    assert_eq!((harm(&shocked), shocked.counted(CASTER, Count::Insanity)), (6, 1));
    assert_eq!(harm(&manifest(MAJOR, &[51], harmed(12))), 10);
    assert_eq!(harm(&wrath(76, harmed(12))), 10);
    let assaulted = manifest(CATASTROPHIC, &[31], harmed(12));
    assert_eq!(
        (assaulted.unit(CASTER).wounds.hurt, assaulted.counted(CASTER, Count::Harm)),
        (4, 4)
    );
}

/// CURSE-MINOR-81, CURSE-MAJOR-71, CURSE-CATA-21.
#[test]
fn some_rows_last_d10_turns_and_some_the_battle() {
    let dulled = |game: &Game| is(game, Change::Casting(-1));
    assert_eq!(turns_of(manifest(MINOR, &[81], |it| it.pin(Outcome, [2])), dulled), 2);
    assert_eq!(turns_of(manifest(MAJOR, &[71], |it| it), dulled), 4);
    let lashed = manifest(CATASTROPHIC, &[21], |it| it.pin(Outcome, [3]));
    assert_eq!(turns_of(lashed, |game| is_stunned(game) && is(game, Change::Defenceless)), 3);
}

/// CURSE-CHOICE, CURSE-MINOR-91, CURSE-MAJOR-91, CURSE-CATA-91.
#[test]
fn what_the_source_leaves_to_its_game_master_is_rolled_for() {
    for (alike, table) in [(MINOR, "MINOR"), (MAJOR, "MAJOR"), (CATASTROPHIC, "CATA")] {
        let game = manifest(alike, &[91, 93, 71], harmed(1));
        assert_eq!(game.mishaps(), ["91", "71"].map(|row| format!("CURSE-{table}-{row}")));
    }
}

/// CURSE-MINOR-96, CURSE-MAJOR-96, CURSE-WRATH-100.
#[test]
fn the_last_rows_lead_to_a_worse_table() {
    let game = manifest(MINOR, &[96, 100, 11], |it| it);
    assert_eq!(game.mishaps(), ["CURSE-MINOR-96", "CURSE-MAJOR-96", "CURSE-CATA-11"]);
    assert_eq!(wrath(100, |it| it).mishaps(), ["CURSE-WRATH-100", "CURSE-MAJOR-01"]);
}

/// CURSE-MAJOR-11, CURSE-MAJOR-21, CURSE-WRATH-01, CURSE-WRATH-31, CURSE-WRATH-91.
#[test]
fn the_silenced_the_stunned_and_the_helpless_lose_a_turn() {
    let silenced = manifest(MAJOR, &[11], |it| it);
    assert!(!silenced.allows(cast(CASTER, MINDRAZOR, 1, TARGET)));
    assert_eq!(turns_of(silenced, |game| is(game, Change::Silenced)), 1);
    assert_eq!(turns_of(manifest(MAJOR, &[21], |it| it), is_stunned), 1);
    assert_eq!(turns_of(wrath(15, |it| it), is_stunned), 1);
    assert_eq!(turns_of(wrath(99, |it| it), |game| is(game, Change::Defenceless)), 1);
    let warned = wrath(31, |it| it);
    assert!(warned.released(&BLAST) && !is_stunned(&warned));
    assert_eq!(turns_of(warned, |game| game.is_stopped(CASTER)), 1);
}

/// CURSE-MAJOR-31, CURSE-CATA-61, CURSE-DAEMONS.
#[test]
fn daemons_are_placed_by_the_opponent_and_charge_the_caster() {
    for (alike, row, models, skill) in [(MAJOR, 31, 1, 3), (CATASTROPHIC, 61, 2, 4)] {
        let mut game = manifest(alike, &[row], |it| it);
        let prompt = game.prompt().unwrap();
        let (side, fiends) = (prompt.side, prompt.ask.units()[0]);
        let pose = Pose::new((0.0, -14.0), Facing::NORTH);
        game.answer(Answer::Deploy { unit: fiends, pose, files: models });
        assert_eq!((side, game.unit(fiends).side), (Blue, Blue));
        assert_eq!(
            (game.unit(fiends).formation.models, game.stat(fiends, Stat::WS)),
            (models, skill)
        );
        game.reach(Blue, DeclareCharges);
        assert!(game.saw(
            |it| matches!(it, What::ChargeDeclared(it) if (it.unit, it.target) == (fiends, CASTER))
        ));
    }
}

/// CURSE-MAJOR-41, CURSE-CATA-41, CURSE-INSANITY.
#[test]
fn insanity_costs_leadership_and_from_six_points_brings_stupidity() {
    assert_eq!(manifest(MAJOR, &[41], |it| it).counted(CASTER, Count::Insanity), 1);
    for (points, leadership, stupid) in [(2, 7, false), (5, 6, false), (6, 5, true)] {
        let game = manifest(CATASTROPHIC, &[41], |it| it.pin(Outcome, [points]));
        assert_eq!(
            (game.stat(CASTER, Stat::Ld), game.has(CASTER, Special::Stupidity)),
            (leadership, stupid)
        );
    }
}

/// CURSE-MAJOR-61, CURSE-CATA-11.
#[test]
fn toughness_is_lost_but_never_the_last_point() {
    assert_eq!(manifest(MAJOR, &[61], |it| it).stat(CASTER, Stat::T), 2);
    let withered = manifest(CATASTROPHIC, &[11], |it| it);
    assert_eq!((withered.stat(CASTER, Stat::T), withered.unit(CASTER).is_gone()), (1, false));
}

/// CURSE-MAJOR-81.
#[test]
fn the_opponent_casts_with_a_possessed_wizard_and_moves_them() {
    let arena = cursed(&[9, 9, 9, 9, 8, 7], |it| it.pin(Miscast, [81]));
    let troops =
        [missiles(3).red(0.0, -10.0), infantry(10).red(12.0, -10.0), infantry(10).blue(0.0, 2.0)];
    let (mut game, [caster, friends, enemy]) = calm(arena).field(troops);
    game.answer(cast(caster, BLAST, 1, enemy));
    game.reach(Red, Winds);
    assert_eq!(game.asked(), Some(Blue));
    game.choose(
        |it| matches!(it, Gambit::Loose(it) if it.spell == BLAST && it.aim == Aim::Unit(friends)),
    );
    assert!(game.saw(|it| matches!(it, What::SpellReleased(it) if it.aim == Aim::Unit(friends))));
    assert_eq!(game.asked(), Some(Blue));
    game.answer(order(caster, &[roam(0.0, -7.0)]));
    game.reach(Red, RemainingMoves);
    assert!(!game.allows(order(caster, &[roam(0.0, -9.0)])) && game.is_stopped(caster));
}

/// CURSE-CATA-01.
#[test]
fn wild_magic_harms_characters_and_hits_troops_within_six_inches() {
    let game = manifest(CATASTROPHIC, &[1], |it| harmed(7)(it).pin(NumberOfHits, [1, 11]));
    assert_eq!((harm(&game), game.needs(ToWound)), (7, vec![(1, 3), (11, 3)]));
}

/// CURSE-CATA-51, CURSE-CATA-71, CURSE-CATA-81.
#[test]
fn the_worst_rows_take_the_mind_the_soul_or_the_caster() {
    let eaten = manifest(CATASTROPHIC, &[51], |it| it);
    assert_eq!(
        turns_of(eaten, |it| it.is_stopped(CASTER) && it.has(CASTER, Special::Stupidity)),
        4
    );
    let branded = manifest(CATASTROPHIC, &[71], harmed(12));
    assert_eq!((harm(&branded), branded.counted(CASTER, Count::Runes)), (12, 1));
    for (fate_points, lost) in [(0, true), (1, false)] {
        let game =
            befallen(missiles(4).caster(|it| it.fate_points = fate_points), &[9; 4], &[81], |it| {
                it
            });
        assert_eq!(
            (game.unit(CASTER).is_gone(), game.counted(CASTER, Count::FatePoints)),
            (lost, 0)
        );
    }
}

/// CURSE-WRATH-16, CURSE-WRATH-46.
#[test]
fn a_god_delays_the_spell_for_a_turn_or_refuses_it() {
    assert_eq!(wrath(46, |it| it).outcomes(), [CastOutcome::Failed]);
    let mut game = wrath(16, |it| it);
    assert!(!game.released(&BLAST) && !game.allows(cast(CASTER, MINDRAZOR, 1, TARGET)));
    game.reach(Red, Shooting);
    assert_eq!((game.released(&BLAST), game.rolls(Casting).len()), (true, 1));
}
