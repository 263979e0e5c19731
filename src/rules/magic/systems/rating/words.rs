//! How Magic Rating is told and shown.

use super::{Rating, TEST, Test, magic_rating, mishaps, rating_of, study};
use crate::{
    content::{RuleId, Wind, words::count},
    rules::{
        Boost, Cast, Casting, Count, Gambit, Id, Table, Wizard,
        magic::system::{
            choices::{self, Choice},
            words::{News, Note, Words, calling, count_news},
        },
    },
};

impl Words for Rating {
    fn name(&self) -> &'static str {
        "Magic Rating"
    }

    fn description(&self) -> &'static str {
        "A D100 test of skill, with six ways to reach beyond a caster's rating."
    }

    fn rule(&self) -> RuleId {
        TEST
    }

    fn demand_words(&self, demand: u8) -> String {
        format!("MR {demand}")
    }

    /// The spell's rating says more than the target of its test.
    fn cast_price(&self, table: &Table, cast: &Cast, _: Casting) -> Option<String> {
        Some(self.demand_words(rating_of(table, &cast.spell, cast.tier)?))
    }

    fn mishap_name(&self, _: &Table, _: Option<Id>) -> &'static str {
        "botch"
    }

    fn gambit_choice(&self, table: &Table, gambit: &Gambit) -> Option<Choice> {
        let Gambit::Boost { cast, boosts } = gambit else { return choices::gambit(table, gambit) };
        let label = format!("Cast {}", boosted(boosts));
        let choice = Choice::roll(table, gambit, label, "cast", Some(cast.wizard));
        Some(choice.and(dangers(table, cast, boosts)))
    }

    fn count_news(&self, table: &Table, of: Id, count: Count, value: u8) -> Option<News> {
        let was = table.count(of, count);
        Some(News::Deed(match count {
            Count::HalfActions | Count::Settled => return None,
            Count::Ingredient(_) => "use~ up an exotic ingredient".to_owned(),
            Count::SearedWounds => "be~ seared beyond any healing".to_owned(),
            Count::Prayers => "call~ on their god".to_owned(),
            Count::Warpstone => format!("take~ warpstone, leaving {value} of {was} doses"),
            Count::Fatigue if value == 0 => "be~ rested".to_owned(),
            _ => return count_news(table, of, count, value),
        }))
    }

    fn wizard_notes(&self, table: &Table, wizard: &Wizard) -> Vec<Note> {
        let Some(study) = study(table, wizard.id) else { return Vec::new() };
        let text = format!("{} · Magic Rating {}", calling(table, wizard.id), magic_rating(&study));
        let mut notes = vec![Note::new(text, RuleId::new("RATE-MR"))];
        if let Some([colour, order, lore]) = study.colour.and_then(Wind::college) {
            let text = format!("{order} order: the {colour} wind of {lore}");
            notes.push(Note::new(text, RuleId::new("RATE-COLOUR")));
        }
        if let Some(language) = &study.language {
            notes.push(Note::new(format!("Chants in {language}"), RuleId::new("RATE-LANGUAGE")));
        }
        notes
    }
}

fn boosted(boosts: &[Boost]) -> String {
    let names: Vec<_> = boosts.iter().map(|boost| boost.to_string().to_lowercase()).collect();
    if names.is_empty() { "unaided".to_owned() } else { format!("with {}", names.join(" and ")) }
}

/// How bad a botch would be, how much the spell would grow, and what the boosts cost in corruption.
fn dangers(table: &Table, cast: &Cast, boosts: &[Boost]) -> Option<String> {
    let test = Test::of(table, cast, boosts)?;
    let botch = match mishaps(test.step(), test.divine) {
        None => " (harmless)".to_owned(),
        Some((mishaps, 0)) => format!(" ({mishaps:?})"),
        Some((mishaps, bonus)) => format!(" ({mishaps:?} +{bonus})"),
    };
    let effective = magic_rating(&*study(table, cast.wizard)?) + boosts.len() as u8;
    let points: u8 = boosts.iter().map(|boost| boost.corruption(test.divine, effective)).sum();
    let price = format!(" · {}", count(points, "Corruption Point"));
    let growth = format!(" · grows by {}", test.growth);
    Some(botch + if test.growth > 0 { &growth } else { "" } + if points > 0 { &price } else { "" })
}
