import type { Context, Hono } from "hono";
import { z } from "zod";
import { concludeAudit } from "../audit/conclusion/conclude.js";
import { type Auditor, recordRulings, undoRuling } from "../audit/rulings/rulings.js";
import { openAudit } from "../audit/store.js";
import { parseRecord } from "../records/format.js";
import type { AuditorKind } from "../records/ruling.js";
import type { Workspace } from "../records/workspace.js";
import { DocliftError, InputError, messageOf } from "../util/errors.js";
import { baseApp, html } from "./base.js";
import { CellPage } from "./cell-page.js";
import { NamePage, ProblemPage, SummaryPage } from "./other-pages.js";
import { cellPath, nextOpen, pathFor, type Seat, takeSeat } from "./seat.js";
import { otherSeat, refuseOtherSeat } from "./sitting.js";

export interface DeskOptions {
  /** Without a name, the first page asks for one. */
  auditor?: string | undefined;
  kind?: AuditorKind | undefined;
  /** Only a desk started for it shows the auditors' rulings. */
  adjudicate?: boolean | undefined;
  attributes?: boolean | undefined;
}

type DeskEnv = { Variables: { auditor: Auditor; seat: Seat } };

const formSchema = z.object({
  cell: z.string(),
  ruling: z.string({ error: "Choose a ruling first" }),
  cause: z.string().optional(),
  note: z.string().trim().default(""),
  revision: z.string().optional(),
});

/** The desk's routes. It keeps nothing in memory: each request reads the audit's files. */
export function deskApp(workspace: Workspace, id: string, options: DeskOptions): Hono<DeskEnv> {
  const app = baseApp<DeskEnv>(workspace);
  const seatOf = (context: Context<DeskEnv>): Seat => takeSeat(openAudit(workspace, id), context.get("auditor"));

  app.use(async (context, next) => {
    const asked = context.req.query("auditor")?.trim().normalize();
    const name = options.auditor ?? asked;
    if (!name && (context.req.method !== "GET" || context.req.header("desk-seat")))
      throw otherSeat(`whoever gives a name, in audit "${id}"`);
    if (!name) return html(context, <NamePage id={id} />);
    context.set("auditor", { name, kind: options.kind, role: options.adjudicate ? "adjudicator" : "auditor" });
    const seat = seatOf(context);
    const now = `${seat.who.auditor} as ${seat.who.role} of audit "${id}"`;
    if (asked && asked.toLowerCase() !== seat.who.auditor.toLowerCase()) throw otherSeat(now);
    refuseOtherSeat(context, seat.token, now);
    context.set("seat", seat);
    return next();
  });

  app.get("/", (context) => context.redirect(cellPath(context.var.seat, nextOpen(context.var.seat))));
  app.get("/summary", (context) => html(context, <SummaryPage seat={context.var.seat} />));
  app.get("/cell/:number{[0-9]+}", (context) => {
    const { seat } = context.var;
    const item = seat.audit.evidence[Number(context.req.param("number")) - 1];
    if (!item || !seat.items.includes(item)) return context.notFound();
    return html(
      context,
      <CellPage
        seat={seat}
        item={item}
        attributes={options.attributes ?? false}
        find={context.req.query("find") ?? ""}
      />,
    );
  });

  // Each redirect is sent only after the ruling is on disk.
  app.post("/rule", async (context) => {
    const { revision, ...entry } = parseRecord(formSchema, await context.req.parseBody(), "The form");
    const origin = revision ? ({ from: "page", mark: revision } as const) : undefined;
    await recordRulings(workspace, id, context.get("auditor"), [{ ...entry, origin, where: "Not saved" }]);
    const seat = seatOf(context);
    return context.redirect(cellPath(seat, nextOpen(seat, entry.cell)), 303);
  });
  app.post("/undo", async (context) => {
    const cell = await undoRuling(workspace, id, context.get("auditor"));
    if (cell === undefined) throw new InputError("There is nothing to undo.");
    const seat = seatOf(context);
    const item = seat.items.find((each) => each.id === cell);
    return context.redirect(cellPath(seat, item), 303);
  });
  app.post("/conclude", async (context) => {
    if (!options.adjudicate) return context.notFound();
    await concludeAudit(workspace, id);
    return context.redirect(pathFor(seatOf(context), "/summary"), 303);
  });

  app.notFound((context) => html(context, <ProblemPage id={id} message="There is no such page." />, 404));
  app.onError((error, context) =>
    html(context, <ProblemPage id={id} message={messageOf(error)} />, error instanceof DocliftError ? 400 : 500),
  );
  return app;
}
