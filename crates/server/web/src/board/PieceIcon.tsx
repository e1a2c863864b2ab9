import type { Color, Role } from "@lichess-org/chessground/types";
import { h } from "preact";
import { settings } from "../settings/store";
import { classes } from "../ui/format";
import { isShatranj } from "./pieces";

/** The classes under which chessground's pieces get their pictures. */
export const setClasses = (variant: string, set = settings().pieces) =>
  classes(`set-${set}`, isShatranj(variant) && "shatranj");

export function PieceIcon({
  role,
  color,
  variant = "chess",
  set,
}: {
  role: Role;
  color: Color;
  variant?: string;
  set?: string;
}) {
  return (
    <span class={`piece-icon ${setClasses(variant, set)}`} aria-hidden="true">
      <span class="cg-wrap">{h("piece", { class: `${role} ${color}` })}</span>
    </span>
  );
}
