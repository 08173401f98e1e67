//! The messages of recent events: the lines of the feed, and the one that is called out.

use arena_content::records::MessagePlace;
use arena_content::units::Colour;
use arena_runtime::view::Happening;
use arena_runtime::{TICKS_PER_SECOND, Ticks};

const FEED_LINES: usize = 5;
const FEED_LASTS: Ticks = 8 * TICKS_PER_SECOND;
const CALLOUT_LASTS: Ticks = 5 * TICKS_PER_SECOND / 2;

#[derive(Default)]
pub(crate) struct Feed {
    pub(super) lines: Vec<Line>,
    pub(super) callout: Option<Line>,
}

pub(super) struct Line {
    pub text: String,
    pub colour: Option<Colour>,
    until: Ticks,
}

impl Feed {
    pub fn add(&mut self, happening: &Happening, tick: Ticks) {
        let Some((place, text)) = &happening.message else { return };
        let line = |lasts| Line { text: text.clone(), colour: happening.colour, until: tick + lasts };
        if *place == MessagePlace::Callout {
            self.callout = Some(line(CALLOUT_LASTS));
        }
        if *place == MessagePlace::Feed || happening.player.is_some() || happening.body.is_some() {
            self.lines.push(line(FEED_LASTS));
        }
    }

    pub fn expire(&mut self, tick: Ticks) {
        self.lines.retain(|line| line.until > tick);
        self.lines.drain(..self.lines.len().saturating_sub(FEED_LINES));
        self.callout.take_if(|line| line.until <= tick);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use arena_runtime::{Compiled, Match, Mechanics, Setup, Viewer};

    #[test]
    fn an_objective_monsters_arrival_is_called_out_and_stays_in_the_feed() {
        let project = arena_content::stock::starter(Mechanics::standard().catalog()).unwrap();
        let arena =
            Compiled::new(&project, project.named("Three Rivers Siege").unwrap(), &Mechanics::standard()).unwrap();
        let mut game = Match::new(arena, Setup::bots_only(1)).unwrap();
        assert!((0..20_000).any(|_| game.step(&[]).iter().any(|event| event.kind == "monster-arrived")));
        let mut feed = Feed::default();
        game.happenings(Viewer::Everything).iter().for_each(|happening| feed.add(happening, 0));
        let lines: Vec<&str> = feed.lines.iter().map(|line| line.text.as_str()).collect();
        assert!(lines.contains(&"Dragon has arrived"), "{lines:?}");
        assert_eq!(feed.callout.map(|line| line.text).as_deref(), Some("Dragon has arrived"));
    }
}
