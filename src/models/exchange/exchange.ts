import { join } from "node:path";
import { slug } from "../../records/ids.js";
import { surfaceSlug } from "../../records/surface.js";
import { memoized } from "../../util/collections.js";
import { listFolder } from "../../util/files.js";
import { compareText, hashOf, sha256 } from "../../util/hash.js";
import { withinLimit } from "../bounded.js";
import { type Model, type ModelConfig, type Occasion, PENDING, plainReply, type Waiting } from "../model.js";
import { Folder, PROMPTS_FILE, tidy } from "./folder.js";

const NO_OCCASION: Occasion = { api: "other", role: "open" };

const folderName = ({ role, replicate }: Occasion): string => (replicate === undefined ? role : `${role}-${replicate}`);

/** A model that anyone can play, through files under `exchange/` in the workspace at `root`. */
export function openExchange(config: ModelConfig, root: string, warn: (message: string) => void): Model {
  const folders = new Map<string, { folder: Folder } & Pick<Occasion, "api" | "surface" | "role">>();
  const homeOf = ({ api, surface = "docs" }: Pick<Occasion, "api" | "surface">): string =>
    join(root, "exchange", slug(config.id), surfaceSlug(api, surface));
  // Many prompts in a row show the same docs, which may be megabytes.
  const hashOfDocs = memoized(1, sha256);

  return {
    ...config,
    async ask(prompt, { occasion = NO_OCCASION } = {}) {
      const { api, surface, role, series = null, refused, views } = occasion;
      const path = join(homeOf(occasion), folderName(occasion));
      const { folder } = folders.get(path) ?? { folder: new Folder(path, warn) };
      folders.set(path, { folder, api, surface, role });
      // With the folder in the id, one replicate's replies cannot pass for another's.
      const docs = prompt.docs === null ? null : hashOfDocs(prompt.docs);
      const id = hashOf([prompt.system, docs, prompt.question, folderName(occasion), series]).slice(0, 12);
      const reply = await folder.replyTo(id, prompt, { refused, views });
      return reply === undefined ? PENDING : withinLimit(plainReply(reply));
    },
    waiting(complete) {
      for (const name of complete ? listFolder(homeOf(complete)) : []) {
        const path = join(homeOf(complete ?? NO_OCCASION), name);
        if (!folders.has(path) && complete?.roles.some((role) => role === name.replace(/-\d+$/, ""))) tidy(path);
      }
      return [...folders.values()]
        .map(({ folder, api, surface = "docs", role }): Waiting => {
          const { prompts, replies } = folder.write();
          return {
            model: config.name,
            api,
            ...(surface !== "docs" && { surface }),
            role,
            prompts,
            path: join(folder.path, PROMPTS_FILE),
            replies,
          };
        })
        .filter(({ prompts }) => prompts > 0)
        .sort((a, b) => compareText(a.path, b.path));
    },
  };
}
