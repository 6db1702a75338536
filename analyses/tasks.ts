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
      { key: "flag", label: "Flag" },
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

function neverPassedSection({ neverPassed, answered }: TaskStudy): Cells {
  return [
    md`## Tasks that nobody passes

      Of the ${count(answered, "task")}, there are ${neverPassed.length.toLocaleString("en-US")} that no model passed, with the docs or
      without. The docs may fail there, or the task may be broken: an audit tells which.`,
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

function taskVerdict({ templates, neverPassed, answered }: TaskStudy): Cells {
  const never = `${whole(neverPassed.length / answered)} of tasks were never passed.`;
  const flagged = templates.filter(({ flag }) => flag !== null);
  if (flagged.length > 0) {
    const names = flagged.slice(0, 6).map(({ template, flag }) => `${template} (${flag})`);
    const all = listed(flagged.length > names.length ? [...names, `${flagged.length - names.length} more`] : names);
    const headline = `${flagged.length} of ${count(templates.length, "template")} should be reviewed`;
    return verdict(headline, `These do not help to tell good docs from bad: ${all}. ${never}`, "unsure");
  }
  const telling = templates.filter(({ low }) => low !== null && low > 0).length;
  const shown = `Discrimination is clearly above 0 for ${telling} of ${count(templates.length, "template")}.`;
  if (templates.length < 2) return verdict("No templates to judge", `The APIs share no templates. ${never}`, "unsure");
  if (telling < templates.length / 2) {
    return verdict("No template is flagged, but few are shown to discriminate", `${shown} ${never}`, "unsure");
  }
  return verdict("The templates tell docs apart", `${shown} None is flagged. ${never}`, "good");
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
        about which docs are good. A template with 8 tasks or more is flagged if it is always known, if nobody or
        everybody passes it, or if its discrimination is clearly below 0.`,
      study.templates.length > 1
        ? plots(study)
        : note(md`The APIs share no templates. To compare them, import results with a \`template\` column.`),
      templateTable(study),
      neverPassedSection(study),
      md`## Verdict`,
      taskVerdict(study),
    );
    return { result: study, summary: templateTable(study) };
  },
});
