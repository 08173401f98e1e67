//! Shows a map as it would be imported, with its walls over its art, and lets the author change how it is read.

mod markers;
mod walls;

use super::{Answer, DialogBody, buttons};
use crate::editor::actions::{AppAction, ImportDraft, ImportHome};
use crate::editor::panels::hatching;
use crate::editor::panels::path_field::PathField;
use crate::editor::panels::pins::Pin;
use crate::editor::services::folders::PROJECT_EXTENSION;
use crate::editor::services::pending::Query;
use crate::ui::{self, Choice, Scrolling, theme};
use arena_content::grid::Cell;
use arena_content::import::{FINEST, Import, Options, WallRule};
use arena_content::units::{Metres, format_number, parse_number};
use arena_content::{Error, Project, Result, Vec2, files, words};
use arena_player::render::{Camera, GroundLayers, GroundPainter, Pictures};
use egui::{Id, ScrollArea, Sense, StrokeKind, Ui, vec2};
use std::collections::HashSet;
use tap::Tap;

const LABELS: f32 = 86.0;
const REPORT_HEIGHT: f32 = 110.0;

/// The import, and the project as it would leave it.
type Tried = Result<(Import, Project)>;

pub(super) struct Preview {
    draft: ImportDraft,
    options: Options,
    /// Whether the map is to follow its file.
    linked: bool,
    /// Where to save the project, if the map is to have a new one.
    new_project: Option<PathField>,
    tried: Query<Options, Tried>,
    teacher: walls::Teacher,
    /// The kinds of object that have been offered as markers.
    offered: HashSet<String>,
    /// Of the map that the camera was set for.
    size: Vec2,
    complaint: Option<String>,
    camera: Camera,
    ground: GroundPainter,
    pictures: Pictures,
}

impl Preview {
    pub fn new(draft: ImportDraft) -> Preview {
        let (tried, complaint, camera, ground, pictures) = Default::default();
        Preview {
            options: Options::default().tap_mut(|options| options.level = draft.survey.levels.first().cloned()),
            linked: false,
            new_project: match &draft.home {
                ImportHome::New(suggested) => Some(PathField::to_save(&[PROJECT_EXTENSION], suggested)),
                ImportHome::Open(_) => None,
            },
            draft,
            tried,
            teacher: walls::Teacher::default(),
            offered: HashSet::new(),
            size: Vec2::ZERO,
            complaint,
            camera,
            ground,
            pictures,
        }
    }

