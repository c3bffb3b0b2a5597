//! Everything a server decides. Nothing here does I/O or reads a clock: times are arguments, in
//! milliseconds, and the rest goes through a [`Host`]. A [`Referee`]'s times come from a clock that
//! never jumps. The services get the wall clock, which names the day and may be wrong.
//!
//! There are two hosts, `set3d-server` and the Nakama module. Each runs one [`Referee`] for each
//! match and hands RPCs and matchmaker tickets to the [`services`].

pub mod admin;
mod daily;
mod host;
mod missed;
pub mod pace;
mod rating;
mod referee;
pub mod services;
mod standing;
mod stored;
mod terms;

pub use host::{
    Connection, Host, HostError, Key, MatchHost, ObjectStore, Score, Stored, Storefront,
    Validation, Write,
};
pub use referee::{Departure, Incoming, Referee};
pub use terms::Terms;
