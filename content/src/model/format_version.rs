//! Which format a file needs. Each says the lowest that holds its content, so older programs go on reading all they can.

use super::mechanic::DEVICE_PREFIX;
use super::records::{
    Ability, Arena, BotSkill, BotStyle, Font, GameTitle, Image, Item, Kit, LevelCurve, Map, Marker, Mode, Monster,
    Playlist, StatusEffect, Surface,
};
use super::stored::Stored;
use super::{Project, Record};
use serde_json::Value;

/// The newest format of a project, a bundle or a folder.
pub(crate) const NEWEST: u32 = 2;

/// The fields that came with format 2, by kind. A star is any row of a list. A map's are left out where they are
/// not used. Any other record is written with all of its own, so one stands for the rest.
const NEW_IN_2: &[(&str, &[&str])] = &[
    (
        Map::KIND,
        &[
            "play_area",
            "theme",
            "locked",
            "art.terrains",
            "art.animations",
            "art.layers.*.above",
            "link.finer",
            "link.tilesets",
            "art.tilesets.*.corner",
            "art.tilesets.*.drawn_size",
            "art.layers.*.tint",
            "art.layers.*.decor.*.opacity",
        ],
    ),
    (Image::KIND, &["sheet"]),
    (GameTitle::KIND, &["name"]),
    (Font::KIND, &["name"]),
    (Item::KIND, &["passives"]),
    (Ability::KIND, &["ranks"]),
    (StatusEffect::KIND, &["passives"]),
    (Monster::KIND, &["passives"]),
    (Kit::KIND, &["passives"]),
    (BotSkill::KIND, &["shops"]),
];

/// The settings that came with format 2. A mode has them all, and an arena or a playlist's game those that it overrides.
const NEW_SETTINGS: &[&str] = &[
    "answers",
    "team_rules",
    "bots.style",
    "bots.teams.*.style",
    "respawn.lives",
    "levels",
    "match_gold",
    "fighter.fists.stored",
    "fighter.fists.channel",
    "mechanics.shop.sell_back",
    "mechanics.shop.most_charms",
    "fair_play",
    "finale_min_players",
    "prizes.daily_limit",
    "prizes.present_share",
    "prizes.active_share",
    "prizes.early_forfeit",
    "mechanics.falling-floor.announcer.turn_speed",
];
const WITH_SETTINGS: [&str; 3] = [Mode::KIND, Arena::KIND, Playlist::KIND];

fn overrides_a_new_setting(overrides: &Value) -> bool {
    let is_new = |(field, value): (&String, &Value)| {
        let within =
            |setting: &str| setting.strip_prefix(field.as_str())?.strip_prefix('.').map(|rest| has(value, rest));
        NEW_SETTINGS.iter().any(|setting| field.starts_with(setting) || within(setting) == Some(true))
    };
    overrides.as_object().is_some_and(|overrides| overrides.iter().any(is_new))
}

fn has(value: &Value, path: &str) -> bool {
    match path.split_once('.') {
        Some(("*", rest)) => value.as_array().is_some_and(|rows| rows.iter().any(|row| has(row, rest))),
        Some((field, rest)) => has(&value[field], rest),
        None => !value[path].is_null(),
    }
}

fn new_fields(kind: &str) -> Option<&'static [&'static str]> {
    NEW_IN_2.iter().find(|(known, _)| *known == kind).map(|(_, fields)| *fields)
}

fn kinds_that_grew() -> impl Iterator<Item = &'static str> {
    NEW_IN_2.iter().map(|(kind, _)| *kind).chain(WITH_SETTINGS).chain([
        Surface::KIND,
        LevelCurve::KIND,
        BotStyle::KIND,
        Marker::KIND,
    ])
}

pub(crate) fn of_record(kind: &str, body: &Value) -> u32 {
    let is_new = match kind {
        Surface::KIND | LevelCurve::KIND | BotStyle::KIND => true,
        Marker::KIND => {
            has(body, "starts_off")
                || has(body, "locked")
                || has(body, "kind.opens_after")
                || body["kind"]["type"].as_str().is_some_and(|name| name.starts_with(DEVICE_PREFIX))
        }
        Mode::KIND if has(body, "needs") || has(body, "questions") => true,
        Mode::KIND | Arena::KIND if has(body, "script") || has(body, "withheld") => true,
        Mode::KIND => NEW_SETTINGS.iter().any(|setting| has(&body["settings"], setting)),
        Arena::KIND => overrides_a_new_setting(&body["overrides"]),
        Playlist::KIND => {
            body["games"].as_array().into_iter().flatten().any(|game| overrides_a_new_setting(&game["overrides"]))
        }
        _ => new_fields(kind).is_some_and(|fields| fields.iter().any(|field| has(body, field))),
    };
    if is_new { 2 } else { 1 }
}

impl Stored {
    pub(crate) fn format_version(&self) -> u32 {
        let has_grown = kinds_that_grew().any(|kind| kind == self.kind.name);
        if has_grown { self.peek(|entry| of_record(self.kind.name, &entry.body)) } else { 1 }
    }
}

impl Project {
    pub(crate) fn format_version(&self) -> u32 {
        let mut records = kinds_that_grew().flat_map(|kind| self.stored_of(kind));
        if records.any(|record| record.format_version() == NEWEST) { NEWEST } else { 1 }
    }
}
