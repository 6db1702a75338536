import { join } from "node:path";
import { FORMAT } from "../../records/format.js";
import { writeRecord } from "../../records/record-file.js";
import type { Workspace } from "../../records/workspace.js";
import { CheckError } from "../../util/errors.js";
import { readBytes } from "../../util/files.js";
import { sha256 } from "../../util/hash.js";
import { drawFaults, refuseAltered } from "../design/integrity.js";
import { type Signoff, signoffSchema } from "../records.js";
import { type Auditor, docketOf } from "../rulings/rulings.js";
import { FILES, refuseIfSigned, withAudit } from "../store.js";
import { currentConclusion } from "./conclude.js";
import { conclusionFaults } from "./verify.js";

/** Puts a name to the conclusion as it stands. After that the audit takes no ruling and no extension. */
export function signAudit(workspace: Workspace, id: string, signer: Omit<Auditor, "role">): Promise<Signoff> {
  return withAudit(workspace, id, (audit) => {
    refuseIfSigned(audit);
    if (!currentConclusion(audit)) {
      throw new CheckError(
        `The audit "${id}" has no conclusion from its present rulings. Run "doclift audit conclude ${id}" and read it first.`,
      );
    }
    refuseAltered(audit, [...drawFaults(audit), ...conclusionFaults(audit)]);
    const { auditor: by, kind } = docketOf(audit, signer).who;
    const conclusion = sha256(readBytes(join(audit.folder, FILES.conclusion)));
    const signoff: Signoff = { format: FORMAT, by, kind, at: workspace.now().toISOString(), conclusion };
    writeRecord(join(audit.folder, FILES.signoff), signoffSchema, signoff);
    return signoff;
  });
}
