//! The text of New Recruit, BattleScribe, Battle Builder and tournaments, and text that is refused.

use super::*;
use crate::{
    content::{MeleeWeapon, Officer, Section, TroopType},
    import::list::Format,
};

const NEW_RECRUIT: &str = "Fenfolk - The Wardens - [390 pts]

# ++ Open War ++ [390 pts]
## Characters [270 pts]
Marsh Seer [270 pts]: General, Mud Dragon [180 pts], Wizard Level 2, Battle Magic

## Core [120 pts]
Causeway Riders [120 pts]:
• 3x Causeway Rider [20 pts]: Shield [1 pts], Lance
• 1x Causeway Rider [20 pts]: Shield [1 pts], Lance, Standard Bearer (Gallows Flag [10 pts])
• 1x Causeway Rider [20 pts]: Shield [1 pts], Lance, Outrider [5 pts]

Created with newrecruit.eu v37.14";

const BATTLESCRIBE: &str = "++ Open War (Fenfolk) [390pts] ++

+ Characters [270pts] +
Marsh Seer [270pts]: General, Mud Dragon [180pts], Wizard Level 2, Battle Magic

+ Core [120pts] +
Causeway Riders [120pts]
. 5x Causeway Rider [100pts]: 5x Shield [5pts], 5x Lance
. Standard Bearer [10pts]: Gallows Flag [10pts]
. Outrider [5pts]

++ Total: [390pts] ++

