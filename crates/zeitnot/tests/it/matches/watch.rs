//! The page of `--watch`.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;

use super::*;

#[test]
fn the_page_shows_a_game_in_play_and_the_test_only_to_whoever_has_the_address() {
    let folder = Folder::new();
    // The first two games are drawn, and the third never gets Black's first move.
    folder.write(
        "stuck.sh",
        "echo >>starts; [ $(wc -l <starts) -ge 3 ] && exec sh engine.sh silent; exec sh engine.sh sound",
    );
    let engines = "-engine 'name=<i>A' arg=engine.sh arg=sound -engine name=B arg=stuck.sh restart=on";
    let mut command = folder.command(&format!("match {engines} -each cmd=sh tc=600 -sprt elo1=5 --watch"));
    let (mut child, mut line) = (command.stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap(), String::new());
    let mut stderr = BufReader::new(child.stderr.take().unwrap());
    stderr.read_line(&mut line).unwrap();
    let (host, token) = line.trim().split_once("http://").unwrap().1.split_once('/').unwrap();
    let get = |query: &str, headers: &str| {
        let (mut stream, mut answer) = (TcpStream::connect(host).unwrap(), String::new());
        write!(stream, "GET /{query} HTTP/1.1\r\n{headers}\r\nConnection: close\r\n\r\n").unwrap();
        stream.read_to_string(&mut answer).map(|_| answer).unwrap()
    };
    let own = format!("Host: {host}");
    wait_until("the third game began", || ["Game 3, move 1", "+0.07/3"].iter().all(|it| get(token, &own).contains(it)));
    let page = get(token, &own);
    let refusals = [
        get("", &own),
        get("?token=00000000000000000000000000000000", &own),
        get(token, "Host: rebound.example"),
        get(token, &format!("{own}\r\nOrigin: http://other.example")),
    ];
    child.kill().and_then(|()| child.wait()).unwrap();

    assert!(host.starts_with("127.0.0.1:") && !page.contains("<i>"), "{host}");
    for part in ["2 of 1,000,000 games played", "&lt;i&gt;A", "LLR ", "class=\"clock\">9:5", "5N2/PPPPPPPP", "no-store"]
    {
        assert_has(&page, part);
    }
    assert!(refusals.iter().all(|answer| answer.starts_with("HTTP/1.1 403")), "{refusals:?}");
}
