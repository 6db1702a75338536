import { stripVTControlCharacters } from "node:util";
import { tokensIn } from "../../models/tokens.js";
import type { CorpusFinding, Page } from "../../records/corpus.js";
import { storeBody, storePage } from "../../records/corpus-store.js";
import { makeStamp } from "../../records/scan.js";
import type { Workspace } from "../../records/workspace.js";
import { groupBy, sumBy } from "../../util/collections.js";
import { didYouMean, InputError } from "../../util/errors.js";
import { isObject } from "../../util/objects.js";
import { ending, excerpt } from "../../util/text.js";
import { type Draft, NO_DISCOVERY } from "../store.js";
import { breachOf, callPage } from "./invalid-call.js";
import { Fault } from "./line.js";
import { listAll } from "./list.js";
import type { McpOptions } from "./options.js";
import { callUrl, INDEX_URL, indexPage, type Tool, toolPage, toolUrl } from "./pages.js";
import { makePlan, type Plan } from "./plan.js";
import { readSavedList } from "./saved.js";
import { Session } from "./session.js";
import { type Listing, toolsOf } from "./tools.js";

const MOST_FINDINGS_OF_A_KIND = 50;
const LONGEST_SAID = 300;

interface Reading extends Omit<Listing, "entries"> {
  tools: Tool[];
  calls: ReturnType<typeof callPage>[];
}

/** A crash's cause stands among its stack frames, and a path tells of the machine. */
function reasonOf({ message, said }: Fault, { secrets }: Plan): string {
  const lines = secrets.inMessage(stripVTControlCharacters(said)).split("\n");
  const cause = lines.findLast((line) => /^[\w.]*(error|exception)\b[^:]{0,40}: /i.test(line));
  const words = (cause ?? lines.filter((line) => !/^\s+at /.test(line)).join(" "))
    .replace(/(?<![\w:/])(?:file:\/\/)?(?:\/[\w.@+-]+){2,}\//g, "…/")
    .replace(/[\s\p{Cc}]+/gu, " ")
    .trim();
  return words ? `${message}: ${cause ? excerpt(words, LONGEST_SAID) : ending(words, LONGEST_SAID)}` : `${message}.`;
}

function readingOf({ entries, ...listing }: Listing, { secrets }: Plan): Reading {
  const { tools, findings } = toolsOf(entries, secrets);
  if (tools.length === 0) throw new Fault("The server lists no usable tool", { said: findings[0]?.message });
  return { ...listing, tools, findings: [...listing.findings, ...findings], calls: [] };
}

async function sendCalls(session: Session, reading: Reading, plan: Plan): Promise<void> {
  const names = reading.tools.map(({ name }) => name);
  const unknown = plan.allowCalls.find((name) => !names.includes(name));
  if (unknown !== undefined) {
    throw new InputError(`--allow-call: the server has no tool "${unknown}".${didYouMean(unknown, names)}`);
  }
  let hasFailed = false;
  for (const tool of reading.tools.filter(({ name }) => plan.allowCalls.includes(name))) {
    const note = (kind: string, message: string): unknown =>
      reading.findings.push({ kind, url: toolUrl(tool.name), message });
    const breach = breachOf(tool);
    if (!breach || hasFailed) {
      const why = hasFailed ? "the server had failed at an earlier one" : "none would surely break its schema";
      note("call-not-sent", `No call was sent to this tool, since ${why}.`);
      continue;
    }
    try {
      const page = callPage(tool.name, breach, await session.callTool(tool.name, breach.input), plan.secrets);
      reading.calls.push(page);
      if (!page.call.error)
        note("call-accepted", "An invalid call was not answered as an error. The tool may have run.");
    } catch (error) {
      if (!(error instanceof Fault)) throw error;
      hasFailed = true;
      note("call-failed", `An invalid call got no answer. ${reasonOf(error, plan)}`);
    }
  }
}

async function read(plan: Plan): Promise<Reading> {
  const { target, settings } = plan;
  if (target.transport === "file") return readingOf(await readSavedList(target.path), plan);
  const session = await Session.open(target, settings);
  try {
    const reading = readingOf({ ...session.about, ...(await listAll(session)) }, plan);
    await sendCalls(session, reading, plan);
    return reading;
  } finally {
    await session.close();
  }
}

const bounded = (findings: CorpusFinding[]): CorpusFinding[] =>
  [...groupBy(findings, ({ kind }) => kind)].flatMap(([kind, some]) => {
    const more = some.length - MOST_FINDINGS_OF_A_KIND;
    const rest = more > 0 ? [{ kind, url: null, message: `There are ${more} more of this kind.` }] : [];
    return [...some.slice(0, MOST_FINDINGS_OF_A_KIND), ...rest];
  });

/** Of what every client puts into every prompt. */
const tokensOf = ({ name, description, inputSchema }: Tool): number =>
  tokensIn(Buffer.byteLength(JSON.stringify({ name, description, inputSchema })), "usual");

function stored(workspace: Workspace, reading: Reading, plan: Plan): Pick<Draft, "pages" | "findings" | "mcp"> {
  const { tools, calls, info } = reading;
  const line = (value: unknown): string | null =>
    (typeof value === "string" && excerpt(plan.secrets.inJson(value), 200)) || null;
  const [name, version] = isObject(info) ? [line(info.name), line(info.version)] : [null, null];
  const instructions = plan.secrets.inJson(reading.instructions ?? "").trim();
  const page = (about: Omit<Page, "hash" | "body">, text: string, body = text): Page => ({
    ...about,
    hash: storePage(workspace, text),
    body: storeBody(workspace, Buffer.from(body)),
  });
  const title = name ?? "MCP server";
  const costs = tools.map((tool) => ({ name: tool.name, tokens: tokensOf(tool) }));
  return {
    pages: [
      page({ url: INDEX_URL, title, kind: "markdown", role: "index" }, indexPage(title, instructions, tools)),
      ...tools.map((tool) =>
        page(
          { url: toolUrl(tool.name), title: tool.name, kind: "mcp", role: "reference" },
          toolPage(tool).text,
          JSON.stringify(tool),
        ),
      ),
      ...calls.map(({ text, call }) =>
        page(
          { url: callUrl(call.tool), title: `An invalid call of ${call.tool}`, kind: "markdown", role: "other", call },
          text,
        ),
      ),
    ],
    findings: bounded(reading.findings),
    mcp: {
      transport: plan.target.transport,
      protocol: line(reading.protocol),
      name,
      version,
      estimatedTokens: sumBy(costs, ({ tokens }) => tokens) + tokensIn(Buffer.byteLength(instructions), "usual"),
      tools: costs.map(({ name, tokens }) => ({ name, estimatedTokens: tokens })),
    },
  };
}

export async function draftMcp(workspace: Workspace, options: McpOptions): Promise<Draft> {
  const plan = makePlan(workspace, options);
  const fetchedAt = workspace.now().toISOString();
  const draft = {
    api: options.api,
    url: INDEX_URL,
    fetchedAt,
    stamp: makeStamp("mcp"),
    receipts: [],
    discovery: NO_DISCOVERY,
  };
  try {
    return { ...draft, status: "ok", reason: null, ...stored(workspace, await read(plan), plan) };
  } catch (error) {
    if (!(error instanceof Fault)) throw error;
    return { ...draft, status: "fetch-failed", reason: reasonOf(error, plan), pages: [], findings: [] };
  }
}
