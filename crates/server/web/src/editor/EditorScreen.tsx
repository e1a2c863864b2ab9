// Sets up a position. It only hands the position on, so the game that was open stays as it was.
import type { Api } from "@lichess-org/chessground/api";
import { read } from "@lichess-org/chessground/fen";
import {
  Check,
  CircleAlert,
  CircleCheck,
  Copy,
  Download,
  Eraser,
  Puzzle,
  Repeat2,
  RotateCcw,
  ScanLine,
  Swords,
  X,
} from "lucide-preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { call, save } from "../api/client";
import { useCall } from "../api/hooks";
import type { Side } from "../api/types";
import { VARIANT_CHOICES } from "../board/variants";
import { type ScreenProps, go, readStart, redirect, startParts } from "../router";
import { AddPuzzleDialog } from "../sets/AddPuzzleDialog";
import { Button } from "../ui/Button";
import { openDialog } from "../ui/Dialog";
import { Stage } from "../ui/blocks";
import { copy } from "../ui/clipboard";
import { Select, Switch, TextField } from "../ui/fields";
import { classes, other, sentence } from "../ui/format";
import { EditorBoard, Palette, type Tool, TurnField } from "./EditorBoard";

const EMPTY = "8/8/8/8/8/8/8/8";
const RIGHTS = [
  ["K", "White O-O"],
  ["Q", "White O-O-O"],
  ["k", "Black O-O"],
  ["q", "Black O-O-O"],
] as const;

/** Which of `RIGHTS` a letter of a FEN stands for. Chess960 may name the rook's file. */
function rightOf(letter: string, placement: string) {
  const [file, isBlack] = [letter.toLowerCase(), letter === letter.toLowerCase()];
  if ("kq".includes(file)) return letter;
  const king = [...read(placement)].find(([, it]) => it.role === "king" && (it.color === "black") === isBlack);
  const side = file > (king?.[0].charAt(0) ?? "e") ? "k" : "q";
  return isBlack ? side : side.toUpperCase();
}

export function EditorScreen({ path }: ScreenProps) {
  const first = readStart(path);
  const [variant, setVariant] = useState(first.variant);
  const ground = useRef<Api>();
  const [typed, setText] = useState(first.fen);
  const [orientation, setOrientation] = useState<Side>("white");
  const [tool, setTool] = useState<Tool>("move");
  /** All that the user has chosen. Rights that the board rules out for now stay, while the pieces are on their way. */
  const [wanted, setWanted] = useState(`${EMPTY} w`);
  const { value: checked, error, isCurrent } = useCall("editor/check", { variant, fen: typed });
  const text = typed ?? checked?.fen ?? "";
  const reset = async () => setText((await call("editor/check", { variant, fen: null })).fen);
  // Back and a reload then come to this position.
  const remember = (fen: string | null) => redirect("editor", ...startParts({ variant, fen }));
  useLayoutEffect(() => {
    if (!checked || !isCurrent) return;
    setWanted(checked.wanted);
    remember(typed === null ? null : checked.wanted);
  }, [checked]);

  const [placement = EMPTY, turn = "w", rights = "", passed = "-", ...counters] = wanted.split(" ");
  const castling = rights.replace(/[^a-z]/gi, "");
  const compose = (change: { placement?: string; turn?: string; castling?: string; rest?: string }) => {
    const parts = { placement, turn, castling, rest: [passed, ...counters].join(" "), ...change };
    const fen = `${parts.placement} ${parts.turn} ${parts.castling || "-"} ${parts.rest}`;
    setWanted(fen);
    setText(fen);
    remember(fen);
  };
  const letters = castling.split("");
  const nameOf = (letter: string) => rightOf(letter, placement);
  const allow = (right: string, isOn: boolean) => {
    const kept = RIGHTS.flatMap(([it]) =>
      it === right ? (isOn ? [it] : []) : letters.filter((letter) => nameOf(letter) === it),
    );
    compose({ castling: kept.join("") });
  };

  const problem = error ?? checked?.problem;
  const start = checked && isCurrent && !problem ? { variant, fen: checked.fen } : undefined;
  const toAnalyse = start ?? (isCurrent && checked?.is_over ? { variant, fen: checked.fen } : undefined);
  const fen = toAnalyse?.fen ?? text;
  const palette = (color: Side) => <Palette {...{ ground, color, variant }} value={tool} onChange={setTool} />;
  return (
    <Stage
      above={palette(other(orientation))}
      board={
        <EditorBoard
          {...{ ground, placement, variant, orientation, tool }}
          onChange={(it) => compose({ placement: it })}
        />
      }
      below={palette(orientation)}
    >
      <div class="setup">
        <div class="stack">
          <h2>Set up a position</h2>
          <p class={classes("verdict", problem ? "problem" : "fine")} role="status">
            {problem ? <CircleAlert aria-hidden="true" /> : <CircleCheck aria-hidden="true" />}
            {problem ? sentence(problem) : "This position can be played."}
          </p>
          <div class="row">
            <Button icon={RotateCcw} onClick={reset}>
              Start
            </Button>
            <Button icon={Eraser} onClick={() => compose({ placement: EMPTY, castling: "", rest: "- 0 1" })}>
              Clear
            </Button>
            <Button icon={Repeat2} onClick={() => setOrientation(other(orientation))}>
              Flip
            </Button>
          </div>
          <div class="row">
            <TurnField value={turn === "b" ? "black" : "white"} onChange={(it) => compose({ turn: it.charAt(0) })} />
            <Select label="Variant" choices={VARIANT_CHOICES} value={variant} onChange={setVariant} />
          </div>
          <fieldset class="field">
            <legend>Castling</legend>
            <div class="grid">
              {RIGHTS.map(([right, label]) => (
                <Switch
                  key={right}
                  label={label}
                  value={letters.map(nameOf).includes(right)}
                  onChange={(isOn) => allow(right, isOn)}
                />
              ))}
            </div>
            {checked?.warnings.map((warning) => (
              <small key={warning}>{sentence(warning)}.</small>
            ))}
          </fieldset>
          <TextField label="FEN" rows={2} value={text} onChange={setText} />
          <div class="actions">
            <Button look="quiet" icon={Copy} onClick={() => copy(fen, "FEN")}>
              Copy
            </Button>
            <Button look="quiet" icon={Download} onClick={() => save(new Blob([`${fen}\n`]), "position.fen")}>
              Save
            </Button>
            <Button
              look="quiet"
              icon={Puzzle}
              disabled={!start}
              onClick={() => start && openDialog(<AddPuzzleDialog start={start} />)}
            >
              Add to a puzzle set
            </Button>
            <Button look="quiet" icon={ScanLine} onClick={() => go("diagrams")}>
              From a picture
            </Button>
          </div>
        </div>
        <div class="row">
          <Button icon={X} onClick={() => (history.length > 1 ? history.back() : go("analyse"))}>
            Cancel
          </Button>
          <Button icon={Swords} disabled={!start} onClick={() => start && go("play", "new", ...startParts(start))}>
            Play
          </Button>
          <Button
            look="primary"
            icon={Check}
            disabled={!toAnalyse}
            onClick={() => toAnalyse && go("analyse", "new", ...startParts(toAnalyse))}
          >
            Analyse
          </Button>
        </div>
      </div>
    </Stage>
  );
}
