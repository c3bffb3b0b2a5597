//! Saves that have been copied or restored from a backup, and played on in two places.

use std::ops::Range;

use crate::{damage::quick_folder, released::copy_files, *};

/// Launches the game on a folder, and plays these matches.
fn launch(dir: &Path, matches: Range<u64>) -> Save {
    let mut manager = SaveManager::open(dir);
    matches.for_each(|number| manager.apply(finished(summary(number))));
    manager.flush().expect("a writable folder");
    manager.save().clone()
}

/// The matches, Sets and coins of two saves together, which have to be the same either way round.
fn together(one: &Save, other: &Save) -> (u64, u64, u64) {
    let [mut forth, mut back] = [one, other].map(Save::clone);
    forth.merge(other);
    back.merge(one);
    back.merge(&forth);
    assert_eq!(CloudSave::of(&forth), CloudSave::of(&back));
    (forth.stats.games_played, forth.stats.sets_found, forth.coins())
}

#[test]
fn a_copied_folder_and_its_original_add_up_however_long_they_were_apart() {
    for (here, there) in [(3, 2), (300, 250)] {
        let (original, copy) = (quick_folder(), quick_folder());
        launch(original.path(), 0..1);
        copy_files(original.path(), copy.path());
        let saves =
            [launch(original.path(), 1000..1000 + here), launch(copy.path(), 2000..2000 + there)];
        let all = 1 + here + there;
        assert_eq!(together(&saves[0], &saves[1]), (all, all * 10, all * 30));
    }
}

#[test]
fn a_backup_that_is_restored_in_place_adds_up_with_what_it_had_lost() {
    let (dir, backup) = (quick_folder(), quick_folder());
    launch(dir.path(), 0..1);
    copy_files(dir.path(), backup.path());
    let in_the_cloud = launch(dir.path(), 1..301);
    copy_files(backup.path(), dir.path());
    assert_eq!(together(&launch(dir.path(), 1000..1250), &in_the_cloud).0, 551);
}

/// No file can tell that its whole disk has been cloned. Here the clone is a manager that never writes.
#[test]
fn clones_of_a_whole_disk_add_up_too_and_then_part_ways() {
    let dir = quick_folder();
    launch(dir.path(), 0..300);
    let mut clone = SaveManager::open(dir.path());
    (400..402).for_each(|number| clone.apply(finished(summary(number))));
    let mut original = launch(dir.path(), 300..303);
    assert_eq!(original.installation_id, clone.save().installation_id);
    assert_eq!(together(&original, clone.save()), (305, 3050, 9150));
    original.merge(clone.save());
    assert_ne!(original.installation_id, clone.save().installation_id);
}

#[test]
fn launches_do_not_grow_the_save_and_copies_grow_it_only_so_far() {
    let mut dir = quick_folder();
    (0..300).for_each(|number| _ = launch(dir.path(), number..number + 1));
    assert_eq!(reopen(dir.path()).stats.installations.len(), 1);
    for number in 300..400 {
        let copy = quick_folder();
        copy_files(dir.path(), copy.path());
        launch(copy.path(), number..number + 1);
        dir = copy;
    }
    let stats = reopen(dir.path()).stats;
    assert_eq!((stats.games_played, stats.installations.len()), (400, 64));
}
