//! The layers of the window import only those below them.

use std::{fs, path::Path};

/// From the lowest.
const LAYERS: [&str; 10] =
    ["base", "stage", "scene", "dice", "game", "input", "panels", "screens", "window", "tools"];

/// Every path that a file spells out, with the braces of its `use` trees multiplied out.
fn paths(source: &str) -> Vec<Vec<String>> {
    let code = source.lines().map(|line| line.split("//").next().unwrap_or_default());
    let code = code.collect::<Vec<_>>().join(" ").replace("::", " :: ");
    let mut spaced = String::new();
    for letter in code.chars() {
        match letter.is_alphanumeric() || matches!(letter, '_' | ':') {
            true => spaced.push(letter),
            false => spaced.extend([' ', letter, ' ']),
        }
    }
    let (mut found, mut path, mut stems) = (Vec::new(), Vec::new(), vec![Vec::new()]);
    let mut previous = "";
    for token in spaced.split_whitespace() {
        match (previous, token) {
            (_, "::") => {}
            ("::", "{") => stems.push(path.clone()),
            (_, "{") => stems.push(Vec::new()),
            (_, "}") => drop(stems.pop()),
            (_, ",") => {}
            _ => {
                if previous != "::" {
                    path = stems.last().cloned().unwrap_or_default();
                }
                path.push(token.to_owned());
                found.push(path.clone());
            }
        }
        previous = token;
    }
    found
}

/// The names directly inside `app` that a file uses. Its module is `depth` levels below `app`.
fn used(source: &str, depth: usize) -> Vec<String> {
    let name = |path: Vec<String>| match &path[..] {
        [root, app, name] if root == "crate" && app == "app" => Some(name.clone()),
        [ups @ .., name] if ups.len() == depth && ups.iter().all(|up| up == "super") => {
            Some(name.clone())
        }
        _ => None,
    };
    paths(source).into_iter().filter_map(name).collect()
}

fn check(folder: &Path, depth: usize, higher: &[&str]) {
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        if path.is_dir() {
            check(&path, depth + 1, higher);
            continue;
        }
        let depth = depth + usize::from(!path.ends_with("mod.rs"));
        for name in used(&fs::read_to_string(&path).unwrap(), depth) {
            assert!(!higher.contains(&&*name), "{} uses `{name}`, a higher layer", path.display());
        }
    }
}

#[test]
fn no_layer_uses_a_higher_one() {
    for entry in fs::read_dir("src/app").unwrap().map(|entry| entry.unwrap().path()) {
        if entry.is_dir() {
            let layer = LAYERS.iter().position(|layer| entry.ends_with(layer));
            let layer = layer.unwrap_or_else(|| panic!("{} is not a layer", entry.display()));
            check(&entry, 1, &LAYERS[layer + 1..]);
        }
    }
}

#[test]
fn a_layer_is_found_however_its_path_is_written() {
    let source = "use crate::{app::{base::theme::{self, GAP}, game::Game}, rules::Id};
        // crate::app::tools
        fn f() { super::super::panels::show(super::input, crate::app::screens::Screen::Menu) }";
    assert_eq!(used(source, 2), ["base", "game", "panels", "screens"]);
}
