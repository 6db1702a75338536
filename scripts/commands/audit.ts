import type { Command } from "commander";
import type { Context } from "../cli/context.js";
import { examples } from "../cli/options.js";
import { defineConclude } from "./audit/conclude.js";
import { defineExtend } from "./audit/extend.js";
import { defineList } from "./audit/list.js";
import { definePlan } from "./audit/plan.js";
import { defineRecheck } from "./audit/recheck.js";
import { defineRule } from "./audit/rule.js";
import { defineSample } from "./audit/sample.js";
import { defineServe } from "./audit/serve.js";
import { defineSheet } from "./audit/sheet.js";
import { defineSign } from "./audit/sign.js";
import { defineStatus } from "./audit/status.js";

const SUBCOMMANDS = [
  definePlan,
  defineSample,
  defineServe,
  defineSheet,
  defineRule,
  defineStatus,
  defineExtend,
  defineConclude,
  defineSign,
  defineRecheck,
  defineList,
];

export function define(command: Command, context: Context): void {
  command.addHelpText(
    "after",
    examples(
      "doclift audit sample first --design api --size 8 --seed 2026",
      "doclift audit sheet first --out sheet.csv",
      "doclift audit rule first sheet.csv --auditor NAME",
      "doclift audit conclude first",
    ),
  );
  for (const add of SUBCOMMANDS) add(command, context);
}
