//! What a tick costs with many monsters and pieces: `cargo bench -p arena-runtime --bench horde`.

use arena_runtime::content::grid::Cell;
use arena_runtime::content::{Document, Result, stock};
use arena_runtime::{Compiled, Match, Mechanics, Setup};
use cpu_time::ThreadTime;
use serde_json::json;
use std::time::Duration;

const PIECES: usize = 600;
const TICKS: u32 = 6000;

/// The starter's Horde, with gates that keep this many alive. The crew cannot die, and its broken pieces are put back.
fn horde(monsters: usize) -> Result<Match> {
    let mechanics = Mechanics::standard();
    let overrides = json!({ "warm_up.time": 0, "fighter.health": 1_000_000, "mechanics.waves.pause": 0, "mechanics.waves.rows": [{ "party": "Swarm" }], "mechanics.waves.most_alive": monsters, "mechanics.waves.every": 0.05, "mechanics.waves.per_player": 1000 });
    let members = [("Shambler", 100), ("Runner", 70), ("Spitter", 30)]
        .map(|(monster, count)| json!({ "monster": monster, "count": count / 10 }));
    let project = stock::starter(mechanics.catalog())?.with_documents(&[
        Document::new(
            "party",
            json!({ "name": "Swarm", "members": members.iter().cycle().take(15).collect::<Vec<_>>() }),
        ),
        Document::new("arena", json!({ "name": "Swarm", "map": "Old Keep", "mode": "Horde", "overrides": overrides })),
    ])?;
    Match::new(Compiled::new(&project, project.named("Swarm")?, &mechanics)?, Setup::bots_only(1))
}

/// Rows of pieces from the middle outward, which wall the crew in several times over.
fn rebuild(game: &mut Match) {
    let (world, middle) = (game.world_mut(), Cell::new(30, 22));
    let Some((builder, item)) =
        world.present().find_map(|(id, player)| Some((id, player.belongings.bag().last()?.item)))
    else {
        return;
    };
    for cell in (2..).step_by(2).take(14).flat_map(|reach| {
        middle.square(reach).filter(move |cell| (cell.x - middle.x).abs().max((cell.y - middle.y).abs()) == reach)
    }) {
        if world.pieces().len() < PIECES
            && world.grid().is_floor(cell)
            && world.living().all(|(_, body)| body.at.distance(cell.centre()) > 1.1)
        {
            world.give(builder, item, 1);
            world.build(builder, item, cell, 200.0);
        }
    }
}

fn main() -> Result<()> {
    let mut means = Vec::new();
    for monsters in [50, 500] {
        let (mut game, mut times, mut counts) = (horde(monsters)?, Vec::new(), (0, 0));
        for tick in 0..TICKS {
            let started = ThreadTime::now();
            game.step(&[]);
            times.push(started.elapsed());
            counts = (
                counts.0 + game.world().living().filter(|(_, body)| body.player.is_none()).count(),
                counts.1 + game.world().pieces().len(),
            );
            if tick % 10 == 0 {
                rebuild(&mut game);
            }
        }
        let (mean, worst) = (times.iter().sum::<Duration>() / TICKS, times.iter().max().copied().unwrap_or_default());
        println!(
            "{} monsters and {} pieces in an average tick: {mean:.1?} a tick, and {worst:.2?} at worst",
            counts.0 / TICKS as usize,
            counts.1 / TICKS as usize
        );
        means.push(mean.as_secs_f64());
    }
    println!("Ten times the monsters cost {:.1} times the time", means[1] / means[0]);
    Ok(())
}
