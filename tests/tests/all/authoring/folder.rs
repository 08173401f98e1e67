//! Projects as folders of JSON, and linked folders.

use arena_content::{Catalog, Document, Project, Store, bundle, folder, import, stock};
use arena_tests::assert_contains;
use serde_json::{Value, json};
use std::path::{Path, PathBuf};
use tempfile::TempDir;

/// The starter with an imported map and some awkward names, unpacked to `git`.
fn unpacked() -> (TempDir, PathBuf, Store) {
    let (temporary, starter) = (tempfile::tempdir().unwrap(), stock::starter(Catalog::standard()).unwrap());
    let names = ["CON", "a/b: c?", "..", &"é".repeat(120)].map(|name| Document::new("item", json!({ "name": name })));
    let project = starter
        .apply(&import::import(&starter, &crate::own_map("yard.tmx"), &Default::default()).unwrap().transaction)
        .unwrap()
        .with_documents(&names)
        .unwrap();
    let (store, git) =
        (Store::create(&temporary.path().join("p.arena"), &project).unwrap(), temporary.path().join("git"));
    folder::unpack(&store, &git, folder::Destroy::Refuse).unwrap();
    (temporary, git, store)
}

fn pack(git: &Path) -> Result<(Project, Vec<String>), String> {
    let temporary = tempfile::tempdir().unwrap();
    let (store, warnings) = folder::pack(git, &temporary.path().join("new.arena"), Catalog::standard())
        .map_err(|error| error.to_string())?;
    Ok((store.project().as_ref().clone(), warnings))
}

fn put(store: &mut Store, kind: &str, body: Value) {
    store.commit(&store.project().saving("", &[Document::new(kind, body)]).unwrap().0).unwrap();
}

fn amend(file: &Path, from: &str, to: &str) {
    std::fs::write(file, std::fs::read_to_string(file).unwrap().replacen(from, to, 1)).unwrap();
}

fn tier(project: &Project, item: &str) -> Value {
    project.find("item", item).unwrap().body["tier"].clone()
}

#[test]
fn pack_after_unpack_publishes_the_same_bytes() {
    let (temporary, git, mut store) = unpacked();
    let publish = |store: &mut Store, notes| {
        bundle::publish(store, &temporary.path().join("b.arenapack"), notes)
            .map(|made| (made.version, made.sha256))
            .unwrap()
    };
    let (_, second) = (publish(&mut store, "one"), publish(&mut store, "two"));
    folder::unpack(&store, &git, folder::Destroy::Refuse).unwrap();
    let (mut packed, _) = folder::pack(&git, &temporary.path().join("q.arena"), Catalog::standard()).unwrap();
    assert_eq!(publish(&mut packed, "two"), second);
    assert_eq!(arena_content::changes::by_name(&store.project().documents(), &packed.project().documents()), []);
}

#[test]
#[cfg_attr(no_git, ignore = "needs git")]
fn two_branches_that_each_add_a_marker_and_an_item_merge_with_no_conflict() {
    let (temporary, git, _) = unpacked();
    let run = |line: &str| crate::teammate::git(&git, line);
    ["init", "add -A", "commit -m start", "tag start"].into_iter().for_each(run);
    for (branch, x) in [("left", 10.5), ("right", 12.5)] {
        run(&format!("checkout -b {branch} start"));
        let (mut store, _) = folder::pack(&git, &temporary.path().join(branch), Catalog::standard()).unwrap();
        put(&mut store, "marker", json!({ "name": "Spawn 99", "map": "Crossfire", "at": [x, 5.5], "kind": "spawn" }));
        put(&mut store, "item", json!({ "name": branch }));
        folder::unpack(&store, &git, folder::Destroy::Refuse).unwrap();
        ["add -A", "commit -m more"].into_iter().for_each(run);
    }
    run("merge left -m both");
    let (project, warnings) = pack(&git).unwrap();
    assert!(
        [("item", "left"), ("item", "right"), ("marker", "Spawn 99"), ("marker", "Spawn 99 (2)")]
            .iter()
            .all(|(kind, name)| project.find(kind, name).is_ok())
    );
    assert!(warnings.concat().starts_with("Two markers are called \"Spawn 99\""));
}

#[test]
fn two_people_who_each_wire_a_door_of_one_name_keep_their_own_wires() {
    let (temporary, git, first) = unpacked();
    let (second, _) = folder::pack(&git, &temporary.path().join("q.arena"), Catalog::standard()).unwrap();
    let mut sides = [(first, git, 10.5), (second, temporary.path().join("clone"), 12.5)];
    for (store, git, x) in &mut sides {
        folder::unpack(store, git, folder::Destroy::Refuse).unwrap();
        folder::link(store, git).unwrap();
        put(store, "marker", json!({ "name": "Hatch", "map": "Crossfire", "at": [*x, 5.5], "kind": "device-door" }));
        let button = json!({ "type": "device-button", "wires": [{ "to": "Hatch" }] });
        put(store, "marker", json!({ "name": "Lever", "map": "Crossfire", "at": [*x, 7.5], "kind": button }));
        folder::sync(store).unwrap();
    }
    let [here, there] = [0, 1].map(|side| sides[side].1.join("markers/Crossfire"));
    for (from, to) in [(&here, &there), (&there, &here)] {
        for file in from.read_dir().unwrap().flatten().filter(|file| !to.join(file.file_name()).exists()) {
            std::fs::copy(file.path(), to.join(file.file_name())).unwrap();
        }
    }
    for (store, git, _) in &mut sides {
        folder::sync(store).unwrap();
        for project in [store.project().as_ref().clone(), pack(git).unwrap().0] {
            let marker = |name: &str| project.document(project.find("marker", name).unwrap()).body;
            for lever in ["Crossfire/Lever", "Crossfire/Lever (2)"].map(marker) {
                assert_eq!(marker(lever["kind"]["wires"][0]["to"].as_str().unwrap())["at"][0], lever["at"][0]);
            }
        }
    }
}

