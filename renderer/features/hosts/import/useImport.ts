import { useState } from 'react';
import { change } from '#renderer/app/queries.ts';
import type { ConnectionSummary } from '#shared/contract/connections.ts';
import type { ProbeReport } from '#shared/contract/health.ts';
import type { ImportResult, ImportSource } from '#shared/contract/host-import.ts';
import { LIMITS } from '#shared/limits.ts';

export interface Choice {
  id: string;
  values: Record<string, string>;
}

/** One server on its way in. */
export interface Job {
  id: string;
  name: string;
  /** Null if it could not be made. */
  connection: ConnectionSummary | null;
  state: 'waiting' | 'running' | 'ended';
  report?: ProbeReport;
  failure?: string;
}

interface Import {
  jobs: Job[];
  /** Settles once the connections are made. Their tools are captured after that. */
  start: (choices: Choice[]) => Promise<void>;
  retry: (job: Job) => Promise<void>;
}

function jobOf(result: ImportResult): Job {
  const { id, name } = result;
  return result.outcome === 'failed'
    ? { id, name, connection: null, state: 'ended', failure: result.reason }
    : { id, name, connection: result.connection, state: 'waiting' };
}

export function useImport(brain: string, sources: ImportSource[]): Import {
  const [jobs, setJobs] = useState<Job[]>([]);
  const [chosen, setChosen] = useState<Choice[]>([]);

  function update(job: Job): void {
    setJobs((all) => all.map((other) => (other.id === job.id ? job : other)));
  }

  async function create(servers: Choice[]): Promise<Job[]> {
    const { results } = await change('hostImport.apply', { brain, sources, servers });
    return results.map(jobOf);
  }

  /** Makes the connection if there is none yet, and captures its tools. */
  async function advance(from: Job): Promise<void> {
    let job: Job = { ...from, report: undefined, failure: undefined };
    update({ ...job, state: 'running' });
    try {
      if (!job.connection) [job = job] = await create(chosen.filter(({ id }) => id === from.id));
      const connection = job.connection?.id;
      if (connection) job.report = await change('connection.test', { brain, connection });
    } catch (error) {
      job.failure = (error as Error).message;
    }
    update({ ...job, state: 'ended' });
  }

  async function drain(queue: Job[]): Promise<void> {
    for (let job = queue.shift(); job; job = queue.shift()) await advance(job);
  }

  async function start(choices: Choice[]): Promise<void> {
    const made = await create(choices);
    // Answers may be secrets, so only those that a retry needs are kept.
    setChosen(choices.filter(({ id }) => made.some((job) => job.id === id && !job.connection)));
    setJobs(made);
    const queue = made.filter(({ state }) => state === 'waiting');
    for (let lane = 0; lane < LIMITS.capturesAtOnce; lane += 1) void drain(queue);
  }

  return { jobs, start, retry: advance };
}
