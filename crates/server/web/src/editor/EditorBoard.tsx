// A board on which anything goes, and the tools to fill it with.
import type { Api } from "@lichess-org/chessground/api";
import type { Key, Role } from "@lichess-org/chessground/types";
import { Hand, Trash2 } from "lucide-preact";
import { type MutableRef, useLayoutEffect } from "preact/hooks";
import type { Side } from "../api/types";
import { Ground } from "../board/Ground";
import { PieceIcon } from "../board/PieceIcon";
import { ROLES, roleName } from "../board/pieces";
import { type Controlled, Options } from "../ui/fields";
import { capital } from "../ui/format";

export type Tool = "move" | "erase" | `${Side} ${Role}`;

type GroundRef = MutableRef<Api | undefined>;

interface EditorBoardProps {
  ground: GroundRef;
  placement: string;
  variant: string;
  orientation: Side;
  tool: Tool;
  onChange: (placement: string) => void;
}

export function EditorBoard({ ground, placement, variant, orientation, tool, onChange }: EditorBoardProps) {
  useLayoutEffect(() => {
    ground.current?.set({
      fen: placement,
      movable: { color: tool === "move" ? "both" : undefined },
      events: { change: () => ground.current && onChange(ground.current.getFen()) },
    });
  });
  const paint = (square: Key, _: PointerEvent, api: Api) => {
    if (tool === "move") return;
    const [color, role] = tool.split(" ") as [Side, Role];
    const old = api.state.pieces.get(square);
    const clears = tool === "erase" || (old?.color === color && old.role === role);
    api.setPieces(new Map([[square, clears ? undefined : { color, role }]]));
    onChange(api.getFen());
  };
  const setup = {
    autoCastle: false,
    draggable: { deleteOnDropOff: true },
    highlight: { lastMove: false },
    animation: { enabled: false },
  };
  return <Ground {...{ ground, setup, variant, orientation }} fen={placement} onPress={paint} />;
}

export const SIDES = [
  ["white", "White"],
  ["black", "Black"],
] as const;

export const TurnField = (field: Controlled<Side> & { hint?: string }) => (
  <Options label="To move" choices={SIDES} {...field} />
);

type PaletteProps = Controlled<Tool> & { ground: GroundRef; color: Side; variant: string };

/** A click chooses a tool, and a piece can be dragged to the board. */
export function Palette({ ground, color, variant, value, onChange }: PaletteProps) {
  const drag = (role: Role, event: MouseEvent) => {
    if (event.button !== 0) return;
    ground.current?.state.dom.bounds.clear();
    ground.current?.dragNewPiece({ color, role }, event, true);
  };
  const button = (tool: Tool, label: string, picture: preact.VNode, role?: Role) => (
    <button
      key={tool}
      type="button"
      title={label}
      aria-label={label}
      aria-pressed={tool === value}
      onClick={() => onChange(tool)}
      onMouseDown={role && ((event) => drag(role, event))}
    >
      {picture}
    </button>
  );
  return (
    <div class="palette" role="group" aria-label={`${capital(color)}'s pieces`}>
      {button("move", "Move pieces", <Hand aria-hidden="true" />)}
      {ROLES.map((role) =>
        button(
          `${color} ${role}`,
          capital(`${color} ${roleName(role, variant)}`),
          <PieceIcon {...{ role, color, variant }} />,
          role,
        ),
      )}
      {button("erase", "Remove pieces", <Trash2 aria-hidden="true" />)}
    </div>
  );
}
