//! Session and refresh tokens: JWTs with Nakama's claims, signed with this server's own secret.

use std::time::Duration;

use jsonwebtoken::{Algorithm, DecodingKey, EncodingKey, Header, Validation};
use set3d_protocol::nakama::http::{Claims, Session};

use crate::{clock::Clock, database::StoredAccount, new_id};

const REFRESH_LIFETIME: Duration = Duration::from_secs(3600);

/// The bytes of secret that the two keys take.
pub const SECRET_BYTES: usize = 64;

pub struct Tokens {
    pub session: Signer,
    pub refresh: Signer,
}

/// Makes and checks one kind of token. Each kind has its own key, so neither passes for the other.
pub struct Signer {
    encoding: EncodingKey,
    decoding: DecodingKey,
    lifetime: Duration,
    clock: Clock,
}

impl Tokens {
    pub fn new(secret: &[u8; SECRET_BYTES], session_lifetime: Duration, clock: Clock) -> Self {
        let signer = |key, lifetime| Signer {
            encoding: EncodingKey::from_secret(key).expect("the key is not empty"),
            decoding: DecodingKey::from_secret(key).expect("the key is not empty"),
            lifetime,
            clock,
        };
        let (first, second) = secret.split_at(SECRET_BYTES / 2);
        Self { session: signer(first, session_lifetime), refresh: signer(second, REFRESH_LIFETIME) }
    }

    pub fn issue(&self, account: &StoredAccount, created: bool) -> Option<Session> {
        Some(Session {
            created,
            token: self.session.sign(account)?,
            refresh_token: self.refresh.sign(account)?,
        })
    }
}

impl Signer {
    fn sign(&self, StoredAccount { id, username }: &StoredAccount) -> Option<String> {
        let iat = self.clock.wall_ms() / 1000;
        let exp = iat + self.lifetime.as_secs();
        let claims = Claims { tid: new_id(), uid: id.clone(), usn: username.clone(), exp, iat };
        jsonwebtoken::encode(&Header::new(Algorithm::HS256), &claims, &self.encoding).ok()
    }

    /// Returns a token's account, if it is genuine and in date. A token issued in the future is
    /// refused: it was made while the clock was wrong, and would stay valid too long.
    pub fn verify(&self, token: &str) -> Option<StoredAccount> {
        let mut validation = Validation::new(Algorithm::HS256);
        validation.validate_exp = false;
        let claims =
            jsonwebtoken::decode::<Claims>(token, &self.decoding, &validation).ok()?.claims;
        let is_in_date = (claims.iat..=claims.exp).contains(&(self.clock.wall_ms() / 1000));
        is_in_date.then_some(StoredAccount { id: claims.uid, username: claims.usn })
    }
}
