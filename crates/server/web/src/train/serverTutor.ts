import { call } from "../api/client";
import type { Plan, SessionView } from "../api/types";
import { count } from "../ui/format";
import type { Moment, Tutor } from "./Sitting";

export function serverTutor(plan: Plan): Tutor {
  let session = 0;
  const moment = ({ id, profile, ...rest }: SessionView): Moment => {
    session = id;
    const standing = `Your rating is ${profile.rating}, and you have ${count(profile.points, "point")}.`;
    return { ...rest, name: profile.name, standing };
  };
  return {
    start: () => call("train/start", plan).then(moment),
    take: (step) => call("train/act", { session, step }).then(moment),
  };
}
