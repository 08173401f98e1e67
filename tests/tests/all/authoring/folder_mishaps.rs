//! What ordinarily goes wrong around a linked folder, through the commands.

use crate::teammate::Teammate;
use arena_content::{Catalog, Document, Store};
use arena_tests::AsciiArena;
use serde_json::{Value, json};
use std::fs;

fn author() -> Teammate {
    Teammate::first(&AsciiArena::new("Team Deathmatch", "a......... .........b").project)
}

fn name_of(author: &Teammate, kind: &str) -> String {
    let store = Store::open(&author.path("p.arena"), Catalog::standard()).unwrap();
    store.project().entries(kind).next().unwrap().name.clone()
}

fn item(name: &str, tier: u32) -> Value {
    json!({ "name": name, "tier": tier })
}

#[test]
#[cfg_attr(no_git, ignore = "needs git")]
fn a_large_deletion_is_shown_and_taken_in_only_by_force_after_a_backup() {
    let author = author();
    let messages = fs::read_dir(author.path("git/messages")).unwrap().count();
    fs::remove_dir_all(author.path("git/messages")).unwrap();
    for line in ["sync p.arena", "check p.arena"] {
        author.is_refused(line, &format!("{messages} messages"));
    }
    author.put("item", item("Axe", 2));
    assert!(!author.path("git/messages").exists());

    let backup = author.json("sync p.arena --force")["backup"].as_str().unwrap().to_owned();
    let count =
        |file: &str| Store::open(&author.path(file), Catalog::standard()).unwrap().project().entries("message").count();
    assert_eq!([count(&backup), count("p.arena")], [messages, 0]);
    assert!(author.path("git/items/Axe.json").exists());
}

#[test]
#[cfg_attr(no_git, ignore = "needs git")]
fn unpack_keeps_a_teammates_new_file_and_refuses_to_undo_their_change() {
    let author = author();
    let teammate = author.join();
    teammate.put("item", item("Axe", 2)).commit();
    author.pull();
    let warnings = author.json("unpack p.arena git")["warnings"].to_string();
    assert!(warnings.contains("Kept items/Axe.json"), "{warnings}");
    author.json("sync p.arena");
    assert_eq!(author.stored("item", "Axe", "tier"), 2);

    teammate.put("item", item("Axe", 3)).commit();
    author.pull().is_refused("unpack p.arena git", "someone else has changed items/Axe.json");
    author.json("unpack p.arena git --force");
    let tier = |path| serde_json::from_str::<Value>(&author.read(path)).unwrap()["tier"].clone();
    assert_eq!([tier("git/items/Axe.json"), tier("git/.arena-sync/replaced/items/Axe.json")], [2, 3]);
}

#[test]
#[cfg_attr(no_git, ignore = "needs git")]
fn a_script_unpacks_again_to_its_own_output_with_no_flag() {
    let author = author();
    author.json("sync p.arena --stop");
    author.put("item", item("Axe", 2)).put("item", item("Club", 2)).json("unpack p.arena out");
    author.put("item", item("Axe", 3)).json("remove p.arena item Club");
    assert_eq!(author.json("unpack p.arena out")["warnings"], json!([]));
    assert!(!author.path("out/items/Club.json").exists());

    // The first release left no ledger there, and nor does a clone have one.
    fs::remove_dir_all(author.path("out/.arena-sync")).unwrap();
    author.put("item", item("Axe", 4)).json("unpack p.arena out");
    assert!(author.read("out/items/Axe.json").contains("\"tier\": 4"));
}

#[test]
#[cfg_attr(no_git, ignore = "needs git")]
fn an_older_copy_of_the_project_takes_in_all_that_has_come_since() {
    for made_by_the_first_release in [false, true] {
        let author = author();
        let teammate = author.join();
        author.put("item", item("Club", 1)).copy("p.arena", "old");
        if made_by_the_first_release {
            let old = rusqlite::Connection::open(author.path("old")).unwrap();
            old.execute("DELETE FROM setting WHERE name != 'folder'", []).unwrap();
        }
        teammate.put("item", item("Axe", 2)).commit();
        author.pull().put("item", item("Club", 5)).copy("old", "p.arena");
        author.json("sync p.arena");
        assert_eq!(["Axe", "Club"].map(|name| author.stored("item", name, "tier")), [2, 5]);
    }
}

#[test]
#[cfg_attr(no_git, ignore = "needs git")]
fn a_copy_is_not_linked_and_a_project_that_was_moved_still_is() {
    let author = author();
    author.copy("p.arena", "copy.arena");
    author.is_refused("unpack copy.arena git", "another project");
    let put = |project, name| author.json(&author.putting("item", item(name, 2)).replace("p.arena", project));
    put("copy.arena", "Axe");
    fs::rename(author.path("p.arena"), author.path("moved.arena")).unwrap();
    put("copy.arena", "Club");
    put("moved.arena", "Mace");
    let written = ["Axe", "Club", "Mace"].map(|name| author.path(&format!("git/items/{name}.json")).exists());
    assert_eq!(written, [false, false, true]);
}

#[test]
#[cfg_attr(no_git, ignore = "needs git")]
fn unpack_refuses_another_projects_folder() {
    let author = author();
    author.json("new other.arena --empty");
    author.is_refused("unpack other.arena git", "the folder of another project, ../p.arena");
}

