import { type Answer, note } from "../net/client.js";
import { isLost } from "../net/miss.js";
import type { PageContent } from "../page/content.js";
import type { Plan } from "../plan.js";
import { trySpec } from "../spec/inline.js";
import { SPEC_LIMITS } from "../spec/limits.js";
import { type Readable, type Reader, textOf } from "./reader.js";

const WAVE = 8;

/**
 * Fetches the files that a description's `$ref`s lead to, on its own origin only, and renders it again with them.
 * What is not fetched stays unresolved, and the operations that need it are marked so.
 */
export async function addParts(page: Readable, reader: Reader, plan: Plan, hasTime: () => boolean): Promise<void> {
  const { source, wanted = [] } = page.content.spec ?? {};
  if (source === undefined) return;
  const { url } = page.answer;
  const isOwn = (address: string): boolean => new URL(plan.rewrite(address)).origin === new URL(url).origin;
  const asked = new Set<string>();
  const answers = new Map<string, Answer>();
  const parts: Record<string, string> = {};
  let [next, size] = [wanted, source.length];
  for (let round = 0; round < SPEC_LIMITS.filesInARow; round++) {
    const fresh = next.filter((each) => isOwn(each) && !asked.has(each)).slice(0, SPEC_LIMITS.files - asked.size);
    const before = answers.size;
    while (fresh.length > 0 && size <= SPEC_LIMITS.characters && hasTime()) {
      const wave = fresh.splice(0, WAVE);
      const fetched = await Promise.all(wave.map(async (each) => [each, await reader.client.get(each)] as const));
      for (const [address, answer] of fetched) {
        asked.add(address);
        if (isLost(answer.receipt)) page.lostParts = [...(page.lostParts ?? []), answer];
        if (answer.miss || !isOwn(answer.url)) continue;
        if (answer.receipt.outcome === "unused") note(answer, "spec-part", `${url} refers to it`);
        answers.set(address, answer);
        parts[address] = textOf(answer);
        size += answer.bytes.length;
      }
    }
    const spec = answers.size > before ? trySpec(source, { url, parts }) : undefined;
    if (!spec) return;
    const content: PageContent = {
      ...page.content,
      text: spec.text,
      operations: spec.operations.length,
      spec: { source, wanted: [] },
    };
    Object.assign(page, { content, parts: new Map(answers) });
    next = spec.wanted;
  }
}
