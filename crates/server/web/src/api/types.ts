// Generated from the Rust types by `ZEITNOT_WRITE_TYPES=1 cargo test -p zeitnot-server types`.

export type Account = { 
/**
 * `lichess` or `chesscom`.
 */
site: string, name: string, };

export type Act = { id: number, action: Action, };

export type Action = { "kind": "move", text: string, revision: number, } | { "kind": "move_now" } | { "kind": "stop" } | { "kind": "resume" } | { "kind": "take_back" } | { "kind": "offer_draw" } | { "kind": "resign" } | { "kind": "switch_sides" } | { "kind": "seat", side: Side, seat: Seat, };

export type Address = { url: string, 
/**
 * The dark squares of its QR code as an SVG path, and how many squares wide that is.
 */
qr: [string, number], };

export type AddressWanted = { profile: number, 
/**
 * The server as the page knows it, such as `http://192.168.1.20:7464`.
 */
origin: string, 
/**
 * The old address then opens nothing.
 */
is_new: boolean, };

export type Answer = { summary: string, warnings: Array<string>, 
/**
 * Black's fair base, if that was the question.
 */
black_seconds: number | null, };

export type Assigned = { id: number, 
/**
 * Fewer than were asked for, if no more fit.
 */
count: number, };

export type AttemptView = { id: number, start: Start, solver: Side, task: string, board: BoardView, 
/**
 * To be shown for a moment first, with an arrow for a refutation.
 */
aside: [BoardView, string | null] | null, 
/**
 * To be shown after that, one by one.
 */
refutation: Array<BoardView>, feedback: Feedback, remark: string | null, is_missed: boolean, 
/**
 * The square of the piece to move.
 */
hint: string | null, played: string, 
/**
 * These would give it away, so they come at the end.
 */
themes: Array<string>, rating: number | null, };

export type Bidding = { 
/**
 * The one who got White, and then the winner of the bid.
 */
names: [string, string], seconds: [number, number], };

export type BoardView = { variant: string, fen: string, turn: Side, check: boolean, 
/**
 * The move that led here, in UCI's notation.
 */
last: string | null, 
/**
 * What may be played, in UCI's notation. Castling is there in each way that it can be shown.
 */
moves: Array<string>, 
/**
 * Selftake's captures of one's own pieces, which are not among the moves.
 */
own_captures: Array<string>, };

export type BookChange = { "kind": "add" } | { "kind": "remove" } | { "kind": "results", results: [number, number, number], } | { "kind": "weight", weight: number, };

export type BookEdit = { game: GameSoFar, 
/**
 * A move in that game's last position.
 */
text: string, change: BookChange, };

export type BookMoveView = { uci: string, san: string, 
/**
 * How often it is chosen, from 0 to 100.
 */
percent: number, 
/**
 * White's wins, draws and Black's wins.
 */
results: [number, number, number] | null, 
/**
 * In a Polyglot book, which has these in place of results.
 */
weight?: number, };

export type BookRow = { id: number, name: string, };

export type Catalogue = { version: string, folder: string, largest_upload: number, 
/**
 * Each one's name and description.
 */
personalities: Array<[string, string]>, engines: Array<string>, options: Array<OptionView>, };

export type Change = { source: Source, revision: number, 
/**
 * The node that the edit is about.
 */
at: number, edit: Edit, };

export type Chapters = { id: number, upload: Upload, };

export type Checked = { 
/**
 * In standard form, with the rights that the board rules out dropped.
 */
fen: string, 
/**
 * The fields as they were meant, with all the rights, so that those outlast a piece that is lifted and put back.
 */
wanted: string, 
/**
 * Why it cannot be played from, or could not come up in a game.
 */
problem: string | null, 
/**
 * The only problem is that the game has ended, so it can still be looked at.
 */
is_over: boolean, warnings: Array<string>, };

export type Checking = { id: number, 
/**
 * The games to set beside it, if it names the player.
 */
filter: Filter, };

export type Class = { id: number, name: string, pupils: Array<number>, };

export type ClassForm = { 
/**
 * With none, it is a new class.
 */
id: number | null, name: string, pupils: Array<number>, };

