import fc from "fast-check";
import { expect, test } from "vitest";
import { countPieces } from "../../src/models/tokens.js";

const PIECE = /\p{L}+|\p{N}{1,3}|[^\s\p{L}\p{N}]+/gu;

test("pieces are runs of letters, of signs, and of up to three digits", () => {
  const unit = fc.oneof(fc.constantFrom(..."a1 \n_é中𝟘😀\u00a0", "1234", "\ud800"), fc.string({ unit: "binary" }));
  fc.assert(
    fc.property(fc.string({ unit, maxLength: 40 }), (question) => {
      expect(countPieces({ system: "", docs: null, question })).toBe(question.match(PIECE)?.length ?? 0);
    }),
  );
});
