import { detail } from "./detail.js";
import { fact } from "./fact.js";
import { request } from "./request.js";
import type { Template } from "./template.js";
import { trap } from "./trap.js";

/** In the order in which a task set lists them. */
export const TEMPLATES: Template[] = [fact, request, detail, trap];
