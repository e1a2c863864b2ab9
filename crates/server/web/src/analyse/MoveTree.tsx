// The main line in two columns, with comments and variations running between its rows.
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { reveal } from "../board/Stepper";
import { classes } from "../ui/format";
import { SIGNS, glyph, judgements, mainLine, numberText, signsOf } from "./paths";
import type { Desk } from "./useStudy";

export function MoveTree({ desk }: { desk: Desk }) {
  const list = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => reveal(list.current), [desk.study]);
  const content = useMemo(() => rows(desk), [desk.study]);
  return (
    <div ref={list} class="moves" role="group" aria-label="Moves">
      {content}
    </div>
  );
}

function rows({ study, select, edit }: Desk) {
  const { nodes } = study;
  const judged = judgements(study);

  const button = (id: number, prefix = "") => {
    const [node, judgement] = [nodes[id], judged.get(id)];
    if (!node) return null;
    const nags = signsOf(node, judgement);
    const quality = nags.map((nag) => SIGNS[nag]?.[1]).find(Boolean);
    return (
      <button
        type="button"
        class={classes("move", node.side, quality)}
        aria-current={id === study.at || undefined}
        onClick={() => select(id)}
      >
        {prefix + node.san + nags.map(glyph).join("")}
        {judgement?.score && <small aria-hidden="true">{judgement.score}</small>}
      </button>
    );
  };
  const comment = (text: string | undefined) => text && <span class="comment">{text} </span>;
  const rivals = (id: number) => nodes[nodes[id]?.parent ?? -1]?.children.slice(1) ?? [];

  const variation = (first: number): ComponentChildren => {
    let needsNumber = true;
    return mainLine(study, first).map((id) => {
      const node = nodes[id];
      if (!node) return null;
      const [others, prefix] = [
        id === first ? [] : rivals(id),
        needsNumber || node.side === "white" ? `${numberText(node)} ` : "",
      ];
      needsNumber = others.length > 0 || node.comment !== "";
      return [
        comment(node.preface),
        button(id, prefix),
        " ",
        comment(node.comment),
        others.map((it) => <span class="nested">{variation(it)}</span>),
      ];
    });
  };

  let isBroken = true;
  return mainLine(study).map((id) => {
    const node = nodes[id];
    if (!node || node.parent === null) return node?.comment && <div class="aside">{comment(node.comment)}</div>;
    const { parent } = node;
    const [others, fault, startsRow] = [rivals(id), judged.get(id)?.fault, isBroken || node.side === "white"];
    const advice = fault && !others.some((it) => nodes[it]?.uci === fault.better[0]) ? fault : undefined;
    isBroken = others.length > 0 || node.comment !== "" || advice !== undefined;
    return [
      startsRow && <span class="number">{node.number}</span>,
      button(id),
      isBroken && (
        <div class="aside">
          {comment(node.comment)}
          {advice && (
            <button
              type="button"
              class="advice"
              title={advice.among_peers ?? undefined}
              onClick={() => void edit({ kind: "moves", moves: advice.better }, parent)}
            >
              <b class={SIGNS[advice.nag]?.[1]}>{advice.name}.</b> Better is {advice.better_text}
            </button>
          )}
          {others.map((it) => (
            <div class="variation">{variation(it)}</div>
          ))}
        </div>
      ),
    ];
  });
}
