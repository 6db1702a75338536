import type { VNode } from "preact";
import type { ReviewedKey } from "../../tasks/review/keys.js";
import { showInputs } from "../../tasks/review/notation.js";
import { markOn } from "../../tasks/review/stale.js";
import { Key, Unsaved } from "../layout.js";
import type { Bench } from "./bench.js";

interface Props {
  bench: Bench;
  item: ReviewedKey;
}

function Identity({ bench, item }: Props): VNode {
  return (
    <>
      <input type="hidden" name="key" value={item.key} />
      <input type="hidden" name="seen" value={item.seen} />
      <input type="hidden" name="revision" value={markOn(bench.history, item.key)} />
    </>
  );
}

/** What a correction of this key gives, and what its field starts with. Undefined where it can have none. */
function correctable({ kind, request, truth, accepted }: ReviewedKey): [label: string, value: string] | undefined {
  const shown = accepted[0]?.[1] ?? [];
  if (request?.isCall)
    return ["Every required argument", request.required.map(({ name }) => name).join(", ") || "none"];
  if (request) return ["Every required input, as in: query status, body title", showInputs(request.required)];
  if (kind === "server") return ["The server's URL", shown[0]?.split(" ")[0] ?? ""];
  if (kind === "way") return ["Place, name and any scheme, as in: header Authorization Bearer", shown[0] ?? ""];
  return truth && ['Every right answer, with " | " between', shown.join(" | ")];
}

export function CorrectionFields({ bench, item }: Props): VNode | null {
  const [label, value] = correctable(item) ?? [];
  if (!label) return null;
  return (
    <details class="block">
      <summary data-key="c">
        <Key>c</Key> Correct this key
      </summary>
      <form id="correction" method="post" action={`/decide?seat=${bench.token}`}>
        <Identity bench={bench} item={item} />
        <label>
          {label}
          <input name="correction" value={value} autocomplete="off" />
        </label>
        {item.request && (
          <label>
            A new goal, if the wording is at fault
            <input name="goal" autocomplete="off" />
          </label>
        )}
        <label>
          A quote from the docs that gives it
          <input name="quote" autocomplete="off" required />
        </label>
        <label>
          Note
          <input name="note" autocomplete="off" />
        </label>
        <button type="submit" name="decision" value="correct">
          <Key>↵</Key> Save the correction
        </button>
      </form>
    </details>
  );
}

export function Decisions({ bench, item }: Props): VNode {
  return (
    <form id="ruling" method="post" action={`/decide?seat=${bench.token}`}>
      <Identity bench={bench} item={item} />
      <button type="submit" name="decision" value="accept" data-key="a" class="accept">
        <Key>a</Key> Accept
      </button>
      <button type="submit" name="decision" value="drop" data-key="d" class="drop">
        <Key>d</Key> Drop
      </button>
      <label class="note">
        <Key>n</Key>
        <input
          name="note"
          data-key="n"
          value={item.review?.note}
          placeholder="Note"
          aria-label="Note"
          autocomplete="off"
        />
      </label>
      <Unsaved />
    </form>
  );
}
