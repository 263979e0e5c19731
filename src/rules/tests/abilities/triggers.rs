//! Abilities that act at a cue.

use super::*;
use crate::content::{Cue, Note, SubPhase::Command};

const RAISE: &str = r#"When((
    at: OwnCommand, uses: 1, offer: true, on: One(Friends(Within(12))), who: [Hurt],
    then: [Test(on: Bearer, against: Ld, pass: [Restore(on: Target, count: Dice("3"))])],
))"#;

fn invoke(game: &mut Game, nth: usize) {
    let mut ways = game.options().iter().filter(|it| matches!(it, Answer::Invoke(_)));
    let way = ways.nth(nth).unwrap().clone();
    game.answer(way);
}

/// ABILITY-USE, ABILITY-RESTORE.
#[test]
fn a_single_use_is_offered_on_each_fit_target_until_it_is_spent() {
    let troops = [
        hero().able(RAISE).red(0.0, -5.0),
        infantry(10).lost(4).red(0.0, 0.0),
        infantry(10).red(7.0, 0.0),
        infantry(10).lost(4).red(-25.0, 0.0),
        onlookers(),
    ];
    let (mut game, [_, hurt, ..]) = Arena::at(Command).always(LeadershipTest, 1).field(troops);
    assert_eq!((game.topic(), game.options().len()), (Some(Topic::Ability), 2));
    game.answer(Answer::Done);
    assert_eq!(game.models(hurt), 6);
    game.reach(Blue, Shooting);
    while game.topic() != Some(Topic::Ability) {
        game.pass();
    }
    invoke(&mut game, 0);
    assert_eq!(game.models(hurt), 9);
    while game.battle.prompt().is_some() {
        assert_ne!(game.topic(), Some(Topic::Ability));
        game.pass();
    }
}

/// ABILITY-USE.
#[test]
fn a_failed_test_spends_the_use_and_does_nothing() {
    let troops =
        [hero().able(RAISE).red(0.0, -5.0), infantry(10).lost(4).red(0.0, 0.0), onlookers()];
    let (mut game, [bearer, hurt, _]) = Arena::at(Command).always(LeadershipTest, 6).field(troops);
    invoke(&mut game, 0);
    assert_eq!((game.models(hurt), game.table().status.uses(bearer, "Knack")), (6, 1));
}

/// ABILITY-RESTORE.
#[test]
fn characters_heal_first_and_the_fallen_rise_only_where_there_is_room() {
    let mend = r#"When((at: OwnCommand, then: [Restore(on: Bearer, count: Dice("4"))]))"#;
    let unit = || infantry(14).lost(6).able(mend).red(0.0, 0.0);
    let lord = || hero().stat(Stat::W, 3).hurt(1).joining(0);
    let (game, [raised, healed, _]) = Arena::at(Command).field([unit(), lord(), onlookers()]);
    assert_eq!((game.unit(healed).wounds.hurt, game.models(raised)), (0, 11));
    let behind = infantry(5).red(0.0, -2.0 * BASE - 0.2);
    let (game, [hemmed, ..]) = Arena::at(Command).field([unit(), lord(), behind, onlookers()]);
    assert_eq!(game.models(hemmed), 9);
}

/// ABILITY-USE.
#[test]
fn a_mode_is_chosen_as_the_combat_begins_and_lasts_as_long_as_it_says() {
    let stance = |name, change| {
        format!(
            "(name: {name:?}, then: [Modify(on: Bearer, changes: [{change}], until: Next(EndOfAnyTurn))])"
        )
    };
    let dance = format!(
        "When((at: Fighting, choose: [{}, {}]))",
        stance("Veil", "Add(T, 1)"),
        stance("Whirl", "Add(A, 1)")
    );
    let troops = [
        infantry(5).able(&dance).red(0.0, 0.0),
        dummies().special(Special::Unbreakable).blue(0.0, 0.0),
    ];
    let (mut game, [unit, _]) = bloodless().field(troops);
    assert_eq!(game.options().len(), 2);
    invoke(&mut game, 1);
    assert_eq!(game.attacks_of(unit), [(10, 3)]);
    game.reach(Blue, Shooting);
    assert_eq!(game.stat(unit, Stat::A), 1);
}

