// The surfaces on which an API can be measured. Each has its own corpora, scans and score.
import { slug } from "./ids.js";
import { cli } from "./surfaces/cli.js";
import { docs } from "./surfaces/docs.js";
import { mcp } from "./surfaces/mcp.js";

/** Docs come first. Each name is one word, since it is also a flag and a part of file names. */
export const DESCRIPTIONS = { docs, mcp, cli };
export type Surface = keyof typeof DESCRIPTIONS;
export const SURFACES = Object.keys(DESCRIPTIONS) as readonly Surface[];

export const surfaceHeading = (surface: Surface): string =>
  DESCRIPTIONS[surface].names.many.replace(/^./, (first) => first.toUpperCase());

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
