use arena_runtime::{Command, EndedBy, Event, PersonId};
use arena_tests::{AsciiArena, TestMatch};
use serde_json::json;

fn elimination(teams: &[u16]) -> TestMatch {
    let settings = json!({ "respawn.returns": false, "win": "last-alive", "prizes.taking_part.xp": 5 });
    AsciiArena::new("Team Deathmatch", "a.......#......b").set(settings).start(teams)
}

#[test]
fn those_who_are_out_stay_down_and_can_only_talk_among_themselves() {
    let mut game = elimination(&[0, 0, 1]);
    game.kill(0).send(0, Command::Ability(0)).ticks(1).attack(0, 2).seconds(20.0);
    assert_eq!((game.body(0).alive, game.count(Event::ABILITY), game.count(Event::ATTACK)), (false, 0, 0));
    assert_eq!(
        game.send(0, Command::Say(" {player} is\n behind you ".into())).ticks(1).told(0),
        ["P0: {player} is behind you"]
    );
    assert_eq!([game.told(1), game.told(2)], [[""; 0]; 2]);
    assert_eq!(game.view(0).bodies.iter().map(|body| body.name.as_str()).collect::<Vec<_>>(), ["P1"]);
}

#[test]
fn a_late_joiner_watches_and_the_last_side_alive_wins() {
    let mut game = elimination(&[0, 1]);
    game.join(&[1]);
    assert!(!game.seconds(5.0).body(2).alive);
    let result = game.kill(1).inner.result().unwrap();
    assert_eq!(
        (result.winner.as_deref(), result.ended_by, result.sides[1].place),
        (Some("Blue"), EndedBy::Objective, 2)
    );
}

#[test]
fn the_last_two_falling_together_draw() {
    let mut game = elimination(&[0, 1]);
    game.body_mut(0).health = 0.0;
    assert_eq!(game.kill(1).count(Event::DRAW), 1);
}

#[test]
fn someone_who_leaves_once_they_are_out_is_still_paid() {
    let mut game = elimination(&[0, 0, 1]);
    game.kill(0).send(0, Command::Leave).ticks(1).kill(2);
    assert_eq!(game.inner.departure(PersonId(0)).unwrap().xp, 5);
}

#[test]
fn messages_can_be_reworded_or_silenced_and_a_deleted_one_keeps_its_stock_words() {
    let told = |arena: AsciiArena| arena.start(&[0, 1]).kill(0).told(1);
    let arena = AsciiArena::new("Team Deathmatch", "a..b");
    assert_eq!(told(arena.clone().amend("message", "Death", "text", json!("{player} est tombé"))), ["P0 est tombé"]);
    assert_eq!(told(arena.clone().amend("message", "Death", "text", json!(""))), [""; 0]);
    assert_eq!(told(arena.remove("message", "Death")), ["P0 fell"]);
}
