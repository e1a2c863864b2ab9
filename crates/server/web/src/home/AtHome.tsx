// A file of puzzles for home: a cover, the puzzles, and the code to hand in.
import { ArrowRight, Copy, Puzzle, Trophy, Users } from "lucide-preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import type { Handout } from "../api/types";
import { Sitting } from "../train/Sitting";
import { Button } from "../ui/Button";
import { Notice } from "../ui/blocks";
import { copy } from "../ui/clipboard";
import { count, dayText } from "../ui/format";
import { Toast } from "../ui/toast";
import { HomeTutor } from "./HomeTutor";
import { codeOf } from "./code";

export function AtHome({ handout }: { handout: Handout }) {
  const tutor = useMemo(() => new HomeTutor(handout), [handout]);
  const [isSitting, setSitting] = useState(false);
  useEffect(() => void (document.title = handout.title), [handout]);
  const leave = () => setSitting(false);
  return (
    <main class="alone">
      <h1 class="unseen">{handout.title}</h1>
      {isSitting ? (
        <Sitting {...{ tutor, leave }} onEnd={leave} />
      ) : (
        <Cover {...{ handout, tutor }} begin={() => setSitting(true)} />
      )}
      <Toast />
    </main>
  );
}

function Cover({ handout, tutor, begin }: { handout: Handout; tutor: HomeTutor; begin: () => void }) {
  const { left, results } = tutor;
  const [earlier, setEarlier] = useState(tutor.earlier);
  const passOn = () => {
    tutor.passOn();
    setEarlier(tutor.earlier);
  };
  const [tried, code] = [results.filter((result) => result !== null), codeOf(handout, results)];
  const solved = tried.filter((result) => result === "solved").length;
  return (
    <div class="page">
      <Notice icon={left > 0 ? Puzzle : Trophy} title={handout.title}>
        <p>
          {handout.pupil !== null && `For ${handout.pupil}. `}
          {left > 0 && `${count(left, "puzzle")} to do${handout.due ? ` by ${dayText(handout.due)}` : ""}. `}
          {tried.length > 0 && `You solved ${solved} of ${tried.length} at the first try.`}
        </p>
        {left > 0 && (
          <Button look="primary" icon={ArrowRight} onClick={begin}>
            {tried.length > 0 ? "Go on" : "Start"}
          </Button>
        )}
        {tried.length > 0 && (
          <>
            <p>{left > 0 ? "If you stop here, give" : "Well done! Give"} your coach this code.</p>
            <output class="code" aria-label="Your code">
              {code}
            </output>
            <Button icon={Copy} onClick={() => copy(code, "code")}>
              Copy the code
            </Button>
            {handout.pupil === null && (
              <Button look="quiet" icon={Users} onClick={passOn}>
                Someone else's turn
              </Button>
            )}
          </>
        )}
        {earlier.length > 0 && <p>{`The codes of those before you, the latest first: ${earlier.join(", ")}`}</p>}
      </Notice>
    </div>
  );
}
