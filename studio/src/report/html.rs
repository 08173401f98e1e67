//! One web page that needs no other file and runs no script.

use crate::ui::heat_colour;
use arena_content::grid::Terrain;
use arena_content::words::{self, escaped};
use arena_player::render::terrain_colour;
use arena_runtime::lab::{Cause, HeatKind, Run, Summary, Table};
use base64::Engine;

const STYLE: &str = include_str!("page.css");

fn section(title: &str, inner: &str) -> String {
    format!("<section><h3>{}</h3>{inner}</section>\n", escaped(title))
}

pub(super) fn page(run: &Run, causes: &[Cause]) -> String {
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
    let heat = HeatKind::ALL.into_iter().filter_map(|kind| Some(section(kind.words().1, &heat_map(run, kind, None)?)));
    let of_teams = run.about.teams.iter().enumerate().flat_map(|(index, team)| {
        let titled = move |kind: HeatKind| {
            Some(section(
                &format!("{}: {}", team.name, kind.words().0.to_lowercase()),
                &heat_map(run, kind, Some(index))?,
            ))
        };
        [HeatKind::Deaths, HeatKind::Kills, HeatKind::Traffic].into_iter().filter_map(titled)
    });
    let found = causes.iter().map(|cause| ("By experiment", &cause.sentence));
    let reasons = found.chain(summary.deciders.iter().map(|decider| ("Seen, and not tried", &decider.sentence)));
    let parts: [(&str, String); 4] = [
        (
            "What decides it",
            reasons.map(|(how, sentence)| section(how, &format!("<p>{}</p>", escaped(sentence)))).collect(),
        ),
        ("Results", charts.concat()),
        ("On the map, where lighter is more", heat.chain(of_teams).collect()),
        ("Statistics", summary.tables().iter().map(table).collect()),
    ];
    let sections: String = parts
        .iter()
        .filter(|(_, part)| !part.is_empty())
        .map(|(title, part)| format!("<h2>{title}</h2>\n<div>{part}</div>\n"))
        .collect();
    format!(
        "<!doctype html>\n<html lang=\"en\"><meta charset=\"utf-8\"><meta name=\"viewport\" content=\"width=device-width\">\n\
<title>{name}</title><style>{STYLE}</style>\n<h1>{name}</h1>\n\
<header><h2>{verdict}</h2><p>{reason}</p><small>{small_print}</small></header>\n<main>\n{sections}</main></html>\n"
    )
}

/// Whether [`page`] wrote this, in this release or an earlier one.
pub(super) fn is_a_page(text: &str) -> bool {
    let is_our_header = |line: &str| line.starts_with("<header><h2>") && line.contains(" bots, with seeds from ");
    text.starts_with("<!doctype html>") && text.lines().any(is_our_header)
}

fn colour(run: &Run, team: usize) -> String {
    run.about.teams.get(team).map_or("#6ea8fe".to_owned(), |team| team.colour.into())
}

fn svg(name: &str, height: usize, inner: impl Iterator<Item = String>) -> String {
    format!("<svg role=\"img\" aria-label=\"{name}\" viewBox=\"0 0 400 {height}\">{}</svg>", inner.collect::<String>())
}

