//! Everything that the game reads or keeps: its data files, its save and ghost codes.

pub mod data;
#[cfg(not(target_family = "wasm"))]
mod file_lock;
pub mod ghost_code;
pub mod save;
mod text;

#[cfg(not(target_family = "wasm"))]
pub use file_lock::FileLock;
