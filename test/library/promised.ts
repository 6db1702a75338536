// What the library has promised. Names are added here, and never removed.
const names = (text) => text.trim().split(/\s+/);

export const VALUES = names(`
  CheckError DocliftError EDIT_NAMES InputError MissingData ServiceError TRUE_RULING WORLDS adjustedLift auditStatus
  badge buildContract buildReport buildTasks calibrationStudy cellId chart checkRequests checkWorkspace code
  compareHistory compareScans compareScorecards concludeAudit correlate count degradations deltaScorecard details
  estimateDegradation estimateExperiment estimateScan experimentEffects exportParquet extendAudit facts fameStudy
  fetchDocs fetchSurface figures fixed formatDeltaScorecard grade gradeFile harmfulPages importResults initWorkspace
  isWorkspace judgeRequest keepTasks latestCorpus liftStudy link list listAudits listCorpora listStudies listTargets
  makeTasks md newStudy note notebook openAudit openSnapshot openWorkspace percent planAudit probeInstrument
  probeSetup queryWorkspace quote rankApis readAuditSheet readDocs readFame readScorecards rebuildPrompt recheckAudit
  recordRulings refreshSnapshot regrade regressionSet reliabilityStudy renderDelta requireNoRegression requireScanned
  requireScore resultsFromCells reviewKeys runDegradation runExperiment sampleAudit saveScorecards scanApis scoreApi
  scoreCohort scoreInterval scoreScan scoreSurfaces sensitivityStudy serveAudit serveKeys setUpWorkspace shardOf
  sideBySide signAudit simulateCohort storeSimulation table taskStudy toOpenapi verdict verifyReport watchStudy
  withSnapshot withoutTasks writeAuditSheet writeKeySheet writeStudy`);

export const TYPES = names(`
  AdjustedLift ApiResults ApiScore Audit AuditClaim AuditSizes AuditStatus Auditor BuiltTasks CalibrationOptions
  CalibrationStudy Cell Cells ChartSpec CheckResult Cohort Column Conclusion Condition Contract ContractOptions
  ContractRun Corpus Correlation Degradation DegradationOptions DegradationResult Delta DeltaFormat Desk Doc
  EditEffect ExperimentEffect ExperimentName ExperimentOptions ExperimentResult FameOptions FameStudy FetchOptions
  Findings Floor Grade HarmfulPage ImportOptions ImportResult Inline Instrument Judgement LiftEstimate LiftStudy
  Measure ModelSource Notebook NotebookCell NotebookContext Outcome OwnModel OwnReply Page Parameter Probe Progress
  Prompt Ranking Receipt RegradeResult ReliabilityStudy ReportOptions Reviewer Row RulingEntry Run SampleOptions Scan
  ScanComparison ScanOptions ScanRun ScoreOptions ScorecardDelta ScoredApi ScoredScan Selection SensitivityStudy
  Settings SetupProbe Shard Signal SignalName SimulatedApi SimulationOptions Snapshot SnapshotUpdate Stamp Status
  StudyOptions Surface SurfaceOptions TableOptions Target Task TaskInfo TaskSet TaskStudy Tier Tone Truth Verdict
  Verification Working Workspace World WrittenStudy`);

export const LAZY = names(`
  CheckError DocliftError InputError ServiceError auditStatus buildContract buildReport buildTasks checkRequests
  checkWorkspace compareHistory compareScans compareScorecards concludeAudit estimateDegradation estimateExperiment
  estimateScan exportParquet extendAudit fetchSurface gradeFile importResults initWorkspace isWorkspace latestCorpus listAudits
  listStudies listTargets newStudy openAudit openWorkspace planAudit probeSetup queryWorkspace rankApis readAuditSheet
  readScorecards recheckAudit recordRulings refreshSnapshot regrade regressionSet renderDelta requireNoRegression
  requireScanned requireScore reviewKeys runDegradation runExperiment sampleAudit saveScorecards scanApis scoreScan
  serveAudit serveKeys setUpWorkspace shardOf signAudit toOpenapi verifyReport watchStudy writeAuditSheet
  writeKeySheet writeStudy`);
