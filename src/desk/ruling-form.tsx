import type { VNode } from "preact";
import type { Evidence, Subject } from "../audit/records.js";
import { markOn } from "../audit/rulings/rulings.js";
import { BRIEFS, causesOn } from "../audit/rulings/vocabulary.js";
import type { Cause, Ruling } from "../records/ruling.js";
import { Key, Unsaved } from "./layout.js";
import { actionFor, type Seat } from "./seat.js";

const CHOICES: Record<Ruling, { key: string; label: string }> = {
  "doc-failure": { key: "d", label: "Doc failure" },
  "instrument-error": { key: "i", label: "Instrument error" },
  unsure: { key: "u", label: "Unsure" },
  upheld: { key: "h", label: "Upheld" },
};

const HINTS: Record<Cause, string> = {
  missing: "The docs do not give the answer",
  ambiguous: "The docs allow the model's reading too",
  contradictory: "The docs give two answers",
  outdated: "The docs give an answer that no longer holds",
  buried: "The answer is there, but where no reader would look",
  unreachable: "A plain fetch cannot get the page",
  misrouted: "The entry point leads away from the reference",
  "ground-truth": "The expected answer is wrong or incomplete",
  grader: "The grader misread the answer",
  "task-wording": "The question is unclear or misleading",
  fetch: "Our fetch lost or spoilt the page",
  "passage-choice": "The docs are clear, but the model was shown other passages",
  provider: "The provider cut or garbled the answer",
  "model-slip": "The model was shown clear docs, and still got it wrong",
  overlooked: "The docs do give it",
  "not-applicable": "This API has no such need",
  "no-conflict": "A client can follow both passages",
};

/** Where a cause means something else than for a failed cell. */
const OTHER_HINTS: Partial<Record<Subject, Partial<Record<Cause, string>>>> = {
  need: {
    missing: "The docs do not give it",
    ambiguous: "They touch on it, too vaguely to act on",
    contradictory: "Following one passage breaks a client",
    fetch: "It is on a page that our fetch lost or spoilt",
  },
  unreachable: { missing: "The site has no docs", fetch: "A plain fetch can get the docs, and ours failed" },
};

function hintOf(cause: Cause, { subject, exchanges }: Evidence): string {
  if (cause === "passage-choice" && exchanges?.[0]?.path)
    return "The docs lead to the answer, but the reader did not find it";
  return OTHER_HINTS[subject]?.[cause] ?? HINTS[cause];
}

function Causes({ ruling, item, chosen }: { ruling: Ruling; item: Evidence; chosen: Cause | null | undefined }): VNode {
  return (
    <fieldset class={`causes ${ruling}`} aria-label={`Cause of the ${ruling}`}>
      {causesOn(ruling, item).map((cause, at) => (
        <button key={cause} type="submit" name="cause" value={cause} data-key={at + 1} aria-current={cause === chosen}>
          <Key>{String(at + 1)}</Key>{" "}
          <span>
            <b>{cause.replace("-", " ")}</b> <small>{hintOf(cause, item)}</small>
          </span>
        </button>
      ))}
    </fieldset>
  );
}

/** A ruling's key shows its causes; a cause's key, or Enter, saves. */
export function RulingForm({ seat, item }: { seat: Seat; item: Evidence }): VNode {
  const { rulings, ask } = BRIEFS[item.subject];
  const own = seat.own.get(item.id);
  return (
    <form id="ruling" method="post" action={actionFor(seat, "/rule")} autocomplete="off">
      <input type="hidden" name="cell" value={item.id} />
      <input type="hidden" name="revision" value={markOn(seat, item.id)} />
      <fieldset class="rulings" aria-label="Ruling">
        {rulings.map((ruling) => (
          <label key={ruling} class={ruling}>
            <input
              type="radio"
              name="ruling"
              value={ruling}
              data-key={CHOICES[ruling].key}
              checked={own?.ruling === ruling}
              required
            />
            <Key>{CHOICES[ruling].key}</Key> {CHOICES[ruling].label}
          </label>
        ))}
      </fieldset>
      <label class="note">
        <Key>n</Key>
        <input name="note" data-key="n" value={own?.note} placeholder="Note" aria-label="Note" autocomplete="off" />
      </label>
      <button
        type="submit"
        name="cause"
        value=""
        data-key="Enter"
        data-ruling={own?.ruling}
        data-cause={own?.cause ?? ""}
        id="save"
      >
        <Key>↵</Key> Save
      </button>
      <Unsaved />
      <p class="ask">{ask}</p>
      {rulings
        .filter((ruling) => ruling !== "unsure" && ruling !== "upheld")
        .map((ruling) => (
          <Causes key={ruling} ruling={ruling} item={item} chosen={own?.ruling === ruling ? own.cause : null} />
        ))}
    </form>
  );
}
