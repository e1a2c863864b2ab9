// Reads the codes that pupils bring from home, one after another.
import { useState } from "preact/hooks";
import { call } from "../api/client";
import type { HandIn, HandedIn, Profile } from "../api/types";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { type Choice, Select, TextField } from "../ui/fields";

function summary({ pupil, title, total, solved, missed, new: fresh, differing }: HandedIn) {
  const left = total - solved - missed;
  const counts = `${pupil}, ${title}: ${solved} solved and ${missed} missed${left > 0 ? `, with ${left} not done` : ""}.`;
  if (differing > 0) return `${counts} For ${differing} of those the homework has another result, which was kept.`;
  return fresh === 0 ? `${counts} All of that was known before.` : counts;
}

export function CodeDialog({ profiles, onRead }: { profiles: Profile[]; onRead: () => unknown }) {
  const [code, setCode] = useState("");
  const [profile, setProfile] = useState<number | null>(null);
  const [read, setRead] = useState<HandIn & HandedIn>();
  const handIn = async (given: HandIn) => {
    setRead({ ...given, ...(await call("handouts/hand_in", given)) });
    setCode("");
    setProfile(null);
    onRead();
  };
  const pupils = profiles.map(({ id, name }) => [id, name] as const);
  const choices: Choice<number | null>[] = [[null, "The one that the file was made for"], ...pupils];
  return (
    <Dialog
      title="Read a code from home"
      action="Read it"
      onSubmit={() => handIn({ code, profile, overrules: false })}
      staysOpen
    >
      <TextField label="Code" required value={code} onChange={setCode} />
      <Select label="Pupil" choices={choices} value={profile} onChange={setProfile} />
      {read && (
        <p class="verdict" role="status">
          {summary(read)}
        </p>
      )}
      {read && read.differing > 0 && (
        <Button onClick={() => handIn({ code: read.code, profile: read.profile, overrules: true })}>
          Take the code's results instead
        </Button>
      )}
    </Dialog>
  );
}
