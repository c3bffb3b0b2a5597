//! The save in IndexedDB, and the sign-ins in `localStorage`, which stores without a wait.

use std::path::PathBuf;

use set3d_storage::save::{Database, Revision, SaveError, SecretStore, Transaction};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::spawn_local;

use crate::page::{page, reason};

fn failure(thrown: JsValue) -> SaveError {
    SaveError::Database(reason(thrown))
}

#[derive(Debug)]
pub struct IndexedDb;

impl Database for IndexedDb {
    fn transact(&self, Transaction { wanted, work, done }: Transaction) {
        // An error here is thrown to the page, which gives the transaction up.
        let work = Closure::once(move |contents: String| -> Result<String, JsError> {
            Ok(serde_json::to_string(&work(serde_json::from_str(&contents)?))?)
        });
        spawn_local(async move {
            let wanted = wanted.iter().map(JsValue::from).collect();
            done(page().transact(wanted, work.as_ref().clone()).await.map_err(failure))
        });
    }
}

#[derive(Debug)]
pub struct LocalSecrets;

impl SecretStore for LocalSecrets {
    fn location(&self) -> PathBuf {
        "this site's localStorage".into()
    }

    fn revise(&self, revision: Revision) -> Result<(), SaveError> {
        match revision(page().read_secrets().map_err(failure)?.map(String::into_bytes)) {
            Some(new) => page().write_secrets(&String::from_utf8_lossy(&new)).map_err(failure),
            None => Ok(()),
        }
    }
}
