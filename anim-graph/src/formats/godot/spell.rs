//! A guard as the Advance Condition and the Advance Expression of a transition.

use crate::graph::{Access, Guard, Kind, Parameter};

#[derive(Default)]
pub(super) struct Advance {
    pub(super) condition: String,
    pub(super) expression: String,
}

impl Advance {
    /// With these further parts. `None` if that takes two conditions, or one that is false.
    pub(super) fn and(mut self, parts: &[Guard], parameters: &[Parameter]) -> Option<Self> {
        for part in parts {
            if let Guard::Test(test) = part
                && let Access::ByPath(path) = &parameters[test.parameter.0].access
            {
                (self.condition.is_empty() && test.op.holds(1.0, test.value)).then_some(())?;
                self.condition = path.rsplit_once("conditions/")?.1.to_owned();
                continue;
            }
            let uses_signs = self.expression.contains("&&") || self.expression.contains("||");
            let words = if uses_signs { ["&&", "||", "!"] } else { ["and", "or", "not "] };
            let (old, new) = (self.expression.trim(), expression(part, parameters, words)?);
            self.expression = match old.is_empty() {
                true => new,
                false => format!("{} {} {}", grouped(old), words[0], grouped(&new)),
            };
        }
        Some(self)
    }
}

/// In brackets, if it has an `or`.
fn grouped(text: &str) -> String {
    let has_or =
        text.contains("||") || text.split([' ', '\n', '\t', '(', ')']).any(|word| word == "or");
    if has_or { format!("({text})") } else { text.to_owned() }
}

fn expression(guard: &Guard, parameters: &[Parameter], words: [&str; 3]) -> Option<String> {
    let [and, or, not] = words;
    let joined = |parts: &[Guard], word: &str| {
        let parts = parts.iter().map(|part| Some(grouped(&expression(part, parameters, words)?)));
        Some(parts.collect::<Option<Vec<_>>>()?.join(&format!(" {word} ")))
    };
    match guard {
        Guard::Test(test) => {
            let Parameter { name, kind, access, .. } = &parameters[test.parameter.0];
            (*access == Access::Evaluated).then_some(())?;
            let name = if name.contains(' ') { format!("({name})") } else { name.clone() };
            Some(match kind {
                Kind::Bool if test.op.holds(1.0, test.value) => name,
                Kind::Bool => format!("{not}{name}"),
                Kind::Choice(names) => {
                    format!("{name} {} {}", test.op.symbol(), names.get(test.value as usize)?)
                }
                _ => format!("{name} {} {}", test.op.symbol(), test.value as f32 + 0.0),
            })
        }
        Guard::All(parts) | Guard::Any(parts) if parts.is_empty() => None,
        Guard::All(parts) => joined(parts, and),
        Guard::Any(parts) => joined(parts, or),
        Guard::Unknown(_) => None,
    }
}
