import { MOST_REPLY_BYTES, OVERLONG_REPLY } from "../records/overlong.js";
import type { Environment } from "../util/environment.js";
import { messageOf, ServiceError } from "../util/errors.js";
import { excerpt } from "../util/text.js";
import { failedReply, type Model, type ModelConfig, plainReply, userText } from "./model.js";
import { locateProgram, type Ran, runProgram } from "./program.js";
import { MOST_FAILURES_IN_A_ROW } from "./retry.js";

function faultOf({ ended, stderr, stdout }: Ran, { timeoutSeconds }: ModelConfig): string {
  if (ended === "seconds") return `No reply within the time-out of ${timeoutSeconds} s.`;
  if (ended === "bytes") return OVERLONG_REPLY;
  const said = excerpt(stderr.trim() || stdout, 300);
  const how = typeof ended === "number" ? `exited with code ${ended}` : `was ended by ${ended}`;
  return `The program ${how}${said ? `: ${said}` : "."}`;
}

/** A model that is a program: the prompt goes to its stdin, and its stdout is the reply. */
export function openCommand(config: ModelConfig, env: Environment): Model {
  const [program = "", ...args] = config.argv ?? [];
  const argv = [locateProgram(config.name, program, env), ...args];
  const limits = { seconds: config.timeoutSeconds, bytes: MOST_REPLY_BYTES };
  let failures = 0;
  const ask: Model["ask"] = async (prompt) => {
    const ran = await runProgram(argv, `${prompt.system}\n\n${userText(prompt)}\n`, env, limits).catch((error) => {
      throw new ServiceError(
        `${config.name}: "${program}" could not be started (${messageOf(error)}). Try it by hand.`,
      );
    });
    failures = ran.ended === 0 ? 0 : failures + 1;
    if (ran.ended === 0) return plainReply(ran.stdout.trim());
    const fault = faultOf(ran, config);
    if (failures < MOST_FAILURES_IN_A_ROW) return failedReply(fault, 1);
    throw new ServiceError(`${config.name}: ${failures} calls in a row failed. Try the program by hand. ${fault}`);
  };
  return { ...config, ask };
}
