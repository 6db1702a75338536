import { memoized } from "../util/collections.js";

export const ACTIONS = ["list", "read", "create", "change", "remove", "act"] as const;
export type Action = (typeof ACTIONS)[number];

const wordsIn = (list: string): string[] => list.trim().split(/\s+/);

const VERBS: Record<Action, string> = {
  list: "list browse enumerate",
  read: "get retrieve fetch view show read return obtain look describe inspect display",
  create: "create add insert register",
  change: "update edit modify change set replace patch put",
  remove: "delete remove destroy erase",
  act: `abort accept acknowledge activate aggregate analyse analyze append apply approve archive assign attach authenticate authorize
    ban block blocklist book bookmark boost calculate cancel capture charge check classify clear clone close compare
    complete compute configure confirm connect convert copy count crawl deactivate decline decrypt demote deploy detach
    detect disable discard disconnect discover dismiss download drop duplicate empty enable encrypt end estimate evaluate
    exchange execute export extend extract favorite favourite feature finalize find flag flush follow fork forward generate
    grant hide import index initiate install invalidate invite invoke issue join kill launch leave like link load lock
    log make mark merge migrate move mute notify open pause pay perform pin ping place poll post preview promote publish pull
    purge push query queue react rebuild record redeem refresh refund regenerate reject release reload rename render renew
    reopen reorder reply report rerun resend reset resize resolve restart restore resume retry revert revoke rotate run
    save scan schedule scrape search send share sign signal star start stop store stream submit subscribe summarize suspend
    sync terminate test toggle track transcribe transfer translate trigger unarchive unassign unblock unfollow uninstall
    unlink unlock unmute unpin unpublish unstar unsubscribe upgrade upload upsert validate verify void vote watch withdraw write`,
};

const ACTION_OF = new Map(ACTIONS.flatMap((action) => wordsIn(VERBS[action]).map((verb) => [verb, action] as const)));

export const actionOf = (verb: string): Action | undefined => ACTION_OF.get(verb);

/** Verbs of `act` that change nothing, so that a GET may carry them. */
export const HARMLESS = new Set(
  wordsIn(`aggregate calculate check compare compute convert count detect discover download estimate export find generate load
    ping poll preview query render resolve search stream test validate verify watch`),
);

/** Verbs of `act` that end or take back something, so that a DELETE may carry them. */
export const UNDOING =
  /^(?:un|dis|de(?:activate|cline|mote|tach)|(?:abort|archive|ban|cancel|clear|close|drop|empty|end|flush|hide|invalidate|kill|leave|purge|reject|release|reset|revert|revoke|stop|suspend|terminate|void|withdraw)$)/;

/** Every verb by which docs might offer an action. A capability is lacking only if none of them is used of it. */
export const SYNONYMS = {
  create:
    wordsIn(`create add insert register make new start submit upload import generate send post publish issue save store
    upsert write record log schedule book place open invite set put duplicate copy clone push pull install`),
  change:
    wordsIn(`update edit modify change set replace patch put rename upsert overwrite amend alter adjust configure move
    mark toggle save write reset manage`),
  remove:
    wordsIn(`delete remove destroy erase discard purge clear drop cancel revoke archive dismiss trash withdraw retract
    unsubscribe unregister deregister deactivate disable terminate void prune wipe forget stop close abort manage undo`),
} as const;

const FILLERS = new Set(
  wordsIn(`a an the all any one single specific specified given existing new particular individual of for to in on by with
    from at as and or its their your my this that these up is are be s id ids api info information detail details about now`),
);

/** Lower-case words, also out of `camelCase`, `snake_case` and paths. */
export function splitWords(text: string): string[] {
  return (
    text
      .replace(/(?<=[a-z])(?=[A-Z][a-z])/g, " ")
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu) ?? []
  );
}

export function singular(word: string): string {
  if (/(?:ss|us|is|ics|series|species|news|alias|canvas)$/.test(word)) return word;
  if (/(?:cookie|movie|cache|niche)s$/.test(word)) return word.slice(0, -1);
  return word.replace(/(?<=\w\w)ies$/, "y").replace(/(?<=ss|x|ch|sh|tatus|alias)es$|(?<=\w\w)s$/, "");
}

/** Enough to make "deleting", "deleted" and "deletion" meet "delete". */
export const stem: (word: string) => string = memoized(50_000, (word) =>
  singular(word)
    .replace(/(?<=\w{3})(?:ing|ed|ion|al|e)$/, "")
    .replace(/(\w)\1$/, "$1"),
);

/** The words that tell one goal from another. */
export const contentWords = (text: string): string[] => splitWords(text).filter((word) => !FILLERS.has(word));

/** "an order", "a user"; a plural stays as it is. */
export function withArticle(noun: string): string {
  return singular(noun) === noun ? `${/^(?:[aeio]|u(?!s|ni))/.test(noun) ? "an" : "a"} ${noun}` : noun;
}