export type Colours = { "kind": "as_seated" } | { "kind": "swapped" } | { "kind": "by_lot" } | { "kind": "by_bid", seconds: number, };

export type DossierView = { summary: string, 
/**
 * For each colour that the player has had.
 */
colours: Array<[Side, Array<SectionView>]>, partner: Opponent, 
/**
 * A whole HTML page.
 */
report: string, };

export type Download = { "kind": "game", id: Which, event: string, } | { "kind": "games", filter: Filter, } | { "kind": "book", id: number, } | { "kind": "set", id: number, } | { "kind": "worksheet", id: number, per_page: number, is_white_at_bottom: boolean, } | { "kind": "handout", id: number, } | { "kind": "results", id: number, } | { "kind": "library" } | { "kind": "review", id: Which, } | { "kind": "report", id: number, };

export type DraftRow = { id: number, 
/**
 * None for a new board.
 */
game: number | null, title: string, };

export type Drill = "two_rooks" | "queen" | "rook" | "two_bishops" | "bishop_and_knight";

export type DrillAnswer = { id: number, fen: string, 
/**
 * None to be shown the move.
 */
text: string | null, };

export type DrillVerdict = { is_right: boolean, 
/**
 * The repertoire's moves, each in SAN and in UCI's notation.
 */
moves: Array<[string, string]>, };

export type DrillView = { positions: number, new: number, due: number, 
/**
 * The seconds until the next of the others is due.
 */
wait_seconds: number | null, 
/**
 * None if nothing is new or due.
 */
question: QuestionView | null, };

export type Duel = { engines: [Opponent, Opponent], variant: string, 
/**
 * Each opening is played twice, with the colours changed.
 */
pairs: number, seconds: number, increment: number, };

export type Edit = { "kind": "moves", moves: Array<string>, } | { "kind": "comment", text: string, } | { "kind": "sign", nag: number, } | { "kind": "delete" } | { "kind": "promote" } | { "kind": "heading", heading: Heading, } | { "kind": "annotate" } | { "kind": "restore", pgn: string, };

export type EndView = { result: string, winner: Side | null, reason: string, };

export type Examined = { is_added: boolean, 
/**
 * The other side's puzzle was the better one.
 */
is_turned: boolean, finding: string, task: string | null, solutions: Array<string>, 
/**
 * What undoes a replacement, for `sets/change`.
 */
former: Array<Former>, };

export type ExampleView = { game: number, ply: number, title: string, text: string, board: BoardView, 
/**
 * Each as text, and with its first move in UCI's notation.
 */
played: [string, string], better: [string, string], };

export type Experiment = { "kind": "fair_clock", white_seconds: number, increment: number, rating: number | null, } | { "kind": "format", white: string, black: string, rating: number | null, 
/**
 * With none, the shipped games answer.
 */
games: number | null, } | { "kind": "match", duel: Duel, } | { "kind": "suite", file: Upload, engine: string | null, seconds: number, } | { "kind": "fair_play", file: Upload, player: string, };

export type Explored = { 
/**
 * With the games that ended there.
 */
total: TallyView, 
/**
 * The most played first.
 */
moves: Array<ExploredMove>, 
/**
 * The latest few.
 */
games: Array<GameRow>, };

export type ExploredMove = { uci: string, san: string, 
/**
 * After the move.
 */
fen: string, games: number, 
/**
 * White's wins, draws and Black's wins.
 */
results: [number, number, number], 
/**
 * Both of the side to move.
 */
score: number | null, mean_rating: number | null, last_date: string | null, };

export type Exploring = { game: GameSoFar, 
/**
 * Its own `position` is not used.
 */
filter: Filter, };

export type Fault = { name: string, nag: number, 
/**
 * The line to play instead, in UCI's notation and as text.
 */
better: Array<string>, better_text: string, among_peers: string | null, };

export type Feedback = "none" | "right" | "good" | "unclear" | "wrong" | "solved";

export type Fetch = { account: Account, 
/**
 * With none, all games that have not been fetched before.
 */
since: string | null, };

