//! A study: several variants of one scenario, each played on the same seeds.

use std::{
    collections::VecDeque,
    error::Error,
    ops::{ControlFlow, RangeInclusive},
    path::{Path, PathBuf},
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
        mpsc,
    },
};

use rayon::ThreadPool;
use serde::{Deserialize, Serialize};

use super::{Fault, Game, Played, Summary};
use crate::{
    computer::{Caution, Player},
    content::{Era, FileError, HouseRule, Library, MagicSystem, Post, Scenario, Side},
    geometry::Pose,
    rules::Answer,
};

/// How many games may be played ahead of the next result that is due, so that memory is bounded.
const AHEAD_PER_JOB: usize = 16;

/// One set of terms, and a name that tells it from any other.
#[derive(Clone, Debug)]
pub struct Variant {
    pub name: String,
    pub scenario: Arc<Scenario>,
}

/// What changes sides in the second game of each seed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::EnumIter, strum::EnumString)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Swap {
    Players,
    Armies,
}

#[derive(Clone, Debug)]
pub struct Plan {
    pub variants: Vec<Variant>,
    pub seeds: RangeInclusive<u64>,
    pub swap: Option<Swap>,
    /// Red, blue and the daemons.
    pub players: [Player; 3],
    pub caution: Caution,
    /// Each game is played again without each spell that was attempted in it.
    pub worth: bool,
}

/// One game of a study.
#[derive(Clone, Debug)]
pub struct Trial {
    pub game: Game,
    /// Its place among the plan's variants.
    pub variant: usize,
    pub swapped: bool,
}

/// One line of `sim --json`. Lines from any number of runs add up to one report.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Line {
    #[serde(flatten)]
    pub summary: Summary,
    pub scenario: String,
    pub variant: String,
    /// Those being compared. The first is red, unless the game is `swapped`.
    pub rivals: [String; 2],
    pub swapped: bool,
}

impl Variant {
    /// Every combination. An empty list leaves the scenario as it is, and each house rule is
    /// tried alone, beside a variant with none. `armies` are red's.
    pub fn all(
        scenario: &Scenario,
        magic: &[MagicSystem],
        eras: &[Era],
        rules: &[HouseRule],
        armies: &[String],
        library: &Library,
    ) -> Result<Vec<Self>, FileError> {
        let fielded =
            armies.iter().map(|army| library.with_army(scenario.clone(), Side::Red, army));
        let mut all = if armies.is_empty() {
            vec![scenario.clone()]
        } else {
            fielded.collect::<Result<_, _>>()?
        };
        let rules: Vec<_> = std::iter::once(None).chain(rules.iter().copied().map(Some)).collect();
        all = vary(all, magic, |it, magic| it.terms.adopt(magic));
        all = vary(all, eras, |it, era| it.terms.era = era);
        all = vary(all, &rules, |it, rule| {
            it.terms.house_rules.extend(rule.filter(|&rule| !it.plays(rule)))
        });
        let mut variants = Vec::<Self>::new();
        for scenario in all {
            let terms = &scenario.terms;
            let army = (!armies.is_empty()).then(|| scenario.red.name.clone());
            let parts = [terms.magic.to_string(), terms.era.to_string().to_lowercase()].into_iter();
            let name = parts
                .chain(terms.house_rules.iter().map(HouseRule::to_string))
                .chain(army)
                .collect::<Vec<_>>()
                .join(", ");
            if variants.iter().all(|earlier| *earlier.scenario != scenario) {
                let twins = variants
                    .iter()
                    .filter(|earlier| earlier.name.trim_end_matches('+') == name)
                    .count();
                variants
                    .push(Self { name: name + &"+".repeat(twins), scenario: Arc::new(scenario) });
            }
        }
        Ok(variants)
    }

    /// The variants that a library makes, and then those made with each of its packs left out.
    pub fn with_and_without_packs(
        library: &Library,
        make: impl Fn(&Library) -> Result<Vec<Self>, FileError>,
    ) -> Result<Vec<Self>, FileError> {
        let mut all = make(library)?;
        for pack in library.packs() {
            let others: Vec<_> =
                library.packs().filter(|it| *it != pack).map(Path::to_owned).collect();
            let without = pack.file_name().unwrap_or(pack.as_os_str()).display();
            let fewer = Library::with_packs(&others).0.with_old_world(library.has_old_world());
            let variants = make(&fewer)?.into_iter();
            all.extend(
                variants.map(|it| Self { name: format!("{}, without {without}", it.name), ..it }),
            );
        }
        Ok(all)
    }
}

fn vary<T: Copy>(
    scenarios: Vec<Scenario>,
    values: &[T],
    set: impl Fn(&mut Scenario, T),
) -> Vec<Scenario> {
    if values.is_empty() {
        return scenarios;
    }
    let pairs = scenarios
        .iter()
        .flat_map(|scenario| values.iter().map(move |&value| (scenario.clone(), value)));
    pairs
        .map(|(mut scenario, value)| {
            set(&mut scenario, value);
            scenario
        })
        .collect()
}

/// Each army on the other's side, its ready deployment turned about to suit.
fn with_armies_swapped(scenario: &Scenario) -> Scenario {
    let mut swapped =
        Scenario { red: scenario.blue.clone(), blue: scenario.red.clone(), ..scenario.clone() };
    for unit in swapped.red.units.iter_mut().chain(&mut swapped.blue.units) {
        if let Some(Post::At(pose)) = &mut unit.post {
            *pose = Pose::new(-pose.at.vector(), pose.facing.turned(180.0));
        }
    }
    swapped
}

