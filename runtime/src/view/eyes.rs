//! What is in a viewer's sight.

use super::{View, Viewer};
use crate::compile::{Block, FACE};
use crate::sim::{Body, BodyId, Piece, PlayerId, SideId, World};
use arena_content::Vec2;
use arena_content::grid::Cell;
use arena_content::records::Spectators;

pub(crate) enum Eyes<'a> {
    All,
    /// A side, and its bodies that can see. Someone who is not in the match has neither.
    Of(Option<SideId>, Vec<&'a Body>),
}

impl Viewer {
    pub(super) fn player(self, world: &World) -> Option<PlayerId> {
        match self {
            Viewer::Everything => None,
            Viewer::Person(person) => world.find_person(person),
            Viewer::Over(player) => Some(player).filter(|player| player.index() < world.roster.len()),
        }
    }
}

impl World {
    /// Whether those who are not playing may see all, as it happens. They may if they have no opponent to tell on.
    pub(crate) fn spectators_see_all(&self) -> bool {
        let rules = &self.arena.settings.fair_play;
        let is_harmless = || {
            rules.spectator_delay.0 == 0.0
                || !self.arena.has_opponents
                || self.present().all(|(id, player)| player.person.is_none() || !self.can_still_play(id))
        };
        self.is_on_show || rules.spectators == Spectators::Everything && is_harmless()
    }
}

impl<'a> Eyes<'a> {
    pub fn new(world: &'a World, viewer: Viewer) -> Eyes<'a> {
        let side = viewer.player(world).map(|player| world.player(player).side);
        let is_out = side.is_some_and(|side| world.side(side).out_at.is_some());
        if !matches!(viewer, Viewer::Person(_)) || is_out && world.spectators_see_all() {
            return Eyes::All;
        }
        Eyes::Of(side, world.living().map(|(_, body)| body).filter(|body| Some(body.side) == side).collect())
    }

    /// Those that a view was made with.
    pub fn of(world: &'a World, view: &View) -> Eyes<'a> {
        let Some(lookouts) = &view.eyes else { return Eyes::All };
        let side = view.own.as_ref().map(|own| world.player(own.player).side);
        Eyes::Of(side, lookouts.iter().map(|(id, _)| world.body(*id)).collect())
    }

    pub fn are_of(&self, side: SideId) -> bool {
        matches!(self, Eyes::Of(own, _) if *own == Some(side))
    }

    fn any(&self, sees: impl Fn(&Body) -> bool) -> bool {
        if let Eyes::Of(_, lookouts) = self { lookouts.iter().any(|lookout| sees(lookout)) } else { true }
    }

    pub fn see(&self, world: &World, point: Vec2) -> bool {
        self.any(|lookout| world.sees(lookout, point))
    }

    pub fn see_body(&self, world: &World, body: &Body) -> bool {
        let is_announced = matches!(self, Eyes::Of(Some(_), _)) && body.is_known_to_all();
        is_announced || self.are_of(body.side) || self.any(|lookout| world.sees_body(lookout, body))
    }

    pub fn see_block(&self, world: &World, block: &Block) -> bool {
        self.any(|lookout| world.sees(lookout, block.face(lookout.at)))
    }

    /// A side knows where it has built.
    pub fn see_piece(&self, world: &World, piece: &Piece) -> bool {
        self.are_of(piece.side) || self.see_cell(world, piece.cell)
    }

    /// Its near face is enough, since it may be one that stops sight.
    pub(crate) fn see_cell(&self, world: &World, cell: Cell) -> bool {
        let middle = cell.centre();
        self.any(|lookout| world.sees(lookout, lookout.at.clamp(middle - FACE, middle + FACE)))
    }

    pub fn lookouts(&self) -> Option<Vec<(BodyId, f32)>> {
        let Eyes::Of(_, lookouts) = self else { return None };
        Some(lookouts.iter().map(|body| (body.id, body.stats.sight)).collect())
    }
}