export type FetchOutcome = { added: number, other_variants: number, 
/**
 * None if the account has no games.
 */
collection: number | null, 
/**
 * Why it ended early. The games that came before that are kept.
 */
failure: string | null, };

export type Filter = { collection?: number | null, 
/**
 * A game must have a word that starts with each of these.
 */
text?: string | null, player?: string | null, colour?: Side | null, result?: string | null, min_rating?: number | null, max_rating?: number | null, since?: string | null, until?: string | null, speed?: string | null, opening?: string | null, material?: string | null, position?: string | null, };

export type FindingView = { title: string, text: string, examples: Array<ExampleView>, };

export type Findings = { total: number, checked: number, 
/**
 * Posed with their true solution.
 */
mended: number, 
/**
 * Never posed.
 */
unfit: number, 
/**
 * The first few hundred.
 */
flaws: Array<Flaw>, };

export type Flaw = { text: string, is_mended: boolean, };

export type ForHome = { "kind": "set", id: number, } | { "kind": "homework", id: number, profile: number | null, };

export type Former = { id: number, set: number, place: number, pgn: string | null, };

export type Found = { total: number, 
/**
 * The newest first.
 */
games: Array<GameRow>, };

export type GameCopy = { id: Which, 
/**
 * Its name; a new one is made if need be.
 */
collection: string, event: string, };

export type GameRow = { id: number, white: string, black: string, white_rating: number | null, black_rating: number | null, event: string, date: string, result: string, variant: string, moves: number, 
/**
 * Its code and its name, or nothing.
 */
opening: string, 
/**
 * At which it has the position or the material that was asked for, or else 0.
 */
ply: number, 
/**
 * It was begun here, and can go on.
 */
is_in_play: boolean, 
/**
 * It was played here as an Armageddon, so Black has won it if it is drawn.
 */
is_armageddon: boolean, };

export type GameSoFar = { start: Start, moves: Array<string>, };

export type GameView = { id: number, revision: number, 
/**
 * White's, then Black's; as are the names and the clocks.
 */
seats: [Seat, Seat], names: [string, string], 
/**
 * The milliseconds left when this was sent.
 */
clocks: [number, number] | null, clock_runs: boolean, timing: Timing, drill: Drill | null, bidding: Bidding | null, 
/**
 * The start, and the position after each move. Only the last can be played on.
 */
boards: Array<BoardView>, moves: Array<PlayedView>, can_take_back: boolean, is_halted: boolean, is_thinking: boolean, thinking: LineView | null, trouble: string | null, end: EndView | null, };

export type HandIn = { code: string, 
/**
 * A file that was made for one pupil knows who that is.
 */
profile: number | null, 
/**
 * Whether its results take the place of others that the homework has for that pupil.
 */
overrules: boolean, };

export type HandedIn = { title: string, pupil: string, total: number, solved: number, missed: number, 
/**
 * Of those results, the ones that were not known yet.
 */
new: number, 
/**
 * The ones that were left out because the homework has another result.
 */
differing: number, };

export type Handout = { id: number, salt: number, title: string, pupil: string | null, due: string | null, settings: Settings, 
/**
 * One that has been deleted since has no turns.
 */
puzzles: Array<Array<Turn>>, };

export type Heading = { white: string, black: string, event: string, date: string, result: string, };

export type Hint = { uci: string, san: string, };

export type Homework = { id: number, title: string, due: string, 
/**
 * Until it is due; negative once that has passed.
 */
days_left: number, total: number, done: number, 
/**
 * At the first try.
 */
solved: number, };

export type HomeworkResults = { class_id: number, class: string, title: string, due: string, 
/**
 * A number stands for another puzzle in each pupil's row.
 */
is_fitted: boolean, pupils: Array<PupilResults>, 
/**
 * Those that most pupils missed come first.
 */
puzzles: Array<PuzzleResults>, };

export type Import = { upload: Upload, 
/**
 * The name of a collection or set; a new one is made if need be.
 */
into: string, };

