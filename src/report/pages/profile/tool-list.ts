import {
  confusionRows,
  describeCostliest,
  describeListCost,
  describeProtocol,
  type ToolList,
} from "../../../evidence/tool-list.js";
import { type Cells, facts, md } from "../../../notebook/cells.js";
import { table } from "../../../notebook/table.js";

export function toolListCells(list: ToolList): Cells {
  const rows = confusionRows(list);
  return [
    md`## The tool list

      Most clients put each tool's name, description and input schema into every prompt.`,
    facts({
      Cost: describeListCost(list),
      "Costliest tools": describeCostliest(list),
      Protocol: describeProtocol(list),
    }),
    rows.length > 0 && [
      md`### Tools taken for others

        The failed tasks below in which the reader chose wrongly.`,
      table(rows, { download: false, limit: rows.length }),
    ],
  ];
}
