//! Buy spots and paid barriers.

use super::goods::Good;
use crate::compile::ItemUse;
use crate::sim::{Effort, PlayerId, World};
use crate::view::{Figure, ShapeView};
use crate::{Compiler, Event, Goal, ItemId, Mechanic, StateHasher, Subject, Ticks, View, ticks};
use arena_content::Vec2;
use arena_content::grid::{Cell, Field, Terrain};
use arena_content::mechanics::buy_spots::{BUY, BuySpotSettings, DOOR, Door, NAME, OPEN, OPENED, SPOT, Spot, TOO_DEAR};
use arena_content::units::Colour;
use serde::Serialize;
use std::sync::Arc;

const COLOUR: Colour = Colour::hex(0xf5c451);
/// A bot with a weapon goes shopping only while no enemy is within this many cells.
const QUIET: f32 = 12.0;

enum Offering {
    Item {
        item: ItemId,
        count: u32,
    },
    /// A barrier's floor cells.
    Barrier(Vec<Cell>),
}

struct Seller {
    marker: usize,
    at: Vec2,
    price: u32,
    offering: Offering,
}

#[derive(Clone, Serialize)]
pub(super) struct BuySpots {
    time: Ticks,
    #[serde(skip)]
    spots: Arc<[Seller]>,
    /// By spot. An opened barrier has none.
    efforts: Vec<Option<Effort>>,
    /// From the spawns, with the barriers as they are.
    #[serde(skip)]
    walks: Option<Arc<Field>>,
}

impl Seller {
    /// The nearest point of it.
    fn nearest(&self, to: Vec2) -> Vec2 {
        let Offering::Barrier(cells) = &self.offering else { return self.at };
        // Just outside a cell's face, so that it is in sight.
        cells
            .iter()
            .map(|cell| to.clamp(cell.centre() - 0.55, cell.centre() + 0.55))
            .min_by_key(|point| point.distance_squared(to).to_bits())
            .unwrap_or(self.at)
    }

    fn is_at_hand(&self, world: &World, player: PlayerId) -> bool {
        world.is_on(self.marker) && world.within_reach(player, self.nearest(world.body_of(player).at))
    }

    fn can_be_bought(&self, world: &World, player: PlayerId) -> bool {
        match self.offering {
            Offering::Item { item, count } => Good::Item(item).can_buy(world, player, (self.price, self.price), count),
            Offering::Barrier(_) => world.player(player).gold >= self.price,
        }
    }

    fn name<'a>(&self, world: &'a World) -> &'a str {
        match self.offering {
            Offering::Item { item, .. } => &world.arena.library[item].record.name,
            Offering::Barrier(_) => &world.arena.markers[self.marker].name,
        }
    }

    /// How much a bot wants it, from 1, if at all. A weapon comes first, and a barrier only once nothing in reach is better.
    fn appeal(&self, world: &World, bot: PlayerId) -> Option<u64> {
        let (belongings, library) = (&world.player(bot).belongings, &world.arena.library);
        let Offering::Item { item, .. } = self.offering else { return Some(1) };
        match library[item].usage {
            ItemUse::Piece { .. } | ItemUse::Consumable(_) => (belongings.in_bag(item) == 0
                && belongings.weapon(library).is_some()
                && world.player(bot).gold >= self.price.saturating_mul(4))
            .then_some(2),
            ItemUse::Weapon { .. } if belongings.would_equip(library, item) => Some(u64::from(self.price) + (1 << 32)),
            _ => belongings.would_equip(library, item).then_some(u64::from(self.price) + 3),
        }
    }
}

impl BuySpots {
    pub(super) fn compile(compiler: &mut Compiler) -> Box<dyn Mechanic> {
        let plan = compiler.plan;
        let spot = |(marker, placed): (usize, &arena_content::Placed)| {
            let (price, offering) = match placed.kind.name {
                SPOT => {
                    let Spot { item, price, count, .. } = placed.marker.settings();
                    (price, Offering::Item { item: compiler.item(item?)?, count })
                }
                DOOR => (
                    placed.marker.settings::<Door>().price,
                    Offering::Barrier(
                        Door::cells(placed.marker)
                            .into_iter()
                            .filter(|cell| plan.ground.grid().is_floor(*cell))
                            .collect(),
                    ),
                ),
                _ => return None,
            };
            Some(Seller { marker, at: placed.marker.at.vec2(), price, offering })
        };
        let spots: Arc<[Seller]> = plan.markers.iter().enumerate().filter_map(spot).collect();
        Box::new(BuySpots {
            time: ticks(plan.settings.mechanic::<BuySpotSettings>(NAME).time),
            efforts: vec![Some(Effort::default()); spots.len()],
            spots,
            walks: None,
        })
    }

