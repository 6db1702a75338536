import type { Command } from "commander";
import { initWorkspace, isWorkspace } from "../../src/records/workspace.js";
import type { Context } from "../cli/context.js";
import { examples } from "../cli/options.js";

export function define(command: Command, context: Context): void {
  command.addHelpText("after", examples("doclift init", "doclift init -C my-index")).action(() => {
    const created = !isWorkspace(context.folder);
    const { root } = initWorkspace(context.folder);
    context.print({ root, created }, () =>
      created
        ? `Made a workspace in ${root}.\nNext: "doclift import FILE" adds results, and "doclift scan URL --api NAME" measures an API.`
        : `${root} is a workspace already; nothing was changed.`,
    );
  });
}
