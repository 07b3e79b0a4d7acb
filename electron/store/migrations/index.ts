import type { Migration } from '../migrate.ts';
import { access } from './001-access.ts';
import { catalogue } from './002-catalogue.ts';

/** Append only: a released migration never changes. */
export const MIGRATIONS: readonly Migration[] = [access, catalogue];
