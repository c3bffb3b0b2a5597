//! An alarm on a thread that sleeps until it is due.

use std::{
    sync::mpsc::{self, RecvTimeoutError},
    thread,
    time::{Duration, Instant},
};

use crate::platform::{Alarm, Waker};

pub struct ThreadAlarm(mpsc::Sender<Option<(Instant, Waker)>>);

impl ThreadAlarm {
    pub fn start() -> Self {
        let (sender, settings) = mpsc::channel();
        thread::spawn(move || {
            let mut setting: Option<(Instant, Waker)> = None;
            loop {
                let wait = setting.as_ref().map_or(Duration::MAX, |(at, _)| *at - Instant::now());
                match settings.recv_timeout(wait) {
                    Ok(next) => setting = next,
                    Err(RecvTimeoutError::Timeout) => {
                        setting.take().iter().for_each(|(_, waker)| waker.wake())
                    }
                    Err(RecvTimeoutError::Disconnected) => return,
                }
            }
        });
        Self(sender)
    }
}

impl Alarm for ThreadAlarm {
    fn set(&self, at: Option<Instant>, waker: &Waker) {
        // The thread outlives this sender.
        self.0.send(at.map(|at| (at, waker.clone()))).ok();
    }
}
