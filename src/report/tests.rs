//! Reports of games between computer players.

use std::sync::{Arc, LazyLock};

use super::{account::Account, markdown::Plain, *};
use crate::{
    computer::{Player, choice_seed},
    content::{Purpose, Scenario, Side, load_scenario},
    geometry::{Facing, Point, Vector},
    record::{Caption, Match, Record, Vantage},
    rules::{Fate, Reaction, Unit, What, Whereabouts, rule},
};

const MARKUP: &str = "<img src=x onerror=\"a('&')\"></svg>[a](b)*|";

pub static FINISHED: LazyLock<Record> =
    LazyLock::new(|| played(load_scenario("first-battle").unwrap(), usize::MAX));

/// A battle after at most this many answers.
fn played(scenario: Scenario, answers: usize) -> Record {
    let mut game = Match::start(Arc::new(scenario), 3);
    for nth in 0..answers {
        let Some(answer) = Player::Quick.choose(game.battle(), choice_seed(3, nth)) else { break };
        game.answer(answer).unwrap();
    }
    game.record().clone()
}

fn html(account: &Account) -> String {
    let mut bytes = Vec::new();
    page::write(account, &mut bytes).unwrap();
    String::from_utf8(bytes).unwrap()
}

#[test]
fn every_event_is_in_one_episode_and_every_turn_has_a_chapter() {
    let account = Account::of(&FINISHED);
    let covered = account.episodes.iter().flat_map(|episode| episode.events.clone());
    assert!(covered.eq(0..account.events.len()));
    let turns = account.chapters.iter().map(|chapter| chapter.clock.turn);
    assert!(turns.eq(0..=account.last.status.clock.turn));
    let verdict = account.last.status.verdict.as_ref().unwrap();
    assert_eq!(
        account.chapters.last().unwrap().score,
        Side::PLAYERS.map(|it| verdict.tally(it).unwrap().total())
    );
}

#[test]
fn a_charge_that_is_rolled_again_is_told_once_and_a_scroll_has_its_own_reader() {
    let (mut rerolls, mut frogs) = (0, 0);
    for name in ["book", "curse", "miracles", "rating"] {
        let record = Record::load(format!("tests/samples/v1/{name}.battle").as_ref()).unwrap();
        let account = Account::of(&record);
        let range = |nth: usize| match &account.events[nth].what {
            What::Roll(roll) if roll.purpose == Purpose::ChargeRange => Some(roll),
            _ => None,
        };
        let lines = account.episodes.iter().flat_map(|episode| &episode.lines);
        assert!(lines.filter_map(|line| range(line.event)).all(|roll| !roll.reroll), "{name}");
        rerolls += (0..account.events.len()).filter_map(range).filter(|roll| roll.reroll).count();
        for event in account.events.iter().filter(|event| event.rule == rule::SR_TRANSMOGRIFY) {
            if let What::EffectBegan { effect, .. } = &event.what {
                let reader = &account.last.units[&event.action.actor.unwrap()];
                assert_ne!(reader.side, effect.source.side, "{name}");
                frogs += 1;
            }
        }
    }
    assert!(rerolls > 0 && frogs > 0, "{rerolls} re-rolls and {frogs} frogs");
}

#[test]
fn the_story_leaves_out_no_charge_spell_flight_or_death() {
    let (account, mut checked) = (Account::of(&FINISHED), 0);
    for episode in &account.episodes {
        let text = episode.lines.iter().map(|line| line.text.to_lowercase()).collect::<String>();
        for event in &account.events[episode.events.clone()] {
            let words = match &event.what {
                What::Destroyed { unit, .. }
                | What::ChargeEnded { unit, .. }
                | What::Panicked { unit }
                | What::BreakTested { unit, .. } => account.names.the(*unit),
                What::CastDeclared(cast) => account.names.the(cast.wizard),
                What::Miscast { name, .. } | What::Invoked { name, .. } => name,
                What::Reacted { unit, reaction } if *reaction != Reaction::Hold => {
                    let before = account.tableau(episode.events.start);
                    let charges = before.status.charges.iter().filter(|it| it.target == *unit);
                    let mut chargers = charges.map(|it| account.names.the(it.unit).to_lowercase());
                    assert!(chargers.any(|it| text.contains(&it)), "no charger is in: {text}");
                    account.names.the(*unit)
                }
                _ => continue,
            };
            assert!(text.contains(&words.to_lowercase()), "{event:?} is not in: {text}");
            checked += 1;
        }
    }
    assert!(checked > 20, "only {checked} things happened");
}

