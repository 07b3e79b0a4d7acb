import { Button, Loader } from '@mantine/core';
import type { ReactNode } from 'react';
import { isLostAccess, type Read } from '../app/queries.ts';
import { ErrorNotice } from './Notice.tsx';

interface Props<T> {
  read: Read<T>;
  children: (data: T) => ReactNode;
}

/**
 * Shows what a read gave. A failed refresh hides it but keeps the drafts inside; lost access
 * drops the data, which closes them.
 */
export function Loaded<T>({ read, children }: Props<T>): ReactNode {
  const { error, lastData, reload } = read;
  if (!error && lastData === undefined) {
    return (
      <div className="loading" role="status" aria-label="Loading">
        <Loader size="sm" color="gray" />
      </div>
    );
  }
  return (
    <>
      {error && (
        <div className="load-failure">
          <ErrorNotice
            error={error}
            action={
              !isLostAccess(error) && (
                <Button variant="default" onClick={reload}>
                  Try again
                </Button>
              )
            }
          />
        </div>
      )}
      <div className="veil" hidden={error !== null}>
        {lastData !== undefined && children(lastData)}
      </div>
    </>
  );
}
