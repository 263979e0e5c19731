//! Finding the line of a RON file that a check complained of. Checks see values, which have no
//! lines, so the text is read again, and only when something is wrong.

use std::{collections::VecDeque, fmt};

use ron::value::RawValue;
use serde::{
    Deserialize, Deserializer,
    de::{MapAccess, SeqAccess, Visitor},
};

use super::place::Step;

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

    /// The line that a path leads to. A step that leads nowhere is skipped, since a file may
    /// leave out a field or hold only a part of what was checked.
    pub fn line_of(&self, path: &[Step]) -> Option<usize> {
        let node = path.iter().fold(&self.root, |node, step| node.follow(step).unwrap_or(node));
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

    /// The least deeply nested value inside this one that passes a test.
    fn find(&self, test: impl Fn(&Self) -> bool) -> Option<&Self> {
        let mut waiting = VecDeque::from_iter(&self.parts);
        while let Some(node) = waiting.pop_front() {
            if test(node) {
                return Some(node);
            }
            waiting.extend(&node.parts);
        }
        None
    }

    fn follow(&self, step: &Step) -> Option<&Self> {
        match step {
            Step::Key(key) => self.find(|node| node.has_key(key)),
            Step::Index(index) => self.parts.get(*index).filter(|item| item.key.is_none()),
            Step::Id(id) => {
                self.find(|node| node.parts.iter().any(|part| part.has_key("id") && part.says(id)))
            }
            Step::Name(name) => self.find(|node| node.has_key(name) || node.says(name)),
        }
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

    fn visit_some<D: Deserializer<'de>>(self, reader: D) -> Result<Self, D::Error> {
        reader.deserialize_any(self)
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
