import { expect, it } from "vitest";
import { parseRobots } from "../../../src/surfaces/docs/net/robots.js";

const allows = (text, path) => parseRobots(text, "doclift").allows(new URL(path, "http://127.0.0.1"));

it.each([
  ["Disallow: /%7Ejoe", "/~joe", false],
  ["Disallow: /~joe", "/%7ejoe/a", false],
  ["Disallow: /%62%61%7A", "/baz", false],
  ["Disallow: /ツ", "/%E3%83%84", false],
  ["Disallow: /a%2Fb", "/a/b", true],
  ["Disallow: /a-%2A.html", "/a-*.html", false],
  ["Disallow: /a-%2A.html", "/a-b.html", true],
  ["Disallow: /*.md$", "/a/b.md", false],
  ["Disallow: /*.md$", "/a/b.md?x", true],
  ["Disallow: /a*a$", "/a", true],
  ["Disallow: /*?q=", "/a?q=1", false],
  ["Disallow: /A # note", "/a", true],
  ["Disallow:", "/a", true],
  ["Disallow: /", "/robots.txt", true],
  ["Disallow: /a\nAllow: /a", "/a", true],
  ["Allow: /a\nDisallow: /a/b", "/a/b", false],
])("%j and %s: allowed is %s", (rules, path, allowed) => {
  expect(allows(`\uFEFFUser-agent: *\r\n${rules}`, path)).toBe(allowed);
});

it.each(["Crawl-delay: 5", "Sitemap: /s.xml", "Content-Signal: search=yes", ""])("%j splits no group", (line) => {
  expect(allows(`User-agent: doclift\n${line}\nUser-agent: other\nDisallow: /a`, "/a")).toBe(false);
});

it("merges the groups that name it, and then ignores the star's", () => {
  const text = "User-agent: DocLift/1\nDisallow: /a\nUser-agent: *\nDisallow: /\nUser-agent: doclift\nDisallow: /b";
  expect(["/a", "/b", "/c"].map((path) => allows(text, path))).toEqual([false, false, true]);
});

it("takes no delay that was meant for an agent named before it", () => {
  const delay = (first, second) =>
    parseRobots(`User-agent: ${first}\nCrawl-delay: 5\nUser-agent: ${second}`, "doclift");
  expect([delay("*", "other").delaySeconds, delay("other", "*").delaySeconds]).toEqual([5, 0]);
});
