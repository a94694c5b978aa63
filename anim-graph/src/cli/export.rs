use clap::Args;

use super::output::{OutputOption, print};
use super::{ControllerOption, Status, tell};
use crate::error::Error;
use crate::export::{Target, export};
use crate::files::FileKind;

#[derive(Args)]
pub(super) struct Export {
    /// The engine. Godot gets a .tres, or a whole scene if OUT ends in .tscn
    #[arg(long, value_enum)]
    to: Target,
    #[command(flatten)]
    controller: ControllerOption,
    #[command(flatten)]
    output: OutputOption,
}

impl Export {
    pub(super) fn run(self) -> Result<Status, Error> {
        let file = self.output.file();
        let as_scene = file
            .and_then(|path| path.extension())
            .is_some_and(|extension| extension.eq_ignore_ascii_case("tscn"));
        let suits = |kind| {
            matches!(
                (self.to, kind),
                (Target::Unity, FileKind::Controller)
                    | (Target::Godot, FileKind::Godot)
                    | (Target::Toml, FileKind::Own)
            )
        };
        if let Some(path) = file.filter(|path| FileKind::of(path).is_some_and(|kind| !suits(kind)))
        {
            return Err(
                Error::argument("this extension is not that of the format asked for").in_file(path)
            );
        }
        let export = export(&self.controller.controller()?, self.to, as_scene);
        self.output.write(&export.text)?;
        if file.is_some() {
            print(|out| writeln!(out, "{}", export.feeding))?
        } else {
            tell(&export.feeding)
        }
        Ok(Status::Clean)
    }
}
