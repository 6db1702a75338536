import { groupBy } from "../../util/collections.js";
import { count } from "../../util/text.js";
import { END_MARKER, promptMarker, replyMarker } from "./markers.js";

/** A prompt that lacks a reply. */
export interface Unanswered {
  id: string;
  system: string;
  /** The names of the files that hold its docs. */
  docs: string[];
  /** Whether it is a turn of browsing. */
  isTurn: boolean;
  question: string;
}

const WITH_DOCS =
  "- A prompt's documentation is the file that it names, in this folder. Read or search that file; in a chat window, attach it. Use no other file, and no web search.";
const BROWSING = [
  "- A prompt's documentation is the files that it names, in this folder, the newest last; in a chat window, attach them. A file's name is its content's hash, so one that you have read is unchanged. Use no other file, and no web search.",
  "- Use for each prompt only what its own files say, addresses included. If they lack the answer, ask for a page, even where another prompt's files gave it. The next round of prompts brings what you asked for.",
].join("\n");
const WITHOUT_DOCS = "- These prompts come with no documentation file. Open no other file, and use no web search.";

function promptText({ id, docs, question }: Unanswered): string {
  return [promptMarker(id), ...(docs.length === 0 ? [] : [`Documentation: ${docs.join(" ")}`]), "", question].join(
    "\n",
  );
}

/** All that an answerer needs to be told, be it an agent, a chat window or a person. */
export function promptsText(prompts: readonly Unanswered[], replies: string): string {
  const groups = [...groupBy(prompts, ({ system }) => system)].flatMap(([system, own]) => [
    `## Instructions for the next ${count(own.length, "prompt")}`,
    system,
    ...own.map(promptText),
  ]);
  const hasDocs = prompts.some(({ docs }) => docs.length > 0);
  const head = [
    `# ${count(prompts.length, "prompt")} to answer`,
    "",
    "- Answer each prompt on its own, as if you had seen no other.",
    prompts.some(({ isTurn }) => isTurn) ? BROWSING : hasDocs ? WITH_DOCS : WITHOUT_DOCS,
    `- Write the replies in ${replies}, in this folder. From a chat window, paste them there.`,
    `- Start each reply with the line \`${replyMarker("ID")}\`, where ID is its prompt's. The reply is all that follows, up to the next such line, in the form that the prompt asks for.`,
    `- After the last reply, write the line \`${END_MARKER}\`.`,
    "- You may answer in parts. A prompt whose reply is missing or empty is asked again.",
  ];
  return `${[head.join("\n"), ...groups].join("\n\n")}\n`;
}

/** A file to fill in. */
export function blankReplies(prompts: readonly Unanswered[]): string {
  return `${[...prompts.map(({ id }) => replyMarker(id)), END_MARKER].join("\n\n\n")}\n`;
}
