//! What explains a match to someone new to it: the controls, where a hit came from, and what killed them.

use super::Hud;
use crate::input::keys::{self, Control};
use crate::input::preferences::Lesson;
use crate::input::{Device, Prompts};
use arena_runtime::view::OwnView;
use egui::{Align2, Shape, Stroke, Ui, Vec2, vec2};

const RECAP_LINES: usize = 4;
/// How long the sign of a hit shows, in seconds.
const SIGN_LASTS: f32 = 0.9;

impl Hud<'_> {
    /// Each control shows until it has been used.
    pub(super) fn controls(&self, ui: &Ui, own: &OwnView) {
        let (prompts, skin) = (Prompts::of(ui.ctx()), self.skin);
        let named =
            |controls: &[Control]| controls.iter().map(|control| prompts.name(*control)).collect::<Vec<_>>().join(" ");
        let (label, attack) = (|cue: &str| self.wording.label(cue), named(&[keys::ATTACK]));
        let (walk, aim, to_attack) = match prompts.device {
            Device::Keyboard if attack == "LMB" => (named(&keys::WALKING), label("hint-mouse"), "hint-attack"),
            Device::Keyboard => {
                (named(&keys::WALKING), format!("{}, {attack}", label("hint-mouse")), "hint-aim-and-attack")
            }
            Device::Gamepad => {
                (label("hint-left-stick"), format!("{}, {attack}", label("hint-right-stick")), "hint-aim-and-attack")
            }
            // The sticks have their own words.
            Device::Touch => return,
        };
        let mut lessons = vec![
            (Lesson::Walk, walk, "hint-walk"),
            (Lesson::Attack, aim, to_attack),
            (
                Lesson::Ability,
                named(&keys::ABILITIES[..own.abilities.len().min(keys::ABILITIES.len())]),
                "hint-ability",
            ),
            (Lesson::Sprint, named(&[keys::SPRINT]), "keys-sprint"),
            (Lesson::Scoreboard, named(&[keys::SCOREBOARD]), "keys-scoreboard"),
        ];
        lessons.extend((prompts.device == Device::Gamepad).then(|| (Lesson::Bar, "D-pad, A".to_owned(), "hint-bar")));
        lessons.retain(|(lesson, keys, _)| !prompts.preferences.learnt.contains(lesson) && !keys.trim().is_empty());
        if lessons.is_empty() {
            return;
        }
        self.pin(ui, "Controls", (Align2::RIGHT_BOTTOM, -76.0), false, |ui| {
            skin.plate().inner_margin(10).show(ui, |ui| {
                egui::Grid::new("controls").min_row_height(16.0).show(ui, |ui| {
                    for (_, keys, cue) in lessons {
                        ui.label(skin.heading(keys, 13.0).color(skin.highlight));
                        ui.label(skin.words(self.wording.label(cue), 13.0));
                        ui.end_row();
                    }
                })
            })
        });
    }

    pub(super) fn sign_of_a_hit(&self, ui: &Ui) {
        let sting = self.interpolator.hit_flash(SIGN_LASTS);
        let Some(from) = self.recap.hit_from.filter(|_| sting > 0.0) else { return };
        let (angle, radius) = (vec2(from.x, from.y).angle(), self.screen.height() * 0.3);
        let points = (-6..=6).map(|step| self.screen.center() + Vec2::angled(angle + step as f32 * 0.04) * radius);
        ui.painter()
            .add(Shape::line(points.collect(), Stroke::new(7.0, self.skin.danger.gamma_multiply(sting * 0.85))));
    }

    pub(super) fn recap(&self, ui: &Ui) {
        let (skin, totals) = (self.skin, self.recap.totals());
        if totals.is_empty() {
            return;
        }
        self.pin(ui, "Recap", (Align2::RIGHT_BOTTOM, -76.0), false, |ui| {
            skin.plate().inner_margin(10).show(ui, |ui| {
                ui.label(skin.heading(self.wording.label("recap-title"), 14.0));
                egui::Grid::new("recap").min_row_height(16.0).show(ui, |ui| {
                    for harm in totals.iter().take(RECAP_LINES) {
                        let dealer = self.interpolator.view.players.iter().find(|player| Some(player.id) == harm.by);
                        let cause = harm.cause.clone().unwrap_or_else(|| self.wording.label("recap-unknown"));
                        let text = dealer.map_or(cause.clone(), |dealer| {
                            self.wording.say("recap-line", &[("player", &dealer.name), ("name", &cause)])
                        });
                        ui.label(
                            skin.words(text, 13.0).color(dealer.map_or(skin.text, |dealer| skin.ink(dealer.colour))),
                        );
                        ui.label(skin.heading(format!("{:.0}", harm.amount), 13.0));
                        ui.end_row();
                    }
                })
            })
        });
    }
}
