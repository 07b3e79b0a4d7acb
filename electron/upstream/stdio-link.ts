import type { Transport } from '@modelcontextprotocol/client';
import { LIMITS } from '#shared/limits.ts';
import { tooLarge, UpstreamFailure } from './failure.ts';
import { messageReader } from './lines.ts';
import type { Link } from './link.ts';
import type { Program } from './program.ts';

const DONE = Promise.resolve();

export function stdioLink(program: Program): Link {
  const { stdin, stdout, pid } = program.child;
  const broken = Promise.withResolvers<UpstreamFailure>();
  let current: Transport | undefined;

  void program.ended.then(broken.resolve);
  stdout.on(
    'data',
    messageReader(
      (message) => current?.onmessage?.(message),
      () => broken.resolve(tooLarge()),
    ),
  );

  return {
    pid,
    broken: broken.promise,
    stderr: () => program.stderr(),
    close: () => program.stop(),

    transport(): Transport {
      const transport: Transport = {
        start: () => DONE,
        send(message): Promise<void> {
          // A program that asks and never reads must not fill the service's memory with answers.
          if (stdin.writableLength > LIMITS.mcpMessageBytes && !('method' in message)) return DONE;
          stdin.write(`${JSON.stringify(message)}\n`);
          return DONE;
        },
        close(): Promise<void> {
          transport.onclose?.();
          return DONE;
        },
      };
      return (current = transport);
    },

    elaborate(failure): UpstreamFailure {
      if (failure.fault !== 'timeout') return failure;
      return new UpstreamFailure('timeout', failure.message + program.lastWords());
    },
  };
}
