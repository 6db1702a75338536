import { existsSync } from "node:fs";
import { join } from "node:path";
import { cachePath, type Workspace } from "../records/workspace.js";
import { InputError } from "../util/errors.js";
import { toJson, writeFileAtomic } from "../util/files.js";
import { packageRoot } from "../util/package.js";

function starter(name: string): string {
  const title = name.charAt(0).toUpperCase() + name.slice(1).replaceAll(/[-_]/g, " ");
  return `import { chart, count, MissingData, md, notebook, percent, verdict } from "doclift";

export default notebook({
  title: "${title}",
  question: "How often does each model pass, without the docs and with them?",
  showCode: true,
  parameters: {
    minimum: { description: "the fewest valid cells that a row needs", default: 1, min: 1, whole: true },
  },
  async run({ cohort, parameters, show, sql }) {
    show(md\`## By model

      These are the latest scans of \${count(cohort.apis.length, "API")}. Invalid cells are left out.\`);

    const rates = await sql<{ model: string; condition: string; cells: number; passed: number }>(
      \`SELECT model, condition, count(*) AS cells, avg((outcome = 'pass')::INTEGER) AS passed
      FROM cells SEMI JOIN scores USING (scan, api)
      WHERE outcome <> 'invalid'
      GROUP BY model, condition HAVING count(*) >= $1
      ORDER BY model, condition\`,
      { values: [parameters.minimum] },
    );
    const [best] = rates.toSorted((a, b) => b.passed - a.passed);
    if (!best) throw new MissingData("No model has enough valid cells.", "doclift import results.csv");

    show(
      chart(
        {
          data: { values: rates },
          mark: "bar",
          encoding: {
            y: { field: "model", type: "nominal", title: null },
            yOffset: { field: "condition" },
            color: { field: "condition", type: "nominal" },
            x: { field: "passed", type: "quantitative", axis: { format: "%" }, scale: { domain: [0, 1] } },
          },
        },
        { alt: "Each model's closed-book and open-book pass rate, as in the table above." },
      ),
    );

    show(verdict(\`\${best.model} passes most often, \${best.condition}-book\`, md\`It passes \${percent(best.passed)}.\`));
    return { result: { rates } };
  },
});
`;
}

/** Lets an editor find doclift's types. Their place differs by machine, so it is kept in the cache folder. */
function pointEditorAtTypes(workspace: Workspace): void {
  if (existsSync(join(workspace.root, "tsconfig.json"))) return;
  const paths = { doclift: [join(packageRoot(), "dist", "src", "index.d.ts")] };
  const compilerOptions = {
    target: "es2023",
    module: "preserve",
    strict: true,
    skipLibCheck: true,
    noEmit: true,
    paths,
  };
  writeFileAtomic(cachePath(workspace, "tsconfig.json"), `${toJson({ compilerOptions }, 2)}\n`);
  const own = join(workspace.root, "analyses", "tsconfig.json");
  if (!existsSync(own)) writeFileAtomic(own, '{ "extends": "../.doclift/tsconfig.json" }\n');
}

/** Writes a notebook that runs as it is, and returns its path. */
export function scaffoldNotebook(workspace: Workspace, name: string, taken: string[]): string {
  if (!/^[a-z0-9][\w-]{0,79}$/i.test(name)) {
    throw new InputError(`"${name}" cannot name a study. Use letters, digits, "-" and "_", as in pass-rates.`);
  }
  const path = join(workspace.root, "analyses", `${name}.ts`);
  if (existsSync(path)) throw new InputError(`${path} exists already. Choose another name.`);
  if (taken.includes(name.toLowerCase())) throw new InputError(`The name "${name}" is taken. Choose another.`);
  writeFileAtomic(path, starter(name));
  pointEditorAtTypes(workspace);
  return path;
}
