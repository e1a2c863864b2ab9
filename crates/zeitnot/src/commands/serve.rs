//! No subcommand: the engine, on stdin and stdout.

use std::io::{self, BufReader, IsTerminal};
use std::path::Path;

use zeitnot_players::Player;
use zeitnot_protocol::serve::Host;

use crate::config;
use crate::exit::{Status, remark};

pub fn run(settings: Option<&Path>) -> anyhow::Result<Status> {
    let mut host = Host::new(Player::builtin().start()?, io::stdout());
    config::apply(settings, |name, value| host.set_default(name, value))?;
    if io::stdin().is_terminal() {
        remark("Zeitnot is waiting for UCI or XBoard commands, as a chess engine; `quit` ends it.");
        remark("`zeitnot gui` opens a board in your browser, and `zeitnot --help` lists what else it does.");
    }
    host.serve(BufReader::new(io::stdin()))?;
    Ok(Status::Done)
}
