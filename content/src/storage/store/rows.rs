//! Records and chunks as table rows.

use super::format::explain;
use super::seal::Seals;
use crate::base::{Error, Result};
use crate::grid::Cell;
use crate::model::chunks::CHUNK_CELLS;
use crate::model::draft::Draft;
use crate::model::shape::keep_ids;
use crate::model::stored::Unchecked;
use crate::model::transaction::{Difference, refused};
use crate::model::{Catalog, Chunk, ChunkKey, Edit, Layer, Project, Ref, Stored};
use flate2::Compression;
use flate2::read::{ZlibDecoder, ZlibEncoder};
use rusqlite::{Connection, Row};
use std::collections::BTreeSet;
use std::io::Read;
use std::path::Path;
use std::sync::Arc;

type Failure = Box<dyn std::error::Error>;

pub(super) fn data_version(connection: &Connection) -> rusqlite::Result<i64> {
    connection.pragma_query_value(None, "data_version", |row| row.get(0))
}

/// The newest format among the records that [`write`] would put.
pub(super) fn format_needed(before: &Project, after: &Project) -> u32 {
    let format = |difference| if let Difference::Put(record) = difference { record.format_version() } else { 1 };
    before.differences(after).map(format).max().unwrap_or(1)
}

/// Turns the rows of `before` into those of `after`.
pub(super) fn write(connection: &Connection, file: &Path, before: &Project, after: &Project) -> rusqlite::Result<()> {
    let run = |sql: &str, values: &[&dyn rusqlite::ToSql]| connection.prepare(sql)?.execute(values).map(drop);
    let mut put = connection.prepare("INSERT OR REPLACE INTO record (id, kind, body, data) VALUES (?, ?, ?, ?)")?;
    let mut differences = before.differences(after).peekable();
    if differences.peek().is_some() {
        Seals::of(file, after.all_stored().map(|record| (record.kind.name, record.checksum))).save(connection)?;
    }
    differences.try_for_each(|difference| match difference {
        Difference::Put(record) => {
            super::format::raise(connection, record.format_version())?;
            put.execute((record.id.to_string(), record.kind.name, record.text(), record.data.as_deref())).map(drop)
        }
        Difference::Remove(id) => run("DELETE FROM record WHERE id = ?", &[&id.to_string()]),
        Difference::Paint(ChunkKey { map, layer, at }, Some(cells)) => run(
            "INSERT OR REPLACE INTO chunk (map, layer, x, y, cells) VALUES (?, ?, ?, ?, ?)",
            &[&map.id.to_string(), &layer.0, &at.x, &at.y, &pack(cells)?],
        ),
        Difference::Paint(ChunkKey { map, layer, at }, None) => run(
            "DELETE FROM chunk WHERE map = ? AND layer = ? AND x = ? AND y = ?",
            &[&map.id.to_string(), &layer.0, &at.x, &at.y],
        ),
    })
}

/// The whole project, and the `data_version` that it was read at.
pub(super) fn read(connection: &Connection, path: &Path, catalog: Arc<Catalog>) -> Result<(Project, i64)> {
    let read_all = || -> Result<_, Failure> {
        let (rows, sealed) = read_records(connection, path, &catalog)?;
        let empty = Project::empty(catalog);
        let mut draft = Draft::of(&empty);
        for row in rows {
            draft.put(if sealed.contains(row.kind.name) { row.trusted()? } else { checked(row)? });
        }
        for chunk in connection.prepare("SELECT map, layer, x, y, cells FROM chunk")?.query_and_then([], read_chunk)? {
            draft.restore(chunk?)?;
        }
        Ok((draft.finish()?, data_version(connection)?))
    };
    read_all().map_err(|failure| match failure.downcast_ref() {
        Some(error) => explain(path, error),
        None => Error::file(path, format!("the project is damaged: {failure}")),
    })
}

