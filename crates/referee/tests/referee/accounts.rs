//! Codes for a second device.

use serde_json::{Value, json};
use set3d_protocol::nakama::http::Code;

use crate::memory::{Memory, START};

fn code(memory: &mut Memory) -> Value {
    memory.rpc("owner", START, "link_create", "").expect("a code")["code"].take()
}

fn redeem(memory: &mut Memory, code: &Value, now: u64) -> Result<(), i32> {
    let payload = json!({ "code": code, "deviceId": "d".repeat(32) }).to_string();
    memory.rpc("phone", now, "link_redeem", &payload).map(drop)
}

#[test]
fn a_code_works_once_for_ten_minutes_and_only_the_latest_does() {
    let mut memory = Memory::new(1);
    let (old, new) = (code(&mut memory), code(&mut memory));
    let tries =
        [(&old, START), (&new, START + 600_000), (&new, START + 599_999), (&new, START + 599_999)];
    let unknown = Err(Code::NOT_FOUND.0);
    assert_eq!(
        tries.map(|(code, now)| redeem(&mut memory, code, now)),
        [unknown, unknown, Ok(()), unknown]
    );
    assert_eq!(memory.devices, [("owner".into(), "d".repeat(32))]);
}

#[test]
fn guessing_is_slow_and_deleting_an_account_leaves_no_code_behind() {
    let mut memory = Memory::new(1);
    let right = code(&mut memory);
    (0..10).for_each(|_| _ = redeem(&mut memory, &json!("BBBBBBBB"), START));
    assert_eq!(redeem(&mut memory, &right, START), Err(Code::RESOURCE_EXHAUSTED.0));

    memory.rpc("owner", START, "account_delete", "").unwrap();
    assert!(
        memory.objects.iter().all(|(key, stored)| key.owner.as_deref() == Some("phone")
            && !stored.value.contains("owner"))
    );
}

#[test]
fn what_was_done_with_the_clock_a_year_ahead_neither_lasts_nor_blocks() {
    let (mut memory, ahead) = (Memory::new(1), START + 365 * 86_400_000);
    let made_ahead = memory.rpc("owner", ahead, "link_create", "").unwrap()["code"].take();
    assert_eq!(redeem(&mut memory, &made_ahead, START), Err(Code::NOT_FOUND.0));
    let made_now = code(&mut memory);
    assert_eq!(redeem(&mut memory, &made_now, START), Ok(()));
}

#[test]
fn a_hundred_devices_join_an_account_and_no_more() {
    let mut memory = Memory::new(1);
    for now in (0..101).map(|minute| START + minute * 60_000) {
        let code = memory.rpc("owner", now, "link_create", "").unwrap()["code"].take();
        redeem(&mut memory, &code, now).ok();
    }
    assert_eq!(memory.devices.len(), 100);
}
