import { z } from "zod";

/** The `fetch` part of `doclift.json`. */
export const fetchSettingsSchema = z.strictObject({});
