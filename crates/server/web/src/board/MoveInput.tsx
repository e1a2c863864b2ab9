import { Keyboard } from "lucide-preact";
import { useRef, useState } from "preact/hooks";
import { useKeys } from "../ui/keys";

export function MoveInput({ onMove }: { onMove: (text: string) => Promise<boolean> }) {
  const [text, setText] = useState("");
  const input = useRef<HTMLInputElement>(null);
  useKeys({ "/": () => input.current?.focus() });
  const submit = (event: Event) => {
    event.preventDefault();
    setText("");
    if (text.trim()) void onMove(text);
  };
  return (
    <form class="move-input" onSubmit={submit}>
      <Keyboard aria-hidden="true" />
      <input
        ref={input}
        aria-label="Type a move"
        aria-keyshortcuts="/"
        placeholder="Type a move"
        autocomplete="off"
        autocapitalize="off"
        spellcheck={false}
        value={text}
        onInput={(event) => setText(event.currentTarget.value)}
      />
    </form>
  );
}
