import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { compareSeries, readSeries } from "../../../src/delta/scorecards/files.js";
import { cardWarnings } from "../../../src/import/scorecard/card.js";
import { cardsFromMarkdown } from "../../../src/import/scorecard/read.js";
import { InputError } from "../../../src/util/errors.js";
import { describeShared, sharedPath } from "../../support/shared.js";

const read = (text) => cardsFromMarkdown("card.md", text);
const scores = (text) => read(text).cards.map((card) => card.dimensions.map(({ score }) => score));
const pipes = (header, ...rows) =>
  [header, header.replace(/[^|]+/g, "---"), ...rows].map((row) => `| ${row} |`).join("\n");
const section = (title, mcp, testing) =>
  `## ${title}\n\n${pipes("Dimension | Score", `MCP Server | ${mcp}/3`, `Testing | ${testing}/3`)}\n`;

const BARS = `
\`\`\`
====================
  SURFACE SCORECARD
  acme-api
  2026-05-01
====================
  9. Multi-Agent          [---]  N/A   One agent
  10. Testing             [##.]  2/3   Covers 3/4 of the tools,
                                       but has no evals
  11. Data Retrievability [#..]  1/3   Search only
====================
  TOTAL: 3/6 (scaled: 15/30)
  RATING: Agent-ready
  Human-only   Agent-tolerant   Agent-ready   Agent-first
\`\`\``;

describe("layouts", () => {
  it("reads numbered rows with bars, and the box's project, date and totals", () => {
    const [card] = read(BARS).cards;
    expect(card).toMatchObject({ project: "acme-api", date: "2026-05-01", printed: { raw: 3, max: 6, scaled: 15 } });
    expect([scores(BARS), cardWarnings(card)]).toEqual([[[null, 2, 1]], []]);
  });

  it.each([
    ["colons", "MCP Server: 1/3 (no paging)\nCLI Design: N/A\nTesting:    2/3"],
    ["a bulleted list", "- **MCP Server**: 1/3\n- **CLI Design**: n/a\n- **Testing**: 2 / 3"],
    [
      "bare numbers",
      pipes(
        "# | Dimension | Score | Notes",
        "1 | MCP Server | 1 | 2/3 done",
        "2 | CLI Design | N/A | ",
        "3 | Testing | **2** | ",
      ),
    ],
    [
      "a target column",
      pipes("Dimension | Score | Target", "MCP Server | 1/3 | 3/3", "CLI Design | N/A | N/A", "Testing | 2/3 | 3/3"),
    ],
  ])("reads %s", (_, text) => {
    expect(scores(text)).toEqual([[1, null, 2]]);
  });

  it.each([
    [
      "fixed-width columns",
      "Dimension   Before  After  Delta\nMCP Server  0/3     2/3    +2\nTesting     N/A     1/3    -",
    ],
    ["arrows", "MCP Server  0/3 -> 2/3\nTesting     N/A → 1/3"],
    ["arrows in cells", pipes("Dimension | Score", "MCP Server | 0/3 → 2/3", "Testing | N/A → 1/3")],
    [
      "dated columns, newest first",
      pipes("Dimension | 2026-05-01 | 2026-04-01", "MCP Server | 2/3 | 0/3", "Testing | 1/3 | N/A"),
    ],
  ])("reads two cards from %s", (_, text) => {
    expect(scores(text)).toEqual([
      [0, null],
      [2, 1],
    ]);
  });

  it("keeps confidence, and clusters that name their targets", () => {
    const text = `${pipes("Dimension | Score | Confidence", "Testing | 1/3 | Low")}\n\n### Cluster 1: Evals\n- High: Testing 1 → 3`;
    expect(read(text).cards[0]).toMatchObject({
      dimensions: [{ confidence: "low" }],
      clusters: [{ name: "Evals", findings: [{ dimension: "testing", target: 3, severity: "high" }] }],
    });
  });

  it("takes no remarks on single dimensions for a card", () => {
    expect(
      scores(`${BARS}\n\n## Gaps\n\n- Testing: 2/3 for want of evals\n- Retrievability: 1/3 until search is hybrid`),
    ).toHaveLength(1);
  });

  it("says when the printed maximum shows that rows were left out", () => {
    const { cards } = read("Testing  0/3  1/3\nMCP Server  1/3  2/3\nTOTAL: 11/27 -> 13/27 (scaled: 12/30 -> 14/30)");
    expect(cardWarnings(cards[1])).toEqual([expect.stringMatching(/13\/27, 14 of 30.*Rows seem to be left out/)]);
  });
});

describe("several cards in a file", () => {
  it.each([
    [
      ["2026-04-01", 0, 0],
      ["2026-05-01", 2, 1],
    ],
    [
      ["Round 1", 0, 0],
      ["Round 2", 2, 1],
    ],
    [
      ["Scorecard (before)", 0, 0],
      ["Scorecard (after)", 2, 1],
    ],
  ])("are put in order, whichever way the file runs (%#)", (earlier, later) => {
    for (const order of [
      [earlier, later],
      [later, earlier],
    ]) {
      expect(scores(order.map((each) => section(...each)).join("\n"))).toEqual([
        [0, 0],
        [2, 1],
      ]);
    }
  });

  it("are taken as newest first, with a warning, where nothing says", () => {
    const text = section("One", 2, 1) + section("Another", 0, 0);
    expect([scores(text)[1], read(text).warnings]).toEqual([[2, 1], [expect.stringContaining("does not say which")]]);
  });

  it("leave out a forecast", () => {
    const text = section("Scorecard", 0, 0) + section("Projected scorecard", 3, 3);
    expect([scores(text), read(text).warnings]).toEqual([[[0, 0]], [expect.stringContaining("a forecast")]]);
  });
});

