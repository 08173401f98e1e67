//! A run's results: the verdict, the heat map, the plots and the matches worth watching.

use super::{Lab, Page, ask_for, charts, comparing};
use crate::editor::panels::context::PanelContext;
use crate::editor::panels::standing;
use crate::editor::services::lab_job::{Earlier, EarlierContent, Experiment, LabJob};
use crate::ui::{self, HeatMap, theme};
use arena_content::records::Arena;
use arena_content::{Ref, words};
use arena_player::render::{GroundLayers, GroundPainter, Viewport};
use arena_runtime::Setup;
use arena_runtime::lab::{About, HeatKind, Run, Summary, Verdict};
use egui::{RichText, Sense, Ui, vec2};

#[derive(Default)]
pub(super) struct Overview {
    pub kind: Option<HeatKind>,
    /// Whose heat is shown. With none, everyone's.
    team: Option<usize>,
    ground: GroundPainter,
    heat: HeatMap,
    /// The seed that is typed in, to watch.
    seed: String,
}

impl Overview {
    /// The arena's map, small, to be drawn on.
    pub fn map(
        &mut self,
        ui: &mut Ui,
        cx: &mut PanelContext,
        arena: Ref<Arena>,
        name: &str,
        tallest: f32,
    ) -> Option<(egui::Painter, Viewport)> {
        let (project, map) = (cx.project, cx.project.get(arena)?.map);
        let size = project.ground(map)?.grid().size();
        let zoom = (ui.available_width() / size.x).min(tallest / size.y);
        let (response, painter) = ui.allocate_painter(vec2(ui.available_width(), size.y * zoom), Sense::hover());
        response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Image, true, name));
        let viewport = Viewport { screen: response.rect, centre: size / 2.0, zoom };
        self.ground.paint(&painter, viewport, (project, map), cx.pictures, GroundLayers { art: false, walls: false });
        Some((painter, viewport))
    }

    pub fn heat(&mut self, ui: &mut Ui, cx: &mut PanelContext, arena: Ref<Arena>, run: &Run) {
        let kind = self.kind.unwrap_or(HeatKind::Deaths);
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 6.0;
            for other in HeatKind::ALL {
                self.kind = ui::toggle(ui, other.words().0, other == kind).clicked().then_some(other).or(self.kind);
            }
        });
        let teams = &run.about.teams[..run.tally.teams_with_heat().min(run.about.teams.len())];
        self.team = self.team.filter(|team| *team < teams.len());
        if !teams.is_empty() && kind != HeatKind::Stuck {
            let whose = teams.iter().enumerate().map(|(index, team)| (Some(index), team.name.as_str()));
            ui::column(ui, 180.0, |ui| {
                ui::choose(ui, "Whose heat", &mut self.team, [(None, "All teams")].into_iter().chain(whose))
            });
        }
        let tallest = (ui.ctx().content_rect().height() - 400.0).max(260.0);
        if arena_content::Plan::new(cx.project, arena).is_ok_and(|plan| plan.own_ground().is_some()) {
            let (response, painter) = ui.allocate_painter(vec2(ui.available_width(), tallest), Sense::hover());
            let side = (run.about.heat.columns * run.about.heat.bin) as f32;
            self.heat.paint(
                &painter,
                Viewport {
                    screen: response.rect,
                    centre: arena_content::Vec2::splat(side / 2.0),
                    zoom: response.rect.size().min_elem() / side,
                },
                run,
                (kind, self.team),
            );
        } else if let Some((painter, viewport)) = self.map(ui, cx, arena, kind.words().1, tallest) {
            self.heat.paint(&painter, viewport, run, (kind, self.team));
        }
        ui::note(ui, format!("{}. Lighter is more.", kind.words().1));
    }
}

