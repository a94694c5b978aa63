//! The debug overlay: the state, the two windows, and why the last press was refused.

use controller_fsm::{Controller, Event, Step, Timer};
use godot::classes::{INode2D, RenderingServer, ThemeDb};
use godot::prelude::*;

/// In seconds.
const REFUSAL_SHOWN_FOR: f32 = 2.0;

// In pixels of the screen.
const FONT_SIZE: i32 = 13;
const ROW: f32 = 17.0;
const PADDING: f32 = 6.0;
const LEAST_WIDTH: f32 = 130.0;
const LABEL_WIDTH: f32 = 50.0;

const WINDOWS: [(Timer, &str, Color); 2] = [
    (Timer::Coyote, "coyote", Color::from_rgb(1.0, 0.75, 0.25)),
    (Timer::Buffer, "buffer", Color::from_rgb(0.35, 0.75, 1.0)),
];

#[derive(GodotClass)]
#[class(init, internal, base = Node2D)]
pub(crate) struct PlatformerOverlay {
    state: String,
    /// The share of each of `WINDOWS` that is left.
    windows: [f32; 2],
    /// With the seconds that it still shows for.
    refusal: Option<(String, f32)>,
    /// The top of the body, relative to its position.
    head: Vector2,
    base: Base<Node2D>,
}

impl PlatformerOverlay {
    pub(crate) fn create() -> Gd<Self> {
        let mut overlay = Self::new_alloc();
        overlay.set_z_as_relative(false);
        overlay.set_z_index(RenderingServer::CANVAS_ITEM_Z_MAX);
        overlay
    }

    pub(crate) fn update(&mut self, controller: &Controller, step: &Step, bounds: Rect2, dt: f32) {
        step.path().clone_into(&mut self.state);
        self.head = Vector2::new(bounds.center().x, bounds.position.y);
        self.windows = WINDOWS.map(|(timer, ..)| {
            let length = timer.length(controller.config()).max(f32::MIN_POSITIVE);
            controller.time_left(timer).map_or(0.0, |left| (left / length).clamp(0.0, 1.0))
        });
        let refused = step.events.iter().filter(|event| {
            matches!(event, Event::JumpRefused(_) | Event::DashRefused(_) | Event::MoveRefused(_))
        });
        self.refusal = match refused.last() {
            Some(event) => Some((event.to_string(), REFUSAL_SHOWN_FOR)),
            None => self.refusal.take().map(|(text, left)| (text, left - dt)),
        };
        self.refusal.take_if(|(_, left)| *left <= 0.0);
        self.base_mut().queue_redraw();
    }
}

#[godot_api]
impl INode2D for PlatformerOverlay {
    fn draw(&mut self) {
        let Some(font) = ThemeDb::singleton().get_fallback_font() else { return };
        let to_screen = self.base().get_global_transform_with_canvas();
        if to_screen.determinant() == 0.0 {
            return;
        }
        let head = self.base().get_global_position() + self.head;
        let anchor = self.base().get_canvas_transform() * head;
        let (state, windows) = (self.state.clone(), self.windows);
        let refusal = self.refusal.as_ref().map(|(text, _)| text.clone());

        let width_of = |text: &String| font.get_string_size_ex(text).font_size(FONT_SIZE).done().x;
        let width = refusal.iter().chain([&state]).map(width_of).fold(LEAST_WIDTH, f32::max);
        let size = Vector2::new(width, ROW * if refusal.is_some() { 4.0 } else { 3.0 });
        // Rows count upward from the head, so that a refusal moves none of the others.
        let corner = |row: f32| Vector2::new(-width / 2.0, -2.0 * PADDING - ROW * (row + 1.0));

        // Drawn at the screen's scale, so that a camera's zoom leaves it sharp and the same size.
        let mut canvas = self.base_mut();
        canvas.draw_set_transform_matrix(to_screen.affine_inverse().translated_local(anchor));
        let panel = Rect2::new(corner(size.y / ROW - 1.0), size).grow(PADDING);
        canvas.draw_rect(panel, Color::from_rgba(0.0, 0.0, 0.0, 0.7));

        let mut lines = vec![(2.0, state.as_str(), Color::WHITE)];
        lines.extend(refusal.as_deref().map(|text| (3.0, text, Color::from_rgb(1.0, 0.5, 0.45))));
        for (((_, label, colour), left), row) in WINDOWS.into_iter().zip(windows).zip([1.0, 0.0]) {
            let start = corner(row) + Vector2::new(LABEL_WIDTH, 6.0);
            let full = Vector2::new(width - LABEL_WIDTH, 7.0);
            canvas.draw_rect(Rect2::new(start, full), Color::from_rgba(1.0, 1.0, 1.0, 0.2));
            canvas.draw_rect(Rect2::new(start, full * Vector2::new(left, 1.0)), colour);
            lines.push((row, label, colour));
        }
        for (row, text, colour) in lines {
            let baseline = corner(row) + Vector2::DOWN * FONT_SIZE as f32;
            canvas
                .draw_string_ex(&font, baseline, text)
                .font_size(FONT_SIZE)
                .modulate(colour)
                .done();
        }
    }
}
