//! Puts a check's findings on a diagram.

use crate::graph::{From, Layer};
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
        for &(source, target) in &finding.detail.missing {
            let source =
                if let From::State(state) = source { End::State(state) } else { End::AnyState };
            let [from, to] = [source, End::State(target)].map(|end| diagram.shape(layer, end));
            let is_drawn =
                |arrow: &Arrow| (arrow.from, arrow.to, arrow.mark) == (from, to, Mark::Missing);
            if !diagram.arrows.iter().any(is_drawn) {
                let (lines, transitions) = (vec!["missing".to_owned()], Vec::new());
                diagram.arrows.push(Arrow { from, to, lines, mark: Mark::Missing, transitions });
            }
        }
        match finding.detail.subject {
            Subject::State(state) => {
                let from = diagram.shape(layer, End::State(state));
                let shape = &mut diagram.shapes[from];
                if mark > shape.mark {
                    (shape.mark, shape.remark) = (mark, Some(rule.clone()));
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
