//! Building pieces that stand on the map, and what breaks them.

use super::combat::Impact;
use super::{BodyId, HitSource, Origin, PlayerId, SideId, World};
use crate::compile::{Block, ItemUse};
use crate::{Compiled, Event, ItemId, Subject};
use arena_content::Vec2;
use arena_content::grid::{Cell, Field, Grid, Terrain};
use serde::Serialize;

/// A piece counts as a circle of this radius, in cells, for what reaches it.
const EXTENT: f32 = 0.5;

/// One cell that blocks the way until it is broken.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Piece {
    pub cell: Cell,
    pub item: ItemId,
    pub builder: PlayerId,
    pub side: SideId,
    pub health: f32,
    pub full_health: f32,
    origin: Origin,
}

#[derive(Default, Clone, Serialize)]
pub(super) struct Pieces {
    standing: Vec<Piece>,
    /// For each cell, its piece's place plus one, or zero. It is empty until the first is built.
    #[serde(skip)]
    places: Vec<u32>,
    /// This tick's damage, which lands together.
    blows: Vec<(Cell, f32)>,
}

fn index_in(grid: &Grid, cell: Cell) -> usize {
    if grid.contains(cell) { (cell.y * grid.width() as i32 + cell.x) as usize } else { usize::MAX }
}

impl Pieces {
    #[inline]
    fn place(&self, grid: &Grid, cell: Cell) -> Option<usize> {
        self.places.get(index_in(grid, cell))?.checked_sub(1).map(|place| place as usize)
    }

    fn add(&mut self, grid: &Grid, piece: Piece) {
        self.standing.push(piece);
        self.places.resize((grid.width() * grid.height()) as usize, 0);
        self.places[index_in(grid, piece.cell)] = self.standing.len() as u32;
    }

    fn remove(&mut self, grid: &Grid, cell: Cell) -> Option<Piece> {
        let place = self.place(grid, cell)?;
        let piece = self.standing.swap_remove(place);
        if let Some(moved) = self.standing.get(place) {
            self.places[index_in(grid, moved.cell)] = place as u32 + 1;
        }
        self.places[index_in(grid, cell)] = 0;
        Some(piece)
    }

    /// Makes a builder's pieces the match's, once their character has been charged for them.
    pub fn disown(&mut self, builder: PlayerId) {
        let own = self.standing.iter_mut().filter(|piece| piece.builder == builder && piece.origin == Origin::Brought);
        own.for_each(|piece| piece.origin = Origin::Found);
    }

    /// Notes an attack's base damage for each piece in a circle that it `covers`. A player's spares their own side's.
    pub fn strike(
        &mut self,
        arena: &Compiled,
        source: HitSource,
        (centre, radius): (Vec2, f32),
        covers: impl Fn(Vec2) -> bool,
    ) {
        let action = &arena.library[source.action];
        if self.standing.is_empty() || !action.is_hostile() || action.effects.damage <= 0.0 {
            return;
        }
        for cell in Cell::at(centre).square(radius as i32 + 2) {
            let piece = self.place(arena.ground.grid(), cell).map(|place| &self.standing[place]);
            let spared = |piece: &Piece| source.player.is_some() && piece.side == source.side;
            if piece.is_some_and(|piece| !spared(piece))
                && cell.centre().distance(centre) <= radius + EXTENT
                && covers(cell.centre())
            {
                self.blows.push((cell, action.effects.damage));
            }
        }
    }
}

impl World {
    pub fn pieces(&self) -> &[Piece] {
        &self.pieces.standing
    }

    #[inline]
    pub fn piece_at(&self, cell: Cell) -> Option<&Piece> {
        self.pieces.place(&self.grid, cell).map(|place| &self.pieces.standing[place])
    }

