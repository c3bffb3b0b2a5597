//! Everything the game reads from or writes to a disk.

pub mod data;
pub mod ghost_code;
pub mod save;
mod text;
