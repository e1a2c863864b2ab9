import { Tablet, Trash2 } from "lucide-preact";
import { call } from "../api/client";
import type { Profile, Progress } from "../api/types";
import { AddressDialog } from "../classes/AddressDialog";
import { Button } from "../ui/Button";
import { confirmFirst, openDialog } from "../ui/Dialog";
import { Card, Empty, Figure, Meter } from "../ui/blocks";
import { capital } from "../ui/format";
import { pupil } from "../visitor";

interface ProgressProps {
  profile: Profile;
  progress: Progress;
  onTheme: (theme: string) => void;
  onDeleted: () => void;
}

export function ProgressCard({ profile, progress, onTheme, onDeleted }: ProgressProps) {
  const remove = () =>
    confirmFirst(`Delete ${profile.name}'s profile?`, "The points, rating and results go with it.", "Delete", () =>
      call("profiles/delete", profile.id).then(onDeleted),
    );
  const tools = pupil.value === null && (
    <div class="actions">
      <Button
        look="icon"
        icon={Tablet}
        label="Address for a tablet"
        onClick={() => openDialog(<AddressDialog profile={profile} />)}
      />
      <Button look="icon" icon={Trash2} label="Delete the profile" onClick={remove} />
    </div>
  );
  return (
    <Card title="Progress" actions={tools}>
      <div class="row">
        <Figure label="Points" value={profile.points.toLocaleString("en")} />
        <Figure label="Rating" value={profile.rating} />
        <Figure label="Solved" value={`${progress.solved}/${progress.tried}`} />
      </div>
      {progress.ratings.length > 1 && <Trend ratings={progress.ratings} />}
      {progress.themes.length === 0 ? (
        <Empty text="Results by theme appear after the first puzzle." />
      ) : (
        <table class="themes">
          <caption>Solved at the first try. Choose a theme to practise it.</caption>
          <tbody>
            {progress.themes.map(({ name, label, tried, solved }) => (
              <tr key={name}>
                <th scope="row">
                  <button type="button" onClick={() => onTheme(name)}>
                    {capital(label)}
                  </button>
                </th>
                <td>
                  <Meter label={label} share={solved / tried} />
                </td>
                <td>{`${solved} of ${tried}`}</td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
    </Card>
  );
}

function Trend({ ratings }: { ratings: number[] }) {
  const [low, high] = [Math.min(...ratings), Math.max(...ratings)];
  const words = `Rating over the last ${ratings.length} puzzles, between ${Math.round(low)} and ${Math.round(high)}`;
  return (
    <figure>
      <svg
        class="trend"
        viewBox={`0 0 ${ratings.length - 1} ${high - low || 1}`}
        preserveAspectRatio="none"
        aria-hidden="true"
      >
        <polyline points={ratings.map((rating, index) => `${index},${high - rating}`).join(" ")} />
      </svg>
      <small>{words}</small>
    </figure>
  );
}
