//! Plots that sit in a page: they start at zero, and leave the wheel and drags to the page.

use egui::{Role, Ui, WidgetInfo};
use egui_plot::{Plot, PlotUi};

/// `axes` names what runs along the bottom, and what up the side.
pub fn plot(ui: &mut Ui, name: &str, axes: [&str; 2], height: f32, add: impl FnOnce(&mut PlotUi)) {
    let small = |text: &str| egui::RichText::new(text).small().weak();
    let plot = Plot::new(name)
        .height(height)
        .x_axis_label(small(axes[0]))
        .y_axis_label(small(axes[1]))
        .include_y(0.0)
        .show_background(false)
        .grid_spacing(36.0..=200.0);
    let fixed = plot
        .allow_zoom(false)
        .allow_drag(false)
        .allow_scroll(false)
        .allow_boxed_zoom(false)
        .allow_axis_zoom_drag(false)
        .allow_double_click_reset(false);
    fixed.show(ui, add).response.widget_info(|| WidgetInfo::labeled(Role::Image, true, name));
}
