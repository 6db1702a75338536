import { listScans, readCells } from "../../src/records/artifacts.js";
import { questionsOf } from "../../src/records/task.js";
import { standingTaskSet } from "../../src/records/task-store.js";
import { serveRoutes } from "./site.js";

const filler = (topic) =>
  Array.from(
    { length: 12 },
    (_, at) => `<p>Note ${at + 1} on ${topic}: harbour masters plan their days by the tide.</p>`,
  ).join("");

const PAGES = {
  "/start": ["Base URL", "<p>The base URL is <code>https://api.harbor.example/v3</code>.</p>"],
  "/keys": ["Authentication header key token", "<p>Send your API key in the <code>X-Harbor-Key</code> header.</p>"],
  "/limits": [
    "Rate limit exceeded",
    "<p>The rate limit is 240 requests per minute. If you exceed the rate limit, the API returns HTTP 429.</p>",
  ],
  "/errors": [
    "Error response",
    "<p>The <code>fault_text</code> field of an error response holds the error message.</p>",
  ],
  "/page_size": [
    "Pagination page size",
    "<p>Lists use cursor pagination. Set the page size with the <code>page_size</code> parameter. The maximum page size is 80.</p>",
  ],
};

/** A fictional site. Each page links to the next; with `guided` there are an llms.txt and a menu too. */
export function harborRoutes({ guided = true, pages = PAGES } = {}) {
  const paths = Object.keys(pages);
  const menu = guided ? `<nav>${paths.map((path) => `<a href="${path}">${pages[path][0]}</a>`).join("")}</nav>` : "";
  const page = (title, body, next) =>
    `<!doctype html><title>${title}</title>${menu}<main><h1>${title}</h1>${body}${filler(title.length)}${next ? `<p><a href="${next}">Next</a></p>` : ""}</main>`;
  return {
    "/": page("Harbor API", "<p>The Harbor API books berths.</p>", paths[0]),
    ...Object.fromEntries(paths.map((path, at) => [path, page(...pages[path], paths[at + 1])])),
    ...(guided && {
      "/llms.txt": `# Harbor\n\n> The Harbor API.\n\n## Docs\n\n${paths.map((path) => `- [${pages[path][0]}](${path})`).join("\n")}\n`,
    }),
  };
}

export const serveHarbor = (options) => serveRoutes(harborRoutes(options));
export const HARBOR_PAGES = PAGES;

const wordsOf = (text) => text.toLowerCase().match(/[a-z]{3,}/g) ?? [];

/**
 * A scripted reader. It gives the key's answer once the cited quote is in sight, and until then opens the unseen link
 * whose words are most like the question's. Closed-book it knows the tasks that `knows` accepts.
 */
export function seeker(workspace, knows = () => false) {
  return ({ docs, question }) => {
    const { tasks, twins = [] } = standingTaskSet(
      workspace,
      listScans(workspace).findLast(({ kind }) => kind === "scan"),
    );
    const own = (all) => all.flatMap(questionsOf).filter((each) => question.includes(`Question: ${each.question}\n`));
    if (docs === null) return `ANSWER: ${own(tasks).find(knows)?.reference ?? "unknown"}`;
    const found = own([...tasks, ...twins]).find(({ citation }) => docs.includes(citation.quote));
    if (found) return `ANSWER: ${found.reference}`;
    const asked = new Set(wordsOf(/^Question: .*/m.exec(question)[0]));
    const [best] = [...docs.matchAll(/\[([^\]]*)\]\((\S+)\)/g)]
      .filter(([, , url]) => !question.includes(`OPEN ${url} `))
      .map(([, label, url]) => ({ url, shared: wordsOf(label).filter((word) => asked.has(word)).length }))
      .sort((a, b) => b.shared - a.shared);
    const [, url, part, parts] = [...docs.matchAll(/^Page (\S+), part (\d+) of (\d+)$/gm)].at(-1) ?? [];
    if (Number(part) < Number(parts)) return `OPEN ${url} ${Number(part) + 1}`;
    return best ? `I should look further.\nOPEN ${best.url}` : "ANSWER: unknown";
  };
}

export const openCells = (workspace, scan = listScans(workspace).at(-1).id) =>
  [...readCells(workspace, scan).values()].filter(({ condition }) => condition === "open");
