//! Saves that have been cut short, corrupted or edited.

use serde_json::Value;

use crate::*;

/// A save of two matches, the one before it, and the files of both.
struct Played {
    latest: Save,
    previous: Save,
    files: [Vec<u8>; 2],
}

impl Played {
    fn new() -> Self {
        let dir = folder();
        let mut manager = SaveManager::open(dir.path());
        let previous = Save { installation_id: String::new(), ..play(&mut manager, 1) };
        // A file that is put in the save's place is a copy, and counts under an installation of its own.
        let latest = Save { installation_id: String::new(), ..play(&mut manager, 2) };
        Self {
            latest,
            previous,
            files: [SAVE, "set3d_save.json.prev"].map(|name| read(dir.path(), name)),
        }
    }

    /// Opens `content` as the save. It must give the right data, or the previous save with the
    /// damaged file kept. Returns whether it was taken for damage.
    fn survives(&self, dir: &Path, content: &[u8]) -> bool {
        fs::write(dir.join(SAVE), content).expect("a scratch file");
        fs::write(dir.join("set3d_save.json.prev"), &self.files[1]).expect("a scratch file");
        let mut manager = SaveManager::open(dir);
        let notices = manager.take_notices();
        if notices.is_empty() {
            // With its name changed, the checksum is an unknown member.
            let read = Save { unread: Unread::default(), ..manager.save().clone() };
            assert_eq!(read, self.latest, "{}", String::from_utf8_lossy(content));
            return false;
        }
        assert!(
            matches!(notices[..], [SaveNotice::Damaged { .. }, SaveNotice::Restored(_)]),
            "{notices:?}"
        );
        assert_eq!(manager.save(), &self.previous);
        assert_eq!(read(dir, "set3d_save.json.bak"), content);
        fs::remove_file(dir.join("set3d_save.json.bak")).expect("the kept file");
        true
    }
}

/// In memory where there is such a folder, since thousands of repairs each wait for the disk.
pub fn quick_folder() -> TempDir {
    tempfile::tempdir_in("/dev/shm").unwrap_or_else(|_| folder())
}

#[test]
fn every_truncation_gives_the_right_data_or_the_previous_save() {
    let (played, dir) = (Played::new(), quick_folder());
    let whole = &played.files[0];
    let damaged = (0..whole.len()).filter(|&length| played.survives(dir.path(), &whole[..length]));
    assert_eq!(damaged.count(), whole.len() - 1, "only the last line break can go unmissed");
}

#[test]
fn every_changed_byte_gives_the_right_data_or_the_previous_save() {
    let (played, dir) = (Played::new(), quick_folder());
    for (place, &byte) in played.files[0].iter().enumerate() {
        // Each flipped bit, and each kind of byte that means something to a parser.
        let flips = (0..8).map(|bit| byte ^ (1 << bit));
        for changed in flips.chain(*b"\0 \"\\,-.09e}").filter(|&it| it != byte) {
            let mut content = played.files[0].clone();
            content[place] = changed;
            played.survives(dir.path(), &content);
        }
    }
}

#[test]
fn reformatting_is_not_damage() {
    let (played, dir) = (Played::new(), folder());
    let text = String::from_utf8(played.files[0].clone()).unwrap();
    assert!(text.trim_end().lines().nth_back(1).unwrap().contains("\"checksum\""));
    let mut sorted: Value = serde_json::from_str(&text).unwrap();
    sorted.sort_all_objects();
    let unsealed = text.replace("\"checksum\"", "\"note\"");
    for variant in [
        text.replace('\n', "\r\n"),
        format!("\u{feff}{text}"),
        text.replace(": 1.0", ": 1"),
        sorted.to_string(),
        unsealed,
    ] {
        assert!(!played.survives(dir.path(), variant.as_bytes()), "{variant}");
    }
}

#[test]
fn a_file_without_a_checksum_has_to_be_complete() {
    let (played, dir) = (Played::new(), folder());
    for content in ["{}", r#"{ "version": 3 }"#, r#"{ "version": 0 }"#, "null", "[]"] {
        assert!(played.survives(dir.path(), content.as_bytes()), "{content}");
    }
}

#[test]
fn a_wrong_value_is_named() {
    let dir = folder_with(include_str!("fixtures/v3.json").replace("Large", "Huge"));
    let notice = SaveManager::open(dir.path()).take_notices()[0].to_string();
    assert!(notice.contains("settings.cardSize: unknown variant `Huge`"), "{notice}");
}

#[test]
fn with_no_previous_save_it_starts_afresh_and_keeps_every_damaged_file() {
    let dir = folder();
    for content in ["first", "second", "third"] {
        fs::write(dir.path().join(SAVE), content).unwrap();
        let mut manager = SaveManager::open(dir.path());
        assert!(matches!(manager.take_notices()[..], [SaveNotice::Damaged { .. }]));
        assert_eq!(manager.save(), &Save::default());
    }
    let kept =
        ["1.bak", "2.bak", "bak"].map(|ending| read(dir.path(), &format!("{SAVE}.{ending}")));
    assert_eq!(kept, ["first", "second", "third"].map(Vec::from));
}

#[test]
fn a_save_that_cannot_be_read_is_left_alone_until_it_can() {
    let dir = folder();
    let (save, elsewhere) = (dir.path().join(SAVE), dir.path().join("elsewhere"));
    play(&mut SaveManager::open(dir.path()), 1);
    fs::rename(&save, &elsewhere).unwrap();
    fs::create_dir(&save).unwrap();

    let mut manager = SaveManager::open(dir.path());
    manager.apply(finished(summary(2)));
    assert!(manager.flush().is_err());
    assert!(matches!(manager.take_notices()[..], [SaveNotice::NotSaving(_)]));

    fs::remove_dir(&save).unwrap();
    fs::rename(&elsewhere, &save).unwrap();
    assert_eq!(play(&mut manager, 3).stats.games_played, 3);
}

#[test]
fn a_damaged_unfinished_match_is_set_aside_and_reported() {
    let dir = folder();
    let mut manager = SaveManager::open(dir.path());
    manager.apply(Change::Unfinished(stored("a")));
    manager.flush().unwrap();
    fs::write(dir.path().join("set3d_unfinished_a.json"), "{ \"id\"").unwrap();
    assert_eq!(manager.unfinished_matches(), []);
    assert!(matches!(manager.take_notices()[..], [SaveNotice::UnplayableMatch { .. }]));
    assert_eq!(read(dir.path(), "set3d_unfinished_a.json.bak"), b"{ \"id\"");
}

#[test]
fn changes_made_while_the_save_could_not_be_read_leave_the_rest_of_it_alone() {
    let dir = folder();
    fs::create_dir(dir.path().join(SAVE)).unwrap();
    let mut manager = SaveManager::open(dir.path());
    manager.apply(settings_changed_to(Settings { key_labels: true, ..Settings::default() }));
    manager.apply(Change::Avatar("owl".into(), 1));

    fs::remove_dir(dir.path().join(SAVE)).unwrap();
    fs::write(dir.path().join(SAVE), include_str!("fixtures/v3.json")).unwrap();
    manager.flush().unwrap();
    let Save { settings, profile, .. } = reopen(dir.path());
    assert!(settings.key_labels && settings.colorblind_mode);
    assert_eq!((&*profile.avatar_id, &*profile.display_name), ("owl", "Ана"));
}
