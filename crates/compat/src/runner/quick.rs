//! `-quick`: fastchess's shorthand for a long match of two engines from a book.

use super::flag::{BadFlag, Flag, text, unknown_key};

/// Puts the flags that `-quick` stands for in its place.
pub fn expand(given: Vec<Flag>) -> Result<Vec<Flag>, BadFlag> {
    let each = given.into_iter().map(|flag| if flag.name == "-quick" { meaning(&flag) } else { Ok(vec![flag]) });
    Ok(each.collect::<Result<Vec<_>, _>>()?.concat())
}

fn meaning(flag: &Flag) -> Result<Vec<Flag>, BadFlag> {
    let (mut commands, mut book) = (Vec::new(), None);
    flag.pairs(|key, value| {
        match key {
            "cmd" => commands.push(text(value)?),
            "book" => book = Some(text(value)?),
            _ => return unknown_key(key, "cmd book"),
        }
        Ok(())
    })?;
    let ([first, second], Some(book)) = (commands.as_slice(), book) else {
        return Err(flag.error("write cmd=ENGINE cmd=ENGINE book=FILE"));
    };
    let engine = |command: &str, number| {
        let name = format!("name={command}{}", if first == second { number } else { "" });
        Flag::new("-engine", [format!("cmd={command}"), name, "tc=10+0.1".into()])
    };
    Ok(vec![
        engine(first, "1"),
        engine(second, "2"),
        Flag::new("-openings", [format!("file={book}"), "order=random".into()]),
        Flag::new("-rounds", ["25000"]),
        Flag::new("-games", ["2"]),
        Flag::new("-concurrency", ["-2"]),
        Flag::named("-recover"),
        Flag::new("-draw", ["movenumber=30", "movecount=8", "score=8"]),
        Flag::new("-output", ["format=cutechess"]),
    ])
}
