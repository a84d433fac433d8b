//! A position in the source text of a word.

use std::collections::HashMap;

use shuck_ast::Span;
use shuck_ast::raw_shell::RawShellScanner;

/// The search for the end of `${…}` recurses, so it is held to this much text.
const MAX_BRACED_BYTES: usize = 16 << 10;

/// The unread rest of a word.
pub struct Cursor<'a> {
    pub rest: &'a str,
    /// The length of each substitution that the parser found, by the length of `rest` at its start.
    lengths: HashMap<usize, usize>,
}

impl<'a> Cursor<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { rest: text, lengths: HashMap::new() }
    }

    /// The text at `span`, in which the parser found `substitutions`.
    pub fn at(span: Span, substitutions: Vec<Span>, source: &'a str) -> Self {
        let entry = |inner: Span| {
            Some((span.end.offset().checked_sub(inner.start.offset())?, inner.slice(source).len()))
        };
        let lengths = substitutions.into_iter().filter_map(entry).collect();
        Self { rest: span.slice(source), lengths }
    }

    /// Takes `length` bytes, or all that is left.
    pub fn take(&mut self, length: usize) -> &'a str {
        let taken;
        (taken, self.rest) = self.rest.split_at_checked(length).unwrap_or((self.rest, ""));
        taken
    }

    /// Takes the text up to an unescaped `end`, and drops the `end`.
    pub fn take_escaped(&mut self, end: char) -> &'a str {
        let mut escaped = false;
        let length = self.rest.find(|next| {
            let found = next == end && !escaped;
            escaped = next == '\\' && !escaped;
            found
        });
        let taken = self.take(length.unwrap_or(usize::MAX));
        self.take(1);
        taken
    }

    /// Takes `$(…)`, `<(…)` or `>(…)`.
    pub fn take_parenthesized(&mut self) -> &'a str {
        let closes = |length: &usize| self.rest.get(..*length).is_some_and(|it| it.ends_with(')'));
        let parsed = self.lengths.get(&self.rest.len()).copied().filter(closes);
        let scanned =
            || Some(RawShellScanner::new(self.rest).matching_command_substitution_close(2)? + 1);
        self.take(parsed.or_else(scanned).unwrap_or(usize::MAX))
    }

    /// Takes `${…}`.
    pub fn take_braced(&mut self) -> &'a str {
        let scanner =
            RawShellScanner::bounded(self.rest, self.rest.floor_char_boundary(MAX_BRACED_BYTES));
        self.take(scanner.skip_balanced_shell_construct(2, b'{', b'}').unwrap_or(usize::MAX))
    }
}
