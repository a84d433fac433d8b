//! Word expansion: quotes, escapes, variables, substitutions and field splitting.
//!
//! Words are expanded from their source text. The parser's own view of a word no longer says
//! which characters were escaped, and shows a substitution that it could not parse as empty.

use std::rc::Rc;

use shuck_ast::{Heredoc, HeredocBodyPart, Span, Word, WordPart, WordPartNode};

use super::braces;
use super::cursor::Cursor;
use super::escapes::{self, Dialect};
use super::reader::{Context, Reader};
use super::text::{Stream, Text};
use super::variables::Key;

/// A part of a word, before braces are expanded and fields are split.
#[derive(Clone)]
pub enum Piece {
    /// Unquoted text.
    Bare(Rc<str>),
    /// An unquoted `{`, `,` or `}`.
    Brace(char),
    /// Quoted text, or an expansion that stays one word.
    Whole(Rc<Text>),
    /// The value of an unquoted expansion.
    Split(Rc<Text>),
    /// The gap between two elements of `"$@"`.
    Gap,
}

impl Piece {
    pub fn bare(text: &str) -> Self {
        Self::Bare(text.into())
    }

    pub fn literal(text: impl Into<String>) -> Self {
        Self::Whole(Rc::new(Text::known(text)))
    }

    fn len(&self) -> usize {
        match self {
            Self::Bare(text) => text.len(),
            Self::Whole(text) | Self::Split(text) => text.value.len(),
            Self::Brace(_) | Self::Gap => 1,
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Quoting {
    None,
    Double,
    Heredoc,
}

impl Reader {
    pub fn words<'a>(
        &mut self,
        words: impl IntoIterator<Item = &'a Word>,
        context: &Context,
    ) -> Vec<Text> {
        words.into_iter().flat_map(|word| self.word(word, context)).collect()
    }

    /// The fields that `word` expands to.
    pub fn word(&mut self, word: &Word, context: &Context) -> Vec<Text> {
        let pieces = self.pieces(word, context);
        let splits = pieces.iter().any(|piece| matches!(piece, Piece::Split(_)));
        let ifs = splits.then(|| self.variables.first(&Key::Variable("IFS".into()))).flatten();
        let separators = ifs.as_ref().map_or(" \t\n", |ifs| &ifs.value);
        if !pieces.iter().any(|piece| matches!(piece, Piece::Brace('{'))) {
            return fields(&pieces, separators);
        }
        let Some(words) = braces::expand(&pieces) else {
            return vec![Text { dynamic: true, ..joined(&pieces) }];
        };
        if !self.spend(words.len() * pieces.iter().map(Piece::len).sum::<usize>()) {
            return Vec::new();
        }
        words.iter().flat_map(|word| fields(word, separators)).collect()
    }

    /// `word` where braces and splitting do not apply, as in an assignment.
    pub fn unsplit(&mut self, word: &Word, context: &Context) -> Text {
        joined(&self.pieces(word, context))
    }

    pub fn heredoc(&mut self, heredoc: &Heredoc, context: &Context) -> Text {
        let body = &heredoc.body;
        let substitutions = body
            .parts_with_spans()
            .filter(|(part, _)| matches!(part, HeredocBodyPart::CommandSubstitution { .. }));
        let spans = substitutions.map(|(_, span)| span).collect();
        let mut cursor = Cursor::at(body.span, spans, &context.source);
        let mut text = if heredoc.delimiter.expands_body {
            joined(&self.scan(&mut cursor, Quoting::Heredoc, context))
        } else if self.spend(cursor.rest.len()) {
            Text::known(cursor.rest)
        } else {
            Text::default()
        };
        if heredoc.delimiter.strip_tabs {
            let lines = text.value.split_inclusive('\n');
            text.value = lines.map(|line| line.trim_start_matches('\t')).collect();
        }
        text
    }

    /// Reads the commands that hide in a test, a pattern or a sum.
    pub fn substitutions_in(&mut self, span: Span, context: &Context) -> Stream {
        self.scan(&mut Cursor::new(span.slice(&context.source)), Quoting::None, context);
        Stream::empty()
    }

    fn pieces(&mut self, word: &Word, context: &Context) -> Vec<Piece> {
        // The parser makes up some words, such as the `1` of `2>&1`.
        if word.span.slice(&context.source).is_empty() {
            return vec![Piece::bare(&word.render(&context.source))];
        }
        let mut substitutions = Vec::new();
        substitution_spans(&word.parts, &mut substitutions);
        let mut cursor = Cursor::at(word.span, substitutions, &context.source);
        self.scan(&mut cursor, Quoting::None, context)
    }

    /// Expands text up to its end, or up to the quote that closes it.
    pub fn scan(&mut self, cursor: &mut Cursor, quoting: Quoting, context: &Context) -> Vec<Piece> {
        let special: &[char] = match quoting {
            Quoting::None => &['\\', '$', '`', '"', '\'', '{', ',', '}', '<', '>'],
            Quoting::Double => &['\\', '$', '`', '"'],
            Quoting::Heredoc => &['\\', '$', '`'],
        };
        let mut pieces = Vec::new();
        if quoting != Quoting::Double && !self.spend(cursor.rest.len()) {
            return pieces;
        }
        while let Some(next) = cursor.rest.chars().next() {
            let plain = cursor.rest.find(special).unwrap_or(cursor.rest.len());
            if plain > 0 {
                pieces.push(Piece::bare(cursor.take(plain)));
            } else if cursor.rest.starts_with("$'") && quoting == Quoting::None {
                cursor.take(2);
                let decoded = escapes::decode(cursor.take_escaped('\''), Dialect::C);
                pieces.push(Piece::literal(decoded.split('\0').next().unwrap_or_default()));
            } else if !self.expansion(cursor, quoting, context, &mut pieces) {
                cursor.take(1);
                match next {
                    '"' if quoting == Quoting::Double => break,
                    '"' => {
                        let quoted = self.scan(cursor, Quoting::Double, context);
                        pieces.extend(quoted.is_empty().then(|| Piece::literal("")));
                        pieces.extend(quoted);
                    }
                    '\'' => {
                        let length = cursor.rest.find('\'').unwrap_or(usize::MAX);
                        pieces.push(Piece::literal(cursor.take(length)));
                        cursor.take(1);
                    }
                    '\\' => pieces.extend(escaped(cursor, quoting)),
                    '$' if quoting == Quoting::None && cursor.rest.starts_with('"') => {}
                    '{' | ',' | '}' => pieces.push(Piece::Brace(next)),
                    _ => pieces.push(Piece::literal(next)),
                }
            }
        }
        pieces
    }
}

/// What a backslash makes of the character after it.
fn escaped(cursor: &mut Cursor, quoting: Quoting) -> Option<Piece> {
    let escapes = |next: &char| match quoting {
        Quoting::None => true,
        Quoting::Double => "\\$`\"\n".contains(*next),
        Quoting::Heredoc => "\\$`\n".contains(*next),
    };
    let Some(next) = cursor.rest.chars().next().filter(escapes) else {
        return Some(Piece::literal('\\'));
    };
    cursor.take(next.len_utf8());
    (next != '\n').then(|| Piece::literal(next))
}

fn substitution_spans(parts: &[WordPartNode], spans: &mut Vec<Span>) {
    for part in parts {
        match &part.kind {
            WordPart::DoubleQuoted { parts, .. } => substitution_spans(parts, spans),
            WordPart::CommandSubstitution { .. } | WordPart::ProcessSubstitution { .. } => {
                spans.push(part.span);
            }
            _ => {}
        }
    }
}

pub fn joined(pieces: &[Piece]) -> Text {
    Text::join(&fields(pieces, ""), " ")
}

fn fields(pieces: &[Piece], separators: &str) -> Vec<Text> {
    let mut fields = Vec::new();
    let mut field: Option<Text> = None;
    for piece in pieces {
        match piece {
            Piece::Bare(text) => field.get_or_insert_default().value.push_str(text),
            Piece::Brace(brace) => field.get_or_insert_default().value.push(*brace),
            Piece::Whole(text) => field.get_or_insert_default().push(text),
            Piece::Gap => fields.extend(field.take()),
            Piece::Split(text) => {
                for (index, part) in text.value.split(|next| separators.contains(next)).enumerate()
                {
                    if index > 0 {
                        fields.extend(field.take());
                    }
                    if !part.is_empty() {
                        field.get_or_insert_default().push(&text.with_value(part));
                    }
                }
            }
        }
    }
    fields.extend(field);
    fields
}
