//! Holds a crate's top folders to the order that its lib.rs gives, lowest first, in lines such as
//! ``//! 1. `grid`: cells, sight, paths``.

use super::modules::{self, Module, Segments};
use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

fn listed(src: &Path) -> Vec<String> {
    let folder = |line: &str| {
        let (number, rest) = line.strip_prefix("//! ")?.split_once(". `")?;
        number.trim().parse::<u32>().ok()?;
        Some(rest.split_once('`')?.0.trim_end_matches('/').to_owned())
    };
    std::fs::read_to_string(src.join("lib.rs")).unwrap().lines().filter_map(folder).collect()
}

/// Each folder or loose file that the list lacks, and each import of a higher folder by a lower.
pub fn faults(src: &Path) -> Vec<String> {
    let (order, mut faults) = (listed(src), Vec::new());
    let present: BTreeSet<String> = std::fs::read_dir(src)
        .unwrap()
        .map(|entry| entry.unwrap().file_name().to_string_lossy().trim_end_matches(".rs").to_owned())
        .filter(|name| name != "lib" && name != "main")
        .collect();
    let wanted: BTreeSet<String> = order.iter().cloned().collect();
    faults.extend(present.difference(&wanted).map(|name| format!("{name} is not in the list in lib.rs")));
    faults.extend(wanted.difference(&present).map(|name| format!("{name} is in the list in lib.rs, but not in src")));

    let tree = Tree { modules: modules::read(src), folders: present };
    let level = |folder: &String| order.iter().position(|listed| listed == folder);
    for (from, module) in &tree.modules {
        let Some(own) = from.first().and_then(level) else { continue };
        for path in module.paths.iter().filter(|path| path.len() > 1) {
            let higher = tree.folders_behind(from, path).into_iter().filter(|folder| level(folder) > Some(own));
            faults.extend(higher.map(|folder| {
                format!("{} imports {}, but {folder} is above {}", module.file.display(), path.join("::"), from[0])
            }));
        }
    }
    faults
}

struct Tree {
    modules: BTreeMap<Segments, Module>,
    folders: BTreeSet<String>,
}

impl Tree {
    /// The path from the crate's root that a path in a module stands for. `None` if it starts outside the crate, or
    /// from an import, which is judged where it is made.
    fn absolute(&self, from: &[String], path: &[String]) -> Option<Segments> {
        match path.split_first()? {
            (first, rest) if first == "crate" => Some(rest.to_vec()),
            (first, rest) if first == "self" => self.absolute(from, rest),
            (first, rest) if first == "super" => {
                let parent = from.split_last()?.1;
                self.absolute(parent, rest).or_else(|| Some([parent, rest].concat()))
            }
            (first, _) => self.modules[from].items.contains(first).then(|| [from, path].concat()),
        }
    }

    /// The top folders that a path leads to, through whatever lib.rs and the modules within it export again.
    fn folders_behind(&self, from: &[String], path: &[String]) -> BTreeSet<String> {
        let Some(path) = self.absolute(from, path) else { return BTreeSet::new() };
        if let Some(folder) = path.first().filter(|first| self.folders.contains(*first)) {
            return BTreeSet::from([folder.clone()]);
        }
        let depth = (0..=path.len()).rfind(|depth| self.modules.contains_key(&path[..*depth])).unwrap_or(0);
        let (owner, name) = (&path[..depth], path.get(depth).filter(|name| *name != "*"));
        let exports = |(alias, source): &&(String, Segments)| {
            name.is_none_or(|name| alias == name || alias == "*" && self.glob_has(owner, source, name))
        };
        let sources = self.modules[owner].imports.iter().filter(exports);
        sources.flat_map(|(_, source)| self.folders_behind(owner, source)).collect()
    }

    fn glob_has(&self, from: &[String], glob: &[String], name: &String) -> bool {
        let Some(path) = self.absolute(from, &glob[..glob.len() - 1]) else { return false };
        self.modules.get(&path).is_some_and(|module| {
            module.items.contains(name)
                || module.imports.iter().any(|(alias, source)| {
                    alias == name || alias == "*" && source[0] != "super" && self.glob_has(&path, source, name)
                })
        })
    }
}
