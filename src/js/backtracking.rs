//! Finds regular expressions on which a backtracking engine takes exponential time.
//!
//! That happens when a loop can match one text in two ways and the match can still fail afterwards.
//! The pattern becomes an automaton with a state for each character that it consumes (Glushkov's),
//! and two walks through it are compared. Whatever is not modelled (assertions, back-references,
//! characters outside ASCII) is a dead end, so it can hide a fault but not invent one.

use std::collections::HashSet;

use oxc::allocator::Allocator;
use oxc::regular_expression::ast::{
    CharacterClass, CharacterClassContents, CharacterClassContentsKind, CharacterClassEscapeKind,
    Disjunction, Quantifier, Term,
};
use oxc::regular_expression::{LiteralParser, Options};

/// From this many optional rounds on, a counted repetition is as bad as an endless one.
const MANY_ROUNDS: u64 = 20;
/// The work after which a pattern is given the benefit of the doubt.
const MAX_STEPS: usize = 500_000;
const STEPS_PER_TERM: usize = 100;

/// One bit for each ASCII character.
type Characters = u128;
type State = usize;

/// An invalid pattern does not.
pub fn backtracks_exponentially(source: &str, flags: &str) -> bool {
    if ![")*", ")+", "){"].iter().any(|repeated_group| source.contains(repeated_group)) {
        return false;
    }
    let allocator = Allocator::default();
    let parser = LiteralParser::new(&allocator, source, Some(flags), Options::default());
    let Ok(pattern) = parser.parse() else { return false };
    let mut automaton = Automaton {
        ignores_case: flags.contains('i'),
        dot_matches_all: flags.contains('s'),
        ..Automaton::default()
    };
    let Some(whole) = automaton.disjunction(&pattern.body) else { return false };
    automaton.accept(&whole);
    automaton.has_ambiguous_loop().unwrap_or(false)
}

/// A part of the pattern. The default is a dead end.
#[derive(Default)]
struct Piece {
    first: Vec<State>,
    last: Vec<State>,
    may_be_empty: bool,
}

impl Piece {
    fn empty() -> Self {
        Self { may_be_empty: true, ..Self::default() }
    }

    fn optional(self) -> Self {
        Self { may_be_empty: true, ..self }
    }
}

/// Its methods give `None` once the steps are used up.
#[derive(Default)]
struct Automaton {
    ignores_case: bool,
    dot_matches_all: bool,
    consumes: Vec<Characters>,
    /// A state is listed twice if there are two ways to get to it, as in `(a+)+`.
    next: Vec<Vec<State>>,
    steps: usize,
}

impl Automaton {
    fn spend(&mut self, steps: usize) -> Option<()> {
        self.steps += steps;
        (self.steps <= MAX_STEPS).then_some(())
    }

    fn disjunction(&mut self, disjunction: &Disjunction<'_>) -> Option<Piece> {
        let mut any = Piece::default();
        for alternative in &disjunction.body {
            let mut all = Piece::empty();
            for term in &alternative.body {
                let piece = self.term(term)?;
                all = self.join(all, piece)?;
            }
            any.first.extend(all.first);
            any.last.extend(all.last);
            any.may_be_empty |= all.may_be_empty;
        }
        Some(any)
    }

    fn term(&mut self, term: &Term<'_>) -> Option<Piece> {
        self.spend(STEPS_PER_TERM)?;
        let characters = match term {
            Term::CapturingGroup(group) => return self.disjunction(&group.body),
            Term::IgnoreGroup(group) if group.modifiers.is_none() => {
                return self.disjunction(&group.body);
            }
            Term::Quantifier(quantifier) => return self.repetition(quantifier),
            Term::LookAroundAssertion(assertion) => {
                let inner = self.disjunction(&assertion.body)?;
                self.accept(&inner);
                None
            }
            Term::Character(character) => Some(self.range(character.value, character.value)),
            Term::Dot(_) if self.dot_matches_all => Some(Characters::MAX),
            Term::Dot(_) => Some(!those(|c| matches!(c, b'\n' | b'\r'))),
            Term::CharacterClassEscape(escape) => Some(escaped(escape.kind)),
            Term::CharacterClass(class) => self.class(class),
            _ => None,
        };
        let Some(characters) = characters.filter(|characters| *characters != 0) else {
            return Some(Piece::default());
        };
        let state = self.consumes.len();
        self.consumes.push(characters);
        self.next.push(Vec::new());
        Some(Piece { first: vec![state], last: vec![state], may_be_empty: false })
    }

    fn repetition(&mut self, quantifier: &Quantifier<'_>) -> Option<Piece> {
        let Quantifier { min, max, ref body, .. } = *quantifier;
        let (mut tail, mut required) = (Piece::empty(), min);
        match max.map(|max| max.saturating_sub(min)).filter(|rounds| *rounds < MANY_ROUNDS) {
            Some(rounds) => {
                for _ in 0..rounds {
                    let round = self.term(body)?;
                    tail = self.join(round, tail)?.optional();
                }
            }
            None => {
                tail = self.term(body)?;
                self.link(&tail.last, &tail.first)?;
                tail.may_be_empty |= min == 0;
                required = min.saturating_sub(1);
            }
        }
        for _ in 0..required {
            let round = self.term(body)?;
            tail = self.join(round, tail)?;
        }
        Some(tail)
    }

