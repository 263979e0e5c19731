//! The manual in `docs/rules`, from which the game takes its tooltips and its rulebook.
//!
//! A rule is a heading `### Title (RULE-ID)`, and the paragraph under it is its tooltip.

use std::{collections::BTreeMap, sync::LazyLock};

use pulldown_cmark::{Event, HeadingLevel, Options, Parser, Tag, TagEnd};

use super::{RuleId, built_in};

const MANUAL: &str = "docs/rules";

/// The pages come in the order in which the manual's contents link to them.
static RULES: LazyLock<Vec<RuleText>> = LazyLock::new(|| {
    let page = |name: &str| built_in::text(&format!("{MANUAL}/{name}.md"));
    let contents = links(page("README"));
    let mut names = built_in::names(MANUAL, ".md");
    names.sort_by_key(|name| {
        contents.iter().position(|link| *link == format!("{name}.md")).unwrap_or(usize::MAX)
    });
    names.into_iter().map(page).flat_map(parse).collect()
});
static INDEX: LazyLock<BTreeMap<&str, &RuleText>> =
    LazyLock::new(|| RULES.iter().map(|rule| (rule.id.as_str(), rule)).collect());

/// A rule, as plain text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RuleText {
    pub id: RuleId,
    pub chapter: &'static str,
    pub title: String,
    /// The rule in brief.
    pub text: String,
    /// Its details and rulings.
    pub more: Vec<Block>,
    /// All of it in lower case, for searching.
    words: String,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Block {
    Paragraph(String),
    List(Vec<String>),
    /// The first row is the heading.
    Table(Vec<Vec<String>>),
}

/// What the manual says of a rule. Players' own spells and tables have no entry.
pub fn explain(rule: &RuleId) -> Option<&'static RuleText> {
    INDEX.get(rule.as_str()).copied()
}

/// The rules that have every one of some words, led by those that have most in their titles.
pub fn search(words: &str) -> Vec<&'static RuleText> {
    let words = words.to_lowercase();
    let found_in = |text: &str| words.split_whitespace().filter(|word| text.contains(word)).count();
    let mut found: Vec<_> =
        RULES.iter().filter(|it| found_in(&it.words) == found_in(&words)).collect();
    found.sort_by_cached_key(|rule| {
        let title = rule.title.to_lowercase();
        (title != words.trim(), std::cmp::Reverse(found_in(&title)))
    });
    found
}

fn markdown(page: &str) -> Parser<'_> {
    Parser::new_ext(page, Options::ENABLE_TABLES)
}

fn links(page: &str) -> Vec<String> {
    let target = |event| match event {
        Event::Start(Tag::Link { dest_url, .. }) => Some(dest_url.into_string()),
        _ => None,
    };
    markdown(page).filter_map(target).collect()
}

/// A heading, and what stands between it and the next.
struct Section {
    level: HeadingLevel,
    heading: String,
    blocks: Vec<Block>,
}

fn parse(page: &str) -> impl Iterator<Item = RuleText> {
    let sections = sections(page);
    // The rules of a page share its title, and last as long as the program.
    let chapter: &str = sections.first().map_or("", |first| first.heading.clone().leak());
    sections.into_iter().filter_map(move |section| section.into_rule(chapter))
}

impl Section {
    fn into_rule(self, chapter: &'static str) -> Option<RuleText> {
        let Self { level: HeadingLevel::H3, heading, blocks } = self else { return None };
        let (title, id) = heading.strip_suffix(')')?.rsplit_once(" (")?;
        let (first, more) = blocks.split_first()?;
        let body: Vec<_> = blocks.iter().map(Block::text).collect();
        Some(RuleText {
            id: id.to_owned().into(),
            chapter,
            title: title.to_owned(),
            text: first.text(),
            more: more.to_vec(),
            words: format!("{heading} {}", body.join(" ")).to_lowercase(),
        })
    }
}

impl Block {
    fn text(&self) -> String {
        match self {
            Self::Paragraph(text) => text.clone(),
            Self::List(items) => items.join(" "),
            Self::Table(rows) => rows.concat().join(" "),
        }
    }
}

