//! What each phrase of the vocabulary does. Its blanks come in the order of its sentence.

mod actions;
mod conditions;
mod goals;
mod hud;
mod numbers;
mod players;
mod selections;

use super::Value;
use super::program::Node;
use super::run::{LONGEST, Run};

/// An action gives nothing if it was about nobody.
pub(super) type Op = fn(&mut Run, &[Node]) -> Option<Value>;

const DONE: Option<Value> = Some(Value::YesNo(true));

pub(super) fn called(key: &str) -> Option<Op> {
    let tables = [
        conditions::called,
        numbers::called,
        selections::called,
        actions::called,
        players::called,
        goals::called,
        hud::called,
    ];
    tables.into_iter().find_map(|called| called(key))
}

#[cfg(test)]
mod tests {
    use arena_content::Catalog;
    use arena_content::script::Type;

    #[test]
    fn every_phrase_is_carried_out() {
        let catalog = Catalog::standard();
        let phrases = catalog.vocabulary().all().iter().filter(|phrase| phrase.gives != Type::Event);
        let idle: Vec<&str> = phrases.map(|phrase| phrase.key).filter(|key| super::called(key).is_none()).collect();
        assert_eq!(idle, [""; 0]);
    }
}
