//! Starts the game on a desktop.

// A release build on Windows should not open a console beside its window.
#![cfg_attr(not(debug_assertions), windows_subsystem = "windows")]
#![cfg_attr(target_family = "wasm", no_main)]

#[cfg(not(target_family = "wasm"))]
fn main() -> bevy::app::AppExit {
    match set3d::command_line::parse(std::env::args_os()) {
        Ok((platform, launch)) => set3d::app(platform, launch).run(),
        Err(error) => error.exit(),
    }
}
