//! The manual's pages of spells are made from the lores. `PIN=1` writes them afresh.

use std::{fmt::Write, fs};

use crate::content::{Kind, Lore, Range, Spell, Tier, load_lore};

/// These have pages that are written by hand, and only their printed spells are listed here.
const AUTHORS: [&str; 3] = ["battle-magic", "elementalism", "illusionism"];
const OURS: &str = "The tiers and winds are our designs, and not those of the Winds' author \
                    ([Lores](lores.md)).";

fn reach(tier: &Tier) -> String {
    match tier.range {
        Range::Inches(inches) | Range::Around(inches) => format!("{inches}\""),
        Range::Caster => "Self".to_owned(),
        Range::Combat => "Combat".to_owned(),
        Range::WholeTable => "Any".to_owned(),
    }
}

fn by_the_book(spell: &Spell) -> String {
    let [tier, ..] = &spell.tiers;
    format!("{}, {}+, {}. {}", spell.kind, tier.value - 1, reach(tier), tier.text)
}

fn printed_entry(page: &mut String, spell: &Spell) {
    // The first paragraph is its tooltip, and so is short.
    let text = by_the_book(spell);
    let brief = text.match_indices(". ").nth(2).map_or(text.len(), |(at, _)| at + 1);
    let paragraphs = format!("{}\n\n{}", &text[..brief], text[brief..].trim_start());
    writeln!(page, "### {} ({})\n\n{}\n", spell.name, spell.id, paragraphs.trim_end()).unwrap();
}

fn entry(page: &mut String, spell: &Spell, place: &str) {
    let winds: Vec<_> = spell.winds.iter().map(ToString::to_string).collect();
    let (name, id, kind, winds) = (&spell.name, &spell.id, spell.kind, winds.join(", "));
    writeln!(page, "### {name} ({id})\n\n{place}{kind} of {winds}.\n").unwrap();
    writeln!(page, "| Tier | Cast on | Range | Effect |\n|---|---|---|---|").unwrap();
    for (tier, nth) in spell.tiers.iter().zip(1..) {
        writeln!(page, "| {nth} | {}+ | {} | {} |", tier.value, reach(tier), tier.text).unwrap();
    }
    let Some(printed) = &spell.printed else { return };
    match printed.tier() {
        Some(nth) => {
            writeln!(page, "\nBy the book it is tier {nth}, at one less to cast.\n").unwrap()
        }
        None if printed.spell.id == *id => {
            writeln!(page, "\nBy the book: {}\n", by_the_book(&printed.spell)).unwrap()
        }
        None => writeln!(page, "\nBy the book it is [another spell](printed.md).\n").unwrap(),
    }
}

fn pages() -> Vec<(String, String)> {
    let mut pages = Vec::new();
    let mut short = format!("# The factions' own spells\n\n{OURS}\n\n");
    let mut printed = "# Printed spells\n\nThese are the spells that [`book`](book.md) plays in \
                       place of the first three lores, and one of Necromancy's. The other lores' \
                       pages give theirs.\n\n"
        .to_owned();
    let mut alike = "| Spell | By the book |\n|---|---|\n".to_owned();
    let mut apart = String::new();
    for id in Kind::Lore.ids() {
        let lore: Lore = load_lore(id).unwrap();
        for (spell, print) in lore.all().filter_map(|it| Some((it, it.in_print()?))) {
            if print.id != spell.id {
                printed_entry(&mut apart, print);
            } else if AUTHORS.contains(&id) {
                writeln!(alike, "| {} | {} |", print.name, by_the_book(print)).unwrap();
            }
        }
        if !lore.is_full() {
            writeln!(short, "## {}\n", lore.name).unwrap();
            lore.all().for_each(|spell| entry(&mut short, spell, ""));
        } else if !AUTHORS.contains(&id) {
            let mut page = format!("# {}\n\n{OURS}\n\n", lore.name);
            for (spell, face) in lore.all().zip(0..) {
                let place = if face == 0 {
                    "The signature.".to_owned()
                } else {
                    format!("Rolled on a {face}.")
                };
                entry(&mut page, spell, &format!("{place} "));
            }
            pages.push((id.to_owned(), page));
        }
    }
    write!(printed, "{alike}\n{apart}").unwrap();
    pages.extend([("faction-spells".to_owned(), short), ("printed".to_owned(), printed)]);
    pages
}

#[test]
fn the_pages_of_spells_say_what_the_lores_do() {
    for (name, page) in pages() {
        let (path, page) = (format!("docs/rules/{name}.md"), page.trim_end().to_owned() + "\n");
        if std::env::var_os("PIN").is_some() {
            fs::write(&path, &page).unwrap();
        }
        assert!(fs::read_to_string(&path).unwrap() == page, "{path} is out of date");
    }
}
