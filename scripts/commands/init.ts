import type { Command } from "commander";
import { setUpWorkspace } from "../../src/lazy.js";
import type { Context } from "../cli/context.js";
import { examples } from "../cli/options.js";

export function define(command: Command, context: Context): void {
  command.addHelpText("after", examples("doclift init", "doclift init -C my-index")).action(async () => {
    const { root, created, extended } = await setUpWorkspace(context.folder);
    const rules = extended.length > 0 ? ` Added doclift's rules to ${extended.join(" and ")}.` : "";
    context.print({ root, created, extended }, () =>
      created
        ? `Made a workspace in ${root}.${rules}\nNext: "doclift import FILE" adds results, and "doclift scan URL --api NAME" measures an API.`
        : `${root} is a workspace already${rules ? `.${rules}` : "; nothing was changed."}`,
    );
  });
}
