/// <reference lib="dom" />
// The desk's script. These functions are sent to the browser as their own compiled text, so each may use only its
// arguments, the page and the others in SCRIPT. Every form and link also works without them.

function showAlert(message: string): void {
  document.getElementById("alert")?.replaceChildren(message);
}

function revealMarks(): void {
  for (const pane of Array.from(document.querySelectorAll<HTMLElement>(".pane"))) {
    const mark = pane.querySelector("mark");
    if (mark) pane.scrollTop = mark.offsetTop - pane.clientHeight / 3;
  }
}

/** Moves on only once the server has answered. Otherwise the page stays, with what was typed. */
async function go(url: string, body?: URLSearchParams): Promise<void> {
  const root = document.documentElement;
  if (root.ariaBusy === "true") return;
  root.ariaBusy = "true";
  try {
    const response = await fetch(url, body ? { method: "POST", body } : {});
    const text = await response.text();
    const next = new DOMParser().parseFromString(text, "text/html");
    if (!response.ok) return showAlert(next.getElementById("problem")?.textContent ?? text);
    document.body.replaceWith(next.body);
    document.title = next.title;
    history.pushState(null, "", response.url);
    scrollTo(0, 0);
    revealMarks();
  } catch {
    showAlert(`${body ? "Not saved: the" : "The"} desk does not answer. Start it again, then repeat this step.`);
  } finally {
    root.ariaBusy = null;
  }
}

function onSubmit(event: SubmitEvent): void {
  const form = event.target;
  if (!(form instanceof HTMLFormElement) || form.method !== "post") return;
  event.preventDefault();
  const body = new URLSearchParams();
  new FormData(form, event.submitter).forEach((value, name) => {
    body.set(name, String(value));
  });
  // Saving a ruling as it was, say with a new note, keeps its cause.
  const saved = event.submitter?.dataset;
  if (saved?.ruling && saved.ruling === body.get("ruling")) body.set("cause", saved.cause ?? "");
  void go(form.action, body);
}

function onClick(event: MouseEvent): void {
  const link = event.target instanceof Element ? event.target.closest<HTMLAnchorElement>("a[data-key]") : null;
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  void go(link.href);
}

function onKey(event: KeyboardEvent): void {
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
  const focused = event.target instanceof HTMLElement ? event.target : document.body;
  if (focused.matches("input:not([type=radio])")) {
    // With no ruling chosen yet, Enter leaves the note so that the keys work again.
    const early = event.key === "Enter" && focused.matches("#ruling:not(:has(:checked)) *");
    if (early) event.preventDefault();
    if (early || event.key === "Escape") focused.blur();
    return;
  }
  if (event.key === "Enter" && focused.matches("a, button, summary")) return;
  const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
  const control = Array.from(document.querySelectorAll<HTMLElement>("[data-key]")).find(
    (each) => each.dataset.key?.split(" ").includes(key) && each.offsetParent !== null,
  );
  if (!control) return;
  event.preventDefault();
  // A key that is held, or pressed before the next cell has come, must not rule on what nobody has seen.
  if (event.repeat || document.documentElement.ariaBusy === "true") return;
  if (control.matches("input:not([type=radio])")) control.focus();
  else control.click();
  control.closest("details[open]")?.querySelector<HTMLElement>("input:not([type=hidden])")?.focus();
}

function start(): void {
  document.addEventListener("keydown", onKey);
  document.addEventListener("click", onClick);
  document.addEventListener("submit", onSubmit);
  document.addEventListener("toggle", revealMarks, true);
  addEventListener("popstate", () => location.reload());
  revealMarks();
}

export const SCRIPT = `${[showAlert, revealMarks, go, onSubmit, onClick, onKey].join("\n")}\n(${start})();\n`;
