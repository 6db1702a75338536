import { InputError } from "../util/errors.js";
import type { Progress } from "../util/progress.js";
import { SURFACES, type Surface } from "./surface.js";

/** Of the surfaces that an API has, the one that was named, else the first that `suits`, else the first. */
export function chooseSurface(
  api: string,
  has: (surface: Surface) => boolean,
  named: Surface | undefined,
  progress: Progress,
  suits: (surface: Surface) => boolean = () => true,
): Surface {
  const present = SURFACES.filter(has);
  const first = present.find(suits) ?? present[0];
  const others = present.filter((each) => each !== first);
  if (first === undefined) return named ?? "docs";
  if (named !== undefined) {
    if (present.includes(named)) return named;
    throw new InputError(`${api} has nothing on the surface ${named}. Give --surface ${present.join(" or ")}.`);
  }
  if (others.length > 0)
    progress.warn(`${api} has several surfaces. This is ${first}; --surface chooses ${others.join(" or ")}.`);
  return first;
}
