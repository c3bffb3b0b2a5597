//! Finding hosts on a LAN: a client broadcasts a probe over UDP, and each host answers it.

use serde::{Deserialize, Serialize};

use crate::Name;

/// The length of a probe. No answer is longer, so a spoofed probe cannot amplify traffic.
pub const PROBE_BYTES: usize = 128;

/// What a client sends.
pub fn probe() -> Vec<u8> {
    format!("{:PROBE_BYTES$}", "set3d?").into_bytes()
}

/// What a host answers, as JSON.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Announcement {
    /// Whose game it is.
    pub name: Name,
    /// The TCP port that it listens on.
    pub port: u16,
}