impl Lab {
    pub(super) fn results(&mut self, ui: &mut Ui, cx: &mut PanelContext, arena: Ref<Arena>, stale: bool) {
        let live = self
            .work
            .as_mut()
            .filter(|work| work.arena == arena)
            .and_then(LabJob::so_far)
            .map(|(run, summary)| (run.clone(), summary.clone()));
        let kept = self.shown.clone();
        let Some((run, summary)) =
            live.as_ref().map(|(run, summary)| (run, summary)).or(kept.as_ref().map(|kept| (&kept.run, &kept.summary)))
        else {
            return ui::sheet(ui, "Is this arena fair?", |ui| {
                standing::current(ui, cx, arena);
                ui::note(
                    ui,
                    "Bots play it many times over, and the results show here as they come: who wins, where players die, and why. Press Run to start.",
                )
            });
        };
        self.verdict(ui, cx, (arena, run, summary), stale && live.is_none());
        if live.is_none() {
            self.offers(ui, cx, arena, &run.about.teams);
            self.causes(ui, cx, arena, run);
        }
        if let Some((name, other)) = self.findings.comparison.as_ref().filter(|_| live.is_none()) {
            ui::sheet(ui, "On the same seeds", |ui| {
                comparing::side_by_side(ui, &run.about.teams, [(name.as_str(), other.as_ref()), ("This run", summary)])
            });
        }
        if self.page == Page::Statistics {
            let tables = summary.tables();
            return ui::halves(ui, |columns| {
                for (index, table) in tables.iter().enumerate() {
                    ui::sheet(&mut columns[index % 2], table.title, |ui| charts::table(ui, table));
                }
            });
        }
        ui.horizontal_top(|ui| {
            let width = ui.available_width();
            ui::column(ui, width * 0.42, |ui| ui::sheet(ui, "", |ui| self.overview.heat(ui, cx, arena, run)));
            ui::column(ui, ui.available_width(), |ui| {
                plots(ui, run, summary);
                ui::sheet(ui, "Worth watching", |ui| self.worth_watching(ui, cx, run, summary));
            });
        });
    }

    fn verdict(
        &mut self,
        ui: &mut Ui,
        cx: &mut PanelContext,
        (arena, run, summary): (Ref<Arena>, &Run, &Summary),
        stale: bool,
    ) {
        let at_each_skill = super::skills::holds_at_each(cx, arena, run, summary);
        theme::card().inner_margin(16).show(ui, |ui| {
            ui.horizontal_top(|ui| {
                let can_mend =
                    summary.fairness == Verdict::Favoured && run.about.teams.len() > 1 && !stale && self.work.is_none();
                ui::column(ui, ui.available_width() - if can_mend { 290.0 } else { 8.0 }, |ui| {
                    ui.horizontal(|ui| {
                        ui::dot(ui, standing::colour(summary.fairness));
                        ui.add(egui::Label::new(RichText::new(&summary.verdict).font(theme::strong(17.0))).wrap());
                    });
                    let mode = cx.project.get(arena).and_then(|arena| cx.project.get(arena.mode));
                    // With nothing to walk to, the ground is a poor first guess where the mode has numbers of its own.
                    let can_tune = can_mend
                        && summary.objectives.is_empty()
                        && mode.is_some_and(|mode| !mode.questions.is_empty());
                    if can_tune && ui.link("Tune this mode’s own numbers to even its sides").clicked() {
                        self.page = Page::Tune;
                    }
                    let guess = summary.explanation.iter().filter(|_| self.causes.is_none() && !can_tune);
                    let seen = summary.deciders.iter().map(|decider| &decider.sentence);
                    guess.chain(seen).for_each(|sentence| _ = ui.add(egui::Label::new(sentence).wrap()));
                    ui::note(
                        ui,
                        format!(
                            "From {} between {} bots. People may find what bots do not.{}",
                            words::count(summary.matches as usize, "match", "matches"),
                            run.about.skill,
                            at_each_skill
                        ),
                    );
                    if stale {
                        let why = if run.about.rules_version == arena_runtime::RULES_VERSION {
                            "Stale: the arena has changed since this run."
                        } else {
                            "Stale: this run was played by another version of the rules."
                        };
                        ui::tinted_note(ui, why, theme::ui().amber);
                    }
                });
                ui::from_right(ui, |ui| {
                    if can_mend && ui.button("Find a fairer layout").clicked() {
                        ask_for(cx, Experiment::FairerLayout);
                    }
                    if can_mend && ui.button("Find the cause").clicked() {
                        ask_for(cx, Experiment::Causes(Box::new(run.clone())));
                    }
                });
            })
        });
        ui.add_space(4.0);
    }

