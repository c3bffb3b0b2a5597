//! What a client may store, joining an account from a second device, and deleting one.

use serde::{Deserialize, Serialize};
use set3d_protocol::{
    CLOUD_SAVE, LinkCode, Rate,
    nakama::http::{Code, Refusal},
    rpc::{Done, LinkCreated, LinkRedeemed, RedeemLink},
};

use super::{Caller, limit, rooms};
use crate::{
    Host, HostError, Key,
    stored::{Versioned, retrying},
};

const LINK_LIFE_MS: u32 = 10 * 60_000;

/// How many devices can join an account. Each is stored permanently, so the number is bounded.
const MAX_JOINED_DEVICES: u32 = 100;

/// One rate limit that covers both creating link codes and trying them.
const LINK_REQUESTS: Rate = Rate { burst: 10, every_ms: 30_000 };

/// Refuses any client write other than the cloud save. The host checks that it is the caller's own.
pub fn check_client_write(collection: &str, key: &str) -> Result<(), Refusal> {
    let refusal =
        || Refusal::new(Code::INVALID_ARGUMENT, "Storage write rejected - permission denied.");
    ((collection, key) == CLOUD_SAVE).then_some(()).ok_or_else(refusal)
}

/// A link code. It is stored twice: keyed by the code, and under its account.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
struct StoredLinkCode {
    code: LinkCode,
    user_id: String,
    expires_at: u64,
}

/// How many devices have joined an account.
#[derive(Serialize, Deserialize)]
struct Joined {
    devices: u32,
}

fn by_code(code: &LinkCode) -> Key {
    Key::of_server("links", code)
}

/// Withdraws an account's last code, and returns the entry for its next.
fn withdraw_link(
    host: &mut impl Host,
    user_id: &str,
) -> Result<Versioned<StoredLinkCode>, HostError> {
    let own = Versioned::<StoredLinkCode>::read(host, Key::of_user("links", "latest", user_id))?;
    own.value.iter().try_for_each(|last| host.delete(&by_code(&last.code))).map(|()| own)
}

pub(super) fn create_link(host: &mut impl Host, caller: &Caller) -> Result<LinkCreated, Refusal> {
    limit(host, caller, "links", LINK_REQUESTS)?;
    let code = retrying(|| {
        let own = withdraw_link(host, &caller.user_id)?;
        let code = LinkCode::from_random(host.random());
        let link = StoredLinkCode {
            code,
            user_id: caller.user_id.clone(),
            expires_at: caller.now + u64::from(LINK_LIFE_MS),
        };
        host.write(&[
            own.replaced_by(&link),
            Versioned::absent(by_code(&link.code)).replaced_by(&link),
        ])
        .map(|_| link.code)
    })?;
    Ok(LinkCreated { code, expires_in_ms: LINK_LIFE_MS })
}

pub(super) fn redeem_link(
    host: &mut impl Host,
    caller: &Caller,
    RedeemLink { code, device_id }: &RedeemLink,
) -> Result<LinkRedeemed, Refusal> {
    if !(32..=128).contains(&device_id.len())
        || !device_id.bytes().all(|it| it.is_ascii_alphanumeric())
    {
        return Err(Refusal::new(
            Code::INVALID_ARGUMENT,
            "deviceId must be 32 to 128 letters and digits",
        ));
    }
    limit(host, caller, "links", LINK_REQUESTS)?;
    let mut entry = Versioned::<StoredLinkCode>::read(host, by_code(code))?;
    // A code that seems to have far longer than its life left was made while the clock was wrong.
    let time_left = 1..=2 * u64::from(LINK_LIFE_MS);
    let link = entry
        .value
        .take()
        .filter(|it| time_left.contains(&it.expires_at.saturating_sub(caller.now)));
    let link =
        link.ok_or_else(|| Refusal::new(Code::NOT_FOUND, "that code is wrong, used or expired"))?;
    let joined = Versioned::<Joined>::read(host, Key::of_user("links", "joined", &link.user_id))?;
    let devices = joined.value.as_ref().map_or(0, |it| it.devices) + 1;
    if devices > MAX_JOINED_DEVICES {
        return Err(Refusal::new(Code::RESOURCE_EXHAUSTED, "the account has too many devices"));
    }
    // The write is conditional, so only one of two devices that race to use a code succeeds.
    let spent = StoredLinkCode { expires_at: 0, ..link };
    host.write(&[entry.replaced_by(&spent), joined.replaced_by(&Joined { devices })])?;
    host.link_device(&spent.user_id, device_id)?;
    Ok(LinkRedeemed { user_id: spent.user_id })
}

pub(super) fn delete(host: &mut impl Host, caller: &Caller) -> Result<Done, Refusal> {
    withdraw_link(host, &caller.user_id)?;
    rooms::forget_tournaments(host, &caller.user_id)?;
    host.delete_user(&caller.user_id)?;
    Ok(Done {})
}
