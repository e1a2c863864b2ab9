"""Drives the engine named on the command line with python-chess, an independent client of both protocols."""

import logging
import sys
import time
import unittest

import chess
import chess.engine
from chess.engine import INFO_ALL, Limit, Mate, SimpleEngine

ENGINE = sys.argv.pop(1)
ZUGZWANG = "8/7p/8/8/3p4/3P2RR/6PP/5K1k w - - 0 1"


class Complaints(logging.Handler):
    """python-chess only logs output that it cannot parse."""

    def __init__(self):
        super().__init__(logging.WARNING)
        self.heard = []

    def emit(self, record):
        # It refuses that feature from every engine.
        if "sigterm=0" not in record.getMessage():
            self.heard.append(record.getMessage())


class Either:
    def setUp(self):
        self.complaints = Complaints()
        chess.engine.LOGGER.addHandler(self.complaints)
        self.engine = self.open(ENGINE, timeout=120)

    def tearDown(self):
        self.engine.quit()
        self.assertEqual(self.complaints.heard, [])

    def play_out(self, board, limit, **extras):
        while not board.is_game_over(claim_draw=True) and board.ply() < 120:
            move = self.engine.play(board, limit, info=INFO_ALL, **extras).move
            self.assertIn(move, board.legal_moves)
            board.push(move)

    def test_a_game_on_a_clock_with_pondering(self):
        self.play_out(chess.Board(), Limit(white_clock=0.5, black_clock=0.5, white_inc=0.01, black_inc=0.01), ponder=True)

    def test_chess960_castling(self):
        board = chess.Board("1rk5/1ppp4/8/8/8/8/7P/2RK3R w Hb - 0 1", chess960=True)
        board.push_san("O-O")
        self.play_out(board, Limit(depth=3))

    def test_endless_analysis_finds_the_mate_and_stops(self):
        with self.engine.analysis(chess.Board(ZUGZWANG)) as analysis:
            found = next(info for info in analysis if "score" in info and info["score"].white() == Mate(3))
        self.assertEqual(found["pv"][0].uci(), "h3h5")
        self.engine.ping()


class Uci(Either, unittest.TestCase):
    open = staticmethod(SimpleEngine.popen_uci)

    def test_every_option_takes_its_default(self):
        free = {name: option.default for name, option in self.engine.options.items() if not option.is_managed()}
        self.engine.configure(free)
        self.assertGreater(len(free), 30)
        self.assertEqual(self.engine.analyse(chess.Board(), Limit(nodes=5000))["nodes"], 5000)

    def test_lines_root_moves_and_chances(self):
        self.engine.configure({"UCI_ShowWDL": True, "Threads": 2})
        moves = [chess.Move.from_uci(text) for text in ("a2a3", "g1f3", "g2g4")]
        lines = self.engine.analyse(chess.Board(), Limit(depth=8), multipv=5, root_moves=moves)
        self.assertCountEqual([line["pv"][0] for line in lines], moves)
        self.assertEqual({line["wdl"].white().total() for line in lines}, {1000})

    def test_go_mate(self):
        self.assertEqual(self.engine.analyse(chess.Board(ZUGZWANG), Limit(mate=5))["score"].white(), Mate(3))

    def test_a_finished_game_has_no_move(self):
        self.assertIsNone(self.engine.play(chess.Board("7k/5Q2/6K1/8/8/8/8/8 b - - 0 1"), Limit(depth=3)).move)

    def test_movetime_is_used_in_full(self):
        started = time.monotonic()
        self.engine.play(chess.Board(), Limit(time=0.3))
        self.assertGreaterEqual(time.monotonic() - started, 0.29)


class XBoard(Either, unittest.TestCase):
    open = staticmethod(SimpleEngine.popen_xboard)

    def test_options_and_a_budget_of_nodes(self):
        self.engine.configure({"memory": 8, "cores": 1, "Contempt": 20, "Killers": False})
        info = self.engine.play(chess.Board(), Limit(nodes=20000), info=INFO_ALL).info
        self.assertTrue(1000 < info["nodes"] <= 20000, info)


unittest.main()
