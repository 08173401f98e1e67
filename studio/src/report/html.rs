//! One web page that needs no other file and runs no script.

use crate::render::{heat_colour, terrain_colour};
use arena_content::grid::Terrain;
use arena_content::words;
use arena_runtime::lab::{HeatKind, Run, Summary, Table};
use base64::Engine;

const STYLE: &str = include_str!("page.css");

use arena_content::words::escaped;

fn section(title: &str, inner: &str) -> String {
    format!("<section><h2>{}</h2>{inner}</section>\n", escaped(title))
}

pub(super) fn page(run: &Run) -> String {
    let (summary, name) = (run.summary(), escaped(&run.about.arena));
    let small_print = format!(
        "From {} between {} bots, with seeds from {}. People may find what bots do not.",
        words::count(summary.matches as usize, "match", "matches"),
        run.about.skill,
        run.batch.first_seed
    );
    let [verdict, reason, small_print] =
        [summary.verdict.as_str(), summary.explanation.as_deref().unwrap_or_default(), &small_print].map(escaped);
    let watch: String = summary
        .worth_watching
        .iter()
        .map(|notable| format!("<p>{} <small>seed {}</small></p>", escaped(&notable.what), notable.seed))
        .collect();
    let charts = [
        section("Wins", &wins(run, &summary)),
        section("Match length", &lengths(&summary)),
        section(&format!("{} over time", words::capitalised(&run.about.counting)), &over_time(run, &summary)),
        section("Worth watching", &watch),
    ];
    let heat = HeatKind::ALL.into_iter().filter_map(|kind| Some(section(kind.words().1, &heat_map(run, kind)?)));
    let sections: String = charts.into_iter().chain(heat).chain(summary.tables().iter().map(table)).collect();
    format!(
        "<!doctype html>\n<html lang=\"en\"><meta charset=\"utf-8\"><meta name=\"viewport\" content=\"width=device-width\">\n\
<title>{name}</title><style>{STYLE}</style>\n<h1>{name}</h1>\n\
<header><h2>{verdict}</h2><p>{reason}</p><small>{small_print}</small></header>\n<main>\n{sections}</main></html>\n"
    )
}

fn colour(run: &Run, team: usize) -> String {
    run.about.teams.get(team).map_or("#6ea8fe".to_owned(), |team| team.colour.into())
}

fn svg(height: usize, inner: impl Iterator<Item = String>) -> String {
    format!("<svg viewBox=\"0 0 400 {height}\">{}</svg>", inner.collect::<String>())
}

fn wins(run: &Run, summary: &Summary) -> String {
    let (rivals, x) = (summary.rivals(), |share: f64| 100.0 + share * 240.0);
    svg(
        rivals.len() * 26,
        rivals.iter().enumerate().map(|(index, side)| {
            let (y, fill) = (index * 26 + 13, colour(run, index));
            format!(
                "<text y=\"{y}\">{}</text><path d=\"M100 {y}H{:.1}\" stroke=\"{fill}\" stroke-width=\"18\"/>\
<path d=\"M{:.1} {y}H{:.1}\" stroke=\"#fff\" stroke-width=\"2\"/><text x=\"350\" y=\"{y}\">{:.1} %</text>",
                escaped(&side.name),
                x(side.rate),
                x(side.low),
                x(side.high),
                side.rate * 100.0
            )
        }),
    )
}

/// The two ends of a time axis.
fn axis(from: u32, to: u32) -> String {
    let [from, to] = [from, to].map(|time| arena_content::units::Seconds(time.into()).clock());
    format!("<text y=\"132\">{from}</text><text x=\"400\" y=\"132\" text-anchor=\"end\">{to}</text>")
}

fn lengths(summary: &Summary) -> String {
    let (bars, width) = (&summary.lengths, 400.0 / summary.lengths.len().max(1) as f64);
    let tallest = bars.iter().map(|(_, count)| *count).max().unwrap_or(1) as f64;
    let bar = |(index, (_, count)): (usize, &(i64, u64))| {
        format!(
            "<path d=\"M{:.1} 120v{:.1}\" stroke=\"#6ea8fe\" stroke-width=\"{:.1}\"/>",
            (index as f64 + 0.5) * width,
            *count as f64 / tallest * -118.0,
            width * 0.8
        )
    };
    svg(
        140,
        bars.iter()
            .enumerate()
            .map(bar)
            .chain(bars.first().zip(bars.last()).map(|(first, last)| axis(first.0 as u32, last.0 as u32))),
    )
}

fn over_time(run: &Run, summary: &Summary) -> String {
    let (moments, end) = (&summary.over_time, summary.over_time.last().map_or(1, |last| last.seconds.max(1)));
    let highest = moments.iter().flat_map(|moment| &moment.counts).copied().fold(1.0, f64::max);
    let line = |team: usize| {
        let points = moments.iter().filter_map(|moment| {
            Some(format!(
                "{:.1},{:.1} ",
                f64::from(moment.seconds) * 400.0 / f64::from(end),
                120.0 - moment.counts.get(team)? / highest * 118.0
            ))
        });
        format!(
            "<polyline points=\"{}\" fill=\"none\" stroke=\"{}\" stroke-width=\"2\"/>",
            points.collect::<String>(),
            colour(run, team)
        )
    };
    svg(
        140,
        (0..run.about.teams.len().max(1)).map(line).chain([axis(0, end), format!("<text y=\"8\">{highest:.0}</text>")]),
    )
}

/// `None` if there is nothing on it.
fn heat_map(run: &Run, kind: HeatKind) -> Option<String> {
    let (heat, mut png) = (&run.about.heat, std::io::Cursor::new(Vec::new()));
    let levels = Some(heat.levels(&run.tally, kind)).filter(|levels| levels.iter().any(|level| *level > 0.0))?;
    let pixels = heat.ground.chars().zip(levels).flat_map(|(ground, level)| {
        terrain_colour(Terrain::from_symbol(ground).unwrap_or_default()).blend(heat_colour(level)).to_array()
    });
    image::RgbaImage::from_raw(heat.columns, heat.rows(), pixels.collect())?
        .write_to(&mut png, image::ImageFormat::Png)
        .ok()?;
    Some(format!(
        "<img alt=\"{}\" src=\"data:image/png;base64,{}\">",
        kind.words().1,
        base64::engine::general_purpose::STANDARD.encode(png.into_inner())
    ))
}

fn table(table: &Table) -> String {
    let row = |tag: &str, cells: Vec<String>| {
        format!("<tr>{}</tr>", cells.iter().map(|cell| format!("<{tag}>{}</{tag}>", escaped(cell))).collect::<String>())
    };
    let rows: String =
        table.rows.iter().map(|entries| row("td", entries.iter().map(ToString::to_string).collect())).collect();
    section(table.title, &format!("<table>{}{rows}</table>", row("th", table.columns.clone())))
}
