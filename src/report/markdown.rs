//! The report as Markdown for a blog or forum, with its pictures as files beside it.

use std::fmt::{self, Display, Write};

use super::{
    account::{self, Account, Line},
    chart, map, muster,
    svg::Drawing,
};
use crate::content::numbered;

pub struct Article<'a> {
    pub text: String,
    /// By the file names that the text gives them.
    pub pictures: Vec<(String, Drawing)>,
    stem: &'a str,
    is_taken: &'a dyn Fn(&str) -> bool,
}

/// Every picture's name begins with `stem`, and is numbered if its usual one is taken.
pub fn article<'a>(
    account: &Account,
    stem: &'a str,
    is_taken: &'a dyn Fn(&str) -> bool,
) -> Article<'a> {
    let mut article = Article { text: String::new(), pictures: Vec::new(), stem, is_taken };
    article.opening(account);
    article.turns(account);
    article.reckoning(account);
    article.text.truncate(article.text.trim_end().len() + 1);
    article
}

impl Article<'_> {
    fn block(&mut self, block: impl Display) {
        _ = write!(self.text, "{block}\n\n");
    }

    fn picture(&mut self, name: impl Display, drawing: Drawing) {
        let is_taken = |stem: &str| (self.is_taken)(&format!("{stem}.png"));
        let file = numbered(&format!("{}-{name}", self.stem), "-", is_taken) + ".png";
        let address =
            file.bytes().map(|byte| match byte.is_ascii_alphanumeric() || b"-_.".contains(&byte) {
                true => char::from(byte).to_string(),
                false => format!("%{byte:02X}"),
            });
        self.block(format_args!("![{}]({})", Plain(&drawing.title), address.collect::<String>()));
        self.pictures.push((file, drawing));
    }

    /// The first column is of words and the rest are of figures.
    fn table<const N: usize>(&mut self, head: [&str; N], rows: impl Iterator<Item = [String; N]>) {
        let rows = rows
            .map(|row| format!("\n| {} |", row.map(|cell| Plain(&cell).to_string()).join(" | ")));
        self.block(format_args!(
            "| {} |\n|---|{}{}",
            head.join(" | "),
            "--:|".repeat(N - 1),
            rows.collect::<String>()
        ));
    }

    fn prose(&mut self, lines: &[Line]) {
        let sentences = lines.iter().map(|line| match &*line.gloss {
            "" => Plain(&line.text).to_string(),
            gloss => format!("{} *({})*", Plain(&line.text), Plain(gloss)),
        });
        self.block(sentences.collect::<Vec<_>>().join(" "));
    }

    fn opening(&mut self, account: &Account) {
        let (scenario, [red, blue]) = (account.scenario(), account.score());
        self.block(format_args!("# {}", Plain(&scenario.name)));
        let (ours, theirs) = (Plain(&scenario.red.name), Plain(&scenario.blue.name));
        self.block(format_args!(
            "**{}.** {ours} (Red) {red}, {theirs} (Blue) {blue}.",
            account.result()
        ));
        if !scenario.description.is_empty() {
            self.block(Plain(&scenario.description));
        }
        self.block(muster::terms(account));
        self.block("## The armies");
        for host in muster::hosts(account) {
            self.block(format_args!(
                "### {} ({}, {} points)",
                Plain(&host.name),
                host.side,
                host.points
            ));
            self.table(
                ["Unit", "Models", "Points"],
                host.units.into_iter().map(|unit| {
                    let notes = [unit.name, unit.kit, unit.spells.join(", ")];
                    let notes: Vec<_> = notes.into_iter().filter(|note| !note.is_empty()).collect();
                    [notes.join(" · "), unit.models.to_string(), unit.points.to_string()]
                }),
            );
        }
    }

    fn turns(&mut self, account: &Account) {
        for chapter in &account.chapters {
            let turn = chapter.clock.turn;
            self.block(format_args!("## {}", account::title(chapter.clock)));
            if let Some(map) = map::of_turns(account, &(turn..=turn)) {
                self.picture(format_args!("turn-{turn:02}"), map::titled(account, map));
            }
            for passage in account.passages(chapter) {
                self.block(format_args!("### {}", passage.title));
                passage.paragraphs.iter().for_each(|lines| self.prose(lines));
                for caption in passage.captions {
                    if let Some(view) = caption.view {
                        self.picture(
                            format_args!("view-{}", caption.after),
                            map::of_view(account, caption.after, view),
                        );
                    }
                    if !caption.text.is_empty() {
                        self.block(format_args!("> {}", Plain(&caption.text)));
                    }
                }
            }
        }
    }

    fn reckoning(&mut self, account: &Account) {
        self.block("## The reckoning");
        for (chart, name) in chart::charts(account).into_iter().zip(["score", "winds"]) {
            self.picture(name, chart);
        }
        for (nth, episode) in (1..).zip(account.turning_points()) {
            self.block(format_args!("### Turning point: {}", account::title(episode.clock)));
            if let Some(map) = map::of_episode(account, episode) {
                self.picture(format_args!("moment-{nth}"), map);
            }
            self.prose(&account.told(episode));
        }
        for host in muster::hosts(account) {
            self.block(format_args!("### What each unit did: {}", Plain(&host.name)));
            self.table(
                ["Unit", "Killed", "Lost", "Earned", "Fate"],
                host.units.into_iter().map(|unit| {
                    let lost = format!("{} of {}", unit.lost, unit.models);
                    [
                        unit.name,
                        unit.killed.to_string(),
                        lost,
                        unit.earned.to_string(),
                        unit.fate.to_owned(),
                    ]
                }),
            );
        }
        if let Some(honours) = muster::honours(account) {
            self.block(Plain(&honours));
        }
        let throws = muster::throws(account);
        if !throws.is_empty() {
            self.block("### Luck");
            muster::fortunes(account).into_iter().for_each(|sentence| self.block(sentence));
            self.table(
                ["Roll", "Red", "Blue"],
                throws
                    .into_iter()
                    .map(|muster::Throws { trial, cells: [red, blue] }| [trial, red, blue]),
            );
            self.block("In brackets is how many more succeeded than were expected to.");
        }
    }
}

/// Displays as text that no Markdown reader will take for markup or a link.
pub(super) struct Plain<'a>(pub &'a str);

impl Display for Plain<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text =
            self.0.trim_matches(|letter: char| letter.is_whitespace() || letter.is_control());
        text.char_indices().try_for_each(|(at, letter)| {
            let (before, after) = (&text[..at], &text[at + letter.len_utf8()..]);
            let opens_a_block = match letter {
                '-' | '+' | '=' => at == 0,
                '.' | ')' => at > 0 && before.bytes().all(|byte| byte.is_ascii_digit()),
                _ => false,
            };
            let links = matches!(letter, '.' | ':')
                && after.starts_with(|next: char| {
                    !next.is_whitespace() && !next.is_ascii_digit() && next != ')'
                });
            match letter {
                '<' | '>' | '&' | '@' | '$' | '~' | '|' | '{' | '}' => {
                    write!(f, "&#{};", u32::from(letter))
                }
                '\\' | '`' | '*' | '_' | '[' | ']' | '#' => write!(f, "\\{letter}"),
                _ if opens_a_block || links => write!(f, "&#{};", u32::from(letter)),
                _ if letter.is_control() => f.write_char(' '),
                _ => f.write_char(letter),
            }
        })
    }
}
