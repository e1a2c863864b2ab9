// A board on which anything goes, and the tools to fill it with.
import type { Api } from "@lichess-org/chessground/api";
import type { Key, Role } from "@lichess-org/chessground/types";
import { Hand, Trash2 } from "lucide-preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Side } from "../api/types";
import { Ground } from "../board/Ground";
import { PieceIcon } from "../board/PieceIcon";
import { ROLES, roleName } from "../board/pieces";
import type { Controlled } from "../ui/fields";
import { capital } from "../ui/format";

export type Tool = "move" | "erase" | `${Side} ${Role}`;

interface EditorBoardProps {
  placement: string;
  variant: string;
  orientation: Side;
  tool: Tool;
  onChange: (placement: string) => void;
}

export function EditorBoard({ placement, variant, orientation, tool, onChange }: EditorBoardProps) {
  const ground = useRef<Api>();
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

export function Palette({ color, variant, value, onChange }: Controlled<Tool> & { color: Side; variant: string }) {
  const button = (tool: Tool, label: string, picture: preact.VNode) => (
    <button
      key={tool}
      type="button"
      title={label}
      aria-label={label}
      aria-pressed={tool === value}
      onClick={() => onChange(tool)}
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
        ),
      )}
      {button("erase", "Remove pieces", <Trash2 aria-hidden="true" />)}
    </div>
  );
}
