import { expect, test } from "vitest";
import { Masker } from "../../../src/tasks/masks/apply.js";
import { AS_NAME } from "../../../src/tasks/masks/position.js";
import { masksIn, unmasked } from "../../../src/tasks/masks/shown.js";

test.each([
  [
    'GET /boats {"limit": 5, "page_size": 2}',
    [
      ["/boats", "/boats_k7"],
      [`${AS_NAME}limit`, `${AS_NAME}limit_m2`],
      ["page_size", "page_size_b4"],
    ],
    ["/boats", "limit", "page_size"],
  ],
  [
    "kiln glazes mix --grams 5",
    [
      ["kiln glazes", "kiln glazes-k7"],
      ["kiln mix", "kiln mix-m2"],
      ["--grams", "--grams-b4"],
    ],
    ["glazes", "mix", "--grams"],
  ],
])("every kind of mask in %s is found, and taken off", (plain, masks, names) => {
  const masked = new Masker(masks).mask(plain);
  expect(masksIn([masked], masks).map(([name]) => name)).toEqual(names);
  expect(unmasked(masked, masks)).toBe(plain);
});
