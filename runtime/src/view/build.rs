//! Builds a view of a match.

use super::eyes::Eyes;
use super::{Badge, Block, Figure, PlayerView, ShapeView, SideView, View, Viewer, bodies};
use crate::compile::{Delivery, ZoneKind};
use crate::seconds;
use crate::sim::{CounterId, FinalePlayer, FinaleResult, HitSource, SideId, World};
use arena_content::units::Colour;

/// Where sides come and go, the score bar shows this many leaders.
const LEADERS: usize = 4;

/// Between an area's own colour and its side's around it, in cells.
const RIM: f32 = 0.1;

impl View {
    /// With no banner and no results, and before any mechanic has drawn.
    pub(crate) fn of(world: &World, viewer: Viewer) -> View {
        let (arena, eyes) = (&world.arena, Eyes::new(world, viewer));
        let ((counter, target), places) = (arena.headline, world.places());
        let sides =
            world.sides().filter(|(_, side)| arena.teams() > 0 || side.contending()).map(|(id, side)| SideView {
                id,
                name: side.name.clone(),
                colour: side.colour,
                count: world.headline(side),
                points: side.total(CounterId::POINTS),
                place: places[id.index()],
            });
        let (mut sides, mut on_the_bar): (Vec<SideView>, Vec<SideId>) = (sides.collect(), Vec::new());
        if arena.teams() == 0 {
            sides.sort_by_key(|side| side.place);
        }
        if arena.teams() > 0 || counter.is_some() {
            on_the_bar.extend(sides.iter().take(LEADERS).map(|side| side.id));
        }
        let alive = world.present().filter(|(id, _)| world.in_play(*id)).count();
        let seen = world.living().filter(|(_, body)| eyes.see_body(world, body));
        let name = |id: Option<arena_content::Id>| Some(arena.project.entry(id?)?.name.clone());
        View {
            arena: arena.name().to_owned(),
            map: name(arena.on_its_map.then_some(arena.record.map.id)),
            hud: name(arena.settings.hud.map(|hud| hud.id)),
            size: world.grid().size(),
            tick: world.tick(),
            phase: world.phase(),
            clock: whole_seconds(world.time_left().unwrap_or(world.clock())),
            goal: arena.goal.clone(),
            banner: None,
            teams: arena.teams() > 0 || arena.has_squads(),
            on_the_bar,
            blocks: Vec::new(),
            counting: counter.map_or_else(
                || {
                    if arena.teams() > 0 {
                        arena.wording.label("hud-alive")
                    } else {
                        arena.wording.say("hud-left-alive", &[("count", &alive)])
                    }
                },
                |counter| {
                    arena.settings.counting.clone().unwrap_or_else(|| arena.wording.counter(arena.counters[counter.0]))
                },
            ),
            target,
            sides,
            players: players(world),
            bodies: seen.map(|(_, body)| bodies::view(world, body)).collect(),
            shapes: shapes(world, &eyes),
            badges: round_badges(world)
                .into_iter()
                .chain(forfeit_badge(world))
                .chain(lives_badge(world, viewer))
                .collect(),
            own: viewer.player(world).map(|player| super::fighter::view(world, player)),
            eyes: eyes.lookouts(),
            results: Vec::new(),
        }
    }
}

/// Times are rounded up to what a HUD shows, so that views seldom differ by them.
pub(super) fn whole_seconds(ticks: crate::Ticks) -> arena_content::units::Seconds {
    seconds(ticks.next_multiple_of(crate::TICKS_PER_SECOND))
}

/// Which round it is, and each team's count in it.
fn round_badges(world: &World) -> Vec<Badge> {
    let (arena, badge) = (&world.arena, Badge::new);
    if arena.rounds_counter.is_none() {
        return Vec::new();
    }
    let counts = world.sides().take(arena.teams()).map(|(id, side)| match arena.win.headline() {
        Some((counter, _)) => badge("star", side.colour, side.count(counter).to_string()),
        None => badge(
            "person",
            side.colour,
            world.present().filter(|(player, on)| on.side == id && world.in_play(*player)).count().to_string(),
        ),
    });
    [badge("timer", Colour::WHITE, arena.wording.say("hud-round", &[("count", &world.round())]))]
        .into_iter()
        .chain(counts)
        .collect()
}

fn lives_badge(world: &World, viewer: Viewer) -> Option<Badge> {
    let lives = world.lives(viewer.player(world)?)?;
    let text = world.arena.wording.say("hud-lives", &[("count", &lives)]);
    Some(Badge { urgent: lives == 1, ..Badge::new("heart", Colour::WHITE, text) })
}

fn forfeit_badge(world: &World) -> Option<Badge> {
    let text = match world.forfeit_due().filter(|_| world.is_under_way())? {
        (Some(_), left) => world.arena.wording.say("hud-forfeit-in", &[("count", &whole_seconds(left).0)]),
        (None, _) => world.arena.wording.label("hud-forfeit-held"),
    };
    Some(Badge { urgent: true, ..Badge::new("timer", Colour::WHITE, text) })
}