    /// Takes a piece from a player's bag and stands it on a floor cell, and gives whether there was one and the cell was floor.
    pub fn build(&mut self, builder: PlayerId, item: ItemId, cell: Cell, health: f32) -> bool {
        let ItemUse::Piece { tall, .. } = self.arena.library[item].usage else { return false };
        let Some(origin) = self.grid.is_floor(cell).then(|| self.consume(builder, item)).flatten() else {
            return false;
        };
        let side = self.player(builder).side;
        self.pieces.add(&self.grid, Piece { cell, item, builder, side, health, full_health: health, origin });
        self.set_terrain(cell, if tall { Terrain::Wall } else { Terrain::Low });
        true
    }

    /// Puts a piece back in its builder's bag.
    pub fn take_down(&mut self, cell: Cell) {
        if let Some(piece) = self.remove_piece(cell) {
            self.roster.player_mut(piece.builder).belongings.take_back(piece.item, piece.origin);
        }
    }

    fn remove_piece(&mut self, cell: Cell) -> Option<Piece> {
        self.pieces.remove(&self.grid, cell).inspect(|_| self.set_terrain(cell, Terrain::Floor))
    }

    /// Has a monster hit the piece or the breakable in its way, with whatever weapon it has.
    pub(crate) fn attack_piece(&mut self, id: BodyId, cell: Cell) {
        let (body, tick) = (self.bodies.get_mut_quietly(id.index()), self.timeline.tick());
        let (weapon, at) = (&self.arena.library[body.stats.weapon], body.at);
        (body.weapon_ready, body.facing) =
            (tick + weapon.cooldown.max(weapon.cast_time), (cell.centre() - at).normalize_or(body.facing));
        let damage = (weapon.effects.damage * body.strength(weapon)).max(1.0);
        self.pieces.blows.push((cell, damage));
        if self.arena.has_breakables {
            self.combat.impacts.push(Impact::at(Block::new(vec![cell]).face(at), body.side, body.owner, damage));
        }
        self.log.announce(Event::seen(Event::ATTACK, id, at).about(Subject::Action(body.stats.weapon)));
    }

    /// A blow that a game has dealt to whatever piece or breakable is at a place.
    pub(super) fn strike_at(&mut self, at: Vec2, by: Option<PlayerId>, damage: f32) {
        self.pieces.blows.push((Cell::at(at), damage));
        if self.arena.has_breakables {
            let side = by.map_or(SideId::WILD, |by| self.player(by).side);
            self.combat.impacts.push(Impact::reported(at, side, by, damage));
        }
    }

    pub(super) fn land_on_pieces(&mut self) {
        while let Some((cell, damage)) = self.pieces.blows.pop() {
            let Some(piece) = self.pieces.place(&self.grid, cell).map(|place| &mut self.pieces.standing[place]) else {
                continue;
            };
            piece.health -= damage;
            let (broken, item) = (piece.health <= 0.0, piece.item);
            self.announce(
                Event::at(if broken { Event::PIECE_BROKEN } else { Event::PIECE_HIT }, cell.centre())
                    .counting(damage)
                    .about(Subject::Item(item)),
            );
            if broken {
                self.remove_piece(cell);
            }
        }
    }

    /// Walking distances from some places as the map now stands, but as if there were no pieces, nor any device
    /// that stops nobody. The two ends of a pad count as one place.
    pub fn walks_through_pieces(&self, from: impl Iterator<Item = Vec2>) -> Field {
        let mut grid = Grid::clone(&self.grid);
        self.pieces().iter().for_each(|piece| grid.set(piece.cell, Terrain::Floor));
        let gates = self.detours().into_iter().flat_map(|detours| detours.gates.values());
        let passable = gates.filter(|gate| gate.stops_nobody()).flat_map(|gate| &gate.block.cells);
        passable.for_each(|cell| grid.set(*cell, Terrain::Floor));
        let mut sources: Vec<Cell> = from.map(Cell::at).collect();
        let mut links = self.detours().map_or(Vec::new(), |detours| detours.links.clone());
        loop {
            let (field, before) = (Field::new(&grid, sources.iter().copied()), sources.len());
            let reached = links.extract_if(.., |(pad, end)| field.distance(*pad).or(field.distance(*end)).is_some());
            sources.extend(reached.flat_map(|(pad, end)| [pad, end]));
            if sources.len() == before {
                return field;
            }
        }
    }
}
