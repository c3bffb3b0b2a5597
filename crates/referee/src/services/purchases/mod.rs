//! Granting what has been bought, once.

mod receipts;

use serde::{Deserialize, Serialize};
use set3d_protocol::{
    Rate,
    nakama::http::{Code, Refusal},
    rpc::{Done, Grants, Receipt},
};

use super::{Caller, limit};
use crate::{
    Host, HostError, Key,
    stored::{Versioned, retrying},
};

/// The catalogue's items that are sold for money. Each is a product of the same id in both stores.
const PRODUCTS: &str = env!("SET3D_PRODUCTS");

/// The rate limit on receipts. Its burst is large enough to restore every purchase at once.
const RECEIPTS: Rate = Rate { burst: 20, every_ms: 10_000 };

/// One item, bought once.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Purchase {
    item: String,
    /// The store's transaction id, which is the same for a purchase and for every restore of it.
    transaction: String,
}

#[derive(Default, Serialize, Deserialize)]
struct Bought {
    purchases: Vec<Purchase>,
}

fn read(host: &mut impl Host, caller: &Caller) -> Result<Versioned<Bought>, HostError> {
    Versioned::read(host, Key::of_user("grants", "items", &caller.user_id))
}

pub(super) fn list(host: &mut impl Host, caller: &Caller) -> Result<Grants, Refusal> {
    let mut items = Vec::new();
    for Purchase { item, .. } in read(host, caller)?.value.unwrap_or_default().purchases {
        items.extend((!items.contains(&item)).then_some(item));
    }
    Ok(Grants { items })
}

fn refuse(why: &str) -> Refusal {
    Refusal::new(Code::FAILED_PRECONDITION, why)
}

pub(super) fn validate(
    host: &mut impl Host,
    caller: &Caller,
    sent: &Receipt,
) -> Result<Grants, Refusal> {
    let unable =
        "this server cannot check receipts: that takes Nakama, with the stores' credentials";
    let storefront = host.storefront().ok_or_else(|| refuse(unable))?;
    limit(host, caller, "receipts", RECEIPTS)?;
    let receipt = receipts::checked(sent, &storefront.bundle_id).map_err(refuse)?;
    let validation = host.validate_receipt(&caller.user_id, &receipt)?;
    let validation = validation.ok_or_else(|| refuse("the store did not confirm the receipt"))?;
    if validation.environment != "PRODUCTION" && !storefront.accepts_sandbox {
        return Err(refuse("the receipt is of a test purchase"));
    }
    let mut purchases =
        receipts::purchases(&receipt, &validation, &storefront.bundle_id).map_err(refuse)?;
    purchases.retain(|purchase| PRODUCTS.split(' ').any(|product| product == purchase.item));
    if purchases.is_empty() {
        return Err(refuse(
            "the receipt holds nothing that this game sells, or it has been refunded",
        ));
    }
    let mut owns_any = false;
    for purchase in purchases {
        owns_any |= retrying(|| grant(host, caller, &purchase))?;
    }
    if !owns_any {
        return Err(Refusal::new(Code::ALREADY_EXISTS, "another account has used the receipt"));
    }
    list(host, caller)
}

/// Grants an unused purchase, and returns whether the caller owns it. Nakama's `seenBefore` is not
/// used: it is also true after a crash between validating and granting, and a client can set it.
fn grant(host: &mut impl Host, caller: &Caller, purchase: &Purchase) -> Result<bool, HostError> {
    // This marker of a used receipt names no user, so it can stay after the account is deleted.
    let spent = Versioned::<Done>::read(host, Key::of_server("receipts", &purchase.transaction))?;
    let mut entry = read(host, caller)?;
    let mut bought = entry.value.take().unwrap_or_default();
    if spent.value.is_some() {
        return Ok(bought.purchases.contains(purchase));
    }
    bought.purchases.push(purchase.clone());
    host.write(&[entry.replaced_by(&bought), spent.replaced_by(&Done {})]).map(|_| true)
}