    fn picture(&mut self, ui: &mut Ui, tried: Option<&Tried>, height: f32) {
        // The dialog is centred, so it would jump under the pointer as the words below change.
        ui.set_min_height(height + REPORT_HEIGHT);
        let (canvas, painter) = ui.allocate_painter(vec2(ui.available_width(), height), Sense::click_and_drag());
        canvas.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Image, true, "The map as it would be imported"));
        painter.rect_filled(canvas.rect, theme::RADIUS, theme::ui().canvas);
        let (import, project) = match tried {
            None => return ui::note(ui, "Reading…"),
            Some(Err(error)) => return ui::tinted_note(ui, ui::sentence(error), theme::ui().red),
            Some(Ok(tried)) => tried,
        };
        let (Some(ground), report) = (project.ground(import.map), &import.report) else { return };
        if std::mem::replace(&mut self.size, ground.grid().size()) != self.size {
            self.camera = Camera::whole(self.size);
        }
        let viewport = self.camera.steer(ui, &canvas, ground, true);
        self.ground.paint(
            &painter,
            viewport,
            (project, import.map),
            &mut self.pictures,
            GroundLayers { art: true, walls: true },
        );
        hatching::low_terrain(&painter, viewport, project, import.map);
        Pin::paint_all(&Pin::all(project, import.map, None), &painter, viewport, |_| false);
        let pointed = canvas.hover_pos().or(canvas.interact_pointer_pos()).map(|at| viewport.to_map(at));
        if let Some(at) = pointed.filter(|at| report.rule.is_some() && ground.grid().contains(Cell::at(*at))) {
            painter.rect_stroke(viewport.cell_rect(Cell::at(at)), 0.0, (1.5, theme::DARK.accent), StrokeKind::Outside);
            if canvas.clicked() {
                self.teacher.click(at, ground.grid().terrain(Cell::at(at)), &mut self.options);
            }
        }
        ui.add(egui::Label::new(report.to_string()).wrap());
        report.warnings.iter().take(3).for_each(|warning| ui::tinted_note(ui, warning, theme::ui().amber));
        if let Some(finer) = report.finer.filter(|_| ui.button("Use a finer grid").clicked()) {
            self.options.finer = Some(finer);
        }
    }

    /// Takes in what the file holds. Each kind of object is offered as a marker once, so that it can be turned down.
    fn follow(&mut self, import: &Import) {
        self.draft.survey.clone_from(&import.survey);
        let new = import.report.offered_markers.iter().filter(|offer| self.offered.insert(offer.objects.clone()));
        self.options.markers.extend(new.cloned());
    }

    /// A field whose text `read` turns into a choice, or into the reason that it cannot.
    fn typed(
        &mut self,
        ui: &mut Ui,
        name: &str,
        shown: &str,
        read: impl FnOnce(&str, &mut Options) -> Result<(), String>,
    ) {
        if let Some(text) =
            ui::labelled(ui, name, LABELS, |ui| ui::text_field(ui, Id::unique(("import", name)), shown, name))
        {
            self.complaint = read(text.trim(), &mut self.options).err().map(|why| format!("{name}: {why}."));
        }
    }

    fn choices(&mut self, ui: &mut Ui, import: Option<&Import>) {
        let (survey, options) = (self.draft.survey.clone(), self.options.clone());
        if survey.levels.len() > 1 {
            ui::labelled(ui, "Level", LABELS, |ui| {
                ui::choose(
                    ui,
                    "Level",
                    &mut self.options.level,
                    survey.levels.iter().map(|level| (Some(level.clone()), level)),
                )
            });
        }
        if self.options.level != options.level {
            // Those were about another level's cells and objects.
            (self.options.lessons, self.options.markers, self.offered) = Default::default();
        }
        if !survey.rules.is_empty() {
            ui::section(
                ui,
                if import.is_some_and(|import| !import.report.sure) { "Which are the walls?" } else { "Walls" },
            );
            import.into_iter().for_each(|import| self.teacher.guesses(ui, import, &mut self.options));
            self.teacher.lessons(ui, &survey.likenesses, &mut self.options);
            let choice = |rule: &Option<WallRule>| {
                Choice::plain(
                    rule.as_ref()
                        .map_or("Detect automatically".to_owned(), |rule| words::capitalised(&rule.to_string())),
                )
            };
            let rules = || {
                [None]
                    .into_iter()
                    .chain(survey.rules.iter().cloned().chain([WallRule::None]).map(Some))
                    .map(|rule| (rule.clone(), choice(&rule)))
                    .collect()
            };
            if let Some(rule) =
                ui::labelled(ui, "Walls", LABELS, |ui| ui::picker(ui, "Walls", &choice(&options.walls), rules))
            {
                self.options.walls = rule;
            }
            self.typed(
                ui,
                "Wall rule",
                &options.walls.as_ref().map(WallRule::text).unwrap_or_default(),
                |text, options| (!text.is_empty()).then(|| text.parse()).transpose().map(|rule| options.walls = rule),
            );
        }
        ui::section(ui, "Grid");
        if survey.can_be_finer {
            let name =
                |finer: u32| if finer == 1 { "One cell".to_owned() } else { format!("{finer} × {finer} cells") };
            let grids = (1..=FINEST).map(|finer| (Some(finer).filter(|finer| *finer > 1), name(finer)));
            ui::labelled(ui, "A tile is", LABELS, |ui| ui::choose(ui, "A tile is", &mut self.options.finer, grids));
        }
        if survey.is_a_mask {
            self.typed(ui, "Pixels per cell", &options.pixels.unwrap_or(1).to_string(), |text, options| {
                text.parse().map(|pixels| options.pixels = Some(pixels)).map_err(|_| "write a whole number".to_owned())
            });
        }
        self.typed(
            ui,
            "Cell size",
            &format!("{} m", format_number(options.cell_size.map_or(1.0, |size| size.0))),
            |text, options| {
                parse_number(text.trim_end_matches('m'))
                    .map(|size| options.cell_size = Some(Metres(size)))
                    .ok_or_else(|| "write a length in metres".to_owned())
            },
        );
        self.complaint.iter().for_each(|complaint| ui::tinted_note(ui, complaint, theme::ui().red));
        ui.checkbox(&mut self.linked, "Reload when the file changes").on_hover_text(
            "Saving it in its own editor then updates the art and the walls here, and keeps your markers. What you teach is kept with the link, for the next map with the same tileset too.",
        );
        if !self.linked && !options.lessons.is_empty() {
            ui::note(ui, "Tick it to keep your clicks for the file’s next save, and for other maps with its tileset.");
        }
        if !survey.objects.is_empty() {
            ui::section(ui, "Objects that become markers");
        }
        for (label, count) in survey.objects.iter().take(100) {
            ui.push_id(label, |ui| markers::row(ui, &self.draft.project, &mut self.options.markers, label, *count));
        }
    }

    fn action(&self) -> Result<AppAction> {
        if let Some(complaint) = &self.complaint {
            return Err(Error::denied(complaint.clone()));
        }
        let new_project = self.new_project.as_ref().map(PathField::chosen).transpose()?;
        let (ImportHome::Open(home) | ImportHome::New(home)) = &self.draft.home;
        let mut options = Box::new(self.options.clone());
        options.link_from = self.linked.then(|| files::folder_of(new_project.as_ref().unwrap_or(home)).to_owned());
        Ok(AppAction::Import { path: self.draft.path.clone(), options, new_project })
    }
}

impl DialogBody for Preview {
    fn width(&self) -> f32 {
        900.0
    }

    fn show(&mut self, ui: &mut Ui, _: Option<&Project>, actions: &mut Vec<AppAction>) -> Option<Answer> {
        ui::title(ui, format!("Import {}", ui::file_name(&self.draft.path)));
        let height = (ui.ctx().content_rect().height() - 300.0).min(520.0);
        let mut query = std::mem::take(&mut self.tried);
        let tried = query.ask(self.options.clone(), |options, reply| {
            let (project, path) = (self.draft.project.clone(), self.draft.path.clone());
            actions.push(AppAction::TryImport { project, path, options: Box::new(options.clone()), reply });
        });
        let import = tried.and_then(|tried| tried.as_ref().ok()).map(|(import, _)| import);
        import.into_iter().for_each(|import| self.follow(import));
        ui.horizontal_top(|ui| {
            ui.with_layout(egui::Layout::right_to_left(egui::Align::Min), |ui| {
                ui::column(ui, 350.0, |ui| {
                    ScrollArea::vertical()
                        .max_height(height)
                        .min_scrolled_height(height)
                        .page(ui, |ui| self.choices(ui, import))
                });
                ui::column(ui, ui.available_width() - 8.0, |ui| self.picture(ui, tried, height));
            })
        });
        self.tried = query;
        if let Some(file) = &mut self.new_project {
            ui::labelled(ui, "Save the new project as", 160.0, |ui| file.show(ui, "Project file", actions));
        }
        buttons(ui, "Import", false, || self.action().map_or_else(Answer::Refused, Answer::Do))
    }
}
