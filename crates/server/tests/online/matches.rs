//! Matches in Private Rooms, as the protocol's manual describes them.

use serde_json::{Value, json};
use set3d_protocol::{JoinMetadata, Overrides, RoomTerms, nakama::http::Code, rpc::FindRoom};

use crate::{host::Host, player::Player};

/// Both players claim every Set at once, the last one too, and then play again.
#[tokio::test]
async fn a_set_that_is_claimed_twice_scores_once_and_costs_the_loser_nothing() {
    let host = Host::shared().await;
    let [mut ana, mut ben] = Player::dealt(&host, "classic").await;
    assert_eq!((&ana.state, &*ana.id, &*ben.id), (&ben.state, "player_0", "player_1"));
    assert_eq!(ana.state["deckCount"], 81 - ana.cards().len());

    let (mut sets, mut in_one_tick, mut ends) = (0, 0, Vec::new());
    while let Some(set) = ana.a_set() {
        ana.claim(set).await;
        ben.claim(set).await;
        // A Tick's results all come before its one state.
        let (mut results, mut before_state) = (Vec::new(), None);
        while results.len() < 2 || before_state.is_none() {
            match ana.next().await.unwrap() {
                (kind, data) if kind == "match_claim_result" => results.push(data),
                (kind, _) if kind == "match_state" => before_state = Some(results.len()),
                (kind, data) if kind == "match_end" => ends.push(data),
                _ => {}
            }
        }
        assert_eq!([&results[0]["outcome"], &results[1]["outcome"]], ["Valid", "TooLate"]);
        assert!(
            results[0]["playerId"] != results[1]["playerId"] && results[1]["cardIds"] == json!(set)
        );
        in_one_tick += usize::from(before_state == Some(2));
        sets += 1;
    }
    assert!(in_one_tick > 0 && ana.state["penalties"].is_null());

    let end = ben.expect("match_end").await;
    assert_eq!((ana.score() + ben.score(), &end["scores"]), (sets, &ana.state["scores"]));
    let best = ana.score().max(ben.score());
    let leaders = [&ana, &ben].into_iter().filter(|it| it.score() == best).map(|it| &*it.id);
    assert_eq!(end["winners"], leaders.collect::<Value>());

    for player in [&mut ana, &mut ben] {
        player.say("match_ready", json!({})).await;
    }
    while let (kind, data) = ana.next().await.unwrap()
        && kind != "match_state"
    {
        ends.extend((kind == "match_end").then_some(data));
    }
    assert_eq!((ends, ana.score()), (vec![end], 0));
}

#[tokio::test]
async fn a_room_is_found_by_code_plays_by_its_hosts_rules_and_can_be_watched() {
    let host = Host::shared().await;
    let overrides = Overrides {
        initial_board_size: 18.try_into().ok(),
        time_limit_seconds: Some(4),
        ..Overrides::default()
    };
    let api = host.newcomer();
    let room =
        api.rpc(&RoomTerms { preset: "classic".into(), overrides: Some(overrides) }).await.unwrap();
    let found = host.newcomer().rpc(&FindRoom { code: room.code.clone() }).await.unwrap();
    let missing = api.rpc(&FindRoom { code: "AAAAA".parse().unwrap() }).await.unwrap_err();
    let unplayable =
        api.rpc(&RoomTerms { preset: "fast".into(), overrides: None }).await.unwrap_err();
    assert_eq!(
        [missing.code(), unplayable.code()],
        [Some(Code::NOT_FOUND), Some(Code::INVALID_ARGUMENT)]
    );

    let mut ana = Player::join(api, &room.match_id).await;
    let mut ben = Player::join(host.newcomer(), &found.match_id).await;
    let mut watcher = Player::join(host.newcomer(), &found.match_id).await;
    watcher.say("match_spectate", json!({})).await;
    assert!(watcher.expect("match_welcome").await["playerId"].is_null());
    for player in [&mut ana, &mut ben] {
        player.say("match_ready", json!({})).await;
    }
    ana.say("match_emote", json!({ "emote": "goodLuck" })).await;
    assert_eq!(
        watcher.expect("match_emote").await,
        json!({ "playerId": "player_0", "emote": "goodLuck" })
    );
    watcher.expect("match_state").await;
    assert!(watcher.cards().len() >= 18);
    watcher.claim(watcher.a_set().unwrap()).await;
    assert_eq!(watcher.expect("match_claim_result").await["outcome"], "Rejected");
    let end = watcher.expect("match_end").await;
    assert_eq!(
        (&end["reason"], &end["winners"]),
        (&json!("TimeUp"), &json!(["player_0", "player_1"]))
    );

    // With nobody in it the match ends, and its code with it.
    for player in [&mut ana, &mut ben, &mut watcher] {
        player.socket.leave(&room.match_id).await.unwrap();
    }
    while ana.api.rpc(&FindRoom { code: room.code.clone() }).await.is_ok() {
        tokio::time::sleep(std::time::Duration::from_millis(200)).await;
    }
    assert!(ana.socket.join(&room.match_id, JoinMetadata::default()).await.is_err());
}

#[tokio::test]
async fn a_wrong_claim_says_why_and_costs_a_point() {
    let host = Host::shared().await;
    let [mut ana, mut ben] = Player::dealt(&host, "classic").await;
    ana.take_a_set().await;
    ana.claim(ana.not_a_set()).await;
    ben.expect("match_state").await;
    let result = ben.expect("match_claim_result").await;
    assert!(
        result["outcome"] == "Invalid" && result["reason"].as_str().unwrap().ends_with(" is mixed")
    );
    assert_eq!(ben.expect("match_state").await["scores"], json!({ "player_0": 0, "player_1": 0 }));
}

#[tokio::test]
async fn a_seat_is_held_for_thirty_seconds_and_no_longer() {
    let host = Host::shared().await;
    let [mut ana, ben] = Player::dealt(&host, "classic").await;
    ana.take_a_set().await;
    let dropped_at = ana.state["clockMs"].as_i64().unwrap();
    drop(ben);
    let end = ana.expect("match_end").await;
    assert_eq!(end["winners"], json!([ana.id]));
    assert!(end["durationMs"].as_i64().unwrap() - dropped_at >= 30_000, "{end}");
}

#[tokio::test]
async fn a_room_plays_every_variant_to_a_result_that_both_devices_replay() {
    let host = Host::shared().await;
    let play = async |variant| {
        let mut both = crate::device::Device::dealt_in(variant, [&host.address; 2]).await;
        for taken in 1.. {
            if both[0].snapshot().sets().is_empty() {
                break;
            }
            both[taken % 2].pick_a_set();
            for device in &mut both {
                device.until_taken(taken).await;
            }
        }
        for device in &mut both {
            device.until("the end", |it| it.snapshot().result.is_some()).await;
            assert_eq!(device.snapshot().variant, variant);
        }
        assert!(both[0].scores().into_iter().eq(both[1].scores().into_iter().rev()));
    };
    futures_util::future::join_all(set3d_rules::Variant::ALL[1..].iter().copied().map(play)).await;
}
