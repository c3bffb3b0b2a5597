//! The whole program's figures, in a real window. It needs Linux, Xvfb and xdotool.
//!
//! `cargo bench --bench game -- [PART]...` runs some of the parts, or all of them.
//! `docs/performance.md` has the methods.

#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../../tests/window/desktop.rs"]
mod desktop;
mod endurance;
mod frames;
mod refusals;
mod rest;
mod screens;
mod stage;
#[path = "../support/veteran.rs"]
mod veteran;

use std::{env, time::Duration};

use desktop::Desktop;

const PARTS: [(&str, fn(&Desktop)); 6] = [
    ("rest", rest::measure),
    ("frames", frames::measure),
    ("stock", |desktop| in_own_process(desktop, &["play", "stock"])),
    ("screens", |desktop| in_own_process(desktop, &["screens"])),
    ("endurance", |desktop| in_own_process(desktop, &["endurance"])),
    ("refusals", |_| refusals::measure()),
];

fn main() {
    let args: Vec<_> = env::args().skip(1).filter(|arg| arg != "--bench").collect();
    match &Vec::from_iter(args.iter().map(String::as_str))[..] {
        ["--child", "play", looks @ ..] => frames::play(looks),
        ["--child", "screens"] => screens::visit(),
        ["--child", "endurance"] => endurance::play(),
        wanted => {
            let names = PARTS.map(|(name, _)| name);
            assert!(wanted.iter().all(|it| names.contains(it)), "choose from {names:?}");
            let desktop = Desktop::new();
            for (name, run) in
                PARTS.into_iter().filter(|(name, _)| wanted.is_empty() || wanted.contains(name))
            {
                println!("\n# {name}");
                run(&desktop);
            }
        }
    }
}

/// A process can open Bevy's event loop only once.
fn in_own_process(desktop: &Desktop, args: &[&str]) {
    let this = env::current_exe().expect("a path");
    let status = desktop.command(&this.to_string_lossy()).arg("--child").args(args).status();
    assert!(status.expect("it starts").success());
}

fn millis(time: Duration) -> f64 {
    time.as_secs_f64() * 1000.0
}

fn resident_mb(process: u32) -> u64 {
    let status = std::fs::read_to_string(format!("/proc/{process}/status")).expect("Linux");
    let kb = status.lines().find_map(|line| {
        line.strip_prefix("VmRSS:")?.split_whitespace().next()?.parse::<u64>().ok()
    });
    kb.expect("a resident size") / 1024
}