fn players(world: &World) -> Vec<PlayerView> {
    let present = world.roster().filter(|(_, player)| player.present);
    present
        .map(|(id, player)| PlayerView {
            id,
            name: player.name.clone(),
            side: player.side,
            colour: world.side(player.side).colour,
            bot: player.person.is_none(),
            body: player.body,
            kills: player.kills,
            deaths: player.deaths,
            assists: player.assists,
            objectives: player.objectives,
            score: player.score,
            alive: world.body(player.body).alive,
            back_in: player.respawn_at.map(|due| whole_seconds(due.saturating_sub(world.tick()))),
            columns: world
                .arena
                .curve
                .iter()
                .map(|_| (world.arena.wording.label("hud-level-column"), player.level.to_string()))
                .collect(),
        })
        .collect()
}

fn shapes(world: &World, eyes: &Eyes) -> Vec<ShapeView> {
    let library = &world.arena.library;
    let standing = world.arena.barriers.iter().filter(|cell| !world.grid().is_floor(**cell));
    let barriers = standing.map(|cell| ShapeView::new(cell.centre(), Colour::WHITE, Figure::Block));
    let made_by = |source: HitSource, at, figure| ShapeView {
        look: Some(library[source.action].look.clone()),
        ..ShapeView::new(at, world.colour_of(source.side), figure)
    };
    let shots = world.combat.projectiles().iter().map(|shot| {
        made_by(shot.source, shot.at, Figure::Shot { velocity: shot.heading * shot.speed, radius: shot.radius })
    });
    let walls = world
        .combat
        .walls()
        .iter()
        .filter(|wall| eyes.are_of(wall.side) || eyes.see_cell(world, wall.cell))
        .map(|wall| ShapeView::new(wall.cell.centre(), world.colour_of(wall.side), Figure::Block));
    // A trap that is on its way down is as secret as one that is set.
    let is_public =
        |source: &HitSource| library[source.action].effects.zone.is_none_or(|zone| zone.kind != ZoneKind::Trap);
    let is_known = |source: &HitSource| is_public(source) || matches!(eyes, Eyes::All) || eyes.are_of(source.side);
    let zones = world.combat.zones().iter().filter(|zone| is_known(&zone.source)).filter_map(|zone| {
        let (spec, look) = (zone.spec(library)?, &library[zone.source.action].look);
        let on = Some(zone.source.body).filter(|_| spec.kind == ZoneKind::Aura);
        let is_seen = on.map_or_else(|| eyes.see(world, zone.at), |user| eyes.see_body(world, world.body(user)));
        let shape = |colour, figure| ShapeView { on, ..ShapeView::new(zone.at, colour, figure) };
        let rim = shape(world.colour_of(zone.source.side), Figure::Outline { radius: spec.radius });
        let middle = match spec.kind {
            ZoneKind::Trap => Figure::Thing { look: look.clone() },
            _ => Figure::Ring { radius: spec.radius - RIM },
        };
        is_seen.then(|| [shape(look.colour, middle), rim])
    });
    let blasts = world.combat.blasts().iter().filter(|blast| is_known(&blast.source)).map(|blast| {
        let delay = if let Delivery::Area { delay, .. } = library[blast.source.action].delivery { delay } else { 0 };
        let filled = 1.0 - blast.lands.saturating_sub(world.tick()) as f32 / delay.max(1) as f32;
        made_by(blast.source, blast.at, Figure::Filling { radius: blast.radius, filled })
    });
    let pickups = world.pickups().iter().map(|pickup| {
        ShapeView::new(
            pickup.at,
            library[pickup.item].look.colour,
            Figure::Thing { look: library[pickup.item].look.clone() },
        )
    });
    let scenery = world
        .arena
        .scenery
        .iter()
        .map(|(at, look)| ShapeView::new(*at, look.colour, Figure::Scenery { look: look.clone() }));
    let pieces = world.pieces().iter().filter(|piece| eyes.see_piece(world, piece)).map(|piece| {
        ShapeView::new(
            piece.cell.centre(),
            world.colour_of(piece.side),
            Figure::Piece { look: library[piece.item].look.clone(), health: piece.health / piece.full_health },
        )
    });
    scenery
        .chain(barriers)
        .chain(walls)
        .chain(zones.flatten())
        .chain(pieces)
        .chain(blasts.chain(pickups).chain(shots).filter(|shape| eyes.see(world, shape.at)))
        .collect()
}

impl Block {
    /// Each player's kills and pay, for the results screen.
    pub(crate) fn of_pay(world: &World) -> Block {
        let (wording, result) = (&world.arena.wording, FinaleResult::of(world));
        let row = |player: FinalePlayer| {
            (
                if player.winner { format!("{}  {}", player.name, wording.label("pay-winner")) } else { player.name },
                wording.say("pay-line", &[("count", &player.kills), ("pay", &player.pay)]),
            )
        };
        let mode = world.arena.project.get(world.arena.record.mode).map_or(result.arena, |mode| mode.name.clone());
        Block { title: mode, rows: result.players.into_iter().map(row).collect() }
    }
}
