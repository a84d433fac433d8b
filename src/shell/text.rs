//! Text that moves through a command line, and where it came from.

use std::rc::Rc;

/// Lists of programs are cut here, so that a long pipeline gives a result of linear size.
const MAX_PROGRAMS: usize = 16;
/// No file name is longer.
const MAX_PROGRAM_BYTES: usize = 255;

/// An expanded word, or what a command prints.
#[derive(Clone, Debug, Default)]
pub struct Text {
    pub value: String,
    /// Whether the real value may differ, as when `value` still holds an expansion as written.
    pub dynamic: bool,
    /// The programs whose output went into it.
    pub sources: Vec<String>,
}

impl Text {
    pub fn known(value: impl Into<String>) -> Self {
        Self { value: value.into(), ..Self::default() }
    }

    pub fn dynamic(value: impl Into<String>) -> Self {
        Self { dynamic: true, ..Self::known(value) }
    }

    /// Another value that is as certain as this one, and has the same sources.
    pub fn with_value(&self, value: impl Into<String>) -> Self {
        Self { value: value.into(), dynamic: self.dynamic, sources: self.sources.clone() }
    }

    pub fn push(&mut self, other: &Self) {
        self.value.push_str(&other.value);
        self.dynamic |= other.dynamic;
        add_programs(&mut self.sources, &other.sources);
    }

    pub fn join(words: &[Self], separator: &str) -> Self {
        let mut joined = Self::default();
        for (index, word) in words.iter().enumerate() {
            if index > 0 {
                joined.value.push_str(separator);
            }
            joined.push(word);
        }
        joined
    }
}

/// What goes into or comes out of a command.
#[derive(Clone, Debug, Default)]
pub struct Stream {
    /// The content, if the line determines it.
    pub text: Option<Rc<Text>>,
    /// The programs that it passed through, nearest first.
    pub sources: Vec<String>,
}

impl Stream {
    pub fn of(text: Text) -> Self {
        Self { sources: text.sources.clone(), text: Some(Rc::new(text)) }
    }

    pub fn empty() -> Self {
        Self::of(Text::default())
    }

    pub fn append(&mut self, next: &Self) {
        match (&mut self.text, &next.text) {
            (Some(text), Some(more)) => Rc::make_mut(text).push(more),
            _ => self.text = None,
        }
        add_programs(&mut self.sources, &next.sources);
    }
}

/// Adds the names that `programs` lacks, while it has room.
pub fn add_programs<'a>(programs: &mut Vec<String>, more: impl IntoIterator<Item = &'a String>) {
    for name in more {
        let is_name = (1..=MAX_PROGRAM_BYTES).contains(&name.len());
        if is_name && programs.len() < MAX_PROGRAMS && !programs.contains(name) {
            programs.push(name.clone());
        }
    }
}

/// The words as plain strings.
pub fn values(words: &[Text]) -> Vec<String> {
    words.iter().map(|word| word.value.clone()).collect()
}
