//! A recording on disk while its match is on. It is only added to, so any start of it is a shorter recording.
//!
//! After [`MAGIC`] comes one deflate stream of records. Each is a tag, four bytes of length, and that many bytes.

use super::recorder::Capture;
use super::{Failure, Header, MOST_FRAMES, UNFINISHED_EXTENSION, archive, bundle_of, may_replace, too_much};
use crate::lab::About;
use crate::view::Change;
use crate::{Compiled, Match, MatchResult, Setup, TICKS_PER_SECOND, Ticks, View};
use arena_content::files::{self, Budget, Overwrite};
use arena_content::{Error, Result};
use flate2::{Compression, read::DeflateDecoder, write::DeflateEncoder};
use std::fs::{File, TryLockError};
use std::io::{self, BufReader, ErrorKind, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

const MAGIC: &[u8] = b"arena-recording 1\n";
const BUNDLE: u8 = b'B';
const HEADER: u8 = b'H';
const STANDING: u8 = b'S';
const FRAME: u8 = b'F';
/// The most that a killed program loses, and the most that a power cut does.
const FLUSH_EVERY: Duration = Duration::from_millis(500);
const SYNC_EVERY: Duration = Duration::from_secs(10);

pub(super) enum Record {
    /// First as the match began, and last as it ended.
    Header(Box<Header>),
    /// Takes the place of the header's result.
    Standing(Box<MatchResult>),
    Frame(Box<Change>),
    /// This many frames in which nothing changes.
    Gap(usize),
}

impl Record {
    /// What there is to write after a tick.
    pub fn of_tick(capture: &mut Capture, game: &Match) -> Vec<Record> {
        let header = (capture.frames() == 0).then(|| Record::Header(Box::new(capture.header_so_far(game))));
        let Some(frame) = capture.frame(game) else { return Vec::new() };
        let is_due = capture.frames().is_multiple_of(TICKS_PER_SECOND as usize);
        let standing = is_due.then(|| Record::Standing(Box::new(game.standing())));
        header.into_iter().chain([Record::Frame(Box::new(frame))]).chain(standing).collect()
    }
}

pub(super) struct Journal {
    path: PathBuf,
    /// Of the replay that it is to become.
    replay: PathBuf,
    bundle: Vec<u8>,
    /// The file is locked, which tells it from one that a crash left.
    encoder: DeflateEncoder<File>,
    frames: usize,
    flushed: Option<Instant>,
    synced: Instant,
}

/// It takes a name that is free, so what an earlier crash left is kept.
fn create_beside(replay: &Path) -> Result<(PathBuf, File)> {
    let mut path = replay.with_extension(UNFINISHED_EXTENSION);
    let mut number = 1;
    loop {
        match File::options().read(true).write(true).create_new(true).open(&path) {
            Ok(file) if path != replay => return Ok((path, file)),
            Ok(_) => _ = std::fs::remove_file(&path),
            Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
            Err(error) => return Err(Error::io(replay, &error)),
        }
        number += 1;
        path = replay.with_extension(format!("{number}.{UNFINISHED_EXTENSION}"));
    }
}

impl Journal {
    pub fn begin(replay: &Path, arena: &Compiled) -> Result<Journal> {
        let bundle = bundle_of(&arena.project, arena.name())?;
        let (path, file) = create_beside(replay)?;
        // A disk that has no locks can still be recorded to.
        _ = file.try_lock();
        let mut encoder = DeflateEncoder::new(file, Compression::fast());
        if let Err(error) = encoder.get_mut().write_all(MAGIC).and_then(|()| put(&mut encoder, BUNDLE, &bundle)) {
            _ = std::fs::remove_file(&path);
            return Err(Error::io(replay, &error));
        }
        let (replay, synced) = (replay.to_owned(), Instant::now());
        Ok(Journal { path, replay, bundle, encoder, frames: 0, flushed: None, synced })
    }

    pub fn write(&mut self, records: &[Record]) -> Result<()> {
        let written = records.iter().try_for_each(|record| self.add(record)).and_then(|()| self.flush_if_due());
        written.map_err(|error| kept_in(&self.path, Error::io(&self.replay, &error)))
    }

    fn add(&mut self, record: &Record) -> io::Result<()> {
        let (tag, json, times) = match record {
            Record::Header(header) => (HEADER, serde_json::to_vec(header)?, 1),
            Record::Standing(result) => (STANDING, serde_json::to_vec(result)?, 1),
            Record::Frame(frame) => (FRAME, serde_json::to_vec(frame)?, 1),
            Record::Gap(frames) => (FRAME, serde_json::to_vec(&Change::default())?, *frames),
        };
        self.frames += if tag == FRAME { times } else { 0 };
        (0..times).try_for_each(|_| put(&mut self.encoder, tag, &json))
    }

    fn flush_if_due(&mut self) -> io::Result<()> {
        if self.flushed.is_none_or(|then| then.elapsed() >= FLUSH_EVERY) {
            self.encoder.flush()?;
            self.flushed = Some(Instant::now());
        }
        if self.synced.elapsed() >= SYNC_EVERY {
            self.encoder.get_ref().sync_data()?;
            self.synced = Instant::now();
        }
        Ok(())
    }

    /// Makes the replay, and only then deletes the journal.
    pub fn finish(mut self, header: &Header) -> Result<()> {
        self.write(&[Record::Header(Box::new(header.clone()))])?;
        let Journal { path, replay, bundle, encoder, frames, .. } = self;
        let file = encoder.finish().map_err(|error| kept_in(&path, Error::io(&replay, &error)))?;
        pack(&file, frames, header, &bundle, &replay).map_err(|error| kept_in(&path, error))?;
        _ = std::fs::remove_file(&path);
        Ok(())
    }

    pub fn discard(self) {
        _ = std::fs::remove_file(&self.path);
    }
}

fn kept_in(journal: &Path, error: Error) -> Error {
    match error {
        Error::File { path, cause } if journal.exists() => {
            Error::file(&path, format!("{cause}. What was recorded is in {}", journal.display()))
        }
        error => error,
    }
}

fn put(to: &mut impl Write, tag: u8, bytes: &[u8]) -> io::Result<()> {
    let [a, b, c, d] = u32::try_from(bytes.len()).map_err(io::Error::other)?.to_le_bytes();
    to.write_all(&[tag, a, b, c, d]).and_then(|()| to.write_all(bytes))
}

/// They end where the file is cut or damaged. A disk that cannot be read is an error.
fn records(mut file: &File) -> io::Result<impl Iterator<Item = io::Result<(u8, Vec<u8>)>>> {
    file.seek(SeekFrom::Start(MAGIC.len() as u64))?;
    let mut stream = BufReader::new(DeflateDecoder::new(file));
    let mut next = move || -> io::Result<(u8, Vec<u8>)> {
        let (mut start, mut bytes) = ([0; 5], Vec::new());
        stream.read_exact(&mut start)?;
        let [tag, length @ ..] = start;
        let length = u64::from(u32::from_le_bytes(length));
        Budget::default().spend(length).map_err(|_| ErrorKind::InvalidData)?;
        let whole = stream.by_ref().take(length).read_to_end(&mut bytes)? as u64 == length;
        whole.then_some((tag, bytes)).ok_or(ErrorKind::UnexpectedEof.into())
    };
    let is_the_end = |error: &io::Error| {
        matches!(error.kind(), ErrorKind::UnexpectedEof | ErrorKind::InvalidData | ErrorKind::InvalidInput)
    };
    Ok(std::iter::from_fn(move || Some(next()).filter(|record| !record.as_ref().is_err_and(is_the_end))))
}

fn pack(journal: &File, frames: usize, header: &Header, bundle: &[u8], replay: &Path) -> Result<()> {
    archive::write(replay, header, bundle, |to| {
        let mut lines = records(journal)?.filter(|record| record.as_ref().map_or(true, |(tag, _)| *tag == FRAME));
        (0..frames).try_for_each(|_| {
            let (_, line) = lines.next().ok_or_else(|| io::Error::other("its recording has been damaged"))??;
            to.write_all(&line).and_then(|()| to.write_all(b"\n"))
        })
    })
}

pub(super) fn is_at(path: &Path) -> bool {
    files::start_of(path, MAGIC.len() as u64) == MAGIC
}

/// Offers each frame until one is not taken, and gives the header as of then, and the bundle.
pub(super) fn read(file: &File, mut take: impl FnMut(&[u8]) -> bool) -> Result<(Header, Vec<u8>), Failure> {
    let (mut header, mut bundle, mut frames) = (None::<Header>, Vec::new(), 0);
    for record in records(file)? {
        match record? {
            (BUNDLE, bytes) => bundle = bytes,
            (HEADER, json) if let Err(cause) = archive::refuse_a_newer(&json) => return Err(cause.into()),
            (HEADER, json) if let Ok(later) = serde_json::from_slice(&json) => header = Some(later),
            (STANDING, json) if let (Some(header), Ok(result)) = (&mut header, serde_json::from_slice(&json)) => {
                header.result = result;
            }
            (FRAME, line) if frames < MOST_FRAMES && !line.contains(&b'\n') && take(&line) => frames += 1,
            _ => break,
        }
    }
    let mut header = header.filter(|_| frames > 0).ok_or("the recording was cut short before its first tick")?;
    if header.is_cut_short() {
        header.result.ticks = frames as Ticks;
    }
    Ok((header, bundle))
}

/// Makes a replay of a journal that a crash left. Gives false for one that is still being written, or is not ours.
pub(super) fn recover(path: &Path, replay: &Path) -> Result<bool> {
    let file = files::open(path)?;
    if !is_at(path) || matches!(file.try_lock(), Err(TryLockError::WouldBlock)) {
        return Ok(false);
    }
    let (mut view, mut frames) = (View::default(), 0);
    let follows = |line: &[u8]| {
        let follows = serde_json::from_slice(line).is_ok_and(|frame: Change| frame.apply(&mut view).is_some());
        frames += usize::from(follows);
        follows
    };
    let (header, bundle) = read(&file, follows).map_err(|cause| Error::file(path, cause))?;
    may_replace(replay, Overwrite::OwnOutput)?;
    pack(&file, frames, &header, &bundle, replay)?;
    _ = std::fs::remove_file(path);
    Ok(true)
}

/// Plays a match between bots and saves its replay, in memory that does not grow with the match. If the program is
/// killed, what was played is beside `path`, with the ending [`UNFINISHED_EXTENSION`].
#[doc(hidden)]
pub fn record_bots(arena: Arc<Compiled>, setup: Setup, path: &Path, overwrite: Overwrite) -> Result<MatchResult> {
    may_replace(path, overwrite)?;
    let (mut capture, mut game) = (Capture::new(Arc::new(About::new(&arena))), Match::new(arena, setup)?);
    let (mut journal, mut written) = (Journal::begin(path, game.arena())?, Ok(()));
    game.play_out_watched(|game| {
        if written.is_ok() {
            written = journal.write(&Record::of_tick(&mut capture, game));
        }
    });
    written?;
    let header = capture.finish(&game).ok_or_else(too_much)?;
    journal.finish(&header)?;
    Ok(header.result)
}
