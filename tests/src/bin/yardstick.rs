//! The long check of the bots' tactics: `cargo run --release -p arena-tests --bin yardstick [MATCHES]`.
//! It needs `ARENA_PUBLIC_MAPS`.

use arena_content::grid::{Obstacles, analysis::Analysis};
use arena_runtime::{Match, Setup};
use arena_tests::yardstick::{self, Record};
use arena_tests::{AsciiArena, public_maps, soundness};
use std::collections::BTreeMap;
use std::path::PathBuf;

/// The maps that the tactics were tried on while they were being made.
const TUNED_ON: [&str; 7] = ["den312d", "level1", "gigantic", "009-6", "029-4", "rs-tiled", "AR0011SR"];
const BOMB_MATCHES: u64 = 400;
/// 3:08.
const ROYALE_TICKS: u32 = 3760;

fn main() {
    let matches = std::env::args().nth(1).map_or(20, |count| count.parse().expect("a number of matches"));
    let royale = AsciiArena::starter("Windward Isle Battle Royale").compile();
    let (grid, start) = (royale.ground.grid(), cpu_time::ProcessTime::now());
    let rooms = Analysis::new(grid, &Obstacles::default()).rooms.all.len();
    println!("{rooms} rooms on {} × {} cells in {:.0?}", grid.width(), grid.height(), start.elapsed());
    let alive = |seed| {
        let mut game = Match::new(royale.clone(), Setup::bots_only(seed)).unwrap();
        (0..ROYALE_TICKS).for_each(|_| _ = game.step(&[]));
        game.world().present().filter(|(id, _)| game.world().body_of(*id).alive).count()
    };
    println!("Alive in a royale at 3:08: {:?}", (1..=6).map(alive).collect::<Vec<_>>());

    let folder = PathBuf::from(std::env::var_os(public_maps::VARIABLE).expect("the public maps' folder")).join("bomb");
    let files = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    for file in files.filter(|file| file.extension().is_some_and(|ending| ending == "json")) {
        for style in ["Simple", "Balanced"] {
            let stock = yardstick::layout(&file).set(serde_json::json!({ "bots.style": style }));
            let kits = [stock.clone(), yardstick::with_rifles(stock.clone(), 60), yardstick::with_rifles(stock, 200)];
            let [stock, slow, fast] = kits.map(|arena| yardstick::defence(&arena, BOMB_MATCHES).share() * 100.0);
            let name = file.file_stem().unwrap().display();
            println!("{name}, {style}: defenders take {stock:.0} %, and with rifles {slow:.0} and {fast:.0} %");
        }
    }

    let mut by_mode = BTreeMap::<String, Vec<Record>>::new();
    let maps = public_maps::all().into_iter().filter(|map| TUNED_ON.iter().all(|name| !map.file.contains(name)));
    for arena in maps.flat_map(|map| soundness::placed_on(&map)).filter(|arena| arena.teams() == 2) {
        let mode = arena.project.get(arena.record.mode).unwrap().name.clone();
        by_mode.entry(mode).or_default().push(yardstick::contest(&(&*arena).into(), ["Balanced", "Simple"], matches));
    }
    for (mode, records) in by_mode {
        let shares: Vec<f64> = records.iter().map(|record| (record.share() * 100.0).round()).collect();
        let all: Record = records.into_iter().sum();
        println!(
            "{mode}: Balanced beats Simple in {:.0} % of {}, by map {shares:?}",
            all.share() * 100.0,
            all.won + all.lost
        );
    }
}
