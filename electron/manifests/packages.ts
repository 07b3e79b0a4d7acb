import type { ManifestValue } from '#shared/manifest.ts';

interface Runner {
  program: RegExp;
  /** The words after the program that make it fetch and run a package. */
  subcommand?: RegExp;
  /** Options whose value is the package. */
  packageOption?: RegExp;
  /** Options that are followed by a value of another kind. */
  valueOption: RegExp;
  pinned: RegExp;
}

const NODE = {
  packageOption: /^(?:-p|--package)(?:=|$)/,
  valueOption: /^--(?:registry|cache|prefix|loglevel|userconfig)$/,
  pinned: /.@v?\d+\.\d+\.\d+(?:[-+][\w.+-]+)?$|#[0-9a-f]{40}$/,
};

const PYTHON = {
  packageOption: /^--(?:from|spec)(?:=|$)/,
  valueOption: /^(?:-p|-w|--python|--with|--index|--index-url|--default-index|--env-file)$/,
  pinned: /(?:==|@)v?\d[\w.!+-]{0,60}$|@[0-9a-f]{40}$/,
};

const RUNNERS: Runner[] = [
  { program: /^(?:npx|bunx|pnpx)$/, ...NODE },
  { program: /^(?:npm|pnpm|yarn|bun)$/, subcommand: /^(?:exec|dlx|x)$/, ...NODE },
  { program: /^uvx$/, ...PYTHON },
  { program: /^pipx$/, subcommand: /^run$/, ...PYTHON },
  {
    program: /^(?:docker|podman)$/,
    subcommand: /^run$/,
    valueOption:
      /^(?:-[elmpuvw]|--(?:add-host|cap-add|cap-drop|cpus|entrypoint|env|env-file|label|memory|mount|name|net|network|platform|publish|pull|security-opt|tmpfs|user|volume|workdir))$/,
    pinned: /@sha256:[0-9a-f]{64}$|:v?\d[\w.-]{0,127}$/,
  },
];

/** The index of the argument that names a package or image without an exact version, if any. */
export function unpinnedArgument(command: string, values: ManifestValue[]): number | undefined {
  const file = command.split(/[\\/]/).at(-1) ?? '';
  const program = file.toLowerCase().replace(/\.(?:cmd|exe)$/, '');
  const runner = RUNNERS.find((candidate) => candidate.program.test(program));
  const words = values.map((value) => (typeof value === 'string' ? value : (value.prefix ?? '')));
  if (!runner) {
    const index = words.findIndex((word) => word.endsWith('@latest'));
    return index === -1 ? undefined : index;
  }
  const index = packageIndex(runner, words);
  if (index === undefined || index === words.length) return undefined;
  const name = (words[index] ?? '').replace(/^--\w+=/, '');
  const isLocal = /^(?:[./]|[A-Za-z]:[\\/])/.test(name);
  return isLocal || runner.pinned.test(name) ? undefined : index;
}

function packageIndex(runner: Runner, words: string[]): number | undefined {
  let awaited = runner.subcommand;
  for (const [index, word] of words.entries()) {
    if (runner.packageOption?.test(word)) return word.includes('=') ? index : index + 1;
    if (word.startsWith('-') || runner.valueOption.test(words[index - 1] ?? '')) continue;
    if (!awaited) return index;
    if (!awaited.test(word)) return undefined;
    awaited = undefined;
  }
  return undefined;
}
