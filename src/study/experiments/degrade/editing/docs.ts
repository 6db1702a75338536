import type { DocumentNode } from "graphql";
import { parse } from "graphql/language/parser.js";
import type { Doc } from "../../../../records/corpus.js";
import type { Node } from "../../../../surfaces/docs/spec/document.js";
import { withText } from "../../material.js";
import type { Site } from "./edit.js";
import { type Cut, EditablePage } from "./page.js";
import { editSpec, walk } from "./spec.js";

/** How an edit treats each kind of page. A kind that it leaves out stays as it is. */
export interface Changes {
  openapi?(root: Node): void;
  graphql?(schema: DocumentNode, text: string): string;
  /** Null deletes the page. */
  prose?(page: EditablePage, doc: Doc): Cut[] | null;
}

function schemaOf(text: string): DocumentNode | undefined {
  try {
    return parse(text);
  } catch {
    // It gives no contract either.
    return undefined;
  }
}

export function editDocs(docs: readonly Doc[], { openapi, graphql, prose }: Changes): Doc[] {
  return docs.flatMap((doc) => {
    if (doc.kind === "openapi") return openapi ? editSpec(doc, openapi) : doc;
    if (doc.kind === "graphql") {
      const schema = graphql && schemaOf(doc.text);
      return schema ? withText(doc, graphql(schema, doc.text)) : doc;
    }
    const page = new EditablePage(doc);
    const cuts = prose ? prose(page, doc) : [];
    return cuts ? withText(doc, page.with(cuts)) : [];
  });
}

/** Edits the Markdown in a spec's descriptions as prose. */
export function editDescriptions(root: Node, cutsOf: (page: EditablePage, trail: readonly string[]) => Cut[]): void {
  walk(root, (node, trail) => {
    if (typeof node.description !== "string") return;
    const page = new EditablePage({ text: node.description });
    node.description = page.with(cutsOf(page, trail));
  });
}

/** Rewrites every page's address as its links were rewritten, so that they still lead to it. */
export function readdress({ corpus, docs }: Site, rewrite: (url: string) => string): Site {
  const receipts = corpus.receipts.map((each) => ({
    ...each,
    url: rewrite(each.url),
    redirects: each.redirects.map(rewrite),
  }));
  return {
    corpus: { ...corpus, url: rewrite(corpus.url), receipts },
    docs: docs.map((doc) => ({
      ...doc,
      url: rewrite(doc.url),
      title: rewrite(doc.title),
      ...(doc.parts && {
        parts: Object.fromEntries(Object.entries(doc.parts).map(([url, text]) => [rewrite(url), text])),
      }),
    })),
  };
}