/// ABILITY-USE, COMBAT-RESULT, SR-ETHEREAL.
#[test]
fn wounds_can_be_answered_with_hits_that_are_not_magical_and_count_in_the_result() {
    let blood = "When((at: Wounded, given: [Attack(Blow)], then: [Hits(on: Target, count: Caused, harm: (strength: 3))]))";
    let (game, [red, _]) = clash(murderous(Combat), infantry(3).able(blood), dummies().able(blood));
    assert!(game.unit(red).is_gone() && game.scored(Blue, "Wounds 3"));
    let ghosts = infantry(3).special(Special::Ethereal);
    let (game, [red, _]) = clash(murderous(Combat), ghosts, dummies().able(blood));
    assert_eq!(game.models(red), 3);
}

/// ABILITY-USE.
#[test]
fn a_last_act_is_made_from_where_its_bearer_fell() {
    let burst = r#"When((at: Slain, on: Each(Enemies(Within(3))), then: [Wounds(on: Target, count: Dice("2"))]))"#;
    let troops = [
        shooters(5, Longbow).red(0.0, 0.0),
        infantry(20).red(5.0, 9.0),
        infantry(1).able(burst).blue(0.0, 9.0),
        onlookers(),
    ];
    let (mut game, [bows, near, bomb, _]) = murderous(Shooting).field(troops);
    game.answer(shot(bows, bomb));
    assert_eq!([bows, near].map(|it| game.models(it)), [5, 18]);
}

/// ABILITY-USE, MOVE-FLY.
#[test]
fn a_flyer_strikes_what_it_passes_over() {
    let rake = r#"When((at: PassingOver, then: [Wounds(on: Target, count: Dice("1"))]))"#;
    let flyer = monster().special(Special::Fly(12)).able(rake).red(0.0, 0.0);
    let troops = [flyer, infantry(10).blue(0.0, 2.0), infantry(10).blue(12.0, 2.0)];
    let (mut game, [unit, under, aside]) = Arena::at(RemainingMoves).field(troops);
    game.answer(order(unit, &[Leg::Advance(11.0)]));
    assert_eq!([under, aside].map(|it| game.models(it)), [9, 10]);
}

/// ABILITY-USE.
#[test]
fn a_charge_and_its_combat_give_their_cues_in_order() {
    let cues = [
        "Charging",
        "Charged",
        "Fighting",
        "Wounding",
        "Slaying",
        "Winning",
        "Losing",
        "EndOfOwnTurn",
    ];
    let tells = cues.map(|cue| format!("When((at: {cue}, then: [Tell({cue:?})]))")).join(",");
    let target = dummies().special(Special::Unbreakable).able(&tells).blue(0.0, 3.0);
    let (mut game, [unit, target]) =
        murderous(DeclareCharges).field([infantry(2).able(&tells).red(0.0, 0.0), target]);
    game.answer(Answer::Charge { unit, target });
    game.reach(Blue, Shooting);
    let told = |teller| -> Vec<&str> {
        let lines = game.events.iter().filter_map(|event| match &event.what {
            What::Told { unit, text } if *unit == Some(teller) && cues.contains(&&text[..]) => {
                Some(&text[..])
            }
            _ => None,
        });
        lines.collect()
    };
    assert_eq!(
        told(unit),
        ["Charging", "Fighting", "Wounding", "Slaying", "Winning", "EndOfOwnTurn"]
    );
    assert_eq!(told(target), ["Charged", "Fighting", "Losing"]);
}

/// ABILITY-REMINDER.
#[test]
fn a_reminder_appears_at_its_cue_until_it_is_dismissed() {
    let note =
        Note { name: "Old Grudge".into(), text: "Mutter.".into(), at: Some(Cue::OwnCommand) };
    let troops = [infantry(5).profile(|it| it.reminders.push(note)).red(0.0, 0.0), onlookers()];
    let (mut game, _) = Arena::at(Command).field(troops);
    assert!(game.prompt().unwrap().question.ends_with("Old Grudge. Mutter."));
    let mut shown = 0;
    while game.battle.prompt().is_some() {
        shown += usize::from(game.topic() == Some(Topic::Reminder));
        match (game.topic(), shown) {
            (Some(Topic::Reminder), 2) => game.answer(Answer::Agree),
            _ => game.pass(),
        }
    }
    assert_eq!(shown, 2);
}

/// ABILITY-USE.
#[test]
fn each_copy_brings_its_own_uses() {
    let troops = [
        hero().able(RAISE).able(RAISE).red(0.0, -5.0),
        infantry(10).lost(8).red(0.0, 0.0),
        onlookers(),
    ];
    let (mut game, [_, hurt, _]) = Arena::at(Command).always(LeadershipTest, 1).field(troops);
    (0..2).for_each(|_| invoke(&mut game, 0));
    assert_eq!(game.models(hurt), 8);
}

