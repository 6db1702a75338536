import { Console } from "node:console";
import { randomUUID } from "node:crypto";
import { register } from "node:module";
import { fileURLToPath, pathToFileURL } from "node:url";
import { InputError } from "../../util/errors.js";
import type { Notebook } from "../notebook.js";

const MARK = "doclift-notebook";
const moduleUrl = (code: string): string => `data:text/javascript,${encodeURIComponent(code)}`;
let hooked: Promise<void> | undefined;

/**
 * Makes "doclift" mean the running library within notebooks, and makes them ES modules, whatever package.json or
 * node_modules their folder has or lacks. A second copy of the library would open the snapshot a second time.
 */
async function hookResolution(): Promise<void> {
  const library = await import("../../index.js");
  Object.assign(globalThis, { [Symbol.for(MARK)]: library });
  const shim = moduleUrl(`export const { ${Object.keys(library).join(", ")} } = globalThis[Symbol.for("${MARK}")];`);
  register(
    moduleUrl(`export async function resolve(specifier, context, next) {
      if (!context.parentURL?.includes("${MARK}")) return next(specifier, context);
      if (specifier === "doclift") return { url: ${JSON.stringify(shim)}, shortCircuit: true };
      const found = await next(specifier, context);
      const url = found.url.replace(/(\\?|%3F)(tsx-|namespace=).*/, "");
      return /^file:.*\\.[jt]s$/.test(url) && !url.includes("/node_modules/") ? { url, format: "module" } : found;
    }`),
  );
}

/** A notebook's `console.log` must not end up in the JSON on stdout. */
async function loggingToStderr<T>(work: () => T): Promise<Awaited<T>> {
  const original = globalThis.console;
  globalThis.console = new Console(process.stderr);
  try {
    return await work();
  } finally {
    globalThis.console = original;
  }
}

function asNotebook(value: unknown, path: string): Notebook {
  const notebook = value as Partial<Notebook> | undefined;
  if (typeof notebook?.title === "string" && typeof notebook.run === "function") return notebook as Notebook;
  throw new InputError(
    `${path} is no notebook: it needs "export default notebook({ title, run })". Keep helpers in a sub-folder.`,
  );
}

/** Loads a TypeScript notebook through tsx, telling `onFile` of each file that it imports or fails to find. */
export async function loadNotebook(path: string, onFile: (path: string) => void = () => {}): Promise<Notebook> {
  hooked ??= hookResolution();
  await hooked;
  const tsx = await import("tsx/esm/api");
  const onImport = (url: string): unknown => url.startsWith("file:") && onFile(fileURLToPath(url));
  const load = tsx.register({ namespace: `${MARK}-${randomUUID()}`, tsconfig: false, onImport }).import;
  const { href } = pathToFileURL(path);
  const loaded = await loggingToStderr(() => load(href, `${href}?${MARK}`)).catch((error: Error) => {
    if (!(error instanceof Error)) throw error;
    // The namespace is random, and the message may be published.
    error.message = error.message.replace(/\?(tsx-namespace=)?doclift-notebook[\w-]*/g, "");
    const missing = /^Cannot find module '(.+)' imported from/.exec(error.message)?.[1];
    if (missing) onFile(missing);
    throw error;
  });
  return asNotebook(loaded.default, path);
}
