import {
  type Cells,
  type ChartSpec,
  chart,
  count,
  type Degradation,
  degradations,
  details,
  EDIT_NAMES,
  type EditEffect,
  MissingData,
  md,
  note,
  notebook,
  table,
} from "doclift";
import { zeroBand } from "./parts/charts.js";
import { degradeVerdict, setupOf } from "./parts/degrade-verdict.js";
import { listed, readerName, signed, whole } from "./parts/wording.js";

const points = (value: number | null): string => signed(value, 2);

function movesChart(edits: readonly EditEffect[], margin: number): ChartSpec {
  const values = edits.flatMap(({ edit, kind, moves }) =>
    moves.flatMap(({ api, move }) => (move === null ? [] : { edit, api, move, kind })),
  );
  const x = { type: "quantitative", title: "Edited less control, in points", axis: { tickCount: 8 } } as const;
  return {
    width: 460,
    height: { step: 28 },
    data: { values },
    layer: [
      ...zeroBand(x, margin),
      {
        mark: { type: "circle", size: 70, opacity: 0.65 },
        encoding: {
          x: { ...x, field: "move" },
          y: { field: "edit", type: "nominal", title: null, scale: { domain: edits.map(({ edit }) => edit) } },
          color: { field: "kind", type: "nominal", title: null },
          description: { field: "api" },
        },
      },
    ],
  };
}

function editsTable(edits: readonly EditEffect[], caption: string): Cells {
  const rows = edits.map(({ moves: _, ...row }) => ({ ...row, share: row.sites > 0 ? row.fell / row.sites : null }));
  return table(rows, {
    caption,
    columns: [
      { key: "edit", label: "Edit" },
      { key: "kind", label: "Should", format: ({ kind }) => (kind === "defect" ? "fall" : "hold") },
      { key: "sites", label: "Sites" },
      { key: "fell", label: "Fell" },
      { key: "share", label: "Share", format: ({ share }) => whole(share) },
      { key: "rose", label: "Rose" },
      { key: "lost", label: "Score lost" },
      { key: "mean", label: "Mean", format: ({ mean }) => points(mean) },
      { key: "largest", label: "Largest", format: ({ largest }) => points(largest) },
    ],
  });
}

function movesTable(edits: readonly EditEffect[], caption: string): Cells {
  return table(
    edits.flatMap(({ edit, moves }) => moves.map((move) => ({ edit, ...move }))),
    {
      caption,
      limit: 60,
      columns: [
        { key: "edit", label: "Edit" },
        { key: "api", label: "API" },
        { key: "control", label: "Control", digits: 1 },
        { key: "move", label: "Move", format: ({ move }) => points(move) },
        { key: "comprehension", label: "In comprehension", format: ({ comprehension }) => points(comprehension) },
        { key: "completeness", label: "In completeness", format: ({ completeness }) => points(completeness) },
        { key: "note", label: "Note" },
      ],
    },
  );
}

function cellsOf(found: Degradation, margin: number): Cells {
  const { edits } = found;
  const moves = edits.flatMap((each) => each.moves);
  const unfinished = moves.filter(({ state }) => state === "unfinished").length;
  const provisional = moves.filter((each) => each.provisional && each.move !== null).length;
  const absent = EDIT_NAMES.filter((name) => !edits.some(({ edit }) => edit === name));
  const alt = edits.map(({ edit, mean }) => `${edit}: ${points(mean)} on average.`).join(" ");
  return [
    md`## ${setupOf(found)}`,
    unfinished > 0 &&
      note(`Left out as unfinished: ${count(unfinished, "variant")}. Run doclift experiment degrade again.`),
    provisional > 0 && note(`${count(provisional, "move rests", "moves rest")} on a provisional score.`),
    moves.some(({ move }) => move !== null) &&
      chart(movesChart(edits, margin), {
        alt,
        caption: `Moves on ${setupOf(found)}. Each dot is an API, and the band is ±${margin} points.`,
      }),
    editsTable(edits, `Each edit where it applies, read by ${readerName(found.model)}`),
    details("Each edit on each API", movesTable(edits, `Moves in points, read by ${readerName(found.model)}`)),
    absent.length > 0 && note(`Not run: ${listed(absent)}.`, "neutral"),
  ];
}

export default notebook({
  title: "Planted defects",
  question: "Does the score fall when the docs get worse, and hold when they only look different?",
  parameters: {
    share: { description: "the share of sites on which a defect must lower the score", default: 0.9, min: 0.5, max: 1 },
    margin: { description: "how far a harmless edit may move the score, in points", default: 3, min: 0, max: 50 },
  },
  run({ cohort, snapshot, parameters: { share, margin }, show }) {
    const all = degradations(snapshot.workspace, cohort);
    const decisive = all.findLast(({ model }) => model === cohort.model) ?? all.at(-1);
    if (!decisive) {
      const fetched = cohort.apis.some(({ scan }) => scan.corpus !== undefined);
      throw new MissingData(
        fetched
          ? "No defect has been planted in the latest scans' docs."
          : "Defects are planted in stored docs, and these results have none.",
        `${fetched ? "" : "doclift scan URL --api NAME && "}doclift experiment degrade`,
      );
    }
    show(md`Each edit is made to an API's stored docs, which are then measured afresh: contract, needs, tasks and
      answers. The control is the unedited docs, measured the same way. Discovery stays as it was found, and no published
      score changes. A model's answers can vary, so a small move of comprehension may be chance.`);
    show(
      details(
        "What each edit does",
        table(
          decisive.edits.map(({ edit, does }) => ({ edit, does })),
          {
            caption: "The edits",
            columns: [
              { key: "edit", label: "Edit" },
              { key: "does", label: "What it does" },
            ],
          },
        ),
      ),
    );
    show(all.map((found) => cellsOf(found, margin)));
    show(md`## Verdict`, degradeVerdict(decisive, all, { share, margin }));
    return { result: { share, margin, degradations: all }, summary: editsTable(decisive.edits, setupOf(decisive)) };
  },
});
