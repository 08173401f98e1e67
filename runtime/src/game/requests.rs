//! What a rules-only match asks of its game. It is whatever differs from what the game was last told or has itself said,
//! so that no mechanic needs to know that there is a game.

use crate::compile::{KitId, RoleId};
use crate::sim::{Body, BodyReport, Event, Player, PlayerId, Report, World};
use crate::{Compiled, ItemId, TICKS_PER_SECOND};
use arena_content::Vec2;
use arena_content::grid::{Cell, Terrain};
use arena_content::records::Control;

/// Places are in cells, and amounts in the arena's points of health, with any shield.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Request {
    Spawn {
        player: PlayerId,
        at: Vec2,
        facing: Vec2,
        health: f32,
    },
    /// Take them off the map: they have died or left.
    Remove {
        player: PlayerId,
    },
    /// A trigger has prevented the death that was reported. They go on where they were.
    Spare {
        player: PlayerId,
        health: f32,
    },
    /// While `height` is above zero they are in the air, and one of these comes in each tick.
    Move {
        player: PlayerId,
        to: Vec2,
        height: f32,
    },
    Push {
        player: PlayerId,
        by: Vec2,
    },
    /// If it kills them, report that.
    Hurt {
        player: PlayerId,
        amount: f32,
    },
    Heal {
        player: PlayerId,
        amount: f32,
    },
    /// By name. It comes with each spawn, and with a change.
    Kit {
        player: PlayerId,
        kit: Option<String>,
    },
    Role {
        player: PlayerId,
        role: Option<String>,
    },
    /// They have this many of an item now, which may be none. What a kit holds comes this way too.
    Item {
        player: PlayerId,
        name: String,
        count: u32,
    },
    Condition {
        player: PlayerId,
        condition: Condition,
    },
    /// A door, a barrier, a breakable or a piece has made a cell this.
    Terrain {
        cell: Cell,
        terrain: Terrain,
    },
}

/// What the rules let a player do, and let be done to them.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Condition {
    /// In cells a second, at a walk. It is zero while they may not move.
    pub speed: f32,
    pub full_health: f32,
    pub may_attack: bool,
    pub may_be_hurt: bool,
}

impl Condition {
    fn of(world: &World, body: &Body) -> Condition {
        let (is_live, tick) = (world.phase() == crate::sim::Phase::Live, world.tick());
        let may_move = !world.frozen() && body.control == Control::Nothing;
        Condition {
            speed: if may_move { body.speed(tick) * TICKS_PER_SECOND as f32 } else { 0.0 },
            full_health: body.stats.health + body.stats.shield,
            may_attack: is_live && body.can_attack() && body.control != Control::Stun,
            may_be_hurt: is_live && !body.wear.is_invulnerable && !world.is_protected(body),
        }
    }
}

/// One player, as the game has them.
#[derive(Clone, Default)]
struct Known {
    /// `None` while they are off the map.
    at: Option<Vec2>,
    has_died: bool,
    /// With their shield.
    health: f32,
    kit: Option<KitId>,
    role: Option<RoleId>,
    items: Vec<(ItemId, u32)>,
    condition: Condition,
}

#[derive(Clone)]
pub(super) struct RequestTracker {
    pub requests: Vec<Request>,
    players: Vec<Known>,
    terrain: Vec<Terrain>,
    grid_version: Option<u32>,
}

impl RequestTracker {
    pub fn new(arena: &Compiled) -> RequestTracker {
        let terrain = arena.ground.grid().terrains().to_vec();
        RequestTracker { requests: Vec::new(), players: Vec::new(), terrain, grid_version: None }
    }

    pub fn begin_tick(&mut self, world: &World) {
        self.requests.clear();
        for report in world.reports() {
            if let Report::Terrain { cell, terrain } = *report {
                self.terrain[cell.y as usize * world.grid().width() as usize + cell.x as usize] = terrain;
            }
            let (Report::Body(BodyReport { player, .. }) | Report::Died { player, .. }) = report else { continue };
            match (self.players.get_mut(player.index()), report) {
                (Some(Known { at: Some(at), .. }), Report::Body(body)) => *at = body.at,
                (Some(known), Report::Died { .. }) => known.has_died = true,
                _ => {}
            }
        }
    }

