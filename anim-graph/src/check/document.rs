//! `anim-graph.toml` as it is written.

use std::collections::BTreeMap;

use serde::Deserialize;
use toml::Spanned;

use crate::binding::Publish;
use crate::rules::Rule;
use crate::schema::Schema;

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Document {
    #[serde(rename = "schema")]
    _schema: Schema,
    pub(super) exclude: Vec<Spanned<String>>,
    pub(super) controller: Option<String>,
    pub(super) tolerance: Option<Spanned<f32>>,
    pub(super) rules: BTreeMap<Rule, Level>,
    pub(super) allow: Vec<Spanned<Allow>>,
    pub(super) binding: Vec<Spanned<BindingEntry>>,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Level {
    Off,
    Note,
    Warning,
    Error,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Allow {
    pub(super) rule: Rule,
    pub(super) file: Option<Spanned<String>>,
    pub(super) layer: Option<String>,
    pub(super) state: Option<String>,
    pub(super) parameter: Option<String>,
    pub(super) name: Option<String>,
    pub(super) reason: String,
}

pub(super) type MovesTable = Spanned<BTreeMap<String, Spanned<f32>>>;

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct BindingEntry {
    pub(super) file: Spanned<String>,
    pub(super) controller: Option<String>,
    pub(super) layer: Option<Spanned<String>>,
    #[serde(default)]
    pub(super) publish: Publish,
    pub(super) frames_per_step: Option<Spanned<i64>>,
    pub(super) air_dash: Option<bool>,
    pub(super) moves: Option<MovesTable>,
    pub(super) parameters: Option<BTreeMap<String, Spanned<String>>>,
    #[serde(default)]
    pub(super) travel: BTreeMap<String, Spanned<String>>,
    #[serde(default)]
    pub(super) start: BTreeMap<String, Spanned<String>>,
    #[serde(default)]
    pub(super) states: BTreeMap<String, Spanned<Meanings>>,
}

#[derive(Debug, Deserialize)]
#[serde(
    untagged,
    expecting = r#"a controller state such as "Jump", or "between", or a list of those"#
)]
pub(super) enum Meanings {
    One(String),
    Many(Vec<String>),
}
