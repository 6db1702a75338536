import { byState, operationNeeds, SHOWN_STATES, type ShownState, stateOf } from "../../../evidence/needs.js";
import { badge, type Cells, details, type Inline, md, type Tone } from "../../../notebook/cells.js";
import { type Column, table } from "../../../notebook/table.js";
import { creditOf, definitionOf, type Need, sharesOf } from "../../../records/needs.js";
import { DESCRIPTIONS, type Surface } from "../../../records/surface.js";
import { count, percent } from "../../../util/text.js";
import { contradictionQuotes, shortQuote, urlLink } from "../labels.js";

const TONES: Record<ShownState, Tone> = {
  stated: "good",
  "partly stated": "unsure",
  missing: "bad",
  contradicted: "bad",
  undetermined: "neutral",
  "not-applicable": "neutral",
};
const MOST_ROWS = 300;
const MOST_CONTRADICTIONS = 50;
const MOST_UNFOLDED = 5;

const STATE: Column<Need> = {
  key: "state",
  label: "State",
  format: (need) => badge(stateOf(need), TONES[stateOf(need)]),
};

/** Only a stated need's passage shows anything: the others' say where to look. */
function evidenceOf({ state, reason, citations: [cited] }: Need): Inline {
  return state === "stated" && cited ? [`“${shortQuote(cited.quote)}” `, urlLink(cited.url)] : reason;
}

function generalCells(needs: Need[], surface: Surface): Cells {
  return table(needs, {
    download: false,
    limit: needs.length,
    columns: [
      { key: "need", label: "Need", format: ({ need }) => md`\`${need}\`` },
      STATE,
      { key: "id", label: "Met when the docs give", format: ({ need }) => definitionOf(need, surface) },
      { key: "reason", label: "Evidence", format: evidenceOf },
    ],
  });
}

function operationCells(needs: readonly Need[], surface: Surface): Cells {
  const groups = operationNeeds(needs);
  const all = groups.flatMap(([, own]) => own);
  const states = SHOWN_STATES.filter((state) => all.some((need) => stateOf(need) === state));
  const rows = groups.map(([need, own]) => ({
    Need: need,
    "Met when the docs give": definitionOf(need, surface),
    ...Object.fromEntries(states.map((state) => [state, own.filter((each) => stateOf(each) === state).length])),
  }));
  const unmet = byState(all.filter((need) => (creditOf(need) ?? 1) < 1)).flatMap(([, own]) => own);
  const listed = table(unmet.slice(0, MOST_ROWS), {
    download: false,
    limit: MOST_ROWS,
    columns: [
      { key: "operation", label: "Operation" },
      { key: "need", label: "Need" },
      STATE,
      { key: "reason", label: "Why" },
    ],
  });
  return [
    md`### By operation`,
    table(rows, { download: false }),
    unmet.length > 0 &&
      details(
        `What the operations lack (${unmet.length})`,
        listed,
        unmet.length > MOST_ROWS &&
          md`These are the first ${MOST_ROWS}. \`doclift sql\` finds the rest in the \`needs\` view.`,
      ),
  ];
}

function contradictionCells(needs: readonly Need[]): Cells {
  const all = needs.flatMap(({ need, operation, contradictions = [] }) =>
    contradictions.map((contradiction) => ({ need, operation, contradiction })),
  );
  if (all.length === 0) return undefined;
  return [
    md`### Contradictions`,
    all.slice(0, MOST_CONTRADICTIONS).map(({ need, operation, contradiction }, at) => ({
      ...details(
        [md`\`${need}\``, operation !== null && ` of ${operation}`, `: ${contradiction.reason}`],
        contradictionQuotes(contradiction),
      ),
      open: at < MOST_UNFOLDED,
    })),
    all.length > MOST_CONTRADICTIONS && md`These are the first ${MOST_CONTRADICTIONS} of ${all.length}.`,
  ];
}

export function needsCells(needs: readonly Need[], surface: Surface): Cells {
  if (needs.length === 0) return undefined;
  const general = needs.filter(({ operation }) => operation === null);
  const operations = new Set(needs.flatMap(({ operation }) => operation ?? [])).size;
  const shares = sharesOf(needs);
  const met = [
    shares.general !== null && `${percent(shares.general, 0)} of the general ones`,
    shares.operations !== null && `${percent(shares.operations, 0)} of those of ${count(operations, "operation")}`,
  ].filter(Boolean);
  const undetermined = needs.filter(({ state }) => state === "undetermined").length;
  return [
    md`## Needs

      What a newcomer needs from any ${surface === "docs" ? "API's docs" : DESCRIPTIONS[surface].names.one}. ${met.length > 0 && `Of the needs that ${undetermined > 0 ? "were settled" : "apply"}, ${surface === "docs" ? "these docs meet" : "this one meets"} ${met.join(", and ")}.`}
      ${undetermined > 0 && md`doclift left ${count(undetermined, "need")} *undetermined*, which is no fault of the docs and counts neither way.`}`,
    general.length > 0 && generalCells(general, surface),
    contradictionCells(needs),
    operations > 0 && operationCells(needs, surface),
  ];
}
