// The analysis board and its panel.
import { ClipboardPaste, FilePlus, Pencil, Redo2, Share, SquarePen, Swords, Undo2 } from "lucide-preact";
import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { useFeed } from "../api/hooks";
import type { Side } from "../api/types";
import { Board, arrow, badge } from "../board/Board";
import { MoveInput } from "../board/MoveInput";
import { Practice } from "../board/Practice";
import { spoken } from "../board/spoken";
import { Stepper } from "../board/Stepper";
import { SaveDialog } from "../library/SaveDialog";
import { go, startParts } from "../router";
import { settings } from "../settings/store";
import { Button } from "../ui/Button";
import { openDialog } from "../ui/Dialog";
import { Stage } from "../ui/blocks";
import { Options } from "../ui/fields";
import { capital, other, resultText } from "../ui/format";
import { useKeys } from "../ui/keys";
import { attempt } from "../ui/toast";
import { BookMoves } from "./BookMoves";
import { EngineLines, EvalBar } from "./EngineLines";
import { Explorer } from "./Explorer";
import { HeadingDialog } from "./HeadingDialog";
import { MoveTree } from "./MoveTree";
import { Notes } from "./Notes";
import { PasteDialog, paste } from "./PasteDialog";
import { ReviewPanel, useReview } from "./ReviewPanel";
import { Unsaved } from "./Unsaved";
import { mistakesOf } from "./mistakes";
import { SIGNS, gameSoFar, judgements, mainLine, numberText, openingAt, signsOf } from "./paths";
import { sourceOf } from "./sources";
import type { Desk } from "./useStudy";

const TABS = [
  ["review", "Review"],
  ["notes", "Notes"],
  ["explorer", "Explorer"],
  ["book", "Book"],
] as const;

export interface Wishes {
  wantsReview: boolean;
  /** At the bottom of the board. */
  side: Side;
  wantsExplorer: boolean;
  /** Of the main line, to be shown first. */
  ply: number | undefined;
}

function pasteOnTheBoard({ target, clipboardData }: ClipboardEvent) {
  const text = clipboardData?.getData("text");
  if (text && !(target instanceof Element && target.closest("input, textarea, dialog"))) void attempt(paste(text));
}

