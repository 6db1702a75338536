import {
  type Cells,
  chart,
  count,
  type ExperimentEffect,
  experimentEffects,
  MissingData,
  md,
  note,
  notebook,
  table,
} from "doclift";
import { intervalChart } from "./parts/charts.js";
import { experimentVerdict, points, sentence } from "./parts/experiment-verdict.js";
import { readerName } from "./parts/wording.js";

type Name = ExperimentEffect["experiment"];

const INTRODUCTIONS: Record<Name, Cells> = {
  rename: md`## Rename

    The brand is swapped for an invented word throughout the docs, the questions and the ground truth. The control
    arm has the docs as they are. If the score measures the docs, it should **hold**. A model may still recognise a
    famous API by its shape.`,
  remove: md`## Remove

    Every cited passage is deleted, with the ground truth frozen. The control arm loses as much other
    text, where there is that much. If the score measures the docs, it should **fall**. An answer can survive where the docs repeat it in other
    words, and the control can lose text that helps, and either makes the effect smaller.`,
};

const MOST_APIS = 30;

function effectCells(effect: ExperimentEffect, margin: number): Cells {
  const { experiment, model, apis, unpaired } = effect;
  const rows = apis.map(({ changed, ...row }) => ({ ...row, changed: changed.treated }));
  const short = apis.filter(
    ({ changed }) => experiment === "remove" && (changed.control ?? 0) < (changed.treated ?? 0),
  );
  const lines = [
    { ...effect, api: apis.length === 1 ? (apis[0]?.api as string) : `All ${apis.length} APIs` },
    ...(apis.length > 1 ? apis.slice(0, MOST_APIS) : []),
  ];
  const spec = intervalChart(
    lines.map(({ api, effect: value, low, high }) => ({ label: api, value, low, high })),
    { title: "Treated less control, in points", domain: [-100, 100], band: margin },
  );
  return [
    md`${sentence(effect)}`,
    unpaired > 0 &&
      note(md`Left out for want of a valid answer in both arms: ${count(unpaired, "eligible task")}. Running
        \`doclift experiment\` again asks for them.`),
    short.length > 0 &&
      note(
        `For ${count(short.length, "API")}, the control lost less text than the treated arm. Part of the effect may be due to that.`,
      ),
    chart(spec, {
      alt: sentence(effect),
      caption: `The effect of ${experiment} on ${readerName(model)}, with 95% intervals. The band is the margin of ±${margin}.${apis.length > MOST_APIS ? ` The first ${MOST_APIS} APIs are drawn.` : ""}`,
    }),
    table(rows, {
      caption: `The ${experiment} experiment by API, with ${readerName(model)}`,
      limit: MOST_APIS,
      columns: [
        { key: "api", label: "API" },
        { key: "changed", label: experiment === "rename" ? "Mentions" : "Characters cut" },
        { key: "tasks", label: "Tasks" },
        { key: "control", label: "Control", digits: 1 },
        { key: "treated", label: "Treated", digits: 1 },
        { key: "effect", label: "Effect", format: (row) => points(row.effect) },
        { key: "low", label: "95% from", format: ({ low }) => points(low) },
        { key: "high", label: "to", format: ({ high }) => points(high) },
      ],
    }),
  ];
}

export default notebook({
  title: "Experiments",
  question: "Does the score hold when the brand is renamed, and fall when the cited passages are removed?",
  parameters: {
    margin: { description: "the largest change that counts as none, in points", default: 10, min: 1, max: 50 },
  },
  async run({ cohort, snapshot, parameters: { margin }, show }) {
    const effects = await experimentEffects(snapshot, cohort);
    if (effects.length === 0) {
      const fetched = cohort.apis.some(({ scan }) => scan.corpus !== undefined);
      const reason = fetched
        ? "No experiment has been run."
        : "Experiments alter stored docs, and these results have none.";
      throw new MissingData(reason, `${fetched ? "" : "doclift scan URL --api NAME && "}doclift experiment remove`);
    }

    show(md`A correlation cannot tell a leak from famous APIs having better docs. An experiment changes one thing, and
      asks the same eligible tasks in both of its arms. Its runs never enter published scores.`);
    const decisive = (["rename", "remove"] as const).flatMap((name) => {
      const own = effects.filter(({ experiment }) => experiment === name);
      show(
        INTRODUCTIONS[name],
        own.map((effect) => effectCells(effect, margin)),
      );
      if (own.length === 0) show(note(`Not run yet. Run: doclift experiment ${name}`, "neutral"));
      return own.find(({ model }) => model === cohort.model) ?? own.slice(0, 1);
    });
    const others = effects.filter((effect) => !decisive.includes(effect));
    show(md`## Verdict`, experimentVerdict(decisive, others, margin));
    return { result: { margin, effects }, summary: others.map((effect) => md`${sentence(effect)}`) };
  },
});
