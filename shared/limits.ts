const KIB = 1024;
const MIB = 1024 * KIB;

export const LIMITS = {
  definitions: 100,
  connectionsPerBrain: 100,
  connectionsPerPerson: 100,
  profilesPerBrain: 100,
  grantsPerProfile: 100,
  connectionsPerProfile: 20,
  agentsPerBrain: 100,
  connectionsPerAgent: 20,
  instructionsCharacters: 32_000,
  /** How many servers an import starts together. */
  capturesAtOnce: 4,
  workflowsPerBrain: 100,
  stepsPerWorkflow: 20,
  inputsPerWorkflow: 20,
  workflowBytes: 256 * KIB,
  /** Older runs leave the history. */
  runsPerWorkflow: 50,
  descriptorsPerPage: 20,
  manifestBytes: 4 * MIB,
  toolsPerManifest: 500,
  schemaBytes: 256 * KIB,
  nestingLevels: 64,
  descriptionCharacters: 32_000,
  mcpMessageBytes: 32 * MIB,
  brainFileBytes: 4 * MIB,
  /** Holds the largest manifest or Brain file, escaped as a JSON string. */
  requestBytes: 10 * MIB,
  settingsBytes: 64 * KIB,
  hostFileBytes: 16 * MIB,
  serversPerHostFile: 1000,
  nameCharacters: 80,
  noteCharacters: 2000,
  passwordMinimum: 10,
  pendingPairings: 50,
  pendingApprovalsPerAccount: 25,
} as const;
