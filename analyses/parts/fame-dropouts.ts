import { type Cells, chart, count, type FameStudy, md, table } from "doclift";
import { publishedMeasure, whole } from "./wording.js";

function fameHistogram(points: FameStudy["points"]): Cells {
  // The last bar must hold a fame of exactly 1 too.
  const values = points.flatMap(({ fame, status }) =>
    fame === null ? [] : { group: status === "scored" ? "Scored" : "Dropped out", fame: Math.min(fame, 0.999) },
  );
  if (values.length === 0) return null;
  return chart(
    {
      width: 520,
      height: 150,
      data: { values },
      mark: "bar",
      encoding: {
        x: { field: "fame", title: "Fame", axis: { format: "%" }, bin: { extent: [0, 1], step: 0.1 } },
        y: { aggregate: "count", title: "APIs", axis: { tickMinStep: 1, format: "d" } },
        color: { field: "group", title: null, scale: { domain: ["Scored", "Dropped out"] } },
      },
    },
    { alt: "A histogram of fame, for the scored APIs and for those that dropped out." },
  );
}

export function dropouts({ points, medianFame, fameSource, twins }: FameStudy): Cells {
  const dropped = points.filter(({ status }) => status !== "scored").sort((a, b) => (b.fame ?? -1) - (a.fame ?? -1));
  if (dropped.length === 0) return md`## Who dropped out\n\nNobody: every API is scored.`;
  const shown = (fame: number | null): string =>
    fame !== null && fameSource === "outside" ? fame.toLocaleString("en-US") : whole(fame);
  const { dropped: theirs, scored: others } = medianFame;
  const famed = dropped.filter(({ fame }) => fame !== null).length;
  const whose =
    famed === dropped.length ? "Their median fame" : `The median fame of the ${famed} for which it is known`;
  const comparison =
    theirs !== null &&
    others !== null &&
    (shown(theirs) === shown(others)
      ? `${whose} is ${shown(theirs)}, as is that of the scored APIs.`
      : `${whose} is ${shown(theirs)}, ${theirs > others ? "above" : "below"} the scored APIs' ${shown(others)}.`);
  return [
    md`## Who dropped out

      ${dropped.length} of ${count(points.length, "API")} went unscored, and the ${publishedMeasure({ twins })} score's ρ says nothing about
      them. ${comparison}`,
    fameSource !== "outside" && fameHistogram(points),
    table(dropped, {
      caption: "APIs without a score, most famous first",
      limit: 10,
      columns: [
        { key: "api", label: "API" },
        { key: "fame", label: "Fame", format: ({ fame }) => shown(fame) },
        { key: "status", label: "Status" },
      ],
    }),
  ];
}
