//! Brace expansion: `a{b,c}` and `{1..3}`.

use super::expand::Piece;

/// A word that would give more words than this is left as it is.
const MAX_WORDS: usize = 256;
/// So is one that is made of more pieces than this.
const MAX_PIECES: usize = 512;

/// The words that `word` stands for, or `None` if there are too many.
pub fn expand(word: &[Piece]) -> Option<Vec<Vec<Piece>>> {
    if word.len() > MAX_PIECES {
        return None;
    }
    let mut finished = Vec::new();
    let mut pending = vec![word.to_vec()];
    while let Some(word) = pending.pop() {
        match first_group(&word) {
            None => finished.push(word),
            Some(Group { before, choices, after }) => {
                if finished.len() + pending.len() + choices.len() > MAX_WORDS {
                    return None;
                }
                pending.extend(choices.iter().rev().map(|choice| [before, choice, after].concat()));
            }
        }
    }
    Some(finished)
}

struct Group<'a> {
    before: &'a [Piece],
    choices: Vec<Vec<Piece>>,
    after: &'a [Piece],
}

/// The leftmost pair of braces that holds a list or a sequence.
fn first_group(word: &[Piece]) -> Option<Group<'_>> {
    let mut open: Vec<Vec<usize>> = Vec::new();
    let mut leftmost: Option<Vec<usize>> = None;
    for (index, piece) in word.iter().enumerate() {
        match (piece, open.last_mut()) {
            (Piece::Brace('{'), _) => open.push(vec![index]),
            (Piece::Brace(','), Some(bounds)) => bounds.push(index),
            (Piece::Brace('}'), Some(bounds)) => {
                bounds.push(index);
                let bounds = open.pop()?;
                let expands = bounds.len() > 2 || sequence(word, &bounds).is_some();
                if expands && leftmost.as_ref().is_none_or(|other| bounds < *other) {
                    leftmost = Some(bounds);
                }
            }
            _ => {}
        }
    }
    let bounds = leftmost?;
    let choices = match sequence(word, &bounds) {
        Some(items) => items.take(MAX_WORDS + 1).map(|item| vec![Piece::bare(&item)]).collect(),
        None => {
            let between = |[from, to]: &[usize; 2]| word.get(from + 1..*to).map(<[_]>::to_vec);
            bounds.array_windows().filter_map(between).collect()
        }
    };
    let (before, after) = (word.get(..*bounds.first()?)?, word.get(bounds.last()? + 1..)?);
    Some(Group { before, choices, after })
}

/// The items of `{1..5}`, `{01..10..2}` or `{a..e}`.
fn sequence(word: &[Piece], bounds: &[usize]) -> Option<impl Iterator<Item = String> + use<>> {
    let [open, close] = *bounds else { return None };
    let [Piece::Bare(text)] = word.get(open + 1..close)? else { return None };
    let mut parts = text.splitn(3, "..");
    let (from, to) = (parts.next()?, parts.next()?);
    let step = parts.next().map_or(Some(1), |step| step.parse::<i32>().ok())?;
    let (first, last, letters) = match (from.as_bytes(), to.as_bytes()) {
        (&[a], &[b]) if a.is_ascii_alphabetic() && b.is_ascii_alphabetic() => {
            (i64::from(a), i64::from(b), true)
        }
        _ => (from.parse::<i32>().ok()?.into(), to.parse::<i32>().ok()?.into(), false),
    };
    let padded = [from, to].iter().any(|end| end.len() > 1 && end.starts_with('0'));
    let width = if padded { from.len().max(to.len()).min(MAX_WORDS) } else { 0 };
    let step = i64::from(step).abs().max(1);
    Some((0..=(last - first).abs() / step).map(move |index| {
        let item = first + index * step * (last - first).signum();
        if letters { char::from(item as u8).to_string() } else { format!("{item:0width$}") }
    }))
}
