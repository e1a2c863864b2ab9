//! What every reader must withstand.

mod mutations;
mod wrappings;
