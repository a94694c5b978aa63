//! GitHub Actions' workflow commands, which become annotations on a pull request.
//!
//! Every line is a command. In any other line the runner would obey a `##[command]` in a user's name.

use std::collections::BTreeMap;
use std::fmt;

use super::ci::{Entry, Repository, entries};
use crate::check::Report;
use crate::rules::Severity;
use crate::text::{count, join, printable, slashed};

/// A step's annotations of one level. Later commands of that level reach only the log.
const ANNOTATIONS: usize = 10;

pub(crate) struct Github<'a>(pub(crate) &'a Report);

fn data(text: &str) -> String {
    printable(text).replace('%', "%25")
}

fn property(text: &str) -> String {
    data(text).replace(':', "%3A").replace(',', "%2C")
}

fn annotate(
    f: &mut fmt::Formatter<'_>,
    repository: &Repository,
    severity: Severity,
    Entry { title, place, lines }: &Entry<'_>,
) -> fmt::Result {
    f.write_str(match severity {
        Severity::Note => "::notice ",
        Severity::Warning => "::warning ",
        Severity::Error => "::error ",
    })?;
    // The log shows only the message, so that repeats the place and the title.
    let mut heading = String::new();
    if let Some((path, line)) = *place {
        let path = slashed(&repository.path(path));
        write!(f, "file={},line={line},", property(&path))?;
        heading = data(&format!("{path}:{line}: {title}: "));
    }
    let message = join(lines.iter().map(|line| data(line)), "%0A");
    writeln!(f, "title={}::{heading}{message}", property(title))
}

/// Stands for the entries that get no annotation.
fn overflow(severity: Severity, rest: &[Entry<'_>]) -> Entry<'static> {
    let mut by_title = BTreeMap::<_, usize>::new();
    rest.iter().for_each(|entry| *by_title.entry(entry.title).or_default() += 1);
    let lines = vec![
        format!("{} are only in this step's log", count(rest.len(), &format!("more {severity}"))),
        join(by_title.iter().map(|(title, times)| format!("{times} {title}")), ", "),
    ];
    Entry { title: "not shown", place: None, lines }
}

impl fmt::Display for Github<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let repository = Repository::here();
        for (severity, mut entries) in entries(self.0, &repository) {
            if entries.len() > ANNOTATIONS {
                let last = ANNOTATIONS - 1;
                entries.insert(last, overflow(severity, &entries[last..]));
            }
            entries.iter().try_for_each(|entry| annotate(f, &repository, severity, entry))?;
        }
        Ok(())
    }
}
