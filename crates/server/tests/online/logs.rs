//! What the client and `set3d-server` log.

use set3d_client::Api;
use set3d_protocol::rpc::{CreateLink, RedeemLink};

use crate::{
    device::Device,
    host::{Host, new_device_id},
    network,
};

#[tokio::test]
async fn both_ends_log_what_they_do_and_no_secret() {
    let file = tempfile::NamedTempFile::new().unwrap();
    // With only one subscriber, a line that another test's thread reaches first is turned off for all.
    let _second = tracing::Dispatch::new(tracing::subscriber::NoSubscriber::new());
    let log = tracing_subscriber::fmt().with_max_level(tracing::Level::TRACE);
    let _logging =
        tracing::subscriber::set_default(log.with_writer(file.reopen().unwrap()).finish());

    let host = Host::embedded(&["--server-key", "Sesame1"]);
    let address = format!("Sesame1@{}", host.place()).parse().unwrap();
    let [mut ana, _ben] = Device::dealt([&address; 2]).await;
    ana.pick_a_set();
    ana.until_taken(1).await;
    let (device_id, second_id) = (new_device_id(), new_device_id());
    let (phone, code) = (
        Api::new(network(), address, device_id.clone()),
        ana.api.rpc(&CreateLink {}).await.unwrap().code,
    );
    phone.rpc(&RedeemLink { code: code.clone(), device_id: second_id.clone() }).await.unwrap();

    let room_code = ana.room.lobby().unwrap().code.clone().unwrap().to_string();
    // Every token begins with the same header.
    let secrets = ["Sesame1", "eyJ", &device_id, &second_id, &code.to_string(), &room_code];
    let (server, client) =
        (host.embedded.as_ref().unwrap().log(), std::fs::read_to_string(file.path()).unwrap());
    assert!(
        ["started", "an account was made", "opened", "link_redeem"]
            .iter()
            .all(|it| server.contains(it)),
        "{server}"
    );
    assert!(client.contains("connected") && client.contains("link_redeem"), "{client}");
    for secret in secrets {
        assert!(
            !server.contains(secret) && !client.contains(secret),
            "{secret} in {server}{client}"
        );
    }
}
