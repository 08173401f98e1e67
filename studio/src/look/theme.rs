//! The design tokens, and the egui style made from them.

use super::icons;
use arena_content::{checklist::Level, units::Colour};
use egui::{
    Color32, CornerRadius, FontData, FontDefinitions, FontFamily, FontId, Frame, Margin, Stroke, TextStyle, vec2,
};

const fn hex(rgb: u32) -> Color32 {
    colour(Colour::hex(rgb))
}

pub const fn colour(Colour([red, green, blue]): Colour) -> Color32 {
    Color32::from_rgb(red, green, blue)
}

pub const CANVAS: Color32 = hex(0x14161a);
pub const PANEL: Color32 = hex(0x1b1e24);
pub const RAISED: Color32 = hex(0x242833);
pub const HOVERED: Color32 = hex(0x2e3340);
pub const BORDER: Color32 = hex(0x323744);
pub const TEXT: Color32 = hex(0xe6e8ec);
pub const WEAK: Color32 = hex(0x939bab);
pub const ACCENT: Color32 = hex(0x6ea8fe);
pub const RED: Color32 = hex(0xff6b6b);
pub const AMBER: Color32 = hex(0xf5b942);
pub const GREEN: Color32 = hex(0x4cc38a);
/// For what belongs to no team.
pub const NEUTRAL: Color32 = hex(0xc9a7ff);

pub const FLOOR: Color32 = hex(0x3a4048);
pub const FLOOR_CHECK: Color32 = hex(0x373d45);
pub const WALL: Color32 = hex(0x1e2a24);
pub const WALL_EDGE: Color32 = hex(0x55695d);
pub const LOW: Color32 = hex(0x2f4f66);
pub const VOID: Color32 = hex(0x07070c);

pub const RADIUS: u8 = 6;
/// The height of a button, field or list row.
pub const ROW: f32 = 28.0;
const STRONG: &str = "strong";

pub fn level(level: Level) -> Color32 {
    match level {
        Level::Red => RED,
        Level::Amber => AMBER,
        Level::Met => GREEN,
        Level::Optional => WEAK,
    }
}

pub fn regular(size: f32) -> FontId {
    FontId::proportional(size)
}

pub fn strong(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name(STRONG.into()))
}

pub fn panel() -> Frame {
    Frame::new().fill(PANEL).inner_margin(12)
}

pub fn card() -> Frame {
    Frame::new().fill(RAISED).corner_radius(RADIUS + 2).inner_margin(12)
}

/// Takes effect from the next frame.
pub fn install(ctx: &egui::Context) {
    ctx.set_fonts(fonts());
    ctx.set_theme(egui::Theme::Dark);
    ctx.all_styles_mut(restyle);
}

fn fonts() -> FontDefinitions {
    let mut fonts = FontDefinitions::default();
    let fallbacks = fonts.families[&FontFamily::Proportional].clone();
    let faces: [(&str, FontFamily, &'static [u8]); 4] = [
        ("regular", FontFamily::Proportional, include_bytes!("../../assets/fonts/Inter-Regular.otf")),
        (STRONG, FontFamily::Name(STRONG.into()), include_bytes!("../../assets/fonts/Inter-SemiBold.otf")),
        // Families of their own, because Inter has glyphs at some of the same private code points.
        (icons::OUTLINE, FontFamily::Name(icons::OUTLINE.into()), include_bytes!("../../assets/fonts/Phosphor.ttf")),
        (icons::FILLED, FontFamily::Name(icons::FILLED.into()), include_bytes!("../../assets/fonts/Phosphor-Fill.ttf")),
    ];
    for (name, family, bytes) in faces {
        fonts.font_data.insert(name.to_owned(), FontData::from_static(bytes).into());
        fonts.families.insert(family, std::iter::once(name.to_owned()).chain(fallbacks.clone()).collect());
    }
    fonts
}

fn restyle(style: &mut egui::Style) {
    let sizes =
        [(TextStyle::Small, regular(12.0)), (TextStyle::Body, regular(13.5)), (TextStyle::Button, regular(13.5))];
    style.text_styles.extend(sizes);
    style.interaction.selectable_labels = false;
    style.spacing.item_spacing = vec2(6.0, 6.0);
    style.spacing.button_padding = vec2(10.0, 4.0);
    style.spacing.interact_size = vec2(ROW, ROW);
    style.spacing.menu_margin = Margin::same(6);
    style.spacing.icon_width = 16.0;
    style.spacing.icon_spacing = 8.0;
    style.spacing.tooltip_width = 320.0;
    style.spacing.scroll.floating_allocated_width = 10.0;
    style.spacing.scroll.dormant_handle_opacity = 0.3;

    let visuals = &mut style.visuals;
    (visuals.panel_fill, visuals.window_fill, visuals.extreme_bg_color) = (PANEL, RAISED, CANVAS);
    (visuals.hyperlink_color, visuals.warn_fg_color, visuals.error_fg_color) = (ACCENT, AMBER, RED);
    visuals.weak_text_color = Some(WEAK);
    visuals.window_stroke = Stroke::new(1.0, BORDER);
    visuals.menu_corner_radius = CornerRadius::same(RADIUS);
    visuals.selection.bg_fill = ACCENT.gamma_multiply(0.35);
    visuals.selection.stroke = Stroke::new(1.0, ACCENT);
    // A blinking cursor would keep an idle window repainting.
    visuals.text_cursor.blink = false;
    let widgets = &mut visuals.widgets;
    let states = [
        (&mut widgets.noninteractive, PANEL, BORDER),
        (&mut widgets.inactive, RAISED, BORDER),
        (&mut widgets.hovered, HOVERED, WEAK),
        (&mut widgets.active, HOVERED, ACCENT),
        (&mut widgets.open, HOVERED, ACCENT),
    ];
    for (state, fill, edge) in states {
        (state.bg_fill, state.weak_bg_fill, state.expansion) = (fill, fill, 0.0);
        (state.bg_stroke, state.fg_stroke) = (Stroke::new(1.0, edge), Stroke::new(1.5, TEXT));
        state.corner_radius = CornerRadius::same(RADIUS);
    }
    widgets.inactive.bg_fill = CANVAS;
}
