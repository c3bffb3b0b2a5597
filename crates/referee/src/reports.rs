//! The names that players have reported, until the operator has dealt with them.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};
use set3d_protocol::social::Person;

use crate::{HostError, Key, ObjectStore, stored::Versioned};

/// Past this many, the oldest of the least reported makes way.
const MAX_OPEN: usize = 100;
/// How many reporters are counted for one name.
const MAX_REPORTERS: usize = 10;

#[derive(Debug, Default, Serialize, Deserialize)]
struct Reports {
    /// The oldest first.
    open: Vec<Report>,
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Report {
    /// The account, and its name as the reporters gave it.
    pub about: Person,
    pub reporters: Vec<String>,
}

fn key() -> Key {
    Key::of_server("reports", "names")
}

pub(crate) fn add(
    host: &mut impl ObjectStore,
    about: &Person,
    reporter: &str,
) -> Result<(), HostError> {
    Versioned::update(host, &key(), &|Reports { open }| {
        let Some(known) = open.iter_mut().find(|it| it.about == *about) else {
            let least = (0..open.len()).min_by_key(|&index| open[index].reporters.len());
            least.filter(|_| open.len() >= MAX_OPEN).map(|index| open.remove(index));
            return open.push(Report { about: about.clone(), reporters: vec![reporter.into()] });
        };
        if known.reporters.len() < MAX_REPORTERS && !known.reporters.iter().any(|it| it == reporter)
        {
            known.reporters.push(reporter.into());
        }
    })
}

/// The open reports, the most reported first.
pub(crate) fn list(host: &mut impl ObjectStore) -> Result<Vec<Report>, HostError> {
    let mut open = Versioned::<Reports>::read(host, key())?.value.unwrap_or_default().open;
    open.sort_by_key(|it| Reverse(it.reporters.len()));
    Ok(open)
}

pub(crate) fn dismiss(host: &mut impl ObjectStore, user_id: &str) -> Result<(), HostError> {
    Versioned::update(host, &key(), &|Reports { open }| {
        open.retain(|it| it.about.user_id != user_id)
    })
}
