//! Device ids.

use std::fs;

use set3d_storage::save::Credentials;

#[test]
fn each_server_gets_an_id_of_its_own_that_lasts_and_only_the_owner_can_read() {
    let dir = tempfile::tempdir().unwrap();
    let id = |server| Credentials::in_folder(dir.path().into()).device_id(server);
    let (home, other) = (id("https://home:443").unwrap(), id("http://home:443").unwrap());
    assert!(home != other && id("https://home:443") == Ok(home.clone()));

    let file = dir.path().join("set3d_credentials.json");
    #[cfg(unix)]
    assert_eq!(
        std::os::unix::fs::PermissionsExt::mode(&fs::metadata(&file).unwrap().permissions())
            & 0o077,
        0
    );

    // Starting afresh would lose the accounts for good.
    let damaged = fs::read_to_string(&file).unwrap().replace(&other, "?");
    fs::write(&file, &damaged).unwrap();
    let complaint = id("http://new:7350").unwrap_err().to_string();
    assert!(complaint.contains("damaged") && !complaint.contains(&home));
    assert_eq!(fs::read_to_string(&file).unwrap(), damaged);
}
