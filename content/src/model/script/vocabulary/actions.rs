//! What a trigger can do: change the match, give a bot a goal, or add to a HUD.

use super::super::{Phrase, Purpose, Type};
use super::{Row, giving};

const FILLED_IN: &str = "{a} and {b} in the words stand for those values.";

#[rustfmt::skip]
const CHANGES: &[Row] = &[
    ("set", "set {variable:variable} {of:owner} to {value:held}", ""),
    ("add", "add {amount:number=1} to {variable:variable} {of:owner}", ""),
    ("start-timer", "start the timer {timer:timer} {of:owner} at {seconds:number=10} s", ""),
    ("stop-timer", "stop the timer {timer:timer} {of:owner}", ""),
    ("signal", "send the signal {signal:signal} about {player:player=nobody} with the amount {amount:number=0}", "It is heard once this trigger has finished."),
    ("score", "score {points:number=1} for {players:players}", "For each of them, and through them for their side."),
    ("score-team", "score {points:number=1} for the whole of {team:team}", "Once, however many players it has."),
    ("pay", "pay {gold:number=100} gold to {players:players}", "Where there is a wallet. A negative amount takes gold away."),
    ("win", "{team:team} wins", "The round, or with no rounds the match."),
    ("lose", "{team:team} loses", "Its players are out, so where there are no teams this puts one player out. The last side that has not lost wins."),
    ("draw", "end in a draw", ""),
    ("add-time", "add {seconds:number=30} s to the clock", "Where there is a time limit."),
    ("set-time", "set the time left to {seconds:number=60} s", ""),
    ("give-role", "give {players:players} the role {role:role}", "In place of any that they had."),
    ("take-role", "take away the role of {players:players}", ""),
    ("give-kit", "give {players:players} the kit {kit:kit}", "Until they next spawn."),
    ("arm", "arm {players:players} with {item:item}", "In place of their weapon, until they next spawn."),
    ("give-item", "give {players:players} {count:number=1} of the item {item:item}", "They keep it through death."),
    ("take-item", "take the item {item:item} from {players:players}", "All that they have of it."),
    ("recharge", "recharge the weapons and abilities of {players:players}", ""),
    ("add-charges", "give the weapon of {players:players} {charges:number=1} charges", "Up to its fullest. A negative number takes some away."),
    ("change-team", "have {players:players} join {team:team}", "Until the round ends, and only where there are teams."),
    ("give-status", "give {players:players} the status {status:status} for {seconds:number=5} s", ""),
    ("take-status", "take the status {status:status} from {players:players}", ""),
    ("apply-ability", "give {players:players} the effects of {ability:ability}", "As the ground would, with nobody to credit."),
    ("use-ability", "have {players:players} use {ability:ability} toward {place:place}", "At once and for nothing, whether or not they have it. A channel goes off once."),
    ("give-xp", "give {players:players} {xp:number=100} XP", "Where players gain levels in the match."),
    ("hurt", "hurt {players:players} by {amount:number=25}, with the credit to {by:player=nobody}", ""),
    ("heal", "heal {players:players} by {amount:number=25}", ""),
    ("push", "push {players:players} {metres:number=3} m away from {place:place}", "A negative distance pulls."),
    ("kill", "kill {players:players}", "They die in the next tick."),
    ("prevent-death", "prevent the death of {player:player}", "When they are about to die. They are left with 1 health."),
    ("teleport", "teleport {players:players} to {place:place}", ""),
    ("send-home", "send {players:players} to a spawn", ""),
    ("respawn", "have {players:players} respawn in {seconds:number=0} s", "Only the dead."),
    ("keep-out", "keep {players:players} from respawning", "Only the dead."),
    ("set-lives", "give {players:players} {lives:number=3} lives", "In place of those that they had, counting the one that they are in."),
    ("put-out", "put {players:players} out of the round", "With no death. Their team plays on."),
    ("revive", "revive {players:players} at {place:place}", "Only the dead."),
    ("switch", "switch {markers:markers} {to:on|off|over}", ""),
    ("operate", "operate {markers:markers} for {seconds:number=0} s", "As a wire would: a door opens, a mover moves and a sequence takes one step."),
    ("give-marker", "hand {markers:markers} over to {team:team}", "A device or a spawn then serves that team, until the round ends."),
    ("spawn-copy", "spawn a copy of {marker:marker} at {place:place}", "Of a pickup or a carryable, which may be switched off. The copy never comes back once it is used."),
    ("remove-copies", "clear away the copies of {markers:markers}", ""),
    ("spawn-party", "spawn {party:party} at {place:place} for {team:team=nobody}, to {duty:hunt|guard|stand}", "Nobody's monsters fight everyone."),
    ("remove-monsters", "clear {monsters:players=monsters} off the map", "Structures go too, and pay nobody. Players among them are left alone."),
    ("drop", "drop {count:number=1} {drop:drop} at {place:place} for {player:player=nobody}", "It belongs to that player's team."),
    ("remove", "remove {markers:markers}", "A drop goes, and any other marker is switched off."),
    ("set-cells", "make the cells within {metres:number=1} m of {place:place} {terrain:wall|floor|low cover|void}", "Only cells that are floor on the map, and have no marker on them but a point or an area."),
    ("tell", "tell {players:players=everyone} {text:text} as {style:a callout|a line in the feed} {a:anything=nobody} {b:anything=nobody}", FILLED_IN),
    ("play-sound", "play {sound:sound} to {players:players=everyone}", ""),
    ("log", "log {text:text} {a:anything=nobody} {b:anything=nobody}", "For the debugger alone."),
];

