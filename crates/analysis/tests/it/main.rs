//! Analysis, through the public API.

mod suite;
