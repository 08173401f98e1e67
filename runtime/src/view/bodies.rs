//! How a body looks.

use super::{BodyView, Form, Graphic};
use crate::sim::{Body, Player, World};
use arena_content::records::Hands;
use arena_content::records::Slot;
use arena_content::units::Colour;

pub(super) fn view(world: &World, body: &Body) -> BodyView {
    let (library, player) = (&world.arena.library, body.player.map(|player| world.player(player)));
    let species = body.species.map(|species| &library[species]);
    let granted: f32 = body.statuses.iter().map(|active| active.shield).sum();
    BodyView {
        id: body.id,
        name: player.map(|player| &player.name).or(species.map(|species| &species.name)).cloned().unwrap_or_default(),
        colour: world.colour_of(body.side),
        at: body.at,
        facing: body.facing,
        radius: body.stats.radius,
        health: body.health / body.stats.health,
        shield: (body.shield + granted) / (body.stats.shield + granted).max(f32::EPSILON),
        protected: world.is_protected(body) || body.wear.is_invulnerable,
        form: match player {
            Some(_) => Form::Fighter,
            None if body.is_fixed() => Form::Structure,
            None => Form::Monster,
        },
        side: body.side,
        height: body.height,
        level: player.filter(|_| world.arena.curve.is_some()).map(|player| player.level),
        hidden: body.is_hidden(world.tick()),
        look: species.map(|species| species.look.clone()).or_else(|| fighter_look(world, player?)),
        weapon: player
            .filter(|_| body.load.hands == Hands::Free)
            .and_then(|player| player.belongings.weapon(library))
            .map(|(item, ..)| library[item].look.clone()),
        mount: player
            .and_then(|player| player.belongings.worn(Slot::Mount))
            .filter(|_| body.is_riding(world.tick()))
            .map(|item| library[item].look.clone()),
        statuses: body.statuses.iter().map(|active| library[active.status].look.clone()).collect(),
        casting: body.cast.map(|cast| match cast.repeats {
            0 => 1.0 - cast.until.saturating_sub(world.tick()) as f32 / library[cast.action].cast_time.max(1) as f32,
            left => left as f32 / library[cast.action].channel.0 as f32,
        }),
    }
}

/// A bot's own look, or its class's, or the picture for all fighters.
fn fighter_look(world: &World, player: &Player) -> Option<Graphic> {
    let arena = &world.arena;
    let of_bot = arena.bot_profile(Some(player.side)).look.as_ref().filter(|_| player.person.is_none());
    let of_team =
        arena.team_kits.get(player.side.index()).and_then(|kit| Some(&arena.library[kit.as_ref()?.kit?].look));
    let of_class = player.wearing.map(|class| &arena.classes[class].look);
    let of_class = of_team.or(of_class.filter(|look| look.image.is_some() || arena.classes.len() > 1));
    let picture = || {
        Some(Graphic {
            image: Some(arena.project.get(arena.settings.fighter.image?)?.name.clone()),
            ..Graphic::symbol("person", Colour::WHITE)
        })
    };
    let of_role = world.body(player.body).wear.role.and_then(|role| arena.library[role].look.as_ref());
    of_role.or(of_bot).or(of_class).cloned().or_else(picture)
}
