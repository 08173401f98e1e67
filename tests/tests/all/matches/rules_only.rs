//! Matches that leave bodies to a game.

use arena_content::checklist::Level;
use arena_content::grid::{Cell, Terrain};
use arena_content::records::Arena;
use arena_content::{Rng, Vec2};
use arena_runtime::rules_only::{BodyReport, Report, Request};
use arena_runtime::world::{PlayerId, SideId};
use arena_runtime::{BotCount, Compiled, Entrant, Intent, Match, PersonId, Setup};
use arena_tests::{AsciiArena, assert_contains, rules_only};
use more_asserts::assert_gt;
use serde_json::{Value, json};
use tap::Tap;

const BLUE: PlayerId = PlayerId(0);
const ORANGE: PlayerId = PlayerId(1);

fn starter_arenas() -> Vec<std::sync::Arc<Compiled>> {
    let AsciiArena { project, mechanics, .. } = AsciiArena::starter("Crossfire Control");
    let played = project.all::<Arena>().filter(|(_, arena)| !arena.is_open_ended(&project));
    played.map(|(id, _)| Compiled::new(&project, id, &mechanics).unwrap()).collect()
}

#[test]
fn a_recorded_match_has_the_same_events_and_winner_in_every_mode_that_allows_it() {
    let compared: Vec<usize> =
        starter_arenas().iter().filter_map(|arena| rules_only::compare(arena, 1)).map(Result::unwrap).collect();
    assert!(compared.len() >= 23 && compared.iter().all(|events| *events > 20), "{compared:?}");
}

/// Live, with a person on each team.
fn duel(arena: AsciiArena) -> Match {
    let arena = arena.set(json!({ "warm_up.time": 0, "team_size": 1, "respawn.protection": 0 })).compile();
    let mut game = Match::rules_only(arena, Setup::new(1, BotCount::Exactly(0))).unwrap();
    for team in [0, 1] {
        let entrant = Entrant::default().tap_mut(|entrant| entrant.side = Some(SideId(team)));
        assert_eq!(game.join(PersonId(team.into()), &entrant), Some(PlayerId(team)));
    }
    assert_eq!(game.step(&[]).iter().filter(|event| event.kind == "joined").count(), 2);
    game
}

fn hall(mode: &str) -> AsciiArena {
    AsciiArena::new(mode, "............ a..........b ............")
}

fn at(player: PlayerId, x: f32) -> Report {
    Report::Body(BodyReport::new(player, Vec2::new(x, 1.5), Intent::default()))
}

fn after(game: &mut Match, reports: &[Report]) -> Vec<Request> {
    reports.iter().for_each(|report| game.report(*report).unwrap());
    game.step(&[]);
    game.requests().to_vec()
}

fn scripted(when: Value, action: Value) -> AsciiArena {
    let script = json!({ "triggers": [{ "name": "Rule", "when": when, "do": [action] }] });
    super::triggers::try_scripted(&hall("Team Deathmatch"), script).unwrap()
}

#[test]
fn a_flag_is_captured_by_places_alone_and_nothing_that_was_reported_is_asked_for() {
    let mut game = duel(AsciiArena::new("Capture the Flag", "............ a.A......B.b ............"));
    assert!(matches!(game.requests()[0], Request::Spawn { player: BLUE, health: 125.0, .. }));
    assert!(game.requests().contains(&Request::Item { player: BLUE, name: "Short bow".to_owned(), count: 1 }));
    let hurt = Report::Hurt { player: ORANGE, by: Some(BLUE), amount: 500.0, melee: false };
    assert_eq!(after(&mut game, &[at(BLUE, 5.0), hurt]), []);
    after(&mut game, &[at(BLUE, 9.5)]);
    after(&mut game, &[at(BLUE, 2.5)]);
    assert!(game.events().iter().any(|event| (event.kind, event.player) == ("flag-captured", Some(BLUE))));
    assert_eq!(after(&mut game, &[Report::Died { player: ORANGE, by: None }]), [Request::Remove { player: ORANGE }]);
    assert_eq!(game.world().player(BLUE).kills, 1);
}

#[test]
fn doors_teleporters_and_breakables_become_requests() {
    let arena = hall("Team Deathmatch")
        .marker("Door", json!({ "type": "device-door", "width": 1, "height": 1 }), (4, 0), 0)
        .marker("Crate", json!({ "type": "device-breakable", "health": 50 }), (6, 2), 0)
        .marker("Out", json!("device-teleporter"), (10, 0), 0)
        .marker("In", json!({ "type": "device-teleporter", "to": "Map/Out" }), (8, 1), 0);
    let (mut game, floor) = (duel(arena), |x, y| Request::Terrain { cell: Cell::new(x, y), terrain: Terrain::Floor });
    assert!(game.requests().contains(&Request::Terrain { cell: Cell::new(6, 2), terrain: Terrain::Wall }));
    assert!((0..20).any(|_| after(&mut game, &[at(BLUE, 4.5)]).contains(&floor(4, 0))));
    assert!(
        after(&mut game, &[Report::Struck { at: Vec2::new(6.5, 2.5), by: Some(BLUE), amount: 60.0 }])
            .contains(&floor(6, 2))
    );
    let is_moved = |request: &Request| matches!(request, Request::Move { player: BLUE, to, .. } if to.distance(Vec2::new(10.5, 0.5)) < 1.5);
    assert!((0..40).any(|_| after(&mut game, &[at(BLUE, 8.5)]).iter().any(is_moved)));
}

