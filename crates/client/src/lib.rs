//! The game's client for Nakama and for `set3d-server`.
//!
//! The game uses [`NakamaMultiplayerService`], and [`home::HomeService`] for the cloud save. Each
//! runs on a thread of its own. Under them are [`Api`] and [`Socket`], which tests and bots can use
//! directly.

mod address;
mod api;
mod background;
mod error;
pub mod home;
pub mod lan;
mod service;
mod socket;
mod transport;

pub use address::{AddressError, ServerAddress};
pub use api::Api;
pub use error::Error;
pub use service::{Link, NakamaMultiplayerService};
pub use socket::Socket;
