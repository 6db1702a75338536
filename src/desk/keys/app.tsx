import type { Hono } from "hono";
import { z } from "zod";
import { parseRecord } from "../../records/format.js";
import { readReviews } from "../../records/review.js";
import { nameOn } from "../../records/surface.js";
import type { Keys } from "../../tasks/review/keys.js";
import { identify, type Reviewer, recordReviews, undoReview } from "../../tasks/review/record.js";
import { DocliftError, InputError, messageOf } from "../../util/errors.js";
import { baseApp, html } from "../base.js";
import { type Desk, serveOnLoopback } from "../server.js";
import { refuseOtherSeat, seatToken } from "../sitting.js";
import { type Bench, keyPath, nextOpen } from "./bench.js";
import { KeyPage } from "./key-page.js";
import { ListPage, ProblemPage } from "./other-pages.js";

const formSchema = z.object({
  key: z.string(),
  decision: z.string(),
  seen: z.string(),
  revision: z.string().optional(),
  correction: z.string().optional(),
  goal: z.string().optional(),
  quote: z.string().optional(),
  note: z.string().optional(),
});

/** The routes. Each request reads the reviews anew; the docs and the contract are those of the desk's start. */
export function keyDeskApp(keys: Keys, reviewer: Reviewer): Hono {
  const { workspace, surface, docs } = keys;
  const api = nameOn(keys.api, surface);
  const app = baseApp(workspace) as Hono;
  // Keys keep the places that they first had, or "next" would jump as they get confirmed.
  const places = new Map<string, number>();
  const tokenOf = (who: Bench["who"]): string => seatToken(workspace, `keys ${api}`, who.reviewer, who.kind);
  async function bench(): Promise<Bench> {
    const history = readReviews(workspace, keys.api, surface);
    const { items } = await keys.under(history);
    for (const { key } of items) if (!places.has(key)) places.set(key, places.size);
    const inPlace = items.toSorted((a, b) => (places.get(a.key) as number) - (places.get(b.key) as number));
    const who = identify(reviewer, history);
    return { api, docs, who, token: tokenOf(who), history, items: inPlace };
  }

  app.use((context, next) => {
    const who = identify(reviewer, readReviews(workspace, keys.api, surface));
    refuseOtherSeat(context, tokenOf(who), `${who.reviewer} on the keys of ${api}`);
    return next();
  });

  app.get("/", async (context) => context.redirect(keyPath(nextOpen(await bench()))));
  app.get("/summary", async (context) => html(context, <ListPage bench={await bench()} />));
  app.get("/key", async (context) => {
    const now = await bench();
    const item = now.items.find(({ key }) => key === context.req.query("id"));
    return item ? html(context, <KeyPage bench={now} item={item} />) : context.notFound();
  });

  // Each redirect is sent only after the decision is on disk.
  app.post("/decide", async (context) => {
    const { correction, goal, quote, revision, ...entry } = parseRecord(
      formSchema,
      await context.req.parseBody(),
      "The form",
    );
    const typed = entry.decision === "correct" && { correction, goal, quote };
    const origin = revision ? ({ from: "page", mark: revision } as const) : undefined;
    await recordReviews(keys, reviewer, [{ ...entry, ...typed, origin, where: "Not saved" }]);
    return context.redirect(keyPath(nextOpen(await bench(), entry.key)), 303);
  });
  app.post("/undo", async (context) => {
    const key = await undoReview(keys, reviewer);
    if (key === undefined) throw new InputError("There is nothing to undo.");
    return context.redirect(keyPath((await bench()).items.find((item) => item.key === key)), 303);
  });

  app.notFound((context) => html(context, <ProblemPage api={api} message="There is no such page." />, 404));
  app.onError((error, context) =>
    html(context, <ProblemPage api={api} message={messageOf(error)} />, error instanceof DocliftError ? 400 : 500),
  );
  return app;
}

/** Serves the desk for an API's keys on loopback. */
export async function startKeyDesk(keys: Keys, reviewer: Reviewer, port?: number): Promise<Desk> {
  // A bad name is told in the terminal, not on the first page.
  identify(reviewer, readReviews(keys.workspace, keys.api, keys.surface));
  return serveOnLoopback(keyDeskApp(keys, reviewer), port);
}
