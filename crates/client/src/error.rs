//! Why a request came to nothing.

use std::io;

use set3d_protocol::{
    JoinRefusal,
    nakama::{
        http::{Code, Refusal},
        socket::SocketError,
    },
};
use set3d_session::online::Problem;

/// Why a request came to nothing. None of these holds a token.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say it")]
pub enum Error {
    #[error("no connection: {0}")]
    Connection(#[from] io::Error),
    #[error("the server's certificate is not trusted")]
    Certificate,
    #[error("the server's reply is not Nakama's")]
    Foreign,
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

    /// The problem, for a request whose refusal with this code means something of its own.
    pub(crate) fn meaning(self, code: Code, problem: Problem) -> Problem {
        if self.code() == Some(code) { problem } else { self.into() }
    }

    /// The meaning of an HTTP status whose body says nothing more.
    pub fn of_status(status: http::StatusCode) -> Self {
        let refusal = |code| Self::Refused(Refusal::new(code, status));
        match status.as_u16() {
            401 => refusal(Code::UNAUTHENTICATED),
            429 => refusal(Code::RESOURCE_EXHAUSTED),
            // A proxy with nothing behind it.
            502..=504 => io::Error::from(io::ErrorKind::HostUnreachable).into(),
            _ => Self::Foreign,
        }
    }
}

impl From<Error> for Problem {
    fn from(error: Error) -> Self {
        match error {
            Error::Connection(_) => Self::Unreachable,
            Error::Certificate => Self::Untrusted,
            Error::Foreign => Self::Incompatible,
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
                Some(JoinRefusal::Full) => Self::RoomFull,
                Some(JoinRefusal::NotInvited | JoinRefusal::Over) => Self::MatchGone,
                None => Self::ServerFailed,
            },
        }
    }
}
