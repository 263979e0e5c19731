//! BattleScribe's `.ros` and `.rosz`, as the tree that New Recruit writes in JSON.

use std::io::Cursor;

use roxmltree::{Document, Node, ParsingOptions};
use serde_json::{Map, Value};
use zip::ZipArchive;

use crate::{
    content::{At, Checked, Flaw, read_bytes, require},
    import::MOST_MEBIBYTES,
};

const MOST_NODES: u32 = 1_000_000;
const DEEPEST: usize = 60;

/// The elements that hold a list of others.
const WRAPPERS: [&str; 8] = [
    "forces",
    "selections",
    "costs",
    "costLimits",
    "categories",
    "profiles",
    "characteristics",
    "rules",
];

pub fn unzip(bytes: &[u8]) -> Checked<Vec<u8>> {
    let damaged = |error| Flaw::new(format!("a damaged ZIP file ({error}); export it again"));
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    // A Mac's archives hold a hidden twin of each file.
    let is_roster =
        |name: &str| name.to_lowercase().ends_with(".ros") && !name.starts_with("__MACOSX");
    let nth = archive.file_names().position(|name| name.is_ok_and(|name| is_roster(&name)));
    let nth = nth.ok_or_else(|| Flaw::new("this ZIP file has no .ros roster in it"))?;
    read_bytes(archive.by_index(nth).map_err(damaged)?, MOST_MEBIBYTES).at("the roster in it")
}

pub fn tree(text: &str) -> Checked<Value> {
    let blank = text.len() - text.trim_start().len();
    let options = ParsingOptions { nodes_limit: MOST_NODES, ..ParsingOptions::default() };
    let document = Document::parse_with_options(text.trim(), options).map_err(|error| {
        let line = match error {
            roxmltree::Error::UnexpectedEndOfStream | roxmltree::Error::UnclosedRootNode => {
                text.lines().count()
            }
            _ => error.pos().row as usize + text[..blank].matches('\n').count(),
        };
        Flaw::on_line(line, format!("damaged XML: {error}; export it again"))
    })?;
    let root = document.root_element();
    require(
        root.has_tag_name("roster"),
        "this XML is not a roster; export the list as .ros or .rosz",
    )?;
    element(root, 0)
}

fn element(node: Node, depth: usize) -> Checked<Value> {
    require(depth <= DEEPEST, format_args!("elements are nested more than {DEEPEST} deep"))?;
    let text = |node: Node| Value::from(node.text().unwrap_or_default());
    let attributes = node.attributes().map(|it| (it.name().to_owned(), it.value().into()));
    let mut fields: Map<_, _> = attributes.chain([("$text".to_owned(), text(node))]).collect();
    for child in node.children().filter(Node::is_element) {
        let name = child.tag_name().name();
        let value = if WRAPPERS.contains(&name) {
            let items = child.children().filter(Node::is_element);
            items.map(|item| element(item, depth + 1)).collect::<Checked<_>>()?
        } else {
            text(child)
        };
        fields.insert(name.to_owned(), value);
    }
    Ok(fields.into())
}