    fn open(&self) -> impl Iterator<Item = (&Seller, Effort)> {
        self.spots.iter().zip(&self.efforts).filter_map(|(spot, effort)| Some((spot, (*effort)?)))
    }

    fn survey(&mut self, world: &World) {
        self.walks = Some(Arc::new(world.walks_through_pieces(world.layout().spawns.iter().map(|spawn| spawn.at))));
    }

    /// Where to stand to use a spot, if that can be walked to.
    fn counter(&self, spot: &Seller) -> Option<Vec2> {
        let walks = self.walks.as_ref()?;
        let beside = match &spot.offering {
            Offering::Barrier(cells) => {
                cells
                    .iter()
                    .flat_map(|cell| Cell::STEPS[..4].iter().map(|step| *cell + *step))
                    .filter_map(|cell| Some((walks.distance(cell)?.to_bits(), cell)))
                    .min()?
                    .1
            }
            Offering::Item { .. } => Cell::at(spot.at),
        };
        walks.distance(beside).map(|_| spot.nearest(beside.centre()))
    }
}

impl Mechanic for BuySpots {
    fn prepare(&mut self, world: &mut World) {
        for spot in self.spots.iter() {
            if let Offering::Barrier(cells) = &spot.offering {
                cells.iter().for_each(|cell| world.set_terrain(*cell, Terrain::Wall));
            }
        }
        self.survey(world);
    }

    fn tick(&mut self, world: &mut World) {
        for (index, spot) in self.spots.clone().iter().enumerate() {
            let able = |player| spot.is_at_hand(world, player) && spot.can_be_bought(world, player);
            let Some(buyer) = self.efforts[index].as_mut().and_then(|effort| effort.advance(world, self.time, able))
            else {
                continue;
            };
            match &spot.offering {
                Offering::Item { item, count } => Good::Item(*item).buy(world, buyer, spot.price, *count),
                Offering::Barrier(cells) => {
                    world.charge(buyer, spot.price);
                    cells.iter().for_each(|cell| world.set_terrain(*cell, Terrain::Floor));
                    self.efforts[index] = None;
                    self.survey(world);
                    world.announce(Event {
                        at: Some(spot.at),
                        ..Event::by(OPENED, buyer).about(Subject::Marker(spot.marker))
                    });
                }
            }
        }
    }

    fn goal(&self, world: &World, bot: PlayerId) -> Option<Goal> {
        let (me, mut beset) = (world.body_of(bot), false);
        let armed = world.player(bot).belongings.weapon(&world.arena.library).is_some();
        world.bodies.spatial_index().others_within(me.side, me.at, QUIET, |_| beset = armed);
        let affordable =
            self.open().filter(|(spot, _)| !beset && world.is_on(spot.marker) && spot.can_be_bought(world, bot));
        let (_, at) = affordable
            .filter_map(|(spot, _)| Some((spot.appeal(world, bot)?, self.counter(spot)?)))
            .max_by_key(|(appeal, _)| *appeal)?;
        let goal = Goal::reach("Buying", at).interacting().at_priority(Goal::DUTY);
        Some(if armed { goal } else { goal.pressing() })
    }

    fn draw(&self, world: &World, view: &mut View) {
        let wording = &world.arena.wording;
        for (spot, effort) in self.open() {
            let label_at = match &spot.offering {
                Offering::Barrier(cells) => {
                    view.shapes.extend(cells.iter().map(|cell| ShapeView::new(cell.centre(), COLOUR, Figure::Block)));
                    spot.at
                }
                Offering::Item { .. } if !world.is_on(spot.marker) => continue,
                Offering::Item { item, .. } => {
                    view.shapes.extend(
                        [
                            Figure::Ring { radius: 0.7 },
                            Figure::Floating { look: world.arena.library[*item].look.clone(), height: 0.0 },
                            Figure::Pin { name: "storefront".to_owned() },
                        ]
                        .map(|figure| ShapeView::new(spot.at, COLOUR, figure)),
                    );
                    spot.at + Vec2::Y * 1.1
                }
            };
            view.shapes.push(ShapeView::new(label_at, COLOUR, Figure::Label { text: spot.price.to_string() }));
            let Some(own) = view.own.as_mut().filter(|own| spot.is_at_hand(world, own.player)) else { continue };
            let say = |cue| wording.say(cue, &[("name", &spot.name(world)), ("count", &spot.price)]);
            if spot.can_be_bought(world, own.player) {
                effort.show(
                    world,
                    self.time,
                    own,
                    say(if matches!(spot.offering, Offering::Barrier(_)) { OPEN } else { BUY }),
                );
            } else if world.player(own.player).gold < spot.price {
                own.progress = Some((say(TOO_DEAR), world.player(own.player).gold as f32 / spot.price as f32));
            }
        }
    }

    fn hash_state(&self, hasher: &mut StateHasher) {
        hasher.state(self);
    }
}
