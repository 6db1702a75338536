import { blocksOf, plain, sentencesOf } from "../../contract/pages/blocks.js";
import { cite } from "../../contract/pages/citation.js";
import type { Doc } from "../../records/corpus.js";
import type { Citation } from "../../records/task.js";
import type { FeatureTemplate, Lack } from "./lack.js";

const escaped = (text: string): string => text.replace(/[^\w ]/g, "\\$&").replaceAll(" ", "[ _-]?");
const anyOf = (phrases: string[]): string => `(?:${phrases.map(escaped).join("|")})`;

const WHEN = "(?:currently |yet |presently )?";
const SUBJECT = "(?:we|(?:the|this|our) (?:[\\w-]+ ){0,2}(?:api|service))";

/** A whole sentence that denies the feature to the API, with no "on this plan" or "for this endpoint". */
function denialOf({ names }: FeatureTemplate, api: string): RegExp {
  const thing = `(?:an? |any )?${anyOf(names)}s?(?: (?:api|endpoint|support|interface)s?)?`;
  const among = `(?:[\\w ]{1,30}(?:, |,? or |,? and )){0,3}${thing}(?:(?:, |,? or |,? and )[\\w-]{1,20}(?: [\\w-]{1,20})?){0,3}`;
  const who = `(?:${SUBJECT}|${escaped(api)}(?: api)?)`;
  const forms = [
    `${among} (?:is|are) ${WHEN}(?:not ${WHEN}(?:supported|available|offered|provided)|unsupported)(?: (?:by|in) ${who})?`,
    `${who} ${WHEN}(?:(?:does|do) not|doesn['’]t|don['’]t) ${WHEN}(?:support|offer|provide|have) ${among}`,
    `(?:there (?:is|are)|${who} (?:has|have|offers)) ${WHEN}no (?:support for )?${among}`,
  ];
  return new RegExp(
    `^(?:[-*>] )?(?:note: )?(?:currently, )?(?:${forms.join("|")})(?: yet| at (?:this time|the moment|present))?(?:[.!]?$|[;:] |, so )`,
    "i",
  );
}

/** Features that the docs deny in so many words, and speak of nowhere else but in the negative. */
export function deniedFeatures(api: string, docs: Doc[], templates: FeatureTemplate[]): Lack[] {
  return templates.flatMap((template) => {
    const named = new RegExp(`\\b${anyOf([...template.names, ...(template.hints ?? [])])}`, "i");
    const denial = denialOf(template, api);
    const citations: Citation[] = [];
    for (const doc of docs.filter(({ text }) => named.test(text))) {
      for (const block of blocksOf(doc).filter(({ kind, text }) => kind !== "heading" && named.test(text))) {
        for (const sentence of sentencesOf(block).filter(({ text }) => named.test(text))) {
          if (block.kind !== "code" && sentence.text.length < 300 && denial.test(plain(sentence.text)))
            citations.push(cite(doc, sentence));
          else if (!/\b(?:not?|never|instead of|without)\b|n['’]t\b/i.test(sentence.text)) return [];
        }
      }
    }
    return citations.length > 0
      ? [{ template, subject: "", goal: template.goal, citations: citations.slice(0, 3) }]
      : [];
  });
}