export type Imported = { added: number, skipped: number, 
/**
 * Games that were left out because the library has them already.
 */
repeats: number, 
/**
 * The first few.
 */
problems: Array<string>, 
/**
 * The first few warnings about what was added.
 */
warnings: Array<string>, 
/**
 * What is wrong with the puzzles that have been checked so far.
 */
flaws: Array<string>, 
/**
 * The collection or set. If all games were repeats, it is that of `last`.
 */
into: number, 
/**
 * The last that was added, or with none the last game that was there already.
 */
last: number, };

export type JudgedMove = { 
/**
 * White's, after the move.
 */
win_percent: number, score: string | null, fault: Fault | null, };

export type LineView = { 
/**
 * From White's side, such as `+0.31` or `#-2`.
 */
score: string, 
/**
 * White's winning chances, from 0 to 100.
 */
win_percent: number, depth: number, nodes: number, 
/**
 * In UCI's notation.
 */
moves: Array<string>, text: string, };

export type LinesWanted = { game: GameSoFar, lines: number, 
/**
 * In place of the one that the settings choose. An empty name is our own.
 */
engine?: string, };

export type Listed = { total: number, page_size: number, puzzles: Array<PuzzleView>, };

export type Listing = { set: number, 
/**
 * The puzzles to pass over.
 */
from: number, };

export type Live = { 
/**
 * Of the present round, where there are several.
 */
done: number, total: number, note: string, boards: Array<LiveBoard | null>, };

export type LiveBoard = { names: [string, string], board: BoardView, };

export type Mode = { "kind": "rated", theme: string | null, } | { "kind": "in_order" } | { "kind": "missed" } | { "kind": "due" } | { "kind": "timed", seconds: number, } | { "kind": "homework", id: number, };

export type NewBook = { name: string, filter: Filter, plies: number, 
/**
 * A position is kept if this many games reached it.
 */
least_games: number, 
/**
 * Take only the moves of the filter's player and colour.
 */
one_side?: boolean, };

export type NewDrill = { drill: Drill, name: string, };

export type NewGame = { start: Start, seats: [Seat, Seat], colours: Colours, timing: Timing, };

export type NewHomework = { class: number, title: string, 
/**
 * Such as 2025-01-31.
 */
due: string, selection: Selection, };

export type NewProfile = { name: string, 
/**
 * A first guess, which the first few puzzles correct.
 */
rating: number, };

export type NewPuzzle = { start: Start, 
/**
 * The same board with the other side to move, if a picture left that open.
 */
turned?: Start | null, 
/**
 * With neither this nor `task`, the task is to win, or else to win material.
 */
mate_in?: number | null, 
/**
 * In words, such as `Mate in 2` or `Save the piece`.
 */
task?: string | null, 
/**
 * A puzzle whose place it takes, in whichever set.
 */
replaces?: number | null, 
/**
 * A set's name; a new one is made if need be.
 */
set: string, };

export type NewRepertoire = { name: string, colour: Side, };

export type NodeView = { parent: number | null, 
/**
 * The main move first.
 */
children: Array<number>, 
/**
 * The number and side of the move that led here.
 */
number: number, side: Side, san: string, uci: string, nags: Array<number>, preface: string, comment: string, 
/**
 * The code and the name of this very position, if it has them.
 */
opening: string | null, board: BoardView, };

export type Opinion = { "kind": "lines", engine: string, lines: Array<LineView>, } | { "kind": "over", result: string, win_percent: number, };

export type Opponent = { "kind": "zeitnot", personality: string, level: number | null, } | { "kind": "outside", name: string, } | { "kind": "sparring", player: string, level: number, pool: string, };

export type OptionView = { "kind": "check", name: string, default: boolean, } | { "kind": "spin", name: string, default: number, min: number, max: number, } | { "kind": "combo", name: string, default: string, choices: Array<string>, };

export type PlaceView = { "kind": "position", fen: string, } | { "kind": "game", id: number, ply: number, };

export type Plan = { profile: number, set: number, mode: Mode, };

export type PlayedView = { number: number, side: Side, san: string, };

export type PlayerView = { accuracy: number | null, inaccuracies: number, mistakes: number, blunders: number, };

