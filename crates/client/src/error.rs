//! The client's error type, and its conversion to the problems that players are shown.

use std::io;

use set3d_protocol::{
    CloseReason, JoinRefusal,
    nakama::{
        http::{Code, Refusal},
        socket::SocketError,
    },
};
use set3d_session::online::Problem;

/// Why a request failed. No variant holds a token.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say it")]
pub enum Error {
    #[error("no connection: {0}")]
    Connection(#[from] io::Error),
    #[error("the server's certificate is not trusted")]
    Certificate,
    #[error("the server's reply is not Nakama's")]
    UnexpectedReply,
    #[error("refused: {:?}", .0.message)]
    Refused(Refusal),
    #[error("refused: {:?}", .0.message)]
    Socket(SocketError),
}

impl Error {
    /// The code, if an HTTP request was refused.
    pub fn code(&self) -> Option<Code> {
        if let Self::Refused(refusal) = self { Some(refusal.code) } else { None }
    }

    /// Converts the error to `problem` if it is a refusal with this code, and otherwise as usual.
    pub(crate) fn meaning(self, code: Code, problem: Problem) -> Problem {
        if self.code() == Some(code) { problem } else { self.into() }
    }

    /// The error for an HTTP status that came without a readable refusal in its body.
    pub fn of_status(status: http::StatusCode) -> Self {
        let refusal = |code| Self::Refused(Refusal::new(code, status));
        match status.as_u16() {
            401 => refusal(Code::UNAUTHENTICATED),
            429 => refusal(Code::RESOURCE_EXHAUSTED),
            // A reverse proxy answers with these when the server behind it is down.
            502..=504 => io::Error::from(io::ErrorKind::HostUnreachable).into(),
            _ => Self::UnexpectedReply,
        }
    }
}

impl From<Error> for Problem {
    fn from(error: Error) -> Self {
        match error {
            Error::Connection(_) => Self::Unreachable,
            Error::Certificate => Self::Untrusted,
            Error::UnexpectedReply => Self::Incompatible,
            Error::Refused(Refusal { code, .. }) => match code {
                Code::UNAUTHENTICATED => Self::WrongKey,
                Code::RESOURCE_EXHAUSTED => Self::Busy,
                Code::NOT_FOUND | Code::UNIMPLEMENTED | Code::INVALID_ARGUMENT => {
                    Self::Incompatible
                }
                _ => Self::ServerFailed,
            },
            Error::Socket(SocketError { code: SocketError::MATCH_NOT_FOUND, .. }) => {
                Self::MatchGone
            }
            Error::Socket(error) => match JoinRefusal::from_message(&error.message) {
                Some(JoinRefusal::Incompatible) => Self::Incompatible,
                Some(JoinRefusal::Locked) => Self::RoomLocked,
                Some(JoinRefusal::Removed) => Self::Closed(CloseReason::Removed),
                Some(JoinRefusal::Full) => Self::RoomFull,
                Some(JoinRefusal::NotInvited | JoinRefusal::Over) => Self::MatchGone,
                None => Self::ServerFailed,
            },
        }
    }
}
