import { Dialog } from "../ui/Dialog";
import { Options, TextField, useForm } from "../ui/fields";
import { resultText } from "../ui/format";
import type { Desk } from "./useStudy";

const RESULTS = ["1-0", "1/2-1/2", "0-1", "*"].map(
  (result) => [result, result === "*" ? "None" : resultText(result)] as const,
);

export function HeadingDialog({ desk }: { desk: Desk }) {
  const [heading, part] = useForm({ ...desk.study.heading, result: desk.study.heading.result || "*" });
  return (
    <Dialog title="Players and event" action="Change" onSubmit={() => desk.edit({ kind: "heading", heading })}>
      <div class="row">
        <TextField label="White" {...part("white")} />
        <TextField label="Black" {...part("black")} />
      </div>
      <div class="row">
        <TextField label="Event" {...part("event")} />
        <TextField label="Date" {...part("date")} />
      </div>
      <Options label="Result" choices={RESULTS} {...part("result")} />
    </Dialog>
  );
}
