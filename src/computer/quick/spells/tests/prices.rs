//! Homebrew is cast if it does its caster good, and left alone if it does not.

use ron::{Options, extensions::Extensions};

use super::*;
use crate::{
    content::{Effect, MissileWeapon, Range, SpellKind},
    rules::{Ask, What, tests::shooters},
};

/// Arrow Attraction gives way to a spell with these effects, which is cast on 2+.
fn brewing(arena: Arena, kind: SpellKind, effects: &str) -> Arena {
    let options = Options::default().with_default_extension(Extensions::IMPLICIT_SOME);
    let effects: Vec<Effect> = options.from_str(&format!("[{effects}]")).unwrap();
    arena.scenario(|scenario| {
        let spell = &mut scenario.lores.get_mut("battle-magic").unwrap().spells[1];
        spell.kind = kind;
        for tier in &mut spell.tiers {
            (tier.value, tier.range, tier.effects) = (2, Range::Inches(36.0), effects.clone());
        }
    })
}

/// Whether it casts such a spell, with the lines 10" apart.
fn casts(kind: SpellKind, effects: &str) -> bool {
    let archers = || shooters(20, MissileWeapon::Longbow).profile(|it| it.points = 15);
    let spears = || infantry(20).profile(|it| it.points = 15);
    let (mut game, _) = brewing(Arena::at(SubPhase::Conjuration), kind, effects).field([
        wizard(2, &[ARROWS]).hurt(1),
        spears().red(-6.0, 0.0),
        archers().red(6.0, 0.0),
        spears().blue(-6.0, 10.0),
        archers().blue(6.0, 10.0),
        mage(3).profile(|it| it.points = 250).joining(3),
    ]);
    matches!(played(&mut game), Answer::Cast(_))
}

fn for_a_round(change: &str) -> String {
    format!("Modify(on: Target, changes: [{change}], until: Next(StartOfOwnTurn))")
}

#[test]
fn harm_is_cast_at_an_enemy_and_never_at_a_friend() {
    let changes = [
        "Halve(T)",
        "Add(Ld, -2)",
        "Frog",
        "CannotMove",
        "CannotShoot",
        "CannotFight",
        "CannotCast",
        "Defenceless",
        "ToHit(-1)",
        "CombatResult(-1)",
        "Casting(-2)",
        "Doomed",
        "Vainglorious",
        "IronSickness",
        "Grant(StrikeLast)",
        "Grant(Stupidity)",
        "On(StartOfTargetsTurn, [Wounds(on: Target, count: Dice(\"D3\"))])",
    ];
    let effects = [
        "Remove(Target)",
        "Wounds(on: Target, count: WindsStrength)",
        "Hits(on: Target, count: Dice(\"D6\"))",
        "If(when: Hurt, then: [Remove(Target)])",
        "Roll(dice: \"2D6\", rows: [(on: [7], name: \"Gone\", effects: [Remove(Target)])])",
    ];
    for effects in changes.map(for_a_round).into_iter().chain(effects.map(str::to_owned)) {
        assert!(casts(SpellKind::Hex, &effects), "{effects}");
        assert!(!casts(SpellKind::Enchantment, &effects), "{effects}");
    }
}

#[test]
fn a_boon_is_cast_on_a_friend_and_never_on_an_enemy() {
    let changes = ["Add(A, 1)", "ToHit(1)", "CombatResult(2)", "FieryBreath", "Grant(Frenzy)"];
    for effects in changes.map(for_a_round) {
        assert!(casts(SpellKind::Enchantment, &effects), "{effects}");
        assert!(!casts(SpellKind::Hex, &effects), "{effects}");
    }
}

#[test]
fn it_weighs_what_a_spell_does_to_its_own_wizard() {
    for effects in ["Heal", "Enlighten"] {
        assert!(casts(SpellKind::Enchantment, effects), "{effects}");
    }
    let wound = "Wounds(on: Target, count: Dice(\"1\"))";
    assert!(casts(SpellKind::Hex, wound));
    for price in ["Remove(Caster)", "Miscast", "Blast(diameter: 3, harm: (strength: 10))"] {
        assert!(!casts(SpellKind::Hex, &format!("{wound}, {price}")), "{price}");
    }
}

#[test]
fn it_takes_a_good_offer_that_its_own_spell_makes() {
    let effects = "Offer(question: \"Banish them?\", then: [Remove(Target)])";
    let arena = Arena::at(SubPhase::Conjuration).always(Purpose::Casting, 3);
    let (mut game, [_, foe, _]) = brewing(arena, SpellKind::Hex, effects).field([
        wizard(2, &[ARROWS]),
        infantry(20).blue(0.0, 10.0),
        infantry(5).blue(9.0, 20.0),
    ]);
    played(&mut game);
    assert_eq!(played(&mut game), Answer::Agree);
    assert!(game.unit(foe).is_gone());
}

#[test]
fn it_does_not_march_or_charge_away_a_spell_that_removes_its_target() {
    for gap in [6.0, 30.0] {
        let arena = Arena::at(SubPhase::DeclareCharges).always(Purpose::Casting, 3);
        let (mut game, _) = brewing(arena, SpellKind::MagicMissile, "Remove(Target)").field([
            infantry(20).stat(Stat::A, 3).red(0.0, -15.0),
            wizard(2, &[ARROWS]).joining(0),
            infantry(5).blue(0.0, gap - 15.0),
            infantry(20).profile(|it| it.points = 30).blue(9.0, 15.0),
        ]);
        while game.battle.status().clock.sub_phase < SubPhase::Shooting {
            played(&mut game);
        }
        assert!(matches!(game.battle.prompt().unwrap().ask, Ask::Shoot { .. }), "{gap}");
        played(&mut game);
        assert!(game.saw(|what| matches!(what, What::SpellReleased(_))), "{gap}");
    }
}
