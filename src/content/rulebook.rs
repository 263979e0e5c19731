//! The manual in `docs/rules`, from which the game takes its tooltips and its rulebook.
//!
//! A rule is a heading `### Title (RULE-ID)`, and the paragraph under it is its tooltip.

use std::{collections::BTreeMap, sync::LazyLock};

use include_dir::{Dir, include_dir};

use super::RuleId;

static MANUAL: Dir = include_dir!("$CARGO_MANIFEST_DIR/docs/rules");
/// The pages come in the order in which the manual's contents link to them.
static RULES: LazyLock<Vec<RuleText>> = LazyLock::new(|| {
    let contents = MANUAL.get_file("README.md").and_then(|it| it.contents_utf8()).unwrap_or("");
    let mut pages: Vec<_> = MANUAL.files().collect();
    pages.sort_by_key(|it| {
        contents.find(&format!("({})", it.path().display())).unwrap_or(usize::MAX)
    });
    pages.into_iter().filter_map(|page| page.contents_utf8()).flat_map(parse).collect()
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

fn parse(page: &'static str) -> impl Iterator<Item = RuleText> {
    let chapter = page.lines().next().unwrap_or("").trim_start_matches("# ");
    page.split("\n### ").skip(1).filter_map(move |section| {
        let lines: Vec<_> = section.lines().take_while(|line| !line.starts_with('#')).collect();
        let (heading, body) = lines.split_first()?;
        let (title, id) = heading.strip_suffix(')')?.rsplit_once(" (")?;
        let mut blocks = body.split(|line| line.is_empty()).filter(|lines| !lines.is_empty());
        Some(RuleText {
            id: RuleId::new(id),
            chapter,
            title: title.to_owned(),
            text: blocks.next()?.join(" "),
            more: blocks.map(block).collect(),
            words: lines.join(" ").to_lowercase(),
        })
    })
}

fn block(lines: &[&str]) -> Block {
    let plain =
        |text: &str| text.replace(['`', '*'], "").split_whitespace().collect::<Vec<_>>().join(" ");
    if lines[0].starts_with('|') {
        let rows = lines.iter().filter(|line| !line.starts_with("|-"));
        Block::Table(
            rows.map(|row| row.trim_matches('|').split('|').map(plain).collect()).collect(),
        )
    } else if let Some(items) = lines.join("\n").strip_prefix("- ") {
        Block::List(items.split("\n- ").map(plain).collect())
    } else {
        Block::Paragraph(plain(&lines.join(" ")))
    }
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
