//! People's matches, from a server's recordings, summed up as a run of bots' matches is.

use super::replay::{EXTENSION, Replay};
use super::{Batch, Run};
use crate::MatchResult;
use arena_content::{Error, Result};
use std::path::{Path, PathBuf};

/// The recorded matches of one arena that people played in. Those that a crash cut short are left out.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Recordings {
    /// All of `matches` together. `None` if there are none.
    pub run: Option<Run>,
    /// The newest first.
    pub matches: Vec<(PathBuf, MatchResult)>,
    /// How many were played on other content, or by other rules, than the newest was. They are left out.
    pub of_other_versions: usize,
    /// Why each file that could not be read could not be.
    pub unreadable: Vec<String>,
}

/// Only its opening is changed, since an author's names may follow.
fn of_people(verdict: &str) -> String {
    let openings = [("Fair between bots", "Fair between people"), ("Bots clear", "People clear")];
    let reworded = |(bots, people): (&str, &str)| Some(format!("{people}{}", verdict.strip_prefix(bots)?));
    openings.into_iter().find_map(reworded).unwrap_or_else(|| verdict.to_owned())
}

impl Recordings {
    pub fn summary(&self) -> Option<super::Summary> {
        let summary = self.run.as_ref()?.summary();
        Some(super::Summary { verdict: of_people(&summary.verdict), ..summary })
    }

    pub fn in_folder(folder: &Path, arena: &str) -> Result<Recordings> {
        let entries = std::fs::read_dir(folder).map_err(|error| Error::io(folder, &error))?.flatten();
        let dated = entries.map(|entry| (entry.metadata().and_then(|file| file.modified()).ok(), entry.path()));
        let mut files: Vec<_> =
            dated.filter(|(_, path)| path.extension().is_some_and(|end| end == EXTENSION)).collect();
        files.sort();
        let mut found = Recordings::default();
        for (_, path) in files.into_iter().rev() {
            let header = match Replay::header_of(&path) {
                Ok(header) if header.is_cut_short() => continue,
                Ok(header)
                    if header.result.arena == arena && header.result.players.iter().any(|player| !player.bot) =>
                {
                    header
                }
                Ok(_) => continue,
                Err(error) => {
                    found.unreadable.push(error.to_string());
                    continue;
                }
            };
            match &mut found.run {
                Some(run) if run.about != header.run.about => {
                    found.of_other_versions += 1;
                    continue;
                }
                Some(run) => {
                    run.tally.add(&header.run.tally);
                    run.batch = Batch::of(run.tally.matches, 0);
                }
                None => found.run = Some(header.run),
            }
            found.matches.push((path, header.result));
        }
        Ok(found)
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn what_people_did_is_not_put_down_to_bots() {
        assert_eq!(
            ["Bots clear 50 %", "Fair between bots:", "Robots clear is favoured"].map(super::of_people),
            ["People clear 50 %", "Fair between people:", "Robots clear is favoured"]
        );
    }
}
