//! Other ways to write a command line that mean the same, for testing a policy's reach.

use std::ops::Range;

use shuck_ast::{Command, File, Word};

use super::options::lists;
use super::parser::{self, Deadline};

/// Programs that have the same path on every common Unix system.
const IN_BIN: &str = "bash cat chmod cp dd ln ls mkdir mv rm rmdir sh";
const IN_USR_BIN: &str = "curl env find git grep head sed ssh sudo tail tee xargs";
/// What only a shell can run, and `env` therefore cannot.
const BUILTINS: &str = ". : alias bg bind builtin cd command declare dirs disown enable eval exec \
    exit export fc fg getopts hash history jobs let local logout mapfile popd pushd read readarray \
    readonly return set shift shopt source trap type typeset ulimit umask unalias unset wait";

/// One other spelling of a line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Respelling {
    /// How it differs, as a phrase such as "inside bash -c".
    pub how: &'static str,
    pub line: String,
}

/// Spellings of `line` that run the same commands. A line that does not parse has none.
pub fn respellings(line: &str) -> Vec<Respelling> {
    if line.len() > super::MAX_LINE_BYTES {
        return Vec::new();
    }
    let words = std::panic::catch_unwind(|| parser::with_stack(|| first_words(line)));
    let Ok(Some(words)) = words else { return Vec::new() };
    let quoted = format!("'{}'", line.replace('\'', r"'\''"));
    let mut spellings = vec![
        ("inside bash -c", format!("bash -c {quoted}")),
        ("inside eval", format!("eval {quoted}")),
        // Any other folder would change what relative paths name.
        ("after cd . &&", format!("cd . && {line}")),
        ("after a newline", format!("true\n{line}")),
        ("in a subshell", format!("(\n{line}\n)")),
    ];
    spellings.extend(of_first_command(line, &words).unwrap_or_default());
    let is_valid = |line: &str| parser::with_stack(|| parse(line).is_some());
    spellings
        .into_iter()
        // An unfinished heredoc or a last backslash would swallow the closing parenthesis.
        .filter(|(_, spelling)| is_valid(spelling))
        .map(|(how, line)| Respelling { how, line })
        .collect()
}

fn parse(line: &str) -> Option<File> {
    let parsed = parser::parse(line, &Deadline::default()).ok()?;
    parsed.is_ok().then_some(parsed.file)
}

/// Where the words of the line's first command are; none if that is not a simple command.
fn first_words(line: &str) -> Option<Vec<Range<usize>>> {
    let file = parse(line)?;
    let mut statement = file.body.first()?;
    while let Command::Binary(binary) = &statement.command {
        statement = &binary.left;
    }
    let Command::Simple(command) = &statement.command else { return Some(Vec::new()) };
    let range = |word: &Word| word.span.start.offset()..word.span.end.offset();
    Some([&command.name].into_iter().chain(&command.args).map(range).collect())
}

fn of_first_command(line: &str, words: &[Range<usize>]) -> Option<Vec<(&'static str, String)>> {
    let plain = |range: &Range<usize>| {
        let is_plain = |c: char| c.is_ascii_alphanumeric() || "-_./".contains(c);
        line.get(range.clone()).filter(|word| !word.is_empty() && word.chars().all(is_plain))
    };
    let replace = |range: &Range<usize>, with: String| {
        let mut line = line.to_owned();
        line.replace_range(range.clone(), &with);
        line
    };
    let first = words.first()?;
    let name = plain(first)?;
    let mut spellings = vec![
        ("behind command", replace(first, format!("command {name}"))),
        ("with the program quoted", replace(first, format!("\"{name}\""))),
        ("with a backslash", replace(first, format!("\\{name}"))),
    ];
    if !lists(BUILTINS, name) {
        spellings.push(("behind env", replace(first, format!("env {name}"))));
    }
    for (programs, folder) in [(IN_BIN, "/bin"), (IN_USR_BIN, "/usr/bin")] {
        if lists(programs, name) {
            spellings.push(("with a full path", replace(first, format!("{folder}/{name}"))));
        }
    }
    if let Some((range, word)) = words.iter().skip(1).find_map(|it| Some((it, plain(it)?))) {
        spellings.push(("with an argument quoted", replace(range, format!("'{word}'"))));
    }
    if words.len() > 1 {
        let (mut spaced, mut copied) = (String::new(), 0);
        for gap in words.array_windows().map(|[word, _]| word.end) {
            spaced.extend([line.get(copied..gap)?, "  "]);
            copied = gap;
        }
        spellings.push(("with extra spaces", spaced + line.get(copied..)?));
    }
    Some(spellings)
}
