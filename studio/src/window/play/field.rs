//! The match on screen, as an author who watches or plays it sees it.

use super::{Play, Running, Turn};
use crate::look::{self, theme};
use crate::render::hud::Hud;
use crate::render::{Artist, Lens, Showing};
use crate::window::context::Context;
use egui::{Response, Role, Sense, Shape, Stroke, Ui, WidgetInfo};

/// The least zoom at which a bot is followed, in points a cell.
const FOLLOWING_ZOOM: f32 = 26.0;
/// Faster than this, sounds would only be noise.
const FASTEST_HEARD: u32 = 2;

impl Play {
    pub(super) fn field(&mut self, ui: &mut Ui, cx: &mut Context, running: &mut Running) -> Option<Turn> {
        let (canvas, painter) = ui.allocate_painter(ui.available_size(), Sense::click_and_drag());
        canvas.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "The match"));
        let lens = self.advance(ui, &canvas, running);
        let Running { game, stage, skin, pilot, fog, .. } = running;
        let (arena, grid) = (game.current().arena(), game.current().world().grid());
        if arena.on_its_map {
            self.ground.paint(
                &painter,
                lens,
                (&arena.project, arena.record.map),
                cx.pictures,
                Showing { art: true, walls: false },
            );
            stage.view.eyes.iter().for_each(|eyes| fog.paint(&painter, lens, grid, eyes));
        } else {
            painter.rect_filled(canvas.rect, 0, theme::VOID);
        }
        if let Some((body, plan)) = stage.own_body().zip(running.following.and_then(|player| game.bot_plan(player))) {
            let route: Vec<_> = std::iter::once(body.at).chain(plan.route).map(|point| lens.to_screen(point)).collect();
            painter.extend(Shape::dashed_line(&route, Stroke::new(2.0, theme::TEXT.gamma_multiply(0.7)), 6.0, 5.0));
        }
        let artist = &mut Artist { project: &arena.project, pictures: cx.pictures };
        stage.paint(artist, &painter, lens, skin, &self.preferences, pilot.as_ref().map(|pilot| pilot.aim()));
        let hud = Hud { screen: canvas.rect, skin, wording: &arena.wording, stage };
        pilot.iter().for_each(|pilot| hud.placement_preview(&painter, lens, artist, pilot));
        hud.show(ui, artist, pilot.as_mut());
        self.ground
            .texture()
            .filter(|_| stage.view.own.is_some() && arena.on_its_map)
            .inspect(|terrain| hud.minimap(ui, *terrain, grid.size(), lens));
        let playing = pilot.is_some();
        if let Some(result) = &running.result {
            return hud.victory_screen(ui, |ui| {
                ui.label(skin.small(format!(
                    "It was {} after {}.",
                    result.ended_by.phrase(),
                    arena_runtime::seconds(result.ticks).clock()
                )));
                ui.horizontal(|ui| {
                    let again = look::primary(ui, "Play another").clicked();
                    let restart = ui.button("Restart").on_hover_text("The same seed again").clicked();
                    self.seed = self.seed.wrapping_add(again.into());
                    let again = again || restart;
                    let watch = playing && ui.button("Watch the bots").clicked() || again && !playing;
                    if watch { Some(Turn::Watch) } else { again.then_some(Turn::Play) }
                })
                .inner
            });
        }
        let open = &mut pilot.as_mut().filter(|pilot| pilot.settings)?.settings;
        hud.sheet(ui, "Settings", 340.0, |ui| {
            ui.label(skin.heading("Paused", 20.0));
            self.preferences.show(ui);
            ui.separator();
            ui.spacing_mut().interact_size.y = theme::ROW;
            ui.horizontal(|ui| {
                *open = !look::primary(ui, "Resume").clicked();
                let (restart, leave) = (ui.button("Restart").clicked(), ui.button("Leave the match").clicked());
                if leave { Some(Turn::Watch) } else { restart.then_some(Turn::Play) }
            })
            .inner
        })
    }

    /// Takes the author's input, plays the ticks that are due, and gives the camera.
    fn advance(&mut self, ui: &Ui, canvas: &Response, running: &mut Running) -> Lens {
        let zoom = canvas.rect.height() / self.preferences.view_height;
        let over_shoulder = |running: &mut Running| {
            let size = running.game.current().world().grid().size();
            Some(Lens {
                screen: canvas.rect,
                centre: running.pilot.as_mut()?.look(
                    &running.stage,
                    size,
                    arena_content::Vec2::new(canvas.rect.width(), canvas.rect.height()) / zoom,
                ),
                zoom,
            })
        };
        if let Some(lens) = over_shoulder(running).filter(|_| running.result.is_none())
            && let Some(pilot) = &mut running.pilot
        {
            pilot.read(ui, canvas, lens, &running.stage);
        }
        let speed = match &running.pilot {
            Some(pilot) => u32::from(!pilot.settings),
            None if self.paused => 0,
            None => self.speed,
        };
        if speed > 0 && running.result.is_none() {
            running.play_for(ui.input(|input| input.stable_dt) * speed as f32);
            ui.ctx().request_repaint();
        }
        if std::mem::take(&mut running.scene_changed) {
            self.camera = Default::default();
        }
        let lens = over_shoulder(running).unwrap_or_else(|| self.watch(ui, canvas, running));
        for (sound, at) in running.heard.drain(..).filter(|_| speed <= FASTEST_HEARD) {
            self.speaker.play(
                &running.project,
                &sound,
                at.map_or(0.0, |at| at.distance(lens.centre)),
                self.preferences.volume / 100.0,
            );
        }
        lens
    }

    /// The camera of an author who watches. A click on a bot follows it, and any other click or a drag lets go.
    fn watch(&mut self, ui: &Ui, canvas: &Response, running: &mut Running) -> Lens {
        let ground = running.game.current().arena().ground.clone();
        let lens = self.camera.steer(ui, canvas, &ground, true);
        if let Some(pointer) = canvas.interact_pointer_pos().filter(|_| canvas.clicked() || canvas.dragged()) {
            let body = running.stage.body_near(lens.to_map(pointer), 14.0 / lens.zoom).filter(|_| canvas.clicked());
            running.follow(
                running.stage.view.players.iter().find(|player| Some(player.body) == body).map(|player| player.id),
            );
            self.camera.look_at(lens.centre, lens.zoom);
        }
        running.stage.own_body().inspect(|body| self.camera.look_at(body.at, lens.zoom.max(FOLLOWING_ZOOM)));
        self.camera.lens(canvas.rect, &ground)
    }
}
