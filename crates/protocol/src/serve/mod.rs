//! Serves any [`Engine`] to a chess program, in UCI or XBoard.

mod host;
mod input;
mod logs;
mod opponent;
mod people;
mod uci;
mod xboard;

use std::io::{self, BufRead, Write};

use self::host::Event;
pub use self::host::Host;
use crate::Engine;

impl Host {
    pub fn new(engine: Box<dyn Engine>, output: impl Write + 'static) -> Host {
        let own = [&uci::own_options()[..], &opponent::options(), &xboard::own_options()].concat();
        Host::with_options(engine, Box::new(output), own)
    }

    /// Serves until `quit` or the end of the input. The first line picks the protocol.
    pub fn serve(mut self, input: impl BufRead + Send + 'static) -> io::Result<()> {
        self.listen(input)?;
        let first = loop {
            match self.next_event()? {
                Event::Command(line) if line.is_empty() => {}
                event => break event,
            }
        };
        let served = match &first {
            Event::Command(line) if xboard::opens_with(line) => xboard::serve(&mut self, first),
            _ => uci::serve(&mut self, first),
        };
        self.abandon_search();
        served
    }
}
