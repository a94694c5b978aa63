use crate::input::Input;
use crate::set::members;

/// Carries presses from render frames to fixed steps, so that each reaches exactly one step.
///
/// ```
/// # use controller_fsm::{Input, InputLatch};
/// let mut latch = InputLatch::default();
/// latch.record(Input::new().press_jump()); // a frame with no step
/// latch.record(Input::new()); // a frame with two
/// assert!(latch.take().jump_pressed);
/// assert!(!latch.take().jump_pressed);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct InputLatch {
    latest: Input,
    jump_presses: u8,
    dash_presses: u8,
    button_presses: [u8; 64],
}

impl Default for InputLatch {
    fn default() -> Self {
        Self { latest: Input::new(), jump_presses: 0, dash_presses: 0, button_presses: [0; 64] }
    }
}

impl InputLatch {
    /// Notes one frame's input. Call it once a frame.
    pub fn record(&mut self, input: Input) {
        self.latest = input;
        self.jump_presses = self.jump_presses.saturating_add(input.jump_pressed.into());
        self.dash_presses = self.dash_presses.saturating_add(input.dash_pressed.into());
        for button in members(input.buttons_pressed) {
            self.button_presses[button] = self.button_presses[button].saturating_add(1);
        }
    }

    /// The input for one step: the latest levels, and the oldest waiting press of each button.
    pub fn take(&mut self) -> Input {
        let take_one = |presses: &mut u8| {
            let any = *presses > 0;
            *presses -= u8::from(any);
            any
        };
        let buttons = self.button_presses.iter_mut().enumerate();
        Input {
            buttons_pressed: buttons
                .map(|(bit, presses)| u64::from(take_one(presses)) << bit)
                .sum(),
            jump_pressed: take_one(&mut self.jump_presses),
            dash_pressed: take_one(&mut self.dash_presses),
            ..self.latest
        }
    }

    /// Forgets waiting presses. Call it on the frames of a pause in which no step runs, or they
    /// would fire on resume.
    pub fn clear(&mut self) {
        *self = Self { latest: self.latest, ..Self::default() };
    }
}
