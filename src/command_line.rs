//! The desktop's command line, and the platform and launch that it asks for.

use std::{ffi::OsString, net::SocketAddr, path::PathBuf};

use bevy::math::UVec2;
use clap::{CommandFactory, Parser, ValueEnum, error::ErrorKind};
use set3d_rules::Variant;
use set3d_session::online::ServerAddress;
use set3d_storage::{
    data::GameData,
    save::{MatchChoices, PassChoices, default_save_dir},
};

use crate::{
    launch::{ChoiceChanges, Intent, Launch, MIN_WINDOW_SIDE},
    platform::Platform,
    play::MAX_OPPONENTS,
};

/// Reads a command line, whose first word is the program's name. An error says what would do.
pub fn parse(
    words: impl IntoIterator<Item = impl Into<OsString> + Clone>,
) -> Result<(Platform, Launch), clap::Error> {
    let options = Options::try_parse_from(words)?;
    let launch = Launch::with_data_from(options.data_dir.as_deref());
    let save_dir =
        options.check(&launch.data).and_then(|()| options.save_dir()).map_err(|complaint| {
            // A mistake in a data file may be why a name is unknown.
            launch.data_faults.iter().for_each(|fault| eprintln!("{fault}"));
            Options::command().error(ErrorKind::InvalidValue, complaint)
        })?;
    let desktop = Platform::desktop(save_dir, options.listen);
    let platform = if options.phone { desktop.simulating_phone(options.notch) } else { desktop };
    let (intent, Options { seed, server, size: window_size, describe, .. }) =
        (options.intent(), options);
    Ok((platform, Launch { intent, seed, server, window_size, describe, ..launch }))
}

/// Plays SET: 3D Edition. With no options it opens the main menu.
#[derive(Parser)]
#[command(name = "set3d", version)]
struct Options {
    /// Skip the menu and start a match
    #[arg(long, ignore_case = true)]
    mode: Option<ModeName>,
    /// The rules: classic, quick, relaxed, hardcore, tournament, or a preset of your own
    #[arg(long, value_name = "NAME")]
    preset: Option<String>,
    #[arg(long, value_name = "NAME", help = format!("What to play: {}", Variant::ALL.map(Variant::name).join(", ")))]
    variant: Option<Variant>,
    /// The opponents' tier: Beginner, Casual, Easy, Medium, Hard, Expert, or a tier of your own
    #[arg(long, value_name = "TIER")]
    ai: Option<String>,
    /// How many play, you included: 1 to 4
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=1 + MAX_OPPONENTS as i64))]
    players: Option<u8>,
    /// Deal the first match from this seed; the same seed gives the same cards
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// The size of the window [default: 1280x720, or 390x844 as a phone]
    #[arg(long, value_name = "WxH", value_parser = window_size)]
    size: Option<UVec2>,
    /// Look and behave as on a phone, as a build with the `mobile` feature always does
    #[arg(long, default_value_t = cfg!(feature = "mobile"), default_value_if("notch", "true", "true"))]
    phone: bool,
    /// As --phone, with a notch and a home bar to keep clear of
    #[arg(long)]
    notch: bool,
    /// Where the save is kept [default: the platform's data folder]
    #[arg(long, value_name = "DIR")]
    save_dir: Option<PathBuf>,
    /// A folder whose files replace the built-in data files of the same name
    #[arg(long, value_name = "DIR", env = "SET3D_DATA_DIR")]
    data_dir: Option<PathBuf>,
    /// The server to play online on, such as 192.168.1.20 or https://play.example.com
    #[arg(long, value_name = "URL")]
    server: Option<ServerAddress>,
    /// Where "Host a game" listens, and the port on which hosts are looked for
    #[arg(long, value_name = "ADDR", default_value_t = Platform::LISTEN)]
    listen: SocketAddr,
    /// Print a line of JSON whenever what is on screen changes, for scripts and tests
    #[arg(long)]
    describe: bool,
}

/// A way to play.
#[derive(ValueEnum, Clone, Copy, Debug, PartialEq, Eq)]
enum ModeName {
    /// Alone
    Solo,
    /// Against the computer
    Ai,
    /// Pass & Play, with Tap-Zones
    Pass,
    /// The furthest open level of the Campaign
    Campaign,
    /// The Daily Challenge: ranked if there is a server, and otherwise unranked
    Daily,
    /// A Quick Match, on --server or the last server
    Online,
}

const MAX_WINDOW_SIDE: u32 = 8192;

fn window_size(text: &str) -> Result<UVec2, String> {
    let side = |text: &str| {
        text.trim().parse().ok().filter(|it| (MIN_WINDOW_SIDE..=MAX_WINDOW_SIDE).contains(it))
    };
    let size =
        text.split_once(['x', 'X', '×']).and_then(|(w, h)| Some(UVec2::new(side(w)?, side(h)?)));
    size.ok_or(format!(
        "give a size such as 1280x720, each side from {MIN_WINDOW_SIDE} to {MAX_WINDOW_SIDE}"
    ))
}