export type Profile = { id: number, name: string, rating: number, points: number, };

export type ProfileView = { summary: string, 
/**
 * With no weakness, there is one entry that says so, and has the most avoidable mistakes.
 */
findings: Array<FindingView>, sections: Array<SectionView>, 
/**
 * A whole HTML page.
 */
report: string, 
/**
 * The positions to practise, as a set of puzzles in PGN.
 */
practice: string, };

export type Progress = { tried: number, 
/**
 * At the first attempt, as in the themes.
 */
solved: number, missed: number, due: number, 
/**
 * After each of the latest puzzles.
 */
ratings: Array<number>, 
/**
 * The most solved in a round, by its seconds.
 */
best_rounds: Array<[number, number]>, 
/**
 * The most tried first.
 */
themes: Array<ThemeProgress>, };

export type PupilResults = { profile: Profile, tasks: Array<TaskResult>, 
/**
 * From all of the pupil's training.
 */
weak_themes: Array<ThemeProgress>, };

export type PuzzleResults = { puzzle: PuzzleView, 
/**
 * Its number, for the first pupil who has it.
 */
number: number, tried: number, missed: number, 
/**
 * Each wrong move with how many pupils tried it, the commonest first.
 */
tries: Array<[string, number]>, };

export type PuzzleView = { id: number, start: Start, board: BoardView, 
/**
 * Such as `Mate in 2`.
 */
goal: string, task: string, solution: string, themes: Array<string>, rating: number, flaw: string | null, };

export type QuestionView = { line: string, opening: string | null, board: BoardView, };

export type ReadBoard = { place: string, 
/**
 * The board alone and straightened, as the address of a PNG.
 */
picture: string, placement: string, bottom: Side, turn: Side, is_turn_a_guess: boolean, 
/**
 * The least sure first.
 */
doubtful: Array<string>, 
/**
 * For each square, what was read there and then what else it may hold, as letters of a FEN with 1 for nothing.
 */
contents: { [key in string]: string }, };

export type Reading = { "kind": "board", board: ReadBoard, } | { "kind": "end", problems: Array<string>, };

export type Remark = { 
/**
 * From 1.
 */
ply: number, label: string, among_peers: string | null, };

export type RepertoireRow = { 
/**
 * That of its collection, by which it is also deleted.
 */
id: number, name: string, colour: Side, };

export type Retried = { san: string, 
/**
 * A review would not mark it.
 */
is_good: boolean, board: BoardView, };

export type Retry = { game: GameSoFar, text: string, 
/**
 * The move that was made in the game.
 */
mistake: string, };

export type ReviewView = { players: [PlayerView, PlayerView], start_win_percent: number, 
/**
 * Those of the main line.
 */
moves: Array<JudgedMove>, 
/**
 * The mistakes that could have been avoided, the costliest first.
 */
avoidable: Array<Remark>, praised: Array<Remark>, };

export type Reviewing = { "kind": "working", done: number, total: number, } | { "kind": "done", review: ReviewView, };

export type RunResult = { "kind": "done", answer: Answer, } | { "kind": "failed", cause: string, } | { "kind": "cancelled" };

export type RunView = { id: number, title: string, 
/**
 * With neither of these, it was broken off and cannot go on.
 */
live: Live | null, ending: RunResult | null, };

export type Score = { solved: number, missed: number, points: number, };

export type ScriptedMove = { 
/**
 * In SAN, and in each way that the board can send it.
 */
names: Array<string>, 
/**
 * What stands for it in the code.
 */
bits: number, view: AttemptView, 
/**
 * Which of the puzzle's turns follows it.
 */
next: number | null, };

export type Search = { filter: Filter, 
/**
 * The last game of the page before.
 */
before: number | null, };

export type Seat = { "kind": "person", name: string, } | { "kind": "computer", opponent: Opponent, };

export type SectionView = { title: string, guide: string, 
/**
 * The first so many columns are text, and the others figures.
 */
text_columns: number, headings: Array<string>, rows: Array<Array<string>>, 
/**
 * For each row, if they lead anywhere.
 */
places: Array<PlaceView>, };

