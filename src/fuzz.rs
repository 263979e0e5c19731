//! Feeds the readers damaged copies of valid files. Each is refused or works; none may panic.
//!
//! `FUZZ=180 cargo test fuzz` gives each reader that many seconds, from a new seed.

use std::{
    fs,
    path::Path,
    time::{Duration, Instant},
};

use rand::{RngExt, SeedableRng, rngs::ChaCha8Rng, seq::IndexedRandom};

use crate::{
    computer::Player,
    content::{DiceExpr, Library},
    record::{Match, Record, guarded},
    report::{account::Account, page},
};

const SAMPLES: &str = "tests/samples/v1";
const NUMBERS: [&str; 14] =
    ["0", "1", "2", "7", "10", "30", "127", "200", "255", "65535", "-1", "0.0001", "1e308", "NaN"];

/// Words and numbers are swapped more often than bytes, since few broken bytes get past a parser.
fn mangle(sample: &[u8], rng: &mut ChaCha8Rng) -> Vec<u8> {
    let is_word = |byte: &u8| byte.is_ascii_alphanumeric() || b"-._".contains(byte);
    let mut tokens: Vec<&[u8]> = sample.chunk_by(|a, b| is_word(a) && is_word(b)).collect();
    for _ in 0..rng.random_range(1..=2) {
        let (is_wanted, kind): (fn(&u8) -> bool, _) = match rng.random_range(0..10) {
            0..5 => (u8::is_ascii_digit, 0),
            5..7 => (u8::is_ascii_uppercase, 1),
            kind => (|_| true, kind),
        };
        let places: Vec<_> = (0..tokens.len()).filter(|&at| is_wanted(&tokens[at][0])).collect();
        let (Some(&at), Some(&other)) = (places.choose(rng), places.choose(rng)) else { continue };
        let run = at..tokens.len().min(at + rng.random_range(1..40));
        match kind {
            0 => tokens[at] = NUMBERS.choose(rng).unwrap().as_bytes(),
            1 => tokens[at] = tokens[other],
            7 => _ = tokens.drain(run),
            8 => _ = tokens.splice(other..other, tokens[run].to_vec()),
            _ => {
                tokens[at] = [&b"\0"[..], b"\xff", "é".as_bytes(), b"\"", b"["].choose(rng).unwrap()
            }
        }
    }
    tokens.concat()
}

/// `read` says whether it accepted the bytes.
pub fn survives(samples: &[Vec<u8>], tries: u64, read: impl Fn(&[u8]) -> bool) {
    assert!(samples.iter().all(|sample| read(sample)), "a sample is invalid to begin with");
    let patience = std::env::var("FUZZ").ok().map(|it| Duration::from_secs(it.parse().unwrap()));
    let (first, start) = (patience.map_or(0, |_| rand::random::<u32>().into()), Instant::now());
    let goes_on = |seed: &u64| patience.map_or(*seed < tries, |it| start.elapsed() < it);
    let (mut tried, mut accepted) = (0, 0);
    for seed in (first..).take_while(goes_on) {
        let rng = &mut ChaCha8Rng::seed_from_u64(seed);
        let bytes = mangle(samples.choose(rng).unwrap(), rng);
        let outcome = guarded(|| read(&bytes)).unwrap_or_else(|breakdown| {
            let kept = std::env::temp_dir().join(format!("eightwinds-fuzz-{seed}"));
            fs::write(&kept, &bytes).unwrap();
            panic!("{}: {breakdown}", kept.display())
        });
        (tried, accepted) = (tried + 1, accepted + u32::from(outcome));
    }
    println!("{accepted} of {tried} were accepted");
    assert!(accepted < tried, "nothing was refused");
}

fn play_on(mut game: Match, answers: u64) {
    for seed in 0..answers {
        let Some(answer) = Player::Random.choose(game.battle(), seed) else { return };
        game.answer(answer).unwrap();
    }
}

#[test]
fn dice_expressions() {
    let samples = ["2D6+1", "D3", "3", "10d3 - 2"].map(|it| it.as_bytes().to_vec());
    survives(&samples, 2000, |bytes| {
        let dice = String::from_utf8_lossy(bytes).parse::<DiceExpr>();
        dice.inspect(|dice| assert!(dice.span().0 <= dice.span().1, "{dice}")).is_ok()
    });
}

#[test]
fn battle_files() {
    let folder = tempfile::tempdir().unwrap();
    let (sample, path) = (Path::new(SAMPLES).join("winds.battle"), folder.path().join("it.battle"));
    survives(&[fs::read(sample).unwrap()], 20, |bytes| {
        fs::write(&path, bytes).unwrap();
        let Ok(record) = Record::load(&path) else { return false };
        page::write(&Account::of(&record), std::io::sink()).unwrap();
        play_on(Match::resume(record).0, 20);
        true
    });
}

/// Each sample is one file of a pack that has every kind, after a line with its name.
#[test]
fn content() {
    let folder = tempfile::tempdir().unwrap();
    let pack = fs::read_dir(Path::new(SAMPLES).join("pack")).unwrap().flatten();
    let mut files: Vec<_> = pack.map(|it| (it.file_name(), fs::read(it.path()).unwrap())).collect();
    files.sort();
    let heading = |name: &std::ffi::OsStr| format!("//{}\n", name.display()).into_bytes();
    let samples: Vec<_> =
        files.iter().map(|(name, text)| [heading(name), text.clone()].concat()).collect();
    survives(&samples, 30, |bytes| {
        for (name, text) in &files {
            let text = if bytes.starts_with(&heading(name)) { bytes } else { text };
            fs::write(folder.path().join(name), text).unwrap();
        }
        let mut library = Library::default();
        let scenario =
            library.add(folder.path()).ok().and_then(|_| library.scenario("low-tide").ok());
        scenario.map(|it| play_on(Match::start(it.into(), 1), 150)).is_some()
    });
}
