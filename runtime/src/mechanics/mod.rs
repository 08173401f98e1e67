//! What mechanics do in a match. Each is the other half of a [`MechanicSpec`] of the same name.

mod flags;

use crate::world::{Outcome, PlayerId, World};
use crate::{Compiler, Event, Goal, StateHasher, View};
use arena_content::mechanics::MechanicSpec;
use arena_content::{Catalog, Error, Result};
use std::sync::Arc;

/// One mechanic's state in one match. Its hooks run while the match is live, in order of the mechanics' names.
pub trait Mechanic: Send + Sync {
    /// A copy for a match to change. The one compiled with the arena is never played.
    fn for_new_match(&self) -> Box<dyn Mechanic>;

    /// The warm-up has just ended.
    fn start(&mut self, _world: &mut World) {}

    fn on_event(&mut self, _world: &mut World, _event: &Event) {}

    /// After movement and combat, and before the ways to win are checked.
    fn tick(&mut self, _world: &mut World) {}

    fn end(&mut self, _world: &mut World, _outcome: Outcome) {}

    /// What it would have a bot do. It must use only what that player could know.
    fn goal(&self, _world: &World, _bot: PlayerId) -> Option<Goal> {
        None
    }

    /// Adds its shapes and badges. `view.own` says whose HUD it is, if anyone's.
    fn draw(&self, _world: &World, _view: &mut View) {}

    /// Writes everything that could change how the match goes on.
    fn hash_state(&self, hasher: &mut StateHasher);
}

/// Makes a mechanic's starting state from an arena's settings and live markers.
pub type Compile = fn(&mut Compiler) -> Box<dyn Mechanic>;

/// The mechanics that matches can use.
#[derive(Clone)]
pub struct Mechanics {
    by_name: Vec<(&'static str, Compile)>,
    own_specs: Vec<Arc<dyn MechanicSpec>>,
    catalog: Arc<Catalog>,
}

impl Mechanics {
    pub fn standard() -> Mechanics {
        let by_name: Vec<(_, Compile)> = vec![(arena_content::mechanics::flags::NAME, flags::Flags::compile)];
        Mechanics { by_name, own_specs: Vec::new(), catalog: Catalog::standard() }
    }

    /// Adds a game's own mechanic.
    pub fn with(mut self, spec: impl MechanicSpec + 'static, compile: Compile) -> Mechanics {
        self.by_name.push((spec.name(), compile));
        self.own_specs.push(Arc::new(spec));
        self.catalog = Catalog::with_mechanics(self.own_specs.clone());
        self
    }

    /// The catalog to load content with, so that it knows these mechanics.
    pub fn catalog(&self) -> Arc<Catalog> {
        self.catalog.clone()
    }

    pub(crate) fn compile(&self, compiler: &mut Compiler) -> Result<Vec<Box<dyn Mechanic>>> {
        let plan = compiler.plan;
        let compile = |name: &String| match self.by_name.iter().find(|(known, _)| known == name) {
            Some((_, compile)) => Ok(compile(compiler)),
            None => Err(Error::Request(format!("this program cannot play the mechanic \"{name}\""))),
        };
        plan.settings.mechanics.keys().map(compile).collect()
    }
}