#[test]
fn the_ledger_agrees_with_the_table() {
    let account = Account::of(&FINISHED);
    let units = |side| account.last.units.values().filter(move |unit| unit.army == side);
    for unit in Side::PLAYERS.into_iter().flat_map(units) {
        let left = if unit.is_gone() { 0 } else { unit.formation.models };
        assert_eq!(
            account.ledger.of(unit.id).lost,
            u32::from(unit.mustered - left) + account.ledger.of(unit.id).risen,
            "{}",
            unit.name
        );
    }
    let killed_by = |side| units(side).map(|unit| account.ledger.of(unit.id).killed).sum::<u32>();
    let fallen_of = |side| {
        let fled =
            |unit: &&Unit| unit.placement.whereabouts == Whereabouts::Gone(Fate::FledTheField);
        let escaped: u32 =
            units(side).filter(fled).map(|unit| u32::from(unit.formation.models)).sum();
        units(side).map(|unit| account.ledger.of(unit.id).lost).sum::<u32>() - escaped
    };
    for side in Side::PLAYERS {
        let (killed, fell) =
            (killed_by(side), fallen_of(side.opponent()) + fallen_of(Side::Neutral));
        // The rest fell to the ground, to their own wizards and to the third side.
        assert!(killed <= fell && killed * 2 > fell, "{side} killed {killed} of {fell}");
    }
    let all = |count: &dyn Fn(Side) -> u32| {
        [Side::Red, Side::Blue, Side::Neutral].map(count).iter().sum::<u32>()
    };
    assert!(all(&killed_by) <= all(&fallen_of), "some model was killed twice");
}

#[test]
fn an_unfinished_battle_is_reported_as_far_as_it_has_got() {
    for (answers, result) in
        [(0, "Unfinished: the armies are gathering"), (60, "Unfinished: Round ")]
    {
        let record = played(load_scenario("first-battle").unwrap(), answers);
        let account = Account::of(&record);
        assert!(
            html(&account).contains(result)
                && markdown::article(&account, "a", &|_| false).text.contains(result)
        );
        assert!(
            map::of_turns(&account, &(0..=0)).is_some()
                && map::of_turns(&account, &(12..=12)).is_none()
        );
    }
}

