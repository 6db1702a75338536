// The MCP server of Lanternpost, a fictional API that mails postcards. It speaks the 2025 protocol over stdio, and
// keeps nothing. Its flaws are on purpose, and each is marked.
import { createInterface } from "node:readline";

const text = (description) => ({ type: "string", description });
const object = (properties, required = []) => ({ type: "object", properties, required, additionalProperties: false });
const READS = { readOnlyHint: true };
const ADDS = { readOnlyHint: false, destructiveHint: false };

const mailingId = text("The postcard's id, such as mlg_4417.");
const card = {
  addressee_id: text("Who gets the postcard: an id from the address book, such as adr_208."),
  artwork_id: text("The design on the front, such as art_31."),
  back_text: text("The message on the back, of at most 400 characters."),
};
const mailing = object({
  mailing_id: mailingId,
  stage: text("queued, printed, in_transit, delivered or recalled."),
  postage_cents: { type: "integer", description: "What was charged to the wallet." },
});

const TOOLS = [
  {
    name: "send_postcard",
    description:
      "Prints one postcard and mails it today, paid from the wallet. For a later day, use schedule_postcard instead.",
    inputSchema: object(
      {
        ...card,
        lane: { type: "string", enum: ["heron", "swift"], description: "heron takes a week, and swift two days." },
      },
      Object.keys(card),
    ),
    outputSchema: mailing,
    annotations: ADDS,
  },
  {
    name: "schedule_postcard",
    description: "Holds one postcard, and mails it on a later day. To mail it today, use send_postcard instead.",
    inputSchema: object({ ...card, drop_on: text("The day to mail it, as YYYY-MM-DD.") }, [
      ...Object.keys(card),
      "drop_on",
    ]),
    outputSchema: mailing,
    annotations: ADDS,
  },
  // Flaw: near twins, of which neither says when to use the other.
  {
    name: "get_mailing",
    description: "Gets a postcard's details.",
    inputSchema: object({ mailing_id: mailingId }, ["mailing_id"]),
    outputSchema: mailing,
    annotations: READS,
  },
  {
    name: "get_mailing_info",
    description: "Gets a postcard's details, with the carrier's scans.",
    inputSchema: object({ mailing_id: mailingId }, ["mailing_id"]),
    annotations: READS,
  },
  {
    name: "list_mailings",
    description: "Lists the account's postcards, newest first. Returns each one's id and stage, and a next_cursor.",
    inputSchema: object({
      stage: {
        type: "string",
        enum: ["queued", "printed", "in_transit", "delivered", "recalled"],
        description: "Only the postcards at this stage.",
      },
      batch_size: { type: "integer", minimum: 1, maximum: 140, default: 35, description: "How many to return." },
      cursor: text("The next_cursor of the batch before."),
    }),
    annotations: READS,
  },
  {
    name: "recall_mailing",
    description: "Cancels a postcard that is not yet printed, for good, and refunds its postage. Returns the refund.",
    inputSchema: object({ mailing_id: mailingId, memo: text("Why it was cancelled, for the account's log.") }, [
      "mailing_id",
    ]),
    // Flaw: a hint that contradicts the description.
    annotations: READS,
  },
  {
    name: "save_addressee",
    description: "Adds a person to the address book. Returns the new addressee_id.",
    inputSchema: object(
      {
        full_name: text("The name as it is printed."),
        street_line: text("The house number and street."),
        town: text("The town or city."),
        postal_code: text("The postal code."),
        // Flaw: an undescribed parameter.
        dpv: { type: "boolean" },
      },
      ["full_name", "street_line", "town", "postal_code"],
    ),
    annotations: ADDS,
  },
  {
    name: "find_addressees",
    description: "Searches the address book by name. Returns each match's addressee_id, name and town.",
    inputSchema: object({ name_part: text("Any part of the name."), town: text("Only those in this town.") }, [
      "name_part",
    ]),
    annotations: READS,
  },
  {
    name: "list_artwork",
    description: "Lists the card designs. Returns each one's artwork_id and caption.",
    inputSchema: object({
      occasion: { type: "string", enum: ["birthday", "thanks", "moving"], description: "Only the designs for this." },
    }),
    annotations: READS,
  },
  {
    name: "top_up_wallet",
    description: "Buys postage with the payment card on file.",
    inputSchema: object({ amount_cents: { type: "integer", minimum: 500, description: "How much, in cents." } }, [
      "amount_cents",
    ]),
    annotations: ADDS,
  },
];

const failure = (words) => ({ isError: true, content: [{ type: "text", text: words }] });

function call({ name, arguments: given = {} }) {
  const tool = TOOLS.find((each) => each.name === name);
  if (!tool) return failure(`There is no tool ${name}.`);
  const lacking = tool.inputSchema.required.filter((input) => !(input in given));
  if (lacking.length === 0) return failure("Lanternpost is fictional, so nothing was done.");
  // Flaw: an error that does not help.
  if (name === "top_up_wallet") return failure("Request failed (code 7).");
  return failure(`Required inputs are missing: ${lacking.join(", ")}. Add them and call again.`);
}

const METHODS = new Map(
  Object.entries({
    initialize: () => ({
      protocolVersion: "2025-11-25",
      capabilities: { tools: {} },
      serverInfo: { name: "lanternpost", version: "1.0.0" },
      instructions:
        "Lanternpost prints and mails postcards. Save a person in the address book before you mail to them.",
    }),
    ping: () => ({}),
    "tools/list": () => ({ tools: TOOLS }),
    "tools/call": call,
  }),
);

for await (const line of createInterface({ input: process.stdin })) {
  const { id, method, params } = JSON.parse(line);
  if (id === undefined) continue;
  const result = METHODS.get(method)?.(params);
  const reply = result ? { result } : { error: { code: -32601, message: "Method not found" } };
  console.log(JSON.stringify({ jsonrpc: "2.0", id, ...reply }));
}
