/// <reference lib="dom" />
// The desk's script. These functions are sent to the browser as their own compiled text, so each may use only its
// arguments, the page, `waiting` and the others in SCRIPT. Every form and link also works without them.

/** The keys pressed while the server was being asked. */
declare const waiting: string[];

function showAlert(message: string): void {
  document.getElementById("alert")?.replaceChildren(message);
}

function revealMarks(within: ParentNode): void {
  for (const pane of Array.from(within.querySelectorAll<HTMLElement>(".pane"))) {
    const mark = pane.querySelector("mark");
    if (mark) pane.scrollTop = mark.offsetTop - pane.clientHeight / 3;
  }
}

function unsavedFields(): HTMLInputElement[] {
  return Array.from(document.querySelectorAll<HTMLInputElement>("form[method=post] input")).filter((input) =>
    input.type === "radio" ? input.checked && !input.defaultChecked : input.value !== input.defaultValue,
  );
}

function showUnsaved(): void {
  const unsaved = unsavedFields().length > 0;
  if (!unsaved && document.body.classList.contains("unsaved")) showAlert("");
  document.body.classList.toggle("unsaved", unsaved);
}

/** What stops the page from being left: anything typed or chosen that the request does not carry. */
function wouldLose(body?: URLSearchParams): boolean {
  return unsavedFields().some(({ name, value }) => body?.get(name) !== value);
}

/** Moves on only once the server has answered. Otherwise the page stays, with what was typed. */
async function load(url: string, body?: URLSearchParams): Promise<string | undefined> {
  try {
    const headers = { "Desk-Seat": document.body.dataset.seat ?? "" };
    const response = await fetch(url, body ? { method: "POST", body, headers } : { headers });
    const text = await response.text();
    const next = new DOMParser().parseFromString(text, "text/html");
    if (!response.ok) return next.getElementById("problem")?.textContent ?? text;
    document.body.replaceWith(next.body);
    document.title = next.title;
    history.pushState(null, "", response.url);
    scrollTo(0, 0);
    revealMarks(document);
    return undefined;
  } catch {
    return `${body ? "Not saved: the" : "The"} desk does not answer. Start it again, then repeat this step.`;
  }
}

async function go(url: string, body?: URLSearchParams): Promise<void> {
  const root = document.documentElement;
  if (root.ariaBusy === "true") return;
  let problem: string | undefined = "What you chose or typed is not saved. Save it, or discard it with Escape.";
  if (!wouldLose(body)) {
    root.ariaBusy = "true";
    problem = await load(url, body);
    root.ariaBusy = null;
  }
  // The keys that waited were meant for the next page.
  if (problem) showAlert(problem + (waiting.splice(0).length > 0 ? " The keys pressed since were not used." : ""));
  while (waiting.length > 0 && root.ariaBusy !== "true") replay(waiting.shift() ?? "");
}

/** Fills in the matches alone, so that an unsaved ruling stays. */
async function showMatches(url: string): Promise<void> {
  typingIn()?.blur();
  const text = await fetch(url).then(
    (response) => response.text(),
    () => "",
  );
  const next = new DOMParser().parseFromString(text, "text/html");
  const found = next.getElementById("found");
  if (!found) return showAlert(next.getElementById("problem")?.textContent ?? "The desk does not answer.");
  document.getElementById("found")?.replaceChildren(...Array.from(found.childNodes));
}

function onSubmit(event: SubmitEvent): void {
  const form = event.target;
  if (!(form instanceof HTMLFormElement) || (form.method !== "post" && form.id !== "find")) return;
  event.preventDefault();
  const body = new URLSearchParams();
  new FormData(form, event.submitter).forEach((value, name) => {
    body.set(name, String(value));
  });
  if (form.id === "find") return void showMatches(`${form.action}?${body}`);
  // A page may have a note in each of two forms.
  for (const { name, value } of unsavedFields()) if (body.get(name) === "") body.set(name, value);
  // Saving a ruling as it was, say with a new note, keeps its cause.
  const saved = event.submitter?.dataset;
  if (saved?.ruling && saved.ruling === body.get("ruling")) body.set("cause", saved.cause ?? "");
  void go(form.action, body);
}

function onClick(event: MouseEvent): void {
  const target = event.target instanceof Element ? event.target : document.body;
  if (target.closest("#discard")) {
    for (const form of Array.from(document.forms)) form.reset();
    showUnsaved();
  }
  const link = target.closest<HTMLAnchorElement>("a[data-key], a.step");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  void go(link.href);
}

function typingIn(): HTMLInputElement | undefined {
  const focused = document.activeElement;
  return focused instanceof HTMLInputElement && focused.type !== "radio" ? focused : undefined;
}

/** Does what a key stands for. False where that is left to the browser. */
function press(pressed: string, held: boolean): boolean {
  const field = typingIn();
  if (field) {
    // With no ruling chosen yet, Enter leaves the note so that the keys work again.
    const leaves = pressed === "Escape" || (pressed === "Enter" && field.matches("#ruling:not(:has(:checked)) *"));
    if (leaves) field.blur();
    return leaves;
  }
  if (pressed === "Enter" && document.activeElement?.matches("a, button, summary")) return false;
  const key = pressed.length === 1 ? pressed.toLowerCase() : pressed;
  const control = Array.from(document.querySelectorAll<HTMLElement>("[data-key]")).find(
    (each) => each.dataset.key?.split(" ").includes(key) && each.offsetParent !== null,
  );
  // A key that is held must not rule on what nobody has seen.
  if (!control || held) return control !== undefined;
  // A choice takes the focus too, or Enter would go to whatever was last clicked.
  if (control.matches("input")) control.focus();
  if (!control.matches("input:not([type=radio])")) control.click();
  const next = control.closest("details[open]")?.querySelector<HTMLElement>("input:not([type=hidden])");
  next?.focus();
  const entered = typingIn();
  entered?.setSelectionRange(entered.value.length, entered.value.length);
  return true;
}

/** A key that waited: the browser no longer types it. */
function replay(key: string): void {
  const field = press(key, false) ? undefined : typingIn();
  if (!field) return;
  if (key === "Enter") field.form?.querySelector<HTMLElement>("[type=submit]")?.click();
  if (key === "Backspace") field.value = field.value.slice(0, -1);
  if (key.length === 1) field.value += key;
  showUnsaved();
}

function onKey(event: KeyboardEvent): void {
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
  const busy = document.documentElement.ariaBusy === "true";
  const waits = busy && /^(.|Enter|Escape|Backspace|ArrowLeft|ArrowRight)$/.test(event.key);
  if (waits && !event.repeat) waiting.push(event.key);
  if (waits || (!busy && press(event.key, event.repeat))) event.preventDefault();
}

function start(): void {
  document.addEventListener("keydown", onKey);
  document.addEventListener("click", onClick);
  document.addEventListener("submit", onSubmit);
  document.addEventListener("input", showUnsaved);
  document.addEventListener("toggle", (event) => revealMarks(event.target as Element), true);
  addEventListener("popstate", () => location.reload());
  addEventListener("beforeunload", (event) => wouldLose() && event.preventDefault());
  revealMarks(document);
  showUnsaved();
}

const PARTS = [
  showAlert,
  revealMarks,
  unsavedFields,
  showUnsaved,
  wouldLose,
  load,
  go,
  showMatches,
  onSubmit,
  onClick,
  typingIn,
  press,
  replay,
  onKey,
];

export const SCRIPT = `const waiting = [];\n${PARTS.join("\n")}\n(${start})();\n`;
