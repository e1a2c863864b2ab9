"""Counts the openings of games.pgn with python-chess, and compares the books in the working folder with that count."""

from collections import Counter, defaultdict

import chess.pgn
import chess.polyglot

PLIES = 16
RESULTS = ["1-0", "1/2-1/2", "0-1"]

positions = defaultdict(lambda: [0, 0, 0])
points = Counter()
boards = {}
with open("games.pgn", encoding="latin-1") as games:
    while game := chess.pgn.read_game(games):
        result = RESULTS.index(game.headers["Result"])
        board, seen = game.board(), set()
        for move in list(game.mainline_moves())[:PLIES]:
            before = board.copy(stack=False)
            board.push(move)
            if board.epd() not in seen:
                seen.add(board.epd())
                positions[board.epd()][result] += 1
                key = chess.polyglot.zobrist_hash(before)
                boards[key] = before
                points[key, move] += 2 - result if before.turn else result

with open("ours.txt", encoding="utf-8") as text:
    lines = [line.rsplit(None, 3) for line in text if not line.startswith("#")]
assert {fen: [int(count) for count in counts] for fen, *counts in lines} == positions

with chess.polyglot.open_reader("ours.bin") as ours, chess.polyglot.open_reader("theirs.bin") as theirs:
    found = {(key, entry.move): entry.weight for key, board in boards.items() for entry in ours.find_all(board)}
    assert found == {move: max(weight, 1) for move, weight in points.items()}
    assert len(ours) == len(points) > 1000
    # Polyglot leaves out the moves that only lost, and counts a repetition again.
    same = {entry[:3] for entry in theirs} & {entry[:3] for entry in ours}
    assert len(same) >= 0.999 * len(theirs), (len(same), len(theirs))
