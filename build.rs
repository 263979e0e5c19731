//! Cargo does not know that the binary embeds these folders, and would miss a change in them.

fn main() {
    for folder in ["assets", "scenarios", "docs/rules"] {
        println!("cargo::rerun-if-changed={folder}");
    }
}