#[test]
fn fonts_and_images_with_awkward_names_come_back_from_a_folder() {
    let (temporary, git, mut store) = unpacked();
    let font = Document::new("font", json!({ "name": "Body" }));
    let mut documents = vec![Document { data: Some(std::fs::read(super::looks::A_FONT).unwrap().into()), ..font }];
    for (name, side) in [("dot", 1), ("dot.json", 2)] {
        let (file, image) = (temporary.path().join("dot.png"), json!({ "name": name, "width": side, "height": side }));
        image::RgbaImage::new(side, side).save(&file).unwrap();
        documents.push(Document { data: Some(std::fs::read(file).unwrap().into()), ..Document::new("image", image) });
    }
    store.commit(&store.project().saving("", &documents).unwrap().0).unwrap();
    folder::unpack(&store, &git, folder::Destroy::Refuse).unwrap();
    assert_eq!(arena_content::changes::by_name(&store.project().documents(), &pack(&git).unwrap().0.documents()), []);
}

#[test]
fn files_are_read_as_people_save_them_or_refused_with_file_line_and_cause() {
    let (_temporary, git, _) = unpacked();
    let file = git.join("items/Mine.json");
    let loose = "\u{feff}{ // mine\r\n \"Name\": \"a // b,}\", /* \" */ \"TIER\": 3,\r\n}";
    std::fs::write(&file, loose.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>()).unwrap();
    assert_eq!(tier(&pack(&git).unwrap().0, "a // b,}"), 3);
    let faults = [
        (
            "{\n\"name\": \"Mine\",\n\"teir\": 3}",
            "Mine.json: line 3: teir: there is no such field; did you mean \"tier\"?",
        ),
        ("{\n<<<<<<< HEAD\n", "Mine.json: line 2 is a merge-conflict marker"),
        ("{\"name\": \"short bow\"}", "items/Mine.json has the name \"Short bow\" too"),
        (
            "{\"name\": \"Mine\",\n\"kind\": {\"type\": \"pet\",\n\"monster\": \"Wolfe\"}}",
            "line 3: kind.monster: there is no monster called \"Wolfe\"; did you mean \"Wolf\"",
        ),
        ("{\"name\": \"Mine\", \"file\": \"../../p.arena\"}", "is not beside it"),
    ];
    for (text, cause) in faults {
        std::fs::write(&file, text).unwrap();
        assert!(pack(&git).err().unwrap().contains(cause), "{:?}", pack(&git).err());
    }
}

#[test]
fn a_linked_folder_stays_in_step_both_ways_and_neither_side_loses_an_edit() {
    let (_temporary, git, mut store) = unpacked();
    folder::link(&store, &git).unwrap();
    let (axe, sword, id) = (
        git.join("items/Axe.json"),
        git.join("items/Sword.json"),
        store.project().find("bot-skill", "Easy").unwrap().id,
    );
    put(&mut store, "item", json!({ "name": "Axe" }));
    std::fs::write(git.join("items/by hand.json"), r#"{"name": "Sword", "tier": 2}"#).unwrap();
    amend(&git.join("bot-skills/Easy.json"), "\"Easy\"", "\"Gentle\"");
    std::fs::rename(git.join("bot-skills/Easy.json"), git.join("bot-skills/Gentle.json")).unwrap();
    std::fs::remove_file(git.join("items/Short bow.json")).unwrap();
    assert!(folder::sync(&mut store).unwrap().concat().contains("\"Short bow\" was removed, and the"));
    assert_eq!([axe.exists(), sword.exists(), git.join("items/by hand.json").exists()], [true, true, false]);
    assert_eq!(store.project().entry(id).unwrap().name, "Gentle");

    amend(&sword, "\"tier\": 2", "\"tier\": 99");
    put(&mut store, "item", json!({ "name": "Axe", "tier": 5 }));
    assert!(folder::sync(&mut store).unwrap_err().to_string().contains("Sword.json: line 5: tier: must be at most 20"));
    assert_contains(std::fs::read_to_string(&axe).unwrap(), "\"tier\": 5");
    assert_contains(std::fs::read_to_string(&sword).unwrap(), "99");

    amend(&sword, "99", "9");
    put(&mut store, "item", json!({ "name": "Sword", "tier": 7 }));
    assert_contains(folder::sync(&mut store).unwrap().concat(), "changed on both sides");
    assert_eq!(tier(store.project(), "Sword"), 9);
    assert!(std::fs::read_to_string(git.join("items/Sword.json.mine")).unwrap().contains("\"tier\": 7"));
    store.commit(&store.project().deletion(store.project().find("item", "Axe").unwrap().id)).unwrap();
    assert_eq!(folder::sync(&mut store).unwrap(), [""; 0]);
    assert!(!axe.exists());
}