    pub fn note_health(&mut self, world: &World) {
        for (known, player) in self.players.iter_mut().zip(world.roster.players()) {
            known.health = health(world.body(player.body));
        }
    }

    pub fn end_tick(&mut self, world: &mut World) {
        self.follow_the_terrain(world);
        self.players.resize_with(world.roster.len(), Known::default);
        for index in 0..self.players.len() {
            self.follow(world, PlayerId(index as u16));
        }
    }

    fn follow_the_terrain(&mut self, world: &World) {
        if self.grid_version.replace(world.grid_version()) == Some(world.grid_version()) {
            return;
        }
        let width = world.grid().width() as usize;
        let rows = world.grid().terrains().chunks(width).zip(self.terrain.chunks_mut(width));
        for (y, (row, known)) in (0..).zip(rows).filter(|(_, (row, known))| row != known) {
            let changed = (0..).zip(row.iter().zip(&*known)).filter(|(_, (now, before))| now != before);
            self.requests
                .extend(changed.map(|(x, (now, _))| Request::Terrain { cell: Cell::new(x, y), terrain: *now }));
            known.copy_from_slice(row);
        }
    }

    fn follow(&mut self, world: &mut World, player: PlayerId) {
        let by = std::mem::take(&mut world.bodies.get_mut_quietly(world.player(player).body.index()).knockback);
        let (known, requests, body) = (&mut self.players[player.index()], &mut self.requests, world.body_of(player));
        let (has_died, before) =
            (std::mem::take(&mut known.has_died), std::mem::replace(&mut known.at, body.alive.then_some(body.at)));
        if !body.alive {
            return requests.extend(before.map(|_| Request::Remove { player }));
        }
        let is_spawned =
            before.is_none() || world.events().iter().any(|it| it.player == Some(player) && it.kind == Event::SPAWN);
        if is_spawned {
            requests.push(Request::Spawn { player, at: body.at, facing: body.facing, health: health(body) });
        } else {
            requests.extend(match health(body) - known.health {
                _ if has_died => Some(Request::Spare { player, health: health(body).max(f32::MIN_POSITIVE) }),
                gain if gain < 0.0 => Some(Request::Hurt { player, amount: -gain }),
                gain => (gain > 0.0).then_some(Request::Heal { player, amount: gain }),
            });
            requests.extend((before != Some(body.at)).then_some(Request::Move {
                player,
                to: body.at,
                height: body.height,
            }));
        }
        requests.extend((by != Vec2::ZERO).then_some(Request::Push { player, by }));
        let (library, kit, role) = (&world.arena.library, world.player(player).kit, body.wear.role);
        if std::mem::replace(&mut known.kit, kit) != kit || is_spawned {
            requests.push(Request::Kit { player, kit: kit.map(|kit| library[kit].record.name.clone()) });
        }
        if std::mem::replace(&mut known.role, role) != role {
            requests.push(Request::Role { player, role: role.map(|role| library[role].record.name.clone()) });
        }
        if is_spawned || !items(world.player(player)).eq(known.items.iter().copied()) {
            let before = std::mem::replace(&mut known.items, items(world.player(player)).collect());
            let total = |all: &[(ItemId, u32)], item| {
                all.iter().filter(|(it, _)| *it == item).map(|(_, count)| count).sum::<u32>()
            };
            let mut kinds: Vec<ItemId> = before.iter().chain(&known.items).map(|(item, _)| *item).collect();
            kinds.sort_by_key(|item| item.index());
            kinds.dedup();
            let changed =
                kinds.into_iter().filter(|item| is_spawned || total(&before, *item) != total(&known.items, *item));
            requests.extend(changed.map(|item| Request::Item {
                player,
                name: library[item].record.name.clone(),
                count: total(&known.items, item),
            }));
        }
        let condition = Condition::of(world, body);
        if std::mem::replace(&mut known.condition, condition) != condition || is_spawned {
            requests.push(Request::Condition { player, condition });
        }
    }
}

fn health(body: &Body) -> f32 {
    body.health + body.shield
}

fn items(player: &Player) -> impl Iterator<Item = (ItemId, u32)> {
    player.belongings.all_worn().chain(player.belongings.bag()).map(|carried| (carried.item, carried.count))
}
