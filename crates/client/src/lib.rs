//! The game's client for Nakama and for `set3d-server`.
//!
//! The game uses [`NakamaMultiplayerService`], and [`home::HomeService`] for the cloud save. Under
//! them are [`Api`] and [`Socket`], which tests and bots can use directly. All of it runs on a
//! [`Transport`], and touches no socket, thread or clock of its own.

mod api;
mod error;
pub mod home;
mod service;
mod socket;
pub mod transport;

pub use api::Api;
pub use error::Error;
pub use service::NakamaMultiplayerService;
pub use set3d_session::online::ServerAddress;
pub use socket::Socket;
pub use transport::Transport;
