//! Purchases. `validations.json` holds what Nakama 3.40 returned for made-up receipts, with a mock
//! in the stores' place. A signed transaction cannot be mocked, so that case follows Nakama's source.

use base64::{Engine, engine::general_purpose::URL_SAFE_NO_PAD};
use serde_json::{Value, json};
use set3d_protocol::nakama::http::Code;
use set3d_referee::{Storefront, Validation};

use crate::memory::{Memory, START};

const REFUSED: Result<Value, i32> = Err(Code::FAILED_PRECONDITION.0);
const USED: Result<Value, i32> = Err(Code::ALREADY_EXISTS.0);

fn shop(accepts_sandbox: bool) -> Memory {
    let mut memory = Memory::new(1);
    memory.storefront = Some(Storefront { bundle_id: "com.example.set3d".into(), accepts_sandbox });
    memory
}

fn recorded(name: &str) -> Value {
    serde_json::from_str::<Value>(include_str!("validations.json")).expect("JSON")[name].take()
}

fn send(memory: &mut Memory, user: &str, payload: &Value) -> Result<Value, i32> {
    memory
        .rpc(user, START, "purchase_validate", &payload.to_string())
        .map(|mut reply| reply["items"].take())
}

fn redeem(memory: &mut Memory, user: &str, name: &str) -> Result<Value, i32> {
    let mut case = recorded(name);
    memory.validation = serde_json::from_value(case["validation"].take()).expect("a validation");
    send(memory, user, &case["sent"])
}

fn owned(memory: &mut Memory, user: &str) -> Value {
    memory.rpc(user, START, "purchase_list", "").expect("a list")["items"].take()
}

#[test]
fn a_purchase_is_granted_once_and_to_one_account() {
    for (name, item) in [
        ("apple paid", "table_wood"),
        ("google paid", "cardback_deco"),
        ("google promo", "cardback_deco"),
    ] {
        let mut memory = shop(false);
        let tries = ["buyer", "buyer", "thief"].map(|user| redeem(&mut memory, user, name));
        assert_eq!(tries, [Ok(json!([item])), Ok(json!([item])), USED], "{name}");
        assert_eq!(
            ["buyer", "thief"].map(|user| owned(&mut memory, user)),
            [json!([item]), json!([])]
        );
        assert!(memory.objects.keys().all(|key| key.key.len() <= 128));

        memory.rpc("buyer", START, "account_delete", "").unwrap();
        assert_eq!(redeem(&mut memory, "thief", name), USED);
    }
}

#[test]
fn restoring_a_purchase_under_a_new_transaction_id_is_still_a_replay() {
    let mut memory = shop(false);
    redeem(&mut memory, "buyer", "apple paid").unwrap();
    assert_eq!(redeem(&mut memory, "other", "apple restored"), Ok(json!(["symbol_sky"])));
}

/// Nakama accepts all but the forged ones.
#[test]
fn the_product_the_bundle_the_environment_and_the_state_all_have_to_be_right() {
    let mut memory = shop(false);
    let apple =
        ["apple unsold", "apple foreign", "apple sandbox", "apple refunded", "apple forged"];
    for name in apple.into_iter().chain([
        "google sandbox",
        "google refunded",
        "google pending",
        "google forged",
    ]) {
        assert_eq!(redeem(&mut memory, "buyer", name), REFUSED, "{name}");
    }
    assert_eq!(owned(&mut memory, "buyer"), json!([]));
    assert!(
        ["apple sandbox", "google sandbox"].iter().all(|name| redeem(
            &mut shop(true),
            "tester",
            name
        )
        .is_ok())
    );
}

#[test]
fn google_is_asked_only_about_this_apps_products_whatever_the_client_writes() {
    let mut memory = shop(false);
    redeem(&mut memory, "buyer", "google paid").unwrap();
    let mut send_play = |purchase: &str| {
        send(&mut memory, "cheat", &json!({ "store": "google", "receipt": purchase }))
    };
    for purchase in [
        r#"{"packageName":"com.example.other","productId":"table_wood","purchaseToken":"t"}"#,
        r#"{"packageName":"com.example.set3d","productId":"table_wood","purchaseToken":"t/../../x"}"#,
        r#"{"packageName":"com.example.set3d","productId":"..","purchaseToken":"t"}"#,
    ] {
        assert_eq!(send_play(purchase), REFUSED);
    }
    // Go's parser would take the later, differently spelt, package name.
    send_play(r#"{"packageName":"com.example.set3d","PACKAGENAME":"other","productId":"table_wood","purchaseToken":"t"}"#).ok();
    assert!(memory.receipt.contains("table_wood") && !memory.receipt.contains("other"));
}

#[test]
fn a_signed_transaction_is_read_for_its_signer_its_bundle_and_any_revocation() {
    let mut memory = shop(false);
    memory.validation =
        Some(Validation { environment: "PRODUCTION".into(), provider_response: String::new() });
    let mut send_with = |header: Value, user, change: (&str, Value)| {
        let mut claims = json!({ "bundleId": "com.example.set3d", "productId": "table_night", "originalTransactionId": "7" });
        claims[change.0] = change.1;
        let [header, claims] = [header, claims].map(|it| URL_SAFE_NO_PAD.encode(it.to_string()));
        send(
            &mut memory,
            user,
            &json!({ "store": "apple", "receipt": format!("{header}.{claims}.s") }),
        )
    };
    // The extensions 1.2.840.113635.100.6.11.1 and 1.2.840.113635.100.6.1.13, in DER.
    let (app_store, developer) = (["BgoqhkiG92NkBgsB"], ["BgoqhkiG92NkBgEN"]);
    for forged in [
        json!({ "alg": "ES256", "x5c": developer }),
        json!({ "alg": "ES256", "x5c": app_store, "X5C": developer }),
    ] {
        assert_eq!(send_with(forged, "forger", ("transactionId", json!("7"))), REFUSED);
    }
    let mut send_signed =
        |user, change| send_with(json!({ "alg": "ES256", "x5c": app_store }), user, change);
    assert_eq!(send_signed("buyer", ("bundleId", json!("com.example.other"))), REFUSED);
    assert_eq!(send_signed("buyer", ("revocationDate", json!(START))), REFUSED);
    assert_eq!(send_signed("buyer", ("transactionId", json!("7"))), Ok(json!(["table_night"])));
    assert_eq!(send_signed("thief", ("transactionId", json!("8"))), USED);
}
