import { Puzzle, UserPlus } from "lucide-preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import { call } from "../api/client";
import { useCall } from "../api/hooks";
import type { Plan, Profile } from "../api/types";
import { ClassesScreen } from "../classes/ClassesScreen";
import { ResultsScreen } from "../classes/ResultsScreen";
import { type ScreenProps, go, link, redirect } from "../router";
import { SetsScreen } from "../sets/SetsScreen";
import { Button } from "../ui/Button";
import { Dialog, openDialog } from "../ui/Dialog";
import { Card, Empty, Notice } from "../ui/blocks";
import { Options, TextField, useForm } from "../ui/fields";
import { pupil } from "../visitor";
import { CoachLinks } from "./CoachLinks";
import { Home } from "./Home";
import { Sitting } from "./Sitting";
import { LEVELS } from "./levels";
import { serverTutor } from "./serverTutor";

const HUE_STEP = 67;
/** Kept for this tab, and for this device, so that each child's tablet opens on that child. */
const LAST_PROFILE = "profile";

export function TrainScreen({ path }: ScreenProps) {
  const [first, second] = path;
  if (first === "sets") return <SetsScreen chosen={second} />;
  if (first === "classes") return <ClassesScreen chosen={second} />;
  return first === "homework" ? <ResultsScreen id={Number(second)} /> : <Training path={path} />;
}

/** Only the address says who is training, so that no other tab and no earlier choice can change that unseen. */
export function Training({ path: [first, second] }: ScreenProps) {
  const [plan, setPlan] = useState<Plan>();
  const tutor = useMemo(() => plan && serverTutor(plan), [plan]);
  const begin = (chosen: Plan) => {
    setPlan(chosen);
    go("train", chosen.profile, "puzzles");
  };
  if (second === undefined || !tutor || String(plan?.profile) !== first) return <Lobby chosen={first} begin={begin} />;
  const [isTimed, canAnalyse] = [plan?.mode.kind === "timed", pupil.value === null];
  return <Sitting key={first} {...{ tutor, isTimed, canAnalyse }} leave={() => go("train", first)} />;
}

function Lobby({ chosen, begin }: { chosen: string | undefined; begin: (plan: Plan) => void }) {
  const { value: profiles, error, reload } = useCall("profiles/list", null);
  const named = (wanted: string | null | undefined) => profiles?.find(({ id }) => String(id) === wanted);
  const profile = named(chosen);
  useEffect(() => {
    if (profile) for (const memory of [sessionStorage, localStorage]) memory.setItem(LAST_PROFILE, String(profile.id));
    if (chosen !== undefined) return;
    const last = named(sessionStorage.getItem(LAST_PROFILE) ?? localStorage.getItem(LAST_PROFILE));
    const usual = profiles?.length === 1 ? profiles[0] : last;
    if (usual) redirect("train", usual.id);
  }, [chosen, profiles]);
  if (!profiles) return <Empty text={error} />;
  const home = profile && <Home key={profile.id} {...{ profile, begin }} onDeleted={reload} />;
  if (pupil.value !== null) {
    return (
      <div class="page columns train">
        <h2>{`Hello, ${profile?.name ?? ""}`}</h2>
        {home}
      </div>
    );
  }
  const add = (
    <Button
      look={profiles.length > 0 ? undefined : "primary"}
      icon={UserPlus}
      onClick={() => openDialog(<ProfileDialog onAdded={reload} />)}
    >
      New profile
    </Button>
  );
  if (profiles.length === 0) {
    return (
      <div class="page">
        <Notice icon={Puzzle} title="Who is training?">
          <p>
            Solve puzzles and learn the basic mates. A profile keeps your points, your rating and the puzzles to try
            again.
          </p>
          {add}
          <CoachLinks here="pupils" />
        </Notice>
      </div>
    );
  }
  return (
    <div class="page columns train">
      <Card title="Who is training?" actions={<CoachLinks here="pupils" />}>
        <nav class="people" aria-label="Profiles">
          {profiles.map((it) => (
            <Person key={it.id} profile={it} isCurrent={it === profile} />
          ))}
          {add}
        </nav>
      </Card>
      {home}
    </div>
  );
}

function Person({ profile: { id, name }, isCurrent }: { profile: Profile; isCurrent: boolean }) {
  return (
    <a href={link("train", id)} aria-current={isCurrent || undefined}>
      <i aria-hidden="true" style={{ "--hue": String(id * HUE_STEP) }}>
        {Array.from(name)[0]?.toUpperCase()}
      </i>
      <span class="name">{name}</span>
    </a>
  );
}

function ProfileDialog({ onAdded }: { onAdded: () => void }) {
  const [profile, part] = useForm({ name: "", rating: 700 });
  const add = async () => {
    go("train", await call("profiles/add", profile));
    onAdded();
  };
  return (
    <Dialog title="New profile" action="Add" onSubmit={add}>
      <TextField label="Name" required {...part("name")} />
      <Options label="Start as" choices={LEVELS} {...part("rating")} />
    </Dialog>
  );
}
