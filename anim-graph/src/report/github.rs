//! GitHub Actions' workflow commands, which become annotations on a pull request.

use std::fmt;
use std::path::Path;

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
            annotate(
                f,
                level,
                (&finding.path, finding.line),
                finding.rule.name(),
                &[&finding.message, &finding.help],
            )?;
        }
        for error in self.0.failures() {
            let place = (error.path().unwrap_or(Path::new("")), error.line().unwrap_or(1));
            annotate(f, "error", place, "could not be read", &[error.reason()])?;
        }
        Ok(())
    }
}
