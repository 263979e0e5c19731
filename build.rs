//! A release build embeds the built-in files. Any other reads them from the checkout as it runs,
//! so that changing one rebuilds nothing. See `src/content/built_in.rs`.

fn main() {
    println!("cargo::rustc-check-cfg=cfg(embedded)");
    println!("cargo::rerun-if-changed=build.rs");
    if std::env::var("PROFILE").is_ok_and(|profile| profile == "release") {
        println!("cargo::rustc-cfg=embedded");
        // The compiler tracks the files that it embeds, but would miss a new one.
        for folder in ["assets", "scenarios", "docs/rules"] {
            println!("cargo::rerun-if-changed={folder}");
        }
    }
}
