// Short tones for what happens on a board. They are made here, so there are no files to load.
import { settings } from "../settings/store";

type Tone = [hertz: number, startSeconds: number, seconds: number];

const SOUNDS = {
  move: [[330, 0, 0.07]],
  capture: [
    [250, 0, 0.06],
    [170, 0.045, 0.09],
  ],
  check: [
    [330, 0, 0.06],
    [660, 0.06, 0.14],
  ],
  lowTime: [
    [880, 0, 0.1],
    [880, 0.16, 0.1],
  ],
  end: [
    [392, 0.2, 0.3],
    [523, 0.34, 0.45],
  ],
} satisfies Record<string, Tone[]>;
const VOLUME = 0.25;

let audio: AudioContext | undefined;

export function playSound(name: keyof typeof SOUNDS) {
  // A browser holds back sound until the page has been touched, and would then play all of it at once.
  if (!settings().sounds || !navigator.userActivation.hasBeenActive) return;
  audio ??= new AudioContext();
  for (const [frequency, delay, seconds] of SOUNDS[name]) {
    const [start, tone] = [audio.currentTime + delay, new OscillatorNode(audio, { type: "triangle", frequency })];
    const fade = new GainNode(audio, { gain: VOLUME });
    fade.gain.setValueAtTime(VOLUME, start).exponentialRampToValueAtTime(0.001, start + seconds);
    tone.connect(fade).connect(audio.destination);
    tone.start(start);
    tone.stop(start + seconds);
  }
}
