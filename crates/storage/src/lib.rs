//! Everything the game reads from or writes to a disk.

pub mod data;
mod file_lock;
pub mod ghost_code;
pub mod save;
mod text;

pub use file_lock::FileLock;