Created with BattleScribe (https://battlescribe.net)";

const BATTLE_BUILDER: &str = "Player: Ada
The Wardens - Fenfolk (390 Points)

Characters:
Marsh Seer: Level 2 Wizard, Battle Magic, General, Mud Dragon (270 pts)

Core:
Causeway Riders (5): Lances, Shields, Outrider, Standard bearer, Gallows Flag (120 pts)

Total: 390 / 400 pts

Built with Battle Builder · https://oldworldrankings.com";

const TOURNAMENT: &str = "Fenfolk
Characters
270- Marsh Seer, General, Mud Dragon, Wizard Level 2, Battle Magic

Core
120 - 5 Causeway Riders
  • 4x Causeway Rider, Shield, Lance
  • 1x Causeway Rider, Shield, Lance, Outrider
  • 1x Standard Bearer, Gallows Flag

Created with newrecruit.eu v35.80";

pub const ALL: [&str; 4] = [NEW_RECRUIT, BATTLESCRIBE, BATTLE_BUILDER, TOURNAMENT];

#[test]
fn each_programs_text_gives_the_same_army() {
    let formats =
        [Format::RosterText, Format::RosterText, Format::BattleBuilderText, Format::TournamentText];
    for (list, format) in ALL.into_iter().zip(formats) {
        let import = import(list);
        assert_eq!((import.format, &import.discrepancy), (format, &None), "{list}");
        assert_eq!(unit_summaries(&import), [("Marsh Seer", 1, 270), ("Causeway Riders", 5, 120)]);
        assert_eq!(import.force.units, self::import(NEW_RECRUIT).force.units, "{list}");
    }
    let import = import(NEW_RECRUIT);
    let [seer, riders] = &import.force.units[..] else { unreachable!() };
    assert_eq!(
        (&import.force.name[..], seer.entry.general, seer.profile.wizard, seer.profile.troop),
        ("The Wardens", true, Some(2), TroopType::Behemoth)
    );
    assert_eq!(
        (riders.profile.section, riders.profile.shield, &riders.profile.weapons[..]),
        (Some(Section::Core), true, &[MeleeWeapon::Lance][..])
    );
    assert_eq!(
        (&riders.entry.command[..], &riders.entry.items[..], import.reminders().len()),
        (&[Officer::Champion, Officer::Standard][..], &["gallows-flag".to_owned()][..], 0)
    );
}

#[test]
fn a_paste_may_lose_its_bullets_and_heading_marks() {
    for list in [NEW_RECRUIT, TOURNAMENT] {
        let bare = list.replace("• ", "").replace("## ", "").replace("# ", "");
        assert_eq!(import(bare).force.units, import(list).force.units);
    }
}

#[test]
fn an_allied_force_has_headings_of_its_own() {
    let allies = "# ++ Allied Contingent ++ [50 pts]\n## Core [50 pts]\n5 Otters [50 pts]\nCreated";
    let import = import(NEW_RECRUIT.replace("Created", allies));
    let sections: Vec<_> = import.force.units.iter().map(|it| it.profile.section()).collect();
    assert_eq!(sections, [Section::Characters, Section::Core, Section::Allies]);
}

#[test]
fn a_format_that_leaves_out_standard_gear_says_so() {
    let import = import(TOURNAMENT);
    assert!(import.remarks[0].contains("leaves out standard armour and weapons"));
    assert!(names(&import.force.units[1].profile.stand_ins).contains(&"Armour"));
}

#[test]
fn a_title_is_not_a_unit_though_it_is_priced_as_they_are() {
    let units = "Marsh Seer [90 pts]\n\nReed Pikes [100 pts]:\n• 20x Reed Pike [5 pts]";
    for title in ["Fenfolk - Wardens - [190 pts]", "Wardens [190 pts]", "Wardens (190 Points)"] {
        let import = import(format!("{title}\n\n{units}"));
        assert_eq!(import.headline(), "Wardens: 190 points, 2 units, 21 models");
    }
    assert_eq!(import("Reeve [100 pts]\nMarsh Seer [100 pts]").units.len(), 2);
}

#[test]
fn a_nickname_may_come_before_or_after_the_count() {
    for unit in [
        "'The Stilts' 20 Reed Pikes",
        "20 \"The Stilts\" Reed Pikes",
        "The Stilts 20 Reed Pikes",
        "20x The Stilts (Reed Pikes)",
        "The Stilts - Reed Pikes x20",
    ] {
        let pikes = import(format!("{unit}, Shields - 100")).force.units.remove(0);
        assert_eq!((pikes.name(), pikes.entry.models), ("The Stilts", 20), "{unit}");
        assert!(pikes.profile.is_called("Reed Pikes") && !pikes.profile.character);
    }
}

#[test]
fn a_line_that_is_not_understood_is_refused_by_its_number() {
    for list in ALL.into_iter().chain([text::REGULAR]) {
        let lines: Vec<_> = list.lines().collect();
        let core = lines.iter().position(|it| it.contains("Core")).unwrap();
        for stray in ["Good luck, and have fun", "20 Reed Pikes for 100 points", "++ Reserves ++"] {
            let spoilt = [&lines[..core], &[stray], &lines[core..]].concat().join("\n");
            let refusal = refusal(&spoilt);
            assert!(refusal.contains(&format!("line {}: `{stray}`", core + 1)), "{refusal}");
        }
    }
    assert!(refusal("90 - Reeve\n300 - Allied contingent").contains("line 2: `300 - Allied"));
    assert!(refusal("~90 - Reeve, General\n60 - 10 Reed Pikes").contains("line 1: `~90"));
    assert!(refusal(format!("{BATTLE_BUILDER}\nReeve (90 pts)")).contains("after the end"));
}

#[test]
fn a_counted_option_is_not_taken_for_models() {
    let import = import(
        "Reeve [90 pts]: General\n• 2x Lucky Eel\n10 Reed Pikes [60 pts]\n• 3x Net\n150 points",
    );
    assert_eq!(unit_summaries(&import), [("Reeve", 1, 90), ("Reed Pikes", 10, 60)]);
    assert_eq!((import.reminders().len(), import.discrepancy), (2, None));
}

#[test]
fn a_total_that_is_not_ours_is_said_first() {
    for list in [NEW_RECRUIT, BATTLESCRIBE, BATTLE_BUILDER] {
        let whole = list.lines().filter(|it| !it.starts_with("Marsh Seer"));
        let import = import(whole.collect::<Vec<_>>().join("\n"));
        assert!(import.summary()[0].1[0].starts_with("The list says 390 points"), "{list}");
    }
}
