//! Which graph the run is shown through.

use std::path::Path;

use anim_graph::{Checker, Error, Setup};

use super::Session;
use crate::flags::FIRST_DRAFT;

impl Session {
    /// The graph that is being checked and shown. `None` for the derived one.
    pub fn setup(&self) -> Option<&Setup> {
        self.setup.as_ref()
    }

    /// Shows the whole run through the derived graph.
    ///
    /// # Errors
    /// If the demo's own clips are faulty.
    pub fn use_derived(&mut self) -> Result<(), Error> {
        self.wear(None)
    }

    /// Shows the whole run through the flag-based controller's first draft.
    ///
    /// # Errors
    /// If the demo's own draft is faulty.
    pub fn use_first_draft(&mut self) -> Result<(), Error> {
        self.wear(Some(self.checker()?.open_toml("first-draft.anim.toml", FIRST_DRAFT)?))
    }

    /// Shows the whole run through a Unity, Godot or TOML graph.
    ///
    /// # Errors
    /// If the file cannot be read or played. Nothing changes then.
    pub fn use_file(&mut self, path: &Path) -> Result<(), Error> {
        self.wear(Some(self.checker()?.open(path)?))
    }

    fn checker(&self) -> Result<Checker, Error> {
        Ok(Checker::new().with_controller(self.config)?)
    }

    fn wear(&mut self, setup: Option<Setup>) -> Result<(), Error> {
        self.wardrobe = self.wardrobe.following(setup.as_ref().map(Setup::follower).transpose()?);
        self.run.redress(self.wardrobe.clone());
        (self.setup, self.staged) = (setup, None);
        Ok(())
    }
}
