//! A hook's script, and the way back from a place in it to the SOP file.

use std::ops::Range;
use std::sync::Arc;

use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag, TagEnd};

use super::Sop;
use crate::diagnostic::{Diagnostic, Result};

pub const MAX_SCRIPT_BYTES: usize = 65_536;

#[derive(Debug)]
pub struct Script {
    /// With LF line ends.
    pub text: Arc<str>,
    /// Where each piece starts in `text` and in the file.
    pieces: Vec<(usize, usize)>,
}

/// A fenced block of a markdown SOP.
#[derive(Debug)]
pub struct Fence {
    /// What follows the backticks, in lower case.
    pub info: String,
    /// The line that opens it, in the file.
    pub opening: Range<usize>,
    code: Vec<Range<usize>>,
}

impl Fence {
    pub(super) fn all_in(sop: &Sop) -> Vec<Self> {
        let base = sop.body_span().start;
        let (mut fences, mut open) = (Vec::new(), None);
        for (event, span) in Parser::new(sop.source.slice(sop.body_span())).into_offset_iter() {
            let span = base + span.start..base + span.end;
            match (event, &mut open) {
                (Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(info))), _) => {
                    let length = sop.source.slice(span.clone()).lines().next().map_or(0, str::len);
                    open = Some(Self {
                        info: info.to_lowercase(),
                        opening: span.start..span.start + length,
                        code: Vec::new(),
                    });
                }
                (Event::Text(_), Some(fence)) => fence.code.push(span),
                (Event::End(TagEnd::CodeBlock), _) => fences.extend(open.take()),
                _ => {}
            }
        }
        fences
    }

    pub fn language(&self) -> &str {
        self.words().next().unwrap_or_default()
    }

    pub fn is_example(&self) -> bool {
        self.words().take(2).any(|word| word == "example")
    }

    /// Whether a hook would run it.
    pub fn is_script(&self) -> bool {
        matches!(self.language(), "js" | "javascript") && !self.is_example()
    }

    pub fn code(&self, sop: &Sop) -> String {
        self.code.iter().map(|span| sop.source.slice(span.clone())).collect()
    }

    fn words(&self) -> impl Iterator<Item = &str> {
        self.info.split([' ', '\t', ',']).filter(|word| !word.is_empty())
    }
}

impl Script {
    pub(super) fn of(sop: &Sop) -> Result<Self> {
        let spans = if sop.is_javascript() {
            vec![sop.body_span()]
        } else {
            sop.fences().into_iter().filter(Fence::is_script).flat_map(|fence| fence.code).collect()
        };
        refuse_fence_in_html(sop)?;
        let (mut text, mut pieces) = (String::new(), Vec::new());
        for span in spans {
            let mut offset = span.start;
            for line in sop.source.slice(span).split_inclusive('\n') {
                pieces.push((text.len(), offset));
                offset += line.len();
                match line.strip_suffix("\r\n") {
                    Some(bare) => text.extend([bare, "\n"]),
                    None => text.push_str(line),
                }
            }
        }
        let script = Self { text: text.into(), pieces };
        match script.text.trim_ascii().len() {
            0 => Err(sop.diagnostic_at_key("hookPhase", "this hook has no script").with_help(
                if sop.is_javascript() {
                    "write it below the frontmatter"
                } else {
                    "put it in a fence that opens with ```js"
                },
            )),
            size if size > MAX_SCRIPT_BYTES => Err(Diagnostic::new(format!(
                "this script has {size} bytes, and the limit is {MAX_SCRIPT_BYTES}"
            ))
            .at(&sop.source, script.file_span(0..0))
            .with_code("script-size")
            .with_help("split it into several hooks")),
            _ => Ok(script),
        }
    }

    /// The part of the SOP file that `span` of the script came from.
    pub fn file_span(&self, span: Range<usize>) -> Range<usize> {
        let start = self.file_offset(span.start);
        start..if span.is_empty() { start } else { self.file_offset(span.end - 1) + 1 }
    }

    fn file_offset(&self, offset: usize) -> usize {
        let piece = self.pieces.partition_point(|&(start, _)| start <= offset).saturating_sub(1);
        self.pieces.get(piece).map_or(0, |&(in_script, in_file)| in_file + offset - in_script)
    }
}

/// Directly below a tag such as `<details>`, a fence is no fence to markdown, and would silently not run.
fn refuse_fence_in_html(sop: &Sop) -> Result<()> {
    let body = sop.source.slice(sop.body_span());
    if sop.is_javascript() || !body.lines().any(|line| line.trim_start().starts_with('<')) {
        return Ok(());
    }
    let is_opener = |line: &str| ["```js", "```javascript"].contains(&line.trim());
    let mut blocks = Parser::new(body)
        .into_offset_iter()
        .filter(|(event, _)| matches!(event, Event::Start(Tag::HtmlBlock)));
    let swallows_fence =
        |html: &str| !html.trim_start().starts_with("<!--") && html.lines().any(is_opener);
    let Some((_, span)) =
        blocks.find(|(_, span)| body.get(span.clone()).is_some_and(swallows_fence))
    else {
        return Ok(());
    };
    let line = sop.source.line_of(sop.body_span().start + span.start);
    Err(Diagnostic::new("the js fence below this tag is a part of the HTML, and would not run")
        .at(&sop.source, sop.source.line_span(line))
        .with_help("put an empty line before the fence"))
}

impl Sop {
    /// A diagnostic that underlines `span` of the script, in the SOP file.
    pub fn diagnostic_in_script(
        &self,
        span: Range<usize>,
        message: impl std::fmt::Display,
    ) -> Diagnostic {
        let span = self.script.as_ref().map_or(0..0, |script| script.file_span(span));
        Diagnostic::new(message).at(&self.source, span)
    }
}
