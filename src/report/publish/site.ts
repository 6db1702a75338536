import { checkSnapshot } from "../../audit/check.js";
import { link, md } from "../../notebook/cells.js";
import { type Analysis, runStudy, type StudyRun } from "../../notebook/run.js";
import { describeProblem, modelLine } from "../../notebook/study-page.js";
import {
  type Cohort,
  type Selection,
  scoreSurfaces,
  sharedNotices,
  surfaceNotices,
  surfaceOfCohort,
} from "../../score/cohort.js";
import type { Snapshot } from "../../snapshot/snapshot.js";
import { loadTaskSources } from "../../tasks/sources.js";
import { didYouMean } from "../../util/errors.js";
import { packageVersion } from "../../util/package.js";
import type { Progress } from "../../util/progress.js";
import { type AuditPage, auditPages } from "../pages/audit/page.js";
import { entriesOf } from "../pages/entries.js";
import { type Fault, faultsOf } from "../pages/faults.js";
import { highlightsOf } from "../pages/highlights.js";
import { profileReader } from "../pages/profile/profiles.js";
import type { Site } from "../pages/site.js";
import { agentFiles } from "./agent-files.js";
import { emitData } from "./data-files.js";
import type { Emit } from "./emit.js";
import { type SitePage, sitePages } from "./pages.js";

/** What one workspace's site is made from, beside its files. */
export interface SiteInputs extends Selection {
  analyses: Analysis[];
  drafts?: boolean | undefined;
  seed?: number | undefined;
  /** Where the site is served, ending in a slash. */
  url: string | undefined;
  /** Other sites in the navigation. */
  neighbours: { label: string; href: string }[];
  progress: Progress;
}

async function runStudies(
  snapshot: Snapshot,
  cohort: Cohort,
  { analyses, seed, progress }: SiteInputs,
): Promise<StudyRun[]> {
  const { studies } = snapshot.workspace.settings;
  const names = analyses.map(({ name }) => name);
  for (const name of Object.keys(studies).filter((each) => !names.includes(each))) {
    progress.warn(`The settings name a study "${name}", and there is none.${didYouMean(name, names)}`);
  }
  const wanted = analyses.filter(({ name }) => studies[name] !== false);
  const runs: StudyRun[] = [];
  for (const analysis of wanted) {
    progress.step("Running studies", runs.length, wanted.length, analysis.name);
    const run = await runStudy(analysis, { snapshot, cohort, seed, progress });
    if (run.status === "failed") progress.warn(describeProblem(run));
    runs.push(run);
  }
  return runs;
}

async function emitPages(
  pages: SitePage[],
  site: Site,
  { neighbours, progress }: SiteInputs,
  emit: Emit,
): Promise<void> {
  const [{ pageFiles }, { ASSETS }] = await Promise.all([
    import("../../notebook/render/site-page.js"),
    import("../../notebook/render/html-page.js"),
  ]);
  const sections = pages
    .filter(({ path }) => !path.includes("/"))
    .map(({ section, path }) => ({ label: section, href: path }));
  const shared = {
    siteTitle: site.title,
    pages: new Set([...pages.map(({ path }) => path), ...neighbours.map(({ href }) => href)]),
    context: [modelLine(site.cohort.model)],
    notices: site.notices,
    footer: md`Made with doclift ${packageVersion()} from snapshot \`${site.snapshot.slice(0, 12)}\`.
      ${link("Verify it", "data.html#verify-this-site")}, or start an agent at ${link("llms.txt", "llms.txt")}.`,
  };
  for (const [at, { path, section, frame, make }] of pages.entries()) {
    progress.step("Rendering pages", at, pages.length);
    const navigation = [...sections, ...neighbours].map((entry) => ({ ...entry, current: entry.label === section }));
    for (const [file, content] of await pageFiles(path, await make(emit), { ...shared, navigation, ...frame }))
      emit(file, content);
  }
  for (const [path, content] of Object.entries({ ...ASSETS, ...agentFiles(site, pages) })) emit(path, content);
}

/** A ruling after the conclusion makes an audit a draft again, and it must not leave the site unnoticed. */
async function publishedAudits(snapshot: Snapshot, { drafts, progress }: SiteInputs): Promise<AuditPage[]> {
  const all = await auditPages(snapshot);
  const withheld = all.filter(({ standing }) => !drafts && standing === "draft");
  for (const { id } of withheld) {
    progress.warn(
      `The audit "${id}" is left out of the report: it has no conclusion from its present rulings. Run "doclift audit conclude ${id}", or publish with --drafts.`,
    );
  }
  return all.filter((audit) => !withheld.includes(audit));
}

/** Renders every file of one workspace's site, handing each to `emit`. `onFaults` may stop it by throwing. */
export async function renderSite(
  snapshot: Snapshot,
  inputs: SiteInputs,
  emit: Emit,
  onFaults: (faults: Fault[]) => void,
): Promise<Site> {
  const checks = await checkSnapshot(snapshot, inputs.progress);
  const audits = await publishedAudits(snapshot, inputs);
  const faults = faultsOf(snapshot, checks, audits);
  if (faults.length > 0) onFaults(faults);
  const cohorts = await scoreSurfaces(snapshot, inputs);
  const [first] = cohorts;
  const studied = surfaceNotices([surfaceOfCohort(first)], cohorts.map(surfaceOfCohort));
  const cohort = { ...first, notices: [...first.notices, ...studied] };
  const entries = cohorts.flatMap((each) => entriesOf(each, audits));
  const read = await profileReader(snapshot, cohorts, audits);
  const site: Site = {
    title: snapshot.workspace.settings.title,
    url: inputs.url,
    snapshot: snapshot.hash(),
    cohort,
    cohorts,
    notices: sharedNotices(cohorts),
    entries,
    highlights: highlightsOf(entries, read, audits),
    studies: await runStudies(snapshot, cohort, inputs),
    audits,
    checks,
    banks: (await loadTaskSources(snapshot.workspace)).banks,
  };
  await emitPages(sitePages(snapshot, site, read), site, inputs, emit);
  await emitData(snapshot, site, emit);
  return site;
}
