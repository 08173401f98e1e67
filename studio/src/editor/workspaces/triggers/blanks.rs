//! A sentence whose blanks are buttons, each offering what fits it.

use crate::ui::{self, Row, Scrolling, theme};
use arena_content::script::{Choice, Names, Node, Piece, Scope, Term, Type};
use arena_content::units::{format_number, parse_number};
use arena_content::words;
use egui::{Button, Color32, Popup, PopupCloseBehavior, Response, RichText, ScrollArea, Stroke, Ui, vec2};
use serde_json::Value;

/// What an author chose for a blank.
pub enum Picked {
    Value(Value),
    /// A marker, which they will click.
    OnTheMap,
}

/// Draws one trigger's rows, and gathers what was chosen in them.
pub struct Sentences<'a> {
    pub names: Names<'a>,
    /// The trigger as it is stored.
    pub stored: &'a Value,
    pub picked: Option<(String, Picked)>,
}

impl Sentences<'_> {
    pub fn show(&mut self, ui: &mut Ui, node: &Node) {
        match &node.term {
            Term::Unused | Term::Actions(_) => {}
            Term::Phrase(phrase, children) if !phrase.blanks.is_empty() => {
                // One that only names something stands for the whole, so that anything else can take its place.
                let is_a_name = phrase.gives == Type::Held || phrase.pieces.len() == 1;
                for piece in phrase.heading() {
                    match *piece {
                        Piece::Words(words) => self.words(ui, words, node),
                        Piece::Blank(0) if is_a_name => self.chip(ui, &children[0], node),
                        Piece::Blank(place) => {
                            Some(node.lead_in(place))
                                .filter(|words| !words.is_empty())
                                .inspect(|words| self.words(ui, words, node));
                            self.nested(ui, &children[place]);
                        }
                    }
                }
                if !is_a_name && phrase.heading().iter().all(|piece| matches!(piece, Piece::Blank(_))) {
                    let button = ui::icon_button(ui, "caret-down", &format!("Replace {}", node.sentence(&self.names)));
                    self.offer(&button, node);
                }
            }
            _ => self.chip(ui, node, node),
        }
    }

    fn nested(&mut self, ui: &mut Ui, node: &Node) {
        let is_long = node.phrase().is_some_and(|phrase| phrase.gives != Type::Held && phrase.blanks.len() > 1);
        let bracket =
            |ui: &mut Ui, bracket: &str| is_long.then(|| ui.label(RichText::new(bracket).color(theme::ui().weak)));
        bracket(ui, "(");
        self.show(ui, node);
        bracket(ui, ")");
    }

    /// A click on a phrase's own words offers others in its place.
    fn words(&mut self, ui: &mut Ui, words: &str, node: &Node) {
        let colour = if node.fault.is_some() { theme::ui().red } else { theme::ui().text };
        if words.starts_with(',') {
            ui.add_space(-ui.spacing().item_spacing.x);
        }
        let button =
            ui.add(Button::new(RichText::new(words).color(colour)).frame(false).wrap_mode(egui::TextWrapMode::Extend));
        let help = node.phrase().map_or("", |phrase| phrase.help);
        self.offer(&button.on_hover_text(format!("{help} Click to replace it.").trim()), node);
    }

    fn chip(&mut self, ui: &mut Ui, shown: &Node, replaced: &Node) {
        let colours = theme::ui();
        let (fill, edge) = match (&shown.term, shown.fault.is_some() || replaced.fault.is_some()) {
            (Term::Empty, _) => (Color32::TRANSPARENT, colours.amber),
            (_, true) => (Color32::TRANSPARENT, colours.red),
            (Term::Declared(..), _) => (colours.accent.gamma_multiply(0.2), colours.accent.gamma_multiply(0.5)),
            _ => (colours.hovered, colours.border),
        };
        let text = if matches!(shown.term, Term::Empty) {
            format!("{}…", shown.takes.noun())
        } else {
            shown.sentence(&self.names)
        };
        let chip = Button::new(text).fill(fill).stroke(Stroke::new(1.0, edge)).min_size(vec2(26.0, 24.0));
        let button = ui.add(chip.wrap_mode(egui::TextWrapMode::Extend));
        self.offer(&button, replaced);
    }

    fn offer(&mut self, button: &Response, node: &Node) {
        let typed = match &node.term {
            Term::Word(word) if [Type::Text, Type::Signal].contains(&node.takes) => word.as_str(),
            _ => "",
        };
        let picked = menu(button, &self.names, (node.takes, node.scope), typed).map(|picked| match picked {
            Picked::Value(value) => Picked::Value(self.around(value, node)),
            other => other,
        });
        self.picked = picked.map(|picked| (node.path.clone(), picked)).or(self.picked.take());
    }

    /// A new phrase takes in what it replaces where it can, as "plus" takes a number, and keeps the actions inside it.
    fn around(&self, mut value: Value, old: &Node) -> Value {
        let phrase = value["type"].as_str().and_then(|key| self.names.project.catalog().vocabulary().get(key));
        let (Some(phrase), Some(stored)) = (phrase, arena_content::path::get(self.stored, &old.path)) else {
            return value;
        };
        let is_open = |blank: &&arena_content::script::Blank| blank.takes == old.takes && phrase.gives == old.takes;
        if let Some(blank) =
            phrase.blanks.first().filter(is_open).filter(|_| !stored.is_null() && old.key() != phrase.key)
        {
            value[blank.key] = stored.clone();
        }
        let inside = ["then", "do"].iter().find_map(|key| stored.get(key));
        if let Some((blank, inside)) = phrase.blanks.iter().find(|blank| blank.takes == Type::Actions).zip(inside) {
            value[blank.key] = inside.clone();
        }
        value
    }
}

