// The first round: an author writes goals for parsed operations, and goals that none meets.
import { z } from "zod";
import { type AuthoredGoal, type Operation, partId } from "../../../records/contract.js";
import type { Value } from "../../../records/form.js";
import { type Consulted, consult, sift } from "../consult.js";
import { allowedIn, isCodeLike, ungiven } from "../goal.js";
import { answerSchema, type Brief, introduction } from "./brief.js";

/** An operation with how many goals it should get. */
export interface Order {
  operation: Operation;
  goals: number;
}

export interface Written {
  operation: Operation;
  goal: AuthoredGoal;
}

const text = z.string().trim().min(10).max(1200);
const goalSchema = z.object({
  for: z.string(),
  text,
  values: z.array(z.object({ name: z.string().min(1), value: z.json() })),
  answer: answerSchema,
});

function question(brief: Brief, orders: readonly Order[]): string {
  const { noun, answer, valueNotes } = brief.dialect;
  return `${introduction(brief)}

Write goals that test whether a newcomer can choose and use a ${noun} from these pages alone. Reply with {"goals": [{"for": the ${noun}'s name, "text": …, "values": [{"name": …, "value": …}, …], "answer": ${answer} that meets it}, …]}.
- "text" is what a user might ask, in whole, natural English sentences, such as: Move the parcel 7731 to the depot in Leeds, and note "fragile" on it. It names no ${noun} and no input, and does not copy the description.
- No other ${noun}, and no other choice of inputs, may serve as well. Where another ${noun} is much like it, turn the goal on what the pages say sets them apart. Leave out a ${noun} for which no such goal can be written.
- It gives a concrete value, made up by you, for each required input, and for one or two optional inputs that the pages explain. Text and numbers stand in it exactly as they are sent. A switch, or one of a list of allowed values, is put in plain words that fit only that value. It gives no secret, and no value that could as well go in another input or be written in another way.
- "values" lists just those values, each with its JSON type, under its input's name. A nested field is named as items.0.title.${valueNotes ? ` ${valueNotes}` : ""}
- Several goals for one ${noun} must each need other inputs.

The ${noun}s, with the most goals for each, as data:
${JSON.stringify(orders.map(({ operation, goals }) => ({ for: operation.path, goals })))}`;
}

/** A name that a goal must leave to the reader. */
function namedIn(said: string, { account }: Brief, values: readonly Value[] = []): string | undefined {
  const names = [...account.operations.map(({ path }) => path), ...values.flatMap(({ name }) => name.split("."))];
  const words = new Set(said.split(/[^\w-]+/));
  return names.filter(isCodeLike).find((name) => words.has(name));
}

function checkGoal(written: z.output<typeof goalSchema>, orders: readonly Order[], brief: Brief): Written | string {
  const { account, dialect } = brief;
  const operation = orders.find((order) => order.operation.path === written.for)?.operation;
  if (!operation) return `No goal was asked for "${written.for}".`;
  const given = written.values.map((value): Value => ({ in: "body", ...value }));
  const values = dialect.tie?.(account, operation, given, written.answer) ?? given;
  const fault = (problem: string): string => `The goal for ${operation.path} ${problem}`;
  const { passed, reason } = dialect.judge(account, operation, values, written.answer);
  if (!passed) return fault(`is not met by its own answer: ${reason}`);
  const named = namedIn(written.text, brief, given) ?? dialect.givenAway?.(written.text, operation);
  if (named !== undefined) return fault(`names "${named}". Say it in plain words.`);
  const missing = ungiven(written.text, values, allowedIn([operation.forms, account.definitions]));
  if (missing !== undefined) return fault(`does not give the value ${JSON.stringify(missing)} as it is sent.`);
  return { operation, goal: { text: written.text, values, reference: written.answer, confirmed: false } };
}

export function writeGoals(brief: Brief, orders: readonly Order[]): Promise<Consulted<Written[]> | undefined> {
  const operations = orders.map(({ operation }) => operation);
  return consult(brief.ask, {
    id: partId.operation(operations[0] as Operation),
    role: "author",
    docs: brief.shelf.around(operations).shown,
    question: question(brief, orders),
    schema: z.object({ goals: z.array(goalSchema) }),
    check(reply) {
      const faults: string[] = [];
      const sound = sift(reply.goals, (goal) => checkGoal(goal, orders, brief), faults);
      const value = orders.flatMap(({ operation, goals }) =>
        sound.filter((each) => each.operation === operation).slice(0, goals),
      );
      return { value, faults };
    },
  });
}

const MOST_UNMET = 5;

export function writeUnmet(brief: Brief): Promise<Consulted<string[]> | undefined> {
  const { noun } = brief.dialect;
  return consult(brief.ask, {
    id: "unmet",
    role: "author",
    docs: brief.shelf.around([]).shown,
    question: `${introduction(brief)}

Write up to ${MOST_UNMET} goals that a user might well bring here, about the things that these ${noun}s handle, and that surely none of them can meet: not alone, not in part, not in several steps, and not by running code or sending a request of one's own. Each is an order in natural English with concrete values, which names no ${noun} and does not hint that it cannot be met. If a ${noun} can do almost anything, write none. Reply with {"unmet": […]}.`,
    schema: z.object({ unmet: z.array(text) }),
    check: ({ unmet }) => ({
      value: [...new Set(unmet)].filter((goal) => namedIn(goal, brief) === undefined).slice(0, MOST_UNMET),
      faults: [],
    }),
  });
}
