//! Brings a save of an older version up to date.

use serde::Deserialize;
use serde_json::{Map, Value, json};
use set3d_rules::Variant;

use super::{Calendar, MatchSummary, RunCategory, Save, TopRuns, Totals};

type Object = Map<String, Value>;

/// The steps from version 1 to the current one.
#[derive(Clone, Debug)]
pub struct MigrationRunner {
    steps: Vec<fn(&mut Object)>,
}

impl Default for MigrationRunner {
    /// This release's migrations. Each change to a released schema adds a step, which raises the version.
    fn default() -> Self {
        Self {
            steps: vec![
                add_shape_assist,
                rename_avg_find_time,
                count_by_installation,
                rank_runs_and_days,
            ],
        }
    }
}

impl MigrationRunner {
    /// The version that saves are written in.
    pub fn current_version(&self) -> u32 {
        self.steps.len() as u32 + 1
    }

    /// Adds a step, as a later release would.
    pub fn then(mut self, step: fn(&mut Object)) -> Self {
        self.steps.push(step);
        self
    }

    /// Reads a save of any version up to the current one. It also returns a sentence on each value
    /// that could not be read.
    pub(super) fn read(&self, mut json: Object) -> Result<(Save, Vec<String>), Unusable> {
        let version = json.get("version").and_then(Value::as_u64).filter(|&it| it > 0);
        let version = version.ok_or(Unusable::Damaged("it has no version".into()))?;
        if version > self.current_version().into() {
            return Err(Unusable::Newer(version));
        }
        if let Some(missing) = Save::SECTIONS.iter().find(|&&name| !json.contains_key(name)) {
            return Err(Unusable::Damaged(format!("it has no {missing}")));
        }
        self.steps.iter().skip(version as usize - 1).for_each(|step| step(&mut json));
        json.insert("version".into(), self.current_version().into());
        Save::from_json(&json.into()).map_err(|error| Unusable::Damaged(error.to_string()))
    }
}

/// Why a save cannot be read.
pub(super) enum Unusable {
    Newer(u64),
    Damaged(String),
}

fn section<'a>(save: &'a mut Object, name: &str) -> Option<&'a mut Object> {
    save.get_mut(name)?.as_object_mut()
}

/// Version 1 to 2: adds the `shapeAssist` setting.
fn add_shape_assist(save: &mut Object) {
    if let Some(settings) = section(save, "settings") {
        settings.entry("shapeAssist").or_insert(false.into());
    }
}

/// Version 2 to 3: renames `avgFindTime` to `avgFindTimeMs`.
fn rename_avg_find_time(save: &mut Object) {
    if let Some(stats) = section(save, "stats")
        && let Some(time) = stats.remove("avgFindTime")
    {
        stats.entry("avgFindTimeMs").or_insert(time);
    }
}

/// Version 3 to 4: the headline figures become the totals of one installation. Its id is derived
/// from the figures, so that one old save migrated on two devices still counts once.
fn count_by_installation(save: &mut Object) {
    let Some(stats) = section(save, "stats") else { return };
    let [games, sets, win_rate, find_time] =
        ["gamesPlayed", "setsFound", "winRate", "avgFindTimeMs"]
            .map(|name| stats.get(name).and_then(Value::as_f64).unwrap_or(0.0));
    let totals = Totals {
        games: games as u64,
        contested: games as u64,
        wins: (games * win_rate.min(1.0)).round() as u64,
        sets: sets as u64,
        find_time_ms: (sets * find_time).round() as u64,
        ..Totals::default()
    };
    if totals != Totals::default() {
        let id =
            format!("v3-{}-{}-{}-{}", totals.games, totals.wins, totals.sets, totals.find_time_ms);
        stats.entry("installations").or_insert(json!({ id: totals }));
    }
}

/// Version 4 to 5: the top tens and the calendar start with what the history and the best times have.
fn rank_runs_and_days(save: &mut Object) {
    let Some(stats) = section(save, "stats") else { return };
    let (mut runs, mut calendar) = (TopRuns::default(), Calendar::default());
    let history = stats.get("matchHistory").and_then(Value::as_array).into_iter().flatten();
    for summary in history.filter_map(|entry| MatchSummary::deserialize(entry).ok()) {
        runs.note(&summary, &[]);
        calendar.note(&summary, None, &[]);
    }
    for variant in Variant::ALL {
        let times = match variant {
            Variant::Standard => stats.get("bestClearMs"),
            other => stats.get("variantClearMs").and_then(|it| it.get(other.name())),
        };
        for (preset, ms) in times.and_then(Value::as_object).into_iter().flatten() {
            ms.as_u64()
                .into_iter()
                .for_each(|ms| runs.note_time(&RunCategory::Clear(variant, preset.clone()), ms));
        }
    }
    if !runs.is_empty() {
        stats.entry("topRuns").or_insert(json!(runs));
    }
    if !calendar.is_empty() {
        stats.entry("calendar").or_insert(json!(calendar));
    }
}
