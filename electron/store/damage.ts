import { once } from 'node:events';
import { createRequire } from 'node:module';
import { Worker } from 'node:worker_threads';
import { isDamage } from './faults.ts';

/** The full check also compares each index with its table. */
type Check = 'quick_check' | 'integrity_check';

interface Findings {
  /** `ok`, or the check's first complaint. */
  verdict?: string;
  /** A table with a row whose foreign key leads nowhere. */
  orphaned?: string;
  failure?: { code?: string; message: string };
}

/** Given as text, it needs no file of its own in the bundle. A thrown error would lose its code. */
const EXAMINE = `
  const { parentPort, workerData } = require('node:worker_threads');
  const Database = require(workerData.library);
  const findings = {};
  let database;
  try {
    database = new Database(workerData.path, { readonly: true });
    database.pragma('trusted_schema = OFF');
    findings.verdict = database.pragma(workerData.check + '(1)', { simple: true });
    if (findings.verdict === 'ok') {
      findings.orphaned = database.prepare('PRAGMA foreign_key_check').pluck().get();
    }
  } catch ({ code, message }) {
    findings.failure = { code, message };
  }
  database?.close();
  parentPort.postMessage(findings);
`;

/** SQLite reads the whole file in one call, which on the service's thread would hold up every other. */
async function examineOnThread(path: string, check: Check): Promise<Findings> {
  const library = createRequire(import.meta.url).resolve('better-sqlite3');
  const worker = new Worker(EXAMINE, {
    eval: true,
    execArgv: [],
    workerData: { library, path, check },
  });
  const [findings] = await once(worker, 'message');
  return findings as Findings;
}

/** SQLite's first complaint about a file, or null. */
export async function damageIn(path: string, check: Check = 'quick_check'): Promise<string | null> {
  const { verdict = '', orphaned, failure } = await examineOnThread(path, check);
  if (failure) {
    if (isDamage(failure)) return failure.message;
    throw Object.assign(new Error(failure.message), failure);
  }
  if (verdict !== 'ok') return verdict.replace(/\s+/g, ' ');
  return orphaned ? `a row of ${orphaned} refers to one that is gone` : null;
}
