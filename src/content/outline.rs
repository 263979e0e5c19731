//! Finding the line of a RON file that a check complained of. Checks see values, which have no
//! lines, so the text is read again, and only when something is wrong.

use std::{collections::VecDeque, fmt};

use ron::value::RawValue;
use serde::{
    Deserialize, Deserializer,
    de::{MapAccess, SeqAccess, Visitor},
};

/// Each level of brackets is read afresh. Past this, a fault is given the line of what holds it.
const MOST_BYTES_READ: usize = 4 << 20;

pub(super) struct Outline<'a> {
    text: &'a str,
    root: Node<'a>,
}

/// A value, with the field or key that it stands under.
struct Node<'a> {
    key: Option<String>,
    text: &'a str,
    parts: Vec<Self>,
}

impl<'a> Outline<'a> {
    pub fn of(text: &'a str) -> Self {
        let mut budget = MOST_BYTES_READ;
        Self { text, root: Node::new(None, text, &mut budget) }
    }

    /// Follows the place as far as it leads, and then the first name that the cause quotes.
    pub fn line_of(&self, place: &[String], cause: &str) -> Option<usize> {
        let node = place.iter().fold(&self.root, |node, part| node.part(part).unwrap_or(node));
        let named = |name: &str| node.find(|it| it.has_key(name) || it.says(name));
        let node = cause.split('`').nth(1).and_then(named).unwrap_or(node);
        let offset = node.text.as_ptr().addr() - self.text.as_ptr().addr();
        (offset > 0).then(|| self.text[..offset].matches('\n').count() + 1)
    }
}

impl<'a> Node<'a> {
    fn new(key: Option<String>, text: &'a str, budget: &mut usize) -> Self {
        *budget = budget.saturating_sub(text.len());
        let nests = *budget > 0 && !text.starts_with('"') && text.contains(['(', '[', '{']);
        let parts = nests.then(|| ron::from_str::<Parts>(text).ok()).flatten().unwrap_or_default();
        let parts =
            parts.0.into_iter().map(|(key, raw)| Self::new(key, raw.trim().get_ron(), budget));
        Self { key, text, parts: parts.collect() }
    }

    fn has_key(&self, key: &str) -> bool {
        self.key.as_deref() == Some(key)
    }

    fn says(&self, text: &str) -> bool {
        self.text.trim_matches('"') == text
    }

    fn is_list(&self) -> bool {
        self.text.starts_with(['[', '(']) && self.parts.first().is_some_and(|it| it.key.is_none())
    }

    /// The least deeply nested value that passes a test.
    fn find(&self, test: impl Fn(&Self) -> bool) -> Option<&Self> {
        let mut waiting = VecDeque::from([self]);
        while let Some(node) = waiting.pop_front() {
            if test(node) {
                return Some(node);
            }
            waiting.extend(&node.parts);
        }
        None
    }

    /// See `At` for how a part is written.
    fn part(&self, part: &str) -> Option<&Self> {
        let (noun, rest) = part.split_once(' ').unwrap_or((part, ""));
        if let Some(nth) = rest.split(' ').next().and_then(|it| it.parse::<usize>().ok()) {
            let holds = |it: &Self| it.key.as_ref().is_some_and(|key| key.starts_with(noun));
            let list = Some(self)
                .filter(|it| it.is_list())
                .or_else(|| self.parts.iter().find(|it| holds(it)))
                .or_else(|| self.find(|it| it.text.starts_with('[')))?;
            return list.parts.get(nth.checked_sub(1)?);
        }
        let key = part.split('`').nth(1).unwrap_or(part);
        let has_the_id = |it: &Self| it.parts.iter().any(|id| id.has_key("id") && id.says(key));
        self.find(|it| it.has_key(key) || has_the_id(it))
    }
}

/// What is in a pair of brackets, unread.
#[derive(Default)]
struct Parts<'a>(Vec<(Option<String>, &'a RawValue)>);

impl<'de> Deserialize<'de> for Parts<'de> {
    fn deserialize<D: Deserializer<'de>>(reader: D) -> Result<Self, D::Error> {
        reader.deserialize_any(Self::default())
    }
}

impl<'de> Visitor<'de> for Parts<'de> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("brackets")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut fields: A) -> Result<Self, A::Error> {
        while let Some((key, value)) = fields.next_entry()? {
            self.0.push((Some(key), value));
        }
        Ok(self)
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut items: A) -> Result<Self, A::Error> {
        while let Some(value) = items.next_element()? {
            self.0.push((None, value));
        }
        Ok(self)
    }
}
