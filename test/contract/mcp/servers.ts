// A fictional pottery's MCP server, and stand-ins for its readers.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { AuthorCalls } from "../../../src/contract/author/calls.js";
import { fetchMcp } from "../../../src/surfaces/mcp/fetch.js";
import { makeContract, tasksOfContract } from "../../../src/tasks/make.js";
import { loadTaskSources } from "../../../src/tasks/sources.js";
import { tempFolder, tempWorkspace } from "../../support/workspace.js";

export const text = (description) => ({ type: "string", description });
export const object = (properties, required = Object.keys(properties)) => ({ type: "object", properties, required });
export const READS = { readOnlyHint: true };
export const WRITES = { readOnlyHint: false };

export const tool = (name, description, properties = {}, fields = {}) => ({
  name,
  description,
  inputSchema: object(properties),
  annotations: WRITES,
  ...fields,
});

const kiln_id = text("The kiln, as its door shows it.");
const firing_id = text("The firing, as its ticket shows it.");

export const POTTERY = [
  tool("book_firing", "Books a firing in a kiln. Returns its ticket.", {
    kiln_id,
    ramp: { type: "string", enum: ["slow_soak", "fast_rise", "raku"], description: "How the heat climbs." },
  }),
  tool("delete_firing", "Deletes a firing for good. Returns nothing.", { firing_id }),
  tool("list_firings", "Lists the firings of a kiln.", { kiln_id }, { annotations: READS }),
  tool(
    "list_firings_with_costs",
    "Lists the firings of a kiln, with their costs. Without costs, list_firings is quicker.",
    { kiln_id },
    { annotations: READS },
  ),
  tool("rename_kiln", "Renames a kiln. Returns the kiln.", { kiln_id, name: text("What to call it.") }),
  tool("search", "Search the glaze recipes. Returns each match.", { query: text("A query.") }, { annotations: READS }),
  tool("vent-kiln", "Opens the vents of a kiln. Returns their state.", { kiln_id }),
  tool("shelf.weigh", "Calculates the load on a shelf. Returns grams.", { type: text("The shelf's make.") }),
];

export const stripped = (tools) =>
  JSON.parse(JSON.stringify(tools, (key, value) => (key === "description" ? undefined : value)));

export function saved(tools) {
  const file = join(tempFolder(), "tools.json");
  writeFileSync(file, JSON.stringify({ tools }));
  return file;
}

/** The contract and tasks of some tools. `reply(question, role)` stands in for an author. */
export async function built(tools, reply?, fetch = {}) {
  const workspace = tempWorkspace();
  const corpus = await fetchMcp(workspace, { api: "Pottery", server: saved(tools), ...fetch });
  const sources = await loadTaskSources(workspace);
  const prompts = [];
  const ask = async (prompt, { occasion: { role } }) => {
    prompts.push({ ...prompt, role });
    const usage = { input: null, cached: null, output: null };
    return { reply: JSON.stringify(reply(prompt.question, role)), stop: "stop", servedModel: null, usage, attempts: 1 };
  };
  const author = reply && { name: "stand-in", docsBudget: 200_000, maxOutputTokens: 4000, ask };
  const calls = new AuthorCalls(workspace, "Pottery", { author, surface: "mcp" });
  const made = await makeContract(workspace, corpus, sources, { calls });
  const taskSet = await tasksOfContract(workspace, corpus, sources, made);
  const need = (name, path) => made.contract.needs.find(({ id }) => id === `${name}:tool ${path}`);
  const task = (path) => taskSet.tasks.find(({ id }) => id === `request:tool:${path}`);
  return { workspace, corpus, ...made, taskSet, prompts, need, task };
}

const dataOf = (question) => JSON.parse(/as data:\n(.*)/.exec(question)[1]);

/** An author with a script. Each goal has `text`, `answer`, and what the confirmer answers as `second`, if other. */
export function scripted({ goals = [], unmet = [], possible = [], needs = () => ({}) }) {
  return (question, role) => {
    if (question.includes('{"unmet"')) return { unmet };
    const asked = dataOf(question);
    if (question.includes('{"needs"')) return { needs: asked.map((path) => ({ for: path, ...needs(path, role) })) };
    if (role === "author") {
      const own = goals.filter(({ answer }) => asked.some((order) => order.for === answer.name));
      const valuesOf = (answer) => Object.entries(answer.arguments).map(([name, value]) => ({ name, value }));
      return { goals: own.map(({ text, answer }) => ({ for: answer.name, text, answer, values: valuesOf(answer) })) };
    }
    return {
      goals: asked.map(({ goal, text }) => {
        const own = goals.find((each) => each.text === text);
        return { goal, answers: own ? (own.second ?? [own.answer]) : [], impossible: !own && !possible.includes(text) };
      }),
    };
  };
}

const call = (name, given) => ({ name, arguments: given });

export const GOALS = [
  { text: "Heat kiln K4 the quick way.", answer: call("book_firing", { kiln_id: "K4", ramp: "fast_rise" }) },
  { text: "Scrap the firing F19.", answer: call("delete_firing", { firing_id: "F19" }) },
  { text: "What has each firing in K2 cost?", answer: call("list_firings_with_costs", { kiln_id: "K2" }) },
  { text: 'Call kiln K7 "Bertha".', answer: call("rename_kiln", { kiln_id: "K7", name: "Bertha" }) },
  { text: "Let the air into kiln K1.", answer: call("vent-kiln", { kiln_id: "K1" }) },
  { text: "Do we have a glaze like celadon?", answer: call("search", { query: "celadon" }) },
];
