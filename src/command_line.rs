//! The desktop's command line, and the platform and launch that it asks for.

use std::{ffi::OsString, net::SocketAddr, path::PathBuf};

use bevy::math::UVec2;
use clap::{
    CommandFactory, Parser,
    builder::{PossibleValue, PossibleValuesParser, TypedValueParser},
    error::ErrorKind,
};
use set3d_rules::Variant;
use set3d_session::online::{Invitation, ServerAddress};
use set3d_storage::{data::GameData, save::default_save_dir};

use crate::{
    launch::{Intent, Launch, MAX_OPPONENTS, MIN_WINDOW_SIDE, MatchOptions, ModeName},
    platform::Platform,
};

/// Reads a command line, whose first word is the program's name. An error says what would do.
pub fn parse(
    words: impl IntoIterator<Item = impl Into<OsString> + Clone>,
) -> Result<(Platform, Launch), clap::Error> {
    let options = Options::try_parse_from(words)?;
    let launch = Launch::with_data_from(options.data_dir.as_deref());
    let checked = options.intent(&launch.data).and_then(|it| Ok((it, options.save_dir()?)));
    let (intent, save_dir) = checked.map_err(|complaint| {
        // A mistake in a data file may be why a name is unknown.
        launch.data_faults.iter().for_each(|fault| eprintln!("{fault}"));
        Options::command().error(ErrorKind::InvalidValue, complaint)
    })?;
    let Options { seed, server, size: window_size, describe, listen, web_dir, .. } = options;
    let desktop = Platform::desktop(save_dir, listen, web_dir);
    let platform = if options.phone { desktop.simulating_phone(options.notch) } else { desktop };
    Ok((platform, Launch { intent, seed, server, window_size, describe, ..launch }))
}

/// Plays SET: 3D Edition. With no options it opens the main menu.
#[derive(Parser)]
#[command(name = "set3d", version)]
struct Options {
    /// Skip the menu and start a match
    #[arg(long, ignore_case = true, value_parser = mode_name())]
    mode: Option<ModeName>,
    /// Join a room by its link, or by its code with --server; a ghost's link races it
    #[arg(long, value_name = "INVITATION", value_parser = Intent::of_invitation, conflicts_with = "mode")]
    join: Option<Intent>,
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
    /// The browser's game, for "Host a game" to serve [default: the one that came with the game]
    #[arg(long, value_name = "DIR")]
    web_dir: Option<PathBuf>,
    /// Print a line of JSON whenever what is on screen changes, for scripts and tests
    #[arg(long)]
    describe: bool,
}

fn mode_name() -> impl TypedValueParser<Value = ModeName> {
    let names = ModeName::ALL.map(|(_, name, help)| PossibleValue::new(name).help(help));
    PossibleValuesParser::new(names).try_map(|name| name.parse::<ModeName>())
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
    fn intent(&self, data: &GameData) -> Result<Intent, String> {
        let (preset, ai) = (self.preset.clone(), self.ai.clone());
        let Self { mode, variant, players, .. } = *self;
        match &self.join {
            Some(Intent::Join(Invitation { server: None, .. })) if self.server.is_none() => {
                Err("a room's code needs --server; its link does not".into())
            }
            Some(invited) => Ok(invited.clone()),
            None => MatchOptions { mode, preset, variant, ai, players }.intent(data),
        }
    }

    fn save_dir(&self) -> Result<PathBuf, String> {
        let dir = self.save_dir.clone().or_else(default_save_dir);
        dir.ok_or("there is no home folder to save in; name a folder with --save-dir".into())
    }
}

#[cfg(test)]
mod tests {
    use bevy::utils::default;
    use set3d_storage::save::MatchChoices;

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
        let classic = MatchChoices { preset: "classic".into(), ..default() };
        let expected = MatchChoices { opponents: 3, tier: "hard".into(), ..classic.clone() };
        assert_eq!(choices("--mode AI --ai hard --players 4"), expected);
        assert_eq!(choices("--mode solo"), MatchChoices { opponents: 0, ..classic });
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
            ("--join BCDFG", "--server"),
            ("--join https://a.example/", "#room=BCDFG"),
            ("--players 5", "1..=4"),
            ("--mode solo --players 2", "one player"),
            ("--mode ai --players 1", "2 to 4 players"),
        ] {
            let complaint = launch(args).err().unwrap();
            assert!(complaint.contains(advice), "{complaint}");
        }
    }
}
