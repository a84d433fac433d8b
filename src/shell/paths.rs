//! One spelling for each path, worked out without looking at a file system.

const MAX_PATH_BYTES: usize = 4096;

/// `word` as a path from `directory`, with `~` for the home folder and no needless `.`, `..` or
/// `/`. Empty if the word cannot be a path.
pub fn resolve(directory: &str, word: &str) -> String {
    if word.is_empty() || word.len() > MAX_PATH_BYTES || word.contains('\n') {
        return String::new();
    }
    let (first, rest) = word.split_once('/').unwrap_or((word, ""));
    normalize(&match first {
        "$HOME" => format!("~/{rest}"),
        "$PWD" | "~+" => format!("{directory}/{rest}"),
        _ if word.starts_with(['/', '~', '$', '`']) || word.contains("://") => word.to_owned(),
        _ => format!("{directory}/{word}"),
    })
}

/// [`resolve`] for each argument, with an empty string for an option.
pub fn of_arguments(directory: &str, args: &[String]) -> Vec<String> {
    let options_end = args.iter().position(|arg| arg == "--").unwrap_or(args.len());
    let path = |(index, arg): (usize, &String)| {
        let is_option = index <= options_end && arg.starts_with('-');
        if is_option { String::new() } else { resolve(directory, arg) }
    };
    args.iter().enumerate().map(path).collect()
}

fn normalize(path: &str) -> String {
    let absolute = path.starts_with('/');
    let mut parts: Vec<&str> = Vec::new();
    for part in path.split('/').filter(|part| !matches!(*part, "" | ".")) {
        // The parent of the home folder or of an unknown value has no other name.
        let can_leave = |last: &&str| *last != ".." && !last.starts_with(['~', '$']);
        if part != ".." {
            parts.push(part);
        } else if parts.last().is_some_and(can_leave) {
            parts.pop();
        } else if !(absolute && parts.is_empty()) {
            parts.push(part);
        }
    }
    match (absolute, parts.join("/")) {
        (true, joined) => format!("/{joined}"),
        (false, joined) if joined.is_empty() => ".".to_owned(),
        (false, joined) => joined,
    }
}
