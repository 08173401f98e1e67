//! The modes that the wizard offers, by genre.

use crate::ui;
use arena_content::mechanics::lanes;
use arena_content::records::{Mode, Sides};
use arena_content::{Project, Ref, words};
use egui::Ui;

const GENRES: [&str; 6] = [
    "Team shooters",
    "Lanes and heroes",
    "Party modes, made of triggers",
    "Every player or squad alone",
    "Together against monsters",
    "Hubs",
];

/// Its place among [`GENRES`].
fn genre(project: &Project, mode: &Mode) -> usize {
    match mode.sides {
        _ if mode.is_open_ended(project.catalog()) => 5,
        _ if !mode.script.is_empty() => 2,
        Sides::Teams => usize::from(mode.settings.mechanics.contains_key(lanes::NAME)),
        Sides::Solo => 3,
        Sides::Coop => 4,
    }
}

/// Gives the one that is clicked. `search` is what the author has typed.
pub(super) fn show(
    ui: &mut Ui,
    project: &Project,
    chosen: Option<Ref<Mode>>,
    search: &mut String,
) -> Option<Ref<Mode>> {
    ui::live_text(ui, search, "Search the modes", "Search the modes");
    let (wanted, mut clicked, mut found) = (words::folded(search), None, false);
    for (place, heading) in GENRES.into_iter().enumerate() {
        let fits = |(_, mode): &(Ref<Mode>, &Mode)| {
            let text = words::folded(&format!("{heading} {} {}", mode.name, mode.description));
            genre(project, mode) == place && wanted.split_whitespace().all(|word| text.contains(word))
        };
        for (number, (id, mode)) in project.all::<Mode>().filter(fits).enumerate() {
            if number == 0 {
                ui::section(ui, heading);
            }
            if ui::choice_card(ui, &mode.icon.0, &mode.name, &mode.description, chosen == Some(id)).clicked() {
                clicked = Some(id);
            }
            found = true;
        }
    }
    if !found {
        ui::note(
            ui,
            if wanted.is_empty() { "This project has no modes. Add one in the Database." } else { "No mode fits." },
        );
    }
    clicked
}
