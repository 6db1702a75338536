import type { OtherDescription } from "./description.js";

const TOOL_NEEDS = ["purpose", "when-not", "inputs", "meanings", "response", "hints", "recovery"] as const;
export type ToolNeed = (typeof TOOL_NEEDS)[number];

const NAME_TOOLS = "Name each tool, and start its description, as a newcomer would ask for it.";

export const mcp: OtherDescription<never, ToolNeed> = {
  names: { one: "MCP server", many: "MCP servers", operation: "tool" },
  flag: { value: "server", help: "an MCP server: its command, its URL or a saved tool list" },
  pages: "The MCP server's tools",
  method: "A server's pages are its instructions and its list of tools. A task asks for a tool and its arguments.",
  general: [],
  operation: TOOL_NEEDS,
  needs: {
    purpose: {
      definition: "enough for a model to tell what the tool does",
      title: "State the purpose of",
      write:
        "Give each a description that tells a model what it does and returns, and hints that agree with it. A title is not shown.",
    },
    "when-not": {
      definition: "when to use another tool, where one could be taken for it",
      title: "Say when not to use",
      write: "Name the tool that could be taken for it, and say which is for what.",
    },
    inputs: {
      definition: "the type and requiredness of each parameter",
      title: "Specify the parameters of",
      write: "Give each a type in the input schema, and list the required ones.",
    },
    meanings: {
      definition: "what each parameter means",
      title: "Explain the parameters of",
      write: "Give each a description that says more than its name.",
    },
    response: {
      definition: "what the tool returns, as a schema or in words",
      title: "Describe the output of",
      write: "Give an output schema, or say in the description what comes back.",
    },
    hints: {
      definition: "hints on whether the tool only reads or may destroy, which agree with its description",
      title: "Set the hints of",
      write: "Give readOnlyHint, and for a tool that writes destructiveHint, as its description implies.",
    },
    recovery: {
      definition: "an error that says how to mend an invalid call",
      title: "Mend the errors of",
      write: "Have the error for an invalid call name the parameter at fault and what it takes.",
    },
  },
  clarity: {
    operation:
      "Say in its description what it is for and how it differs from its neighbours, and describe each parameter.",
    trap: "Say in the server's instructions what its tools cover, and what they do not.",
    other:
      "State the answer in a sentence of its own, in the server's instructions or the description that it concerns.",
  },
  navigation: {
    long: (part) => `Keep each tool's description and schemas within ${part}.`,
    unclear: NAME_TOOLS,
    unlinked: NAME_TOOLS,
  },
};
