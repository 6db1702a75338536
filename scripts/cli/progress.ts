import type { Progress } from "../../src/index.js";
import type { Output } from "./terminal.js";
import { printable } from "./terminal.js";

const BAR_WIDTH = 20;

function clock(ms: number): string {
  const seconds = Math.round(ms / 1000);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

/** A bar that redraws in a terminal, and a plain line now and then in a log. Quick work shows nothing. */
export function terminalProgress(stream: Output): Progress & { clear(): void } {
  const intervalMs = stream.isTTY ? 200 : 5000;
  let shownAt = performance.now();
  let stage = { label: "", startedAt: 0, doneAtStart: 0 };
  let drawn = false;

  function clear(): void {
    if (drawn) stream.write("\r\x1b[2K");
    drawn = false;
  }

  function step(label: string, done: number, total?: number, detail?: string): void {
    const now = performance.now();
    if (label !== stage.label) stage = { label, startedAt: now, doneAtStart: done };
    if (now - shownAt < intervalMs) return;
    shownAt = now;
    const elapsed = now - stage.startedAt;
    const filled = total ? Math.round(BAR_WIDTH * Math.min(1, done / total)) : 0;
    const perStep = elapsed / (done - stage.doneAtStart);
    const parts = [
      label,
      total ? `[${"#".repeat(filled).padEnd(BAR_WIDTH, ".")}] ${done}/${total}` : String(done),
      clock(elapsed),
      total && Number.isFinite(perStep) && done < total ? `(${clock(perStep * (total - done))} left)` : "",
      detail,
    ];
    const line = printable(parts.filter(Boolean).join(" "));
    clear();
    drawn = stream.isTTY === true;
    stream.write(drawn ? line.slice(0, (stream.columns || 80) - 1) : `${line}\n`);
  }

  function warn(message: string): void {
    clear();
    stream.write(`warning: ${printable(message)}\n`);
  }

  return { step, warn, clear };
}
