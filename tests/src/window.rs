//! The real window, with no display, driven by the names that a screen reader would read.

use arena_content::records::Map;
use arena_content::{Catalog, Project, Store};
use arena_player::app::{Game, PlayerApp};
use arena_studio::editor::{Folders, Studio};
use egui::{Event, Key, Modifiers, PointerButton, Pos2, Role, vec2};
use egui_kittest::kittest::{NodeT, Queryable};
use egui_kittest::{Harness, Node};
use serde_json::Value;
use std::path::PathBuf;
use std::time::{Duration, Instant};
use tempfile::TempDir;

/// How long a test waits for something before it fails.
const PATIENCE: Duration = Duration::from_secs(60);

pub struct Window<A = Studio> {
    pub harness: Harness<'static, A>,
    pub folder: TempDir,
    /// Whether work is going on in the background.
    is_busy: fn(&A) -> bool,
}

#[derive(Debug)]
struct Dropped(PathBuf);

impl egui::DroppedFile for Dropped {
    fn path(&self) -> &std::path::Path {
        &self.0
    }

    fn bytes(&self) -> Result<Vec<u8>, String> {
        std::fs::read(&self.0).map_err(|error| error.to_string())
    }
}

impl Window {
    /// On the welcome screen, or on a project saved as `test.arena`. It is as small as the studio promises to fit.
    pub fn open(project: Option<&Project>) -> Window {
        let folder = tempfile::tempdir().unwrap();
        let store = project.map(|project| Store::create(&folder.path().join("test.arena"), project).unwrap());
        let folders = Folders { projects: folder.path().to_owned(), settings: folder.path().join("settings") };
        // It would only take the other tests' time. Its own test turns it on.
        if store.is_some() {
            std::fs::create_dir(&folders.settings).unwrap();
            std::fs::write(folders.settings.join("preferences.json"), r#"{ "quiet_run": false }"#).unwrap();
        }
        Window::start(folder, Studio::is_busy, |ctx| Studio::new(ctx, folders, store))
    }

    pub fn project(&self) -> &Project {
        self.harness.state().project().unwrap()
    }

    /// A record as `test.arena` has it on disk, with references as names.
    pub fn stored(&self, kind: &str, name: &str) -> Value {
        let project = self.on_disk("test.arena");
        project.document(project.find(kind, name).unwrap()).body
    }

    /// Where a cell is on a fitted canvas, for a map whose floor comes near all its edges.
    pub fn cell(&self, x: i32, y: i32) -> Pos2 {
        let (canvas, (_, map)) = (self.control("Map canvas").rect(), self.project().all::<Map>().next().unwrap());
        let size = vec2(map.width as f32, map.height as f32);
        canvas.center()
            + (vec2(x as f32 + 0.5, y as f32 + 0.5) - size / 2.0)
                * ((canvas.size() - vec2(24.0, 112.0)) / size).min_elem()
    }

    pub fn point_at(&mut self, x: i32, y: i32) -> &mut Self {
        self.harness.hover_at(self.cell(x, y));
        self.settle()
    }

    pub fn button(&mut self, (x, y): (i32, i32), pressed: bool) -> &mut Self {
        self.button_at(self.cell(x, y), pressed)
    }

    /// Clicks a control at a share of its width and its height.
    pub fn click_within(&mut self, name: &str, share: (f32, f32)) -> &mut Self {
        let pos = self.control(name).rect().lerp_inside(vec2(share.0, share.1));
        self.button_at(pos, true).button_at(pos, false)
    }

    pub fn button_at(&mut self, pos: Pos2, pressed: bool) -> &mut Self {
        self.harness.hover_at(pos);
        self.settle();
        self.harness.event(Event::PointerButton {
            pos,
            button: PointerButton::Primary,
            pressed,
            modifiers: Modifiers::NONE,
        });
        self.settle()
    }

    pub fn click_cell(&mut self, x: i32, y: i32) -> &mut Self {
        self.button((x, y), true).button((x, y), false)
    }

    pub fn drag(&mut self, from: (i32, i32), to: (i32, i32)) -> &mut Self {
        self.button(from, true).button(to, false)
    }
}

impl Window<PlayerApp> {
    /// The player's window, as `arena-player` opens it.
    pub fn player(game: Game) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let settings = folder.path().to_owned();
        Window::start(folder, |_| false, |ctx| PlayerApp::new(ctx, &settings, game))
    }
}

