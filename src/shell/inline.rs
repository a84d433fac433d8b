//! Commands that inline code in another language starts with a literal, as in `os.system("…")`.

use super::cursor::Cursor;
use super::escapes::{self, Dialect};
use super::options::lists;
use super::text::Text;
use super::wrappers::Inner;

const INTERPRETERS: &str = "python node ruby perl php awk gawk";
/// Functions whose first argument is a command line, or a list of its words.
const CALLS: &str = "system popen shell_exec execSync child_process.exec subprocess.run \
    subprocess.call subprocess.check_call subprocess.check_output subprocess.Popen";

pub fn is_interpreter(program: &str) -> bool {
    lists(INTERPRETERS, program.trim_end_matches(|last: char| last.is_ascii_digit() || last == '.'))
}

/// The commands in `code`. Its strings and `#` comments are skipped, since they are only data.
pub fn commands(code: &Text) -> Vec<Inner> {
    let mut found = Vec::new();
    let mut cursor = Cursor::new(&code.value);
    while let Some(length) = cursor.rest.find(['(', '#', '"', '\'']) {
        let before = cursor.take(length);
        if string(&mut cursor).is_some() {
            continue;
        }
        if cursor.take(1) == "#" {
            cursor.take_escaped('\n');
        } else if CALLS.split(' ').any(|call| ends_with_name(before, call)) {
            found.extend(argument(&mut cursor));
        }
    }
    found
}

fn ends_with_name(text: &str, name: &str) -> bool {
    text.strip_suffix(name).is_some_and(|before| !before.ends_with(char::is_alphanumeric))
}

/// The code may add to the literal, so what is found counts as dynamic.
fn argument(cursor: &mut Cursor) -> Option<Inner> {
    let literal = |text| Text::dynamic(escapes::decode(text, Dialect::C));
    let Some(list) = cursor.rest.trim_start().strip_prefix('[') else {
        return Some(Inner::Script(literal(string(cursor)?), Vec::new()));
    };
    cursor.rest = list;
    let mut words = Vec::new();
    while let Some(word) = string(cursor) {
        words.push(literal(word));
        cursor.rest = cursor.rest.trim_start_matches(',');
    }
    Some(Inner::Words(words))
}

/// Takes a string literal, if one comes next.
fn string<'a>(cursor: &mut Cursor<'a>) -> Option<&'a str> {
    cursor.rest = cursor.rest.trim_start();
    for fence in ["'''", "\"\"\""] {
        if let Some(rest) = cursor.rest.strip_prefix(fence) {
            let text;
            (text, cursor.rest) = rest.split_once(fence).unwrap_or((rest, ""));
            return Some(text);
        }
    }
    let quote = cursor.rest.chars().next().filter(|first| matches!(first, '"' | '\''))?;
    cursor.take(1);
    Some(cursor.take_escaped(quote))
}
