import { existsSync } from "node:fs";
import type { Command } from "commander";
import { addGitRules } from "../../src/records/git.js";
import { initWorkspace, isWorkspace } from "../../src/records/workspace.js";
import type { Context } from "../cli/context.js";
import { examples } from "../cli/options.js";

export function define(command: Command, context: Context): void {
  command.addHelpText("after", examples("doclift init", "doclift init -C my-index")).action(() => {
    const created = !isWorkspace(context.folder);
    const extended = existsSync(context.folder) ? addGitRules(context.folder) : [];
    const { root } = initWorkspace(context.folder);
    const rules = extended.length > 0 ? ` Added doclift's rules to ${extended.join(" and ")}.` : "";
    context.print({ root, created, extended }, () =>
      created
        ? `Made a workspace in ${root}.${rules}\nNext: "doclift import FILE" adds results, and "doclift scan URL --api NAME" measures an API.`
        : `${root} is a workspace already${rules ? `.${rules}` : "; nothing was changed."}`,
    );
  });
}
