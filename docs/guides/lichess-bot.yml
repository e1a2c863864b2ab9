# Settings for lichess-bot, with which Zeitnot plays on Lichess. See servers.md.
token: "YOUR TOKEN"
url: "https://lichess.org/"

engine:
  dir: "./engines/"
  name: "zeitnot"
  protocol: "uci"
  ponder: true
  uci_options:
    Threads: 1
    Hash: 256
    Move Overhead: 100
    # To play as a person, take the # off these four lines.
    # UCI_LimitStrength: true
    # UCI_Elo: 1500
    # Rating Pool: lichess
    # Real Time: true
  # UCI has no words for these, so lichess-bot decides them from the engine's scores.
  draw_or_resign:
    resign_enabled: true
    resign_score: -700
    resign_moves: 3
    offer_draw_enabled: true
    offer_draw_score: 10
    offer_draw_moves: 10
    offer_draw_pieces: 10

move_overhead: 1000

challenge:
  concurrency: 1
  variants: [standard, chess960, fromPosition]
  time_controls: [bullet, blitz, rapid, classical]
  # Lichess wants a bot in rated games to try to win, so take "rated" out for one that plays as a person.
  modes: [casual, rated]

greeting:
  hello: "Hello {opponent}, I am {me}, and I run Zeitnot. Have a good game."
  goodbye: "Thank you for the game."
