import type { HostId } from '#shared/contract/hosts.ts';

export interface Launch {
  command: string;
  args: string[];
  env: Record<string, string>;
}

export interface KnownHost {
  name: string;
  /**
   * Each starts with a folder that `locate.ts` knows, and `*` stands for any folder's name. The
   * first is where Connect creates a file.
   */
  files: string[];
  /** Where older versions kept servers, under `mcp.servers`. It counts only while it has them. */
  formerFile?: string;
  /** A folder that shows the host to be installed, if not that of its first file. */
  sign?: string;
  /** The keys under which it keeps servers. A new entry goes under the last that is in use, or the first. */
  sections: [string[], ...string[][]];
  syntax: 'json' | 'toml';
  entry: (launch: Launch) => Record<string, unknown>;
}

function unlessEmpty(key: string, env: Launch['env']): object {
  return Object.keys(env).length > 0 ? { [key]: env } : {};
}

function plain({ command, args, env }: Launch): Record<string, unknown> {
  return { command, args, ...unlessEmpty('env', env) };
}

function typed(launch: Launch): Record<string, unknown> {
  return { type: 'stdio', ...plain(launch) };
}

const USUAL: Pick<KnownHost, 'sections' | 'syntax' | 'entry'> = {
  sections: [['mcpServers']],
  syntax: 'json',
  entry: plain,
};
const CLINE = 'User/globalStorage/saoudrizwan.claude-dev/settings/cline_mcp_settings.json';

export const HOSTS: Record<HostId, KnownHost> = {
  'claude-desktop': {
    ...USUAL,
    name: 'Claude Desktop',
    files: [
      'appData/Claude/claude_desktop_config.json',
      'xdg/claude/claude_desktop_config.json',
      'localAppData/Packages/Claude_*/LocalCache/Roaming/Claude/claude_desktop_config.json',
    ],
  },
  'claude-code': {
    ...USUAL,
    name: 'Claude Code',
    files: ['claude/.claude.json'],
    sign: 'home/.claude',
    entry: typed,
  },
  cursor: { ...USUAL, name: 'Cursor', files: ['home/.cursor/mcp.json'] },
  vscode: {
    ...USUAL,
    name: 'VS Code',
    files: ['appData/Code/User/mcp.json', 'appData/Code/User/profiles/*/mcp.json'],
    formerFile: 'appData/Code/User/settings.json',
    sections: [['servers'], ['mcp', 'servers']],
    entry: typed,
  },
  windsurf: {
    ...USUAL,
    name: 'Windsurf',
    files: ['home/.codeium/windsurf/mcp_config.json', 'home/.codeium/mcp_config.json'],
  },
  zed: {
    ...USUAL,
    name: 'Zed',
    files: ['zed/settings.json'],
    sections: [['context_servers']],
  },
  codex: {
    name: 'Codex',
    files: ['codex/config.toml'],
    sections: [['mcp_servers']],
    syntax: 'toml',
    entry: plain,
  },
  'gemini-cli': { ...USUAL, name: 'Gemini CLI', files: ['home/.gemini/settings.json'] },
  cline: {
    ...USUAL,
    name: 'Cline',
    files: [
      `appData/Code/${CLINE}`,
      `appData/Cursor/${CLINE}`,
      'home/.cline/data/settings/cline_mcp_settings.json',
    ],
  },
  opencode: {
    name: 'opencode',
    files: ['xdg/opencode/opencode.json', 'xdg/opencode/opencode.jsonc', 'opencode'],
    sections: [['mcp'], ['mcp', 'servers']],
    syntax: 'json',
    entry: ({ command, args, env }) => ({
      type: 'local',
      command: [command, ...args],
      ...unlessEmpty('environment', env),
    }),
  },
};
