//! Puts a check's findings on a diagram.

use crate::graph::Layer;
use crate::layout::{Diagram, End, Mark, View};
use crate::rules::{Finding, Severity, Subject};

/// Asks for an arrow for each transition that a finding is about, or says is missing.
pub(super) fn make_visible<'a>(view: &mut View, findings: impl Iterator<Item = &'a Finding>) {
    for finding in findings {
        view.missing.extend(finding.detail.missing.iter().copied());
        if let Subject::Transition(id) = finding.detail.subject {
            view.flagged.insert(id);
        }
    }
}

pub(super) fn mark<'a>(
    diagram: &mut Diagram,
    layer: &Layer,
    findings: impl Iterator<Item = &'a Finding>,
) {
    for finding in findings {
        let mark = match finding.severity {
            Severity::Note => Mark::Note,
            Severity::Warning => Mark::Warning,
            Severity::Error => Mark::Error,
        };
        let rule = finding.rule.name().to_owned();
        match finding.detail.subject {
            Subject::State(state) => {
                let shapes = 0..diagram.shapes.len();
                let shapes: Vec<usize> = match diagram.focus {
                    None => vec![diagram.shape(layer, End::State(state))],
                    // It may be on both sides, or on neither.
                    Some(_) => {
                        shapes.filter(|&at| diagram.shapes[at].state == Some(state)).collect()
                    }
                };
                for index in shapes {
                    let shape = &mut diagram.shapes[index];
                    if mark > shape.mark {
                        (shape.mark, shape.remark) = (mark, Some(rule.clone()));
                    }
                }
            }
            Subject::Transition(id) => {
                for arrow in
                    diagram.arrows.iter_mut().filter(|arrow| arrow.transitions.contains(&id))
                {
                    let line = format!("[{rule}]");
                    if !arrow.lines.contains(&line) {
                        arrow.lines.push(line);
                    }
                    arrow.mark = arrow.mark.max(mark);
                }
            }
            Subject::Parameter(_) | Subject::Text(_) | Subject::Whole => {}
        }
    }
}
