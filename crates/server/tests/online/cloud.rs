//! Cloud saves, accounts and purchases.

use http::Method;
use serde_json::{Value, json};
use set3d_client::{Api, Error, home::Home};
use set3d_protocol::{
    LinkCode, RoomTerms,
    nakama::http::Code,
    rpc::{AppStore, DailyStart, Hello, ListGrants, Receipt},
};
use set3d_rules::{GameRules, PlayerId, SetValidator};
use set3d_session::{
    GameCommand, GameSession, GameStateProvider, MatchOrchestrator, MatchSetup, Mode, Seat,
    online::{MultiplayerService, Problem, Request},
};
use set3d_storage::{
    data::GameData,
    save::{
        Change, CloudSave, Credentials, MatchSummary, Save, SaveManager, Settings, StoredMatch,
        new_id, now_ms,
    },
};
use tempfile::TempDir;

use crate::{device::Device, host::Host, network, player::Player, proxy::Proxy};

/// A save folder whose home is the server under test.
struct Installation {
    saves: SaveManager,
    home: Home,
    dir: TempDir,
}

impl Installation {
    fn new(host: &Host) -> Self {
        let dir = tempfile::tempdir().expect("a folder");
        let home = Home::new(
            network(),
            host.address.clone(),
            Credentials::in_folder(dir.path().into()),
            true,
        )
        .expect("credentials");
        Self { saves: SaveManager::open(dir.path()), home, dir }
    }

    fn api(&self, host: &Host) -> Api {
        Api::of(network(), host.address.clone(), &Credentials::in_folder(self.dir.path().into()))
            .expect("credentials")
    }

    /// Wins a Campaign level without a server.
    fn win(&mut self, level: u32) {
        let seats = vec![Seat::human("Me"), Seat::human("Rival")];
        let setup = MatchSetup {
            mode: Mode::Campaign { level },
            ..MatchSetup::new(level.into(), "classic", GameRules::default(), seats)
        };
        let mut session = GameSession::start_match(setup).expect("two players");
        while let Some(set) =
            SetValidator::find_all_sets(session.snapshot().board.into_iter().flatten()).pop()
        {
            set.into_iter().for_each(|card| {
                session.handle_command(PlayerId(0), GameCommand::SelectCard(card))
            });
        }
        let stored = StoredMatch { id: new_id(), stored_at: now_ms(), record: session.record() };
        let summary = MatchSummary::new(
            stored.id.clone(),
            stored.stored_at,
            session.setup(),
            &session.snapshot(),
            &GameData::load(None).0,
        );
        self.saves.apply(Change::Finished(summary.expect("a result"), stored));
    }

    async fn sync(&mut self) -> Result<(), Problem> {
        self.saves.flush().expect("a writable folder");
        let merged = self.home.sync(&CloudSave::of(self.saves.save())).await?;
        self.saves.apply(Change::Merged(merged.into()));
        self.saves.flush().expect("a writable folder");
        Ok(())
    }

    async fn join(&mut self, code: LinkCode) -> Result<(), Problem> {
        let merged = self.home.join(code, &CloudSave::of(self.saves.save())).await?;
        self.saves.apply(Change::Merged(merged.into()));
        Ok(())
    }

    fn save(&self) -> &Save {
        self.saves.save()
    }
}

async fn read(api: &Api, collection: &str, key: &str, owner: &str) -> Option<Value> {
    let ids = json!({ "object_ids": [{ "collection": collection, "key": key, "user_id": owner }] });
    let reply: Value = api.call(Method::POST, "/v2/storage", Some(&ids)).await.expect("a reply");
    reply["objects"][0]["value"].as_str().map(|json| serde_json::from_str(json).expect("JSON"))
}

async fn own_save(api: &Api) -> Option<Value> {
    read(api, "player_save", "profile", &api.user_id().await.expect("an account")).await
}

/// It asks for the object to be public.
async fn write(
    api: &Api,
    collection: &str,
    key: &str,
    value: &Value,
    version: &str,
) -> Result<Value, Error> {
    let object = json!({ "collection": collection, "key": key, "value": value.to_string(), "version": version, "permission_read": 2 });
    api.call(Method::PUT, "/v2/storage", Some(&json!({ "objects": [object] }))).await
}

