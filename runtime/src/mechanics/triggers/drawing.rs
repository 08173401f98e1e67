//! Showing what triggers have put on the map.

use super::Triggers;
use crate::View;
use crate::sim::World;
use crate::view::{Eyes, Figure, Graphic, ShapeView};
use arena_content::Vec2;
use arena_content::grid::Terrain;
use arena_content::units::Colour;

const STONE: Colour = Colour::hex(0x9aa3b2);
const PIT: Colour = Colour::hex(0x05070a);

impl Triggers {
    pub(super) fn draw_the_cells(&self, world: &World, eyes: &Eyes, view: &mut View) {
        let mut pits: Vec<Vec2> = Vec::new();
        for cell in self.state.cells.iter().filter(|cell| eyes.see_cell(world, **cell)) {
            let figure = match world.grid().terrain(*cell) {
                Terrain::Wall => Figure::Piece { look: Graphic::symbol("wall", STONE), health: 1.0 },
                Terrain::Low => Figure::Block,
                Terrain::Void => {
                    pits.push(cell.centre());
                    continue;
                }
                Terrain::Floor => continue,
            };
            view.shapes.push(ShapeView::new(cell.centre(), STONE, figure));
        }
        if let Some(first) = pits.first().copied() {
            // The ground goes under all else.
            view.shapes.insert(0, ShapeView::new(first, PIT, Figure::Tiles { cells: pits, fallen: 0.0, fade: 0.0 }));
        }
    }

    pub(super) fn draw_the_drops(&self, world: &World, eyes: &Eyes, view: &mut View) {
        for drop in self.state.drops.values().filter(|drop| eyes.see(world, drop.at)) {
            let look = &self.program.drops[drop.kind].look;
            let colour = drop.team.map_or(look.colour, |side| world.colour_of(side));
            view.shapes.push(ShapeView::new(
                drop.at,
                colour,
                Figure::Thing { look: Graphic { colour, ..look.clone() } },
            ));
        }
    }
}
