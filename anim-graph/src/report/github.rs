//! GitHub Actions' workflow commands, which become annotations on a pull request.

use std::fmt;
use std::path::Path;

use super::RELATED_SHOWN;
use crate::text::{printable, slashed};
use crate::{Report, Severity};

pub(crate) struct Github<'a>(pub(crate) &'a Report);

fn data(text: &str) -> String {
    printable(text).replace('%', "%25")
}

fn property(text: &str) -> String {
    data(text).replace(':', "%3A").replace(',', "%2C")
}

fn annotate(
    f: &mut fmt::Formatter<'_>,
    level: &str,
    (path, line): (&Path, usize),
    title: &str,
    lines: &[&str],
) -> fmt::Result {
    let message = crate::text::join(lines.iter().map(|line| data(line)), "%0A");
    writeln!(
        f,
        "::{level} file={},line={line},title={}::{message}",
        property(&slashed(path)),
        property(title)
    )
}

impl fmt::Display for Github<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for finding in &self.0.findings {
            let level = match finding.severity {
                Severity::Note => "notice",
                Severity::Warning => "warning",
                Severity::Error => "error",
            };
            let related = finding.related.iter().take(RELATED_SHOWN);
            let related: Vec<_> = related
                .map(|one| format!("{}:{}: {}", slashed(&one.path), one.line, one.label))
                .collect();
            let lines = [&finding.message, &finding.help].into_iter().chain(&related);
            let lines: Vec<_> = lines.map(String::as_str).collect();
            annotate(f, level, (&finding.path, finding.line), finding.rule.name(), &lines)?;
        }
        for error in self.0.failures() {
            let place = (error.path().unwrap_or(Path::new("")), error.line().unwrap_or(1));
            annotate(f, "error", place, "could not be read", &[error.reason()])?;
        }
        Ok(())
    }
}
