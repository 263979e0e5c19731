//! The wounds that one unit of any army takes from another.

use bevy_egui::egui::Ui;

use super::{
    Page,
    chart::{Chart, Series, figure},
    dial,
};
use crate::{
    app::base::theme::{self, BAD, BRASS, PARCHMENT},
    content::{self, Entry, Force, Kind, Muster, Scenario, Special},
    odds::{self, Action, Party, Toll, percentage},
    rules::{Legal, shooting::Fire},
};

const MOST_MODELS: u16 = 99;
/// The built-in armies with one of everything, which are offered first outside a battle.
const USUAL: [&str; 2] = ["marchlands-muster", "gnashmire-tide"];

#[derive(Clone, Copy, Default, PartialEq)]
enum Deed {
    #[default]
    Charge,
    Fight,
    Shoot,
}

/// A unit of one of the armies, at the strength chosen.
#[derive(Clone, PartialEq)]
struct Pick {
    army: usize,
    party: Party,
}

#[derive(Default)]
pub(super) struct Wounds {
    armies: Vec<Force>,
    /// The attacker and the defender.
    picks: Option<[Pick; 2]>,
    deed: Deed,
    inches: u16,
    moved: bool,
    rapid: bool,
    /// The chance of losing this many wounds or more is read out.
    at_least: Option<u16>,
    /// The last question and its answer, which is too slow to work out for every frame.
    reckoned: Option<([Pick; 2], Action, Legal<Toll>)>,
}

impl Pick {
    fn first_of(armies: &[Force], army: usize) -> Option<Self> {
        let units = &armies.get(army)?.units;
        let regiment = units.iter().find(|it| !it.profile.character);
        Some(Self { army, party: regiment.or(units.first())?.clone().into() })
    }

    fn show(&mut self, ui: &mut Ui, armies: &[Force], role: &str, fights: bool) {
        theme::section(ui, role);
        let army = &armies[self.army];
        let names = armies.iter().map(|army| army.name.clone()).zip(0..);
        let other = theme::list(ui, &format!("{role}'s army"), &army.name, names);
        let units = army.units.iter().map(|it| (it.name().to_owned(), it));
        if let Some(muster) = theme::list(ui, role, self.party.unit.name(), units) {
            self.party = muster.clone().into();
        }
        if fights && !self.party.unit.profile.character {
            let label = |leader: Option<&Muster>| {
                leader.map_or("With no character".to_owned(), |it| format!("With {}", it.name()))
            };
            let characters = army.units.iter().filter(|it| it.profile.character).map(Some);
            let leaders = std::iter::once(None).chain(characters).map(|it| (label(it), it));
            let (name, shown) = (format!("{role}'s character"), label(self.party.leader.as_ref()));
            if let Some(leader) = theme::list(ui, &name, &shown, leaders) {
                self.party.leader = leader.cloned();
            }
        }
        if let Some(pick) = other.and_then(|army| Self::first_of(armies, army)) {
            *self = pick;
        }
        let Muster { entry, profile, .. } = &mut self.party.unit;
        if !profile.character && profile.troop.strength().is_some() {
            dial(ui, &format!("{role}'s models"), &mut entry.models, 1..=MOST_MODELS);
            dial(ui, &format!("{role}'s files"), &mut entry.files, 1..=entry.models);
        }
    }
}

/// The daemons as an army, with a rank or two of each kind.
fn daemons(scenario: &Scenario) -> Force {
    let units = scenario.daemons.profiles.values().map(|profile| {
        let files = profile.troop.ranks().filter(|_| !profile.character).map_or(1, |it| it.0);
        let models = if files > 3 { 2 * files } else { files };
        let entry = Entry { models, files, ..Entry::default() };
        Muster { entry, profile: profile.clone(), post: None }
    });
    Force { name: scenario.daemons.name.clone(), units: units.collect(), ..Force::default() }
}