#[test]
#[cfg_attr(no_git, ignore = "needs git")]
fn pulled_content_is_what_is_judged_and_the_folder_alone_will_do() {
    let author = author();
    let (teammate, arena) = (author.join(), name_of(&author, "arena"));
    let mut record = teammate.json(&format!("get p.arena arena {arena}"));
    record["name"] = "Pulled".into();
    record["overrides"] = json!({ "team_size": 1, "win": { "type": "reach", "of": "kills", "count": 1 } });
    teammate.put("arena", record).commit();
    author.pull();
    for source in ["p.arena", "git"] {
        author.json(&format!("check {source} Pulled"));
        assert_eq!(author.json(&format!("playtest {source} Pulled"))["players"].as_array().unwrap().len(), 2);
        assert_eq!(author.json(&format!("lab {source} Pulled --matches 2"))["matches"], 2);
    }
    assert_eq!(author.stored("arena", "Pulled", "name"), Value::Null);
    assert_eq!(author.json("publish git --out ci.arenapack"), author.json("publish p.arena --out own.arenapack"));

    author.write("git/items/Broken.json", "{\n<<<<<<< HEAD\n");
    author.is_refused("check p.arena", "merge-conflict marker");
    author.json("list p.arena item");
}

#[test]
#[cfg_attr(no_git, ignore = "needs git")]
fn a_refused_edit_changes_nothing_and_an_accepted_one_builds_on_the_pull() {
    let author = author();
    author.write("git/items/by hand.json", &item("Axe", 2).to_string());
    author.is_refused(&author.putting("item", item("Club", 99)), "tier");
    author.put("item", item("Axe", 3));
    assert_eq!(author.stored("item", "Axe", "tier"), 3);
    assert!(author.read("git/items/Axe.json").contains("\"tier\": 3"));
    assert_eq!(["by hand.json", "Axe.json.mine"].map(|name| author.path("git/items").join(name).exists()), [false; 2]);
}

#[test]
#[cfg_attr(no_git, ignore = "needs git")]
fn of_two_markers_with_one_name_everyone_renames_the_same() {
    let author = author();
    let (teammate, map) = (author.join(), name_of(&author, "map"));
    let marker = |x: f32| json!({ "name": "Twin", "map": map, "at": [x, 0.5], "kind": "spawn" });
    author.put("marker", marker(3.5)).commit();
    teammate.put("marker", marker(5.5)).commit();
    author.pull();
    teammate.pull();
    author.json("pack git packed.arena");
    let packed = author.json("get packed.arena marker Twin")["at"].clone();
    for person in [&author, &teammate] {
        person.json("sync p.arena");
        assert_eq!(person.stored("marker", "Twin", "at"), packed);
        assert_ne!(person.stored("marker", "Twin (2)", "at"), Value::Null);
    }
    teammate.commit();
    author.pull();
}

#[test]
#[cfg_attr(no_git, ignore = "needs git")]
fn a_marker_on_a_map_that_a_teammate_removed_is_kept_in_a_file() {
    let author = author();
    let (teammate, map) = (author.join(), name_of(&author, "map"));
    teammate.json(&format!("remove p.arena map {map}"));
    teammate.commit();
    author.put("marker", json!({ "name": "Mine", "map": map, "at": [3.5, 0.5], "kind": "spawn" })).pull();
    author.json("sync p.arena");
    let left: Vec<_> = fs::read_dir(author.path(&format!("git/markers/{map}"))).unwrap().flatten().collect();
    assert_eq!(left.len(), 1);
    assert!(fs::read_to_string(left[0].path()).unwrap().contains("\"Mine\""));
}

#[test]
#[cfg_attr(no_git, ignore = "needs git")]
fn two_people_who_publish_neither_conflict_nor_share_a_version() {
    let author = author();
    let teammate = author.join();
    let publish = |person: &Teammate, notes| {
        let version = person.json(&format!("publish p.arena --out b.arenapack --notes {notes}"))["version"].as_u64();
        person.commit();
        version.unwrap()
    };
    let apart = [publish(&author, "a"), publish(&author, "b"), publish(&teammate, "c"), publish(&teammate, "d")];
    assert_eq!([apart[0], apart[1], apart[2] / 10_000, apart[3] - apart[2]], [1, 2, 1, 1]);
    author.pull();
    teammate.pull();
    let later = [publish(&teammate, "e"), publish(&author, "f")];
    assert_eq!([later[0] - apart[3], later[1] / 10_000], [1, 2]);
    author.pull();
    teammate.pull();
}

#[test]
#[cfg_attr(no_git, ignore = "needs git")]
fn many_renamed_records_keep_their_ids_and_are_no_deletion() {
    let project = AsciiArena::new("Team Deathmatch", "a......... .........b").project;
    let body = |name: &str, number: u32| json!({ "name": format!("{name} {number}"), "value": number });
    let items: Vec<_> = (0..300).map(|number| Document::new("item", body("Old", number))).collect();
    let project = project.with_documents(&items).unwrap();
    let author = Teammate::first(&project);
    for number in 0..300 {
        fs::remove_file(author.path(&format!("git/items/Old {number}.json"))).unwrap();
        author.write(&format!("git/items/New {number}.json"), &body("New", number).to_string());
    }
    author.json("sync p.arena");
    let after = Store::open(&author.path("p.arena"), Catalog::standard()).unwrap();
    for number in 0..300 {
        let id = project.find("item", &format!("Old {number}")).unwrap().id;
        assert_eq!(after.project().entry(id).unwrap().name, format!("New {number}"));
    }
}
