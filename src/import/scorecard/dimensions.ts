import { keyword } from "../../tables/values.js";

/** The dimensions of all three sets, in the rubric's order, each with its title and the other names it has had. */
const DIMENSIONS: [name: string, title: string, ...aliases: string[]][] = [
  ["api-surface", "API Surface", "API"],
  ["cli-design", "CLI Design", "CLI"],
  ["mcp-server", "MCP Server", "MCP"],
  ["discovery-aeo", "Discovery & AEO", "Discovery and AEO", "Discovery"],
  ["authentication", "Authentication", "Auth"],
  ["error-handling", "Error Handling", "Errors"],
  ["tool-design", "Tool Design"],
  ["context-files", "Context Files"],
  ["multi-agent", "Multi-Agent", "Multi-Agent Support"],
  ["testing", "Testing", "Testing & Evaluation", "Testing and Evaluation", "Testing & Evals"],
  ["retrievability", "Retrievability", "Data Retrievability"],
];

export const DIMENSION_NAMES = DIMENSIONS.map(([name]) => name);
const BY_KEYWORD = new Map(DIMENSIONS.flatMap((names) => names.map((alias) => [keyword(alias), names[0]] as const)));

export function knownDimension(written: string): string | undefined {
  return BY_KEYWORD.get(keyword(written.replaceAll("&amp;", "&")));
}

/** The name under which cards are compared. A dimension of the author's own keeps its words. */
export function dimensionName(written: string): string {
  return knownDimension(written) ?? written.trim().toLowerCase().replace(/\s+/g, "-");
}

export function dimensionTitle(name: string): string {
  return DIMENSIONS.find(([own]) => own === name)?.[1] ?? name;
}

/** The rubric's order, with other dimensions last. */
export function dimensionRank(name: string): number {
  return DIMENSION_NAMES.includes(name) ? DIMENSION_NAMES.indexOf(name) : DIMENSION_NAMES.length;
}
