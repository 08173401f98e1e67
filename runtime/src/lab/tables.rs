//! A summary's evidence as tables, which the window, the terminal and reports all show.

use super::{Drama, SideSummary, Summary, Usage, Verdict};
use crate::EndedBy;
use arena_content::words;
use std::fmt;

/// A list of sides or places shows no more than this many.
const MOST_ROWS: usize = 32;

#[derive(Clone, Debug, PartialEq)]
pub struct Table {
    pub title: &'static str,
    pub columns: Vec<String>,
    pub rows: Vec<Vec<Entry>>,
}

#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Entry {
    /// It may be an author's, and so hold anything.
    Text(String),
    /// With how many decimals are worth showing.
    Number(f64, usize),
}

impl fmt::Display for Entry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Entry::Text(text) => f.pad(text),
            Entry::Number(number, decimals) => f.pad(&format!("{number:.decimals$}")),
        }
    }
}

fn text(words: &str) -> Entry {
    Entry::Text(words.to_owned())
}

fn percent(share: f64) -> Entry {
    Entry::Number(share * 100.0, 1)
}

impl Table {
    fn new(title: &'static str, columns: &[&str], rows: impl IntoIterator<Item = Vec<Entry>>) -> Table {
        Table {
            title,
            columns: columns.iter().map(|column| column.to_string()).collect(),
            rows: rows.into_iter().collect(),
        }
    }

    fn of_wins(title: &'static str, first: &str, sides: &[SideSummary]) -> Table {
        Table::new(
            title,
            &[first, "Wins", "%", "At least %", "At most %"],
            sides.iter().take(MOST_ROWS).map(|side| {
                vec![
                    text(&side.name),
                    Entry::Number(side.wins as f64, 0),
                    percent(side.rate),
                    percent(side.low),
                    percent(side.high),
                ]
            }),
        )
    }

    pub fn of_usage(usage: &[Usage]) -> Table {
        Table::new(
            "Weapons, abilities and items, in an average match",
            &["Name", "Uses", "Damage", "Healing", "Kills"],
            usage.iter().map(|row| {
                vec![
                    text(&row.name),
                    Entry::Number(row.uses, 1),
                    Entry::Number(row.damage, 0),
                    Entry::Number(row.healing, 0),
                    Entry::Number(row.kills, 1),
                ]
            }),
        )
    }
}

impl Summary {
    /// What its verdict compares: the teams, the starting places, or for a crew its clear rate.
    pub fn rivals(&self) -> Vec<SideSummary> {
        match &self.sides[..] {
            [crew] => vec![SideSummary::new(&crew.name, crew.wins, self.matches)],
            _ if self.starts.is_empty() => self.sides.clone(),
            _ => self.starts.clone(),
        }
    }

    /// Those that have any rows.
    pub fn tables(&self) -> Vec<Table> {
        let share = |count: u64| percent(count as f64 / self.matches.max(1) as f64);
        let figures = [
            ("Matches", Entry::Number(self.matches as f64, 0)),
            ("Seconds in the middle match", Entry::Number(self.median_seconds.into(), 0)),
            (
                "Seconds to the first fight",
                self.first_fight_seconds.map_or(text("none"), |time| Entry::Number(time as f64, 0)),
            ),
            ("% of kills within 5 s of a spawn", percent(self.spawn_kill_share)),
            ("% with no winner", share(self.draws)),
            ("% ended by the clock", share(self.ended_by[&EndedBy::Time])),
            ("% stopped at the cap", share(self.ended_by[&EndedBy::Cap])),
            ("% of walking spent stuck", Entry::Number(self.stuck_share * 100.0, 2)),
        ];
        let objectives = self.objectives.iter().flat_map(|objective| {
            self.sides.iter().zip(&objective.walks).zip(&objective.first).map(|((side, walk), first)| {
                vec![
                    text(&words::capitalised(&objective.name)),
                    text(&side.name),
                    walk.map_or(text("no way"), |walk| Entry::Number(walk, 1)),
                    percent(*first),
                ]
            })
        });
        let lost =
            self.lost_at.iter().filter(|_| self.fairness == Verdict::Cooperative && self.lost_at.len() <= MOST_ROWS);
        let [least, most] = Drama::STOCK.map(Drama::figures);
        let drama = self.drama.into_iter().flat_map(Drama::figures).enumerate().map(|(row, (name, figure))| {
            [text(name)]
                .into_iter()
                .chain([figure, least[row].1, most[row].1].map(|it| Entry::Number(it, usize::from(row == 0))))
                .collect()
        });
        let tables = [
            Table::of_wins("Wins", if self.starts.is_empty() { "Side" } else { "Starting place" }, &self.rivals()),
            Table::new("How matches go", &["Figure", "Value"], figures.map(|(name, figure)| vec![text(name), figure])),
            Table::new("How much there is to play for", &["Figure", "Here", "Stock, least", "Stock, most"], drama),
            Table::of_wins("How a team fares that has more of a class", "Class", &self.kits),
            Table::new("Objectives", &["Objective", "Team", "Walk in s", "% first"], objectives),
            Table::new(
                "Where lost runs end",
                &["Count", "% of runs"],
                lost.map(|(count, runs)| vec![Entry::Number(*count as f64, 0), share(*runs)]),
            ),
            Table::of_usage(&self.usage),
            Table::new(
                "Triggers, in an average match",
                &["Name", "Fired", "% of matches", "% stopped"],
                self.triggers.iter().map(|trigger| {
                    let fired = if trigger.fired == 0.0 { text("never") } else { Entry::Number(trigger.fired, 1) };
                    vec![text(&trigger.name), fired, percent(trigger.share), percent(trigger.stopped)]
                }),
            ),
            Table::new(
                "Devices, in an average match",
                &["Name", "Type", "Uses", "% of matches"],
                self.devices.iter().map(|device| {
                    let uses = if device.uses == 0.0 { text("never used") } else { Entry::Number(device.uses, 1) };
                    vec![text(&device.name), text(&device.kind), uses, percent(device.share)]
                }),
            ),
            Table::new(
                "Where bots get stuck",
                &["Cell", "% of the time stuck"],
                self.stuck_at.iter().map(|([x, y], part)| vec![text(&format!("{x}, {y}")), percent(*part)]),
            ),
        ];
        tables.into_iter().filter(|table| !table.rows.is_empty()).collect()
    }
}

impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (heading, width): (Vec<Entry>, _) = (
            self.columns.iter().map(|column| text(column)).collect(),
            self.rows.iter().map(|row| row[0].to_string().chars().count()).max().unwrap_or(0).max(16),
        );
        writeln!(f, "{}", self.title)?;
        for row in std::iter::once(&heading).chain(&self.rows) {
            writeln!(
                f,
                "  {:<width$}{}",
                row[0],
                row[1..].iter().map(|entry| format!(" {entry:>12}")).collect::<String>()
            )?;
        }
        Ok(())
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(
            f,
            "{}: {}\n{}",
            self.arena,
            words::count(self.matches as usize, "bot match", "bot matches"),
            self.verdict
        )?;
        self.explanation.iter().try_for_each(|explanation| writeln!(f, "{explanation}"))?;
        self.deciders.iter().try_for_each(|decider| writeln!(f, "{}", decider.sentence))?;
        self.tables().iter().try_for_each(|table| write!(f, "\n{table}"))?;
        self.worth_watching.iter().try_for_each(|notable| write!(f, "\n{} (seed {})", notable.what, notable.seed))?;
        write!(f, "\nThese are bots' results. People may find what bots do not.")
    }
}