export function Analysis({ desk, wantsReview, wantsExplorer, side, ply }: { desk: Desk } & Wishes) {
  const { study, node, select, edit, editing } = desk;
  const [orientation, setOrientation] = useState(side);
  const [tab, setTab] = useState<(typeof TABS)[number][0]>(
    wantsExplorer ? "explorer" : study.nodes.length > 1 ? "review" : "book",
  );
  const [isEngineOn, setEngineOn] = useState(!wantsReview);
  const [practised, setPractised] = useState<Side>();
  const reviewing = useReview(desk, wantsReview);
  const game = gameSoFar(study, study.at);
  const isSearching = isEngineOn && !practised && !reviewing.isRunning;
  const opinion = useFeed(
    "analysis/lines",
    isSearching ? { game, lines: settings().lines, engine: settings().analyst ?? "" } : undefined,
  );
  useLayoutEffect(() => {
    if (ply !== undefined) select(mainLine(study)[ply] ?? 0);
  }, [ply]);
  useEffect(() => {
    addEventListener("paste", pasteOnTheBoard);
    return () => removeEventListener("paste", pasteOnTheBoard);
  }, []);

  const siblings = node.parent === null ? [] : (study.nodes[node.parent]?.children ?? []);
  const stepTo = (at: number | null | undefined) =>
    typeof at === "number" && at !== study.at ? () => select(at) : undefined;
  const sibling = (step: number) => stepTo(siblings[siblings.indexOf(study.at) + step]);
  const [undo, redo] = [() => void editing.undo(), () => void editing.redo()];
  const keys = { "Ctrl+z": undo, "Ctrl+Shift+z": redo, "Ctrl+y": redo, ArrowUp: sibling(-1), ArrowDown: sibling(1) };
  useKeys(practised ? {} : keys);
  if (practised)
    return (
      <Practice
        title={`${capital(practised)}'s mistakes`}
        mistakes={mistakesOf(study, practised)}
        onLeave={() => setPractised(undefined)}
      />
    );

  const move = (text: string) => edit({ kind: "moves", moves: [text] });
  const lines = opinion.isCurrent && opinion.value?.kind === "lines" ? opinion.value.lines : [];
  const shapes = lines.flatMap(({ moves: [first] }, rank) =>
    first ? [rank ? arrow(first, "paleBlue", 8) : arrow(first, "blue", 12)] : [],
  );
  const [sign] = signsOf(node, judgements(study).get(study.at)).flatMap((nag) => (SIGNS[nag] ? [SIGNS[nag]] : []));
  if (sign && node.board.last) shapes.push(badge(node.board.last, ...sign));
  const here = startParts({ variant: study.start.variant, fen: node.board.fen });
  const { white, black, event, date, result } = study.heading;
  const share = async () => {
    await editing.sendTyped();
    const source = sourceOf(editing.study);
    openDialog(<SaveDialog id={source.kind === "fresh" ? null : source} names={[white, black]} fen={node.board.fen} />);
  };
  const opening = openingAt(study, study.at);
  const occasion = event === "Analysis" ? "" : event;
  const players = (white || black) && `${white || "?"} – ${black || "?"}`;
  return (
    <Stage
      above={
        <>
          <strong class="name">{players || occasion || "Analysis board"}</strong>
          <small class="name">
            {[result !== "*" && resultText(result), players && occasion, date].filter(Boolean).join(" · ")}
          </small>
          <Button
            look="icon"
            icon={Pencil}
            label="Edit the players and event"
            onClick={() => openDialog(<HeadingDialog desk={desk} />)}
          />
        </>
      }
      board={
        <>
          <EvalBar opinion={opinion.value} orientation={orientation} />
          <Board view={node.board} {...{ orientation, shapes }} onMove={move} />
        </>
      }
      below={
        <div class="actions">
          <Button look="icon" icon={Undo2} label="Undo" disabled={editing.earlier.length === 0} onClick={undo} />
          <Button look="icon" icon={Redo2} label="Redo" disabled={editing.later.length === 0} onClick={redo} />
          <Button look="quiet" icon={FilePlus} onClick={() => go("analyse", "new")}>
            New
          </Button>
          <Button look="quiet" icon={ClipboardPaste} onClick={() => openDialog(<PasteDialog />)}>
            Paste
          </Button>
          <Button look="quiet" icon={SquarePen} onClick={() => go("editor", ...here)}>
            Edit position
          </Button>
          <Button look="quiet" icon={Swords} onClick={() => go("play", "new", ...here)}>
            Play from here
          </Button>
          <Button look="quiet" icon={Share} onClick={share}>
            Save as
          </Button>
        </div>
      }
    >
      <p class="unseen" role="status">
        {node.parent === null ? "Start" : spoken(`${numberText(node)} ${node.san}`, node.board.variant)}
      </p>
      <EngineLines {...{ opinion }} value={isEngineOn} onChange={setEngineOn} onMove={move} />
      {opening && (
        <p class="opening name" title={opening}>
          {opening}
        </p>
      )}
      <MoveTree desk={desk} />
      <Unsaved desk={desk} />
      <Stepper
        first={stepTo(0)}
        back={stepTo(node.parent)}
        next={stepTo(node.children[0])}
        last={stepTo(mainLine(study, study.at).at(-1))}
        flip={() => setOrientation(other(orientation))}
      >
        <MoveInput onMove={move} />
      </Stepper>
      <section class="drawer">
        <Options label="Show" choices={TABS} value={tab} onChange={setTab} />
        {tab === "review" && <ReviewPanel {...{ desk, reviewing }} onPractise={setPractised} />}
        {tab === "notes" && <Notes key={study.at} desk={desk} />}
        {tab === "explorer" && <Explorer game={game} fen={node.board.fen} onMove={move} />}
        {tab === "book" && <BookMoves game={game} onMove={move} />}
      </section>
    </Stage>
  );
}
