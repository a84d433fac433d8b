//! Draws a diagnostic with miette.

use std::fmt;
use std::ops::Range;

use miette::{
    GraphicalReportHandler, GraphicalTheme, LabeledSpan, MietteError, MietteSpanContents,
    SourceCode, SourceSpan, SpanContents,
};

use super::escape::{disarm, is_armed};
use crate::diagnostic::Diagnostic;
use crate::source::Source;

/// How much of a long line is shown on each side of the place.
const MARGIN: usize = 100;

pub fn diagnostic(diagnostic: &Diagnostic, color: bool) -> String {
    let theme = if color { GraphicalTheme::unicode() } else { GraphicalTheme::unicode_nocolor() };
    let handler =
        GraphicalReportHandler::new_themed(theme).with_context_lines(0).with_wrap_lines(false);
    let excerpt = diagnostic.excerpt.as_ref().map(|(source, span)| Excerpt::new(source, span));
    let mut text = String::new();
    let _ = handler.render_report(&mut text, &Drawn { diagnostic, excerpt });
    format!("{}\n", text.trim_start_matches('\n').trim_end())
}

#[derive(Debug)]
struct Drawn<'a> {
    diagnostic: &'a Diagnostic,
    excerpt: Option<Excerpt>,
}

/// The one line to show. Given the whole file, miette would scan it anew for each diagnostic.
#[derive(Debug)]
struct Excerpt {
    path: String,
    text: String,
    underlined: Range<usize>,
    line: usize,
    column: usize,
}

impl Excerpt {
    fn new(source: &Source, span: &Range<usize>) -> Self {
        let line = source.line_of(span.start);
        let whole = source.line_span(line);
        let within =
            |offset: usize| source.text.floor_char_boundary(offset.clamp(whole.start, whole.end));
        let (start, end) = (within(span.start), within(span.end.min(span.start + MARGIN)));
        let shown = |span| source.slice(span).replace(is_armed, "\u{fffd}");
        let [before, marked, after] =
            [within(start.saturating_sub(MARGIN))..start, start..end, end..within(end + MARGIN)]
                .map(shown);
        Self {
            path: super::one_line(&source.path),
            underlined: before.len()..before.len() + marked.len(),
            text: format!("{before}{marked}{after}\n"),
            line,
            column: source.column_of(start),
        }
    }
}

impl SourceCode for Excerpt {
    fn read_span<'a>(
        &'a self,
        _: &SourceSpan,
        _: usize,
        _: usize,
    ) -> Result<Box<dyn SpanContents<'a> + 'a>, MietteError> {
        let (name, all) = (self.path.clone(), (0..self.text.len()).into());
        Ok(Box::new(MietteSpanContents::new_named(
            name,
            self.text.as_bytes(),
            all,
            self.line - 1,
            self.column - 1,
            1,
        )))
    }
}

impl fmt::Display for Drawn<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { diagnostic, excerpt } = self;
        if let (Some(path), None) = (&diagnostic.path, excerpt) {
            write!(
                f,
                "{}{}: ",
                super::one_line(path),
                diagnostic.line.map(|line| format!(":{line}")).unwrap_or_default()
            )?;
        }
        f.write_str(&disarm(&diagnostic.message))?;
        diagnostic.code.map_or(Ok(()), |code| write!(f, " [{code}]"))
    }
}

impl std::error::Error for Drawn<'_> {}

impl miette::Diagnostic for Drawn<'_> {
    fn severity(&self) -> Option<miette::Severity> {
        Some(if self.diagnostic.is_error() {
            miette::Severity::Error
        } else {
            miette::Severity::Warning
        })
    }

    fn help<'a>(&'a self) -> Option<Box<dyn fmt::Display + 'a>> {
        Some(Box::new(disarm(self.diagnostic.help.as_ref()?)))
    }

    fn source_code(&self) -> Option<&dyn SourceCode> {
        Some(self.excerpt.as_ref()?)
    }

    fn labels(&self) -> Option<Box<dyn Iterator<Item = LabeledSpan> + '_>> {
        Some(Box::new(std::iter::once(LabeledSpan::underline(
            self.excerpt.as_ref()?.underlined.clone(),
        ))))
    }
}
