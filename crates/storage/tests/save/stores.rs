//! The save on a store that is not a folder, and without a thread.

use std::sync::Arc;

use crate::*;

#[test]
fn a_save_in_memory_is_written_found_and_repaired_as_one_on_a_disk_is() {
    let dir = folder();
    let stores: [Arc<dyn Store>; 2] =
        [Arc::new(MemoryStore::default()), Arc::new(Folder(dir.path().into()))];
    let outcomes = stores.map(|store| {
        let mut worker = SaveWorker::without_thread(SaveManager::new(store.clone()), || {});
        (1..=3).for_each(|number| worker.apply(finished(summary(number))));
        worker.apply(Change::Unfinished(stored("open")));
        assert_eq!(worker.find_match(summary(1).id).get(), Some(&Some(stored(&summary(1).id))));
        assert_eq!((worker.poll(), worker.written().stats.games_played), (vec![], 3));
        assert_eq!(worker.written().stats.installations.len(), 1);

        for _ in 0..2 {
            store.write(SAVE, Readers::Usual, &|_| b"{ \"vers".into()).unwrap();
            let mut manager = SaveManager::new(store.clone());
            assert!(matches!(
                manager.take_notices()[..],
                [SaveNotice::Damaged { .. }, SaveNotice::Restored(_)]
            ));
            assert_eq!(
                (manager.save().stats.games_played, manager.unfinished_matches()),
                (2, vec![stored("open")])
            );
        }
        let mut names = store.names();
        names.retain(|name| name != "set3d.lock");
        names.sort();
        names
    });
    assert_eq!(outcomes[0], outcomes[1]);
}
