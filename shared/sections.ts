/** The app's sections, in the order of the sidebar and of the Go menu. */
export const SECTION_LABELS = {
  connections: 'Connections',
  profiles: 'Tool groups',
  agents: 'Agents',
  workflows: 'Workflows',
  hosts: 'Hosts',
  approvals: 'Approvals',
  activity: 'Activity',
  members: 'Members',
  access: 'Access',
  audit: 'Audit',
  connectors: 'Connectors',
  accounts: 'Accounts',
  inspector: 'Inspector',
  devices: 'Devices',
  settings: 'Settings',
};

export type Section = keyof typeof SECTION_LABELS;

export const SECTIONS = Object.keys(SECTION_LABELS) as Section[];