impl Wounds {
    /// Lists the armies to pick from, beginning with those of the battle in play.
    pub fn muster(&mut self, battle: Option<&Scenario>) {
        let mut armies =
            Vec::from_iter(battle.into_iter().flat_map(|it| [&it.red, &it.blue]).cloned());
        for id in USUAL.into_iter().chain(Kind::Army.ids()) {
            let army = content::load_army(id).ok();
            armies.extend(army.filter(|army| armies.iter().all(|it| it.name != army.name)));
        }
        let built_in = || content::load_scenario("the-veil").ok().map(|it| daemons(&it));
        armies.extend(battle.map(daemons).or_else(built_in));
        if armies != self.armies {
            let picks = Pick::first_of(&armies, 0).zip(Pick::first_of(&armies, 1)).map(Into::into);
            *self = Self { armies, picks, inches: 12, ..Self::default() };
        }
    }

    fn action(&self) -> Action {
        let fire = if self.rapid { Fire::Rapid } else { Fire::Aimed };
        match self.deed {
            Deed::Shoot => Action::Shoot { inches: self.inches.into(), moved: self.moved, fire },
            deed => Action::Fight { charging: deed == Deed::Charge },
        }
    }
}

impl Page for Wounds {
    fn terms(&mut self, ui: &mut Ui) {
        let Some([attacker, defender]) = &mut self.picks else { return };
        attacker.show(ui, &self.armies, "Attacker", self.deed != Deed::Shoot);
        let deeds = [(Deed::Charge, "Charges"), (Deed::Fight, "Fights"), (Deed::Shoot, "Shoots")];
        self.deed = theme::chips(ui, self.deed, deeds).unwrap_or(self.deed);
        if self.deed == Deed::Shoot {
            let profile = &attacker.party.unit.profile;
            let mut rules = profile.missiles().flat_map(|it| &it.rules).chain(&profile.rules);
            let repeats = rules.any(|rule| matches!(rule, Special::MultipleShots(_)));
            dial(ui, "Inches away", &mut self.inches, 1..=60);
            ui.horizontal(|ui| {
                theme::switch(ui, &mut self.moved, "It has moved");
                self.rapid &= repeats;
                if repeats {
                    theme::switch(ui, &mut self.rapid, "Multiple Shots");
                }
            });
        }
        defender.show(ui, &self.armies, "Defender", self.deed != Deed::Shoot);
        if theme::button(ui, "Swap them").clicked() {
            std::mem::swap(attacker, defender);
        }
    }

    fn answer(&mut self, ui: &mut Ui) {
        let (Some(picks), action) = (&self.picks, self.action()) else { return };
        if self.reckoned.as_ref().is_some_and(|(asked, done, _)| (asked, *done) != (picks, action))
        {
            (self.reckoned, self.at_least) = (None, None);
        }
        let (.., toll) = self.reckoned.get_or_insert_with(|| {
            (picks.clone(), action, odds::matchup(&picks[0].party, &picks[1].party, action))
        });
        let Toll { attacks, wounds } = match toll {
            Ok(toll) => toll,
            Err(refusal) => {
                theme::explained(
                    ui.colored_label(BAD, format!("{}.", refusal.reason)),
                    &refusal.rule,
                );
                return;
            }
        };
        let at_least = self.at_least.unwrap_or((wounds.mean().round() as u16).max(1));
        ui.horizontal(|ui| {
            figure(ui, &format!("{:.2}", wounds.mean()), "wounds lost on average", PARCHMENT);
            let chance = percentage(wounds.at_least(at_least.into()));
            figure(ui, &chance, &format!("to lose {at_least} or more"), BRASS);
        });
        for attack in attacks.iter() {
            ui.label(theme::faded(attack));
        }
        if self.deed != Deed::Shoot {
            ui.label(theme::faded(
                "Those are its attacks at full strength. The chances allow for Fear, and for the \
                 models that fall before they strike. All blows are aimed at troopers.",
            ));
        }
        let last = wounds.likely().last().map_or(0, |(count, _)| count as u16).max(4);
        let chance = &|count: u16| wounds.chances().get(usize::from(count)).copied().unwrap_or(0.0);
        let series = &[Series { name: "exactly", colour: BRASS, chance }];
        let ceiling = wounds.chances().iter().copied().fold(0.0, f64::max);
        let chart = Chart { across: "Wounds lost", columns: 0..=last, series, stacked: false };
        self.at_least = chart.plot(ui, ceiling, |count| count >= at_least).or(self.at_least);
    }
}
