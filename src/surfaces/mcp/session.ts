// One conversation with a server, in whichever protocol era it speaks. Every wait in it is bounded.
import { Client, ProtocolError, SdkHttpError } from "@modelcontextprotocol/client";
import { z } from "zod";
import type { FetchSettings } from "../../records/fetch-settings.js";
import { codeOf, messageOf } from "../../util/errors.js";
import type { JsonObject } from "../../util/objects.js";
import { packageVersion } from "../../util/package.js";
import { openEndpoint } from "./http.js";
import { Fault, type Line } from "./line.js";
import type { Endpoint, Program } from "./plan.js";
import { startProgram } from "./stdio.js";

/** The session keeps the time itself, so the client's own limit must never come first. */
const NO_LIMIT = { timeout: 2 ** 31 - 1 };
const EMPTY_LIST = { resultType: "complete", tools: [], ttlMs: 0, cacheScope: "private" };
const anyResult = z.looseObject({});

export type Reply = { result: JsonObject } | { error: { code: number; message: string; data?: unknown } };

function rootOf(error: unknown): unknown {
  const cause = error instanceof Error ? error.cause : undefined;
  return cause instanceof Error ? rootOf(cause) : error;
}

function faultOf(error: unknown, step: string): Fault {
  if (error instanceof Fault) return error;
  if (error instanceof SdkHttpError) {
    const { status } = error;
    const advice = [401, 403].includes(status)
      ? "; give its credential with --mcp-header"
      : [404, 405].includes(status)
        ? "; check that the URL is a Streamable HTTP endpoint"
        : "";
    return new Fault(`The server answered ${step} with HTTP ${status}${advice}`, { said: `${error.data.text ?? ""}` });
  }
  const root = rootOf(error);
  const code = codeOf(root) ?? "";
  if (/^(E[A-Z]+$|EAI_|UND_ERR)|CERT|TLS|SSL/.test(code)) return new Fault(`The connection failed (${code})`);
  // A JSON parser's message quotes a cut of the text, which could be half a secret.
  if (root instanceof SyntaxError) return new Fault(`The server's reply to ${step} is no JSON`);
  return new Fault(`The server failed at ${step}`, { said: messageOf(root), mayBeEra: true });
}

export class Session {
  readonly #client: Client;
  readonly #line: Line;
  readonly #settings: FetchSettings;
  readonly #deadline: number;
  #fault: Fault | undefined;
  #interrupt: (fault: Fault) => void = () => {};

  private constructor(target: Program | Endpoint, settings: FetchSettings, mode: "auto" | "legacy") {
    const fail = (fault: Fault): void => {
      this.#fault ??= fault;
      this.#interrupt(this.#fault);
    };
    this.#settings = settings;
    this.#deadline = performance.now() + 1000 * settings.maxSeconds;
    this.#client = new Client({ name: "doclift", version: packageVersion() }, { versionNegotiation: { mode } });
    this.#line =
      target.transport === "stdio"
        ? startProgram(target, settings.maxPageBytes, fail)
        : openEndpoint(target, settings.maxPageBytes, fail);
  }

  static async open(target: Program | Endpoint, settings: FetchSettings): Promise<Session> {
    const attempt = async (mode: "auto" | "legacy"): Promise<Session> => {
      const session = new Session(target, settings, mode);
      try {
        await session.#bounded("the handshake", () => session.#client.connect(session.#line.transport, NO_LIMIT));
        return session;
      } catch (error) {
        await session.close();
        throw error;
      }
    };
    return attempt("auto").catch((error) =>
      error instanceof Fault && error.mayBeEra && target.transport === "stdio"
        ? attempt("legacy")
        : Promise.reject(error),
    );
  }

  async #bounded<T>(step: string, work: () => Promise<T>): Promise<T> {
    if (this.#fault) throw this.#fault;
    const { timeoutSeconds, maxSeconds } = this.#settings;
    const left = this.#deadline - performance.now();
    const late = (): Fault =>
      left < 1000 * timeoutSeconds
        ? new Fault(`The server took more than ${maxSeconds} s in all (fetch.maxSeconds)`)
        : new Fault(`The server did not answer ${step} within ${timeoutSeconds} s (--fetch-timeout)`, {
            said: this.#line.log(),
            mayBeEra: true,
          });
    if (left <= 0) throw late();
    const timer = setTimeout(() => this.#interrupt(late()), Math.min(left, 1000 * timeoutSeconds));
    try {
      return await new Promise<T>((resolve, reject) => {
        this.#interrupt = reject;
        work().then(resolve, reject);
      });
    } catch (error) {
      throw faultOf(error, step);
    } finally {
      clearTimeout(timer);
    }
  }

  #ask(method: string, params: JsonObject): Promise<Reply> {
    return this.#bounded(method, () =>
      // Otherwise the client would answer a request for input, and so call a tool a second time.
      this.#client.request({ method, params }, anyResult, { ...NO_LIMIT, allowInputRequired: true }).then(
        (result): Reply => ({ result }),
        (error) => {
          if (!(error instanceof ProtocolError)) throw error;
          return { error: { code: error.code, message: error.message, data: error.data } };
        },
      ),
    );
  }

  get about(): { protocol: string | undefined; info: unknown; instructions: string | undefined } {
    const client = this.#client;
    const [protocol, info] = [client.getNegotiatedProtocolVersion(), client.getServerVersion()];
    return { protocol, info, instructions: client.getInstructions() };
  }

  /** One page of the list, as it was sent. The client refuses a page for one bad tool, so it is carried past its check. */
  async listTools(cursor: string | undefined): Promise<Reply> {
    const { transport } = this.#line;
    const deliver = transport.onmessage;
    transport.onmessage = (message, extra) =>
      deliver?.("result" in message ? { ...message, result: { ...EMPTY_LIST, sent: message.result } } : message, extra);
    try {
      const reply = await this.#ask("tools/list", cursor === undefined ? {} : { cursor });
      return "result" in reply ? { result: reply.result.sent as JsonObject } : reply;
    } finally {
      transport.onmessage = deliver;
    }
  }

  callTool(name: string, input: JsonObject): Promise<Reply> {
    return this.#ask("tools/call", { name, arguments: input });
  }

  close(): Promise<void> {
    return this.#line.end().finally(() => this.#line.transport.close());
  }
}
