export { exportParquet } from "./parquet.js";
export { refreshSnapshot, type SnapshotUpdate } from "./refresh.js";
export { openSnapshot, type Row, type Snapshot, withSnapshot } from "./snapshot.js";