#[rustfmt::skip]
const FLOW: &[Row] = &[
    ("if", "if {condition:yes-no} {then:actions} otherwise {else:actions}", ""),
    ("for-each-player", "for each of {players:players=everyone} {do:actions+player}", ""),
    ("for-each-team", "for each team of {teams:teams=teams} {do:actions+team}", ""),
    ("for-each-marker", "for each marker of {markers:markers} {do:actions+marker}", ""),
    ("note", "note: {text:text=}", "It does nothing."),
];

macro_rules! goal {
    ($key:literal, $sentence:literal, $help:literal) => {
        ($key, concat!($sentence, ", at {priority:low|usual|high|urgent=usual} priority"), $help)
    };
}

#[rustfmt::skip]
const GOALS: &[Row] = &[
    goal!("go-to", "go to {place:place}", "Walking onto something fetches it, and into a goal delivers it. At urgent priority, a bot does not stop to fight."),
    goal!("hold", "stay within {metres:number=3} m of {place:place}", "To hold or to guard."),
    goal!("hunt", "hunt {player:player}", "While its side can see them."),
    goal!("use", "go and use {marker:marker}", ""),
    goal!("break", "go and break {marker:marker}", ""),
    goal!("avoid", "keep {metres:number=8} m away from {place:place}", ""),
    goal!("keep-still", "keep still", ""),
];

#[rustfmt::skip]
const HUD: &[Row] = &[
    ("show-counter", "show {label:text} with the value {value:anything}", ""),
    ("show-timer", "show {label:text} with the time {seconds:number}", ""),
    ("show-bar", "show {label:text} with a bar at {value:number} out of {most:number=100}", ""),
    ("point-at", "point at {place:place} with the label {label:text=}", "Even through walls, and on the minimap."),
];

pub(super) fn all() -> impl Iterator<Item = Phrase> {
    let tables =
        [(Some(Purpose::Acting), CHANGES), (Some(Purpose::Bots), GOALS), (Some(Purpose::Hud), HUD), (None, FLOW)];
    let table = |(purpose, rows)| giving(Type::Action, rows).map(move |phrase| Phrase { purpose, ..phrase });
    tables.into_iter().flat_map(table)
}
