import { nodeOf, textOf } from "../../../../surfaces/docs/spec/document.js";
import { overlaps } from "../../../../util/span.js";
import { type Edit, isUnchanged, stating } from "../editing/edit.js";
import { type Cut, type EditablePage, saysMore } from "../editing/page.js";
import { deleteResponses } from "../editing/spec.js";
import { deleteTopic, sectionsOn, type Topic, topicCuts } from "../editing/topic.js";

const TITLE = /\berrors?\b|^\W*[45](?:\d\d|xx)\b|\btroubleshooting\b|错误/i;
const CODE = String.raw`(?:4[0-5]\d|5[01]\d|[45]xx)\b`;
const ENTRY = new RegExp(String.raw`^\W*(${CODE})`, "i");
/** A number is a status only beside a word that says so: "at most 500 items" stays. */
const WORDS = new RegExp(
  String.raw`${ENTRY.source}|\b[45]xx\b|\b(?:http|status|code|returns?|returned|responds? with|receives?|gets?|an?)\W{1,4}${CODE}(?! (?:items|results|char))|\b${CODE}\W{1,3}(?:errors?|response|status|bad|unauth|forbid|not|too|conflict|unproc|internal)|\berror (?:responses?|objects?|bod(?:y|ies)|formats?|codes? (?:are|include))|\berrors (?:are|have|return|use|follow)|错误码`,
  "i",
);
const BODY = new RegExp(String.raw`^HTTP/[\d.]+ ${CODE}|^\s*\{\s*"errors?"\s*:|"status(?:_?code)?"\s*:\s*${CODE}`, "i");

export const deleteErrors: Edit = {
  name: "delete-errors",
  kind: "defect",
  does: "Removes the shape of errors, the failure codes and their causes.",
  apply({ docs, account }) {
    const failures = account.operations
      .flatMap(({ responses }) => responses)
      .filter(({ status }) => /^[45]/.test(status));
    const facts = account.facts.filter(({ template }) => template === "error-message-field");
    const general = [
      ...stating(account, "error-format", "error-causes"),
      ...facts.flatMap(({ citations }) => citations),
    ];
    const topic: Topic = {
      title: TITLE,
      words: WORDS,
      cited: [...general, ...failures.flatMap(({ citation }) => citation ?? [])],
    };
    // A bare "404 Not Found" tells nothing that could be lost.
    let isStated = general.length > 0;
    const cutsOf = (page: EditablePage): Cut[] => {
      const cited = page.own(topic.cited);
      const bodies = page.pieces.filter(
        (piece) =>
          piece.kind === "code" && (BODY.test(piece.block.text) || cited.some((each) => overlaps(each, piece))),
      );
      const explains = page.pieces.some(({ kind, text }) => {
        const status = kind === "row" || kind === "entry" ? ENTRY.exec(text)?.[1] : undefined;
        return status !== undefined && saysMore(status, text);
      });
      isStated ||= explains || bodies.length + sectionsOn(page, topic, account).length > 0;
      return [...topicCuts(page, topic, account), ...bodies.map(({ start, end }) => ({ start, end }))];
    };
    const edited = deleteTopic({ docs, account }, topic, cutsOf, (root) => {
      const shared = { ...nodeOf(root.responses), ...nodeOf(nodeOf(root.components).responses) };
      for (const [status, given] of deleteResponses(root, "error")) {
        const { content, schema, description } = nodeOf(shared[textOf(given.$ref).split("/").at(-1) ?? ""] ?? given);
        isStated ||= Boolean(content ?? schema) || saysMore(status, textOf(description));
      }
    });
    return isStated && !isUnchanged(docs, edited)
      ? { docs: edited }
      : "The docs give neither the shape nor a cause of an error.";
  },
};
