//! Events as a viewer learns of them, in the author's words and sounds.

use super::eyes::Eyes;
use super::{Figure, Happening, Viewer};
use crate::compile::Delivery;
use crate::seconds;
use crate::sim::{Audience, Event, EventCounts, Phase, Subject, World};
use arena_content::Vec2;
use arena_content::mechanics::triggers;
use arena_content::records::{MessagePlace, Sides};

/// Puts a match's events into words. It counts them because an author's messages for one kind take turns.
pub(crate) struct Narrator<'a> {
    pub world: &'a World,
    pub counts: &'a EventCounts,
}

impl Narrator<'_> {
    /// What a viewer learns of the last tick's events.
    pub fn happenings(&self, viewer: Viewer) -> Vec<Happening> {
        if self.world.events().is_empty() {
            return Vec::new();
        }
        let (world, eyes, player) = (self.world, Eyes::new(self.world, viewer), viewer.player(self.world));
        let side = player.map(|player| world.player(player).side);
        let happening = |event: &Event| {
            let own = event.body.is_some_and(|body| eyes.are_of(world.body(body).side));
            let in_cover = event.body.and_then(|body| world.alive(body)).filter(|body| body.is_hidden(world.tick()));
            let is_unseen = event.kind != Event::BLAST && in_cover.is_some_and(|body| !eyes.see_body(world, body));
            let at = event.at.filter(|at| own || !is_unseen && eyes.see(world, *at));
            let learns = match event.audience {
                Audience::Everyone => true,
                Audience::Witnesses => at.is_some(),
                Audience::Side => event.side == side,
                Audience::Player => event.player == player,
                Audience::Spectators => {
                    player.is_none_or(|player| !world.can_still_play(player))
                        && (event.side.is_none() || event.side == side)
                }
            };
            let action =
                if let Some(Subject::Action(action)) = event.about { Some(&world.arena.library[action]) } else { None };
            let own_sound = action
                .filter(|_| [Event::ATTACK, Event::ABILITY, Event::ITEM_USED].contains(&event.kind))
                .and_then(|action| action.sound.as_deref());
            let own_sound = match event.about {
                Some(Subject::Chat(name)) if event.kind == triggers::SOUND => Some(world.log.chat(name)),
                _ => own_sound,
            };
            let of_side = event.player.map(|id| world.player(id).side).or(event.side).map(|side| world.colour_of(side));
            // Nobody needs telling who was there from the start.
            let worded =
                world.timeline.is_past_its_first_tick() || world.phase() == Phase::Live && event.player.is_none();
            let (figure, is_a_hit) = (figure(world, event), event.kind == Event::HIT);
            learns.then(|| Happening {
                look: action.filter(|_| figure.is_some()).map(|action| action.look.clone()),
                from: at.filter(|_| is_a_hit && action.is_some()).and_then(|_| toward_the_attacker(world, event)),
                cause: action
                    .filter(|_| is_a_hit && player.is_some() && event.other == player)
                    .map(|action| action.name.clone()),
                kind: event.kind.to_owned(),
                player: event.player,
                other: event.other,
                body: event.body,
                at,
                amount: event.amount,
                colour: action.filter(|_| event.kind == Event::BLAST).map(|action| action.look.colour).or(of_side),
                message: self.words(event).filter(|(place, _)| worded && *place != MessagePlace::Label),
                sound: own_sound.or(world.arena.wording.sound(event.kind, self.turn(event))).map(str::to_owned),
                figure,
            })
        };
        world.events().iter().filter_map(happening).collect()
    }

    /// What the phase has to say. `needed` is how many players it takes to start.
    pub fn banner(&self, needed: usize) -> Option<String> {
        let world = self.world;
        let counted = |kind, amount: f64| Event { amount: amount as f32, ..Event::new(kind) };
        let event = match world.phase() {
            Phase::Waiting => counted(Event::WAITING, needed.saturating_sub(world.roster.headcount()).max(1) as f64),
            Phase::WarmUp { until } => counted(Event::WARM_UP, seconds(until - world.tick()).0.ceil()),
            Phase::Live | Phase::Finale(_) => return None,
            Phase::RoundOver { outcome, .. } => outcome.round_announcement(),
            Phase::Over(outcome) if world.contest.was_forfeited() => {
                Event { side: outcome.winner, ..Event::new("won-by-forfeit") }
            }
            Phase::Over(outcome) => outcome.announcement(&world.arena),
        };
        self.words(&event).map(|(_, text)| text)
    }

    /// How many events of this kind came before.
    fn turn(&self, event: &Event) -> u64 {
        self.counts.of(event.kind).saturating_sub(1)
    }

    fn words(&self, event: &Event) -> Option<(MessagePlace, String)> {
        let world = self.world;
        // Where there are no teams, a side has a player's name.
        let team = event.side.filter(|_| world.arena.sides != Sides::Solo).map(|side| world.side(side).name.as_str());
        let message = world.arena.wording.message_about(event.kind, self.turn(event), team)?;
        let text = message.fill(|blank| match blank {
            "player" => Some(event.player.map_or(String::new(), |player| world.player(player).name.clone())),
            "other" => Some(world.player(event.other?).name.clone()),
            "side" => Some(world.side(event.side?).name.clone()),
            "count" | "reward" => Some(format!("{:.0}", event.amount)),
            "name" | "text" => Some(name_of(world, event.about?)),
            "detail" | "reason" => Some(event.detail.map_or(String::new(), |detail| name_of(world, detail))),
            _ => None,
        });
        Some((message.place, text))
    }
}

pub(crate) fn name_of(world: &World, subject: Subject) -> String {
    let (arena, library) = (&world.arena, &world.arena.library);
    match subject {
        Subject::Action(action) => library[action].name.clone(),
        Subject::Item(item) => library[item].record.name.clone(),
        Subject::Monster(monster) => library[monster].name.clone(),
        Subject::Status(status) => library[status].name.clone(),
        Subject::Objection(objection) => arena.wording.objection(objection),
        Subject::Class(class) => arena.classes[class].name.clone(),
        Subject::Marker(marker) => arena.markers[marker].name.clone(),
        Subject::Cue(cue) => arena.wording.label(cue),
        Subject::Player(player) => world.player(player).name.clone(),
        Subject::Chat(line) => world.log.chat(line).to_owned(),
    }
}

/// Rounded, so that it does not give away just where they are.
fn toward_the_attacker(world: &World, hit: &Event) -> Option<Vec2> {
    let victim = world.body(hit.body?);
    let attacker = hit.player.map(|player| world.player(player).body).or(victim.last_attacker)?;
    Some(((world.body(attacker).at - victim.at).try_normalize()? * 8.0).round() / 8.0)
}

fn figure(world: &World, event: &Event) -> Option<Figure> {
    let Subject::Action(action) = event.about? else { return None };
    match (event.kind, &world.arena.library[action]) {
        (Event::BLAST, _) => Some(Figure::Burst { radius: event.amount }),
        (Event::ATTACK | Event::ABILITY | Event::ITEM_USED | Event::CHANNELLED, action) => match action.delivery {
            Delivery::Melee { degrees, .. } => {
                Some(Figure::Sweep { facing: world.body(event.body?).facing, radius: action.range, degrees })
            }
            Delivery::OnSelf => Some(Figure::Burst { radius: world.body(event.body?).radius() * 2.5 }),
            Delivery::Projectile { .. } | Delivery::Area { .. } => None,
        },
        _ => None,
    }
}
