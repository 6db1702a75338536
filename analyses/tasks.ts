import {
  type Cells,
  chart,
  count,
  md,
  note,
  notebook,
  sideBySide,
  type TaskStudy,
  table,
  taskStudy,
  verdict,
} from "doclift";
import { type Axis, scatterChart } from "./parts/charts.js";
import { listed, needScores, signed, whole } from "./parts/wording.js";

function templateTable({ templates }: TaskStudy): Cells {
  return table(templates, {
    caption: "Templates, hardest first",
    limit: 40,
    columns: [
      { key: "template", label: "Template" },
      { key: "tasks", label: "Tasks" },
      { key: "known", label: "Known", format: ({ known }) => whole(known) },
      { key: "eligible", label: "Eligible" },
      { key: "difficulty", label: "Difficulty", format: ({ difficulty }) => whole(difficulty) },
      { key: "discrimination", label: "Discrim.", format: ({ discrimination }) => signed(discrimination) },
      { key: "low", label: "95% from", format: ({ low }) => signed(low) },
      { key: "high", label: "to", format: ({ high }) => signed(high) },
      { key: "flag", label: "Flag", format: ({ flag, tooFew }) => flag ?? (tooFew ? "too few to say" : "–") },
    ],
  });
}

function plots({ templates }: TaskStudy): Cells {
  const plot = (title: string, field: "known" | "discrimination", axis: Axis): Cells => {
    const dots = templates.map((row) => ({ name: row.template, x: row.difficulty, y: row[field] }));
    const spec = scatterChart(dots, title, { title: "Difficulty", domain: [0, 1], format: "%" }, axis);
    return (
      dots.some(({ x, y }) => x !== null && y !== null) && chart(spec, { alt: `${title}, one dot for each template.` })
    );
  };
  return sideBySide(
    plot("Discrimination by difficulty", "discrimination", { title: "Discrimination", domain: [-1, 1] }),
    plot("Share known by difficulty", "known", { title: "Known", domain: [0, 1], format: "%" }),
  );
}

function neverSentence({ neverPassed, answered }: TaskStudy): string {
  const never = neverPassed.length.toLocaleString("en-US");
  return `Tasks that no model passed, with the docs or without: ${never} of ${answered.toLocaleString("en-US")} (${whole(neverPassed.length / answered)}).`;
}

function neverPassedSection(study: TaskStudy): Cells {
  const { neverPassed } = study;
  return [
    md`## Tasks that nobody passes

      ${neverSentence(study)}
      ${neverPassed.length > 0 && "The docs may fail there, the model may, or the task may be broken: an audit rules on which."}`,
    neverPassed.length > 0 &&
      table(neverPassed, {
        caption: "Tasks never passed",
        limit: 10,
        columns: [
          { key: "api", label: "API" },
          { key: "task", label: "Task" },
          { key: "cells", label: "Answers" },
        ],
      }),
  ];
}

function taskVerdict(study: TaskStudy): Cells {
  const templates = study.templates.filter(({ pooled }) => !pooled);
  const few = templates.filter(({ tooFew }) => tooFew).length;
  const unjudged =
    few > 0 ? `${count(few, "template has", "templates have")} too few eligible tasks to be flagged. ` : "";
  const rest = unjudged + neverSentence(study);
  if (templates.length === 0) return verdict("No templates to judge", `The APIs share no templates. ${rest}`, "unsure");
  const difficulties = new Set(study.templates.flatMap(({ difficulty }) => difficulty ?? []));
  if (difficulties.size === 1 && (difficulties.has(0) || difficulties.has(1))) {
    const explanation = `The reference model ${difficulties.has(0) ? "passes" : "fails"} every eligible task of every API. That may be the model's doing or the docs', so it counts against no template.`;
    return verdict("These answers cannot judge the templates", `${explanation} ${rest}`, "unsure");
  }
  const flagged = templates.filter(({ flag }) => flag !== null);
  if (flagged.length > 0) {
    const names = flagged.slice(0, 6).map(({ template, flag }) => `${template} (${flag})`);
    const all = listed(flagged.length > names.length ? [...names, `${flagged.length - names.length} more`] : names);
    const headline = `${flagged.length} of ${count(templates.length, "template")} should be reviewed`;
    return verdict(headline, `In this cohort, these do not help to tell good docs from bad: ${all}. ${rest}`, "unsure");
  }
  const telling = templates.filter(({ low }) => low !== null && low > 0).length;
  const shown = `Discrimination is clearly above 0 for ${telling} of ${count(templates.length, "template")}.`;
  if (telling === templates.length)
    return verdict("The templates tell docs apart", `${shown} None is flagged. ${rest}`, "good");
  if (2 * telling > templates.length)
    return verdict("Most templates tell docs apart", `${shown} None is flagged. ${rest}`, "good");
  const share = telling === 0 ? "none is" : `only ${telling} of ${templates.length} ${telling === 1 ? "is" : "are"}`;
  return verdict(`No template is flagged, but ${share} shown to discriminate`, `${shown} ${rest}`, "unsure");
}

export default notebook({
  title: "Tasks",
  question: "Which task templates tell good docs from bad, and which does nobody or everybody pass?",
  run({ cohort, show }) {
    needScores(cohort);
    const study = taskStudy(cohort);

    show(
      md`## Templates

        **Difficulty** is the share of the reference model's answers to eligible tasks that fail. **Discrimination** is
        Spearman's ρ, over APIs, between a template and the API's other eligible tasks: above 0, it agrees with them
        about which docs are good. A template with 8 **eligible** tasks or more is flagged if the reference model passes
        none of them or all, or if its discrimination is clearly below 0. One with 8 tasks or more is flagged as always
        known if models knew every one that was measured, and no masked twin is eligible instead.`,
      study.templates.some(({ pooled }) => pooled) &&
        md`A row in brackets gathers the tasks whose template no other API has, and is never flagged.`,
      study.templates.every(({ pooled }) => pooled)
        ? note(
            md`The APIs share no templates. To compare them, import several APIs' results with a \`template\` column.`,
          )
        : plots(study),
      templateTable(study),
      neverPassedSection(study),
      md`## Verdict`,
      taskVerdict(study),
    );
    return { result: study, summary: templateTable(study) };
  },
});
