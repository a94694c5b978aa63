//! From a path to a graph.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use controller_fsm::Config;

use super::{FileStatus, Settings};
use crate::formats::unity::Reference;
use crate::formats::{toml, unity};
use crate::project::{FileKind, Project, absolute};
use crate::source::{Source, is_binary, read_bytes};
use crate::{Error, Finding, Graph};

const MAX_OVERRIDES: usize = 16;

pub(super) struct Job {
    pub(super) path: PathBuf,
    pub(super) kind: FileKind,
    /// Asked for by name, not met in a folder.
    pub(super) named: bool,
    pub(super) project: Arc<Project>,
    pub(super) settings: Arc<Settings>,
}

pub(super) struct Loaded {
    pub(super) graph: Graph,
    /// The file that the graph's spans point into: for an override, its base.
    pub(super) source: Source,
}

impl Loaded {
    pub(super) fn new(graph: Graph, source: Source) -> Self {
        Self { graph, source }
    }
}

pub(super) enum Content {
    Graph(Loaded),
    /// It has a graph that cannot be checked, for this reason.
    Skipped(String),
}

impl Content {
    pub(super) fn or_refuse(self, path: &Path) -> Result<Loaded, Error> {
        match self {
            Self::Graph(loaded) => Ok(loaded),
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
    /// `None` for a file that turns out to have no graph.
    pub(super) fn run(&self, config: &Config) -> Option<(FileStatus, Vec<Finding>)> {
        let outcome = self.load().and_then(|content| match content {
            Content::Graph(loaded) => self
                .examine(loaded, config)
                .map(|setup| Some((FileStatus::Checked(setup.checked), setup.findings))),
            Content::Skipped(reason) => Ok(Some((FileStatus::Skipped(reason), Vec::new()))),
        });
        outcome.unwrap_or_else(|error| Some((FileStatus::Failed(error), Vec::new())))
    }

    pub(super) fn load(&self) -> Result<Content, Error> {
        if self.kind != FileKind::Own {
            return self.load_unity();
        }
        let source = Source::read(&self.path)?;
        Ok(Content::Graph(Loaded::new(toml::read(&source)?, source)))
    }

    fn load_unity(&self) -> Result<Content, Error> {
        let (mut source, mut overrides) = (read_unity(&self.path)?, Vec::new());
        while FileKind::of(&source.path) == Some(FileKind::OverrideController) {
            let replacement = unity::read_override(&source)?;
            let base =
                match replacement.base.as_deref().map(|guid| (guid, self.project.asset(guid))) {
                    _ if overrides.len() >= MAX_OVERRIDES => {
                        return Err(Error::new("its bases override one another in a circle")
                            .in_file(&self.path));
                    }
                    None => {
                        return Ok(Content::Skipped(
                            "this override controller has no base controller".to_owned(),
                        ));
                    }
                    Some((guid, None)) => {
                        return Ok(Content::Skipped(format!(
                            "its base controller (guid {guid}) was not found"
                        )));
                    }
                    Some((_, Some(base))) => base,
                };
            source = read_unity(base.strip_prefix(absolute(Path::new("."))).unwrap_or(base))?;
            overrides.push(replacement.clips);
        }
        let clip = |original: &Reference| {
            let played = overrides.iter().find_map(|clips| clips.get(original)).unwrap_or(original);
            self.project.clip(played.guid.as_deref()?)
        };
        Ok(Content::Graph(Loaded::new(unity::read(&source, &clip)?, source)))
    }
}
