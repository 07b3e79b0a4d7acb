import type { ConnectionRow } from '#electron/catalogue/connection-rows.ts';
import { filterOf } from '#electron/catalogue/rule-rows.ts';
import { passes } from '#electron/catalogue/tool-filter.ts';
import { APPROVED } from '#electron/catalogue/tools.ts';
import type { Flag, Store } from '#electron/store/store.ts';
import type { ApprovalMode, ToolFilter, Unavailability } from '#shared/contract/connections.ts';
import { Refusal } from '#shared/errors.ts';
import { exposeNames } from './names.ts';

export interface ApprovedTool {
  id: number;
  name: string;
  fingerprint: string;
  offered: Flag;
  approval: ApprovalMode;
}

const APPROVED_TOOLS = `SELECT id, name, fingerprint,
  EXISTS (SELECT 1 FROM offered_tools o WHERE tool_id = tools.id AND o.connection_id = @id) AS offered,
  coalesce(
    (SELECT mode FROM approval_overrides o WHERE o.connection_id = @id AND o.name = tools.name),
    @approval) AS approval
  FROM tools WHERE ${APPROVED} ORDER BY name`;

const UNAVAILABLE: Record<Unavailability, string> = {
  connection_disabled: 'is disabled. Whoever configures it can enable it.',
  definition_disabled: 'has a disabled connector. The installation owner can enable it.',
  settings_invalid: 'no longer fits its connector. Whoever configures it can mend its settings.',
};

/** A connection with its tools under their exposed names, at one version of the catalogue. */
export class Outlet {
  readonly connection: ConnectionRow;
  readonly prefix: string;
  readonly #store: Store;
  readonly #published: ToolFilter | undefined;
  #tools: Map<string, ApprovedTool> | undefined;

  /** `published` is an Agent's filter. A tool must pass both it and the connection's own. */
  constructor(store: Store, connection: ConnectionRow, prefix: string, published?: ToolFilter) {
    this.connection = connection;
    this.prefix = prefix;
    this.#store = store;
    this.#published = published;
  }

  /** Withheld tools are named too, so that a call to one learns why it is refused. */
  get tools(): Map<string, ApprovedTool> {
    if (this.#tools) return this.#tools;
    const { id, approval } = this.connection;
    const approved = this.#store.all<ApprovedTool>(APPROVED_TOOLS, { id, approval });
    for (const tool of approved) if (!this.#isPublished(tool)) tool.offered = 0;
    return (this.#tools = exposeNames(this.prefix, approved));
  }

  offered(): [exposedName: string, tool: ApprovedTool][] {
    return this.connection.unavailable ? [] : [...this.tools].filter(([, tool]) => tool.offered);
  }

  /** Why it offers nothing; or null. */
  get unavailability(): string | null {
    const { name, unavailable } = this.connection;
    return unavailable && `"${name}" ${UNAVAILABLE[unavailable]}`;
  }

  requireEnabled(): void {
    const why = this.unavailability;
    if (why) throw new Refusal('forbidden', why);
  }

  requireOffered(tool: ApprovedTool): void {
    if (tool.offered) return;
    const why = this.#whyNotOffered(tool);
    throw new Refusal('forbidden', `"${tool.name}" of "${this.connection.name}" ${why}`);
  }

  #isPublished({ name }: ApprovedTool): boolean {
    return !this.#published || passes(this.#published, name);
  }

  /** The offer has decided. The filters are read only to tell their refusals from that of drift. */
  #whyNotOffered(tool: ApprovedTool): string {
    if (!passes(filterOf(this.#store, this.connection), tool.name)) {
      return "is left out by the connection's filter. Whoever configures it can change that.";
    }
    return this.#isPublished(tool)
      ? 'is withheld, because the server no longer lists it as it was approved. Have the change reviewed in the connection.'
      : 'is left out by the filter that this Agent was published with. An admin can publish it again.';
  }
}
