//! From a path to a graph.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use controller_fsm::Config;

use super::{FileStatus, Settings};
use crate::formats::unity::Reference;
use crate::formats::{godot, toml, unity};
use crate::project::{FileKind, Project, nearby};
use crate::source::{Source, is_binary, read_bytes};
use crate::{Error, Finding, Graph};

const NO_MACHINE: &str = "it has no AnimationNodeStateMachine";
const MAX_OVERRIDES: usize = 16;

pub(crate) struct Job {
    pub(super) path: PathBuf,
    pub(super) kind: FileKind,
    /// Asked for by name, not met in a folder.
    pub(super) named: bool,
    pub(super) project: Arc<Project>,
    pub(super) settings: Arc<Settings>,
}

pub(crate) struct Loaded {
    pub(crate) graph: Graph,
    /// The files that the graph's spans point into. For an override, the first is its base.
    pub(crate) sources: Vec<Source>,
}

impl Loaded {
    pub(crate) fn new(graph: Graph, source: Source) -> Self {
        Self { graph, sources: vec![source] }
    }
}

pub(super) enum Content {
    Graph(Loaded),
    /// It has a graph that cannot be checked, for this reason.
    Skipped(String),
    /// A scene or resource with no state machine.
    Nothing,
}

impl Content {
    pub(super) fn or_refuse(self, path: &Path) -> Result<Loaded, Error> {
        match self {
            Self::Graph(loaded) => Ok(loaded),
            Self::Nothing => Err(Error::new(NO_MACHINE).in_file(path)),
            Self::Skipped(reason) => Err(Error::new(reason).in_file(path)),
        }
    }
}

pub(super) fn kind_of(path: &Path) -> Result<FileKind, Error> {
    let refuse = |cause: &dyn std::fmt::Display| Error::new(cause).in_file(path);
    let metadata =
        path.metadata().map_err(|error| refuse(&format_args!("cannot be read: {error}")))?;
    let is_toml = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml"));
    let kind =
        FileKind::of(path).filter(|kind| kind.holds_graph()).or(is_toml.then_some(FileKind::Own));
    kind.filter(|_| !metadata.is_dir()).ok_or_else(|| {
        refuse(&"this is not a .controller, .overrideController, .tscn, .tres or .anim.toml file")
    })
}

fn read_unity(path: &Path) -> Result<Source, Error> {
    match read_bytes(path)? {
        bytes if is_binary(&bytes) => Err(Error::new(unity::BINARY).in_file(path)),
        bytes => Source::decode(path, bytes),
    }
}

impl Job {
    /// For text that is in no project.
    pub(crate) fn alone(path: &Path, settings: Settings) -> Self {
        let (project, settings) = (Arc::default(), settings.into());
        Self { path: path.to_owned(), kind: FileKind::Own, named: true, project, settings }
    }

    /// `None` for a file that turns out to have no graph.
    pub(super) fn run(&self, config: &Config) -> Option<(FileStatus, Vec<Finding>)> {
        let outcome = self.load().and_then(|content| match content {
            Content::Graph(loaded) => self
                .examine(loaded, config)
                .map(|setup| Some((FileStatus::Checked(setup.checked), setup.findings))),
            Content::Nothing => {
                Ok(self.named.then(|| (FileStatus::Skipped(NO_MACHINE.to_owned()), Vec::new())))
            }
            Content::Skipped(reason) => Ok(Some((FileStatus::Skipped(reason), Vec::new()))),
        });
        outcome.unwrap_or_else(|error| Some((FileStatus::Failed(error), Vec::new())))
    }

    pub(super) fn load(&self) -> Result<Content, Error> {
        match self.kind {
            FileKind::Own => Source::read(&self.path)
                .and_then(|source| Ok(Content::Graph(Loaded::new(toml::read(&source)?, source)))),
            FileKind::Godot => self.load_godot(),
            _ => self.load_unity(),
        }
    }

    fn load_godot(&self) -> Result<Content, Error> {
        let bytes = read_bytes(&self.path)?;
        // UTF-16 and an LFS pointer hide what they hold, so those are opened whatever they mention.
        let is_plain =
            !bytes.iter().take(8).any(|&byte| byte == 0) && !bytes.starts_with(b"version ");
        if !self.named && is_plain && !godot::may_hold_machine(&bytes) {
            return Ok(Content::Nothing);
        }
        let (graph, sources) =
            godot::read(Source::decode(&self.path, bytes)?, self.project.godot_root.as_deref())?;
        let names_a_machine =
            || godot::may_hold_machine(sources[0].text.replace("tree_root", "").as_bytes());
        if graph.layers.is_empty() && !names_a_machine() {
            return Ok(Content::Nothing);
        }
        Ok(Content::Graph(Loaded { graph, sources }))
    }

    fn load_unity(&self) -> Result<Content, Error> {
        let (mut source, mut overrides) = (read_unity(&self.path)?, Vec::new());
        while FileKind::of(&source.path) == Some(FileKind::OverrideController) {
            if overrides.len() >= MAX_OVERRIDES {
                let cause = format!("its bases go round in a circle, or past {MAX_OVERRIDES} deep");
                return Err(Error::new(cause).in_file(&self.path));
            }
            let replacement = unity::read_override(&source)?;
            let Some(guid) = &replacement.base else {
                return Ok(Content::Skipped(
                    "this override controller has no base controller".into(),
                ));
            };
            let Some(base) = self.project.asset(guid) else {
                return Ok(Content::Skipped(format!(
                    "its base controller (guid {guid}) was not found"
                )));
            };
            source = read_unity(nearby(base))?;
            overrides.push(replacement.clips);
        }
        let clip = |original: &Reference| {
            let played = overrides.iter().find_map(|clips| clips.get(original)).unwrap_or(original);
            self.project.clip(played.guid.as_deref()?)
        };
        Ok(Content::Graph(Loaded::new(unity::read(&source, &clip)?, source)))
    }
}
