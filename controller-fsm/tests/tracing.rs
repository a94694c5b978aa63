//! In a binary of its own: tracing caches, for the whole process, whether anyone is listening.

use std::io;
use std::sync::{Arc, Mutex};

use controller_fsm::{Config, Contacts, Controller, Input};

#[derive(Clone, Default)]
struct Log(Arc<Mutex<Vec<u8>>>);

impl io::Write for Log {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.lock().unwrap().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[test]
fn changes_and_refusals_are_traced() {
    let log = Log::default();
    let writer = log.clone();
    let subscriber = tracing_subscriber::fmt()
        .with_env_filter("controller_fsm=debug")
        .with_ansi(false)
        .without_time()
        .with_writer(move || writer.clone())
        .finish();
    tracing::subscriber::with_default(subscriber, || {
        let mut player = Controller::new(Config::default()).unwrap();
        for tick in 0..20 {
            let input = Input::new().with_jump(tick == 7, false);
            player.step(1.0 / 60.0, input, Contacts::AIR.with_ground(tick == 0));
        }
    });
    assert_eq!(
        String::from_utf8_lossy(&log.0.lock().unwrap()),
        "DEBUG controller_fsm: transition from=Grounded/Idle to=Airborne/Fall cause=walked-off\n\
         DEBUG controller_fsm: no jump: too late by 17 ms state=Airborne/Fall\n"
    );
}
