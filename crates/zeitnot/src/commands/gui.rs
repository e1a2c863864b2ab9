//! `zeitnot gui`: serves the browser app.

use std::fs::{self, File, TryLockError};
use std::io::{self, Write};
use std::net::{IpAddr, Ipv4Addr, TcpListener};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use etcetera::BaseStrategy;
use zeitnot_jobs::Progress;
use zeitnot_players::Player;
use zeitnot_server::{App, OutsideEngine, Server};

use crate::analysis_flags::usual_store;
use crate::config;
use crate::exit::{Status, UsageError, remark, warn};

const USUAL_PORT: u16 = 7464;

/// Play, analyse, train and experiment in the browser
#[derive(clap::Args)]
#[command(after_help = "Example:\n  zeitnot gui --engine stockfish")]
pub struct Args {
    /// The port; 0 takes any that is free [default: 7464, or any if that is taken]
    #[arg(long)]
    port: Option<u16>,
    /// Only print the address; do not open a browser
    #[arg(long)]
    no_open: bool,
    /// The folder of the library [default: zeitnot in your data folder]
    #[arg(long, value_name = "DIR")]
    data: Option<PathBuf>,
    /// This computer's address on your home network, to let a tablet in
    #[arg(long, value_name = "ADDRESS", default_value_t = Ipv4Addr::LOCALHOST.into(), value_parser = address)]
    listen: IpAddr,
    /// Offer a UCI engine as an opponent and for analysis; may be repeated
    #[arg(long = "engine", value_name = "PATH")]
    engines: Vec<PathBuf>,
    /// Take more engines from this file [default: zeitnot/config.toml in the config folder]
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
}

fn address(text: &str) -> Result<IpAddr, String> {
    let address = text.parse().ok().filter(|address: &IpAddr| !address.is_unspecified());
    address
        .ok_or_else(|| "write the one address that a tablet is to use, such as 192.168.1.20, with no port".to_owned())
}

pub fn run(args: Args) -> Result<Status> {
    if let Some(cause) = zeitnot_server::missing_page() {
        bail!(
            "this Zeitnot was built without the browser app, as {cause}. Install Node.js 20 or later with npm, and build \
             or install Zeitnot again; in a checkout, run `cargo clean -p zeitnot-server` first"
        );
    }
    let folder = match &args.data {
        Some(folder) => folder.clone(),
        None => etcetera::choose_base_strategy().context("name a folder with --data")?.data_dir().join("zeitnot"),
    };
    let Some(_lock) = lock(&folder).with_context(|| format!("cannot keep a library in {}", folder.display()))? else {
        bail!(
            "another `zeitnot gui` is using {}; go to its address, or name another folder with --data",
            folder.display()
        );
    };
    let app = App::open(&folder, usual_store(), engines(&args)?, &Progress::with_bar())?;
    let listener = match TcpListener::bind((args.listen, args.port.unwrap_or(USUAL_PORT))) {
        Err(error) if args.port.is_none() && error.kind() == io::ErrorKind::AddrInUse => {
            TcpListener::bind((args.listen, 0))
        }
        bound => bound,
    };
    let listener = listener.with_context(|| format!("cannot listen on {}", args.listen))?;
    let server = Server::new(&app, listener.local_addr()?)?;
    writeln!(io::stdout(), "{}", server.url())?;
    remark(format_args!("Zeitnot is ready at that address, with its library in {}. Ctrl-C ends it.", folder.display()));
    if !args.no_open && open::that_detached(server.one_time_url()).is_err() {
        warn("no browser could be started; open the address yourself");
    }
    server.run(listener)?;
    Ok(Status::Done)
}

/// None if another process holds the folder.
fn lock(folder: &Path) -> io::Result<Option<File>> {
    fs::create_dir_all(folder)?;
    let file = File::create(folder.join("lock"))?;
    match file.try_lock() {
        Err(TryLockError::WouldBlock) => Ok(None),
        // Some network folders cannot lock, and SQLite guards the library even so.
        _ => Ok(Some(file)),
    }
}

fn engines(args: &Args) -> Result<Vec<OutsideEngine>> {
    let mut engines = config::outside_engines(args.config.as_deref())?;
    for command in &args.engines {
        let player = Player::named(command);
        let name = player.start().map_err(|error| UsageError(format!("--engine: {error}")))?.identity().name.clone();
        let is_free = !name.is_empty() && engines.iter().all(|other| other.name != name);
        let name = if is_free { name } else { command.display().to_string() };
        engines.push(OutsideEngine { name, player });
    }
    Ok(engines)
}