impl Options {
    /// Checks the options against each other and against the data files.
    fn check(&self, data: &GameData) -> Result<(), String> {
        use ModeName::*;
        let unknown = |kind, name, known: Vec<&str>| {
            format!("there is no {kind} {name:?}; choose from {}", known.join(", "))
        };
        let has_match_options = self.preset.is_some()
            || self.ai.is_some()
            || self.players.is_some()
            || self.variant.is_some_and(|it| !it.is_standard());
        Err(match self {
            Self { preset: Some(name), .. } if data.presets.get(name).is_none() => {
                unknown("preset", name, data.presets.all().iter().map(|it| &*it.name).collect())
            }
            Self { ai: Some(name), .. } if data.tiers.get(name).is_none() => {
                unknown("tier", name, data.tiers.all().iter().map(|it| &*it.name).collect())
            }
            Self { mode: Some(Solo), players: Some(2..), .. } => "--mode solo has one player".into(),
            Self { mode: Some(Ai | Pass), players: Some(1), .. } => "this mode has 2 to 4 players".into(),
            Self { mode: Some(Campaign | Daily | Online), .. } if has_match_options => {
                "this mode has its own players and rules: leave out --preset, --variant, --ai and --players".into()
            }
            _ => return Ok(()),
        })
    }

    fn save_dir(&self) -> Result<PathBuf, String> {
        let dir = self.save_dir.clone().or_else(default_save_dir);
        dir.ok_or("there is no home folder to save in; name a folder with --save-dir".into())
    }

    /// A mode starts from the default choices, not the remembered ones, so that a command always
    /// starts the same match.
    fn intent(&self) -> Intent {
        let players =
            self.players.or((self.mode == Some(ModeName::Solo)).then_some(1)).map(usize::from);
        let changes = ChoiceChanges {
            preset: self.preset.clone(),
            variant: self.variant,
            tier: self.ai.clone(),
            opponents: players.map(|players| players - 1),
        };
        let usual = PassChoices::default();
        match self.mode {
            None => Intent::Menu(changes),
            Some(ModeName::Solo | ModeName::Ai) => {
                Intent::Match(changes.applied_to(MatchChoices::default()))
            }
            Some(ModeName::Pass) => Intent::PassAndPlay(PassChoices {
                players: players.unwrap_or(usual.players),
                preset: changes.preset.unwrap_or(usual.preset),
                variant: changes.variant.unwrap_or_default(),
                ..usual
            }),
            Some(ModeName::Campaign) => Intent::Campaign,
            Some(ModeName::Daily) => Intent::Daily,
            Some(ModeName::Online) => Intent::QuickMatch,
        }
    }
}

#[cfg(test)]
mod tests {
    use bevy::utils::default;

    use super::*;

    fn launch(args: &str) -> Result<Launch, String> {
        let parsed = parse(["set3d"].into_iter().chain(args.split(' ')));
        parsed.map(|(_, launch)| launch).map_err(|error| error.to_string())
    }

    #[test]
    fn match_options_replace_the_remembered_choices() {
        let remembered = MatchChoices { opponents: 0, assist: true, ..default() };
        let choices = |args| match launch(args).unwrap().intent {
            Intent::Menu(changes) => changes.applied_to(remembered.clone()),
            Intent::Match(choices) => choices,
            other => panic!("{other:?}"),
        };
        let expected = MatchChoices { opponents: 3, tier: "hard".into(), ..default() };
        assert_eq!(choices("--mode AI --ai hard --players 4"), expected);
        assert_eq!(choices("--mode solo"), MatchChoices { opponents: 0, ..default() });
        assert_eq!(
            choices("--preset quick"),
            MatchChoices { preset: "quick".into(), ..remembered.clone() }
        );
    }

    #[test]
    fn bad_options_say_what_would_do() {
        for (args, advice) in [
            ("--ai Nightmare", "choose from Beginner, Casual, Easy, Medium, Hard, Expert"),
            ("--preset fast", "choose from classic, quick"),
            ("--size 100x100", "each side from 320 to 8192"),
            ("--variant mega", "choose from standard, junior, puzzle, chain, ultra"),
            ("--mode daily --variant ultra", "its own players and rules"),
            ("--mode campaign --ai Hard", "its own players and rules"),
            ("--size big", "such as 1280x720"),
            ("--server ftp://x", "such as 192.168.1.20"),
            ("--players 5", "1..=4"),
            ("--mode solo --players 2", "one player"),
            ("--mode ai --players 1", "2 to 4 players"),
        ] {
            let complaint = launch(args).err().unwrap();
            assert!(complaint.contains(advice), "{complaint}");
        }
    }
}
