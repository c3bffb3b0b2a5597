//! The game's client for Nakama and for `set3d-server`.
//!
//! The game uses [`NakamaMultiplayerService`], which runs on a thread of its own. Under it are
//! [`Api`] and [`Socket`], which tests and bots can use directly.

mod address;
mod api;
mod error;
pub mod lan;
mod service;
mod socket;
mod transport;

pub use address::{AddressError, ServerAddress};
pub use api::Api;
pub use error::Error;
pub use service::{Link, NakamaMultiplayerService};
pub use socket::Socket;
