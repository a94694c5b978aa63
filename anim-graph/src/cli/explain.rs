use std::io::{self, Write};

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::Status;
use super::output::print;
use crate::error::Error;
use crate::rules::Rule;

#[derive(Args)]
pub(super) struct Explain {
    /// A rule's name. Without one, the rules are listed
    #[arg(value_parser = rule_parser(), hide_possible_values = true)]
    rule: Option<Rule>,
    /// Explain every rule, as a Markdown page
    #[arg(long, conflicts_with = "rule")]
    all: bool,
}

/// It lists the names, so that shells can complete them.
fn rule_parser() -> impl TypedValueParser<Value = Rule> {
    PossibleValuesParser::new(Rule::ALL.iter().map(|rule| rule.name())).try_map(|name| name.parse())
}

impl Explain {
    pub(super) fn run(self) -> Result<Status, Error> {
        print(|out| match self.rule {
            Some(rule) => explain(out, rule),
            None if self.all => {
                writeln!(out, "# Rules\n\nThis page is the output of `anim-graph explain --all`.")?;
                Rule::ALL
                    .iter()
                    .try_for_each(|&rule| write!(out, "\n## ").and_then(|()| explain(out, rule)))
            }
            None => Rule::ALL
                .iter()
                .try_for_each(|rule| writeln!(out, "{rule:22} {}", rule.definition().finds)),
        })?;
        Ok(Status::Clean)
    }
}

fn explain(out: &mut dyn Write, rule: Rule) -> io::Result<()> {
    let doc = rule.definition();
    writeln!(
        out,
        "{rule}\n\n{}\n\nLevel: {}\n\nWhy it matters: {}\n\nTo mend it: {}",
        doc.finds, doc.level, doc.why, doc.mend
    )
}
