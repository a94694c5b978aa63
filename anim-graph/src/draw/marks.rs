//! Puts a check's findings on a diagram.

use crate::graph::Layer;
use crate::layout::{Arrow, Diagram, End, Mark};
use crate::rules::Subject;
use crate::{Finding, Severity};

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
                let from = diagram.shape(layer, End::State(state));
                let shape = &mut diagram.shapes[from];
                if mark > shape.mark {
                    (shape.mark, shape.remark) = (mark, Some(rule.clone()));
                }
                for &target in &finding.detail.missing {
                    let to = diagram.shape(layer, End::State(target));
                    let lines = vec!["missing".to_owned()];
                    diagram.arrows.push(Arrow {
                        from,
                        to,
                        lines,
                        mark: Mark::Missing,
                        transitions: Vec::new(),
                    });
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
