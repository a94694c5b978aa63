//! Tunings with distinct feels.

use controller_fsm::Config;

/// A name, how it feels, and the config.
pub fn presets() -> [(&'static str, &'static str, Config); 6] {
    let tuned = |tune: fn(&mut Config)| {
        let mut config = Config::default();
        tune(&mut config);
        config
    };
    let snappy = tuned(|Config { run, jump, fall, dash, .. }| {
        (run.speed, run.acceleration, run.braking, run.turning, run.air_control) =
            (10.0, 200.0, 240.0, 320.0, 0.9);
        (jump.time_to_apex, fall.gravity_scale, fall.max_speed) = (0.28, 1.3, 26.0);
        (dash.speed, dash.duration, dash.cooldown) = (30.0, 0.1, 0.2);
    });
    let floaty = tuned(|Config { run, jump, fall, .. }| {
        (run.speed, run.acceleration, run.braking, run.air_control) = (6.5, 35.0, 35.0, 0.8);
        (jump.height, jump.time_to_apex, jump.air_jumps, jump.coyote_time) = (3.6, 0.65, 1, 0.15);
        (fall.gravity_scale, fall.max_speed) = (0.8, 8.0);
    });
    let heavy = tuned(|Config { run, jump, fall, dash, .. }| {
        (run.speed, run.acceleration, run.braking, run.turning, run.air_control) =
            (7.0, 22.0, 45.0, 45.0, 0.15);
        (jump.height, jump.min_height, jump.time_to_apex) = (2.6, 2.6, 0.36);
        (fall.gravity_scale, fall.max_speed, dash.enabled) = (2.2, 34.0, false);
    });
    let icy = tuned(|Config { run, .. }| {
        (run.speed, run.acceleration, run.braking, run.turning, run.air_control) =
            (11.0, 14.0, 5.0, 16.0, 1.0);
    });
    let climber = tuned(|Config { wall, .. }| (wall.slide, wall.jump) = (true, true));
    [
        ("Balanced", "The defaults", Config::default()),
        ("Snappy", "Instant turns, a quick arc and a short sharp dash", snappy),
        ("Floaty", "A slow arc, a gentle fall and a double jump", floaty),
        ("Heavy", "One height, hardly any steering in the air, and no dash", heavy),
        ("Icy", "Slow to start and slower to stop", icy),
        ("Climber", "Slides down walls and jumps off them", climber),
    ]
}
