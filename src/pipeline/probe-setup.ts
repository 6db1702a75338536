import { type Waiting, waitingOf } from "../models/model.js";
import { openModels } from "../models/open.js";
import type { ModelSource } from "../models/own.js";
import { makeStamp, type Stamp } from "../records/scan.js";
import { settingsSchema } from "../records/settings.js";
import type { Workspace } from "../records/workspace.js";
import { loadTaskSources } from "../tasks/sources.js";
import type { Environment } from "../util/environment.js";
import { type Progress, SILENT } from "../util/progress.js";
import { type Probe, probeInstrument } from "./probe.js";
import { probeModel, type Reach } from "./probe-model.js";

export interface ProbeOptions {
  /** By default, those that a scan would ask. */
  models?: readonly ModelSource[] | undefined;
  /** Call no model. */
  digestOnly?: boolean | undefined;
  env?: Environment | undefined;
  progress?: Progress | undefined;
}

export interface SetupProbe extends Probe {
  stamp: Stamp;
  models: Reach[];
  waiting: Waiting[];
  /** What stopped the probing of models. The digest stands even where a provider fails. */
  error?: unknown;
}

/** Probes the instrument with a workspace's banks, if one is given, and sends each model a full-size prompt. */
export async function probeSetup(workspace: Workspace | undefined, options: ProbeOptions = {}): Promise<SetupProbe> {
  const { models: specs = [], digestOnly, env = {}, progress = SILENT } = options;
  const settings = workspace?.settings ?? settingsSchema.parse({});
  const warn = (message: string): void => progress.warn(message);
  const models = digestOnly ? [] : await openModels(specs, settings, env, { warn, root: workspace?.root });
  const probe = await probeInstrument(workspace && (await loadTaskSources(workspace)).banks);
  const reaches: Reach[] = [];
  const soFar = (): SetupProbe => ({
    ...probe,
    stamp: makeStamp("probe"),
    models: reaches,
    waiting: waitingOf(models),
  });
  try {
    for (const model of models) {
      progress.step("Probing models", reaches.length, models.length);
      reaches.push(await probeModel(model));
    }
    return soFar();
  } catch (error) {
    return { ...soFar(), error };
  }
}
