import { createServer } from "node:http";

const FENCED = /^(<(documentation[\w-]*)>\n[\s\S]*\n<\/\2>)\n\n([\s\S]*)$/;

const PADDED = /^( the){100}/;

const textOf = (content) => (typeof content === "string" ? content : content.map((part) => part.text).join(""));

/** A request of either provider as `{ provider, model, system, docs, question, body }`. */
function callOf(provider, body) {
  const system = provider === "anthropic" ? body.system : body.messages[0].content;
  const user = textOf(body.messages.at(-1).content);
  const [, docs = null, , question = user] = FENCED.exec(user) ?? [];
  return { provider, model: body.model, system, docs, question, body, tokens: Math.ceil((system + user).length / 4) };
}

function success(call, { text = "", stop, input = call.tokens, cached = 0, output = 5 }) {
  const model = `${call.model}-served`;
  if (call.provider === "anthropic") {
    const usage = { input_tokens: input - cached, cache_read_input_tokens: cached, output_tokens: output };
    const content = [
      { type: "thinking", thinking: "Perhaps 12345.", signature: "" },
      { type: "text", text },
    ];
    return { id: "msg_1", type: "message", role: "assistant", model, content, stop_reason: stop ?? "end_turn", usage };
  }
  const usage = { prompt_tokens: input, completion_tokens: output, prompt_tokens_details: { cached_tokens: cached } };
  const choices = [{ index: 0, message: { role: "assistant", content: text }, finish_reason: stop ?? "stop" }];
  return { id: "chatcmpl-1", object: "chat.completion", model, choices, usage };
}

function failure(call, { message = "It went wrong", code, type = "api_error" }) {
  if (call.provider === "openai") return { error: { message, type, code } };
  return { type: "error", error: { type, message, ...(code && { details: { error_code: code } }) } };
}

/** Writes until the client hangs up. */
function pour(response) {
  const chunk = Buffer.alloc(1 << 20, "a");
  response.on("drain", () => response.write(chunk)).write(chunk);
}

/**
 * A loopback stand-in for both providers, batches included. `respond(call)` returns the reply's text, or
 * `{ text, stop, input, cached, output }`, or `{ status, message, code, type, headers }` for an error, or `{ raw }`
 * for any other body, or `{ hang: "headers" | "body" | "endless" }`; in a batch, also `{ expired: true }`.
 * Batches stay in progress while `server.batchesEnded` is false, and OpenAI's fail if they take its queue past
 * `server.queueCap` tokens. A prompt of more than `server.window` tokens is counted as Ollama counts one that it has cut.
 * The padded prompts that probe the window are kept in `server.probes`, and go to `server.probed` in place of `respond`.
 */
