//! The files of `assets`, `scenarios` and `docs/rules`, by their paths from the checkout's root.
//!
//! A release build embeds them. Any other reads them once, as it starts, so that changing one
//! rebuilds nothing. Use this module and not `include_str!`, which would undo that.

use std::{collections::BTreeMap, sync::LazyLock};

type Files = BTreeMap<String, &'static [u8]>;

static FILES: LazyLock<Files> = LazyLock::new(load);

/// Panics if there is no such file.
pub fn bytes(path: &str) -> &'static [u8] {
    FILES.get(path).unwrap_or_else(|| panic!("{path} is not a built-in file"))
}

/// Panics if there is no such file, or it is not UTF-8.
pub fn text(path: &str) -> &'static str {
    str::from_utf8(bytes(path)).unwrap_or_else(|error| panic!("{path} is not UTF-8: {error}"))
}

/// The names, in order and without the ending, of the files directly in a folder that have it.
pub fn names(folder: &str, ending: &str) -> Vec<&'static str> {
    let name =
        |path: &'static String| path.strip_prefix(folder)?.strip_prefix('/')?.strip_suffix(ending);
    let is_listed = |name: &&str| !name.contains('/') && !name.starts_with('.');
    FILES.keys().filter_map(name).filter(is_listed).collect()
}

#[cfg(embedded)]
fn load() -> Files {
    use include_dir::{Dir, include_dir};

    static ROOTS: [(&str, Dir); 3] = [
        ("assets", include_dir!("$CARGO_MANIFEST_DIR/assets")),
        ("scenarios", include_dir!("$CARGO_MANIFEST_DIR/scenarios")),
        ("docs/rules", include_dir!("$CARGO_MANIFEST_DIR/docs/rules")),
    ];
    let mut files = Files::new();
    let mut waiting: Vec<_> = ROOTS.iter().map(|(root, folder)| (root, folder)).collect();
    while let Some((root, folder)) = waiting.pop() {
        waiting.extend(folder.dirs().map(|inner| (root, inner)));
        for file in folder.files() {
            files.insert(format!("{root}/{}", file.path().display()), file.contents());
        }
    }
    files
}

#[cfg(not(embedded))]
fn load() -> Files {
    use std::{env, fs, io, path::Path};

    fn read(checkout: &Path) -> io::Result<Files> {
        let mut files = Files::new();
        let mut waiting = ["assets", "scenarios", "docs/rules"].map(String::from).to_vec();
        while let Some(folder) = waiting.pop() {
            for entry in fs::read_dir(checkout.join(&folder))? {
                let entry = entry?;
                let path = format!("{folder}/{}", entry.file_name().display());
                if entry.path().is_dir() {
                    waiting.push(path);
                } else if entry.path().is_file() {
                    files.insert(path, fs::read(entry.path())?.leak());
                }
            }
        }
        Ok(files)
    }

    // Cargo does not rebuild a checkout that has moved, or that shares its target folder with
    // another. So when it is running this package, it knows better than the build did.
    let is_run_by_cargo = env::var("CARGO_PKG_NAME").is_ok_and(|it| it == env!("CARGO_PKG_NAME"));
    let checkout = env::var_os("CARGO_MANIFEST_DIR").filter(|_| is_run_by_cargo);
    let checkout = checkout.unwrap_or_else(|| env!("CARGO_MANIFEST_DIR").into());
    read(checkout.as_ref()).unwrap_or_else(|error| {
        panic!(
            "a debug build reads its built-in files from {}, and cannot: {error}; \
             build with --release to embed them",
            checkout.display()
        )
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_is_found_by_its_path_in_the_checkout() {
        for path in ["assets/packs/tides/tides.ron", "assets/art/wood.png", "docs/rules/README.md"]
        {
            assert_eq!(bytes(path), std::fs::read(path).unwrap());
        }
    }

    #[test]
    fn a_folder_lists_only_its_own_files_of_one_ending() {
        assert_eq!(names("assets/report", ".css"), ["drawing", "page"]);
        assert_eq!(names("assets/packs", ".ron"), [""; 0]);
    }
}
