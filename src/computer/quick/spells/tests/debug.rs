use std::{collections::BTreeMap, sync::Arc};
use crate::{computer::Player, content::*, rules::*};
#[test]
#[ignore]
fn stats() {
    let var = |k: &str, d: &str| std::env::var(k).unwrap_or(d.to_owned());
    let (library, _) = Library::with_packs(&var("PACK", "assets/packs/tides").split(',').map(Into::into).collect::<Vec<_>>());
    let n: u64 = var("N", "10").parse().unwrap();
    for magic in var("M", "winds").split(',') {
        let mut sc = library.scenario(&var("S", "open-battle")).unwrap();
        if let Ok(a) = std::env::var("A") { sc = library.with_army(sc, Side::Red, &a).unwrap(); }
        sc.terms.adopt(magic.parse().unwrap());
        let sc = Arc::new(sc);
        let mut sums = [0.0; 5];
        let mut spells: BTreeMap<String, (u32, u32)> = BTreeMap::new();
        for seed in 0..n {
            let s = crate::lab::Game::new(sc.clone(), seed, Player::Quick, Player::Quick).play().unwrap().summary;
            for (a, b) in sums.iter_mut().zip([s.casts, s.counters, s.spells.iter().map(|it| it.points).sum(), s.miscasts, s.miscast_points]) { *a += f64::from(b) / n as f64; }
            for it in s.spells { let e = spells.entry(it.spell).or_default(); e.0 += it.attempts; e.1 += it.points; }
        }
        println!("{magic} casts/counters/points/mis/mispts {sums:.1?}\n   {spells:?}");
    }
}
#[test]
#[ignore]
fn profile() {
    let var = |k: &str, d: &str| std::env::var(k).unwrap_or(d.to_owned());
    let n: u64 = var("N", "10").parse().unwrap();
    for magic in var("M", "winds").split(',') {
        let mut sc = load_scenario(&var("S", "open-battle")).unwrap();
        sc.terms.adopt(magic.parse().unwrap());
        let sc = Arc::new(sc);
        let mut times: BTreeMap<String, u128> = BTreeMap::new();
        let mut trades: BTreeMap<String, (u32, u32)> = BTreeMap::new();
        for seed in 0..n {
            let mut b = Battle::start(sc.clone(), seed).0.unsaved();
            let mut got = Vec::new();
            while let Some(p) = b.prompt() {
                let k = match &p.ask { Ask::Choose { topic, .. } => format!("{topic:?}"), a => format!("{a:?}").split(' ').next().unwrap().to_owned() };
                let t = std::time::Instant::now();
                let a = Player::Quick.choose(&b, seed).unwrap();
                *times.entry(k).or_default() += t.elapsed().as_micros();
                if let Answer::Swap { wizard, spell, .. } = &a { got.push((*wizard, spell.clone(), b.table().wizard(*wizard).unwrap().level, false)); }
                if let Answer::Cast(c) = &a { for g in &mut got { g.3 |= g.0 == c.wizard && g.1 == c.spell; } }
                let t = std::time::Instant::now();
                b.answer(a).unwrap();
                *times.entry("RULES".into()).or_default() += t.elapsed().as_micros();
            }
            for g in got { let e = trades.entry(format!("{} L{}", g.1, g.2)).or_default(); e.0 += 1; e.1 += u32::from(g.3); }
        }
        let all: u128 = times.values().sum();
        times.retain(|_, t| *t * 200 > all);
        println!("{magic} {} ms/game {:?}\n  trades(made,used) {trades:?}", all / 1000 / n as u128, times.iter().map(|(k, t)| format!("{k} {}%", t * 100 / all)).collect::<Vec<_>>());
    }
}