#[tokio::test]
async fn two_devices_that_played_offline_converge_with_nothing_lost_or_counted_twice() {
    let host = Host::shared().await;
    let (mut desk, mut phone) = (Installation::new(&host), Installation::new(&host));
    let quiet = Settings { music_volume: 0.125, ..Settings::default() };
    desk.saves.apply(Change::Settings([Settings::default(), quiet].into()));
    desk.saves.apply(Change::Name("Żółć \"A\"".into(), 1));
    [1, 2].into_iter().for_each(|level| desk.win(level));
    phone.win(1);
    desk.sync().await.unwrap();
    phone.sync().await.unwrap();
    let (left_behind, old_id) = (phone.api(&host), phone.api(&host).user_id().await.unwrap());
    let mut sets = desk.save().stats.sets_found + phone.save().stats.sets_found;
    let mut coins = desk.save().coins() + phone.save().stats.lifetime().coins;

    let code = desk.home.create_link().await.unwrap().code;
    phone.join(code.clone()).await.unwrap();
    assert_eq!(Installation::new(&host).join(code).await, Err(Problem::NoSuchLink));
    assert!(
        left_behind.user_id().await.unwrap() != old_id,
        "an account that nobody can reach is deleted"
    );

    // Each plays on, and then both write at the same moment, again and again.
    for level in [3, 5, 7] {
        for (device, level) in [(&mut desk, level), (&mut phone, level + 1)] {
            let before = (device.save().stats.sets_found, device.save().coins());
            device.win(level);
            sets += device.save().stats.sets_found - before.0;
            coins += device.save().coins() - before.1;
        }
        assert_eq!(tokio::join!(desk.sync(), phone.sync()), (Ok(()), Ok(())));
    }
    assert_eq!(tokio::join!(desk.sync(), phone.sync()), (Ok(()), Ok(())));

    assert_eq!(CloudSave::of(desk.save()), CloudSave::of(phone.save()));
    let Save { stats, campaign_progress, profile, settings, .. } = phone.save();
    assert_eq!(
        (stats.games_played, stats.matches().count(), stats.sets_found, phone.save().coins()),
        (9, 9, sets, coins)
    );
    assert!(campaign_progress.completed_levels.iter().copied().eq(1..=8));
    assert_eq!((&*profile.display_name, settings.music_volume), ("Żółć \"A\"", 0.8));

    let stored = own_save(&desk.api(&host)).await.unwrap();
    let mut sections: Vec<_> = stored.as_object().unwrap().keys().collect();
    sections.sort();
    assert_eq!(
        sections,
        [
            "campaignProgress",
            "coinsPaid",
            "equippedCosmetics",
            "profile",
            "stats",
            "unlockedCosmetics",
            "version"
        ]
    );
}

#[tokio::test]
async fn a_save_is_its_owners_alone_and_nothing_else_can_be_written_or_read() {
    let host = Host::shared().await;
    let (owner, other) = (host.newcomer(), host.newcomer());
    let (id, save) = (owner.user_id().await.unwrap(), json!({ "version": 4 }));
    write(&owner, "player_save", "profile", &save, "*").await.unwrap();
    assert_eq!(
        (own_save(&owner).await, read(&other, "player_save", "profile", &id).await),
        (Some(save.clone()), None)
    );

    let forged = json!({ "ratingMillionths": 9_000_000_000_u64, "purchases": [{ "item": "table_wood", "transaction": "x" }] });
    let attempts = [
        ("player_save", "profile", "*"),
        ("player_save", "profile", "stale"),
        ("player_save", "other", ""),
        ("ratings", "ranked", ""),
        ("grants", "items", ""),
        ("daily", "run", ""),
        ("limits", "links", ""),
    ];
    for (collection, key, version) in attempts {
        let refusal = write(&owner, collection, key, &forged, version).await.unwrap_err();
        assert_eq!(refusal.code(), Some(Code::INVALID_ARGUMENT), "{collection}/{key}");
    }
    assert_eq!(owner.rpc(&Hello {}).await.unwrap().rating, 1500);
    assert!(owner.rpc(&ListGrants {}).await.unwrap().items.is_empty());

    // Joining a run has the day's seed drawn and stored.
    let run = owner.rpc(&DailyStart { day: None }).await.unwrap();
    Player::join(owner.clone(), &run.match_id).await.expect("match_state").await;
    for (key, whose) in [("calendar", ""), ("run", &id)] {
        assert_eq!(read(&owner, "daily", key, whose).await, None);
    }
}

#[tokio::test]
async fn a_cloud_copy_that_is_newer_or_unreadable_is_left_untouched() {
    let host = Host::shared().await;
    let mut device = Installation::new(&host);
    device.win(1);
    let api = device.api(&host);
    for (copy, problem) in [
        (json!({ "version": 99, "future": [1] }), Problem::NewerCloudSave),
        (json!({ "stats": 7 }), Problem::UnreadableCloudSave),
    ] {
        write(&api, "player_save", "profile", &copy, "").await.unwrap();
        assert_eq!((device.sync().await, own_save(&api).await), (Err(problem), Some(copy)));
    }
}

