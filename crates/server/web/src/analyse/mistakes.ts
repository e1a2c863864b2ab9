// A review's marked moves, as positions to try again.
import type { Side, Study } from "../api/types";
import type { Mistake } from "../board/Practice";
import { SIGNS, gameSoFar, glyph, judgements, numberText } from "./paths";

export function mistakesOf(study: Study, side: Side): Mistake[] {
  return [...judgements(study)].flatMap(([id, judgement]) => {
    const [node, fault] = [study.nodes[id], judgement?.fault];
    const before = study.nodes[node?.parent ?? -1];
    if (node?.side !== side || !before || !fault) return [];
    const played = `${numberText(node)} ${node.san}`;
    return {
      label: played + glyph(fault.nag),
      quality: SIGNS[fault.nag]?.[1],
      text: `${fault.name}: the game went ${played}.`,
      game: gameSoFar(study, node.parent ?? 0),
      board: before.board,
      played: node.uci,
      better: [fault.better_text, fault.better[0] ?? ""],
    };
  });
}
