//! SARIF 2.1.0, for code scanning.

use std::path::Path;

use serde::Serialize;

use crate::text::slashed;
use crate::{Finding, Report, Rule, Severity};

macro_rules! objects {
    ($($name:ident { $($(#[$attribute:meta])* $field:ident: $type:ty,)* })*) => {$(
        #[derive(Serialize)]
        #[serde(rename_all = "camelCase")]
        pub(crate) struct $name {
            $($(#[$attribute])* $field: $type,)*
        }
    )*};
}

objects! {
    Sarif { #[serde(rename = "$schema")] schema: &'static str, version: &'static str, runs: [Run; 1], }
    Run { tool: Tool, column_kind: &'static str, invocations: [Invocation; 1], results: Vec<Outcome>, }
    Tool { driver: Driver, }
    Driver { name: &'static str, version: &'static str, rules: Vec<Descriptor>, }
    Descriptor { id: Rule, short_description: Text, full_description: Text, help: Text, }
    Invocation { execution_successful: bool, tool_execution_notifications: Vec<Notification>, }
    Notification { level: Severity, message: Text, locations: Vec<Location>, }
    Outcome {
        rule_id: Rule,
        level: Severity,
        message: Text,
        locations: [Location; 1],
        #[serde(skip_serializing_if = "Vec::is_empty")] related_locations: Vec<RelatedLocation>,
        #[serde(skip_serializing_if = "Vec::is_empty")] suppressions: Vec<Suppression>,
    }
    Suppression { kind: &'static str, justification: String, }
    Text { text: String, }
    Location { physical_location: PhysicalLocation, }
    RelatedLocation { id: usize, physical_location: PhysicalLocation, message: Text, }
    PhysicalLocation { artifact_location: Artifact, region: Region, }
    Artifact { uri: String, }
    Region { start_line: usize, start_column: usize, }
}

fn text(words: &str) -> Text {
    Text { text: words.to_owned() }
}

/// In a message, square brackets would make a link and braces a placeholder.
fn message(words: &str) -> Text {
    text(
        &crate::text::printable(words)
            .replace('[', "\\[")
            .replace(']', "\\]")
            .replace('{', "{{")
            .replace('}', "}}"),
    )
}

fn location(path: &Path, start_line: usize, start_column: usize) -> Location {
    let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || b"-._~/".contains(&byte);
    let encoded: String = slashed(path)
        .bytes()
        .map(|byte| if is_plain(byte) { char::from(byte).into() } else { format!("%{byte:02X}") })
        .collect();
    let uri = if path.is_absolute() {
        format!("file:///{}", encoded.trim_start_matches('/'))
    } else {
        encoded
    };
    Location {
        physical_location: PhysicalLocation {
            artifact_location: Artifact { uri },
            region: Region { start_line, start_column },
        },
    }
}

fn outcome(finding: &Finding, reason: Option<&String>) -> Outcome {
    Outcome {
        rule_id: finding.rule,
        level: finding.severity,
        message: message(&format!("{}: {}", finding.message, finding.help)),
        locations: [location(&finding.path, finding.line, finding.column)],
        related_locations: (finding.related.iter().enumerate())
            .map(|(id, one)| RelatedLocation {
                id,
                physical_location: location(&one.path, one.line, one.column).physical_location,
                message: message(&one.label),
            })
            .collect(),
        suppressions: reason
            .into_iter()
            .map(|reason| Suppression { kind: "external", justification: reason.clone() })
            .collect(),
    }
}

impl Sarif {
    pub(crate) fn of(report: &Report) -> Self {
        let rules = Rule::ALL.iter().map(|&id| Descriptor {
            id,
            short_description: text(id.doc().finds),
            full_description: text(id.doc().why),
            help: text(id.doc().mend),
        });
        let failures = report.failures().map(|error| Notification {
            level: Severity::Error,
            message: message(error.reason()),
            locations: error
                .path()
                .map(|path| location(path, error.line().unwrap_or(1), 1))
                .into_iter()
                .collect(),
        });
        let allowed = report.allowed.iter().map(|(finding, reason)| outcome(finding, Some(reason)));
        let run = Run {
            tool: Tool {
                driver: Driver {
                    name: "anim-graph",
                    version: env!("CARGO_PKG_VERSION"),
                    rules: rules.collect(),
                },
            },
            column_kind: "unicodeCodePoints",
            invocations: [Invocation {
                execution_successful: report.is_complete(),
                tool_execution_notifications: failures.collect(),
            }],
            results: report
                .findings
                .iter()
                .map(|finding| outcome(finding, None))
                .chain(allowed)
                .collect(),
        };
        Self {
            schema: "https://json.schemastore.org/sarif-2.1.0.json",
            version: "2.1.0",
            runs: [run],
        }
    }
}
