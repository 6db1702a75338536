import { link, list, md, type NotebookPage } from "../../notebook/cells.js";
import type { Frame } from "../../notebook/render/html-page.js";
import { modelLine, studyPage } from "../../notebook/study-page.js";
import { slug } from "../../records/ids.js";
import { DESCRIPTIONS, nameOn } from "../../records/surface.js";
import { type Cohort, surfaceOfCohort } from "../../score/cohort.js";
import type { Snapshot } from "../../snapshot/snapshot.js";
import { groupBy } from "../../util/collections.js";
import { surfaceOfEntry } from "../formats.js";
import { evidencePage } from "../pages/audit/rulings.js";
import { banksPage } from "../pages/banks-page.js";
import { dataPage } from "../pages/data-page.js";
import { scorecardPages } from "../pages/delta/scorecard.js";
import { checksCells } from "../pages/faults.js";
import { auditNotices, auditsPage, findingsCells, studiesPage } from "../pages/findings.js";
import { indexPage } from "../pages/index-page.js";
import { methodPage } from "../pages/method-page.js";
import { profilePage } from "../pages/profile/page.js";
import type { ProfileReader } from "../pages/profile/profiles.js";
import type { Site } from "../pages/site.js";
import { apiPath, auditPath, dataPath, evidencePath, studyPath } from "../paths.js";
import { jsonFile, profileJson } from "./data-files.js";
import type { Emit } from "./emit.js";

export interface SitePage {
  path: string;
  title: string;
  /** Its entry in the navigation. A section's first page is where that entry leads. */
  section: string;
  frame?: Frame;
  /** Makes the page, and emits any data that only it can give. */
  make(emit: Emit): NotebookPage | Promise<NotebookPage>;
}

function ready(section: string, path: string, page: NotebookPage, frame?: Frame): SitePage {
  return { section, path, title: page.title, frame, make: () => page };
}

function withData(page: NotebookPage, path: string): NotebookPage {
  return { ...page, cells: [page.cells, md`This result as JSON: ${link(dataPath(path), dataPath(path))}.`] };
}

const frameOf = ({ model, notices }: Cohort): Frame => ({ context: [modelLine(model)], notices });

function profilePages({ cohorts, entries }: Site, read: ProfileReader): SitePage[] {
  const byApi = groupBy(entries, ({ api }) => api);
  return entries.map((entry) => {
    const surface = surfaceOfEntry(entry);
    const cohort = cohorts.find((each) => surfaceOfCohort(each) === surface) as Cohort;
    const path = apiPath(entry.api, surface);
    return {
      section: "Index",
      path,
      title: nameOn(entry.api, surface),
      frame: frameOf(cohort),
      make(emit) {
        const profile = read(entry);
        emit(dataPath(path), jsonFile(profileJson(profile, cohort)));
        return profilePage(profile, cohort, byApi.get(entry.api) ?? []);
      },
    };
  });
}

function scorecardSection(snapshot: Snapshot): SitePage[] {
  // No model took part in a scorecard, and the cohort's notices do not apply to it.
  const frame = { context: ["Agent Surface scorecards: no reference model"], notices: [] };
  const pages = scorecardPages(snapshot).map(({ project, page }) =>
    ready("Scorecards", `scorecards/${slug(project)}.html`, page, frame),
  );
  const cells = list(pages.map(({ title, path }) => link(title, path)));
  const overview = { title: "Scorecards", lead: "How each project's Agent Surface scorecard has changed.", cells };
  return pages.length === 0 ? [] : [ready("Scorecards", "scorecards.html", overview, frame), ...pages];
}

/** Every page of the site, in the order of the navigation. */
export function sitePages(snapshot: Snapshot, site: Site, read: ProfileReader): SitePage[] {
  const { cohort, studies, audits } = site;
  const studied = site.cohorts.length > 1 ? DESCRIPTIONS[surfaceOfCohort(cohort)].names.many : undefined;
  return [
    ready("Index", "index.html", indexPage(site, findingsCells(studies, audits, studied))),
    ready("Studies", "studies.html", studiesPage(studies, audits), frameOf(cohort)),
    ready("Audits", "audits.html", auditsPage(audits)),
    ready("Method", "method.html", methodPage(site.cohorts, checksCells(site.checks))),
    ready(
      "Task banks",
      "task-banks.html",
      banksPage(site.banks, { ...cohort, apis: site.cohorts.flatMap(({ apis }) => apis) }),
    ),
    ...scorecardSection(snapshot),
    ready("Data", "data.html", dataPage(site)),
    ...studies.map((run) =>
      ready("Studies", studyPath(run.name), withData(studyPage(run), studyPath(run.name)), frameOf(cohort)),
    ),
    ...audits.flatMap((audit) => {
      const frame = { context: [modelLine(audit.model)], notices: auditNotices(audit) };
      const sampled = [...audit.apis].filter(([, { ruled }]) => ruled.length > 0);
      return [
        ready("Audits", auditPath(audit.id), withData(audit.page, auditPath(audit.id)), frame),
        ...sampled.map(([api, own]) =>
          ready("Audits", evidencePath(audit.id, api), evidencePage(audit.id, own), frame),
        ),
      ];
    }),
    ...profilePages(site, read),
  ];
}