fn sections(page: &str) -> Vec<Section> {
    let (mut events, mut sections) = (markdown(page), Vec::new());
    while let Some(event) = events.next() {
        let Event::Start(tag) = event else { continue };
        let inner = contents(&mut events);
        let block = match tag {
            Tag::Heading { level, .. } => {
                sections.push(Section { level, heading: plain(&inner), blocks: Vec::new() });
                continue;
            }
            Tag::List(_) => Block::List(plain_children(inner)),
            Tag::Table(_) => Block::Table(children(inner).map(plain_children).collect()),
            _ => Block::Paragraph(plain(&inner)),
        };
        if let Some(section) = sections.last_mut() {
            section.blocks.push(block);
        }
    }
    sections
}

/// Takes what is inside the element that has just started, and its end.
fn contents<'a>(events: impl Iterator<Item = Event<'a>>) -> Vec<Event<'a>> {
    let mut depth = 1;
    let is_inside = |event: &Event| {
        match event {
            Event::Start(_) => depth += 1,
            Event::End(_) => depth -= 1,
            _ => {}
        }
        depth > 0
    };
    events.take_while(is_inside).collect()
}

/// The contents of each item of a list, row of a table or cell of a row.
fn children(events: Vec<Event<'_>>) -> impl Iterator<Item = Vec<Event<'_>>> {
    let mut events = events.into_iter();
    std::iter::from_fn(move || events.next().map(|_start| contents(&mut events)))
}

fn plain_children(events: Vec<Event>) -> Vec<String> {
    children(events).map(|child| plain(&child)).collect()
}

/// The words on one line, without emphasis or the targets of links.
fn plain(events: &[Event]) -> String {
    let pieces = events.iter().map(|event| match event {
        Event::Text(text) | Event::Code(text) | Event::InlineHtml(text) => text,
        Event::SoftBreak | Event::HardBreak => " ",
        Event::Start(Tag::Item) | Event::End(TagEnd::Paragraph) => " ",
        _ => "",
    });
    pieces.collect::<String>().split_whitespace().collect::<Vec<_>>().join(" ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tooltip_is_the_first_paragraph_under_a_heading_with_an_id() {
        let page = "# Page\n\n### Fly (X) (SR-FLY)\n\nIt\nflies.\n\n- **High**\n  up\n- Far\n\n\
                    | D6 | Way |\n|---|---|\n| 1 | Up |\n\n## Next\n\nNo.\n\n### Notes\n\nNone.";
        let [fly] = &parse(page).collect::<Vec<_>>()[..] else { panic!("not one rule") };
        assert_eq!((fly.chapter, &fly.title[..], &fly.text[..]), ("Page", "Fly (X)", "It flies."));
        let texts = |texts: [&str; 2]| texts.map(String::from).to_vec();
        let table = Block::Table(vec![texts(["D6", "Way"]), texts(["1", "Up"])]);
        assert_eq!(fly.more, [Block::List(texts(["High up", "Far"])), table]);
    }

    #[test]
    fn links_and_code_are_read_as_their_words_whatever_the_line_ends() {
        let page =
            "# Page\n\n### Fly (SR-FLY)\n\nIt flies.\n\nSee [the\ntable](table.md) for `2 * 3`.\n";
        for page in [page.to_owned(), page.replace('\n', "\r\n")] {
            let more: Vec<_> = parse(&page).flat_map(|rule| rule.more).collect();
            assert_eq!(more, [Block::Paragraph("See the table for 2 * 3.".into())]);
        }
    }

    #[test]
    fn every_tooltip_is_short_plain_text() {
        for RuleText { id, text, .. } in RULES.iter() {
            assert!(text.ends_with(['.', '"']) && text.matches(". ").count() < 4, "{id}: {text}");
            assert!(!text.contains(['`', '*', '[', '|']), "{id}: {text}");
        }
    }

    #[test]
    fn no_rule_is_explained_twice() {
        assert_eq!(INDEX.len(), RULES.len());
    }

    #[test]
    fn a_search_needs_every_word_and_puts_titles_first() {
        assert_eq!(search(" ").len(), RULES.len());
        assert_eq!(search("MAGIC dispel")[0].id.as_str(), "BATTLE-DISPEL");
        assert!(search("dispel teapot").is_empty());
    }
}
