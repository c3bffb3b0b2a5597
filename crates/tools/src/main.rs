//! `set3d-tools`: checks, simulation and asset generation, with no window.

mod bots;
mod campaign;
mod simulate;
mod sound;

use std::{
    io::{self, Write},
    path::{Path, PathBuf},
    process::ExitCode,
};

use anyhow::{Context, Result, bail, ensure};
use clap::Parser;
use set3d_rules::Variant;
use set3d_storage::{data::GameData, save::SaveManager};

/// Checks, simulation and asset generation for SET: 3D Edition.
#[derive(Parser)]
#[command(name = "set3d-tools", version)]
enum Command {
    /// Check a data folder, and print the data as the game would load it, as JSON
    CheckData {
        /// The folder; files that it lacks are taken from the built-in data
        dir: PathBuf,
    },
    /// Open a save as the game does, recovering and migrating it, and print it as JSON
    ShowSave {
        /// The folder that holds set3d_save.json
        dir: PathBuf,
    },
    /// Play whole games on one thread, taking a random Set each turn, and print a summary as JSON
    Simulate {
        /// How many games to play
        #[arg(long, value_name = "N", default_value_t = 100_000, value_parser = clap::value_parser!(u64).range(1..))]
        games: u64,
        /// The rules to play by
        #[arg(long, value_name = "NAME", default_value = "classic")]
        preset: String,
        /// What to play: standard, junior, puzzle, chain or ultra
        #[arg(long, value_name = "NAME", default_value_t)]
        variant: Variant,
        /// The same seed plays the same games
        #[arg(long, value_name = "N", default_value_t = 0)]
        seed: u64,
        /// A folder whose files replace the built-in data
        #[arg(long, value_name = "DIR", env = "SET3D_DATA_DIR")]
        data_dir: Option<PathBuf>,
    },
    /// Play every Campaign level as players of four speeds, and print how often each wins
    Campaign {
        /// How many times each player tries each level
        #[arg(long, value_name = "N", default_value_t = 200, value_parser = clap::value_parser!(u32).range(1..))]
        attempts: u32,
        /// A folder whose files replace the built-in data
        #[arg(long, value_name = "DIR", env = "SET3D_DATA_DIR")]
        data_dir: Option<PathBuf>,
    },
    /// Play whole online matches at once with real clients, and print Claim latencies as JSON
    Bots(bots::BotOptions),
    /// Send bots to play in a room or a tournament, to try an evening out
    Guests(bots::GuestOptions),
    /// Synthesize the game's effects and music as Ogg files
    MakeSounds {
        /// Where to write them
        #[arg(default_value = "assets/audio")]
        dir: PathBuf,
    },
}

fn main() -> ExitCode {
    match run(Command::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("{error:#}");
            ExitCode::FAILURE
        }
    }
}

fn run(command: Command) -> Result<()> {
    match command {
        Command::CheckData { dir } => print(format!("{:#}", load_data(Some(&dir))?.to_json())),
        Command::Simulate { games, preset, variant, seed, data_dir } => {
            let presets = load_data(data_dir.as_deref())?.presets;
            let found = presets.get(&preset).with_context(|| {
                let names: Vec<_> = presets.all().iter().map(|it| it.name.as_str()).collect();
                format!("there is no preset {preset:?}; choose from {}", names.join(", "))
            })?;
            print(simulate::simulate(found.rules.for_variant(variant), games, seed)?.to_string())
        }
        Command::ShowSave { dir } => {
            ensure!(
                dir.is_dir(),
                "{} is not a folder; name the folder that holds the save",
                dir.display()
            );
            let mut manager = SaveManager::open(dir);
            manager.take_notices().iter().for_each(|notice| eprintln!("{notice}"));
            print(format!("{:#}", manager.save().to_json()))
        }
        Command::Campaign { attempts, data_dir } => {
            print(campaign::win_rates(&load_data(data_dir.as_deref())?, attempts)?)
        }
        Command::Guests(options) => bots::visit(options),
        Command::Bots(options) => {
            let (report, failures) = bots::run(options)?;
            print(report.to_string())?;
            failures.first().map_or(Ok(()), |first| {
                bail!("{} matches failed; the first: {first}", failures.len())
            })
        }
        Command::MakeSounds { dir } => sound::write_all(&dir),
    }
}

fn load_data(dir: Option<&Path>) -> Result<GameData> {
    let (data, faults) = GameData::load(dir);
    if !faults.is_empty() {
        bail!(faults.iter().map(ToString::to_string).collect::<Vec<_>>().join("\n"));
    }
    Ok(data)
}

/// Prints a line. A reader such as `head` that has seen enough is not an error.
fn print(line: String) -> Result<()> {
    match writeln!(io::stdout(), "{line}") {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(()),
    }
}
