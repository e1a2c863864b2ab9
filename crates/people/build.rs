//! Signs all that decides the model's forecasts.

fn main() -> std::io::Result<()> {
    zeitnot_signature::emit(&["src", "weights"])
}
