//! Puts a [`Scene`] on screen, with its camera and its sound.

use super::Scene;
use crate::hud::{Hud, MENU_REACH};
use crate::input::{Devices, Preferences};
use crate::render::{Camera, GroundLayers, GroundPainter, Pictures, SpritePainter, ViewPainter, Viewport};
use crate::sound::Speaker;
use crate::ui::theme;
use arena_content::Vec2;
use arena_runtime::world::PlayerId;
use egui::{Painter, Response, Sense, Shape, Stroke, Ui};

/// The least zoom at which someone is followed, in points a cell.
const FOLLOWING_ZOOM: f32 = 32.0;
/// How far a hit on the player moves the picture, in cells, and for how many seconds.
const SHAKE: f32 = 0.09;
const SHAKE_LASTS: f32 = 0.2;

#[derive(Default)]
pub struct MatchRenderer {
    speaker: Speaker,
    camera: Camera,
    ground: GroundPainter,
}

impl MatchRenderer {
    /// Takes all the room that is left.
    pub fn screen(ui: &mut Ui) -> (Response, Painter) {
        // While a sheet or a spectator's buttons are to be reached, the match is no stop for the focus.
        let sense =
            if Devices::of(ui.ctx()).is_steering { Sense::CLICK | Sense::DRAG } else { Sense::click_and_drag() };
        let (canvas, painter) = ui.allocate_painter(ui.available_size(), sense);
        canvas.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Canvas, true, "The match"));
        (canvas, painter)
    }

    /// The camera of someone who plays.
    pub fn player_camera(&self, canvas: &Response, scene: &mut Scene) -> Option<Viewport> {
        let (zoom, screen) = (canvas.rect.height() / Preferences::of(&canvas.ctx).view_height, canvas.rect);
        let (controller, in_view) = (scene.controller.as_mut()?, Vec2::new(screen.width(), screen.height()) / zoom);
        let covered = canvas.ctx.animate_bool(canvas.id.with("menu"), controller.menu.is_some()) * MENU_REACH / zoom;
        Some(Viewport {
            screen,
            zoom,
            centre: controller.look(&scene.interpolator, scene.ground.grid().size(), in_view, covered),
        })
    }

    /// Reads the controls of someone who plays.
    pub fn read(&self, ui: &Ui, canvas: &Response, scene: &mut Scene) {
        if let Some(viewport) = self.player_camera(canvas, scene)
            && let Some(controller) = &mut scene.controller
        {
            controller.read(ui, canvas, viewport, &scene.interpolator);
        }
    }

    pub fn reset_camera(&mut self) {
        self.camera = Camera::default();
    }

    /// The camera of someone who watches. A click on a player follows them, and any other click or a drag lets go.
    pub fn watch(
        &mut self,
        ui: &Ui,
        canvas: &Response,
        scene: &mut Scene,
        following: &mut Option<PlayerId>,
    ) -> Viewport {
        if std::mem::take(&mut scene.fresh) {
            (self.camera, *following) = (Camera::default(), None);
        }
        let (viewport, interpolator) = (self.camera.steer(ui, canvas, &scene.ground, true), &scene.interpolator);
        if let Some(pointer) = canvas.interact_pointer_pos().filter(|_| canvas.clicked() || canvas.dragged()) {
            let body =
                interpolator.body_near(viewport.to_map(pointer), 14.0 / viewport.zoom).filter(|_| canvas.clicked());
            *following =
                interpolator.view.players.iter().find(|player| Some(player.body) == body).map(|player| player.id);
            self.camera.look_at(viewport.centre, viewport.zoom);
        }
        let followed = interpolator
            .view
            .players
            .iter()
            .find(|player| Some(player.id) == *following)
            .and_then(|player| interpolator.body(player.body));
        followed.inspect(|body| self.camera.look_at(body.at, viewport.zoom.max(FOLLOWING_ZOOM)));
        self.camera.viewport(canvas.rect, &scene.ground)
    }

    /// With no HUD, no names and no sound.
    pub fn paint_bare(&mut self, painter: &Painter, viewport: Viewport, scene: &mut Scene, pictures: &mut Pictures) {
        let Scene { project, interpolator, aftermath, skin, map, heard, .. } = scene;
        heard.clear();
        pictures.time = interpolator.seconds();
        if let Some(map) = *map {
            self.ground.paint(painter, viewport, (project, map), pictures, GroundLayers { art: true, walls: false });
        }
        ViewPainter { painter, viewport, interpolator, aftermath, skin, names: false, numbers: true, aim: None }
            .paint(&mut SpritePainter { project, pictures }, |_| {});
    }

    /// `route` is drawn from the viewer's own fighter. Sounds are dropped unless it is `audible`.
    pub fn paint(
        &mut self,
        ui: &Ui,
        (painter, viewport): (&Painter, Viewport),
        scene: &mut Scene,
        pictures: &mut Pictures,
        route: &[Vec2],
        audible: bool,
    ) {
        let Scene { project, interpolator, aftermath, feed, recap, controller, skin, wording, .. } = scene;
        let Scene { map, ground, decor, trails, fog, heard, .. } = scene;
        let preferences = Preferences::of(ui.ctx());
        for (sound, at) in heard.drain(..).filter(|_| audible) {
            self.speaker.play(
                project,
                &sound,
                at.map_or(0.0, |at| at.distance(viewport.centre)),
                preferences.volume / 100.0,
            );
        }
        pictures.time = interpolator.seconds();
        let jolt =
            if preferences.shake && controller.is_some() { interpolator.hit_flash(SHAKE_LASTS) * SHAKE } else { 0.0 };
        let viewport = Viewport { centre: viewport.centre + Vec2::from_angle(pictures.time * 70.0) * jolt, ..viewport };
        match *map {
            Some(map) => {
                GroundPainter::paint_beyond(painter, project, map);
                self.ground.paint(painter, viewport, (project, map), pictures, GroundLayers { art: true, walls: false })
            }
            None => _ = painter.rect_filled(viewport.screen, 0, theme::VOID),
        }
        trails.iter().for_each(|trails| trails.paint(painter, viewport, pictures));
        decor
            .iter()
            .for_each(|(at, ornament)| SpritePainter { project, pictures }.ornament(painter, viewport, *at, ornament));
        if let Some(eyes) = interpolator.view.eyes.as_ref().filter(|_| map.is_some()) {
            let eyes: Vec<(Vec2, f32)> =
                eyes.iter().filter_map(|(body, range)| Some((interpolator.body(*body)?.at, *range))).collect();
            fog.paint(painter, viewport, ground.grid(), &eyes);
        }
        if let Some(body) = interpolator.own_body() {
            let route: Vec<_> = [body.at].iter().chain(route).map(|point| viewport.to_screen(*point)).collect();
            painter.extend(Shape::dashed_line(
                &route,
                Stroke::new(2.0, theme::DARK.text.gamma_multiply(0.7)),
                6.0,
                5.0,
            ));
        }
        let sprites = &mut SpritePainter { project, pictures };
        let hud = Hud { screen: viewport.screen, skin, wording, interpolator, feed, recap };
        let roofs = |sprites: &mut SpritePainter| {
            map.iter().for_each(|map| {
                GroundPainter::paint_above(painter, viewport, (sprites.project, *map), sprites.pictures)
            })
        };
        let Preferences { names, numbers, .. } = preferences;
        let aim = controller.as_ref().map(|controller| controller.aim());
        ViewPainter { painter, viewport, interpolator, aftermath, skin, names, numbers, aim }.paint(sprites, roofs);
        if interpolator.view.own.is_some() && !interpolator.is_covered() {
            sprites.pointers(painter, viewport, &interpolator.view);
        }
        if let Some(controller) = controller {
            hud.placement_preview(painter, viewport, sprites, controller);
            hud.crosshair(painter, viewport, controller);
        }
        hud.show(ui, sprites, controller.as_mut());
        let is_hidden = controller.as_ref().is_some_and(|controller| hud.hides_the_minimap(controller));
        self.ground
            .texture()
            .filter(|_| interpolator.view.own.is_some() && map.is_some() && !is_hidden)
            .inspect(|terrain| hud.minimap(ui, *terrain, ground.grid().size(), viewport));
    }
}