#[tokio::test]
async fn a_save_that_is_too_large_to_send_is_refused_for_what_it_is() {
    let host = Host::shared().await;
    let device = Installation::new(&host);
    let huge =
        CloudSave::of(device.save()).with_unlocked((0..30_000).map(|it| format!("item_{it}")));
    assert_eq!(device.home.sync(&huge).await, Err(Problem::OversizedCloudSave));
    assert_eq!(own_save(&device.api(&host)).await, None);
}

#[tokio::test]
async fn deleting_the_account_removes_its_data_and_no_other_device_brings_it_back() {
    let host = Host::shared().await;
    let (mut desk, mut phone) = (Installation::new(&host), Installation::new(&host));
    desk.win(1);
    desk.sync().await.unwrap();
    phone.join(desk.home.create_link().await.unwrap().code).await.unwrap();
    phone.sync().await.unwrap();
    let (playing, old_id) = (phone.api(&host), desk.api(&host).user_id().await.unwrap());

    desk.home.delete().await.unwrap();
    assert_eq!(
        (phone.sync().await, phone.save().stats.games_played),
        (Err(Problem::AccountGone), 1)
    );

    // Playing online gives the phone a new account, and the save does not follow it there.
    assert!(playing.user_id().await.unwrap() != old_id);
    phone.home = Home::new(
        network(),
        host.address.clone(),
        Credentials::in_folder(phone.dir.path().into()),
        false,
    )
    .unwrap();
    assert_eq!((phone.sync().await, own_save(&playing).await), (Err(Problem::AccountGone), None));
    for file in
        host.embedded.iter().flat_map(|server| std::fs::read_dir(server.dir.path()).unwrap())
    {
        let bytes = std::fs::read(file.unwrap().path()).unwrap();
        assert!(!String::from_utf8_lossy(&bytes).contains("campaignProgress"));
    }
}

#[tokio::test]
async fn the_embedded_server_refuses_receipts_and_says_why() {
    let host = Host::embedded(&[]);
    let refusal = host
        .newcomer()
        .rpc(&Receipt { store: AppStore::Apple, receipt: "MIIT".into() })
        .await
        .unwrap_err();
    assert!(
        refusal.code() == Some(Code::FAILED_PRECONDITION)
            && refusal.to_string().contains("that takes Nakama")
    );
}

/// Every byte that a device sends while it plays on a server that is not its home.
#[tokio::test]
async fn joining_a_lan_host_sends_it_no_save_and_no_way_into_the_home_account() {
    let (home, lan) = (Host::embedded(&[]), Host::shared().await);
    let mut device = Installation::new(&home);
    device.win(1);
    device.sync().await.unwrap();

    let (proxy, credentials) = (
        Proxy::start(&lan, Default::default(), None).await,
        Credentials::in_folder(device.dir.path().into()),
    );
    let api = Api::of(network(), proxy.address.clone(), &credentials).unwrap();
    let mut guest = Device::signed_in(api.clone(), "Ana");
    let terms = RoomTerms { preset: "quick".into(), overrides: None };
    guest.service.request(Request::CreateRoom(terms));
    guest.until("the lobby", |it| it.room.lobby().is_some()).await;

    let sent = String::from_utf8_lossy(&proxy.sent.lock().unwrap()).into_owned();
    let [own_id, home_id] =
        [&proxy.address, &home.address].map(|it| credentials.device_id(&it.origin()).unwrap());
    assert!(sent.contains(&own_id) && !sent.contains(&home_id) && !sent.contains("/v2/storage"));
    assert_eq!(own_save(&api).await, None);
}

#[tokio::test]
async fn joining_carries_what_only_the_old_accounts_copy_had_and_spares_its_other_devices() {
    let host = Host::shared().await;
    let [mut desk, mut phone, mut tablet] = [(); 3].map(|()| Installation::new(&host));
    tablet.join(phone.home.create_link().await.unwrap().code).await.unwrap();
    tablet.win(1);
    tablet.sync().await.unwrap();

    phone.join(desk.home.create_link().await.unwrap().code).await.unwrap();
    assert_eq!((desk.sync().await, tablet.sync().await), (Ok(()), Ok(())));
    assert_eq!([desk, phone, tablet].map(|it| it.save().stats.games_played), [1; 3]);
}
