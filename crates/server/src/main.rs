//! `set3d-server`: the embedded server on its own.

use std::{
    error::Error,
    net::{Ipv4Addr, SocketAddr},
    path::PathBuf,
    process::ExitCode,
    time::Duration,
};

use clap::{Parser, Subcommand};
use directories::ProjectDirs;
use set3d_protocol::{DEFAULT_PORT, DEFAULT_SERVER_KEY, Name};
use set3d_referee::admin::Command;
use set3d_server::{Acme, Admin, Config, Domain, ProxyNetwork, Server, bundled_site};
use tracing_subscriber::{EnvFilter, filter::LevelFilter};

/// Hosts online matches of SET: 3D Edition.
#[derive(Parser)]
#[command(name = "set3d-server", version)]
struct Options {
    /// Where to listen; 0.0.0.0:7350 lets other machines in [default: 127.0.0.1:7350, or 0.0.0.0:443 with --domain]
    #[arg(long, value_name = "ADDR")]
    listen: Option<SocketAddr>,
    /// The browser's game, to serve at / [default: a web folder beside this program, if there is one]
    #[arg(long, value_name = "DIR")]
    web_dir: Option<PathBuf>,
    /// Serve HTTPS under this name, with a certificate by ACME; using it accepts the authority's terms
    #[arg(long, value_name = "NAME")]
    domain: Option<Domain>,
    /// The directory of the certificate authority
    #[arg(long, value_name = "URL", default_value = Acme::LETS_ENCRYPT, requires = "domain")]
    acme_directory: String,
    /// Where the certificate authority can write to you
    #[arg(long, value_name = "ADDRESS", requires = "domain")]
    acme_email: Option<String>,
    /// Where the database is kept [default: the platform's data folder]
    #[arg(long, value_name = "DIR", global = true)]
    data_dir: Option<PathBuf>,
    /// What clients must send to sign in; players give it as KEY@HOST
    #[arg(long, value_name = "KEY", env = "SET3D_SERVER_KEY", hide_env_values = true, default_value = DEFAULT_SERVER_KEY)]
    server_key: String,
    /// Appear under this name in the list of games on the LAN
    #[arg(long, value_name = "NAME")]
    announce: Option<String>,
    /// How long a session token lasts before a client has to refresh it
    #[arg(long, value_name = "SECONDS", default_value_t = 60, value_parser = clap::value_parser!(u64).range(1..=3600))]
    token_lifetime: u64,
    /// A reverse proxy whose X-Forwarded-For is believed, such as 127.0.0.1 or 10.0.0.0/8; it can be repeated
    #[arg(long, value_name = "ADDR")]
    trusted_proxy: Vec<ProxyNetwork>,
    /// The database's size from which no account is made and no cloud save grows
    #[arg(long, value_name = "MIB", default_value_t = Config::DEFAULT_MAX_DISK_MIB)]
    max_disk: u64,
    #[command(subcommand)]
    task: Option<Task>,
}

#[derive(Subcommand)]
enum Task {
    /// Looks after the players and the database, whether or not the server is running
    #[command(subcommand, after_help = "A PLAYER is an account's id, or a name on a leaderboard.")]
    Admin(AdminTask),
}

#[derive(Subcommand)]
enum AdminTask {
    /// Lists the top of the ladder and of the latest Daily Challenge, with the accounts' ids
    List,
    /// Describes a player, with the ids of their latest rivals
    Show { player: String },
    /// Keeps a player out of all matches, and takes them off the leaderboards
    Ban { player: String },
    /// Lets a player back in, and back on the leaderboards
    Unban { player: String },
    /// Shows a name in place of the player's own; "" lets them choose again
    Rename { player: String, name: String },
    /// Takes back a player's rated matches of this season from their rivals, and resets their rating
    Void { player: String },
    /// Lists the names that players have reported: how many did, the account's id, and the name
    Reports,
    /// Closes the reports about a player, as a ban or a new name does
    Dismiss { player: String },
    /// Starts a season: empties the ladder, and takes each rating half way back to 1500
    Season,
    /// Copies the database to a new file
    Backup { file: PathBuf },
}

fn main() -> ExitCode {
    match run(Options::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("{error}");
            ExitCode::FAILURE
        }
    }
}

fn run(options: Options) -> Result<(), Box<dyn Error>> {
    start_logging()?;
    let usual = || ProjectDirs::from("", "", "set3d-server").map(|dirs| dirs.data_dir().into());
    let data_dir = options.data_dir.or_else(usual);
    let data_dir: PathBuf =
        data_dir.ok_or("there is no home folder; name a folder with --data-dir")?;
    if let Some(Task::Admin(task)) = options.task {
        return administer(Admin::open(&data_dir)?, task);
    }
    // Every player takes a file descriptor, and the usual soft limit is 1,024.
    rlimit::increase_nofile_limit(u64::MAX).ok();
    let acme = options.domain.map(|domain| Acme {
        domain,
        directory: options.acme_directory,
        email: options.acme_email,
    });
    let listen = options.listen.unwrap_or(match acme {
        Some(_) => (Ipv4Addr::UNSPECIFIED, 443).into(),
        None => (Ipv4Addr::LOCALHOST, DEFAULT_PORT).into(),
    });
    let web_dir = options.web_dir.or_else(bundled_site);
    let server = Server::start(Config {
        web_dir: web_dir.clone(),
        acme: acme.clone(),
        server_key: options.server_key,
        token_lifetime: Duration::from_secs(options.token_lifetime),
        announce_as: options.announce.as_deref().map(Name::new),
        trusted_proxies: options.trusted_proxy,
        max_disk_mib: options.max_disk,
        ..Config::new(listen, data_dir)
    })?;
    match acme {
        Some(acme) => println!("listening on {}", acme.url(server.address().port())),
        None => println!("listening on http://{}", server.address()),
    }
    if web_dir.is_none() {
        eprintln!("browsers are not served: run packaging/web, and add --web-dir dist/web");
    }
    if options.announce.is_some() && !server.is_announced() {
        eprintln!(
            "UDP port {} is taken, so games will not list this server",
            server.address().port()
        );
    }
    Ok(server.run_until_signalled()?)
}

fn administer(mut admin: Admin, task: AdminTask) -> Result<(), Box<dyn Error>> {
    let command = match task {
        AdminTask::List => Command::List {},
        AdminTask::Show { player } => Command::Show { player },
        AdminTask::Ban { player } => Command::Ban { player },
        AdminTask::Unban { player } => Command::Unban { player },
        AdminTask::Rename { player, name } => Command::Rename { player, name },
        AdminTask::Void { player } => Command::Void { player },
        AdminTask::Reports => Command::Reports {},
        AdminTask::Dismiss { player } => Command::Dismiss { player },
        AdminTask::Season => Command::Season {},
        AdminTask::Backup { file } => {
            let failure = |error| format!("cannot write {}: {error}", file.display());
            admin.back_up(&file).map_err(failure)?;
            println!("the backup is in {}", file.display());
            return Ok(());
        }
    };
    admin.run(command)?.iter().for_each(|line| println!("{line}"));
    Ok(())
}

/// Logs to stderr, as much as `RUST_LOG` says. Libraries that use the `log` crate are left out,
/// because the WebSocket's prints whole messages.
fn start_logging() -> Result<(), Box<dyn Error>> {
    let filter =
        EnvFilter::builder().with_default_directive(LevelFilter::INFO.into()).from_env()?;
    let log = tracing_subscriber::fmt().with_env_filter(filter).with_ansi(false);
    Ok(tracing::subscriber::set_global_default(log.with_writer(std::io::stderr).finish())?)
}