/// A list under a button, with a field that searches it or takes a number or some words.
pub fn menu(button: &Response, names: &Names, (takes, scope): (Type, Scope), first_typed: &str) -> Option<Picked> {
    let popup = Popup::menu(button).close_behavior(PopupCloseBehavior::CloseOnClickOutside);
    let shown = popup.show(|ui| {
        ui.set_width(400.0);
        ui.spacing_mut().item_spacing.y = 2.0;
        let memory = button.id.with("search");
        let mut typed =
            ui.data(|data| data.get_temp(memory)).filter(|_| !button.clicked()).unwrap_or(first_typed.to_owned());
        let hint = match takes {
            Type::Text => "Type the words. {a} and {b} stand for values.",
            Type::Tag | Type::Signal => "Type a name, or choose one",
            _ if takes.takes(Type::Number) => "Type a number, or search",
            _ => "Search",
        };
        let field = ui::live_text(ui, &mut typed, "Fill in the blank", hint);
        let entered = ui::entered(ui, &field);
        if !entered && !field.has_focus() {
            field.request_focus();
        }
        let mut options = options(names, (takes, scope), &typed);
        ui.data_mut(|data| data.insert_temp(memory, typed));
        let picked = list(ui, &options, takes).or(entered.then_some(0)).filter(|place| *place < options.len())?;
        ui.close();
        Some(options.swap_remove(picked).2)
    });
    shown?.inner
}

type Offer = (String, String, Picked);

fn options(names: &Names, (takes, scope): (Type, Scope), typed: &str) -> Vec<Offer> {
    let (wanted, typed) = (words::folded(typed), typed.trim());
    let literal = match takes {
        Type::Text => Some((format!("“{typed}”"), typed.into())),
        Type::Tag if typed.is_empty() => Some(("anything".to_owned(), "".into())),
        Type::Tag | Type::Signal if !typed.is_empty() => Some((typed.to_owned(), typed.into())),
        _ => parse_number(typed)
            .filter(|_| takes.takes(Type::Number))
            .map(|number| (format_number(number), number.into())),
    };
    // What is in a phrase's own words or its key comes before what only its help mentions.
    let rank = |choice: &Choice| {
        let key = choice.value["type"].as_str().or(choice.value.as_str()).unwrap_or_default();
        let (label, has_all) =
            (words::folded(&choice.label), |text: &str| wanted.split_whitespace().all(|word| text.contains(word)));
        let ranks = [
            label == wanted,
            label.starts_with(&wanted),
            has_all(&label),
            has_all(&format!("{label} {key} {}", choice.help.to_lowercase())),
        ];
        ranks.iter().position(|holds| *holds)
    };
    let mut found: Vec<(usize, Choice)> =
        names.choices(takes, scope).into_iter().filter_map(|one| Some((rank(&one)?, one))).collect();
    found.sort_by_key(|(rank, _)| *rank);
    let on_the_map = (takes.takes(Type::Marker) && "pick a marker on the map".contains(&wanted))
        .then(|| ("Pick a marker on the map…".to_owned(), String::new(), Picked::OnTheMap));
    let literal = literal.map(|(label, value)| (label, String::new(), Picked::Value(value)));
    let found = found.into_iter().map(|(_, one)| (one.label, one.help, Picked::Value(one.value)));
    literal.into_iter().chain(on_the_map).chain(found).collect()
}

fn list(ui: &mut Ui, options: &[Offer], takes: Type) -> Option<usize> {
    if options.is_empty() {
        ui::note(
            ui,
            if matches!(takes, Type::Name(_)) {
                "There is none. Add one in the list on the left."
            } else {
                "Nothing fits."
            },
        );
    }
    let mut picked = None;
    ScrollArea::vertical().max_height(320.0).min_scrolled_height(320.0).list(
        ui,
        theme::ROW,
        options.len(),
        |ui, rows| {
            for place in rows {
                let (label, help, _) = &options[place];
                let row = Row { text: label, ..Row::default() }.show(ui);
                picked =
                    picked.or((if help.is_empty() { row } else { row.on_hover_text(help) }).clicked().then_some(place));
            }
        },
    );
    picked
}
