//! Every event of a whole game says why it happened.

use strum::IntoEnumIterator;

use super::*;
use crate::{
    content::MagicSystem,
    record::Guesser,
    rules::{ActionKind, What},
};

/// Each game's scenario and events, for every system of magic.
fn played() -> Vec<(Arc<Scenario>, Vec<Event>)> {
    let battles = [("open-battle", Player::Quick), ("wizards-duel", Player::Random)];
    let each = MagicSystem::iter().flat_map(|magic| battles.map(|battle| (magic, battle)));
    let play = |(magic, (name, player))| {
        let mut scenario = load_scenario(name).unwrap();
        scenario.terms.magic = magic;
        let (game, mut all) = (Game::new(scenario.into(), 2, player, player), Vec::new());
        finished(game.watch(|_, _, events| all.extend_from_slice(events)));
        (game.scenario, all)
    };
    each.map(play).collect()
}

#[test]
fn every_roll_and_loss_belongs_to_an_action_of_the_present_sub_phase() {
    for (_, events) in played() {
        let mut sub_phase = None;
        for event in &events {
            let root = event.action.lineage().last().unwrap();
            if let What::Began(_) = event.what {
                assert_eq!(event.action.id, root.id);
                sub_phase = Some(root.id);
            }
            assert_eq!((root.kind, root.id), (ActionKind::SubPhase, sub_phase.unwrap_or_default()));
            let is_done = matches!(event.what, What::Roll(_)) || event.what.loss().is_some();
            assert!(!is_done || event.action.id != root.id, "nobody does {event:?}");
        }
    }
}

#[test]
fn the_actions_guessed_for_version_1_blame_nearly_every_loss_on_whoever_caused_it() {
    let (mut losses, mut agreed) = (0, 0);
    for (scenario, events) in played() {
        let mut guesser = Guesser::new(Tableau::muster(&scenario));
        for event in events.iter().filter(|event| !event.what.is_silent()) {
            let guessed = guesser.follow(&Event::new(event.rule.clone(), event.what.clone()));
            if event.what.loss().is_some() {
                losses += 1;
                agreed += usize::from(guessed.culprit() == event.action.culprit());
            }
        }
    }
    assert!(losses > 500 && agreed * 100 >= losses * 95, "{agreed} of {losses}");
}
