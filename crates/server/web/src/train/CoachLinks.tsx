// The ways between the pupils, the classes and the sets.
import { link } from "../router";

const PLACES = [
  ["pupils", "Pupils", link("train")],
  ["classes", "Classes", link("train", "classes")],
  ["sets", "Sets", link("train", "sets")],
] as const;

export function CoachLinks({ here }: { here: (typeof PLACES)[number][0] }) {
  return (
    <nav class="actions" aria-label="For the coach">
      {PLACES.filter(([name]) => name !== here).map(([name, title, href]) => (
        <a key={name} class="button quiet" href={href}>
          {title}
        </a>
      ))}
    </nav>
  );
}
