// The surfaces on which an API can be measured. Each has its own corpora, scans and score.
import { slug } from "./ids.js";

export const SURFACES = ["docs", "mcp", "cli"] as const;
export type Surface = (typeof SURFACES)[number];

/** What one API has, what several have, and what an operation is called there. */
export const SURFACE_NAMES: Record<Surface, { one: string; many: string; operation: string }> = {
  docs: { one: "docs", many: "docs", operation: "operation" },
  mcp: { one: "MCP server", many: "MCP servers", operation: "tool" },
  cli: { one: "command-line tool", many: "command-line tools", operation: "command" },
};

export const surfaceHeading = (surface: Surface): string =>
  SURFACE_NAMES[surface].many.replace(/^./, (first) => first.toUpperCase());

/** Docs are stamped with how they were fetched. Imports and simulations count as docs. */
export const surfaceStamped = (stamped: string | null): Surface => SURFACES.find((each) => each === stamped) ?? "docs";

export const surfaceOf = ({ stamp }: { stamp: { surface: string } }): Surface => surfaceStamped(stamp.surface);

/** The surfaces of some records, docs first. */
export const surfacesOf = (records: readonly { stamp: { surface: string } }[]): Surface[] =>
  SURFACES.filter((surface) => records.some((record) => surfaceOf(record) === surface));

/** An API's name where other surfaces may stand beside it. */
export const nameOn = (api: string, surface: Surface): string => (surface === "docs" ? api : `${api} (${surface})`);

/** What follows an API's name in a command that we suggest. */
export const surfaceFlag = (surface: Surface): string => (surface === "docs" ? "" : ` --surface ${surface}`);

/** A file name for what is kept of one API on one surface. No slug holds a dot, so no two are alike. */
export const surfaceSlug = (api: string, surface: Surface): string =>
  surface === "docs" ? slug(api) : `${slug(api)}.${surface}`;
