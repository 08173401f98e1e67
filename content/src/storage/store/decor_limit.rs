//! The limit on decor. Format 1 had none, so it holds for edits alone, and never for what is opened, packed or undone.

use crate::base::{Error, Result, english, limits};
use crate::model::records::Map;
use crate::model::{Edit, Project, Record, Transaction};

fn count(project: &Project) -> usize {
    project.all::<Map>().flat_map(|(_, map)| &map.art.layers).map(|layer| layer.decor.len()).sum()
}

/// Refuses a transaction that leaves a project with too much decor, and with more than it had.
pub(super) fn check(transaction: &Transaction, before: &Project, after: &Project) -> Result<()> {
    let saves_a_map = transaction.edits.iter().any(|edit| matches!(edit, Edit::Put { kind, .. } if *kind == Map::KIND));
    if saves_a_map && count(after) > limits::DECOR.max(count(before)) {
        let most = english::grouped(limits::DECOR as u64);
        return Err(Error::Request(format!("there are too many tiles off the grid: a project holds at most {most}")));
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::records::{ArtLayer, Decor};
    use crate::model::{Catalog, Ref};
    use crate::storage::Store;

    #[test]
    fn a_project_with_too_much_decor_opens_and_takes_no_more() {
        let (folder, id) = (tempfile::tempdir().unwrap(), Ref::random());
        let with = |pieces: usize| {
            let mut map = Map { name: "Forest".to_owned(), width: 8, height: 8, ..Map::default() };
            map.art.layers.push(ArtLayer { decor: vec![Decor::default(); pieces], ..ArtLayer::default() });
            Transaction::new("Plant").put(id, &map)
        };
        let project = Project::empty(Catalog::standard()).apply(&with(limits::DECOR + 2)).unwrap();
        let mut store = Store::create(&folder.path().join("old.arena"), &project).unwrap();

        let refusal = store.commit(&with(limits::DECOR + 3)).unwrap_err().to_string();
        assert!(refusal.contains("at most 100,000"), "{refusal}");
        store.commit(&with(limits::DECOR + 1)).unwrap();
    }
}
