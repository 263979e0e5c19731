//! The manual in `docs/rules`, from which the game takes its tooltips.
//!
//! A rule is a heading `### Title (RULE-ID)`, and the paragraph under it is its tooltip.

use std::{collections::BTreeMap, sync::LazyLock};

use include_dir::{Dir, include_dir};

use super::RuleId;

static MANUAL: Dir = include_dir!("$CARGO_MANIFEST_DIR/docs/rules");
static RULES: LazyLock<BTreeMap<&str, RuleText>> =
    LazyLock::new(|| MANUAL.files().filter_map(|it| it.contents_utf8()).flat_map(parse).collect());

/// A rule in brief, as plain text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RuleText {
    pub title: String,
    pub text: String,
}

/// What the manual says of a rule. Players' own spells and tables have no entry.
pub fn explain(rule: &RuleId) -> Option<&'static RuleText> {
    RULES.get(rule.as_str())
}

fn parse(page: &str) -> impl Iterator<Item = (&str, RuleText)> {
    page.split("\n### ").skip(1).filter_map(|section| {
        let mut lines = section.lines();
        let (title, id) = lines.next()?.strip_suffix(')')?.rsplit_once(" (")?;
        let paragraph = lines.skip_while(|line| line.is_empty()).take_while(|it| !it.is_empty());
        let text = paragraph.collect::<Vec<_>>().join(" ");
        Some((id, RuleText { title: title.to_owned(), text }))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tooltip_is_the_first_paragraph_under_a_heading_with_an_id() {
        let page =
            "# Page\n\n### Fly (X) (SR-FLY)\n\nIt\nflies.\n\nRuling: far.\n\n### Notes\n\nNone.";
        let fly = RuleText { title: "Fly (X)".to_owned(), text: "It flies.".to_owned() };
        assert_eq!(parse(page).collect::<Vec<_>>(), [("SR-FLY", fly)]);
    }

    #[test]
    fn every_tooltip_is_short_plain_text() {
        for (id, RuleText { text, .. }) in RULES.iter() {
            assert!(text.ends_with(['.', '"']) && text.matches(". ").count() < 4, "{id}: {text}");
            assert!(!text.contains(['`', '*', '[', '|']), "{id}: {text}");
        }
    }

    #[test]
    fn no_rule_is_explained_twice() {
        let pages = MANUAL.files().filter_map(|page| page.contents_utf8());
        assert_eq!(pages.flat_map(parse).count(), RULES.len());
    }
}
