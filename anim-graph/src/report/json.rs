use serde::Serialize;

use super::unchecked::EXCLUDED;
use crate::check::{BindingReport, EditedFile, FileReport, FileStatus, Report};
use crate::rules::Finding;
use crate::schema::Schema;
use crate::text::slashed;

#[derive(Serialize)]
pub(crate) struct Json<'a> {
    schema: Schema,
    files: Vec<File<'a>>,
    findings: &'a [Finding],
    allowed: Vec<Allowed<'a>>,
    #[serde(flatten)]
    mending: Option<Mending<'a>>,
}

/// What `--fix` did.
#[derive(Serialize)]
struct Mending<'a> {
    mended: &'a [Finding],
    edited: &'a [EditedFile],
    left_alone: Vec<LeftAlone<'a>>,
}

#[derive(Serialize)]
struct LeftAlone<'a> {
    path: Option<String>,
    reason: &'a str,
}

#[derive(Serialize)]
struct File<'a> {
    path: String,
    #[serde(flatten)]
    status: Status<'a>,
}

#[derive(Serialize)]
#[serde(tag = "status", rename_all = "lowercase")]
enum Status<'a> {
    Checked {
        states: usize,
        transitions: usize,
        bindings: &'a [BindingReport],
        #[serde(skip_serializing_if = "Option::is_none")]
        not_played: Option<&'a str>,
    },
    Skipped {
        reason: &'a str,
        #[serde(skip_serializing_if = "Option::is_none")]
        line: Option<usize>,
    },
    Failed {
        reason: String,
        line: Option<usize>,
    },
}

#[derive(Serialize)]
struct Allowed<'a> {
    #[serde(flatten)]
    finding: &'a Finding,
    reason: &'a str,
}

impl<'a> Json<'a> {
    pub(crate) fn of(report: &'a Report) -> Self {
        let file = |file: &'a FileReport| File {
            path: slashed(&file.path),
            status: match &file.status {
                FileStatus::Checked(checked) => Status::Checked {
                    states: checked.states,
                    transitions: checked.transitions,
                    bindings: &checked.bindings,
                    not_played: checked.not_played.as_deref(),
                },
                FileStatus::Excluded => Status::Skipped { reason: EXCLUDED, line: None },
                FileStatus::Skipped(error) => {
                    Status::Skipped { reason: error.reason(), line: error.line() }
                }
                FileStatus::Failed(error) if error.path() == Some(&file.path) => {
                    Status::Failed { reason: error.reason().to_owned(), line: error.line() }
                }
                // The fault is in another file, which the reason must then name.
                FileStatus::Failed(error) => {
                    Status::Failed { reason: error.to_string(), line: None }
                }
            },
        };
        Self {
            schema: Schema,
            files: report.files.iter().map(file).collect(),
            findings: &report.findings,
            mending: report.mended.as_ref().map(|mended| Mending {
                mended: &mended.findings,
                edited: &mended.files,
                left_alone: (mended.refused.iter())
                    .map(|error| LeftAlone {
                        path: error.path().map(slashed),
                        reason: error.reason(),
                    })
                    .collect(),
            }),
            allowed: report
                .allowed
                .iter()
                .map(|(finding, reason)| Allowed { finding, reason })
                .collect(),
        }
    }
}
