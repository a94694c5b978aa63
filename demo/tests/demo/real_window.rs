use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc;
use std::time::Duration;

struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

fn xdotool(arguments: &str) -> String {
    let output = Command::new("timeout")
        .args(["60", "xdotool"])
        .args(arguments.split(' '))
        .output()
        .unwrap();
    assert!(output.status.success(), "xdotool {arguments}: {output:?}");
    String::from_utf8(output.stdout).unwrap()
}

#[test]
#[ignore = "needs an X display and xdotool"]
fn keys_pressed_in_the_real_window_move_the_character() {
    let mut command = Command::new(env!("CARGO_BIN_EXE_demo"));
    let mut demo = Running(
        command
            .env("RUST_LOG", "controller_fsm=debug")
            .env_remove("WAYLAND_DISPLAY")
            .stderr(Stdio::piped())
            .spawn()
            .unwrap(),
    );
    let (sender, log) = mpsc::channel();
    let stderr = BufReader::new(demo.0.stderr.take().unwrap());
    std::thread::spawn(move || {
        stderr.lines().map_while(Result::ok).try_for_each(|line| sender.send(line))
    });

    let window = xdotool(&format!("search --sync --onlyvisible --pid {}", demo.0.id()));
    xdotool(&format!("windowfocus --sync {}", window.lines().next().unwrap()));
    for (keys, cause) in
        [("keydown d", "move"), ("keyup d", "stop"), ("key space", "jump"), ("key x", "dash")]
    {
        let lines = || std::iter::from_fn(|| log.recv_timeout(Duration::from_secs(2)).ok());
        // A window can be mapped before it takes keys, so each is tried until it tells.
        let told = (0..20).any(|_| {
            xdotool(keys);
            lines().any(|line| line.ends_with(&format!("cause={cause}")))
        });
        assert!(told, "`{keys}` never gave {cause}");
    }
}
