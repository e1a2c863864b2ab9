// Checks a set for as long as it is open, and shows the coach what is flawed.
import { useEffect } from "preact/hooks";
import { useFeed } from "../api/hooks";
import type { Findings } from "../api/types";
import { Problems } from "../library/imports";
import { Dialog } from "../ui/Dialog";
import { Meter } from "../ui/blocks";
import { count, sentence } from "../ui/format";

export function findingsText({ total, checked, mended, unfit }: Findings) {
  const extent =
    checked === total ? count(total, "puzzle") : `${checked.toLocaleString("en")} of ${count(total, "puzzle")}`;
  return `Checked ${extent}: ${mended + unfit === 0 ? "none" : (mended + unfit).toLocaleString("en")} flawed.`;
}

interface CheckProps {
  set: number;
  title: string;
  /** About the file that the set has just come from. */
  notes?: string[];
  onClosed: () => void;
}

export function CheckDialog({ set, title, notes = [], onClosed }: CheckProps) {
  const { value: findings, error } = useFeed("sets/check", set);
  useEffect(() => onClosed, []);
  const flaws = (heading: string, areMended: boolean) => {
    const lines = (findings?.flaws ?? []).filter((it) => it.is_mended === areMended).map((it) => sentence(it.text));
    return lines.length > 0 && [<h3>{heading}</h3>, <Problems lines={lines} />];
  };
  return (
    <Dialog title={title}>
      <Problems lines={notes} />
      <p role="status">{error ? sentence(error) : findings && findingsText(findings)}</p>
      {findings && findings.checked < findings.total && (
        <>
          <Meter label="Check" share={findings.checked / findings.total} />
          <small>You need not wait: each of the others is checked before a pupil gets it.</small>
        </>
      )}
      {flaws("Posed with the true solution instead", true)}
      {flaws("Not posed", false)}
    </Dialog>
  );
}
