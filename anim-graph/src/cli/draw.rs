use clap::{Args, ValueEnum};

use super::output::OutputOption;
use super::{CheckerOptions, Status, tell};
use crate::draw::{DrawOptions, Drawing};
use crate::error::Error;
use crate::explore::prove_character;
use crate::report::html;
use crate::text::{first_few, printable};

#[derive(Args)]
#[command(mut_arg("settings", |settings| settings.requires("file")))]
pub(super) struct Draw {
    /// A Unity, Godot or TOML graph. Without one, the controller's own is drawn
    file: Option<std::path::PathBuf>,
    /// The layer to draw, by name or by number from 0 [default: the player's, else the first]
    #[arg(long, requires = "file")]
    layer: Option<String>,
    /// Show only the ways into and out of this state, by name or by a path such as Airborne/Jump
    #[arg(long, value_name = "STATE")]
    focus: Option<String>,
    /// Leave launch, resume and reset out of the controller's graph
    #[arg(long, conflicts_with = "file")]
    no_host_controls: bool,
    /// Arrange the states afresh, and not as the engine's editor has them
    #[arg(long, requires = "file")]
    auto_layout: bool,
    #[command(flatten)]
    options: CheckerOptions,
    #[command(flatten)]
    output: OutputOption,
    /// The picture's format [default: from OUT's extension, else svg]
    #[arg(long, value_enum)]
    format: Option<Picture>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Picture {
    Svg,
    Dot,
    Mermaid,
    Html,
}

impl Draw {
    pub(super) fn run(self) -> Result<Status, Error> {
        let format = self.format.map_or_else(|| self.format_by_extension(), Ok)?;
        let (drawing, subject) = match &self.file {
            None => {
                let graph = prove_character(&self.options.controller.controller()?).graph();
                (Drawing::new_with(&graph, &self.shown())?, html::Drawn::Controller(graph.into()))
            }
            Some(file) => {
                let setup = self.options.checker()?.open(file)?;
                if let (None, layers @ [_, _, ..]) = (&self.layer, &setup.graph.layers[..])
                    && !matches!(format, Picture::Html)
                {
                    let names = first_few(layers.iter().map(|layer| printable(&layer.name)), ", ");
                    tell(format_args!(
                        "note: one layer is drawn at a time; --layer takes: {names}"
                    ));
                }
                let drawing = Drawing::of_setup_with(&setup, self.layer.as_deref(), &self.shown())?;
                (drawing, html::Drawn::File(setup.into()))
            }
        };
        self.output.write(&match format {
            Picture::Svg => drawing.to_svg(),
            Picture::Dot => drawing.to_dot(),
            Picture::Mermaid => drawing.to_mermaid(),
            Picture::Html => html::of_drawing(&drawing, subject),
        })?;
        Ok(Status::Clean)
    }

    fn shown(&self) -> DrawOptions {
        let Self { no_host_controls, auto_layout, .. } = *self;
        DrawOptions { focus: self.focus.clone(), no_host_controls, auto_layout }
    }

    fn format_by_extension(&self) -> Result<Picture, Error> {
        let Some(path) = self.output.file() else { return Ok(Picture::Svg) };
        match path
            .extension()
            .map(|extension| extension.to_string_lossy().to_lowercase())
            .as_deref()
        {
            None | Some("svg") => Ok(Picture::Svg),
            Some("dot" | "gv") => Ok(Picture::Dot),
            Some("mmd" | "mermaid") => Ok(Picture::Mermaid),
            Some("html" | "htm") => Ok(Picture::Html),
            Some(other) => Err(Error::argument(format_args!(
                "`.{other}` is not a format that `draw` writes; \
                 use .svg, .html, .dot or .mmd, or pass --format"
            ))
            .in_file(path)),
        }
    }
}
