//! Implements [`MatchHost`] with the functions that JavaScript provides.

use serde::{Serialize, de::DeserializeOwned};
use set3d_protocol::{
    rpc::{Census, Receipt},
    social::{Listing, Notice},
};
use set3d_referee::{
    Connection, Host, HostError, Key, MatchHost, ObjectStore, Score, Stored, Storefront, Terms,
    Validation, Write, admin::AdminHost,
};

use crate::INPUT;

mod imports {
    // SAFETY: JavaScript only copies the bytes that it is pointed at. Nothing that these do can
    // touch this module's memory otherwise, except through `reserve`.
    #[link(wasm_import_module = "host")]
    unsafe extern "C" {
        /// Sends match data to the connection numbered `to`, or to everyone if that is -1.
        pub safe fn send(to: i32, data: *const u8, length: usize);
        pub safe fn kick(connection: u32);
        /// Sends JavaScript a `Question` as JSON. It writes the answer to the input buffer.
        pub safe fn ask(question: *const u8, length: usize);
        pub safe fn reply(result: *const u8, length: usize);
    }
}

#[derive(Serialize)]
#[serde(tag = "ask", content = "about", rename_all = "camelCase")]
enum Question<'a> {
    Random,
    Read(&'a Key),
    Write(&'a [Write]),
    Delete(&'a Key),
    OpenBoard(&'a str),
    DeleteBoard(&'a str),
    LinkDevice(&'a str, &'a str),
    DeleteUser(&'a str),
    Storefront,
    ValidateReceipt(&'a str, &'a Receipt),
    CreateMatch(&'a Terms),
    MatchExists(&'a str),
    Census,
    Listings(bool, usize),
    WhoIsOnline(&'a [&'a str]),
    Notify(&'a str, &'a Notice),
    Publish(Option<&'a Listing>),
    HasUser(&'a str),
    TopScores(&'a str, u32),
    ScoreOf(&'a str, &'a str),
    DeleteScore(&'a str, &'a str),
    ClearLadder,
}

fn ask<T: DeserializeOwned>(question: &Question) -> Result<T, HostError> {
    let json = serde_json::to_vec(question).map_err(|_| HostError::Failed)?;
    imports::ask(json.as_ptr(), json.len());
    serde_json::from_slice(&INPUT.take()).unwrap_or(Err(HostError::Failed))
}

/// Hands JavaScript the result of a call.
pub fn reply(result: &impl Serialize) {
    if let Ok(json) = serde_json::to_vec(result) {
        imports::reply(json.as_ptr(), json.len());
    }
}

pub struct Nakama;

impl ObjectStore for Nakama {
    fn read(&mut self, key: &Key) -> Result<Option<Stored>, HostError> {
        ask(&Question::Read(key))
    }

    fn write(&mut self, writes: &[Write]) -> Result<String, HostError> {
        ask(&Question::Write(writes))
    }

    fn delete(&mut self, key: &Key) -> Result<(), HostError> {
        ask(&Question::Delete(key))
    }
}

impl Host for Nakama {
    fn random(&mut self) -> u64 {
        let bytes =
            ask(&Question::Random).expect("dealing from a seed that is not random is worse");
        u64::from_le_bytes(bytes)
    }

    fn open_board(&mut self, board: &str) -> Result<(), HostError> {
        ask(&Question::OpenBoard(board))
    }

    fn delete_board(&mut self, board: &str) -> Result<(), HostError> {
        ask(&Question::DeleteBoard(board))
    }

    fn link_device(&mut self, user_id: &str, device_id: &str) -> Result<(), HostError> {
        ask(&Question::LinkDevice(user_id, device_id))
    }

    fn delete_user(&mut self, user_id: &str) -> Result<(), HostError> {
        ask(&Question::DeleteUser(user_id))
    }

    fn storefront(&mut self) -> Option<Storefront> {
        ask(&Question::Storefront).ok()?
    }

    fn validate_receipt(
        &mut self,
        user_id: &str,
        receipt: &Receipt,
    ) -> Result<Option<Validation>, HostError> {
        ask(&Question::ValidateReceipt(user_id, receipt))
    }

    fn create_match(&mut self, terms: &Terms) -> Result<String, HostError> {
        ask(&Question::CreateMatch(terms))
    }

    fn match_exists(&mut self, match_id: &str) -> bool {
        ask(&Question::MatchExists(match_id)).unwrap_or(true)
    }

    fn census(&mut self) -> Census {
        ask(&Question::Census).unwrap_or_default()
    }

    fn listings(&mut self, of_rooms: bool, limit: usize) -> Vec<Listing> {
        ask(&Question::Listings(of_rooms, limit)).unwrap_or_default()
    }

    fn who_is_online(&mut self, user_ids: &[&str]) -> Vec<String> {
        ask(&Question::WhoIsOnline(user_ids)).unwrap_or_default()
    }

    fn notify(&mut self, user_id: &str, notice: &Notice) {
        ask::<()>(&Question::Notify(user_id, notice)).ok();
    }

    fn is_on_lan(&mut self) -> bool {
        false
    }
}

impl AdminHost for Nakama {
    fn has_user(&mut self, user_id: &str) -> Result<bool, HostError> {
        ask(&Question::HasUser(user_id))
    }

    fn top_scores(&mut self, board: &str, count: u32) -> Result<Vec<Score>, HostError> {
        ask(&Question::TopScores(board, count))
    }

    fn score_of(&mut self, board: &str, user_id: &str) -> Result<Option<Score>, HostError> {
        ask::<Vec<Score>>(&Question::ScoreOf(board, user_id)).map(|mut found| found.pop())
    }

    fn delete_score(&mut self, board: &str, user_id: &str) -> Result<(), HostError> {
        ask(&Question::DeleteScore(board, user_id))
    }

    fn clear_ladder(&mut self) -> Result<(), HostError> {
        ask(&Question::ClearLadder)
    }
}

impl MatchHost for Nakama {
    type Host = Self;

    fn host(&mut self) -> &mut Self {
        self
    }

    fn send(&mut self, to: Option<Connection>, data: &[u8]) {
        imports::send(to.map_or(-1, |connection| connection.0 as i32), data.as_ptr(), data.len());
    }

    fn kick(&mut self, connection: Connection) {
        imports::kick(connection.0);
    }

    fn publish(&mut self, listing: Option<&Listing>) {
        ask::<()>(&Question::Publish(listing)).ok();
    }
}