impl Plan {
    pub fn games(&self) -> u64 {
        let seeds = (self.seeds.end() - self.seeds.start()).saturating_add(1);
        seeds.saturating_mul(self.variants.len() as u64 * (1 + u64::from(self.swap.is_some())))
    }

    pub fn trials(&self) -> impl Iterator<Item = Trial> {
        let ([red, blue, neutral], caution) = (self.players, self.caution);
        let each_seed =
            self.variants.iter().enumerate().flat_map(|(variant, Variant { scenario, .. })| {
                let game =
                    Game { scenario: scenario.clone(), seed: 0, red, blue, neutral, caution };
                let second = self.swap.map(|swap| match swap {
                    Swap::Players => Game { red: blue, blue: red, ..game.clone() },
                    Swap::Armies => Game {
                        scenario: Arc::new(with_armies_swapped(scenario)),
                        red: blue,
                        blue: red,
                        ..game.clone()
                    },
                });
                let games = std::iter::once(game).chain(second).zip([false, true]);
                games.map(move |(game, swapped)| Trial { game, variant, swapped })
            });
        let each_seed: Vec<_> = each_seed.collect();
        self.seeds.clone().flat_map(move |seed| {
            each_seed
                .clone()
                .into_iter()
                .map(move |it| Trial { game: Game { seed, ..it.game }, ..it })
        })
    }

    /// Gives up, with nothing, as soon as the flag is set.
    pub fn play(&self, trial: &Trial, stopped: &AtomicBool) -> Option<Result<Played, Fault>> {
        if self.worth {
            trial.game.appraise_unless(stopped)
        } else {
            trial.game.play_unless(stopped)
        }
    }

    pub fn line(&self, trial: &Trial, summary: Summary) -> Line {
        let Variant { name, scenario } = &self.variants[trial.variant];
        let rival = |army: &str, player: Player| match self.swap {
            Some(Swap::Players) => player.to_string(),
            _ => format!("{army} ({player})"),
        };
        let rivals = [
            rival(&scenario.red.name, self.players[0]),
            rival(&scenario.blue.name, self.players[1]),
        ];
        // Runs that are merged must not be pooled unless their players were alike.
        let usual = self.caution == Caution::default();
        Line {
            summary,
            scenario: scenario.name.clone(),
            variant: if usual { name.clone() } else { format!("{name}, {}", self.caution) },
            rivals,
            swapped: trial.swapped,
        }
    }

    /// A game's name in a folder, which no other game of the study has.
    pub fn file_name(&self, trial: &Trial) -> String {
        let (seed, magic) = (trial.game.seed, trial.game.scenario.terms.magic);
        let earlier = &self.variants[..trial.variant];
        let alike = earlier.iter().filter(|it| it.scenario.terms.magic == magic).count();
        let variant = if alike > 0 { format!("-v{}", alike + 1) } else { String::new() };
        let swapped = if trial.swapped { "-swapped" } else { "" };
        format!("{magic}-{seed}{variant}{swapped}.battle")
    }

    /// Writes a game into a folder, under its own name unless another battle has that.
    pub fn save(
        &self,
        trial: &Trial,
        answers: &[Answer],
        folder: &Path,
    ) -> Result<PathBuf, Box<dyn Error + Send + Sync>> {
        let played = trial.game.recorded(answers)?;
        Ok(played.record().save_beside(&folder.join(self.file_name(trial)))?)
    }

    /// Has each game played on the pool, and hands on what came of them in order.
    pub fn run<T: Send, B>(
        &self,
        pool: &ThreadPool,
        play: impl Fn(&Trial) -> T + Sync,
        mut take: impl FnMut(&Trial, T) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let (play, stopped) = (&play, &AtomicBool::new(false));
        pool.in_place_scope_fifo(|scope| {
            let mut begun = self.trials().map(|trial| {
                let (done, outcome) = mpsc::channel();
                scope.spawn_fifo(move |_| {
                    if !stopped.load(Ordering::Relaxed) {
                        done.send((play(&trial), trial)).ok();
                    }
                });
                outcome
            });
            let mut queue: VecDeque<_> =
                begun.by_ref().take(AHEAD_PER_JOB * pool.current_num_threads()).collect();
            while let Some((kept, trial)) = queue.pop_front().and_then(|it| it.recv().ok()) {
                if let ControlFlow::Break(why) = take(&trial, kept) {
                    stopped.store(true, Ordering::Relaxed);
                    return ControlFlow::Break(why);
                }
                queue.extend(begun.next());
            }
            ControlFlow::Continue(())
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn leaving_a_pack_out_does_not_turn_the_built_in_one_on() {
        let folder = tempfile::tempdir().unwrap();
        let faction = r#"(version: 2, faction: "Fenfolk")"#;
        std::fs::write(folder.path().join("fenfolk.ron"), faction).unwrap();
        let library = Library::with_packs(&[folder.path().to_owned()]).0.with_old_world(false);
        let seen = std::cell::RefCell::new(Vec::new());
        let make = |library: &Library| {
            seen.borrow_mut().push(library.has_old_world());
            Ok(Vec::new())
        };
        Variant::with_and_without_packs(&library, make).unwrap();
        assert_eq!(seen.into_inner(), [false, false]);
    }
}
