use crate::matches::devices::yard;
use arena_content::records::{Arena, Map, Marker, Mode};
use arena_tests::{AsciiArena, Window};
use egui::Key;
use egui_kittest::kittest::NodeT;
use serde_json::json;

#[test]
fn an_abilitys_page_tries_it_on_dummies_and_follows_each_edit() {
    let mut window = Window::open(Some(&yard("Team Deathmatch").project));
    window.command("Skewer").expect("Damage per second: 6.9 (13.9 over three dummies)").expect("Time to kill: 14.");
    window.enter("Effect 1: Amount", "144").expect("Damage per second: 20 ").expect("144 damage");
    window.pick("Rank to try", "Rank 2").expect("194.4 damage");
}

#[test]
fn a_change_of_delivery_does_not_keep_the_old_range() {
    let mut window = Window::open(Some(&yard("Team Deathmatch").project));
    window.command("Garrotte").pick("Delivery", "Projectile");
    assert_eq!(window.stored("ability", "Garrotte")["action"]["delivery"]["range"], 10.0);
}

#[test]
fn the_search_reaches_a_record_while_its_table_is_shown() {
    let mut window = Window::open(Some(&yard("Team Deathmatch").project));
    window.command("Garrotte").click("Show as a table").command("Skewer").expect("One arrow for a whole line");
    window.expect_no("Back to the forms");
}

#[test]
fn a_curve_is_lengthened_without_falling() {
    let mut window = Window::open(Some(
        &yard("Team Deathmatch").put("level-curve", json!({ "name": "Short", "xp": [0, 10, 30] })).project,
    ));
    window.command("Short").click("+ Add level");
    assert_eq!(window.stored("level-curve", "Short")["xp"], json!([0, 10, 30, 50]));
}

#[test]
fn the_class_picker_opens_by_itself_explains_a_class_and_closes_at_the_start() {
    let settings = json!({ "gear": "classes", "classes": [{ "kit": "Warden" }, { "kit": "Shade" }], "team_size": 1, "warm_up.time": 4 });
    let mut window = Window::open(Some(&yard("Team Deathmatch").set(settings).project));
    window.key(Key::F5).click("Join the match").expect("440 health").expect("a wall of 6 m for 3.5 s");
    window
        .click("Shade")
        .wait_for("Energy 100 %")
        .wait_for("Fight!")
        .settle()
        .expect_no("Click one, or use the arrows");
}

#[test]
fn a_lane_is_reversed_and_the_links_tab_says_what_protects_what() {
    let spawner = json!({ "type": "spawner", "lane": [[8.5, 2.5], [17.5, 3.5]] });
    let arena = yard("Siege")
        .marker("Lane", spawner, (2, 2), 1)
        .marker("Gate", json!({ "type": "tower", "monster": "Tower" }), (6, 4), 1)
        .marker("Keep", json!({ "type": "core", "monster": "Core", "protected_by": "Gate" }), (2, 4), 1);
    let mut window = Window::open(Some(&arena.project));
    window.click("Links").expect("Protected by Gate").click("Markers").click("Lane").click("Reverse it for Orange");
    let twin = window.stored("marker", "Lane reversed");
    assert_eq!(
        json!([twin["team"], twin["at"], twin["kind"]["lane"]]),
        json!([2, [17.5, 3.5], [[8.5, 2.5], [2.5, 2.5]]])
    );
}

#[test]
fn shop_rows_are_reordered_and_arenas_and_maps_duplicated_and_withheld() {
    let rows = json!([{ "type": "item", "item": "Whetstone" }, { "type": "item", "item": "Sandglass" }]);
    let mut window = Window::open(Some(&yard("Team Deathmatch").set(json!({ "mechanics.shop.rows": rows })).project));
    window.click("Settings").click("Move shop row 2 up").click("Duplicate this arena");
    assert_eq!(window.stored("arena", "Arena copy")["overrides"]["mechanics.shop.rows"][0]["item"], "Sandglass");
    window.click("Map").click("Duplicate this map");
    let project = window.project();
    assert_eq!(
        [project.all::<Map>().count(), project.all::<Arena>().count(), project.all::<Marker>().count()],
        [2, 4, 4]
    );
    window.command("Publish").click("Arena copy");
    assert_eq!(window.stored("arena", "Arena copy")["withheld"], true);
}

#[test]
fn the_wizard_shows_all_of_a_lane_modes_questions_at_once() {
    let project = AsciiArena::field("Team Deathmatch", 30, 30).project;
    let mut window = Window::open(Some(&project));
    window.click("+ Add another mode");
    for (_, mode) in project.all::<Mode>().filter(|(_, mode)| mode.name.contains("Siege")) {
        let fold = window.click(&mode.name).control("Next").rect().top();
        let nodes = window.harness.root().children_recursive();
        let nodes: Vec<_> = nodes.filter(|node| node.accesskit_node().role() == egui::Role::TextInput).collect();
        assert!(nodes.len() >= 10, "{} asks only {} things", mode.name, nodes.len());
        let hidden: Vec<_> =
            nodes.iter().filter(|node| node.rect().bottom() > fold).map(|node| node.accesskit_node().label()).collect();
        assert_eq!(hidden, [], "{}", mode.name);
        window.click("Back");
    }
}
