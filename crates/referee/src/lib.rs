//! Everything a server decides. Nothing here does I/O or reads a clock: times are arguments, in
//! milliseconds, and the rest goes through a [`Host`]. A [`Referee`]'s times come from a clock that
//! never jumps. The services get the wall clock, which names the day and may be wrong.
//!
//! There are two hosts, `set3d-server` and the Nakama module. Each runs a [`Referee`] for each
//! match or a [`Tournament`] for each tournament, and hands RPCs and matchmaker tickets to the [`services`].

pub mod admin;
mod contacts;
mod daily;
mod handler;
mod history;
mod host;
mod missed;
pub mod pace;
mod rating;
mod referee;
mod reports;
pub mod services;
mod standing;
mod stored;
mod terms;
mod tournament;

pub use handler::MatchHandler;
pub use host::{
    Connection, Host, HostError, Key, MatchHost, ObjectStore, Score, Stored, Storefront,
    Validation, Write,
};
pub use referee::{Departure, Incoming, Referee};
pub use terms::Terms;
pub use tournament::Tournament;
