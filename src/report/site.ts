import { type Inline, md, type Page } from "../notebook/cells.js";
import { ASSETS, type Frame } from "../notebook/html-page.js";
import { type Analysis, runStudy, type StudyRun } from "../notebook/run.js";
import { pageFiles } from "../notebook/site-page.js";
import { modelLine, studyPage } from "../notebook/study-page.js";
import { messageOf } from "../records/errors.js";
import { packageVersion } from "../records/package.js";
import { type Progress, SILENT } from "../records/progress.js";
import { type Cohort, type Selection, scoreCohort } from "../score/cohort.js";
import type { Snapshot } from "../snapshot/snapshot.js";
import { type AuditPage, auditPages } from "./audit.js";
import { auditNotices, auditsPage, findingsCells, studiesPage } from "./findings.js";
import { indexPage } from "./index-page.js";
import { apiPath, auditPath, studyPath } from "./paths.js";
import { loadFailures } from "./profile-failures.js";
import { profilePage } from "./profile-page.js";

export interface SiteOptions extends Selection {
  analyses?: Analysis[] | undefined;
  /** Publish audits that are not concluded too, marked as drafts. */
  drafts?: boolean | undefined;
  seed?: number | undefined;
  progress?: Progress | undefined;
}

export interface Site {
  cohort: Cohort;
  studies: StudyRun[];
  audits: AuditPage[];
}

export type Emit = (path: string, content: string | Uint8Array) => void;

const SECTIONS = { Index: "index.html", Studies: "studies.html", Audits: "audits.html" };

async function runStudies(snapshot: Snapshot, cohort: Cohort, options: SiteOptions): Promise<StudyRun[]> {
  const { analyses = [], seed, progress = SILENT } = options;
  const runs: StudyRun[] = [];
  for (const analysis of analyses) {
    progress.step("Running studies", runs.length, analyses.length, analysis.name);
    const run = await runStudy(analysis, { snapshot, cohort, seed });
    if (run.status === "failed") progress.warn(`The study ${run.name} stopped: ${messageOf(run.error)}`);
    runs.push(run);
  }
  return runs;
}

/** Renders every file of the site, handing each to `emit`. */
export async function renderSite(snapshot: Snapshot, options: SiteOptions, emit: Emit): Promise<Site> {
  const { title } = snapshot.workspace.settings;
  const { progress = SILENT } = options;
  const cohort = await scoreCohort(snapshot, options);
  const studies = await runStudies(snapshot, cohort, options);
  const audits = (await auditPages(snapshot)).filter(({ standing }) => options.drafts || standing !== "draft");
  const footer: Inline = md`Made with doclift ${packageVersion()} from snapshot \`${snapshot.hash().slice(0, 12)}\`.`;

  async function publish(section: keyof typeof SECTIONS, path: string, page: Page, own: Frame = {}): Promise<void> {
    const navigation = Object.entries(SECTIONS).map(([label, href]) => ({ label, href, current: label === section }));
    const frame = { siteTitle: title, navigation, context: [modelLine(cohort.model)], notices: cohort.notices, footer };
    for (const [file, content] of await pageFiles(path, page, { ...frame, ...own })) emit(file, content);
  }

  for (const [path, content] of Object.entries(ASSETS)) emit(path, content);
  await publish("Index", SECTIONS.Index, indexPage(title, cohort, findingsCells(studies, audits)));
  await publish("Studies", SECTIONS.Studies, studiesPage(studies));
  await publish("Audits", SECTIONS.Audits, auditsPage(audits));
  for (const run of studies) await publish("Studies", studyPath(run.name), studyPage(run));
  for (const audit of audits) {
    const frame = { context: [modelLine(audit.model)], notices: auditNotices(audit) };
    await publish("Audits", auditPath(audit.id), audit.page, frame);
  }
  const failures = await loadFailures(snapshot, cohort);
  for (const [at, api] of cohort.apis.entries()) {
    progress.step("Writing profiles", at, cohort.apis.length);
    await publish("Index", apiPath(api.score.api), profilePage(api, cohort, failures.get(api.score.api) ?? []));
  }
  return { cohort, studies, audits };
}
