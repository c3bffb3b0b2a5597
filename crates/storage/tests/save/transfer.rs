//! Exporting a save, and importing it elsewhere.

use crate::*;

fn played(dir: &Path, numbers: std::ops::RangeInclusive<u64>) -> SaveManager {
    let mut manager = SaveManager::open(dir);
    numbers.for_each(|number| manager.apply(finished(summary(number))));
    manager.flush().expect("a save");
    manager
}

#[test]
fn an_import_adds_the_other_saves_matches_once_from_an_export_or_the_save_file_itself() {
    let (here, there) = (folder(), folder());
    let (mut own, other) = (played(here.path(), 1..=2), played(there.path(), 3..=5));
    let exported = CloudSave::of(other.save()).export();
    let edited = format!("\u{feff}{}", str::from_utf8(&exported).unwrap().replace('\n', "\r\n"));
    for file in [exported, edited.into_bytes(), fs::read(there.path().join(SAVE)).unwrap()] {
        own.apply(Change::Merged(CloudSave::import(&file).unwrap().into()));
        own.flush().unwrap();
        assert_eq!(own.save().stats.games_played, 5);
    }
}

#[test]
fn a_file_that_is_not_a_whole_save_is_refused_with_the_cause() {
    let exported = String::from_utf8(CloudSave::of(&Save::default()).export()).unwrap();
    for (file, cause) in [
        (b"\x89PNG".to_vec(), "not UTF-8"),
        (b"{}".into(), "no version"),
        (b"{\"version\": 1}".into(), "it has no"),
        (exported[..exported.len() / 2].into(), "not valid JSON"),
        (exported.replace("Player", "Prayer").into(), "checksum"),
        (b"{\"version\": 999}".into(), "newer release"),
        (vec![b' '; 17 << 20], "16 MiB"),
    ] {
        let error = CloudSave::import(&file).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}
