use super::{on, race};
use arena_content::units::Seconds;
use arena_runtime::lab::{self, Batch, Contender, Matchups, Monitor, Target, Tunable, Tuning};
use arena_tests::{AsciiArena, assert_contains, soundness};
use more_asserts::{assert_gt, assert_lt};
use serde_json::json;
use tap::Tap;

fn tune(arena: &AsciiArena, fields: &[&str], target: &Target, batch: Batch) -> Tuning {
    let numbers: Vec<_> = fields.iter().map(|field| Tunable::find(&arena.plan(), field).unwrap()).collect();
    lab::tune(&arena.compile(), &numbers, target, batch, &Monitor::default()).unwrap()
}

fn with_kits<const N: usize>(arena: &AsciiArena, kits: [&str; N]) -> [Contender; N] {
    kits.map(|kit| Contender::default().tap_mut(|contender| contender.kit = arena.project.named(kit).ok()))
}

#[test]
fn a_length_is_reached_by_the_number_that_matters_and_the_other_is_left() {
    let arena = race(12).set(json!({ "win": { "type": "reach", "count": 2, "of": "kills" }, "bots.cap": 900 }));
    let (fields, target) = (["win.count", "scores.assist"], Target::Length(Seconds(120.0)));
    let [tuning, again] =
        [1, 3].map(|threads| tune(&arena, &["win.count=1..20", fields[1]], &target, on(threads, Batch::of(600, 1))));
    assert_eq!(tuning.changes.iter().map(|change| change.field.as_str()).collect::<Vec<_>>(), fields[..1]);
    assert_eq!(json!(tuning), json!(again));
    let tuned = arena.apply(&tuning.transaction);
    assert!((108..=132).contains(&soundness::batch_from(&tuned.compile(), 200, 9000).median_seconds), "{tuning}");
}

#[test]
fn sides_are_evened_by_a_kit_and_an_even_arena_is_left_alone() {
    let arena = race(12).put("kit", json!({ "name": "Tough", "gear": ["Short bow"], "body": { "health": 260 } }));
    let arena = arena.set(json!({ "team_rules": [{ "team": 2, "kit": "Tough" }] }));
    let tuning = tune(&arena, &["kit/tough/body.health"], &Target::Even, Batch::of(6000, 1));
    assert!(
        tuning.before.figure > 0.65 && (tuning.after.figure - 0.5).abs() < 0.07 && tuning.changes[0].to < 260.0,
        "{tuning}"
    );
    let even = tune(&race(12), &["respawn.delay"], &Target::Even, Batch::of(6000, 1));
    assert!(even.reached && even.transaction.edits.is_empty(), "{even}");
}

#[test]
fn a_number_that_does_nothing_is_said_to() {
    let tuning = tune(&race(4), &["scores.assist"], &Target::WinRate { team: 1, share: 0.6 }, Batch::of(600, 1));
    assert_eq!(tuning.verdict(), "None of these numbers was seen to bring the target nearer.");
}

#[test]
fn a_wrong_number_or_target_is_refused_with_its_cause() {
    let arena = race(4);
    let cases = [
        ("respawn.dellay", "respawn.delay"),
        ("item/Short bow/kind.attack.cooldwn", "kind.attack.cooldown"),
        ("item/Short bo/value", "Short bow"),
        ("item/Short bow", "KIND/NAME/FIELD"),
        ("respawn.delay=9..2", "within 0 to 300"),
        ("respawn.delay=0..NaN", "within 0 to 300"),
        ("gear", "is not a number"),
    ];
    cases
        .into_iter()
        .for_each(|(field, why)| assert_contains(Tunable::find(&arena.plan(), field).unwrap_err().to_string(), why));
    let numbers = [Tunable::find(&arena.plan(), "marker/Map/Hill/kind.radius").unwrap()];
    let refusal = lab::tune(&arena.compile(), &numbers, &Target::ClearRate(0.5), Batch::of(60, 1), &Monitor::default());
    assert_eq!(refusal.unwrap_err().to_string(), "only a crew has a clear rate");
    let listed = Tunable::all(&arena.plan());
    assert!(listed.iter().any(|number| number.field == "item/Short bow/kind.attack.cooldown"));
    listed
        .iter()
        .step_by(7)
        .for_each(|number| assert_eq!(&Tunable::find(&arena.plan(), &number.field).unwrap(), number));
}

#[test]
fn kits_in_a_matchup_get_their_potions_back_as_in_the_arena() {
    let arena = AsciiArena::starter("Crossfire Team Deathmatch").set(json!({ "gear": "kit", "kit": "Archer" }));
    let potions = |usage: &[lab::Usage]| usage.iter().find(|row| row.name == "Healing potion").unwrap().uses;
    let matchups =
        Matchups::play(&arena.compile(), &with_kits(&arena, ["Archer"; 2]), Batch::of(8, 1), &Monitor::default())
            .unwrap();
    let usual = soundness::batch_from(&arena.compile(), 4, 1);
    assert_gt!(potions(&usual.usage), 20.0);
    assert_eq!(potions(&matchups.usage[0]) + potions(&matchups.usage[1]), potions(&usual.usage));
}

#[test]
fn no_starter_class_crushes_another() {
    let arena = AsciiArena::starter("Crossfire Team Deathmatch");
    let kits = with_kits(&arena, ["Archer", "Fighter", "Mage"]);
    let matchups = Matchups::play(&arena.compile(), &kits, Batch::of(40, 1), &Monitor::default()).unwrap();
    matchups.duels.iter().for_each(|duel| assert!(duel.first.low < 0.65 && duel.first.high > 0.35, "{matchups}"));
}

#[test]
fn a_style_that_beats_all_the_rest_is_named() {
    let arena =
        AsciiArena::starter("Crossfire Team Deathmatch").set(json!({ "win": { "type": "reach", "count": 20 } }));
    let styles = ["Simple", "Balanced"]
        .map(|style| Contender::default().tap_mut(|it| it.style = arena.project.named(style).ok()));
    let matchups = Matchups::play(&arena.compile(), &styles, Batch::of(16, 1), &Monitor::default()).unwrap();
    assert_contains(matchups.verdict(), "Balanced beat all the rest");
    assert_lt!(matchups.rate(0, 1).unwrap()[0], 0.25);
}
