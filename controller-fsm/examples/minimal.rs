//! The whole of embedding: a floor that ends at x = 2, and a jump pressed just too late for it.

use controller_fsm::{Config, ConfigError, Contacts, Controller, Input};

fn main() -> Result<(), ConfigError> {
    let mut player = Controller::new(Config::default())?;
    let (mut x, mut y) = (0.0_f32, 0.0_f32);
    let floor_at = |x: f32| if x < 2.0 { 0.0 } else { -1.0 };

    for tick in 0..90 {
        // What is pressed, and what is touched.
        let input = Input::new().with_axis(1.0).with_jump(tick == 21, tick >= 21);
        let contacts = Contacts::AIR.with_ground(y <= floor_at(x));

        let step = player.step(1.0 / 60.0, input, contacts);

        // Collision is the host's job.
        x += step.displacement.x;
        y = (y + step.displacement.y).max(floor_at(x));

        if let Some(change) = step.transition {
            println!("tick {tick:2}  at ({x:5.2}, {y:5.2})  {:13}  {}", change.to, change.cause);
        }
    }
    Ok(())
}
