//! The stores' formats. Nakama confirms that a receipt is genuine; which app it is of, and whether
//! it still stands, is read here.

use base64::{
    Engine,
    engine::general_purpose::{STANDARD, URL_SAFE_NO_PAD},
};
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use set3d_protocol::rpc::{AppStore, Receipt};

use super::Purchase;
use crate::{Validation, stored::to_json};

/// Why a receipt grants nothing.
type Reason = &'static str;

const UNREADABLE: Reason = "the receipt cannot be read";

/// How much of the end of a Google token is used as an id. Nakama's keys are limited to 128 characters.
const TOKEN_TAIL: usize = 100;

fn parse<T: DeserializeOwned>(json: impl AsRef<[u8]>) -> Result<T, Reason> {
    serde_json::from_slice(json.as_ref()).map_err(|_| UNREADABLE)
}

fn check_bundle(found: &str, wanted: &str) -> Result<(), Reason> {
    (found == wanted).then_some(()).ok_or("the receipt is of another app")
}

/// Google Play's purchase, as the client reports it. Nothing in it is signed.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
struct PlayPurchase {
    package_name: String,
    product_id: String,
    purchase_token: String,
    #[serde(default)]
    purchase_time: u64,
}

/// Returns the receipt to send to the store. A Google receipt is checked and serialized again,
/// because Nakama puts its fields into a URL unescaped and might parse crafted JSON differently.
pub fn checked(sent: &Receipt, bundle_id: &str) -> Result<Receipt, Reason> {
    if sent.store == AppStore::Apple {
        return Ok(sent.clone());
    }
    let purchase: PlayPurchase = parse(&sent.receipt)?;
    check_bundle(&purchase.package_name, bundle_id)?;
    let is_plain = |text: &str| {
        text.starts_with(|it: char| it.is_ascii_alphanumeric())
            && text.bytes().all(|it| it.is_ascii_alphanumeric() || b"._-".contains(&it))
    };
    let is_plain = is_plain(&purchase.product_id) && is_plain(&purchase.purchase_token);
    is_plain
        .then(|| Receipt { store: AppStore::Google, receipt: to_json(&purchase) })
        .ok_or(UNREADABLE)
}

/// What a confirmed receipt paid for and has not been refunded.
pub fn purchases(
    receipt: &Receipt,
    validation: &Validation,
    bundle_id: &str,
) -> Result<Vec<Purchase>, Reason> {
    let answer = &validation.provider_response;
    match (receipt.store, &receipt.receipt.split('.').collect::<Vec<_>>()[..]) {
        (AppStore::Google, _) => from_play(parse(&receipt.receipt)?, answer),
        (AppStore::Apple, [header, payload, _]) => {
            check_signer(header).and_then(|()| from_signed_transaction(payload, bundle_id))
        }
        (AppStore::Apple, _) => from_app_receipt(answer, bundle_id),
    }
}

/// Reads a purchase from Google's answer, because Nakama checks only the state that the client reports.
fn from_play(purchase: PlayPurchase, answer: &str) -> Result<Vec<Purchase>, Reason> {
    #[derive(Deserialize)]
    #[serde(rename_all = "camelCase")]
    struct StoreAnswer {
        purchase_state: u32,
        /// A purchase by promotional code has none.
        order_id: Option<String>,
    }
    let StoreAnswer { purchase_state, order_id } = parse(answer)?;
    let token = &purchase.purchase_token;
    let id = order_id.as_deref().unwrap_or(&token[token.len().saturating_sub(TOKEN_TAIL)..]);
    let paid = Purchase { item: purchase.product_id, transaction: format!("google:{id}") };
    Ok(Vec::from_iter((purchase_state == 0).then_some(paid)))
}

fn of_apple(item: String, original_transaction_id: &str) -> Purchase {
    Purchase { item, transaction: format!("apple:{original_transaction_id}") }
}

/// Checks that the App Store signed a transaction. Nakama accepts any certificate under Apple's
/// root, and developers hold the keys of some of those.
fn check_signer(header: &str) -> Result<(), Reason> {
    /// 1.2.840.113635.100.6.11.1 in DER: the extension that marks the App Store's own certificates.
    const MARK: &[u8] = b"\x06\x0a\x2a\x86\x48\x86\xf7\x63\x64\x06\x0b\x01";
    // Unknown members are refused: Nakama ignores case in names, so it might have checked an `X5C`.
    #[derive(Deserialize)]
    #[serde(deny_unknown_fields)]
    struct Header {
        #[serde(rename = "alg")]
        _algorithm: String,
        x5c: Vec<String>,
    }
    let Header { x5c, .. } = parse(URL_SAFE_NO_PAD.decode(header).map_err(|_| UNREADABLE)?)?;
    let signer = x5c.first().and_then(|it| STANDARD.decode(it).ok()).ok_or(UNREADABLE)?;
    let is_marked = signer.windows(MARK.len()).any(|part| part == MARK);
    is_marked.then_some(()).ok_or("the transaction was not signed by the App Store")
}

fn from_signed_transaction(payload: &str, bundle_id: &str) -> Result<Vec<Purchase>, Reason> {
    #[derive(Deserialize)]
    #[serde(rename_all = "camelCase")]
    struct Transaction {
        bundle_id: String,
        product_id: String,
        original_transaction_id: String,
        revocation_date: Option<u64>,
    }
    let signed: Transaction = parse(URL_SAFE_NO_PAD.decode(payload).map_err(|_| UNREADABLE)?)?;
    check_bundle(&signed.bundle_id, bundle_id)?;
    let paid = of_apple(signed.product_id, &signed.original_transaction_id);
    Ok(Vec::from_iter(signed.revocation_date.is_none().then_some(paid)))
}

fn from_app_receipt(answer: &str, bundle_id: &str) -> Result<Vec<Purchase>, Reason> {
    #[derive(Deserialize)]
    struct StoreAnswer {
        receipt: App,
    }
    #[derive(Deserialize)]
    struct App {
        bundle_id: String,
        in_app: Vec<InApp>,
    }
    #[derive(Deserialize)]
    struct InApp {
        product_id: String,
        original_transaction_id: String,
        cancellation_date_ms: Option<String>,
    }
    let StoreAnswer { receipt } = parse(answer)?;
    check_bundle(&receipt.bundle_id, bundle_id)?;
    let standing = receipt.in_app.into_iter().filter(|it| it.cancellation_date_ms.is_none());
    Ok(standing.map(|it| of_apple(it.product_id, &it.original_transaction_id)).collect())
}
