import { describe, expect, it } from "vitest";
import { anchors, fetchRoutes, html, redirect, reference } from "./support.js";

const utf8 = (body) => ({ headers: { "content-type": "text/html; charset=utf-8" }, body });
const titled = (title, body) => `<html><head><title>${title}</title></head><body>${body}</body></html>`;
const app = '<div id="mount"></div><script src="/a.js"></script>';

describe("a 200 that holds no docs", () => {
  it.each([
    ["block page", titled("Request Rejected", "The requested URL was rejected.<br><br>Your support ID is: 1234567890")],
    ["block page", titled("Error", "<h1>Access Denied</h1>You may not open this address.")],
    ["block page", titled("Hinweis", "<p>Ihre Anfrage wurde abgewiesen.</p><p>Referenz #18.2d351ab8.1557333295</p>")],
    ["block page", titled("One moment", "<h1>One moment</h1><p>Your browser made us think that you are a bot.</p>")],
    [
      "cookie",
      html(
        `<div><h2>Wir schätzen Ihre Privatsphäre</h2><p>Wir verwenden Cookies, um Inhalte zu personalisieren.</p><p>Sie können Ihre Einwilligung jederzeit widerrufen.</p><button>Alle akzeptieren</button></div>${app}`,
      ),
    ],
    ["cookie", html("<p>Nous utilisons des cookies pour mesurer notre audience. Vous pouvez les refuser.</p>")],
    ["cookie", html("<p>当サイトではクッキーを使用しています。</p><button>同意する</button>")],
    [
      "shell",
      html(`<div><p>Мы обрабатываем ваши данные, чтобы улучшить работу сайта.</p><button>Да</button></div>${app}`),
    ],
  ])("is unreachable, and the reason says %s: case %#", async (reason, body) => {
    const got = await fetchRoutes({ "/": utf8(body) });
    expect(got).toMatchObject({ status: "docs-unreachable", pages: [], reason: expect.stringContaining(reason) });
  });

  it.each([
    titled("403 Forbidden", "<h1>403 Forbidden</h1><p>Your key lacks a scope.</p>"),
    titled("Blocked users", `<h1>Blocked users</h1><p>They cannot write to you.</p>${anchors("/users")}`),
    html("<h1>Anmeldung</h1><p>Senden Sie das Cookie <code>sid</code> bei jeder Anfrage.</p>"),
    html("<h1>Boats</h1><p>Last changed: 2026-01-02. Call: 555-123-4567.</p>"),
    html(
      `<main><p>Jedes Boot hat eine Nummer und einen Hafen. Eine Liste nennt höchstens fünfzig Boote, das neueste zuerst.</p></main><div><p>Wir verwenden Cookies, um Inhalte zu personalisieren.</p><button>Gut</button></div>${app}`,
    ),
  ])("is not mistaken for a short page of docs: case %#", async (body) => {
    expect(await fetchRoutes({ "/": utf8(body) })).toMatchObject({ status: "ok", paths: ["/"] });
  });
});

describe("too many redirects", () => {
  const chain = (start, end) =>
    Object.fromEntries(
      Array.from({ length: 12 }, (_, n) => [n ? `/hop${n}` : start, redirect(n < 11 ? `/hop${n + 1}` : end)]),
    );
  const failed = { status: "fetch-failed", reason: expect.stringContaining("maxRedirects") };

  it("is our limit, at the entry or behind llms.txt, and gives no grade", async () => {
    const routes = { ...chain("/", "/a"), "/a": reference("a") };
    expect(await fetchRoutes(routes)).toMatchObject(failed);
    expect((await fetchRoutes(routes, { maxRedirects: 12 })).status).toBe("ok");
    const listed = { "/": html(anchors("/api")), "/llms.txt": "# A\n- [API](/api)", ...chain("/api", "/a") };
    expect(await fetchRoutes(listed)).toMatchObject(failed);
  });

  it("makes robots.txt unavailable, which forbids nothing", async () => {
    expect((await fetchRoutes({ ...chain("/robots.txt", "/r"), "/": reference("a") })).paths).toEqual(["/"]);
  });
});

it("receipts tell a linked page that failed from one that is not there, and from a guess", async () => {
  const routes = { "/api/down": { status: 503 }, "/api/early": { status: 425 }, "/swagger.json": { status: 503 } };
  const got = await fetchRoutes({ ...routes, "/": reference("a", "/api/down", "/api/early", "/api/gone") });
  expect([...Object.keys(routes), "/api/gone"].map(got.receipt).map(({ outcome, hint }) => [outcome, hint])).toEqual([
    ["failed", "reference"],
    ["failed", "reference"],
    ["failed", undefined],
    ["not-found", "reference"],
  ]);
});
