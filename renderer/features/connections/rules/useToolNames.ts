import { useRead } from '#renderer/app/queries.ts';
import { placeOf, type SectionProps } from '../sections/section.ts';

/** The names of the cached tools. Undefined while they load. */
export function useToolNames(props: SectionProps): string[] | undefined {
  return useRead('connection.tools', placeOf(props)).data?.tools.map(({ tool }) => tool.name);
}
