//! Slow work whose result depends on the character, kept off the frame where the host allows.

use std::sync::mpsc::{self, Receiver, TryRecvError};

use controller_fsm::{ConfigWithMoves, Model, Moves};

/// Runs a job away from the frame, for instance on a thread.
pub type Spawner = fn(Box<dyn FnOnce() + Send>);

/// One job at a time, begun again whenever the character's graph may have changed.
pub(super) struct Background<T> {
    /// A new controller's model differs only where its graph may.
    begun_for: Option<(Model, Moves)>,
    coming: Option<Receiver<T>>,
}

impl<T> Default for Background<T> {
    fn default() -> Self {
        Self { begun_for: None, coming: None }
    }
}

impl<T: Send + 'static> Background<T> {
    pub(super) fn is_busy(&self) -> bool {
        self.coming.is_some()
    }

    /// Call it each frame. It returns a result once, and never one for an earlier character.
    pub(super) fn poll(
        &mut self,
        spawner: Spawner,
        character: &ConfigWithMoves,
        job: impl FnOnce(ConfigWithMoves) -> T + Send + 'static,
    ) -> Option<T> {
        let wanted = Some((character.controller().ok()?.model(), character.moves.clone()));
        if self.begun_for != wanted {
            self.receive();
            if self.is_busy() {
                return None;
            }
            let ((sender, receiver), character) = (mpsc::channel(), character.clone());
            spawner(Box::new(move || _ = sender.send(job(character))));
            (self.begun_for, self.coming) = (wanted, Some(receiver));
        }
        self.receive()
    }

    fn receive(&mut self) -> Option<T> {
        let outcome = self.coming.as_ref()?.try_recv();
        self.coming.take_if(|_| !matches!(outcome, Err(TryRecvError::Empty)));
        outcome.ok()
    }
}
