// Reads a command line as a shell would, and runs nothing. A library splitter will not do: `<id>` is no redirection
// here, and `$(…)` and here-documents must stay in one piece.

/** What a script has set before a command: variables as `$NAME`, files as `@name`, and piped input as `@-`. */
export type Scope = ReadonlyMap<string, string>;

export interface Command {
  words: string[];
  /** A here-document or here-string. */
  input?: string;
  end: number;
}

const HERE_BODY = String.raw`[^\n]*\n(?<body>.*?)\r?\n[ \t]*\k<mark>\b`;
const HERE_MARK = String.raw`<<-?[ \t]*['"\\]?(?<mark>\w+)['"]?`;
const HERE_DOCUMENT = new RegExp(HERE_MARK + HERE_BODY, "sy");
const HERE_OPENING = new RegExp(HERE_MARK, "y");
const CAT = new RegExp(String.raw`\$\(\s*cat\s*${HERE_MARK}${HERE_BODY}\s*\)`, "sy");
/** Answers often leave out the backslash before a line that plainly continues the command. */
const SPACE = /(?:[\\^]|(?<= )`(?=\s+-))[ \t]*\r?\n|\r?\n(?=\s*(?:-[a-zA-Z-]|["']?https?:))|[ \t\r]+/y;
const END = /[\n`|;]|&&|(?<=\s)#/y;
const VARIABLE = /\$(?:([A-Za-z_]\w*)|\{([A-Za-z_]\w*)(?::?[-?=][^{}]*)?\})/y;
const PLAIN = /<[A-Za-z_][\w .-]{0,60}>|[^\s'"\\$`|;&^<]+|./sy;
const ESCAPES: Record<string, string> = { n: "\n", t: "\t", r: "\r" };

class Reader {
  at = 0;
  constructor(
    readonly text: string,
    readonly scope: Scope,
  ) {}

  peek(pattern: RegExp): RegExpExecArray | null {
    pattern.lastIndex = this.at;
    return pattern.exec(this.text);
  }

  take(pattern: RegExp): RegExpExecArray | null {
    const found = this.peek(pattern);
    if (found) this.at += found[0].length;
    return found;
  }

  /** A variable that the script did not set, and any command's output, become placeholders. */
  expansion(): string | undefined {
    const variable = this.take(VARIABLE);
    if (variable) {
      const name = variable[1] ?? variable[2];
      return this.scope.get(`$${name}`) ?? (variable[1] ? variable[0] : `\${${name}}`);
    }
    const document = this.take(CAT);
    if (document) return document.groups?.body;
    if (!this.take(/\$\(/y)) return undefined;
    for (let depth = 1; depth > 0 && this.at < this.text.length; ) {
      const token = this.take(/'[^']*'|\\.|./sy)?.[0];
      depth += token === "(" ? 1 : token === ")" ? -1 : 0;
    }
    return "<output>";
  }

  doubleQuoted(): string | undefined {
    let text = "";
    while (this.at < this.text.length) {
      if (this.take(/"/y)) return text;
      if (this.take(/\\\r?\n/y)) continue;
      text += this.take(/\\(["\\$`])/y)?.[1] ?? this.expansion() ?? this.take(/[^"\\$]+|./sy)?.[0];
    }
    return undefined;
  }

  piece(): string | undefined {
    const escaped = this.take(/\$'((?:[^'\\]|\\.)*)'/sy)?.[1];
    if (escaped !== undefined) return escaped.replace(/\\(.)/gs, (_all, char: string) => ESCAPES[char] ?? char);
    if (this.peek(/'/y)) return this.take(/'([^']*)'/y)?.[1];
    if (this.take(/"/y)) return this.doubleQuoted();
    return this.take(/\\(.)/sy)?.[1] ?? this.expansion() ?? this.take(PLAIN)?.[0];
  }

  /** Undefined if a quote stays open. */
  word(): string | undefined {
    let word = "";
    while (this.at < this.text.length && !this.peek(SPACE) && !this.peek(END) && !this.peek(/<</y)) {
      const piece = this.piece();
      if (piece === undefined) return undefined;
      word += piece;
    }
    return word;
  }
}

/** The command that starts `text`. It has no words if a quote stays open, since no shell would run it. */
export function readCommand(text: string, scope: Scope = new Map()): Command {
  const reader = new Reader(text, scope);
  const command: Command = { words: [], end: 0 };
  while (reader.at < text.length) {
    if (reader.take(SPACE)) continue;
    if (reader.peek(END)) break;
    const document = reader.peek(HERE_DOCUMENT);
    if (document) {
      command.input = document.groups?.body;
      command.end = reader.at + document[0].length;
      reader.take(HERE_OPENING);
      continue;
    }
    const redirection = reader.take(/(?:<<<?|\d?>>?|<(?=\s))[ \t]*/y)?.[0];
    const word = reader.word();
    if (word === undefined) return { words: [], end: text.length };
    if (redirection === undefined) command.words.push(word);
    else if (redirection.startsWith("<<<")) command.input = word;
  }
  return { ...command, end: Math.max(command.end, reader.at) };
}

const ASSIGNMENT = /(?:^|[;\n`]|&& )[ \t]{0,8}(?:export )?([A-Za-z_]\w*)=/g;
const WRITTEN = new RegExp(
  String.raw`\bcat (?:> ?(?<before>\S+) )?${HERE_MARK}(?: ?> ?(?<after>\S+))?${HERE_BODY}`,
  "gs",
);

/** What the lines before a command leave for it. */
export function scopeOf(script: string): Scope {
  const scope = new Map<string, string>();
  for (const { 0: opening, 1: name, index } of script.matchAll(ASSIGNMENT)) {
    const value = new Reader(script.slice(index + opening.length), scope).word();
    // Dots and an empty value only show where the user's own goes. The bound stops values that double each other.
    if (value && /\w/.test(value) && value.length <= script.length) scope.set(`$${name}`, value);
  }
  for (const { groups = {} } of script.matchAll(WRITTEN)) {
    scope.set(`@${groups.before ?? groups.after ?? "-"}`, groups.body ?? "");
  }
  const piped = /\becho '([^']*)'\s*\|[\s\\]*$/.exec(script)?.[1];
  if (piped !== undefined) scope.set("@-", piped);
  return scope;
}