    fn join(&mut self, mut before: Piece, mut after: Piece) -> Option<Piece> {
        self.link(&before.last, &after.first)?;
        if before.may_be_empty {
            before.first.extend(after.first);
        }
        if after.may_be_empty {
            after.last.extend(before.last);
        }
        let may_be_empty = before.may_be_empty && after.may_be_empty;
        Some(Piece { first: before.first, last: after.last, may_be_empty })
    }

    fn link(&mut self, from: &[State], to: &[State]) -> Option<()> {
        self.spend(from.len() * to.len())?;
        from.iter().for_each(|&state| self.next[state].extend(to));
        Some(())
    }

    /// A walk that gets to the end of the pattern has matched, and never backtracks past there.
    fn accept(&mut self, piece: &Piece) {
        piece.last.iter().for_each(|&state| self.next[state].clear());
    }

    fn class(&self, class: &CharacterClass<'_>) -> Option<Characters> {
        let members = class.body.iter().try_fold(0, |members, member| {
            let characters = match member {
                _ if class.kind != CharacterClassContentsKind::Union => return None,
                CharacterClassContents::Character(one) => self.range(one.value, one.value),
                CharacterClassContents::CharacterClassRange(range) => {
                    self.range(range.min.value, range.max.value)
                }
                CharacterClassContents::CharacterClassEscape(escape) => escaped(escape.kind),
                _ => return None,
            };
            Some(members | characters)
        })?;
        Some(if class.negative { !members } else { members })
    }

    fn range(&self, min: u32, max: u32) -> Characters {
        let with_other_case = |c: u8| {
            let folds = self.ignores_case && c.is_ascii_alphabetic();
            1 << c | if folds { 1 << (c ^ 0x20) } else { 0 }
        };
        (min..=max.min(127)).fold(0, |characters, c| characters | with_other_case(c as u8))
    }

    fn has_ambiguous_loop(&mut self) -> Option<bool> {
        let mut previous = vec![Vec::new(); self.next.len()];
        for (state, next) in self.next.iter().enumerate() {
            next.iter().for_each(|&next| previous[next].push(state));
        }
        let mut checked = HashSet::new();
        for (state, from) in previous.iter().enumerate() {
            // Every loop has a step that does not lead to a later state.
            if checked.contains(&state) || from.iter().all(|&from| from < state) {
                continue;
            }
            let (ahead, behind) = (reachable(&self.next, state), reachable(&previous, state));
            self.spend(ahead.len() + behind.len())?;
            let cycle = &ahead & &behind;
            if self.is_ambiguous(&cycle)? {
                return Some(true);
            }
            checked.extend(cycle);
        }
        Some(false)
    }

    /// Whether two walks over one text can part and meet again without leaving `cycle`.
    fn is_ambiguous(&mut self, cycle: &HashSet<State>) -> Option<bool> {
        let mut pending: Vec<_> = cycle.iter().map(|&state| (state, state)).collect();
        pending.sort_unstable();
        let mut seen = HashSet::new();
        while let Some((left, right)) = pending.pop() {
            self.spend(self.next[left].len() * self.next[right].len())?;
            let ways = |from: State| {
                self.next[from].iter().copied().enumerate().filter(|(_, to)| cycle.contains(to))
            };
            for (left_way, a) in ways(left) {
                for (right_way, b) in ways(right) {
                    if a == b && (left, left_way) != (right, right_way) {
                        return Some(true);
                    }
                    if a != b && self.consumes[a] & self.consumes[b] != 0 && seen.insert((a, b)) {
                        pending.push((a, b));
                    }
                }
            }
        }
        Some(false)
    }
}

fn reachable(edges: &[Vec<State>], start: State) -> HashSet<State> {
    let (mut seen, mut pending) = (HashSet::from([start]), vec![start]);
    while let Some(state) = pending.pop() {
        pending.extend(edges[state].iter().filter(|&&next| seen.insert(next)));
    }
    seen
}

fn those(test: impl Fn(u8) -> bool) -> Characters {
    (0..128).filter(|&c| test(c)).fold(0, |characters, c| characters | 1 << c)
}

fn escaped(kind: CharacterClassEscapeKind) -> Characters {
    use CharacterClassEscapeKind::{D, NegativeD, NegativeS, NegativeW, S, W};
    let characters = match kind {
        D | NegativeD => those(|c| c.is_ascii_digit()),
        S | NegativeS => those(|c| char::from(c).is_whitespace()),
        W | NegativeW => those(|c| c.is_ascii_alphanumeric() || c == b'_'),
    };
    if matches!(kind, D | S | W) { characters } else { !characters }
}