impl<A: eframe::App + 'static> Window<A> {
    fn start(folder: TempDir, is_busy: fn(&A) -> bool, app: impl FnOnce(&egui::Context) -> A) -> Self {
        let builder = Harness::builder().with_size(vec2(1280.0, 720.0)).with_step_dt(0.05);
        let mut window = Window { harness: builder.build_eframe(|creation| app(&creation.egui_ctx)), folder, is_busy };
        window.settle();
        window
    }

    /// The room that a 1920 × 1080 screen has at 200 %, which is the least that the window takes.
    pub fn shrink(&mut self) -> &mut Self {
        self.harness.set_size(vec2(960.0, 540.0));
        self.settle()
    }

    /// The texts on screen that end in an ellipsis for lack of room.
    pub fn cut_short(&self) -> Vec<String> {
        let texts = self.harness.output().shapes.iter().filter_map(|clipped| match &clipped.shape {
            egui::Shape::Text(text) => Some(&text.galley),
            _ => None,
        });
        texts.filter(|galley| galley.elided).map(|galley| galley.text().to_owned()).collect()
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// A project file as another program would find it now.
    pub fn on_disk(&self, name: &str) -> Project {
        arena_content::load(&self.path(name), Catalog::standard()).unwrap()
    }

    /// Draws a few frames, and waits for any work in the background.
    pub fn settle(&mut self) -> &mut Self {
        self.harness.run_steps(2);
        loop {
            while (self.is_busy)(self.harness.state()) {
                std::thread::sleep(Duration::from_millis(2));
                self.harness.step();
            }
            self.harness.run_steps(2);
            if !(self.is_busy)(self.harness.state()) {
                return self;
            }
        }
    }

    /// The last control with this name. Popups and dialogs come last.
    pub fn control<'a>(&'a self, name: &'a str) -> Node<'a> {
        let is_control =
            |node: &Node| ![Role::Label, Role::Pane, Role::Window, Role::Menu].contains(&node.accesskit_node().role());
        let found = self.harness.query_all_by_label(name).rfind(is_control);
        found.unwrap_or_else(|| panic!("no control is called {name:?}; the window says {:#?}", self.texts()))
    }

    pub fn click(&mut self, name: &str) -> &mut Self {
        self.control(name).scroll_to_me();
        self.settle().control(name).click();
        self.settle()
    }

    /// Replaces a field's text and presses Enter.
    pub fn enter(&mut self, name: &str, text: &str) -> &mut Self {
        self.type_in(name, text).key(Key::Enter)
    }

    pub fn type_in(&mut self, name: &str, text: &str) -> &mut Self {
        self.control(name).focus();
        self.settle().chord(Modifiers::COMMAND, Key::A).control(name).type_text(text);
        self.settle()
    }

    /// Opens a picker and takes one of its choices.
    pub fn pick(&mut self, name: &str, choice: &str) -> &mut Self {
        self.click(name);
        if self.harness.query_by_label("Search the list").is_some() {
            self.type_in("Search the list", choice);
        }
        self.click(choice)
    }

    pub fn key(&mut self, key: Key) -> &mut Self {
        self.chord(Modifiers::NONE, key)
    }

    pub fn chord(&mut self, modifiers: Modifiers, key: Key) -> &mut Self {
        self.harness.key_press_modifiers(modifiers, key);
        self.settle()
    }

    /// Runs a command from the search.
    pub fn command(&mut self, name: &str) -> &mut Self {
        self.chord(Modifiers::COMMAND, Key::K).enter("Search for", name)
    }

    pub fn drop_file(&mut self, file: PathBuf) -> &mut Self {
        self.harness.input_mut().dropped_files.push(std::sync::Arc::new(Dropped(file)));
        self.settle()
    }

    pub fn undo(&mut self) -> &mut Self {
        self.chord(Modifiers::COMMAND, Key::Z)
    }

    /// Every name and text on screen.
    pub fn texts(&self) -> Vec<String> {
        let nodes = self.harness.root().children_recursive().map(|node| node.accesskit_node());
        nodes
            .filter(|node| node.role() != Role::TextRun)
            .flat_map(|node| [node.label(), node.value()])
            .flatten()
            .collect()
    }

    pub fn says(&self, words: &str) -> bool {
        self.texts().iter().any(|text| text.contains(words))
    }

    #[track_caller]
    pub fn expect(&mut self, words: &str) -> &mut Self {
        assert!(self.says(words), "the window does not say {words:?}; it says {:#?}", self.texts());
        self
    }

    #[track_caller]
    pub fn expect_no(&mut self, words: &str) -> &mut Self {
        assert!(!self.says(words), "the window says {words:?}, among {:#?}", self.texts());
        self
    }

    /// Draws frames until the window says something.
    #[track_caller]
    pub fn wait_for(&mut self, words: &str) -> &mut Self {
        let deadline = Instant::now() + PATIENCE;
        while !self.says(words) && Instant::now() < deadline {
            self.harness.step();
        }
        self.expect(words)
    }

    /// Draws frames until something outside the window is so, such as that a file is written.
    #[track_caller]
    pub fn wait_until(&mut self, holds: impl Fn() -> bool) -> &mut Self {
        let deadline = Instant::now() + PATIENCE;
        while !holds() {
            assert!(Instant::now() < deadline, "it never happened; the window says {:#?}", self.texts());
            self.settle();
        }
        self
    }
}
