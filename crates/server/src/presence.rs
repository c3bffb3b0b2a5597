//! The open sockets, by user.

use std::{
    collections::HashMap,
    sync::{Arc, Mutex},
};

use crate::{lock, socket::Client};

#[derive(Default)]
pub struct OpenSockets(Mutex<Open>);

#[derive(Default)]
struct Open {
    by_user: HashMap<String, Vec<Arc<Client>>>,
    count: u32,
}

impl OpenSockets {
    pub fn add(&self, client: &Arc<Client>) {
        let mut open = lock(&self.0);
        open.by_user.entry(client.presence.user_id.clone()).or_default().push(client.clone());
        open.count += 1;
    }

    pub fn remove(&self, client: &Arc<Client>) {
        let mut open = lock(&self.0);
        let Some((user_id, mut own)) = open.by_user.remove_entry(&client.presence.user_id) else {
            return;
        };
        own.retain(|it| !Arc::ptr_eq(it, client));
        open.by_user.extend((!own.is_empty()).then_some((user_id, own)));
        open.count -= 1;
    }

    pub fn count(&self) -> u32 {
        lock(&self.0).count
    }

    pub fn of_user(&self, user_id: &str) -> Vec<Arc<Client>> {
        lock(&self.0).by_user.get(user_id).cloned().unwrap_or_default()
    }
}
