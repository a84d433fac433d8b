//! What earlier parts of the line have set: variables, the directory, and files that it wrote.

use std::collections::HashMap;
use std::rc::Rc;

use super::text::Text;

/// Something that a command can set for later ones.
#[derive(Clone, Debug, Hash, PartialEq, Eq)]
pub enum Key {
    Variable(String),
    /// `$0`, `$1` and so on.
    Parameters,
    Directory,
    File(String),
}

#[derive(Clone)]
struct Binding {
    /// One text, or the elements of an array.
    values: Rc<[Text]>,
    /// The only shell that sees it, unless it is exported.
    private_to: Option<usize>,
}

/// Bindings with a journal, so that leaving a scope costs only as much as the scope changed.
#[derive(Default)]
pub struct Variables {
    bindings: HashMap<Key, Binding>,
    journal: Vec<(Key, Option<Binding>)>,
    /// How many shells deep the reader is.
    pub shell: usize,
}

/// A point in the journal.
#[derive(Clone, Copy)]
pub struct Mark(usize);

impl Variables {
    pub fn get(&self, key: &Key) -> Option<Rc<[Text]>> {
        let binding = self.bindings.get(key)?;
        let visible = binding.private_to.is_none_or(|shell| shell == self.shell);
        visible.then(|| Rc::clone(&binding.values))
    }

    pub fn first(&self, key: &Key) -> Option<Text> {
        self.get(key)?.first().cloned()
    }

    pub fn set(&mut self, key: Key, values: Vec<Text>) {
        let exported = self.bindings.get(&key).is_some_and(|old| old.private_to.is_none());
        let private = matches!(key, Key::Variable(_) | Key::Parameters) && !exported;
        let private_to = private.then_some(self.shell);
        self.replace(key, Some(Binding { values: values.into(), private_to }));
    }

    pub fn export(&mut self, name: &str) {
        let key = Key::Variable(name.to_owned());
        if let Some(values) = self.get(&key) {
            self.replace(key, Some(Binding { values, private_to: None }));
        }
    }

    pub fn forget(&mut self, key: Key) {
        self.replace(key, None);
    }

    pub fn mark(&self) -> Mark {
        Mark(self.journal.len())
    }

    /// Undoes what a subshell changed, but for the files that it wrote.
    pub fn restore(&mut self, mark: Mark) {
        for (key, old) in self.journal.split_off(mark.0).into_iter().rev() {
            if !matches!(key, Key::File(_)) {
                self.store(key, old);
            }
        }
    }

    /// Leaves code that may not have run. What it set is no longer certain, and what it changed
    /// is no longer known.
    pub fn doubt(&mut self, mark: Mark) {
        let changes = self.journal.split_off(mark.0);
        let mut before = HashMap::new();
        for (key, old) in changes {
            before.entry(key).or_insert(old);
        }
        for (key, old) in before {
            if old.is_some() && !matches!(key, Key::File(_)) {
                self.bindings.remove(&key);
            } else if let Some(binding) = self.bindings.get_mut(&key) {
                Rc::make_mut(&mut binding.values).iter_mut().for_each(|text| text.dynamic = true);
            }
            self.journal.push((key, old));
        }
    }

    fn replace(&mut self, key: Key, binding: Option<Binding>) {
        let old = self.store(key.clone(), binding);
        self.journal.push((key, old));
    }

    fn store(&mut self, key: Key, binding: Option<Binding>) -> Option<Binding> {
        match binding {
            Some(binding) => self.bindings.insert(key, binding),
            None => self.bindings.remove(&key),
        }
    }
}