fn wins(run: &Run, summary: &Summary) -> String {
    let (rivals, super::WinScale { even, widest }) = (summary.rivals(), super::WinScale::of(summary));
    let (x, step) = (|share: f64| 100.0 + share / widest * 240.0, if rivals.len() > 4 { 14 } else { 26 });
    let bars = rivals.iter().enumerate().map(|(index, side)| {
        let (y, fill, thickness) = (index * step + step / 2, colour(run, index), step * 7 / 10);
        format!(
            "<text y=\"{y}\">{}</text><path d=\"M100 {y}H{:.1}\" stroke=\"{fill}\" stroke-width=\"{thickness}\"/>\
         <path d=\"M{:.1} {y}H{:.1}\" stroke=\"#fff\" stroke-width=\"2\"/><text x=\"350\" y=\"{y}\">{:.1} %</text>",
            escaped(&side.name),
            x(side.rate),
            x(side.low),
            x(side.high),
            side.rate * 100.0
        )
    });
    let (height, contested) = (rivals.len() * step, summary.sides.len() > 1);
    let rule = contested
        .then(|| format!("<path d=\"M{:.1} 0V{height}\" stroke=\"#c5cad3\" stroke-dasharray=\"3\"/>", x(even)));
    let key = if contested { " The dashed line is an even share." } else { "" };
    format!("{}<p><small>A white line spans the 95 % interval.{key}</small></p>", svg("Wins", height, bars.chain(rule)))
}

/// The two ends of a time axis, and a line at the top of the plot with what it stands for.
fn axes(from: u32, to: u32, top: &str) -> String {
    let [from, to] = [from, to].map(|time| arena_content::units::Seconds(time.into()).clock());
    format!(
        "<path d=\"M0 14H400M0 120H400\" stroke=\"#323744\"/><text y=\"6\">{}</text>\
        <text y=\"132\">{from}</text><text x=\"400\" y=\"132\" text-anchor=\"end\">{to}</text>",
        escaped(top)
    )
}

fn lengths(summary: &Summary) -> String {
    let (bars, width) = (&summary.lengths, 400.0 / summary.lengths.len().max(1) as f64);
    let tallest = bars.iter().map(|(_, count)| *count).max().unwrap_or(1) as f64;
    let bar = |(index, (_, count)): (usize, &(i64, u64))| {
        format!(
            "<path d=\"M{:.1} 120v{:.1}\" stroke=\"#6ea8fe\" stroke-width=\"{:.1}\"/>",
            (index as f64 + 0.5) * width,
            *count as f64 / tallest * -106.0,
            width * 0.8
        )
    };
    let top = words::count(tallest as usize, "match", "matches");
    svg(
        "Match length",
        140,
        bars.iter()
            .enumerate()
            .map(bar)
            .chain(bars.first().zip(bars.last()).map(|(first, last)| axes(first.0 as u32, last.0 as u32, &top))),
    )
}

fn over_time(run: &Run, summary: &Summary) -> String {
    let (moments, end) = (&summary.over_time, summary.over_time.last().map_or(1, |last| last.seconds.max(1)));
    let highest = moments.iter().flat_map(|moment| &moment.counts).copied().fold(1.0, f64::max).ceil();
    let line = |team: usize| {
        let points = moments.iter().filter_map(|moment| {
            Some(format!(
                "{:.1},{:.1} ",
                f64::from(moment.seconds) * 400.0 / f64::from(end),
                120.0 - moment.counts.get(team)? / highest * 106.0
            ))
        });
        format!(
            "<polyline points=\"{}\" fill=\"none\" stroke=\"{}\" stroke-width=\"2\"/>",
            points.collect::<String>(),
            colour(run, team)
        )
    };
    let lines =
        (0..run.about.teams.len().max(1)).map(line).chain([axes(0, end, &format!("{highest} {}", run.about.counting))]);
    let key =
        run.about.teams.iter().enumerate().map(|(index, team)| {
            format!("<span style=\"color: {}\">{}</span> ", colour(run, index), escaped(&team.name))
        });
    format!(
        "{}<p>{}<small>In the average match.</small></p>",
        svg("The score over time", 140, lines),
        key.collect::<String>()
    )
}

/// `None` if there is nothing on it.
fn heat_map(run: &Run, kind: HeatKind, team: Option<usize>) -> Option<String> {
    let (heat, mut png) = (&run.about.heat, std::io::Cursor::new(Vec::new()));
    let levels =
        Some(heat.levels_of(&run.tally, kind, team)).filter(|levels| levels.iter().any(|level| *level > 0.0))?;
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
