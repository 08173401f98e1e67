//! LDtk, wall masks, rules for walls, and maps that follow their files.

use arena_content::import::{self, Import, Options};
use arena_content::{Catalog, Project, records::Marker, stock};
use arena_tests::assert_contains;
use serde_json::{Value, json};
use std::path::Path;
use tap::Tap;

/// One row of three cells, with a start and a trail.
pub fn tiled(walls: [u32; 3], start: f64) -> String {
    let objects = json!([
        { "id": 7, "type": "start", "x": start, "y": 8, "properties": [{ "name": "music", "value": "calm" }] },
        { "id": 9, "name": "Trail", "x": 8, "y": 8, "polyline": [{ "x": 0, "y": 0 }, { "x": 16, "y": 0 }] }
    ]);
    let layers = json!([{ "type": "tilelayer", "name": "Collision", "data": walls }, { "type": "objectgroup", "name": "Things", "objects": objects }]);
    json!({ "type": "map", "width": 3, "height": 1, "tilewidth": 16, "tileheight": 16, "tilesets": [{ "firstgid": 1 }], "layers": layers }).to_string()
}

fn ldtk() -> Value {
    let values = json!([{ "value": 1, "identifier": "rock" }, { "value": 2, "identifier": "ladder" }, { "value": 3, "identifier": "water" }]);
    let level = |name: &str, cells: [u32; 4]| json!({ "identifier": name, "pxWid": 32, "pxHei": 8, "layerInstances": [{ "__identifier": "Collisions", "__cWid": 4, "__gridSize": 8, "layerDefUid": 5, "intGridCsv": cells }] });
    json!({ "__header__": {}, "defs": { "layers": [{ "uid": 5, "intGridValues": values }] }, "levels": [level("Cave", [1, 2, 3, 0]), level("Hall", [0, 0, 0, 1])] })
}

fn read(file: &Path, options: Options) -> Result<(Project, Import), String> {
    let library = stock::library(Catalog::standard()).unwrap();
    let import = import::import(&library, file, &options).map_err(|error| error.to_string())?;
    Ok((library.apply(&import.transaction).unwrap(), import))
}

/// Writes the row of three cells, and imports it to follow its file.
fn linked(file: &Path, markers: [&str; 2]) -> (Project, Import) {
    std::fs::write(file, tiled([0, 0, 1], 8.0)).unwrap();
    let (markers, folder) = (markers.map(|text| text.parse().unwrap()).into(), file.parent().map(Path::to_owned));
    read(file, Options::default().tap_mut(|options| (options.markers, options.link_from) = (markers, folder))).unwrap()
}

fn walls(bytes: impl AsRef<[u8]>, level: Option<&str>, rule: Option<&str>) -> Result<(String, String), String> {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, bytes).unwrap();
    let (project, import) = read(
        file.path(),
        Options::default().tap_mut(|options| {
            (options.level, options.walls) = (level.map(str::to_owned), rule.map(|rule| rule.parse().unwrap()))
        }),
    )?;
    Ok((project.ground(import.map).unwrap().grid().rows().concat(), import.report.warnings.concat()))
}

#[test]
fn an_ldtk_level_is_chosen_by_name_and_ladders_are_not_walls() {
    let (rows, warning) = walls(ldtk().to_string(), None, None).unwrap();
    assert_eq!(rows, "#.~.");
    assert_contains(&warning, "It has 2 levels");
    assert_eq!(walls(ldtk().to_string(), Some("hall"), None).unwrap(), ("...#".to_owned(), String::new()));
    assert_eq!(walls(ldtk().to_string(), Some("Cave"), Some("value:Collisions=2 + type:rock")).unwrap().0, "##..");
    assert!(walls(ldtk().to_string(), Some("Hal"), None).unwrap_err().contains("did you mean \"Hall\""));
    let mut short = ldtk();
    short["levels"][0]["layerInstances"][0]["intGridCsv"] = json!([1, 0]);
    assert!(walls(short.to_string(), None, None).unwrap_err().contains("cut short"));
}

