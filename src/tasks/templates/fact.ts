import { z } from "zod";
import { rightAnswers } from "../../graders/specimens.js";
import { type Fact, isConfirmed, partId } from "../../records/contract.js";
import type { Gap, Rejection, Task } from "../../records/task.js";
import { graderSchema, type Truth, truthSchema } from "../../records/truth.js";
import { type Bank, fill, templatesOf } from "../banks.js";
import type { Material } from "../material.js";
import { citing, type Findings, mayAsk, silence, sourceOf, type Template } from "./template.js";

const schema = z
  .strictObject({
    id: z.string(),
    grader: graderSchema.exclude(["support", "request", "graphql", "call", "command"]),
    question: z.string().includes("{api}", { error: "The question must name the API as {api}" }),
    /** Asked instead where the docs give a path and no host. */
    pathQuestion: z.string().optional(),
    options: z.array(z.string().min(1)).min(2).optional(),
    /** What the docs should state, for the list of gaps. */
    subject: z.string().optional(),
    /** Not every API has this, so silence is no gap. */
    optional: z.boolean().default(false),
  })
  .refine(
    ({ grader, options }) => (grader === "choice") === (options !== undefined),
    "A choice, and only a choice, has options",
  );
export type FactTemplate = z.output<typeof schema>;

export const factTemplates = (banks: Bank[]): FactTemplate[] => templatesOf(banks, "fact", schema);

export function questionOf(api: string, { question, pathQuestion }: FactTemplate, truth: Truth): string {
  const isPath = truth.grader === "url" && [truth.expected].flat().every((address) => address.startsWith("/"));
  return fill((isPath && pathQuestion) || question, { api });
}

function taskOf({ api, docs }: Material, template: FactTemplate, found: Fact): Task | Rejection {
  const { id, grader, options } = template;
  const { values } = found;
  const cited = citing(found.citations);
  const source = sourceOf(docs, cited.citation, found.source);
  const truth = truthSchema.safeParse({ grader, options, expected: values.length === 1 ? values[0] : values }).data;
  if (!truth || (options && !values.every((value) => options.some((option) => option === value)))) {
    return { id, source, reason: `The template's grader, "${grader}", does not take ${JSON.stringify(values)}.` };
  }
  return {
    id,
    kind: "fact",
    template: id,
    source,
    confirmed: isConfirmed(found),
    parts: [partId.fact(found)],
    question: questionOf(api, template, truth),
    topic: questionOf("", template, truth).replace(/ +/g, " "),
    strict: true,
    ...truth,
    reference: rightAnswers(truth)[0] as string,
    ...cited,
  };
}

function gapOf({ account }: Material, { id, subject = id, optional }: FactTemplate, found?: Fact): Gap | undefined {
  const stated = account.gaps.find(({ template }) => template === id);
  if (optional && stated?.cause !== "conflict") return undefined;
  if (stated) return stated;
  if (!found) return silence(id, `No statement of ${subject} was found.`);
  return { ...silence(id, `A statement of ${subject} was found, but not confirmed.`), citations: found.citations };
}

/** A task or a gap for each entry. One that the contract does not know is left to researchers and models. */
export const fact: Template<typeof schema> = {
  kind: "fact",
  schema,
  build(material, templates) {
    const { account } = material;
    const findings: Required<Findings> = { tasks: [], gaps: [], rejected: [] };
    for (const template of templates) {
      const found = account.facts.find((each) => each.template === template.id);
      const made = found && mayAsk(account, isConfirmed(found)) ? taskOf(material, template, found) : undefined;
      if (made && "question" in made) findings.tasks.push(made);
      else {
        const gap = gapOf(material, template, made ? undefined : found);
        if (gap) findings.gaps.push(gap);
        if (made) findings.rejected.push(made);
      }
    }
    return findings;
  },
};