    fn worth_watching(&mut self, ui: &mut Ui, cx: &mut PanelContext, run: &Run, summary: &Summary) {
        let mut seed = None;
        ui.add_enabled_ui(self.work.is_none(), |ui| {
            for notable in &summary.worth_watching {
                ui.horizontal(|ui| {
                    ui.label(&notable.what);
                    seed = ui::from_right(ui, |ui| ui.button("Watch"))
                        .accessible_name(format!("Watch: {}", notable.what))
                        .clicked()
                        .then_some(notable.seed)
                        .or(seed);
                });
            }
            ui.horizontal(|ui| {
                ui.label(format!("Any match, by its seed from 1 to {}", words::grouped(run.batch.matches)));
                ui::from_right(ui, |ui| {
                    let typed = self.overview.seed.trim().parse().ok();
                    let pressed = ui.add_enabled(typed.is_some(), egui::Button::new("Watch")).clicked();
                    seed = typed.filter(|_| pressed).or(seed);
                    ui::column(ui, 80.0, |ui| ui::live_text(ui, &mut self.overview.seed, "Seed to watch", "Seed"));
                });
            });
        });
        seed.into_iter().for_each(|seed| watch(cx, run, seed));
    }
}

/// Plays one of a run's matches again, on the arena as it was.
pub(super) fn watch(cx: &mut PanelContext, run: &Run, seed: u64) {
    let About { fingerprint, arena: name, .. } = &run.about;
    let stale = cx.selection.arena.is_none_or(|arena| cx.runs.is_stale(cx.project, arena, fingerprint));
    let earlier =
        stale.then(|| Earlier { content: EarlierContent::Snapshot(fingerprint.clone()), arena: name.clone() });
    ask_for(cx, Experiment::Replay(Setup::new(seed, run.batch.bots), earlier));
}

fn plots(ui: &mut Ui, run: &Run, summary: &Summary) {
    let (teams, counting) = (&run.about.teams, &run.about.counting);
    ui::halves(ui, |columns| {
        ui::sheet(
            &mut columns[0],
            match teams.len() {
                0 => "Wins by starting place",
                1 => "Clear rate",
                _ => "Wins",
            },
            |ui| {
                ui.set_min_height(130.0);
                charts::wins(ui, teams, summary)
            },
        );
        ui::sheet(&mut columns[1], "Match length", |ui| charts::lengths(ui, summary));
    });
    let has_gold = summary.over_time.iter().any(|moment| moment.gold.iter().any(|gold| *gold > 0.0));
    ui::halves(ui, |columns| {
        match &teams[..] {
            [_] => ui::sheet(&mut columns[0], "Where lost runs end", |ui| charts::lost_runs(ui, summary, counting)),
            _ => ui::sheet(
                &mut columns[0],
                &words::possessive(teams.first().map_or("The leader", |team| &team.name), "lead"),
                |ui| {
                    let ranges: Vec<_> = summary
                        .over_time
                        .iter()
                        .map(|moment| {
                            (
                                f64::from(moment.seconds) / 60.0,
                                [0.0, -1.0, 1.0].map(|side| moment.lead[0] + side * moment.lead[1]),
                            )
                        })
                        .collect();
                    charts::band(
                        ui,
                        "The mean lead, and how far it varies",
                        ["minutes", counting],
                        theme::ui().accent,
                        &ranges,
                        0.0,
                    )
                },
            ),
        }
        ui::sheet(&mut columns[1], if has_gold { "Gold earned" } else { "Score" }, |ui| {
            if has_gold {
                charts::over_time(ui, "gold", teams, summary, |moment| &moment.gold)
            } else {
                charts::over_time(ui, counting, teams, summary, |moment| &moment.counts)
            }
        });
    });
}