export type Seen = { source: Source, revision: number, };

export type Selection = { set: number, theme: string | null, 
/**
 * The lowest and the highest.
 */
ratings: [number, number] | null, count: number, 
/**
 * Each pupil gets puzzles near their own rating.
 */
is_fitted: boolean, };

export type SessionStep = { session: number, step: Step, };

export type SessionView = { id: number, profile: Profile, score: Score, milliseconds_left: number | null, attempt: AttemptView | null, };

export type SetChange = { "kind": "reorder", id: number, to: number, } | { "kind": "move", ids: Array<number>, to: string, } | { "kind": "copy", ids: Array<number>, to: string, } | { "kind": "remove", ids: Array<number>, } | { "kind": "undo", former: Array<Former>, };

export type Settings = { 
/**
 * The page knows the names of its themes, boards, pieces and backgrounds.
 */
theme: string, board: string, pieces: string, background: string, coordinates: boolean, shows_moves: boolean, explains_illegal_moves: boolean, shows_thinking: boolean, sounds: boolean, premoves: boolean, 
/**
 * The user's name in the library's games.
 */
player: string, lines: number, rating: number, last_game: NewGame | null, ponders: boolean, 
/**
 * A level does not take a person's time over its moves.
 */
replies_at_once: boolean, plays_from_book: boolean, 
/**
 * With none, the built-in main lines.
 */
book: number | null, 
/**
 * With none, Zeitnot's own engine.
 */
analyst: string | null, 
/**
 * Of Zeitnot's own engine.
 */
options: { [key in string]: string }, };

export type Shelf = { id: number, name: string, count: number, };

export type Side = "white" | "black";

export type Source = { "kind": "saved", id: number, } | { "kind": "fresh", start: Start, } | { "kind": "draft", id: number, };

export type Start = { variant: string, 
/**
 * With none, the variant's own; for Chess960, one by lot.
 */
fen: string | null, };

export type Step = { "kind": "move", text: string, } | { "kind": "hint" } | { "kind": "show" } | { "kind": "next" };

export type Study = { 
/**
 * None until it is saved.
 */
id: number | null, 
/**
 * Set while there are changes that are not saved.
 */
draft: number | null, revision: number, start: Start, pgn: string, heading: Heading, 
/**
 * The root first.
 */
nodes: Array<NodeView>, at: number, review: ReviewView | null, };

export type TallyView = { games: number, 
/**
 * White's wins, draws and Black's wins.
 */
results: [number, number, number], 
/**
 * Both of the side to move.
 */
score: number | null, mean_rating: number | null, last_date: string | null, };

export type TaskResult = { number: number, puzzle: number, 
/**
 * At the first try. None if it has not been tried.
 */
is_solved: boolean | null, day: string | null, 
/**
 * The moves that were not right, each after the right ones that led to it.
 */
tries: Array<string>, };

export type ThemeProgress = { name: string, label: string, tried: number, solved: number, };

export type Timing = { "kind": "depth", plies: number, } | { "kind": "move_time", seconds: number, } | { "kind": "repeating", moves: number, minutes: number, } | { "kind": "increment", minutes: number, increment: number, } | { "kind": "until_stopped" } | { "kind": "armageddon", white_seconds: number, black_seconds: number, increment: number, };

export type Turn = { view: AttemptView, 
/**
 * The square of the piece to move.
 */
hint: string, 
/**
 * The first is right.
 */
answers: Array<ScriptedMove>, };

export type Upload = { id: number, 
/**
 * For messages only.
 */
name: string, };

export type Which = number | Source;

export type Work<T> = { "kind": "working", done: number, total: number | null, note: string, } | { "kind": "done", value: T, };

