import type { Citation } from "../../records/task.js";

/** Something that may not be done to a resource of this API. */
export interface ActionTemplate {
  id: string;
  question: string;
  action: "create" | "change" | "remove";
  verb: string;
}

/** Something that many APIs offer, and the docs may deny. */
export interface FeatureTemplate {
  id: string;
  question: string;
  goal: string;
  /** What a denial calls it. */
  names: string[];
  /** Starts of words that hint at it. A denial counts only where no other sentence has one. */
  hints?: string[];
}

/** A capability that the API lacks. */
export interface Lack {
  template: ActionTemplate | FeatureTemplate;
  /** Tells it from others of the same template. */
  subject: string;
  goal: string;
  /** A denial, or the complete list of operations. */
  citations: Citation[];
}

export const idOfLack = ({ template, subject }: Lack): string =>
  `${template.id}${subject && `:${subject.replaceAll(" ", "-")}`}`;
