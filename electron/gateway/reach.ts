import type { Named } from '#shared/contract/fields.ts';
import { Refusal } from '#shared/errors.ts';
import { prefixOf } from './names.ts';
import type { ApprovedTool, Outlet } from './outlet.ts';

/** The connections that someone may use now, on whatever grounds. */
export interface Reach {
  brain: Named;
  /** By prefix. */
  outlets: Map<string, Outlet>;
  /** Why a part of what was asked for is missing. */
  loss: Refusal | undefined;
  /** An Agent's. */
  instructions?: string;
}

export interface Route {
  outlet: Outlet;
  tool: ApprovedTool;
}

/** Finds an approved tool, whether or not it is offered. */
export function requireRoute({ outlets, loss }: Reach, exposedName: string): Route {
  const outlet = outlets.get(prefixOf(exposedName));
  const tool = outlet?.tools.get(exposedName);
  if (outlet && tool) return { outlet, tool };
  const unknown = `There is no tool "${exposedName}" here.`;
  if (!outlet && loss) throw new Refusal(loss.code, `${unknown} ${loss.message}`);
  throw new Refusal('not_found', `${unknown} List the tools again.`);
}
