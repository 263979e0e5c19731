//! The cards that open and close a film: the title, the two armies and the result.

use super::{Card, Framing, Shot, Words};
use crate::{
    content::Side,
    report::{
        account::{self, Account, Chapter},
        muster,
    },
};

/// A longer list would run off the screen.
const MOST_ROWS: usize = 13;

/// The title, and then the armies if the film begins with them.
pub(super) fn opening(account: &Account, first: &Chapter) -> Vec<Shot> {
    let deploys = first.clock.turn == 0;
    let events = if deploys { first.events.end } else { first.events.start };
    let scenario = account.scenario();
    let card = Card {
        kicker: "A battle report".to_owned(),
        title: scenario.name.clone(),
        lines: vec![Words {
            spans: vec![
                (scenario.red.name.clone(), Some(Side::Red)),
                ("  against  ".to_owned(), None),
                (scenario.blue.name.clone(), Some(Side::Blue)),
            ],
            quoted: false,
        }],
        army: None,
    };
    let title = Shot {
        first: events,
        hold: 3.0,
        framing: Framing::table(scenario, 32.0),
        card: Some(card),
        arrows_from: events,
        chapter: scenario.name.clone(),
        ..Shot::default()
    };
    let hosts = muster::hosts(account).into_iter().filter(|it| deploys && it.side != Side::Neutral);
    let armies: Vec<_> = hosts.map(|host| army(account, &host, &title)).collect();
    [title].into_iter().chain(armies).collect()
}

/// Seen from the front, as the enemy sees it.
fn army(account: &Account, host: &muster::Host, title: &Shot) -> Shot {
    let tableau = account.tableau(title.first);
    let table = tableau.table(account.scenario());
    let spots: Vec<_> = table.bodies_of(host.side).map(|unit| unit.centre()).collect();
    let facing = table.status.zone(host.side).facing().turned(130.0);
    let rows = host.units.iter().map(|unit| match unit.models {
        1 => unit.name.clone(),
        models => format!("{models} {}", unit.name),
    });
    let mut rows: Vec<_> = rows.collect();
    if rows.len() > MOST_ROWS {
        let others = rows.drain(MOST_ROWS - 1..).count();
        rows.push(format!("and {others} more"));
    }
    let card = Card {
        army: Some(host.side),
        kicker: format!("{} · {} points", host.side, host.points),
        title: host.name.clone(),
        lines: rows.into_iter().map(|row| Words::new(row, None)).collect(),
    };
    let framing = match spots.is_empty() {
        true => title.framing.clone(),
        false => Framing::Ground { spots, facing, pitch: 24.0 },
    };
    Shot { hold: 4.0, framing, card: Some(card), chapter: "The armies".to_owned(), ..title.clone() }
}

/// How the battle stood when the film's last turn ended.
pub(super) fn result(account: &Account, last: &Chapter) -> Shot {
    let (scenario, is_the_end) = (account.scenario(), last.events.end == account.events.len());
    let armies = [&scenario.red, &scenario.blue].into_iter().zip(Side::PLAYERS).zip(last.score);
    let lines = armies
        .map(|((army, side), score)| Words::new(format!("{}  {score}", army.name), Some(side)));
    let card = Card {
        kicker: scenario.name.clone(),
        title: if is_the_end {
            account.result()
        } else {
            format!("After {}", account::title(last.clock))
        },
        lines: lines.collect(),
        army: None,
    };
    Shot {
        first: last.events.end,
        hold: 3.5,
        framing: Framing::table(scenario, 48.0),
        card: Some(card),
        arrows_from: last.events.end,
        chapter: if is_the_end { "The result" } else { "The score" }.to_owned(),
        ..Shot::default()
    }
}
