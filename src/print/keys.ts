export { REVIEWER_KINDS } from "../records/review.js";