#[test]
fn a_mask_gives_its_dark_pixels_and_says_when_it_has_none() {
    let png = |pixels: [[u8; 4]; 3]| {
        let mut file = std::io::Cursor::new(Vec::new());
        image::RgbaImage::from_raw(3, 1, pixels.concat())
            .unwrap()
            .write_to(&mut file, image::ImageFormat::Png)
            .unwrap();
        file.into_inner()
    };
    let (black, white) = ([0, 0, 0, 255], [255; 4]);
    assert_eq!(walls(png([black, white, black]), None, None).unwrap(), ("#.#".to_owned(), String::new()));
    assert_eq!(walls(png([black, white, black]), None, Some("light")).unwrap().0, ".#.");
    assert_eq!(walls(png([white, [0; 4], [0; 4]]), None, None).unwrap().0, "#..");
    assert!(walls(png([white; 3]), None, None).unwrap().1.starts_with("No walls were found"));
}

#[test]
fn a_layer_of_walkable_ground_is_a_guess_that_says_so() {
    let (rows, warning) = walls(tiled([1, 1, 0], 8.0).replace("Collision", "Walkable"), None, None).unwrap();
    assert_eq!(rows, "..#");
    assert_contains(&warning, "are a guess");
}

#[test]
fn a_linked_map_moves_its_markers_by_object_id_and_keeps_what_the_author_added() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("row.tmj");
    let (project, Import { map, .. }) = linked(&file, ["start=spawn:2", "trail=path"]);
    let (spawn, own) = (
        project.named::<Marker>("Spawn 1").unwrap(),
        Marker::new(&project, map, "point", Default::default(), None, &[]),
    );
    let renaming = arena_content::Transaction::new("")
        .put(spawn, &project.get(spawn).unwrap().clone().tap_mut(|marker| marker.name = "Home".to_owned()))
        .put(arena_content::Ref::random(), &own);
    let project = project.apply(&renaming).unwrap();
    assert_eq!(import::refresh(&project, map, folder.path()).unwrap().transaction.edits, []);
    std::fs::write(&file, tiled([1, 0, 0], 24.0).replace("Trail", "Gone")).unwrap();
    let project = project.apply(&import::refresh(&project, map, folder.path()).unwrap().transaction).unwrap();
    let home = json!(project.get(spawn));
    assert_eq!(
        json!([home["name"], home["at"], home["team"], home["own"]["properties"]]),
        json!(["Home", [1.5, 0.5], 2, { "music": "calm" }])
    );
    assert_eq!(
        project.all::<Marker>().map(|(_, marker)| marker.name.as_str()).collect::<Vec<_>>(),
        ["Home", "Point 1"]
    );
    assert_eq!(
        (
            project.ground(map).unwrap().grid().rows().concat().as_str(),
            project.get(map).unwrap().link.as_ref().unwrap().file.as_str()
        ),
        ("#..", "row.tmj")
    );
}

#[test]
fn an_object_that_leaves_a_linked_map_takes_the_wires_to_it_along() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("row.tmj");
    let (project, Import { map, .. }) = linked(&file, ["start=device-button", "trail=path"]);
    let [button, trail] = ["Button 1", "Trail"].map(|name| project.named::<Marker>(name).unwrap());
    let wired = project.get(button).unwrap().clone().tap_mut(|button| button.set("wires", json!([{ "to": trail }])));
    let project = project.apply(&arena_content::Transaction::new("").put(button, &wired)).unwrap();

    std::fs::write(&file, tiled([0, 0, 1], 24.0).replace("Trail", "Gone")).unwrap();
    let project = project.apply(&import::refresh(&project, map, folder.path()).unwrap().transaction).unwrap();
    let button = project.get(button).unwrap();
    assert_eq!((button.at.0, button.links(&project).count()), (1.5, 0));
}
