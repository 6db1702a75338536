import { type Inline, link } from "../notebook/cells.js";
import { slug } from "../records/ids.js";
import { type Surface, surfaceSlug } from "../records/surface.js";

export const apiPath = (api: string, surface: Surface): string => `apis/${surfaceSlug(api, surface)}.html`;
export const studyPath = (name: string): string => `studies/${slug(name)}.html`;
export const auditPath = (id: string): string => `audits/${slug(id)}.html`;
export const evidencePath = (id: string, api: string): string => `audits/${slug(id)}/${slug(api)}.html`;

/** The JSON behind the page of an API, a study or an audit. */
export const dataPath = (page: string): string => `api/${page.replace(/\.html$/, ".json")}`;

/** An API's name, linked to its profile. */
export function apiLink(api: string, surface: Surface, text = api): Inline {
  return link(text, apiPath(api, surface));
}
