// Moves in words, since a screen reader makes nothing of "Nxf3+".
import { LETTERS, ROLES, roleName } from "./pieces";

const MOVE = /\b(?:O-O(-O)?|([KQRBN]?)([a-h]?[1-8]?)(x?)([a-h][1-8])(?:=([KQRBN]))?)\b([+#]?)/g;
const ENDINGS: Record<string, string> = { "+": ", check", "#": ", checkmate" };

/** The text, with each move in SAN spelled out. */
export function spoken(text: string, variant: string) {
  const name = (letter: string) => roleName(ROLES.find((role) => LETTERS[role] === letter) ?? "pawn", variant);
  return text.replace(MOVE, (_, ...[isLong, piece, from, takes, to, promotion, ending]: (string | undefined)[]) => {
    const words = to
      ? [piece && name(piece), from, takes && "takes", to, promotion && `promotes to ${name(promotion)}`]
      : ["castles", isLong ? "queenside" : "kingside"];
    return words.filter(Boolean).join(" ") + (ENDINGS[ending ?? ""] ?? "");
  });
}