describe("a table that leaves out unchanged rows", () => {
  const changes = (title, from, to, total = "") =>
    `## ${title}\n\n${pipes("Dimension | Before | After", `MCP Server | ${from}/3 | ${to}/3`, "Testing | 2/3 | 2/3")}\n\n${total}\n\n`;
  const whole = (title, mcp) => `${section(title, mcp, 2)}| CLI Design | 1/3 |\n\n`;
  const warningsOf = (text) => [...read(text).warnings, ...read(text).cards.flatMap(cardWarnings)];
  const table = changes("Changes", 0, 3, "TOTAL: 3/9 -> 6/9");

  it.each([
    ["the card below", table + whole("Current", 3)],
    ["the card above", whole("Scorecard", 3) + table],
    ["the earlier card", whole("2026-01-01", 0) + table.replace("Changes", "2026-02-01")],
  ])("takes them from %s", (_, text) => {
    expect(scores(text)).toEqual([
      [0, 2, 1],
      [3, 2, 1],
    ]);
    expect(warningsOf(text)).toEqual([]);
  });

  it("passes them on to the next table", () => {
    const first = changes("Pass 1", 0, 1, "TOTAL: 3/9 -> 4/9");
    const text = first + changes("Pass 2", 1, 3, "TOTAL: 4/9 -> 6/9") + whole("Current", 3);
    expect(scores(text).map(String)).toEqual(["0,2,1", "1,2,1", "3,2,1"]);
  });

  it("says so where no total bears them out", () => {
    expect(warningsOf(changes("Changes", 0, 3) + whole("Current", 3))).toEqual([
      expect.stringMatching(/leaves out CLI Design, taken to be as in card.md/),
    ]);
  });

  it.each(["TOTAL: 2/9 -> 6/9", "TOTAL: 2/6 -> 5/6"])("takes none against %s", (total) => {
    expect(scores(changes("Changes", 0, 3, total) + whole("Current", 3))).toContainEqual([0, 2]);
  });

  it.each([
    ["2026-01-01", "2026-02-01"],
    ["Pass 1", "Pass 2"],
  ])("is not merged with a later scoring that came out the same: %s", (first, second) => {
    expect(scores(table.replace("Changes", first) + whole(second, 3)).map(String)).toEqual(["0,2,1", "3,2,1", "3,2,1"]);
  });
});

describe("faults", () => {
  it.each([
    [section("Card", 4, 1), /line 5, MCP Server: the score "4\/3" is out of range/],
    ["MCP Server  2/5\nTesting  1/5", /"2\/5" is out of range/],
    ["MCP Server  2/3\nTesting  two\nCLI Design  1/3", /line 2: Testing lacks a readable score/],
    [section("Expected result", 3, 3), /"Expected result" is a forecast/],
    ["# Notes\n\nTesting went well.", /holds no Agent Surface scorecard/],
  ])("are named (%#)", (text, message) => {
    expect(() => read(text)).toThrow(message);
  });

  it("never crash the reader", () => {
    const pieces = [
      ...`${BARS}\n${section("Round 2", 1, 2)}`.split("\n"),
      "| Testing | 1/3 → |",
      "# ",
      "|",
      "Total: 1/0",
    ];
    const property = fc.property(
      fc.array(fc.oneof(fc.constantFrom(...pieces), fc.string()), { maxLength: 40, size: "max" }),
      (lines) => {
        try {
          expect(
            scores(lines.join("\n"))
              .flat()
              .filter((score) => ![0, 1, 2, 3, null].includes(score)),
          ).toEqual([]);
        } catch (error) {
          expect(error).toBeInstanceOf(InputError);
        }
      },
    );
    fc.assert(property, { numRuns: 300 });
  });
});

describeShared("cards as their author committed them", () => {
  const delta = async (...names) =>
    compareSeries(await readSeries(names.map((name) => sharedPath("data/scorecards", name))));

  it("recomputes wisecli's second pass to 23, not its printed 22", async () => {
    const { after, history, warnings } = await delta("wisecli-scorecard.md");
    expect(after).toMatchObject({ raw: 21, max: 27, scaled: 23, rating: "agent-first", printed: { scaled: 22 } });
    expect(history.map(({ scaled }) => scaled)).toEqual([11, 19, 23]);
    expect(warnings).toEqual([expect.stringContaining("printed total (20/27, 22 of 30, agent-ready)")]);
  });

  it("finds that the audit's second round does not start where its first ended", async () => {
    const { history, warnings } = await delta("agentsurface-audit-2026-04-19.md");
    expect(history.map(({ raw, max }) => `${raw}/${max}`)).toEqual(["3/12", "5/12", "4/15", "9/15"]);
    expect(warnings).toEqual([expect.stringContaining("Discovery & AEO is 2 here and was 3 there")]);
  });

  it("refuses the plan as a forecast", async () => {
    await expect(delta("agentsurface-plan.md")).rejects.toThrow(/is a forecast/);
  });

  it("finds no change between the April and June forms of one card", async () => {
    const { change, clusters, warnings } = await delta("doc-example-2026-04.json", "doc-example-2026-06.json");
    expect([change, clusters.map(({ status }) => status), warnings]).toEqual([
      { raw: 0, scaled: 0 },
      ["open", "open"],
      [],
    ]);
  });
});