#[test]
fn the_daemons_have_a_list_and_a_turn_of_their_own() {
    let record = played(load_scenario("the-veil").unwrap(), 150);
    let page = html(&Account::of(&record));
    assert!(page.contains("The daemons</caption>") && page.contains("the daemons’ turn"));
    assert!(page.contains(r#"<g class="neutral"#));
}

#[test]
fn names_and_captions_stay_text() {
    let mut scenario = load_scenario("first-battle").unwrap();
    let Scenario { name, description, red, blue, terms, lores, .. } = &mut scenario;
    let names = [name, description, &mut red.name, &mut blue.name].into_iter();
    let names = names.chain(terms.terrain.iter_mut().map(|feature| &mut feature.name));
    let names = names
        .chain(lores.values_mut().flat_map(|lore| &mut lore.spells).map(|spell| &mut spell.name));
    names.for_each(|name| *name = MARKUP.to_owned());
    for muster in red.units.iter_mut().chain(&mut blue.units) {
        (muster.entry.name, muster.post) = (Some(MARKUP.to_owned()), None);
    }
    let mut record = played(scenario, 120);
    let view = Some(Vantage {
        focus: Point::default(),
        facing: Facing::NORTH,
        pitch: 45.0,
        distance: 30.0,
    });
    record.caption(Caption { after: 50, text: format!("My words {MARKUP}"), view });
    let account = Account::of(&record);

    let page = html(&account);
    assert!(page.contains("My words") && !page.contains("<img") && !page.contains("onerror=\""));
    let article = markdown::article(&account, "my (first) report", &|_| false);
    assert!(
        article.text.contains("> My words")
            && article.text.contains("(my%20%28first%29%20report-view-50.png)")
    );
    assert!(!article.text.contains('<') && !article.text.contains("[a](b)"));
    for (_, picture) in &article.pictures {
        let file = picture.file();
        let drawing = roxmltree::Document::parse(&file).unwrap();
        assert!(drawing.descendants().all(|node| !node.has_tag_name("img")));
    }
    let map = article.pictures[0].1.file();
    let map = roxmltree::Document::parse(&map).unwrap();
    assert!(map.descendants().any(|node| node.has_tag_name("text") && node.text() == Some(MARKUP)));
}

#[test]
fn a_caption_is_in_the_json_and_under_the_map_of_its_turn() {
    let (mut record, text) = (FINISHED.clone(), "Hold the ford <at all costs>");
    let after = Account::of(&record).chapters[2].events.end;
    record.caption(Caption { after, text: text.to_owned(), view: None });
    let mut bytes = Vec::new();
    json::write(&record, &mut bytes).unwrap();
    let written: serde_json::Value = serde_json::from_slice(&bytes).unwrap();
    assert_eq!(written["captions"], serde_json::json!([{ "after": after, "text": text }]));

    let account = Account::of(&record);
    let quotes = |turn| {
        let map = map::of_turns(&account, &(turn..=turn)).unwrap();
        let file = map::captioned(&account, &(turn..=turn), map).file();
        let drawing = roxmltree::Document::parse(&file).unwrap();
        drawing.descendants().any(|node| node.text().is_some_and(|it| it.contains(text)))
    };
    assert_eq!([1, 2, 3].map(quotes), [false, true, false]);
}

#[test]
fn a_picture_has_letters_that_the_first_font_lacks() {
    let [one, other] = ["ệ", "ở"].map(|letter| {
        let markup = svg::text("topic", Vector::new(5.0, 15.0), letter);
        svg::Drawing { size: Vector::new(400.0, 20.0), title: String::new(), markup }
            .pixels()
            .unwrap()
    });
    assert!(one != other);
}

#[test]
fn markdown_text_opens_no_block_and_makes_no_link() {
    for (text, written) in [
        ("- 1. ok", "&#45; 1. ok"),
        ("12. Go", "12&#46; Go"),
        ("    a\n# b", "a \\# b"),
        ("www.x.org, http://y", "www&#46;x&#46;org, http&#58;//y"),
        ("The Orcs fled 3.5 inches.", "The Orcs fled 3.5 inches."),
    ] {
        assert_eq!(Plain(text).to_string(), written);
    }
}

#[test]
fn a_map_is_to_scale() {
    let account = Account::of(&FINISHED);
    let (map, tableau) = (
        map::of_turns(&account, &(0..=0)).unwrap().file(),
        account.tableau(account.chapters[0].events.end),
    );
    let drawing = roxmltree::Document::parse(&map).unwrap();
    let figure =
        |node: roxmltree::Node, name| node.attribute(name).unwrap().parse::<f64>().unwrap();
    let of_class =
        |class| drawing.descendants().filter(move |node| node.attribute("class") == Some(class));
    let scale = figure(of_class("mat").next().unwrap(), "width") / account.scenario().terms.table.0;
    let table = tableau.table(account.scenario());
    assert_eq!(of_class("tray").count(), table.bodies().count());
    for (tray, unit) in of_class("tray").zip(table.bodies()) {
        assert!((figure(tray, "width") / scale - unit.size().x).abs() < 0.01, "{}", unit.name);
        assert!((figure(tray, "height") / scale - unit.size().y).abs() < 0.01, "{}", unit.name);
    }
}
