import type { Log } from '#electron/log.ts';
import { storageRefusal } from '#electron/store/faults.ts';
import type { Store } from '#electron/store/store.ts';
import { contract, type MethodName } from '#shared/contract/index.ts';
import type { Method } from '#shared/contract/method.ts';
import { Refusal } from '#shared/errors.ts';
import type { Caller } from './caller.ts';
import type { Context, Handlers } from './context.ts';
import { parseInput } from './problems.ts';
import { answerReply, refusalReply } from './reply.ts';
import { refuseServerFiles } from './server-files.ts';
import type { Channel, Credentials, Dispatch, Reply } from './types.ts';

interface DispatchParts {
  store: Store;
  handlers: Handlers;
  authenticate: (credentials: Credentials, now: number) => Caller;
  clock: () => number;
  log: Log;
}

type AnyHandler = (context: Context<Caller>, input: unknown) => object | Promise<object>;

function whyAnonymous(caller: Caller): string {
  if (caller.kind === 'unpaired') return 'Send a device token as "Authorization: Bearer <token>".';
  if (caller.via === 'cli') return 'Nothing is set up here yet. Run "braincat init" first.';
  return 'You are signed out. Sign in and try again.';
}

/** The method of that name, if this kind of caller may use it. */
function admit(caller: Caller, name: string): Method {
  const method: Method | null = Object.hasOwn(contract, name) ? contract[name as MethodName] : null;
  if (method?.callers.includes(caller.kind)) return method;
  if (!caller.account) throw new Refusal('unauthenticated', whyAnonymous(caller));
  if (!method) throw new Refusal('not_found', 'There is no such method.');
  const who = caller.kind === 'device' ? 'A device' : `The ${caller.via === 'cli' ? 'CLI' : 'app'}`;
  throw new Refusal('forbidden', `${who} cannot use ${name}.`);
}

/** Puts any error into words that are safe to show, and logs one that was not expected. */
export function asRefusal(error: unknown, during: string, log: Log): Refusal {
  if (error instanceof Refusal) return error;
  log.failure(during, error);
  return (
    storageRefusal(error) ??
    new Refusal('internal', 'Something went wrong. service.log in the data folder says where.')
  );
}

export function createDispatch(parts: DispatchParts): Dispatch {
  const { store, handlers, authenticate, clock, log } = parts;

  return async (
    credentials: Credentials,
    name: string,
    input: unknown,
    channel: Channel = {},
  ): Promise<Reply> => {
    let session: Reply['session'];
    const setSession = (token: string | null): void => {
      session = token;
    };

    function enter(): [Context<Caller>, Method] {
      const now = clock();
      const caller = authenticate(credentials, now);
      return [{ store, now, caller, sender: credentials.sender, setSession }, admit(caller, name)];
    }

    function afresh(): Context<Caller> {
      return enter()[0];
    }

    function commit<Result>(work: (context: Context<Caller>) => Result): Result {
      return store.transaction(() => work(afresh()));
    }

    function run(): object | Promise<object> {
      const [context, method] = enter();
      const parsed = parseInput(method.input, input);
      if (credentials.sender !== undefined) refuseServerFiles(name, parsed);
      // The `Handlers` type has matched each handler to its method's callers and input.
      const handler = handlers[name as MethodName] as AnyHandler;
      switch (method.effect) {
        case 'read':
          return handler(context, parsed);
        case 'write':
          return store.transaction(() => handler(context, parsed));
        case 'task':
          return handler(Object.assign(context, { afresh, commit, channel }), parsed);
      }
    }

    try {
      const reply = answerReply(await run());
      return session === undefined ? reply : { ...reply, session };
    } catch (error) {
      return refusalReply(asRefusal(error, name, log));
    }
  };
}
