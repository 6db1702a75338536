import { z } from "zod";
import type { Citation } from "../../records/task.js";

const phrases = z.array(z.string().min(1)).min(1);
const shared = { id: z.string(), question: z.string().includes("{goal}") };

export const trapTemplateSchema = z.union([
  /** Something that no operation does to a resource of this API. */
  z.strictObject({ ...shared, action: z.enum(["create", "change", "remove"]), verb: z.string().min(1) }),
  /** Something that many APIs offer. */
  z.strictObject({
    ...shared,
    goal: z.string().min(1),
    /** What a denial calls it. */
    names: phrases,
    /** Starts of words that hint at it. Without this field, only a denial makes a trap. */
    hints: phrases.optional(),
  }),
]);
export type TrapTemplate = z.output<typeof trapTemplateSchema>;
export type ActionTemplate = Extract<TrapTemplate, { action: string }>;
export type FeatureTemplate = Extract<TrapTemplate, { goal: string }>;

/** A capability that the API lacks. */
export interface Lack {
  template: TrapTemplate;
  /** Tells it from others of the same template. */
  subject: string;
  goal: string;
  /** Its subject is listed only under another thing, through which it may yet be changed. */
  isNested?: boolean;
  /** A denial, or the complete list of operations. */
  citations: Citation[];
}
