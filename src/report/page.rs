//! The report as one HTML file, which asks the network for nothing.

use std::io::{self, Write};

use askama::Template;

use super::{
    account::{self, Account, Chapter, Episode, Line, Passage},
    chart, map, muster,
    story::{self, Chronicle, Detail, Entry},
    svg::{self, Drawing},
};
use crate::{
    content::{self, Side},
    record::Caption,
    rules::{Remark, Roll, Tableau},
};

#[derive(Template)]
#[template(path = "page.html", whitespace = "minimize")]
struct Page<'a> {
    account: &'a Account<'a>,
    hosts: Vec<muster::Host>,
    reel: Drawing,
    steps: Vec<&'a Episode>,
    turns: Vec<Turn<'a>>,
}

struct Turn<'a> {
    chapter: &'a Chapter,
    map: Option<Drawing>,
    /// Each with the lines of the log that have dice.
    passages: Vec<(Passage<'a>, Vec<Entry>)>,
}

pub fn write(account: &Account, mut out: impl Write) -> io::Result<()> {
    let (reel, steps) = map::reel(account);
    let turns = account.chapters.iter().map(|chapter| turn(account, chapter)).collect();
    Page { account, hosts: muster::hosts(account), reel, steps, turns }.write_into(&mut out)?;
    out.flush()
}

fn turn<'a>(account: &'a Account, chapter: &'a Chapter) -> Turn<'a> {
    let passages = account.passages(chapter).into_iter().map(|passage| {
        let dice = dice(account, account.tableau(passage.events.start), &passage);
        (passage, dice)
    });
    let map = map::of_turns(account, &(chapter.clock.turn..=chapter.clock.turn));
    Turn { chapter, map, passages: passages.collect() }
}

fn dice(account: &Account, mut tableau: Tableau, passage: &Passage) -> Vec<Entry> {
    let mut chronicle = Chronicle::default();
    for event in &account.events[passage.events.clone()] {
        chronicle.add(&tableau.table(account.scenario()), event);
        tableau.show(event);
    }
    let has_figures = |detail: &Detail| detail.roll.is_some() || !detail.modifiers.is_empty();
    chronicle.entries.iter_mut().for_each(|entry| entry.details.retain(has_figures));
    chronicle.entries.retain(|entry| !entry.details.is_empty());
    chronicle.entries
}

/// What the template asks for.
impl Page<'_> {
    /// Markup for words, with each unit's name in its army's colour.
    fn words(&self, text: &str) -> String {
        let spans = self.account.names.spans(text).into_iter().map(|(words, side)| match side {
            Some(side) => format!(r#"<b class="{}">{}</b>"#, svg::class(side), svg::Text(words)),
            None => svg::Text(words).to_string(),
        });
        spans.collect()
    }

    fn prose(&self, lines: &[Line]) -> String {
        let sentences = lines.iter().map(|line| match &*line.gloss {
            "" => self.words(&line.text),
            gloss => format!("{} <em>({})</em>", self.words(&line.text), svg::Text(gloss)),
        });
        sentences.collect::<Vec<_>>().join(" ")
    }

    fn view(&self, caption: &Caption) -> Option<Drawing> {
        caption.view.map(|view| map::of_view(self.account, caption.after, view))
    }

    fn close_up(&self, episode: &Episode) -> Option<Drawing> {
        map::of_episode(self.account, episode)
    }

    fn swing(&self, episode: &Episode) -> String {
        match episode.swing {
            0 => String::new(),
            by => format!(
                "{} victory points to {}",
                by.abs(),
                if by > 0 { Side::Red } else { Side::Blue }
            ),
        }
    }

    /// Markup for a roll's faces, with those that do not count struck out.
    fn faces(&self, roll: &Roll) -> String {
        let faces =
            roll.dice.iter().enumerate().map(|(nth, face)| match story::is_set_aside(roll, nth) {
                true => format!("<s>{face}</s>"),
                false => format!("<i>{face}</i>"),
            });
        faces.collect()
    }

    fn verdict(&self, roll: &Roll) -> String {
        story::needed(roll).map_or(String::new(), |needed| format!("needs {needed}: "))
            + &story::outcome(roll)
    }

    fn reasons(&self, detail: &Detail) -> String {
        let basis =
            detail.roll.iter().map(|roll| roll.basis.clone()).filter(|basis| !basis.is_empty());
        let modifiers = detail.modifiers.iter().map(|it| format!("{:+} {}", it.value, it.reason));
        basis.chain(modifiers).collect::<Vec<_>>().join("; ")
    }

    fn tooltip(&self, remark: &Remark) -> String {
        content::explain(remark.rule()).map_or(String::new(), |rule| rule.text.clone())
    }

    fn standing(&self, remark: &Remark) -> &'static str {
        if matches!(remark, Remark::Applied { .. }) { "applied" } else { "unmet" }
    }

    fn class(&self, side: &Side) -> &'static str {
        svg::class(*side)
    }

    fn title(&self, clock: &crate::rules::Clock) -> String {
        account::title(*clock)
    }

    fn charts(&self) -> Vec<Drawing> {
        chart::charts(self.account)
    }
}
