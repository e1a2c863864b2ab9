// Small pieces of layout that several screens use.
import type { LucideIcon } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { sentence } from "./format";

export function Card({
  title,
  actions,
  children,
}: {
  title: string;
  actions?: ComponentChildren;
  children: ComponentChildren;
}) {
  return (
    <section class="card stack" aria-label={title}>
      <header>
        <h2>{title}</h2>
        {actions}
      </header>
      {children}
    </section>
  );
}

/** Stands in for what is loading, has failed, or is empty. */
export function Empty({ text, children }: { text: string | undefined; children?: ComponentChildren }) {
  return (
    <div class="empty">
      {text && <p>{sentence(text)}</p>}
      {text && children}
    </div>
  );
}

/** A card that stands alone: a welcome, or an end. */
export function Notice({
  icon: Icon,
  title,
  children,
}: {
  icon: LucideIcon;
  title: string;
  children: ComponentChildren;
}) {
  return (
    <section class="card stack notice">
      <Icon aria-hidden="true" />
      <h2>{title}</h2>
      {children}
    </section>
  );
}

export function Meter({ label, share }: { label: string; share: number | undefined }) {
  return share === undefined ? <progress aria-label={label} /> : <progress aria-label={label} value={share} max={1} />;
}

export function Tile({ picture, title, text, disabled, onClick }: TileProps) {
  return (
    <button type="button" class="tile" disabled={disabled} onClick={onClick}>
      {picture}
      <strong>{title}</strong>
      <small>{text}</small>
    </button>
  );
}

interface TileProps {
  picture: ComponentChildren;
  title: string;
  text: string;
  disabled?: boolean;
  onClick: () => void;
}

export function Figure({ label, value }: { label: string; value: string | number }) {
  return (
    <div class="figure">
      <strong>{value}</strong>
      <span>{label}</span>
    </div>
  );
}

/** A board with strips above and below it, and a panel beside it. */
export function Stage({
  above,
  board,
  below,
  children,
}: Record<"above" | "board" | "below" | "children", ComponentChildren>) {
  return (
    <div class="stage">
      <div class="table">
        <div class="strip">{above}</div>
        <div class="board-row">{board}</div>
        <div class="strip">{below}</div>
      </div>
      <div class="panel">{children}</div>
    </div>
  );
}