export async function modelServer(respond = () => "unknown") {
  const stand = {
    calls: [],
    probes: [],
    probed: () => "unknown",
    batches: [],
    files: [],
    batchesEnded: true,
    respond,
    mostAtOnce: 0,
  };
  let atOnce = 0;

  async function answer(call) {
    if (call.tokens > stand.window) call.tokens = stand.window / 2 + 2;
    const given = await (PADDED.test(call.question) ? stand.probed : stand.respond)(call);
    const reply = typeof given === "string" ? { text: given } : given;
    return { ...reply, body: reply.raw ?? (reply.status ? failure(call, reply) : success(call, reply)) };
  }

  async function chat(provider, request, bytes, response) {
    const call = { ...callOf(provider, JSON.parse(bytes)), headers: request.headers };
    (PADDED.test(call.question) ? stand.probes : stand.calls).push(call);
    stand.mostAtOnce = Math.max(stand.mostAtOnce, ++atOnce);
    const { status = 200, headers, body, hang } = await answer(call);
    atOnce--;
    if (hang === "headers") return;
    response.writeHead(status, { "content-type": "application/json", ...headers });
    if (hang === "endless") pour(response);
    else if (hang) response.write("{");
    else response.end(typeof body === "string" ? body : JSON.stringify(body));
  }

  const addFile = (lines) => `file-${stand.files.push(lines.map((line) => `${JSON.stringify(line)}\n`).join("")) - 1}`;

  /** Results come in reverse order, since providers promise none. */
  async function addBatch(provider, requests) {
    const tokens = requests.reduce((sum, { body, params }) => sum + callOf(provider, body ?? params).tokens, 0);
    const queued = stand.batches.reduce((sum, each) => sum + (each.ended || each.full ? 0 : each.tokens), 0);
    if (queued + tokens > stand.queueCap) {
      return {
        id: `batch_${stand.batches.push({ provider, requests, tokens, full: true }) - 1}`,
        status: "validating",
      };
    }
    const results = [];
    for (const { custom_id, body, params } of requests) {
      results.unshift({ custom_id, ...(await answer(callOf(provider, body ?? params))) });
    }
    return batchOf(stand.batches.push({ provider, requests, tokens, results }) - 1);
  }

  function openaiBatch(id, results) {
    if (!stand.batchesEnded) return { id, status: "in_progress" };
    const line = ({ custom_id, expired, status = 200, body }) =>
      expired
        ? { custom_id, response: null, error: { code: "batch_expired", message: "The request expired." } }
        : { custom_id, response: { status_code: status, body }, error: null };
    const [good, bad] = [true, false].map((ok) => results.filter((each) => !(each.status || each.expired) === ok));
    const [output_file_id, error_file_id] = [good, bad].map((own) => (own.length > 0 ? addFile(own.map(line)) : null));
    const status = results.some(({ expired }) => expired) ? "expired" : "completed";
    return { id, status, output_file_id, error_file_id };
  }

  function anthropicBatch(id, results) {
    if (!stand.batchesEnded) return { id, processing_status: "in_progress", results_url: null };
    const resultOf = ({ expired, status, body }) =>
      expired ? { type: "expired" } : status ? { type: "errored", error: body } : { type: "succeeded", message: body };
    const file = addFile(results.map((each) => ({ custom_id: each.custom_id, result: resultOf(each) })));
    return { id, processing_status: "ended", results_url: `${stand.url}/v1/files/${file}/content` };
  }

  function batchOf(at) {
    const batch = stand.batches[at];
    if (batch?.full) {
      const message = `Enqueued token limit reached. Limit: ${stand.queueCap.toLocaleString("en-US")} enqueued tokens.`;
      return { id: `batch_${at}`, status: "failed", errors: { data: [{ code: "token_limit_exceeded", message }] } };
    }
    return batch && (batch.provider === "openai" ? openaiBatch : anthropicBatch)(`batch_${at}`, batch.results);
  }

  async function service({ method, url, headers }, bytes) {
    const at = Number(/(?:batch_|file-)(\d+)/.exec(url)?.[1]);
    if (url.endsWith("/content")) return stand.files[at];
    if (method === "GET" && stand.batches[at]) stand.batches[at].ended = stand.batchesEnded;
    if (method === "GET") return batchOf(at);
    if (url === "/v1/messages/batches") return addBatch("anthropic", JSON.parse(bytes).requests);
    if (url === "/v1/files") {
      const form = await new Response(bytes, { headers: { "content-type": headers["content-type"] } }).formData();
      return { id: `file-${stand.files.push(await form.get("file").text()) - 1}` };
    }
    if (url !== "/v1/batches") return undefined;
    const file = stand.files[Number(JSON.parse(bytes).input_file_id.slice("file-".length))];
    return addBatch("openai", file.trimEnd().split("\n").map(JSON.parse));
  }

  const server = createServer(async (request, response) => {
    const chunks = [];
    for await (const chunk of request) chunks.push(chunk);
    const bytes = Buffer.concat(chunks);
    const provider = { "/v1/chat/completions": "openai", "/v1/messages": "anthropic" }[request.url];
    if (provider) return chat(provider, request, bytes, response);
    stand.onService?.(request);
    if (stand.endlessFiles && request.url.endsWith("/content")) return pour(response);
    const body = await service(request, bytes);
    const isFile = typeof body === "string";
    response.writeHead(body === undefined ? 404 : 200, { "content-type": isFile ? "text/plain" : "application/json" });
    response.end(isFile ? body : JSON.stringify(body ?? { error: { message: "Not found" } }));
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  const url = `http://127.0.0.1:${server.address().port}`;
  return Object.assign(stand, {
    url,
    /** As an OpenAI-compatible server. */
    spec: `openai:stand-in@${url}/v1`,
    /** Sends `openai:ID` and `anthropic:ID` here. */
    env: {
      OPENAI_API_KEY: "test-openai-key",
      OPENAI_BASE_URL: `${url}/v1`,
      ANTHROPIC_API_KEY: "test-anthropic-key",
      ANTHROPIC_BASE_URL: url,
    },
    close() {
      server.closeAllConnections();
      return new Promise((resolve) => server.close(resolve));
    },
  });
}
