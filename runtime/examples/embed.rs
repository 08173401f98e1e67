//! A game that embeds the host: one player practises against bots, and the result is printed.
//!
//! `cargo run --release -p arena-runtime --example embed -- game.arenapack "Crossfire Capture the Flag"`

use arena_runtime::host::{CharacterFile, Host, Notice, Programme, Request};
use arena_runtime::{Buttons, Intent, Mechanics, View};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let (Some(bundle), Some(name)) = (std::env::args_os().nth(1), std::env::args().nth(2)) else {
        return Err("give a bundle and the name of an arena".into());
    };
    let programme = Programme::open(bundle.as_ref(), &Mechanics::standard())?;
    let mut host = Host::new(programme, CharacterFile::open("players.sqlite".as_ref())?);
    host.arrive("Player")?;
    host.ask("Player", Request::Enter { name, bots: 2 });

    let mut view = View::default();
    // A real game would wait a twentieth of a second between ticks, and draw the view.
    for seq in 1.. {
        for (_player, notice) in host.tick() {
            match notice {
                Notice::Frame { change, .. } => change.apply(&mut view).ok_or("a frame did not fit")?,
                Notice::Refused { reason, .. } => return Err(reason.into()),
                Notice::Result { result, .. } => {
                    println!("{result}");
                    return Ok(());
                }
                _ => {}
            }
        }
        // Stand still, and shoot at any enemy in sight.
        let aim = view.own_body().and_then(|me| {
            let enemy = view.bodies.iter().find(|body| body.side != me.side)?;
            Some(enemy.at - me.at)
        });
        let buttons = Buttons { attack: aim.is_some(), ..Buttons::default() };
        let intent = Intent { aim: aim.unwrap_or_default(), buttons, ..Intent::default() };
        host.ask("Player", Request::Input { seq, intent, command: None });
    }
    Ok(())
}