/// ABILITY-ROLL.
#[test]
fn a_bearers_own_test_can_be_rolled_again() {
    let priest = hero().able(RAISE).bearing("Banner", "Reroll(Leadership, Misses)");
    let troops = [priest.red(0.0, -5.0), infantry(10).lost(4).red(0.0, 0.0), onlookers()];
    let (mut game, [_, hurt, _]) =
        Arena::at(Command).pin(LeadershipTest, [6, 6, 1, 1]).field(troops);
    invoke(&mut game, 0);
    assert_eq!(game.models(hurt), 9);
}

/// ABILITY-USE.
#[test]
fn a_hit_has_its_effect_though_its_maker_falls_in_the_same_instant() {
    let venom = r#"When((at: Hitting, then: [Wounds(on: Target, count: Dice("2"))]))"#;
    let (game, [adder, _]) = clash(murderous(Combat), infantry(1).able(venom), infantry(5));
    assert_eq!((game.unit(adder).is_gone(), game.models(FOE)), (true, 2));
}

/// ABILITY-SPARE.
#[test]
fn a_spell_does_more_with_enough_to_spare() {
    let rime = r#"Binds((id: "RIME", name: "Rime", kind: MagicMissile, value: 5, range: Inches(18),
        effects: [If(when: Spare(3), then: [Wounds(on: Target, count: Dice("2"))],
            otherwise: [Wounds(on: Target, count: Dice("1"))])]))"#;
    for (die, left) in [(3, 9), (4, 8)] {
        let troops = [hero().able(rime).red(0.0, 0.0), infantry(10).blue(0.0, 10.0)];
        let (mut game, [bearer, foe]) = Arena::at(Shooting).pin(Casting, [5, die]).field(troops);
        game.answer(cast(bearer, RuleId::new("RIME"), 2, foe));
        assert_eq!(game.models(foe), left);
    }
}

/// ABILITY-USE.
#[test]
fn a_double_to_cast_can_break_an_item() {
    let breaks = r#"(name: "Wand", kind: Arcane, changes: [Casting(1), When((at: Doubling,
        then: [Modify(on: Bearer, changes: [Unmade("Wand")], until: EndOfGame)]))])"#;
    for (dice, items) in [([3, 2], 1), ([3, 3], 0)] {
        let mage = wizard(2, &[BLAST]).carrying(ron::from_str(breaks).unwrap());
        let arena = Arena::at(Shooting).pin(Casting, dice);
        let (mut game, [mage, foe]) =
            arena.field([mage.red(0.0, 0.0), infantry(20).blue(0.0, 9.0)]);
        game.answer(cast(mage, BLAST, 2, foe));
        assert_eq!(game.table().items(game.unit(mage)).count(), items);
    }
}

/// ABILITY-USE.
#[test]
fn the_player_picks_which_item_is_unmade() {
    let item = |name| ron::from_str(&format!("(name: {name:?}, kind: Talisman)")).unwrap();
    let curse = "When((at: OwnCommand, on: One(Enemies(Anywhere)), then: [Unmake]))";
    let lord = hero().carrying(item("Ring")).carrying(item("Torc"));
    let (mut game, [_, lord]) =
        Arena::at(Command).field([hero().able(curse).red(0.0, 0.0), lord.blue(0.0, 9.0)]);
    game.answer(Answer::Done);
    let table = game.table();
    assert_eq!(table.items(game.unit(lord)).map(|it| &it.name[..]).collect::<Vec<_>>(), ["Ring"]);
}

/// ABILITY-USE, TERR-WOOD.
#[test]
fn a_walker_leaves_its_unit_for_another_wood_and_for_nowhere_else() {
    let walk = "When((at: OwnCommand, then: [Flow(within: 1, clear: 6, between: Some(Wood))]))";
    let arena = Arena::at(Command).terrain(TerrainKind::Wood, (0.0, 0.0), (12.0, 12.0)).terrain(
        TerrainKind::Wood,
        (-20.0, 0.0),
        (8.0, 8.0),
    );
    let (mut game, [_, unit, _]) =
        arena.field([infantry(4).red(0.0, 0.0), hero().able(walk).joining(0), onlookers()]);
    let to = |x| Answer::Deploy { unit, pose: Pose::new((x, 0.0), Facing::NORTH), files: 1 };
    assert_eq!([-20.0, -12.0, -4.5].map(|x| game.allows(to(x))), [true, false, false]);
    game.answer(to(-20.0));
    assert_at(&game, unit, (-20.0, 0.0), 0.0);
}

