/** Text that would run, link or restructure if it were taken for HTML, SVG, Markdown or a formula. */
export const HOSTILE = [
  "<script>alert(1)</script>",
  '"><img src=x onerror=alert(1)>',
  "</title></text></svg><svg onload=alert(1)>",
  "[click](javascript:alert(1)) ![x](http://outside.invalid/x.png)",
  "a | b \\| `c` ``` **d** _e_ ~~f~~ &amp; qvalueq0q",
  "# heading #",
  "- item",
  "1. item",
  "---",
  "=HYPERLINK(1)",
  "../../escape!",
];
