import { type Context, type Env, Hono } from "hono";
import { bodyLimit } from "hono/body-limit";
import type { VNode } from "preact";
import { render } from "preact-render-to-string";
import { readBody, readPage } from "../records/corpus-store.js";
import type { Workspace } from "../records/workspace.js";
import { SCRIPT } from "./browser.js";
import { guard } from "./guard.js";
import { STYLE } from "./style.js";

const MOST_BYTES = 1 << 20;

export function html(context: Context, page: VNode, status: 200 | 400 | 404 | 500 = 200): Response {
  return context.html(`<!doctype html>${render(page)}`, status);
}

/** What every desk starts from: the guard, the script, the style and the stored pages. */
export function baseApp<E extends Env>(workspace: Workspace): Hono<E> {
  const app = new Hono<E>();
  app.use(guard, bodyLimit({ maxSize: MOST_BYTES }));
  const typed = (type: string): Record<string, string> => ({ "Content-Type": `${type}; charset=utf-8` });
  app.get("/desk.js", (context) => context.body(SCRIPT, 200, typed("text/javascript")));
  app.get("/desk.css", (context) => context.body(STYLE, 200, typed("text/css")));
  app.get("/body/:hash{[0-9a-f]{64}}", (context) =>
    context.text(readBody(workspace, context.req.param("hash")).toString("utf8")),
  );
  app.get("/page/:hash{[0-9a-f]{64}}", (context) => context.text(readPage(workspace, context.req.param("hash"))));
  return app;
}
