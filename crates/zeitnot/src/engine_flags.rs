//! The flags that pick an engine.

use std::path::PathBuf;

use zeitnot_players::Player;

#[derive(Clone, Debug, clap::Args)]
pub struct EngineFlags {
    /// A UCI engine's program, or `builtin` for Zeitnot's own [default: builtin]
    #[arg(long, value_name = "PATH")]
    pub engine: Option<PathBuf>,
    /// Set one of the engine's options; may be repeated
    #[arg(long = "option", value_name = "NAME=VALUE", value_parser = name_and_value)]
    pub options: Vec<(String, String)>,
}

impl EngineFlags {
    pub fn player(&self) -> Player {
        Player { options: self.options.clone(), ..self.engine.as_ref().map_or_else(Player::builtin, Player::named) }
    }
}

pub fn name_and_value(text: &str) -> Result<(String, String), String> {
    let (name, value) = text.split_once('=').ok_or("write NAME=VALUE, such as Hash=64")?;
    Ok((name.trim().to_owned(), value.to_owned()))
}
