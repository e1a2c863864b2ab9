import { Keyboard } from "lucide-preact";
import { useState } from "preact/hooks";

export function MoveInput({ onMove }: { onMove: (text: string) => Promise<boolean> }) {
  const [text, setText] = useState("");
  const submit = (event: Event) => {
    event.preventDefault();
    setText("");
    if (text.trim()) void onMove(text);
  };
  return (
    <form class="move-input" onSubmit={submit}>
      <Keyboard aria-hidden="true" />
      <input
        aria-label="Type a move"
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