/// Every record's row, and the kinds whose rows need no checking.
fn read_records(
    connection: &Connection,
    path: &Path,
    catalog: &Catalog,
) -> Result<(Vec<Unchecked>, BTreeSet<&'static str>), Failure> {
    let read = |row: &Row| -> Result<Unchecked, Failure> {
        let (id, kind) = (row.get::<_, String>(0)?.parse()?, catalog.kind(&row.get::<_, String>(1)?)?);
        Ok(Unchecked::new(id, kind.clone(), row.get(2)?, row.get::<_, Option<Vec<u8>>>(3)?.map(Arc::from)))
    };
    let mut statement = connection.prepare("SELECT id, kind, body, data FROM record")?;
    let rows: Vec<Unchecked> = statement.query_and_then([], read)?.collect::<Result<_, _>>()?;
    let sealed = Seals::of(path, rows.iter().map(|row| (row.kind.name, row.checksum))).unbroken(connection)?;
    Ok((rows, sealed))
}

/// Other tools can write to a SQLite file, so ranges are checked again here. Fields added since get their defaults.
fn checked(row: Unchecked) -> Result<Stored, Failure> {
    let (kind, body) = (row.kind.clone(), serde_json::from_str(&row.text)?);
    let conformed = kind.shape.conform(&body, &keep_ids);
    let conformed = conformed.map_err(|refusal| format!("the {} {}: {refusal}", kind.noun(), body["name"]))?;
    Ok(row.replaced_by(conformed).map_err(|refusal| refused(kind.name, &body, refusal))?)
}

fn read_chunk(row: &Row) -> Result<Edit, Failure> {
    let map = Ref::new(row.get::<_, String>(0)?.parse()?);
    let key = ChunkKey { map, layer: Layer(row.get(1)?), at: Cell::new(row.get(2)?, row.get(3)?) };
    let mut bytes = [0; CHUNK_CELLS * 4];
    ZlibDecoder::new(row.get::<_, Vec<u8>>(4)?.as_slice()).read_exact(&mut bytes)?;
    let codes = bytes.as_chunks().0;
    Ok(Edit::Paint { key, cells: Some(Arc::new(std::array::from_fn(|index| u32::from_le_bytes(codes[index])))) })
}

fn pack(cells: &Chunk) -> rusqlite::Result<Vec<u8>> {
    let bytes: Vec<u8> = cells.iter().flat_map(|code| code.to_le_bytes()).collect();
    let mut packed = Vec::new();
    let written = ZlibEncoder::new(bytes.as_slice(), Compression::fast()).read_to_end(&mut packed);
    written.map(|_| packed).map_err(|error| rusqlite::Error::ToSqlConversionFailure(error.into()))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::editing::stock;
    use crate::storage::Store;

    #[test]
    fn only_rows_that_were_written_elsewhere_are_checked_again() {
        let (folder, catalog) = (tempfile::tempdir().unwrap(), Catalog::standard());
        let [path, copy] = ["game.arena", "copy.arena"].map(|name| folder.path().join(name));
        let unsealed = |path: &Path| {
            let (rows, sealed) = read_records(&Connection::open(path).unwrap(), path, &catalog).unwrap();
            rows.iter().map(|row| row.kind.name).filter(|kind| !sealed.contains(kind)).collect::<BTreeSet<_>>()
        };
        let add_an_item = |path: &Path| {
            let mut store = Store::open(path, catalog.clone()).unwrap();
            store.commit(&store.project().blank_record(catalog.kind("item").unwrap()).1).unwrap();
        };
        Store::create(&path, &stock::starter(catalog.clone()).unwrap()).unwrap();
        assert_eq!(unsealed(&path), [].into());

        let rename = "UPDATE record SET body = json_set(body, '$.name', id) WHERE kind = 'kit'";
        Connection::open(&path).unwrap().execute(rename, []).unwrap();
        assert_eq!(unsealed(&path), ["kit"].into());
        add_an_item(&path);
        assert_eq!(unsealed(&path), [].into());

        std::fs::copy(&path, &copy).unwrap();
        assert!(unsealed(&copy).contains("item"), "{:?}", unsealed(&copy));
        add_an_item(&copy);
        assert_eq!(unsealed(&copy), [].into());
    }
}
