// A coach's classes, with their pupils and homework.
import { KeyRound, NotebookPen, Pencil, Plus, Tablet, Trash2, Users } from "lucide-preact";
import { call } from "../api/client";
import { useCall } from "../api/hooks";
import type { Class, Profile } from "../api/types";
import { link } from "../router";
import { CoachLinks } from "../train/CoachLinks";
import { Button } from "../ui/Button";
import { confirmFirst, openDialog } from "../ui/Dialog";
import { Card, Empty, Meter } from "../ui/blocks";
import { dueText } from "../ui/format";
import { AddressDialog } from "./AddressDialog";
import { ClassDialog } from "./ClassDialog";
import { CodeDialog } from "./CodeDialog";
import { HomeworkDialog } from "./HomeworkDialog";

export function ClassesScreen({ chosen }: { chosen: string | undefined }) {
  const [classes, profiles] = [useCall("classes/list", null), useCall("profiles/list", null)];
  if (!classes.value || !profiles.value) return <Empty text={classes.error ?? profiles.error} />;
  const all = profiles.value;
  const reload = () => {
    classes.reload();
    profiles.reload();
  };
  const shown = classes.value.find(({ id }) => String(id) === chosen) ?? classes.value[0];
  const edit = (old?: Class) => openDialog(<ClassDialog old={old} profiles={all} onSaved={reload} />);
  return (
    <div class="page with-side">
      <aside class="stack">
        <Card title="Classes" actions={<CoachLinks here="classes" />}>
          <nav class="shelves" aria-label="Classes">
            {classes.value.map(({ id, name, pupils }) => (
              <a key={id} href={link("train", "classes", id)} aria-current={id === shown?.id || undefined}>
                <span class="name">{name}</span>
                <small>{pupils.length}</small>
              </a>
            ))}
          </nav>
          <Button look={shown ? undefined : "primary"} icon={Plus} onClick={() => edit()}>
            New class
          </Button>
          <Button icon={KeyRound} onClick={() => openDialog(<CodeDialog profiles={all} onRead={reload} />)}>
            Read a code from home
          </Button>
        </Card>
      </aside>
      {shown ? (
        <OneClass key={shown.id} {...{ shown, reload }} profiles={all} edit={() => edit(shown)} />
      ) : (
        <section class="card empty">
          <Users aria-hidden="true" />
          <p>Make a class to set homework for its pupils, and to see who did it.</p>
        </section>
      )}
    </div>
  );
}

interface ClassProps {
  shown: Class;
  profiles: Profile[];
  edit: () => void;
  reload: () => unknown;
}

function OneClass({ shown, profiles, edit, reload }: ClassProps) {
  const homework = useCall("homework/list", shown.id, profiles);
  const pupils = profiles.filter(({ id }) => shown.pupils.includes(id));
  const remove = () =>
    confirmFirst(`Delete ${shown.name}?`, "Its homework goes with it. Its pupils keep their profiles.", "Delete", () =>
      call("classes/delete", shown.id).then(reload),
    );
  const set = () => openDialog(<HomeworkDialog group={shown.id} onSet={homework.reload} />);
  const setter = (
    <Button look="primary" icon={NotebookPen} onClick={set}>
      Set homework
    </Button>
  );
  const tools = (
    <div class="actions">
      <Button look="quiet" icon={Pencil} onClick={edit}>
        Name and pupils
      </Button>
      <Button look="icon" icon={Trash2} label="Delete the class" onClick={remove} />
    </div>
  );
  return (
    <div class="stack">
      <Card title="Homework" actions={setter}>
        {homework.value?.length === 0 && <Empty text="None has been set yet." />}
        <ul class="homework">
          {homework.value?.map((it) => (
            <li key={it.id}>
              <a href={link("train", "homework", it.id)}>
                <strong class="name">{it.title}</strong>
                <small>{dueText(it)}</small>
                <Meter label="Done" share={it.done / (it.total || 1)} />
                <small>{`${Math.floor((100 * it.done) / (it.total || 1))}% done`}</small>
              </a>
            </li>
          ))}
        </ul>
      </Card>
      <Card title={shown.name} actions={tools}>
        {pupils.length === 0 && <Empty text="This class has no pupils yet." />}
        {pupils.map((it) => (
          <div key={it.id} class="item">
            <a class="name" href={link("train", it.id)}>
              {it.name}
            </a>
            <small>{`Rated ${it.rating}`}</small>
            <Button
              look="icon"
              icon={Tablet}
              label={`${it.name}'s address`}
              onClick={() => openDialog(<AddressDialog profile={it} />)}
            />
          </div>
        ))}
      </Card>
    </div>
  );
}
