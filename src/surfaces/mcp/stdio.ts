// The client's own stdio transport skips junk in silence, and ends only the process that it started.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { deserializeMessage, serializeMessage, type Transport } from "@modelcontextprotocol/client";
import { descendantsOf, HAS_GROUPS, killTree, whenDocliftEnds } from "../../models/program.js";
import { codeOf } from "../../util/errors.js";
import { Fault, flood, type Line } from "./line.js";
import type { Program } from "./plan.js";

const LOG_LENGTH = 20_000;
/** For a server to tidy up once its stdin is closed, and for its pipes to drain once it has ended. */
const GRACE_MS = 1000;

const briefly = (event: Promise<unknown>): Promise<unknown> =>
  Promise.race([event, once(AbortSignal.timeout(GRACE_MS), "abort")]).catch(() => {});

/** Starts a server with no shell, in the current folder, where the paths in its arguments start. */
export function startProgram({ argv, env }: Program, maxBytes: number, fail: (fault: Fault) => void): Line {
  const [program = "", ...args] = argv;
  const child = spawn(program, args, { env, detached: HAS_GROUPS, windowsHide: true });
  const closed = new Promise((resolve) => child.on("close", resolve));
  const isRunning = (): boolean => child.exitCode === null && child.signalCode === null;
  let strays: number[] = [];
  const release = whenDocliftEnds(() => killTree(child, [...strays, ...descendantsOf(child)]));
  let [log, rest, bytes] = ["", "", 0];

  // The client knows a stdio transport by its `pid` and `stderr`.
  const transport: Transport & { pid: unknown; stderr: null } = {
    pid: child.pid,
    stderr: null,
    start: async () => {},
    send: async (message) => void child.stdin.write(serializeMessage(message)),
    close: async () => transport.onclose?.(),
  };
  const refuse = (fault: Fault): void => {
    fail(fault);
    strays = descendantsOf(child);
    child.stdout.destroy();
  };
  const receive = (line: string): boolean => {
    try {
      if (line.trim() !== "") transport.onmessage?.(deserializeMessage(line));
      return true;
    } catch {
      refuse(new Fault("The server wrote to stdout what is no MCP message, and belongs on stderr", { said: line }));
      return false;
    }
  };

  child.stdin.on("error", () => {});
  child.stderr.setEncoding("utf8").on("data", (text: string) => {
    // Cut at a space, so that no half of a secret is left.
    log = log.length + text.length > LOG_LENGTH ? (log + text).slice(-LOG_LENGTH).replace(/^\S*/, "") : log + text;
  });
  child.stdout.setEncoding("utf8").on("data", (text: string) => {
    bytes += Buffer.byteLength(text);
    if (bytes > maxBytes) return refuse(flood(maxBytes));
    const [first = "", ...others] = text.split("\n");
    const lines = [rest + first, ...others];
    rest = lines.pop() as string;
    lines.every(receive);
  });
  child.on("error", (error) => fail(new Fault(`The server could not be started (${codeOf(error)})`)));
  child.on("exit", async (code, signal) => {
    if (HAS_GROUPS) killTree(child);
    await briefly(closed);
    const how = signal ? `was ended by ${signal}` : `exited with code ${code}`;
    fail(new Fault(`The server ${how}`, { said: log || rest, mayBeEra: signal !== "SIGKILL" }));
  });

  const end = async (): Promise<void> => {
    strays.push(...descendantsOf(child));
    child.stdin.end();
    if (isRunning()) await briefly(closed);
    killTree(child, strays);
    for (const pipe of child.stdio) pipe?.destroy();
    await briefly(closed);
    release();
  };
  return { transport, log: () => log || rest, end };
}