export type Calls = {
  "catalogue": { input: null; output: Catalogue };
  "pupil": { input: null; output: number | null };
  "settings/read": { input: null; output: Settings };
  "settings/write": { input: Settings; output: null };
  "play/start": { input: NewGame; output: number };
  "play/latest": { input: null; output: number | null };
  "play/act": { input: Act; output: null };
  "play/hint": { input: number; output: Hint };
  "play/drill": { input: NewDrill; output: number };
  "analysis/open": { input: Source; output: Study };
  "analysis/edit": { input: Change; output: Study };
  "analysis/book": { input: GameSoFar; output: Array<BookMoveView> };
  "analysis/retry": { input: Retry; output: Retried };
  "drafts/open": { input: Source; output: Study };
  "drafts/edit": { input: Change; output: Study };
  "drafts/save": { input: Seen; output: Study };
  "drafts/discard": { input: Seen; output: Study };
  "drafts/list": { input: null; output: Array<DraftRow> };
  "drafts/paste": { input: string; output: Source };
  "editor/check": { input: Start; output: Checked };
  "games/search": { input: Search; output: Found };
  "games/explore": { input: Exploring; output: Explored };
  "games/players": { input: null; output: Array<string> };
  "games/import": { input: Import; output: Imported };
  "accounts/list": { input: null; output: Array<Account> };
  "games/copy": { input: GameCopy; output: number };
  "games/delete": { input: number; output: null };
  "collections/list": { input: null; output: Array<Shelf> };
  "collections/delete": { input: number; output: null };
  "books/list": { input: null; output: Array<BookRow> };
  "books/build": { input: NewBook; output: number };
  "books/import": { input: Upload; output: number };
  "books/edit": { input: BookEdit; output: null };
  "books/delete": { input: number; output: null };
  "library/restore": { input: Upload; output: string };
  "repertoires/list": { input: null; output: Array<RepertoireRow> };
  "repertoires/add": { input: NewRepertoire; output: number };
  "repertoires/chapter": { input: number; output: number };
  "repertoires/import": { input: Chapters; output: Imported };
  "repertoires/drill": { input: number; output: DrillView };
  "repertoires/answer": { input: DrillAnswer; output: DrillVerdict };
  "profiles/list": { input: null; output: Array<Profile> };
  "profiles/add": { input: NewProfile; output: number };
  "profiles/delete": { input: number; output: null };
  "profiles/progress": { input: number; output: Progress };
  "profiles/address": { input: AddressWanted; output: Address };
  "sets/list": { input: null; output: Array<Shelf> };
  "sets/puzzles": { input: Listing; output: Listed };
  "sets/change": { input: SetChange; output: Array<Former> };
  "sets/themes": { input: null; output: Array<[string, string]> };
  "sets/import": { input: Import; output: Imported };
  "sets/delete": { input: number; output: null };
  "sets/findings": { input: number; output: Findings };
  "puzzles/add": { input: NewPuzzle; output: Examined };
  "train/start": { input: Plan; output: SessionView };
  "train/act": { input: SessionStep; output: SessionView };
  "classes/list": { input: null; output: Array<Class> };
  "classes/save": { input: ClassForm; output: number };
  "classes/delete": { input: number; output: null };
  "homework/set": { input: NewHomework; output: Assigned };
  "homework/list": { input: number; output: Array<Homework> };
  "homework/own": { input: number; output: Array<Homework> };
  "homework/results": { input: number; output: HomeworkResults };
  "homework/delete": { input: number; output: null };
  "handouts/make": { input: ForHome; output: number };
  "handouts/hand_in": { input: HandIn; output: HandedIn };
  "lab/start": { input: Experiment; output: number };
  "lab/cancel": { input: number; output: null };
  "lab/delete": { input: number; output: null };
};

export type Feeds = {
  "play/watch": { input: number; output: GameView };
  "analysis/lines": { input: LinesWanted; output: Opinion };
  "analysis/review": { input: string; output: Reviewing };
  "diagrams/read": { input: Upload; output: Reading };
  "games/fetch": { input: Fetch; output: Work<FetchOutcome> };
  "player/profile": { input: Filter; output: Work<ProfileView> };
  "player/dossier": { input: Filter; output: Work<DossierView> };
  "repertoires/check": { input: Checking; output: Work<Array<SectionView>> };
  "sets/check": { input: number; output: Findings };
  "lab/watch": { input: null; output: Array<RunView> };
};