#[test]
fn triggers_hurt_kill_and_spare_by_request() {
    let blow = [Report::Hurt { player: ORANGE, by: Some(BLUE), amount: 5.0, melee: true }];
    let thorns = scripted(json!("is-hit"), json!({ "type": "kill", "players": "attacker" }));
    let mut game = duel(thorns);
    assert!(
        [&blow[..], &[at(BLUE, 3.0)]]
            .iter()
            .any(|reports| after(&mut game, reports).contains(&Request::Remove { player: BLUE }))
    );

    let mut game = duel(scripted(
        json!({ "type": "every", "seconds": 1 }),
        json!({ "type": "hurt", "players": "everyone", "amount": 400 }),
    ));
    let asked: Vec<Request> = (0..30).flat_map(|_| after(&mut game, &[])).collect();
    assert!(
        matches!(asked[0], Request::Hurt { amount, .. } if amount > 300.0) && game.world().body_of(BLUE).alive,
        "{asked:?}"
    );

    let mut game = duel(scripted(json!("about-to-die"), json!({ "type": "prevent-death", "player": "victim" })));
    assert_eq!(
        after(&mut game, &[Report::Died { player: BLUE, by: Some(ORANGE) }]),
        [Request::Spare { player: BLUE, health: 1.0 }]
    );
}

#[test]
fn bots_advice_wins_a_match_in_a_game_that_only_follows_it() {
    let arena = AsciiArena::starter("Crossfire Control")
        .set(json!({ "team_size": 1, "win": { "type": "reach", "of": "points", "count": 5 } }));
    let (mut game, mut targets) = (Match::rules_only(arena.compile(), Setup::bots_only(1)).unwrap(), 0);
    game.step(&[]);
    while game.outcome().is_none() && game.world().tick() < 2000 {
        let (advice, from) = (game.advice(BLUE).unwrap(), game.world().body_of(BLUE).at);
        let at = arena_runtime::world::slide(game.world().grid(), from, advice.intent.movement * 0.2, 0.3);
        let lure = Report::Body(BodyReport::new(ORANGE, at + Vec2::X, Intent::default()));
        let is_lured = (240..260).contains(&game.world().tick());
        targets += usize::from(advice.target == Some(ORANGE));
        let home = BodyReport::new(ORANGE, game.world().spawns_of(SideId(1)).next().unwrap(), Intent::default());
        after(
            &mut game,
            &[Report::Body(BodyReport::new(BLUE, at, advice.intent)), if is_lured { lure } else { Report::Body(home) }],
        );
    }
    assert_eq!(game.outcome().unwrap().winner, Some(SideId(0)));
    assert_gt!(targets, 0);
}

#[test]
fn the_checklist_names_what_needs_our_combat_and_such_an_arena_is_refused() {
    let siege = AsciiArena::starter("Three Rivers Siege");
    assert_contains(siege.rows(Level::Optional).join("\n"), "need our combat, so that engine could not play it");
    assert_contains(Match::rules_only(siege.compile(), Setup::bots_only(1)).err().unwrap().to_string(), "creeps");
    assert!(!AsciiArena::starter("Crossfire Control").rows(Level::Optional).join("\n").contains("our combat"));
}

#[test]
fn no_reports_however_wild_bring_a_panic() {
    for (arena, seed) in starter_arenas().into_iter().zip(0..).filter(|(arena, _)| arena.settings.max_players < 50) {
        let (Ok(mut game), rng) = (Match::rules_only(arena, Setup::bots_only(seed)), &mut Rng::new(seed, 9)) else {
            continue;
        };
        game.step(&[]);
        let (players, size) = (game.world().roster().count() as u32, game.world().grid().size());
        for _ in 0..700 {
            let [player, other] = [0; 2].map(|_| PlayerId(rng.below(players) as u16));
            let (at, by, amount) =
                (size * (rng.in_circle() * 0.8 + 0.5), rng.chance(0.8).then_some(other), rng.unit() * 300.0);
            let mut intent =
                Intent { movement: rng.in_circle() * 9.0, aim: rng.in_circle() * 1e9, ..Intent::default() };
            (intent.buttons.attack, intent.buttons.interact) = (rng.chance(0.3), rng.chance(0.5));
            let body = BodyReport::new(other, at, intent)
                .tap_mut(|body| (body.health, body.is_stunned) = (by.map(|_| amount), rng.chance(0.1)));
            let terrain = Report::Terrain {
                cell: Cell::at(at.clamp(Vec2::ZERO, size - 1.0)),
                terrain: Terrain::ALL[rng.below(4) as usize],
            };
            let all = [
                Report::Hurt { player, by, amount, melee: true },
                Report::Died { player, by },
                Report::Struck { at, by, amount },
                terrain,
            ];
            (0..players).for_each(|bot| _ = game.advice(PlayerId(bot as u16)));
            after(&mut game, &[Report::Body(body), all[rng.below(4) as usize]]);
            game.world().living().for_each(|(_, body)| assert!(body.at.extend(body.health).is_finite(), "{body:?}"));
        }
        game.view(arena_runtime::Viewer::Everything);
    }
}