/// ABILITY-SPARE, TERR-WOOD.
#[test]
fn a_grove_is_a_wood_of_the_size_that_was_cast_and_is_dangerous_only_to_enemies() {
    use crate::{
        content::Going,
        rules::{Cast, Form},
    };
    let place = |size| {
        format!(
            "[Place(form: Round({size}), going: Difficult, until: RemainsInPlay, changes: [Grove])]"
        )
    };
    let song = format!(
        r#"Binds((id: "SONG", name: "Song", kind: MagicMissile, value: 5, range: Inches(18),
        effects: [If(when: Spare(3), then: {}, otherwise: {})]))"#,
        place(5),
        place(3)
    );
    for (die, size) in [(3, 3.0), (4, 5.0)] {
        let troops = [hero().able(&song).red(0.0, 0.0), infantry(10).blue(0.0, 15.0)];
        let (mut game, [wizard, foe]) = Arena::at(Shooting).pin(Casting, [5, die]).field(troops);
        let aim = Aim::Template(Form::Disc { centre: (0.0, 7.0).into(), diameter: 5.0 });
        let spell = RuleId::new("SONG");
        game.answer(Answer::Cast(Cast { wizard, spell, tier: 2, aspect: 0, aim, points: 0 }));
        let table = game.table();
        assert_eq!(
            (table.templates[0].form.length(), table.shapes_of(TerrainKind::Wood).len()),
            (size, 1)
        );
        let going = [wizard, foe].map(|id| table.patches_for(game.unit(id)).next().unwrap().going);
        assert_eq!(going, [Going::Difficult, Going::Dangerous]);
    }
}

/// ABILITY-USE.
#[test]
fn two_different_changes_by_one_ability_both_last() {
    let twice = |stat| {
        format!(
            "When((at: OwnCommand, then: [Modify(on: Bearer, changes: [Add({stat}, 1)], until: EndOfGame)]))"
        )
    };
    let does = [twice("S"), twice("T"), twice("S")].join(",");
    let (game, [lord, _]) =
        Arena::at(Command).field([hero().able(&does).red(0.0, 0.0), onlookers()]);
    assert_eq!([Stat::S, Stat::T].map(|it| game.stat(lord, it)), [4, 4]);
}

/// ABILITY-REMINDER.
#[test]
fn dismissing_a_reminder_spends_no_use_of_its_ability() {
    let does = format!(r#"RemindAt(StartOfOwnTurn, "Mind the gap."), {RAISE}"#);
    let troops =
        [hero().able(&does).red(0.0, -5.0), infantry(10).lost(4).red(0.0, 0.0), onlookers()];
    let (mut game, _) = Arena::at(StartOfTurn).field(troops);
    assert_eq!(game.topic(), Some(Topic::Reminder));
    game.answer(Answer::Agree);
    game.reach(Red, Command);
    assert_eq!(game.topic(), Some(Topic::Ability));
}

/// ABILITY-USE, PURSUE-CONTACT.
#[test]
fn a_pursuit_that_counts_as_a_charge_sets_off_what_a_charge_does() {
    let stakes = r#"When((at: Charged, then: [Wounds(on: Target, count: Dice("2"))]))"#;
    let arena = bloodless().pin(BreakTest, [5, 5]).always(Flee, 2).always(Pursuit, 6);
    let losers = dummies().stat(Stat::Ld, 10).able(stakes).blue(0.0, 0.0);
    let (mut game, [winners, losers]) =
        arena.field([dummies().able("CombatResult(3)").red(0.0, 0.0), losers]);
    let pursue = Answer::Aftermath(Aftermath::Pursue(losers));
    while !game.allows(pursue.clone()) {
        game.pass();
    }
    game.answer(pursue);
    assert_eq!(game.models(winners), 5);
    game.reach(Blue, Combat);
    assert_eq!(game.models(winners), 3);
}

/// ABILITY-IF.
#[test]
fn a_spells_blast_is_a_spell_of_its_kind_and_no_shot() {
    let flock = r#"Binds((id: "FLOCK", name: "Flock", kind: MagicMissile, value: 3, range: Inches(18),
        effects: [Bomb(diameter: 3, harm: (strength: 3))]))"#;
    let wards = "If([Spell(MagicMissile)], [Grant(Ward(5))]), If([Attack(Shot)], [Grant(Ward(2))])";
    let troops = [hero().able(flock).red(0.0, 0.0), infantry(1).able(wards).blue(0.0, 10.0)];
    let (mut game, [bearer, foe]) = murderous(Shooting).pin(Casting, [5, 4]).field(troops);
    game.answer(cast(bearer, RuleId::new("FLOCK"), 2, foe));
    assert_eq!(game.needs(WardSave), [(1, 5)]);
}
